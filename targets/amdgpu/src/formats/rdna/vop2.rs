//! Vector instructions with two sources.

isa_core::part! { #[doc(hidden)] pub rdna_vop2 {
    /// The word of all zeros, which traps.
    format Illegal: 32 { is unit = Unit::Vector; 25..31 => opcode, .. => reserved, syntax "{mnemonic}"; }

    family ShortBinary<D, A, B, With> { Vop2<D, A, B, none, With> | "_e32" }

    Illegal {
        0x00 => v_illegal { is has_side_effect; },
    }

    Binary {
        0x07 => v_mul_dx9_zero_f32<F32, F32, F32, With = Scales> alias v_mul_legacy_f32,
        0x20 => v_add_co_ci_u32<B32, B32, B32, Mask, With = Clamps<Carry = true>>,
        0x21 => v_sub_co_ci_u32<B32, B32, B32, Mask, With = Clamps<Carry = true>>,
        0x22 => v_subrev_co_ci_u32<B32, B32, B32, Mask, With = Clamps<Carry = true>>,
        0x25 => v_add_nc_u32<B32, B32, B32, With = Clamps> alias v_add_u32,
        0x26 => v_sub_nc_u32<B32, B32, B32, With = Clamps> alias v_sub_u32,
        0x27 => v_subrev_nc_u32<B32, B32, B32, With = Clamps> alias v_subrev_u32,
        0x2f => v_cvt_pk_rtz_f16_f32<B32, F32, F32, With = Scales> alias v_cvt_pkrtz_f16_f32,
        0x36 => v_fmac_f16<F16, F16, F16, With = Scales<Writes = Write::Update, OpSel = OpSel::WithAddend>>,
    }

    WithConstant {
        0x37 => v_fmamk_f16<F16, ConstantAs::Factor>,
        0x38 => v_fmaak_f16<F16, ConstantAs::Addend>,
    }

    ShortBinary {
        0x3c => v_pk_fmac_f16<B32, TwiceF16, TwiceF16, With = Has<Writes = Write::Update>>,
    }
} }
