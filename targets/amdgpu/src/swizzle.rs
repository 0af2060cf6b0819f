//! The parts of immediates that templates cannot spell.

use isa_core::{Cursor, Custom, IntoOperand, Operand, Text};

/// The and, or and xor masks of a swizzle, written as one letter for each bit of a lane's number: `0`, `1`, `p` to
/// preserve it and `i` to invert it.
pub struct LanePattern;

const LETTERS: [(&str, u64); 4] = [("0", 0), ("1", 1 << 5), ("p", 1), ("i", 1 | 1 << 10)];

impl Custom for LanePattern {
    fn encode(operand: &Operand) -> Result<u64, &'static str> {
        operand.get::<u64>().filter(|masks| masks >> 15 == 0).ok_or("")
    }

    fn decode(masks: u64) -> Operand {
        masks.into_operand()
    }

    fn print(masks: u64, text: &mut Text) {
        for bit in (0..5).rev() {
            let [and, or, xor]: [u64; 3] = [0, 5, 10].map(|at| masks >> (at + bit) & 1);
            let (letter, spelled) = LETTERS[(if and > or { 2 + xor } else { or ^ xor }) as usize];
            text.push(letter);
            if spelled != and | or << 5 | xor << 10 {
                text.mark_lossy();
            }
        }
    }

    fn parse(cursor: &mut Cursor<'_>) -> Option<u64> {
        let start = cursor.position();
        let word = cursor.word()?;
        let add = |masks: u64, letter: u8| Some(masks << 1 | LETTERS.iter().find(|it| it.0.as_bytes() == [letter])?.1);
        let masks = if word.len() == 5 { word.bytes().try_fold(0, add) } else { None };
        masks.or_else(|| cursor.refuse(start, "a lane pattern is five of `0`, `1`, `p` and `i`"))
    }
}

/// A counter of `WIDTH` bits as `vmcnt_sat(…)` gives it: a larger number means the largest.
pub struct Saturated<const WIDTH: u8>;

impl<const WIDTH: u8> Custom for Saturated<WIDTH> {
    fn encode(_: &Operand) -> Result<u64, &'static str> {
        Err("")
    }

    fn decode(count: u64) -> Operand {
        count.into_operand()
    }

    fn print(count: u64, text: &mut Text) {
        text.decimal(count);
    }

    fn parse(cursor: &mut Cursor<'_>) -> Option<u64> {
        u64::try_from(cursor.integer()?).ok().map(|count| count.min((1 << WIDTH) - 1))
    }
}
