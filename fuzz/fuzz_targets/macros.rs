//! Any source of the macro language ends, and its errors lie in it.
#![no_main]

use isa_core::listing::{Assembler, Files, Source};

/// Random bytes seldom spell these, so each byte from 128 on stands for one.
const PIECES: &str = "\n.macro m |\n.macro n a, b=2, c:vararg\n|\n.endm\n|\nm |\nn |\n.rept |\n.irp a, |\n.irpc b, |\
    \n.endr\n|\n.if |\n.ifb |\n.ifc |\n.ifdef |\n.elseif |\n.else\n|\n.endif\n|\n.exitm\n|\n.purgem m\n|\n.altmacro\n|\
    \n.include \"a\"\n|\n.incbin \"a\"|\n.byte |\nx = |\nv_mov_b32 v[x], |\\a|\\b|\\c|\\@|\\+|\\()|\u{a0}|\u{e9}";

/// Every file is the source itself.
struct Mirror<'a>(&'a str);

impl Files for Mirror<'_> {
    fn bytes(&self, _: &str, _: usize) -> Result<Vec<u8>, String> {
        Ok(self.0.into())
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let pieces = Vec::from_iter(PIECES.split('|'));
    let piece = |&byte: &u8| match byte.checked_sub(128) {
        Some(index) => pieces[usize::from(index) % pieces.len()].to_owned(),
        None => char::from(byte).into(),
    };
    let text = String::from_iter(bytes.iter().map(piece));
    let files = Mirror(&text);
    if let Err(errors) = Assembler::<isa_gfx9::Gfx942>::new().assemble(Source::new(&text).files(&files)) {
        assert!(errors.iter().all(|error| text.get(error.span()).is_some()));
    }
});
