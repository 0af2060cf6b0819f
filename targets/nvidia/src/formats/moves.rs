//! Moves between register files, and exchanges within a warp.

isa_core::part! { #[doc(hidden)] pub nvidia_moves {
    /// Copies a value.
    format Mov: 128 {
        use Db<Copied>;
        /// The threads of each quad that take part.
        72..76 => lanes_mask: u4 = 15,
        keeps d if (lanes_mask != 15);
        syntax head " {d}, {b}" [", {lanes_mask:#x}"];
        is transfer = Transfer::FromB;
        is unit = Dual.unit;
    }
    Mov { 0x002 => mov = "MOV" }

    /// Copies a value to a uniform register.
    format Umov<B, WithUniform: bool = false>: 128 {
        use Op<Uniform, WithUniform>; use D<Uniform>;
        32..64 => b: read B,
        syntax head " {d}, {b:#x}";
        is transfer = Transfer::FromB;
        is unit = Unit::UniformMove;
    }
    Umov { 0xc82 => umov<UReg<1>, WithUniform = true> = "UMOV", 0x882 => umov<Word> = "UMOV" }

    /// Whether `R2UR` brings back what `MOV.SPILL` has kept, or takes one thread's value for all.
    #[on(blackwell)]
    modifier UniformPurpose: 2 { #[default] Plain "PLAIN", Fill "FILL", Broadcast "BROADCAST" }

    /// Copies a register of one thread to a uniform register.
    format R2ur<On = on(sm8x: Variable, _: Fixed)>: 128 {
        use Op<On>; use D<Uniform>; use A<Plain, On>;
        /// Gets whether the threads disagree.
        81..84 => p: write Pred = PT,
        /// Combines the threads' values by or.
        84 => or: bool,
        /// What it is for.
        #[on(blackwell)]
        86..88 => purpose: UniformPurpose,
        syntax head (or = 1 => ".OR" [".{purpose}"] " {p}, " | [".{purpose}"] " " ["{p}, "]) "{d}, {a}";
        is transfer = Transfer::FromA;
        is unit = Unit::ToUniform;
    }
    R2ur by(sm8x, sm90, blackwell) { [0x3c2, 0x2ca, 0x2ca] => r2ur = "R2UR" }

    /// Reads a special register.
    format S2r<On, Pipe: Unit, Count = 1>: 128 {
        use Op<On>; use D<On, Count>;
        72..80 => special: SpecialSource,
        80 => (Count == 2),
        text size = "";
        syntax head size " {d}, {special}";
        is unit = Pipe;
        // Clocks, counters and error flags change by themselves.
        is has_side_effect if (matches!(special, 1 | 64..67 | 80..86 | 100..132));
    }
    S2r {
        0x919 => s2r<Variable, Unit::Query> = "S2R",
        0x9c3 => s2ur<UniformVariable, Unit::UniformQuery> = "S2UR",
        0x805 => cs2r<Fixed, Unit::State, Count = 2> = "CS2R",
        0x805 => cs2r_32<Fixed, Unit::NarrowState> = "CS2R" { text size = ".32"; },
        #[on(sm120)] 0x8cb => cs2ur<Uniform, Unit::OtherFixed, Count = 2> = "CS2UR",
        #[on(sm120)] 0x8cb => cs2ur_32<Uniform, Unit::Uniform> = "CS2UR" { text size = ".32"; },
    }

    /// Which thread a shuffle reads.
    modifier Shuffle: 2 { Idx "IDX", Up "UP", Down "DOWN", Bfly "BFLY" }

    /// Reads `a` of the thread that `b` names. `c` holds the segment mask and the clamp.
    format Shfl<BIsNumber: bool = false, CIsNumber: bool = false>: 128 {
        use Op; use D;
        58..60 => shuffle: Shuffle,
        /// Gets whether that thread is in range.
        81..84 => p: write Pred = PT,
        24..32 => a: read Reg<1>,
        if (BIsNumber) { 53..58 => b: u5 } else { 32..40 => b: read Reg<1> }
        if (CIsNumber) { 40..53 => c: u13 } else { 64..72 => c: read Reg<1> }
        syntax head ".{shuffle} {p}, {d}, {a}, {b:#x}, {c:#x}";
        is unit = Unit::Shuffle;
    }
    Shfl {
        0x389 => shfl = "SHFL",
        0x589 => shfl<CIsNumber = true> = "SHFL",
        0x989 => shfl<BIsNumber = true> = "SHFL",
        0xf89 => shfl<BIsNumber = true, CIsNumber = true> = "SHFL",
    }

    /// What a vote asks.
    modifier Ballot: 2 { All "ALL", Any "ANY", Eq "EQ" }

    /// A vote of the warp: `d` gets a bit for each thread, and `p` the outcome.
    format Vote<R, P, Zero, Pipe: Unit>: 128 {
        use Op<Fixed>;
        72..74 => ballot: Ballot,
        16..24 => d: write R,
        81..84 => p: write P,
        87..91 => condition: read Condition<Pred>,
        syntax head ".{ballot} " (input "{d}, " | d = (Zero) => "" | "{d}, ") "{p}, {condition}";
        is unit = Pipe;
    }
    Vote {
        0x806 => vote<Reg<1>, Pred, RZ, Unit::Vote> = "VOTE",
        0x886 => voteu<UReg<1>, UPred, URZ, Unit::UniformVote> = "VOTEU",
    }

    /// The mask of the threads that have the same `a`.
    format Match<Any: bool = false>: 128 {
        use Op; use D;
        /// Compares 64 bits.
        73 => wide: bool,
        24..32 => a: read Reg<_> given(1 + wide),
        79 => (Any),
        if (Any) { 81..84 => PT, syntax head ".ANY" wide(".U64") " {d}, {a}"; }
        else { 81..84 => p: write Pred, syntax head ".ALL" wide(".U64") " {p}, {d}, {a}"; }
        is unit = Unit::Query;
    }
    Match { 0x3a1 => match_all = "MATCH", 0x3a1 => match_any<Any = true> = "MATCH" }

    /// A reduction across a warp.
    modifier Reduction: 3 { And "AND", Or "OR", Xor "XOR", Sum "SUM", Min "MIN", Max "MAX" }

    /// Reduces `a` across the warp.
    format Redux: 128 {
        use Op; use D<Uniform>;
        24..32 => a: read Reg<1>,
        /// Treats the values as signed.
        73 => signed: bool,
        78..81 => reduction: Reduction,
        syntax head (input ".{reduction}" | reduction = 0 => "" | ".{reduction}") signed(".S32") " {d}, {a}";
        is unit = Unit::Query;
    }
    Redux { 0x3c4 => redux = "REDUX" }

    /// A mask of threads in a uniform register, or its inverse.
    layout UniformMask: 9 {
        case { 0..8 => value: UReg<1>, 8 => not: bool, syntax not("~") "{value}"; }
    }

    /// Elects one thread among `candidates`.
    format Elect<ByMask: bool = false>: 128 {
        use Op<Fixed, WithUniform = ByMask>; use D<Uniform>;
        81..84 => p: write Pred,
        /// Counts killed threads too.
        85 => ignore_kill: bool,
        if (ByMask) { 24..32 ++ 72 => candidates: read UniformMask } else { 87..91 => candidates: read Condition<Pred> }
        syntax head ignore_kill(".IGNOREKILL") " {p}, {d}, {candidates}";
        is unit = Unit::Elect;
    }
    #[not(sm8x)]
    Elect { 0x82f => elect = "ELECT", 0x82f => elect<ByMask = true> = "ELECT" }
} }
