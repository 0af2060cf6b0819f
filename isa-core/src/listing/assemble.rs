//! From a source to bytes.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use alloc::collections::BTreeMap;
use isa_tables::Flow;

use super::addresses::{Kind, Line, Reference};
use super::diagnostic::{Diagnostic, locate};
use super::directive::{self, Effect};
use super::follow::Follower;
use super::memo::{self, Known, Memo};
use super::output::Output;
use super::scan::{Item, Scanner, Statement};
use super::statement::Read;
use super::{Assembly, MAX_ERRORS, characters};
use crate::code::{Fixup, Unresolved};
use crate::declared::{Heading, Target};
use crate::parse::Parsed;
use crate::text::is_name_byte;

const MAX_SOURCE: usize = 1 << 31;

/// So many statements are scanned before any of them is assembled.
const LOOKAHEAD: usize = 32;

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

    /// What starts a line comment, if the syntax has any.
    pub fn line_comment(&self) -> Option<&'static str> {
        T::tables(self.syntax).syntax.comments.first().copied()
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
        if source.len() > MAX_SOURCE {
            return Err(located([Diagnostic::new(0..0, "a source is limited to 2 GiB")].into()));
        }
        let plain = characters::plain(source).map_err(|error| located([error].into()))?;
        let mut pass = Pass::<T> {
            syntax: self.syntax,
            source: &plain,
            output: Output::new(T::tables(self.syntax), T::PADDING),
            labels: BTreeMap::new(),
            uses: Vec::new(),
            errors: Vec::new(),
            warnings: Vec::new(),
            statements: Vec::new(),
            memo: Memo::default(),
            follower: Follower::default(),
            pasted: Vec::new(),
            reopened: None,
        };
        pass.read();
        let Pass { output, errors, warnings, statements, pasted, .. } = pass;
        if !errors.is_empty() {
            return Err(located(errors));
        }
        Ok(Assembly {
            bytes: output.buffer.bytes,
            warnings: located(warnings),
            statements,
            origins: output.origins,
            pasted,
        })
    }
}

struct Pass<'a, T: Target> {
    syntax: T::Syntax,
    source: &'a str,
    output: Output,
    labels: BTreeMap<&'a str, u32>,
    /// For each of the buffer's fixups, where the source names its label.
    uses: Vec<Range<usize>>,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    statements: Vec<[u32; 3]>,
    memo: Memo,
    follower: Follower,
    pasted: Vec<u32>,
    /// The directive that went back to an earlier section, which is an error once something goes there.
    reopened: Option<Range<usize>>,
}

impl<T: Target> Pass<'_, T> {
    fn read(&mut self) {
        let mut scanner = Scanner::new(self.source, self.output.isa);
        let mut scratch = String::new();
        let mut ahead = Vec::new();
        loop {
            while ahead.len() < LOOKAHEAD
                && let Some(item) = scanner.next().transpose()
            {
                let hash = item.as_ref().ok().and_then(|item| self.hash(item));
                ahead.push((item, hash));
            }
            if ahead.is_empty() {
                return self.finish();
            }
            self.memo.warm(ahead.iter().filter_map(|it| it.1), self.source.as_bytes());
            for (item, hash) in ahead.drain(..) {
                match item.and_then(|item| self.item(item, hash, &mut scratch)) {
                    Ok(span) => self.statements.push([span.start, span.end, self.output.len()].map(|at| at as u32)),
                    Err(error) => self.errors.push(error),
                }
                if self.errors.len() >= MAX_ERRORS {
                    return;
                }
            }
        }
    }

    /// The hash of a statement that the memo may know.
    #[inline]
    fn hash(&self, item: &Item) -> Option<u32> {
        let Item::Statement(Statement { span, is_broken: false, .. }) = item else { return None };
        (!span.is_empty()).then(|| memo::hash(&self.source.as_bytes()[span.clone()]))
    }

    /// Returns its span.
    #[inline]
    fn item(&mut self, item: Item, hash: Option<u32>, scratch: &mut String) -> Result<Range<usize>, Diagnostic> {
        let offset = self.output.len();
        let is_label = matches!(item, Item::Label(_));
        let span = match item {
            Item::Label(name) => {
                self.check_zeros_are_filled();
                self.define(name.clone()).map(|()| name.start..name.end + 1)?
            }
            Item::Statement(statement) => self.placed(&statement, hash, scratch).map(|()| statement.span)?,
        };
        let message = "raw code cannot go back to an earlier section; put the lines of each section together";
        match self.reopened.take_if(|_| is_label || self.output.len() > offset) {
            Some(directive) => Err(Diagnostic::new(directive, message)),
            None => Ok(span),
        }
    }

    /// Assembles a statement, and notes where the listing had it.
    #[inline]
    fn placed(&mut self, statement: &Statement, hash: Option<u32>, scratch: &mut String) -> Result<(), Diagnostic> {
        let listed = statement.listed.as_ref();
        let address = listed.and_then(|listed| self.follower.address_of(listed));
        if let Some(address) = address {
            self.fill_zeros(address);
        }
        let offset = self.output.len();
        let known = hash.and_then(|hash| self.memo.find(hash, statement.span.clone(), self.source.as_bytes()));
        match known.filter(|known| listed.is_none_or(|listed| listed.is_now(&known.bytes[..known.size.into()]))) {
            Some(known) => self.output.buffer.push(known.bytes, known.size.into()),
            None => {
                let text = statement.text(self.source, self.output.isa.syntax, scratch);
                self.statement(statement, text, address, hash)?;
            }
        }
        if let (Some(listed), Some(address), code @ [_, ..]) = (listed, address, &self.output.buffer.bytes[offset..]) {
            let kind = if listed.is_empty() || listed.is_now(code) { Kind::Unchanged } else { Kind::Edited };
            let size = if listed.is_empty() { code.len() as u32 } else { listed.size };
            self.follower.add_line(Line { address, size, offset: offset as u32, kind }, listed.is_ours());
        } else if self.follower.zeros.as_ref().is_some_and(|zeros| *zeros != statement.span) {
            self.check_zeros_are_filled();
        }
        Ok(())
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
        let Effect::Section(name) = directive::run(text, &mut self.output)? else { return Ok(()) };
        // The disassembler puts a name that cannot be read back, or that comes twice, in a comment.
        let is_anonymous = text == ".section .text" && self.source[statement.span.end..].starts_with(" /*");
        let is_bare = !text.contains(char::is_whitespace);
        let is_current = self.output.is_in(name);
        let goes_back = self.output.enter(if is_anonymous { None } else { Some(name) }) || is_bare && !is_current;
        if !is_current || is_anonymous {
            self.reopened = (goes_back && self.output.len() != 0).then(|| statement.span.clone());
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
        let offset = self.output.len();
        let start = statement.span.start;
        let address = listed_address.unwrap_or((offset - self.output.origin()) as u64);
        let read = Read::<T>::new(self.syntax, text, address, statement.listed.as_ref())?;
        let bytes = read.instruction.stored().to_le_bytes();
        let size = read.instruction.size();
        if let Some(parsed) = &read.parsed {
            self.use_labels(parsed, start, read.instruction.is_compact())?;
            if let Some(warning) = parsed.warning {
                self.warn(statement.span.clone(), warning);
            }
            if let Some(hash) = hash.filter(|_| read.is_from_text && !parsed.is_placed) {
                self.memo.add(Known { bytes, size: size as u8, start: start as u32, len: text.len() as u32, hash });
            }
        }
        let is_absolute = read.parsed.as_ref().is_some_and(|parsed| parsed.is_absolute);
        if is_absolute || listed_address.is_some() && read.parsed.as_ref().is_none_or(|parsed| parsed.is_placed) {
            self.refer(statement, &read, address, is_absolute);
        }
        if !read.is_from_text || is_absolute && listed_address.is_some() {
            self.pasted.push(offset as u32);
        }
        self.output.buffer.push(bytes, size);
        Ok(())
    }

    /// The label of a name, which need not be defined yet.
    #[inline]
    fn label(&mut self, name: Range<usize>) -> u32 {
        *self.labels.entry(&self.source[name]).or_insert_with(|| self.output.buffer.label())
    }

    fn define(&mut self, span: Range<usize>) -> Result<(), Diagnostic> {
        let name = &self.source[span.clone()];
        if name.starts_with(|first: char| first.is_ascii_digit()) {
            return Err(Diagnostic::new(span, "a label cannot start with a digit"));
        }
        let label = self.label(span.clone());
        if !self.output.buffer.bind(label) {
            return Err(Diagnostic::new(span, format!("the label `{name:.64}` is defined twice")));
        }
        Ok(())
    }

    /// An error's span is relative to the statement, which starts at `start`.
    #[inline]
    fn use_labels(&mut self, parsed: &Parsed, start: usize, is_compact: bool) -> Result<(), Diagnostic> {
        let mut labels = parsed.labels;
        // The order of the fields is how a longer encoding finds its labels.
        if let [Some(first), Some(second)] = labels {
            let fields = self.output.isa.form(parsed.form).shape().frame().fields();
            let position = |name: &str| fields.iter().position(|field| field.name() == name);
            if position(first.branch.place.name) > position(second.branch.place.name) {
                labels.reverse();
            }
        }
        for it in labels.into_iter().flatten() {
            if is_compact {
                return Err(Diagnostic::new(it.start..it.end, "a branch to a label cannot be compacted"));
            }
            let name = start + it.start..start + it.end;
            let label = self.label(name.clone());
            let fixup = Fixup { offset: self.output.len(), label, may_grow: parsed.has_successor, branch: it.branch };
            self.output.buffer.fixups.push(fixup);
            self.uses.push(name);
        }
        Ok(())
    }

    /// Notes the numeric targets of the instruction that comes next, which was at `address`.
    fn refer(&mut self, statement: &Statement, read: &Read<T>, address: u64, is_absolute: bool) {
        let offset = self.output.len();
        let is_ours = statement.listed.is_some_and(|listed| listed.is_ours());
        let labels = read.parsed.iter().flat_map(|parsed| parsed.labels.iter().flatten());
        for (operand, (field, distance)) in read.instruction.offsets().enumerate() {
            if labels.clone().any(|label| label.branch.place.name == field.name()) {
                continue;
            }
            let target = address.wrapping_add_signed(distance);
            let is_new = read.original.is_some_and(|it| it.offsets().nth(operand).map(|it| it.1) != Some(distance));
            // A vendor's address can only be one of its listing's. Any other new number may count in the new code.
            let as_typed = match is_absolute {
                true => is_ours.then_some((self.output.origin() as i64).wrapping_add(target as i64)),
                false => Some(distance.wrapping_add(offset as i64)),
            };
            self.follower.add_reference(Reference {
                span: statement.span.clone(),
                offset,
                operand,
                target,
                means_function: matches!(read.instruction.flow_if_taken(), Flow::Call | Flow::Return),
                as_typed: as_typed.filter(|_| is_new),
            });
        }
    }

    #[cold]
    fn heading(&mut self, statement: &Statement) -> Option<Result<(), Diagnostic>> {
        let line = Some(&self.source[statement.span.clone()]).filter(|line| !line.contains('\n'))?;
        match self.output.isa.dialect?.heading(line)? {
            Heading::Symbol { address, name } => {
                if let Some(address) = address {
                    self.fill_zeros(address);
                    self.follower.add_heading(address, self.output.len());
                }
                if name.bytes().all(is_name_byte) {
                    let start = statement.span.start + line.rfind(name)?;
                    return Some(self.define(start..start + name.len()));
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

    /// Makes the zeros that a heading in front of this address stands for.
    #[inline]
    fn fill_zeros(&mut self, address: u64) {
        if self.follower.zeros.is_some()
            && let Some(start) = self.follower.end()
            && let Some(size) = address.checked_sub(start).and_then(|size| u32::try_from(size).ok())
            && let offset = self.output.len() as u32
            && self.output.fill(&[0], size as usize).is_ok()
            && let Some([_, _, end]) = self.statements.last_mut()
        {
            *end = offset + size;
            self.follower.zeros = None;
            self.follower.add_line(Line { address: start, size, offset, kind: Kind::Unchanged }, false);
        }
    }

    fn check_zeros_are_filled(&mut self) {
        let message = "the listing leaves out bytes here, and no address says how many; make one that shows its zeros";
        self.errors.extend(self.follower.zeros.take().map(|zeros| Diagnostic::new(zeros, message)));
    }

    fn settle(&mut self) {
        if let Some(span) = self.follower.settle::<T>(&mut self.output.buffer.bytes, &mut self.errors) {
            self.warn(span, "this branch leaves the pasted lines, and keeps its distance");
        }
    }

    fn restart_addresses(&mut self) {
        self.settle();
        self.output.origins.push(self.output.len());
        self.follower.restart(self.output.len());
    }

    fn warn(&mut self, span: Range<usize>, message: &str) {
        if self.warnings.iter().all(|known| known.message != message) {
            self.warnings.push(Diagnostic::new(span, message));
        }
    }

    fn finish(&mut self) {
        self.check_zeros_are_filled();
        self.settle();
        self.pasted.append(&mut self.follower.moved);
        self.pasted.sort();
        if self.errors.is_empty() {
            self.relax();
        }
        // After an error the offsets are wrong, and so would be what is said about distances.
        let is_sound = self.errors.is_empty();
        let unresolved = self.output.buffer.resolve().filter(|it| is_sound || it.distance.is_none());
        for Unresolved { index, distance, .. } in unresolved.take(MAX_ERRORS) {
            let span = self.uses[index].clone();
            let name = &self.source[span.clone()];
            let message = match distance {
                None => format!("the label `{name:.64}` is not defined"),
                Some(distance) => format!("the branch cannot reach `{name:.64}`, {distance} bytes away"),
            };
            self.errors.push(Diagnostic::new(span, message));
        }
    }

    fn relax(&mut self) {
        match (self.output.buffer.relax::<T>(), self.follower.first_reference.take()) {
            (Ok(moves), _) if moves.is_empty() => {}
            (Ok(_), Some(span)) => {
                self.errors.push(Diagnostic::new(span, "a branch has grown, so addresses have moved; use a label"));
            }
            (Ok(moves), None) => {
                let ends = self.statements.iter_mut().map(|[_, _, end]| end);
                ends.chain(&mut self.pasted).for_each(|offset| *offset = moves.of(*offset as usize) as u32);
                self.output.origins.iter_mut().for_each(|origin| *origin = moves.of(*origin));
            }
            (Err(offset), _) => {
                let [start, end, _] = self.statements[self.statements.partition_point(|it| (it[2] as usize) < offset)];
                let message =
                    "a branch has grown, and the alignment after this leaves a gap that its filler cannot fill";
                self.errors.push(Diagnostic::new(start as usize..end as usize, message));
            }
        }
    }
}
