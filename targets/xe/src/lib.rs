//! Intel Xe-HPG (Gen12.5): the Arc A-series GPUs.

#![no_std]

mod alu;
mod boolean;
mod compaction;
mod float;
mod flow;
mod header;
mod immediates;
mod literal;
mod math;
mod messages;
mod operands;
mod rules;
mod send;
mod systolic;
mod ternary;

isa_core::isa! {
    include header::header, operands::operands, immediates::immediates, alu::alu, ternary::ternary, boolean::boolean,
        math::math, systolic::systolic, flow::flow, messages::messages, send::send, compaction::compaction;

    /// Xe-HPG, which Intel's tools also call DG2 and 12p71.
    target XeHpg = "xe-hpg" padding(0x60, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

    /// What Mesa printed up to 26.1.
    syntax Brw = "brw" comments("//") terminator(";");
    /// What Intel's tools print.
    syntax Iga = "iga" comments("//");
}
