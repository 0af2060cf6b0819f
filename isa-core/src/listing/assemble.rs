//! From a source to bytes.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ops::Range;

use super::addresses::{Kind, Line, Reference};
use super::diagnostic::{Diagnostic, locate};
use super::directive::{self, Effect, Output};
use super::follow::Follower;
use super::heading::{self, Heading};
use super::labels::Labels;
use super::memo::{self, Known, Memo};
use super::pasted::Original;
use super::scan::{Item, Scanner, Statement, is_name_byte};
use super::{Assembly, MAX_ERRORS, characters};
use crate::engine::parse::{self, Parsed};
use crate::tables::{Branch, Isa};
use crate::{Flow, Instruction, Target};

const MAX_SOURCE: usize = 1 << 31;
const MAX_INSTRUCTION: usize = 4096;
/// So many statements are scanned before any of them is assembled.
const BATCH: usize = 32;
const FIXUP_BATCH: usize = 1024;

/// The options for assembling a source.
#[derive(Clone, Copy, Debug, Default)]
pub struct Assembler<T: Target> {
    pub(super) syntax: T::Syntax,
}

impl<T: Target> Assembler<T> {
    /// Reads the default syntax, unless told otherwise.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the syntax.
    #[must_use]
    pub fn syntax(self, syntax: T::Syntax) -> Self {
        Self { syntax }
    }

    /// Assembles a source, from address zero.
    ///
    /// # Errors
    /// Every error in the order of the source, up to [`MAX_ERRORS`].
    pub fn assemble(&self, source: &str) -> Result<Assembly, Vec<Diagnostic>> {
        let located = |mut diagnostics: Vec<Diagnostic>| {
            locate(&mut diagnostics, source);
            diagnostics.truncate(MAX_ERRORS);
            diagnostics
        };
        let plain = characters::plain(source).map_err(|error| located([error].into()))?;
        let mut pass = Pass::<T> {
            syntax: self.syntax,
            isa: T::tables(self.syntax),
            source: &plain,
            output: Output::new(T::NAME, T::PADDING),
            labels: Labels::new(),
            fixups: Vec::new(),
            tried: 0,
            errors: Vec::new(),
            warnings: Vec::new(),
            statements: Vec::new(),
            memo: Memo::default(),
            follower: Follower::default(),
            pasted: Vec::new(),
            reopened: None,
        };
        pass.read();
        let Pass { output, errors, warnings, statements, mut pasted, follower, .. } = pass;
        if !errors.is_empty() {
            return Err(located(errors));
        }
        pasted.extend(follower.moved);
        pasted.sort();
        Ok(Assembly { bytes: output.bytes, warnings: located(warnings), statements, origins: output.origins, pasted })
    }
}

struct Fixup {
    offset: usize,
    name: Range<usize>,
    branch: &'static Branch,
}

struct Pass<'a, T: Target> {
    syntax: T::Syntax,
    isa: &'static Isa,
    source: &'a str,
    output: Output,
    labels: Labels<'a>,
    fixups: Vec<Fixup>,
    /// How many of the fixups wait for the end.
    tried: usize,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    statements: Vec<[u32; 3]>,
    memo: Memo,
    follower: Follower,
    pasted: Vec<u32>,
    /// The directive that went back to an earlier section, which is an error once something goes there.
    reopened: Option<Range<usize>>,
}

impl<'a, T: Target> Pass<'a, T> {
    fn read(&mut self) {
        if self.source.len() > MAX_SOURCE {
            return self.errors.push(Diagnostic::new(0..0, "a source is limited to 2 GiB"));
        }
        let mut scanner: Scanner<'_> = Scanner::new(self.source, self.isa.syntax);
        let mut scratch: String = String::new();
        let mut batch: Vec<(Result<Item, Diagnostic>, Option<u32>)> = Vec::new();
        loop {
            while batch.len() < BATCH
                && let Some(item) = scanner.next().transpose()
            {
                let hash: Option<u32> = item.as_ref().ok().and_then(|item| self.hash(item));
                batch.push((item, hash));
            }
            if batch.is_empty() {
                self.check_zeros_are_filled();
                self.settle();
                return self.resolve();
            }
            self.memo.warm(batch.iter().filter_map(|it| it.1), self.source.as_bytes());
            for (item, hash) in batch.drain(..) {
                match item.and_then(|item| self.item(item, hash, &mut scratch)) {
                    Ok(span) => {
                        self.statements.push([span.start, span.end, self.output.bytes.len()].map(|at| at as u32))
                    }
                    Err(error) => self.errors.push(error),
                }
                if self.errors.len() >= MAX_ERRORS {
                    return;
                }
            }
        }
    }

    /// The hash of a statement whose text alone says what it is.
    #[inline]
    fn hash(&self, item: &Item) -> Option<u32> {
        let Item::Statement(Statement { span, is_broken: false, .. }) = item else { return None };
        (!span.is_empty()).then(|| memo::hash(&self.source.as_bytes()[span.clone()]))
    }

    /// Returns its span.
    #[inline]
    fn item(&mut self, item: Item, hash: Option<u32>, scratch: &mut String) -> Result<Range<usize>, Diagnostic> {
        let offset = self.output.bytes.len();
        let is_label = matches!(item, Item::Label(_));
        let span = match item {
            Item::Label(name) => {
                self.check_zeros_are_filled();
                self.define(name.clone()).map(|()| name.start..name.end + 1)?
            }
            Item::Statement(statement) => self.placed(&statement, hash, scratch).map(|()| statement.span)?,
        };
        match self.reopened.take_if(|_| is_label || self.output.bytes.len() > offset) {
            Some(directive) => Err(Diagnostic::new(
                directive,
                "raw code cannot go back to an earlier section; put the lines of each section together",
            )),
            None => Ok(span),
        }
    }

    /// Assembles a statement, and notes where the listing had it.
    #[inline]
    fn placed(&mut self, statement: &Statement, hash: Option<u32>, scratch: &mut String) -> Result<(), Diagnostic> {
        let listed = statement.listed.as_ref();
        let address = listed.and_then(|listed| self.follower.address_of(listed, self.isa.syntax.encoding_comments));
        if let Some(address) = address {
            self.fill_zeros(address);
        }
        let offset = self.output.bytes.len();
        let known = hash.and_then(|hash| self.memo.find(hash, statement.span.clone(), self.source.as_bytes()));
        match known.filter(|known| listed.is_none_or(|listed| listed.is_now(&known.bytes[..known.size.into()]))) {
            Some(known) => {
                self.output.bytes.extend_from_slice(&known.bytes);
                self.output.bytes.truncate(offset + usize::from(known.size));
            }
            None => self.statement(statement, statement.text(self.source, self.isa.syntax, scratch), address, hash)?,
        }
        if let (Some(listed), Some(address), code @ [_, ..]) = (listed, address, &self.output.bytes[offset..]) {
            let kind = if listed.size == 0 || listed.is_now(code) { Kind::Unchanged } else { Kind::Edited };
            let size = if listed.size == 0 { code.len() as u32 } else { listed.size };
            self.follower.add_line(Line { address, size, offset: offset as u32, kind }, listed.is_ours);
        } else if self.follower.zeros.as_ref().is_some_and(|zeros| *zeros != statement.span) {
            self.check_zeros_are_filled();
        }
        Ok(())
    }

    /// Makes the zeros that a `...` in front of this address stands for.
    #[inline]
    fn fill_zeros(&mut self, address: u64) {
        if self.follower.zeros.is_some()
            && let Some(start) = self.follower.end()
            && let Some(size) = address.checked_sub(start).and_then(|size| u32::try_from(size).ok())
            && let offset = self.output.bytes.len() as u32
            && self.output.fill(&[0], size as usize).is_ok()
            && let Some(zeros) = self.statements.last_mut()
        {
            zeros[2] = offset + size;
            self.follower.zeros = None;
            self.follower.add_line(Line { address: start, size, offset, kind: Kind::Unchanged }, false);
        }
    }

    fn check_zeros_are_filled(&mut self) {
        let message =
            "the listing leaves out bytes here, and no address says how many; llvm-objdump prints them with `-z`";
        self.errors.extend(self.follower.zeros.take().map(|zeros| Diagnostic::new(zeros, message)));
    }

    fn settle(&mut self) {
        if let Some(span) = self.follower.settle::<T>(&mut self.output.bytes, &mut self.errors) {
            self.warn(span, "this branch leaves the pasted lines, and keeps its distance");
        }
    }

    fn restart_addresses(&mut self) {
        self.settle();
        self.output.origins.push(self.output.bytes.len());
        self.follower.restart(self.output.bytes.len());
    }

    fn warn(&mut self, span: Range<usize>, message: &str) {
        if self.warnings.iter().all(|known| known.message != message) {
            self.warnings.push(Diagnostic::new(span, message));
        }
    }

    fn define(&mut self, span: Range<usize>) -> Result<(), Diagnostic> {
        let name: &'a str = &self.source[span.clone()];
        if name.starts_with(|first: char| first.is_ascii_digit()) {
            Err(Diagnostic::new(span, "a label cannot start with a digit"))
        } else if self.labels.insert(name, self.output.bytes.len()) {
            Ok(())
        } else {
            Err(Diagnostic::new(span, format!("the label `{name:.64}` is defined twice")))
        }
    }

    /// Tries the older half of the recent fixups once, while their labels are still in the processor's cache.
    fn resolve_early(&mut self) {
        let batch: Range<usize> = self.tried..self.tried + FIXUP_BATCH;
        for at in batch.clone() {
            let Fixup { offset, ref name, branch } = self.fixups[at];
            let distance: Option<i64> = self.labels.get(&self.source[name.clone()]).map(|to| to as i64 - offset as i64);
            if distance.and_then(|distance| branch.patch(&mut self.output.bytes[offset..], distance)).is_none() {
                self.fixups.swap(self.tried, at);
                self.tried += 1;
            }
        }
        self.fixups.drain(self.tried..batch.end);
    }

    fn resolve(&mut self) {
        // After an error the offsets are wrong, and so would be what is said about distances.
        let is_sound: bool = self.errors.is_empty();
        for Fixup { offset, name: span, branch } in &self.fixups {
            let name: &str = &self.source[span.clone()];
            let message: String = match self.labels.get(name).map(|target| target as i64 - *offset as i64) {
                None => format!("the label `{name:.64}` is not defined"),
                Some(distance) if is_sound && branch.patch(&mut self.output.bytes[*offset..], distance).is_none() => {
                    format!("the branch cannot reach `{name:.64}`, {distance} bytes away")
                }
                Some(_) => continue,
            };
            self.errors.push(Diagnostic::new(span.clone(), message));
            if self.errors.len() >= 2 * MAX_ERRORS {
                break;
            }
        }
    }

    #[inline(never)]
    fn statement(
        &mut self,
        statement: &Statement,
        text: &str,
        address: Option<u64>,
        hash: Option<u32>,
    ) -> Result<(), Diagnostic> {
        let start = statement.span.start;
        let shifted = |span: Range<usize>| start + span.start..start + span.end;
        let done = if text.starts_with('.') {
            self.directive(statement, text)
        } else {
            self.instruction(statement, text, address, hash)
        };
        done.or_else(|error| self.heading(statement).unwrap_or(Err(Diagnostic { span: shifted(error.span), ..error })))
    }

    /// An error's span is relative to `text`.
    fn directive(&mut self, statement: &Statement, text: &str) -> Result<(), Diagnostic> {
        let Effect::Section(name) = directive::run(text, self.isa.syntax, &mut self.output)? else { return Ok(()) };
        // The disassembler puts a name that cannot be read back, or that comes twice, in a comment.
        let is_anonymous = text == ".section .text" && self.source[statement.span.end..].starts_with(" /*");
        let is_bare = !text.contains(char::is_whitespace);
        let is_current = self.output.is_in(name);
        let goes_back = self.output.enter(if is_anonymous { None } else { Some(name) }) || is_bare && !is_current;
        if !is_current || is_anonymous {
            self.reopened = (goes_back && !self.output.bytes.is_empty()).then(|| statement.span.clone());
        }
        if !is_bare {
            self.restart_addresses();
        }
        Ok(())
    }

    /// An error's span is relative to `text`.
    #[inline]
    fn instruction(
        &mut self,
        statement: &Statement,
        text: &str,
        listed_address: Option<u64>,
        hash: Option<u32>,
    ) -> Result<(), Diagnostic> {
        let refuse = |message: String| Diagnostic::new(0..text.len(), message);
        if text.len() > MAX_INSTRUCTION {
            return Err(refuse(format!("an instruction is limited to {MAX_INSTRUCTION} bytes")));
        }
        let offset = self.output.bytes.len();
        let address = listed_address.unwrap_or((offset - self.output.origin()) as u64);
        let original = statement.listed.as_ref().and_then(|listed| Original::<T>::new(listed, self.syntax, address));
        let is_ours = statement.listed.is_some_and(|listed| listed.is_ours);
        if original.is_none() && statement.listed.is_some_and(|listed| listed.size != 0 && !listed.is_ours) {
            parse::instruction(self.isa, text, address).map_err(|error| Diagnostic::new(error.span, error.message))?;
            let advice = "so the text may not be what they were; write them as `.long`, or delete the comment";
            return Err(refuse(format!("the comment's words are no instruction of {}, {advice}", T::NAME)));
        }
        let vendors = original.as_ref().filter(|_| !is_ours);
        let read =
            parse::instruction(self.isa, text, address).map_err(|error| Diagnostic::new(error.span, error.message));
        let built = |parsed: &Parsed| {
            Instruction::<T>::from_expanded(parsed.bits, parsed.form, parsed.len).map_err(|why| refuse(why.to_string()))
        };
        let has_label = read.as_ref().is_ok_and(|parsed| parsed.labels[0].is_some());
        let unchanged = vendors.filter(|original| {
            let bits = read.as_ref().map(|parsed| original.completing(parsed));
            !has_label && (bits == Ok(original.instruction.expanded()) || original.reads(text))
        });
        let (instruction, parsed) = match (unchanged, vendors) {
            (Some(original), _) => (original.instruction, read.ok().map(|it| Parsed { warning: None, ..it })),
            (None, Some(original)) => {
                let mut parsed = read?;
                let edited = built(&parsed)?;
                original
                    .check_edit(text, &parsed)
                    .and_then(|()| original.complete(&mut parsed, edited))
                    .map_err(refuse)?;
                (built(&parsed)?, Some(parsed))
            }
            (None, None) => read.and_then(|parsed| Ok((built(&parsed)?, Some(parsed))))?,
        };
        let start = statement.span.start;
        let labels = parsed.iter().flat_map(|parsed| parsed.labels.iter().flatten());
        for label in labels.clone() {
            if instruction.is_compact() {
                return Err(Diagnostic::new(label.start..label.end, "a branch to a label cannot be compacted"));
            }
            self.fixups.push(Fixup { offset, name: start + label.start..start + label.end, branch: label.branch });
        }
        let is_absolute = parsed.is_some_and(|parsed| parsed.is_absolute);
        if is_absolute || listed_address.is_some() && parsed.is_none_or(|parsed| parsed.is_placed) {
            for (operand, (field, distance)) in instruction.offsets().enumerate() {
                if labels.clone().any(|label| field.branch().is_some_and(|it| core::ptr::eq(it, label.branch))) {
                    continue;
                }
                let target = address.wrapping_add_signed(distance);
                let listed = original.as_ref().and_then(|it| it.instruction.offsets().nth(operand)).map(|it| it.1);
                // A vendor's address can only be one of its listing's. Any other new number may count in the new code.
                let is_typed = original.is_some() && listed != Some(distance) && (is_ours || !is_absolute);
                let as_typed = if is_absolute {
                    (self.output.origin() as i64).wrapping_add(target as i64)
                } else {
                    distance.wrapping_add(offset as i64)
                };
                self.follower.add_reference(Reference {
                    span: statement.span.clone(),
                    offset,
                    operand,
                    target,
                    means_function: matches!(instruction.flow_if_taken(), Flow::Call | Flow::Return),
                    as_typed: is_typed.then_some(as_typed),
                });
            }
        }
        if let Some(warning) = parsed.and_then(|parsed| parsed.warning) {
            self.warn(statement.span.clone(), warning);
        }
        let bytes = instruction.stored().to_le_bytes();
        // The memo is for what a text gives wherever it stands, and whatever its comment says.
        let is_from_text =
            parsed.is_some_and(|it| vendors.is_none() || it.left_out == 0 && it.bits == instruction.expanded());
        if let Some(hash) = hash.filter(|_| is_from_text && parsed.is_some_and(|parsed| !parsed.is_placed)) {
            self.memo.add(Known {
                bytes,
                size: instruction.size() as u8,
                start: start as u32,
                len: text.len() as u32,
                hash,
            });
        }
        if !is_from_text || is_absolute && listed_address.is_some() {
            self.pasted.push(offset as u32);
        }
        self.output.bytes.extend_from_slice(&bytes);
        self.output.bytes.truncate(offset + instruction.size());
        if self.fixups.len() >= self.tried + 2 * FIXUP_BATCH {
            self.resolve_early();
        }
        Ok(())
    }

    #[cold]
    fn heading(&mut self, statement: &Statement) -> Option<Result<(), Diagnostic>> {
        match heading::read(&self.source[statement.span.clone()])? {
            Heading::Symbol { address, name } => {
                if let Some(address) = address {
                    self.fill_zeros(address);
                    self.follower.add_heading(address, self.output.bytes.len());
                }
                let end = statement.span.end - ">:".len();
                if name.bytes().all(is_name_byte) {
                    return Some(self.define(end - name.len()..end));
                }
            }
            Heading::Function => self.restart_addresses(),
            Heading::Section => self.settle(),
            Heading::Target(name) => self.output.is_for(name).then_some(())?,
            Heading::Zeros => {
                self.check_zeros_are_filled();
                self.follower.zeros = Some(statement.span.clone());
            }
            Heading::Remark => {}
        }
        Some(Ok(()))
    }
}
