//! The offsets and the symbols' numbers in attributes, in the call graph and in the headers of sections.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use isa_core::Label;
use isa_core::module::{Error, Link, Module, Side, Slot};
use isa_kernel::follow::Follower;

use super::super::file::{CALL_GRAPH, PROTOTYPES, pairs};
use super::super::records::{self, Record, Shape};
use super::{Jumps, is_boundary};

#[derive(Default)]
pub(super) struct Found {
    /// By the section of their code.
    pub(super) jumps: BTreeMap<usize, Jumps>,
    /// Why no code at all may move.
    pub(super) unknown: Option<String>,
}

fn symbol(module: &Module, number: u32) -> Option<Label> {
    Some(module.symbols.get((number as usize).checked_sub(1)?)?.label)
}

fn hold_symbol(follower: &mut Follower<'_>, section: usize, offset: usize, number: u32) {
    if let Some(label) = symbol(follower.module, number) {
        follower.hold(section, offset, Slot::Data(4), records::number_of(label));
    }
}

pub(super) fn follow(follower: &mut Follower<'_>, index: usize, found: &mut Found) -> Result<(), Error> {
    let section = &follower.module.sections[index];
    if matches!(section.kind, CALL_GRAPH | PROTOTYPES) {
        for (offset, [first, second], is_string) in Vec::from_iter(pairs(section)) {
            hold_symbol(follower, index, offset, first);
            hold_symbol(follower, index, offset + 4, if is_string { 0 } else { second });
        }
    } else if let Link::Number(number) = section.info
        && section.is_code()
        && let Some(label) = symbol(follower.module, number)
    {
        follower.module.sections[index].info = Link::Symbol(label);
    }
    let code = records::code_of(follower.module, index);
    for record in records::read(follower.module, index)?.iter().filter(|record| !record.words.is_empty()) {
        let known = records::known(record.attribute);
        if known.and_then(|(_, shape)| hold(follower, index, record, shape, found)).is_none() {
            let reason = match known {
                Some((name, _)) => format!("the attribute {name} has what is no offset of an instruction"),
                None => format!("the attribute {:#x} is not known, and may hold offsets", record.attribute),
            };
            match code {
                Some(code) => follower.pin(code, || reason),
                None => _ = found.unknown.get_or_insert(reason),
            }
        }
    }
    Ok(())
}

fn hold(follower: &mut Follower<'_>, index: usize, record: &Record, shape: Shape, found: &mut Found) -> Option<()> {
    let words = &record.words;
    let code = records::code_of(follower.module, index);
    let mut offset = |word: usize, side: Side| {
        let code = code?;
        let offset = Some(*words.get(word)? as usize).filter(|&at| is_boundary(follower.module, code, at))?;
        let value = follower.offset(code, offset, side);
        follower.hold(index, record.place(word), Slot::Data(4), value);
        Some(offset)
    };
    let mut every = |step: usize, first: usize| {
        (first..words.len()).step_by(step).try_for_each(|word| offset(word, Side::Instruction).map(drop))
    };
    match shape {
        Shape::Plain => {}
        Shape::OfSymbol => hold_symbol(follower, index, record.place(0), words[0]),
        Shape::Symbols => (0..words.len()).for_each(|at| hold_symbol(follower, index, record.place(at), words[at])),
        Shape::Offsets(step) if words.len().is_multiple_of(step) => every(step, 0)?,
        Shape::Annotations if words.chunks(2).all(|pair| matches!(pair, [1 | 2, _])) => every(2, 1)?,
        // Other kinds have other lengths.
        Shape::RegisterMaps
            if words
                .chunks(3)
                .all(|it| matches!(it, [_, kind, _] if matches!(*kind as u16, 0x201 | 0x202 | 0x502))) =>
        {
            every(3, 0)?
        }
        Shape::Offsets(_) | Shape::Annotations | Shape::RegisterMaps => return None,
        Shape::KindAndOffsets => every(1, 1)?,
        Shape::Jumps => {
            let mut start = 0;
            while start < words.len() {
                let jump = offset(start, Side::Instruction)?;
                let targets = start + 3..(start + 3).checked_add(*words.get(start + 2)? as usize)?;
                start = targets.end;
                let targets = targets.map(|word| offset(word, Side::Start)).collect::<Option<_>>()?;
                found.jumps.entry(code?).or_default().insert(jump, targets);
            }
        }
    }
    Some(())
}
