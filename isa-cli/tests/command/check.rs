//! `isa check`, `isa fix` and `isa asm --fix`. The waits are those that llc 22 places.

use isa_harness::{hex, unhex};
use serde_json::Value;

use crate::{assembled, assert_has, isa, scratch};

const RACY: &str = "global_load_dword v1, v[2:3], off\ns_cbranch_scc1 done\ns_waitcnt vmcnt(0)\n\
                    done:\nv_mov_b32 v0, v1\ns_endpgm\n";

fn cured() -> String {
    RACY.replace("done:", "done: s_waitcnt vmcnt(0)")
}

fn kernel(code: &str) -> String {
    format!(
        ".amdgcn_target \"amdgcn-amd-amdhsa--gfx900\"\n.text\n.globl k\n.p2align 8\n.type k,@function\nk:\n{code}\
         .rodata\n.p2align 6\n.amdhsa_kernel k\n.amdhsa_next_free_vgpr 4\n.amdhsa_next_free_sgpr 8\n.end_amdhsa_kernel\n"
    )
}

#[test]
fn a_finding_in_a_source_names_lines() {
    let run = isa("check -t gfx900", RACY);
    assert_eq!((run.status, run.out.as_str()), (1, ""));
    for part in ["<stdin>:5", "`v1`", "`global_load_dword v1, v[2:3], off` at line 1", "line 2 is taken", "1 finding"] {
        assert_has(&run.err, part);
    }
    assert_has(&run.err, "put `s_waitcnt vmcnt(0)` in front of it");
    let run = isa("check -t gfx900", cured());
    assert_eq!((run.status, run.out.as_str(), run.err.as_str()), (0, "", ""));
}

#[test]
fn json_has_a_line_for_each_finding() {
    let run = isa("check --json", kernel(&RACY.repeat(2).replacen("done", "first", 2)));
    let lines = Vec::from_iter(run.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert_eq!((run.status, lines.len(), run.err.as_str()), (1, 2, ""));
    assert_eq!((&lines[0]["function"], &lines[0]["offset"], &lines[0]["line"]), (&"k".into(), &16.into(), &11.into()));
    assert_eq!((&lines[0]["register"], &lines[0]["cause"]["offset"]), (&"v1".into(), &0.into()));
    assert_eq!(
        (&lines[0]["path"][0]["taken"], &lines[0]["cures"][0]["insert"]),
        (&true.into(), &"s_waitcnt vmcnt(0)".into())
    );
    assert_has(lines[1]["message"].as_str().unwrap(), "global_load_dword");
}

#[test]
fn only_fix_adds_a_wait() {
    let [racy, cured] = [RACY, &cured()].map(|source| assembled("gfx900", source));
    assert_eq!(racy.len() + 8, cured.len());
    assert_eq!(assembled("gfx900 --fix", RACY), cured);
    assert_eq!(isa("check -t gfx900 --raw", unhex(&racy)).status, 1);
    assert_eq!(hex(&isa("fix -t gfx900 --raw -o -", unhex(&racy)).bytes), cured);
    assert_eq!(assembled("gfx900", isa("asm -t gfx900 --fix", RACY).out), cured);
}

#[test]
fn an_object_is_checked_and_fixed() {
    let racy = isa("asm --emit object -o -", kernel(RACY));
    assert_eq!(racy.status, 0, "{}", racy.err);
    assert_has(&racy.err, "warning");
    assert_has(&isa("check", &racy.bytes).err, "k+0x10");

    let listing = |object: &[u8]| isa("dis", object).out;
    let expected = listing(&isa("asm --emit object -o -", kernel(&cured())).bytes);
    assert_eq!(listing(&isa("asm --emit object --fix -o -", kernel(RACY)).bytes), expected);
    std::fs::write(scratch("in-place.hsaco"), &racy.bytes).unwrap();
    assert_eq!(isa("fix in-place.hsaco -o in-place.hsaco", "").status, 0);
    assert_eq!(listing(&std::fs::read(scratch("in-place.hsaco")).unwrap()), expected);
    assert_eq!(isa("check in-place.hsaco", "").status, 0);
}

#[test]
fn a_broken_rule_stops_a_fix() {
    let run = isa("asm -t gfx900 --fix -o -", "v_div_scale_f32 v0, vcc, v1, v2, v3\ns_endpgm");
    assert_eq!((run.status, run.out.as_str()), (1, ""));
    assert_has(&run.err, "no wait cures");
}

#[test]
fn a_line_without_a_control_code_gets_a_tight_one() {
    let code = unhex(&assembled("sm_90a", "S2R R0, SR_TID.X\nIADD3 R1, R0, 0x1, RZ\nIADD3 R2, R1, R1, RZ\nEXIT"));
    assert_eq!(isa("check -t sm_90a --raw", &code).status, 0);
    let listing = isa("dis -t sm_90a", &code).out;
    assert_has(listing.lines().nth(1).unwrap(), "S04]");
}

#[test]
fn a_promise_saves_a_wait() {
    let source =
        "flat_load_dword v0, v[2:3]\nflat_load_dword v1, v[2:3]\ns_waitcnt vmcnt(1)\nv_mov_b32 v4, v0\ns_endpgm";
    assert_eq!(isa("check -t gfx803", source).status, 1);
    assert_eq!(isa("check -t gfx803 --assume flat-is-global", source).status, 0);
    assert_eq!(isa("check -t sm_90a --assume flat-is-global", "EXIT").status, 2);
}

#[test]
fn the_wrong_kind_of_input_is_named() {
    assert_has(&isa("check -t gfx900", [0, 0, 0x81, 0xbf]).err, "`--raw`");
    assert_has(&isa("fix -t gfx900 -o -", RACY).err, "`asm --fix`");
    assert_has(&isa("check -t gfx900", "s_nop 0\ns_nopp 0").err, "<stdin>:2");
    assert_eq!(isa("check --raw", "").status, 2);
}
