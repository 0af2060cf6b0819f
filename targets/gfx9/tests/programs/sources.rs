use isa_core::module::Slot;
use isa_gfx9::code_object::Emit;
use isa_gfx9::*;
use isa_harness::amdgpu::sources::*;

use super::{PROGRAM, assert_refused, linked};

#[test]
fn descriptors_have_the_bits_of_llvm() {
    let gfx900 = |fields: &str| descriptor_words::<Gfx900>(&format!("next_free_vgpr 1, {fields}"));
    assert_eq!(gfx900("next_free_sgpr 2"), Ok([0, 0xac0000, 0x80, 0]));
    assert_eq!(gfx900("next_free_sgpr 102"), Ok([0, 0xac0340, 0x80, 0]));
    assert_eq!(gfx900("next_free_sgpr 1, user_sgpr_private_segment_buffer 1"), Ok([0, 0xac0000, 0x88, 1]));
    assert_eq!(gfx900("next_free_sgpr later, reserve_flat_scratch 0"), Ok([0, 0xac0040, 0x80, 0]));
    let fields = "next_free_vgpr later, next_free_sgpr 5, reserve_flat_scratch 0";
    assert_eq!(descriptor_words::<Gfx803>(fields), Ok([0, 0xac0001, 0x80, 0]));
    let fields = "next_free_vgpr 257, next_free_sgpr 1, accum_offset 4, tg_split 1, user_sgpr_kernarg_preload_length 1";
    assert_eq!(descriptor_words::<Gfx942>(fields), Ok([0x10000, 0xac0020, 0x82, 0x10000]));
}

#[test]
fn wrong_descriptors_are_refused_at_their_lines() {
    for (fields, why) in [
        ("next_free_sgpr 103", "5: `.amdhsa_next_free_sgpr` is from 0 to 102"),
        ("ieee_mode 0", "3: `.amdhsa_next_free_sgpr` is required"),
        ("next_free_vgpr 2", "5: this field is given twice"),
        ("tg_split 1", "5: a descriptor for gfx900 has no such field"),
        ("next_free_sgpr missing", "5: the label"),
        ("next_free_sgpr 1, reserve_xnack_mask 0", "6: this does not match the target id"),
        ("next_free_sgpr 1, user_sgpr_queue_ptr 1, user_sgpr_count 1", "7: the enabled user registers"),
    ] {
        assert_refused(descriptor_words::<Gfx900>(&format!("next_free_vgpr 1, {fields}")), why);
    }
    assert_refused(
        descriptor_words::<Gfx942>("next_free_vgpr 1, next_free_sgpr 1, accum_offset 8"),
        "6: this lies past",
    );
}

#[test]
fn symbols_functions_and_relocations_are_those_of_llvm() {
    let source = "# a comment\n.globl k\nk: s_branch k\ns_mov_b32 s9, k@abs32@lo\ns_mov_b32 s0, k@gotpcrel\n\
        s_mov_b32 s0, k\n.rodata\nvalues: .long .amdgcn.gfx_generation_minor, .amdgcn.next_free_sgpr\n\
        .set .amdgcn.next_free_sgpr, 0\n.long .amdgcn.next_free_sgpr, totalnumvgprs(3, 5), extrasgprs(0, 0, 0)\n\
        .long k, k - .\n.quad k, k - ., .rodata";
    let file = assemble::<Gfx942>(source, Emit::Relocatable).unwrap();
    assert_eq!(at_symbol(&file, "values").0[..20], [4, 10, 0, 11, 6].map(u32::to_le_bytes).concat());
    let module = stored(&file);
    let fixups = module.sections.iter().flat_map(|section| &section.fixups);
    let kinds = fixups.filter_map(|it| if let Slot::Relocation(kind) = it.slot { Some(kind) } else { None });
    assert_eq!(Vec::from_iter(kinds), [14, 1, 7, 4, 6, 4, 3, 5, 3]);
    assert_eq!(module.header.unwrap().flags, 0x54c);
}

#[test]
fn what_would_hang_or_not_load_is_refused() {
    for (old, new, why) in [
        ("s_endpgm", "v_mov_b32 v4, 0", "needs 5 vector registers, and its descriptor gives 4"),
        ("s_endpgm", "s_mov_b32 s34, 0", "needs 41 scalar registers, and its descriptor gives 40"),
        ("k:", "s_nop 0\nk:", "not aligned to 256 bytes"),
        (".p2align 6", ".long 0", "not aligned to 64 bytes"),
        ("table@rel32@lo", "table@abs32@lo", "5: code cannot hold an absolute address"),
        ("table:", "tabel:", "5: the symbol `table` is not defined"),
        (".long 2", ".quad half", "31: the loader must write this address"),
        (".data", ".amdgpu_lds x, 4", "32: `.amdgpu_lds` is not supported"),
        (".data", ".amdgcn_target \"amdgcn-amd-amdhsa--gfx900\"", "32: this code is for gfx942, and not for `gfx900`"),
    ] {
        assert_refused(linked(&PROGRAM.replace(old, new)), why);
    }
    // clang leaves these lines after it has replaced the calls of `printf`, and for constructors.
    for lines in [".hidden printf\n.no_dead_strip k", ".hidden printf\n.import printf"] {
        assert!(stored(&linked(&format!("{PROGRAM}{lines}\n")).unwrap()).symbol("printf").is_none());
    }
}

#[test]
fn a_plain_target_chooses_the_chip_too() {
    let machine = |source: &str| assemble::<isa_gfx9::Gfx900>(source, Emit::Object).map(|file| file[48]);
    assert_eq!([machine("s_endpgm"), machine(".target gfx90c\ns_endpgm")], [Ok(0x2c), Ok(0x32)]);
    assert_refused(machine(".target gfx90c\n.amdgcn_target \"amdgcn-amd-amdhsa--gfx900\""), "being assembled for");
    assert_refused(machine(".amdgcn_target \"amdgcn-amd-amdhsa--gfx900\"\n.target gfx90c"), "another target");
}
