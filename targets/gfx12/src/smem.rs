//! Scalar memory.

isa_core::part! { smem {
    format SmemWord<Base: SmemBase> {
        is unit = Unit::ScalarMemory;
        0b0 ++ 0..6 => sbase:
            read if(Base == SmemBase::Buffer: BaseRegisters<Base> except(NULL), _: BaseRegisters<Base>),
        13..19 => opcode,
        26..32 => 0b111101,
        /// A byte offset.
        32..56 => offset: i24 = 0,
        /// A register that holds another byte offset.
        57..64 => soffset: read Sdst<1> = NULL,
        .. => reserved,
        rule (Base != SmemBase::Buffer || offset >= 0) "a buffer's offset cannot be negative";
        text offsets = (
            output soffset = NULL => ", {offset:#x}"
            | ", {soffset}" (" offset:{offset:#x}" | input "")
            | input ", {offset}"
            | input ""
        );
    }

    /// A scalar load.
    format Smem<D, Base: SmemBase = SmemBase::Address>: 64 {
        use SmemWord<Base>;
        is queue = Queue::Scalar;
        use Policy<Load, At = 21, HintBits = 2>;
        // LLVM has no triples of `ttmp`.
        6..13 => sdata: write if(D == B96: Sgpr<3> only(0..128), _: Loadable<D.count>),
        syntax "{mnemonic} {sdata}, {sbase}" offsets policy;
        is loads;
    }

    /// A probe of address translation.
    format SmemProbe<Base: SmemBase>: 64 {
        use SmemWord<Base>;
        6..11 => sdata: u5,
        syntax "{mnemonic} {sdata}, {sbase}" offsets;
        is has_side_effect;
    }

    /// A prefetch of `sdata` plus `soffset` cache lines.
    format SmemPrefetch<Base: SmemBase>: 64 {
        use SmemWord<Base>;
        6..11 => sdata: u5,
        32..56 => offset: i24,
        57..64 => soffset: read Sdst<1>,
        syntax "{mnemonic}" operands("{sbase}" "{offset:#x}" "{soffset}" "{sdata}");
        is has_side_effect;
    }

    /// A cache operation.
    format SmemBare: 64 {
        is unit = Unit::ScalarMemory;
        is queue = Queue::Scalar;
        13..19 => opcode,
        26..32 => 0b111101,
        .. => ignored,
        syntax "{mnemonic}";
        is has_side_effect;
    }

    Smem {
        0x00 => s_load_b32<B32> alias s_load_dword,
        0x01 => s_load_b64<B64>,
        0x02 => s_load_b128<B128>,
        0x03 => s_load_b256<B256>,
        0x04 => s_load_b512<B512>,
        0x05 => s_load_b96<B96>,
        0x08 => s_load_i8<B32>,
        0x09 => s_load_u8<B32>,
        0x0a => s_load_i16<B32>,
        0x0b => s_load_u16<B32>,
        0x10 => s_buffer_load_b32<B32, SmemBase::Buffer>,
        0x11 => s_buffer_load_b64<B64, SmemBase::Buffer>,
        0x12 => s_buffer_load_b128<B128, SmemBase::Buffer>,
        0x13 => s_buffer_load_b256<B256, SmemBase::Buffer>,
        0x14 => s_buffer_load_b512<B512, SmemBase::Buffer>,
        0x15 => s_buffer_load_b96<B96, SmemBase::Buffer>,
        0x18 => s_buffer_load_i8<B32, SmemBase::Buffer>,
        0x19 => s_buffer_load_u8<B32, SmemBase::Buffer>,
        0x1a => s_buffer_load_i16<B32, SmemBase::Buffer>,
        0x1b => s_buffer_load_u16<B32, SmemBase::Buffer>,
    }

    SmemPrefetch {
        0x24 => s_prefetch_inst<SmemBase::Address>,
        0x25 => s_prefetch_inst_pc_rel<SmemBase::Pc>,
        0x26 => s_prefetch_data<SmemBase::Address>,
        0x27 => s_buffer_prefetch_data<SmemBase::Buffer>,
        0x28 => s_prefetch_data_pc_rel<SmemBase::Pc>,
    }
} }
