//! The two notations for a set of scoreboards.

use isa_core::{Cursor, Custom, IntoOperand, Operand, Text};

const DIGITS: [&str; 6] = ["0", "1", "2", "3", "4", "5"];

fn encode(operand: &Operand) -> Result<u64, &'static str> {
    let mask = operand.as_integer().ok_or("")?;
    u64::try_from(mask).ok().filter(|mask| mask >> DIGITS.len() == 0).ok_or("there are six scoreboards, one bit each")
}

/// As in a control code: `0-2---`.
pub struct WaitMask;

impl Custom for WaitMask {
    fn encode(operand: &Operand) -> Result<u64, &'static str> {
        encode(operand)
    }

    fn decode(bits: u64) -> Operand {
        bits.into_operand()
    }

    fn print(bits: u64, text: &mut Text) {
        if bits == 0 {
            return text.push("------");
        }
        for (at, digit) in DIGITS.into_iter().enumerate() {
            text.push(if bits >> at & 1 == 0 { "-" } else { digit });
        }
    }

    fn parse(cursor: &mut Cursor<'_>) -> Option<u64> {
        let start = cursor.position();
        let mut bits = 0;
        for (at, digit) in DIGITS.into_iter().enumerate() {
            if cursor.eat(digit) {
                bits |= 1 << at;
            } else if !cursor.eat("-") {
                return cursor.refuse(start, "a wait mask has six places, each its own digit or `-`, as in `0-2---`");
            }
        }
        Some(bits)
    }
}

/// As in `DEPBAR`: `{2,0}`.
pub struct ScoreboardSet;

impl Custom for ScoreboardSet {
    fn encode(operand: &Operand) -> Result<u64, &'static str> {
        encode(operand)
    }

    fn decode(bits: u64) -> Operand {
        bits.into_operand()
    }

    fn print(bits: u64, text: &mut Text) {
        text.push("{");
        for (at, digit) in DIGITS.into_iter().enumerate().rev().filter(|(at, _)| bits >> at & 1 != 0) {
            text.push(if bits >> at == 1 { "" } else { "," });
            text.push(digit);
        }
        text.push("}");
    }

    fn parse(cursor: &mut Cursor<'_>) -> Option<u64> {
        let start = cursor.position();
        let mut bits = 0;
        cursor.eat("{").then_some(())?;
        while !cursor.eat("}") {
            (bits == 0 || cursor.eat(",")).then_some(())?;
            match cursor.integer()? {
                scoreboard @ 0..6 => bits |= 1 << scoreboard,
                _ => return cursor.refuse(start, "the scoreboards are 0 to 5"),
            }
        }
        Some(bits)
    }
}
