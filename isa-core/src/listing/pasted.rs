//! Weighs the text of a pasted line against the words in its comment. The vendor's text does not show every bit.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use crate::declared::{Listed, Target};
use crate::effects::Access;
use crate::instruction::Instruction;
use crate::parse::{self, Parsed, without_comments};
use crate::text::{Text, is_word};

/// What a line was when it was listed.
pub(super) struct Original<T: Target> {
    pub instruction: Instruction<T>,
    syntax: T::Syntax,
    address: u64,
}

impl<T: Target> Original<T> {
    pub fn new(listed: &Listed, syntax: T::Syntax, address: u64) -> Option<Self> {
        let instruction = Instruction::decode(listed.bits.to_le_bytes().get(..listed.size as usize)?).ok()?;
        (instruction.size() == listed.size as usize).then_some(Self { instruction, syntax, address })
    }

    /// The vendor's text: its disassembler's if `listed`, and otherwise its assembler's.
    fn text_of(&self, instruction: Instruction<T>, listed: bool) -> String {
        let mut text = Text::new();
        text.listed = listed;
        instruction.write_line((T::tables(self.syntax), self.address, None), &mut text);
        text.as_str().into()
    }

    /// Whether a line is as it was listed. `parsed` is what its text says, if that is an instruction.
    pub fn is_unchanged(&self, text: &str, parsed: Option<&Parsed>) -> bool {
        parsed.is_none_or(|parsed| parsed.labels[0].is_none())
            && (parsed.is_some_and(|parsed| self.completing(parsed) == self.instruction.expanded()) || self.reads(text))
    }

    /// Completes an edited line, or says why it is in doubt.
    pub fn edit(&self, text: &str, parsed: &mut Parsed, edited: Instruction<T>) -> Result<(), String> {
        self.check_edit(text, parsed)?;
        self.complete(parsed, edited)
    }

    /// Whether `text` is still what the vendor's tool printed.
    fn reads(&self, text: &str) -> bool {
        self.printed().any(|printed| printed.concat() == self.tokens(text).concat())
    }

    /// The same, but for an operand, in whose place the words may have any numbers.
    pub fn surrounds(&self, text: &str, operand: Range<usize>) -> bool {
        let typed = self.tokens(&[&text[..operand.start], &text[operand.end..]].join(" "));
        let is_numeric = |token: &str| token.starts_with(|it: char| it.is_ascii_digit() || "[]+-".contains(it));
        self.printed().any(|printed| {
            let mut typed = typed.iter().peekable();
            printed.iter().all(|token| typed.next_if_eq(&token).is_some() || is_numeric(token))
                && typed.next().is_none()
        })
    }

    fn printed(&self) -> impl Iterator<Item = Vec<String>> {
        let syntax = T::tables(self.syntax).syntax;
        let printed = [true, false].into_iter().map(|listed| self.text_of(self.instruction, listed));
        printed.map(move |text| self.tokens(without_comments(&text, syntax, &mut String::new())))
    }

    /// The words and the marks of a text, in lower case.
    fn tokens(&self, text: &str) -> Vec<String> {
        let syntax = T::tables(self.syntax).syntax;
        let text = parse::without_note(text, syntax).trim_ascii_end();
        let text = text.strip_suffix(syntax.separator).unwrap_or(text);
        let runs =
            text.as_bytes().chunk_by(|&a, &b| is_word(a) && is_word(b)).filter(|run| !run[0].is_ascii_whitespace());
        runs.map(|run| String::from_utf8_lossy(run).to_ascii_lowercase()).collect()
    }

    /// The bits of `parsed`, with the fields that its text left out as they were.
    fn completing(&self, parsed: &Parsed) -> u128 {
        (parsed.bits & !parsed.left_out | self.instruction.expanded() & parsed.left_out) | parsed.cleared
    }

    /// Gives an edited line the fields that its text left out, where they still suit it.
    ///
    /// Such a field schedules one operation on certain registers, so another operation keeps the stand-in.
    fn complete(&self, parsed: &mut Parsed, edited: Instruction<T>) -> Result<(), String> {
        if parsed.left_out == 0 || edited.opcode() != self.instruction.opcode() {
            return Ok(());
        }
        let before = self.instruction.accesses();
        let is_known = |now: &Access| before.iter().any(|it| (it.registers, it.role) == (now.registers, now.role));
        parsed.bits = self.completing(parsed);
        parsed.warning = None;
        let is_valid = T::tables(self.syntax).form(parsed.form).shape().check()(parsed.bits) != 0;
        if is_valid && edited.accesses().iter().all(is_known) {
            return Ok(());
        }
        Err(self.doubt("what the comment's words add to the text may not suit the edit"))
    }

    /// Refuses an edited line if the words had a bit that neither its old nor its new text shows.
    fn check_edit(&self, text: &str, parsed: &Parsed) -> Result<(), String> {
        let isa = T::tables(self.syntax);
        // A shorter encoding may have become possible only because the text lacks that bit.
        let encoding = isa.form(self.instruction.form_index()).shape().encoding();
        let alike = parse::attempt(isa, text, self.address, Some(encoding));
        // Where we have no text either, the vendor's may be any guess, such as the nearest aligned register.
        let is_guess = isa.form(parsed.form).opcode() == isa.form(self.instruction.form_index()).opcode()
            && format!("{:#}", self.instruction.display().syntax(self.syntax)).starts_with('.');
        if is_guess || [Some(parsed), alike.as_ref()].into_iter().flatten().any(|it| self.loses_a_bit(it)) {
            return Err(self.doubt("the text differs from the comment's words, which have bits that it does not show"));
        }
        Ok(())
    }

    fn loses_a_bit(&self, parsed: &Parsed) -> bool {
        let Ok(edited) = Instruction::from_expanded(parsed.bits, parsed.form, parsed.len) else { return false };
        let hides = |instruction: Instruction<T>, bit: u128, listed: bool| {
            let flipped = instruction.with_expanded(instruction.expanded() ^ bit).filter(|it| *it != instruction);
            flipped.is_some_and(|it| self.text_of(it, listed) == self.text_of(instruction, listed))
        };
        // What only exact text can state is not in doubt, and neither are the fields that `complete` decides.
        let implied = parse::attempt(T::tables(self.syntax), &self.text_of(edited, false), self.address, None);
        let settled = implied.map_or(0, |it| (it.bits ^ parsed.bits) | it.left_out | it.clears);
        let different = (self.instruction.expanded() ^ parsed.bits) & !settled;
        (0..u128::BITS).map(|at| 1 << at).filter(|bit| different & bit != 0).any(|bit| {
            let is_stated = || parsed.known & bit != 0 && !hides(edited, bit, false);
            hides(self.instruction, bit, true) && hides(edited, bit, true) && !is_stated()
        })
    }

    fn doubt(&self, why: &str) -> String {
        let exact = self.instruction.display().syntax(self.syntax).at(self.address);
        format!("{why}; start from the line's exact text, `{exact:#}`, and delete the words")
    }
}
