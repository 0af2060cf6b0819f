//! What a field can hold.

use crate::*;

row! {
    Type, TypeCells {
        kind: Kind,
        check: Check,
        starts: Starts,
        shortcuts: List<&'static [u8; Shortcut::LEN]>,
        /// Whether it has registers, however deep.
        has_registers: bool,
        /// What `kind` says, for less.
        is_modifier: bool,
        /// Whether it is a member of a union that only text has.
        is_input: bool,
    }
}

row! {
    /// A usual way to write a value: a spelling, and perhaps a decimal number. It gives what reading the type would.
    Shortcut, ShortcutCells {
        /// The first eight bytes of `text`, and those that it has.
        head: u64,
        mask: u64,
        text: Literal,
        tail: Tail,
        range: RangeText,
        /// The first number, and how far others may lie above it. None has a bit of `unaligned`.
        least: u32,
        spread: u32,
        unaligned: u8,
        /// The value for `least`, to which the rest of the number is added at the bit `low`.
        bits: u64,
        low: u8,
        known: u64,
        context: u8,
    }
}

record! {
    /// How many registers a range has, and the marks after its two numbers.
    #[derive(Default)]
    RangeText {
        count: u8,
        between: u8,
        close: u8,
    }
}

choices! {
    /// What follows the spelling of a shortcut.
    Tail {
        /// Anything, because it ends in punctuation.
        Anything,
        /// Nothing that continues its word.
        Break,
        /// A number that could start an expression.
        Integer,
        Register,
        /// The first and the last of a range.
        Registers,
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
    #[inline]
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
