//! The modes in which a kernel starts.

/// One of the descriptor's options, for [`Kernel::set`](super::Kernel::set).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// How 32-bit floats round. It is to the nearest otherwise.
    Rounding32(Rounding),
    /// The same for floats of 16 and 64 bits.
    Rounding16And64(Rounding),
    /// What becomes of 32-bit denormals. They are kept otherwise.
    Denormals32(Denormals),
    /// The same for floats of 16 and 64 bits.
    Denormals16And64(Denormals),
    /// Whether `clamp` turns a NaN into zero, as it does otherwise. gfx1200 has no choice.
    Dx10Clamp(bool),
    /// Whether signalling NaNs are made quiet, as they are otherwise. gfx1200 has no choice.
    IeeeMode(bool),
    /// Whether a 16-bit float that overflows becomes the largest finite one. gfx803 has no choice.
    SaturateFloat16(bool),
    /// Whether an exception traps. None does otherwise.
    Trap(Exception, bool),
    /// Whether the stack may outgrow its stated size, so that the driver must add to it.
    DynamicStack(bool),
    /// On RDNA, whether a block has a whole workgroup processor, as it does otherwise, or one compute unit.
    WorkgroupProcessorMode(bool),
    /// On RDNA, whether loads and samples complete in order, as they do otherwise.
    MemoryOrdered(bool),
    /// On RDNA, whether every wave is sure to make progress, as it is otherwise.
    ForwardProgress(bool),
    /// On gfx1200, whether a block's waves take turns.
    RoundRobin(bool),
    /// On gfx942, whether a block's waves may run on different compute units.
    SplitBlocks(bool),
}

/// Where a float's result goes when it is not exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// To the nearest, and in a tie to the even one.
    Nearest,
    /// Towards positive infinity.
    Up,
    /// Towards negative infinity.
    Down,
    /// Towards zero.
    Zero,
}

/// Which denormal floats become zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Denormals {
    /// Sources and results.
    Flush,
    /// Only results.
    FlushResults,
    /// Only sources.
    FlushSources,
    /// None.
    Keep,
}

/// What an arithmetic instruction can raise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exception {
    /// IEEE 754's invalid operation.
    Invalid,
    /// A denormal source.
    Denormal,
    /// A float's division by zero.
    DivisionByZero,
    /// An overflow.
    Overflow,
    /// An underflow.
    Underflow,
    /// A result that is rounded.
    Inexact,
    /// An integer's division by zero.
    IntegerDivisionByZero,
}

impl Setting {
    /// The descriptor's field, and its value.
    pub(super) fn field(self) -> (&'static str, i64) {
        match self {
            Self::Rounding32(mode) => ("float_round_mode_32", mode as i64),
            Self::Rounding16And64(mode) => ("float_round_mode_16_64", mode as i64),
            Self::Denormals32(mode) => ("float_denorm_mode_32", mode as i64),
            Self::Denormals16And64(mode) => ("float_denorm_mode_16_64", mode as i64),
            Self::Dx10Clamp(is_on) => ("dx10_clamp", is_on.into()),
            Self::IeeeMode(is_on) => ("ieee_mode", is_on.into()),
            Self::SaturateFloat16(is_on) => ("fp16_overflow", is_on.into()),
            Self::Trap(exception, is_on) => (exception.field(), is_on.into()),
            Self::DynamicStack(is_on) => ("uses_dynamic_stack", is_on.into()),
            Self::WorkgroupProcessorMode(is_on) => ("workgroup_processor_mode", is_on.into()),
            Self::MemoryOrdered(is_on) => ("memory_ordered", is_on.into()),
            Self::ForwardProgress(is_on) => ("forward_progress", is_on.into()),
            Self::RoundRobin(is_on) => ("round_robin_scheduling", is_on.into()),
            Self::SplitBlocks(is_on) => ("tg_split", is_on.into()),
        }
    }
}

impl Exception {
    fn field(self) -> &'static str {
        match self {
            Self::Invalid => "exception_fp_ieee_invalid_op",
            Self::Denormal => "exception_fp_denorm_src",
            Self::DivisionByZero => "exception_fp_ieee_div_zero",
            Self::Overflow => "exception_fp_ieee_overflow",
            Self::Underflow => "exception_fp_ieee_underflow",
            Self::Inexact => "exception_fp_ieee_inexact",
            Self::IntegerDivisionByZero => "exception_int_div_zero",
        }
    }
}
