//! Vector instructions with one source.

isa_core::part! { vop1 {
    Bare {
        0x00 => v_nop,
        0x1b => v_pipeflush,
    }

    Unary {
        0x01 => v_mov_b32<B32, B32>,
        0x03 => v_cvt_i32_f64<B32, F64, With = Scales<Dpp = never>>,
        0x04 => v_cvt_f64_i32<F64, I32, With = Scales<Dpp = never>>,
        0x05 => v_cvt_f32_i32<F32, I32, With = Scales>,
        0x06 => v_cvt_f32_u32<F32, U32, With = Scales>,
        0x07 => v_cvt_u32_f32<B32, F32, With = Scales>,
        0x08 => v_cvt_i32_f32<B32, F32, With = Scales>,
        0x0a => v_cvt_f16_f32<F16, F32, With = Scales<Select = 1>>,
        0x0b => v_cvt_f32_f16<F32, F16, With = Scales<Select = 1>>,
        0x0c => v_cvt_nearest_i32_f32<B32, F32, With = Clamps> alias v_cvt_rpi_i32_f32,
        0x0d => v_cvt_floor_i32_f32<B32, F32, With = Clamps> alias v_cvt_flr_i32_f32,
        0x0e => v_cvt_off_f32_i4<F32, B32, With = Scales>,
        0x0f => v_cvt_f32_f64<F32, F64, With = Scales<Dpp = never>>,
        0x10 => v_cvt_f64_f32<F64, F32, With = Scales<Dpp = never>>,
        0x11 => v_cvt_f32_ubyte0<F32, B32, With = Scales>,
        0x12 => v_cvt_f32_ubyte1<F32, B32, With = Scales>,
        0x13 => v_cvt_f32_ubyte2<F32, B32, With = Scales>,
        0x14 => v_cvt_f32_ubyte3<F32, B32, With = Scales>,
        0x15 => v_cvt_u32_f64<B32, F64, With = Scales<Dpp = never>>,
        0x16 => v_cvt_f64_u32<F64, U32, With = Scales<Dpp = never>>,
        0x17 => v_trunc_f64<F64, F64, With = Scales<Dpp = never>>,
        0x18 => v_ceil_f64<F64, F64, With = Scales<Dpp = never>>,
        0x19 => v_rndne_f64<F64, F64, With = Scales<Dpp = never>>,
        0x1a => v_floor_f64<F64, F64, With = Scales<Dpp = never>>,
        0x1c => v_mov_b16<B16, B16, With = Plain<Select = 1>>,
        0x20 => v_fract_f32<F32, F32, With = Scales>,
        0x21 => v_trunc_f32<F32, F32, With = Scales>,
        0x22 => v_ceil_f32<F32, F32, With = Scales>,
        0x23 => v_rndne_f32<F32, F32, With = Scales>,
        0x24 => v_floor_f32<F32, F32, With = Scales>,
        0x25 => v_exp_f32<F32, F32, With = Scales>,
        0x27 => v_log_f32<F32, F32, With = Scales>,
        0x2a => v_rcp_f32<F32, F32, With = Scales>,
        0x2b => v_rcp_iflag_f32<F32, F32, With = Scales>,
        0x2e => v_rsq_f32<F32, F32, With = Scales>,
        0x2f => v_rcp_f64<F64, F64, With = Scales<Dpp = never>>,
        0x31 => v_rsq_f64<F64, F64, With = Scales<Dpp = never>>,
        0x33 => v_sqrt_f32<F32, F32, With = Scales>,
        0x34 => v_sqrt_f64<F64, F64, With = Scales<Dpp = never>>,
        0x35 => v_sin_f32<F32, F32, With = Scales>,
        0x36 => v_cos_f32<F32, F32, With = Scales>,
        0x37 => v_not_b32<B32, B32>,
        0x38 => v_bfrev_b32<B32, B32>,
        0x39 => v_clz_i32_u32<B32, B32> alias v_ffbh_u32,
        0x3a => v_ctz_i32_b32<B32, B32> alias v_ffbl_b32,
        0x3b => v_cls_i32<B32, B32> alias v_ffbh_i32,
        0x3c => v_frexp_exp_i32_f64<B32, F64, With = Scales<Dpp = never>>,
        0x3d => v_frexp_mant_f64<F64, F64, With = Scales<Dpp = never>>,
        0x3e => v_fract_f64<F64, F64, With = Scales<Dpp = never>>,
        0x3f => v_frexp_exp_i32_f32<B32, F32, With = Clamps>,
        0x40 => v_frexp_mant_f32<F32, F32, With = Scales>,
        0x42 => v_movreld_b32<B32, B32, With = Plain<Implicit = 125>> {
            reads M0; indexes vdst; keeps vdst;
        },
        0x43 => v_movrels_b32<B32, Registers<1>, With = Plain<Implicit = 125>> { reads M0; indexes src0; },
        0x44 => v_movrelsd_b32<B32, Registers<1>, With = Plain<Implicit = 125>> {
            reads M0; indexes src0; indexes vdst; keeps vdst;
        },
        0x48 => v_movrelsd_2_b32<B32, Registers<1>, With = Plain<Implicit = 125>> {
            reads M0; indexes src0; indexes vdst; keeps vdst;
        },
        0x50 => v_cvt_f16_u16<F16, U16, With = Scales<Select = 1>>,
        0x51 => v_cvt_f16_i16<F16, I16, With = Scales<Select = 1>>,
        0x52 => v_cvt_u16_f16<B16, F16, With = Scales<Select = 1>>,
        0x53 => v_cvt_i16_f16<B16, F16, With = Scales<Select = 1>>,
        0x54 => v_rcp_f16<F16, F16, With = Scales<Select = 1>>,
        0x55 => v_sqrt_f16<F16, F16, With = Scales<Select = 1>>,
        0x56 => v_rsq_f16<F16, F16, With = Scales<Select = 1>>,
        0x57 => v_log_f16<F16, F16, With = Scales<Select = 1>>,
        0x58 => v_exp_f16<F16, F16, With = Scales<Select = 1>>,
        0x59 => v_frexp_mant_f16<F16, F16, With = Scales<Select = 1>>,
        0x5a => v_frexp_exp_i16_f16<B16, F16, With = Scales<Select = 1>>,
        0x5b => v_floor_f16<F16, F16, With = Scales<Select = 1>>,
        0x5c => v_ceil_f16<F16, F16, With = Scales<Select = 1>>,
        0x5d => v_trunc_f16<F16, F16, With = Scales<Select = 1>>,
        0x5e => v_rndne_f16<F16, F16, With = Scales<Select = 1>>,
        0x5f => v_fract_f16<F16, F16, With = Scales<Select = 1>>,
        0x60 => v_sin_f16<F16, F16, With = Scales<Select = 1>>,
        0x61 => v_cos_f16<F16, F16, With = Scales<Select = 1>>,
        0x62 => v_sat_pk_u8_i16<B16, B32, With = Plain<Select = 1>>,
        0x63 => v_cvt_norm_i16_f16<B16, F16, With = Scales<Select = 1>>,
        0x64 => v_cvt_norm_u16_f16<B16, F16, With = Scales<Select = 1>>,
        0x69 => v_not_b16<B16, B16, With = Plain<Select = 1>>,
        0x6a => v_cvt_i32_i16<B32, I16, With = Plain<Select = 1>>,
        0x6b => v_cvt_u32_u16<B32, U16, With = Plain<Select = 1>>,
        0x6c => v_cvt_f32_fp8<F32, B32, With = Plain<Select = 4>>,
        0x6d => v_cvt_f32_bf8<F32, B32, With = Plain<Select = 4>>,
        0x6e => v_cvt_pk_f32_fp8<B64, NoSigns<F16>, With = Plain<Select = 1, Dpp = never>>,
        0x6f => v_cvt_pk_f32_bf8<B64, NoSigns<F16>, With = Plain<Select = 1, Dpp = never>>,
    }

    ShortOnly {
        0x02 => v_readfirstlane_b32<LaneValue, Registers<1>>,
        0x65 => v_swap_b32<B32, Registers<1>, Plain<Kept = 1>> { 0..9 ++ 0b0 => src0: update Source<Registers<1>, 0> },
        0x66 => v_swap_b16<B16, VectorOnly<B16>, Plain<Kept = 1>> {
            0..9 ++ 0b0 => src0: update Source<VectorOnly<B16>, 0, 7>, keeps src0;
        },
        // With 32 lanes it does nothing.
        0x67 => v_permlane64_b32<B32, Registers<1>> { #[on(wave32)] predicated; },
        0x68 => v_swaprel_b32<B32, Registers<1>, Plain<Kept = 1>> {
            0..9 ++ 0b0 => src0: update Source<Registers<1>, 0>,
            reads M0; indexes src0; keeps src0; indexes vdst; keeps vdst;
        },
    }
} }
