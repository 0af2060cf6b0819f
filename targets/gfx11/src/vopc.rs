//! The comparisons that are always false or always true.

isa_core::part! { vopc {
    Compare {
        0x00 => v_cmp_f_f16<F16>,
        0x0f => v_cmp_t_f16<F16> alias v_cmp_tru_f16,
        0x10 => v_cmp_f_f32<F32>,
        0x1f => v_cmp_t_f32<F32> alias v_cmp_tru_f32,
        0x20 => v_cmp_f_f64<F64>,
        0x2f => v_cmp_t_f64<F64> alias v_cmp_tru_f64,
        0x40 => v_cmp_f_i32<I32>,
        0x47 => v_cmp_t_i32<I32> alias v_cmp_tru_i32,
        0x48 => v_cmp_f_u32<U32>,
        0x4f => v_cmp_t_u32<U32> alias v_cmp_tru_u32,
        0x50 => v_cmp_f_i64<I64>,
        0x57 => v_cmp_t_i64<I64> alias v_cmp_tru_i64,
        0x58 => v_cmp_f_u64<U64>,
        0x5f => v_cmp_t_u64<U64> alias v_cmp_tru_u64,
    }

    CompareExec {
        0x80 => v_cmpx_f_f16<F16>,
        0x8f => v_cmpx_t_f16<F16> alias v_cmpx_tru_f16,
        0x90 => v_cmpx_f_f32<F32>,
        0x9f => v_cmpx_t_f32<F32> alias v_cmpx_tru_f32,
        0xa0 => v_cmpx_f_f64<F64>,
        0xaf => v_cmpx_t_f64<F64> alias v_cmpx_tru_f64,
        0xc0 => v_cmpx_f_i32<I32>,
        0xc7 => v_cmpx_t_i32<I32> alias v_cmpx_tru_i32,
        0xc8 => v_cmpx_f_u32<U32>,
        0xcf => v_cmpx_t_u32<U32> alias v_cmpx_tru_u32,
        0xd0 => v_cmpx_f_i64<I64>,
        0xd7 => v_cmpx_t_i64<I64> alias v_cmpx_tru_i64,
        0xd8 => v_cmpx_f_u64<U64>,
        0xdf => v_cmpx_t_u64<U64> alias v_cmpx_tru_u64,
    }
} }
