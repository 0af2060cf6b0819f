//! The trait for operands with a syntax of their own.

use crate::tables::{ANY, CustomType, Match, Packed, Why};
use crate::{Cursor, Operand, Text};

/// The reason that [`Custom::encode`] gives for a double whose low 32 bits it cannot store.
/// The error then names the nearest double that fits, as that of [`Cursor::refuse_double`] does.
pub const CUT_DOUBLE: &str = "a literal holds only the high 32 bits of a double";

/// The nearest finite double whose low 32 bits are zero.
pub(crate) fn nearest_uncut(value: f64) -> f64 {
    let high_half = |bits: u64| f64::from_bits(bits >> 32 << 32);
    let rounded = high_half(value.to_bits().saturating_add(1 << 31));
    if rounded.is_finite() { rounded } else { high_half(value.to_bits()) }
}

/// An operand type that the language cannot describe, such as a float. It sees only its own field's bits.
pub trait Custom {
    /// Which of the bits this value uses, or `None` if they are invalid. The rest stay free for other fields.
    fn used(_bits: u64) -> Option<u64> {
        Some(u64::MAX)
    }

    /// The bits of an operand, which must hold it exactly.
    ///
    /// # Errors
    /// The reason for refusing, or `""` if the operand is simply of another kind.
    fn encode(operand: &Operand) -> Result<u64, &'static str>;

    /// An operand that encodes to these bits.
    fn decode(bits: u64) -> Operand;

    /// Writes the value. If that would not parse to the same bits, it calls [`Text::mark_lossy`].
    fn print(bits: u64, text: &mut Text);

    /// Reads a value. On `None` the cursor may be left anywhere.
    fn parse(cursor: &mut Cursor<'_>) -> Option<u64>;
}

#[allow(missing_docs)]
impl CustomType {
    pub const fn of<C: Custom>() -> Self {
        Self { decode: C::decode, print: C::print, parse: C::parse }
    }

    #[inline(always)]
    pub fn check<C: Custom>(bits: u64) -> Match {
        C::used(bits).map_or(Match::NONE, |used| Match { used, case: 0 })
    }

    #[inline(always)]
    pub fn encode<C: Custom>(operand: &Operand) -> Result<Packed, Why> {
        let bits: u64 = C::encode(operand)?;
        C::used(bits).map(|known| Packed { bits, known, given: ANY }).ok_or("")
    }
}
