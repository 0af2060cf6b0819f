//! The scalar ALU and program control.

isa_core::part! { salu {
    /// A 16-bit immediate, and registers that are only read.
    format SopkRead<A, Immediate>: 32 { use Sopk<none, Immediate>; 16..23 => sdst: read Sdst<A.count> }

    /// Waits for one counter. The register would add to the count, but LLVM takes only `null`.
    format SopkWait: 32 {
        use Sopk<none, Hex>;
        16..23 => sdst: read Sdst<1>,
        rule (sdst == NULL) "the register must be `null`";
        is class = Class::Wait;
        is has_side_effect;
    }

    // The halves of a wave of 64 take turns.
    format Subvector { reads EXEC; writes EXEC; flow Branch; is has_side_effect; }

    ScalarBinary {
        0x00 => s_add_u32<B32, B32, B32> { writes SCC; is address_step = AddressStep::Add; },
        0x01 => s_sub_u32<B32, B32, B32> { writes SCC; is address_step = AddressStep::Subtract; },
        0x02 => s_add_i32<B32, I32, I32> { writes SCC; is address_step = AddressStep::AddSigned; },
        0x03 => s_sub_i32<B32, I32, I32> { writes SCC; },
        0x04 => s_addc_u32<B32, B32, B32> { reads SCC; writes SCC; is address_step = AddressStep::AddCarry; },
        0x05 => s_subb_u32<B32, B32, B32> { reads SCC; writes SCC; is address_step = AddressStep::SubtractBorrow; },
        #[on(gfx115)] {
            0x42 => s_min_f32<B32, F32, F32>,
            0x43 => s_max_f32<B32, F32, F32>,
            0x4b => s_min_f16<B32, F16, F16>,
            0x4c => s_max_f16<B32, F16, F16>,
        }
    }

    Sopk {
        0x0f => s_addk_i32<B32, SignedHex, Writes = Write::Update> { writes SCC; },
        0x16 => s_subvector_loop_begin<B32, BranchTarget, Writes = Write::Update> { use Subvector; },
        0x17 => s_subvector_loop_end<B32, BranchTarget, Writes = Write::Update> { use Subvector; },
    }

    SopkRead {
        0x03 => s_cmpk_eq_i32<B32, SignedHex> { writes SCC; },
        0x04 => s_cmpk_lg_i32<B32, SignedHex> { writes SCC; },
        0x05 => s_cmpk_gt_i32<B32, SignedHex> { writes SCC; },
        0x06 => s_cmpk_ge_i32<B32, SignedHex> { writes SCC; },
        0x07 => s_cmpk_lt_i32<B32, SignedHex> { writes SCC; },
        0x08 => s_cmpk_le_i32<B32, SignedHex> { writes SCC; },
        0x09 => s_cmpk_eq_u32<B32, UnsignedHex> { writes SCC; },
        0x0a => s_cmpk_lg_u32<B32, UnsignedHex> { writes SCC; },
        0x0b => s_cmpk_gt_u32<B32, UnsignedHex> { writes SCC; },
        0x0c => s_cmpk_ge_u32<B32, UnsignedHex> { writes SCC; },
        0x0d => s_cmpk_lt_u32<B32, UnsignedHex> { writes SCC; },
        0x0e => s_cmpk_le_u32<B32, UnsignedHex> { writes SCC; },
    }

    SopkWait {
        0x18 => s_waitcnt_vscnt,
        0x19 => s_waitcnt_vmcnt,
        0x1a => s_waitcnt_expcnt,
        0x1b => s_waitcnt_lgkmcnt,
    }

    Sopp {
        0x04 => s_set_inst_prefetch_distance<Hex> alias s_inst_prefetch,
        0x08 => s_waitcnt_depctr<WaitAlu> { is class = Class::Wait; },
        0x27 => s_cbranch_cdbgsys<BranchTarget> { flow Branch; },
        0x28 => s_cbranch_cdbguser<BranchTarget> { flow Branch; },
        0x29 => s_cbranch_cdbgsys_or_user<BranchTarget> { flow Branch; },
        0x2a => s_cbranch_cdbgsys_and_user<BranchTarget> { flow Branch; },
        0x32 => s_endpgm_ordered_ps_done { flow End; },
        0x3d => s_barrier { is class = Class::Barrier; },
    }
} }
