//! What a field can hold.

use crate::*;

row! {
    Type, TypeCells {
        kind: Kind,
        check: Check,
        starts: Starts,
        shortcuts: Hops,
        /// Whether it has registers, however deep.
        has_registers: bool,
        /// What `kind` says, for less.
        is_modifier: bool,
        /// Whether it is a member of a union that only text has.
        is_input: bool,
    }
}

variants! {
    Kind, KindCells, KindTag {
        Flag,
        Integer(integer: Integer),
        List(width: u8, len: u8),
        Offset(offset: Offset),
        Modifier(group: &'static Group),
        Register(registers: Registers, bias: i16),
        Union(members: List<Type>),
        /// The runtime keeps the layouts and the custom types, which deal in its operands.
        Layout(layout: u16, cases: List<Case>),
        Custom(custom: u16),
    }
}

record! {
    Registers, RegistersCells {
        file: &'static File,
        /// Zero if it comes from the context.
        count: u8,
        align: u8,
    }
}

row! {
    Integer, IntegerCells {
        width: u8,
        signed: bool,
        bias: i64,
        allowed: List<Bounds>,
    }
}

impl Integer {
    /// The number that a stored value stands for.
    #[inline]
    pub fn value(self, stored: u64, is_signed: bool) -> i128 {
        (if is_signed { sign_extend(stored, self.width()).into() } else { i128::from(stored) })
            - i128::from(self.bias())
    }
}

row! {
    Bounds, BoundsCells {
        least: i128,
        most: i128,
    }
}

row! {
    Case, CaseCells {
        frame: Frame,
        script: Script,
        steps: List<Step>,
        starts: Starts,
        context: u8,
        when: Option<Condition>,
        usage: CaseUsage,
        /// A constructor's name, and its number among those of the layout.
        name: &'static str,
        number: u8,
        /// Which of the layout's placements this is, where targets differ in that.
        placement: u8,
    }
}

choices! {
    /// How builders reach a case.
    CaseUsage {
        Constructor,
        Operand,
        List,
        Input,
    }
}

impl Type {
    /// Looks through unions for the type that holds a value, and its case.
    #[inline(always)]
    pub fn resolve(mut self, value: u64, context: u8) -> Option<(Self, Option<Case>)> {
        loop {
            let found = self.check()(value, context);
            match self.kind() {
                _ if found.is_none() => return None,
                Kind::Union(members) => self = members.get(found.case.into())?,
                Kind::Layout(_, cases) => return Some((self, cases.get(found.case.into()))),
                _ => return Some((self, None)),
            }
        }
    }
}
