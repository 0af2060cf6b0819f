//! Known values, which need no tool. The distances are those that ptxas leaves.

use isa_harness::for_chips;
use isa_harness::nvidia::known::{check_vectors, distance, placed, problems};
use isa_sm80::cubin::{self, Data, Kernel, Object};
use isa_sm80::*;
use pretty_assertions::assert_eq;

for_chips! {
    [sm_80: isa_sm80::Sm80, sm_86: isa_sm80::Sm86, sm_89: isa_sm80::Sm89]
    words_print_as_nvdisasm_prints_them,
    doubles_need_both_a_wait_and_a_stall,
    a_copy_to_a_uniform_register_is_waited_for,
    the_section_of_a_kernel_names_its_symbol_and_counts_its_registers,
}

fn words_print_as_nvdisasm_prints_them<T: Chip>() {
    check_vectors::<T>(include_str!("vectors.tsv"));
}

#[test]
fn what_a_chip_lacks_is_refused() {
    let takes = |text: &str| {
        let sm_80 = text.parse::<Instruction<Sm80>>().is_ok();
        [sm_80, text.parse::<Instruction<Sm86>>().is_ok(), text.parse::<Instruction<Sm89>>().is_ok()]
    };
    assert_eq!(takes("I2FP.F32.S32 R0, R1"), [false, true, true]);
    assert_eq!(takes("QMMA.16832.F32.E4M3.E5M2 R4, R8.ROW, R12.COL, R4"), [false, false, true]);
    for hoppers in ["ELECT P0, URZ, PT", "VIADD R0, R1, 0x1", "STSM.16.M88 [R0], R1", "UTMALDG.1D [UR8], [UR4]"] {
        assert_eq!(takes(hoppers), [false; 3], "{hoppers}");
    }
}

fn doubles_need_both_a_wait_and_a_stall<T: Chip>() {
    let lines = placed::<T>("DADD R0, R2, R4\nMOV R6, R0\nEXIT");
    assert!(lines[0].contains(":W0:") && lines[0].contains("S10]") && lines[1].starts_with("[B0"), "{lines:?}");
    assert_eq!(distance::<T>(&["DADD R0, R2, R4", "DMUL R6, R0, R0"]), 6);
    for [control, wait] in [["W-:Y:S10", "-"], ["W0:Y:S09", "0"]] {
        let source = format!("[B------:R-:{control}] DADD R0, R2, R4\n[B{wait}-----:R-:W-:-:S01] MOV R6, R0");
        assert_eq!(problems::<T>(&source).len(), 1, "{source}");
    }
}

fn a_copy_to_a_uniform_register_is_waited_for<T: Chip>() {
    let source = "[B------:R-:W-:Y:S15] R2UR UR4, R0\n[B------:R-:W-:-:S01] MOV R1, UR4";
    assert_eq!(problems::<T>(source), ["reads `UR4` before an earlier instruction has written it"]);
}

#[test]
fn a_text_without_its_descriptor_gets_the_one_that_is_loaded() {
    let load = "[B------:R-:W2:-:S04] LDG.E R0, [R2.64]";
    for register in ["UR4", "UR10"] {
        let start = format!("ULDC.64 UR4, c[0x0][0x160]\nULDC.64 {register}, c[0x0][0x118]");
        let lines = placed::<Sm80>(&format!("{start}\n{load}\nSTG.E [R2.64], R0\nEXIT"));
        assert_eq!(lines[2], load.replace("LDG", &format!("[desc:{register}] LDG")));
        assert!(lines[3].contains(&format!("[desc:{register}] STG")), "{lines:?}");
    }
}

fn the_section_of_a_kernel_names_its_symbol_and_counts_its_registers<T: Chip>() {
    let mut code = Function::<T>::new();
    let total = code.data(Data::zeroed(4).named("total")).unwrap();
    cubin::load_address(&mut code, r![20:21], total).unwrap();
    code.push(exit()).unwrap();
    let image = cubin::write(&[(&Kernel::new("first"), &code.finish().unwrap())]).unwrap();
    let module = Object::<T>::read(&image).unwrap().into_module();
    let symbol = 1 + module.symbols.iter().position(|symbol| symbol.name == "first").unwrap() as u32;
    let info = module.sections[module.section(".text.first").unwrap()].info;
    assert_eq!(info, isa_core::module::Link::Number(24 << 24 | symbol));
}
