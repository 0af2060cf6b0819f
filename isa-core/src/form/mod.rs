//! What can be known of an opcode before any instruction is built: its operands, and what it does.
//!
//! An opcode has a [`Form`] for each encoding, a form has a [`Slot`] for each field, and a slot has a [`Class`] for each
//! kind of registers that it takes. All of it is read from the target's tables.

mod class;
mod slot;

use core::fmt;
use core::marker::PhantomData;

use isa_tables::{Flow, Reach, Role, Shape, Statement};

pub use self::class::Class;
pub use self::slot::Slot;
use crate::declared::standard::CLOBBERS_EARLY;
use crate::declared::{Named, Property, PropertyValue, Target};
use crate::instruction::Instruction;
use crate::operand::RegisterRange;

/// For which of a form's instructions something holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum When {
    /// For none.
    Never,
    /// It depends on the operands and modifiers, so ask the [`Instruction`].
    Sometimes,
    /// For all.
    Always,
}

impl When {
    /// Whether it may hold, which is what a careful compiler goes by.
    #[inline]
    pub fn is_possible(self) -> bool {
        self != Self::Never
    }

    #[inline]
    fn of(is_possible: bool, is_certain: bool) -> Self {
        match (is_possible, is_certain) {
            (false, _) => Self::Never,
            (true, false) => Self::Sometimes,
            (true, true) => Self::Always,
        }
    }

    /// When a write leaves a part of these registers as it was.
    #[inline]
    fn kept(reach: Reach) -> Self {
        Self::of(reach.keeps.is_some(), reach.always_keeps)
    }

    /// When registers with this role are a source and a result at once, if a write keeps a part of them this often.
    #[inline]
    fn tied(self, role: Option<Role>) -> Self {
        match role {
            Some(Role::Update) => Self::Always,
            Some(Role::Write) => self,
            _ => Self::Never,
        }
    }
}

/// One encoding of one opcode of the target `T`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Form<T: Target> {
    index: u16,
    target: PhantomData<T>,
}

/// Registers that a form uses although no field names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Implicit {
    /// The registers. Unless `is_exact`, the fields say how many there are, from these on.
    pub registers: RegisterRange,
    /// Whether they are the same for all of the form's instructions.
    pub is_exact: bool,
    /// What is done with them.
    pub role: Role,
    /// When they are used at all.
    pub when: When,
    /// As [`Class::is_tied`].
    pub is_tied: When,
}

impl<T: Target> Form<T> {
    /// Those of an opcode, in the order in which builders try them. There is none if the target lacks it.
    pub fn of(opcode: T::Opcode) -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
        Instruction::<T>::isa().opcode_forms(opcode.index()).map(|index| Self { index, target: PhantomData })
    }

    fn row(self) -> isa_tables::Form {
        Instruction::<T>::isa().form(self.index)
    }

    fn shape(self) -> Shape {
        self.row().shape()
    }

    /// The instruction that it encodes.
    pub fn opcode(self) -> T::Opcode {
        T::Opcode::ALL[usize::from(self.row().opcode())]
    }

    /// Its format.
    pub fn encoding(self) -> T::Encoding {
        T::Encoding::ALL[usize::from(self.shape().encoding())]
    }

    /// Its length in bytes, without trailing words and before any compaction.
    pub fn size(self) -> usize {
        self.shape().size().into()
    }

    /// Its fields, the builder's arguments first and in their order.
    pub fn slots(self) -> impl Iterator<Item = Slot<T>> {
        self.shape().frame().own_fields().map(move |field| Slot { form: self, field })
    }

    /// One of its fields.
    pub fn slot(self, field: T::Field) -> Option<Slot<T>> {
        self.slots().find(|slot| slot.field() == field)
    }

    /// The registers that it uses beside its operands.
    pub fn implicit(self) -> impl Iterator<Item = Implicit> {
        self.shape().implicit().iter().filter_map(|it| {
            let reach = it.reach();
            let mut aliases = Instruction::<T>::isa().aliases.iter();
            let alias = aliases.find(|alias| (alias.file, alias.index) == (it.file().id, it.index()));
            Some(Implicit {
                registers: alias.map_or(RegisterRange::__new(it.file(), it.index(), it.count()), |it| it.meaning),
                is_exact: reach.from.is_none() && reach.covers.is_none(),
                role: reach.role?,
                when: When::of(true, it.when().is_none()),
                is_tied: When::kept(reach).tied(reach.role),
            })
        })
    }

    /// When it may write a result before it has read all its sources. No source can then share a result's registers,
    /// except that an [accumulator](Slot::is_accumulator) may be the very same.
    pub fn clobbers_early(self) -> When {
        self.is(CLOBBERS_EARLY)
    }

    /// Whether a predicate can turn it off. Each register that it writes is then tied, since it may keep its value.
    pub fn can_be_predicated(self) -> bool {
        self.shape().predicated().is_some()
    }

    /// Where it can send execution, if no predicate turns it off, and when it does.
    pub fn flow(self) -> (Flow, When) {
        (self.shape().flow(), When::of(true, self.shape().flow_when().is_none()))
    }

    /// When it is a jump, a branch, a return or the end of a thread. A call does not end its block.
    pub fn ends_block(self) -> When {
        match self.flow() {
            (Flow::Next | Flow::Call, _) => When::Never,
            (_, when) => when,
        }
    }

    /// The statements that can decide a property, up to the first that always does.
    fn statements(self, id: u32) -> impl Iterator<Item = Statement> {
        let mut is_decided = false;
        let own = self.shape().frame().properties().iter().filter(move |it| it.property == id);
        own.take_while(move |it| !core::mem::replace(&mut is_decided, it.when.is_none()))
    }

    /// The value that all its instructions have for a property, such as their unit.
    pub fn property<V: PropertyValue>(self, property: Property<V>) -> Option<V> {
        let last = self.statements(property.id).last().filter(|it| it.when.is_none())?;
        V::from_code(last.value).filter(|_| self.statements(property.id).all(|it| it.value == last.value))
    }

    /// Each value that its declaration gives a property, where the operands or modifiers choose among several.
    pub fn values_of<V: PropertyValue>(self, property: Property<V>) -> impl Iterator<Item = V> {
        self.statements(property.id).filter_map(|it| V::from_code(it.value))
    }

    /// When a flag holds, such as [`LOADS`](crate::property::LOADS).
    pub fn is(self, flag: Property<bool>) -> When {
        When::of(self.values_of(flag).any(|holds| holds), self.property(flag) == Some(true))
    }
}

impl<T: Target> From<Instruction<T>> for Form<T> {
    fn from(instruction: Instruction<T>) -> Self {
        Self { index: instruction.form_index(), target: PhantomData }
    }
}

impl<T: Target> fmt::Debug for Form<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} as {:?}", self.opcode(), self.encoding())
    }
}
