//! The declarations that several generations have. An instruction that only one crate has is declared there.
//!
//! | Tag | Targets |
//! |---|---|
//! | `sm80`, `sm86`, `sm89`, `sm90`, `sm100`, `sm120` | One chip |
//! | `sm8x` | Ampere and Ada |
//! | `blackwell` | sm_100a and sm_120a |

mod address;
mod atomic;
mod constants;
mod control;
mod convert;
mod float;
mod flow;
mod half;
mod integer;
mod memory;
mod mma;
mod moves;
mod pack;
mod predicate;
mod registers;
mod sampling;
mod sources;
mod surface;
mod sync;
mod texture;
mod tma;
mod wide;

isa_core::part! { #[doc(hidden)] pub nvidia {
    include isa_nvidia::nvidia_operands, isa_nvidia::nvidia_properties;
    include isa_nvidia::nvidia_registers, isa_nvidia::nvidia_control, isa_nvidia::nvidia_sources;
    include isa_nvidia::nvidia_integer, isa_nvidia::nvidia_predicate, isa_nvidia::nvidia_float;
    include isa_nvidia::nvidia_half, isa_nvidia::nvidia_convert, isa_nvidia::nvidia_moves;
    include isa_nvidia::nvidia_pack, isa_nvidia::nvidia_constants, isa_nvidia::nvidia_wide;
    include isa_nvidia::nvidia_address, isa_nvidia::nvidia_memory, isa_nvidia::nvidia_atomic;
    include isa_nvidia::nvidia_flow, isa_nvidia::nvidia_sync, isa_nvidia::nvidia_tma;
    include isa_nvidia::nvidia_mma, isa_nvidia::nvidia_texture, isa_nvidia::nvidia_surface;

    tags sm80, sm86, sm89, sm90, sm100, sm120, sm8x, blackwell;

    /// What nvdisasm prints.
    syntax Nvdisasm = "nvdisasm" comments("//") separator(";") label("`(", ")") note("(*", "*)") encoding_comments
        checked dialect(isa_nvidia::__private::Cuda);
} }
