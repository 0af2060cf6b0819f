//! What the memory instructions have in common.

isa_core::part! { #[doc(hidden)] pub amdgpu_memory {
    // Kinds of access, by what they do to their data registers. `LoadPart` leaves some of their bits.
    let Load = { Writes = true, Reads = false, Atomic = false };
    let LoadPart = { Writes = true, Reads = true, Atomic = false };
    let Store = { Writes = false, Reads = true, Atomic = false };
    let Atomic = { Writes = false, Reads = true, Atomic = true };
    let Returning = { Writes = true, Reads = true, Atomic = true };

    // On gfx90a, LLVM gives an atomic on floats no bit for `scc`.
    format OnFloats { #[on(cdna2)] { #[not(cdna3)] fix scc = 0; } }

    format Touches<Access> {
        if (Access.Writes || Access.Atomic) { is loads; }
        if (Access == Store || Access.Atomic) { is stores; }
    }
    format VectorAccess<Access, Flat: bool = false> {
        is unit = Unit::VectorMemory;
        is queue = if(Flat && Access.Writes: Queue::FlatLoad, Flat: Queue::FlatStore, Access.Writes: Queue::Load,
            _: Queue::Store);
        use Touches<Access>;
    }
} }
