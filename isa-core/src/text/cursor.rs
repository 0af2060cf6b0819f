//! A position in the text of one instruction, and the words and numbers that can be read there.

use isa_tables::{Field, Literal, Style};

use super::SyntaxOptions;
use super::expression::Numbers;

/// Where a parser stands in the text of one instruction. A [`Custom`](crate::Custom) type reads from it.
pub struct Cursor<'a> {
    pub(crate) text: &'a str,
    pub(crate) at: usize,
    pub(crate) syntax: &'static SyntaxOptions,
    pub(crate) glued: bool,
    /// Whether a comma and a blank may stand for each other, which they never do inside an operand.
    pub(crate) loose_commas: bool,
    pub(crate) failure: Failure,
    pub(crate) warning: Option<&'static str>,
    pub(crate) values: Option<Values<'a>>,
}

/// Reads an expression that may have names, and gives its value or a stand-in.
pub(crate) type Values<'a> = &'a dyn Fn(&mut Cursor<'_>, Wanted) -> Option<i64>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    Number,
    /// A branch target, which is not a plain number.
    Place,
}

/// The failure that got furthest, which is the one to report.
#[derive(Clone, Copy)]
pub(crate) struct Failure {
    pub(crate) progress: Progress,
    pub(crate) start: usize,
    pub(crate) end: usize,
    pub(crate) cause: Cause,
}

/// How far reading got: a byte offset, and then how much was understood there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Progress(usize);

impl Progress {
    pub const NONE: Self = Self(0);
    /// No failure beats it, so that none is recorded.
    pub const QUIET: Self = Self(usize::MAX);

    /// Punctuation or a keyword is missing here.
    pub const fn mismatch(at: usize) -> Self {
        Self(4 * at)
    }

    /// It is known what had to come here.
    pub const fn expected(at: usize) -> Self {
        Self(4 * at + 1)
    }

    /// Something was read up to here, and does not fit.
    pub const fn unfit(at: usize) -> Self {
        Self(4 * at + 2)
    }

    /// Just beats it.
    pub const fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// As `unfit`, with a reason.
    pub const fn explained(at: usize) -> Self {
        Self(4 * at + 3)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Cause {
    End,
    Text(Literal),
    Expected(Field),
    /// Something that was read whole, and does not fit.
    Unfit(Option<Field>),
    Context(Field, u8),
    Message(&'static str),
    CutDouble(f64),
}

/// For each byte, whether it is a letter, a digit or one of `others`.
const fn alphanumeric_or(others: &[u8]) -> [bool; 256] {
    let mut table = [false; 256];
    let mut at = 0;
    while at < 128 {
        table[at] |= (at as u8).is_ascii_alphanumeric();
        table[others[at % others.len()] as usize] = true;
        at += 1;
    }
    table
}

#[inline]
pub(crate) fn is_word(byte: u8) -> bool {
    (const { &alphanumeric_or(b"_") })[usize::from(byte)]
}

/// Whether a label or a symbol can have it.
#[inline]
pub(crate) fn is_name_byte(byte: u8) -> bool {
    (const { &alphanumeric_or(b"_.$") })[usize::from(byte)]
}

#[inline]
fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(text: &'a str, syntax: &'static SyntaxOptions) -> Self {
        let failure = Failure { progress: Progress::NONE, start: 0, end: 0, cause: Cause::End };
        Self { text, at: 0, syntax, glued: false, loose_commas: false, failure, warning: None, values: None }
    }

    /// The byte at `at`, or zero past the end.
    #[inline]
    pub(crate) fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub(crate) fn after_blanks(&self, at: usize) -> usize {
        if self.byte(at) > b' ' {
            at
        } else if self.byte(at) == b' ' && self.byte(at + 1) > b' ' {
            at + 1
        } else {
            self.after_run(at)
        }
    }

    /// The next eight bytes as a word, with zeros past the end.
    #[inline(always)]
    pub(crate) fn next_eight(&self) -> u64 {
        let rest = self.text.as_bytes().get(self.at..).unwrap_or_default();
        match rest.first_chunk() {
            Some(&word) => u64::from_le_bytes(word),
            None => rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
        }
    }

    /// Listings align their columns with long runs of spaces, which go eight at a time.
    fn after_run(&self, mut at: usize) -> usize {
        while let Some(&word) = self.text.as_bytes().get(at..).and_then(<[u8]>::first_chunk) {
            let spaces = (u64::from_le_bytes(word) ^ u64::from_le_bytes([b' '; 8])).trailing_zeros() as usize / 8;
            at += spaces;
            if spaces < 8 {
                break;
            }
        }
        while is_blank(self.byte(at)) {
            at += 1;
        }
        at
    }

    #[inline]
    fn follows_word(&self, at: usize) -> bool {
        is_word(self.byte(at.wrapping_sub(1)))
    }

    /// Skips blanks, unless they end a word that the template continues.
    #[inline]
    pub(crate) fn skip_blanks(&mut self) {
        if is_blank(self.byte(self.at)) && !self.follows_word(self.at) {
            self.at = self.after_blanks(self.at);
        }
    }

    #[inline]
    pub(crate) fn splits_word(&self, at: usize) -> bool {
        !self.glued && is_word(self.byte(at)) && self.follows_word(at)
    }

    /// Where `pattern` ends, if it stands at the cursor.
    #[inline(always)]
    pub(crate) fn matches(&self, pattern: &[u8]) -> Option<usize> {
        match *pattern {
            [b' '] if self.byte(self.at) == b' ' && !self.loose_commas => Some(self.after_blanks(self.at)),
            [only] if only != b' ' && self.byte(self.at) == only => Some(self.at + 1),
            _ => self.matches_loosely(pattern),
        }
    }

    fn matches_loosely(&self, pattern: &[u8]) -> Option<usize> {
        let mut at = self.at;
        for &wanted in pattern {
            let found = self.byte(at);
            if wanted == b' ' {
                at = self.gap(at)?;
            } else if found == wanted || found.eq_ignore_ascii_case(&wanted) {
                at += 1;
            } else {
                let next = self.after_blanks(at);
                if next > at
                    && self.byte(next).eq_ignore_ascii_case(&wanted)
                    && !(is_word(wanted) && self.follows_word(at))
                    && !(wanted == b':' && self.byte(at.wrapping_sub(1)) == b':')
                {
                    at = next + 1;
                } else if !(wanted == b',' && next > at && self.loose_commas) {
                    return None;
                }
            }
        }
        Some(at)
    }

    #[inline]
    fn gap(&self, at: usize) -> Option<usize> {
        let next = self.after_blanks(at);
        if self.byte(next) == b',' && self.loose_commas && self.byte(at.wrapping_sub(1)) != b',' {
            return Some(self.after_blanks(next + 1));
        }
        (next > at || !self.splits_word(at)).then_some(next)
    }

    #[inline]
    pub(crate) fn fail(&mut self, progress: Progress, start: usize, cause: Cause) {
        if progress > self.failure.progress {
            self.failure = Failure { progress, start, end: self.at.max(start), cause };
        }
    }

    /// A byte offset in the text, for [`Cursor::rewind`] and [`Cursor::refuse`].
    pub fn position(&self) -> usize {
        self.at
    }

    /// Goes back to an earlier position.
    pub fn rewind(&mut self, position: usize) {
        if self.text.is_char_boundary(position) {
            self.at = position;
        }
    }

    /// Reads a word or punctuation, in any letter case, if it is next.
    pub fn eat(&mut self, text: &str) -> bool {
        let end = self.matches(text.as_bytes()).filter(|&end| !self.splits_word(end));
        self.at = end.unwrap_or(self.at);
        end.is_some()
    }

    /// Reads a run of letters, digits and underscores.
    pub fn word(&mut self) -> Option<&'a str> {
        self.run(is_word)
    }

    pub(crate) fn run(&mut self, belongs: impl Fn(u8) -> bool) -> Option<&'a str> {
        let start = self.after_blanks(self.at);
        let len = self.text.bytes().skip(start).take_while(|&byte| belongs(byte)).count();
        let run = self.text.get(start..start + len).filter(|run| !run.is_empty())?;
        self.at = start + len;
        Some(run)
    }

    /// Reads an integer of up to 64 bits and a sign, or a constant expression where the syntax has them.
    pub fn integer(&mut self) -> Option<i128> {
        self.styled_integer(Style::default())
    }

    #[inline]
    pub(crate) fn styled_integer(&mut self, style: Style) -> Option<i128> {
        let start = self.at;
        let first = self.byte(start);
        let next = self.byte(start + 1);
        if self.values.is_some()
            && let Some(value) = self.named_integer(style)
        {
            return Some(value);
        }
        if first.is_ascii_digit()
            && !is_word(next)
            && (!self.syntax.expressions || matches!(next, 0 | b',' | b']' | b':'))
        {
            self.at += 1;
            return Some((first - b'0').into());
        }
        let is_bare_hex = style.has(Style::HEX) && !style.has(Style::PREFIX);
        // In an expression, its leading zero would mean octal.
        let is_padded = style.digits > 1 && !style.has(Style::HEX);
        let value = if self.syntax.expressions && !is_bare_hex && !is_padded && !self.glued {
            self.skip_blanks();
            self.expression(&Numbers, 0).map(i128::from)
        } else {
            let negative = self.sign();
            self.skip_blanks();
            self.unsigned(style).map(|magnitude| if negative { -i128::from(magnitude) } else { magnitude.into() })
        };
        if value.is_none() {
            self.at = start;
        }
        value
    }

    #[cold]
    fn named_integer(&mut self, style: Style) -> Option<i128> {
        let start = self.at;
        self.skip_blanks();
        let is_plain = if style.has(Style::HEX) { style.has(Style::PREFIX) } else { style.digits <= 1 };
        let is_number = self.text[self.at..].trim_start_matches(['-', '+']).starts_with(|it: char| it.is_ascii_digit());
        let may_name = if self.syntax.expressions { is_plain && !self.glued } else { is_plain && !is_number };
        let value = self
            .values
            .filter(|_| may_name && !self.splits_word(self.at))
            .and_then(|values| values(self, Wanted::Number));
        self.at = if value.is_some() { self.at } else { start };
        value.map(i128::from)
    }

    #[inline]
    fn sign(&mut self) -> bool {
        if self.byte(self.at).is_ascii_digit() {
            return false;
        }
        let mut negative = false;
        for sign in [b'+', b'-'] {
            let next = self.after_blanks(self.at);
            if self.byte(next) == sign {
                (self.at, negative) = (next + 1, sign == b'-');
            }
        }
        negative
    }

    #[inline]
    pub(crate) fn unsigned(&mut self, style: Style) -> Option<u64> {
        let start = self.at;
        let is_bare_hex = style.has(Style::HEX) && !style.has(Style::PREFIX);
        let (radix, skip) = match (self.byte(start), self.byte(start + 1)) {
            (b'0', b'x' | b'X') if self.byte(start + 2).is_ascii_hexdigit() => (16, 2),
            _ if is_bare_hex => (16, 0),
            (b'0', b'b' | b'B') if matches!(self.byte(start + 2), b'0' | b'1') => (2, 2),
            (b'0', b'0'..=b'9') if self.syntax.expressions && style.digits < 2 => (8, 1),
            _ => (10, 0),
        };
        self.at += skip;
        // A suffix such as `F` would otherwise be taken for one more digit.
        let most = if self.glued && radix == 16 && style.digits > 1 { style.digits.into() } else { usize::MAX };
        let value = self.digits(radix, most);
        if value.is_none() {
            self.at = start;
        }
        value
    }

    #[inline]
    pub(crate) fn digits(&mut self, radix: u32, most: usize) -> Option<u64> {
        let start = self.at;
        let mut value: Option<u64> = Some(0);
        while let Some(digit) = char::from(self.byte(self.at)).to_digit(radix).filter(|_| self.at - start < most) {
            value = value.and_then(|value| value.checked_mul(radix.into())?.checked_add(digit.into()));
            self.at += 1;
        }
        if value.is_none() {
            return self.refuse(start, "the number has more than 64 bits");
        }
        value.filter(|_| self.at > start)
    }

    /// Reads a decimal number that has a point or an exponent, as its text.
    pub fn float_text(&mut self) -> Option<&'a str> {
        let digits = |from: usize| from + self.text.bytes().skip(from).take_while(u8::is_ascii_digit).count();
        let signed = |at: usize| at + usize::from(matches!(self.byte(at), b'-' | b'+'));
        let start = self.after_blanks(self.at);
        let whole = digits(signed(start));
        let mut end = if self.byte(whole) == b'.' { digits(whole + 1) } else { whole };
        if whole == signed(start) && end <= whole + 1 {
            return None;
        }
        if matches!(self.byte(end), b'e' | b'E') && digits(signed(end + 1)) > signed(end + 1) {
            end = digits(signed(end + 1));
        }
        let text = self.text.get(start..end).filter(|_| end > whole)?;
        self.at = end;
        Some(text)
    }

    /// Reads a decimal number that has a point or an exponent.
    pub fn float(&mut self) -> Option<f64> {
        self.float_text()?.parse().ok()
    }

    /// Gives the reason why the text from `start` to here is wrong, in case nothing else reads it. Returns `None`.
    pub fn refuse<V>(&mut self, start: usize, why: &'static str) -> Option<V> {
        let start = self.after_blanks(start);
        match why {
            "" => self.fail(Progress::unfit(self.at), start, Cause::Unfit(None)),
            _ => self.fail(Progress::explained(self.at), start, Cause::Message(why)),
        }
        None
    }

    /// Refuses a double whose low 32 bits cannot be stored, and names the nearest that fits.
    pub fn refuse_double<V>(&mut self, start: usize, value: f64) -> Option<V> {
        self.fail(Progress::explained(self.at), self.after_blanks(start), Cause::CutDouble(value));
        None
    }

    /// Warns that the value was changed to fit, as a vendor's text may need.
    pub fn warn(&mut self, message: &'static str) {
        self.warning = Some(message);
    }
}
