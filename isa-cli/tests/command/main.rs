//! The command, as a user runs it. Expected bytes come from llvm-mc 22, ptxas 13.5 and iga64 1.1.0.
#![cfg(all(feature = "gfx12", feature = "gfx9", feature = "sm90", feature = "xe"))]

mod assemble;
mod check;
mod disassemble;
mod errors;
mod macros;
mod objects;
mod pasted;
mod spellings;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use isa_harness::{hex, unhex};

struct Run {
    status: i32,
    bytes: Vec<u8>,
    out: String,
    err: String,
}

fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_isa"));
    command.args(arguments.split(' ')).current_dir(env!("CARGO_TARGET_TMPDIR"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn isa(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let mut child = command(arguments).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.as_ref().to_vec();
    let writer = std::thread::spawn(move || drop(stdin.write_all(&input)));
    let done = child.wait_with_output().unwrap();
    writer.join().unwrap();
    let [out, err] = [&done.stdout, &done.stderr].map(|text| String::from_utf8_lossy(text).into_owned());
    Run { status: done.status.code().unwrap(), bytes: done.stdout, out, err }
}

fn scratch(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name)
}

#[track_caller]
fn assembled(target: &str, source: impl AsRef<[u8]>) -> String {
    let run = isa(&format!("asm --target {target} -o -"), source);
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    hex(&run.bytes)
}

#[track_caller]
fn refused(target: &str, source: impl AsRef<[u8]>) -> String {
    let run = isa(&format!("asm --target {target} -o -"), source);
    assert_eq!((run.status, run.out.as_str()), (1, ""), "{}", run.err);
    run.err
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is missing from:\n{text}");
}

#[test]
fn lists_every_target() {
    let run = isa("targets", "");
    for name in ["gfx1200 ", "gfx1200 --wave64", "RX 9070", "gfx942", "gfx900", "gfx803", "sm_90a", "xe-hpg"] {
        assert_has(&run.out, name);
    }
}

#[test]
fn completes_in_shells() {
    for shell in ["bash", "zsh", "fish"] {
        assert_has(&isa(&format!("completions {shell}"), "").out, "xe-hpg");
    }
}

#[test]
fn explains_text_hex_and_mnemonics() {
    let text = isa("explain -t gfx1200 s_load_b64 s[4:5], s[2:3], s7 offset:0x12345", "");
    assert_has(&text.out, "soffset");
    assert_eq!(isa("explain -t gfx1200 012100f44523010e", "").out, text.out);
    assert_has(&isa("explain -t gfx1200 s_load_b64", "").out, "SCOPE_SYS");
    assert_eq!(isa("explain -t gfx1200 s_lod_b64", "").status, 1);
}

#[test]
fn bad_usage_is_status_2() {
    for arguments in ["asm", "dis", "asm -t gfx7", "asm -t sm_90a --wave64", "dis -t gfx900 --syntax iga", "frobnicate"]
    {
        assert_eq!(isa(arguments, "").status, 2, "{arguments}");
    }
}
