//! Intel Xe-HPG (Gen12.5), the instruction set of the Arc A-series GPUs.
//!
//! ```
//! use isa_xe::{Simd::S16, Type::F, *};
//!
//! let scale = r![2].ty(F).sub(1).region(Region::V0W1H0);
//! let product: Instruction<XeHpg> = Instruction::new(mul(S16, r![10].ty(F), -r![20].ty(F), scale).saturate())?;
//! assert_eq!(product.to_string(), "mul.sat(16) g10<1>F -g20<1,1,0>F g2.1<0,1,0>F { align1 1H };");
//! assert_eq!(
//!     product.display().syntax(Syntax::Iga).to_string(),
//!     "mul (16|M0) (sat)r10.0<1>:f -r20.0<1;1,0>:f r2.1<0;1,0>:f"
//! );
//!
//! let load = Message::load(Sfid::Ugm, AddressSize::A32, DataSize::D32).address_type(AddressType::Bti);
//! let mut code: Code<XeHpg> = Code::new();
//! code.push(send(S16, r![20:21], r![4:5], NULL, load).surface(Surface::table(3)).swsb(Swsb::token(0)))?;
//! # Ok::<(), BuildError>(())
//! ```

#![no_std]

#[cfg(feature = "object")]
extern crate alloc;

mod alu;
mod boolean;
mod compaction;
mod decimal;
mod dialect;
mod effects;
mod extents;
mod float;
mod flow;
mod header;
mod immediates;
mod literal;
mod load_store;
mod math;
mod messages;
mod operands;
mod properties;
mod send;
mod systolic;
mod ternary;

isa_core::isa! {
    include header::header, operands::operands, immediates::immediates, alu::alu, ternary::ternary, boolean::boolean,
        math::math, systolic::systolic, flow::flow, messages::messages, send::send, compaction::compaction,
        load_store::load_store, effects::effects, properties::properties;

    /// Xe-HPG, which Intel's tools also call DG2 and 12p71.
    target XeHpg = "xe-hpg" padding(0x60, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

    /// What Mesa printed up to 26.1.
    syntax Brw = "brw" comments("//") terminator(";") checked dialect(dialect::Mesa);
    /// What Intel's tools print.
    syntax Iga = "iga" comments("//") c_expressions checked dialect(dialect::Iga64);
}

// These come after the declaration, whose macro `r!` they use.
#[cfg(feature = "object")]
pub mod fence;
#[cfg(feature = "object")]
mod function;
#[cfg(feature = "object")]
mod hazard;
#[cfg(feature = "object")]
pub mod zebin;

#[cfg(feature = "object")]
pub use isa_kernel::{Function, Usage};
