//! The rules for where the elements of an operand may lie.

use super::operands::{Operand, Operands, Place, REGISTER, Shape, is_float};
use super::rules::Breaks;
use crate::{Engine, Field, Instruction, Literal, Purpose, Type, XeHpg, property};

pub fn check(instruction: &Instruction<XeHpg>, operands: &Operands, purpose: Option<Purpose>, breaks: Breaks<'_>) {
    let Operands { channels, dst: Some(dst), .. } = *operands else { return };
    let is_long = |operand: &Operand| operand.is_general() && operand.registers(channels) > 2;
    breaks(operands.all().any(is_long), "has an operand that reaches over more than two registers");
    breaks(dst.shape == Shape::SCALAR, "has a destination with a stride of 0");
    if !instruction.is(property::HAS_REGIONS) {
        return;
    }
    for source in operands.sources() {
        match source.place {
            Place::Immediate(literal) => vector(literal, &dst, breaks),
            Place::Null => {}
            _ => region(source, channels, breaks),
        }
    }
    if channels > 1 {
        let copies_bytes = purpose == Some(Purpose::Copies)
            && operands.sources().all(|it| it.bytes() == 1 && !it.is_modified)
            && instruction.get(Field::Saturate) != Some(true);
        destination(&dst, operands, copies_bytes, breaks);
    }
    if is_float(dst.ty) && channels > 1 {
        breaks(
            operands.sources().any(|source| changes_lanes(source, &dst)),
            "has a float destination, so a source that is no scalar must have the same offset and stride in bytes",
        );
    }
    if operands.engine == Some(Engine::Math) && dst.is_general() && dst.registers(channels) == 2 {
        let is_even = dst.offset(channels / 2 - 1) < REGISTER && dst.offset(channels / 2) >= REGISTER;
        breaks(!is_even, "must write half of its results to each of its two registers");
    }
}

fn region(source: &Operand, channels: u32, breaks: Breaks<'_>) {
    let Shape { vertical, width, horizontal } = source.shape;
    breaks(width > channels, "has a region that is wider than its execution size");
    // ocloc writes `<2;1,2>`, whose last number means nothing.
    breaks(
        width == 1 && horizontal != 0 && (horizontal != vertical || horizontal == 1),
        "has a region of width 1 whose horizontal stride is not 0",
    );
    if source.shape.has_an_address_for_each_row() {
        return breaks(is_float(source.ty), "has an address for each row of a float source");
    }
    breaks(
        width == channels && width > 1 && horizontal != 0 && vertical != width * horizontal,
        "has a region of one row whose vertical stride is not its width times its horizontal stride",
    );
    breaks(channels == 1 && width == 1 && vertical != 0, "has one channel, and a region whose strides are not 0");
    breaks(vertical == 0 && horizontal == 0 && width != 1, "has a region without strides whose width is not 1");
    if source.is_general() && width > 1 {
        let crosses =
            |row: u32| source.offset(row * width) / REGISTER != source.offset((row + 1) * width - 1) / REGISTER;
        breaks((0..channels / width).any(crosses), "has a region with a row that crosses into the next register");
    }
}

fn vector(literal: Literal, dst: &Operand, breaks: Breaks<'_>) {
    let element = match literal {
        Literal::Nibbles => 2,
        Literal::Quarters => 4,
        _ => return,
    };
    breaks(
        !dst.start.is_multiple_of(16),
        "has a vector immediate, so its destination must start at a multiple of 16 bytes",
    );
    breaks(
        dst.shape.vertical * dst.bytes() != element,
        "has a vector immediate, so its destination's stride must be a word for integers, and a double word for floats",
    );
}

/// A result stays in the bytes of the channel that has computed it, which are as many as the widest source has.
fn destination(dst: &Operand, operands: &Operands, copies_bytes: bool, breaks: Breaks<'_>) {
    let stride = dst.shape.vertical * dst.bytes();
    let converts_halves = operands
        .sources()
        .any(|source| (source.ty == Type::HF && !is_float(dst.ty)) || (dst.ty == Type::HF && !is_float(source.ty)));
    let widest = operands.sources().map(Operand::bytes).max().unwrap_or(0).max(if converts_halves { 4 } else { 2 });
    // Floats of 16 bits may be packed beside those of 32.
    let is_mixed_float = operands.all().all(|it| is_float(it.ty));
    if dst.bytes() >= widest || is_mixed_float || copies_bytes {
        return;
    }
    breaks(
        stride < widest,
        "has a narrow destination, whose stride in bytes must be at least the size of the type that it computes in",
    );
    // A byte may also be the second of its channel.
    breaks(
        dst.place != Place::Indirect && dst.start % widest > u32::from(dst.bytes() == 1),
        "has a narrow destination, which must start at a multiple of the size of the type that it computes in",
    );
}

/// The float pipe takes a scalar, or each element from where its result will lie. It can also pack floats of 16 bits.
fn changes_lanes(source: &Operand, dst: &Operand) -> bool {
    let is_packed_half = |it: &Operand| it.bytes() == 2 && it.shape.stride() == Some(1);
    let packs_or_unpacks =
        is_float(source.ty) && source.ty != dst.ty && (is_packed_half(source) || is_packed_half(dst));
    let is_exempt =
        matches!(source.place, Place::Indirect | Place::Null) || source.shape == Shape::SCALAR || packs_or_unpacks;
    let stride = source.shape.stride().map(|stride| stride * source.bytes());
    let has_moved = dst.place != Place::Indirect && source.start != dst.start;
    !is_exempt && (stride != Some(dst.shape.vertical * dst.bytes()) || has_moved)
}
