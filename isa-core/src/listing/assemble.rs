//! From a source to bytes.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ops::Range;

use super::MAX_ERRORS;
use super::diagnostic::{Diagnostic, locate};
use super::directive::{self, Output};
use super::labels::Labels;
use super::memo::{self, Known, Memo};
use super::scan::{Item, Scanner, Statement, is_name_byte, with_plain_blanks};
use crate::engine::parse::{self, Parsed};
use crate::tables::{Branch, Isa};
use crate::{Instruction, Target};

const MAX_SOURCE: usize = 1 << 31;
const MAX_INSTRUCTION: usize = 4096;
/// So many statements are scanned before any of them is assembled.
const BATCH: usize = 32;
const FIXUP_BATCH: usize = 1024;

/// The options for assembling a source.
#[derive(Clone, Copy, Debug, Default)]
pub struct Assembler<T: Target> {
    syntax: T::Syntax,
}

/// What a source assembles to.
#[derive(Clone, Debug)]
pub struct Assembly {
    bytes: Vec<u8>,
    warnings: Vec<Diagnostic>,
    /// The start and the end of each statement's text, and the end of its bytes.
    statements: Vec<[u32; 3]>,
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

    /// Each label, instruction and directive: its span in the source, and its span in the code.
    pub fn statements(&self) -> impl Iterator<Item = (Range<usize>, Range<usize>)> + '_ {
        self.statements.iter().scan(0, |offset: &mut usize, &[start, end, next]| {
            Some((start as usize..end as usize, core::mem::replace(offset, next as usize)..next as usize))
        })
    }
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
        let plain: Cow<'_, str> = with_plain_blanks(source);
        let mut pass: Pass<'_> = Pass {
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
        };
        pass.read::<T>();
        let Pass { output, mut errors, mut warnings, statements, .. } = pass;
        locate(&mut errors, source);
        locate(&mut warnings, source);
        errors.truncate(MAX_ERRORS);
        if errors.is_empty() { Ok(Assembly { bytes: output.bytes, warnings, statements }) } else { Err(errors) }
    }
}

struct Fixup {
    offset: usize,
    name: Range<usize>,
    branch: &'static Branch,
}

struct Pass<'a> {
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
}

impl<'a> Pass<'a> {
    fn read<T: Target>(&mut self) {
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
                return self.resolve();
            }
            self.memo.warm(batch.iter().filter_map(|it| it.1), self.source.as_bytes());
            for (item, hash) in batch.drain(..) {
                match item.and_then(|item| self.item::<T>(item, hash, &mut scratch)) {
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
        let Item::Statement(Statement { span, is_broken: false, encoding: None, .. }) = item else { return None };
        (!span.is_empty()).then(|| memo::hash(&self.source.as_bytes()[span.clone()]))
    }

    /// Returns its span.
    #[inline]
    fn item<T: Target>(
        &mut self,
        item: Item,
        hash: Option<u32>,
        scratch: &mut String,
    ) -> Result<Range<usize>, Diagnostic> {
        let statement: Statement = match item {
            Item::Label(name) => return self.define(name.clone()).map(|()| name.start..name.end + 1),
            Item::Statement(statement) => statement,
        };
        match hash.and_then(|hash| self.memo.find(hash, statement.span.clone(), self.source.as_bytes())) {
            Some(known) => {
                let end: usize = self.output.bytes.len() + usize::from(known.size);
                self.output.bytes.extend_from_slice(&known.bytes);
                self.output.bytes.truncate(end);
            }
            None => self.statement::<T>(&statement, statement.text(self.source, self.isa.syntax, scratch), hash)?,
        }
        Ok(statement.span)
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
    fn statement<T: Target>(&mut self, statement: &Statement, text: &str, hash: Option<u32>) -> Result<(), Diagnostic> {
        let start: usize = statement.span.start;
        let shifted = |span: Range<usize>| start + span.start..start + span.end;
        let done: Result<(), Diagnostic> = if text.starts_with('.') {
            directive::run(text, self.isa.syntax, &mut self.output)
        } else {
            self.instruction::<T>(statement, text, hash)
        };
        done.or_else(|error| self.heading(statement).unwrap_or(Err(Diagnostic { span: shifted(error.span), ..error })))
    }

    /// An error's span is relative to `text`.
    #[inline]
    fn instruction<T: Target>(
        &mut self,
        statement: &Statement,
        text: &str,
        hash: Option<u32>,
    ) -> Result<(), Diagnostic> {
        if text.len() > MAX_INSTRUCTION {
            return Err(Diagnostic::new(
                0..text.len(),
                format!("an instruction is limited to {MAX_INSTRUCTION} bytes"),
            ));
        }
        let offset: usize = self.output.bytes.len();
        let address: u64 = statement.address.unwrap_or((offset - self.output.origin) as u64);
        let mut parsed: Parsed =
            parse::instruction(self.isa, text, address).map_err(|error| Diagnostic::new(error.span, error.message))?;
        let listed: Option<u128> = statement.encoding.filter(|_| parsed.defaulted != 0);
        if let Some(listed) = listed {
            (parsed.bits, parsed.warning) = (parsed.bits & !parsed.defaulted | listed & parsed.defaulted, None);
            if self.isa.form(parsed.form).shape().check()(parsed.bits) == 0 {
                return Err(Diagnostic::new(
                    0..text.len(),
                    "the encoding in the comment does not suit this instruction",
                ));
            }
        }
        let mut instruction: Instruction<T> = Instruction::from_expanded(parsed.bits, parsed.form, parsed.len)
            .map_err(|error| Diagnostic::new(0..text.len(), error.to_string()))?;
        if let Some(listed) = listed.filter(|&listed| listed != parsed.bits) {
            instruction = as_listed(instruction, listed, parsed.labels[0].is_some());
        }
        let start: usize = statement.span.start;
        for label in parsed.labels.iter().flatten() {
            if instruction.is_compact() {
                return Err(Diagnostic::new(label.start..label.end, "a branch to a label cannot be compacted"));
            }
            self.fixups.push(Fixup { offset, name: start + label.start..start + label.end, branch: label.branch });
        }
        if let Some(warning) = parsed.warning
            && self.warnings.iter().all(|known| known.message != warning)
        {
            self.warnings.push(Diagnostic::new(statement.span.clone(), warning));
        }
        let bytes: [u8; 16] = instruction.stored().to_le_bytes();
        if let Some(hash) = hash.filter(|_| !parsed.is_placed) {
            self.memo.add(Known {
                bytes,
                size: instruction.size() as u8,
                start: start as u32,
                len: text.len() as u32,
                hash,
            });
        }
        self.output.bytes.extend_from_slice(&bytes);
        self.output.bytes.truncate(offset + instruction.size());
        if self.fixups.len() >= self.tried + 2 * FIXUP_BATCH {
            self.resolve_early();
        }
        Ok(())
    }

    /// Reads a line that llvm-objdump or cuobjdump puts between instructions.
    #[cold]
    fn heading(&mut self, statement: &Statement) -> Option<Result<(), Diagnostic>> {
        let text: &str = Some(&self.source[statement.span.clone()]).filter(|text| !text.contains('\n'))?;
        let is_hex = |text: &str| text.bytes().all(|byte| byte.is_ascii_hexdigit());
        let symbol = text.strip_suffix(">:").and_then(|text| text.split_once('<')).filter(|it| is_hex(it.0.trim_end()));
        if let Some((_, name)) = symbol {
            let end: usize = statement.span.end - ">:".len();
            return Some(if name.bytes().all(is_name_byte) { self.define(end - name.len()..end) } else { Ok(()) });
        }
        let words: Vec<&str> = text.split_whitespace().take(64).collect();
        match words[..] {
            ["Function", ":", _] => self.output.origin = self.output.bytes.len(),
            ["code", "for", target] => return self.output.is_for(target).then_some(Ok(())),
            ["Disassembly", "of", "section", _] | [".........."] => {}
            [.., "file", "format", format] if format.starts_with("elf") => {}
            _ => return None,
        }
        Some(Ok(()))
    }
}

/// The vendor's text can drop more than the fields that warn. If it is all that a listing's word says, the word wins.
#[cold]
fn as_listed<T: Target>(read: Instruction<T>, listed: u128, has_label: bool) -> Instruction<T> {
    let is_same = |listed: &Instruction<T>| !has_label && listed.to_string() == read.to_string();
    Instruction::decode(&listed.to_le_bytes()).ok().filter(is_same).unwrap_or(read)
}
