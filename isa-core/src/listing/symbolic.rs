//! An instruction that has names among its operands, from text to bits and back.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::ops::Range;

use super::names::Symbolic;
use super::scan::first_word;
use crate::declared::{Isa, Target};
use crate::encode::literal::{self, STAND_INS};
use crate::instruction::Instruction;
use crate::module::{Expression, Operator, Slot, Term};
use crate::parse::{self, ParseError, Parsed};
use crate::text::{Cursor, Text, Wanted};

/// A value that is not known yet, where it goes, and its text.
pub(super) type Unknown = (Slot, Expression, Range<usize>);

/// Each place in the text has a stand-in of its own, so that the bits say which of them was taken.
#[inline]
fn stand_in(round: usize, start: usize) -> u32 {
    STAND_INS[round] + start as u32
}

/// Reads an instruction that cannot be read without the values of names.
#[inline]
pub(super) fn read(
    isa: &'static Isa,
    text: &str,
    address: u64,
    symbolic: &Symbolic<'_>,
) -> Result<(Parsed, Vec<Unknown>), ParseError> {
    let seen = RefCell::new(Vec::new());
    let round = Cell::new(0);
    let takes_unknowns = Cell::new(false);
    let values = |cursor: &mut Cursor<'_>, wanted: Wanted| {
        let start = cursor.at;
        if wanted == Wanted::Symbol {
            let (names, module) = &*symbolic.scope.borrow();
            return names.is_capital_symbol(first_word(&text[start..]), module).then_some(0);
        }
        let [open, close] = isa.syntax.label;
        let is_wrapped = !open.is_empty() && cursor.eat(open);
        cursor.at = cursor.after_blanks(cursor.at);
        // Where operators belong to the templates, an expression stands in brackets.
        let is_open = isa.syntax.expressions || is_wrapped || wanted == Wanted::Place;
        let value = if is_open { cursor.expression(symbolic, 0) } else { cursor.operand(symbolic) }?;
        (!is_wrapped || cursor.eat(close)).then_some(())?;
        match value.as_number() {
            Some(number) => (wanted == Wanted::Number).then_some(number),
            None if !takes_unknowns.get() => None,
            None => {
                seen.borrow_mut().push((start..cursor.at, value));
                Some(stand_in(round.get(), start).into())
            }
        }
    };
    // Any word can be an unknown name, such as the register of `-v1`, so first none is.
    if let Some(parsed) = parse::attempt_with_names(isa, text, address, &values) {
        return Ok((parsed, Vec::new()));
    }
    takes_unknowns.set(true);
    let mut parsed = parse::with_names(isa, text, address, &values)?;
    let first = seen.take();
    let mut unknowns = Vec::new();
    if first.is_empty() {
        return Ok((parsed, unknowns));
    }
    for it in parsed.labels.iter().flatten() {
        let slot = Slot::Branch { branch: it.branch, may_grow: parsed.has_successor };
        let value = first.iter().find(|(span, _)| *span == (it.start..it.end));
        unknowns.extend(value.map(|(span, value)| (slot, value.clone(), span.clone())));
    }
    round.set(1);
    let again = parse::attempt_with_names(isa, text, address, &values).filter(|again| again.form == parsed.form);
    if again.is_some_and(|again| again.bits == parsed.bits) {
        return Ok((parsed, unknowns));
    }
    let found = first.iter().find_map(|(span, value)| {
        let at = literal::position([parsed.bits, again?.bits], [0, 1].map(|round| stand_in(round, span.start)))?;
        Some((at, span, value))
    });
    let Some((at, span, value)) = found else {
        let message = "a value that is not known by this line needs 32 bits of its own in the instruction".into();
        return Err(ParseError { span: first.last().map_or(0..text.len(), |(span, _)| span.clone()), message });
    };
    let subtracts = value.terms().iter().any(|term| matches!(term, Term::Operator(Operator::Subtract)));
    let is_relative = !subtracts && isa.dialect.is_some_and(|dialect| dialect.has_relative_literals());
    unknowns.push((Slot::Literal { at, is_signed: true, is_relative }, value.clone(), span.clone()));
    parsed.bits = literal::cleared(parsed.bits, at);
    Ok((parsed, unknowns))
}

impl<T: Target> Instruction<T> {
    /// The slot of each place that it names, with the distance from its own start. A compacted branch has none.
    pub fn branch_slots(&self) -> impl Iterator<Item = (Slot, i64)> + use<T> {
        let is_compact = self.is_compact();
        let slot = |branch| Slot::Branch { branch, may_grow: true };
        self.offsets()
            .filter(move |_| !is_compact)
            .filter_map(move |(field, distance)| Some((slot(field.branch()?), distance)))
    }

    /// Its exact text with an expression, as a source has it, in each of these slots. `None` if it has no such text.
    pub fn text_with(&self, syntax: T::Syntax, slots: &[(Slot, &str)]) -> Option<String> {
        let isa = T::tables(syntax);
        let [open, close] = isa.syntax.label;
        let mut bytes = self.stored().to_le_bytes();
        let mut targets = Vec::new();
        let mut words = Vec::new();
        for (&(slot, value), number) in slots.iter().zip(u64::from(STAND_INS[1])..) {
            match slot {
                Slot::Branch { branch, .. } => {
                    // Two labels may lie at one place, so each field gets a distance of its own.
                    let unit = branch.offset.distance(1) - branch.offset.distance(0);
                    let distance = branch.offset.distance(0) + unit * 16 * (targets.len() as i64 + 1);
                    let distance = [distance, branch.offset.distance(0)]
                        .into_iter()
                        .find(|&it| branch.patch(&mut bytes, it).is_some())?;
                    targets.push((distance as u64, number));
                    words.push((format!("L{number}"), value.to_string()));
                }
                Slot::Literal { at, .. } => {
                    bytes.get_mut(usize::from(at)..usize::from(at) + 4)?.copy_from_slice(&STAND_INS[0].to_le_bytes());
                    let [open, close] = if isa.syntax.expressions {
                        ["", ""]
                    } else if open.is_empty() {
                        ["(", ")"]
                    } else {
                        [open, close]
                    };
                    words.push((format!("{:#x}", STAND_INS[0]), format!("{open}{value}{close}")));
                }
                Slot::Data(_) | Slot::Relocation(_) => return None,
            }
        }
        let changed =
            Self::decode(&bytes).ok().filter(|it| it.form_index() == self.form_index() && it.size() == self.size())?;
        let mut text = Text::new();
        text.exact = true;
        let labels =
            |address: u64| targets.iter().find(|(distance, _)| *distance == address).map(|(_, number)| *number);
        changed.write_line((isa, 0, Some(&labels)), &mut text);
        let line = Some(text.as_str()).filter(|line| !line.starts_with('.'))?;
        // All are found before any is replaced, because a name may look like a stand-in.
        let lower = line.to_ascii_lowercase();
        let find = |(word, value): (String, String)| Some((lower.find(&word.to_ascii_lowercase())?, word.len(), value));
        let mut places = words.into_iter().map(find).collect::<Option<Vec<_>>>()?;
        places.sort_by_key(|(start, ..)| usize::MAX - start);
        let mut line = String::from(line);
        places.iter().for_each(|(start, len, value)| line.replace_range(*start..start + len, value));
        Some(line)
    }
}
