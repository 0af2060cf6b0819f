//! Makes `.ze_info` true of the code.

use alloc::format;
use alloc::vec::Vec;

use isa_core::Register;
use isa_core::module::{Error, Evaluator, Fixup, Module, Piece, Slot, Value};
use isa_kernel::follow::{data_ranges, instructions};

use super::info::{CODE_OFFSET, Entry, Info, START_ALIGNMENT};
use crate::{Field, Opcode, Wait, XeHpg};

/// The kernel that only holds the functions which others call, and whose needs those have.
const FUNCTIONS_KERNEL: &str = "Intel_Symbol_Table_Void_Program";

/// What the driver must provide for some code.
#[derive(Default)]
struct Needs {
    barrier: bool,
    dpas: bool,
    /// The end of the highest range of registers, and the offset of an instruction that has it.
    registers: (u32, usize),
}

impl Needs {
    fn of(code: &[u8], data: &[core::ops::Range<usize>]) -> Self {
        let mut needs = Self::default();
        let file = r![0].range().file();
        for (offset, instruction) in instructions::<XeHpg>(code, 0..code.len(), data) {
            needs.barrier |=
                instruction.opcode() == Opcode::Sync && instruction.get(Field::Wait) == Some(Wait::Barrier);
            needs.dpas |= matches!(instruction.opcode(), Opcode::Dpas | Opcode::Dpasw);
            let ranges = instruction.accesses().into_iter().map(|access| access.registers);
            let highest = ranges.filter(|range| range.file() == file).map(|range| range.index() + range.count()).max();
            needs.registers = needs.registers.max((highest.unwrap_or(0), offset));
        }
        needs
    }
}

/// The text that gives a kernel's environment a key that the code needs, unless it has that.
fn declare(info: &Info<'_>, kernel: &Entry<'_>, key: &str, value: &str) -> Result<Option<Piece>, Error> {
    let refuse = || kernel.environment.error(&format!("the code of `{:.200}` needs `{key}: {value}`", kernel.name));
    if let Some(stated) = kernel.environment.text_of(key) {
        return if matches!(stated, "0" | "false") { Err(refuse()) } else { Ok(None) };
    }
    let first = kernel.environment.entries().next().map_or(0, |[key, _]| key.range.start);
    let indent = info.text.get(..first).and_then(|before| before.rsplit('\n').next());
    let indent = indent.filter(|indent| indent.bytes().all(|byte| byte == b' ')).ok_or_else(refuse)?;
    Ok(Some(Piece { range: first..first, bytes: format!("{key}: {value}\n{indent}").into(), ..Piece::default() }))
}

/// The digits for a fixup of the kind [`CODE_OFFSET`], in the description of the kernel whose section is `code`.
fn offset(module: &Module, info: &Info<'_>, fixup: &Fixup, value: Value, code: usize) -> Result<Piece, Error> {
    let place = value.plus.filter(|_| value.minus.is_none() && value.addend == 0).and_then(|it| module.place(it));
    let refuse = |why: &str| module.error_at(info.section, fixup.offset, fixup.span.clone(), why);
    let place = (place.filter(|place| place.section == code))
        .ok_or_else(|| refuse("expected a number, or a label in this kernel's code"))?;
    if !place.offset.is_multiple_of(START_ALIGNMENT) {
        return Err(refuse("threads start at multiples of 64 bytes; put `.balign 64` in front of this label"));
    }
    let digits = info.text.as_bytes()[fixup.offset..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    Ok(Piece {
        range: fixup.offset..fixup.offset + digits,
        bytes: format!("{}", place.offset).into(),
        fixups: [Fixup { offset: 0, ..fixup.clone() }].into(),
        ..Piece::default()
    })
}

/// Writes the offsets of labels, and adds the keys for barriers and `dpas` where the code has them.
pub(super) fn settle(module: &mut Module) -> Result<(), Error> {
    let Some(info) = Info::of(module)? else { return Ok(()) };
    let data = data_ranges(module);
    let section = &module.sections[info.section];
    let mut evaluator = Evaluator::new(module);
    let mut pieces = Vec::new();
    for (kernel, code) in info.kernels(module)? {
        for node in kernel.starts() {
            match section.fixups_at(node.range.start) {
                [fixup @ Fixup { slot: Slot::Relocation(CODE_OFFSET), .. }] => {
                    pieces.push(offset(module, &info, fixup, evaluator.value(&fixup.aim.to_expression())?, code)?);
                }
                _ => _ = node.number()?,
            }
        }
        let needs = Needs::of(&module.sections[code].bytes, &data[code]);
        let registers = kernel.registers()?;
        if needs.registers.0 > registers {
            let why = format!("this uses r{}, and the kernel has {registers} registers", needs.registers.0 - 1);
            return Err(module.error_at(code, needs.registers.1, 0..0, &why));
        }
        for (is_needed, key, value) in [(needs.barrier, "barrier_count", "1"), (needs.dpas, "has_dpas", "true")] {
            if is_needed && kernel.name != FUNCTIONS_KERNEL {
                pieces.extend(declare(&info, &kernel, key, value)?);
            }
        }
    }
    if pieces.iter().map(|piece| piece.fixups.len()).sum::<usize>() != section.fixups.len() {
        return Err(Error::new("`.ze_info` can hold a label only where it says where threads start"));
    }
    pieces.sort_by_key(|piece| piece.range.start);
    let index = info.section;
    module.splice(index, pieces).map(drop)
}
