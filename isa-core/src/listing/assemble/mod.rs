//! One pass over a source: its labels, instructions and directives.

mod finish;
mod instruction;
mod listed;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::follow::Follower;
use super::input::{Growing, Input};
use super::macros::{Macros, Surroundings, Turn};
use super::memo::{self, Memo};
use super::output::Output;
use super::raw::{Effect, Sections};
use super::scan::{Item, Scanner, Statement, first_word, is_assignment};
use super::{Assembly, Diagnostic, Directives, Files, Line, MAX_ERRORS, Quoted, Source, directive, names};
use crate::declared::Target;
use crate::module::expansion::{Origin, Piece};
use crate::module::{Definition, Fact, Module, Note, Place, Section};
use crate::operand::Label;
use crate::text::Cursor;

/// So many statements are scanned before any of them is assembled.
const LOOKAHEAD: usize = 32;

pub(super) struct Pass<'a, T: Target> {
    syntax: T::Syntax,
    files: Option<&'a dyn Files>,
    macros: Macros,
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
    /// Returns the errors too. The assembly lacks its bytes, which are in the module.
    pub fn run(
        syntax: T::Syntax,
        source: Source<'a>,
        mut text: Growing<'_>,
        directives: Option<&'a mut dyn Directives>,
        keeps_notes: bool,
    ) -> (Module, Assembly, Vec<Diagnostic>) {
        let mut pass = Self {
            syntax,
            files: source.files,
            macros: Macros::default(),
            directives,
            output: Output::new(T::tables(syntax), T::PADDING, source.chip),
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
        pass.macros.enter(0..text.len(), false);
        if !source.symbols.is_empty() {
            let set = |(name, value): &(String, i64)| format!(".set {}, {value}\n", Quoted(name.as_bytes()));
            let piece = Piece { start: 0, call: 0..0, origin: Origin::File("<symbols>".into()) };
            pass.insert(&mut text, &String::from_iter(source.symbols.iter().map(set)), [piece].into(), false);
        }
        pass.read_all(&mut text);
        let Self { output, errors, warnings, statements, pasted, has_stand_ins, .. } = pass;
        let Output { mut module, origins, .. } = output;
        let expansion = text.finish();
        module.expansion = expansion.clone();
        (
            module,
            Assembly { bytes: Vec::new(), warnings, statements, origins, pasted, has_stand_ins, expansion },
            errors,
        )
    }

    fn insert(&mut self, text: &mut Growing<'_>, new: &str, pieces: Vec<Piece>, can_be_left: bool) {
        match text.append(new, pieces) {
            Ok(range) => self.macros.enter(range, can_be_left),
            Err(error) => self.errors.push(error),
        }
    }

    fn read_all(&mut self, text: &mut Growing<'_>) {
        while let Some(range) = self.macros.current() {
            if self.errors.len() >= MAX_ERRORS {
                return;
            }
            if let Turn::Insert { text: new, pieces, can_be_left } = self.read(text, range) {
                self.insert(text, &new, pieces, can_be_left);
            }
        }
        self.errors.extend(self.macros.unclosed());
        // What was left unread would seem to be missing.
        if self.errors.is_empty() || !self.macros.has_stopped() {
            self.finish(text.input().plain);
        }
    }

    /// Reads a range until another is to be read.
    fn read(&mut self, text: &Growing<'_>, range: Range<usize>) -> Turn {
        let input = text.input();
        let mut scanner = Scanner::new(&input.plain[..range.end], range.start, self.output.isa);
        let mut scratch = String::new();
        let mut lines = Vec::new();
        while self.errors.len() < MAX_ERRORS {
            while lines.len() < LOOKAHEAD
                && let Some(span) = scanner.plain_line(|line| self.macros.starts(line))
            {
                lines.push((memo::hash(&input.plain.as_bytes()[span.clone()]), span));
            }
            self.memo.warm(lines.iter().map(|(hash, _)| *hash), input.plain.as_bytes());
            let is_full = lines.len() == LOOKAHEAD;
            for (hash, span) in lines.drain(..) {
                if self.plain_line(input, hash, span.clone()).is_none() {
                    let statement = Statement { span, is_broken: false, listed: None, body_end: 0 };
                    self.take(input, Item::Statement(statement), &mut scratch);
                }
            }
            if is_full {
                continue;
            }
            match self.next(input, &mut scanner, &mut scratch) {
                Ok(Turn::GoOn) => {}
                Ok(turn) => return turn,
                Err(error) if self.macros.has_stopped() => {
                    self.errors.push(error);
                    break;
                }
                Err(error) => self.errors.push(error),
            }
        }
        Turn::Switch
    }

    /// Takes a label or a statement that is not a plain line.
    #[inline]
    fn next<'t>(
        &mut self,
        input: Input<'t>,
        scanner: &mut Scanner<'t>,
        scratch: &mut String,
    ) -> Result<Turn, Diagnostic> {
        let Some(item) = scanner.next(|text| self.macros.starts(text))? else {
            self.macros.leave();
            return Ok(Turn::Switch);
        };
        if let Item::Statement(statement) = &item
            && let written = &input.plain[statement.span.clone()]
            && (written.starts_with('.') || self.macros.starts(written))
            && !is_assignment(written)
        {
            let text = keeping_strings(statement.text(input.plain, self.output.isa.syntax, scratch), input, statement);
            let word = first_word(written);
            let mut line = Line::new(&text, word.len(), statement.span.start, &mut self.output);
            let mut around = Surroundings { input, scanner, directives: self.directives.as_deref(), files: self.files };
            match self.macros.statement(word, &mut line, &mut around)? {
                Some(Turn::Warn(message)) => {
                    self.warn(statement.span.clone(), &message);
                    return Ok(Turn::GoOn);
                }
                Some(turn) => return Ok(turn),
                None => {}
            }
        }
        self.take(input, item, scratch);
        Ok(Turn::GoOn)
    }

    /// Assembles a line without names, where nothing else is to be done for it.
    #[inline(always)]
    fn plain_line(&mut self, input: Input<'_>, hash: u32, span: Range<usize>) -> Option<()> {
        if self.keeps_notes || self.raw.reopened.is_some() || self.follower.zeros.is_some() {
            return None;
        }
        match self.memo.find(hash, span.clone(), input.plain.as_bytes()) {
            Some(known) => self.output.section().push(known.bytes, known.size.into()),
            None => self.learn(input, hash, span.clone())?,
        }
        self.statements.push([span.start as u32, span.end as u32, self.output.section().bytes.len() as u32]);
        Some(())
    }

    fn take(&mut self, input: Input<'_>, item: Item, scratch: &mut String) {
        let enters_section = |it: &Statement| first_word(&input.plain[it.span.clone()]) == ".section";
        let is_data = |it: &Statement| input.plain[it.span.clone()].starts_with('.') && !enters_section(it);
        if self.raw.is_in_data && if let Item::Statement(it) = &item { is_data(it) } else { true } {
            return;
        }
        let hash = match &item {
            Item::Statement(Statement { span, is_broken: false, .. }) if !span.is_empty() => {
                Some(memo::hash(&input.plain.as_bytes()[span.clone()]))
            }
            _ => None,
        };
        match self.item(input, item, hash, scratch) {
            Ok(span) => self.statements.push([span.start, span.end, self.output.len()].map(|at| at as u32)),
            Err(error) => self.errors.push(error),
        }
    }

    /// Returns its span.
    #[inline]
    fn item(
        &mut self,
        input: Input<'_>,
        item: Item,
        hash: Option<u32>,
        scratch: &mut String,
    ) -> Result<Range<usize>, Diagnostic> {
        let offset = self.output.len();
        let is_label = matches!(item, Item::Label(_));
        let span = match item {
            Item::Label(name) => {
                self.check_zeros_are_filled();
                self.define(input, name.clone())?;
                name.start..name.end + input.plain[name.end..].find(':').map_or(0, |colon| colon + 1)
            }
            Item::Statement(statement) => self.placed(input, &statement, hash, scratch).map(|()| statement.span)?,
        };
        let message = "raw code cannot go back to an earlier section; put the lines of each section together";
        match self.raw.reopened.take_if(|_| is_label || self.output.len() > offset) {
            Some(directive) => Err(Diagnostic::new(directive, message)),
            None => Ok(span),
        }
    }

    /// Assembles a statement, and notes where the listing had it.
    #[inline]
    fn placed(
        &mut self,
        input: Input<'_>,
        statement: &Statement,
        hash: Option<u32>,
        scratch: &mut String,
    ) -> Result<(), Diagnostic> {
        let listed = statement.listed.as_ref();
        let address = listed.and_then(|listed| self.follower.address_of(listed));
        if let Some(address) = address {
            self.fill_zeros(address);
        }
        let section = self.output.current;
        let offset = self.output.len();
        let known = hash.and_then(|hash| self.memo.find(hash, statement.span.clone(), input.plain.as_bytes()));
        match known.filter(|known| listed.is_none_or(|listed| listed.is_now(&known.bytes[..known.size.into()]))) {
            Some(known) => {
                let (bytes, size) = (known.bytes, known.size);
                self.push(statement, bytes, size.into());
            }
            None => {
                let text = statement.text(input.plain, self.output.isa.syntax, scratch);
                self.statement(input, statement, text, address, hash)?;
            }
        }
        if self.output.current != section {
            return Ok(());
        }
        if self.output.section().kind == Section::ZEROS {
            return self.output.keep_zeros().map_err(|why| Diagnostic::new(statement.span.clone(), why));
        }
        self.follow(statement, address, offset);
        Ok(())
    }

    #[inline(never)]
    fn statement(
        &mut self,
        input: Input<'_>,
        statement: &Statement,
        text: &str,
        address: Option<u64>,
        hash: Option<u32>,
    ) -> Result<(), Diagnostic> {
        let isa = self.output.isa;
        let done = match is_assignment(text) {
            false if text.starts_with('.') => self.directive(input, statement, text, first_word(text).len()),
            false => self.instruction(input, statement, text, address, hash),
            true if isa.dialect.is_some_and(|dialect| dialect.assigns()) => self.directive(input, statement, text, 0),
            // A template may start like an assignment.
            true => self.instruction(input, statement, text, address, hash).or_else(|error| {
                if isa.syntax.expressions { self.directive(input, statement, text, 0) } else { Err(error) }
            }),
        };
        done.or_else(|error| self.heading(input, statement).unwrap_or(Err(error)))
    }

    fn directive(
        &mut self,
        input: Input<'_>,
        statement: &Statement,
        text: &str,
        name: usize,
    ) -> Result<(), Diagnostic> {
        let Statement { span, body_end, .. } = statement;
        let text = keeping_strings(text, input, statement);
        let body_start = input.plain[span.end..].find('\n').filter(|_| *body_end != 0).map_or(0, |at| span.end + at);
        let section = self.output.current;
        let mut line = Line::new(&text, name, span.start, &mut self.output);
        line.body = (input.typed.get(body_start..*body_end as usize).unwrap_or(""), body_start);
        let is_theirs = self.directives.as_mut().map_or(Ok(false), |directives| directives.directive(&mut line))?;
        let effect = match is_theirs || directive::run(&mut line, self.directives.as_deref(), self.files)? {
            true => Effect::None,
            false if self.directives.is_some() => return Err(line.unsupported().into()),
            false => self.raw.directive(&mut line, &input.plain[span.end..])?,
        };
        let ended = line.end();
        if effect == Effect::RestartAddresses {
            self.restart_addresses();
        } else if effect == Effect::LeaveOutData {
            self.warn(span.clone(), "raw code leaves out the sections that have no code; `isa dis` lists them to keep");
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

    fn define(&mut self, input: Input<'_>, span: Range<usize>) -> Result<(), Diagnostic> {
        let text = &input.typed[span.clone()];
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

    fn warn(&mut self, span: Range<usize>, message: &str) {
        if self.warnings.len() < MAX_ERRORS && self.warnings.iter().all(|known| known.message != message) {
            self.warnings.push(Diagnostic::new(span, message));
        }
    }
}

/// A directive's text, with its strings as they were typed. The two have equal lengths.
#[inline]
fn keeping_strings<'t>(plain: &'t str, input: Input<'_>, statement: &Statement) -> alloc::borrow::Cow<'t, str> {
    let typed = &input.typed[statement.span.clone()];
    let mut text = alloc::borrow::Cow::Borrowed(plain);
    let mut at = if typed.is_ascii() { plain.len() } else { 0 };
    while let Some(start) = plain[at..].find('"').map(|found| at + found) {
        let len = crate::parse::string_length(&plain.as_bytes()[start..]);
        text.to_mut().replace_range(start..start + len, &typed[start..start + len]);
        at = if len == 1 { plain.len() } else { start + len };
    }
    text
}
