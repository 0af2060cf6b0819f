//! Constant expressions, with the precedence of GNU assemblers.

use isa_tables::Style;

use super::Cursor;

const MAX_NESTING: u8 = 64;

type Operation = fn(i64, i64) -> Option<i64>;

fn shift(by: i64) -> Option<u32> {
    u32::try_from(by).ok().filter(|&by| by < 64)
}

/// Longer spellings come first. A comparison that holds is -1.
const OPERATORS: [(&str, u8, Operation); 18] = [
    ("||", 1, |a, b| Some((a != 0 || b != 0).into())),
    ("&&", 2, |a, b| Some((a != 0 && b != 0).into())),
    ("<<", 6, |a, b| Some(a << shift(b)?)),
    (">>", 6, |a, b| Some((a as u64 >> shift(b)?) as i64)),
    ("==", 3, |a, b| Some(-i64::from(a == b))),
    ("!=", 3, |a, b| Some(-i64::from(a != b))),
    ("<=", 3, |a, b| Some(-i64::from(a <= b))),
    (">=", 3, |a, b| Some(-i64::from(a >= b))),
    ("<", 3, |a, b| Some(-i64::from(a < b))),
    (">", 3, |a, b| Some(-i64::from(a > b))),
    ("+", 4, i64::checked_add),
    ("-", 4, i64::checked_sub),
    ("|", 5, |a, b| Some(a | b)),
    ("&", 5, |a, b| Some(a & b)),
    ("^", 5, |a, b| Some(a ^ b)),
    ("*", 6, i64::checked_mul),
    ("/", 6, i64::checked_div),
    ("%", 6, i64::checked_rem),
];

impl Cursor<'_> {
    /// Values are 64-bit two's complement, so `0xffffffffffffffff` is -1.
    #[inline]
    pub(crate) fn expression(&mut self) -> Option<i128> {
        self.binary(0, 0, &mut None).map(i128::from)
    }

    /// `dead_end` is an operator that turned out to have no right operand. Trying it again at each level of precedence
    /// would take exponential time.
    fn binary(&mut self, above: u8, depth: u8, dead_end: &mut Option<usize>) -> Option<i64> {
        let start = self.at;
        let mut value = self.unary(depth, dead_end)?;
        loop {
            let before = self.at;
            let next = self.after_blanks(self.at);
            if !matches!(
                self.byte(next),
                b'|' | b'&' | b'<' | b'>' | b'=' | b'!' | b'+' | b'-' | b'^' | b'*' | b'/' | b'%'
            ) {
                return Some(value);
            }
            let found = OPERATORS.iter().find(|(text, ..)| self.text.as_bytes()[next..].starts_with(text.as_bytes()));
            let Some(&(text, level, operation)) =
                found.filter(|(_, level, _)| *level > above && *dead_end != Some(next))
            else {
                return Some(value);
            };
            self.at = self.after_blanks(next + text.len());
            // With nothing after it, the operator belongs to the template, as the second bar of `|1|` does.
            let Some(right) = self.binary(level, depth + 1, dead_end) else {
                self.at = before;
                *dead_end = Some(next);
                return Some(value);
            };
            value = match operation(value, right) {
                Some(value) => value,
                None => return self.refuse(start, "the expression overflows or divides by zero"),
            };
        }
    }

    fn unary(&mut self, depth: u8, dead_end: &mut Option<usize>) -> Option<i64> {
        let start = self.at;
        let first = self.byte(self.at);
        if !matches!(first, b'-' | b'+' | b'~' | b'!' | b'(') {
            return self.unsigned(Style::default()).map(|value| value as i64);
        }
        self.at = self.after_blanks(start + 1);
        if depth >= MAX_NESTING {
            return self.refuse(start, "an expression nests at most 64 deep");
        }
        match first {
            b'-' => self.unary(depth + 1, dead_end).map(i64::wrapping_neg),
            b'+' => self.unary(depth + 1, dead_end),
            b'~' => self.unary(depth + 1, dead_end).map(|value| !value),
            b'!' => self.unary(depth + 1, dead_end).map(|value| (value == 0).into()),
            _ => self.binary(0, depth + 1, dead_end).filter(|_| self.eat(")")),
        }
    }
}
