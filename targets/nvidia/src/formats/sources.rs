//! The sources of arithmetic instructions: registers, immediates, constants and uniform registers.
//!
//! There are three places for sources. Only the wide one, bits 32 to 63, holds more than a register; bits 9 to 11
//! and 91 say what. It belongs to `b`, or in the swapped forms to `c`, and `b` then moves to the third place.
//! On Blackwell, only loads read constants.

isa_core::part! { #[doc(hidden)] pub nvidia_sources {
    /// A place in a constant bank: `c[bank][offset]`.
    layout Constant: 21 {
        16..21 => bank: u5,
        0..16 => offset: i16,
        syntax "c[{bank:#x}][{offset:#x}]";
    }

    /// A place in the constant buffer that two uniform registers describe: `cx[buffer][offset]`.
    #[not(blackwell)]
    layout BindlessConstant: 22 {
        16..22 => buffer: UReg<2>,
        0..16 => offset: u16,
        syntax "cx[{buffer}][{offset:#x}]";
    }

    custom Float32: 32 = immediates::Immediate<immediates::Single> accepts(float);
    custom FloatBits: 32 = immediates::FloatBits accepts(float);
    custom Float64: 32 = immediates::Immediate<immediates::DoubleHigh> accepts(float);
    custom Float16: 32 = immediates::Immediate<immediates::Half> accepts(float);
    custom BFloat16: 32 = immediates::Immediate<immediates::Brain> accepts(float);

    // The numbers of a width: those that mean the same with either sign, the signed ones and the unsigned ones.
    let Numbers16 = { width = 16, Small = u15, Signed = i16, Unsigned = u16 };
    let Numbers23 = { width = 23, Small = u22, Signed = i23, Unsigned = u23 };
    let Numbers24 = { width = 24, Small = u23, Signed = i24, Unsigned = u24 };
    let Numbers32 = { width = 32, Small = u31, Signed = i32, Unsigned = u32 };

    /// A number whose context says whether it is unsigned. nvdisasm's text does not follow that, so it is read and
    /// printed as `Text`.
    layout Number<N, Text>: (N.width) {
        #[input] case { 0..(N.width) => value: Text }
        case { 0..(N.width - 1) => value: N.Small, (N.width - 1) => 0 }
        case given false { 0..(N.width) => value: N.Signed, use Shown<N, Text>; }
        case given true { 0..(N.width) => value: N.Unsigned, use Shown<N, Text>; }
    }
    format Shown<N, Text> { 0..(N.width) => shown: Text view, syntax "{shown}"; }

    // What a source is: its immediate, its registers, and its marks. nvdisasm puts a blank inside a constant that
    // could have a suffix.
    let Kind<
        Imm, Count = 1, Neg: bool = false, Not: bool = false, Abs: bool = false, ByHalf: bool = false,
        ByByte: bool = false, Spaced: bool = false,
    > = {
        Imm = Imm, count = Count, neg = Neg, not = Not, abs = Abs, by_half = ByHalf, by_byte = ByByte, spaced = Spaced,
    };
    // Where the sign does not matter, the immediate is a pattern of bits, printed as signed or as unsigned.
    let Signed32 = i32 | same(u32);
    let Int = Kind<Signed32>;
    let Bits = Kind<b32>;
    // What is only copied may also be given as a float.
    let Word = b32 | same(FloatBits);
    let Copied = Kind<Word>;
    // Where it does, a builder takes only the numbers that the instruction sees.
    let BySign<Text = Signed32> = Kind<Number<Numbers32, Text>>;
    let SignedInt = Kind<i32 | input(u32)>;
    let Amount = Kind<u32 | input(i32)>;
    let Plain<Count = 1> = Kind<never, Count>;
    let PlainSpaced = Kind<never, Spaced = true>;
    let Float<Imm, Count = 1> = Kind<Imm, Count, Neg = true, Abs = true>;
    let F32 = Float<Float32>;
    let F64 = Float<Float64, Count = 2>;

    // With `Y`, nvdisasm leaves `.reuse` out.
    format ReuseFlag<Reuses: bool, At> {
        if (Reuses) {
            (At) => reuse: bool,
            (At + 1) => stays: bool view,
            text reuse = (exact reuse = 1 => ".reuse" | if (reuse + stays == 2) => ".reuse" | "");
        } else {
            text reuse = "";
        }
    }

    // Wraps the piece `bare`.
    format Signs<K, NegAt, AbsAt> {
        if (K.neg) { (NegAt) => neg: bool }
        if (K.not) { (NegAt) => not: bool }
        if (K.abs) { (AbsAt) => abs: bool, text signed = neg("-") (abs = 1 => "|" bare "|" | bare); }
        else { text signed = neg("-") not("~") bare; }
    }

    /// A source that can only be a register.
    layout Slot<K, On>: 12 {
        case {
            if (On.uniform) { 0..8 => value: UReg<K.count> } else { 0..8 => value: Reg<K.count> }
            use ReuseFlag<On.reuses, At = 8>;
            use Signs<K, NegAt = 10, AbsAt = 11>;
            .. => ignored,
            text bare = "{value}";
            syntax signed reuse;
        }
    }

    format Selected<K> {
        use Signs<K, NegAt = 31, AbsAt = 30>;
        if (K.by_half) { 28 => high: bool, 29 => 0 }
        if (K.by_byte) { 28..30 => byte: Byte }
        text part = high(".H1") [".{byte}"];
        text bare = "{value}" part;
        syntax signed;
    }

    // Only a register can be reused.
    format Uncached<On = Fixed> {
        if (On.reuses) { 36 => 0 }
        .. => ignored,
    }

    format Immediate<Imm, Swapped: bool> {
        0..32 => value: Imm,
        if (Swapped) { 32..35 => 2 } else { 32..35 => 4 }
    }

    format InUniform<Count, Swapped: bool> {
        0..8 => value: UReg<Count>,
        if (Swapped) { 32..36 => 15 } else { 32..36 => 14 }
    }

    format InBank<K, Swapped: bool> {
        0b00 ++ 8..27 => value: Constant,
        if (Swapped) { 32..36 => 3 } else { 32..36 => 5 }
        if (K.spaced) { text bare = "c[{value.bank:#x}] [{value.offset:#x}]" part; }
    }

    #[not(blackwell)]
    format InBuffer<K, Swapped: bool> {
        0b00 ++ 8..22 ++ 0..6 => value: BindlessConstant,
        if (Swapped) { 32..36 => 11 } else { 32..36 => 13 }
        if (K.spaced) { text bare = "cx[{value.buffer}] [{value.offset:#x}]" part; }
    }

    /// The wide source. It is without `Registers` where another form holds a register.
    layout Source<K, On, Swapped: bool = false, Registers: bool = true>: 38 {
        case {
            require (Registers);
            0..8 => value: Reg<K.count>,
            use Selected<K>;
            use ReuseFlag<On.reuses, At = 36>;
            32..36 => 1,
            .. => ignored,
            syntax signed reuse;
        }
        case { use Uncached<On>; use Immediate<K.Imm, Swapped>; 35 => 0, syntax "{value:#x}"; }
        case { use Uncached<On>; use Selected<K>; use InUniform<K.count, Swapped>; }
        #[not(blackwell)] case { use Uncached<On>; use Selected<K>; use InBank<K, Swapped>; }
        #[not(blackwell)] case { use Uncached<On>; use Selected<K>; use InBuffer<K, Swapped>; }
    }

    // The wide source as `c`. Three registers have the form that is not swapped.
    let SwappedSource<K, On = Fixed> = Source<K, On, Swapped = true, Registers = false>;

    /// The wide source of the uniform datapath.
    layout UniformSource<K, Swapped: bool = false, RegisterCode = 1>: 35 {
        case {
            require (!Swapped);
            0..8 => value: UReg<K.count>,
            use Selected<K>;
            32..35 => (RegisterCode),
            .. => ignored,
        }
        case { use Immediate<K.Imm, Swapped>; syntax "{value:#x}"; }
    }

    // An instruction with a wide source.
    format Alu<On = Fixed> {
        use Common<On>;
        0..9 => opcode,
        if (On.uniform) { 91 => 1 }
    }

    format D<On = Fixed, Count = 1> {
        if (On.uniform) { 16..24 => d: write UReg<Count> } else { 16..24 => d: write Reg<Count> }
    }

    format A<K, On = Fixed> { 24..32 ++ 122 ++ 109 ++ 72 ++ 73 => a: read Slot<K, On> }

    // Additions and comparisons of floats have their `b` where others have `c`, which `Late` says.
    format B<K, On = Fixed, Late: bool = false> {
        if (On.uniform) { 32..64 ++ 9..12 => b: read UniformSource<K> }
        else { 32..64 ++ 9..12 ++ 91 ++ (123 + Late) ++ 109 => b: read Source<K, On, Swapped = Late> }
        if (Late) { is reuses_b_as_c; }
    }

    // A `b` whose sign the field `unsigned` gives.
    format SignedB<On = Fixed, K = BySign> {
        if (On.uniform) { 32..64 ++ 9..12 => b: read UniformSource<K> given(unsigned) }
        else { 32..64 ++ 9..12 ++ 91 ++ 123 ++ 109 => b: read Source<K, On> given(unsigned) }
    }

    format Bc<KB, KC, On = Fixed, Swapped: bool = false> {
        if (Swapped) {
            64..72 ++ 123 ++ 109 ++ 75 ++ 74 => b: read Slot<KB, On>,
            if (On.uniform) { 32..64 ++ 9..12 => c: read UniformSource<KC, Swapped = true> }
            else { 32..64 ++ 9..12 ++ 91 ++ 124 ++ 109 => c: read SwappedSource<KC, On> }
        } else {
            use B<KB, On>;
            64..72 ++ 124 ++ 109 ++ 75 ++ 74 => c: read Slot<KC, On>,
        }
    }

    // Some additions have their `b` in the third place if it is a register, and else where others have a swapped `c`.
    format LastB<K, On, Swapped: bool> {
        if (!Swapped) { 9..12 => 1, 64..72 ++ 124 ++ 109 ++ 75 ++ 74 => b: read Slot<K, On> }
        else if (On.uniform) { 32..64 ++ 9..12 => b: read UniformSource<K, Swapped = true> }
        else { 32..64 ++ 9..12 ++ 91 ++ 124 ++ 109 => b: read SwappedSource<K, On> }
        is reuses_b_as_c;
    }

    // The usual operands: a result, and one, two or three sources.
    format Db<K, On = Fixed, Count = 1> { use Alu<On>; use D<On, Count>; use B<K, On>; }
    format Dab<KA, KB, On = Fixed, Count = 1> { use Db<KB, On, Count>; use A<KA, On>; }
    format Dabc<KA, KB, KC, On = Fixed, Swapped: bool = false, Count = 1> {
        use Alu<On>; use D<On, Count>; use A<KA, On>; use Bc<KB, KC, On, Swapped>;
    }
} }
