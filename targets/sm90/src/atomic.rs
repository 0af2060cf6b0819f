//! Atomics and reductions in memory.

isa_core::part! { atomic {
    /// An atomic operation.
    modifier Atomic: 4 {
        Add "ADD", Min "MIN", Max "MAX", Inc "INC", Dec "DEC", And "AND", Or "OR", Xor "XOR", Exch "EXCH",
        SafeAdd "SAFEADD",
    }

    /// The integer type of an atomic.
    modifier AtomicType: 3 { #[default] U32 "32", S32, U64 "64", S64, B128 "128" }

    /// An atomic operation on floats. Only `LDGMC` has `F32Add`, which sums in single precision.
    modifier FloatAtomic: 2 { Add "ADD", Min "MIN", Max "MAX", F32Add "F32ADD" }

    /// The float type of an atomic.
    modifier AtomicFloat: 4 {
        F16x2, F16x4, F16x8, Bf16x2 "BF16x2", Bf16x4 "BF16x4", Bf16x8 "BF16x8", F32Ftz = 9 "F32.FTZ",
        F32x2Ftz "F32x2.FTZ", F32x4Ftz "F32x4.FTZ", F32, F32x2, F32x4, F64,
    }

    /// Compare and swap, or compare and store.
    modifier Swap: 2 { #[default] Cas "CAS", Cast "CAST", CastSpin = 3 "CAST.SPIN" }

    let Reducing = Atomic except(Exch, SafeAdd);

    // `Result` and `Data` are `Reg<_>` or `none`.
    format IntegerAtomic<Operations, Types, Result, Data> {
        87..91 => operation: Operations,
        /// The type.
        73..76 => atomic_type: Types = 0,
        16..24 => d: write Result given(crate::widths::atomic(atomic_type)),
        32..40 => data: read Data given(crate::widths::atomic(atomic_type)),
        text type = [".{atomic_type}"];
    }

    format FloatAtomicParts<Operations, Types, Result, Data> {
        88..90 => operation: Operations,
        73..77 => atomic_float: Types,
        16..24 => d: write Result given(crate::widths::float_atomic(atomic_float)),
        32..40 => data: read Data given(crate::widths::float_atomic(atomic_float)),
        text type = ".{atomic_float}.RN";
    }

    format Status {
        /// Gets whether the access was made.
        81..84 => p: write Pred = 7,
    }

    /// An atomic operation at a generic or global address. `Operations` is `none` for floats.
    format AtomForm<Form, Operations>: 128 {
        use Op<Variable, (Form > 0)>; use Global<Form, 64, 70, 71>; use Evicted; use Ordered; use Status;
        if (Operations) { use IntegerAtomic<Operations, AtomicType, Reg<_>, Reg<_>>; }
        else { use FloatAtomicParts<FloatAtomic except(F32Add), AtomicFloat, Reg<_>, Reg<_>>; }
        syntax head extended ".{operation}" eviction type order " {p}, {d}, " address ", {data}";
    }
    family Atom<Operations> {
        AtomForm<0, Operations>, AtomForm<1, Operations> + 0x600, AtomForm<2, Operations> + 0x600,
    }
    Atom {
        0x38a => atom<Atomic except(SafeAdd)> = "ATOM",
        0x3a2 => atom_float<none> = "ATOM",
        0x3a8 => atomg<Atomic> = "ATOMG",
        0x3a3 => atomg_float<none> = "ATOMG",
    }

    format Swapping<Swaps> {
        /// Whether it swaps or only stores.
        87..89 => swap: Swaps = 0,
        /// The type.
        73..76 => atomic_type: AtomicType except(S64) = 0,
        16..24 => d: write Reg<_> given(crate::widths::atomic(atomic_type)),
        32..40 => expected: read Reg<_> given(crate::widths::atomic(atomic_type)),
        64..72 => data: read Reg<_> given(crate::widths::atomic(atomic_type)),
    }

    /// Compare and swap at a generic or global address.
    format AtomCas<Swaps>: 128 {
        use Op; use Global<0, 64, 70, 71>; use Evicted; use Ordered; use Status; use Swapping<Swaps>;
        syntax head extended ".{swap}" eviction [".{atomic_type}"] order " {p}, {d}, " address ", {expected}, {data}";
    }
    AtomCas { 0x38b => atom_cas<Swap> = "ATOM", 0x3a9 => atomg_cas<Swap only(Cas)> = "ATOMG" }

    // Arrives at a barrier object, or adds the number of threads.
    format Counting<Arrives> {
        use D<Fixed, (1 + Arrives)>;
        73..76 => (2 * Arrives),
        87..91 => (11 - Arrives),
        if (Arrives) { text operation = ".ARRIVE"; text type = ".64"; }
        else { text operation = ".POPC.INC"; text type = ".32"; }
    }

    /// An atomic without data at a generic address.
    format AtomCount<Arrives>: 128 {
        use Op<Variable, 1>; use Offset; use UniformPart<64, UReg<2>>; use Evicted; use Ordered; use Status;
        use Counting<Arrives>;
        24..32 ++ 70 => base: read Index,
        72 => 1,
        syntax head ".E" operation eviction type order " {p}, {d}, [{base}+{uniform}" plus "]";
    }
    AtomCount { 0xf8a => atom_arrive<1> = "ATOM", 0xf8a => atom_popc_inc<0> = "ATOM" }

    /// An atomic operation in shared memory.
    format Atoms<Form>: 128 {
        use Op<Variable, Form>; use Shared<Form, 64>;
        use IntegerAtomic<Atomic except(SafeAdd), AtomicType except(S64), Reg<_>, Reg<_>>;
        syntax head ".{operation}" type " {d}, " address ", {data}";
    }
    Atoms { 0x38c => atoms<0> = "ATOMS", 0x98c => atoms<1> = "ATOMS" }

    /// Compare and swap in shared memory.
    format AtomsCas: 128 {
        use Op; use Shared<0, 64>; use Swapping<Swap>;
        syntax head ".{swap}" [".{atomic_type}"] " {d}, " address ", {expected}, {data}";
    }
    AtomsCas { 0x38d => atoms_cas = "ATOMS" }

    /// An atomic without data in shared memory.
    format AtomsCount<Arrives>: 128 {
        use Op<Variable, 1>; use Shared<1, 64>; use Counting<Arrives>;
        syntax head operation type " {d}, " address;
    }
    AtomsCount { 0xf8c => atoms_arrive<1> = "ATOMS", 0xf8c => atoms_popc_inc<0> = "ATOMS" }

    /// An atomic operation without a result, at a global address.
    format RedgForm<Form, Floats>: 128 {
        use Op<Variable, (Form > 0), 0>; use Global<Form, 64, 90, 71>; use Evicted; use Ordered;
        if (Floats) {
            use FloatAtomicParts<FloatAtomic except(F32Add), AtomicFloat, none, Reg<_>>;
        } else {
            use IntegerAtomic<Reducing, AtomicType except(B128), none, Reg<_>>;
            87..90 ++ 0b0 => operation: Reducing,
        }
        syntax head extended ".{operation}" eviction type order " " address ", {data}";
    }
    family Redg<Floats> { RedgForm<0, Floats>, RedgForm<1, Floats>, RedgForm<2, Floats> }
    Redg { 0x98e => redg<0> = "REDG", 0x9a6 => redg_float<1> = "REDG" }

    /// Loads from every GPU behind a multicast address, and reduces the values.
    format LdgmcForm<Form, Floats>: 128 {
        use Op<Variable, 1>; use Global<Form, 64, 70, 71>;
        if (Form == 1) { fix narrow = 0; }
        77..81 => 10,
        if (Floats) {
            use FloatAtomicParts<FloatAtomic, AtomicFloat except(F32Ftz, F32x2Ftz, F32x4Ftz), Reg<_>, none>;
        } else {
            use IntegerAtomic<Atomic only(Add, Min, Max, And, Or, Xor), AtomicType except(B128), Reg<_>, none>;
            text type = ".{atomic_type}";
        }
        syntax head ".E.{operation}" type ".STRONG.SYS {d}, " address;
    }
    family Ldgmc<Floats> { LdgmcForm<1, Floats>, LdgmcForm<2, Floats> }
    Ldgmc { 0x9a4 => ldgmc<0> = "LDGMC", 0x9a5 => ldgmc_float<1> = "LDGMC" }

    // A pair holds the address in the cluster's shared memory, and that of the barrier to signal.
    format ClusterAddress<WideAt> {
        use Op<Variable, 1>; use Offset;
        24..32 ++ (WideAt) => base: read Index,
        /// Uniform registers that are added to the address.
        64..70 => uniform: read UReg<2> = URZ,
        text address = "[{base}" (input "+{uniform}" | if (base < 256) => "+{uniform}" | ["+{uniform}"]) plus "]";
    }

    /// Stores to the shared memory of another block in the cluster, asynchronously.
    format Stas: 128 {
        use ClusterAddress<90>; use Stored;
        /// How much each thread stores.
        73..76 => size: Size only(B32, B64, B128) = 4,
        syntax head size " " address ", {data}";
    }
    Stas { 0xdbd => stas = "STAS" }

    /// Reduces into the shared memory of another block in the cluster, asynchronously.
    format Redas: 128 {
        use ClusterAddress<72>; use IntegerAtomic<Reducing, AtomicType only(U32, S32, U64), none, Reg<_>>;
        syntax head ".{operation}" type " " address ", {data}";
    }
    Redas { 0xdbe => redas = "REDAS" }
} }
