use isa_core::Named;
use isa_core::module::Evaluator;
use isa_gfx9::code_object::{Edit, Emit, Object, ObjectError};
use isa_gfx9::*;
use isa_harness::amdgpu::sources::*;
use isa_harness::{Random, program, sample_count};

use super::{PROGRAM, assert_refused, linked};

/// Checks all that `PROGRAM` computes, and all that the loader stores for it.
#[track_caller]
fn assert_addresses_hold(file: &[u8]) {
    let [table, half, total, entry] = ["table", "half", "total", "k"].map(|name| at_symbol(file, name).1);
    let module = stored(file);
    let slot = module.sections[module.section(".got").unwrap()].address.unwrap();
    assert_eq!(computed_addresses::<Gfx942>(file, "k")[..3], [table, half, slot]);
    let (descriptor, place) = at_symbol(file, "k.kd");
    assert_eq!(descriptor[16..24], (entry - place).to_le_bytes());
    let mut pointers = Vec::new();
    for section in &module.sections {
        for fixup in &section.fixups {
            let value = Evaluator::new(&module).value(&fixup.aim.to_expression()).unwrap();
            let base = value.plus.map_or(0, |label| at_symbol(file, module.name_of(label).trim_matches('`')).1);
            pointers.push((section.address.unwrap() + fixup.offset as u64, base + value.addend as u64));
        }
    }
    let mut expected = [(total, half), (total + 8, table + 4), (slot, total)];
    pointers.sort();
    expected.sort();
    assert_eq!(pointers, expected);
}

fn insert_everywhere(object: &mut Object<Gfx942>, function: &str, line: &str) -> Result<(), ObjectError> {
    let code = program(&[line]);
    let mut edit = Edit::new();
    object.instructions(function)?.iter().for_each(|(location, _)| _ = edit.insert(*location, &code));
    object.apply(&edit)
}

#[test]
fn addresses_move_with_lines_that_are_added_to_a_source() {
    assert_addresses_hold(&linked(PROGRAM).unwrap());
    for emit in [Emit::Object, Emit::Relocatable] {
        let source = source_of::<Gfx942>(&assemble::<Gfx942>(PROGRAM, emit).unwrap());
        assert!(source.contains(".amdhsa_kernel k\n") && !source.contains(".pinned"), "{source}");
        let is_code = |line: &str| line.contains(" s_") || line.contains(" v_");
        let lines = source.lines().map(|line| format!("{}{line}\n", if is_code(line) { "s_nop 0\n" } else { "" }));
        assert_addresses_hold(&linked(&String::from_iter(lines)).unwrap());
    }
}

#[test]
fn an_edit_of_a_function_raises_the_counts_of_its_caller() {
    let mut object = Object::<Gfx942>::read(&linked(PROGRAM).unwrap()).unwrap();
    insert_everywhere(&mut object, "k", "s_nop 0").unwrap();
    insert_everywhere(&mut object, "half", "v_mov_b32 v20, s50").unwrap();
    object.fix().unwrap();
    let file = object.write().unwrap();
    assert_addresses_hold(&file);
    let kernel = &Object::<Gfx942>::read(&file).unwrap().kernels().unwrap()[0];
    assert_eq!((kernel.vector_registers, kernel.scalar_registers), (24 + 3, 51 + 6));
    // The accumulators start at 24, and there are 32 vector and 64 scalar registers.
    assert_eq!(at_symbol(&file, "k.kd").0[44..52], [5, 0xac01c3].map(u32::to_le_bytes).concat());
    assert_refused(insert_everywhere(&mut object, "half", "v_mov_b32 v200, 0"), "at most 512 threads, not 1024");
}

#[test]
fn code_stays_where_an_address_cannot_be_followed() {
    for (lines, why) in [
        ("s_getpc_b64 s[0:1]\ns_mov_b32 s2, s0", "`s_getpc_b64` gives"),
        ("s_getpc_b64 s[0:1]\ns_add_u32 s0, s0, 100\ns_cmp_eq_u32 0, 0\ns_addc_u32 s1, s1, 0", "`s_getpc_b64` gives"),
        (".section .debug_info\n.quad k", "strip_debug"),
        (".section .eh_frame, \"a\"\n.long k - .", "strip_debug"),
    ] {
        let file = linked(&format!("{PROGRAM}.section .text.other\n{lines}\n")).unwrap();
        let source = source_of::<Gfx942>(&file);
        let mut object = Object::<Gfx942>::read(&file).unwrap();
        for again in [linked(&source).unwrap(), object.write().unwrap()] {
            assert_addresses_hold(&again);
            assert_eq!(at_symbol(&again, "k"), at_symbol(&file, "k"));
        }
        assert_refused(linked(&source.replace("\nhalf:", "\ns_nop 0\nhalf:")), why);
        assert_refused(insert_everywhere(&mut object, "k", "s_nop 0"), why);
        object.strip_debug();
        assert_eq!(insert_everywhere(&mut object, "k", "s_nop 0").is_ok(), why == "strip_debug");
        assert_addresses_hold(&object.write().unwrap());
    }
}

#[test]
fn a_source_without_its_debugging_information_keeps_its_alignment() {
    let file = linked(&format!("s_barrier\n{PROGRAM}.section .debug_info\n.quad k\n")).unwrap();
    let source = source_of::<Gfx942>(&file).replace("s_barrier", "s_barrier\ns_barrier");
    let edited = linked(&(source + ".strip_debug\n")).unwrap();
    assert_addresses_hold(&edited);
    assert_eq!(at_symbol(&edited, "k").1 % 256, 0);
}

#[test]
fn long_jumps_of_other_shapes_are_followed() {
    for jump in [
        "s_getpc_b64 s[0:1]\n1: s_sub_u32 s0, s0, 1b - far\ns_subb_u32 s1, s1, 0",
        "s_getpc_b64 s[0:1]\ns_add_i32 s2, far, 4\ns_add_u32 s0, s0, s2\ns_addc_u32 s1, s1, -1",
    ] {
        let source = |added: &str| format!("far: s_nop 0\n{added}s_barrier\n{jump}\ns_setpc_b64 s[0:1]\n");
        let edited = source_of::<Gfx942>(&linked(&source("")).unwrap()).replace("s_barrier", "s_nop 1\ns_barrier");
        let [ours, expected] = [edited, source("s_nop 1\n")].map(|text| at_symbol(&linked(&text).unwrap(), "far").0);
        assert_eq!(ours, expected);
    }
}

#[test]
fn an_address_between_two_sections_pins_them() {
    let source = "s_getpc_b64 s[0:1]\ns_add_u32 s0, s0, __init_array_end@rel32@lo+4\n\
        s_addc_u32 s1, s1, __init_array_end@rel32@hi+12\n.data\n.quad 0\n.section .init_array, \"aw\", @init_array\n.quad 0\n";
    let is_pinned = |more: &str| source_of::<Gfx942>(&linked(&format!("{source}{more}")).unwrap()).contains(".pinned");
    assert_eq!([is_pinned(""), is_pinned(".bss\n.zero 4")], [false, true]);
}

#[test]
fn another_chip_is_named() {
    let mut file = linked(PROGRAM).unwrap();
    for (machine, name) in [(0x36, "gfx1030"), (0x4e, "gfx1201"), (0x5f, "gfx9-4-generic"), (0x4d, "the AMD GPU")] {
        file[48] = machine;
        assert_refused(Object::<Gfx942>::read(&file), &format!("is for {name}"));
    }
}

#[test]
fn damaged_objects_do_not_panic() {
    let mut random = Random::seeded();
    let mut written = 0;
    let files = [Emit::Object, Emit::Relocatable].map(|emit| assemble::<Gfx942>(PROGRAM, emit).unwrap());
    for round in 0..sample_count(1000) {
        let mut file = files[round % 2].clone();
        for _ in 0..=round % 5 {
            let at = random.bits() as usize % (file.len() - 8);
            match random.bits() % 4 {
                0 => {
                    file[at & !7..][..8].copy_from_slice(&(random.bits() as i64 >> (random.bits() % 64)).to_le_bytes())
                }
                _ => file[at] ^= 1 << (random.bits() % 8),
            }
        }
        let Ok(mut object) = Object::<Gfx942>::read(&file) else { continue };
        let _ = (object.kernels(), linked(&object.to_source(Named::ALL[0])));
        let _ = insert_everywhere(&mut object, "k", "s_nop 0");
        written += usize::from(object.write().is_ok());
    }
    assert!(written > 0);
}

#[test]
fn an_object_whose_symbol_table_is_loaded_is_refused() {
    let mut file = assemble::<Gfx942>(PROGRAM, Emit::Object).unwrap();
    let table = u64::from_le_bytes(file[40..48].try_into().unwrap()) as usize;
    // A header has its type at 4 and its flags at 8. `SHT_SYMTAB` and `SHF_ALLOC` are both 2.
    file[table..].chunks_exact_mut(64).find(|header| header[4..8] == [2, 0, 0, 0]).unwrap()[8] = 2;
    assert!(Object::<Gfx942>::read(&file).err().unwrap().to_string().contains("a symbol table is loaded"));
}
