//! One instruction: its bits, and typed access to them.

pub(crate) mod build;
mod change;
mod describe;
mod display;
mod dynamic;
mod effects;
mod fields;
mod parser;
mod rename;

use core::marker::PhantomData;
use core::ops::Deref;

use isa_tables::Form;

pub(crate) use self::build::with_address;
pub use self::build::{Build, Is};
pub use self::display::Display;
pub use self::parser::Parser;
use crate::declared::{Isa, Named, Target};
use crate::decode::{self, DecodeError, Flaw};
use crate::encode::draft::Encoded;
use crate::operand::BuildError;

/// An instruction of the target `T`. It keeps its bits, so encoding what was decoded returns the input.
///
/// `{}` prints the vendor's text, and `{:#}` the exact text, which always assembles back to the same bytes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Instruction<T: Target> {
    words: [u64; 2],
    form: u16,
    len: u8,
    target: PhantomData<T>,
}

/// The bytes of one instruction, in memory order. It derefs to `[u8]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bytes {
    bytes: [u8; 16],
    len: u8,
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

#[inline(always)]
fn first_bytes(bits: u128, len: u8) -> u128 {
    // A load is faster than a shift of 128 bits.
    const MASKS: [u128; 16] = {
        let mut masks = [u128::MAX; 16];
        let mut len = 1;
        while len < 16 {
            (masks[len], len) = ((1 << (8 * len)) - 1, len + 1);
        }
        masks
    };
    bits & MASKS[usize::from(len % 16)]
}

impl<T: Target> Instruction<T> {
    #[inline(always)]
    fn from_stored(bits: u128, form: u16, len: u8) -> Self {
        Self { words: [bits as u64, (bits >> 64) as u64], form, len, target: PhantomData }
    }

    #[inline(always)]
    pub(crate) fn from_expanded(bits: u128, form: u16, len: u8) -> Result<Self, BuildError> {
        match T::PACKING {
            Some(packing) if bits & packing.flag != 0 => match (packing.compress)(bits, None) {
                Some(word) => Ok(Self::from_stored(word.into(), form, packing.size)),
                None => Err(BuildError::message("this instruction has no compact form")),
            },
            _ => Ok(Self::from_stored(first_bytes(bits, len), form, len)),
        }
    }

    #[inline(always)]
    pub(crate) fn stored(&self) -> u128 {
        u128::from(self.words[0]) | u128::from(self.words[1]) << 64
    }

    /// The bits that the formats describe.
    #[inline]
    pub(crate) fn expanded(&self) -> u128 {
        match T::PACKING {
            Some(packing) if self.is_compact() => (packing.expand)(self.words[0]).unwrap_or_default(),
            _ => self.stored(),
        }
    }

    /// The instruction of the same form and size with other expanded bits, if there is one.
    pub(crate) fn with_expanded(&self, bits: u128) -> Option<Self> {
        let len = self.form().shape().check()(bits);
        let changed = Self::from_expanded(bits, self.form, len).ok().filter(|it| len != 0 && it.len == self.len)?;
        Self::decode(&changed.bytes()).ok().filter(|decoded| *decoded == changed)
    }

    #[inline(always)]
    pub(crate) fn from_encoded(encoded: &Encoded) -> Result<Self, BuildError> {
        Self::from_expanded(encoded.bits, encoded.form, encoded.len)
    }

    #[inline]
    pub(crate) fn isa() -> &'static Isa {
        T::tables(T::Syntax::default())
    }

    #[inline(always)]
    pub(crate) fn form_index(&self) -> u16 {
        self.form
    }

    #[inline]
    pub(crate) fn form(&self) -> Form {
        Self::isa().form(self.form)
    }

    /// Encodes what a builder holds.
    ///
    /// # Errors
    /// If no encoding holds its operands, it breaks a rule, or it has a label, which needs a [`Code`](crate::Code).
    #[inline(always)]
    pub fn new(builder: impl Build<T>) -> Result<Self, BuildError> {
        match builder.encoded(false)? {
            (instruction, targets) if targets.is_empty() => Ok(instruction),
            _ => Err(BuildError::message("an instruction with a label must be pushed to its `Code`")),
        }
    }

    /// Decodes the instruction that `bytes` starts with. It checks the encoding, and not the rules.
    ///
    /// # Errors
    /// If the opcode is unknown, a field is invalid, or the bytes end too soon.
    #[inline(always)]
    pub fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        Self::decode_expanded(bytes).map(|(instruction, _)| instruction)
    }

    /// As [`decode`](Self::decode), and what [`expanded`](Self::expanded) gives for it.
    #[inline(always)]
    pub(crate) fn decode_expanded(bytes: &[u8]) -> Result<(Self, u128), DecodeError> {
        let (stored, available) = match bytes.first_chunk() {
            Some(&word) => (u128::from_le_bytes(word), 16),
            None => {
                let mut word = [0; 16];
                word[..bytes.len()].copy_from_slice(bytes);
                (u128::from_le_bytes(word), bytes.len() as u8)
            }
        };
        let error = |flaw: Flaw| DecodeError { flaw, offset: 0 };
        let packing = T::PACKING.filter(|packing| stored & packing.flag != 0);
        let bits = match &packing {
            Some(packing) if available < packing.size => {
                return Err(error(Flaw::Truncated { needed: packing.size, available }));
            }
            Some(packing) => (packing.expand)(first_bytes(stored, packing.size) as u64).ok_or(error(Flaw::Packed))?,
            None => stored,
        };
        let Some((form, len)) = decode::find(Self::isa(), bits) else {
            return Err(error(decode::flaw(Self::isa(), bits, if packing.is_some() { 16 } else { available })));
        };
        match packing.map_or(len, |packing| packing.size) {
            needed if needed > available => Err(error(Flaw::Truncated { needed, available })),
            len => {
                let own = first_bytes(stored, len);
                Ok((Self::from_stored(own, form, len), if packing.is_some() { bits } else { own }))
            }
        }
    }

    /// Decodes one instruction after another, each with its offset. It ends after the first error.
    pub fn decode_all(bytes: &[u8]) -> impl Iterator<Item = Result<(usize, Self), DecodeError>> + '_ {
        let mut next = 0;
        core::iter::from_fn(move || {
            let offset = next;
            let decoded = Self::decode(bytes.get(offset..).filter(|rest| !rest.is_empty())?);
            next = decoded.map_or(bytes.len(), |instruction| offset + instruction.size());
            Some(decoded.map(|instruction| (offset, instruction)).map_err(|error| DecodeError { offset, ..error }))
        })
    }

    /// The machine code.
    #[inline(always)]
    pub fn bytes(&self) -> Bytes {
        Bytes { bytes: self.stored().to_le_bytes(), len: self.len }
    }

    /// The length in bytes.
    #[inline(always)]
    pub fn size(&self) -> usize {
        self.len.into()
    }

    /// Which instruction this is, whatever its encoding.
    #[inline]
    pub fn opcode(&self) -> T::Opcode {
        T::Opcode::ALL[usize::from(self.form().opcode())]
    }

    /// Its format.
    pub fn encoding(&self) -> T::Encoding {
        T::Encoding::ALL[usize::from(self.form().shape().encoding())]
    }

    /// Its mnemonic, with the encoding's suffix.
    pub fn mnemonic(&self) -> &'static str {
        self.form().mnemonic().as_str()
    }

    /// Whether it is in the target's compact encoding.
    #[inline(always)]
    pub fn is_compact(&self) -> bool {
        T::PACKING.is_some_and(|packing| self.stored() & packing.flag != 0)
    }

    /// The same instruction in the long encoding. Reading many fields of that takes less time.
    #[must_use]
    #[inline]
    pub fn uncompacted(&self) -> Self {
        let Some(packing) = T::PACKING.filter(|_| self.is_compact()) else { return *self };
        let bits = self.expanded() & !packing.flag;
        Self::from_stored(bits, self.form, self.form().shape().check()(bits))
    }

    /// The same instruction in the compact encoding where one fits, and unchanged otherwise.
    #[must_use]
    pub fn compact_if_possible(&self) -> Self {
        let Some(packing) = T::PACKING else { return *self };
        let frame = self.form().shape().frame();
        let bits = self.expanded() | packing.flag;
        let is_allowed =
            frame.fields().iter().any(|field| field.mask() == packing.flag) && frame.broken_rule(bits).is_none();
        if is_allowed { Self::from_expanded(bits, self.form, self.len).unwrap_or(*self) } else { *self }
    }
}
