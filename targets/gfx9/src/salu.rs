//! The scalar ALU and program control.

isa_core::part! { salu {
    /// `s_set_gpr_idx_on`, whose second source is a mode.
    format SopcIndex: 32 { use Sopc<B32, none, WritesScc = false>; 8..16 => ssrc1: GprIdx, is has_side_effect; }

    /// A 16-bit immediate, and registers that are only read.
    format SopkRead<A, Immediate>: 32 { use Sopk<none, Immediate>; 16..23 => sdst: read Sdst<A.count> }

    /// `s_set_gpr_idx_mode`.
    format SoppIndex: 32 { use Sopp; 0..8 => simm16: GprIdx, 8..16 => reserved }

    ScalarUnary {
        0x0e => s_ff0_i32_b32<B32, B32>,
        0x0f => s_ff0_i32_b64<B32, B64>,
        0x10 => s_ff1_i32_b32<B32, B32>,
        0x11 => s_ff1_i32_b64<B32, B64>,
        0x12 => s_flbit_i32_b32<B32, B32>,
        0x13 => s_flbit_i32_b64<B32, B64>,
        0x14 => s_flbit_i32<B32, B32>,
        0x15 => s_flbit_i32_i64<B32, B64>,
        0x23 => s_andn2_saveexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
        0x24 => s_orn2_saveexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
        0x2e => s_cbranch_join<none, RegisterOnly<B32>> { reads EXEC; writes EXEC; flow Branch; is has_side_effect; },
        0x32 => s_set_gpr_idx_idx<none, B32> {
            writes M0; keeps M0; is class = Class::ChangeIndexing; is has_side_effect;
        },
        #[on(gfx9)] {
            0x33 => s_andn1_saveexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
            0x34 => s_orn1_saveexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
            0x35 => s_andn1_wrexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
            0x36 => s_andn2_wrexec_b64<B64, B64> { reads EXEC; writes EXEC, SCC; },
        }
    }

    ScalarBinary {
        0x00 => s_add_u32<B32, B32, B32> { writes SCC; is address_step = AddressStep::Add; },
        0x01 => s_sub_u32<B32, B32, B32> { writes SCC; is address_step = AddressStep::Subtract; },
        0x02 => s_add_i32<B32, I32, I32> { writes SCC; is address_step = AddressStep::AddSigned; },
        0x03 => s_sub_i32<B32, I32, I32> { writes SCC; },
        0x04 => s_addc_u32<B32, B32, B32> { reads SCC; writes SCC; is address_step = AddressStep::AddCarry; },
        0x05 => s_subb_u32<B32, B32, B32> { reads SCC; writes SCC; is address_step = AddressStep::SubtractBorrow; },
        0x12 => s_andn2_b32<B32, B32, B32> { writes SCC; },
        0x13 => s_andn2_b64<B64, B64, B64> { writes SCC; },
        0x14 => s_orn2_b32<B32, B32, B32> { writes SCC; },
        0x15 => s_orn2_b64<B64, B64, B64> { writes SCC; },
        0x29 => s_cbranch_g_fork<none, NoLiteral<B64>, NoLiteral<B64>> {
            reads EXEC; writes EXEC; flow Branch; is has_side_effect;
        },
        0x2b => s_rfe_restore_b64<none, B64, B32> { flow Return; is class = Class::TrapReturn; is has_side_effect; },
    }

    Sopc {
        0x10 => s_setvskip<B32, B32, WritesScc = false> { is class = Class::SkipVectors; is has_side_effect; },
    }

    SopcIndex {
        0x11 => s_set_gpr_idx_on { writes M0; keeps M0; is class = Class::StartIndexing; },
    }

    Sopk {
        0x0e => s_addk_i32<B32, SignedHex, Writes = Write::Update> { writes SCC; },
    }

    SopkRead {
        0x02 => s_cmpk_eq_i32<B32, SignedHex> { writes SCC; },
        0x03 => s_cmpk_lg_i32<B32, SignedHex> { writes SCC; },
        0x04 => s_cmpk_gt_i32<B32, SignedHex> { writes SCC; },
        0x05 => s_cmpk_ge_i32<B32, SignedHex> { writes SCC; },
        0x06 => s_cmpk_lt_i32<B32, SignedHex> { writes SCC; },
        0x07 => s_cmpk_le_i32<B32, SignedHex> { writes SCC; },
        0x08 => s_cmpk_eq_u32<B32, UnsignedHex> { writes SCC; },
        0x09 => s_cmpk_lg_u32<B32, UnsignedHex> { writes SCC; },
        0x0a => s_cmpk_gt_u32<B32, UnsignedHex> { writes SCC; },
        0x0b => s_cmpk_ge_u32<B32, UnsignedHex> { writes SCC; },
        0x0c => s_cmpk_lt_u32<B32, UnsignedHex> { writes SCC; },
        0x0d => s_cmpk_le_u32<B32, UnsignedHex> { writes SCC; },
        0x10 => s_cbranch_i_fork<B64, BranchTarget> { reads EXEC; writes EXEC; flow Branch; is has_side_effect; },
    }

    Sopp {
        0x0a => s_barrier { is class = Class::Barrier; },
        0x17 => s_cbranch_cdbgsys<BranchTarget> { flow Branch; },
        0x18 => s_cbranch_cdbguser<BranchTarget> { flow Branch; },
        0x19 => s_cbranch_cdbgsys_or_user<BranchTarget> { flow Branch; },
        0x1a => s_cbranch_cdbgsys_and_user<BranchTarget> { flow Branch; },
        0x1c => s_set_gpr_idx_off { is class = Class::StopIndexing; },
        #[on(gfx9)] 0x1e => s_endpgm_ordered_ps_done { flow End; },
    }

    SoppIndex {
        0x1d => s_set_gpr_idx_mode { writes M0; keeps M0; is class = Class::ChangeIndexing; },
    }
} }
