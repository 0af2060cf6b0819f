//! What the cubin writer refuses. `vendor/cubins.rs` compares what it writes with ptxas.

use isa_harness::program;
use isa_sm90::cubin::{self, Kernel};

fn refusal(kernel: &Kernel, lines: &[&str]) -> String {
    cubin::write(&[(kernel, &program(lines))]).unwrap_err().to_string()
}

fn is_written(kernel: &Kernel, lines: &[&str]) -> bool {
    cubin::write(&[(kernel, &program(lines))]).is_ok()
}

fn grow(count: u32) -> String {
    format!("USETMAXREG.TRY_ALLOC.CTAPOOL UP0, {count:#x}")
}

fn shrink(count: u32) -> String {
    format!("USETMAXREG.DEALLOC.CTAPOOL {count:#x}")
}

#[test]
fn code_must_not_run_past_its_end() {
    for lines in [&[][..], &["NOP"], &["@P0 EXIT"], &["EXIT P1"], &["EXIT", "MOV R0, R1"], &["EXIT", "@P0 EXIT", "NOP"]]
    {
        assert_eq!(refusal(&Kernel::new("k"), lines), "kernel `k`: the code must end with an exit, a jump or a return");
    }
}

#[test]
fn the_last_instruction_must_leave_whatever_the_predicates() {
    for last in ["@P0 BPT.TRAP 0x1", "BPT.INT 0x1", "BRA.DIV 0x0", "BRA.U UP0, 0x0", "RET.ABS P0, R2 0x0"] {
        assert!(refusal(&Kernel::new("k"), &[last]).contains("must end with"), "{last}");
    }
    for last in ["BPT.TRAP 0x1", "BRA 0x0", "BRXU UR4", "RET.REL.NODEC R2 -0x100"] {
        assert!(is_written(&Kernel::new("k"), &[last, "NOP"]), "{last}");
    }
}

#[test]
fn a_branch_must_not_leave_the_code() {
    for target in ["-0x10", "0x4", "0x20", "0x30", "0x1000000000"] {
        assert_eq!(
            refusal(&Kernel::new("k"), &[&format!("@P0 BRA {target}"), "EXIT", "NOP"]),
            format!(
                "kernel `k`: `@P0 BRA {target}` at 0x0 leads to no instruction between the start and the last exit"
            )
        );
    }
}

#[test]
fn the_last_register_is_r252() {
    assert!(is_written(&Kernel::new("k"), &["MOV R252, RZ", "EXIT"]));
    for line in ["MOV R253, RZ", "MOV R0, R254", "LDS.64 R252, [R0]"] {
        assert!(refusal(Kernel::new("k").registers(255), &[line, "EXIT"]).ends_with("last register is R252"), "{line}");
    }
    assert!(refusal(Kernel::new("k").registers(64), &[&grow(256), "MOV R253, RZ", "EXIT"]).contains("uses R253"));
}

/// The limits are those that ptxas keeps to under `.reqntid`.
#[test]
fn a_block_has_65536_registers() {
    for (threads, most) in [(1024, 64), (897, 64), (896, 72), (800, 72)] {
        let mut kernel = Kernel::new("k");
        kernel.block_size([threads, 1, 1]);
        assert!(is_written(&kernel, &[&format!("MOV R{}, RZ", most - 3), "EXIT"]));
        let message = format!("{threads} threads can have {most} each, not {}", most + 1);
        assert!(refusal(&kernel, &[&format!("MOV R{}, RZ", most - 2), "EXIT"]).ends_with(&message));
        assert!(refusal(kernel.registers(most + 1), &[&shrink(24), "EXIT"]).ends_with(&message));
    }
    assert!(is_written(Kernel::new("k").block_size([16, 16, 1]).registers(255), &["EXIT"]));
}

#[test]
fn usetmaxreg_takes_the_counts_that_ptx_allows() {
    let mut kernel = Kernel::new("k");
    assert!(refusal(kernel.registers(0), &[&grow(40), "EXIT"]).contains("at least 24 registers, not 0"));
    kernel.registers(100);
    for line in [shrink(0), shrink(16), shrink(44), grow(201), grow(264)] {
        assert!(refusal(&kernel, &[&line, "EXIT"]).contains("a multiple of 8 from 24 to 256"), "{line}");
    }
    assert!(refusal(&kernel, &[&shrink(104), "EXIT"]).contains("cannot grow 100 registers to 104"));
    assert!(refusal(&kernel, &[&grow(96), "EXIT"]).contains("cannot shrink 100 registers to 96"));
    assert!(is_written(&kernel, &[&shrink(24), &grow(256), "EXIT"]));
}

/// The highest registers are those that ptxas uses behind the same `setmaxnreg`.
#[test]
fn code_keeps_to_the_fewest_registers_that_a_path_leaves_it() {
    let mut kernel = Kernel::new("k");
    kernel.registers(96);
    let skip = "@P0 BRA 0x20";
    let down = shrink(40);
    let up = grow(200);
    for (before, highest) in [
        (&[&*down][..], 37),
        (&[&up], 197),
        (&[&up, "@!P0 BRA 0x0"], 197),
        (&[&down, &grow(48)], 45),
        (&[skip, &down], 37),
        (&[skip, &up], 93),
        (&[&format!("@UP1 {down}")], 37),
        (&[&format!("@UP1 {up}")], 93),
        (&["@P0 BRA 0x30", &down, "EXIT", &up], 197),
    ] {
        let [fits, exceeds] = [highest, highest + 1].map(|register| format!("MOV R{register}, RZ"));
        assert!(is_written(&kernel, &[before, &[&fits, "EXIT"]].concat()), "{before:?}");
        let message = refusal(&kernel, &[before, &[&exceeds, "EXIT"]].concat());
        assert!(message.ends_with(&format!("a thread may have {} there", highest + 3)), "{message}");
    }
    assert!(refusal(&kernel, &["MOV R100, RZ", &up, "EXIT"]).contains("`MOV R100, RZ` at 0x0 needs 103 registers"));
    assert!(refusal(&kernel, &["MOV R50, RZ", &down, "BRA 0x0"]).contains("may have 40 there"));
    assert!(refusal(&kernel, &[&up, "BRX R2", "MOV R198, RZ", "EXIT"]).contains("may have 200 there"));
}

#[test]
fn barrier_objects_are_recorded_as_ptxas_records_them() {
    let has = |lines: &[&str], records: &[u8]| {
        let image = cubin::write(&[(&Kernel::new("k"), &program(lines))]).unwrap();
        image.windows(records.len()).any(|window| window == records)
    };
    let init = "SYNCS.EXCH.64 URZ, [UR6+0x8], UR4";
    let record = [4, 0x39, 16, 0, 0x10, 0, 0, 0, 0xff, 0, 0, 0, 8, 0, 0, 0, 0, 1, 6, 0];
    assert!(has(&["@P0 BRA 0x30", init, "EXIT", "BRA 0x10"], &[&record[..], &[3, 0x38, 1, 0]].concat()));
    assert!(has(&["NOP", init, "@P0 BRA 0x0", "EXIT"], &[&record[..], &[3, 0x38, 0xff, 0xff]].concat()));
    let too_many = [vec![init; 4096], vec!["EXIT"]].concat();
    assert!(refusal(&Kernel::new("k"), &too_many).contains("more than 4095"));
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
