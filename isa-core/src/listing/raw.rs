//! The directives of object files, as far as raw code can have them: its sections follow each other.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use core::ops::Range;

use super::Line;
use crate::declared::Directive;
use crate::module::Error;
use crate::text::is_name_byte;

const NEEDS_AN_OBJECT: &str = "raw code cannot have this; assemble an object, with `--emit object`";

pub(super) struct Sections {
    /// The current one, its offset, and the earlier ones that have bytes.
    current: Option<String>,
    entered: usize,
    left: BTreeSet<String>,
    /// The directive that went back to an earlier one, which is an error once something goes there.
    pub reopened: Option<Range<usize>>,
    /// Whether the source is a vendor's listing of a whole object, and whether it is in a section without code.
    pub is_listing: bool,
    pub is_in_data: bool,
}

/// What is left to do after a directive.
#[derive(PartialEq)]
pub(super) enum Effect {
    None,
    RestartAddresses,
    LeaveOutData,
}

impl Sections {
    #[inline]
    pub fn new() -> Self {
        Self {
            current: Some(".text".into()),
            entered: 0,
            left: BTreeSet::new(),
            reopened: None,
            is_listing: false,
            is_in_data: false,
        }
    }

    /// The disassembler puts a name that cannot be read back, or that comes twice, in a comment: it `is_anonymous`.
    #[inline]
    fn enter(&mut self, name: &str, is_anonymous: bool, is_bare: bool, line: &Line<'_>) {
        if self.current.as_deref() == Some(name) && !is_anonymous {
            return;
        }
        let len = line.output.len();
        let previous = core::mem::replace(&mut self.current, (!is_anonymous).then(|| name.into()));
        self.left.extend(previous.filter(|_| len > self.entered));
        self.entered = len;
        let goes_back = !is_anonymous && self.left.contains(name) || is_bare;
        self.reopened = (goes_back && len != 0).then(|| line.start..line.start + line.cursor.text.len());
    }

    /// `after` is the source after the directive.
    #[inline]
    pub fn directive(&mut self, line: &mut Line<'_>, after: &str) -> Result<Effect, Error> {
        let vendors = line.output.isa.dialect.and_then(|dialect| dialect.directive(line.name()));
        match (line.name(), vendors) {
            (".text", _) => self.enter(".text", false, true, line),
            (".section", _) => {
                let is_anonymous = line.cursor.text == ".section .text" && after.starts_with(" /*");
                let name = operands(line)?.trim_start_matches('"').split([',', '"', ' ', '\t']).next().unwrap_or("");
                let is_data = name != ".text" && !name.starts_with(".text.");
                self.is_in_data = is_data && self.is_listing;
                if self.is_in_data {
                    return Ok(Effect::LeaveOutData);
                } else if is_data {
                    let message = format!("`.section` takes `.text` and `.text.NAME` only: {NEEDS_AN_OBJECT}");
                    return Err(Error::new(message).at(line.span()));
                }
                self.enter(name, is_anonymous, false, line);
                return Ok(Effect::RestartAddresses);
            }
            (".target", _) | (_, Some(Directive::Target)) => {
                let name = operands(line)?;
                if !line.output.is_for(name) {
                    return Err(Error::new(format!("this source is not for {}", line.output.isa.name)).at(line.span()));
                }
            }
            (_, Some(Directive::Listing)) => self.is_listing = !operands(line)?.is_empty(),
            // They describe an object file, which raw code does not have.
            (".global" | ".globl" | ".type" | ".size" | ".weak" | ".hidden" | ".protected", _)
            | (_, Some(Directive::Description)) => _ = operands(line)?,
            (".data" | ".rodata" | ".bss" | ".comm" | ".lcomm" | ".reloc" | ".elf_header", _)
            | (_, Some(Directive::Object | Directive::Block(_))) => return Err(line.error(NEEDS_AN_OBJECT)),
            _ => return Err(line.unsupported()),
        }
        Ok(Effect::None)
    }
}

impl Line<'_> {
    #[inline]
    pub(super) fn unsupported(&self) -> Error {
        self.error(format!("the directive `{:.64}` is not supported", &self.cursor.text[..self.name.len()]))
    }

    /// Skips the arguments of a directive that means nothing here, and returns their text.
    ///
    /// # Errors
    /// If it has none, or two with no comma or operator between them, of which the second may be an instruction.
    #[inline]
    pub fn skip(&mut self) -> Result<&str, Error> {
        operands(self)
    }

    /// Whether a source's name for its target, which may be a whole triple, means the one that it is assembled for.
    #[inline]
    pub fn is_for(&self, target: &str) -> bool {
        self.output.is_for(target)
    }
}

#[inline]
fn operands<'a>(line: &mut Line<'a>) -> Result<&'a str, Error> {
    let text = line.rest();
    let mut is_quoted = false;
    let mut last = None;
    for (at, byte) in text.bytes().enumerate().filter(|(_, byte)| !byte.is_ascii_whitespace()) {
        let is_word = |byte: u8| is_name_byte(byte) || byte == b'"' || !byte.is_ascii();
        let follows_operand =
            |(before, ended): (usize, u8)| before + 1 < at && (is_word(ended) || b")]".contains(&ended));
        if !is_quoted && is_word(byte) && last.is_some_and(follows_operand) {
            line.last.start += at;
            return Err(line.error("expected a comma or the end of the line"));
        }
        is_quoted ^= byte == b'"';
        last = Some((at, byte));
    }
    match last {
        None => Err(line.error("expected an operand")),
        Some(_) if is_quoted => Err(line.error("a quote is never closed")),
        Some(_) => Ok(text),
    }
}
