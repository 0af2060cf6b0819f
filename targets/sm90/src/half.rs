//! Arithmetic on pairs of 16-bit floats.

isa_core::part! { half {
    custom Float16Pair: 32 = crate::float::Pair<crate::float::Half> accepts(integer, float);
    custom BFloat16Pair: 32 = crate::float::Pair<crate::float::Brain> accepts(integer, float);

    // A format: its immediate, and its bits for `.F32` and `.BF16_V2`.
    let Halves = { Imm = Float16Pair, wide = 0, brain = 0 };
    let Brains = { Imm = BFloat16Pair, wide = 0, brain = 1 };
    let Widened<Imm> = { Imm = Imm, wide = 1, brain = 0 };

    format HalfType<T, BrainAt = 85> {
        (BrainAt) => (T.brain),
        if (BrainAt == 85) { 78 => (T.wide) }
        if (T.brain) { text format = ".BF16_V2"; }
        else { if (T.wide) { text format = ".F32"; } else { text format = ""; } }
    }

    // Only the `b` of `HFMA2` has all swizzles.
    format Swizzled<All, At, ThirdAt> {
        if (All) { (At)..(At + 2) ++ (ThirdAt) => swizzle: Swizzle }
        else { (At)..(At + 2) ++ 0b0 => swizzle: Swizzle except(F32) }
        text part = [".{swizzle}"];
    }

    /// A pair of halves that can only be a register. Without `Abs` it cannot be reused either.
    layout HalfSlot<All = 0, Abs = bool>: 15 {
        case {
            0..8 => value: Reg<1>,
            use ReuseFlag<Abs, 8>;
            use Signs<Kind<never, Neg = bool, Abs = Abs>, 10, 11>;
            use Swizzled<All, 12, 14>;
            .. => ignored,
            text bare = "{value}";
            syntax signed reuse part;
        }
    }

    format HalfMarks<All> {
        use Signs<F32, 31, 30>;
        use Swizzled<All, 28, 38>;
        .. => ignored,
        text bare = "{value}" part;
        syntax signed;
    }

    /// A pair of halves in the wide source.
    layout HalfSource<Imm, Swapped = 0, Registers = 1, All = 0>: 39 {
        case {
            use HalfMarks<All>;
            if (Registers) { 0..8 => value: Reg<1> } else { 0..8 => value: never }
            use ReuseFlag<bool, 36>;
            32..36 => 1,
            text bare = "{value}";
            syntax signed reuse part;
        }
        case { use Uncached; 0..32 => value: Imm, 32..36 => (4 - 2 * Swapped) }
        case { use Uncached; use HalfMarks<All>; 0..6 => value: UReg<1>, 32..36 => (14 + Swapped) }
        case { use Uncached; use HalfMarks<All>; use InBank<Kind<never, Spaced = 1>, Swapped>; }
        case { use Uncached; use HalfMarks<All>; use InBuffer<Kind<never, Spaced = 1>, Swapped>; }
    }

    format HalfA<Abs = bool> {
        use Alu;
        24..32 ++ 122 ++ 109 ++ 72..76 ++ 86 => a: read HalfSlot<0, Abs>,
    }

    format HalfAb<T, Late = 0, Abs = bool> {
        use HalfA<Abs>;
        32..64 ++ 9..12 ++ 91 ++ (123 + Late) ++ 109 ++ 86 => b: read HalfSource<T.Imm, Late>,
    }

    /// `d = a + b`. With `.F32` it adds one half of each, and gives a float.
    format Hadd2<T, Abs = bool>: 128 {
        use HalfAb<T, 1, Abs>; use D; use HalfType<T>; use Ftz; use Saturated;
        syntax head format ftz sat " {d}, {a}, {b}";
    }
    Hadd2 {
        0x030 => hadd2<Halves> = "HADD2",
        0x030 => hadd2_bf16<Brains> = "HADD2",
        0x030 => hadd2_f32<Widened<Float16>, none> = "HADD2",
    }

    /// `d = a * b`.
    format Hmul2<T>: 128 {
        use HalfAb<T>; use D; use HalfType<T>; use Flushed; use Saturated;
        syntax head format denormals sat " {d}, {a}, {b}";
    }
    Hmul2 { 0x032 => hmul2<Halves> = "HMUL2", 0x032 => hmul2_bf16<Brains> = "HMUL2" }

    format Clamped<Relu> {
        79 => (Relu),
        if (Relu) {
            /// A condition that nvdisasm shows only with `.RELU`.
            87..91 => condition: read Condition<Pred> = 7,
            builder "_relu";
            text rest = ".RELU {d}, {a}, {b}, {c}" [", {condition}"];
        } else {
            use Saturated;
            text rest = sat " {d}, {a}, {b}, {c}";
        }
    }

    /// `d = a * b + c`.
    format Hfma2Form<T, Relu, Swapped>: 128 {
        use HalfA; use D; use HalfType<T>; use Flushed<Denormals>; use Clamped<Relu>;
        if (Swapped) {
            64..72 ++ 123 ++ 109 ++ 84 ++ 83 ++ 81..83 ++ 86 => b: read HalfSlot<1>,
            32..64 ++ 9..12 ++ 91 ++ 124 ++ 109 ++ 86 => c: read HalfSource<T.Imm, 1, 0>,
        } else {
            32..64 ++ 9..12 ++ 91 ++ 123 ++ 109 ++ 86 => b: read HalfSource<T.Imm, 0, 1, 1>,
            64..72 ++ 124 ++ 109 ++ 84 ++ 83 ++ 81..83 ++ 86 => c: read HalfSlot,
        }
        syntax head format denormals rest;
    }
    family Hfma2<T> { Hfma2Form<T, 0, 0>, Hfma2Form<T, 0, 1>, Hfma2Form<T, 1, 0>, Hfma2Form<T, 1, 1> }
    Hfma2 {
        0x031 => hfma2<Halves> = "HFMA2",
        0x031 => hfma2_bf16<Brains> = "HFMA2",
        0x031 => hfma2_f32<Widened<Float16Pair>> = "HFMA2",
    }

    /// `d = a * b + c`, on the tensor cores' pipe. It has no swizzles.
    format Hfma2MmaForm<T, Relu, Swapped>: 128 {
        use Alu; use D; use A<F32>; use HalfType<T>; use Flushed; use Clamped<Relu>;
        if (Swapped) {
            64..72 ++ 123 ++ 109 ++ 84 ++ 83 => b: read Slot<F32, Fixed>,
            32..64 ++ 9..12 ++ 91 ++ 124 ++ 109 => c: read Source<Kind<T.Imm, Neg = bool, Abs = bool>, Fixed, 1, 0>,
        } else {
            use B<Kind<T.Imm, Neg = bool, Abs = bool>>;
            64..72 ++ 124 ++ 109 ++ 84 ++ 83 => c: read Slot<F32, Fixed>,
        }
        syntax head ".MMA" format denormals rest;
    }
    family Hfma2Mma<T> { Hfma2MmaForm<T, 0, 0>, Hfma2MmaForm<T, 0, 1>, Hfma2MmaForm<T, 1, 0>, Hfma2MmaForm<T, 1, 1> }
    Hfma2Mma { 0x035 => hfma2_mma<Halves> = "HFMA2", 0x035 => hfma2_mma_bf16<Brains> = "HFMA2" }

    format HalfComparison<T> {
        use HalfAb<T, 1>; use HalfType<T, 65>; use Ftz; use Combined<Pred, 69>;
        76..80 => compare: FloatCompare given(0),
    }

    /// Compares pairs, and gives a mask for each.
    format Hset2<T>: 128 {
        use HalfComparison<T>; use D;
        /// Gives 1.0 for true.
        71 => as_float: bool,
        syntax head format as_float(".BF") ".{compare}" ftz ".{combine} {d}, {a}, {b}, {condition}";
    }
    Hset2 { 0x033 => hset2<Halves> = "HSET2", 0x033 => hset2_bf16<Brains> = "HSET2" }

    /// Compares pairs, and gives a predicate for each.
    format Hsetp2<T>: 128 {
        use HalfComparison<T>; use TwoResults;
        /// Gives whether both hold.
        71 => both: bool,
        syntax head format ".{compare}" both(".H_AND") ftz ".{combine} {p}, {q}, {a}, {b}, {condition}";
    }
    Hsetp2 { 0x034 => hsetp2<Halves> = "HSETP2", 0x034 => hsetp2_bf16<Brains> = "HSETP2" }

    /// The minima if `minimum` holds, else the maxima. One form also says whether each is from `a`.
    format Hmnmx2<T, Reports>: 128 {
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
        0x040 => hmnmx2<Halves, 0> = "HMNMX2",
        0x040 => hmnmx2_bf16<Brains, 0> = "HMNMX2",
        0x040 => hmnmx2_is_a<Halves, 1> = "HMNMX2",
        0x040 => hmnmx2_bf16_is_a<Brains, 1> = "HMNMX2",
    }

    /// The minima or maxima of three pairs.
    format Vhmnmx<T>: 128 {
        use HalfAb<T>; use D; use HalfType<T>; use FloatExtremum;
        64..72 ++ 124 ++ 109 ++ 84 ++ 83 ++ 76..78 ++ 86 => c: read HalfSlot,
        syntax head format kind " {d}, {a}, {b}, {c}, {minimum}";
    }
    Vhmnmx { 0x047 => vhmnmx<Halves> = "VHMNMX", 0x047 => vhmnmx_bf16<Brains> = "VHMNMX" }
} }
