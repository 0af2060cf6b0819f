//! Parsing one instruction, with its options.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::str::FromStr;

use super::Instruction;
use crate::declared::{Isa, Target};
use crate::parse::{self, ParseError, without_comments};
use crate::text::Cursor;

/// The options for parsing one instruction. `str::parse` uses the defaults. Whole files go through `listing`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parser<T: Target> {
    address: u64,
    syntax: T::Syntax,
}

impl<T: Target> Parser<T> {
    /// Parses at address zero in the default syntax, unless told otherwise.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the instruction's address, which matters where branch targets are absolute.
    #[must_use]
    pub fn at(self, address: u64) -> Self {
        Self { address, ..self }
    }

    /// Sets the syntax.
    #[must_use]
    pub fn syntax(self, syntax: T::Syntax) -> Self {
        Self { syntax, ..self }
    }

    /// Reads one instruction, in plain or exact text.
    ///
    /// # Errors
    /// If the text is not one valid instruction, or names a label.
    pub fn parse(&self, text: &str) -> Result<Instruction<T>, ParseError> {
        let isa = T::tables(self.syntax);
        let mut scratch = String::new();
        let text = if text.contains("/*") { without_comments(text, isa.syntax, &mut scratch) } else { text };
        let error =
            |span: core::ops::Range<usize>, message: &dyn ToString| ParseError { span, message: message.to_string() };
        if let Some(bytes) = raw_data(text, isa) {
            return match Instruction::decode(&bytes) {
                Ok(instruction) if instruction.size() == bytes.len() => Ok(instruction),
                Ok(_) => Err(error(0..text.len(), &"the data is longer than one instruction")),
                Err(why) => Err(error(0..text.len(), &why)),
            };
        }
        let statement = text.trim_end().strip_suffix(isa.syntax.separator).unwrap_or(text);
        let parsed = parse::instruction(isa, statement, self.address)?;
        if let Some(label) = parsed.labels[0] {
            return Err(error(label.start..label.end, &"a label needs a whole listing"));
        }
        Instruction::from_expanded(parsed.bits, parsed.form, parsed.len).map_err(|why| error(0..text.len(), &why))
    }
}

/// The bytes of the exact text's last resort.
#[inline]
fn raw_data(text: &str, isa: &Isa) -> Option<Vec<u8>> {
    let mut cursor = Cursor::new(text, isa.syntax);
    let size = [(".long", 4), (".byte", 1)].into_iter().find(|(directive, _)| cursor.eat(directive))?.1;
    cursor.at = cursor.after_blanks(cursor.at);
    let mut bytes = Vec::new();
    while bytes.is_empty() || cursor.byte(cursor.after_blanks(cursor.at)) == b',' && cursor.eat(",") {
        let value = cursor.integer().filter(|value| value >> (8 * size) == 0)?;
        bytes.extend(&value.to_le_bytes()[..size]);
    }
    text[cursor.at..].trim().is_empty().then_some(bytes)
}

impl<T: Target> FromStr for Instruction<T> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Parser::new().parse(text)
    }
}
