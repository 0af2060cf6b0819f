//! The registers that a field can name.

use alloc::vec::Vec;
use core::fmt;

use isa_tables::{CaseUsage, Check, Field, File, Frame, Kind, Registers, Role, Type, Usage, gather};

use super::When;
use crate::declared::Target;
use crate::decode::trail::Trail;
use crate::operand::RegisterRange;

/// Registers of one file and count that an operand, or a part of one, can be.
///
/// It follows from the operand's type. Rules between operands, such as those of register banks, are checked when an
/// instruction is built.
#[derive(Clone)]
pub struct Class<T: Target> {
    path: Vec<T::Field>,
    file: &'static File,
    /// How many the field names, or zero if other fields decide that.
    named: u8,
    is_covered: bool,
    role: Option<Role>,
    is_tied: When,
    /// The class has what any of these does.
    types: Vec<Leaf>,
}

/// Bits of a stored value that can only be as they are in `value`.
#[derive(Clone, Copy)]
struct Pinned {
    mask: u128,
    value: u128,
}

#[derive(Clone, Copy)]
struct Leaf {
    registers: Registers,
    bias: i16,
    check: Check,
    pinned: Pinned,
}

/// What the fields on the way to a type say of its registers. An inner field has the last word.
#[derive(Clone, Copy)]
struct Way {
    pinned: Pinned,
    role: Option<Role>,
    kept: When,
    is_covered: bool,
}

impl Way {
    /// Into a field of a frame whose bits are pinned as `self` says.
    #[inline]
    fn into_field(self, frame: Frame, field: Field) -> Self {
        let bits = field.bits();
        let fixed = if field.usage() == Usage::Fixed { field.mask() } else { 0 };
        let word = self.pinned.value & self.pinned.mask | frame.default() & fixed;
        let free = gather(bits.pieces, !(self.pinned.mask | fixed));
        let reach = field.reach();
        Self {
            pinned: Pinned { mask: (!free).into(), value: bits.get(word).into() },
            role: reach.role.or(self.role),
            kept: self.kept.max(When::kept(reach)),
            is_covered: self.is_covered || reach.covers.is_some() || field.indexed(),
        }
    }

    /// Into a case, if its fixed bits can be stored.
    #[inline]
    fn into_case(self, frame: Frame) -> Option<Self> {
        let Pinned { mask, value } = self.pinned;
        let pinned = Pinned { mask: mask | frame.fixed(), value: value & mask | frame.default() & frame.fixed() };
        ((frame.default() ^ value) & frame.fixed() & mask == 0).then_some(Self { pinned, ..self })
    }
}

/// `value` has the fixed bits of the shape whose frame it is.
pub(super) fn of_field<T: Target>(frame: Frame, value: u128, field: Field) -> Vec<Class<T>> {
    let way = Way { pinned: Pinned { mask: frame.fixed(), value }, role: None, kept: When::Never, is_covered: false };
    let mut all = Vec::new();
    add(field.ty(), way.into_field(frame, field), &Trail::new(field), &mut all);
    all
}

fn add<T: Target>(ty: Type, way: Way, trail: &Trail<T::Field>, all: &mut Vec<Class<T>>) {
    match ty.kind() {
        _ if ty.is_input() => {}
        Kind::Union(members) => members.iter().for_each(|member| add(member, way, trail, all)),
        Kind::Layout(_, cases) => {
            for case in cases.iter().filter(|case| case.usage() != CaseUsage::Input) {
                let Some(way) = way.into_case(case.frame()) else { continue };
                for field in case.frame().own_fields() {
                    add(field.ty(), way.into_field(case.frame(), field), &trail.then(case, field), all);
                }
            }
        }
        Kind::Register(registers, bias) => {
            let leaf = Leaf { registers, bias, check: ty.check(), pinned: way.pinned };
            let Way { role, is_covered, .. } = way;
            let Registers { file, count: named, .. } = registers;
            let is_tied = way.kept.tied(role);
            let new =
                Class { path: trail.path.clone(), file, named, is_covered, role, is_tied, types: alloc::vec![leaf] };
            match all.iter_mut().find(|class| class.key() == new.key()) {
                Some(class) => class.merge(new),
                None => all.push(new),
            }
        }
        _ => {}
    }
}

impl Leaf {
    #[inline]
    fn holds(&self, index: u16, count: u8) -> bool {
        let Registers { file, align, .. } = self.registers;
        let exists = if index < file.numbered {
            file.allows(index.into(), count.into(), align)
        } else {
            file.name_of(index, count).is_some() && file.index_of(file.code_of(index)) == index
        };
        let stored = u64::from(file.code_of(index)).wrapping_add_signed(self.bias.into());
        let is_stored = (u128::from(stored) ^ self.pinned.value) & self.pinned.mask == 0;
        exists && is_stored && !(self.check)(stored, count).is_none()
    }
}

impl<T: Target> Class<T> {
    fn key(&self) -> (&[T::Field], u32, u8, Option<bool>) {
        (&self.path, self.file.id, self.named, self.role.map(|role| role == Role::Read))
    }

    /// The cases of a layout may use the same part in different ways.
    fn merge(&mut self, other: Self) {
        if self.is_tied != other.is_tied {
            self.is_tied = When::Sometimes;
        }
        if self.role != other.role {
            self.role = Some(Role::Write);
        }
        self.is_covered |= other.is_covered;
        self.types.extend(other.types);
    }

    /// The field, and then the parts that the registers lie in. [`Instruction::get_part`](crate::Instruction::get_part)
    /// takes it.
    pub fn path(&self) -> &[T::Field] {
        &self.path
    }

    /// The name of the file's type, such as `"Vgpr"`.
    pub fn file(&self) -> &'static str {
        self.file.name
    }

    /// How many registers are used, unless other fields decide that.
    pub fn count(&self) -> Option<u32> {
        (self.named != 0 && !self.is_covered).then_some(self.named.into())
    }

    /// What is done with them. There is no role if they are only named.
    pub fn role(&self) -> Option<Role> {
        self.role
    }

    /// When they are a source and a result at once: an accumulator, or a result of which a part stays as it was.
    /// A [predicate](super::Form::can_be_predicated) does not count here.
    pub fn is_tied(&self) -> When {
        self.is_tied
    }

    /// Whether the operand can be these registers.
    pub fn contains(&self, registers: RegisterRange) -> bool {
        // A name may suit any count.
        let count = if registers.count == 0 { self.named.max(1) } else { registers.count };
        let is_alike = registers.file.id == self.file.id && (self.named == 0 || self.named == count);
        is_alike && !registers.is_virtual() && self.types.iter().any(|leaf| leaf.holds(registers.index, count))
    }

    /// All that the operand can be: the numbered registers from the lowest, and then the named ones.
    ///
    /// `count` is for an operand that names as many registers as other fields say. Any other ignores it.
    pub fn members(&self, count: u32) -> impl Iterator<Item = RegisterRange> {
        let file = self.file;
        let count = if self.named == 0 { u8::try_from(count).unwrap_or(0) } else { self.named };
        let names = move || file.names.iter().map(|name| name.code() as u16);
        let distinct = names().enumerate().filter(move |&(at, index)| !names().take(at).any(|other| other == index));
        let all = (0..file.numbered).chain(distinct.map(|(_, index)| index));
        all.map(move |index| RegisterRange::__new(file, index, count))
            .filter(move |&it| count != 0 && self.contains(it))
    }

    /// What the number of the first register is a multiple of. `count` is as for [`members`](Self::members).
    pub fn alignment(&self, count: u32) -> u32 {
        let numbers = self.members(count).filter(|it| it.is_numbered()).fold(0, |all, it| all | it.index());
        if numbers == 0 { 1 } else { 1 << numbers.trailing_zeros() }
    }
}

impl<T: Target> fmt::Debug for Class<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {}", self.path, self.file())?;
        self.count().map_or(Ok(()), |count| write!(f, "<{count}>"))
    }
}
