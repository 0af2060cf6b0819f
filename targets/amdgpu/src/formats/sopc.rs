//! SOPC: scalar comparisons.

isa_core::part! { #[doc(hidden)] pub amdgpu_sopc {
    /// A scalar comparison.
    format Sopc<A, B, WritesScc: bool = true>: 32 {
        is unit = Unit::Scalar;
        use OneLiteral<32>;
        0..8 ++ 0b00 ++ 32..64 => ssrc0: read ScalarSource<A>,
        8..16 ++ 0b00 ++ 32..64 => ssrc1: read ScalarSource<B>,
        16..23 => opcode,
        23..32 => 0b101111110,
        if (WritesScc) { writes SCC; }
        syntax "{mnemonic} {ssrc0}, {ssrc1}";
    }

    Sopc by(gfx8, gfx9, rdna) {
        [0x00, 0x00, 0x00] => s_cmp_eq_i32<I32, I32>,
        [0x01, 0x01, 0x01] => s_cmp_lg_i32<I32, I32>,
        [0x02, 0x02, 0x02] => s_cmp_gt_i32<I32, I32>,
        [0x03, 0x03, 0x03] => s_cmp_ge_i32<I32, I32>,
        [0x04, 0x04, 0x04] => s_cmp_lt_i32<I32, I32>,
        [0x05, 0x05, 0x05] => s_cmp_le_i32<I32, I32>,
        [0x06, 0x06, 0x06] => s_cmp_eq_u32<B32, B32>,
        [0x07, 0x07, 0x07] => s_cmp_lg_u32<B32, B32>,
        [0x08, 0x08, 0x08] => s_cmp_gt_u32<U32, U32>,
        [0x09, 0x09, 0x09] => s_cmp_ge_u32<U32, U32>,
        [0x0a, 0x0a, 0x0a] => s_cmp_lt_u32<U32, U32>,
        [0x0b, 0x0b, 0x0b] => s_cmp_le_u32<U32, U32>,
        [0x0c, 0x0c, 0x0c] => s_bitcmp0_b32<B32, B32>,
        [0x0d, 0x0d, 0x0d] => s_bitcmp1_b32<B32, B32>,
        [0x0e, 0x0e, 0x0e] => s_bitcmp0_b64<B64, B32>,
        [0x0f, 0x0f, 0x0f] => s_bitcmp1_b64<B64, B32>,
        [0x12, 0x12, 0x10] => s_cmp_eq_u64<B64, B64>,
        [0x13, 0x13, 0x11] => s_cmp_lg_u64<B64, B64>,
    }
} }
