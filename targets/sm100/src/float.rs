//! The arithmetic on floats that Blackwell adds: on mixed types, and on sm_100a on pairs and on quads.

isa_core::part! { float {
    let Unlisted = Float<never>;

    /// A register of which a half is taken.
    layout HalfOf<On>: 13 {
        case {
            if (On.uniform) { 0..8 => value: UReg<1> } else { 0..8 => value: Reg<1> }
            use ReuseFlag<On.reuses, At = 8>; use Signs<F32, NegAt = 10, AbsAt = 11>;
            12 => high: bool,
            .. => ignored,
            if (On.uniform) { text bare = "{value}" high(".H1"); syntax signed; }
            else { text bare = "{value}"; syntax signed reuse high(".H1"); }
        }
    }

    format OfHalves<On> {
        use D<On>; use Rounded; use Saturated; use OnFloats<On>;
        24..32 ++ 122 ++ 109 ++ 72 ++ 73 ++ 83 => a: read HalfOf<On>,
        81 => 1,
        /// Makes the halves bf16.
        82 => bf16: bool,
        text start = head bf16(".BF16") round sat " {d}, {a}";
    }

    /// Adds a half and a float.
    format Fhadd<On>: 128 {
        use Alu<On>; use OfHalves<On>;
        if (On.uniform) { use LastB<F32, On, Swapped = false>; } else { use B<Unlisted, Late = true>; }
        syntax start ", {b}";
    }
    Fhadd { 0x021 => fhadd<Fixed> = "FHADD", #[on(sm120)] 0x054 => ufhadd<Uniform> = "UFHADD" }

    /// Adds a product of halves and a float.
    format Fhfma<On, OnB = On, OnC = On>: 128 {
        use Op<On, WithUniform = (OnB.uniform || OnC.uniform)>; use OfHalves<On>;
        if (OnC.uniform && !On.uniform) {
            64..72 ++ 123 ++ 109 ++ 75 ++ 74 ++ 84 => b: read HalfOf<OnB>,
            32..40 ++ 124 ++ 109 ++ 63 ++ 62 => c: read Slot<F32, OnC>,
        } else {
            32..40 ++ 123 ++ 109 ++ 63 ++ 62 ++ 84 => b: read HalfOf<OnB>,
            64..72 ++ 124 ++ 109 ++ 75 ++ 74 => c: read Slot<F32, OnC>,
        }
        syntax start ", {b}, {c}";
    }
    Fhfma {
        0x223 => fhfma<Fixed> = "FHFMA",
        0xc23 => fhfma<Fixed, OnB = Uniform> = "FHFMA",
        0xe23 => fhfma<Fixed, OnC = Uniform> = "FHFMA",
        #[on(sm120)] 0x255 => ufhfma<Uniform> = "UFHFMA",
    }

    #[on(sm100)] {
        /// The minimum of three if `minimum` holds, else the maximum.
        format Fmnmx3: 128 {
            use Dabc<F32, F32, F32>; use Ftz;
            /// Gives NaN if a source is one.
            81 => nan: bool,
            87..91 => minimum: read Condition<Pred>,
            syntax head ftz nan(".NAN") " {d}, {a}, {b}, {c}, {minimum}";
        }
        Fmnmx3 { 0x076 => fmnmx3 = "FMNMX3" }

        // Two registers are two floats, and one is the same float twice.
        format PairLanes<Count, At> {
            if (Count == 2) {
                (At) => swapped: bool, (At + 1) => 0,
                text lanes = (swapped = 1 => ".F32x2.LO_HI" | ".F32x2.HI_LO") np(".NP");
            } else {
                (At)..(At + 2) => 2,
                text lanes = ".F32" np(".NP");
            }
            (At + 2) => np: bool,
        }

        format PairInSlot<Count> {
            0..8 => value: Reg<Count>,
            use ReuseFlag<Reuses = true, At = 8>; use Signs<F32, NegAt = 10, AbsAt = 11>; use PairLanes<Count, At = 12>;
            .. => ignored,
            text bare = "{value}";
            syntax signed reuse lanes;
        }

        /// A pair of floats that can only be in registers.
        layout PairSlot: 15 { case { use PairInSlot<2>; } case { use PairInSlot<1>; } }

        format PairInRegisters<Count> {
            0..8 => value: Reg<Count>,
            32..36 => 1,
            use ReuseFlag<Reuses = true, At = 36>; use Signs<F32, NegAt = 31, AbsAt = 30>;
            use PairLanes<Count, At = 38>;
            .. => ignored,
            text bare = "{value}";
            syntax signed reuse lanes;
        }

        format PairInUniform<Count, Swapped: bool> {
            use Uncached; use InUniform<Count, Swapped>;
            use Signs<F32, NegAt = 31, AbsAt = 30>; use PairLanes<Count, At = 38>;
            text bare = "{value}" lanes;
            syntax signed;
        }

        /// A pair of floats in the wide source.
        layout PairSource<Swapped: bool = false, Registers: bool = true>: 41 {
            case { require (Registers); use PairInRegisters<2>; }
            case { require (Registers); use PairInRegisters<1>; }
            case {
                use Uncached; use Immediate<Float32, Swapped>;
                35 => 0, 38..40 => 2, 40 => np: bool,
                syntax "{value}" np(".NP");
            }
            case { use PairInUniform<2, Swapped>; }
            case { use PairInUniform<1, Swapped>; }
        }

        format OnPairs {
            use Alu; use D<Count = 2>; use Rounded;
            24..32 ++ 122 ++ 109 ++ 72..74 ++ 81..84 => a: read PairSlot,
            is unit = Unit::PairFma;
        }
        format PairB { 32..64 ++ 9..12 ++ 91 ++ 123 ++ 109 ++ 87..89 ++ 0b0 => b: read PairSource }

        /// `d = a + b`, twice.
        format Fadd2: 128 {
            use OnPairs; use Ftz;
            32..64 ++ 9..12 ++ 91 ++ 124 ++ 109 ++ 84..87 => b: read PairSource<Swapped = true>,
            syntax head ftz round " {d}, {a}, {b}";
            is reuses_b_as_c;
        }
        Fadd2 { 0x04b => fadd2 = "FADD2" }

        /// `d = a * b`, twice.
        format Fmul2: 128 { use OnPairs; use PairB; use Flushed; syntax head denormals round " {d}, {a}, {b}"; }
        Fmul2 { 0x04a => fmul2 = "FMUL2" }

        /// `d = a * b + c`, twice.
        format Ffma2Form<Swapped: bool>: 128 {
            use OnPairs; use Flushed;
            if (Swapped) {
                64..72 ++ 123 ++ 109 ++ 75 ++ 74 ++ 87..89 ++ 0b0 => b: read PairSlot,
                32..64 ++ 9..12 ++ 91 ++ 124 ++ 109 ++ 84..87 => c: read PairSource<Swapped = true, Registers = false>,
            } else {
                use PairB;
                64..72 ++ 124 ++ 109 ++ 75 ++ 74 ++ 84..87 => c: read PairSlot,
            }
            syntax head denormals round " {d}, {a}, {b}, {c}";
        }
        family Ffma2 { Ffma2Form<Swapped = false>, Ffma2Form<Swapped = true> }
        Ffma2 { 0x049 => ffma2 = "FFMA2" }
    }
} }
