//! A position in the text of one instruction, and the words that can be read there.

use isa_tables::{Field, Literal, Words};

use super::SyntaxOptions;

/// Where a parser stands in the text of one instruction. A [`Custom`](crate::Custom) type reads from it.
pub struct Cursor<'a> {
    pub(crate) text: &'a str,
    /// The last eight bytes of the text, so that those near its end also take one load.
    pub(crate) last_eight: u64,
    pub(crate) at: usize,
    pub(crate) syntax: &'static SyntaxOptions,
    pub(crate) glued: bool,
    /// Whether a comma and a blank may stand for each other, which they never do inside an operand.
    pub(crate) loose_commas: bool,
    /// Whether operators are those of C. A directive's never are.
    pub(crate) is_c: bool,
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
    /// Only to know whether the next word is a symbol, although it reads as a register in another letter case.
    Symbol,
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

/// How many of the first bytes are letters, digits or one of `others`.
#[inline(always)]
pub(crate) fn run_length<const N: usize>(bytes: &[u8], others: [u8; N]) -> usize {
    let mut at = 0;
    while bytes.len() - at > 16
        && let Some(block) = bytes[at..].first_chunk()
    {
        match run_in_block(block, others) {
            16 => at += 16,
            len => return at + len,
        }
    }
    // The last block may overlap the one before it.
    match bytes.last_chunk() {
        Some(block) => bytes.len() - 16 + run_in_block(block, others),
        None => bytes.iter().take_while(|byte| byte.is_ascii_alphanumeric() || others.contains(byte)).count(),
    }
}

/// The compiler makes vector comparisons of it.
#[inline(always)]
fn run_in_block<const N: usize>(block: &[u8; 16], others: [u8; N]) -> usize {
    let mut ends = [0; 16];
    for at in 0..16 {
        let byte = block[at];
        let is_other = others.iter().fold(false, |any, &other| any | (byte == other));
        let belongs = ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10) | is_other;
        ends[at] = if belongs { 0 } else { 0xff };
    }
    u128::from_le_bytes(ends).trailing_zeros() as usize / 8
}

#[inline]
fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}

impl<'a> Cursor<'a> {
    #[inline]
    pub(crate) fn new(text: &'a str, syntax: &'static SyntaxOptions) -> Self {
        let failure = Failure { progress: Progress::NONE, start: 0, end: 0, cause: Cause::End };
        Self {
            text,
            last_eight: match text.as_bytes().last_chunk() {
                Some(&word) => u64::from_le_bytes(word),
                None => text.bytes().fold(0, |word, byte| word >> 8 | u64::from(byte) << 56),
            },
            at: 0,
            syntax,
            glued: false,
            loose_commas: false,
            is_c: false,
            failure,
            warning: None,
            values: None,
        }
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
        } else if at >= self.text.len() {
            at
        } else {
            self.after_run(at)
        }
    }

    /// The next byte that is no blank, or zero at the end.
    #[inline(always)]
    pub(crate) fn peek(&self) -> u8 {
        match self.byte(self.at) {
            first @ (0 | b'!'..) => first,
            _ => self.byte(self.after_blanks(self.at)),
        }
    }

    /// The eight bytes from `at` on as a word, with zeros past the end.
    #[inline(always)]
    pub(crate) fn eight(&self, at: usize) -> u64 {
        // No text is that long, and knowing so saves a comparison.
        let at = at & usize::MAX >> 1;
        match self.text.as_bytes().get(at..at + 8).and_then(<[u8]>::first_chunk) {
            Some(&word) => u64::from_le_bytes(word),
            None => self.last_eight.unbounded_shr(8 * (at + 8 - self.text.len()) as u32),
        }
    }

    /// Listings align their columns with long runs of spaces, which go eight at a time.
    #[inline]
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
            [b' '] if self.byte(self.at) == b' ' && self.byte(self.at + 1) > b',' => Some(self.at + 1),
            [only] if only != b' ' && self.byte(self.at) == only => Some(self.at + 1),
            [b',', b' '] if self.byte(self.at) == b',' && self.byte(self.at + 1) == b' ' => {
                Some(self.after_blanks(self.at + 2))
            }
            [first, ..] if first.min(self.byte(self.at)) > b' ' && (self.byte(self.at) ^ first) & !0x20 != 0 => None,
            _ => self.matches_loosely(pattern),
        }
    }

    /// As `matches`.
    #[inline(always)]
    pub(crate) fn has(&self, words: Words) -> Option<usize> {
        let end = self.at + words.literal().len();
        if self.eight(self.at) & words.mask() == words.head() {
            if self.byte(end) >= words.least_next() {
                return Some(end);
            }
            let next = self.after_run(end);
            if self.byte(next) != b',' {
                return Some(next);
            }
        }
        self.matches_loosely(words.literal().bytes())
    }

    fn matches_loosely(&self, pattern: &[u8]) -> Option<usize> {
        let mut at = self.at;
        for &wanted in pattern {
            let found = self.byte(at);
            if found == wanted && (found != b' ' || self.byte(at + 1) > b',') {
                at += 1;
            } else if wanted == b' ' {
                at = self.gap(at)?;
            } else if found.eq_ignore_ascii_case(&wanted) {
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

    /// Whether only a comma is left, which means nothing. After a bracket, as in a list of counters, more must come.
    pub(crate) fn sees_idle_comma(&self) -> bool {
        self.loose_commas && self.text[self.at..].trim_ascii() == "," && self.byte(self.at.wrapping_sub(1)) != b')'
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
