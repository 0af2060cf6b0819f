//! The registers that an instruction reads and writes, and what for.

use alloc::vec::Vec;
use core::ops::Range;

use isa_core::{Access, Extent, Instruction, Operand, RegisterRange, Role};
use isa_kernel::graph::Graph;

use super::tags::*;
use super::words::words;
use crate::code_object::Processor;
use crate::{Class, property};

// All registers in one range of numbers. The scalar ones have their codes.
pub const VCC_PAIR: Range<u16> = 106..108;
const EXEC_PAIR: Range<u16> = 126..128;
const TTMPS: u16 = 128;
pub const SCC: u16 = 144;
const SETTINGS: u16 = 192;
const VGPRS: u16 = 256;
const AGPRS: u16 = 512;
pub const REGISTERS: u16 = 768;

/// The codes of `src_vccz`, `src_execz` and `src_lds_direct`.
const DERIVED_SOURCES: [u32; 3] = [251, 252, 254];
// Hardware registers, and a bit of the first.
const MODE: u8 = 1;
const TRAPSTS: u8 = 3;
const VSKIP_BIT: u8 = 28;

/// The code of the scalar register that has this number here.
pub fn scalar_code(register: u16) -> u16 {
    if register < TTMPS { register } else { register - TTMPS + VCC_PAIR.end }
}

/// A read or a write of some registers.
#[derive(Clone, Debug)]
pub struct Use {
    /// Its instruction's too.
    pub tags: Tags,
    pub registers: Range<u16>,
    /// Its index among the instruction's accesses, which a hardware register has not.
    pub access: Option<u8>,
}

impl Use {
    /// Whether it has one of these tags.
    pub fn has(&self, tags: Tags) -> bool {
        self.tags & tags != 0
    }

    pub fn overlaps(&self, other: &Range<u16>) -> bool {
        self.registers.start < other.end && other.start < self.registers.end
    }

    /// Makes it reach all that an index can, which is never negative.
    pub fn widen<T: Processor>(&mut self) {
        let end = match self.registers.start {
            AGPRS.. => REGISTERS,
            VGPRS.. => AGPRS,
            TTMPS.. => SCC,
            _ => T::TRAITS.most_scalars() as u16,
        };
        self.registers.end = self.registers.end.max(end);
    }

    pub fn access<'g, T: Processor>(&self, graph: &'g Graph<'_, T>, index: usize) -> Option<&'g Access> {
        graph.accesses(index).get(usize::from(self.access?))
    }

    /// Its registers as the instruction at `index` names them.
    pub fn named<T: Processor>(&self, graph: &Graph<'_, T>, index: usize) -> Option<RegisterRange> {
        self.access(graph, index).map(|access| access.registers)
    }

    /// What it does, as in "reads `v1`".
    pub fn describe<T: Processor>(&self, graph: &Graph<'_, T>, index: usize) -> impl core::fmt::Display {
        let verb = if self.has(WRITES) { "writes" } else { "reads" };
        let access = self.access(graph, index).copied();
        let len = self.registers.len();
        words(move |f| match access {
            Some(Access { registers, .. }) if len > registers.count() as usize => {
                write!(f, "{verb} `{registers}`, or a register after it,")
            }
            Some(Access { registers, .. }) => write!(f, "{verb} `{registers}`"),
            None => write!(f, "{verb} its hardware register"),
        })
    }
}

/// Adds the uses of an instruction that has the tags `own`.
pub fn add<T: Processor>(uses: &mut Vec<Use>, instruction: &Instruction<T>, own: Tags, accesses: &[Access]) {
    for (at, access) in accesses.iter().enumerate() {
        let Some(Use { tags, registers, .. }) = use_of(instruction, own, access) else { continue };
        let mut add =
            |role: Tags| uses.push(Use { tags: tags | role, registers: registers.clone(), access: Some(at as u8) });
        if access.role != Role::Write {
            add(READS | purpose::<T>(instruction, tags, access, accesses));
        }
        if access.role != Role::Read {
            add(WRITES);
        }
    }
}

/// The registers of an access, unless no instruction writes them.
fn use_of<T: Processor>(instruction: &Instruction<T>, own: Tags, access: &Access) -> Option<Use> {
    let index = access.registers.index() as u16;
    let (first, end, file) = match access.registers.file() {
        "Vgpr" => (VGPRS + index, AGPRS, VGPR),
        "Sgpr" if index < TTMPS => (index, TTMPS, SGPR),
        "Agpr" => (AGPRS + index, REGISTERS, VGPR | AGPR),
        "Ttmp" => (TTMPS + index, SCC, SGPR),
        "Status" => (SCC, SCC + 1, 0),
        _ => return None,
    };
    let up_to = |count: u16| first..(first + count).min(end);
    let mut found = Use { tags: own | file, registers: up_to(access.registers.count() as u16), access: None };
    if !access.count_is_known {
        match instruction.property(property::LONGEST_ADDRESS) {
            Some(count) => found.registers = up_to(count.into()),
            None => found.widen::<T>(),
        }
    }
    found.tags |= when(access.implicit, IMPLICIT);
    if file == SGPR {
        found.tags |= when(found.overlaps(&VCC_PAIR), VCC)
            | when(found.overlaps(&EXEC_PAIR), EXEC)
            | when(found.registers.contains(&T::FACTS.m0), M0);
    }
    Some(found)
}

/// What registers are read for.
fn purpose<T: Processor>(instruction: &Instruction<T>, tags: Tags, access: &Access, all: &[Access]) -> Tags {
    let fields = &T::FACTS.fields;
    let has = |any: Tags| tags & any != 0;
    let is_sum = |it: &Access| it.role == Role::Update && it.extent == Extent::Whole;
    let is_addend = has(MFMA | class(Class::Dot) | class(Class::Wmma))
        && (is_sum(access) || access.is_of(fields.sources[2]) && !all.iter().any(is_sum));
    let is_lane = has(class(Class::ReadLane) | class(Class::WriteLane)) && access.is_of(fields.sources[1]);
    // An image has the hazard only with a short descriptor.
    let is_wide = has(VMEM)
        && has(STORES)
        && access.is_of(fields.vdata)
        && access.registers.count() > 2
        && (instruction.property(property::LONGEST_ADDRESS).is_none() || instruction.get(fields.r128) == Some(true));
    let is_derived = has(VALU) && has(VCC | EXEC | M0) && T::FACTS.rdna.is_none() && {
        let source = fields.sources.into_iter().find(|&field| access.is_of(field));
        let named = source.and_then(|field| instruction.get::<Operand>(field)?.unmarked().get::<RegisterRange>());
        named.is_some_and(|named| DERIVED_SOURCES.contains(&named.index()))
    };
    // A compare-and-swap needs all of its values, although it returns only one.
    when(access.extent != Extent::Whole && !has(STORES), KEPT)
        | when(access.implicit && has(EXEC), LANE_MASK)
        | when(is_addend, ADDEND)
        | when(is_lane, LANE)
        | when(is_wide, WIDE_DATA)
        | when(is_derived, DERIVED)
}

/// The number of the hardware register that `s_getreg` or `s_setreg` names, and which of its bits.
pub fn hardware_register<T: Processor>(instruction: &Instruction<T>) -> Option<(u8, Range<u8>)> {
    let fields = &T::FACTS.fields;
    let [id, offset, size] = fields.hwreg.map(|part| instruction.get_part::<Operand>(&[fields.simm16, part]));
    let offset = offset?.get::<u8>()?;
    Some((id?.get().or((T::FACTS.hwreg_number)(id?))?, offset..offset + size?.get::<u8>()?))
}

/// The use of a hardware register.
pub fn setting<T: Processor>(instruction: &Instruction<T>, class: Class, own: Tags) -> Option<Use> {
    let (role, (number, bits)) = match class {
        Class::GetRegister => (READS, hardware_register(instruction)?),
        Class::SetRegister => (WRITES, hardware_register(instruction)?),
        // Vector instructions see this one at once.
        Class::SkipVectors => (WRITES, (MODE, 0..0)),
        _ => return None,
    };
    let which = when(number == MODE && bits.contains(&VSKIP_BIT), VSKIP) | when(number == TRAPSTS, TRAP_STATUS);
    let first = SETTINGS + u16::from(number);
    Some(Use { tags: own | role | SETTING | which, registers: first..first + 1, access: None })
}
