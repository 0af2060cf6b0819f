//! Operands. The including crate declares `Sgpr`, `Scalar<N>`, `Vector<N>`, `LaneMask` and `FreeRegister`.

isa_core::part! { #[doc(hidden)] pub amdgpu_operands {
    syntax Llvm = "llvm" comments("//", ";") optional_commas expressions negation("no") checked
        dialect(isa_amdgpu::__private::Llvm);

    /// `N` vector registers.
    register Vgpr "v" 0..256 range("[", ":", "]") macro v;
    /// `N` of the trap handler's scalar registers.
    register Ttmp "ttmp" 0..16 align(4) range("[", ":", "]") macro ttmp;
    /// State that instructions read and write without naming it.
    register Status { SCC = 0 "scc" }

    /// Makes a number a literal, even if it has an inline code. An integer is then the literal's 32 bits.
    mark lit;
    /// The high 16 bits of a register.
    mark hi;
    /// Extends the sign of a selected part.
    mark sext;
    /// The absolute value.
    mark abs;
    /// The negation.
    mark neg;

    custom Inline<K>: 9 = isa_amdgpu::__private::Inline<K> accepts(integer, float);
    custom Literal<K>: 32 = isa_amdgpu::__private::Literal<K> accepts(integer, float);
    custom ForcedLiteral<K>: 32 = isa_amdgpu::__private::Forced<K> accepts(integer, float);
    custom Constant<K>: 32 = isa_amdgpu::__private::Constant<K> accepts(integer, float);
    custom Folded<K>: 41 = isa_amdgpu::__private::Folded<K> accepts();

    // An operand's type: `count` registers, and numbers of the kind `K`. `Target` is what it is as a destination.
    let Type<N, K, Float = none, Half = 0> = {
        count = N, K = K, Half = Half, Neg = Float, Abs = Float, Sext = none, Literal = 1,
        Vector = Vector<N>, Scalar = Scalar<N>, Target = Vector<N>,
    };
    let Like<T, K = T.K, Half = T.Half, Neg = T.Neg, Abs = T.Abs, Sext = T.Sext, Literal = T.Literal,
             Vector = T.Vector, Scalar = T.Scalar, Target = T.Target> = {
        count = T.count, K = K, Half = Half, Neg = Neg, Abs = Abs, Sext = Sext, Literal = Literal,
        Vector = Vector, Scalar = Scalar, Target = Target,
    };

    let B32 = Type<1, 0>;
    let B64 = Type<2, 4>;
    let F32 = Type<1, 0, bool>;
    let F64 = Type<2, 5, bool>;
    let PackedF16 = Type<1, 6>;
    let TwiceF16 = Type<1, 8>;
    let PackedBf16 = Type<1, 7>;

    // Where the result depends on a source's sign, builders keep to its range. `B16`, `B32` and `B64` take either.
    let I16 = Like<B16, K = 9>;
    let U16 = Like<B16, K = 10>;
    let I24 = Type<1, 11>;
    let U24 = Type<1, 12>;
    let I32 = Type<1, 13>;
    let U32 = Type<1, 14>;
    let I64 = Type<2, 15>;
    let U64 = Type<2, 16>;

    let Signs<T> = Like<T, Neg = bool, Abs = bool>;
    let NoSigns<T> = Like<T, Neg = none, Abs = none>;
    let Extends<T> = Like<NoSigns<T>, Sext = bool>;
    let NoLiteral<T> = Like<T, Literal = 0>;
    let VectorOnly<T> = Like<T, K = never, Scalar = never>;
    let ScalarOnly<T> = Like<T, Half = 0, Vector = never, Target = Sdst<T.count>>;
    // LLVM counts the three flags, such as `src_scc`, among the 32-bit registers.
    let Stored<N> = Scalar<N> only(0..128, 251..(251 + 3 * (N == 1)));
    let RegisterOnly<T> = Like<T, K = never, Scalar = Stored<T.count>>;
    let Registers<N> = VectorOnly<Type<N, 0>>;

    let Sdst<N> = Scalar<N> only(0..128);
    let LaneValue = Like<ScalarOnly<B32>, Target = Stored<1> except(M0)>;
    let Mask = Like<Type<LaneMask, 0>, K = never, Vector = never, Target = Scalar<LaneMask>>;
    let Vcc = Sgpr<LaneMask> only(106);

    /// A vector register. `Halves` is where a 16-bit operand says which half it is: bit 7, or a bit of its own.
    layout Register<T, Halves = 7>: (8 + (Halves == 8)) {
        .. => ignored,
        if (T.Half) {
            // The two contexts keep an instruction from having both spellings.
            case given 1 {
                0..Halves => value: T.Vector only(0..(128 * (Halves - 6))),
                Halves => hi: bool,
                // llvm-objdump knows no halves, and takes bit 7 for a part of the number.
                0..8 => whole: T.Vector view,
                syntax (listed "{whole}" | "{value}" (hi = 1 => ".h" | hi = 0 => ".l"));
            }
            #[input] case given 2 { 0..Halves => value: T.Vector only(0..(128 * (Halves - 6))) }
        } else {
            case { 0..8 => value: T.Vector }
        }
    }

    /// A nine-bit source code, the bit that selects a half, and the literal if there can be one.
    layout Source<T, HasLiteral, Halves = 8, Folds = 0>: (10 + 32 * HasLiteral) {
        .. => ignored,
        if (T.Half == 0) {
            case { 0..8 => value: T.Vector, 8 => 1 }
        } else if (Halves == 8) {
            case { 0..8 ++ 9 => value: Register<T, 8>, 8 => 1 }
        } else {
            case { 0..8 => value: Register<T>, 8 => 1 }
        }
        case { 0..9 => value: T.Scalar }
        case { 0..9 => value: Inline<T.K> }
        if (HasLiteral && T.Literal) {
            case { use Forced<T.K>; when (isa_amdgpu::__private::needs_mark(T.K, value)); }
            case { 0..9 => 255, 10..42 => value: Literal<T.K> }
            case { use Forced<T.K>; }
            if (Folds && T.Neg) {
                #[input] case { 0..9 ++ 10..42 => value: Folded<T.K> }
            }
        }
    }
    format Forced<K> { 0..9 => 255, 10..42 => value: ForcedLiteral<K>, 0b1 => lit: bool }

    /// A source `S` of `W` bits with the `neg` and `abs` bits above it. An integer's `neg` bit extends its sign.
    layout Signed<T, S, W>: (W + 2) {
        0..W => value: S,
        .. => ignored,
        case { W..(W + 2) => 0 }
        if (T.Neg) {
            case {
                W => neg: bool,
                if (T.Abs) { (W + 1) => abs: bool } else { 0..0 => abs: none, (W + 1) => 0 }
                text inner = (abs = 1 => "|{value}|" | input abs = 1 => "abs({value})" | abs = 0 => "{value}");
                syntax (
                    input neg = 1 => "neg(" inner ")"
                    | output neg = 1, abs = 0, if (W > 9 && isa_amdgpu::__private::is_constant(value)) => "neg({value})"
                    | neg = 1, if (abs == 1 || W <= 9 || !isa_amdgpu::__private::is_constant(value)) => "-" inner
                    | neg = 0 => inner
                );
            }
        } else if (T.Sext) {
            case { W => sext: bool, (W + 1) => 0, syntax (sext = 1 => "sext({value})" | sext = 0 => "{value}"); }
        }
    }

    /// A factor for a float result.
    modifier Omod: 2 { #[default] None " mul:1" | " div:1", Mul2 " mul:2", Mul4 " mul:4", Div2 " div:2" }

    /// No register.
    modifier Off: 0 { Off "off" }

    /// An image's channel.
    modifier Channel: 2 { X "x", Y "y", Z "z", W "w" }

    /// A register and the bit that enables it, or `off`.
    layout Optional: 9 {
        case { 0..8 => value: Vgpr, 8 => 1 }
        case { 0..0 => value: Off, 0..8 => ignored, 8 => 0 }
    }

    /// A register, or `off` when its context is no registers.
    layout VectorOrOff: 8 {
        case given 0 { 0..0 => value: Off, .. => ignored }
        case { 0..8 => value: Vector<_> }
    }

    // A format's `Kept` is 1 if the destination is also a source, and `Partly` if a part of it is not written.
    let Partly = 2;
    format KeepsPart<Kept> { if (Kept == Partly) { keeps vdst; } }
    // A scalar result can go to a source such as `src_scc`, which does not replace what that stands for.
    format ScalarResultOf<D> { if (D.Vector == never) { keeps vdst if (vdst >= 128); } }

    // Lanes that are masked, or have no source, are not written.
    format KeepsLanes { keeps vdst if (row_mask & bank_mask != 15 || bound_ctrl == 0); }

    format Dpp16<At, Control> {
        /// Which lane each lane reads its first source from.
        (At + 8)..(At + 17) => dpp: Control named,
        /// A lane that has no source reads zero, instead of being turned off.
        (At + 19) => bound_ctrl: bool,
        /// The groups of four lanes in each row that are written.
        (At + 24)..(At + 28) => bank_mask: u4 = 15,
        /// The rows that are written.
        (At + 28)..(At + 32) => row_mask: u4 = 15,
        text masks = any((" row_mask:{row_mask:#x}" | input "") (" bank_mask:{bank_mask:#x}" | input ""));
    }
} }
