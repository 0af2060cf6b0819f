//! What the shared code needs of a target. Each crate has its own `Field`, `Opcode`, `UReg`, `Constant` and `Control`.

use isa_core::{BuildError, IntoOperand, Operand, RegisterRange, Sink};
use isa_kernel::{Conditions, Format, Hazards, Sequences};

use crate::chips::Traits;
use crate::function::Guard;

/// An NVIDIA target. As a bound, it allows a `Function` with its helpers, cubins and fences. Only this project's crates
/// implement it.
pub trait Processor: Format + Hazards + Sequences<Condition = Guard> + Conditions {
    /// The crate's `Constant`.
    type Constant: IntoOperand + Copy;

    #[doc(hidden)]
    const TRAITS: Traits;
    #[doc(hidden)]
    const FIELDS: Fields<Self::Field>;
    #[doc(hidden)]
    const OPCODES: Opcodes<Self::Opcode>;
    /// `URZ`.
    #[doc(hidden)]
    fn uniform_zero() -> RegisterRange;
    #[doc(hidden)]
    fn uniform(index: u32) -> Result<RegisterRange, BuildError>;
    #[doc(hidden)]
    fn in_bank(bank: u32, offset: u32) -> Self::Constant;
    #[doc(hidden)]
    fn control(stall: u8, yields: bool, wait: u8) -> Operand;

    /// Where the driver puts the 64-bit descriptor that accesses to global memory need.
    fn memory_descriptor() -> Self::Constant {
        Self::in_bank(0, Self::TRAITS.bank().descriptor)
    }

    /// Where it puts the top of the thread's stack.
    fn stack_pointer() -> Self::Constant {
        Self::in_bank(0, Self::TRAITS.bank().stack_pointer)
    }
}

/// The builder of an opcode.
pub(crate) fn builder<T: Processor>(opcode: T::Opcode, operands: &[Operand]) -> isa_core::Dynamic<T> {
    isa_core::Dynamic::new(opcode, operands.iter().copied())
}

/// Pushes a builder without a control code, which a `Function` then places. A plain `Code` refuses that, and gets one
/// that waits for every scoreboard and lasts until the instruction is done.
pub(crate) fn push<T: Processor>(code: &mut impl Sink<T>, builder: isa_core::Dynamic<T>) -> Result<(), BuildError> {
    code.push(builder).or_else(|_| code.push(builder.with(T::FIELDS.control, T::control(0, true, 0b11_1111)))).map(drop)
}

/// Declares a struct with a member for each of some variants, and a macro that fills it from a crate's own enum.
macro_rules! names {
    ($d:tt $(#[$doc:meta])* $table:ident, $fill:ident: $($name:ident: $variant:ident,)*; $($optional:ident),*) => {
        $(#[$doc])*
        pub struct $table<N> {
            $(#[doc = stringify!($variant)] pub $name: N,)*
            $(#[doc = "Only some chips have it."] pub $optional: Option<N>,)*
        }

        #[doc(hidden)]
        #[macro_export]
        macro_rules! $fill {
            ($d names:ident, $d($d rest:tt)*) => {
                $crate::__private::processor::$table { $($name: $d names::$variant,)* $d($d rest)* }
            };
        }
    };
}

names! {
    $
    /// The fields that the shared code names.
    Fields, own_fields:
    a: A, b: B, bank: Bank, base: Base, batch: Batch, buffer: Buffer, c: C, carry_out: CarryOut, constant: Constant,
    control: Control, count: Count, d: D, data: Data, defer_blocking: DeferBlocking, descriptor: Descriptor,
    drained: Drained,
    fence_kind: FenceKind, guard: Guard, handle: Handle, id: Id, neg: Neg, no_dec: NoDec, no_inc: NoInc, not: Not,
    offset: Offset, predicates: Predicates, reuse: Reuse, scoreboard: Scoreboard, size: Size, target: Target,
    uniform: Uniform, unsigned: Unsigned, value: Value,;
    pending
}

names! {
    $
    /// The instructions that it builds.
    Opcodes, own_opcodes:
    bar_sync: BarSync, bra: Bra, break_barrier: BreakBarrier, bssy: Bssy, bsync: Bsync, call_rel: CallRel,
    cctl_all: CctlAll, errbar: Errbar, iadd3: Iadd3, iadd3_x: Iadd3X, imad_wide: ImadWide, membar: Membar, mov: Mov,
    nop: Nop, ret_abs: RetAbs, uiadd3: Uiadd3, uiadd3_x: Uiadd3X, uimad_wide: UimadWide, umov: Umov,;
    cgaerrbar, lepc_of
}

/// Implements `Processor` and the traits behind it, which the orphan rule keeps us from doing here.
#[doc(hidden)]
#[macro_export]
macro_rules! processors {
    (fields $fields:tt opcodes $opcodes:tt $($target:ident: $traits:ident),*) => {
        $($crate::processors! { @one $target $traits $fields $opcodes })*

        /// Any target of this crate. As a bound, it allows the builders that all of them have, a [`Function`] with its
        /// helpers, cubins and fences. Add a trait of [`target`] for what only some have.
        pub trait Chip: target::Any + $crate::Processor<Constant = Constant> {}

        impl<T: target::Any + $crate::Processor<Constant = Constant>> Chip for T {}
    };
    (@one $target:ident $traits:ident { $($fields:tt)* } { $($opcodes:tt)* }) => {
        const _: () = {
            use isa_core::{BuildError, IntoOperand, Operand, Register, RegisterRange};
            use $crate::__private::processor as shared;

            impl $crate::Processor for $target {
                type Constant = Constant;

                const TRAITS: shared::Traits = shared::$traits;
                const FIELDS: shared::Fields<Field> = $crate::own_fields!(Field, $($fields)*);
                const OPCODES: shared::Opcodes<Opcode> = $crate::own_opcodes!(Opcode, $($opcodes)*);

                fn uniform_zero() -> RegisterRange {
                    URZ.range()
                }

                fn uniform(index: u32) -> Result<RegisterRange, BuildError> {
                    UReg::new(index).map(Register::range)
                }

                fn in_bank(bank: u32, offset: u32) -> Constant {
                    Constant::new(bank, offset)
                }

                fn control(stall: u8, yields: bool, wait: u8) -> Operand {
                    let control = Control::new(stall).wait(wait);
                    if yields { control.yields() } else { control }.into_operand()
                }
            }

            impl shared::kernel::Hazards for $target {
                type Model = shared::Hardware;
            }

            $crate::cubin_format!($target);
            $crate::machine!($target);
        };
    };
}

/// What each crate's `with_chip!` expands to.
#[doc(hidden)]
#[macro_export]
macro_rules! with_one_of {
    ([$($target:ty),*], $name:expr, $chip:ident => $body:expr) => {
        match ::core::convert::AsRef::<str>::as_ref(&$name) {
            $(name if $crate::__private::processor::is_named::<$target>(name) => {
                type $chip = $target;
                ::core::option::Option::Some($body)
            })*
            _ => ::core::option::Option::None,
        }
    };
}
