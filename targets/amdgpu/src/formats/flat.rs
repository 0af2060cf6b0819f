//! FLAT: flat, global and scratch memory. Each crate declares `Flat` and `Global`.

isa_core::part! { #[doc(hidden)] pub amdgpu_flat {
    // The values of SEG.
    let FlatSegment = 0;
    let ScratchSegment = 1;
    let GlobalSegment = 2;

    // The value of SADDR that stands for `off`.
    let NoBase = on(rdna: NULL, _: EXEC_HI);

    /// A scalar base address, or `off` for none.
    layout Base<Bases>: 7 {
        case { 0b0 => value: Off, 0..7 => NoBase }
        case { 0..7 => value: Bases except(NoBase) }
    }

    family FlatAtomic<Result, Values = Result> { Flat<Atomic, none, Values>, Flat<Returning, Result, Values> }
    family GlobalAtomic<Result, Values = Result> { Global<Atomic, none, Values>, Global<Returning, Result, Values> }
    // On gfx908 these cannot return.
    family GlobalSum<Values> { Global<Atomic, none, Values>, #[not(gcn)] Global<Returning, Values, Values> }

    FlatAtomic by(gfx8, gfx9, rdna) {
        [   _, on(cdna3: 0x4d), 0x56] => flat_atomic_add_f32<B32>,
        [   _, on(cdna3: 0x4e), on(gfx12: 0x59)] => flat_atomic_pk_add_f16<B32>,
        [   _, on(cdna3: 0x52), on(gfx12: 0x5a)] => flat_atomic_pk_add_bf16<B32>,
    }

    GlobalSum by(gfx8, gfx9, rdna) {
        [   _, on(cdna: 0x4d), 0x56] => global_atomic_add_f32<B32> { use OnFloats; },
        [   _, on(cdna: 0x4e), on(gfx12: 0x59)] => global_atomic_pk_add_f16<B32> { use OnFloats; },
        [   _, on(cdna3: 0x52), on(gfx12: 0x5a)] => global_atomic_pk_add_bf16<B32>,
    }
} }
