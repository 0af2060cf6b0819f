//! From text to bits, by walking the same templates that print it.

mod diagnose;
mod error;
mod field;
mod leaf;
mod mnemonic;
mod reader;
mod shortcut;
mod statement;

use core::ops::Range;

use isa_tables::{Branch, List};

pub use self::error::ParseError;
pub(crate) use self::statement::{is_one_statement, string_length, without_comments, without_note};
use crate::declared::Isa;
use crate::encode::draft::LABELS;
use crate::text::{Progress, Values};

type Reader<'a> = reader::Reader<'a, true>;

/// An instruction that was read. A label leaves its field zero.
#[derive(Clone, Copy)]
pub(crate) struct Parsed {
    pub(crate) bits: u128,
    /// The bits that the text states.
    pub(crate) known: u128,
    pub(crate) form: u16,
    pub(crate) len: u8,
    pub(crate) labels: [Option<LabelUse>; LABELS],
    pub(crate) warning: Option<&'static str>,
    /// The bits of fields that `warn` and that the text left out.
    pub(crate) left_out: u128,
    /// The bits that leaving those out clears, and the ones among them that the text had set.
    pub(crate) clears: u128,
    pub(crate) cleared: u128,
    /// Whether it gives a branch target as an address, rather than as a distance.
    pub(crate) is_absolute: bool,
    /// Whether it has a branch target, so that the same text may give other bits at another address.
    pub(crate) is_placed: bool,
    /// Whether its mnemonic also names later forms, one of which may reach a label that this one cannot.
    pub(crate) has_successor: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct LabelUse {
    pub(crate) start: usize,
    pub(crate) end: usize,
    pub(crate) branch: &'static Branch,
}

/// Reads a statement that has no comments and no label definitions.
#[inline]
pub(crate) fn instruction(isa: &'static Isa, text: &str, address: u64) -> Result<Parsed, ParseError> {
    let text = without_note(text, isa.syntax);
    attempt(isa, text, address, None).ok_or_else(|| blame(isa, text, address, None))
}

/// As [`instruction`], where `values` reads each integer and each branch target.
#[inline]
pub(crate) fn with_names(
    isa: &'static Isa,
    text: &str,
    address: u64,
    values: Values<'_>,
) -> Result<Parsed, ParseError> {
    let text = without_note(text, isa.syntax);
    first_match(isa, text, address, None, Some(values)).ok_or_else(|| blame(isa, text, address, Some(values)))
}

/// As [`with_names`], without saying why not.
#[inline]
pub(crate) fn attempt_with_names(isa: &'static Isa, text: &str, address: u64, values: Values<'_>) -> Option<Parsed> {
    first_match(isa, without_note(text, isa.syntax), address, None, Some(values))
}

/// As [`instruction`], without saying why not, and so without allocating. It can keep to one `encoding`.
#[inline]
pub(crate) fn attempt(isa: &'static Isa, text: &str, address: u64, encoding: Option<u16>) -> Option<Parsed> {
    first_match(isa, without_note(text, isa.syntax), address, encoding, None)
}

#[inline]
fn first_match(
    isa: &'static Isa,
    text: &str,
    address: u64,
    encoding: Option<u16>,
    values: Option<Values<'_>>,
) -> Option<Parsed> {
    let usual = mnemonic::usual(text.as_bytes());
    let mut reader = Reader::new(isa, text, address, Progress::QUIET, values);
    let mut others = mnemonic::others(text.as_bytes(), usual.clone());
    let mut word = usual.or_else(|| others.next())?;
    loop {
        if let Some(forms) = isa.forms_named(&text[word.clone()])
            && let found @ Some(_) = first_form(reader.with_mnemonic(word), forms, encoding)
        {
            return found;
        }
        word = others.next()?;
    }
}

/// Any name is a label, so a form that knows the name as a register or a keyword wins over one that takes a label.
#[inline]
fn first_form(reader: &mut Reader<'_>, forms: List<u16>, encoding: Option<u16>) -> Option<Parsed> {
    let mut with_label: Option<Parsed> = None;
    for index in forms.iter() {
        let form = reader.isa.form(index);
        if encoding.is_some_and(|wanted| form.shape().encoding() != wanted) {
            continue;
        }
        let found = reader.form(form, index);
        match (&found, &mut with_label) {
            (None, _) => {}
            (Some(Parsed { labels: [None, _], .. }), _) => return found,
            (Some(_), Some(first)) => first.has_successor = true,
            (_, None) => with_label = found,
        }
    }
    with_label
}

/// Finding what to blame costs more than reading, so it waits until the text is known to be wrong.
#[cold]
#[inline]
fn blame(isa: &'static Isa, text: &str, address: u64, values: Option<Values<'_>>) -> ParseError {
    let forms_of = |word: &Range<usize>| isa.forms_named(&text[word.clone()]);
    let first = mnemonic::usual(text.as_bytes());
    let mut words = first.clone().into_iter().chain(mnemonic::others(text.as_bytes(), first)).peekable();
    let usual = words.peek().cloned().unwrap_or(0..0);
    // A later word is the mnemonic only if something of a template stands in front of it.
    let known = words.filter_map(|word| Some((word.clone(), forms_of(&word)?))).find_map(|(word, forms)| {
        let mut reader = Reader::new(isa, text, address, Progress::NONE, values);
        first_form(reader.with_mnemonic(word.clone()), forms, None);
        let failure = reader.cursor.failure;
        (word == usual || failure.progress >= Progress::mismatch(word.end)).then_some((word, failure))
    });
    match known {
        Some((word, failure)) => diagnose::failure(isa, text, word, failure),
        None => diagnose::unknown_mnemonic(isa, text, usual),
    }
}
