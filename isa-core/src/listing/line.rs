//! A directive as it is being read, and the trait for those that only object files have.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::ops::{Range, RangeInclusive};

use super::Files;
use super::names::{self, Symbolic};
use super::output::Output;
use super::string::quoted;
use crate::module::{Error, Evaluator, Expression, Function, Module, Symbol};
use crate::operand::Label;
use crate::text::{Cause, Cursor};

/// A number that is needed at once is evaluated from scratch, which a long chain of names would make quadratic.
const MAX_STEPS: usize = 16_000_000;

/// What an object format adds to the assembler. See [`Assembler::module`](super::Assembler::module).
pub trait Directives {
    /// Carries out a directive, or returns `false` and reads nothing. It is asked before the assembler's own.
    ///
    /// # Errors
    /// If the directive is wrong.
    fn directive(&mut self, line: &mut Line<'_>) -> Result<bool, Error>;

    /// Sees the bytes of each instruction.
    #[inline]
    fn instruction(&mut self, _bytes: &[u8]) {}

    /// The value that a name has now without any definition.
    #[inline]
    fn predefined(&self, _name: &str) -> Option<i64> {
        None
    }

    /// A function that expressions can call.
    #[inline]
    fn function(&self, _name: &str) -> Option<&'static Function> {
        None
    }

    /// The ELF type of the relocation that `symbol@name` asks for.
    #[inline]
    fn relocation(&self, _name: &str) -> Option<u32> {
        None
    }

    /// Completes the module, once all of it is laid out. `names` has every named label, in the source's order.
    ///
    /// # Errors
    /// If something is wrong with the whole.
    fn finish(&mut self, module: &mut Module, names: &[Symbol]) -> Result<(), Error>;
}

/// One directive of a source. Its arguments are read in order, and each error is placed at the last one.
pub struct Line<'a> {
    /// In lower case.
    pub(super) name: String,
    pub(super) cursor: Cursor<'a>,
    /// Where its text starts in the source.
    pub(super) start: usize,
    pub(super) last: Range<usize>,
    pub(super) body: (&'a str, usize),
    pub(super) output: &'a mut Output,
}

impl<'a> Line<'a> {
    /// A statement whose text starts at `start` in the source. An assignment has a `name` of no bytes.
    #[inline]
    pub(super) fn new(text: &'a str, name: usize, start: usize, output: &'a mut Output) -> Self {
        Self {
            name: if name == 0 { ".set".into() } else { text[..name].to_ascii_lowercase() },
            cursor: Cursor { at: name, ..Cursor::new(text, output.isa.syntax) },
            start,
            last: 0..name,
            body: ("", 0),
            output,
        }
    }

    /// Its name in lower case, with the dot.
    #[inline]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// All of it, as bytes of the source.
    #[inline]
    pub fn span(&self) -> Range<u32> {
        self.start as u32..(self.start + self.cursor.text.len()) as u32
    }

    /// The argument that was read last, or else its name.
    #[inline]
    pub fn last(&self) -> Range<u32> {
        (self.start + self.last.start) as u32..(self.start + self.last.end) as u32
    }

    /// An error about that.
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::new(message).at(self.last()).at(self.span())
    }

    /// The lines of a directive that its dialect calls a block, and where they start in the source.
    #[inline]
    pub fn body(&self) -> (&'a str, usize) {
        self.body
    }

    /// The module so far.
    #[inline]
    pub fn module(&mut self) -> &mut Module {
        &mut self.output.module
    }

    /// The index of the section that bytes go to.
    #[inline]
    pub fn section(&self) -> usize {
        self.output.current
    }

    /// Makes later bytes go to another of the module's sections.
    #[inline]
    pub fn enter(&mut self, section: usize) {
        self.output.current = section.min(self.output.module.sections.len() - 1);
    }

    /// The label of a name, which need not be defined yet.
    #[inline]
    pub fn label(&mut self, name: &str) -> Label {
        let span = self.start + self.last.start..self.start + self.last.end;
        self.output.names.label(name, span, &mut self.output.module)
    }

    /// Whether no argument is left.
    #[inline]
    pub fn is_done(&self) -> bool {
        self.cursor.after_blanks(self.cursor.at) == self.cursor.text.len()
    }

    /// Reads a word or punctuation, if it is next.
    #[inline]
    pub fn eat(&mut self, text: &str) -> bool {
        let start = self.cursor.after_blanks(self.cursor.at);
        self.cursor.at = start;
        self.cursor.eat(text).then(|| self.last = start..self.cursor.at).is_some()
    }

    /// Reads a comma.
    ///
    /// # Errors
    /// If something else is next. The same holds for the other readers.
    #[inline]
    pub fn comma(&mut self) -> Result<(), Error> {
        self.read("expected `,`", |cursor| cursor.eat(",").then_some(()))
    }

    /// Skips the arguments that are left, and returns their text.
    #[inline]
    pub fn rest(&mut self) -> &'a str {
        self.last = self.cursor.after_blanks(self.cursor.at)..self.cursor.text.len();
        self.cursor.at = self.last.end;
        &self.cursor.text[self.last.clone()]
    }

    fn read<V>(&mut self, expected: &str, read: impl FnOnce(&mut Cursor<'a>) -> Option<V>) -> Result<V, Error> {
        let start = self.cursor.after_blanks(self.cursor.at);
        self.cursor = Cursor { at: start, ..Cursor::new(self.cursor.text, self.cursor.syntax) };
        let value = read(&mut self.cursor).filter(|_| !self.cursor.splits_word(self.cursor.at));
        let rest = &self.cursor.text[start..];
        self.last = start..if value.is_some() { self.cursor.at } else { start + rest.find(',').unwrap_or(rest.len()) };
        value
            .ok_or_else(|| self.error(if let Cause::Message(why) = self.cursor.failure.cause { why } else { expected }))
    }

    /// Reads a name, plain or in quotes.
    #[allow(clippy::missing_errors_doc)]
    #[inline]
    pub fn word(&mut self) -> Result<String, Error> {
        self.read("expected a name", |cursor| names::name(cursor).map(String::from))
    }

    /// Reads what stands up to the next comma or blank, or else a name in quotes.
    #[allow(clippy::missing_errors_doc)]
    #[inline]
    pub fn token(&mut self) -> Result<String, Error> {
        self.read("expected a name", |cursor| match cursor.byte(cursor.at) {
            b'"' => names::name(cursor).map(String::from),
            _ => cursor.run(|byte| byte > b' ' && byte != b',').map(String::from),
        })
    }

    /// Reads a string in quotes.
    #[allow(clippy::missing_errors_doc)]
    #[inline]
    pub fn string(&mut self) -> Result<Vec<u8>, Error> {
        self.read("expected a string in quotes", |cursor| {
            let start = cursor.at;
            let read = quoted(Some(&cursor.text[start..]).filter(|text| text.starts_with('"'))?);
            cursor.at += read.as_ref().map_or(1, |(_, len)| *len);
            read.map_or_else(|why| cursor.refuse(start, why), |(bytes, _)| Some(bytes))
        })
    }

    /// Reads an expression. `directives` are those that are carrying out this line.
    #[allow(clippy::missing_errors_doc)]
    #[inline]
    pub fn expression(&mut self, directives: Option<&dyn Directives>) -> Result<Expression, Error> {
        let mut names = core::mem::take(&mut self.output.names);
        let mut module = core::mem::replace(&mut self.output.module, Module::NOTHING);
        let scope = RefCell::new((&mut names, &mut module));
        let symbolic = Symbolic {
            scope,
            directives,
            section: self.output.current,
            start: self.start,
            has_replaced: Cell::new(false),
        };
        let read = self.read("expected a number", |cursor| cursor.expression(&symbolic, 0));
        (self.output.names, self.output.module) = (names, module);
        read
    }

    /// Reads an expression whose value is known by now, and lies in a range.
    #[allow(clippy::missing_errors_doc)]
    #[inline]
    pub fn number(&mut self, range: RangeInclusive<i64>, directives: Option<&dyn Directives>) -> Result<i64, Error> {
        let expression = self.expression(directives)?;
        let mut number = expression.as_number();
        if number.is_none() {
            if self.output.steps > MAX_STEPS {
                return Err(
                    self.error("the sizes and counts that depend on labels are limited to 16 million operations")
                );
            }
            self.output.first_distance.get_or_insert(self.start + self.last.start..self.start + self.last.end);
            let mut evaluator = Evaluator::new(&self.output.module);
            number = evaluator.number(&expression).ok();
            self.output.steps += evaluator.steps;
        }
        match number {
            Some(number) if range.contains(&number) => Ok(number),
            Some(_) => Err(self.error(format!("expected a number from {} to {}", range.start(), range.end()))),
            None => Err(self.error("expected a number that is known by this line")),
        }
    }

    /// Reads the name of a file, and then that file.
    pub(super) fn file<V>(
        &mut self,
        files: Option<&dyn Files>,
        read: impl FnOnce(&dyn Files, &str) -> Result<V, String>,
    ) -> Result<(String, V), Error> {
        let name = String::from_utf8_lossy(&self.string()?).into_owned();
        let contents = files.map_or(Err("this source was given no files".into()), |files| read(files, &name));
        Ok((name.clone(), contents.map_err(|why| self.error(format!("cannot read `{name:.200}`: {why}")))?))
    }

    /// Reads a float, as text that `str::parse` rounds to the right number.
    #[inline]
    pub(super) fn float(&mut self) -> Result<String, Error> {
        self.read("expected a number", |cursor| {
            let sign = ["-", "+"].into_iter().find(|sign| cursor.eat(sign)).unwrap_or("");
            match cursor.hex_float() {
                // No double has more digits.
                Some(value) if value.is_finite() => Some(format!("{sign}{value:.767e}")),
                _ => Some([sign, cursor.run(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))?].concat()),
            }
        })
    }

    #[inline]
    pub(super) fn end(&mut self) -> Result<(), Error> {
        if self.is_done() {
            return Ok(());
        }
        self.rest();
        Err(self.error("expected the end of the line"))
    }
}
