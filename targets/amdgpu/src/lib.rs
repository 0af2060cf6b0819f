//! What AMD's GPU generations share.
//!
//! Programs use `isa-gfx9`, `isa-gfx11` or `isa-gfx12`, which include these declarations and re-export the types and
//! the code objects. [`Vgpr`] and the others here are the same types in all of them.

#![no_std]

#[cfg(feature = "object")]
extern crate alloc;

pub mod address;
mod bus;
#[cfg(feature = "object")]
pub mod code_object;
mod constant;
mod dialect;
mod float;
mod formats;
#[cfg(feature = "object")]
mod function;
#[cfg(feature = "object")]
mod hazard;
mod integers;
mod models;
mod number;
mod number_types;
mod swizzle;

#[cfg(feature = "object")]
pub use isa_kernel::{Function, Usage};

#[cfg(feature = "object")]
pub use self::function::Wave;

isa_core::types! { #[doc(hidden)] pub amdgpu_types {
    /// `N` vector registers.
    register Vgpr "v" 0..256 range("[", ":", "]") macro v;
    /// `N` of the trap handler's scalar registers.
    register Ttmp "ttmp" 0..16 align(4) range("[", ":", "]") macro ttmp;
    /// State that instructions read and write without naming it.
    register Status { SCC = 0 "scc" }

    /// Makes a number a literal, even if it has an inline code. An integer is then the literal's 32 bits.
    #[hint] mark lit "lit({})";
    /// The high 16 bits of a register.
    mark hi "{}.h";
    /// Extends the sign of a selected part.
    mark sext "sext({})";
    /// The absolute value.
    mark abs "|{}|";
    /// The negation.
    mark neg "-{}";

    /// A factor for a float result.
    modifier Omod: 2 { #[default] None " mul:1" | " div:1", Mul2 " mul:2", Mul4 " mul:4", Div2 " div:2" }
    /// No register.
    modifier Off: 0 { Off "off" }
    /// An image's channel.
    modifier Channel: 2 { X "x", Y "y", Z "z", W "w" }
    /// How many lanes a broadcast reaches.
    modifier LaneGroup: 5 { Of2 = 30 "2", Of4 = 28 "4", Of8 = 24 "8", Of16 = 16 "16", Of32 = 0 "32" }

    /// The part of the chip that runs an instruction.
    enum Unit {
        /// The scalar ALU, and program control.
        Scalar,
        /// The vector ALU, and the matrix cores.
        Vector,
        /// Scalar memory.
        ScalarMemory,
        /// Buffers, images, and flat, global and scratch memory.
        VectorMemory,
        /// The local or the global data share.
        DataShare,
        /// Exports.
        Export,
        /// RDNA's loads of attributes.
        Attribute,
    }
    /// The kind of an operation that ends after later instructions have started, and that a counter counts.
    enum Queue {
        /// A load from vector memory without a sampler, or an atomic that returns.
        Load,
        /// A store to vector memory, or an atomic that does not return.
        Store,
        /// As `Load`, through an address that may be in the data share.
        FlatLoad,
        /// As `Store`, through such an address.
        FlatStore,
        /// A read through a sampler.
        Sample,
        /// A test of a ray.
        Ray,
        /// An operation of the local data share.
        Lds,
        /// An operation of the global data share.
        Gds,
        /// An access to scalar memory.
        Scalar,
        /// A message, or a question to a barrier.
        Message,
        /// An export of a colour or a depth.
        PixelExport,
        /// An export of a position.
        PositionExport,
        /// An export of a parameter.
        ParameterExport,
        /// RDNA's load of an attribute.
        Attribute,
    }
    /// Instructions that the hardware has rules for.
    enum Class {
        /// It waits for counters.
        Wait,
        /// `s_nop`.
        Nop,
        /// `v_nop`.
        VectorNop,
        /// `s_delay_alu`.
        Delay,
        /// `s_clause`.
        Clause,
        /// It waits at a barrier.
        Barrier,
        /// It sends `m0` out of the wave.
        Message,
        /// The message that gives up the vector registers.
        Deallocation,
        /// It writes a hardware register.
        SetRegister,
        /// It reads one.
        GetRegister,
        /// `s_setvskip`.
        SkipVectors,
        /// It makes later vector instructions add `m0` to their registers' numbers.
        StartIndexing,
        /// It chooses which of their operands.
        ChangeIndexing,
        /// It ends that.
        StopIndexing,
        /// It returns from a trap.
        TrapReturn,
        /// It invalidates or writes back a cache of vector memory.
        CacheControl,
        /// An operation that only the global data share has.
        GlobalSync,
        /// It runs in the transcendental unit.
        Transcendental,
        /// A dot product.
        Dot,
        /// A fused multiply-add of doubles.
        DoubleFma,
        /// `v_div_scale`.
        DivisionScale,
        /// `v_div_fmas`.
        DivisionFma,
        /// Four sums of absolute differences.
        QuadSad,
        /// It reads one lane.
        ReadLane,
        /// It writes one lane.
        WriteLane,
        /// `v_permlane` and its like.
        Permute,
        /// A move to or from an accumulator.
        AccumulatorMove,
        /// A conversion that writes a part of its result before it has read all its sources.
        LongConversion,
        /// CDNA's product of matrices in the matrix core. From gfx942 on, that has less than a float's precision.
        NarrowMfma,
        /// From gfx942 on, a product of matrices of floats.
        FloatMfma,
        /// CDNA's product of matrices of doubles.
        DoubleMfma,
        /// RDNA's product of matrices.
        Wmma,
    }

    /// What a scalar instruction can do in a sequence that adds to the program counter.
    enum AddressStep {
        /// It reads the program counter.
        Start,
        /// It extends the sign of the counter's high half.
        Extend,
        /// An addition of 32 bits with a carry out.
        Add,
        /// One with a carry in too.
        AddCarry,
        /// A subtraction with a borrow out.
        Subtract,
        /// One with a borrow in too.
        SubtractBorrow,
        /// A signed addition, which prepares a distance.
        AddSigned,
        /// It clears one bit.
        ClearBit,
    }

    /// What runs it. Every instruction has one.
    property unit: Unit;
    /// What it leaves under way.
    property queue: Queue;
    /// Which rules it has, beside those of its unit.
    property class: Class;
    /// Its part in computing an address.
    property address_step: AddressStep;
    /// On RDNA 3: whether a pair of operations may read a source before the vector ALU has written it.
    property loses_interlock: bool;
    /// How many passes of four cycles an MFMA takes.
    property passes: u8;
    /// Whether it accesses private memory alone.
    property scratch: bool;
    /// Whether a DPP word takes its first source from another lane.
    property dpp: bool;
    /// Whether a vector instruction computes with the old value of its destination.
    property reads_result: bool;
    /// On RDNA: whether a vector instruction's third source has a bit for each lane.
    property reads_mask: bool;
    /// Before RDNA: whether a selection of bytes or halves may move its result within the register.
    property moves_result: bool;
    /// Before RDNA: whether `m0` says where an operand of an ALU or of the data share is.
    property addresses_by_m0: bool;
    /// On gfx90a: whether it fails if its first source is the last vector register that the wave has.
    property reads_past_first: bool;
    /// Before RDNA: the most registers of an image's address, which the bits do not hold.
    property longest_address: u8;
} }

/// What the shared declarations call. It changes with them, and is not for other use.
#[doc(hidden)]
pub mod __private {
    pub use crate::bus::{bus_reads, is_constant};
    #[cfg(feature = "object")]
    pub use crate::code_object::processor::{Family, Traits};
    pub use crate::constant::{Constant, Folded, Forced, Inline, Literal, needs_mark};
    pub use crate::dialect::Llvm;
    pub use crate::formats::rdna::dual::collide;
    pub use crate::formats::rdna::image::image_address;
    pub use crate::formats::rdna::split_format::SplitFormat;
    #[cfg(feature = "object")]
    pub use crate::hazard::{Hardware, chips, facts};
    pub use crate::models::{GENERIC, Model, SRAMECC, XNACK};
    pub use crate::swizzle::{LanePattern, Saturated};
    #[cfg(feature = "object")]
    pub use isa_kernel::Scope;

    /// What `code_object_format!` calls.
    #[cfg(feature = "object")]
    pub mod format {
        pub use crate::code_object::format::*;
    }

    /// What each crate's `Function` is made of.
    #[cfg(feature = "object")]
    pub mod function {
        pub use crate::function::*;
    }

    /// The registers of an image's data.
    pub fn image_data(dmask: i64, packed: i64, extra: i64) -> i64 {
        ((i64::from(dmask.count_ones().max(1)) + packed) >> packed) + extra
    }
}
