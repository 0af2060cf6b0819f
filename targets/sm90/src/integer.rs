//! Integer arithmetic and bit operations, for threads and for the uniform datapath.
//!
//! Fields that a form does not use hold what ptxas puts there: `RZ`, `PT`, or `!PT` for a carry.

isa_core::part! { integer {
    let Negatable<Imm = Signed32, N = 1> = Kind<Imm, N, Neg = bool>;
    let Invertible<Imm = Signed32, N = 1> = Kind<Imm, N, Not = bool>;

    format Signedness {
        /// Treats the sources as unsigned.
        !73 => unsigned: bool,
        text unsigned = unsigned(".U32");
    }

    format CarryOut<On> {
        /// The predicate that gets the carry.
        81..84 => carry_out: write On.Pred = 7,
        text carry_out = [", {carry_out}"];
    }

    format CarryIn<On, Extended> {
        74 => (Extended),
        if (Extended) {
            87..91 => carry_in: read Condition<On.Pred>,
            text extended = ".X";
            text carry_in = ", {carry_in}";
        } else {
            87..91 => 15,
            text extended = "";
            text carry_in = "";
        }
    }

    /// `d = a + b + c`.
    format Iadd3<On, K, Extended = 0>: 128 {
        use Dabc<K, K, K, On, 0, K.count>;
        use CarryOut<On>;
        use CarryIn<On, Extended>;
        /// The predicate that gets the second carry.
        84..87 => second_carry_out: write On.Pred = 7,
        if (Extended) {
            /// The second carry.
            77..81 => second_carry_in: read Condition<On.Pred> = 15,
            text carry_in = ", {carry_in}, {second_carry_in}";
        } else {
            77..81 => 15,
        }
        if (K.count == 2) { text size = ".64"; } else { text size = ""; }
        text carries = (exact if (second_carry_out != 7) => ", {carry_out}, {second_carry_out}"
            | carry_out [", {second_carry_out}"]);
        syntax head size extended " {d}" carries ", {a}, {b}, {c}" carry_in;
    }
    Iadd3 {
        0x010 => iadd3<Fixed, Negatable> = "IADD3",
        0x010 => iadd3_x<Fixed, Invertible, 1> = "IADD3",
        0x090 => uiadd3<Uniform, Negatable> = "UIADD3",
        0x090 => uiadd3_x<Uniform, Invertible, 1> = "UIADD3",
        0x097 => uiadd3_64<Uniform, Negatable<i32, 2>> = "UIADD3",
        0x097 => uiadd3_64_x<Uniform, Invertible<i32, 2>, 1> = "UIADD3",
    }

    /// `d = a + b`, whole or in two halves.
    format Viadd: 128 {
        use Dab<Plain, Negatable<b32>>;
        /// Adds two 16-bit halves.
        73 => packed: bool,
        syntax head packed(".16x2") " {d}, {a}, {b}";
    }
    Viadd { 0x036 => viadd = "VIADD" }

    /// `d = (a << shift) + b`. The high forms shift `c:a`, or `a` with its sign extended, and take the high half.
    format Lea<On, K, Extended, High = 0, SignExtends = 0, Swapped = 0>: 128 {
        if (High && SignExtends == 0) {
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
            if (On.uniform) { 64..70 => 63 } else { 64..72 => 255 }
            text sources = ", {a}, {b}";
        }
        use CarryOut<On>;
        use CarryIn<On, Extended>;
        73 => (SignExtends),
        75..80 => shift: u5,
        80 => (High),
        if (SignExtends) { text kind = ".HI" extended ".SX32"; }
        else { if (High) { text kind = ".HI" extended; } else { text kind = extended; } }
        syntax head kind " {d}" carry_out sources ", {shift:#x}" carry_in;
    }
    family LeaHigh<On, K, Extended> { Lea<On, K, Extended, 1>, Lea<On, K, Extended, 1, 0, 1> }
    Lea {
        0x011 => lea<Fixed, Negatable<b32>, 0> = "LEA",
        0x011 => lea_x<Fixed, Invertible<b32>, 1> = "LEA",
        0x011 => lea_hi_sx32<Fixed, Negatable<b32>, 0, 1, 1> = "LEA",
        0x011 => lea_hi_x_sx32<Fixed, Invertible<b32>, 1, 1, 1> = "LEA",
        0x091 => ulea<Uniform, Negatable<b32>, 0> = "ULEA",
        0x091 => ulea_x<Uniform, Invertible<b32>, 1> = "ULEA",
        0x091 => ulea_hi_sx32<Uniform, Negatable<b32>, 0, 1, 1> = "ULEA",
        0x091 => ulea_hi_x_sx32<Uniform, Invertible<b32>, 1, 1, 1> = "ULEA",
    }
    LeaHigh {
        0x011 => lea_hi<Fixed, Negatable<b32>, 0> = "LEA",
        0x011 => lea_hi_x<Fixed, Invertible<b32>, 1> = "LEA",
        0x091 => ulea_hi<Uniform, Negatable<b32>, 0> = "ULEA",
        0x091 => ulea_hi_x<Uniform, Invertible<b32>, 1> = "ULEA",
    }

    /// Computes an address in a constant bank.
    format Uclea: 128 {
        use Alu<Uniform>;
        use D<Uniform, 2>;
        use CarryOut<Uniform>;
        24..30 => a: read UReg<2>,
        32..64 ++ 9..12 => b: read UniformSource<Kind<u16>, 0, 6>,
        73..77 => shift: u4,
        syntax head " {d}, {carry_out}, {a}, {b}, {shift:#x}";
    }
    Uclea { 0x0bc => uclea = "UCLEA" }

    /// `d = a * b + c`.
    format ImadForm<On, KC, Extended, Swapped>: 128 {
        use Dabc<Plain, Int, KC, On, Swapped>;
        use Signedness;
        use CarryIn<On, Extended>;
        81..84 => 7,
        if (Extended || On.uniform) {
            text idiom = "";
        } else {
            9..12 ++ 91 => form: u4 view,
            32..64 => wide: u32 view,
            64..72 => third: u8 view,
            text idiom = (if (crate::idioms::is_move(form, a.value, wide, third, hint * control.yields)) => ".MOV"
                | if (crate::idioms::is_add(form, wide, hint * control.yields)) => ".IADD"
                | if (crate::idioms::is_shift(form, wide, third, hint * control.yields)) => ".SHL"
                | "");
        }
        syntax head idiom unsigned extended " {d}, {a}, {b}, {c}" carry_in;
    }
    family Imad<On, KC, Extended> { ImadForm<On, KC, Extended, 0>, ImadForm<On, KC, Extended, 1> }
    Imad {
        0x024 => imad<Fixed, Negatable, 0> = "IMAD",
        0x024 => imad_x<Fixed, Invertible, 1> = "IMAD",
        0x0a4 => uimad<Uniform, Negatable, 0> = "UIMAD",
        0x0a4 => uimad_x<Uniform, Invertible, 1> = "UIMAD",
    }

    /// `a * b + c` in 64 bits: all of it, or its high half.
    format ImadWideForm<On, KC, Extended, N, Swapped = 0>: 128 {
        use Dabc<Plain, Int, KC, On, Swapped, N>;
        use Signedness;
        if (Swapped == 0) { use SignedB<On>; }
        use CarryOut<On>;
        use CarryIn<On, Extended>;
        if (N == 2) { text size = ".WIDE"; } else { text size = ".HI"; }
        syntax head size unsigned extended " {d}" carry_out ", {a}, {b}, {c}" carry_in;
    }
    family ImadWide<KC, Extended, N> {
        ImadWideForm<Fixed, KC, Extended, N>, ImadWideForm<Fixed, KC, Extended, N, 1>,
    }
    ImadWide {
        0x025 => imad_wide<Negatable<never, 2>, 0, 2> = "IMAD",
        0x025 => imad_wide_x<Invertible<never, 2>, 1, 2> = "IMAD",
        0x027 => imad_hi<Negatable<never, 2>, 0, 1> = "IMAD",
        0x027 => imad_hi_x<Invertible<never, 2>, 1, 1> = "IMAD",
    }
    ImadWideForm {
        0x0a5 => uimad_wide<Uniform, Negatable<never, 2>, 0, 2> = "UIMAD",
        0x0a5 => uimad_wide_x<Uniform, Invertible<never, 2>, 1, 2> = "UIMAD",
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
    }
    Idp { 0x026 => idp = "IDP" }

    /// A half of the carry-less product of `a` and `b`, plus `c`.
    format ClmadForm<Swapped>: 128 {
        use Dabc<Plain<2>, Plain<2>, Plain<2>, Fixed, Swapped, 2>;
        /// Takes the high half.
        77 => high: bool,
        syntax head (high = 1 => ".HI" | ".LO") " {d}, {a}, {b}, {c}";
    }
    family Clmad { ClmadForm<0>, ClmadForm<1> }
    Clmad { 0x02c => clmad = "CLMAD" }

    /// `d = |a - b| + c`, whole or by bytes.
    format VabsdiffForm<Bytes, Swapped>: 128 {
        use Dabc<Plain, Bits, Bits, Fixed, Swapped>;
        use Signedness;
        use CarryOut<Fixed>;
        if (Bytes) {
            /// Sums the four differences.
            75 => accumulate: bool,
            text unsigned = unsigned(".U8") accumulate(".ACC");
        } else {
            if (Swapped == 0) { use SignedB<Fixed, BySign<b32>>; }
        }
        syntax head unsigned " {d}" carry_out ", {a}, {b}, {c}";
    }
    family Vabsdiff<Bytes> { VabsdiffForm<Bytes, 0>, VabsdiffForm<Bytes, 1> }
    Vabsdiff { 0x014 => vabsdiff<0> = "VABSDIFF", 0x015 => vabsdiff4<1> = "VABSDIFF4" }

    /// The minimum if `minimum` holds, else the maximum.
    format Imnmx: 128 {
        use Alu; use D; use A<Plain>; use SignedB;
        use Signedness;
        87..91 => minimum: read Condition<Pred>,
        syntax head unsigned " {d}, {a}, {b}, {minimum}";
    }
    Imnmx { 0x017 => imnmx = "IMNMX" }

    /// The elements of a minimum or maximum.
    modifier Lanes: 2 { U32, #[default] S32, U16x2, S16x2 }

    format Extremum {
        /// The elements.
        72..74 => lanes: Lanes,
        /// Clamps a negative result to zero.
        76 => relu: bool,
        87..91 => minimum: read Condition<Pred>,
        text kind = [".{lanes}"] relu(".RELU");
    }

    // The wide source, where it is compared. Two halves are given as their 32 bits, which are unsigned.
    format Compared<K, Swapped = 0> {
        if (Swapped) {
            32..64 ++ 9..12 ++ 91 ++ 124 ++ 109 => c: read Source<K, Fixed, 1, 0> given((lanes != Lanes::S32) as i64),
        } else {
            32..64 ++ 9..12 ++ 91 ++ 123 ++ 109 => b: read Source<K, Fixed> given((lanes != Lanes::S32) as i64),
        }
    }

    /// The minimum if `minimum` holds, else the maximum, whole or in two halves.
    format Vimnmx: 128 {
        use Alu; use D; use A<Plain>; use Compared<BySign>;
        use Extremum;
        /// Gets whether `a` was chosen.
        81..84 => p: write Pred = 7,
        /// The same for the other half. It goes with `p`.
        84..87 => q: write Pred = 7,
        when ((p == 7) == (q == 7)) "`p` and `q` are given together";
        syntax head kind " {d}" [", {p}, {q}"] ", {a}, {b}, {minimum}";
    }
    Vimnmx { 0x048 => vimnmx = "VIMNMX" }

    /// The minimum or maximum of three values, or of `a + b` and `c`.
    format Vimnmx3<KB, Swapped = 0>: 128 {
        use Dabc<Plain, KB, Bits, Fixed, Swapped>;
        use Extremum;
        syntax head kind " {d}, {a}, {b}, {c}, {minimum}";
    }
    Vimnmx3 {
        0x00f => vimnmx3<Bits> = "VIMNMX3" { use Compared<BySign<b32>>; },
        0x046 => viaddmnmx<Negatable<b32>> = "VIADDMNMX",
        0x046 => viaddmnmx<Negatable<b32>, 1> = "VIADDMNMX" { use Compared<BySign<b32>, 1>; },
    }

    /// An operation on one integer.
    format Unary<K, On>: 128 { use Db<K, On>; syntax head " {d}, {b}"; }
    Unary {
        0x013 => iabs<SignedInt, Fixed> = "IABS",
        0x101 => brev<Bits, Variable> = "BREV",
        0x109 => popc<Invertible<b32>, Variable> = "POPC",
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
        81..84 => p: write On.Pred = 7,
        syntax head unsigned shift_amount(".SH") " {d}" [", {p}"] ", {b}";
    }
    Flo { 0x100 => flo<Variable> = "FLO", 0x0bd => uflo<Uniform> = "UFLO" }

    /// Any bitwise function of three sources. `table` is its result for `0xf0`, `0xcc` and `0xaa`.
    format Lop3<On>: 128 {
        use Dabc<Plain, Bits, Plain, On>;
        72..80 => table: u8,
        /// Combines `p` with `condition` by and, not or.
        80 => predicate_and: bool,
        /// Gets whether the result is not zero.
        81..84 => p: write On.Pred = 7,
        /// What `p` is combined with.
        87..91 => condition: read Condition<On.Pred> = 15,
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
    format ShfForm<On, Swapped>: 128 {
        use Dabc<Plain, Amount, Bits, On, Swapped>;
        use Wrap;
        76 => direction: Direction,
        73..75 => shift_type: ShiftType,
        /// Takes the high half.
        80 => high: bool,
        syntax head ".{direction}" wrap(".W") ".{shift_type}" high(".HI") " {d}, {a}, {b}, {c}";
    }
    family Shf<On> { ShfForm<On, 0>, ShfForm<On, 1> }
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
    format Prmt<On, Mode, Swapped = 0>: 128 {
        use Dabc<Plain, Bits, Bits, On, Swapped>;
        /// How the selector is read.
        72..75 => mode: Mode,
        syntax head [".{mode}"] " {d}, {a}, {b}, {c}";
    }
    Prmt {
        0x016 => prmt<Fixed, PermuteMode> = "PRMT",
        0x016 => prmt<Fixed, PermuteMode, 1> = "PRMT",
        0x096 => uprmt<Uniform, none> = "UPRMT",
    }
} }
