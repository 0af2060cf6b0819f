//! Scalar memory. Each crate declares `ScalarPolicy`.

isa_core::part! { #[doc(hidden)] pub rdna_smem {
    format SmemOpcode { #[on(gfx11)] 18..26 => opcode, #[on(gfx12)] 13..19 => opcode, 26..32 => 0b111101 }

    let SmemOffset = on(gfx11: i21, _: i24);
    let SmemOffsetEnd = on(gfx11: 53, _: 56);

    format SmemWord<Base: SmemBase> {
        is unit = Unit::ScalarMemory;
        0b0 ++ 0..6 => sbase:
            read if(Base == SmemBase::Buffer: BaseRegisters<Base> except(NULL), _: BaseRegisters<Base>),
        use SmemOpcode;
        /// A byte offset.
        32..SmemOffsetEnd => offset: SmemOffset = 0,
        /// A register that holds another byte offset.
        57..64 => soffset: read Sdst<1> = NULL,
        .. => reserved,
        rule (Base != SmemBase::Buffer || offset >= 0) "a buffer's offset cannot be negative";
        #[on(gfx11)] text offsets = (
            output soffset = NULL, if (offset != 0) => ", {offset:#x}"
            | ", {soffset}" [" offset:{offset:#x}"]
            | input ", {offset}"
            | input ""
        );
        #[on(gfx12)] text offsets = (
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
        use ScalarPolicy;
        // LLVM has no triples of `ttmp`.
        6..13 => sdata: write if(D == B96: Sgpr<3> only(0..128), _: Loadable<D.count>),
        syntax "{mnemonic} {sdata}, {sbase}" offsets policy;
        is loads;
    }

    /// A probe of address translation.
    format SmemProbe<Base: SmemBase>: 64 {
        use SmemWord<Base>;
        #[on(gfx11)] { 6..13 => sdata: u7, text data = (output if (sdata > 64) => "{sdata:#x}" | "{sdata}"); }
        #[on(gfx12)] { 6..11 => sdata: u5, text data = "{sdata}"; }
        syntax "{mnemonic} " data ", {sbase}" offsets;
        is has_side_effect;
    }

    /// A cache operation.
    format SmemBare: 64 {
        is unit = Unit::ScalarMemory;
        is queue = Queue::Scalar;
        use SmemOpcode;
        .. => ignored,
        syntax "{mnemonic}";
        is has_side_effect;
    }

    Smem {
        0x00 => s_load_b32<B32> alias s_load_dword,
        0x01 => s_load_b64<B64> alias s_load_dwordx2,
        0x02 => s_load_b128<B128> alias s_load_dwordx4,
        0x03 => s_load_b256<B256> alias s_load_dwordx8,
        0x04 => s_load_b512<B512> alias s_load_dwordx16,
    }
} }
