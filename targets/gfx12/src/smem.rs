//! Scalar memory.

isa_core::part! { smem {
    format ScalarPolicy { use Policy<Load, At = 21, HintBits = 2>; }

    /// A prefetch of `sdata` plus `soffset` cache lines.
    format SmemPrefetch<Base: SmemBase>: 64 {
        use SmemWord<Base>;
        6..11 => sdata: u5,
        32..56 => offset: i24,
        57..64 => soffset: read Sdst<1>,
        syntax "{mnemonic}" operands("{sbase}" "{offset:#x}" "{soffset}" "{sdata}");
        is has_side_effect;
    }

    Smem {
        0x05 => s_load_b96<B96>,
        0x08 => s_load_i8<B32>,
        0x09 => s_load_u8<B32>,
        0x0a => s_load_i16<B32>,
        0x0b => s_load_u16<B32>,
        0x10 => s_buffer_load_b32<B32, SmemBase::Buffer> alias s_buffer_load_dword,
        0x11 => s_buffer_load_b64<B64, SmemBase::Buffer> alias s_buffer_load_dwordx2,
        0x12 => s_buffer_load_b128<B128, SmemBase::Buffer> alias s_buffer_load_dwordx4,
        0x13 => s_buffer_load_b256<B256, SmemBase::Buffer> alias s_buffer_load_dwordx8,
        0x14 => s_buffer_load_b512<B512, SmemBase::Buffer> alias s_buffer_load_dwordx16,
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
