//! Inline constants and literals, as operand types. `K` is a variant of the declarations' `Numbers`.

use isa_core::{CUT_DOUBLE, Cursor, Custom, IntoOperand, Operand, Text};

use crate::number::{FIRST_FLOAT, FLOATS, HALVES, Kind, Number};
use crate::number_types::integers_of;

/// A source code that stands for a number.
pub struct Inline<const K: u8>;

/// A literal that no inline code could replace.
pub struct Literal<const K: u8>;

/// Any literal, written `lit(…)` where a number would not give it.
pub struct Forced<const K: u8>;

/// A literal that the opcode always has, as `v_fmaak_f32` does.
pub struct Constant<const K: u8>;

/// A number under `neg` or `abs`, which the assembler applies itself: a source code, and above it a literal.
pub struct Folded<const K: u8>;

const LITERAL: u64 = 255;

fn inline_number(code: u64) -> Number {
    match code {
        ..=192 => Number::Integer(i128::from(code) - 128),
        193..FIRST_FLOAT => Number::Integer(192 - i128::from(code)),
        _ => Number::Float(FLOATS.get((code - FIRST_FLOAT) as usize).copied().unwrap_or_default()),
    }
}

fn operand(number: Number) -> Operand {
    match number {
        Number::Integer(value @ ..0) => (value as i64).into_operand(),
        Number::Integer(value) => (value as u64).into_operand(),
        Number::Float(value) => value.into_operand(),
    }
}

fn print_inline(kind: Kind, code: u64, text: &mut Text) {
    const TEXTS: [&str; 9] = ["0.5", "-0.5", "1.0", "-1.0", "2.0", "-2.0", "4.0", "-4.0", "0.15915494"];
    match code {
        ..=192 => text.decimal(code.saturating_sub(128)),
        193..FIRST_FLOAT => {
            text.push("-");
            text.decimal(code - 192);
        }
        248 if kind.width() == 64 => text.push("0.15915494309189532"),
        // LLVM would read this back as a literal.
        _ if kind == Kind::TwiceHalf && text.is_exact() => {
            text.hex(HALVES[(code - FIRST_FLOAT) as usize % 9] * 0x1_0001)
        }
        _ if kind == Kind::Integer16 && !text.is_exact() => text.hex(HALVES[(code - FIRST_FLOAT) as usize % 9]),
        _ => text.push(TEXTS[(code - FIRST_FLOAT) as usize % 9]),
    }
}

fn parse_inline(kind: Kind, cursor: &mut Cursor<'_>) -> Option<u64> {
    let start = cursor.position();
    kind.inline_in_text(Number::parse(cursor)?).or_else(|| cursor.refuse(start, ""))
}

/// The inline code for a builder's number. The largest unsigned numbers have the codes of -16 to -1.
#[inline(always)]
fn encode_inline(position: u8, number: Number) -> Result<u64, &'static str> {
    let kind = Kind::of(position);
    let number = match (number, integers_of(position)) {
        (Number::Integer(value), Some(integers)) => {
            integers.check(value)?;
            Number::Integer(integers.sign_extend(value))
        }
        _ => number,
    };
    kind.inline(kind.bits(number, false)?).ok_or("")
}

/// The numbers for these bits of an operand that `gives_them` accepts. An integer operand has no floats among them.
fn visit_numbers(position: u8, bits: u64, gives_them: &dyn Fn(Number) -> bool, visit: &mut dyn FnMut(Operand)) {
    let kind = Kind::of(position);
    let is_integer = integers_of(position).is_some() || matches!(kind, Kind::Integer16 | Kind::Integer64);
    let numbers = kind.numbers(bits).into_iter().filter(|it| !is_integer || matches!(it, Number::Integer(_)));
    numbers.filter(|&number| gives_them(number)).map(operand).for_each(visit);
}

fn inline_numbers(position: u8, code: u64, visit: &mut dyn FnMut(Operand)) {
    if let Ok(bits) = Kind::of(position).bits(inline_number(code), true) {
        visit_numbers(position, bits, &|number| encode_inline(position, number) == Ok(code), visit);
    }
}

fn literal_numbers(position: u8, word: u64, visit: &mut dyn FnMut(Operand)) {
    let bits = if Kind::of(position) == Kind::Double { word << 32 } else { word };
    visit_numbers(position, bits, &|number| encode_literal(position, number) == Ok(word), visit);
}

impl<const K: u8> Custom for Inline<K> {
    #[inline(always)]
    fn used(code: u64) -> Option<u64> {
        matches!(code, 128..=208 | 240..=248).then_some(u64::MAX)
    }

    #[inline(always)]
    fn encode(operand: &Operand) -> Result<u64, &'static str> {
        encode_inline(K, Number::of(operand)?)
    }

    fn decode(code: u64) -> Operand {
        match (Kind::of(K), code.checked_sub(FIRST_FLOAT)) {
            (Kind::TwiceHalf, Some(at)) => (HALVES[at as usize % 9] * 0x1_0001).into_operand(),
            _ => operand(match (inline_number(code), integers_of(K)) {
                (Number::Integer(value), Some(integers)) => Number::Integer(integers.wrap(value)),
                (number, _) => number,
            }),
        }
    }

    fn numbers(code: u64, visit: &mut dyn FnMut(Operand)) {
        inline_numbers(K, code, visit);
    }

    fn print(code: u64, text: &mut Text) {
        print_inline(Kind::of(K), code, text);
    }

    fn parse(cursor: &mut Cursor<'_>) -> Option<u64> {
        parse_inline(Kind::of(K), cursor)
    }
}

/// The number that builders make this literal from, without `lit`.
#[inline(always)]
fn literal_number(position: u8, word: u64) -> Option<Number> {
    match (Kind::of(position), integers_of(position)) {
        (Kind::Double, _) => Some(Number::Float(f64::from_bits(word << 32))),
        // Whether the hardware extends the sign depends on the opcode.
        (Kind::Integer64, _) if word >> 31 != 0 => None,
        (_, Some(integers)) => integers.of_literal(word).map(Number::Integer),
        (Kind::Integer16, _) if word >= 0xffff_8000 => Some(Number::Integer((word as i32).into())),
        (kind, _) if kind.width() == 16 && word >> 16 != 0 => None,
        _ => Some(Number::Integer(word.into())),
    }
}

/// Whether builders need `lit` for this literal.
#[inline]
pub fn needs_mark(position: i64, word: i64) -> bool {
    literal_number(position as u8, word as u64).is_none_or(|number| encode_inline(position as u8, number).is_ok())
}

fn print_literal(kind: Kind, word: u64, text: &mut Text) {
    let shown = if kind.width() == 16 { word & 0xffff } else { word };
    let is_inline =
        kind.inline(word).is_some() || matches!(kind, Kind::Half | Kind::Brain) && kind.inline(shown).is_some();
    let reads_back = shown == word && kind.inline_in_text(Number::Integer(word.into())).is_none();
    if if text.is_exact() { !reads_back } else { is_inline && kind != Kind::Double } {
        text.push("lit(");
        text.hex(word);
        return text.push(")");
    }
    let value = match kind {
        Kind::Double => word << 32,
        Kind::Integer16 => word,
        _ => shown,
    };
    match kind.inline(value) {
        Some(code) => print_inline(kind, code, text),
        None => text.hex(if kind == Kind::Brain { word } else { shown }),
    }
}

fn literal_in_text(kind: Kind, number: Number, start: usize, cursor: &mut Cursor<'_>) -> Option<u64> {
    match (kind.literal(number, true), number) {
        (Ok(word), _) => Some(word),
        (Err(CUT_DOUBLE), Number::Float(value)) => cursor.refuse_double(start, value),
        (Err(why), _) => cursor.refuse(start, why),
    }
}

fn parse_literal(kind: Kind, cursor: &mut Cursor<'_>) -> Option<u64> {
    let start = cursor.position();
    literal_in_text(kind, Number::parse(cursor)?, start, cursor)
}

fn parse_forced(kind: Kind, cursor: &mut Cursor<'_>) -> Option<u64> {
    let start = cursor.position();
    cursor.eat("lit(").then_some(())?;
    let word = match Number::parse(cursor)? {
        Number::Integer(word @ 0..=0xffff_ffff) => word as u64,
        number => literal_in_text(kind, number, start, cursor)?,
    };
    cursor.eat(")").then_some(word)
}

#[inline(always)]
fn encode_forced(kind: Kind, operand: &Operand) -> Result<u64, &'static str> {
    match Number::of(operand)? {
        Number::Integer(word @ 0..=0xffff_ffff) => Ok(word as u64),
        number => kind.literal(number, false),
    }
}

#[inline(always)]
fn encode_literal(position: u8, number: Number) -> Result<u64, &'static str> {
    if let (Number::Integer(value), Some(integers)) = (number, integers_of(position)) {
        integers.check(value)?;
    }
    match (Kind::of(position), number) {
        (Kind::Integer64, Number::Integer(..0 | 0x8000_0000..)) => {
            Err("a literal has 32 bits, and the opcode decides how to extend them; give the word with `lit`")
        }
        (Kind::Double, Number::Integer(_)) => Err("a double is given as a float, or its high half with `lit`"),
        (Kind::Integer16, Number::Float(_)) => Err("a 16-bit integer operand takes only the inline floats"),
        (kind, number) => kind.literal(number, false),
    }
}

impl<const K: u8> Custom for Literal<K> {
    #[inline(always)]
    fn encode(operand: &Operand) -> Result<u64, &'static str> {
        encode_literal(K, Number::of(operand)?)
    }

    fn decode(word: u64) -> Operand {
        operand(literal_number(K, word).unwrap_or(Number::Integer(word.into())))
    }

    fn numbers(word: u64, visit: &mut dyn FnMut(Operand)) {
        literal_numbers(K, word, visit);
    }

    fn print(word: u64, text: &mut Text) {
        print_literal(Kind::of(K), word, text);
    }

    fn parse(cursor: &mut Cursor<'_>) -> Option<u64> {
        parse_literal(Kind::of(K), cursor)
    }
}

impl<const K: u8> Custom for Forced<K> {
    #[inline(always)]
    fn encode(operand: &Operand) -> Result<u64, &'static str> {
        encode_forced(Kind::of(K), operand)
    }

    fn decode(word: u64) -> Operand {
        word.into_operand()
    }

    fn numbers(word: u64, visit: &mut dyn FnMut(Operand)) {
        literal_numbers(K, word, visit);
    }

    fn print(word: u64, text: &mut Text) {
        print_literal(Kind::of(K), word, text);
    }

    fn parse(cursor: &mut Cursor<'_>) -> Option<u64> {
        parse_forced(Kind::of(K), cursor)
    }
}

impl<const K: u8> Constant<K> {
    /// LLVM extends the sign of a negative integer here, which it does not for a 16-bit float source.
    #[inline(always)]
    fn kind_for(number: Number) -> Kind {
        match (Kind::of(K), number) {
            (Kind::Half, Number::Integer(_)) => Kind::Integer16,
            (kind, _) => kind,
        }
    }
}

impl<const K: u8> Custom for Constant<K> {
    #[inline(always)]
    fn encode(operand: &Operand) -> Result<u64, &'static str> {
        encode_forced(Self::kind_for(Number::of(operand)?), operand)
    }

    fn decode(word: u64) -> Operand {
        word.into_operand()
    }

    fn numbers(word: u64, visit: &mut dyn FnMut(Operand)) {
        visit_numbers(K, word, &|number| Self::encode(&operand(number)) == Ok(word), visit);
    }

    fn print(word: u64, text: &mut Text) {
        if Kind::of(K).width() == 16 && word >> 16 != 0 && text.is_exact() {
            return print_literal(Kind::of(K), word, text);
        }
        text.hex(word);
    }

    fn parse(cursor: &mut Cursor<'_>) -> Option<u64> {
        let start = cursor.position();
        let is_forced = cursor.eat("lit(");
        let word = match Number::parse(cursor)? {
            Number::Integer(word @ 0..=0xffff_ffff) if is_forced => word as u64,
            number => literal_in_text(Self::kind_for(number), number, start, cursor)?,
        };
        (!is_forced || cursor.eat(")")).then_some(word)
    }
}

fn parse_folded(kind: Kind, cursor: &mut Cursor<'_>) -> Option<u64> {
    let start = cursor.position();
    let is_call = cursor.eat("neg(");
    let negates = is_call || cursor.eat("-");
    let close = [("|", "|"), ("abs(", ")")].into_iter().find(|it| cursor.eat(it.0)).map(|it| it.1);
    (is_call || close.is_some()).then_some(())?;
    let is_forced = cursor.eat("lit(");
    let number = Number::parse(cursor).filter(|_| !is_forced || cursor.eat(")"))?;
    (close.is_none_or(|close| cursor.eat(close)) && (!is_call || cursor.eat(")"))).then_some(())?;
    let apply =
        |bits: u64, sign: u64| (if close.is_some() { bits & !sign } else { bits }) ^ if negates { sign } else { 0 };
    let number = match number {
        Number::Float(value) => Number::Float(f64::from_bits(apply(value.to_bits(), 1 << 63))),
        Number::Integer(_) if kind.width() == 64 => return None,
        Number::Integer(_) => Number::Integer(apply(kind.bits(number, true).ok()?, kind.sign()).into()),
    };
    kind.inline_in_text(number)
        .filter(|_| !is_forced)
        .or_else(|| Some(LITERAL | literal_in_text(kind, number, start, cursor)? << 9))
}

impl<const K: u8> Custom for Folded<K> {
    fn used(bits: u64) -> Option<u64> {
        Some(if bits & 0x1ff == LITERAL { u64::MAX } else { 0x1ff })
    }

    fn encode(_: &Operand) -> Result<u64, &'static str> {
        Err("")
    }

    fn decode(bits: u64) -> Operand {
        bits.into_operand()
    }

    fn print(_: u64, text: &mut Text) {
        text.mark_lossy();
    }

    fn parse(cursor: &mut Cursor<'_>) -> Option<u64> {
        parse_folded(Kind::of(K), cursor)
    }
}
