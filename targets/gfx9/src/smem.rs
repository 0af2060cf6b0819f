//! Scalar memory.

isa_core::part! { smem {
    // `Data` is `u7` where a number stands in place of the data.
    format SmemWord<Access, Data, Base: SmemBase> {
        is unit = Unit::ScalarMemory;
        is queue = Queue::Scalar;
        // A probe and a discard have no data.
        if (Data && Data != u7) { use Touches<Access>; } else { is has_side_effect; }
        0b0 ++ 0..6 => sbase: read BaseRegisters<Base>,
        if (Data == u7) {
            6..13 => sdata: u7,
            text data = (output if (sdata > 64) => "{sdata:#x}" | "{sdata}");
            text glc = "";
        } else if (!Data) {
            text data = "";
            text glc = "";
        } else {
            use Coherence<Access, Glc = 16>;
            if (!Access.Reads) { 6..13 => sdata: write Loadable<Data.count> }
            else if (Access.Writes) { 6..13 => sdata: update Loadable<Data.count> }
            else { 6..13 => sdata: read Loadable<Data.count> }
            text data = "{sdata}";
        }
        18..26 => opcode,
        26..32 => 0b110000,
        .. => ignored,
        syntax "{mnemonic}" operands(data "{sbase}") offsets glc;
    }

    // The offset is signed from gfx9 on, except in a buffer.
    let Offset<Data, Base: SmemBase> = on(gfx8: u20, _: if(Base == SmemBase::Buffer && Data != u7: u20, _: i21));
    format SmemOffset<Data, Base: SmemBase, Required: bool, Bits = if(Offset<Data, Base> == u20: 20, _: 21)> {
        if (Required) { 32..(32 + Bits) => offset: Offset<Data, Base> named }
        else { 32..(32 + Bits) => offset: Offset<Data, Base> = 0 }
        #[on(gfx9)] if (Base == SmemBase::Buffer) { rule (offset >= 0) "a buffer's offset cannot be negative"; }
    }

    /// A scalar access at a constant offset.
    format Smem<Access, Data, Base>: 64 {
        use SmemWord<Access, Data, Base>;
        use SmemOffset<Data, Base, Required = false>;
        #[on(gfx9)] 14 => 0,
        17 => 1,
        text offsets = (", {offset:#x}" | input "");
    }

    /// A scalar access at an offset in a register.
    format SmemRegister<Access, Data, Base>: 64 {
        use SmemWord<Access, Data, Base>;
        #[on(gfx9)] 14 => 0,
        17 => 0,
        /// A register that holds a byte offset.
        32..39 => soffset: read Sdst<1> named,
        text offsets = ", {soffset}";
    }

    /// A scalar access at the sum of both offsets.
    format SmemBoth<Access, Data, Base>: 64 {
        use SmemWord<Access, Data, Base>;
        use SmemOffset<Data, Base, Required = true>;
        14 => 1,
        17 => 1,
        57..64 => soffset: read Sdst<1> named,
        text offsets = ", {soffset} offset:{offset:#x}";
    }

    /// `SmemRegister` with the register where `SmemBoth` has it. It has no text of its own.
    format SmemSecond<Access, Data, Base>: 64 {
        use SmemWord<Access, Data, Base>;
        14 => 1,
        17 => 0,
        57..64 => soffset: read Sdst<1> named,
        lossy (true);
        text offsets = ", {soffset}";
    }

    family ScalarAccess<Access, Data, Base: SmemBase = SmemBase::Address> {
        Smem<Access, Data, Base>,
        SmemRegister<Access, Data, Base>,
        #[on(gfx9)] { SmemBoth<Access, Data, Base>, SmemSecond<Access, Data, Base> }
    }
    family ScalarAtomic<Data, Base: SmemBase = SmemBase::Address> {
        ScalarAccess<Atomic, Data, Base>,
        ScalarAccess<Returning, Data, Base>,
    }

    /// A cache operation, or a read of a clock.
    format SmemBare<Data = none>: 64 {
        is unit = Unit::ScalarMemory;
        is queue = Queue::Scalar;
        6..13 => sdata: write Loadable<Data.count>,
        18..26 => opcode,
        26..32 => 0b110000,
        .. => ignored,
        syntax "{mnemonic}" " {sdata}";
        is has_side_effect;
    }

    ScalarAccess {
        0x00 => s_load_dword<Load, B32>,
        0x01 => s_load_dwordx2<Load, B64>,
        0x02 => s_load_dwordx4<Load, B128>,
        0x03 => s_load_dwordx8<Load, B256>,
        0x04 => s_load_dwordx16<Load, B512>,
        0x08 => s_buffer_load_dword<Load, B32, SmemBase::Buffer>,
        0x09 => s_buffer_load_dwordx2<Load, B64, SmemBase::Buffer>,
        0x0a => s_buffer_load_dwordx4<Load, B128, SmemBase::Buffer>,
        0x0b => s_buffer_load_dwordx8<Load, B256, SmemBase::Buffer>,
        0x0c => s_buffer_load_dwordx16<Load, B512, SmemBase::Buffer>,
        0x10 => s_store_dword<Store, B32>,
        0x11 => s_store_dwordx2<Store, B64>,
        0x12 => s_store_dwordx4<Store, B128>,
        0x18 => s_buffer_store_dword<Store, B32, SmemBase::Buffer>,
        0x19 => s_buffer_store_dwordx2<Store, B64, SmemBase::Buffer>,
        0x1a => s_buffer_store_dwordx4<Store, B128, SmemBase::Buffer>,
        #[on(gfx9)] {
            0x05 => s_scratch_load_dword<Load, B32> { reads FLAT_SCRATCH; is scratch; },
            0x06 => s_scratch_load_dwordx2<Load, B64> { reads FLAT_SCRATCH; is scratch; },
            0x07 => s_scratch_load_dwordx4<Load, B128> { reads FLAT_SCRATCH; is scratch; },
            0x15 => s_scratch_store_dword<Store, B32> { reads FLAT_SCRATCH; is scratch; },
            0x16 => s_scratch_store_dwordx2<Store, B64> { reads FLAT_SCRATCH; is scratch; },
            0x17 => s_scratch_store_dwordx4<Store, B128> { reads FLAT_SCRATCH; is scratch; },
            0x28 => s_dcache_discard<Load, none>,
            0x29 => s_dcache_discard_x2<Load, none>,
        }
    }

    SmemBare {
        0x21 => s_dcache_wb,
        0x22 => s_dcache_inv_vol,
        0x23 => s_dcache_wb_vol,
        0x24 => s_memtime<B64>,
        0x25 => s_memrealtime<B64>,
    }

    #[on(gfx9)]
    ScalarAtomic {
        0x40 => s_buffer_atomic_swap<B32, SmemBase::Buffer>,
        0x41 => s_buffer_atomic_cmpswap<B64, SmemBase::Buffer> { keeps sdata; },
        0x42 => s_buffer_atomic_add<B32, SmemBase::Buffer>,
        0x43 => s_buffer_atomic_sub<B32, SmemBase::Buffer>,
        0x44 => s_buffer_atomic_smin<B32, SmemBase::Buffer>,
        0x45 => s_buffer_atomic_umin<B32, SmemBase::Buffer>,
        0x46 => s_buffer_atomic_smax<B32, SmemBase::Buffer>,
        0x47 => s_buffer_atomic_umax<B32, SmemBase::Buffer>,
        0x48 => s_buffer_atomic_and<B32, SmemBase::Buffer>,
        0x49 => s_buffer_atomic_or<B32, SmemBase::Buffer>,
        0x4a => s_buffer_atomic_xor<B32, SmemBase::Buffer>,
        0x4b => s_buffer_atomic_inc<B32, SmemBase::Buffer>,
        0x4c => s_buffer_atomic_dec<B32, SmemBase::Buffer>,
        0x60 => s_buffer_atomic_swap_x2<B64, SmemBase::Buffer>,
        0x61 => s_buffer_atomic_cmpswap_x2<B128, SmemBase::Buffer> { keeps sdata; },
        0x62 => s_buffer_atomic_add_x2<B64, SmemBase::Buffer>,
        0x63 => s_buffer_atomic_sub_x2<B64, SmemBase::Buffer>,
        0x64 => s_buffer_atomic_smin_x2<B64, SmemBase::Buffer>,
        0x65 => s_buffer_atomic_umin_x2<B64, SmemBase::Buffer>,
        0x66 => s_buffer_atomic_smax_x2<B64, SmemBase::Buffer>,
        0x67 => s_buffer_atomic_umax_x2<B64, SmemBase::Buffer>,
        0x68 => s_buffer_atomic_and_x2<B64, SmemBase::Buffer>,
        0x69 => s_buffer_atomic_or_x2<B64, SmemBase::Buffer>,
        0x6a => s_buffer_atomic_xor_x2<B64, SmemBase::Buffer>,
        0x6b => s_buffer_atomic_inc_x2<B64, SmemBase::Buffer>,
        0x6c => s_buffer_atomic_dec_x2<B64, SmemBase::Buffer>,
        0x80 => s_atomic_swap<B32>,
        0x81 => s_atomic_cmpswap<B64> { keeps sdata; },
        0x82 => s_atomic_add<B32>,
        0x83 => s_atomic_sub<B32>,
        0x84 => s_atomic_smin<B32>,
        0x85 => s_atomic_umin<B32>,
        0x86 => s_atomic_smax<B32>,
        0x87 => s_atomic_umax<B32>,
        0x88 => s_atomic_and<B32>,
        0x89 => s_atomic_or<B32>,
        0x8a => s_atomic_xor<B32>,
        0x8b => s_atomic_inc<B32>,
        0x8c => s_atomic_dec<B32>,
        0xa0 => s_atomic_swap_x2<B64>,
        0xa1 => s_atomic_cmpswap_x2<B128> { keeps sdata; },
        0xa2 => s_atomic_add_x2<B64>,
        0xa3 => s_atomic_sub_x2<B64>,
        0xa4 => s_atomic_smin_x2<B64>,
        0xa5 => s_atomic_umin_x2<B64>,
        0xa6 => s_atomic_smax_x2<B64>,
        0xa7 => s_atomic_umax_x2<B64>,
        0xa8 => s_atomic_and_x2<B64>,
        0xa9 => s_atomic_or_x2<B64>,
        0xaa => s_atomic_xor_x2<B64>,
        0xab => s_atomic_inc_x2<B64>,
        0xac => s_atomic_dec_x2<B64>,
    }
} }
