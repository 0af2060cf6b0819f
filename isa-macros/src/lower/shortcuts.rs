//! The usual spellings of a type's values, which the parser takes in one step.
//!
//! A shortcut must give just what reading the type would. So it passes a union or a layout only if nothing that comes
//! earlier there starts like it, and only through a case that has one field and checks nothing.

use std::ops::Range;

use isa_tables::{ANY, Packed, RangeText, Style, Tail, ones, scatter};

use super::starts::Starts;
use crate::model::{Case, File, Kind, Place, Sign, Step, Ty, Usage, intersect};

/// The parser reads a number from one word of text.
const NUMBERS: Range<i128> = 0..10_000_000;

/// What `isa_tables::Shortcut` has.
#[derive(Clone)]
pub struct Shortcut {
    pub text: String,
    pub tail: Tail,
    pub range: RangeText,
    pub least: u32,
    pub spread: u32,
    pub unaligned: u8,
    pub low: u8,
    pub value: Packed,
}

fn is_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// A spelling without what the parser lets vary.
fn squashed(text: &str) -> String {
    text.to_ascii_lowercase().split([' ', ',']).fold(String::new(), |all, word| {
        if all.ends_with(is_word) && word.starts_with(is_word) { all + " " + word } else { all + word }
    })
}

/// Whether text that has this spelling, as a whole word, could also be read as another.
fn is_continued(text: &str, all: &[String]) -> bool {
    let own = squashed(text);
    let is_open = |rest: &&str| !(own.ends_with(is_word) && rest.starts_with(is_word));
    own.is_empty() || all.iter().filter_map(|other| other.strip_prefix(&own)).filter(is_open).count() > 1
}

impl Shortcut {
    fn new(text: &str, tail: Tail, value: Packed) -> Self {
        Self { text: text.into(), tail, range: RangeText::default(), least: 0, spread: 0, unaligned: 0, low: 0, value }
    }

    /// For a spelling, unless the parser has to weigh it against the `others`.
    fn name(text: &str, others: &[String], bits: u64, context: u8) -> Option<Self> {
        let tail = if text.ends_with(is_word) { Tail::Break } else { Tail::Anything };
        let value = Packed { context, ..Packed::whole(bits) };
        let is_clear = !text.ends_with(' ') && !is_continued(text, others);
        is_clear.then(|| Self::new(text, tail, value))
    }

    /// For the numbers that are stored with a bias, and without a sign.
    fn numbers(text: &str, tail: Tail, allowed: &[Range<i128>], bias: i128) -> Vec<Self> {
        let shortcut = |range: Range<i128>| Self {
            least: range.start as u32,
            spread: (range.end - 1 - range.start) as u32,
            ..Self::new(text, tail, Packed::whole((range.start + bias) as u64))
        };
        intersect(allowed, &((-bias).max(0)..NUMBERS.end)).into_iter().map(shortcut).collect()
    }

    fn is_rivalled_by(&self, earlier: Starts) -> bool {
        match self.text.bytes().next() {
            Some(first) => first == b' ' || earlier.admits(first),
            None => (b'0'..=b'9').any(|digit| earlier.admits(digit)),
        }
    }

    /// With its value at a place, if the number stays in one piece there.
    fn placed(&self, place: &Place) -> Option<Self> {
        let Packed { bits, known, context } = self.value;
        let last = bits + (u64::from(self.spread) << self.low);
        let width = ((bits ^ last) >> self.low).checked_ilog2().map_or(0, |top| top as u8 + 1);
        let pieces = place.pieces();
        let [low, _, at] = *pieces.iter().find(|&&[_, len, at]| at <= self.low && self.low + width <= at + len)?;
        let (constant_mask, constant) = place.constants();
        let is_plain = place.copy.is_none() && place.inverted() == 0 && place.mask == scatter(&pieces, u64::MAX);
        let value = Packed { bits: scatter(&pieces, bits) as u64, known: scatter(&pieces, known) as u64, context };
        let fits = is_plain && (bits ^ constant) & constant_mask & known == 0;
        fits.then(|| Self { low: low + self.low - at, value, ..self.clone() })
    }
}

/// Those of a type. `inner` gives those of a type inside it.
pub fn of(ty: &Ty, inner: &mut dyn FnMut(&Ty) -> Vec<Shortcut>) -> Vec<Shortcut> {
    match &ty.kind {
        Kind::Flag => Shortcut::numbers("", Tail::Integer, &[0..2; 1], 0),
        &Kind::Integer { width, bias, sign, .. } => {
            let unwrapped = 0..i128::from(ones(width)) + 1 - i128::from(bias);
            // A style may give the upper half of a signed type's bits as a positive number.
            let plain = 0..if sign == Sign::Signed { unwrapped.end.min(1 << width >> 1) } else { unwrapped.end };
            Shortcut::numbers("", Tail::Integer, &intersect(&ty.kind.integers(), &plain), bias.into())
        }
        Kind::Modifier { group, allowed } => {
            let all = Vec::from_iter(group.members.iter().flat_map(|it| &it.spellings).map(|it| squashed(it)));
            let members = allowed.iter().map(|&at| &group.members[at]);
            members.filter_map(|it| Shortcut::name(&it.spellings[0], &all, it.code.into(), it.context)).collect()
        }
        &Kind::Register { ref file, count, bias, align, .. } => {
            let (numbered, names) = ty.kind.registers();
            // The context of most operands asks for one register or two.
            let counts = if count == 0 && file.range.is_some() { 1..=2 } else { count.max(1)..=count.max(1) };
            let numbers = counts.flat_map(|own| {
                let context = if count == 0 && file.range.is_some() { own } else { ANY };
                let with_context = move |it: Shortcut| Shortcut { value: Packed { context, ..it.value }, ..it };
                numbered_registers(file, &numbered, (own, bias, align)).into_iter().map(with_context)
            });
            numbers.chain(named_registers(file, &names, count, bias)).collect()
        }
        Kind::Input(ty) => inner(ty),
        Kind::Union(members) => first_numbers(members.iter().map(|it| (Starts::ty(it), inner(it)))),
        Kind::Layout { cases, .. } => {
            let with_text = cases.iter().filter(|case| !case.frame.steps.is_empty());
            first_numbers(with_text.map(|case| (Starts::steps(&case.frame.steps), passed_on(case, inner))))
        }
        Kind::List { .. } | Kind::Offset { .. } | Kind::Custom { .. } => Vec::new(),
    }
}

/// Of alternatives that are tried in order. Names stay with their own type, which keeps the tables small.
fn first_numbers(alternatives: impl Iterator<Item = (Starts, Vec<Shortcut>)>) -> Vec<Shortcut> {
    let mut all = Vec::new();
    let mut earlier = Starts::NOTHING;
    for (starts, shortcuts) in alternatives {
        let has_number = |it: &Shortcut| !matches!(it.tail, Tail::Anything | Tail::Break);
        all.extend(shortcuts.into_iter().filter(|it| has_number(it) && !it.is_rivalled_by(earlier)));
        earlier = earlier.or(starts);
    }
    all
}

/// Those of a case that only passes one field on.
fn passed_on(Case { frame, context, .. }: &Case, inner: &mut dyn FnMut(&Ty) -> Vec<Shortcut>) -> Vec<Shortcut> {
    let [Step::Field(field, Style::PLAIN)] = &frame.steps[..] else { return Vec::new() };
    let checks = !frame.when.is_empty() || !frame.rules.is_empty() || field.given.is_some();
    if checks || matches!(field.usage, Usage::View) || frame.fixed & field.place.mask != 0 {
        return Vec::new();
    }
    let in_case = |it: Shortcut| {
        let bits = it.value.bits | (frame.default & !field.place.mask) as u64;
        let context = if *context == ANY { it.value.context } else { *context };
        Shortcut { value: Packed { bits, known: it.value.known | frame.fixed as u64, context }, ..it }
    };
    inner(&field.ty).iter().filter_map(|it| it.placed(&field.place)).map(in_case).collect()
}

fn numbered_registers(file: &File, allowed: &[Range<i128>], (count, bias, align): (u8, i16, u8)) -> Vec<Shortcut> {
    // Inside an expression, other marks could be operators.
    let mark = |text: &str| text.bytes().next().filter(|mark| text.len() == 1 && b":[]{}".contains(mark));
    let (open, tail, range) = match &file.range {
        Some([open, ..]) if open.is_empty() => return Vec::new(),
        Some([open, between, close]) if count > 1 => match (mark(open), mark(between), mark(close)) {
            (Some(_), Some(between), Some(close)) => (&**open, Tail::Registers, RangeText { count, between, close }),
            _ => return Vec::new(),
        },
        _ => ("", Tail::Register, RangeText::default()),
    };
    let text = format!("{}{open}", file.prefix);
    if file.other_prefixes.iter().any(|other| text.to_ascii_lowercase().starts_with(&other.to_ascii_lowercase())) {
        return Vec::new();
    }
    let inside = intersect(allowed, &(0..i128::from(file.numbered) + 1 - i128::from(count)));
    let unaligned = (u32::from(count).next_power_of_two().min(align.max(file.align).into()) - 1) as u8;
    Shortcut::numbers(&text, tail, &inside, bias.into())
        .into_iter()
        .map(|it| Shortcut { range, unaligned, ..it })
        .collect()
}

fn named_registers(file: &File, positions: &[usize], count: u8, bias: i16) -> Vec<Shortcut> {
    let all = Vec::from_iter(file.names.iter().flat_map(|it| &it.spellings).map(|it| squashed(it)));
    let prefixes = Vec::from_iter(file.other_prefixes.iter().chain([&file.prefix]).map(|it| squashed(it)));
    let reads_as_numbered = |text: &str| {
        let text = squashed(text);
        let mut rests = prefixes.iter().filter_map(|prefix| text.strip_prefix(prefix));
        file.numbered > 0 && rests.any(|rest| !rest.starts_with(|next: char| next.is_ascii_alphabetic()))
    };
    let names = positions.iter().map(|&at| &file.names[at]).filter(|name| {
        let has_own_code = file.names.iter().all(|it| it.code != name.code || it.index == name.index);
        name.index >= file.numbered && has_own_code && !reads_as_numbered(&name.spellings[0])
    });
    let shortcuts = names.filter_map(|name| {
        let context = if count == 0 && name.count != 0 { name.count } else { ANY };
        Shortcut::name(&name.spellings[0], &all, (i64::from(name.code) + i64::from(bias)) as u64, context)
    });
    shortcuts.collect()
}
