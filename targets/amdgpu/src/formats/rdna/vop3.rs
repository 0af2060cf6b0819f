//! Vector instructions that have no 32-bit encoding.

isa_core::part! { #[doc(hidden)] pub rdna_vop3 {
    let Permutes = Has<Writes = Write::Part, OpSel = OpSel::Flags, Dpp = false>;

    LongOnly {
        0x209 => v_fma_dx9_zero_f32<F32, F32, F32, F32, With = Scales<Dpp = false>> alias v_fma_legacy_f32,
        0x218 => v_mullit_f32<F32, F32, F32, F32, With = Scales>,
        0x240 => v_xor3_b32<B32, B32, B32, B32>,
        0x25b => v_permlane16_b32<B32, Registers<1>, ScalarOnly<B32>, ScalarOnly<B32>, With = Permutes> {
            is class = Class::Permute;
        },
        0x25c => v_permlanex16_b32<B32, Registers<1>, ScalarOnly<B32>, ScalarOnly<B32>, With = Permutes> {
            is class = Class::Permute;
        },
        0x25d => v_cndmask_b16<B16, Signs<B16>, Signs<B16>, Mask, With = Has<OpSel = OpSel::None>>,
        0x262 => v_maxmin_u32<B32, U32, U32, U32>,
        0x263 => v_minmax_u32<B32, U32, U32, U32>,
        0x264 => v_maxmin_i32<B32, I32, I32, I32>,
        0x265 => v_minmax_i32<B32, I32, I32, I32>,
        0x266 => v_dot2_f16_f16<F16, Signs<PackedF16>, Signs<PackedF16>, F16,
            With = Has<OpSel = OpSel::AddendAndResult>> { is class = Class::Dot; },
        0x267 => v_dot2_bf16_bf16<B16, Signs<PackedBf16>, Signs<PackedBf16>, Bf16,
            With = Has<OpSel = OpSel::AddendAndResult>> { is class = Class::Dot; },
        0x300 => v_add_co_u32<B32, B32, B32, With = Clamps<Carry = true>>,
        0x301 => v_sub_co_u32<B32, B32, B32, With = Clamps<Carry = true>>,
        0x302 => v_subrev_co_u32<B32, B32, B32, With = Clamps<Carry = true>>,
        0x303 => v_add_nc_u16<B16, B16, B16, With = Clamps>,
        0x304 => v_sub_nc_u16<B16, B16, B16, With = Clamps>,
        0x305 => v_mul_lo_u16<B16, B16, B16>,
        0x306 => v_cvt_pk_i16_f32<B32, F32, F32, With = Clamps>,
        0x307 => v_cvt_pk_u16_f32<B32, F32, F32, With = Clamps>,
        0x309 => v_max_u16<B16, U16, U16>,
        0x30a => v_max_i16<B16, I16, I16>,
        0x30b => v_min_u16<B16, U16, U16>,
        0x30c => v_min_i16<B16, I16, I16>,
        0x30d => v_add_nc_i16<B16, I16, I16, With = Clamps>,
        0x30e => v_sub_nc_i16<B16, I16, I16, With = Clamps>,
        0x312 => v_cvt_pk_norm_i16_f16<B32, F16, F16, With = Clamps> alias v_cvt_pknorm_i16_f16,
        0x313 => v_cvt_pk_norm_u16_f16<B32, F16, F16, With = Clamps> alias v_cvt_pknorm_u16_f16,
        0x321 => v_cvt_pk_norm_i16_f32<B32, F32, F32, With = Clamps> alias v_cvt_pknorm_i16_f32,
        0x322 => v_cvt_pk_norm_u16_f32<B32, F32, F32, With = Clamps> alias v_cvt_pknorm_u16_f32,
        0x325 => v_sub_nc_i32<B32, I32, I32, With = Clamps> alias v_sub_i32,
        0x326 => v_add_nc_i32<B32, I32, I32, With = Clamps> alias v_add_i32,
        0x338 => v_lshlrev_b16<B16, B16, B16>,
        0x339 => v_lshrrev_b16<B16, B16, B16>,
        0x33a => v_ashrrev_i16<B16, B16, I16>,
        0x361 => v_writelane_b32<B32, ScalarOnly<B32>, NoLiteral<ScalarOnly<B32>>,
            With = OneLane<Writes = Write::Part>> alias v_writelane_b32_e32 { is class = Class::WriteLane; },
        0x362 => v_and_b16<B16, B16, B16>,
        0x363 => v_or_b16<B16, B16, B16>,
        0x364 => v_xor_b16<B16, B16, B16>,
    }
} }
