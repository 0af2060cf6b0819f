//! The numbers that each type of operand takes. The declarations name a type, and Rust gets its position.

use crate::integers::Integers;
use crate::number::Kind;

/// Makes the declarations' `Numbers` and Rust's `TYPES` from one list, so that their order is the same.
macro_rules! number_types {
    ($($name:ident: $kind:ident, $integers:expr;)*) => {
        const TYPES: &[(Kind, Option<Integers>)] = &[$((Kind::$kind, $integers)),*];

        isa_core::part! { #[doc(hidden)] pub amdgpu_numbers {
            enum Numbers { $($name),* }

            custom Inline<K>: 9 = isa_amdgpu::__private::Inline<K> accepts(integer, float);
            custom Literal<K>: 32 = isa_amdgpu::__private::Literal<K> accepts(integer, float);
            custom ForcedLiteral<K>: 32 = isa_amdgpu::__private::Forced<K> accepts(integer, float);
            custom Constant<K>: 32 = isa_amdgpu::__private::Constant<K> accepts(integer, float);
            custom Folded<K>: 41 = isa_amdgpu::__private::Folded<K> accepts();
        } }
    };
}

// A type without a range of integers takes either sign.
number_types! {
    B16: Integer16, None;
    B32: Bits32, None;
    B64: Integer64, None;
    F16: Half, None;
    Bf16: Brain, None;
    F64: Double, None;
    PackedF16: PackedHalf, None;
    PackedBf16: PackedBrain, None;
    TwiceF16: TwiceHalf, None;
    I16: Integer16, Some(Integers::I16);
    U16: Integer16, Some(Integers::U16);
    I24: Bits32, Some(Integers::I24);
    U24: Bits32, Some(Integers::U24);
    I32: Bits32, Some(Integers::I32);
    U32: Bits32, Some(Integers::U32);
    I64: Integer64, Some(Integers::I64);
    U64: Integer64, Some(Integers::U64);
}

#[inline(always)]
pub(crate) const fn integers_of(position: u8) -> Option<Integers> {
    TYPES[position as usize].1
}

impl Kind {
    #[inline(always)]
    pub(crate) const fn of(position: u8) -> Self {
        TYPES[position as usize].0
    }
}
