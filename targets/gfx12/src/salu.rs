//! The scalar ALU and program control.

isa_core::part! { salu {
    /// A scalar multiply-add with a constant, which is a factor or the addend.
    format Sop2Literal<Role: ConstantAs>: 64 {
        use Sop2<F32, F32, F32>;
        32..64 => constant: Constant<Numbers::B32>,
        if (Role == ConstantAs::Addend) { syntax "{mnemonic} {sdst}, {ssrc0}, {ssrc1}, {constant}"; }
        else { syntax "{mnemonic} {sdst}, {ssrc0}, {constant}, {ssrc1}"; }
    }

    /// A message that is answered.
    format Sop1Message<D>: 32 {
        use Sop1<D, none>;
        is queue = Queue::Message;
        0..8 => ssrc0: MessageOperand<Width = 8, Number = u8>,
        is has_side_effect;
    }

    /// An operation on a barrier, whose number is a constant or in `m0`.
    format Sop1Barrier<D>: 32 {
        use Sop1<D, none>; 0..8 ++ 0b0 => ssrc0: read Sgpr only(M0) | Inline<Numbers::B32>,
        is has_side_effect;
    }

    ScalarUnary {
        0x08 => s_ctz_i32_b32<B32, B32> alias s_ff1_i32_b32,
        0x09 => s_ctz_i32_b64<B32, B64> alias s_ff1_i32_b64,
        0x0a => s_clz_i32_u32<B32, B32> alias s_flbit_i32_b32,
        0x0b => s_clz_i32_u64<B32, B64> alias s_flbit_i32_b64,
        0x0c => s_cls_i32<B32, B32> alias s_flbit_i32,
        0x0d => s_cls_i32_i64<B32, B64> alias s_flbit_i32_i64,
        0x20 => s_and_saveexec_b32<B32, B32> { reads EXEC_LO; writes EXEC_LO, SCC; },
        0x22 => s_or_saveexec_b32<B32, B32> { reads EXEC_LO; writes EXEC_LO, SCC; },
        0x24 => s_xor_saveexec_b32<B32, B32> { reads EXEC_LO; writes EXEC_LO, SCC; },
        0x26 => s_nand_saveexec_b32<B32, B32> { reads EXEC_LO; writes EXEC_LO, SCC; },
        0x28 => s_nor_saveexec_b32<B32, B32> { reads EXEC_LO; writes EXEC_LO, SCC; },
        0x2a => s_xnor_saveexec_b32<B32, B32> { reads EXEC_LO; writes EXEC_LO, SCC; },
        0x2c => s_and_not0_saveexec_b32<B32, B32> alias s_andn1_saveexec_b32 { reads EXEC_LO; writes EXEC_LO, SCC; },
        0x2d => s_and_not0_saveexec_b64<B64, B64> alias s_andn1_saveexec_b64 { reads EXEC; writes EXEC, SCC; },
        0x2e => s_or_not0_saveexec_b32<B32, B32> alias s_orn1_saveexec_b32 { reads EXEC_LO; writes EXEC_LO, SCC; },
        0x2f => s_or_not0_saveexec_b64<B64, B64> alias s_orn1_saveexec_b64 { reads EXEC; writes EXEC, SCC; },
        0x30 => s_and_not1_saveexec_b32<B32, B32> alias s_andn2_saveexec_b32 { reads EXEC_LO; writes EXEC_LO, SCC; },
        0x31 => s_and_not1_saveexec_b64<B64, B64> alias s_andn2_saveexec_b64 { reads EXEC; writes EXEC, SCC; },
        0x32 => s_or_not1_saveexec_b32<B32, B32> alias s_orn2_saveexec_b32 { reads EXEC_LO; writes EXEC_LO, SCC; },
        0x33 => s_or_not1_saveexec_b64<B64, B64> alias s_orn2_saveexec_b64 { reads EXEC; writes EXEC, SCC; },
        0x34 => s_and_not0_wrexec_b32<B32, B32> alias s_andn1_wrexec_b32 { reads EXEC_LO; writes EXEC_LO, SCC; },
        0x35 => s_and_not0_wrexec_b64<B64, B64> alias s_andn1_wrexec_b64 { reads EXEC; writes EXEC, SCC; },
        0x36 => s_and_not1_wrexec_b32<B32, B32> alias s_andn2_wrexec_b32 { reads EXEC_LO; writes EXEC_LO, SCC; },
        0x37 => s_and_not1_wrexec_b64<B64, B64> alias s_andn2_wrexec_b64 { reads EXEC; writes EXEC, SCC; },
        0x44 => s_movrelsd_2_b32<B32, B32> { reads M0; indexes ssrc0; indexes sdst; keeps sdst; },
        0x53 => s_alloc_vgpr<none, B32> { writes SCC; is has_side_effect; },
        0x58 => s_sleep_var<none, B32> { is has_side_effect; },
        0x60 => s_ceil_f32<B32, B32>,
        0x61 => s_floor_f32<B32, B32>,
        0x62 => s_trunc_f32<B32, B32>,
        0x63 => s_rndne_f32<B32, B32>,
        0x64 => s_cvt_f32_i32<B32, I32>,
        0x65 => s_cvt_f32_u32<B32, U32>,
        0x66 => s_cvt_i32_f32<B32, B32>,
        0x67 => s_cvt_u32_f32<B32, B32>,
        0x68 => s_cvt_f16_f32<B32, B32>,
        0x69 => s_cvt_f32_f16<B32, B32>,
        0x6a => s_cvt_hi_f32_f16<B32, B32>,
        0x6b => s_ceil_f16<B32, B32>,
        0x6c => s_floor_f16<B32, B32>,
        0x6d => s_trunc_f16<B32, B32>,
        0x6e => s_rndne_f16<B32, B32>,
    }

    Sop1Message {
        0x4c => s_sendmsg_rtn_b32<B32>,
        0x4d => s_sendmsg_rtn_b64<B64>,
    }

    Sop1Barrier {
        0x4e => s_barrier_signal<none>,
        // Outside a workgroup it does nothing.
        0x4f => s_barrier_signal_isfirst<none> { writes SCC; predicated; is queue = Queue::Message; },
        0x50 => s_get_barrier_state<B32> { is queue = Queue::Message; },
        0x51 => s_barrier_init<none> { reads M0; },
        0x52 => s_barrier_join<none>,
    }

    ScalarBinary {
        0x00 => s_add_co_u32<B32, B32, B32> alias s_add_u32 { writes SCC; },
        0x01 => s_sub_co_u32<B32, B32, B32> alias s_sub_u32 { writes SCC; },
        0x02 => s_add_co_i32<B32, I32, I32> alias s_add_i32 { writes SCC; },
        0x03 => s_sub_co_i32<B32, I32, I32> alias s_sub_i32 { writes SCC; },
        0x04 => s_add_co_ci_u32<B32, B32, B32> alias s_addc_u32 { reads SCC; writes SCC; },
        0x05 => s_sub_co_ci_u32<B32, B32, B32> alias s_subb_u32 { reads SCC; writes SCC; },
        0x22 => s_and_not1_b32<B32, B32, B32> alias s_andn2_b32 { writes SCC; },
        0x23 => s_and_not1_b64<B64, B64, B64> alias s_andn2_b64 { writes SCC; },
        0x24 => s_or_not1_b32<B32, B32, B32> alias s_orn2_b32 { writes SCC; },
        0x25 => s_or_not1_b64<B64, B64, B64> alias s_orn2_b64 { writes SCC; },
        0x35 => s_pack_hl_b32_b16<B32, B32, B32>,
        0x40 => s_add_f32<B32, F32, F32>,
        0x41 => s_sub_f32<B32, F32, F32>,
        0x42 => s_min_num_f32<B32, F32, F32> alias s_min_f32,
        0x43 => s_max_num_f32<B32, F32, F32> alias s_max_f32,
        0x44 => s_mul_f32<B32, F32, F32>,
        0x47 => s_fmac_f32<B32, F32, F32, Writes = Write::Update>,
        0x48 => s_cvt_pk_rtz_f16_f32<B32, F32, F32>,
        0x49 => s_add_f16<B32, F16, F16>,
        0x4a => s_sub_f16<B32, F16, F16>,
        0x4b => s_min_num_f16<B32, F16, F16> alias s_min_f16,
        0x4c => s_max_num_f16<B32, F16, F16> alias s_max_f16,
        0x4d => s_mul_f16<B32, F16, F16>,
        0x4e => s_fmac_f16<B32, F16, F16, Writes = Write::Update>,
        0x4f => s_minimum_f32<B32, F32, F32>,
        0x50 => s_maximum_f32<B32, F32, F32>,
        0x51 => s_minimum_f16<B32, F16, F16>,
        0x52 => s_maximum_f16<B32, F16, F16>,
        0x53 => s_add_nc_u64<B64, B64, B64> alias s_add_u64,
        0x54 => s_sub_nc_u64<B64, B64, B64> alias s_sub_u64,
        0x55 => s_mul_u64<B64, B64, B64>,
    }

    Sop2Literal {
        0x45 => s_fmaak_f32<ConstantAs::Addend>,
        0x46 => s_fmamk_f32<ConstantAs::Factor>,
    }

    Sopc {
        0x41 => s_cmp_lt_f32<B32, B32>,
        0x42 => s_cmp_eq_f32<B32, B32>,
        0x43 => s_cmp_le_f32<B32, B32>,
        0x44 => s_cmp_gt_f32<B32, B32>,
        0x45 => s_cmp_lg_f32<B32, B32>,
        0x46 => s_cmp_ge_f32<B32, B32>,
        0x47 => s_cmp_o_f32<B32, B32>,
        0x48 => s_cmp_u_f32<B32, B32>,
        0x49 => s_cmp_nge_f32<B32, B32>,
        0x4a => s_cmp_nlg_f32<B32, B32>,
        0x4b => s_cmp_ngt_f32<B32, B32>,
        0x4c => s_cmp_nle_f32<B32, B32>,
        0x4d => s_cmp_neq_f32<B32, B32>,
        0x4e => s_cmp_nlt_f32<B32, B32>,
        0x51 => s_cmp_lt_f16<B16, B16>,
        0x52 => s_cmp_eq_f16<B16, B16>,
        0x53 => s_cmp_le_f16<B16, B16>,
        0x54 => s_cmp_gt_f16<B16, B16>,
        0x55 => s_cmp_lg_f16<B16, B16>,
        0x56 => s_cmp_ge_f16<B16, B16>,
        0x57 => s_cmp_o_f16<B16, B16>,
        0x58 => s_cmp_u_f16<B16, B16>,
        0x59 => s_cmp_nge_f16<B16, B16>,
        0x5a => s_cmp_nlg_f16<B16, B16>,
        0x5b => s_cmp_ngt_f16<B16, B16>,
        0x5c => s_cmp_nle_f16<B16, B16>,
        0x5d => s_cmp_neq_f16<B16, B16>,
        0x5e => s_cmp_nlt_f16<B16, B16>,
    }

    Sopk {
        0x01 => s_version<none, Version> { is has_side_effect; },
        0x0f => s_addk_co_i32<B32, SignedHex, Writes = Write::Update> alias s_addk_i32 { writes SCC; },
    }

    Sopp {
        0x05 => s_clause<Hex> { is class = Class::Clause; },
        0x07 => s_delay_alu<Delay> { is class = Class::Delay; },
        0x08 => s_wait_alu<WaitAlu> alias s_waitcnt_depctr { is class = Class::Wait; },
        0x0a => s_wait_idle { is class = Class::Wait; },
        0x0b => s_wait_event<Hex>,
        0x11 => s_round_mode<Hex>,
        0x12 => s_denorm_mode<Small>,
        0x14 => s_barrier_wait<Small<i16>> { is class = Class::Barrier; },
        0x15 => s_barrier_leave { writes SCC; is queue = Queue::Message; },
        0x1f => s_code_end,
        0x3b => s_ttracedata_imm<Hex>,
        0x40 => s_wait_loadcnt<Hex> { is class = Class::Wait; },
        0x41 => s_wait_storecnt<Hex> { is class = Class::Wait; },
        0x42 => s_wait_samplecnt<Hex> { is class = Class::Wait; },
        0x43 => s_wait_bvhcnt<Hex> { is class = Class::Wait; },
        0x44 => s_wait_expcnt<Hex> { is class = Class::Wait; },
        0x46 => s_wait_dscnt<Hex> { is class = Class::Wait; },
        0x47 => s_wait_kmcnt<Hex> { is class = Class::Wait; },
        0x48 => s_wait_loadcnt_dscnt<Hex> { is class = Class::Wait; },
        0x49 => s_wait_storecnt_dscnt<Hex> { is class = Class::Wait; },
    }
} }
