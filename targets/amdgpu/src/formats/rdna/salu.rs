//! The scalar ALU and program control.

isa_core::part! { #[doc(hidden)] pub rdna_salu {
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
        #[not(gfx110)] {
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
    }

    Sop1Message {
        0x4c => s_sendmsg_rtn_b32<B32>,
        0x4d => s_sendmsg_rtn_b64<B64>,
    }

    ScalarBinary {
        0x22 => s_and_not1_b32<B32, B32, B32> alias s_andn2_b32 { writes SCC; },
        0x23 => s_and_not1_b64<B64, B64, B64> alias s_andn2_b64 { writes SCC; },
        0x24 => s_or_not1_b32<B32, B32, B32> alias s_orn2_b32 { writes SCC; },
        0x25 => s_or_not1_b64<B64, B64, B64> alias s_orn2_b64 { writes SCC; },
        0x35 => s_pack_hl_b32_b16<B32, B32, B32>,
        #[not(gfx110)] {
            0x40 => s_add_f32<B32, F32, F32>,
            0x41 => s_sub_f32<B32, F32, F32>,
            0x44 => s_mul_f32<B32, F32, F32>,
            0x47 => s_fmac_f32<B32, F32, F32, Writes = Write::Update>,
            0x48 => s_cvt_pk_rtz_f16_f32<B32, F32, F32>,
            0x49 => s_add_f16<B32, F16, F16>,
            0x4a => s_sub_f16<B32, F16, F16>,
            0x4d => s_mul_f16<B32, F16, F16>,
            0x4e => s_fmac_f16<B32, F16, F16, Writes = Write::Update>,
        }
    }

    #[not(gfx110)]
    Sop2Literal {
        0x45 => s_fmaak_f32<ConstantAs::Addend>,
        0x46 => s_fmamk_f32<ConstantAs::Factor>,
    }

    #[not(gfx110)]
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
    }

    Sopp {
        0x05 => s_clause<Hex> { is class = Class::Clause; },
        0x07 => s_delay_alu<Delay> { is class = Class::Delay; },
        0x0a => s_wait_idle { is class = Class::Wait; },
        0x0b => s_wait_event<Hex>,
        0x11 => s_round_mode<Hex>,
        0x12 => s_denorm_mode<Small>,
        0x1f => s_code_end,
        0x3b => s_ttracedata_imm<Hex>,
    }
} }
