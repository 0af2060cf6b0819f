//! Comparisons, logic on predicates, and selection.

isa_core::part! { #[doc(hidden)] pub nvidia_predicate {
    /// A comparison of integers.
    modifier Compare: 3 { False "F", Lt "LT", Eq "EQ", Le "LE", Gt "GT", Ne "NE", Ge "GE", True "T" }

    /// A comparison of floats. Those that end in `u` also hold for a NaN. Only `DSETP` has `Min` and `Max`.
    modifier FloatCompare: 4 {
        False "F" given UsualComparisons, Min = 0 "MIN" given WithMinAndMax,
        Lt "LT", Eq "EQ", Le "LE", Gt "GT", Ne "NE", Ge "GE", Num "NUM",
        Nan "NAN", Ltu "LTU", Equ "EQU", Leu "LEU", Gtu "GTU", Neu "NEU", Geu "GEU",
        True "T" given UsualComparisons, Max = 15 "MAX" given WithMinAndMax,
    }

    // The contexts of `FloatCompare`.
    let UsualComparisons = 0;
    let WithMinAndMax = 1;

    /// How a comparison's result is combined with a predicate.
    modifier Combine: 2 { #[default] And "AND", Or "OR", Xor "XOR" }

    format Combined<P = Pred, At = 74> {
        /// How the result is combined with `condition`.
        (At)..(At + 2) => combine: Combine,
        /// What the result is combined with.
        87..91 => condition: read Condition<P> = Always,
    }

    format TwoResults<P = Pred> {
        81..84 => p: write P,
        /// The second result.
        84..87 => q: write P = Always,
    }

    // The immediate of an operation on 64 bits has its sign extended.
    let LongInt = Kind<i32, Count = 2>;
    format LongSignedness<On> {
        text unsigned = (unsigned = 1 => ".U64" | ".S64");
        if (!On.uniform) { is unit = Unit::LongCompare; }
    }

    /// Compares integers. The extended form compares high halves, given the result for the low ones.
    format Isetp<On, Extended: bool = false, Long: bool = false>: 128 {
        use Alu<On>; use A<Plain<(1 + Long)>, On>; use Signedness;
        if (Long) { use LongSignedness<On>; use B<LongInt, On>; 80 => 1 } else { use SignedB<On>; }
        use TwoResults<On.Pred>;
        use Combined<On.Pred>;
        72 => (Extended),
        76..79 => compare: Compare,
        text start = head ".{compare}" unsigned ".{combine}";
        if (Extended) {
            68..72 => low: read Condition<On.Pred>,
            syntax start ".EX {p}, {q}, {a}, {b}, {condition}, {low}";
        } else {
            68..72 => Always,
            syntax start " {p}, {q}, {a}, {b}, {condition}";
        }
    }
    Isetp {
        0x00c => isetp<Dual> = "ISETP",
        0x00c => isetp_ex<Dual, Extended = true> = "ISETP",
        0x08c => uisetp<Uniform> = "UISETP",
        0x08c => uisetp_ex<Uniform, Extended = true> = "UISETP",
        #[on(sm120)] {
            0x00c => isetp_64<Fixed, Long = true> = "ISETP",
            0x00c => isetp_64_ex<Fixed, Extended = true, Long = true> = "ISETP",
            0x08c => uisetp_64<Uniform, Long = true> = "UISETP",
            0x08c => uisetp_64_ex<Uniform, Extended = true, Long = true> = "UISETP",
        }
    }

    /// Compares floats.
    format Fsetp<On>: 128 {
        use Alu<On>; use A<F32, On>; use B<F32, On>; use Ftz; use TwoResults<On.Pred>; use Combined<On.Pred>;
        use OnFloats<On, Unit::Alu>;
        76..80 => compare: FloatCompare given(UsualComparisons),
        syntax head ".{compare}" ftz ".{combine} {p}, {q}, {a}, {b}, {condition}";
    }
    Fsetp { 0x00b => fsetp<Dual> = "FSETP", #[on(sm120)] 0x053 => ufsetp<Uniform> = "UFSETP" }

    /// Compares floats, and gives 1.0 or 0.0.
    format Fset<On>: 128 {
        use Dab<F32, F32, On>; use Ftz; use Combined<On.Pred>; use OnFloats<On, Unit::Alu>;
        76..80 => compare: FloatCompare given(UsualComparisons),
        syntax head ".BF.{compare}" ftz ".{combine} {d}, {a}, {b}, {condition}";
    }
    Fset { 0x00a => fset<Dual> = "FSET", #[on(sm120)] 0x052 => ufset<Uniform> = "UFSET" }

    /// Compares doubles.
    format Dsetp: 128 {
        use Alu<Doubles>; use A<F64, Doubles>; use B<F64, Doubles, Late = true>; use TwoResults; use Combined;
        76..80 => compare: FloatCompare given(WithMinAndMax),
        syntax head ".{compare}.{combine} {p}, {q}, {a}, {b}, {condition}";
        is unit = Unit::Double;
    }
    Dsetp { 0x02a => dsetp = "DSETP" }

    /// `d = condition ? a : b`.
    format Sel<On>: 128 {
        use Dab<Plain, Copied, On>;
        87..91 => condition: read Condition<On.Pred>,
        syntax head " {d}, {a}, {b}, {condition}";
        is transfer = Transfer::FromEither;
    }
    Sel { 0x007 => sel<Dual> = "SEL", 0x087 => usel<Uniform> = "USEL" }

    /// `d = condition ? a : b`, for floats.
    format Fsel<On>: 128 {
        use Dab<F32, F32, On>; use Ftz; use OnFloats<On, Unit::Alu>;
        87..91 => condition: read Condition<On.Pred>,
        syntax head ftz " {d}, {a}, {b}, {condition}";
    }
    Fsel { 0x008 => fsel<Dual> = "FSEL", #[on(sm120)] 0x051 => ufsel<Uniform> = "UFSEL" }

    /// A predicate of either kind.
    layout AnyCondition: 5 {
        case { 0 => 0, 1..4 => value: Pred, 4 => not: bool, syntax not("!") "{value}"; }
        case { 0 => 1, 1..4 => value: UPred, 4 => not: bool, syntax not("!") "{value}"; }
    }

    format SecondTable<P> {
        use TwoResults<P>;
        /// The truth table of `q`.
        16..24 => q_table: u8 = 0,
        syntax head ".LUT {p}, {q}, " sources ", {table:#x}, {q_table:#x}";
    }

    /// Any function of three predicates.
    format Plop3<On>: 128 {
        use Op<On>;
        use SecondTable<On.Pred>;
        87..91 => a: read Condition<On.Pred>,
        77..81 => b: read Condition<On.Pred>,
        if (On.uniform) { 68..72 => c: read Condition<UPred> } else { 67..72 => c: read AnyCondition }
        64..67 ++ 72..77 => table: u8,
        text sources = "{a}, {b}, {c}";
    }
    Plop3 { 0x81c => plop3<Fixed> = "PLOP3", 0x89c => uplop3<Uniform> = "UPLOP3" }

    /// Any function of three predicates, of which `Signs` are the sign bits of registers.
    format Plop3Sign<On, Signs>: 128 {
        use Alu<On>;
        use SecondTable<On.Pred>;
        use B<PlainSpaced, On>;
        72..80 => table: u8,
        if (Signs == 3) { use A<Plain, On>; text first = "{a}.SIGN"; }
        else { 87..91 => a: read Condition<On.Pred>, text first = "{a}"; }
        if (Signs == 1) { 68..72 => c: read Condition<On.Pred>, text last = "{c}"; }
        else { use Bc<PlainSpaced, Plain, On>; text last = "{c}.SIGN"; }
        text sources = first ", {b}.SIGN, " last;
    }
    family Plop3Signs<On> { Plop3Sign<On, Signs = 1>, Plop3Sign<On, Signs = 2> + 1, Plop3Sign<On, Signs = 3> + 2 }
    Plop3Signs { 0x01d => plop3_sign<Fixed> = "PLOP3", 0x09d => uplop3_sign<Uniform> = "UPLOP3" }

    format PredicateMask<On, K = Bits> {
        use Alu<On>; use A<Plain, On>;
        if (On.uniform) { 32..64 ++ 9..12 => b: read UniformSource<Bits, RegisterCode = 6>, text file = "UPR"; }
        else { use B<K>; text file = "PR"; }
        /// The byte of the register that holds the predicates.
        76..78 => byte: Byte,
        fix predicates = 0;
    }

    /// Copies the predicates in the mask `b` into a byte of `a`.
    format P2r<On, File>: 128 {
        use PredicateMask<On, K = on(sm8x: Int, _: Bits)>; use D<On>;
        0b000 => predicates: read File,
        syntax head [".{byte}"] " {d}, " file ", {a}, {b}";
    }
    P2r { 0x003 => p2r<Fixed, Pred<7>> = "P2R", 0x083 => up2ur<Uniform, UPred<7>> = "UP2UR" }

    /// Sets the predicates in the mask `b` from a byte of `a`.
    format R2p<On, File>: 128 {
        use PredicateMask<On>;
        0b000 => predicates: write File,
        // All are replaced only if `b` is an immediate with the seven low bits set.
        keeps predicates if (b >> 32 & 7 != 4 || b & 0x7f != 0x7f);
        // The second choice is the immediate 0xff.
        syntax head " " file ", {a}" [".{byte}"] (input ", {b}" | b = 0x4_0000_00ff => "" | ", {b}");
        if (!On.uniform) { is unit = Unit::ToPredicates; }
    }
    R2p { 0x004 => r2p<Fixed, Pred<7>> = "R2P", 0x084 => ur2up<Uniform, UPred<7>> = "UR2UP" }
} }
