//! Operands' types, and how a source is coded. Each crate declares `Sgpr`, and `Scalar<N>` for all scalar sources.

isa_core::part! { #[doc(hidden)] pub amdgpu_operands {
    // How many registers hold a bit for each lane.
    let LaneMask = on(wave32: 1, _: 2);
    format ReadsExec { #[on(wave32)] reads EXEC_LO; #[not(wave32)] reads EXEC; }
    format WritesExec { #[on(wave32)] writes EXEC_LO; #[not(wave32)] writes EXEC; }
    format ReadsVcc { #[on(wave32)] reads VCC_LO; #[not(wave32)] reads VCC; }
    format ByM0 { reads M0; #[not(rdna)] is addresses_by_m0; }

    let Vector<N> = on(cdna2: Vgpr<N> align(2), _: Vgpr<N>);
    let Sdst<N> = Scalar<N> only(0..128);
    let NotExec<N> = Sdst<N> except(EXEC_LO, EXEC_HI);
    let Loadable<N> = NotExec<N> except(M0);
    let Vcc = Sgpr<LaneMask> only(VCC);
    let LiteralCode = 255;

    // An operand's type, of `Count` registers. `Half` says that it has 16 bits. `Neg`, `Abs`, `Sext` and `Literal` say
    // whether it can have those. `Vector` and `Scalar` are its registers as a source, and `Target` as a destination.
    let Type<Count, Numbers: Numbers, Float: bool = false, Half: bool = false> = {
        count = Count, Numbers = Numbers, Half = Half, Neg = Float, Abs = Float, Sext = false, Literal = true,
        Vector = Vector<Count>, Scalar = Scalar<Count>, Target = Vector<Count>,
    };
    let Like<T, Numbers = T.Numbers, Half = T.Half, Neg = T.Neg, Abs = T.Abs, Sext = T.Sext, Literal = T.Literal,
             Vector = T.Vector, Scalar = T.Scalar, Target = T.Target> = {
        count = T.count, Numbers = Numbers, Half = Half, Neg = Neg, Abs = Abs, Sext = Sext, Literal = Literal,
        Vector = Vector, Scalar = Scalar, Target = Target,
    };

    let B16 = Type<1, Numbers::B16, Half = true>;
    let B32 = Type<1, Numbers::B32>;
    let B64 = Type<2, Numbers::B64>;
    let F16 = Type<1, Numbers::F16, Float = true, Half = true>;
    let Bf16 = Type<1, Numbers::Bf16, Float = true, Half = true>;
    let F32 = Type<1, Numbers::B32, Float = true>;
    let F64 = Type<2, Numbers::F64, Float = true>;
    let PackedF16 = Like<B32, Numbers::PackedF16>;
    let PackedBf16 = Like<B32, Numbers::PackedBf16>;
    let TwiceF16 = Like<B32, Numbers::TwiceF16>;
    let PackedB32 = Like<B64, Numbers::B32>;

    // Where the result depends on a source's sign, builders keep to its range. `B16`, `B32` and `B64` take either.
    let I16 = Like<B16, Numbers::I16>;
    let U16 = Like<B16, Numbers::U16>;
    let I24 = Like<B32, Numbers::I24>;
    let U24 = Like<B32, Numbers::U24>;
    let I32 = Like<B32, Numbers::I32>;
    let U32 = Like<B32, Numbers::U32>;
    let I64 = Like<B64, Numbers::I64>;
    let U64 = Like<B64, Numbers::U64>;

    // Memory data and matrices, of which only the size matters.
    let Words<N> = if(N == 1: B32, N == 2: B64, _: { count = N });
    let B96 = Words<3>;
    let B128 = Words<4>;
    let B256 = Words<8>;
    let B512 = Words<16>;
    let B1024 = Words<32>;

    let Signs<T> = Like<T, Neg = true, Abs = true>;
    let NoSigns<T> = Like<T, Neg = false, Abs = false>;
    let Extends<T> = Like<NoSigns<T>, Sext = true>;
    let NoLiteral<T> = Like<T, Literal = false>;
    let VectorOnly<T> = Like<T, Numbers = never, Scalar = never>;
    let ScalarOnly<T> = Like<T, Half = false, Vector = never, Target = Sdst<T.count>>;
    // LLVM counts the three flags, such as `src_scc`, among the 32-bit registers.
    let Stored<N> = if(N == 1: Scalar<N> only(0..128, 251..254), _: Sdst<N>);
    let RegisterOnly<T> = Like<T, Numbers = never, Scalar = Stored<T.count>>;
    let Registers<N> = VectorOnly<Type<N, Numbers::B32>>;
    let LaneValue = Like<ScalarOnly<B32>, Target = Stored<1> except(M0)>;
    let Mask = Like<Type<LaneMask, Numbers::B32>, Numbers = never, Vector = never, Target = Scalar<LaneMask>>;

    // Whether the operand is written `v0.l` or `v0.h`.
    let NamesHalf<T> = on(rdna: T.Half, _: false);
    enum HalfBit {
        /// Bit 7 of the register's number, which leaves 128 registers.
        InNumber,
        /// A bit of its own, from `op_sel`.
        Own,
    }

    /// A vector register, or a half of one.
    layout Register<T, Half: HalfBit = HalfBit::InNumber, Hi = if(Half == HalfBit::Own: 8, _: 7)>: (Hi + 1) {
        .. => ignored,
        if (NamesHalf<T>) {
            // The two contexts keep an instruction from having both spellings.
            case given 1 {
                0..Hi => value: Reachable<T, Half>,
                Hi => hi: bool,
                // llvm-objdump knows no halves, and takes bit 7 for a part of the number.
                0..8 => whole: T.Vector view,
                syntax (listed "{whole}" | "{value}" (hi = 1 => ".h" | hi = 0 => ".l"));
            }
            #[input] case given 2 { 0..Hi => value: Reachable<T, Half> }
        } else {
            case { 0..8 => value: T.Vector }
        }
    }
    let Reachable<T, Half: HalfBit> = T.Vector only(0..if(Half == HalfBit::Own: 256, _: 128));

    /// A nine-bit source code, the bit that selects a half, and the literal if there can be one. With `Folds`, the
    /// assembler applies `neg` and `abs` to a number, because the encoding has no bits for them.
    layout Source<T, Literal: bool = false, Half: HalfBit = HalfBit::Own, Folds: bool = false>: if(Literal: 42, _: 10) {
        .. => ignored,
        if (!NamesHalf<T>) {
            case { 0..8 => value: T.Vector, 8 => 1 }
        } else if (Half == HalfBit::Own) {
            case { 0..8 ++ 9 => value: Register<T, Half>, 8 => 1 }
        } else {
            case { 0..8 => value: Register<T, Half>, 8 => 1 }
        }
        case { 0..9 => value: T.Scalar }
        case { 0..9 => value: Inline<T.Numbers> }
        if (Literal && T.Literal) {
            case { use Forced<T.Numbers>; when (isa_amdgpu::__private::needs_mark(T.Numbers, value)); }
            case { 0..9 => LiteralCode, 10..42 => value: Literal<T.Numbers> }
            case { use Forced<T.Numbers>; }
            if (Folds && T.Neg) {
                #[input] case { 0..9 ++ 10..42 => value: Folded<T.Numbers> }
            }
        }
    }
    format Forced<Numbers> { 0..9 => LiteralCode, 10..42 => value: ForcedLiteral<Numbers>, 0b1 => lit: bool }

    format OneLiteral<At> {
        shared At..(At + 32) "an instruction has one literal, and another operand needs a different one";
    }

    /// What the constant of a multiply-add is.
    enum ConstantAs { Nothing, Factor, Addend }

    /// A source with the `neg` and `abs` bits above it. An integer's `neg` bit extends its sign.
    layout Signed<T, Inner, Bits>: (Bits + 2) {
        0..Bits => value: Inner,
        .. => ignored,
        case { Bits..(Bits + 2) => 0 }
        if (T.Neg) {
            case {
                Bits => neg: bool,
                if (T.Abs) { (Bits + 1) => abs: bool } else { (Bits + 1) => 0 }
                text inner = (abs = 1 => "|{value}|" | input abs = 1 => "abs({value})" | abs = 0 => "{value}");
                // `-1.0` is another constant than `neg(1.0)`. Up to nine bits hold only registers.
                syntax (
                    input neg = 1 => "neg(" inner ")"
                    | output neg = 1, abs = 0, if (Bits > 9 && isa_amdgpu::__private::is_constant(value))
                        => "neg({value})"
                    | neg = 1, if (abs == 1 || Bits <= 9 || !isa_amdgpu::__private::is_constant(value)) => "-" inner
                    | neg = 0 => inner
                );
            }
        } else if (T.Sext) {
            case { Bits => sext: bool, (Bits + 1) => 0, syntax (sext = 1 => "sext({value})" | sext = 0 => "{value}"); }
        }
    }
    let SignedSource<T> = Signed<T, Source<T>, Bits = 10>;

    /// What becomes of a destination's old value.
    enum Write {
        /// It is replaced.
        Whole,
        /// It is a source too.
        Update,
        /// A part of it stays.
        Part,
    }
    format KeepsPart<Writes: Write> {
        if (Writes == Write::Part) { keeps vdst; } else if (Writes == Write::Update) { is reads_result; }
    }

    /// A register and the bit that enables it, or `off`.
    layout Optional: 9 {
        case { 0..8 => value: Vgpr, 8 => 1 }
        case { 0b0 => value: Off, 0..8 => ignored, 8 => 0 }
    }

    /// A register, or `off` when its context is no registers.
    layout VectorOrOff: 8 {
        case given 0 { 0b0 => value: Off, .. => ignored }
        case { 0..8 => value: Vector<_> }
    }
} }
