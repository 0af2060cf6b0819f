//! Vector comparisons.

isa_core::part! { vopc {
    Compare {
        0x20 => v_cmp_f_f16<F16>,
        0x2f => v_cmp_tru_f16<F16>,
        0x40 => v_cmp_f_f32<F32>,
        0x4f => v_cmp_tru_f32<F32>,
        0x60 => v_cmp_f_f64<F64>,
        0x6f => v_cmp_tru_f64<F64>,
        0xa0 => v_cmp_f_i16<I16>,
        0xa7 => v_cmp_t_i16<I16>,
        0xa8 => v_cmp_f_u16<B16>,
        0xaf => v_cmp_t_u16<B16>,
        0xc0 => v_cmp_f_i32<I32>,
        0xc7 => v_cmp_t_i32<I32>,
        0xc8 => v_cmp_f_u32<B32>,
        0xcf => v_cmp_t_u32<B32>,
        0xe0 => v_cmp_f_i64<I64>,
        0xe7 => v_cmp_t_i64<I64>,
        0xe8 => v_cmp_f_u64<B64>,
        0xef => v_cmp_t_u64<B64>,
    }

    CompareExec {
        0x30 => v_cmpx_f_f16<F16>,
        0x3f => v_cmpx_tru_f16<F16>,
        0x50 => v_cmpx_f_f32<F32>,
        0x5f => v_cmpx_tru_f32<F32>,
        0x70 => v_cmpx_f_f64<F64>,
        0x7f => v_cmpx_tru_f64<F64>,
        0xb0 => v_cmpx_f_i16<I16>,
        0xb7 => v_cmpx_t_i16<I16>,
        0xb8 => v_cmpx_f_u16<B16>,
        0xbf => v_cmpx_t_u16<B16>,
        0xd0 => v_cmpx_f_i32<I32>,
        0xd7 => v_cmpx_t_i32<I32>,
        0xd8 => v_cmpx_f_u32<B32>,
        0xdf => v_cmpx_t_u32<B32>,
        0xf0 => v_cmpx_f_i64<I64>,
        0xf7 => v_cmpx_t_i64<I64>,
        0xf8 => v_cmpx_f_u64<B64>,
        0xff => v_cmpx_t_u64<B64>,
    }
} }
