//! Vector instructions with two sources.

isa_core::part! { vop2 {
    family ShortWithDpp<D, A, B, With> {
        Vop2<D, A, B, none, With> | "_e32",
        Vop2Dpp<D, A, B, none, With> "_dpp",
        Vop2Dpp8<D, A, B, none, With> "_dpp",
    }

    Binary {
        0x06 => v_fmac_dx9_zero_f32<F32, F32, F32, With = Scales<Writes = Write::Update, Dpp = false>>
            alias v_fmac_legacy_f32,
        0x0f => v_min_f32<F32, F32, F32, With = Scales>,
        0x10 => v_max_f32<F32, F32, F32, With = Scales>,
        0x39 => v_max_f16<F16, F16, F16, With = Scales>,
        0x3a => v_min_f16<F16, F16, F16, With = Scales>,
    }

    ShortWithDpp {
        0x02 => v_dot2acc_f32_f16<F32, Signs<PackedF16>, Signs<PackedF16>, With = Has<Writes = Write::Update>>
            alias v_dot2c_f32_f16 { is class = Class::Dot; },
    }
} }
