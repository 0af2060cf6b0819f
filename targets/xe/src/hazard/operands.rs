//! An instruction's operands as numbers: their types, and where their elements lie.

use isa_core::{Register, RegisterRange};

use crate::extents::{self, REGISTER_BYTES};
use crate::{Engine, Field, Instruction, Literal, NULL, Type, XeHpg, property};

/// The bytes of a register.
pub const REGISTER: u32 = REGISTER_BYTES as u32;

/// The fields of the sources, in their order.
pub const SOURCES: [Field; 3] = [Field::Src0, Field::Src1, Field::Src2];

/// The vertical stride that gives each row an address of its own is above this.
const MAX_VERTICAL: u32 = 32;

pub fn is_general(registers: RegisterRange) -> bool {
    registers.shares_file(r![0].range())
}

pub fn bytes(ty: Type) -> u32 {
    match ty {
        Type::UB | Type::B => 1,
        Type::UW | Type::W | Type::HF | Type::BF => 2,
        Type::UD | Type::D | Type::F => 4,
        Type::UQ | Type::Q | Type::DF => 8,
    }
}

pub fn is_float(ty: Type) -> bool {
    matches!(ty, Type::HF | Type::BF | Type::F | Type::DF)
}

/// What an operand names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The general register of this number.
    General(u32),
    Architecture,
    Null,
    /// The general registers that `a0` points to.
    Indirect,
    Immediate(Literal),
}

/// Rows of `width` elements. The strides count elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub vertical: u32,
    pub width: u32,
    pub horizontal: u32,
}

impl Shape {
    pub const SCALAR: Self = Self::line(0);

    const fn line(stride: u32) -> Self {
        Self { vertical: stride, width: 1, horizontal: 0 }
    }

    fn new(numbers: [i64; 3]) -> Self {
        let [vertical, width, horizontal] = numbers.map(|number| number as u32);
        Self { vertical, width, horizontal }
    }

    pub fn has_an_address_for_each_row(self) -> bool {
        self.vertical > MAX_VERTICAL
    }

    /// The distance between all neighbours, if there is one.
    pub fn stride(self) -> Option<u32> {
        if self.width == 1 {
            Some(self.vertical)
        } else {
            (self.vertical == self.width * self.horizontal).then_some(self.horizontal)
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub place: Place,
    /// One that has none, such as a call's address, is of double words.
    pub ty: Type,
    /// The offset of its first byte in its register.
    pub start: u32,
    pub shape: Shape,
    /// Whether it is negated, inverted or made absolute.
    pub is_modified: bool,
}

impl Operand {
    fn new(value: isa_core::Operand, channels: u32, literal: impl FnOnce() -> Option<Literal>) -> Self {
        let mut operand =
            Self { place: Place::Indirect, ty: Type::UD, start: 0, shape: Shape::line(1), is_modified: false };
        for (name, mark) in value.marks() {
            let code = mark.as_code().unwrap_or(0).into();
            match name {
                "ty" => operand.ty = mark.get().unwrap_or(Type::UD),
                "sub" => operand.start = mark.get().unwrap_or(0),
                "stride" => operand.shape = Shape::line(extents::stride(code) as u32),
                "region" => operand.shape = Shape::new(extents::region_shape(code)),
                "strides" => operand.shape = Shape::new(extents::strides_shape(channels.into(), code)),
                "abs" | "neg" | "not" => operand.is_modified = true,
                _ => {}
            }
        }
        operand.start *= bytes(operand.ty);
        match value.unmarked().get::<RegisterRange>() {
            Some(registers) if is_general(registers) => operand.place = Place::General(registers.index()),
            Some(registers) if registers.overlaps(NULL.range()) => operand.place = Place::Null,
            Some(_) => operand.place = Place::Architecture,
            None => return literal().map_or(operand, Self::immediate),
        }
        operand
    }

    fn immediate(literal: Literal) -> Self {
        let ty = match literal {
            Literal::Word | Literal::Nibbles => Type::W,
            Literal::DoubleWord => Type::D,
            Literal::QuadWord => Type::Q,
            Literal::Half => Type::HF,
            Literal::Single | Literal::Quarters => Type::F,
            Literal::Double => Type::DF,
        };
        Self { place: Place::Immediate(literal), ty, start: 0, shape: Shape::SCALAR, is_modified: false }
    }

    pub fn bytes(&self) -> u32 {
        bytes(self.ty)
    }

    pub fn is_general(&self) -> bool {
        matches!(self.place, Place::General(_))
    }

    /// The offset of a channel's element from the start of the register that is named.
    pub fn offset(&self, channel: u32) -> u32 {
        let Shape { vertical, width, horizontal } = self.shape;
        // Widths are powers of two, and a division would be most of the time of reading an instruction.
        let row = channel >> width.ilog2();
        self.start + (row * vertical + (channel - row * width) * horizontal) * self.bytes()
    }

    /// How many registers hold the elements of so many channels.
    pub fn registers(&self, channels: u32) -> u32 {
        self.offset(channels - 1) / REGISTER + 1
    }
}

/// What the scoreboard and the rules read of an instruction's fields.
#[derive(Clone, Copy, Debug)]
pub struct Operands {
    pub engine: Option<Engine>,
    pub channels: u32,
    pub first_channel: u32,
    pub is_atomic: bool,
    pub dst: Option<Operand>,
    pub sources: [Option<Operand>; 3],
}

impl Operands {
    pub fn of(instruction: &Instruction<XeHpg>) -> Self {
        let engine = instruction.property(property::ENGINE);
        let bits = |field: Field| instruction.bits_of(&[field]).unwrap_or(0) as u32;
        let channels = 1 << bits(Field::Size);
        let operand = |field: Field| {
            let literal = || {
                (instruction.property_of(&[field, Field::Value], property::LITERAL))
                    .or_else(|| instruction.property_of(&[field], property::LITERAL))
                    .or_else(|| instruction.property(property::LITERAL))
            };
            Some(Operand::new(instruction.get(field)?, channels, literal))
        };
        let mut all = Self {
            engine,
            channels,
            first_channel: 4 * bits(Field::Channel),
            is_atomic: bits(Field::Atomic) != 0,
            dst: operand(Field::Dst),
            sources: SOURCES.map(operand),
        };
        // A function of one argument has bits for a second, which it does not read.
        if engine == Some(Engine::Math) && instruction.is(property::HAS_REGIONS) {
            all.sources[1] = None;
        }
        all
    }

    /// Whether it computes with typed elements, one for each channel.
    pub fn is_arithmetic(&self) -> bool {
        matches!(self.engine, Some(Engine::Alu | Engine::Math))
    }

    pub fn sources(&self) -> impl Iterator<Item = &Operand> + Clone {
        self.sources.iter().flatten()
    }

    /// The destination, and then the sources.
    pub fn all(&self) -> impl Iterator<Item = &Operand> + Clone {
        self.dst.iter().chain(self.sources())
    }
}
