//! The scalar ALU and program control.

isa_core::part! { salu {
    /// `s_set_gpr_idx_on`, whose second source is a mode.
    format SopcIndex: 32 { use Sopc<B32, none>; 8..16 => ssrc1: GprIdx }

    /// A 16-bit immediate, and registers that are only read.
    format SopkRead<Count, Immediate>: 32 { use Sopk<none, Immediate>; 16..23 => sdst: read Sdst<Count> }

    /// `s_set_gpr_idx_mode`.
    format SoppIndex: 32 { use Sopp; 0..8 => simm16: GprIdx, 8..16 => reserved }

    ScalarUnary {
        0x00 => s_mov_b32<B32, B32>,
        0x01 => s_mov_b64<B64, B64>,
        0x02 => s_cmov_b32<B32, B32> { reads SCC; predicated; },
        0x03 => s_cmov_b64<B64, B64> { reads SCC; predicated; },
        0x04 => s_not_b32<B32, B32> { writes SCC; },
        0x05 => s_not_b64<B64, B64> { writes SCC; },
        0x06 => s_wqm_b32<B32, B32> { writes SCC; },
        0x07 => s_wqm_b64<B64, B64> { writes SCC; },
        0x08 => s_brev_b32<B32, B32>,
        0x09 => s_brev_b64<B64, B64>,
        0x0a => s_bcnt0_i32_b32<B32, B32> { writes SCC; },
        0x0b => s_bcnt0_i32_b64<B32, B64> { writes SCC; },
        0x0c => s_bcnt1_i32_b32<B32, B32> { writes SCC; },
        0x0d => s_bcnt1_i32_b64<B32, B64> { writes SCC; },
        0x0e => s_ff0_i32_b32<B32, B32>,
        0x0f => s_ff0_i32_b64<B32, B64>,
        0x10 => s_ff1_i32_b32<B32, B32>,
        0x11 => s_ff1_i32_b64<B32, B64>,
        0x12 => s_flbit_i32_b32<B32, B32>,
        0x13 => s_flbit_i32_b64<B32, B64>,
        0x14 => s_flbit_i32<B32, B32>,
        0x15 => s_flbit_i32_i64<B32, B64>,
        0x16 => s_sext_i32_i8<B32, B32>,
        0x17 => s_sext_i32_i16<B32, B32>,
        0x18 => s_bitset0_b32<B32, B32, Kept = Partly>,
        0x19 => s_bitset0_b64<B64, B32, Kept = Partly>,
        0x1a => s_bitset1_b32<B32, B32, Kept = Partly>,
        0x1b => s_bitset1_b64<B64, B32, Kept = Partly>,
        0x1c => s_getpc_b64<B64, none>,
        0x1d => s_setpc_b64<none, RegisterOnly<B64>> { flow Jump; },
        0x1e => s_swappc_b64<B64, B64> { flow Call; },
        0x1f => s_rfe_b64<none, RegisterOnly<B64>> { flow Return; },
        0x20 => s_and_saveexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
        0x21 => s_or_saveexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
        0x22 => s_xor_saveexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
        0x23 => s_andn2_saveexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
        0x24 => s_orn2_saveexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
        0x25 => s_nand_saveexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
        0x26 => s_nor_saveexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
        0x27 => s_xnor_saveexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
        0x28 => s_quadmask_b32<B32, B32> { writes SCC; },
        0x29 => s_quadmask_b64<B64, B64> { writes SCC; },
        0x2a => s_movrels_b32<B32, RegisterOnly<B32>> { reads M0; indexes ssrc0; },
        0x2b => s_movrels_b64<B64, RegisterOnly<B64>> { reads M0; indexes ssrc0; },
        0x2c => s_movreld_b32<B32, B32> { reads M0; indexes sdst; keeps sdst; },
        0x2d => s_movreld_b64<B64, B64> { reads M0; indexes sdst; keeps sdst; },
        0x2e => s_cbranch_join<none, RegisterOnly<B32>> { reads EXEC; writes EXEC; flow Branch; },
        0x30 => s_abs_i32<B32, I32> { writes SCC; },
        0x32 => s_set_gpr_idx_idx<none, B32> { writes M0; keeps M0; },
        #[on(gfx9)] 0x33 => s_andn1_saveexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
        #[on(gfx9)] 0x34 => s_orn1_saveexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
        #[on(gfx9)] 0x35 => s_andn1_wrexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
        #[on(gfx9)] 0x36 => s_andn2_wrexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
        #[on(gfx9)] 0x37 => s_bitreplicate_b64_b32<B64, B32>,
    }

    ScalarBinary {
        0x00 => s_add_u32<B32, B32, B32> { writes SCC; },
        0x01 => s_sub_u32<B32, B32, B32> { writes SCC; },
        0x02 => s_add_i32<B32, I32, I32> { writes SCC; },
        0x03 => s_sub_i32<B32, I32, I32> { writes SCC; },
        0x04 => s_addc_u32<B32, B32, B32> { reads SCC; writes SCC; },
        0x05 => s_subb_u32<B32, B32, B32> { reads SCC; writes SCC; },
        0x06 => s_min_i32<B32, I32, I32> { writes SCC; },
        0x07 => s_min_u32<B32, U32, U32> { writes SCC; },
        0x08 => s_max_i32<B32, I32, I32> { writes SCC; },
        0x09 => s_max_u32<B32, U32, U32> { writes SCC; },
        0x0a => s_cselect_b32<B32, B32, B32> { reads SCC; },
        0x0b => s_cselect_b64<B64, B64, B64> { reads SCC; },
        0x0c => s_and_b32<B32, B32, B32> { writes SCC; },
        0x0d => s_and_b64<B64, B64, B64> { writes SCC; },
        0x0e => s_or_b32<B32, B32, B32> { writes SCC; },
        0x0f => s_or_b64<B64, B64, B64> { writes SCC; },
        0x10 => s_xor_b32<B32, B32, B32> { writes SCC; },
        0x11 => s_xor_b64<B64, B64, B64> { writes SCC; },
        0x12 => s_andn2_b32<B32, B32, B32> { writes SCC; },
        0x13 => s_andn2_b64<B64, B64, B64> { writes SCC; },
        0x14 => s_orn2_b32<B32, B32, B32> { writes SCC; },
        0x15 => s_orn2_b64<B64, B64, B64> { writes SCC; },
        0x16 => s_nand_b32<B32, B32, B32> { writes SCC; },
        0x17 => s_nand_b64<B64, B64, B64> { writes SCC; },
        0x18 => s_nor_b32<B32, B32, B32> { writes SCC; },
        0x19 => s_nor_b64<B64, B64, B64> { writes SCC; },
        0x1a => s_xnor_b32<B32, B32, B32> { writes SCC; },
        0x1b => s_xnor_b64<B64, B64, B64> { writes SCC; },
        0x1c => s_lshl_b32<B32, B32, B32> { writes SCC; },
        0x1d => s_lshl_b64<B64, B64, B32> { writes SCC; },
        0x1e => s_lshr_b32<B32, B32, B32> { writes SCC; },
        0x1f => s_lshr_b64<B64, B64, B32> { writes SCC; },
        0x20 => s_ashr_i32<B32, I32, B32> { writes SCC; },
        0x21 => s_ashr_i64<B64, I64, B32> { writes SCC; },
        0x22 => s_bfm_b32<B32, B32, B32>,
        0x23 => s_bfm_b64<B64, B32, B32>,
        0x24 => s_mul_i32<B32, B32, B32>,
        0x25 => s_bfe_u32<B32, B32, B32> { writes SCC; },
        0x26 => s_bfe_i32<B32, B32, B32> { writes SCC; },
        0x27 => s_bfe_u64<B64, B64, B32> { writes SCC; },
        0x28 => s_bfe_i64<B64, B64, B32> { writes SCC; },
        0x29 => s_cbranch_g_fork<none, NoLiteral<B64>, NoLiteral<B64>> { reads EXEC; writes EXEC; flow Branch; },
        0x2a => s_absdiff_i32<B32, I32, I32> { writes SCC; },
        0x2b => s_rfe_restore_b64<none, B64, B32> { flow Return; },
        #[on(gfx9)] 0x2c => s_mul_hi_u32<B32, U32, U32>,
        #[on(gfx9)] 0x2d => s_mul_hi_i32<B32, I32, I32>,
        #[on(gfx9)] 0x2e => s_lshl1_add_u32<B32, B32, B32> { writes SCC; },
        #[on(gfx9)] 0x2f => s_lshl2_add_u32<B32, B32, B32> { writes SCC; },
        #[on(gfx9)] 0x30 => s_lshl3_add_u32<B32, B32, B32> { writes SCC; },
        #[on(gfx9)] 0x31 => s_lshl4_add_u32<B32, B32, B32> { writes SCC; },
        #[on(gfx9)] 0x32 => s_pack_ll_b32_b16<B32, B32, B32>,
        #[on(gfx9)] 0x33 => s_pack_lh_b32_b16<B32, B32, B32>,
        #[on(gfx9)] 0x34 => s_pack_hh_b32_b16<B32, B32, B32>,
    }

    Sopc {
        0x00 => s_cmp_eq_i32<I32, I32> { writes SCC; },
        0x01 => s_cmp_lg_i32<I32, I32> { writes SCC; },
        0x02 => s_cmp_gt_i32<I32, I32> { writes SCC; },
        0x03 => s_cmp_ge_i32<I32, I32> { writes SCC; },
        0x04 => s_cmp_lt_i32<I32, I32> { writes SCC; },
        0x05 => s_cmp_le_i32<I32, I32> { writes SCC; },
        0x06 => s_cmp_eq_u32<B32, B32> { writes SCC; },
        0x07 => s_cmp_lg_u32<B32, B32> { writes SCC; },
        0x08 => s_cmp_gt_u32<U32, U32> { writes SCC; },
        0x09 => s_cmp_ge_u32<U32, U32> { writes SCC; },
        0x0a => s_cmp_lt_u32<U32, U32> { writes SCC; },
        0x0b => s_cmp_le_u32<U32, U32> { writes SCC; },
        0x0c => s_bitcmp0_b32<B32, B32> { writes SCC; },
        0x0d => s_bitcmp1_b32<B32, B32> { writes SCC; },
        0x0e => s_bitcmp0_b64<B64, B32> { writes SCC; },
        0x0f => s_bitcmp1_b64<B64, B32> { writes SCC; },
        0x10 => s_setvskip<B32, B32>,
        0x12 => s_cmp_eq_u64<B64, B64> { writes SCC; },
        0x13 => s_cmp_lg_u64<B64, B64> { writes SCC; },
    }

    SopcIndex {
        0x11 => s_set_gpr_idx_on { writes M0; keeps M0; },
    }

    Sopk {
        0x00 => s_movk_i32<B32, SignedHex>,
        0x01 => s_cmovk_i32<B32, SignedHex> { reads SCC; predicated; },
        0x0e => s_addk_i32<B32, SignedHex, Kept = 1> { writes SCC; },
        0x0f => s_mulk_i32<B32, SignedHex, Kept = 1>,
        0x11 => s_getreg_b32<B32, Hwreg>,
        #[on(gfx9)] 0x15 => s_call_b64<B64, BranchTarget> { flow Call; },
    }

    SopkRead {
        0x02 => s_cmpk_eq_i32<1, SignedHex> { writes SCC; },
        0x03 => s_cmpk_lg_i32<1, SignedHex> { writes SCC; },
        0x04 => s_cmpk_gt_i32<1, SignedHex> { writes SCC; },
        0x05 => s_cmpk_ge_i32<1, SignedHex> { writes SCC; },
        0x06 => s_cmpk_lt_i32<1, SignedHex> { writes SCC; },
        0x07 => s_cmpk_le_i32<1, SignedHex> { writes SCC; },
        0x08 => s_cmpk_eq_u32<1, UnsignedHex> { writes SCC; },
        0x09 => s_cmpk_lg_u32<1, UnsignedHex> { writes SCC; },
        0x0a => s_cmpk_gt_u32<1, UnsignedHex> { writes SCC; },
        0x0b => s_cmpk_ge_u32<1, UnsignedHex> { writes SCC; },
        0x0c => s_cmpk_lt_u32<1, UnsignedHex> { writes SCC; },
        0x0d => s_cmpk_le_u32<1, UnsignedHex> { writes SCC; },
        0x10 => s_cbranch_i_fork<2, BranchTarget> { reads EXEC; writes EXEC; flow Branch; },
    }

    SopkSet {
        0x12 => s_setreg_b32,
    }

    SopkLiteral {
        0x14 => s_setreg_imm32_b32,
    }

    Sopp {
        0x00 => s_nop<Small>,
        0x02 => s_branch<BranchTarget> { flow Jump; },
        0x03 => s_wakeup,
        0x04 => s_cbranch_scc0<BranchTarget> { reads SCC; flow Branch; },
        0x05 => s_cbranch_scc1<BranchTarget> { reads SCC; flow Branch; },
        0x06 => s_cbranch_vccz<BranchTarget> { reads VCC; flow Branch; },
        0x07 => s_cbranch_vccnz<BranchTarget> { reads VCC; flow Branch; },
        0x08 => s_cbranch_execz<BranchTarget> { reads EXEC; flow Branch; },
        0x09 => s_cbranch_execnz<BranchTarget> { reads EXEC; flow Branch; },
        0x0a => s_barrier,
        0x0b => s_setkill<Small>,
        0x0d => s_sethalt<Small>,
        0x0e => s_sleep<Small>,
        0x0f => s_setprio<Small>,
        0x10 => s_sendmsg<Sendmsg> { reads EXEC, M0; },
        0x11 => s_sendmsghalt<Sendmsg> { reads EXEC, M0; },
        0x12 => s_trap<Small>,
        0x13 => s_icache_inv,
        0x14 => s_incperflevel<Small>,
        0x15 => s_decperflevel<Small>,
        0x16 => s_ttracedata { reads M0; },
        0x17 => s_cbranch_cdbgsys<BranchTarget> { flow Branch; },
        0x18 => s_cbranch_cdbguser<BranchTarget> { flow Branch; },
        0x19 => s_cbranch_cdbgsys_or_user<BranchTarget> { flow Branch; },
        0x1a => s_cbranch_cdbgsys_and_user<BranchTarget> { flow Branch; },
        0x1b => s_endpgm_saved { flow End; },
        0x1c => s_set_gpr_idx_off,
        #[on(gfx9)] 0x1e => s_endpgm_ordered_ps_done { flow End; },
    }

    SoppEnd {
        0x01 => s_endpgm,
    }

    SoppWait {
        0x0c => s_waitcnt,
    }

    SoppIndex {
        0x1d => s_set_gpr_idx_mode { writes M0; keeps M0; },
    }
} }
