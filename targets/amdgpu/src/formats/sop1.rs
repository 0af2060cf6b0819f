//! SOP1: scalar instructions with one source.

isa_core::part! { #[doc(hidden)] pub amdgpu_sop1 {
    /// A scalar operation with one source.
    format Sop1<D, A, Writes: Write = Write::Whole>: 32 {
        use ScalarDestination<D, Writes>;
        use OneLiteral<32>;
        0..8 ++ 0b00 ++ 32..64 => ssrc0: read ScalarSource<A>,
        8..16 => opcode,
        23..32 => 0b101111101,
        .. => ignored,
        syntax "{mnemonic}" operands("{sdst}" "{ssrc0}");
    }

    // LLVM lets any 32-bit encoding be asked for by its suffix.
    family ScalarUnary<D, A, Writes: Write = Write::Whole> { Sop1<D, A, Writes> | "_e32" }

    ScalarUnary by(gfx8, gfx9, rdna) {
        [0x00, 0x00, 0x00] => s_mov_b32<B32, B32>,
        [0x01, 0x01, 0x01] => s_mov_b64<B64, B64>,
        [0x02, 0x02, 0x02] => s_cmov_b32<B32, B32> { reads SCC; predicated; },
        [0x03, 0x03, 0x03] => s_cmov_b64<B64, B64> { reads SCC; predicated; },
        [0x08, 0x08, 0x04] => s_brev_b32<B32, B32>,
        [0x09, 0x09, 0x05] => s_brev_b64<B64, B64>,
        [0x16, 0x16, 0x0e] => s_sext_i32_i8<B32, B32>,
        [0x17, 0x17, 0x0f] => s_sext_i32_i16<B32, B32> { is address_step = AddressStep::Extend; },
        [0x18, 0x18, 0x10] => s_bitset0_b32<B32, B32, Writes = Write::Part> {
            is address_step = AddressStep::ClearBit;
        },
        [0x19, 0x19, 0x11] => s_bitset0_b64<B64, B32, Writes = Write::Part>,
        [0x1a, 0x1a, 0x12] => s_bitset1_b32<B32, B32, Writes = Write::Part>,
        [0x1b, 0x1b, 0x13] => s_bitset1_b64<B64, B32, Writes = Write::Part>,
        [   _, 0x37, 0x14] => s_bitreplicate_b64_b32<B64, B32>,
        [0x30, 0x30, 0x15] => s_abs_i32<B32, I32> { writes SCC; },
        [0x0a, 0x0a, 0x16] => s_bcnt0_i32_b32<B32, B32> { writes SCC; },
        [0x0b, 0x0b, 0x17] => s_bcnt0_i32_b64<B32, B64> { writes SCC; },
        [0x0c, 0x0c, 0x18] => s_bcnt1_i32_b32<B32, B32> { writes SCC; },
        [0x0d, 0x0d, 0x19] => s_bcnt1_i32_b64<B32, B64> { writes SCC; },
        [0x28, 0x28, 0x1a] => s_quadmask_b32<B32, B32> { writes SCC; },
        [0x29, 0x29, 0x1b] => s_quadmask_b64<B64, B64> { writes SCC; },
        [0x06, 0x06, 0x1c] => s_wqm_b32<B32, B32> { writes SCC; },
        [0x07, 0x07, 0x1d] => s_wqm_b64<B64, B64> { writes SCC; },
        [0x04, 0x04, 0x1e] => s_not_b32<B32, B32> { writes SCC; },
        [0x05, 0x05, 0x1f] => s_not_b64<B64, B64> { writes SCC; },
        [0x20, 0x20, 0x21] => s_and_saveexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
        [0x21, 0x21, 0x23] => s_or_saveexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
        [0x22, 0x22, 0x25] => s_xor_saveexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
        [0x25, 0x25, 0x27] => s_nand_saveexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
        [0x26, 0x26, 0x29] => s_nor_saveexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
        [0x27, 0x27, 0x2b] => s_xnor_saveexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
        [0x2a, 0x2a, 0x40] => s_movrels_b32<B32, RegisterOnly<B32>> { use ByM0; indexes ssrc0; },
        [0x2b, 0x2b, 0x41] => s_movrels_b64<B64, RegisterOnly<B64>> { use ByM0; indexes ssrc0; },
        [0x2c, 0x2c, 0x42] => s_movreld_b32<B32, B32> { use ByM0; indexes sdst; keeps sdst; },
        [0x2d, 0x2d, 0x43] => s_movreld_b64<B64, B64> { use ByM0; indexes sdst; keeps sdst; },
        [0x1c, 0x1c, 0x47] => s_getpc_b64<B64, none> { is address_step = AddressStep::Start; },
        [0x1d, 0x1d, 0x48] => s_setpc_b64<none, RegisterOnly<B64>> { flow Jump; },
        [0x1e, 0x1e, 0x49] => s_swappc_b64<B64, B64> { flow Call; },
        [0x1f, 0x1f, 0x4a] => s_rfe_b64<none, RegisterOnly<B64>> {
            flow Return; is class = Class::TrapReturn; is has_side_effect;
        },
    }
} }
