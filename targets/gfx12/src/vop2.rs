//! Vector instructions with two sources.

isa_core::part! { vop2 {
    Binary {
        0x02 => v_add_f64<F64, F64, F64, With = Scales>,
        0x06 => v_mul_f64<F64, F64, F64, With = Scales>,
        0x0d => v_min_num_f64<F64, F64, F64, With = Scales> alias v_min_f64,
        0x0e => v_max_num_f64<F64, F64, F64, With = Scales> alias v_max_f64,
        0x15 => v_min_num_f32<F32, F32, F32, With = Scales> alias v_min_f32,
        0x16 => v_max_num_f32<F32, F32, F32, With = Scales> alias v_max_f32,
        0x1f => v_lshlrev_b64<B64, B32, B64, With = Has<Scalars = 1>>,
        0x30 => v_min_num_f16<F16, F16, F16, With = Scales> alias v_min_f16,
        0x31 => v_max_num_f16<F16, F16, F16, With = Scales> alias v_max_f16,
    }
} }
