//! The macro language. The bytes are those of llvm-mc for gfx942.

use crate::{assembled, assert_has, hex, isa, refused, scratch};

#[test]
fn sources_give_the_bytes_of_llvm_mc() {
    for (source, bytes) in [
        (".macro m a, b=7\n.byte \\a, \\b\n.endm\nm 1\nm 2, 3\nm b=4, a=5", "010702030504"),
        (".macro m a:req, rest:vararg\n.byte \\a\n.ifnb \\rest\nm \\rest\n.endif\n.endm\nm 1, 2, 3", "010203"),
        (".macro m\nl\\@: .byte \\@\n.endm\nm\nm\n.byte l1 - l0", "000101"),
        (".macro m n\nv_mov_b32 v\\n\\()0, 0\n.endm\nm 1", "8002147e"),
        (".altmacro\n.macro m n\n.byte n\n.endm\nx = 4\nm %x+1", "05"),
        (".macro outer n\n.macro inner\n.byte \\n\n.endm\n.endm\nouter 9\ninner\n.purgem inner", "09"),
        (".macro m n\n.if \\n\n.exitm\n.endif\n.byte 1\n.endm\nm 1\nm 0", "01"),
        ("i = 0\n.rept 3\nv_mov_b32 v[i], i\ni = i + 1\n.endr", "8002007e8102027e8202047e"),
        (".irp r, 1, 5\ns_mov_b32 s\\r, 0\n.endr\n.irpc c, 123\n.byte \\c\n.endr", "800081be800085be010203"),
        (".if 0\nnonsense\n.elseif 2 > 1\n.byte 1\n.else\n.error\n.endif", "01"),
        (".ifdef x\n.byte 1\n.endif\nx = 0\n.ifdef x\n.byte 2\n.endif\n.ifc a, a\n.byte 3\n.endif", "0203"),
        (".byte .amdgcn.gfx_generation_number, .amdgcn.gfx_generation_minor", "0904"),
        ("1: s_branch 1f\ns_branch 1b\n1: .long . - 1b", "010082bffeff82bf00000000"),
        (".byte 'a', '\\n', ';', 1U, 1 <> 2\n.ascii \"a\" \"b\"\n.byte", "610a3b01ff6162"),
        (".float 0x1p3, - 1.5\n.quad 1.5", "000000410000c0bf000000000000f83f"),
        (".long 1\n.p2align 4,,2\n.long 2", "0100000002000000"),
        (".short 1\n.balignw 8, 0x1234", "0100341234123412"),
        (".byte 1\n.org 6, 7\n.octa 0x1020", "01070707070720100000000000000000000000000000"),
    ] {
        assert_eq!(assembled("gfx942", source), bytes, "{source}");
        assert_eq!(assembled("gfx942", source.replace('\n', "\r\n")), bytes, "{source}");
    }
}

#[test]
fn every_vendor_has_macros() {
    for (target, line) in [
        ("sm_90a", "[B------:R-:W-:-:S02] MOV R#, 0x1 ;"),
        ("xe-hpg", "mov(8) g#<1>D 1D { align1 1Q };"),
        ("xe-hpg --syntax iga", "mov (8|M0) r#.0<1>:d 1:d"),
    ] {
        let with_macro = format!(".macro m n\n{}\n.endm\n.irp n, 2, 3\nm \\n\n.endr", line.replace('#', "\\n\\()"));
        let plain = ["2", "3"].map(|number| line.replace('#', number)).join("\n");
        assert_eq!(assembled(target, with_macro), assembled(target, plain));
    }
}

#[test]
fn an_error_shows_each_call_that_led_there() {
    let errors = refused("gfx942", ".macro inner r\nv_mov_b32 \\r, 0\n.endm\n.macro outer\ninner s1\n.endm\nouter\n");
    for part in ["v_mov_b32 s1, 0", "inner s1", "7 | outer"] {
        assert_has(&errors, part);
    }
    assert_has(&refused("gfx942", ".if 1\n.error \"too wide\"\n.endif"), "too wide");
    assert_has(&isa("asm -t gfx942 -o -", ".warning \"odd\"").err, "warning: odd");
}

#[test]
fn files_and_symbols_come_from_the_command_line() {
    std::fs::create_dir_all(scratch("included")).unwrap();
    std::fs::write(scratch("included/defs.inc"), "\u{feff}.macro put\r\n.byte n\r\n.endm\r\n").unwrap();
    std::fs::write(scratch("included/data.bin"), [1, 2, 3, 4]).unwrap();
    let source = ".include \"defs.inc\"\nput\n.incbin \"data.bin\", 1, 2";
    assert_eq!(hex(&isa("asm -t gfx942 -I included --defsym n=0x10 -o -", source).bytes), "100203");
    assert_has(&refused("gfx942", source), "cannot read `defs.inc`");
}

#[test]
fn the_library_reads_no_file_by_itself() {
    let errors =
        isa_core::listing::Assembler::<isa_gfx9::Gfx942>::new().assemble(".incbin \"Cargo.toml\"").unwrap_err();
    assert_has(errors[0].message(), "given no files");
}

#[test]
fn what_never_ends_is_refused() {
    std::fs::write(scratch("itself.inc"), ".include \"itself.inc\"").unwrap();
    for (source, limit) in [
        (".macro m\nm\n.endm\nm", "200 deep"),
        (".include \"itself.inc\"", "200 deep"),
        (".rept 1000000000000\n.endr", "at most"),
        (".rept 3000\n.rept 3000\n\n.endr\n.endr", "4 million lines"),
        (".macro m\ns_nop 0", "`.endm` is missing"),
        (".if 1", "`.endif`"),
    ] {
        assert_has(&refused("gfx942", source), limit);
    }
}
