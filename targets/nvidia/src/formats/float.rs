//! Single- and double-precision arithmetic.

isa_core::part! { #[doc(hidden)] pub nvidia_float {
    /// How a result is rounded: to nearest, down, up, or toward zero.
    modifier Round: 2 { #[default] Rn "RN", Rm "RM", Rp "RP", Rz "RZ" }

    /// What a product does with denormals. `Fmz` also makes zero times anything zero; `Oob` is for `HFMA2` only.
    modifier Denormals: 2 { #[default] Keep "NOFTZ", Fmz "FMZ", Ftz "FTZ", Oob "OOB" }

    /// A factor for a product.
    modifier Scale: 3 { D8 = 1, D4, D2, #[default] One "M1", M2, M4, M8 }

    format Ftz {
        /// Flushes denormals to zero.
        80 => ftz: bool,
        text ftz = ftz(".FTZ");
    }

    format Rounded {
        /// The rounding.
        78..80 => round: Round,
        text round = [".{round}"];
    }

    format Saturated {
        /// Clamps the result to between 0 and 1.
        77 => sat: bool,
        text sat = sat(".SAT");
    }

    format Flushed<Modes = Denormals except(Oob)> {
        /// What happens to denormals.
        76 ++ 80 => denormals: Modes = 0,
        text denormals = [".{denormals}"];
    }

    // sm_120a has most instructions on floats in the uniform datapath too.
    format OnFloats<On, Pipe: Unit = Unit::Fma> {
        if (On.uniform) { is unit = Unit::UniformFloat; } else { is unit = Pipe; }
    }

    /// `d = a + b`.
    format Fadd: 128 {
        use Alu; use D; use A<F32>; use B<F32, Late = true>; use Ftz; use Rounded; use Saturated;
        syntax head ftz round sat " {d}, {a}, {b}";
        is unit = Unit::Fma;
    }
    Fadd { 0x021 => fadd = "FADD" }

    /// `d = a + b`, in the uniform datapath.
    format UfaddForm<Swapped: bool>: 128 {
        use Alu<Uniform>; use D<Uniform>; use A<F32, Uniform>; use LastB<F32, Uniform, Swapped>;
        use Ftz; use Rounded; use Saturated; use OnFloats<Uniform>;
        syntax head ftz round sat " {d}, {a}, {b}";
    }
    family Ufadd { UfaddForm<Swapped = false>, UfaddForm<Swapped = true> }
    Ufadd { #[on(sm120)] 0x054 => ufadd = "UFADD" }

    /// `d = a * b`.
    format Fmul<On>: 128 {
        use Dab<F32, F32, On>; use Flushed; use Rounded; use Saturated; use OnFloats<On>;
        /// A factor for the result.
        84..87 => scale: Scale,
        syntax head denormals [".{scale}"] round sat " {d}, {a}, {b}";
    }
    Fmul { 0x020 => fmul<Fixed> = "FMUL", #[on(sm120)] 0x056 => ufmul<Uniform> = "UFMUL" }

    /// `d = a * b + c`, rounded once.
    format FfmaForm<On, Swapped: bool>: 128 {
        use Dabc<F32, F32, F32, On, Swapped>; use Flushed; use Rounded; use Saturated; use OnFloats<On>;
        syntax head denormals round sat " {d}, {a}, {b}, {c}";
    }
    family Ffma<On> { FfmaForm<On, Swapped = false>, FfmaForm<On, Swapped = true> }
    Ffma { 0x023 => ffma<Fixed> = "FFMA", #[on(sm120)] 0x055 => uffma<Uniform> = "UFFMA" }

    format FloatExtremum<On = Fixed> {
        use Ftz;
        /// Gives NaN if a source is one.
        81 => nan: bool,
        /// Compares magnitudes, and gives the result the product's sign.
        #[not(sm80)]
        82 => xor_sign: bool,
        87..91 => minimum: read Condition<On.Pred>,
        text kind = ftz nan(".NAN") xor_sign(".XORSIGN");
    }

    /// The minimum if `minimum` holds, else the maximum. One form also says whether that is `a`.
    format Fmnmx<On, Reports: bool = false>: 128 {
        use Dab<F32, F32, On>; use FloatExtremum<On>; use OnFloats<On, Unit::Alu>;
        65 => (Reports),
        if (Reports) { 66..69 => p: write On.Pred, syntax head kind ".IS_A {d}, {p}, {a}, {b}, {minimum}"; }
        else { syntax head kind " {d}, {a}, {b}, {minimum}"; }
    }
    Fmnmx {
        0x009 => fmnmx<Dual> = "FMNMX",
        #[not(sm8x)] 0x009 => fmnmx_is_a<Dual, Reports = true> = "FMNMX",
        #[on(sm120)] 0x050 => ufmnmx<Uniform> = "UFMNMX",
        #[on(sm120)] 0x050 => ufmnmx_is_a<Uniform, Reports = true> = "UFMNMX",
    }

    /// The signs of the two sources in one thread of a quad: positive, negative or zero.
    modifier QuadSigns: 2 { Pp "PP", Pn "PN", Np "NP", Zp "ZP" }

    /// An addition whose signs differ among the threads of a quad.
    format Fswzadd: 128 {
        use Op<Fixed>; use D; use A<Plain>; use Ftz; use Rounded;
        64..72 ++ 124 ++ 109 ++ 75 ++ 74 => b: read Slot<Plain, Fixed>,
        38..40 => first: QuadSigns,
        36..38 => second: QuadSigns,
        34..36 => third: QuadSigns,
        32..34 => fourth: QuadSigns,
        /// Treats the quad as not divergent.
        77 => ndv: bool,
        text quad = ndv(".NDV");
        #[on(sm120)] {
            /// With `ndv`, makes that `.DXY`.
            81 => dxy: bool,
            when (ndv == 1 || dxy == 0) "`.DXY` needs `ndv`";
            text quad = (ndv = 1, dxy = 1 => ".DXY" | dxy = 0 => ndv(".NDV"));
        }
        syntax head ftz round quad " {d}, {a}, {b}, " glued("{first}{second}{third}{fourth}");
        is unit = Unit::OtherFixed;
        is reuses_b_as_c;
    }
    Fswzadd { 0x822 => fswzadd = "FSWZADD" }

    /// Whether `a / b` needs the slow path.
    format Fchk: 128 {
        use Alu<Variable>; use A<F32, Variable>; use B<F32, Variable>;
        81..84 => p: write Pred,
        syntax head " {p}, {a}, {b}";
        is unit = Unit::FloatCheck;
    }
    Fchk { 0x102 => fchk = "FCHK" }

    /// A function of the multi-function unit.
    modifier MufuFunction: 4 {
        Cos "COS", Sin "SIN", Ex2 "EX2", Lg2 "LG2", Rcp "RCP", Rsq "RSQ", Sqrt = 8 "SQRT", Tanh "TANH",
    }

    /// Approximates a function.
    format Mufu<K, TypeCode>: 128 {
        use Db<K, Variable>;
        72..74 => (TypeCode),
        74..78 => function: MufuFunction,
        text suffix = "";
        syntax head ".{function}" suffix " {d}, {b}";
        is unit = Unit::Function;
    }
    Mufu {
        0x108 => mufu<F32, TypeCode = 0> = "MUFU",
        0x108 => mufu_f16<OneHalf<Float16>, TypeCode = on(sm8x: 2, _: 1)> = "MUFU" { text suffix = ".F16"; },
        #[not(sm8x)]
        0x108 => mufu_bf16<OneHalf<BFloat16>, TypeCode = 2> = "MUFU" { text suffix = ".BF16"; },
    }

    /// Approximates a function on the high half of a double.
    format Mufu64: 128 {
        use Db<Float<Float64>, Variable>;
        syntax head function " {d}, {b}";
        is unit = Unit::Function;
    }
    Mufu64 {
        0x108 => mufu_rcp64h = "MUFU" { 74..78 => 6, text function = ".RCP64H"; },
        0x108 => mufu_rsq64h = "MUFU" { 74..78 => 7, text function = ".RSQ64H"; },
    }

    /// `d = a + b`, for doubles.
    format DaddForm<Swapped: bool>: 128 {
        use Alu<Doubles>; use D<Count = 2>; use A<F64, Doubles>; use LastB<F64, Doubles, Swapped>; use Rounded;
        syntax head round " {d}, {a}, {b}";
        is unit = Unit::Double;
    }
    family Dadd { DaddForm<Swapped = false>, DaddForm<Swapped = true> }
    Dadd { 0x029 => dadd = "DADD" }

    /// `d = a * b`, for doubles.
    format Dmul: 128 {
        use Dab<F64, F64, Doubles, Count = 2>; use Rounded; syntax head round " {d}, {a}, {b}";
        is unit = Unit::Double;
    }
    Dmul { 0x028 => dmul = "DMUL" }

    /// `d = a * b + c`, for doubles.
    format DfmaForm<Swapped: bool>: 128 {
        use Dabc<F64, F64, F64, Doubles, Swapped, Count = 2>; use Rounded;
        syntax head round " {d}, {a}, {b}, {c}";
        is unit = Unit::Double;
    }
    family Dfma { DfmaForm<Swapped = false>, DfmaForm<Swapped = true> }
    Dfma { 0x02b => dfma = "DFMA" }
} }
