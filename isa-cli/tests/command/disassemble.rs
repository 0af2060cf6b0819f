//! Raw code and hex.

use std::io::{Read, Write};

use pretty_assertions::assert_eq;

use crate::{assembled, assert_has, command, hex, isa, unhex};

const TARGETS: [&str; 8] =
    ["gfx1200", "gfx1200 --wave64", "gfx942", "gfx900", "gfx803", "sm_90a", "xe-hpg", "xe-hpg --syntax iga"];

#[test]
fn any_bytes_survive_dis_and_asm() {
    let mut random = isa_harness::Random::seeded();
    let mut draw = || random.bits() as u8;
    // Sparse bytes decode more often. The length crosses a block of the stream, and leaves a tail.
    let code: Vec<u8> = (0..40_003).map(|at| if at % 16 < 4 { draw() } else { draw() & draw() & draw() }).collect();
    for target in TARGETS {
        for labels in ["", " --labels"] {
            let listing = isa(&format!("dis -t {target}{labels}"), &code);
            assert!(
                listing.out.lines().any(|line| !line.starts_with('.') && !line.ends_with(':')),
                "{target}: only data"
            );
            assert!(assembled(target, listing.out) == hex(&code), "{target}{labels}");
        }
    }
}

#[test]
fn hex_comes_in_many_shapes() {
    for input in ["0000b0bf", "00 00 B0 BF\r\n", "0x00,0x0,0xb0,0xbf", "\u{feff}[0x00,\u{a0}0x00, 0xb0,0xbf]"] {
        assert_eq!(isa("dis -t gfx1200 --hex", input).out, "s_endpgm\n");
    }
    assert_eq!(isa("dis -t gfx1200 --words 32", "BFB00000 0xbfb00000").out, "s_endpgm\ns_endpgm\n");
    assert_has(&isa("dis -t sm_90a --words 64", "/* 0x000000000000794d */\n/* 0x000fea0003800000 */").out, "EXIT");
    for (input, cause) in [("00 0g", "hex digits"), ("000", "odd"), ("0xbfb00000", "wider than a byte")] {
        let run = isa("dis -t gfx1200 --hex", input);
        assert_eq!(run.status, 1);
        assert_has(&run.err, cause);
    }
}

#[test]
fn labels_name_only_the_starts_of_lines() {
    let run = isa("dis -t gfx1200 --labels", unhex("0200a2bffeffa0bf0900a0bf"));
    assert_eq!(run.out, "L0:\ns_cbranch_scc1 L12\ns_branch L0\ns_branch 9\nL12:\n");
}

#[test]
fn plain_drops_what_exact_keeps() {
    let exit = unhex("4d790000000000000000800300ea0f00");
    assert_has(&isa("dis -t sm_90a", &exit).out, "[B------:R-:W-:-:S05] EXIT");
    assert!(isa("dis -t sm_90a --plain", &exit).out.starts_with("EXIT"));
}

#[test]
fn rust_uses_builders_and_keeps_data() {
    let run = isa("dis -t gfx1200 --rust", unhex("0081008107"));
    assert_has(&run.out, "s_add_co_i32(s![0], s![0], 1)");
    assert_has(&run.out, "code.push_bytes(&[0x07]);");
}

#[test]
fn batch_wants_exactly_one_instruction() {
    let run = isa("dis -t gfx1200 --batch", "0000b0bf\n0000b0\n0000b0bf0000b0bf\n");
    let lines: Vec<&str> = run.out.lines().collect();
    assert_eq!((run.status, lines[0]), (1, r#"{"text":"s_endpgm","exact":"s_endpgm"}"#));
    assert_has(lines[1], "needs 4 bytes");
    assert_has(lines[2], "takes 4 bytes, and 8 are given");
}

#[test]
fn raw_input_is_streamed_and_a_closed_pipe_is_quiet() {
    let mut child = command("dis -t gfx1200").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let block = unhex("0000b0bf").repeat(1 << 10);
    let writer = std::thread::spawn(move || (0..1 << 14).all(|_| stdin.write_all(&block).is_ok()));
    child.stdout.take().unwrap().read_exact(&mut [0; 9]).unwrap();
    let done = child.wait_with_output().unwrap();
    assert_eq!((done.status.code(), done.stderr.len()), (Some(0), 0));
    assert!(!writer.join().unwrap(), "the whole input was read before anything was printed");
}
