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
        #[on(cdna3)] 0x38 => v_mov_b64<B64, B64>,
        #[on(Gfx950)] {
            0x58 => v_prng_b32<B32, B32>,
            0x5b => v_cvt_f32_bf16<F32, Bf16, With = Scales>,
        }
    }

    #[on(Gfx950)] {
        let Swaps = Has<Writes = Write::Update>;

        /// An exchange of rows of lanes between two registers.
        format Vop1Swap: 32 {
            use Vop1<B32, Registers<1>, Swaps>;
            0..9 ++ 0b0 => src0: update Source<Registers<1>>,
        }

        /// The same, with what a DPP word says of lanes that are turned off.
        format Vop3Swap: 64 {
            use Vop3Word<B32, Swaps>;
            /// Reads lanes that are turned off, too.
            11 => fi: bool,
            /// A lane that has no source reads zero.
            12 => bound_ctrl: bool,
            32..41 ++ 0b0 => src0: update Source<Registers<1>>,
            syntax "{mnemonic} {vdst}, {src0}" any(bound_ctrl(" bound_ctrl:" ("1" | input "0")) [" fi:{fi}"]);
        }

        family Swap { Vop1Swap "_e32", Vop3Swap + Vop1InVop3 "_e64" }

        Swap {
            0x59 => v_permlane16_swap_b32 { is class = Class::Permute; },
            0x5a => v_permlane32_swap_b32 { is class = Class::Permute; },
        }
    }

    #[on(cdna2)]
    ShortOnly {
        0x52 => v_accvgpr_mov_b32<Accumulator, Accumulator>,
    }

    Bare {
        0x35 => v_clrexcp { is has_side_effect; },
    }
} }
