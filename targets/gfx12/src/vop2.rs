//! Vector instructions with two sources.

isa_core::part! { vop2 {
    /// The word of all zeros, which traps.
    format Illegal: 32 { 25..31 => opcode, .. => reserved, syntax "{mnemonic}"; }

    family ShortBinary<D, A, B, With> { Vop2<D, A, B, none, With> | "_e32" }

    Illegal {
        0x00 => v_illegal,
    }

    Binary {
        0x01 => v_cndmask_b32<B32, Signs<B32>, Signs<B32>, Mask>,
        0x02 => v_add_f64<F64, F64, F64, With = Scales<Dpp = never>>,
        0x03 => v_add_f32<F32, F32, F32, With = Scales>,
        0x04 => v_sub_f32<F32, F32, F32, With = Scales>,
        0x05 => v_subrev_f32<F32, F32, F32, With = Scales>,
        0x06 => v_mul_f64<F64, F64, F64, With = Scales<Dpp = never>>,
        0x07 => v_mul_dx9_zero_f32<F32, F32, F32, With = Scales> alias v_mul_legacy_f32,
        0x08 => v_mul_f32<F32, F32, F32, With = Scales>,
        0x09 => v_mul_i32_i24<B32, I24, I24, With = Clamps>,
        0x0a => v_mul_hi_i32_i24<B32, I24, I24>,
        0x0b => v_mul_u32_u24<B32, U24, U24, With = Clamps>,
        0x0c => v_mul_hi_u32_u24<B32, U24, U24>,
        0x0d => v_min_num_f64<F64, F64, F64, With = Scales<Dpp = never>> alias v_min_f64,
        0x0e => v_max_num_f64<F64, F64, F64, With = Scales<Dpp = never>> alias v_max_f64,
        0x11 => v_min_i32<B32, I32, I32>,
        0x12 => v_max_i32<B32, I32, I32>,
        0x13 => v_min_u32<B32, U32, U32>,
        0x14 => v_max_u32<B32, U32, U32>,
        0x15 => v_min_num_f32<F32, F32, F32, With = Scales> alias v_min_f32,
        0x16 => v_max_num_f32<F32, F32, F32, With = Scales> alias v_max_f32,
        0x18 => v_lshlrev_b32<B32, B32, B32>,
        0x19 => v_lshrrev_b32<B32, B32, B32>,
        0x1a => v_ashrrev_i32<B32, B32, I32>,
        0x1b => v_and_b32<B32, B32, B32>,
        0x1c => v_or_b32<B32, B32, B32>,
        0x1d => v_xor_b32<B32, B32, B32>,
        0x1e => v_xnor_b32<B32, B32, B32>,
        0x1f => v_lshlrev_b64<B64, B32, B64, With = Plain<Dpp = never, Bus = 1>>,
        0x20 => v_add_co_ci_u32<B32, B32, B32, Mask, With = Clamps<Carry = Mask>>,
        0x21 => v_sub_co_ci_u32<B32, B32, B32, Mask, With = Clamps<Carry = Mask>>,
        0x22 => v_subrev_co_ci_u32<B32, B32, B32, Mask, With = Clamps<Carry = Mask>>,
        0x25 => v_add_nc_u32<B32, B32, B32, With = Clamps>,
        0x26 => v_sub_nc_u32<B32, B32, B32, With = Clamps>,
        0x27 => v_subrev_nc_u32<B32, B32, B32, With = Clamps>,
        0x2b => v_fmac_f32<F32, F32, F32, With = Scales<Kept = 1>>,
        0x2f => v_cvt_pk_rtz_f16_f32<B32, F32, F32, With = Scales> alias v_cvt_pkrtz_f16_f32,
        0x30 => v_min_num_f16<F16, F16, F16, With = Scales<Select = 1>> alias v_min_f16,
        0x31 => v_max_num_f16<F16, F16, F16, With = Scales<Select = 1>> alias v_max_f16,
        0x32 => v_add_f16<F16, F16, F16, With = Scales<Select = 1>>,
        0x33 => v_sub_f16<F16, F16, F16, With = Scales<Select = 1>>,
        0x34 => v_subrev_f16<F16, F16, F16, With = Scales<Select = 1>>,
        0x35 => v_mul_f16<F16, F16, F16, With = Scales<Select = 1>>,
        0x36 => v_fmac_f16<F16, F16, F16, With = Scales<Select = 3, Kept = 1>>,
        0x3b => v_ldexp_f16<F16, F16, NoSigns<F16>, With = Scales<Select = 1>>,
    }

    Vop2Literal {
        0x2c => v_fmamk_f32<F32, 0>,
        0x2d => v_fmaak_f32<F32, 1>,
        0x37 => v_fmamk_f16<F16, 0>,
        0x38 => v_fmaak_f16<F16, 1>,
    }

    ShortBinary {
        0x3c => v_pk_fmac_f16<B32, TwiceF16, TwiceF16, Plain<Kept = 1>>,
    }
} }
