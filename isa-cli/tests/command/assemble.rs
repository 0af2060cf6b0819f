//! Sources as people have them.

use pretty_assertions::assert_eq;

use crate::{assembled, assert_has, hex, isa};

const LOOP: &str =
    "top:\n  s_cbranch_scc1 done // out\n  s_add_co_i32 s0, s0, 1 ; step\n  s_branch top\ndone: s_endpgm\n";
const LOOP_BYTES: &str = "0200a2bf00810081fdffa0bf0000b0bf";

#[test]
fn labels_go_forward_and_backward() {
    assert_eq!(assembled("gfx1200", LOOP), LOOP_BYTES);
}

#[test]
fn thousands_of_labels_resolve_near_and_far() {
    let count = 5000;
    let target = |line: i32| [line + 3, line * 7 % count, 0][line as usize % 3].min(count - 1);
    let source: String = (0..count).map(|line| format!("l{line}: s_branch l{}\n", target(line))).collect();
    let branch = |line: i32| hex(&((target(line) - line - 1) as i16).to_le_bytes()) + "a0bf";
    assert!(assembled("gfx1200", source) == (0..count).map(branch).collect::<String>());
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let utf16 =
        |order: fn(u16) -> [u8; 2]| format!("\u{feff}{LOOP}").encode_utf16().flat_map(order).collect::<Vec<u8>>();
    let variants: [Vec<u8>; 9] = [
        LOOP.replace('\n', "\r\n").into(),
        LOOP.replace('\n', "\r\r\n").into(),
        format!("\u{feff}{LOOP}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        LOOP.replace(' ', "\t").into(),
        LOOP.replace(' ', "\u{a0}").into(),
        LOOP.trim_end().to_uppercase().into(),
        LOOP.replace("s0, s0", "s0, /* two\n lines; */ s0").into(),
    ];
    for source in variants {
        assert_eq!(assembled("gfx1200", source), LOOP_BYTES);
    }
}

#[test]
fn data_and_alignment() {
    let source =
        ".text\n.byte 1, -1\n.short 0x302\n.p2align 3\n.long 2*3\n.fill 2, 2, 7\n.quad -2\n.zero 1\n.balign 4, 9";
    assert_eq!(assembled("gfx1200", source), "01ff0203000080bf0600000007000700feffffffffffffff00090909");
}

#[test]
fn a_missing_control_code_gets_a_tight_one() {
    let run = isa("asm -t sm_90a -o -", "NOP;\nEXIT;\n");
    let as_ptxas = "[B------:R-:W-:-:S01] NOP;\n[B------:R-:W-:-:S05] EXIT;\n";
    assert_eq!((hex(&run.bytes), &*run.err), (assembled("sm_90a", as_ptxas), ""));
}

#[test]
fn without_an_output_it_lists_text_and_bytes() {
    let run = isa("asm -t gfx1200", LOOP);
    assert_has(&run.out, "// 000008: fdffa0bf\ndone:\n");
    assert_eq!(hex(&isa("asm -t gfx1200 -o -", run.out).bytes), LOOP_BYTES);
}

#[test]
fn batch_answers_every_line() {
    let run = isa("asm -t gfx1200 --batch", "s_endpgm\r\n\n\"\n.long 1, 2");
    let lines: Vec<&str> = run.out.lines().collect();
    assert_eq!((run.status, lines.len()), (1, 4));
    assert_eq!([lines[0], lines[3]], [r#"{"hex":"0000b0bf"}"#, r#"{"hex":"0100000002000000"}"#]);
    assert!(lines[1..3].iter().all(|line| line.starts_with(r#"{"error":""#)));
}

#[test]
fn batch_reads_utf16_and_loses_no_line() {
    let utf16: Vec<u8> = "\u{feff}s_endpgm\r\ns_endpgm".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(isa("asm -t gfx1200 --batch", utf16).out, "{\"hex\":\"0000b0bf\"}\n".repeat(2));
    let run = isa("asm -t gfx1200 --batch", b"s_nop 0 // a\rs_nop 1\ns_nop 0 // \xff\ns_endpgm\n");
    let lines: Vec<&str> = run.out.lines().collect();
    assert_has(lines[0], "carriage return");
    assert_has(lines[1], "not text");
    assert_eq!((run.status, &lines[2..]), (1, &[r#"{"hex":"0000b0bf"}"#][..]));
}
