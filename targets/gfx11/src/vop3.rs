//! Vector instructions that have no 32-bit encoding.

isa_core::part! { vop3 {
    // RDNA 3 may forward a half of the result to a source of the same instruction.
    format WideMad { #[on(gfx110)] is clobbers_early; }

    LongOnly {
        0x219 => v_min3_f32<F32, F32, F32, F32, With = Scales>,
        0x21c => v_max3_f32<F32, F32, F32, F32, With = Scales>,
        0x21f => v_med3_f32<F32, F32, F32, F32, With = Scales>,
        0x249 => v_min3_f16<F16, F16, F16, F16, With = Scales>,
        0x24c => v_max3_f16<F16, F16, F16, F16, With = Scales>,
        0x24f => v_med3_f16<F16, F16, F16, F16, With = Scales>,
        0x25e => v_maxmin_f32<F32, F32, F32, F32, With = Scales>,
        0x25f => v_minmax_f32<F32, F32, F32, F32, With = Scales>,
        0x260 => v_maxmin_f16<F16, F16, F16, F16, With = Scales>,
        0x261 => v_minmax_f16<F16, F16, F16, F16, With = Scales>,
        0x2fe => v_mad_u64_u32<B64, U32, U32, B64, With = Clamps<Carry = true>> { use WideMad; },
        0x2ff => v_mad_i64_i32<B64, I32, I32, I64, With = Clamps<Carry = true>> { use WideMad; },
        0x327 => v_add_f64<F64, F64, F64, With = Scales>,
        0x328 => v_mul_f64<F64, F64, F64, With = Scales>,
        0x329 => v_min_f64<F64, F64, F64, With = Scales>,
        0x32a => v_max_f64<F64, F64, F64, With = Scales>,
        0x33c => v_lshlrev_b64<B64, B32, B64, With = Has<Scalars = 1>>,
    }
} }
