//! One instruction: its bits, and typed access to them.

use alloc::string::String;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::Deref;

use crate::engine::{self, inspect};
use crate::error::{Flaw, Problem};
use crate::tables::{Field, Form, Frame, Isa, Kind};
use crate::{Access, Build, BuildError, DecodeError, Flow, FromOperand, IntoOperand, Named, Operand};
use crate::{RegisterRange, Role, Target};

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
        let (mut masks, mut len): ([u128; 16], usize) = ([u128::MAX; 16], 1);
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

    #[inline]
    fn isa() -> &'static Isa {
        T::tables(T::Syntax::default())
    }

    #[inline(always)]
    pub(crate) fn form_index(&self) -> u16 {
        self.form
    }

    #[inline]
    fn form(&self) -> Form {
        Self::isa().form(self.form)
    }

    /// Encodes what a builder holds.
    ///
    /// # Errors
    /// If no encoding holds its operands, it breaks a rule, or it has a label, which needs a [`Code`](crate::Code).
    #[inline(always)]
    pub fn new(builder: impl Build<T>) -> Result<Self, BuildError> {
        match builder.encoded()? {
            (instruction, [None, None]) => Ok(instruction),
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
        let (stored, available): (u128, u8) = match bytes.first_chunk() {
            Some(&word) => (u128::from_le_bytes(word), 16),
            None => {
                let mut word: [u8; 16] = [0; 16];
                word[..bytes.len()].copy_from_slice(bytes);
                (u128::from_le_bytes(word), bytes.len() as u8)
            }
        };
        let error = |flaw: Flaw| DecodeError { flaw, offset: 0 };
        let packing = T::PACKING.filter(|packing| stored & packing.flag != 0);
        let bits: u128 = match &packing {
            Some(packing) if available < packing.size => {
                return Err(error(Flaw::Truncated { needed: packing.size, available }));
            }
            Some(packing) => (packing.expand)(first_bytes(stored, packing.size) as u64).ok_or(error(Flaw::Packed))?,
            None => stored,
        };
        let Some((form, len)) = engine::decode::find(Self::isa(), bits) else {
            return Err(error(engine::decode::flaw(Self::isa(), bits, if packing.is_some() { 16 } else { available })));
        };
        match packing.map_or(len, |packing| packing.size) {
            needed if needed > available => Err(error(Flaw::Truncated { needed, available })),
            len => {
                let own: u128 = first_bytes(stored, len);
                Ok((Self::from_stored(own, form, len), if packing.is_some() { bits } else { own }))
            }
        }
    }

    /// Decodes one instruction after another, each with its offset. It ends after the first error.
    pub fn decode_all(bytes: &[u8]) -> impl Iterator<Item = Result<(usize, Self), DecodeError>> + '_ {
        let mut next: usize = 0;
        core::iter::from_fn(move || {
            let offset: usize = next;
            let decoded: Result<Self, DecodeError> = Self::decode(bytes.get(offset..).filter(|rest| !rest.is_empty())?);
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

    /// Its fields with their values, the builder's arguments first.
    pub fn fields(&self) -> impl Iterator<Item = (T::Field, Operand)> + use<T> {
        let bits: u128 = self.expanded();
        let fields = inspect::own_fields(self.form().shape().frame());
        fields
            .map(move |field| (T::Field::ALL[usize::from(field.id())], inspect::field(field, bits, crate::tables::ANY)))
    }

    /// The value of a field, if the instruction has that field and the value is a `V`. Any value is an [`Operand`].
    pub fn get<V: FromOperand>(&self, field: T::Field) -> Option<V> {
        self.get_part(&[field])
    }

    /// As [`get`](Self::get), for a field of a layout: each name in `path` lies inside the one before.
    pub fn get_part<V: FromOperand>(&self, path: &[T::Field]) -> Option<V> {
        inspect::part(self.form().shape().frame(), self.expanded(), &mut path.iter().map(|field| field.index()))?.get()
    }

    /// The same instruction, in the same encoding, with one field changed.
    ///
    /// # Errors
    /// If it has no such field, the value does not fit, or the result breaks a rule.
    pub fn with(&self, field: T::Field, value: impl IntoOperand) -> Result<Self, BuildError> {
        let missing: BuildError =
            BuildError::new(Problem::Field { name: field.name(), why: "is not a field that can be set" });
        engine::encode::change(
            T::encoders(),
            self.form(),
            self.form,
            self.expanded(),
            field.index(),
            value.into_operand(),
        )
        .unwrap_or(Err(missing))
        .and_then(|encoded| encoded.instruction())
        .map_err(|error| error.of(self.opcode().name()))
    }

    /// Every use of a register, implicit ones included.
    pub fn accesses(&self) -> Vec<Access> {
        engine::effects::accesses(Self::isa(), self.form().shape(), self.expanded())
    }

    /// The registers that it reads. See [`Access::count_is_known`] for counts that the bits do not hold.
    pub fn reads(&self) -> impl Iterator<Item = RegisterRange> + use<T> {
        self.accesses().into_iter().filter(|access| access.role != Role::Write).map(|access| access.registers)
    }

    /// The registers that it writes.
    pub fn writes(&self) -> impl Iterator<Item = RegisterRange> + use<T> {
        self.accesses().into_iter().filter(|access| access.role != Role::Read).map(|access| access.registers)
    }

    /// Whether a predicate may turn it off.
    pub fn is_predicated(&self) -> bool {
        engine::effects::is_predicated(self.form().shape(), self.expanded())
    }

    /// Where execution goes next. A jump, return or exit that a predicate may turn off is a [`Flow::Branch`].
    pub fn flow(&self) -> Flow {
        match self.flow_if_taken() {
            Flow::Jump | Flow::Return | Flow::End if self.is_predicated() => Flow::Branch,
            flow => flow,
        }
    }

    /// Where execution goes if no predicate turns the instruction off.
    pub fn flow_if_taken(&self) -> Flow {
        let shape = self.form().shape();
        if shape.flow_when().is_none_or(|holds| holds(self.expanded())) { shape.flow() } else { Flow::Next }
    }

    /// The places where it may send execution, as distances in bytes from its own start.
    pub fn targets(&self) -> impl Iterator<Item = i64> + use<T> {
        self.offsets().filter(|(field, _)| !field.is_address()).map(|(_, distance)| distance)
    }

    /// Every place that it names: its [`targets`](Self::targets), and others such as the base of a return address.
    pub fn addresses(&self) -> impl Iterator<Item = i64> + use<T> {
        self.offsets().map(|(_, distance)| distance)
    }

    /// The fields that name a place, each with its distance.
    pub(crate) fn offsets(&self) -> impl Iterator<Item = (Field, i64)> + use<T> {
        let bits = self.expanded();
        inspect::own_fields(self.form().shape().frame()).filter_map(move |field| match field.ty().kind() {
            Kind::Offset(offset) => Some((field, offset.distance(field.get(bits)))),
            _ => None,
        })
    }

    /// Whether it is in the target's compact encoding.
    #[inline(always)]
    pub fn is_compact(&self) -> bool {
        T::PACKING.is_some_and(|packing| self.stored() & packing.flag != 0)
    }

    /// The same instruction in the compact encoding where one fits, and unchanged otherwise.
    #[must_use]
    pub fn compact_if_possible(&self) -> Self {
        let (Some(packing), frame): (_, Frame) = (T::PACKING, self.form().shape().frame()) else { return *self };
        let bits: u128 = self.expanded() | packing.flag;
        let is_allowed: bool = frame.fields().iter().any(|field| field.mask() == packing.flag)
            && frame.rules().is_none_or(|rules| rules(bits).is_none());
        if is_allowed { Self::from_expanded(bits, self.form, self.len).unwrap_or(*self) } else { *self }
    }

    /// A Rust expression that builds it, if builders can. The names are those of the target's crate.
    pub fn to_rust(&self) -> Option<String> {
        let form: Form = self.form();
        let same = |encoded: &crate::draft::Encoded| encoded.instruction::<T>().is_ok_and(|built| built == *self);
        let names: [&str; 2] = [self.opcode().name(), self.encoding().name()];
        engine::rust::expression(T::encoders(), Self::isa(), form, self.expanded(), names, &same)
    }

    /// A drawing of its bits, field by field.
    pub fn explain(&self, syntax: T::Syntax) -> String {
        let isa: &'static Isa = T::tables(syntax);
        let len: u8 = if self.is_compact() { self.form().shape().size() } else { self.len };
        engine::explain::instruction(isa, self.form, self.encoding().name(), self.expanded(), len)
    }

    /// The layout and the modifier groups of each form of a mnemonic, if the target has it.
    pub fn explain_mnemonic(mnemonic: &str, syntax: T::Syntax) -> Option<String> {
        engine::explain::mnemonic(T::tables(syntax), mnemonic, &|index: u16| {
            T::Encoding::ALL[usize::from(index)].name()
        })
    }

    /// How many instructions the target has. `T::Opcode` also lists those of the targets declared with it.
    pub fn opcode_count() -> usize {
        let mut opcodes: Vec<u16> =
            (0..Self::isa().form_count()).map(|index| Self::isa().form(index).opcode()).collect();
        opcodes.dedup();
        opcodes.len()
    }

    /// How many forms the target has: one for each encoding of each instruction.
    pub fn form_count() -> usize {
        Self::isa().form_count().into()
    }

    /// An instruction of one form with fields drawn from `random`, for tests. It decodes, but may break rules.
    pub fn sample(form: usize, mut random: impl FnMut() -> u64) -> Option<Self> {
        let index: u16 = u16::try_from(form).ok().filter(|&index| index < Self::isa().form_count())?;
        let (bits, len): (u128, u8) = engine::sample::form(Self::isa().form(index), &mut random)?;
        let plain: u128 = T::PACKING.map_or(bits, |packing| bits & !packing.flag);
        Self::from_expanded(bits, index, len).or(Self::from_expanded(plain, index, len)).ok()
    }
}
