//! The integer instructions that Blackwell adds: on sm_120a for 64 bits and for four bytes, on sm_100a with an xor.

isa_core::part! { integer {
    #[on(sm120)] {
        /// `d = a + b`.
        format Iadd<Count, Extended: bool = false, K = Addend<if(Count == 2: i32, _: Signed32), Extended, Count>>: 128 {
            use Dab<K, K, Count = Count>; use CarryOut<Fixed>; use CarryIn<Fixed, Extended>;
            73 => (Count == 2),
            if (Count == 2) { text size = ".64"; } else { text size = ""; }
            is unit = if(Count == 2: Unit::LongAlu, _: Unit::DualAlu);
            syntax head size extended " {d}" carry_out ", {a}, {b}" carry_in;
        }
        Iadd {
            0x035 => iadd<Count = 1> = "IADD",
            0x035 => iadd_x<Count = 1, Extended = true> = "IADD",
            0x035 => iadd_64<Count = 2> = "IADD",
            0x035 => iadd_64_x<Count = 2, Extended = true> = "IADD",
        }

        /// The elements of an addition.
        modifier Addends: 3 { #[default] U32 "32", U16x2 "16x2", S32, S16x2, U8x4, S8x4 }

        /// `d = a + b`, whole or in parts.
        format PartedAdd<On>: 128 {
            use Dab<Negatable<never>, Negatable<b32>, On>;
            /// The elements.
            73..76 => addends: Addends,
            /// Saturates instead of wrapping.
            80 => sat: bool,
            syntax head (".{addends}" | input "") sat(".ISAT") " {d}, {a}, {b}";
        }
        PartedAdd { 0x036 => viadd<Dual> = "VIADD", 0x049 => uviadd<Uniform> = "UVIADD" }

        /// The minimum if `minimum` holds, else the maximum.
        format ChainedMnmx<On, Long: bool = false>: 128 {
            use Alu<On>; use D<On, Count = (1 + Long)>; use A<Plain<(1 + Long)>, On>; use Signedness;
            74 => (Long),
            if (Long) { use LongSignedness<On>; use B<LongInt, On>; } else { use SignedB<On>; }
            /// The first of two results that ptxas is not seen to use.
            81..84 => p: write On.Pred = Always,
            /// The second.
            84..87 => q: write On.Pred = Always,
            87..91 => minimum: read Condition<On.Pred>,
            /// A second condition, which ptxas leaves false.
            77..81 => condition: read Condition<On.Pred> = Never,
            syntax head unsigned " {p}, {q}, {d}, {a}, {b}, {minimum}, {condition}";
        }
        ChainedMnmx {
            0x017 => imnmx<Dual> = "IMNMX",
            0x017 => imnmx_64<Fixed, Long = true> = "IMNMX",
            0x085 => uimnmx<Uniform> = "UIMNMX",
            0x085 => uimnmx_64<Uniform, Long = true> = "UIMNMX",
        }

        /// `d = condition ? a : b`, for 64 bits.
        format LongSel<On, WithUniform: bool = On.uniform>: 128 {
            use Op<On, WithUniform>; use D<On, Count = 2>; use A<Plain<2>, On>;
            87..91 => condition: read Condition<On.Pred>,
            syntax head ".64 {d}, {a}, {b:#x}, {condition}";
            is transfer = Transfer::FromEither;
            if (!On.uniform) { is unit = Unit::LongAlu; }
        }
        LongSel {
            0x607 => sel_64<Fixed> = "SEL" { 32..40 ++ 123 ++ 109 ++ 63 ++ 62 => b: read Slot<Plain<2>, Fixed> },
            0x407 => sel_64<Fixed> = "SEL" { 32..65 => b: i33 },
            0xe07 => sel_64<Fixed, WithUniform = true> = "SEL" { 32..40 => b: read UReg<2> },
            0xc87 => usel_64<Uniform> = "USEL" { 32..40 => b: read UReg<2> },
            0x487 => usel_64<Uniform> = "USEL" { 32..65 => b: i33 },
        }

        /// Copies 64 bits.
        format LongMov<On, WithUniform: bool = On.uniform>: 128 {
            use Op<On, WithUniform>; use D<On, Count = 2>;
            text size = ".64";
            syntax head size " {d}, {b:#x}";
            if (On.uniform) { is unit = Unit::UniformMove; } else { is unit = Unit::LongAlu; }
        }
        LongMov {
            0x202 => mov_64<Fixed> = "MOV" {
                32..40 ++ 123 ++ 109 ++ 63 ++ 62 => b: read Slot<Plain<2>, Fixed>, 72..76 => 15, 80 => 1,
                is transfer = Transfer::FromB;
            },
            0x402 => mov_64<Fixed> = "MOV" { 24..88 => b: b64 },
            0xc02 => mov_64<Fixed, WithUniform = true> = "MOV" {
                32..40 => b: read UReg<2>, 72..76 => 15, 80 => 1, is transfer = Transfer::FromB;
            },
            0xc82 => umov_64<Uniform> = "UMOV" { 32..40 => b: read UReg<2>, 80 => 1, is transfer = Transfer::FromB; },
            0x482 => umov_64<Uniform> = "UMOV" { 24..88 => b: b64 },
            0x554 => mov64iur<Fixed> = "MOV64IUR" { 24..88 => b: b64, text size = ""; is unit = Unit::OtherFixed; },
            0xf54 => mov64iur<Fixed, WithUniform = true> = "MOV64IUR" {
                32..40 => b: read UReg<2>, text size = ""; is unit = Unit::OtherFixed;
            },
        }
    }

    /// Keeps a uniform register in a general one, for `R2UR.FILL`.
    format Spill: 128 {
        use Op<Dual, WithUniform = true>; use D;
        32..40 => b: read UReg<1>,
        72..76 => 15,
        88 => 1,
        syntax head ".SPILL {d}, {b}";
        is transfer = Transfer::FromB;
    }
    Spill { 0xc02 => mov_spill = "MOV" }

    #[on(sm100)] {
        /// A sum of `a` and `b`, and an xor with `c`. ptxas is not seen to use it.
        format IaddXor<Extended: bool = false, K = Addend<Signed32, Extended>>: 128 {
            use Dabc<K, K, Plain>; use CarryOut<Fixed>; use CarryIn<Fixed, Extended>;
            76 => 1,
            syntax head extended ".XOR {d}, {carry_out}, {a}, {b}, {c}" carry_in;
        }
        IaddXor { 0x010 => iadd_xor = "IADD", 0x010 => iadd_xor_x<Extended = true> = "IADD" }

        /// The same for a product.
        format ImulXorForm<Count, Swapped: bool>: 128 {
            use Dabc<Plain, Int, if(Count == 2: Plain<2>, _: Int), Fixed, Swapped, Count>; use Signedness;
            76 => 1,
            if (Count == 2) { text size = ".WIDE"; is unit = Unit::Wide; } else { text size = ""; is unit = Unit::Fma; }
            syntax head size ".XOR" unsigned " {d}, {a}, {b}, {c}";
        }
        family ImulXor<Count> { ImulXorForm<Count, Swapped = false>, ImulXorForm<Count, Swapped = true> }
        ImulXor { 0x024 => imul_xor<Count = 1> = "IMUL", 0x025 => imul_wide_xor<Count = 2> = "IMUL" }

        /// What `CREDUX` looks for.
        modifier Extreme: 2 { Max "MAX", MaxAbs "MAXABS", Min "MIN", MinAbs "MINABS" }

        /// The type of its values.
        modifier Reduced: 2 { #[default] U32, S32, F32 }

        /// Reduces `a` across the warp, with fixed latency.
        format Credux: 128 {
            use Op<Fixed>; use D<Uniform>; use A<Plain>;
            78..80 => extreme: Extreme,
            /// The type.
            73..75 => reduced: Reduced,
            /// Gives NaN if a value is one.
            77 => nan: bool,
            syntax head ".{extreme}" [".{reduced}"] nan(".NAN") " {d}, {a}";
            is unit = Unit::Reduction;
        }
        Credux { 0x2cc => credux = "CREDUX" }
    }
} }
