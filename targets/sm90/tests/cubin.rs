//! What the cubin writer refuses. `vendor/cubins.rs` compares what it writes with ptxas.

#[path = "../examples/kernels/mod.rs"]
mod kernels;

use isa_sm90::cubin::{self, Kernel};
use isa_sm90::*;

fn program(lines: &[&str]) -> Program<Sm90a> {
    let mut code = Code::new();
    for line in lines {
        code.push(line.parse::<Instruction<Sm90a>>().unwrap()).unwrap();
    }
    code.finish().unwrap()
}

fn refusal(kernel: &Kernel, lines: &[&str]) -> String {
    cubin::write(&[(kernel, &program(lines))]).unwrap_err().to_string()
}

#[test]
fn the_examples_are_elf_files_for_cuda() {
    for image in [kernels::saxpy().unwrap(), kernels::wgmma().unwrap()] {
        assert_eq!((&image[..4], image[7], image[18]), (&b"\x7fELF"[..], 0x41, 190));
    }
}

#[test]
fn code_must_not_run_past_its_end() {
    for lines in [&[][..], &["NOP"], &["@P0 EXIT"], &["EXIT P1"], &["EXIT", "MOV R0, R1"]] {
        assert_eq!(refusal(&Kernel::new("k"), lines), "kernel `k`: the code must end with an exit, a jump or a return");
    }
}

#[test]
fn registers_are_counted_or_must_be_given() {
    assert_eq!(
        refusal(Kernel::new("k").registers(8), &["LDS.128 R4, [R0]", "EXIT"]),
        "kernel `k`: the code needs 10 registers, not 8"
    );
    let sample = ["TEX.LL R8, R6, R4, R12, UR4, 0x0, 2D", "EXIT"];
    assert!(refusal(Kernel::new("k").registers(14), &sample).contains("needs 15 registers"));
    assert!(cubin::write(&[(Kernel::new("k").registers(16), &program(&sample))]).is_ok());
    assert!(refusal(&Kernel::new("k"), &["USETMAXREG.DEALLOC.CTAPOOL 0x18", "EXIT"]).contains("must be given"));
}

#[test]
fn names_and_sizes_are_checked() {
    let exit = program(&["EXIT"]);
    for name in ["", "1k", "a b", "a\0"] {
        assert!(refusal(&Kernel::new(name), &["EXIT"]).contains("a name is"));
    }
    let mut kernel = Kernel::new("k");
    assert!(cubin::write(&[(&kernel, &exit), (&kernel, &exit)]).unwrap_err().to_string().contains("another kernel"));
    for (size, alignment) in [(0, 4), (4, 0), (4, 3), (4, 32), (u32::MAX, 4)] {
        assert!(kernel.parameter(size, alignment).is_err());
    }
    assert_eq!((kernel.shared_memory(5, 4), kernel.shared_memory(8, 8)), (Ok(0x400), Ok(0x408)));
    assert!(kernel.shared_memory(u32::MAX, 4).is_err());
    assert!(refusal(kernel.block_size([1024, 2, 1]), &["EXIT"]).contains("1,024 threads"));
}
