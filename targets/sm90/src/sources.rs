//! The sources of arithmetic instructions: registers, immediates, constants and uniform registers.
//!
//! There are three places for sources. Only the wide one, bits 32 to 63, holds more than a register; bits 9 to 11
//! and 91 say what. It belongs to `b`, or in the swapped forms to `c`, and `b` then moves to the third place.

isa_core::part! { sources {
    /// A byte of a 32-bit value.
    modifier Byte: 2 { #[default] B0, B1, B2, B3 }

    /// Which halves of a register feed the two lanes, the high lane first.
    modifier Swizzle: 3 { #[default] H1H0 "H1_H0", F32, H0H0 "H0_H0", H1H1 "H1_H1", H0NegH1 "H0_NH1" }

    /// Takes one byte.
    mark byte: Byte;
    /// Takes the high half.
    mark high;
    /// Chooses the halves.
    mark swizzle: Swizzle;
    /// Takes the absolute value.
    mark abs;
    /// Negates.
    mark neg;
    /// Inverts.
    mark not;
    /// Keeps the register in the reuse cache, for the same operand of the next instruction.
    mark reuse;

    /// A place in a constant bank: `c[bank][offset]`.
    layout Constant: 21 {
        16..21 => bank: u5,
        0..16 => offset: i16,
        syntax "c[{bank:#x}][{offset:#x}]";
    }

    /// A place in the constant buffer that two uniform registers describe: `cx[buffer][offset]`.
    layout BindlessConstant: 22 {
        16..22 => buffer: UReg<2>,
        0..16 => offset: u16,
        syntax "cx[{buffer}][{offset:#x}]";
    }

    custom Float32: 32 = crate::float::Immediate<crate::float::Single> accepts(float);
    custom Float64: 32 = crate::float::Immediate<crate::float::DoubleHigh> accepts(float);
    custom Float16: 32 = crate::float::Immediate<crate::float::Half> accepts(float);
    custom BFloat16: 32 = crate::float::Immediate<crate::float::Brain> accepts(float);

    // The numbers of a width: those that mean the same with either sign, the signed ones and the unsigned ones.
    let Numbers<Width, Small, Signed, Unsigned> = { width = Width, Small = Small, Signed = Signed, Unsigned = Unsigned };

    /// A number that is signed in context 0 and unsigned in context 1. nvdisasm's text does not follow that, so it is
    /// read and printed as `Text`.
    layout Number<N, Text>: (N.width) {
        #[input] case { 0..(N.width) => value: Text }
        case { 0..(N.width - 1) => value: N.Small, (N.width - 1) => 0 }
        case given 0 { 0..(N.width) => value: N.Signed, use Shown<N, Text>; }
        case given 1 { 0..(N.width) => value: N.Unsigned, use Shown<N, Text>; }
    }
    format Shown<N, Text> { 0..(N.width) => shown: Text view, syntax "{shown}"; }

    // What a source is: its immediate, its registers, and its marks. nvdisasm puts a blank inside a constant that
    // could have a suffix.
    let Kind<Imm, N = 1, Neg = none, Not = none, Abs = none, High = none, Part = none, Spaced = 0> =
        { Imm = Imm, count = N, Neg = Neg, Not = Not, Abs = Abs, High = High, Part = Part, spaced = Spaced };
    // Where the sign does not matter, the immediate is a pattern of bits, printed as signed or as unsigned.
    let Signed32 = i32 | same(u32);
    let Int = Kind<Signed32>;
    let Bits = Kind<b32>;
    // Where it does, a builder takes only the numbers that the instruction sees.
    let BySign<Text = Signed32> = Kind<Number<Numbers<32, u31, i32, u32>, Text>>;
    let SignedInt = Kind<i32 | input(u32)>;
    let Amount = Kind<u32 | input(i32)>;
    let Plain<N = 1> = Kind<never, N>;
    let F32 = Kind<Float32, Neg = bool, Abs = bool>;
    let F64 = Kind<Float64, 2, Neg = bool, Abs = bool>;

    // With `Y`, nvdisasm leaves `.reuse` out.
    format ReuseFlag<Reuse, At> {
        if (Reuse) {
            (At) => reuse: bool,
            (At + 1) => stays: bool view,
            text reuse = (exact reuse = 1 => ".reuse" | if (reuse + stays == 2) => ".reuse" | "");
        } else {
            text reuse = "";
        }
    }

    // Wraps the piece `bare`.
    format Signs<K, NegAt, AbsAt> {
        (NegAt) => neg: K.Neg,
        (NegAt) => not: K.Not,
        (AbsAt) => abs: K.Abs,
        if (K.Abs) { text signed = neg("-") (abs = 1 => "|" bare "|" | bare); }
        else { text signed = neg("-") not("~") bare; }
    }

    /// A source that can only be a register.
    layout Slot<K, On>: 12 {
        case {
            if (On.uniform) { 0..8 => value: UReg<K.count> } else { 0..8 => value: Reg<K.count> }
            use ReuseFlag<On.Reuse, 8>;
            use Signs<K, 10, 11>;
            .. => ignored,
            text bare = "{value}";
            syntax signed reuse;
        }
    }

    format Selected<K> {
        use Signs<K, 31, 30>;
        28 => high: K.High,
        if (K.High) { 29 => 0 }
        28..30 => byte: K.Part,
        text part = high(".H1") [".{byte}"];
        text bare = "{value}" part;
        syntax signed;
    }

    // Only a register can be reused.
    format Uncached<On = Fixed> {
        if (On.Reuse) { 36 => 0 }
        .. => ignored,
    }

    format InBank<K, Swapped> {
        0b00 ++ 8..27 => value: Constant,
        32..36 => (5 - 2 * Swapped),
        if (K.spaced) { text bare = "c[{value.bank:#x}] [{value.offset:#x}]" part; }
    }

    format InBuffer<K, Swapped> {
        0b00 ++ 8..22 ++ 0..6 => value: BindlessConstant,
        32..36 => (13 - 2 * Swapped),
        if (K.spaced) { text bare = "cx[{value.buffer}] [{value.offset:#x}]" part; }
    }

    /// The wide source. `Registers` is 0 where another form holds a register.
    layout Source<K, On, Swapped = 0, Registers = 1>: 38 {
        case {
            if (Registers) { 0..8 => value: Reg<K.count> } else { 0..8 => value: never }
            use Selected<K>;
            use ReuseFlag<On.Reuse, 36>;
            32..36 => 1,
            .. => ignored,
            syntax signed reuse;
        }
        case { use Uncached<On>; 0..32 => value: K.Imm, 32..36 => (4 - 2 * Swapped), syntax "{value:#x}"; }
        case { use Uncached<On>; use Selected<K>; 0..6 => value: UReg<K.count>, 32..36 => (14 + Swapped) }
        case { use Uncached<On>; use Selected<K>; use InBank<K, Swapped>; }
        case { use Uncached<On>; use Selected<K>; use InBuffer<K, Swapped>; }
    }

    /// The wide source of the uniform datapath. `Form` is what marks a register.
    layout UniformSource<K, Swapped = 0, Form = 1>: 35 {
        case {
            if (Swapped) { 0..6 => value: never } else { 0..6 => value: UReg<K.count> }
            use Selected<K>;
            32..35 => (Form),
            .. => ignored,
        }
        case { 0..32 => value: K.Imm, 32..35 => (4 - 2 * Swapped), syntax "{value:#x}"; }
    }

    // An instruction with a wide source.
    format Alu<On = Fixed> {
        use Common<On>;
        0..9 => opcode,
        if (On.uniform) { 91 => 1 }
    }

    format D<On = Fixed, N = 1> {
        if (On.uniform) { 16..22 => d: write UReg<N> } else { 16..24 => d: write Reg<N> }
    }

    format A<K, On = Fixed> { 24..32 ++ 122 ++ 109 ++ 72 ++ 73 => a: read Slot<K, On> }

    // Additions and comparisons of floats have their `b` where others have `c`, which `Late` says.
    format B<K, On = Fixed, Late = 0> {
        if (On.uniform) { 32..64 ++ 9..12 => b: read UniformSource<K> }
        else { 32..64 ++ 9..12 ++ 91 ++ (123 + Late) ++ 109 => b: read Source<K, On, Late> }
    }

    // A `b` whose sign the field `unsigned` gives.
    format SignedB<On = Fixed, K = BySign> {
        if (On.uniform) { 32..64 ++ 9..12 => b: read UniformSource<K> given(unsigned) }
        else { 32..64 ++ 9..12 ++ 91 ++ 123 ++ 109 => b: read Source<K, On> given(unsigned) }
    }

    format Bc<KB, KC, On = Fixed, Swapped = 0> {
        if (Swapped) {
            64..72 ++ 123 ++ 109 ++ 75 ++ 74 => b: read Slot<KB, On>,
            if (On.uniform) { 32..64 ++ 9..12 => c: read UniformSource<KC, 1> }
            else { 32..64 ++ 9..12 ++ 91 ++ 124 ++ 109 => c: read Source<KC, On, 1, 0> }
        } else {
            use B<KB, On>;
            64..72 ++ 124 ++ 109 ++ 75 ++ 74 => c: read Slot<KC, On>,
        }
    }

    // The usual operands: a result, and one, two or three sources.
    format Db<K, On = Fixed, N = 1> { use Alu<On>; use D<On, N>; use B<K, On>; }
    format Dab<KA, KB, On = Fixed, N = 1> { use Db<KB, On, N>; use A<KA, On>; }
    format Dabc<KA, KB, KC, On = Fixed, Swapped = 0, N = 1> {
        use Alu<On>; use D<On, N>; use A<KA, On>; use Bc<KB, KC, On, Swapped>;
    }
} }
