//! The extended math unit, and the steps of IEEE-exact division and square root.

isa_core::part! { math {
    /// A function of one argument.
    modifier MathFunction: 4 {
        Inv = 1 "inv", Log "log", Exp "exp", Sqrt "sqrt" / "sqt", Rsq "rsq" / "rsqt", Sin "sin", Cos "cos",
    }

    format Extends {
        is engine = Engine::Math;
        rule (compacted == 0) "`math` has no compact form";
        rule (dst.ty != Type::BF) "this instruction has no `bf` type";
    }

    format Function1 {
        use Writes<Order = OutOfOrder>;
        use Extends;
        92..96 => function: MathFunction,
        #[on(Brw)] text function = " {function}";
        #[on(Iga)] text function = ".{function}";
    }

    /// A function of a register.
    format MathRegister: 128 {
        use Function1;
        46..48 => 0,
        40..44 ++ 64..88 ++ 44..46 => src0: read Regioned<Arithmetic> covers(1 << size),
        is has_regions;
        rule (src0.ty != Type::BF) "this instruction has no `bf` type";
        /// The second source, which no function reads. Mesa gives it a type and a region.
        88..92 ++ 96..122 => src1: Regioned<Arithmetic> covers(1 << size) = 0,
        #[on(Brw)] syntax head "{src0} {src1}" options;
        use FirstScalar;
        #[on(Iga)] syntax head "{src0}" scalars exact([" {src1}"]) options;
    }

    /// A function of an immediate.
    format MathImmediate: 128 {
        use Function1;
        46..48 => 1,
        40..44 ++ 96..128 => src0: Imm,
        #[on(Brw)] syntax head "{src0} null<0,1,0>UB" options;
        #[on(Iga)] syntax head "{src0}" options;
    }

    family Math { MathRegister, MathImmediate }
    Math {
        /// A transcendental function, a reciprocal or a root. Logarithms and powers are to the base 2.
        0x38 => math,
    }

    /// An accumulator that holds the extra bits of an intermediate result.
    modifier Mme: 4 {
        Mme0 "mme0", Mme1 "mme1", Mme2 "mme2", Mme3 "mme3", Mme4 "mme4", Mme5 "mme5", Mme6 "mme6", Mme7 "mme7",
        #[default] None "nomme",
    }

    layout Extended<Kind>: 19 {
        case {
            use Modifiers<Kind, At = 17>;
            0..4 => ty: Type except(BF),
            9..17 ++ 4 => register: Grf + 256 covers(crate::extents::packed(outer, ty)),
            5..9 => mme: Mme,
            syntax sign "{register}.{mme}:{ty}";
        }
    }

    // The regions are not in the text. They are `<0;1,0>` for one channel, and `<1;1,0>` otherwise.
    format Refines<Scalar: bool> {
        use Computes<Order = OutOfOrder>;
        use Extends;
        shared 22..24 "a predicate and a condition must use the same flag";
        /// The flag that tells which channels are finished.
        22..24 => early_out: write Flag from(channel / 4) covers(crate::extents::flag_halves(size, channel)),
        keeps early_out if (!crate::extents::fills_flag(size, channel));
        46..50 => 0b0100, 35 => 0,
        36..40 ++ 50..55 ++ 56..64 ++ 0b00 => dst: write Extended<Unmodified> covers(1 << size),
        40..44 ++ 66..71 ++ 72..80 ++ 44..46 => src0: read Extended<Arithmetic> covers(1 << size),
        64..66 => 0, 80..84 => 0, 84..88 => (!Scalar),
        when ((size == Simd::S1) == Scalar);
        #[on(Brw)] text head = guard "{mnemonic}" saturate(".sat") debug function ".{early_out}({size}) {dst} ";
        #[on(Iga)] text head = guard "{mnemonic}" function width " (eo){early_out} " saturate("(sat)") "{dst} ";
    }

    /// The first step of a division.
    format Invm<Scalar: bool>: 128 {
        use Refines<Scalar>;
        92..96 => 14,
        use ExtendedEffects<Sources = 2>;
        88..92 ++ 98..103 ++ 104..112 ++ 120..122 => src1: read Extended<Arithmetic> covers(1 << size),
        96..98 => 0, 112..116 => 0, 116..120 => (!Scalar),
        #[on(Brw)] text function = " invm";
        #[on(Iga)] text function = ".invm";
        syntax head "{src0} {src1}" options;
    }

    /// The first step of a square root.
    format Rsqtm<Scalar: bool>: 128 {
        use Refines<Scalar>;
        92..96 => 15,
        use ExtendedEffects<Sources = 1>;
        #[on(Brw)] text function = " rsqrtm";
        #[on(Iga)] text function = ".rsqtm";
        syntax head "{src0}" options;
    }

    /// A later step of a division or a square root.
    format Madm: 128 {
        use Computes<Saturates = false>;
        use ExtendedEffects<Sources = 3>;
        shared 39 "three sources and their destination are all floats or all integers";
        36..40 ++ 50..55 ++ 56..64 ++ 0b00 => dst: write Extended<Unmodified> covers(1 << size),
        40..43 ++ 39 ++ 66..71 ++ 72..80 ++ 44..46 => src0: read Extended<Arithmetic> covers(1 << size),
        88..91 ++ 39 ++ 98..103 ++ 104..112 ++ 86..88 => src1: read Extended<Arithmetic> covers(1 << size),
        80..83 ++ 39 ++ 114..119 ++ 120..128 ++ 84..86 => src2: read Extended<Arithmetic> covers(1 << size),
        // The regions, which are always contiguous.
        35 => 0, 43 => 1, 46..49 => 0, 64..66 => 1, 83 => 0, 91 => 1, 96..98 => 1, 112..114 => 1,
        syntax head "{src0} {src1} {src2}" options;
    }

    family Quotient { Invm<Scalar = false>, Invm<Scalar = true> }
    Quotient {
        /// A first approximation of a quotient.
        0x38 => math_invm = "math",
    }
    family Root { Rsqtm<Scalar = false>, Rsqtm<Scalar = true> }
    Root {
        /// A first approximation of a reciprocal square root.
        0x38 => math_rsqtm = "math",
    }
    Madm {
        /// Multiplies and adds, with extended precision.
        0x5d => madm,
    }
}}
