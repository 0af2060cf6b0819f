//! When nvdisasm calls an `IMAD` a move, an addition or a shift. It tries them in that order.
//!
//! `form` is bits 9 to 11 and 91. `a`, `wide` and `third` are the three places for sources.

const RZ: i64 = 255;
const REGISTER: i64 = 1;
const SWAPPED_IMMEDIATE: i64 = 2;
const SWAPPED_CONSTANT: i64 = 3;
const IMMEDIATE: i64 = 4;
const CONSTANT: i64 = 5;
/// With this batch, an `IMAD` keeps its name.
const UNRENAMED: i64 = 3;

/// Whether the product is zero or `a`, and in the second case nothing is added.
pub fn is_move(form: i64, a: i64, wide: i64, third: i64, batch: i64) -> bool {
    match form {
        _ if batch == UNRENAMED => false,
        REGISTER => a == RZ || wide & RZ == RZ,
        SWAPPED_IMMEDIATE | SWAPPED_CONSTANT => a == RZ || third == RZ,
        IMMEDIATE => a == RZ || wide == 0 || (wide == 1 && third == RZ),
        CONSTANT => a == RZ,
        _ => false,
    }
}

/// Whether the factor is 1.
pub fn is_add(form: i64, wide: i64, batch: i64) -> bool {
    form == IMMEDIATE && batch != UNRENAMED && wide == 1
}

/// nvdisasm leaves out two powers of two.
pub fn is_shift(form: i64, wide: i64, third: i64, batch: i64) -> bool {
    let is_power = wide.count_ones() == 1 && !matches!(wide, 0x1_0000 | 0x8000_0000);
    form == IMMEDIATE && batch != UNRENAMED && third == RZ && is_power
}
