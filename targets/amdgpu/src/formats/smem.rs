//! SMEM: scalar memory. Each crate declares `SmemBare` and the formats of `Probe`.

isa_core::part! { #[doc(hidden)] pub amdgpu_smem {
    /// What SBASE holds.
    enum SmemBase {
        Address,
        /// A buffer's descriptor.
        Buffer,
        /// Nothing: the address is relative to the instruction.
        Pc,
    }
    let BaseRegisters<Base: SmemBase> =
        if(Base == SmemBase::Address: Sdst<2>, Base == SmemBase::Buffer: Sdst<4>, _: none);

    family Probe<Base: SmemBase> { #[on(rdna)] SmemProbe<Base>, #[not(rdna)] ScalarAccess<Load, u7, Base> }

    Probe by(gfx8, gfx9, rdna) {
        [0x26, 0x26, 0x22] => s_atc_probe<SmemBase::Address>,
        [0x27, 0x27, 0x23] => s_atc_probe_buffer<SmemBase::Buffer>,
    }

    SmemBare by(gfx8, gfx9, rdna) {
        [0x20, 0x20, 0x21] => s_dcache_inv,
    }
} }
