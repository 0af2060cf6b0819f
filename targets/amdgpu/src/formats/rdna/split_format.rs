//! A buffer format as older generations write it: a data format and a number format.

use isa_core::{Cursor, Custom, IntoOperand, Operand, Text};

/// `BUF_DATA_FORMAT_32, BUF_NUM_FORMAT_FLOAT`, in either order, of which one may be left out. It is only read.
pub struct SplitFormat;

const NUMBERS: [&str; 7] = ["UNORM", "SNORM", "USCALED", "SSCALED", "UINT", "SINT", "FLOAT"];

/// Each data format with a bit for each of its number formats. `BufferFormat` counts them in this order, from 1.
#[rustfmt::skip]
const DATA: [(&str, u8); 14] = [
    ("8", 0x3f), ("16", 0x7f), ("8_8", 0x3f), ("32", 0x70), ("16_16", 0x7f), ("10_11_11", 0x40), ("11_11_10", 0x40),
    ("10_10_10_2", 0x33), ("2_10_10_10", 0x3f), ("8_8_8_8", 0x3f), ("32_32", 0x70), ("16_16_16_16", 0x7f),
    ("32_32_32", 0x70), ("32_32_32_32", 0x70),
];

impl Custom for SplitFormat {
    fn encode(_: &Operand) -> Result<u64, &'static str> {
        Err("")
    }

    fn decode(code: u64) -> Operand {
        code.into_operand()
    }

    fn print(_: u64, text: &mut Text) {
        text.mark_lossy();
    }

    fn parse(cursor: &mut Cursor<'_>) -> Option<u64> {
        let start = cursor.position();
        let mut data = None;
        let mut number = None;
        while data.or(number).is_none() || cursor.eat(",") {
            let word = cursor.word()?;
            let earlier = match word.strip_prefix("BUF_DATA_FORMAT_") {
                Some(name) => data.replace(DATA.iter().position(|it| it.0 == name)?),
                None => {
                    number.replace(NUMBERS.iter().position(|&it| word.strip_prefix("BUF_NUM_FORMAT_") == Some(it))?)
                }
            };
            if earlier.is_some() {
                return cursor.refuse(start, "a format has one data format and one number format");
            }
        }
        let data = data.unwrap_or(0);
        let number = number.unwrap_or(0);
        if DATA[data].1 >> number & 1 == 0 {
            return cursor.refuse(start, "there is no such buffer format");
        }
        let before: u32 = DATA[..data].iter().map(|it| it.1.count_ones()).sum();
        Some((1 + before + (DATA[data].1 & ((1 << number) - 1)).count_ones()).into())
    }
}
