//! gfx950's conversions to and from narrow numbers.
//!
//! The last source of a `scalef32` is the scale. `sr` rounds at random, by the bits of the source before that.

isa_core::part! { narrow {
    #[on(Gfx950)] {
        let TwoF16 = Signs<PackedF16>;
        let TwoBf16 = Signs<PackedBf16>;
        let FromBytes = Has<OpSel = OpSel::SourceByte>;
        format RandomFp4 { is moves_result; is clobbers_early; is class = Class::LongConversion; }

        LongOnly {
            0x235 => v_cvt_scalef32_pk_fp8_f32<B16, F32, F32, F32>,
            0x236 => v_cvt_scalef32_pk_bf8_f32<B16, F32, F32, F32>,
            0x237 => v_cvt_scalef32_sr_fp8_f32<B32, F32, B32, F32, With = ToFp8Byte>,
            0x238 => v_cvt_scalef32_sr_bf8_f32<B32, F32, B32, F32, With = ToFp8Byte>,
            0x239 => v_cvt_scalef32_pk_f32_fp8<B64, B32, F32, With = FromBytes>,
            0x23a => v_cvt_scalef32_pk_f32_bf8<B64, B32, F32, With = FromBytes>,
            0x23b => v_cvt_scalef32_f32_fp8<B32, B32, F32, With = FromBytes>,
            0x23c => v_cvt_scalef32_f32_bf8<B32, B32, F32, With = FromBytes>,
            0x23d => v_cvt_scalef32_pk_fp4_f32<B32, F32, F32, F32, With = ToFp8Byte>,
            0x23e => v_cvt_scalef32_sr_pk_fp4_f32<B32, Signs<Registers<2>>, B32, F32, With = ToFp8Byte> { use RandomFp4; },
            0x23f => v_cvt_scalef32_pk_f32_fp4<B64, B32, F32, With = FromBytes>,
            0x240 => v_cvt_scalef32_pk_fp8_f16<B16, TwoF16, F32>,
            0x241 => v_cvt_scalef32_pk_bf8_f16<B16, TwoF16, F32>,
            0x242 => v_cvt_scalef32_sr_fp8_f16<B32, F16, B32, F32, With = ToFp8Byte>,
            0x243 => v_cvt_scalef32_sr_bf8_f16<B32, F16, B32, F32, With = ToFp8Byte>,
            0x244 => v_cvt_scalef32_pk_fp8_bf16<B16, TwoBf16, F32>,
            0x245 => v_cvt_scalef32_pk_bf8_bf16<B16, TwoBf16, F32>,
            0x246 => v_cvt_scalef32_sr_fp8_bf16<B32, Bf16, B32, F32, With = ToFp8Byte>,
            0x247 => v_cvt_scalef32_sr_bf8_bf16<B32, Bf16, B32, F32, With = ToFp8Byte>,
            0x248 => v_cvt_scalef32_pk_f16_fp8<B32, B32, F32, With = FromBytes>,
            0x249 => v_cvt_scalef32_pk_f16_bf8<B32, B32, F32, With = FromBytes>,
            0x24a => v_cvt_scalef32_f16_fp8<B16, B32, F32>,
            0x24b => v_cvt_scalef32_f16_bf8<B16, B32, F32>,
            0x24c => v_cvt_scalef32_pk_fp4_f16<B32, TwoF16, F32, With = ToFp8Byte>,
            0x24d => v_cvt_scalef32_pk_fp4_bf16<B32, TwoBf16, F32, With = ToFp8Byte>,
            0x24e => v_cvt_scalef32_sr_pk_fp4_f16<B32, TwoF16, B32, F32, With = ToFp8Byte> { use RandomFp4; },
            0x24f => v_cvt_scalef32_sr_pk_fp4_bf16<B32, TwoBf16, B32, F32, With = ToFp8Byte> { use RandomFp4; },
            0x250 => v_cvt_scalef32_pk_f16_fp4<B32, B32, F32, With = FromBytes>,
            0x251 => v_cvt_scalef32_pk_bf16_fp4<B32, B32, F32, With = FromBytes>,
            0x269 => v_cvt_scalef32_pk_bf16_fp8<B32, B32, F32, With = FromBytes>,
            0x26a => v_cvt_scalef32_pk_bf16_bf8<B32, B32, F32, With = FromBytes>,
            0x265 => v_ashr_pk_i8_i32<B16, I32, I32, B32>,
            0x266 => v_ashr_pk_u8_i32<B16, I32, I32, B32>,
            0x267 => v_cvt_pk_f16_f32<B32, F32, F32, With = Scales>,
            0x268 => v_cvt_pk_bf16_f32<B32, F32, F32, With = Scales>,
            0x2a6 => v_cvt_sr_f16_f32<B16, F32, B32>,
            0x2a7 => v_cvt_sr_bf16_f32<B16, F32, B32>,
        }

        /// A conversion of 32 elements, from `From` registers to `To`.
        format Vop3Block<To, From, B, C>: 64 {
            use Vop3<Registers<To>, Registers<From>, B, C, Plain>;
            is clobbers_early;
            // LLVM 22 lets those with two blocks overlap their sources, so a check does too.
            if (B.count == 1) { is class = Class::LongConversion; }
        }
        family Block<To, From, B, C = none> { Vop3Block<To, From, B, C> | "_e64" }

        Block {
            0x252 => v_cvt_scalef32_2xpk16_fp6_f32<6, 16, Registers<16>, B32>,
            0x253 => v_cvt_scalef32_2xpk16_bf6_f32<6, 16, Registers<16>, B32>,
            0x254 => v_cvt_scalef32_sr_pk32_fp6_f32<6, 32, B32, B32>,
            0x255 => v_cvt_scalef32_sr_pk32_bf6_f32<6, 32, B32, B32>,
            0x256 => v_cvt_scalef32_pk32_f32_fp6<32, 6, B32>,
            0x257 => v_cvt_scalef32_pk32_f32_bf6<32, 6, B32>,
            0x258 => v_cvt_scalef32_pk32_fp6_f16<6, 16, B32>,
            0x259 => v_cvt_scalef32_pk32_fp6_bf16<6, 16, B32>,
            0x25a => v_cvt_scalef32_pk32_bf6_f16<6, 16, B32>,
            0x25b => v_cvt_scalef32_pk32_bf6_bf16<6, 16, B32>,
            0x25c => v_cvt_scalef32_sr_pk32_fp6_f16<6, 16, B32, B32>,
            0x25d => v_cvt_scalef32_sr_pk32_fp6_bf16<6, 16, B32, B32>,
            0x25e => v_cvt_scalef32_sr_pk32_bf6_f16<6, 16, B32, B32>,
            0x25f => v_cvt_scalef32_sr_pk32_bf6_bf16<6, 16, B32, B32>,
            0x260 => v_cvt_scalef32_pk32_f16_fp6<16, 6, B32>,
            0x261 => v_cvt_scalef32_pk32_bf16_fp6<16, 6, B32>,
            0x262 => v_cvt_scalef32_pk32_f16_bf6<16, 6, B32>,
            0x263 => v_cvt_scalef32_pk32_bf16_bf6<16, 6, B32>,
        }
    }
} }
