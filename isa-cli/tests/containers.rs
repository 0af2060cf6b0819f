//! `isa dis` and `isa objects` on files that contain objects.
#![cfg(feature = "xe")]

use std::process::Command;

use isa_harness::tools::{self, Ran};

fn isa(arguments: &[&str]) -> Ran {
    tools::run(Command::new(env!("CARGO_BIN_EXE_isa")).args(arguments))
}

fn zebin(kernel: &str) -> Vec<u8> {
    let end = "(W) send.gtwy (8|M0) null r127 null:0 0x0 0x02000010 {EOT}";
    let source = format!(".target xe-hpg\n.kernel {kernel}, 16\n.value 4\n.buffer\n.slm 64\n.entry\n{end}\n");
    let output = tools::file("zebin", "");
    let ran = isa(&["asm", "--syntax", "iga", "--emit", "object", &tools::file("k.s", source), "-o", &output]);
    assert_eq!(ran.messages, "");
    std::fs::read(output).unwrap()
}

/// The layout is that of clang's "Clang Offload Bundler" page.
fn bundle(entries: &[(&str, &[u8])]) -> String {
    let mut file = [&b"__CLANG_OFFLOAD_BUNDLE__"[..], &(entries.len() as u64).to_le_bytes()].concat();
    let mut offset = file.len() + entries.iter().map(|(id, _)| 24 + id.len()).sum::<usize>();
    for (id, bytes) in entries {
        file.extend([offset, bytes.len(), id.len()].into_iter().flat_map(|number| (number as u64).to_le_bytes()));
        file.extend(id.bytes());
        offset += bytes.len();
    }
    entries.iter().for_each(|(_, bytes)| file.extend(*bytes));
    tools::file("bundle", file)
}

#[track_caller]
fn assert_refused(arguments: &[&str], cause: &str) {
    let ran = isa(arguments);
    assert!(ran.code == Some(1) && ran.messages.contains(cause), "{ran:?}");
}

#[test]
fn dis_lists_the_objects_of_the_only_supported_target() {
    let [one, two] = ["one", "two"].map(zebin);
    let alone = |file: &[u8], option: &str| isa(&["dis", option, &tools::file("zebin", file)]).output;
    let both = bundle(&[("host-x86_64", b""), ("sycl-dg2", &one), ("hip-a-gfx600", b"\x7fELF"), ("sycl-dg2", &two)]);
    let expected = format!("/* Entry 2 */\n{}/* Entry 4 */\n{}", alone(&one, "--plain"), alone(&two, "--plain"));
    assert!(expected.contains("two:"));
    assert_eq!(isa(&["dis", "--plain", &both]).output, expected);
    assert_refused(&["dis", "--source", &both], "has 2 objects for xe-hpg");
    let source = isa(&["dis", "--source", &bundle(&[("sycl-dg2", &one)])]).output;
    assert!(source.starts_with(".target xe-hpg") && source == alone(&one, "--source"));

    let others = bundle(&[("hip-a-gfx600", b"\x7fELF"), ("hip-a-gfx601", b"BC\xc0\xde")]);
    assert_refused(&["dis", &others], "no object for a supported target; it has gfx600, bitcode for gfx601");
    assert_refused(&["dis", "-t", "xe-hpg", &others], "no object for xe-hpg");
}

#[test]
fn objects_lists_and_extracts_whatever_the_names_are() {
    let object = zebin("\"a/../b\"");
    let file = bundle(&[("hip-a-gfx600", b"\x7fELF"), ("sycl-../\u{1b}[m", &object), ("hip-a-gfx601", b"BC\xc0\xde")]);
    let directory = file.clone() + ".d";
    let _ = std::fs::remove_dir_all(&directory);
    let ran = isa(&["objects", &file, "-o", &directory]);
    let expected = format!(
        "2: object for ../\\u{{1b}}[m, {} bytes -> {directory}/2.zebin\n  \
         a/../b: 16 lanes, 128 registers, 64 bytes of shared memory\n    \
         at 0, 4 bytes: value\n    at 8, 8 bytes: buffer\n3: bitcode for gfx601, skipped\n",
        object.len()
    );
    assert_eq!((ran.code, ran.output), (Some(1), expected));
    assert!(ran.messages.starts_with("error: entry 1 of"), "{}", ran.messages);
    assert_eq!(std::fs::read_dir(&directory).unwrap().count(), 1);
    assert_eq!(std::fs::read(format!("{directory}/2.zebin")).unwrap(), object);

    let only = format!("{directory}/1.zebin");
    std::fs::write(&only, &object).unwrap();
    assert!(isa(&["objects", &only]).output.starts_with("1: object for xe-hpg"));
    assert_refused(&["objects", &only, "-o", &directory], "would replace");
}

#[test]
fn other_files_are_refused_by_name() {
    let mut host = zebin("k");
    host[18] = 62;
    for command in ["dis", "objects"] {
        assert_refused(&[command, &tools::file("host", &host)], "embeds no GPU code");
        assert_refused(&[command, &tools::file("archive", "!<arch>\n")], "an archive");
        assert_refused(&[command, &tools::file("fatbin", b"\x50\xed\x55\xba\x01")], "at 0x0: the header is cut off");
    }
    assert_refused(&["objects", &tools::file("text", "nop")], "neither an object file nor a container");
}
