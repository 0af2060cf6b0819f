//! From the text of one instruction, and what its comments say, to its bits.

use alloc::format;
use alloc::string::{String, ToString};

use super::Diagnostic;
use super::pasted::Original;
use crate::declared::{Listed, Target};
use crate::instruction::Instruction;
use crate::parse::{self, Parsed};

const MAX_TEXT: usize = 4096;

pub(super) struct Read<T: Target> {
    pub instruction: Instruction<T>,
    /// What the text alone says. A vendor may print text that we do not read, such as one that breaks a rule.
    pub parsed: Option<Parsed>,
    /// What the comment's words were.
    pub original: Option<Instruction<T>>,
    /// Whether the text would give these bits without its comment.
    pub is_from_text: bool,
}

impl<T: Target> Read<T> {
    #[inline]
    pub fn check_length(text: &str) -> Result<(), String> {
        if text.len() > MAX_TEXT { Err(format!("an instruction is limited to {MAX_TEXT} bytes")) } else { Ok(()) }
    }

    /// What the text alone says.
    pub fn of(parsed: Parsed) -> Result<Self, String> {
        let instruction =
            Instruction::from_expanded(parsed.bits, parsed.form, parsed.len).map_err(|why| why.to_string())?;
        Ok(Self { instruction, parsed: Some(parsed), original: None, is_from_text: true })
    }

    /// As [`new`](Self::new), without saying why not.
    #[inline]
    pub fn attempt(syntax: T::Syntax, text: &str, address: u64, listed: Option<&Listed>) -> Option<Self> {
        match listed {
            None if text.len() <= MAX_TEXT => Self::of(parse::attempt(T::tables(syntax), text, address, None)?).ok(),
            _ => Self::new(syntax, text, address, listed).ok(),
        }
    }

    /// An error's span is relative to `text`.
    #[inline]
    pub fn new(syntax: T::Syntax, text: &str, address: u64, listed: Option<&Listed>) -> Result<Self, Diagnostic> {
        let refuse = |message: String| Diagnostic::new(0..text.len(), message);
        Self::check_length(text).map_err(refuse)?;
        let read = parse::instruction(T::tables(syntax), text, address);
        let read = read.map_err(|error| Diagnostic::new(error.span, error.message));
        let built = |parsed: &Parsed| {
            Instruction::from_expanded(parsed.bits, parsed.form, parsed.len).map_err(|why| refuse(why.to_string()))
        };
        let words = listed.and_then(|listed| Original::<T>::new(listed, syntax, address));
        let original = words.as_ref().map(|words| words.instruction);
        if listed.is_none_or(|listed| listed.is_empty() || listed.is_ours()) {
            let parsed = read?;
            return Ok(Self { instruction: built(&parsed)?, parsed: Some(parsed), original, is_from_text: true });
        }
        let Some(words) = words else {
            read?;
            let advice = "so the text may not be what they were; write them as `.long`, or delete the comment";
            return Err(refuse(format!("the comment's words are no instruction of {}, {advice}", T::NAME)));
        };
        let (instruction, parsed) = if words.is_unchanged(text, read.as_ref().ok()) {
            (words.instruction, read.ok().map(|parsed| Parsed { warning: None, ..parsed }))
        } else {
            let mut parsed = read?;
            let edited = built(&parsed)?;
            words.edit(text, &mut parsed, edited).map_err(refuse)?;
            (built(&parsed)?, Some(parsed))
        };
        let is_from_text = parsed.is_some_and(|parsed| parsed.left_out == 0 && parsed.bits == instruction.expanded());
        Ok(Self { instruction, parsed, original, is_from_text })
    }
}
