//! One pass over a source: its labels, instructions and directives.

mod finish;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::ops::Range;

use isa_tables::Flow;

use super::addresses::{Kind, Line as ListedLine, Reference};
use super::follow::Follower;
use super::memo::{self, Known, Memo};
use super::names::{self, Symbolic};
use super::output::Output;
use super::raw::{Effect, Sections};
use super::scan::{Item, Scanner, Statement};
use super::statement::Read;
use super::symbolic::{self, Unknown};
use super::{Assembly, Diagnostic, Directives, Line, MAX_ERRORS, directive};
use crate::declared::{Heading, Target};
use crate::module::{Aim, Definition, Fact, Fixup, Module, Note, Place, Section, Slot};
use crate::operand::Label;
use crate::parse::Parsed;
use crate::text::{Cursor, is_name_byte};

/// So many statements are scanned before any of them is assembled.
const LOOKAHEAD: usize = 32;

pub(super) struct Pass<'a, T: Target> {
    syntax: T::Syntax,
    /// With plain blanks in place of unusual ones.
    source: &'a str,
    /// As it was typed, for strings and blocks.
    typed: &'a str,
    /// Raw code has none.
    directives: Option<&'a mut dyn Directives>,
    output: Output,
    raw: Sections,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    /// For each name that was taken as a literal, what is wrong with its line if nothing declares it.
    doubts: Vec<(Label, Diagnostic)>,
    statements: Vec<[u32; 3]>,
    memo: Memo,
    follower: Follower,
    pasted: Vec<u32>,
    keeps_notes: bool,
    has_stand_ins: bool,
}

impl<'a, T: Target> Pass<'a, T> {
    /// The assembly lacks its bytes, which are in the module.
    pub fn run(
        syntax: T::Syntax,
        [source, typed]: [&'a str; 2],
        directives: Option<&'a mut dyn Directives>,
        keeps_notes: bool,
    ) -> Result<(Module, Assembly), Vec<Diagnostic>> {
        let mut pass = Self {
            syntax,
            source,
            typed,
            directives,
            output: Output::new(T::tables(syntax), T::PADDING),
            raw: Sections::new(),
            errors: Vec::new(),
            warnings: Vec::new(),
            doubts: Vec::new(),
            statements: Vec::new(),
            memo: Memo::default(),
            follower: Follower::default(),
            pasted: Vec::new(),
            keeps_notes,
            has_stand_ins: false,
        };
        pass.read();
        let Self {
            output: Output { module, origins, .. }, errors, warnings, statements, pasted, has_stand_ins, ..
        } = pass;
        let assembly = Assembly { bytes: Vec::new(), warnings, statements, origins, pasted, has_stand_ins };
        if errors.is_empty() { Ok((module, assembly)) } else { Err(errors) }
    }

    fn read(&mut self) {
        let mut scanner = Scanner::new(self.source, self.output.isa);
        let mut scratch = String::new();
        let mut lines = Vec::new();
        while self.errors.len() < MAX_ERRORS {
            while lines.len() < LOOKAHEAD
                && let Some(span) = scanner.plain_line()
            {
                lines.push((memo::hash(&self.source.as_bytes()[span.clone()]), span));
            }
            self.memo.warm(lines.iter().map(|(hash, _)| *hash), self.source.as_bytes());
            let is_full = lines.len() == LOOKAHEAD;
            for (hash, span) in lines.drain(..) {
                if self.recall(hash, span.clone()).is_none() {
                    let statement = Statement { span, is_broken: false, listed: None, body_end: 0 };
                    self.take(Ok(Item::Statement(statement)), &mut scratch);
                }
            }
            if !is_full {
                let Some(item) = scanner.next().transpose() else { return self.finish() };
                self.take(item, &mut scratch);
            }
        }
    }

    /// Repeats a statement that has come before, where nothing else is to be done for it.
    #[inline(always)]
    fn recall(&mut self, hash: u32, span: Range<usize>) -> Option<()> {
        let section = self.output.section();
        let is_usual = !self.keeps_notes && self.raw.reopened.is_none() && self.follower.zeros.is_none();
        let known = self.memo.find(hash, span.clone(), self.source.as_bytes()).filter(|_| is_usual)?;
        section.push(known.bytes, known.size.into());
        self.statements.push([span.start, span.end, section.bytes.len()].map(|at| at as u32));
        Some(())
    }

    fn take(&mut self, item: Result<Item, Diagnostic>, scratch: &mut String) {
        let hash = match &item {
            Ok(Item::Statement(Statement { span, is_broken: false, .. })) if !span.is_empty() => {
                Some(memo::hash(&self.source.as_bytes()[span.clone()]))
            }
            _ => None,
        };
        match item.and_then(|item| self.item(item, hash, scratch)) {
            Ok(span) => self.statements.push([span.start, span.end, self.output.len()].map(|at| at as u32)),
            Err(error) => self.errors.push(error),
        }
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
        match self.raw.reopened.take_if(|_| is_label || self.output.len() > offset) {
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
        let section = self.output.current;
        let offset = self.output.len();
        let known = hash.and_then(|hash| self.memo.find(hash, statement.span.clone(), self.source.as_bytes()));
        match known.filter(|known| listed.is_none_or(|listed| listed.is_now(&known.bytes[..known.size.into()]))) {
            Some(known) => {
                let (bytes, size) = (known.bytes, known.size);
                self.push(statement, bytes, size.into());
            }
            None => {
                let text = statement.text(self.source, self.output.isa.syntax, scratch);
                self.statement(statement, text, address, hash)?;
            }
        }
        if self.output.current != section {
            return Ok(());
        }
        if self.output.section().kind == Section::ZEROS {
            return self.output.keep_zeros().map_err(|why| Diagnostic::new(statement.span.clone(), why));
        }
        let code = self.output.section().bytes.get(offset..).unwrap_or_default();
        if let (Some(listed), Some(address), [_, ..]) = (listed, address, code) {
            let kind = if listed.is_empty() || listed.is_now(code) { Kind::Unchanged } else { Kind::Edited };
            let size = if listed.is_empty() { code.len() as u32 } else { listed.size };
            self.follower.add_line(ListedLine { address, size, offset: offset as u32, kind }, listed.is_ours());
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
        let name = text.bytes().take_while(|&byte| is_name_byte(byte)).count();
        let is_assignment =
            name != 0 && matches!(text.as_bytes()[name..].trim_ascii_start(), [b'=', next, ..] if *next != b'=');
        let done = if text.starts_with('.') && !is_assignment {
            self.directive(statement, text, name)
        } else {
            // A template may start like an assignment.
            let read = self.instruction(statement, text, address, hash);
            if read.is_err() && is_assignment && self.output.isa.syntax.expressions {
                self.directive(statement, text, 0)
            } else {
                read
            }
        };
        done.or_else(|error| self.heading(statement).unwrap_or(Err(error)))
    }

    /// An assignment has a `name` of no bytes.
    fn directive(&mut self, statement: &Statement, text: &str, name: usize) -> Result<(), Diagnostic> {
        let Statement { span, body_end, .. } = statement;
        let text = keeping_strings(text, &self.typed[span.clone()]);
        let body_start = self.source[span.end..].find('\n').filter(|_| *body_end != 0).map_or(0, |at| span.end + at);
        let section = self.output.current;
        let mut line = Line {
            name: if name == 0 { ".set".into() } else { text[..name].to_ascii_lowercase() },
            cursor: Cursor { at: name, ..Cursor::new(&text, self.output.isa.syntax) },
            start: span.start,
            last: 0..name,
            body: (self.typed.get(body_start..*body_end as usize).unwrap_or(""), body_start),
            output: &mut self.output,
        };
        let is_theirs = self.directives.as_mut().map_or(Ok(false), |directives| directives.directive(&mut line))?;
        let effect = match is_theirs || directive::run(&mut line, self.directives.as_deref())? {
            true => Effect::None,
            false if self.directives.is_some() => return Err(line.unsupported().into()),
            false => self.raw.directive(&mut line, &self.source[span.end..])?,
        };
        let ended = line.end();
        if effect == Effect::RestartAddresses {
            self.restart_addresses();
        } else if self.output.current != section {
            self.settle(section);
        }
        Ok(ended?)
    }

    #[inline(always)]
    fn push(&mut self, statement: &Statement, bytes: [u8; 16], size: usize) {
        self.note(Fact::Text(statement.span.start as u32..statement.span.end as u32));
        self.output.section().push(bytes, size);
        if let Some(directives) = &mut self.directives {
            directives.instruction(&bytes[..size]);
        }
    }

    /// On the instruction that comes next.
    #[inline]
    fn note(&mut self, fact: Fact) {
        if self.keeps_notes {
            let section = self.output.section();
            section.notes.push(Note { offset: section.size(), fact });
        }
    }

    /// Passes on the parser's warning, or notes the stand-in that it is about.
    #[inline]
    fn heed(&mut self, statement: &Statement, parsed: &Parsed) {
        let Some(warning) = parsed.warning else { return };
        self.has_stand_ins |= parsed.left_out != 0;
        if parsed.left_out != 0 && self.keeps_notes {
            self.note(Fact::StandIn);
        } else {
            self.warn(statement.span.clone(), warning);
        }
    }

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
        let read = match Read::<T>::new(self.syntax, text, address, statement.listed.as_ref()) {
            Ok(read) if read.parsed.is_none_or(|parsed| !self.names_a_value(&parsed, text)) => read,
            other => return self.with_names(statement, text, address, other.err()),
        };
        let bytes = read.instruction.stored().to_le_bytes();
        let size = read.instruction.size();
        if let Some(parsed) = &read.parsed {
            for it in parsed.labels.iter().flatten() {
                let name = start + it.start..start + it.end;
                let label = self.output.names.label(&self.source[name.clone()], name, &mut self.output.module);
                let slot = Slot::Branch { branch: it.branch, may_grow: parsed.has_successor };
                self.add_fixup(&read, slot, Aim::Label(label), start + it.start..start + it.end)?;
            }
            self.heed(statement, parsed);
            let needs_note = self.keeps_notes && parsed.left_out != 0;
            if let Some(hash) = hash.filter(|_| read.is_from_text && !parsed.is_placed && !needs_note) {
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
        self.push(statement, bytes, size);
        Ok(())
    }

    /// Whether what was read as a label is `.`, or a name that `.set` has given a number.
    #[inline]
    fn names_a_value(&self, parsed: &Parsed, text: &str) -> bool {
        parsed.labels.iter().flatten().map(|it| &text[it.start..it.end]).any(|name| {
            let definition = self.output.names.by_name.get(name).map(|&label| self.output.module.definition(label));
            name == "." || matches!(definition, Some(Definition::Equals(_)))
        })
    }

    /// `plain` is what is wrong with the statement if it has no names, with a span in its text.
    #[cold]
    fn with_names(
        &mut self,
        statement: &Statement,
        text: &str,
        address: u64,
        plain: Option<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let start = statement.span.start;
        let shifted = |span: Range<usize>| start + span.start..start + span.end;
        let plain = plain.map(|error| Diagnostic { span: shifted(error.span), ..error });
        let Output { isa, names, module, current, .. } = &mut self.output;
        let symbolic = Symbolic {
            scope: RefCell::new((names, module)),
            directives: self.directives.as_deref(),
            section: *current,
            start,
            has_replaced: Cell::new(false),
        };
        let found = Read::<T>::check_length(text).map(|()| symbolic::read(isa, text, address, &symbolic));
        let has_replaced = symbolic.has_replaced.get();
        let (parsed, unknowns): (Parsed, Vec<Unknown>) = match (found, plain.clone()) {
            (Ok(Ok((_, unknowns))), Some(plain)) if unknowns.is_empty() && !has_replaced => return Err(plain),
            (Ok(Ok(found)), _) => found,
            (Ok(Err(error)), _) if has_replaced || text[error.span.clone()].contains('@') => {
                return Err(Diagnostic::new(shifted(error.span), error.message));
            }
            (_, plain) => {
                return Err(plain.unwrap_or(Diagnostic::new(statement.span.clone(), "this branch has no target")));
            }
        };
        let read = Read::<T>::of(parsed).map_err(|why| Diagnostic::new(statement.span.clone(), why))?;
        if statement.listed.is_some_and(|listed| !listed.is_ours() && !listed.is_empty()) {
            let message = "a name cannot stand in a line that has a listing's words, which may hold more; delete them";
            return Err(plain.filter(|_| !has_replaced).unwrap_or(Diagnostic::new(statement.span.clone(), message)));
        }
        for (slot, value, span) in unknowns {
            if let (Slot::Literal { .. }, Some(plain)) = (slot, &plain) {
                let bare = value.labels().filter(|_| !text[span.clone()].contains('@'));
                self.doubts.extend(bare.map(|label| (label, plain.clone())).filter(|_| value.as_label().is_some()));
            }
            self.add_fixup(&read, slot, value.into(), shifted(span))?;
        }
        self.heed(statement, &parsed);
        self.push(statement, read.instruction.stored().to_le_bytes(), read.instruction.size());
        Ok(())
    }

    /// For the instruction that comes next.
    #[inline]
    fn add_fixup(&mut self, read: &Read<T>, slot: Slot, aim: Aim, span: Range<usize>) -> Result<(), Diagnostic> {
        if read.instruction.is_compact() {
            return Err(Diagnostic::new(span, "a branch to a label cannot be compacted"));
        }
        let section = self.output.section();
        let offset = section.size();
        section.fixups.push(Fixup { offset, slot, aim, span: span.start as u32..span.end as u32 });
        // The order of the fields is how a longer encoding finds its labels.
        if let [.., first, second] = &mut section.fixups[..]
            && first.offset == offset
            && let (Slot::Branch { branch, .. }, Some((field, _))) = (slot, read.instruction.offsets().next())
            && field.name() == branch.place.name
        {
            core::mem::swap(first, second);
        }
        Ok(())
    }

    fn define(&mut self, span: Range<usize>) -> Result<(), Diagnostic> {
        let text = &self.typed[span.clone()];
        let refuse = |message: String| Err(Diagnostic::new(span.clone(), message));
        let Output { names, module, current, isa, .. } = &mut self.output;
        let label = match (names::name(&mut Cursor::new(text, isa.syntax)), text.parse()) {
            (Some(name), _) => names.label(&name, span.clone(), module),
            (_, Ok(number)) => names.pass(number, span.clone(), module),
            _ if text.starts_with('"') => return refuse("this cannot be the name of a label".into()),
            _ => return refuse("a label cannot start with a digit, unless it is a number".into()),
        };
        if !matches!(module.definition(label), Definition::Unbound) {
            return refuse(format!("the label `{text:.64}` is defined twice"));
        }
        let section = &module.sections[*current];
        module.define(label, Definition::At(Place { section: *current, offset: section.size(), side: section.side() }));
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
            Heading::Section => self.settle(self.output.current),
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
            self.follower.add_line(ListedLine { address: start, size, offset, kind: Kind::Unchanged }, false);
        }
    }

    fn check_zeros_are_filled(&mut self) {
        let message = "the listing leaves out bytes here, and no address says how many; make one that shows its zeros";
        self.errors.extend(self.follower.zeros.take().map(|zeros| Diagnostic::new(zeros, message)));
    }

    fn settle(&mut self, section: usize) {
        if let Some(span) = self.follower.settle::<T>(&mut self.output.module.sections[section].bytes, &mut self.errors)
        {
            self.warn(span, "this branch leaves the pasted lines, and keeps its distance");
        }
    }

    fn restart_addresses(&mut self) {
        self.settle(self.output.current);
        self.output.origins.push(self.output.len());
        self.follower.restart(self.output.len());
    }

    fn warn(&mut self, span: Range<usize>, message: &str) {
        if self.warnings.iter().all(|known| known.message != message) {
            self.warnings.push(Diagnostic::new(span, message));
        }
    }
}

/// A directive's text, with its strings as they were typed. The two have equal lengths.
#[inline]
fn keeping_strings<'t>(plain: &'t str, typed: &str) -> alloc::borrow::Cow<'t, str> {
    let mut text = alloc::borrow::Cow::Borrowed(plain);
    let mut at = if typed.is_ascii() { plain.len() } else { 0 };
    while let Some(start) = plain[at..].find('"').map(|found| at + found) {
        let len = crate::parse::string_length(&plain.as_bytes()[start..]);
        text.to_mut().replace_range(start..start + len, &typed[start..start + len]);
        at = if len == 1 { plain.len() } else { start + len };
    }
    text
}
