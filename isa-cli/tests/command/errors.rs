//! What the command says about bad input.

use pretty_assertions::assert_eq;

use crate::{assert_has, command, isa, refused, scratch};

#[test]
fn an_error_shows_the_file_the_line_and_the_operand() {
    std::fs::write(scratch("caret.s"), "s_endpgm\ns_load_b64 s[3:4], s[2:3], 0\n").unwrap();
    let run = isa("asm -t gfx1200 caret.s", "");
    assert_has(&run.err, "caret.s:2:12");
    assert_has(&run.err, "2 | s_load_b64 s[3:4], s[2:3], 0\n  |            ^^^^^^\n");
}

#[test]
fn it_suggests_spellings_and_targets() {
    assert_has(&refused("gfx1200", "s_endpmg"), "did you mean `s_endpgm`?");
    assert_has(&refused("gfx1200", "s_load_b32 s0, s[0:1], 0 scope:SCOPE_SIS"), "did you mean `SCOPE_SYS`?");
    assert_has(&refused("gfx900", "s_wait_kmcnt 0"), "`--target gfx1200`");
    assert_has(&refused("gfx1200", "v_cmp_eq_u32 vcc, v0, v1"), "`--target gfx1200 --wave64`");
    assert_has(&refused("xe-hpg", "sync.nop null"), "`--target xe-hpg --syntax iga`");
}

#[test]
fn all_errors_are_reported_up_to_a_count() {
    let errors = refused("gfx1200", "s_branch nowhere\nbad\na:\na:\n");
    let places = ["`nowhere` is not defined", "no instruction `bad`", "`a` is defined twice", "3 errors"];
    assert!(places.map(|part| errors.find(part).expect(part)).is_sorted(), "{errors}");
    let errors = refused("gfx1200", "bad\n".repeat(500));
    assert_eq!(errors.matches("no instruction").count(), 100);
    assert_has(&errors, "stopped after 100 errors");
}

#[test]
fn nothing_that_affects_the_bytes_is_skipped() {
    for (source, cause) in [
        (".subsection 3", "`.subsection` is not supported"),
        (".section .rodata", "`.section`"),
        (".amdgcn_target \"amdgcn-amd-amdhsa--gfx900\"", "not for gfx1200"),
        ("\t\t...", "leaves out bytes"),
        (".globl a s_nop 0", "expected a comma"),
        (".type a,@function s_endpgm", "expected a comma"),
        (".section .text.a s_nop 0", "expected a comma"),
        ("s_nop 0\n.section .text.b\ns_nop 1\n.text\ns_nop 2", "cannot go back"),
        (".section .text.a\ns_nop 0\n.section .text.b\ns_nop 1\n.section .text.a\nb:", "cannot go back"),
        ("s_nop 0 // a\rs_nop 1", "carriage return"),
        ("s_nop 0 // a\u{2028}s_nop 1", "U+2028"),
        ("s\0_\0", "not text"),
        (".byte 256", "from -128 to 255"),
        (".long 1 2", "end of the line"),
        (".long 1,", "expected a number"),
        (".byte 1\n.p2align 3", "a gap of 7 bytes"),
        (".balign 12", "power of two"),
        ("s_endpgm /* s_nop 0", "never closed"),
        ("s_branch far\n.zero 0x20000\nfar:", "cannot reach `far`"),
    ] {
        assert_has(&refused("gfx1200", source), cause);
    }
}

#[test]
fn limits_are_stated() {
    assert_has(&refused("gfx1200", ".p2align 40"), "from 0 to 20");
    assert_has(&refused("gfx1200", ".fill 0x4000000, 4"), "limited to 64 MiB");
    assert_has(&refused("gfx1200", format!("s_nop {}1", "1+".repeat(100_000))), "limited to 4096 bytes");
    assert_has(&refused("gfx1200", format!(".long {}1", "(".repeat(100_000))), "nest");
    assert_has(&refused("gfx1200", format!("s_nop {}1", "1+2*(".repeat(60))), "nests at most 64 deep");
}

#[test]
fn control_characters_are_escaped() {
    let errors = refused("gfx1200", "s_nop \u{1b}[2J\u{9b}\u{7}");
    assert!(!errors.contains(['\u{1b}', '\u{9b}', '\u{7}']), "{errors:?}");
    assert_has(&errors, "\\u{1b}[2J");
}

#[test]
fn a_failure_leaves_the_output_as_it_was() {
    std::fs::write(scratch("kept.bin"), "old").unwrap();
    assert_eq!(isa("asm -t gfx1200 -o kept.bin", "s_endpgm\nbad").status, 1);
    assert_eq!(std::fs::read(scratch("kept.bin")).unwrap(), b"old");
    assert_eq!(isa("asm -t gfx1200 -o kept.bin", "s_endpgm").status, 0);
    assert_eq!(std::fs::read(scratch("kept.bin")).unwrap(), [0, 0, 0xb0, 0xbf]);
}

#[test]
fn files_that_cannot_be_used_are_named() {
    assert_has(&isa("dis -t gfx1200 absent.bin", "").err, "cannot read absent.bin");
    assert_has(&isa("asm -t gfx1200 -o absent/out.bin", "s_endpgm").err, "cannot write absent/out.bin");
}

#[test]
fn what_is_not_text_is_named() {
    assert_has(&refused("gfx1200", b"s_endpgm\n// caf\xe9"), "<stdin>:2: this is not text");
}

#[test]
fn containers_that_cannot_be_read_are_refused_by_name() {
    for (start, name) in
        [(&b"\x50\xed\x55\xba"[..], "fatbin"), (b"CCOB", "compressed bundles"), (b"!<arch>\n", "archive")]
    {
        let file = [start, &[0; 64]].concat();
        let run = isa("dis -t gfx1200", &file);
        assert_eq!((run.status, run.out.as_str()), (1, ""));
        assert_has(&run.err, name);
        assert_eq!(isa("dis -t gfx1200 --raw", &file).status, 0);
    }
}

#[test]
fn the_output_is_never_the_source() {
    std::fs::write(scratch("own.s"), "s_endpgm\n").unwrap();
    let _ = std::fs::hard_link(scratch("own.s"), scratch("linked.s"));
    for output in ["own.s", "./own.s", "linked.s"] {
        assert_has(&isa(&format!("asm -t gfx1200 own.s -o {output}"), "").err, "would replace the source");
    }
    let source = std::fs::File::open(scratch("own.s")).unwrap();
    assert!(!command("asm -t gfx1200 -o own.s").stdin(source).output().unwrap().status.success());
    assert_eq!(std::fs::read(scratch("own.s")).unwrap(), b"s_endpgm\n");
}

#[test]
#[cfg(target_os = "linux")]
fn an_open_log_is_appended_to() {
    std::fs::write(scratch("end.s"), "s_endpgm").unwrap();
    std::fs::write(scratch("log"), "old").unwrap();
    let log = || std::fs::File::options().append(true).open(scratch("log")).unwrap();
    assert!(command("asm -t gfx1200 end.s -o /dev/stdout").stdout(log()).status().unwrap().success());
    assert!(command("asm -t gfx1200 end.s -o /dev/stderr").stderr(log()).status().unwrap().success());
    assert_eq!(std::fs::read(scratch("log")).unwrap(), b"old\0\0\xb0\xbf\0\0\xb0\xbf");
}
