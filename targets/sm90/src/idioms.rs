//! When nvdisasm calls an `IMAD` a move or a shift.
//!
//! The arguments are the form (bits 9 to 11, and 91), the first source, the wide source and the third place.

const RZ: i64 = 255;
const REGISTER: i64 = 1;
const SWAPPED_IMMEDIATE: i64 = 2;
const SWAPPED_CONSTANT: i64 = 3;
const IMMEDIATE: i64 = 4;
const CONSTANT: i64 = 5;

/// Whether the result is one of the sources. Forms with a uniform register are never renamed.
pub(crate) fn is_move(form: i64, a: i64, wide: i64, third: i64) -> bool {
    match form {
        REGISTER => a == RZ || wide == RZ,
        SWAPPED_IMMEDIATE | SWAPPED_CONSTANT => a == RZ || third == RZ,
        IMMEDIATE => a == RZ || wide == 0 || (wide == 1 && third == RZ),
        CONSTANT => a == RZ,
        _ => false,
    }
}

/// Whether it only multiplies by a power of two. nvdisasm leaves out two of them.
pub(crate) fn is_shift(form: i64, wide: i64, third: i64) -> bool {
    form == IMMEDIATE && third == RZ && wide.count_ones() == 1 && !matches!(wide, 0x1_0000 | 0x8000_0000)
}
