//! The macro language of llvm-mc and GNU as: macros, loops, conditions and included files.
//!
//! Conditions depend on what has been assembled, so this runs within the one pass. It decides what that reads next: the
//! top of a stack of ranges in the [growing text](super::input).

mod arguments;
mod body;
mod conditions;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use self::arguments::{Arguments, Parameters};
use self::body::Substitution;
use self::conditions::Conditions;
use super::input::Input;
use super::scan::{Scanner, first_word};
use super::{Diagnostic, Directives, Files, Line};
use crate::module::Error;
use crate::module::expansion::{Origin, Piece};

/// How deep macros, loops and included files may nest.
const MAX_DEPTH: usize = 200;
/// How much text they may make the assembler read in all.
const MAX_BYTES: usize = 128 << 20;
const MAX_LINES: usize = 4_000_000;

const LOOPS: [&str; 4] = [".rept", ".rep", ".irp", ".irpc"];

struct Macro {
    parameters: Parameters,
    body: Range<usize>,
    calls: usize,
}

/// A range of the text that is being read.
struct Frame {
    range: Range<usize>,
    at: usize,
    /// How often it is read again.
    repeats: usize,
    /// For what `.exitm` can leave, how many conditions were open at its start.
    conditions: Option<usize>,
}

/// Bodies with their arguments put in.
#[derive(Default)]
struct Insertion {
    text: String,
    pieces: Vec<Piece>,
}

/// What a statement of the macro language asks of the pass.
pub(super) enum Turn {
    GoOn,
    Warn(String),
    /// The range to be read has changed.
    Switch,
    /// This text must be read before the rest.
    Insert {
        text: String,
        pieces: Vec<Piece>,
        can_be_left: bool,
    },
}

/// What such a statement can see.
pub(super) struct Surroundings<'s, 'a> {
    pub input: Input<'a>,
    pub scanner: &'s mut Scanner<'a>,
    pub directives: Option<&'s dyn Directives>,
    pub files: Option<&'s dyn Files>,
}

#[derive(Default)]
pub(super) struct Macros {
    defined: BTreeMap<String, Macro>,
    conditions: Conditions,
    frames: Vec<Frame>,
    is_alternate: bool,
    calls: usize,
    spent_bytes: usize,
    spent_lines: usize,
    /// Whether `.end` or a limit has left the rest unread.
    has_stopped: bool,
}

impl Macros {
    /// Starts to read a range, and goes back to the current one after it.
    #[inline]
    pub fn enter(&mut self, range: Range<usize>, can_be_left: bool) {
        let conditions = can_be_left.then_some(self.conditions.depth());
        self.frames.push(Frame { at: range.start, range, repeats: 0, conditions });
    }

    /// What is left of the range that is being read.
    #[inline]
    pub fn current(&self) -> Option<Range<usize>> {
        self.frames.last().map(|frame| frame.at..frame.range.end)
    }

    /// The current range has been read to its end.
    #[inline]
    pub fn leave(&mut self) {
        if let Some(frame) = self.frames.pop().filter(|frame| frame.repeats > 0) {
            self.frames.push(Frame { at: frame.range.start, repeats: frame.repeats - 1, ..frame });
        }
    }

    #[inline]
    fn stop(&mut self) {
        self.frames.clear();
        self.has_stopped = true;
    }

    /// Once all is read, the error for a condition that is still open.
    #[inline]
    pub fn unclosed(&mut self) -> Option<Diagnostic> {
        self.conditions.unclosed().filter(|_| !self.has_stopped)
    }

    #[inline]
    pub fn has_stopped(&self) -> bool {
        self.has_stopped
    }

    /// Whether a text starts with the name of a macro.
    #[inline]
    pub fn starts(&self, text: &str) -> bool {
        !self.defined.is_empty() && self.defined.contains_key(first_word(text))
    }

    /// Carries out a statement that starts with `word`, or returns `None` and reads nothing.
    #[inline]
    pub fn statement(
        &mut self,
        word: &str,
        line: &mut Line<'_>,
        around: &mut Surroundings<'_, '_>,
    ) -> Result<Option<Turn>, Diagnostic> {
        let depth = self.frames.len();
        let turn = match line.name() {
            _ if Conditions::has(word) => {
                return self.conditions.directive(line, around.scanner, around.directives).map(|()| Some(Turn::GoOn));
            }
            _ if self.starts(word) => self.call(word, line, around)?,
            ".macro" => self.define(line, around)?,
            name if LOOPS.contains(&name) => self.repeat(line, around)?,
            ".include" => self.include(line, around.files)?,
            _ => match self.plain_directive(line)? {
                Some(turn) => turn,
                None => return Ok(None),
            },
        };
        if let Some(frame) = self.frames.get_mut(depth - 1) {
            frame.at = around.scanner.at;
        }
        Ok(Some(turn))
    }

    /// Those that have no body.
    #[inline]
    fn plain_directive(&mut self, line: &mut Line<'_>) -> Result<Option<Turn>, Error> {
        let turn = match line.name() {
            ".altmacro" | ".noaltmacro" => {
                self.is_alternate = line.name() == ".altmacro";
                Turn::GoOn
            }
            ".purgem" => {
                self.defined.remove(&line.word()?).ok_or_else(|| line.error("no macro has this name"))?;
                Turn::GoOn
            }
            ".exitm" => {
                line.end()?;
                let mut frames = self.frames.iter().enumerate().rev();
                let left = frames.find_map(|(index, frame)| Some((index, frame.conditions?)));
                let (index, conditions) = left.ok_or_else(|| line.error("this is not in a macro or a loop"))?;
                self.frames.truncate(index);
                self.conditions.close_down_to(conditions);
                Turn::Switch
            }
            ".end" => {
                line.end()?;
                self.stop();
                Turn::Switch
            }
            ".err" | ".error" => return Err(Error::new(message(line, "the source reports an error")?).at(line.span())),
            ".warning" | ".print" => Turn::Warn(message(line, "the source gives a warning")?),
            ".endm" | ".endmacro" => return Err(line.error("no `.macro` comes before")),
            ".endr" => return Err(line.error("no `.rept`, `.irp` or `.irpc` comes before")),
            _ => return Ok(None),
        };
        line.end().map(|()| Some(turn))
    }

    #[inline]
    fn define(&mut self, line: &mut Line<'_>, around: &mut Surroundings<'_, '_>) -> Result<Turn, Diagnostic> {
        let body = body(line, around.scanner, &[".macro"], &[".endm", ".endmacro"])?;
        let name = line.word()?;
        if self.defined.contains_key(&name) {
            return Err(line.error("a macro has this name already; `.purgem` removes it").into());
        }
        self.defined.insert(name, Macro { parameters: Parameters::read(line)?, body, calls: 0 });
        Ok(Turn::GoOn)
    }

    #[inline]
    fn call(&mut self, name: &str, line: &mut Line<'_>, around: &Surroundings<'_, '_>) -> Result<Turn, Error> {
        let Some(called) = self.defined.get_mut(name) else { return Ok(Turn::GoOn) };
        let Macro { parameters, body, calls } = called;
        let is_alternate = self.is_alternate;
        let values = parameters.given(&mut Arguments { line, directives: around.directives, is_alternate })?;
        let values = &parameters.texts(&values);
        let mut insertion = Insertion::default();
        let substitution =
            Substitution { names: &parameters.names, values, calls: Some(self.calls), turn: *calls, is_alternate };
        insertion.add(&substitution, body.clone(), around.input, line, MAX_BYTES - self.spent_bytes);
        *calls += 1;
        self.calls += 1;
        // Both take time, even where little text comes of them.
        let work = insertion.text.len().max(body.len()) + parameters.len();
        self.spend(work, lines(&insertion.text), line)?;
        Ok(insertion.into_turn())
    }

    #[inline]
    fn repeat(&mut self, line: &mut Line<'_>, around: &mut Surroundings<'_, '_>) -> Result<Turn, Diagnostic> {
        let body = body(line, around.scanner, &LOOPS, &[".endr"])?;
        let text = &around.input.typed[body.clone()];
        let (names, values) = match line.name() {
            ".irp" | ".irpc" => self.list(line, around)?,
            _ => Default::default(),
        };
        let count = if names.is_empty() { line.number(0..=i64::MAX, around.directives)? } else { values.len() as i64 };
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        line.end()?;
        self.spend(count.saturating_mul(text.len()), count.saturating_mul(lines(text)), line)?;
        if names.is_empty() && !text.contains('\\') {
            let Some(repeats) = count.checked_sub(1) else { return Ok(Turn::GoOn) };
            self.frames.push(Frame { at: body.start, range: body, repeats, conditions: Some(self.conditions.depth()) });
            return Ok(Turn::Switch);
        }
        let mut insertion = Insertion::default();
        let most = MAX_BYTES - self.spent_bytes + count * text.len();
        for turn in 0..count {
            let values = &[values.get(turn).map_or("", String::as_str)];
            let calls = (!names.is_empty()).then_some(self.calls);
            let substitution = Substitution { names: &names, values, calls, turn, is_alternate: self.is_alternate };
            insertion.add(&substitution, body.clone(), around.input, line, most);
        }
        self.spend(insertion.text.len().saturating_sub(count * text.len()), 0, line)?;
        Ok(insertion.into_turn())
    }

    /// The parameter of `.irp` or `.irpc`, and its values.
    #[inline]
    fn list(
        &self,
        line: &mut Line<'_>,
        around: &Surroundings<'_, '_>,
    ) -> Result<(BTreeMap<String, usize>, Vec<String>), Error> {
        let names = BTreeMap::from([(line.word()?, 0)]);
        line.comma()?;
        let values = Arguments { line, directives: around.directives, is_alternate: self.is_alternate }.all()?;
        match (line.name(), &values[..]) {
            (".irp", _) => Ok((names, values)),
            (_, [word]) if word.len() <= MAX_LINES => Ok((names, word.chars().map(String::from).collect())),
            _ => Err(line.error("expected one word, whose characters are the values")),
        }
    }

    #[inline]
    fn include(&mut self, line: &mut Line<'_>, files: Option<&dyn Files>) -> Result<Turn, Error> {
        let (name, text) = line.file(files, |files, name| files.text(name, MAX_BYTES - self.spent_bytes))?;
        line.end()?;
        // Opening a file takes as long as many lines do.
        self.spend(text.len(), lines(&text).max(50), line)?;
        let piece = Piece { start: 0, call: line.span(), origin: Origin::File(name.into()) };
        Ok(Turn::Insert { text, pieces: [piece].into(), can_be_left: false })
    }

    /// Counts text that is about to be read. Past a limit nothing more is, since the same error would only come again.
    #[inline]
    fn spend(&mut self, bytes: usize, lines: usize, line: &Line<'_>) -> Result<(), Error> {
        self.spent_bytes = self.spent_bytes.saturating_add(bytes);
        self.spent_lines = self.spent_lines.saturating_add(lines);
        let limit = match () {
            () if self.frames.len() > MAX_DEPTH => format!("nest at most {MAX_DEPTH} deep"),
            () if self.spent_bytes > MAX_BYTES => format!("make at most {} MiB of text in all", MAX_BYTES >> 20),
            () if self.spent_lines > MAX_LINES => {
                format!("make at most {} million lines in all", MAX_LINES / 1_000_000)
            }
            () => return Ok(()),
        };
        self.stop();
        Err(Error::new(format!("macros, loops and included files {limit}")).at(line.span()))
    }
}

impl Insertion {
    #[inline]
    fn into_turn(self) -> Turn {
        Turn::Insert { text: self.text, pieces: self.pieces, can_be_left: true }
    }

    #[inline]
    fn add(
        &mut self,
        substitution: &Substitution<'_>,
        body: Range<usize>,
        input: Input<'_>,
        call: &Line<'_>,
        most: usize,
    ) {
        if self.text.len() <= most {
            let origin = Origin::Body(body.start as u32);
            self.pieces.push(Piece { start: self.text.len() as u32, call: call.span(), origin });
            substitution.apply(&input.typed[body], &mut self.text, most);
        }
    }
}

#[inline]
fn lines(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count().max(1)
}

/// The string after a directive, if it has one.
#[inline]
fn message(line: &mut Line<'_>, otherwise: &str) -> Result<String, Error> {
    if line.is_done() {
        return Ok(otherwise.into());
    }
    Ok(format!("{:.1000}", String::from_utf8_lossy(&line.string()?)))
}

/// Takes the statements up to the directive that closes a line, and that directive.
#[inline]
fn body(
    line: &Line<'_>,
    scanner: &mut Scanner<'_>,
    opens: &[&str],
    closes: &[&str],
) -> Result<Range<usize>, Diagnostic> {
    let start = scanner.at;
    let mut depth = 0_usize;
    while let Some((end, word)) = scanner.skip_statement()? {
        let is_one_of = |names: &[&str]| word.starts_with('.') && names.iter().any(|it| it.eq_ignore_ascii_case(word));
        if is_one_of(closes) && depth == 0 {
            return scanner.refuse_operands(end + word.len()).map(|()| start..end);
        }
        depth = depth + usize::from(is_one_of(opens)) - usize::from(is_one_of(closes));
    }
    Err(line.error(format!("`{}` is missing after this", closes[0])).into())
}
