//! Arithmetic on pairs of 16-bit floats.

isa_core::part! { #[doc(hidden)] pub nvidia_half {
    custom Float16Pair: 32 = immediates::Pair<immediates::Half> accepts(integer, float);
    custom BFloat16Pair: 32 = immediates::Pair<immediates::Brain> accepts(integer, float);

    // A format: its immediate, and its bits for `.F32` and `.BF16_V2`.
    let Halves = { Imm = Float16Pair, wide = false, brain = false };
    let Brains = { Imm = BFloat16Pair, wide = false, brain = true };
    let Widened<Imm> = { Imm = Imm, wide = true, brain = false };

    format HalfType<T, Compares: bool = false> {
        if (Compares) { 65 => (T.brain) } else { 85 => (T.brain), 78 => (T.wide) }
        if (T.brain) { text format = ".BF16_V2"; } else if (T.wide) { text format = ".F32"; } else { text format = ""; }
        if (T.wide) { is unit = Unit::HalfToFloat; } else { is unit = Unit::Half; }
    }

    // Only the `b` of `HFMA2` has all swizzles. Before Hopper, any source may be one float.
    format Swizzled<AllSwizzles: bool, At, ThirdAt, HasThird: bool = on(sm80: false, _: AllSwizzles)> {
        if (HasThird) { (At)..(At + 2) ++ (ThirdAt) => swizzle: Swizzle }
        else { (At)..(At + 2) ++ 0b0 => swizzle: on(sm8x: Swizzle, _: Swizzle except(F32)) }
        text part = [".{swizzle}"];
    }

    /// A pair of halves that can only be a register. Without `Abs` it cannot be reused either.
    layout HalfSlot<AllSwizzles: bool = false, Abs: bool = true>: 15 {
        case {
            0..8 => value: Reg<1>,
            use ReuseFlag<Reuses = Abs, At = 8>;
            use Signs<Kind<never, Neg = true, Abs = Abs>, NegAt = 10, AbsAt = 11>;
            use Swizzled<AllSwizzles, At = 12, ThirdAt = 14>;
            .. => ignored,
            text bare = "{value}";
            syntax signed reuse part;
        }
    }

    format HalfMarks<AllSwizzles: bool> {
        use Signs<F32, NegAt = 31, AbsAt = 30>;
        use Swizzled<AllSwizzles, At = 28, ThirdAt = 38>;
        .. => ignored,
        text bare = "{value}" part;
        syntax signed;
    }

    /// A pair of halves in the wide source.
    layout HalfSource<Imm, Swapped: bool = false, Registers: bool = true, AllSwizzles: bool = false>: 39 {
        case {
            require (Registers);
            use HalfMarks<AllSwizzles>;
            0..8 => value: Reg<1>,
            use ReuseFlag<Reuses = true, At = 36>;
            32..36 => 1,
            text bare = "{value}";
            syntax signed reuse part;
        }
        case { use Uncached; use Immediate<Imm, Swapped>; 35 => 0 }
        case { use Uncached; use HalfMarks<AllSwizzles>; use InUniform<Count = 1, Swapped = Swapped>; }
        #[not(blackwell)] case { use Uncached; use HalfMarks<AllSwizzles>; use InBank<PlainSpaced, Swapped>; }
        #[not(blackwell)] case { use Uncached; use HalfMarks<AllSwizzles>; use InBuffer<PlainSpaced, Swapped>; }
    }

    format HalfA<Abs: bool = true> {
        use Alu;
        24..32 ++ 122 ++ 109 ++ 72..76 ++ 86 => a: read HalfSlot<Abs = Abs>,
    }

    format HalfAb<T, Late: bool = false, Abs: bool = true> {
        use HalfA<Abs>;
        32..64 ++ 9..12 ++ 91 ++ (123 + Late) ++ 109 ++ 86 => b: read HalfSource<T.Imm, Swapped = Late>,
        if (Late) { is reuses_b_as_c; }
    }

    /// `d = a + b`. With `.F32` it adds one half of each, and gives a float.
    format Hadd2<T>: 128 {
        use HalfAb<T, Late = true, Abs = on(sm80: true, _: (!T.wide))>; use D; use HalfType<T>; use Ftz; use Saturated;
        syntax head format ftz sat " {d}, {a}, {b}";
    }
    Hadd2 {
        0x030 => hadd2<Halves> = "HADD2",
        #[not(sm8x)] 0x030 => hadd2_bf16<Brains> = "HADD2",
        0x030 => hadd2_f32<Widened<on(sm80: Float16Pair, _: Float16)>> = "HADD2",
    }

    /// `d = a * b`.
    format Hmul2<T>: 128 {
        use HalfAb<T>; use D; use HalfType<T>; use Flushed; use Saturated;
        syntax head format denormals sat " {d}, {a}, {b}";
    }
    Hmul2 {
        0x032 => hmul2<Halves> = "HMUL2",
        #[not(sm8x)] 0x032 => hmul2_bf16<Brains> = "HMUL2",
        #[on(sm8x)] 0x032 => hmul2_f32<Widened<Float16Pair>> = "HMUL2",
    }

    format Clamped<Relu: bool> {
        79 => (Relu),
        if (Relu) {
            /// A condition that nvdisasm shows only with `.RELU`.
            87..91 => condition: read Condition<Pred> = Always,
            builder "_relu";
            text rest = ".RELU {d}, {a}, {b}, {c}" [", {condition}"];
        } else {
            use Saturated;
            text rest = sat " {d}, {a}, {b}, {c}";
        }
    }

    /// `d = a * b + c`.
    format Hfma2Form<T, Relu: bool, Swapped: bool>: 128 {
        use HalfA; use D; use HalfType<T>; use Clamped<Relu>;
        use Flushed<on(sm8x: Denormals except(Oob), _: Denormals)>;
        if (Swapped) {
            64..72 ++ 123 ++ 109 ++ 84 ++ 83 ++ 81..83 ++ 86 => b: read HalfSlot<AllSwizzles = true>,
            32..64 ++ 9..12 ++ 91 ++ 124 ++ 109 ++ 86 => c: read HalfSource<T.Imm, Swapped = true, Registers = false>,
        } else {
            32..64 ++ 9..12 ++ 91 ++ 123 ++ 109 ++ 86 => b: read HalfSource<T.Imm, AllSwizzles = true>,
            64..72 ++ 124 ++ 109 ++ 84 ++ 83 ++ 81..83 ++ 86 => c: read HalfSlot,
        }
        syntax head format denormals rest;
    }
    family Hfma2<T> {
        Hfma2Form<T, Relu = false, Swapped = false>, Hfma2Form<T, Relu = false, Swapped = true>,
        Hfma2Form<T, Relu = true, Swapped = false>, Hfma2Form<T, Relu = true, Swapped = true>,
    }
    Hfma2 {
        0x031 => hfma2<Halves> = "HFMA2",
        0x031 => hfma2_bf16<Brains> = "HFMA2",
        0x031 => hfma2_f32<Widened<Float16Pair>> = "HFMA2",
    }

    /// `d = a * b + c`, on the tensor cores' pipe. It has no swizzles.
    format Hfma2MmaForm<T, Relu: bool, Swapped: bool>: 128 {
        use Alu; use D; use A<F32>; use HalfType<T>; use Flushed; use Clamped<Relu>;
        if (Swapped) {
            64..72 ++ 123 ++ 109 ++ 84 ++ 83 => b: read Slot<F32, Fixed>,
            32..64 ++ 9..12 ++ 91 ++ 124 ++ 109 => c: read SwappedSource<Float<T.Imm>>,
        } else {
            use B<Float<T.Imm>>;
            64..72 ++ 124 ++ 109 ++ 84 ++ 83 => c: read Slot<F32, Fixed>,
        }
        syntax head ".MMA" format denormals rest;
        is unit = Unit::HalfTensor;
    }
    family Hfma2Mma<T> {
        Hfma2MmaForm<T, Relu = false, Swapped = false>, Hfma2MmaForm<T, Relu = false, Swapped = true>,
        Hfma2MmaForm<T, Relu = true, Swapped = false>, Hfma2MmaForm<T, Relu = true, Swapped = true>,
    }
    Hfma2Mma {
        #[not(blackwell)] 0x035 => hfma2_mma<Halves> = "HFMA2",
        #[on(sm90)] 0x035 => hfma2_mma_bf16<Brains> = "HFMA2",
    }

    format HalfComparison<T> {
        use HalfAb<T, Late = true>; use HalfType<T, Compares = true>; use Ftz; use Combined<At = 69>;
        76..80 => compare: FloatCompare given(UsualComparisons),
    }

    /// Compares pairs, and gives a mask for each.
    format Hset2<T>: 128 {
        use HalfComparison<T>; use D;
        /// Gives 1.0 for true.
        71 => as_float: bool,
        syntax head format as_float(".BF") ".{compare}" ftz ".{combine} {d}, {a}, {b}, {condition}";
    }
    Hset2 { 0x033 => hset2<Halves> = "HSET2", #[not(sm8x)] 0x033 => hset2_bf16<Brains> = "HSET2" }

    /// Compares pairs, and gives a predicate for each.
    format Hsetp2<T>: 128 {
        use HalfComparison<T>; use TwoResults;
        /// Gives whether both hold.
        71 => both: bool,
        syntax head format ".{compare}" both(".H_AND") ftz ".{combine} {p}, {q}, {a}, {b}, {condition}";
    }
    Hsetp2 { 0x034 => hsetp2<Halves> = "HSETP2", #[not(sm8x)] 0x034 => hsetp2_bf16<Brains> = "HSETP2" }

    /// The minima if `minimum` holds, else the maxima. One form also says whether each is from `a`.
    format Hmnmx2<T, Reports: bool = false>: 128 {
        use HalfAb<T>; use D; use HalfType<T>; use FloatExtremum;
        65 => (Reports),
        if (Reports) {
            66..69 => p: write Pred,
            69..72 => q: write Pred,
            syntax head format kind ".IS_A {d}, {p}, {q}, {a}, {b}, {minimum}";
        } else {
            syntax head format kind " {d}, {a}, {b}, {minimum}";
        }
    }
    Hmnmx2 {
        0x040 => hmnmx2<Halves> = "HMNMX2",
        0x040 => hmnmx2_bf16<Brains> = "HMNMX2",
        #[on(sm8x)] 0x040 => hmnmx2_f32<Widened<Float16Pair>> = "HMNMX2",
        #[not(sm8x)] 0x040 => hmnmx2_is_a<Halves, Reports = true> = "HMNMX2",
        #[not(sm8x)] 0x040 => hmnmx2_bf16_is_a<Brains, Reports = true> = "HMNMX2",
    }

    /// The minima or maxima of three pairs.
    format Vhmnmx<T>: 128 {
        use HalfAb<T>; use D; use HalfType<T>; use FloatExtremum;
        64..72 ++ 124 ++ 109 ++ 84 ++ 83 ++ 76..78 ++ 86 => c: read HalfSlot,
        syntax head format kind " {d}, {a}, {b}, {c}, {minimum}";
        is unit = Unit::Alu;
    }
    #[on(sm90, sm100)]
    Vhmnmx { 0x047 => vhmnmx<Halves> = "VHMNMX", 0x047 => vhmnmx_bf16<Brains> = "VHMNMX" }
} }
