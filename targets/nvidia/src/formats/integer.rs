//! Integer arithmetic and bit operations, for threads and for the uniform datapath.
//!
//! Fields that a form does not use hold what ptxas puts there: `RZ`, `PT`, or `!PT` for a carry.

isa_core::part! { #[doc(hidden)] pub nvidia_integer {
    let Negatable<Imm = Signed32, Count = 1> = Kind<Imm, Count, Neg = true>;
    let Invertible<Imm = Signed32, Count = 1> = Kind<Imm, Count, Not = true>;

    // The `.X` forms add a carry, and so they invert a source where the others negate it.
    let Addend<Imm, Extended: bool, Count = 1> = Kind<Imm, Count, Neg = (!Extended), Not = Extended>;

    format Signedness {
        /// Treats the sources as unsigned.
        !73 => unsigned: bool,
        text unsigned = unsigned(".U32");
    }

    format CarryOut<On> {
        /// The predicate that gets the carry.
        81..84 => carry_out: write On.Pred = Always,
        text carry_out = [", {carry_out}"];
    }

    format CarryIn<On, Extended: bool> {
        74 => (Extended),
        if (Extended) {
            87..91 => carry_in: read Condition<On.Pred>,
            text extended = ".X";
            text carry_in = ", {carry_in}";
        } else {
            87..91 => Never,
            text extended = "";
            text carry_in = "";
        }
    }

    /// `d = a + b + c`.
    format Iadd3<On, Extended: bool = false, Imm = Signed32, Count = 1, K = Addend<Imm, Extended, Count>>: 128 {
        use Dabc<K, K, K, On, Count = Count>;
        use CarryOut<On>;
        use CarryIn<On, Extended>;
        /// The predicate that gets the second carry.
        84..87 => second_carry_out: write On.Pred = Always,
        if (Extended) {
            /// The second carry.
            77..81 => second_carry_in: read Condition<On.Pred> = Never,
            text carry_in = ", {carry_in}, {second_carry_in}";
        } else {
            77..81 => Never,
        }
        if (Count == 2) { text size = ".64"; } else { text size = ""; }
        text carries = (exact if (second_carry_out != PT) => ", {carry_out}, {second_carry_out}"
            | carry_out [", {second_carry_out}"]);
        #[on(blackwell)]
        text carries = (", {carry_out}, {second_carry_out}" | input carry_out);
        syntax head size extended " {d}" carries ", {a}, {b}, {c}" carry_in;
    }
    Iadd3 {
        0x010 => iadd3<Fixed> = "IADD3",
        0x010 => iadd3_x<Fixed, Extended = true> = "IADD3",
        0x090 => uiadd3<Uniform> = "UIADD3",
        0x090 => uiadd3_x<Uniform, Extended = true> = "UIADD3",
        0x097 => uiadd3_64<Uniform, Imm = i32, Count = 2> = "UIADD3",
        0x097 => uiadd3_64_x<Uniform, Extended = true, Imm = i32, Count = 2> = "UIADD3",
    }

    /// `d = a + b`, whole or in two halves.
    format Viadd: 128 {
        use Dab<Plain, Negatable<b32>>;
        /// Adds two 16-bit halves.
        73 => packed: bool,
        syntax head packed(".16x2") " {d}, {a}, {b}";
        is unit = Unit::Fma;
    }
    Viadd { #[on(sm90, sm100)] 0x036 => viadd = "VIADD" }

    /// Which half of which shifted value `LEA` adds to `b`.
    enum Shifted {
        /// The low half of `a`.
        Low,
        /// The high half of `c:a`.
        High,
        /// The high half of `a` with its sign extended.
        SignExtended,
    }

    /// `d = (a << shift) + b`. The high forms shift `c:a`, or `a` with its sign extended, and take the high half.
    format Lea<On, Part: Shifted, Extended: bool = false, Swapped: bool = false, K = Addend<b32, Extended>>: 128 {
        if (Part == Shifted::High) {
            if (Swapped) {
                use Alu<On>; use D<On>; use A<K, On>;
                9..12 => 2,
                64..72 ++ 123 ++ 109 ++ 75 ++ 74 => b: read Slot<Plain, On>,
                32..64 => c: b32,
            } else {
                use Dabc<K, K, Plain, On>;
            }
            text sources = ", {a}, {b}, {c:#x}";
        } else {
            use Dab<K, K, On>;
            if (On.uniform) { 64..72 => URZ } else { 64..72 => RZ }
            text sources = ", {a}, {b}";
        }
        use CarryOut<On>;
        use CarryIn<On, Extended>;
        73 => (Part == Shifted::SignExtended),
        75..80 => shift: u5,
        80 => (Part != Shifted::Low),
        if (Part == Shifted::Low) { text kind = extended; }
        if (Part == Shifted::High) { text kind = ".HI" extended; }
        if (Part == Shifted::SignExtended) { text kind = ".HI" extended ".SX32"; }
        syntax head kind " {d}" carry_out sources ", {shift:#x}" carry_in;
    }
    family LeaHigh<On, Extended: bool = false> {
        Lea<On, Shifted::High, Extended>, Lea<On, Shifted::High, Extended, Swapped = true>,
    }
    Lea {
        0x011 => lea<Fixed, Shifted::Low> = "LEA",
        0x011 => lea_x<Fixed, Shifted::Low, Extended = true> = "LEA",
        0x011 => lea_hi_sx32<Fixed, Shifted::SignExtended> = "LEA",
        0x011 => lea_hi_x_sx32<Fixed, Shifted::SignExtended, Extended = true> = "LEA",
        0x091 => ulea<Uniform, Shifted::Low> = "ULEA",
        0x091 => ulea_x<Uniform, Shifted::Low, Extended = true> = "ULEA",
        0x091 => ulea_hi_sx32<Uniform, Shifted::SignExtended> = "ULEA",
        0x091 => ulea_hi_x_sx32<Uniform, Shifted::SignExtended, Extended = true> = "ULEA",
    }
    LeaHigh {
        0x011 => lea_hi<Fixed> = "LEA",
        0x011 => lea_hi_x<Fixed, Extended = true> = "LEA",
        0x091 => ulea_hi<Uniform> = "ULEA",
        0x091 => ulea_hi_x<Uniform, Extended = true> = "ULEA",
    }

    /// Computes an address in a constant bank.
    format Uclea: 128 {
        use Alu<Uniform>;
        use D<Uniform, Count = 2>;
        use CarryOut<Uniform>;
        24..32 => a: read UReg<2>,
        32..64 ++ 9..12 => b: read UniformSource<Kind<u16>, RegisterCode = 6>,
        73..78 => shift: on(blackwell: u5, _: u4),
        syntax head " {d}, {carry_out}, {a}, {b}, {shift:#x}";
        is unit = Unit::OtherFixed;
    }
    Uclea { 0x0bc => uclea = "UCLEA" }

    /// `d = a * b + c`.
    format ImadForm<On, Extended: bool, Swapped: bool>: 128 {
        use Dabc<Plain, Int, Addend<Signed32, Extended>, On, Swapped>;
        use Signedness;
        use CarryIn<On, Extended>;
        81..84 => PT,
        if (Extended || On.uniform) {
            text idiom = "";
        } else {
            9..12 ++ 91 => form: u4 view,
            32..64 => wide: u32 view,
            64..72 => third: u8 view,
            text idiom = (if (idioms::is_move(form, a.value, wide, third, hint * control.yields)) => ".MOV"
                | if (idioms::is_add(form, wide, hint * control.yields)) => ".IADD"
                | if (idioms::is_shift(form, wide, third, hint * control.yields)) => ".SHL"
                | "");
        }
        syntax head idiom unsigned extended " {d}, {a}, {b}, {c}" carry_in;
        if (!Extended) { is transfer = Transfer::FromAddend; }
        if (!On.uniform) { is unit = Unit::Fma; }
    }
    family Imad<On, Extended: bool = false> {
        ImadForm<On, Extended, Swapped = false>, ImadForm<On, Extended, Swapped = true>,
    }
    Imad {
        0x024 => imad<Fixed> = "IMAD",
        0x024 => imad_x<Fixed, Extended = true> = "IMAD",
        0x0a4 => uimad<Uniform> = "UIMAD",
        0x0a4 => uimad_x<Uniform, Extended = true> = "UIMAD",
    }

    /// `a * b + c` in 64 bits: all of it, or its high half.
    format ImadWideForm<On, Extended: bool = false, High: bool = false, Swapped: bool = false>: 128 {
        use Dabc<Plain, Int, Addend<never, Extended, Count = 2>, On, Swapped, Count = (2 - High)>;
        use Signedness;
        if (!Swapped) { use SignedB<On>; }
        use CarryOut<On>;
        use CarryIn<On, Extended>;
        if (High) { text size = ".HI"; } else { text size = ".WIDE"; }
        syntax head size unsigned extended " {d}" carry_out ", {a}, {b}, {c}" carry_in;
        if (!On.uniform) { is unit = Unit::Wide; }
    }
    family ImadWide<Extended: bool = false, High: bool = false> {
        ImadWideForm<Fixed, Extended, High>, ImadWideForm<Fixed, Extended, High, Swapped = true>,
    }
    ImadWide {
        0x025 => imad_wide = "IMAD",
        0x025 => imad_wide_x<Extended = true> = "IMAD",
        0x027 => imad_hi<High = true> = "IMAD",
        0x027 => imad_hi_x<Extended = true, High = true> = "IMAD",
    }
    ImadWideForm {
        0x0a5 => uimad_wide<Uniform> = "UIMAD",
        0x0a5 => uimad_wide_x<Uniform, Extended = true> = "UIMAD",
        #[on(sm120)] 0x0a6 => uimad_hi<Uniform, High = true> = "UIMAD",
        #[on(sm120)] 0x0a6 => uimad_hi_x<Uniform, Extended = true, High = true> = "UIMAD",
    }

    /// The elements of a dot product's first source, and which bytes of the second they meet.
    modifier DotKind: 3 {
        U8 "4A.U8", S8 "4A.S8", LowU16 "2A.LO.U16", LowS16 "2A.LO.S16", HighU16 = 6 "2A.HI.U16", HighS16 "2A.HI.S16",
    }

    /// Unsigned or signed bytes.
    modifier ByteType: 1 { U8, S8 }

    /// A dot product of packed integers, plus `c`.
    format Idp: 128 {
        use Dabc<Plain, Plain, Negatable<never>>;
        73 ++ 76..78 => a_type: DotKind,
        74 => b_type: ByteType,
        syntax head ".{a_type}.{b_type} {d}, {a}, {b}, {c}";
        is unit = Unit::Fma;
    }
    Idp { 0x026 => idp = "IDP" }

    /// A half of the carry-less product of `a` and `b`, plus `c`.
    format ClmadForm<Swapped: bool>: 128 {
        use Dabc<Plain<2>, Plain<2>, Plain<2>, Doubles, Swapped, Count = 2>;
        /// Takes the high half.
        77 => high: bool,
        syntax head (high = 1 => ".HI" | ".LO") " {d}, {a}, {b}, {c}";
        is unit = Unit::Carryless;
    }
    family Clmad { ClmadForm<Swapped = false>, ClmadForm<Swapped = true> }
    Clmad { 0x02c => clmad = "CLMAD" }

    /// `d = |a - b| + c`, whole or by bytes.
    format VabsdiffForm<Bytes: bool, Swapped: bool>: 128 {
        use Dabc<Plain, Bits, Bits, Fixed, Swapped>;
        use Signedness;
        use CarryOut<Fixed>;
        if (Bytes) {
            /// Sums the four differences.
            75 => accumulate: bool,
            text unsigned = unsigned(".U8") accumulate(".ACC");
        } else if (!Swapped) {
            use SignedB<Fixed, BySign<b32>>;
        }
        syntax head unsigned " {d}" carry_out ", {a}, {b}, {c}";
    }
    family Vabsdiff<Bytes: bool = false> { VabsdiffForm<Bytes, Swapped = false>, VabsdiffForm<Bytes, Swapped = true> }
    #[not(sm120)]
    Vabsdiff { 0x014 => vabsdiff = "VABSDIFF", 0x015 => vabsdiff4<Bytes = true> = "VABSDIFF4" }

    /// The minimum if `minimum` holds, else the maximum.
    format Imnmx: 128 {
        use Alu; use D; use A<Plain>; use SignedB;
        use Signedness;
        87..91 => minimum: read Condition<Pred>,
        syntax head unsigned " {d}, {a}, {b}, {minimum}";
    }
    Imnmx { #[not(sm120)] 0x017 => imnmx = "IMNMX" }

    /// The elements of a minimum or maximum.
    modifier Lanes: 3 { U32, #[default] S32, U16x2, S16x2, #[on(sm120)] { U8x4, S8x4 } }

    format Extremum<On = Fixed> {
        /// The elements.
        72..75 => lanes: Lanes,
        /// Clamps a negative result to zero.
        76 => relu: bool,
        87..91 => minimum: read Condition<On.Pred>,
        text kind = [".{lanes}"] relu(".RELU");
        #[on(sm120)] text kind = (".{lanes}" | input "") relu(".RELU");
    }

    // The wide source, where it is compared. Two halves are given as their 32 bits, which are unsigned.
    format Compared<K, Swapped: bool = false, On = Fixed> {
        if (On.uniform) {
            32..64 ++ 9..12 => b: read UniformSource<K> given(lanes != Lanes::S32),
        } else if (Swapped) {
            32..64 ++ 9..12 ++ 91 ++ 124 ++ 109 => c: read SwappedSource<K> given(lanes != Lanes::S32),
        } else {
            32..64 ++ 9..12 ++ 91 ++ 123 ++ 109 => b: read Source<K, Fixed> given(lanes != Lanes::S32),
        }
    }

    /// The minimum if `minimum` holds, else the maximum, whole or in parts.
    format Vimnmx<On>: 128 {
        use Alu<On>; use D<On>; use A<Plain, On>; use Compared<BySign, On = On>;
        use Extremum<On>;
        #[not(sm120)] {
            /// Gets whether `a` was chosen.
            81..84 => p: write Pred = PT,
            /// The same for the other half. It goes with `p`.
            84..87 => q: write Pred = PT,
        }
        #[on(sm90)] {
            when ((p == PT) == (q == PT)) "`p` and `q` are given together";
            text chosen = [", {p}, {q}"];
        }
        #[on(sm100)] text chosen = (", {p}, {q}" | input "");
        #[on(sm120)] { 81..87 => 0b111_111, text chosen = ""; }
        syntax head kind " {d}" chosen ", {a}, {b}, {minimum}";
    }
    Vimnmx { #[not(sm8x)] 0x048 => vimnmx<Dual> = "VIMNMX", #[on(sm120)] 0x04a => uvimnmx<Uniform> = "UVIMNMX" }

    /// The minimum or maximum of three values, or of `a + b` and `c`.
    format Vimnmx3<KB, Swapped: bool = false>: 128 {
        use Dabc<Plain, KB, Bits, Fixed, Swapped>;
        use Extremum;
        syntax head kind " {d}, {a}, {b}, {c}, {minimum}";
    }
    #[on(sm90, sm100)]
    Vimnmx3 {
        0x00f => vimnmx3<Bits> = "VIMNMX3" { use Compared<BySign<b32>>; },
        0x046 => viaddmnmx<Negatable<b32>> = "VIADDMNMX",
        0x046 => viaddmnmx<Negatable<b32>, Swapped = true> = "VIADDMNMX" { use Compared<BySign<b32>, Swapped = true>; },
    }

    /// An operation on one integer.
    format Unary<K, On>: 128 {
        use Db<K, On>; syntax head " {d}, {b}";
        if (On == Variable) { is unit = Unit::Function; }
    }
    Unary {
        0x013 => iabs<SignedInt, Fixed> = "IABS",
        0x101 => brev<Bits, Variable> = "BREV",
        0x109 => popc<Invertible<b32>, Variable> = "POPC",
        #[on(sm120)] 0x04d => uiabs<SignedInt, Uniform> = "UIABS",
        0x0be => ubrev<Bits, Uniform> = "UBREV",
        0x0bf => upopc<Invertible<b32>, Uniform> = "UPOPC",
    }

    /// Finds the leading one.
    format Flo<On>: 128 {
        use Db<Invertible<b32>, On>;
        use Signedness;
        /// Gives the shift that would make it the top bit.
        74 => shift_amount: bool,
        /// Gets whether there is one.
        81..84 => p: write On.Pred = Always,
        syntax head unsigned shift_amount(".SH") " {d}" [", {p}"] ", {b}";
        if (!On.uniform) { is unit = Unit::Function; }
    }
    Flo { 0x100 => flo<Variable> = "FLO", 0x0bd => uflo<Uniform> = "UFLO" }

    /// Any bitwise function of three sources. `table` is its result for `0xf0`, `0xcc` and `0xaa`.
    format Lop3<On>: 128 {
        use Dabc<Plain, Bits, Plain, On>;
        72..80 => table: u8,
        /// Combines `p` with `condition` by and, not or.
        80 => predicate_and: bool,
        /// Gets whether the result is not zero.
        81..84 => p: write On.Pred = Always,
        /// What `p` is combined with.
        87..91 => condition: read Condition<On.Pred> = Never,
        syntax head ".LUT" predicate_and(".PAND") " " ["{p}, "] "{d}, {a}, {b}, {c}, {table:#x}, {condition}";
    }
    Lop3 { 0x012 => lop3<Fixed> = "LOP3", 0x092 => ulop3<Uniform> = "ULOP3" }

    /// Which way a shift goes.
    modifier Direction: 1 { Left "L", Right "R" }

    /// The type of a funnel shift.
    modifier ShiftType: 2 { S64, U64, S32, U32 }

    format Wrap {
        /// Wraps the amount instead of clamping it.
        75 => wrap: bool,
    }

    /// Shifts `c:a` by `b`.
    format ShfForm<On, Swapped: bool>: 128 {
        use Dabc<Plain, Amount, Bits, On, Swapped>;
        use Wrap;
        76 => direction: Direction,
        73..75 => shift_type: ShiftType,
        /// Takes the high half.
        80 => high: bool,
        #[on(sm100)]
        if (!On.uniform) {
            /// Sets `.XOR`, which ptxas is not seen to use.
            77 => xor: bool,
        }
        syntax head xor(".XOR") ".{direction}" wrap(".W") ".{shift_type}" high(".HI") " {d}, {a}, {b}, {c}";
    }
    family Shf<On> { ShfForm<On, Swapped = false>, ShfForm<On, Swapped = true> }
    Shf { 0x019 => shf<Fixed> = "SHF", 0x099 => ushf<Uniform> = "USHF" }

    /// Extends the low `b` bits of `a`.
    format Sgxt<On>: 128 {
        use Dab<Plain, Amount, On>;
        use Signedness;
        use Wrap;
        syntax head wrap(".W") unsigned " {d}, {a}, {b}";
    }
    Sgxt { 0x01a => sgxt<Fixed> = "SGXT", 0x09a => usgxt<Uniform> = "USGXT" }

    /// A mask of `b` bits from bit `a`.
    format Bmsk<On>: 128 { use Dab<Plain, Amount, On>; use Wrap; syntax head wrap(".W") " {d}, {a}, {b}"; }
    Bmsk { 0x01b => bmsk<Fixed> = "BMSK", 0x09b => ubmsk<Uniform> = "UBMSK" }

    /// How a permutation reads its selector.
    modifier PermuteMode: 3 {
        #[default] Index "IDX", F4e "F4E", B4e "B4E", Rc8 "RC8", Ecl "ECL", Ecr "ECR", Rc16 "RC16",
    }

    /// Picks bytes of `c:a` by the selector `b`.
    format Prmt<On, Mode, Swapped: bool = false>: 128 {
        use Dabc<Plain, Bits, Bits, On, Swapped>;
        /// How the selector is read.
        72..75 => mode: Mode,
        syntax head [".{mode}"] " {d}, {a}, {b}, {c}";
    }
    Prmt {
        0x016 => prmt<Fixed, PermuteMode> = "PRMT",
        0x016 => prmt<Fixed, PermuteMode, Swapped = true> = "PRMT",
        0x096 => uprmt<Uniform, Mode = none> = "UPRMT",
    }
} }
