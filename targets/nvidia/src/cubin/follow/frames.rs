//! The ranges and the steps of DWARF's call frame information, as ptxas writes it: in the format of 64 bits.

use alloc::vec::Vec;

use isa_core::module::{Expression, Operator, Side, Slot};
use isa_kernel::follow::Follower;

use super::{Aims, is_boundary};

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Reader<'_> {
    fn number(&mut self, size: usize) -> Option<u64> {
        let bytes = self.bytes.get(self.at..)?.get(..size)?;
        self.at += size;
        Some(bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    fn leb128(&mut self) -> Option<u64> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.number(1)?;
            number |= (byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    /// Reads an instruction. If that advances the location, it stops at the operand and gives its size.
    fn instruction(&mut self) -> Option<Option<u8>> {
        let (numbers, has_block) = match self.number(1)? {
            operation @ 2..=4 => return Some(Some(1 << (operation - 2))),
            0 | 0x0a | 0x0b | 0x40 | 0xc0.. => (0, false),
            0x06..=0x08 | 0x0d | 0x0e | 0x13 | 0x80..0xc0 => (1, false),
            0x05 | 0x09 | 0x0c | 0x11 | 0x12 | 0x14 | 0x15 => (2, false),
            0x0f => (0, true),
            0x10 | 0x16 => (1, true),
            _ => return None,
        };
        (0..numbers).try_for_each(|_| self.leb128().map(drop))?;
        if has_block {
            self.at = usize::try_from(self.leb128()?).ok()?.checked_add(self.at)?;
        }
        Some(None)
    }
}

/// A distance in code, which so many bytes at an offset hold.
struct Distance {
    offset: usize,
    size: u8,
    code: usize,
    from: usize,
    to: usize,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// From the start of the section to that of a function.
    Start,
    /// From there to its end.
    Length,
    /// To where the frame changes, in units of so many bytes.
    Step(u32),
}

fn distances(bytes: &[u8], section: usize, aims: &Aims) -> Option<Vec<Distance>> {
    let mut all = Vec::new();
    let mut unit = None;
    let mut start = 0;
    while start < bytes.len() {
        let mut reader = Reader { bytes, at: start };
        reader.number(4).filter(|&mark| mark == u32::MAX.into())?;
        start = usize::try_from(reader.number(8)?).ok()?.checked_add(reader.at)?;
        reader.bytes = bytes.get(..start)?;
        if reader.number(8)? == u64::MAX {
            // Version 3, without augmentation.
            reader.number(2).filter(|&version| version == 3)?;
            let own = u32::try_from(reader.leb128()?).ok().filter(|&own| own != 0)?;
            (*unit.get_or_insert(own) == own).then_some(())?;
            continue;
        }
        let aim = aims.get(&(section, reader.at));
        // nvlink clears the entries of the functions that it leaves out.
        let [address, len] = [reader.number(8)?, reader.number(8)?];
        if aim.is_none() && len == 0 {
            continue;
        }
        let &(code, mut from) = aim?;
        // These bytes are the addend of a `.rel` entry, and some versions of ptxas repeat that of a `.rela` entry
        // there.
        if address == from as u64 {
            all.push(Distance { offset: reader.at - 16, size: 8, code, from: 0, to: from, kind: Kind::Start });
        }
        let to = from.checked_add(len.try_into().ok()?)?;
        all.push(Distance { offset: reader.at - 8, size: 8, code, from, to, kind: Kind::Length });
        while reader.at < start {
            let Some(size) = reader.instruction()? else { continue };
            let offset = reader.at;
            // A step back wraps around at 32 bits.
            let step = (reader.number(size.into())? as u32).checked_mul(unit?)?;
            let to = (from as u32).wrapping_add(step) as usize;
            all.push(Distance { offset, size, code, from, to, kind: Kind::Step(unit?) });
            from = to;
        }
    }
    Some(all)
}

/// Follows all of a section, or nothing of it.
pub(super) fn follow(follower: &mut Follower<'_>, section: usize, aims: &Aims) -> Option<()> {
    let all = distances(&follower.module.sections[section].bytes, section, aims)?;
    all.iter().all(|it| is_boundary(follower.module, it.code, it.to)).then_some(())?;
    for Distance { offset, size, code, from, to, kind } in all.into_iter().filter(|it| it.from != it.to) {
        let end = follower.label(code, to, if kind == Kind::Length { Side::End } else { Side::Start });
        let start = follower.label(code, from, if kind == Kind::Start { Side::End } else { Side::Start });
        let mut value = Expression::from(end) - start;
        if to < from {
            value = value.then(Operator::And, i64::from(u32::MAX));
        }
        if let Kind::Step(unit) = kind {
            value = value.then(Operator::Divide, i64::from(unit));
        }
        follower.hold(section, offset, Slot::Data(size), value);
    }
    Some(())
}
