//! Scalar memory.

isa_core::part! { smem {
    // `Base` counts registers: 2 for an address, 4 for a buffer's descriptor. `Count` is 0 for a number as the data.
    format SmemWord<Access, Count, Base> {
        0b0 ++ 0..6 => sbase: read Sdst<Base>,
        if (Count == none || Count == 0) {
            if (Count == 0) { 6..13 => sdata: u7, text data = (output if (sdata > 64) => "{sdata:#x}" | "{sdata}"); }
            else { text data = ""; }
            text glc = "";
        } else {
            use Coherence<Access, 16>;
            if (Access.Reads == 0) { 6..13 => sdata: write Loadable<Count> }
            else if (Access.Writes) { 6..13 => sdata: update Loadable<Count> }
            else { 6..13 => sdata: read Loadable<Count> }
            text data = "{sdata}";
        }
        18..26 => opcode,
        26..32 => 0b110000,
        .. => ignored,
        syntax "{mnemonic}" operands(data "{sbase}") offsets glc;
    }

    #[on(gfx9)] format SmemOffset<Base, Count, Required> {
        if (Base == 4 && Count != 0) { use Unsigned<Required>; }
        else if (Required) { 32..53 => offset: i21 named }
        else { 32..53 => offset: i21 = 0 }
        if (Base == 4) { rule (offset >= 0) "a buffer's offset cannot be negative"; }
    }
    #[on(Gfx803)] format SmemOffset<Base, Count, Required> { use Unsigned<Required>; }
    format Unsigned<Required> { if (Required) { 32..52 => offset: u20 named } else { 32..52 => offset: u20 = 0 } }

    /// A scalar access at a constant offset.
    format Smem<Access, Count, Base>: 64 {
        use SmemWord<Access, Count, Base>;
        use SmemOffset<Base, Count, 0>;
        #[on(gfx9)] 14 => 0,
        17 => 1,
        text offsets = (", {offset:#x}" | input "");
    }

    /// A scalar access at an offset in a register.
    format SmemRegister<Access, Count, Base>: 64 {
        use SmemWord<Access, Count, Base>;
        #[on(gfx9)] 14 => 0,
        17 => 0,
        /// A register that holds a byte offset.
        32..39 => soffset: read Sdst<1> named,
        text offsets = ", {soffset}";
    }

    /// A scalar access at the sum of both offsets.
    format SmemBoth<Access, Count, Base>: 64 {
        use SmemWord<Access, Count, Base>;
        use SmemOffset<Base, Count, 1>;
        14 => 1,
        17 => 1,
        57..64 => soffset: read Sdst<1> named,
        text offsets = ", {soffset} offset:{offset:#x}";
    }

    /// `SmemRegister` with the register where `SmemBoth` has it. It has no text of its own.
    format SmemSecond<Access, Count, Base>: 64 {
        use SmemWord<Access, Count, Base>;
        14 => 1,
        17 => 0,
        57..64 => soffset: read Sdst<1> named,
        lossy (true);
        text offsets = ", {soffset}";
    }

    family ScalarAccess<Access, Count, Base> {
        Smem<Access, Count, Base>,
        SmemRegister<Access, Count, Base>,
        #[on(gfx9)] SmemBoth<Access, Count, Base>,
        #[on(gfx9)] SmemSecond<Access, Count, Base>,
    }
    family ScalarAtomic<Count, Base> { ScalarAccess<Atomic, Count, Base>, ScalarAccess<Returning, Count, Base> }

    /// A cache operation, or a read of a clock.
    format SmemBare<Count = none>: 64 {
        6..13 => sdata: write Loadable<Count>,
        18..26 => opcode,
        26..32 => 0b110000,
        .. => ignored,
        syntax "{mnemonic}" " {sdata}";
    }

    ScalarAccess {
        0x00 => s_load_dword<Load, 1, 2>,
        0x01 => s_load_dwordx2<Load, 2, 2>,
        0x02 => s_load_dwordx4<Load, 4, 2>,
        0x03 => s_load_dwordx8<Load, 8, 2>,
        0x04 => s_load_dwordx16<Load, 16, 2>,
        #[on(gfx9)] 0x05 => s_scratch_load_dword<Load, 1, 2> { reads FLAT_SCRATCH; },
        #[on(gfx9)] 0x06 => s_scratch_load_dwordx2<Load, 2, 2> { reads FLAT_SCRATCH; },
        #[on(gfx9)] 0x07 => s_scratch_load_dwordx4<Load, 4, 2> { reads FLAT_SCRATCH; },
        0x08 => s_buffer_load_dword<Load, 1, 4>,
        0x09 => s_buffer_load_dwordx2<Load, 2, 4>,
        0x0a => s_buffer_load_dwordx4<Load, 4, 4>,
        0x0b => s_buffer_load_dwordx8<Load, 8, 4>,
        0x0c => s_buffer_load_dwordx16<Load, 16, 4>,
        0x10 => s_store_dword<Store, 1, 2>,
        0x11 => s_store_dwordx2<Store, 2, 2>,
        0x12 => s_store_dwordx4<Store, 4, 2>,
        #[on(gfx9)] 0x15 => s_scratch_store_dword<Store, 1, 2> { reads FLAT_SCRATCH; },
        #[on(gfx9)] 0x16 => s_scratch_store_dwordx2<Store, 2, 2> { reads FLAT_SCRATCH; },
        #[on(gfx9)] 0x17 => s_scratch_store_dwordx4<Store, 4, 2> { reads FLAT_SCRATCH; },
        0x18 => s_buffer_store_dword<Store, 1, 4>,
        0x19 => s_buffer_store_dwordx2<Store, 2, 4>,
        0x1a => s_buffer_store_dwordx4<Store, 4, 4>,
        0x26 => s_atc_probe<Load, 0, 2>,
        0x27 => s_atc_probe_buffer<Load, 0, 4>,
        #[on(gfx9)] 0x28 => s_dcache_discard<Load, none, 2>,
        #[on(gfx9)] 0x29 => s_dcache_discard_x2<Load, none, 2>,
    }

    SmemBare {
        0x20 => s_dcache_inv,
        0x21 => s_dcache_wb,
        0x22 => s_dcache_inv_vol,
        0x23 => s_dcache_wb_vol,
        0x24 => s_memtime<2>,
        0x25 => s_memrealtime<2>,
    }

    #[on(gfx9)]
    ScalarAtomic {
        0x40 => s_buffer_atomic_swap<1, 4>,
        0x41 => s_buffer_atomic_cmpswap<2, 4> { keeps sdata; },
        0x42 => s_buffer_atomic_add<1, 4>,
        0x43 => s_buffer_atomic_sub<1, 4>,
        0x44 => s_buffer_atomic_smin<1, 4>,
        0x45 => s_buffer_atomic_umin<1, 4>,
        0x46 => s_buffer_atomic_smax<1, 4>,
        0x47 => s_buffer_atomic_umax<1, 4>,
        0x48 => s_buffer_atomic_and<1, 4>,
        0x49 => s_buffer_atomic_or<1, 4>,
        0x4a => s_buffer_atomic_xor<1, 4>,
        0x4b => s_buffer_atomic_inc<1, 4>,
        0x4c => s_buffer_atomic_dec<1, 4>,
        0x60 => s_buffer_atomic_swap_x2<2, 4>,
        0x61 => s_buffer_atomic_cmpswap_x2<4, 4> { keeps sdata; },
        0x62 => s_buffer_atomic_add_x2<2, 4>,
        0x63 => s_buffer_atomic_sub_x2<2, 4>,
        0x64 => s_buffer_atomic_smin_x2<2, 4>,
        0x65 => s_buffer_atomic_umin_x2<2, 4>,
        0x66 => s_buffer_atomic_smax_x2<2, 4>,
        0x67 => s_buffer_atomic_umax_x2<2, 4>,
        0x68 => s_buffer_atomic_and_x2<2, 4>,
        0x69 => s_buffer_atomic_or_x2<2, 4>,
        0x6a => s_buffer_atomic_xor_x2<2, 4>,
        0x6b => s_buffer_atomic_inc_x2<2, 4>,
        0x6c => s_buffer_atomic_dec_x2<2, 4>,
        0x80 => s_atomic_swap<1, 2>,
        0x81 => s_atomic_cmpswap<2, 2> { keeps sdata; },
        0x82 => s_atomic_add<1, 2>,
        0x83 => s_atomic_sub<1, 2>,
        0x84 => s_atomic_smin<1, 2>,
        0x85 => s_atomic_umin<1, 2>,
        0x86 => s_atomic_smax<1, 2>,
        0x87 => s_atomic_umax<1, 2>,
        0x88 => s_atomic_and<1, 2>,
        0x89 => s_atomic_or<1, 2>,
        0x8a => s_atomic_xor<1, 2>,
        0x8b => s_atomic_inc<1, 2>,
        0x8c => s_atomic_dec<1, 2>,
        0xa0 => s_atomic_swap_x2<2, 2>,
        0xa1 => s_atomic_cmpswap_x2<4, 2> { keeps sdata; },
        0xa2 => s_atomic_add_x2<2, 2>,
        0xa3 => s_atomic_sub_x2<2, 2>,
        0xa4 => s_atomic_smin_x2<2, 2>,
        0xa5 => s_atomic_umin_x2<2, 2>,
        0xa6 => s_atomic_smax_x2<2, 2>,
        0xa7 => s_atomic_umax_x2<2, 2>,
        0xa8 => s_atomic_and_x2<2, 2>,
        0xa9 => s_atomic_or_x2<2, 2>,
        0xaa => s_atomic_xor_x2<2, 2>,
        0xab => s_atomic_inc_x2<2, 2>,
        0xac => s_atomic_dec_x2<2, 2>,
    }
} }
