//! Constants, and arithmetic on addresses.

use alloc::vec::Vec;

use isa_core::{BuildError, IntoOperand, Register, RegisterRange};

use super::{Addend, Conditions, Function, Sequences};

impl<T: Conditions> Function<T> {
    /// A new virtual register for the result of a comparison: a lane mask as wide as the wave, or a predicate.
    #[track_caller]
    pub fn condition(&mut self) -> RegisterRange {
        self.like(T::CONDITION)
    }
}

impl<T: Sequences> Function<T> {
    /// Puts bytes, such as `1.5_f64.to_le_bytes()`, in registers of any file. The rest of the last word is zero.
    ///
    /// # Errors
    /// If the registers have more or fewer words for each lane.
    #[track_caller]
    pub fn constant(&mut self, registers: impl Register, bytes: impl AsRef<[u8]>) -> Result<(), BuildError> {
        let registers = registers.range();
        let word = |bytes: &[u8]| bytes.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
        let words = Vec::from_iter(bytes.as_ref().chunks(4).map(word));
        if T::HAS_A_WORD_FOR_EACH_LANE && words.len() != registers.count() as usize {
            return Err(BuildError::message("the constant must have as many words as it has registers"));
        }
        self.helping(|f| T::constant(f, registers, &words))
    }

    /// Sets `sum = base + addend` in 64 bits. `addend` is an integer, or registers as `base` is. On AMD it changes
    /// `scc`, and on Xe `acc0`.
    ///
    /// # Errors
    /// If a width is wrong, `sum` overlaps a source without being it, or `sum` is scalar and a source is not.
    #[track_caller]
    pub fn add_wide(
        &mut self,
        sum: impl Register,
        base: impl Register,
        addend: impl IntoOperand,
    ) -> Result<(), BuildError> {
        let addend = addend.into_operand();
        let number = addend.as_integer().filter(|number| (i64::MIN.into()..=u64::MAX.into()).contains(number));
        match (addend.get::<RegisterRange>(), number) {
            _ if addend.marks().next().is_some() => Err(BuildError::message("the addend cannot have marks")),
            (Some(registers), _) => self.add(sum.range(), base.range(), Addend::Registers(registers)),
            (_, Some(number)) => self.add(sum.range(), base.range(), Addend::Number(number as u64)),
            _ => Err(BuildError::message("the addend must be registers, or an integer of 64 bits")),
        }
    }

    /// Sets `sum = base + index * scale`, which is the address of an element. `index` has 32 bits and no sign, and the
    /// others have 64. It changes what [`add_wide`](Self::add_wide) does.
    ///
    /// # Errors
    /// As that.
    #[track_caller]
    pub fn add_scaled(
        &mut self,
        sum: impl Register,
        base: impl Register,
        index: impl Register,
        scale: u32,
    ) -> Result<(), BuildError> {
        let addend = if scale == 0 { Addend::Number(0) } else { Addend::Scaled(index.range(), scale) };
        self.add(sum.range(), base.range(), addend)
    }

    #[track_caller]
    fn add(&mut self, sum: RegisterRange, base: RegisterRange, addend: Addend) -> Result<(), BuildError> {
        let (other, width) = match addend {
            Addend::Registers(registers) => (registers, registers.count()),
            Addend::Number(_) => (base, base.count()),
            Addend::Scaled(index, _) => (index, 2 * index.count()),
        };
        let is_pair = if T::HAS_A_WORD_FOR_EACH_LANE { width == 2 } else { width.is_multiple_of(2) };
        if !is_pair || sum.count() != width || base.count() != width {
            return Err(BuildError::message("an address has 64 bits for each lane, and an index 32"));
        }
        if [base, other].iter().any(|&source| source != sum && source.overlaps(sum)) {
            return Err(BuildError::message("the sum may be one of its sources, but cannot overlap a part of one"));
        }
        self.helping(|f| T::add(f, sum, base, addend))
    }
}
