//! The arithmetic that the declarations refer to: how many registers an operand covers.
//!
//! Arguments are the stored values of fields.

const REGISTER_BYTES: i64 = 32;

/// A stride from its code: 0, 1, 2, 4 and so on.
fn stride(code: i64) -> i64 {
    (1 << code) / 2
}

/// The registers from the first up to the element `last`, of the type `ty`.
fn up_to(last: i64, ty: i64) -> i64 {
    let bytes: i64 = 1 << (ty % 4);
    last * bytes / REGISTER_BYTES + 1
}

/// The registers of `channels` elements with one stride.
pub fn strided(channels: i64, ty: i64, sub: i64, horizontal: i64) -> i64 {
    up_to(sub + (channels - 1) * stride(horizontal), ty)
}

fn rows(channels: i64, ty: i64, sub: i64, [vertical, width, horizontal]: [i64; 3]) -> i64 {
    let width: i64 = width.min(channels);
    up_to(sub + (channels / width - 1) * vertical + (width - 1) * horizontal, ty)
}

/// The registers of a `Region`.
pub fn regioned(channels: i64, ty: i64, sub: i64, region: i64) -> i64 {
    rows(channels, ty, sub, [stride(region / 32), 1 << (region / 4 % 8), stride(region % 4)])
}

/// The registers of `Strides`, whose rows are as wide as fits between them.
pub fn implied(channels: i64, ty: i64, sub: i64, strides: i64) -> i64 {
    let (vertical, horizontal): (i64, i64) = ([0, 1, 4, 8][strides as usize / 4], stride(strides % 4));
    let width: i64 = if vertical == 0 { channels } else { (vertical / horizontal.max(1)).max(1) };
    rows(channels, ty, sub, [vertical, width, horizontal])
}

/// The registers of the `rows` rows of sums of `dpas`.
pub fn sums(size: i64, ty: i64, rows: i64) -> i64 {
    up_to((rows << size) - 1, ty)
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
    up_to(((inner(depth, own, other) * precision_bits(own)) << size) / 8 - 1, 0)
}

/// The registers of the second factor of `dpas`.
pub fn activations(rows: i64, depth: i64, own: i64, other: i64, sub: i64) -> i64 {
    up_to((sub + rows * inner(depth, own, other)) * precision_bits(own) / 8 - 1, 0)
}

/// The count of a message's registers. Where its length is zero or unknown, the text still names one.
pub fn at_least_one(length: i64) -> i64 {
    length.max(1)
}
