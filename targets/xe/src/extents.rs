//! The arithmetic that the declarations refer to: how many registers an operand covers, and whether it fills them.
//!
//! Arguments are the stored values of fields.

use isa_core::Register;

use crate::{ACC0, ACC7, F0, F1, IP};

pub const REGISTER_BYTES: i64 = 32;
pub const FLAG_HALF_BITS: i64 = 16;

fn code(register: impl Register) -> i64 {
    register.range().index().into()
}

/// The bytes of what an access reports as one register. For a flag that is a half.
fn unit(register: i64) -> i64 {
    match register {
        _ if register == code(F0) || register == code(F1) => FLAG_HALF_BITS / 8,
        _ if register == code(IP) => 4,
        _ => REGISTER_BYTES,
    }
}

/// The bytes of an element of a `Type`.
fn bytes(ty: i64) -> i64 {
    1 << (ty % 4)
}

/// A stride from its code: 0, 1, 2, 4 and so on.
pub fn stride(code: i64) -> i64 {
    (1 << code) / 2
}

/// The type that a destination's elements take up. In an accumulator, a product of double words has 64 bits.
pub fn stored(register: i64, ty: i64, is_product: i64) -> i64 {
    let is_integer = ty < 8;
    ty + i64::from(is_product == 1 && is_integer && (code(ACC0)..=code(ACC7)).contains(&register))
}

/// How many registers after the one that it names an operand starts.
pub fn start(register: i64, ty: i64, sub: i64) -> i64 {
    if unit(register) == REGISTER_BYTES { 0 } else { sub * bytes(ty) / unit(register) }
}

/// The registers from an operand's start up to the element `last`.
fn up_to(register: i64, ty: i64, sub: i64, last: i64) -> i64 {
    ((last + 1) * bytes(ty) - 1) / unit(register) + 1 - start(register, ty, sub)
}

/// The registers of `channels` elements with one stride.
pub fn strided(register: i64, channels: i64, ty: i64, sub: i64, horizontal: i64) -> i64 {
    up_to(register, ty, sub, sub + (channels - 1) * stride(horizontal))
}

/// Whether such elements leave some bytes of their registers out.
pub fn has_gaps(register: i64, channels: i64, ty: i64, sub: i64, horizontal: i64) -> bool {
    let elements = if horizontal == 0 { 1 } else { channels };
    elements * bytes(ty) < strided(register, channels, ty, sub, horizontal) * unit(register)
}

fn rows(register: i64, channels: i64, ty: i64, sub: i64, [vertical, width, horizontal]: [i64; 3]) -> i64 {
    let width = width.min(channels);
    up_to(register, ty, sub, sub + (channels / width - 1) * vertical + (width - 1) * horizontal)
}

/// The vertical stride, the width and the horizontal stride of a `Region`.
pub fn region_shape(region: i64) -> [i64; 3] {
    [stride(region / 32), 1 << (region / 4 % 8), stride(region % 4)]
}

/// The same of `Strides`, whose rows are as wide as fits between them.
pub fn strides_shape(channels: i64, strides: i64) -> [i64; 3] {
    let vertical = [0, 1, 4, 8][strides as usize / 4];
    let horizontal = stride(strides % 4);
    [vertical, if vertical == 0 { channels } else { (vertical / horizontal.max(1)).max(1) }, horizontal]
}

/// The registers of a `Region`.
pub fn regioned(register: i64, channels: i64, ty: i64, sub: i64, region: i64) -> i64 {
    rows(register, channels, ty, sub, region_shape(region))
}

/// The registers of `Strides`.
pub fn implied(register: i64, channels: i64, ty: i64, sub: i64, strides: i64) -> i64 {
    rows(register, channels, ty, sub, strides_shape(channels, strides))
}

fn registers(bytes: i64) -> i64 {
    (bytes - 1) / REGISTER_BYTES + 1
}

/// The registers of elements that lie side by side from a register's start.
pub fn packed(elements: i64, ty: i64) -> i64 {
    registers(elements * bytes(ty))
}

/// Whether such elements end at a register's end.
pub fn fills(elements: i64, ty: i64) -> bool {
    elements * bytes(ty) % REGISTER_BYTES == 0
}

/// The half that holds the bit of the first channel. Channel `n` has bit `n` from the half that is named.
pub fn flag_half(named: i64, channel: i64) -> i64 {
    named + 4 * channel / FLAG_HALF_BITS
}

/// How many halves hold the bits of an instruction's channels.
pub fn flag_halves(size: i64, channel: i64) -> i64 {
    (4 * channel % FLAG_HALF_BITS + (1 << size) - 1) / FLAG_HALF_BITS + 1
}

/// Whether those halves have no other bits.
pub fn fills_flag(size: i64, channel: i64) -> bool {
    flag_halves(size, channel) * FLAG_HALF_BITS == 1 << size
}

fn precision_bits(precision: i64) -> i64 {
    (8 << (precision % 4)) >> (precision / 16)
}

/// The elements that one row of a factor of `dpas` has: each stage takes 32 bits of the wider type, up to 8 elements.
fn inner(depth: i64, first: i64, second: i64) -> i64 {
    (32 / precision_bits(first).max(precision_bits(second))).min(8) << depth
}

/// The registers of the first factor of `dpas`, which has a column for each channel.
pub fn weights(size: i64, depth: i64, own: i64, other: i64) -> i64 {
    registers(((inner(depth, own, other) * precision_bits(own)) << size) / 8)
}

/// The registers of the second factor of `dpas`. Its rows lie as far apart as at the full depth.
pub fn activations(rows: i64, depth: i64, own: i64, other: i64, sub: i64) -> i64 {
    let last_row = sub + (rows - 1) * inner(3, own, other);
    registers((last_row + inner(depth, own, other)) * precision_bits(own) / 8)
}

/// The count of a message's registers. Where its length is zero or unknown, the text still names one.
pub fn at_least_one(length: i64) -> i64 {
    length.max(1)
}

/// The bytes that a datum of a `DataSize` takes up in a register.
fn datum_bytes(data_size: i64) -> i64 {
    if data_size < 4 { 1 << data_size } else { 4 }
}

/// The data in a `Vector`.
fn vector_length(vector: i64) -> i64 {
    if vector < 4 { vector + 1 } else { 1 << (vector - 1) }
}

/// The registers that a transposed load fills.
pub fn transposed(data_size: i64, vector: i64) -> i64 {
    datum_bytes(data_size) * vector_length(vector) / REGISTER_BYTES
}

/// The registers that a datum for each channel fills. Each further datum starts in a new register.
fn per_datum(size: i64, data_size: i64) -> i64 {
    (datum_bytes(data_size) << size) / REGISTER_BYTES
}

/// The registers that a vector for each channel fills.
pub fn vectors(size: i64, data_size: i64, vector: i64) -> i64 {
    per_datum(size, data_size) * vector_length(vector)
}

/// The registers that some components for each channel fill.
pub fn components(size: i64, data_size: i64, components: i64) -> i64 {
    per_datum(size, data_size) * i64::from(components.count_ones())
}

/// The registers that a double word for each channel fills.
pub fn dwords(size: i64) -> i64 {
    (4 << size) / REGISTER_BYTES
}

/// The registers that a block of `Owords` fills. Higher codes have no meaning.
pub fn owords(size: i64) -> i64 {
    if size <= 5 { (1 << size) / 4 } else { 0 }
}
