//! VOP1: vector instructions with one source. Each crate declares `Vop3`, and its SDWA or VOP3 DPP formats.

isa_core::part! { #[doc(hidden)] pub amdgpu_vop1 {
    format Vop1Word<D, With> {
        use ShortDestination<D, With>;
        9..17 => opcode,
        25..32 => 0b0111111,
        absent src2;
        syntax "{mnemonic}" operands("{vdst}" "{src0}") tail;
    }

    /// One source, in 32 bits.
    format Vop1<D, A, With>: 32 { use Vop1Word<D, With>; use ShortSources<A, none, none, With>; }
    /// One source, from another lane.
    format Vop1Dpp<D, A, With>: 64 { use Vop1Word<D, With>; use Dpp16Sources<D, A, none, With>; }
    /// One source, from another lane of eight.
    #[on(rdna)] format Vop1Dpp8<D, A, With>: 64 { use Vop1Word<D, With>; use Dpp8Sources<D, A, none, With>; }

    // Where these opcodes start among those of VOP3.
    let Vop1InVop3 = on(rdna: 0x180, _: 0x140);

    family Unary<D, A, With = Plain> {
        Vop1<D, A, With> "_e32",
        Vop3<D, A, none, none, With> + Vop1InVop3 "_e64",
        #[not(rdna)] Vop1Sdwa<D, A, With> "_sdwa",
        Vop1Dpp<D, A, With> "_dpp",
        #[on(rdna)] { Vop1Dpp8<D, A, With> "_dpp", LongDpp<D, A, none, none, With> + Vop1InVop3 }
    }
    family ShortOnly<D, A, With = Plain> { Vop1<D, A, With> | "_e32" }

    /// No operands.
    format Vop1Bare: 32 {
        is unit = Unit::Vector;
        #[on(rdna)] 0..9 => ignored,
        // These two codes announce a second word.
        #[not(rdna)] 0..9 => unused_src0: u9 except(0xf9, 0xfa) unused = 0,
        9..17 => opcode,
        17..25 => ignored,
        25..32 => 0b0111111,
        syntax "{mnemonic}";
    }
    /// No operands, in 64 bits.
    format Vop3Bare: 64 {
        is unit = Unit::Vector;
        16..26 => opcode,
        26..32 => Vop3Encoding,
        .. => ignored,
        syntax "{mnemonic}" exact("_e64");
    }

    family Bare { Vop1Bare | "_e32", Vop3Bare + Vop1InVop3 | "_e64" }
    family Idle { Bare, #[not(rdna)] { SdwaBare | "_sdwa", Vop1Dpp<none, none, Plain> | "_dpp" } }

    // `m0` is added to a register's number.
    let Relative<LdsDirect: bool = false> =
        Has<Dpp = on(rdna: true, _: false), Sdwa = Sdwa::None, LdsDirect = LdsDirect, Implicit = M0>;
    // RDNA chooses an 8-bit float with `op_sel`, and CDNA with SDWA.
    let FromFp8<Chooses: OpSel> = on(rdna: Has<OpSel = Chooses>, _: Scales<Sdwa = Sdwa::SourceOnly>);
    let TwoFp8 = on(rdna: NoSigns<F16>, _: B32);

    Idle by(gfx8, gfx9, rdna) {
        [0x00, 0x00, 0x00] => v_nop { is class = Class::VectorNop; is has_side_effect; },
    }

    Unary by(gfx8, gfx9, rdna) {
        [0x01, 0x01, 0x01] => v_mov_b32<B32, B32>,
        [0x03, 0x03, 0x03] => v_cvt_i32_f64<B32, F64, With = Scales>,
        [0x04, 0x04, 0x04] => v_cvt_f64_i32<F64, I32, With = Scales>,
        [0x05, 0x05, 0x05] => v_cvt_f32_i32<F32, I32, With = Scales>,
        [0x06, 0x06, 0x06] => v_cvt_f32_u32<F32, U32, With = Scales>,
        [0x07, 0x07, 0x07] => v_cvt_u32_f32<B32, F32, With = Scales>,
        [0x08, 0x08, 0x08] => v_cvt_i32_f32<B32, F32, With = Scales>,
        [0x0a, 0x0a, 0x0a] => v_cvt_f16_f32<F16, F32, With = Scales>,
        [0x0b, 0x0b, 0x0b] => v_cvt_f32_f16<F32, F16, With = Scales>,
        [0x0e, 0x0e, 0x0e] => v_cvt_off_f32_i4<F32, B32, With = Scales>,
        [0x0f, 0x0f, 0x0f] => v_cvt_f32_f64<F32, F64, With = Scales>,
        [0x10, 0x10, 0x10] => v_cvt_f64_f32<F64, F32, With = Scales>,
        [0x11, 0x11, 0x11] => v_cvt_f32_ubyte0<F32, B32, With = Scales>,
        [0x12, 0x12, 0x12] => v_cvt_f32_ubyte1<F32, B32, With = Scales>,
        [0x13, 0x13, 0x13] => v_cvt_f32_ubyte2<F32, B32, With = Scales>,
        [0x14, 0x14, 0x14] => v_cvt_f32_ubyte3<F32, B32, With = Scales>,
        [0x15, 0x15, 0x15] => v_cvt_u32_f64<B32, F64, With = Scales>,
        [0x16, 0x16, 0x16] => v_cvt_f64_u32<F64, U32, With = Scales>,
        [0x17, 0x17, 0x17] => v_trunc_f64<F64, F64, With = Scales>,
        [0x18, 0x18, 0x18] => v_ceil_f64<F64, F64, With = Scales>,
        [0x19, 0x19, 0x19] => v_rndne_f64<F64, F64, With = Scales>,
        [0x1a, 0x1a, 0x1a] => v_floor_f64<F64, F64, With = Scales>,
        [0x1b, 0x1b, 0x20] => v_fract_f32<F32, F32, With = Scales>,
        [0x1c, 0x1c, 0x21] => v_trunc_f32<F32, F32, With = Scales>,
        [0x1d, 0x1d, 0x22] => v_ceil_f32<F32, F32, With = Scales>,
        [0x1e, 0x1e, 0x23] => v_rndne_f32<F32, F32, With = Scales>,
        [0x1f, 0x1f, 0x24] => v_floor_f32<F32, F32, With = Scales>,
        [0x20, 0x20, 0x25] => v_exp_f32<F32, F32, With = Scales> { use Transcendental; },
        [0x21, 0x21, 0x27] => v_log_f32<F32, F32, With = Scales> { use Transcendental; },
        [0x22, 0x22, 0x2a] => v_rcp_f32<F32, F32, With = Scales> { use Transcendental; },
        [0x23, 0x23, 0x2b] => v_rcp_iflag_f32<F32, F32, With = Scales> { use Transcendental; },
        [0x24, 0x24, 0x2e] => v_rsq_f32<F32, F32, With = Scales> { use Transcendental; },
        [0x25, 0x25, 0x2f] => v_rcp_f64<F64, F64, With = Scales> { use Transcendental; },
        [0x26, 0x26, 0x31] => v_rsq_f64<F64, F64, With = Scales> { use Transcendental; },
        [0x27, 0x27, 0x33] => v_sqrt_f32<F32, F32, With = Scales> { use Transcendental; },
        [0x28, 0x28, 0x34] => v_sqrt_f64<F64, F64, With = Scales> { use Transcendental; },
        [0x29, 0x29, 0x35] => v_sin_f32<F32, F32, With = Scales> { use Transcendental; },
        [0x2a, 0x2a, 0x36] => v_cos_f32<F32, F32, With = Scales> { use Transcendental; },
        [0x2b, 0x2b, 0x37] => v_not_b32<B32, B32>,
        [0x2c, 0x2c, 0x38] => v_bfrev_b32<B32, B32>,
        [0x30, 0x30, 0x3c] => v_frexp_exp_i32_f64<B32, F64, With = Scales>,
        [0x31, 0x31, 0x3d] => v_frexp_mant_f64<F64, F64, With = Scales>,
        [0x32, 0x32, 0x3e] => v_fract_f64<F64, F64, With = Scales>,
        [0x33, 0x33, 0x3f] => v_frexp_exp_i32_f32<B32, F32, With = Clamps>,
        [0x34, 0x34, 0x40] => v_frexp_mant_f32<F32, F32, With = Scales>,
        [0x36,    _, 0x42] => v_movreld_b32<B32, B32, With = Relative<LdsDirect = true>> {
            reads M0; indexes vdst; keeps vdst;
        },
        [0x37,    _, 0x43] => v_movrels_b32<B32, Registers<1>, With = Relative> { reads M0; indexes src0; },
        [0x38,    _, 0x44] => v_movrelsd_b32<B32, Registers<1>, With = Relative> {
            reads M0; indexes src0; indexes vdst; keeps vdst;
        },
        [0x39, 0x39, 0x50] => v_cvt_f16_u16<F16, U16, With = Scales>,
        [0x3a, 0x3a, 0x51] => v_cvt_f16_i16<F16, I16, With = Scales>,
        [0x3b, 0x3b, 0x52] => v_cvt_u16_f16<B16, F16, With = Scales>,
        [0x3c, 0x3c, 0x53] => v_cvt_i16_f16<B16, F16, With = Scales>,
        [0x3d, 0x3d, 0x54] => v_rcp_f16<F16, F16, With = Scales> { use Transcendental; },
        [0x3e, 0x3e, 0x55] => v_sqrt_f16<F16, F16, With = Scales> { use Transcendental; },
        [0x3f, 0x3f, 0x56] => v_rsq_f16<F16, F16, With = Scales> { use Transcendental; },
        [0x40, 0x40, 0x57] => v_log_f16<F16, F16, With = Scales> { use Transcendental; },
        [0x41, 0x41, 0x58] => v_exp_f16<F16, F16, With = Scales> { use Transcendental; },
        [0x42, 0x42, 0x59] => v_frexp_mant_f16<F16, F16, With = Scales>,
        [0x43, 0x43, 0x5a] => v_frexp_exp_i16_f16<B16, F16, With = Scales>,
        [0x44, 0x44, 0x5b] => v_floor_f16<F16, F16, With = Scales>,
        [0x45, 0x45, 0x5c] => v_ceil_f16<F16, F16, With = Scales>,
        [0x46, 0x46, 0x5d] => v_trunc_f16<F16, F16, With = Scales>,
        [0x47, 0x47, 0x5e] => v_rndne_f16<F16, F16, With = Scales>,
        [0x48, 0x48, 0x5f] => v_fract_f16<F16, F16, With = Scales>,
        [0x49, 0x49, 0x60] => v_sin_f16<F16, F16, With = Scales> { use Transcendental; },
        [0x4a, 0x4a, 0x61] => v_cos_f16<F16, F16, With = Scales> { use Transcendental; },
        [   _, 0x4f, 0x62] => v_sat_pk_u8_i16<B16, B32>,
        [   _, 0x4d, 0x63] => v_cvt_norm_i16_f16<B16, F16, With = Scales>,
        [   _, 0x4e, 0x64] => v_cvt_norm_u16_f16<B16, F16, With = Scales>,
        [   _, on(cdna3: 0x54), on(gfx12: 0x6c)] => v_cvt_f32_fp8<F32, B32, With = FromFp8<OpSel::SourceByte>>,
        [   _, on(cdna3: 0x55), on(gfx12: 0x6d)] => v_cvt_f32_bf8<F32, B32, With = FromFp8<OpSel::SourceByte>>,
        [   _, on(cdna3: 0x56), on(gfx12: 0x6e)] => v_cvt_pk_f32_fp8<B64, TwoFp8, With = FromFp8<OpSel::Halves>>,
        [   _, on(cdna3: 0x57), on(gfx12: 0x6f)] => v_cvt_pk_f32_bf8<B64, TwoFp8, With = FromFp8<OpSel::Halves>>,
    }

    ShortOnly by(gfx8, gfx9, rdna) {
        [0x02, 0x02, 0x02] => v_readfirstlane_b32<LaneValue, Registers<1>> { is class = Class::ReadLane; },
        [   _, 0x51, 0x65] => v_swap_b32<B32, Registers<1>, With = Has<Writes = Write::Update>> {
            0..9 ++ 0b0 => src0: update Source<Registers<1>>
        },
    }
} }
