//! VOP3: vector instructions that have no 32-bit encoding. Each crate declares `LongOnly`.

isa_core::part! { #[doc(hidden)] pub amdgpu_vop3 {
    // The shift of `v_align…` is chosen by `op_sel`, although it takes 32-bit numbers before RDNA.
    let AlignShift = on(rdna: B16, _: Like<B32, Half = true>);
    let Aligns = on(gfx8: Plain, _: Clamps);
    let ScalesByVcc = Has<Clamp = true, Omod = true, Dpp = false, Implicit = VCC>;
    let ToFp8Byte = Has<Writes = Write::Part, OpSel = OpSel::ResultByte>;

    LongOnly by(gfx8, gfx9, rdna) {
        [0x1c2, 0x1c2, 0x20a] => v_mad_i32_i24<B32, I24, I24, I32, With = Clamps>,
        [0x1c3, 0x1c3, 0x20b] => v_mad_u32_u24<B32, U24, U24, B32, With = Clamps>,
        [0x1c4, 0x1c4, 0x20c] => v_cubeid_f32<F32, F32, F32, F32, With = Scales>,
        [0x1c5, 0x1c5, 0x20d] => v_cubesc_f32<F32, F32, F32, F32, With = Scales>,
        [0x1c6, 0x1c6, 0x20e] => v_cubetc_f32<F32, F32, F32, F32, With = Scales>,
        [0x1c7, 0x1c7, 0x20f] => v_cubema_f32<F32, F32, F32, F32, With = Scales>,
        [0x1c8, 0x1c8, 0x210] => v_bfe_u32<B32, B32, B32, B32>,
        [0x1c9, 0x1c9, 0x211] => v_bfe_i32<B32, B32, B32, B32>,
        [0x1ca, 0x1ca, 0x212] => v_bfi_b32<B32, B32, B32, B32>,
        [0x1cb, 0x1cb, 0x213] => v_fma_f32<F32, F32, F32, F32, With = Scales>,
        [0x1cc, 0x1cc, 0x214] => v_fma_f64<F64, F64, F64, F64, With = Scales> { is class = Class::DoubleFma; },
        [0x1cd, 0x1cd, 0x215] => v_lerp_u8<B32, B32, B32, B32>,
        [0x1ce, 0x1ce, 0x216] => v_alignbit_b32<B32, B32, B32, AlignShift, With = Aligns>,
        [0x1cf, 0x1cf, 0x217] => v_alignbyte_b32<B32, B32, B32, AlignShift, With = Aligns>,
        [0x1d1, 0x1d1, 0x21a] => v_min3_i32<B32, I32, I32, I32>,
        [0x1d2, 0x1d2, 0x21b] => v_min3_u32<B32, U32, U32, U32>,
        [0x1d4, 0x1d4, 0x21d] => v_max3_i32<B32, I32, I32, I32>,
        [0x1d5, 0x1d5, 0x21e] => v_max3_u32<B32, U32, U32, U32>,
        [0x1d7, 0x1d7, 0x220] => v_med3_i32<B32, I32, I32, I32>,
        [0x1d8, 0x1d8, 0x221] => v_med3_u32<B32, U32, U32, U32>,
        [0x1d9, 0x1d9, 0x222] => v_sad_u8<B32, B32, B32, B32, With = Clamps>,
        [0x1da, 0x1da, 0x223] => v_sad_hi_u8<B32, B32, B32, B32, With = Clamps>,
        [0x1db, 0x1db, 0x224] => v_sad_u16<B32, B32, B32, B32, With = Clamps>,
        [0x1dc, 0x1dc, 0x225] => v_sad_u32<B32, U32, U32, B32, With = Clamps>,
        [0x1dd, 0x1dd, 0x226] => v_cvt_pk_u8_f32<B32, F32, B32, B32, With = Clamps>,
        [0x1de, 0x1de, 0x227] => v_div_fixup_f32<F32, F32, F32, F32, With = Scales<Dpp = false>>,
        [0x1df, 0x1df, 0x228] => v_div_fixup_f64<F64, F64, F64, F64, With = Scales>,
        [0x1e2, 0x1e2, 0x237] => v_div_fmas_f32<F32, F32, F32, F32, With = ScalesByVcc> {
            use ReadsVcc; is class = Class::DivisionFma;
        },
        [0x1e3, 0x1e3, 0x238] => v_div_fmas_f64<F64, F64, F64, F64, With = ScalesByVcc> {
            use ReadsVcc; is class = Class::DivisionFma;
        },
        [0x1e4, 0x1e4, 0x239] => v_msad_u8<B32, B32, B32, B32, With = Clamps>,
        [0x1e5, 0x1e5, 0x23a] => v_qsad_pk_u16_u8<B64, B64, B32, B64, With = Clamps> { use QuadSad; },
        [0x1e6, 0x1e6, 0x23b] => v_mqsad_pk_u16_u8<B64, B64, B32, B64, With = Clamps> { use QuadSad; },
        [0x1e7, 0x1e7, 0x23d] => v_mqsad_u32_u8<Registers<4>, B64, B32, Registers<4>, With = Clamps> {
            use QuadSad;
        },
        [0x1eb, 0x204, 0x241] => v_mad_u16<B16, B16, B16, B16, With = Clamps>,
        [0x1ed, 0x1ed, 0x244] => v_perm_b32<B32, B32, B32, B32>,
        [    _, 0x1f3, 0x245] => v_xad_u32<B32, B32, B32, B32> alias on(rdna: v_xor_add_u32),
        [    _, 0x1fd, 0x246] => v_lshl_add_u32<B32, B32, B32, B32>,
        [    _, 0x1fe, 0x247] => v_add_lshl_u32<B32, B32, B32, B32>,
        [0x1ee, 0x206, 0x248] => v_fma_f16<F16, F16, F16, F16, With = Scales>,
        [    _, 0x1f5, 0x24a] => v_min3_i16<B16, I16, I16, I16, With = Clamps>,
        [    _, 0x1f6, 0x24b] => v_min3_u16<B16, U16, U16, U16, With = Clamps>,
        [    _, 0x1f8, 0x24d] => v_max3_i16<B16, I16, I16, I16, With = Clamps>,
        [    _, 0x1f9, 0x24e] => v_max3_u16<B16, U16, U16, U16, With = Clamps>,
        [    _, 0x1fb, 0x250] => v_med3_i16<B16, I16, I16, I16, With = Clamps>,
        [    _, 0x1fc, 0x251] => v_med3_u16<B16, U16, U16, U16, With = Clamps>,
        [0x1ec, 0x205, 0x253] => v_mad_i16<B16, I16, I16, I16, With = Clamps>,
        [0x1ef, 0x207, 0x254] => v_div_fixup_f16<F16, F16, F16, F16, With = Scales>,
        [    _, 0x1ff, 0x255] => v_add3_u32<B32, B32, B32, B32> alias on(rdna: v_add3_nc_u32),
        [    _, 0x200, 0x256] => v_lshl_or_b32<B32, B32, B32, B32>,
        [    _, 0x201, 0x257] => v_and_or_b32<B32, B32, B32, B32>,
        [    _, 0x202, 0x258] => v_or3_b32<B32, B32, B32, B32>,
        [    _, 0x1f1, 0x259] => v_mad_u32_u16<B32, U16, U16, B32, With = Clamps>,
        [    _, 0x1f2, 0x25a] => v_mad_i32_i16<B32, I16, I16, I32, With = Clamps>,
        [0x1e0, 0x1e0, 0x2fc] => v_div_scale_f32<F32, F32, F32, F32, With = Scales<Carry = true, Dpp = false>> {
            is class = Class::DivisionScale;
        },
        [0x1e1, 0x1e1, 0x2fd] => v_div_scale_f64<F64, F64, F64, F64, With = Scales<Carry = true>> {
            is class = Class::DivisionScale;
        },
        [    _, 0x2a0, 0x311] => v_pack_b32_f16<B32, F16, F16, With = Clamps>,
        [0x288, 0x288, 0x31c] => v_ldexp_f32<F32, F32, I32, With = Scales>,
        [0x293, 0x293, 0x31d] => v_bfm_b32<B32, B32, B32>,
        [0x28b, 0x28b, 0x31e] => v_bcnt_u32_b32<B32, B32, B32>,
        [0x28c, 0x28c, 0x31f] => v_mbcnt_lo_u32_b32<B32, B32, B32>,
        [0x28d, 0x28d, 0x320] => v_mbcnt_hi_u32_b32<B32, B32, B32>,
        [0x297, 0x297, 0x323] => v_cvt_pk_u16_u32<B32, U32, U32>,
        [0x298, 0x298, 0x324] => v_cvt_pk_i16_i32<B32, I32, I32>,
        [0x284, 0x284, 0x32b] => v_ldexp_f64<F64, F64, I32, With = Scales>,
        [0x285, 0x285, 0x32c] => v_mul_lo_u32<B32, B32, B32, With = Has<Dpp = false>>
            alias on(gfx8: v_mul_lo_i32, gfx9: v_mul_lo_i32),
        [0x286, 0x286, 0x32d] => v_mul_hi_u32<B32, U32, U32, With = Has<Dpp = false>>,
        [0x287, 0x287, 0x32e] => v_mul_hi_i32<B32, I32, I32, With = Has<Dpp = false>>,
        [0x292, 0x292, 0x32f] => v_trig_preop_f64<F64, F64, B32, With = Scales>,
        [0x290, 0x290, 0x33d] => v_lshrrev_b64<B64, B32, B64,
            With = Has<LdsDirect = false, Scalars = 1>> { use WideShift; },
        [0x291, 0x291, 0x33e] => v_ashrrev_i64<B64, B32, I64,
            With = Has<LdsDirect = false, Scalars = 1>> { use WideShift; },
        [0x289, 0x289, 0x360] => v_readlane_b32<LaneValue, Registers<1>, NoLiteral<ScalarOnly<B32>>, With = OneLane>
            alias v_readlane_b32_e32 { is class = Class::ReadLane; },
        [    _, on(cdna3: 0x2a2), on(gfx12: 0x369)] => v_cvt_pk_fp8_f32<B16, F32, F32,
            With = Has<Writes = Write::Part>>,
        [    _, on(cdna3: 0x2a3), on(gfx12: 0x36a)] => v_cvt_pk_bf8_f32<B16, F32, F32,
            With = Has<Writes = Write::Part>>,
        [    _, on(cdna3: 0x2a4), on(gfx12: 0x36b)] => v_cvt_sr_fp8_f32<F32, F32, B32, With = ToFp8Byte>,
        [    _, on(cdna3: 0x2a5), on(gfx12: 0x36c)] => v_cvt_sr_bf8_f32<B32, F32, B32, With = ToFp8Byte>,
    }
} }
