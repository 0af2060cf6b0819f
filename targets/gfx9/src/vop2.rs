//! Vector instructions with two sources.

isa_core::part! { vop2 {
    let Carries = Clamps<Carry = true>;
    let CarriesReversed = Clamps<Carry = true, LdsDirect = false>;
    // gfx8 clears the high half of the destination.
    let AccumulatingHalf = on(gfx8: Accumulating, _: Scales<Writes = Write::Part, Sdwa = Sdwa::None>);

    Binary {
        0x0a => v_min_f32<F32, F32, F32, With = Scales>,
        0x0b => v_max_f32<F32, F32, F32, With = Scales>,
        0x19 => v_add_co_u32<B32, B32, B32, With = Carries> = on(gfx8: "v_add_u32"),
        0x1a => v_sub_co_u32<B32, B32, B32, With = Carries> = on(gfx8: "v_sub_u32"),
        0x1b => v_subrev_co_u32<B32, B32, B32, With = CarriesReversed> = on(gfx8: "v_subrev_u32"),
        0x1c => v_addc_co_u32<B32, B32, B32, Mask, With = Carries> = on(gfx8: "v_addc_u32"),
        0x1d => v_subb_co_u32<B32, B32, B32, Mask, With = Carries> = on(gfx8: "v_subb_u32"),
        0x1e => v_subbrev_co_u32<B32, B32, B32, Mask, With = CarriesReversed> = on(gfx8: "v_subbrev_u32"),
        0x23 => v_mac_f16<F16, F16, F16, With = AccumulatingHalf>,
        0x26 => v_add_u16<B16, B16, B16, With = Clamps>,
        0x27 => v_sub_u16<B16, B16, B16, With = Clamps>,
        0x28 => v_subrev_u16<B16, B16, B16, With = Clamps<LdsDirect = false>>,
        0x29 => v_mul_lo_u16<B16, B16, B16>,
        0x2a => v_lshlrev_b16<B16, B16, B16, With = Reversed>,
        0x2b => v_lshrrev_b16<B16, B16, B16, With = Reversed>,
        0x2c => v_ashrrev_i16<B16, B16, I16, With = Reversed>,
        0x2d => v_max_f16<F16, F16, F16, With = Scales>,
        0x2e => v_min_f16<F16, F16, F16, With = Scales>,
        0x2f => v_max_u16<B16, U16, U16>,
        0x30 => v_max_i16<B16, I16, I16>,
        0x31 => v_min_u16<B16, U16, U16>,
        0x32 => v_min_i16<B16, I16, I16>,
        #[on(gfx9)] {
            0x34 => v_add_u32<B32, B32, B32, With = Clamps>,
            0x35 => v_sub_u32<B32, B32, B32, With = Clamps>,
            0x36 => v_subrev_u32<B32, B32, B32, With = Clamps<LdsDirect = false>>,
        }
        #[on(gcn)] 0x04 => v_mul_legacy_f32<F32, F32, F32, With = Scales>,
        #[on(cdna2)]
        0x04 => v_fmac_f64<F64, F64, F64, With = Scales<Writes = Write::Update>> { is class = Class::DoubleFma; },
        #[not(cdna3)] 0x16 => v_mac_f32<F32, F32, F32, With = Accumulating>,
        #[on(Gfx950)]
        0x16 => v_dot2c_f32_bf16<F32, Signs<PackedBf16>, Signs<PackedBf16>, With = Accumulating> {
            is class = Class::Dot;
        },
        #[on(cdna)] {
            0x37 => v_dot2c_f32_f16<F32, Signs<PackedF16>, Signs<PackedF16>, With = Accumulating> {
                is class = Class::Dot;
            },
            0x38 => v_dot2c_i32_i16<B32, B32, B32, With = Clamps<Writes = Write::Update, Sdwa = Sdwa::None>> {
                is class = Class::Dot;
            },
            0x39 => v_dot4c_i32_i8<B32, B32, B32, With = Clamps<Writes = Write::Update, Sdwa = Sdwa::None>> {
                is class = Class::Dot;
            },
            0x3a => v_dot8c_i32_i4<B32, B32, B32, With = Clamps<Writes = Write::Update, Sdwa = Sdwa::None>> {
                is class = Class::Dot;
            },
            0x3c => v_pk_fmac_f16<Signs<B32>, Signs<PackedF16>, Signs<PackedF16>,
                With = Scales<Writes = Write::Update, Sdwa = Sdwa::UnshownSigns>>,
        }
    }

    WithConstant {
        0x24 => v_madmk_f16<F16, ConstantAs::Factor> { #[on(gfx9)] keeps vdst; },
        0x25 => v_madak_f16<F16, ConstantAs::Addend> { #[on(gfx9)] keeps vdst; },
        #[not(cdna3)] {
            0x17 => v_madmk_f32<F32, ConstantAs::Factor>,
            0x18 => v_madak_f32<F32, ConstantAs::Addend>,
        }
    }
} }
