//! What the jobs need of a chip, beside the helpers that every `Function` has.

use isa_core::{IntoOperand, Operand, RegisterRange};
use isa_kernel::{Function, Sequences};

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Registers, which are mostly virtual.
pub type Value = RegisterRange;

pub struct Compiled {
    pub object: Vec<u8>,
    /// The registers that it takes, and its occupancy.
    pub usage: String,
}

/// The second operand of an operation.
#[derive(Clone, Copy)]
pub enum Source {
    Value(Value),
    Integer(u32),
    Float(f32),
}

impl Source {
    pub fn operand(self) -> Operand {
        match self {
            Self::Value(value) => value.into_operand(),
            Self::Integer(number) => number.into_operand(),
            Self::Float(number) => number.into_operand(),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Op {
    Add,
    And,
    ShiftLeft,
    ShiftRight,
    AddFloats,
    MultiplyFloats,
    LargerFloat,
}

/// Of unsigned integers.
#[derive(Clone, Copy)]
pub enum Order {
    Below,
    NotBelow,
}

/// How a float is kept in memory. In a register it has 32 bits.
#[derive(Clone, Copy, PartialEq)]
pub enum Element {
    F16,
    F32,
}

impl Element {
    pub fn bytes(self) -> u32 {
        if self == Self::F16 { 2 } else { 4 }
    }
}

/// Enough for work on single elements.
pub trait Backend: Sized {
    type Chip: Sequences;

    /// Starts a kernel whose blocks have one row of threads. It takes so many pointers, and then so many 32-bit
    /// numbers, whose values it returns.
    fn start(name: &str, threads: u32, pointers: usize, numbers: usize) -> Outcome<(Self, Vec<Value>)>;
    fn function(&mut self) -> &mut Function<Self::Chip>;
    /// New registers with so many words for each thread.
    fn value(&mut self, words: u32) -> Outcome<Value>;
    /// The thread's index in its block.
    fn thread(&mut self) -> Outcome<Value>;
    /// The block's index along x or y, for 0 or 1.
    fn block(&mut self, axis: usize) -> Outcome<Value>;
    fn compute(&mut self, op: Op, result: Value, a: Value, b: Source) -> Outcome;
    fn compare(&mut self, order: Order, a: Value, b: Source) -> Outcome<<Self::Chip as Sequences>::Condition>;
    fn load(&mut self, element: Element, address: Value) -> Outcome<Value>;
    fn store(&mut self, element: Element, address: Value, value: Value) -> Outcome;
    /// A word of some constant data.
    fn look_up(&mut self, table: &[u8], index: Value) -> Outcome<Value>;
    /// The object, for the chip of this name.
    fn finish(self, chip: &str) -> Outcome<Compiled>;

    /// As `compute`, into a new value.
    fn apply(&mut self, op: Op, a: Value, b: Source) -> Outcome<Value> {
        let result = self.value(1)?;
        self.compute(op, result, a, b).map(|()| result)
    }

    fn constant(&mut self, number: u32) -> Outcome<Value> {
        let result = self.value(1)?;
        self.function().constant(result, number.to_le_bytes())?;
        Ok(result)
    }

    /// The address of an element.
    fn address(&mut self, base: Value, index: Value, bytes: u32) -> Outcome<Value> {
        let result = self.value(2)?;
        self.function().add_scaled(result, base, index, bytes)?;
        Ok(result)
    }
}

/// For threads that work together.
pub trait Cooperative: Backend {
    /// None if the chip has no matrix instructions.
    const TILING: Option<Tiling>;

    /// Returns the address of new shared memory.
    fn share(&mut self, bytes: u32) -> Outcome<u32>;
    fn load_shared(&mut self, address: Value, offset: u32) -> Outcome<Value>;
    fn store_shared(&mut self, address: Value, offset: u32, value: Value) -> Outcome;
    fn barrier(&mut self) -> Outcome;
    /// Of integers.
    fn multiply(&mut self, a: Value, b: Value) -> Outcome<Value>;
    /// This lane's part of a tile of 16 by 16 halves. It has an address for each `Tiling::rows` rows.
    fn load_tile(&mut self, is_first_factor: bool, addresses: &[Value]) -> Outcome<Value>;
    /// Adds `a * transpose(b)` to a tile of floats.
    fn multiply_tiles(&mut self, sum: Value, a: Value, b: Value) -> Outcome;

    /// New registers for such a tile.
    fn sums(&mut self, words: u32) -> Outcome<Value> {
        self.value(words)
    }

    /// One word of those, where other operations can take it.
    fn read_sum(&mut self, sum: Value) -> Outcome<Value> {
        Ok(sum)
    }
}

/// Some bits of a lane's number, moved to another place: `(lane >> from) % (1 << count) << to`.
pub struct Bits {
    pub from: u32,
    pub count: u32,
    pub to: u32,
}

/// How the lanes of a wave share a tile of 16 by 16. Each coordinate is a sum of `Bits`.
///
/// A lane loads neighbouring halves of a factor's row. Which terms of the sum the hardware takes them for makes no
/// difference, as both factors are loaded alike.
pub struct Tiling {
    pub lanes: u32,
    /// How many rows one load reaches.
    pub rows: u32,
    /// The row and the column at which a lane loads.
    pub factor: [&'static [Bits]; 2],
    /// Those of its first result.
    pub result: [&'static [Bits]; 2],
    /// How far from there its other results lie.
    pub step: fn(register: u32) -> [u32; 2],
}
