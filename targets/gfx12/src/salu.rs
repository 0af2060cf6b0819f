//! The scalar ALU and program control.

isa_core::part! { salu {
    /// An operation on a barrier, whose number is a constant or in `m0`.
    format Sop1Barrier<D>: 32 {
        use Sop1<D, none>; 0..8 ++ 0b0 => ssrc0: read Sgpr only(M0) | Inline<Numbers::B32>,
        is has_side_effect;
    }

    ScalarUnary {
        0x53 => s_alloc_vgpr<none, B32> { writes SCC; is has_side_effect; },
        0x58 => s_sleep_var<none, B32> { is has_side_effect; },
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
        0x00 => s_add_co_u32<B32, B32, B32> alias s_add_u32 { writes SCC; is address_step = AddressStep::Add; },
        0x01 => s_sub_co_u32<B32, B32, B32> alias s_sub_u32 { writes SCC; is address_step = AddressStep::Subtract; },
        0x02 => s_add_co_i32<B32, I32, I32> alias s_add_i32 { writes SCC; is address_step = AddressStep::AddSigned; },
        0x03 => s_sub_co_i32<B32, I32, I32> alias s_sub_i32 { writes SCC; },
        0x04 => s_add_co_ci_u32<B32, B32, B32> alias s_addc_u32 {
            reads SCC; writes SCC; is address_step = AddressStep::AddCarry;
        },
        0x05 => s_sub_co_ci_u32<B32, B32, B32> alias s_subb_u32 {
            reads SCC; writes SCC; is address_step = AddressStep::SubtractBorrow;
        },
        0x42 => s_min_num_f32<B32, F32, F32> alias s_min_f32,
        0x43 => s_max_num_f32<B32, F32, F32> alias s_max_f32,
        0x4b => s_min_num_f16<B32, F16, F16> alias s_min_f16,
        0x4c => s_max_num_f16<B32, F16, F16> alias s_max_f16,
        0x4f => s_minimum_f32<B32, F32, F32>,
        0x50 => s_maximum_f32<B32, F32, F32>,
        0x51 => s_minimum_f16<B32, F16, F16>,
        0x52 => s_maximum_f16<B32, F16, F16>,
        0x53 => s_add_nc_u64<B64, B64, B64> alias s_add_u64,
        0x54 => s_sub_nc_u64<B64, B64, B64> alias s_sub_u64,
        0x55 => s_mul_u64<B64, B64, B64>,
    }

    Sopk {
        0x0f => s_addk_co_i32<B32, SignedHex, Writes = Write::Update> alias s_addk_i32 { writes SCC; },
    }

    Sopp {
        0x08 => s_wait_alu<WaitAlu> alias s_waitcnt_depctr { is class = Class::Wait; },
        0x14 => s_barrier_wait<Small<i16>> { is class = Class::Barrier; },
        0x15 => s_barrier_leave { writes SCC; is queue = Queue::Message; },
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
