//! SOP2: scalar instructions with two sources.

isa_core::part! { #[doc(hidden)] pub amdgpu_sop2 {
    /// A scalar operation with two sources.
    format Sop2<D, A, B, Writes: Write = Write::Whole>: 32 {
        use ScalarDestination<D, Writes>;
        use OneLiteral<32>;
        0..8 ++ 0b00 ++ 32..64 => ssrc0: read ScalarSource<A>,
        8..16 ++ 0b00 ++ 32..64 => ssrc1: read ScalarSource<B>,
        23..30 => opcode,
        30..32 => 0b10,
        .. => ignored,
        syntax "{mnemonic}" operands("{sdst}" "{ssrc0}" "{ssrc1}");
    }

    family ScalarBinary<D, A, B, Writes: Write = Write::Whole> { Sop2<D, A, B, Writes> | "_e32" }

    ScalarBinary by(gfx8, gfx9, rdna) {
        [0x2a, 0x2a, 0x06] => s_absdiff_i32<B32, I32, I32> { writes SCC; },
        [0x1c, 0x1c, 0x08] => s_lshl_b32<B32, B32, B32> { writes SCC; },
        [0x1d, 0x1d, 0x09] => s_lshl_b64<B64, B64, B32> { writes SCC; },
        [0x1e, 0x1e, 0x0a] => s_lshr_b32<B32, B32, B32> { writes SCC; },
        [0x1f, 0x1f, 0x0b] => s_lshr_b64<B64, B64, B32> { writes SCC; },
        [0x20, 0x20, 0x0c] => s_ashr_i32<B32, I32, B32> { writes SCC; },
        [0x21, 0x21, 0x0d] => s_ashr_i64<B64, I64, B32> { writes SCC; },
        [   _, 0x2e, 0x0e] => s_lshl1_add_u32<B32, B32, B32> { writes SCC; },
        [   _, 0x2f, 0x0f] => s_lshl2_add_u32<B32, B32, B32> { writes SCC; },
        [   _, 0x30, 0x10] => s_lshl3_add_u32<B32, B32, B32> { writes SCC; },
        [   _, 0x31, 0x11] => s_lshl4_add_u32<B32, B32, B32> { writes SCC; },
        [0x06, 0x06, 0x12] => s_min_i32<B32, I32, I32> { writes SCC; },
        [0x07, 0x07, 0x13] => s_min_u32<B32, U32, U32> { writes SCC; },
        [0x08, 0x08, 0x14] => s_max_i32<B32, I32, I32> { writes SCC; },
        [0x09, 0x09, 0x15] => s_max_u32<B32, U32, U32> { writes SCC; },
        [0x0c, 0x0c, 0x16] => s_and_b32<B32, B32, B32> { writes SCC; },
        [0x0d, 0x0d, 0x17] => s_and_b64<B64, B64, B64> { writes SCC; },
        [0x0e, 0x0e, 0x18] => s_or_b32<B32, B32, B32> { writes SCC; },
        [0x0f, 0x0f, 0x19] => s_or_b64<B64, B64, B64> { writes SCC; },
        [0x10, 0x10, 0x1a] => s_xor_b32<B32, B32, B32> { writes SCC; },
        [0x11, 0x11, 0x1b] => s_xor_b64<B64, B64, B64> { writes SCC; },
        [0x16, 0x16, 0x1c] => s_nand_b32<B32, B32, B32> { writes SCC; },
        [0x17, 0x17, 0x1d] => s_nand_b64<B64, B64, B64> { writes SCC; },
        [0x18, 0x18, 0x1e] => s_nor_b32<B32, B32, B32> { writes SCC; },
        [0x19, 0x19, 0x1f] => s_nor_b64<B64, B64, B64> { writes SCC; },
        [0x1a, 0x1a, 0x20] => s_xnor_b32<B32, B32, B32> { writes SCC; },
        [0x1b, 0x1b, 0x21] => s_xnor_b64<B64, B64, B64> { writes SCC; },
        [0x25, 0x25, 0x26] => s_bfe_u32<B32, B32, B32> { writes SCC; },
        [0x26, 0x26, 0x27] => s_bfe_i32<B32, B32, B32> { writes SCC; },
        [0x27, 0x27, 0x28] => s_bfe_u64<B64, B64, B32> { writes SCC; },
        [0x28, 0x28, 0x29] => s_bfe_i64<B64, B64, B32> { writes SCC; },
        [0x22, 0x22, 0x2a] => s_bfm_b32<B32, B32, B32>,
        [0x23, 0x23, 0x2b] => s_bfm_b64<B64, B32, B32>,
        [0x24, 0x24, 0x2c] => s_mul_i32<B32, B32, B32>,
        [   _, 0x2c, 0x2d] => s_mul_hi_u32<B32, U32, U32>,
        [   _, 0x2d, 0x2e] => s_mul_hi_i32<B32, I32, I32>,
        [0x0a, 0x0a, 0x30] => s_cselect_b32<B32, B32, B32> { reads SCC; },
        [0x0b, 0x0b, 0x31] => s_cselect_b64<B64, B64, B64> { reads SCC; },
        [   _, 0x32, 0x32] => s_pack_ll_b32_b16<B32, B32, B32>,
        [   _, 0x33, 0x33] => s_pack_lh_b32_b16<B32, B32, B32>,
        [   _, 0x34, 0x34] => s_pack_hh_b32_b16<B32, B32, B32>,
    }
} }
