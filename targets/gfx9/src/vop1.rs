//! Vector instructions with one source.

isa_core::part! { vop1 {
    Unary {
        0x0c => v_cvt_rpi_i32_f32<B32, F32, With = Clamps>,
        0x0d => v_cvt_flr_i32_f32<B32, F32, With = Clamps>,
        0x2d => v_ffbh_u32<B32, B32>,
        0x2e => v_ffbl_b32<B32, B32>,
        0x2f => v_ffbh_i32<B32, B32>,
        0x4b => v_exp_legacy_f32<F32, F32, With = Scales> { use Transcendental; },
        0x4c => v_log_legacy_f32<F32, F32, With = Scales> { use Transcendental; },
        #[on(gfx9)] 0x37 => v_screen_partition_4se_b32<B32, B32>,
        #[on(cdna)] 0x38 => v_mov_b64<B64, B64>,
    }

    #[on(cdna)]
    ShortOnly {
        0x52 => v_accvgpr_mov_b32<Accumulator, Accumulator>,
    }

    Bare {
        0x35 => v_clrexcp { is has_side_effect; },
    }
} }
