//! Atomics and reductions in memory.

isa_core::part! { #[doc(hidden)] pub nvidia_atomic {
    /// An atomic operation.
    modifier Atomic: 4 {
        Add "ADD", Min "MIN", Max "MAX", Inc "INC", Dec "DEC", And "AND", Or "OR", Xor "XOR", Exch "EXCH",
        SafeAdd "SAFEADD",
    }

    /// The integer type of an atomic.
    modifier AtomicType: 3 {
        #[default] U32 "32", S32, U64 "64",
        #[on(sm8x)] S64 = 5,
        #[not(sm8x)] { S64 = 3, B128 "128" }
    }
    let UpTo64 = AtomicType only(U32, S32, U64, S64);

    /// An atomic operation on floats. Only `LDGMC` has `F32Add`, which sums in a higher precision.
    modifier FloatAtomic: 2 {
        Add "ADD", Min "MIN", Max "MAX", #[on(sm90)] F32Add "F32ADD", #[on(blackwell)] F32Add = 3 "HPADD",
    }

    /// The float type of an atomic.
    modifier AtomicFloat: 5 {
        #[on(sm8x)] { F32Ftz = 3 "F32.FTZ", F16x2, F64 = 6 }
        #[not(sm8x)] {
            F16x2 = 0, F16x4, F16x8, Bf16x2 "BF16x2", Bf16x4 "BF16x4", Bf16x8 "BF16x8", F32Ftz = 9 "F32.FTZ",
            F32x2Ftz "F32x2.FTZ", F32x4Ftz "F32x4.FTZ", F32, F32x2, F32x4, F64,
        }
        #[on(blackwell)] {
            E5m2x4 = 17 "E5M2x4", E5m2x8 "E5M2x8", E5m2x16 "E5M2x16",
            E4m3x4 "E4M3x4", E4m3x8 "E4M3x8", E4m3x16 "E4M3x16",
        }
    }
    let FloatOperations = FloatAtomic only(Add, Min, Max);

    /// Compare and swap, or compare and store.
    modifier Swap: 2 { #[default] Cas "CAS", Cast "CAST", CastSpin = 3 "CAST.SPIN" }

    let Reducing = Atomic except(Exch, SafeAdd);

    // `Result` and `Data` are `Reg<_>` or `none`.
    format IntegerAtomic<Operations, Types, Result = Reg<_>, Data = Reg<_>> {
        87..91 => operation: Operations,
        /// The type.
        73..76 => atomic_type: Types = 0,
        16..24 => d: write Result given(widths::atomic(atomic_type)),
        32..40 => data: read Data given(widths::atomic(atomic_type)),
        text type = [".{atomic_type}"];
    }

    format FloatAtomicParts<Operations, Types, Result = Reg<_>, Data = Reg<_>> {
        #[on(sm8x)] {
            87..89 => operation: Operations,
            73..77 ++ 0b0 => atomic_float: Types,
            16..24 => d: write Result given(1 + (atomic_float == AtomicFloat::F64)),
            32..40 => data: read Data given(1 + (atomic_float == AtomicFloat::F64)),
        }
        #[not(sm8x)] {
            88..90 => operation: Operations,
            // Only `LDGMC` has floats of 8 bits.
            if (Data) { 73..77 ++ 0b0 => atomic_float: Types } else { 73..77 ++ 87 => atomic_float: Types }
            16..24 => d: write Result given(widths::float_atomic(atomic_float)),
            32..40 => data: read Data given(widths::float_atomic(atomic_float)),
        }
        text type = ".{atomic_float}.RN";
    }

    format Status {
        /// Gets whether the access was made.
        81..84 => p: write Pred = PT,
    }

    /// An atomic operation at a generic or global address.
    format AtomForm<By: Addressing, Operations, Floats: bool>: 128 {
        use Access<By>; use Global<By, AtomicBits<Floats>>; use Evicted; use Ordered; use Status;
        if (Floats) { use FloatAtomicParts<Operations, AtomicFloat>; }
        else { use IntegerAtomic<Operations, AtomicType>; }
        syntax head extended ".{operation}" eviction type order " {p}, {d}, " address ", {data}";
        is unit = Unit::Atomic;
        is loads; is stores;
    }
    family Atom<Operations, Floats: bool = false> {
        AtomForm<Addressing::Register, Operations, Floats>,
        AtomForm<Addressing::Uniform, Operations, Floats> + 0x600,
        AtomForm<Addressing::Descriptor, Operations, Floats> + 0x600,
    }
    Atom by(sm8x, sm90, blackwell) {
        [0x38a, 0x38a, 0x38a] => atom<Atomic except(SafeAdd)> = "ATOM",
        [0x38a, 0x3a2, 0x3a2] => atom_float<FloatOperations, Floats = true> = "ATOM",
        [0x3a8, 0x3a8, 0x3a8] => atomg<Atomic> = "ATOMG",
        [0x3a8, 0x3a3, 0x3a3] => atomg_float<FloatOperations, Floats = true> = "ATOMG",
    }

    format Swapping<Swaps, Result = Reg<_>, Usual = 0> {
        /// Whether it swaps or only stores.
        87..89 => swap: Swaps = Usual,
        /// The type.
        73..76 => atomic_type: AtomicType except(S64) = 0,
        16..24 => d: write Result given(widths::atomic(atomic_type)),
        32..40 => expected: read Reg<_> given(widths::atomic(atomic_type)),
        64..72 => data: read Reg<_> given(widths::atomic(atomic_type)),
    }

    /// Compare and swap at a generic or global address.
    format AtomCas<Swaps>: 128 {
        use Op; use Global<Addressing::Register, AtomicBits>; use Evicted; use Ordered; use Status; use Swapping<Swaps>;
        syntax head extended ".{swap}" eviction [".{atomic_type}"] order " {p}, {d}, " address ", {expected}, {data}";
        is unit = Unit::Atomic;
        is loads; is stores;
    }
    AtomCas { 0x38b => atom_cas<Swap> = "ATOM", 0x3a9 => atomg_cas<Swap only(Cas)> = "ATOMG" }

    // Arrives at a barrier object, or adds the number of threads.
    format Counting<Arrives: bool> {
        if (Arrives) {
            use D<Count = 2>;
            73..76 => AtomicType::U64, 87..91 => on(sm8x: 9, _: 10), text operation = ".ARRIVE"; text type = ".64";
        } else {
            use D;
            73..76 => AtomicType::U32, 87..91 => on(sm8x: 10, _: 11), text operation = ".POPC.INC"; text type = ".32";
        }
    }

    /// An atomic without data at a generic address.
    format AtomCount<Arrives: bool = false, At = AtomicBits>: 128 {
        use Op<WithUniform = true>; use Offset<At.N, End = (40 + At.N.width)>; use UniformPart<At = 64, R = UReg<2>>;
        use Evicted; use Ordered; use Status; use Counting<Arrives>;
        use Indexed<At.wide, MayVanish = on(sm8x: true, _: false)>;
        absent narrow;
        72 => 1,
        syntax head ".E" operation eviction type order " {p}, {d}, " address;
        is unit = Unit::Atomic;
        is loads; is stores;
    }
    AtomCount { 0xf8a => atom_arrive<Arrives = true> = "ATOM", 0xf8a => atom_popc_inc = "ATOM" }

    /// An atomic operation in shared memory.
    format Atoms<By: Addressing>: 128 {
        use Access<By>; use Shared<By, UniformAt = 64>;
        use IntegerAtomic<Atomic except(SafeAdd), AtomicType except(S64)>;
        syntax head ".{operation}" type " {d}, " address ", {data}";
        is unit = Unit::Atomic;
        is loads; is stores;
    }
    Atoms { 0x38c => atoms<Addressing::Register> = "ATOMS", 0x98c => atoms<Addressing::Uniform> = "ATOMS" }

    /// Compare and swap in shared memory.
    format AtomsCas: 128 {
        use Op; use Shared<Addressing::Register, UniformAt = 64>; use Swapping<Swap>;
        syntax head ".{swap}" [".{atomic_type}"] " {d}, " address ", {expected}, {data}";
        is unit = Unit::Atomic;
        is loads; is stores;
    }
    AtomsCas { 0x38d => atoms_cas = "ATOMS" }

    /// Compare and store in shared memory, which says whether it has stored.
    #[on(blackwell)]
    format AtomsCast: 128 {
        use Op; use Shared<Addressing::Register, UniformAt = 64>;
        use Swapping<Swap except(Cas), Result = none, Usual = 1>;
        81..84 => p: write Pred,
        syntax head ".{swap}" [".{atomic_type}"] " {p}, " address ", {expected}, {data}";
        is unit = Unit::Atomic;
        is loads; is stores;
    }
    AtomsCast { #[on(blackwell)] 0x58d => atoms_cast = "ATOMS" }

    /// An atomic without data in shared memory.
    format AtomsCount<Arrives: bool = false>: 128 {
        use Op<WithUniform = true>; use Shared<Addressing::Uniform, UniformAt = 64>; use Counting<Arrives>;
        syntax head operation type " {d}, " address;
        is unit = Unit::Atomic;
        is loads; is stores;
    }
    AtomsCount { 0xf8c => atoms_arrive<Arrives = true> = "ATOMS", 0xf8c => atoms_popc_inc = "ATOMS" }

    /// An atomic operation without a result, at a global address.
    format RedgForm<By: Addressing, Floats: bool>: 128 {
        use Access<By, HasResult = false>; use Global<By, ReductionBits>; use Evicted; use Ordered;
        if (Floats) {
            use FloatAtomicParts<FloatOperations, AtomicFloat, Result = none>;
        } else {
            use IntegerAtomic<Reducing, UpTo64, Result = none>;
            87..90 ++ 0b0 => operation: Reducing,
        }
        syntax head extended ".{operation}" eviction type order " " address ", {data}";
        is unit = Unit::Store;
        is loads; is stores;
    }
    family Redg<Floats: bool = false> {
        RedgForm<Addressing::Register, Floats>,
        RedgForm<Addressing::Uniform, Floats>,
        RedgForm<Addressing::Descriptor, Floats>,
    }
    Redg {
        #[on(sm8x)] { 0x98e => red = "RED", 0x98e => red_float<Floats = true> = "RED" }
        #[not(sm8x)] { 0x98e => redg = "REDG", 0x9a6 => redg_float<Floats = true> = "REDG" }
    }

    #[not(sm8x)] {
        /// Loads from every GPU behind a multicast address, and reduces the values.
        format LdgmcForm<By: Addressing, Floats: bool>: 128 {
            use Op<WithUniform = true>; use Global<By, MultimemBits>;
            if (By == Addressing::Uniform) { fix narrow = 0; }
            77..81 => Order::StrongSys,
            if (Floats) {
                use FloatAtomicParts<FloatAtomic, AtomicFloat except(F32Ftz, F32x2Ftz, F32x4Ftz), Data = none>;
            } else {
                use IntegerAtomic<Atomic only(Add, Min, Max, And, Or, Xor), UpTo64, Data = none>;
                text type = ".{atomic_type}";
            }
            syntax head ".E.{operation}" type ".STRONG.SYS {d}, " address;
            is loads;
            is unit = Unit::StrongLoad;
            is reads_multimem;
        }
        family Ldgmc<Floats: bool = false> {
            LdgmcForm<Addressing::Uniform, Floats>,
            LdgmcForm<Addressing::Descriptor, Floats>,
        }
        Ldgmc { 0x9a4 => ldgmc = "LDGMC", 0x9a5 => ldgmc_float<Floats = true> = "LDGMC" }

        // A pair holds the address in the cluster's shared memory, and that of the barrier to signal.
        format ClusterAddress<WideAt> {
            use Op<WithUniform = true>; use Offset;
            24..32 ++ (WideAt) => base: read Index,
            /// Uniform registers that are added to the address.
            64..72 => uniform: read UReg<2> = URZ,
            text address = "[{base}" (input "+{uniform}" | if (base < 256) => "+{uniform}" | ["+{uniform}"]) plus "]";
            // It also counts its bytes in a barrier object.
            is loads; is stores;
        }

        /// Stores to the shared memory of another block in the cluster, asynchronously.
        format Stas: 128 {
            use ClusterAddress<WideAt = 90>; use Stored;
            /// How much each thread stores.
            73..76 => size: Size only(B32, B64, B128) = Size::B32,
            syntax head size " " address ", {data}";
            is unit = Unit::Store;
        }
        Stas { 0xdbd => stas = "STAS" }

        /// Reduces into the shared memory of another block in the cluster, asynchronously.
        format Redas: 128 {
            use ClusterAddress<WideAt = 72>; use IntegerAtomic<Reducing, AtomicType only(U32, S32, U64), Result = none>;
            syntax head ".{operation}" type " " address ", {data}";
            is unit = Unit::OtherMemory;
        }
        Redas { 0xdbe => redas = "REDAS" }
    }
} }
