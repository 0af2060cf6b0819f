//! Vector instructions that have no 32-bit encoding.

isa_core::part! { vop3 {
    LongOnly {
        0x1d0 => v_min3_f32<F32, F32, F32, F32, With = Scales>,
        0x1d3 => v_max3_f32<F32, F32, F32, F32, With = Scales>,
        0x1d6 => v_med3_f32<F32, F32, F32, F32, With = Scales>,
        0x1e8 => v_mad_u64_u32<B64, U32, U32, B64, With = Clamps<Carry = true>>,
        0x1e9 => v_mad_i64_i32<B64, I32, I32, I64, With = Clamps<Carry = true>>,
        on(gfx8: 0x1ea, gfx9: 0x203) => v_mad_f16<F16, F16, F16, F16, With = Scales>,
        0x1f0 => v_cvt_pkaccum_u8_f32<B32, F32, B32, With = Clamps<Writes = Write::Part>>,
        0x280 => v_add_f64<F64, F64, F64, With = Scales>,
        0x281 => v_mul_f64<F64, F64, F64, With = Scales>,
        0x282 => v_min_f64<F64, F64, F64, With = Scales>,
        0x283 => v_max_f64<F64, F64, F64, With = Scales>,
        0x28f => v_lshlrev_b64<B64, B32, B64, With = Reversed> { use WideShift; },
        0x294 => v_cvt_pknorm_i16_f32<B32, F32, F32, With = Clamps>,
        0x295 => v_cvt_pknorm_u16_f32<B32, F32, F32, With = Clamps>,
        0x296 => v_cvt_pkrtz_f16_f32<B32, F32, F32, With = Scales>,
        #[on(gfx9)] {
            0x1ea => v_mad_legacy_f16<F16, F16, F16, F16, With = Scales<OpSel = OpSel::None>>,
            0x1eb => v_mad_legacy_u16<B16, B16, B16, B16, With = Clamps<OpSel = OpSel::None>>,
            0x1ec => v_mad_legacy_i16<B16, I16, I16, I16, With = Clamps<OpSel = OpSel::None>>,
            0x1ee => v_fma_legacy_f16<F16, F16, F16, F16, With = Scales<OpSel = OpSel::None>>,
            0x1ef => v_div_fixup_legacy_f16<F16, F16, F16, F16, With = Scales<OpSel = OpSel::None>>,
            0x1f4 => v_min3_f16<F16, F16, F16, F16, With = Scales>,
            0x1f7 => v_max3_f16<F16, F16, F16, F16, With = Scales>,
            0x1fa => v_med3_f16<F16, F16, F16, F16, With = Scales>,
            0x299 => v_cvt_pknorm_i16_f16<B32, F16, F16, With = Clamps>,
            0x29a => v_cvt_pknorm_u16_f16<B32, F16, F16, With = Clamps>,
            0x29c => v_add_i32<B32, I32, I32, With = Clamps>,
            0x29d => v_sub_i32<B32, I32, I32, With = Clamps>,
            0x29e => v_add_i16<B16, I16, I16, With = Clamps>,
            0x29f => v_sub_i16<B16, I16, I16, With = Clamps>,
        }
        #[not(cdna3)] {
            0x1c0 => v_mad_legacy_f32<F32, F32, F32, F32, With = Scales>,
            0x1c1 => v_mad_f32<F32, F32, F32, F32, With = Scales>,
        }
        #[on(cdna2)] 0x2a1 => v_mul_legacy_f32<F32, F32, F32, With = Scales>,
        #[on(cdna3)] 0x208 => v_lshl_add_u64<B64, B64, B32, B64>,
        #[on(Gfx950)] {
            0x2a8 => v_minimum3_f32<F32, F32, F32, F32, With = Scales>,
            0x2a9 => v_maximum3_f32<F32, F32, F32, F32, With = Scales>,
        }
    }

    #[on(Gfx950)] {
        /// Any function of three bits, whose table lies where other instructions have their signs and `omod`.
        format Vop3Logic<T>: 64 {
            use Vop3Word<T, Plain, OpSelLength<T, T, T, T, Plain>>;
            use Bus<T, T, T, Plain>;
            32..41 ++ 0b0 => src0: read Source<T>,
            41..50 ++ 0b0 => src1: read Source<T>,
            50..59 ++ 0b0 => src2: read Source<T>,
            /// The function of 0xf0, 0xcc and 0xaa.
            61..64 ++ 8..11 ++ 59..61 => bitop3: u8 = 0,
            syntax "{mnemonic} {vdst}, {src0}, {src1}, {src2}"
                any([" bitop3:" (output if (bitop3 <= 10) => "{bitop3}" | "{bitop3:#x}")] [" op_sel:{op_sel}"]);
        }
        family Logic<T> { Vop3Logic<T> | "_e64" }

        Logic {
            0x233 => v_bitop3_b16<B16>,
            0x234 => v_bitop3_b32<B32>,
        }
    }

    WriteLane {
        0x28a => v_writelane_b32,
    }
} }
