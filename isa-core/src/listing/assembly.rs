//! What a source assembles to.

use alloc::borrow::Cow;
use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;

use super::{Assembler, Diagnostic};
use crate::declared::{Heading, Target};
use crate::instruction::Instruction;
use crate::module::Expansion;
use crate::text::is_name_byte;

/// What a source assembles to.
#[derive(Clone, Debug)]
pub struct Assembly {
    pub(super) bytes: Vec<u8>,
    pub(super) warnings: Vec<Diagnostic>,
    /// The start and the end of each statement's text, and the end of its bytes.
    pub(super) statements: Vec<[u32; 3]>,
    /// The offsets at which addresses restart.
    pub(super) origins: Vec<usize>,
    /// The offsets of the instructions that comments have had a say in, sorted.
    pub(super) pasted: Vec<u32>,
    pub(super) has_stand_ins: bool,
    pub(super) expansion: Expansion,
}

impl Assembly {
    /// The machine code.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The first occurrence of each kind of warning.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Whether some line leaves out a field that `warn`s, such as a control code, and so has its stand-in.
    pub fn has_stand_ins(&self) -> bool {
        self.has_stand_ins
    }

    /// Each label, instruction and directive: its span in the source, and its span in the code. One that a macro or an
    /// included file has made has the span of the call. The statements of the macro language are left out.
    pub fn statements(&self) -> impl Iterator<Item = (Range<usize>, Range<usize>)> + '_ {
        self.expanded().map(|(span, code)| (self.expansion.outermost(span), code))
    }

    fn expanded(&self) -> impl Iterator<Item = (Range<usize>, Range<usize>)> + '_ {
        self.statements.iter().scan(0, |offset: &mut usize, &[start, end, next]| {
            Some((start as usize..end as usize, core::mem::replace(offset, next as usize)..next as usize))
        })
    }
}

impl<T: Target> Assembler<T> {
    /// The statements of an assembled `source`, each with its span in the code.
    ///
    /// Their texts give the same bytes without the source's comments, so a pasted line may become exact text. Macros
    /// are expanded.
    pub fn list<'a>(
        self,
        assembly: &'a Assembly,
        source: &'a str,
    ) -> impl Iterator<Item = (Cow<'a, str>, Range<usize>)> {
        assembly.expanded().map(move |(span, code)| {
            let written = assembly.expansion.text(span, source);
            let origins = &assembly.origins[..assembly.origins.partition_point(|&origin| origin <= code.start)];
            let address = (code.start - origins.last().unwrap_or(&0)) as u64;
            let pasted = assembly.pasted.binary_search(&(code.start as u32)).ok();
            let text = match pasted.and_then(|_| Instruction::<T>::decode(&assembly.bytes[code.clone()]).ok()) {
                Some(instruction) => format!("{:#}", instruction.display().syntax(self.syntax).at(address)).into(),
                None => match T::tables(self.syntax).dialect.and_then(|dialect| dialect.heading(written)) {
                    Some(Heading::Symbol { name, .. }) if name.bytes().all(is_name_byte) => format!("{name}:").into(),
                    Some(Heading::Symbol { .. }) => "".into(),
                    Some(Heading::Zeros) => format!(".zero {}", code.len()).into(),
                    _ => written.into(),
                },
            };
            (text, code)
        })
    }
}
