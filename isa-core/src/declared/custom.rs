//! The trait for operands with a syntax of their own.

use isa_tables::{ANY, Match, Packed};

use crate::operand::{OTHER_KIND, Operand, Why};
use crate::text::{Cursor, Text};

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

    /// Each number that means these bits, where they do not say whether they are signed, unsigned or a float.
    /// [`Instruction::get`](crate::Instruction::get) tries them if `decode` gives another type than it is asked for.
    fn numbers(bits: u64, visit: &mut dyn FnMut(Operand)) {
        visit(Self::decode(bits));
    }

    /// Writes the value. If that would not parse to the same bits, it calls [`Text::mark_lossy`].
    fn print(bits: u64, text: &mut Text);

    /// Reads a value. On `None` the cursor may be left anywhere.
    fn parse(cursor: &mut Cursor<'_>) -> Option<u64>;
}

/// What the tables need of a custom type.
pub struct CustomType {
    pub(crate) decode: fn(u64) -> Operand,
    pub(crate) numbers: fn(u64, &mut dyn FnMut(Operand)),
    pub(crate) print: fn(u64, &mut Text),
    pub(crate) parse: fn(&mut Cursor<'_>) -> Option<u64>,
}

#[allow(missing_docs)]
impl CustomType {
    pub const fn of<C: Custom>() -> Self {
        Self { decode: C::decode, numbers: C::numbers, print: C::print, parse: C::parse }
    }

    #[inline(always)]
    pub fn check<C: Custom>(bits: u64) -> Match {
        C::used(bits).map_or(Match::NONE, |used| Match { used, case: 0 })
    }

    #[inline(always)]
    pub fn encode<C: Custom>(operand: &Operand) -> Result<Packed, Why> {
        let bits = C::encode(operand)?;
        C::used(bits).map(|known| Packed { bits, known, context: ANY }).ok_or(OTHER_KIND)
    }
}
