//! What a `Function` needs of an AMD target: its registers, and the sequences of its helpers.

mod lanes;
mod rdna;
mod values;

use isa_core::{BuildError, Dynamic, Instruction, IntoOperand, Operand, Position, Register, RegisterRange};
pub use isa_kernel::{Addend, Block, Conditions, Machine, Pool, Sequences, Step};
use isa_kernel::{Function, Usage};

pub use self::lanes::{Mask, MaskOpcodes, step};
pub use self::values::{add, constant};
use crate::address::Addressing;
use crate::code_object::Processor;
use crate::code_object::processor::Traits;
use crate::models::Model;
use crate::{Unit, Vgpr, property};

/// An AMD target that has the helpers of a `Function`. Only this project's crates implement it.
pub trait Wave: Processor + Addressing + Sequences<Condition = Mask> + Conditions {
    /// How many lanes a wave has.
    const LANES: u32 = Self::TRAITS.lanes;

    #[doc(hidden)]
    const OPCODES: Opcodes<Self::Opcode>;

    /// [`Usage::occupancy`] on a chip that is named as for `with_chip!`, or `None` if that has other instructions.
    /// Chips of one target may differ in their number of vector registers.
    fn occupancy_on(chip: &str, usage: &Usage<Self>) -> Option<u32> {
        model_named::<Self>(chip).map(|model| occupancy(usage, model))
    }
}

/// A generation's opcode for each step of the helpers.
pub struct Opcodes<O> {
    /// The lane mask.
    pub exec: fn() -> RegisterRange,
    /// What works on it.
    pub mask: MaskOpcodes<O>,
    /// Jumps if it is empty, and if it is not.
    pub branches: [O; 2],
    /// To a scalar register, and to a vector one.
    pub moves: [O; 2],
    /// The first accumulator, and the move to one.
    pub accumulators: Option<(RegisterRange, O)>,
    /// Scalar, to the left and to the right.
    pub shifts: [O; 2],
    /// Vector, for the low and the high half.
    pub additions: [O; 2],
    /// The vector product of 64 bits.
    pub multiply_add: O,
}

fn push<T: Wave>(f: &mut Function<T>, opcode: T::Opcode, operands: &[Operand]) -> Result<Position, BuildError> {
    f.push(Dynamic::new(opcode, operands.iter().copied()))
}

/// Whether it may turn lanes on. A comparison gives nothing for the lanes that are off, so `v_cmpx` cannot.
pub fn widens_lanes<T: Wave>(instruction: Instruction<T>, accesses: &[isa_core::Access]) -> bool {
    let exec = (T::OPCODES.exec)();
    let is_vector = || instruction.property(property::UNIT) == Some(Unit::Vector);
    let mut writes = accesses.iter().filter(|it| it.role != isa_core::Role::Read && it.registers.overlaps(exec));
    writes.any(|it| !(it.implicit && is_vector()))
}

/// How many waves fit on one SIMD of one of the target's chips.
pub fn occupancy<T: Wave>(usage: &Usage<T>, model: &'static Model) -> u32 {
    let traits = Traits { model, ..T::TRAITS };
    let accumulators = T::OPCODES.accumulators.map_or(0, |(first, _)| usage.count_beside(first));
    traits.waves(usage.count_beside(T::CONDITION), traits.all_vectors(usage.count::<Vgpr>(), accumulators))
}

/// The target's chip that this names, as in `gfx942`, `gfx942:xnack-` or `gfx1201-wave64`.
pub fn model_named<T: Wave>(name: &str) -> Option<&'static Model> {
    let chip = name.split(':').next().unwrap_or(name);
    let chip = chip.strip_suffix(if T::TRAITS.is_second_wave_size() { "-wave64" } else { "" });
    Model::of_target(T::NAME).find(|model| chip == Some(model.name))
}

impl<R: Register> From<R> for Mask {
    fn from(registers: R) -> Self {
        Self(registers.range().into_operand())
    }
}

/// Implements `Sequences` for a target that implements `Wave`, which the orphan rule keeps us from doing here.
#[doc(hidden)]
#[macro_export]
macro_rules! sequences {
    ($target:ty) => {
        const _: () = {
            use isa_core::{BuildError, RegisterRange};
            use $crate::__private::function::{self, Addend, Block, Mask, Step};
            use $crate::Function;

            impl function::Sequences for $target {
                type Condition = Mask;

                fn constant(f: &mut Function<Self>, registers: RegisterRange, words: &[u32]) -> Result<(), BuildError> {
                    function::constant(f, registers, words)
                }

                fn add(
                    f: &mut Function<Self>,
                    sum: RegisterRange,
                    base: RegisterRange,
                    addend: Addend,
                ) -> Result<(), BuildError> {
                    function::add(f, sum, base, addend)
                }

                fn step(f: &mut Function<Self>, step: Step<Mask>, blocks: &mut [Block]) -> Result<(), BuildError> {
                    function::step(f, step, blocks)
                }
            }
        };
    };
}

/// What each crate's `with_chip!` expands to.
#[doc(hidden)]
#[macro_export]
macro_rules! with_one_of {
    ([$($target:ty),*], $name:expr, $chip:ident => $body:expr) => {
        match ::core::convert::AsRef::<str>::as_ref(&$name) {
            $(name if $crate::__private::function::model_named::<$target>(name).is_some() => {
                type $chip = $target;
                ::core::option::Option::Some($body)
            })*
            _ => ::core::option::Option::None,
        }
    };
}
