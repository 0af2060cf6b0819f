//! Scalar memory.

isa_core::part! { smem {
    // `Base` counts registers: 2 for an address, 4 for a buffer's descriptor.
    format SmemWord<Base> {
        if (Base == 4) { 0b0 ++ 0..6 => sbase: read Sdst<4> except(NULL) }
        else { 0b0 ++ 0..6 => sbase: read Sdst<Base> }
        13..19 => opcode,
        26..32 => 0b111101,
        /// A byte offset.
        32..56 => offset: i24 = 0,
        /// A register that holds another byte offset.
        57..64 => soffset: read Sdst<1> = NULL,
        .. => reserved,
        rule (Base != 4 || offset >= 0) "a buffer's offset cannot be negative";
        text offsets = (
            output soffset = NULL => ", {offset:#x}"
            | ", {soffset}" (" offset:{offset:#x}" | input "")
            | input ", {offset}"
            | input ""
        );
    }

    /// A scalar load.
    format Smem<Count, Base>: 64 {
        use SmemWord<Base>;
        use Policy<Load, 21, 2>;
        // LLVM has no triples of `ttmp`.
        if (Count == 3) { 6..13 => sdata: write Sgpr<3> only(0..128) } else { 6..13 => sdata: write Loadable<Count> }
        syntax "{mnemonic} {sdata}, {sbase}" offsets policy;
    }

    /// A probe of address translation.
    format SmemProbe<Base>: 64 {
        use SmemWord<Base>;
        6..11 => sdata: u5,
        syntax "{mnemonic} {sdata}, {sbase}" offsets;
    }

    /// A prefetch of `sdata` plus `soffset` cache lines.
    format SmemPrefetch<Base>: 64 {
        use SmemWord<Base>;
        6..11 => sdata: u5,
        32..56 => offset: i24,
        57..64 => soffset: read Sdst<1>,
        syntax "{mnemonic}" operands("{sbase}" "{offset:#x}" "{soffset}" "{sdata}");
    }

    /// A cache operation.
    format SmemBare: 64 { 13..19 => opcode, 26..32 => 0b111101, .. => ignored, syntax "{mnemonic}"; }

    Smem<Base = 2> {
        0x00 => s_load_b32<1> alias s_load_dword,
        0x01 => s_load_b64<2>,
        0x02 => s_load_b128<4>,
        0x03 => s_load_b256<8>,
        0x04 => s_load_b512<16>,
        0x05 => s_load_b96<3>,
        0x08 => s_load_i8<1>,
        0x09 => s_load_u8<1>,
        0x0a => s_load_i16<1>,
        0x0b => s_load_u16<1>,
    }

    Smem<Base = 4> {
        0x10 => s_buffer_load_b32<1>,
        0x11 => s_buffer_load_b64<2>,
        0x12 => s_buffer_load_b128<4>,
        0x13 => s_buffer_load_b256<8>,
        0x14 => s_buffer_load_b512<16>,
        0x15 => s_buffer_load_b96<3>,
        0x18 => s_buffer_load_i8<1>,
        0x19 => s_buffer_load_u8<1>,
        0x1a => s_buffer_load_i16<1>,
        0x1b => s_buffer_load_u16<1>,
    }

    SmemBare {
        0x21 => s_dcache_inv,
    }

    SmemProbe {
        0x22 => s_atc_probe<2>,
        0x23 => s_atc_probe_buffer<4>,
    }

    SmemPrefetch {
        0x24 => s_prefetch_inst<2>,
        0x25 => s_prefetch_inst_pc_rel<none>,
        0x26 => s_prefetch_data<2>,
        0x27 => s_buffer_prefetch_data<4>,
        0x28 => s_prefetch_data_pc_rel<none>,
    }
} }
