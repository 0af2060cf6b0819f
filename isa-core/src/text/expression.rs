//! Expressions, with the precedence of GNU assemblers or with that of C.

use super::Cursor;

const MAX_NESTING: u8 = 64;

/// An operation on two 64-bit numbers. A comparison that holds is -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Operator {
    LogicalOr,
    LogicalAnd,
    ShiftLeft,
    /// It shifts zeros in.
    ShiftRight,
    Equal,
    Unequal,
    AtMost,
    AtLeast,
    Less,
    Greater,
    Add,
    Subtract,
    Or,
    And,
    Xor,
    Multiply,
    Divide,
    Remainder,
}

/// In the order of `Operator`, which has longer spellings first, each with its precedence.
const OPERATORS: [(Operator, &str, u8); 18] = {
    use Operator::*;
    [
        (LogicalOr, "||", 1),
        (LogicalAnd, "&&", 2),
        (ShiftLeft, "<<", 6),
        (ShiftRight, ">>", 6),
        (Equal, "==", 3),
        (Unequal, "!=", 3),
        (AtMost, "<=", 3),
        (AtLeast, ">=", 3),
        (Less, "<", 3),
        (Greater, ">", 3),
        (Add, "+", 4),
        (Subtract, "-", 4),
        (Or, "|", 5),
        (And, "&", 5),
        (Xor, "^", 5),
        (Multiply, "*", 6),
        (Divide, "/", 6),
        (Remainder, "%", 6),
    ]
};

/// Those that a syntax with `c_expressions` has. Its templates use `<` and `>`, so it compares nothing.
const C_OPERATORS: [(Operator, &str, u8); 10] = {
    use Operator::*;
    [
        (Or, "|", 1),
        (Xor, "^", 2),
        (And, "&", 3),
        (ShiftLeft, "<<", 4),
        (ShiftRight, ">>", 4),
        (Add, "+", 5),
        (Subtract, "-", 5),
        (Multiply, "*", 6),
        (Divide, "/", 6),
        (Remainder, "%", 6),
    ]
};

pub(crate) const NO_VALUE: &str = "the expression overflows or divides by zero";

impl Operator {
    /// How a source writes it.
    pub fn spelling(self) -> &'static str {
        OPERATORS[self as usize].1
    }

    pub(crate) fn apply(self, a: i64, b: i64) -> Option<i64> {
        let shift = u32::try_from(b).ok().filter(|&by| by < 64);
        Some(match self {
            Self::LogicalOr => (a != 0 || b != 0).into(),
            Self::LogicalAnd => (a != 0 && b != 0).into(),
            Self::ShiftLeft => a << shift?,
            Self::ShiftRight => (a as u64 >> shift?) as i64,
            Self::Equal => -i64::from(a == b),
            Self::Unequal => -i64::from(a != b),
            Self::AtMost => -i64::from(a <= b),
            Self::AtLeast => -i64::from(a >= b),
            Self::Less => -i64::from(a < b),
            Self::Greater => -i64::from(a > b),
            Self::Add => a.checked_add(b)?,
            Self::Subtract => a.checked_sub(b)?,
            Self::Or => a | b,
            Self::And => a & b,
            Self::Xor => a ^ b,
            Self::Multiply => a.checked_mul(b)?,
            Self::Divide => a.checked_div(b)?,
            Self::Remainder => a.checked_rem(b)?,
        })
    }
}

/// What an expression is read into.
pub(crate) trait Algebra {
    type Value;

    fn number(&self, number: i64) -> Self::Value;
    fn as_number(&self, value: &Self::Value) -> Option<i64>;
    /// What has no operator. `depth` is for reading the expressions inside it.
    fn leaf(&self, cursor: &mut Cursor<'_>, depth: u8) -> Option<Self::Value>;
    fn combine(&self, operator: Operator, left: Self::Value, right: Self::Value) -> Option<Self::Value>;

    fn negate(&self, value: Self::Value) -> Option<Self::Value> {
        self.combine(Operator::Subtract, self.number(0), value)
    }
}

/// Values are 64-bit two's complement, so `0xffffffffffffffff` is -1.
pub(super) struct Numbers;

impl Algebra for Numbers {
    type Value = i64;

    #[inline]
    fn number(&self, number: i64) -> i64 {
        number
    }

    #[inline]
    fn as_number(&self, value: &i64) -> Option<i64> {
        Some(*value)
    }

    #[inline]
    fn leaf(&self, cursor: &mut Cursor<'_>, _: u8) -> Option<i64> {
        cursor.literal()
    }

    #[inline]
    fn combine(&self, operator: Operator, left: i64, right: i64) -> Option<i64> {
        operator.apply(left, right)
    }

    #[inline]
    fn negate(&self, value: i64) -> Option<i64> {
        Some(value.wrapping_neg())
    }
}

impl Cursor<'_> {
    #[inline]
    pub(crate) fn expression<A: Algebra>(&mut self, algebra: &A, depth: u8) -> Option<A::Value> {
        self.binary(algebra, 0, depth, &mut None)
    }

    /// An expression that has no operator outside parentheses, but for signs.
    #[inline]
    pub(crate) fn operand<A: Algebra>(&mut self, algebra: &A) -> Option<A::Value> {
        self.unary(algebra, 0, &mut None)
    }

    /// The operator that is next, with its spelling and its precedence.
    #[inline(always)]
    pub(super) fn operator(&self) -> Option<(Operator, &'static str, u8)> {
        self.operator_at(self.at)
    }

    #[inline(always)]
    pub(super) fn operator_at(&self, at: usize) -> Option<(Operator, &'static str, u8)> {
        let next = self.after_blanks(at);
        match self.byte(next) {
            first @ (b'<' | b'>') if self.is_c && self.byte(next + 1) != first => None,
            b'|' | b'&' | b'<' | b'>' | b'=' | b'!' | b'+' | b'-' | b'^' | b'*' | b'/' | b'%' => self.find_operator(at),
            _ => None,
        }
    }

    #[inline(never)]
    fn find_operator(&self, at: usize) -> Option<(Operator, &'static str, u8)> {
        let next = self.after_blanks(at);
        let first = self.byte(next);
        let is_next = |(_, text, _): &(Operator, &str, u8)| self.text.as_bytes()[next..].starts_with(text.as_bytes());
        if !self.is_c {
            return [(Operator::Unequal, "<>", 3)].into_iter().chain(OPERATORS).find(is_next);
        }
        // No commas stand between operands there, so `32 -16` is two of them.
        let is_sign = matches!(first, b'+' | b'-') && next > at && self.byte(next + 1) > b' ';
        C_OPERATORS.into_iter().find(is_next).filter(|_| !is_sign)
    }

    /// `dead_end` is an operator that turned out to have no right operand. Trying it again at each level of precedence
    /// would take exponential time.
    fn binary<A: Algebra>(
        &mut self,
        algebra: &A,
        above: u8,
        depth: u8,
        dead_end: &mut Option<usize>,
    ) -> Option<A::Value> {
        let start = self.at;
        let mut value = self.unary(algebra, depth, dead_end)?;
        loop {
            let before = self.at;
            let next = self.after_blanks(self.at);
            let Some((operator, text, level)) = self.operator().filter(|it| it.2 > above && *dead_end != Some(next))
            else {
                return Some(value);
            };
            self.at = self.after_blanks(next + text.len());
            // With nothing after it, the operator belongs to the template, as the second bar of `|1|` does.
            let Some(right) = self.binary(algebra, level, depth + 1, dead_end) else {
                self.at = before;
                *dead_end = Some(next);
                return Some(value);
            };
            let combined = match (operator, algebra.as_number(&value), algebra.as_number(&right)) {
                (Operator::ShiftRight, Some(a), Some(by @ 0..64)) if self.is_c => Some(algebra.number(a >> by)),
                _ => algebra.combine(operator, value, right),
            };
            value = match combined {
                Some(value) => value,
                None => return self.refuse(start, NO_VALUE),
            };
        }
    }

    fn unary<A: Algebra>(&mut self, algebra: &A, depth: u8, dead_end: &mut Option<usize>) -> Option<A::Value> {
        let start = self.at;
        let first = self.byte(start);
        if depth >= MAX_NESTING && !first.is_ascii_digit() {
            self.at = self.after_blanks(start + usize::from(first.is_ascii_graphic()));
            return self.refuse(start, "an expression nests at most 64 deep");
        }
        if !matches!(first, b'-' | b'+' | b'~' | b'!' | b'(') {
            return algebra.leaf(self, depth + 1);
        }
        self.at = self.after_blanks(start + 1);
        if first == b'(' {
            return self.binary(algebra, 0, depth + 1, dead_end).filter(|_| self.eat(")"));
        }
        let value = self.unary(algebra, depth + 1, dead_end)?;
        match first {
            b'-' => algebra.negate(value),
            b'~' => algebra.combine(Operator::Xor, value, algebra.number(-1)),
            b'!' => algebra.negate(algebra.combine(Operator::Equal, value, algebra.number(0))?),
            _ => Some(value),
        }
    }
}
