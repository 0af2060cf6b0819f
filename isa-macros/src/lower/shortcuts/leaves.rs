//! The shortcuts of the types that have no fields: numbers, names and registers.

use std::ops::Range;

use isa_tables::{ANY, Digits, RangeText, ones};

use super::fork::Fork;
use super::hop::{Effect, Hop, Number, Tail, WORD};
use super::rivals::{self, Rivals};
use crate::model::{File, Kind, Sign, Ty, intersect};

/// The parser reads a number of a shortcut into 32 bits.
const NUMBERS: Range<i128> = 0..1 << 32;

pub fn of(ty: &Ty, rivals: Rivals<'_>) -> Vec<Hop> {
    match &ty.kind {
        Kind::Flag => numbers(Tail::Number(Digits::Integer), &[0..2; 1], 0),
        &Kind::Integer { width, bias, sign, .. } => integers(&ty.kind.integers(), width, bias.into(), sign),
        Kind::Modifier { group, allowed } => {
            let all = Spellings::new(group.members.iter().map(|it| &it.spellings), rivals);
            let member = |&at: &usize| all.hops(at, whole(group.members[at].code.into(), group.members[at].context));
            allowed.iter().flat_map(member).collect()
        }
        &Kind::Register { ref file, count, bias, align, .. } => {
            let (numbered, names) = ty.kind.registers();
            let takes_context = count == 0 && file.range.is_some();
            let mut hops = Vec::new();
            // The context of most operands asks for one register or two.
            for own in if takes_context { 1..=2 } else { count.max(1)..=count.max(1) } {
                let context = if takes_context { own } else { ANY };
                hops.append(&mut numbered_registers(file, &numbered, (own, bias, align), context));
            }
            hops.append(&mut named_registers(file, &names, (count, bias), rivals));
            hops
        }
        _ => Vec::new(),
    }
}

fn whole(bits: u64, context: u8) -> Effect {
    Effect { context, ..Effect::decides(u64::MAX, bits) }
}

/// For the numbers of a range, of which the first is stored as `first`, and the last as `last`.
fn number(tail: Tail, range: &Range<i128>, [first, last]: [u64; 2]) -> Hop {
    let number = Number {
        least: range.start as u32,
        spread: (range.end - 1 - range.start) as u32,
        width: (first ^ last).checked_ilog2().map_or(0, |top| top as u8 + 1),
        lows: 1,
        is_negative: last < first,
        ..Number::default()
    };
    Hop {
        tail,
        number,
        stops: if tail == Tail::Number(Digits::Registers) { 0 } else { WORD },
        ..Hop::new(whole(first, ANY))
    }
}

/// For the numbers that are stored with a bias, and without a sign.
fn numbers(tail: Tail, allowed: &[Range<i128>], bias: i128) -> Vec<Hop> {
    let hop = |range: &Range<i128>| number(tail, range, [range.start, range.end - 1].map(|it| (it + bias) as u64));
    intersect(allowed, &((-bias).max(0)..NUMBERS.end)).iter().map(hop).collect()
}

fn integers(allowed: &[Range<i128>], width: u8, bias: i128, sign: Sign) -> Vec<Hop> {
    let unwrapped = i128::from(ones(width)) + 1 - bias;
    // A style may give the upper half of a signed type's bits as a positive number.
    let plain = 0..if sign == Sign::Signed { unwrapped.min(1 << width >> 1) } else { unwrapped };
    let mut hops = numbers(Tail::Number(Digits::Integer), &intersect(allowed, &plain), bias);
    for range in intersect(allowed, &(1 - NUMBERS.end..0)).iter().filter(|_| bias == 0) {
        let stored = [range.end - 1, range.start].map(|it| it as u64 & ones(width));
        let magnitude = number(Tail::Number(Digits::Integer), &(1 - range.end..1 - range.start), stored);
        hops.extend_from_slice(&Fork::text("-", Effect::NONE, &vec![magnitude].into()));
    }
    hops
}

fn numbered_registers(file: &File, allowed: &[Range<i128>], sizes: (u8, i16, u8), context: u8) -> Vec<Hop> {
    let (count, bias, align) = sizes;
    // Inside an expression, other marks could be operators.
    let mark = |text: &str| text.bytes().next().filter(|mark| text.len() == 1 && b":[]{}".contains(mark));
    let (open, tail, range) = match &file.range {
        Some([open, ..]) if open.is_empty() => return Vec::new(),
        Some([open, between, close]) if count > 1 => match (mark(open), mark(between), mark(close)) {
            (Some(_), Some(between), Some(close)) => {
                (&**open, Tail::Number(Digits::Registers), RangeText { count, between, close })
            }
            _ => return Vec::new(),
        },
        _ => ("", Tail::Number(Digits::Register), RangeText::default()),
    };
    let text = format!("{}{open}", file.prefix);
    let is_other = |other: &String| text.to_ascii_lowercase().starts_with(&other.to_ascii_lowercase());
    if text.len() > 8 || !text.is_ascii() || text.contains(' ') || file.other_prefixes.iter().any(is_other) {
        return Vec::new();
    }
    let inside = intersect(allowed, &(0..i128::from(file.numbered) + 1 - i128::from(count)));
    let unaligned = (isa_tables::alignment(count.into(), align.max(file.align)) - 1) as u8;
    let Hop { head, len, .. } = Hop::spelling(text.as_bytes());
    let register = |it: Hop| Hop {
        head,
        len,
        number: Number { range, unaligned, ..it.number },
        effect: Effect { context, ..it.effect },
        ..it
    };
    numbers(tail, &inside, bias.into()).into_iter().map(register).collect()
}

fn named_registers(file: &File, positions: &[usize], (count, bias): (u8, i16), rivals: Rivals<'_>) -> Vec<Hop> {
    let all = Spellings::new(file.names.iter().map(|it| &it.spellings), rivals);
    let prefixes = Vec::from_iter(file.other_prefixes.iter().chain([&file.prefix]).map(|it| squashed(it)));
    let mut hops = Vec::new();
    for &at in positions {
        let name = &file.names[at];
        let own = squashed(&name.spellings[0]);
        let mut rests = prefixes.iter().filter_map(|prefix| own.strip_prefix(prefix));
        let reads_as_numbered = file.numbered > 0 && rests.any(|rest| !rest.starts_with(char::is_alphabetic));
        let has_own_code = file.names.iter().all(|it| it.code != name.code || it.index == name.index);
        if name.index >= file.numbered && has_own_code && !reads_as_numbered {
            let context = if count == 0 && name.count != 0 { name.count } else { ANY };
            let effect = whole((i64::from(name.code) + i64::from(bias)) as u64, context);
            hops.extend(all.hops(at, effect).iter().map(|it| Hop { names_register: true, ..it.clone() }));
        }
    }
    hops
}

/// A spelling without what the parser lets vary.
fn squashed(text: &str) -> String {
    text.to_ascii_lowercase().replace([' ', ','], "")
}

/// Names, of which the parser takes the longest that is next.
struct Spellings<'m> {
    /// Each squashed, as it is, and with the number of its name. They are sorted.
    sorted: Vec<(String, &'m str, usize)>,
    printed: Vec<&'m str>,
    rivals: Rivals<'m>,
    end: Fork,
}

impl<'m> Spellings<'m> {
    fn new(names: impl Iterator<Item = &'m Vec<String>>, rivals: Rivals<'m>) -> Self {
        let mut all = Self { sorted: Vec::new(), printed: Vec::new(), rivals, end: Fork::end() };
        for (at, spellings) in names.enumerate() {
            all.printed.push(&spellings[0]);
            all.sorted.extend(spellings.iter().map(|it| (squashed(it), &**it, at)));
        }
        all.sorted.sort_unstable();
        all
    }

    fn hops(&self, name: usize, effect: Effect) -> Vec<Hop> {
        let text = self.printed[name];
        let own = squashed(text);
        let alike =
            self.sorted[self.sorted.partition_point(|it| it.0 < own)..].iter().take_while(|it| it.0.starts_with(&own));
        let others = Vec::from_iter(
            alike.filter(|it| (it.1, it.2) != (text, name)).map(|it| rivals::name(it.1, &rivals::accept())),
        );
        // A shorter spelling that ends in a gap may still end later.
        let ends_in_gap = |it: &(String, &str, usize)| it.1.ends_with([' ', ',']) && own.starts_with(&it.0);
        let hops =
            if self.sorted.iter().any(ends_in_gap) { Fork::default() } else { Fork::text(text, effect, &self.end) };
        if others.is_empty() {
            hops.to_vec()
        } else {
            self.rivals.beat(&rivals::either(others.into_iter()), &hops).to_vec()
        }
    }
}
