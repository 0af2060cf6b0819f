//! Matrix multiplication by one warp: `d = a * b + c`.

isa_core::part! { #[doc(hidden)] pub nvidia_mma {
    /// M, N and K of an `HMMA`. Only a dense one has K = 4, only a sparse one K = 32.
    modifier HmmaShape: 2 { M16N8K8 "1688", M16N8K16 "16816", M16N8K4 "1684", M16N8K32 "16832" }

    /// M, N and K of an `IMMA`.
    modifier ImmaShape: 3 {
        #[not(blackwell)] { M8N8K16 "8816", M8N8K32 = 2 "8832" }
        M16N8K16 = 4 "16816", M16N8K32 "16832", M16N8K64 "16864",
        #[on(sm8x)] { M8N8K64 = 3 "8864", M16N8K128 = 7 "168128" }
    }

    /// M, N and K of a `BMMA`.
    #[not(blackwell)]
    modifier BmmaShape: 2 { M8N8K128 "88128", M16N8K128 "168128", M16N8K256 "168256" }

    /// M, N and K of a `DMMA`.
    modifier DmmaShape: 2 {
        #[on(sm8x)] M8N8K4 = 0 "884",
        #[not(sm8x)] M8N8K4 = 0 "8x8x4",
        #[on(sm90)] { M16N8K4 = 1 "16x8x4", M16N8K8 "16x8x8", M16N8K16 "16x8x16" }
    }

    /// The type of an accumulator.
    modifier Accumulator: 1 { F16, F32 }

    /// The type of the matrices that are multiplied.
    modifier InputType: 2 { #[default] F16, Bf16 "BF16", Tf32 "TF32" }

    /// A thread's part of a matrix.
    layout Fragment<K, Reuses: bool = true>: 12 {
        case {
            0..8 => value: Reg<_>,
            use ReuseFlag<Reuses, At = 8>;
            use Signs<K, NegAt = 10, AbsAt = 11>;
            .. => ignored,
            text bare = "{value}";
            syntax signed reuse;
        }
    }

    /// The register that says where a sparse matrix has its elements.
    layout Metadata: 9 {
        case { 0..8 => value: Reg<1>, 8 => reuse: bool, syntax "{value}" reuse(".reuse"); }
    }

    // On sm_120a, the tensor cores keep only `b` for the next product.
    let KeepsA = on(sm120: false, _: true);

    format UniformCondition {
        /// A uniform condition. For a warpgroup, `c` is added only if it holds.
        #[not(sm80)]
        !87..90 ++ 90 => uniform_condition: read Condition<UPred> = Always,
        text rest = [", {uniform_condition}"];
    }

    format WarpSparsity<Sparse: bool, At> {
        use Op<Fixed>; use UniformCondition;
        (At) => (Sparse),
        if (Sparse) {
            #[not(sm120)] { use Scheduled<HasMetadata = true>; 40..48 ++ 50 => metadata: read Metadata }
            #[on(sm120)] 40..48 => metadata: read Reg<1>,
            48..50 => selector: u2,
            text start = head ".SP";
            text rest = [", {uniform_condition}"] ", {metadata}, {selector:#x}";
        } else {
            text start = head;
        }
    }

    /// A product of 16-bit floats or of TF32.
    format Hmma<Shapes, Sparse: bool = false>: 128 {
        use WarpSparsity<Sparse, At = 73>;
        if (Sparse) { is sparse_product = SparseProduct::WarpFloat; }
        75 ++ 78 => shape: Shapes,
        76 => accumulator: Accumulator,
        /// The type of `a` and `b`.
        82..84 => input_type: InputType,
        16..24 => d: write Reg<_> given(2 << accumulator),
        24..32 ++ 122 ++ 109 ++ 72 ++ 73 => a: read Fragment<Negatable, KeepsA>
            given(widths::hmma_a(shape, input_type, Sparse)),
        32..40 ++ 123 ++ 109 ++ 63 ++ 62 => b: read Fragment<Negatable>
            given(widths::hmma_b(shape, input_type, Sparse)),
        64..72 => c: read Reg<_> given(2 << accumulator),
        syntax start ".{shape}.{accumulator}" [".{input_type}"] " {d}, {a}, {b}, {c}" rest;
        is unit = Unit::Mma;
        is unit = Unit::LargeMma if (widths::hmma_a(shape, input_type, Sparse) == 4);
    }
    Hmma {
        0x23c => hmma<HmmaShape except(M16N8K32)> = "HMMA",
        0x23c => hmma_sp<HmmaShape except(M16N8K4), Sparse = true> = "HMMA",
    }

    format Saturating<At> {
        /// Saturates instead of wrapping.
        (At) => sat: bool,
    }

    /// The elements of an `IMMA`.
    #[on(sm8x)]
    modifier ImmaType: 2 { U8, S8, U4, S4 }

    /// A product of bytes. Before Hopper, they may be nibbles.
    format Imma<Shapes, Sparse: bool = false>: 128 {
        use WarpSparsity<Sparse, At = 72>; use Saturating<At = 82>;
        if (Sparse) { is sparse_product = SparseProduct::WarpInteger; }
        75 ++ 85..87 => shape: Shapes,
        #[on(sm8x)] { 76 ++ 83 => a_type: ImmaType, 78 ++ 84 => b_type: ImmaType }
        #[not(sm8x)] { 76 => a_type: ByteType, 78 => b_type: ByteType }
        #[on(sm8x)]
        rule (widths::imma_exists(shape, a_type, b_type, Sparse)) "no product has this shape with these types";
        74 => 1,
        16..24 => d: write Reg<_> given(2 << (shape / 4)),
        24..32 ++ 122 ++ 109 ++ 72 ++ 73 => a: read Fragment<Plain, KeepsA>
            given(widths::imma_a(shape, a_type, Sparse)),
        32..40 ++ 123 ++ 109 ++ 63 ++ 62 => b: read Fragment<Plain> given(widths::imma_b(shape, b_type)),
        64..72 => c: read Reg<_> given(2 << (shape / 4)),
        syntax start ".{shape}.{a_type}.{b_type}" sat(".SAT") " {d}, {a}.ROW, {b}.COL, {c}" rest;
        is unit = Unit::Mma;
        #[on(sm90)] is isa_class = IsaClass::Specific if (shape == 0);
        is unit = Unit::SmallMma if (shape < 4 && widths::imma_a(shape, a_type, 0) == 1);
        is unit = Unit::LargeMma if (widths::imma_a(shape, a_type, Sparse) >= 4);
        #[on(sm100)] is unit = Unit::SlowMma;
    }
    let DenseImma = on(
        sm8x: ImmaShape except(M8N8K64, M16N8K128),
        sm90: ImmaShape only(M8N8K16, M16N8K16, M16N8K32),
        _: ImmaShape except(M16N8K64),
    );
    let SparseImma = on(blackwell: ImmaShape except(M16N8K16), _: ImmaShape except(M8N8K16, M16N8K16));
    Imma { 0x237 => imma<DenseImma> = "IMMA", 0x237 => imma_sp<SparseImma, Sparse = true> = "IMMA" }

    /// M, N and K of a `QMMA`. Only a dense one has K = 16, only a sparse one K = 64.
    #[on(sm89, sm120)]
    modifier QmmaShape: 2 { M16N8K16 "16816", M16N8K32 "16832", M16N8K64 "16864" }

    /// A float of up to 8 bits, as a factor.
    #[on(sm89, blackwell)]
    modifier SmallFloat: 3 { E4m3 "E4M3", E5m2 "E5M2", #[on(blackwell)] { E3m2 = 3 "E3M2", E2m3 "E2M3", E2m1 "E2M1" } }

    /// A product of such floats.
    #[on(sm89, sm120)]
    format Qmma<Shapes, Sparse: bool = false>: 128 {
        use WarpSparsity<Sparse, At = 80>;
        if (Sparse) { is sparse_product = SparseProduct::WarpFp8; }
        is isa_class = IsaClass::Specific;
        74 => 1,
        75..77 => shape: Shapes,
        77 => accumulator: Accumulator,
        78 ++ 82..84 => a_type: SmallFloat,
        79 ++ 84..86 => b_type: SmallFloat,
        16..24 => d: write Reg<_> given(2 << accumulator),
        24..32 ++ 122 ++ 109 ++ 72 ++ 73 => a: read Fragment<Negatable, KeepsA> given((2 << shape) >> Sparse),
        32..40 ++ 123 ++ 109 ++ 63 ++ 62 => b: read Fragment<Negatable> given(1 << shape),
        64..72 => c: read Reg<_> given(2 << accumulator),
        #[on(sm89)] {
            if (Sparse) {
                /// Adds an offset to the metadata register.
                81 => register_offset: bool,
            }
            text factors = "{a}.ROW, {b}.COL";
        }
        #[on(sm120)] text factors = "{a}, {b}";
        syntax start register_offset(".REGOFFSET") ".{shape}.{accumulator}.{a_type}.{b_type} {d}, "
            factors ", {c}" rest;
        is unit = Unit::Mma;
        is unit = Unit::LargeMma if (shape > Sparse);
    }
    #[on(sm89, sm120)]
    Qmma {
        0x27a => qmma<QmmaShape except(M16N8K64)> = "QMMA",
        0x27a => qmma_sp<QmmaShape except(M16N8K16), Sparse = true> = "QMMA",
    }

    /// A product of bits.
    #[not(blackwell)]
    format Bmma: 128 {
        use Op<Fixed>; use UniformCondition;
        75..77 => shape: BmmaShape,
        74 ++ 80 => 0b11,
        #[on(sm8x)] {
            /// Counts the bits that differ, and not those that both have.
            !78 => xor: bool,
            text operation = (xor = 1 => ".XOR" | ".AND");
        }
        #[on(sm90)] { 78 => 1, text operation = ".AND"; }
        is isa_class = IsaClass::Specific;
        16..24 => d: write Reg<_> given(widths::small_or_large(shape)),
        24..32 ++ 122 ++ 109 ++ 72 ++ 73 => a: read Fragment<Plain> given(1 << shape),
        32..40 ++ 123 ++ 109 ++ 63 ++ 62 => b: read Fragment<Plain> given(1 + shape / 2),
        64..72 => c: read Reg<_> given(widths::small_or_large(shape)),
        syntax head ".{shape}" operation ".POPC {d}, {a}.ROW, {b}.COL, {c}" rest;
        is unit = Unit::Mma;
        is unit = Unit::SmallMma if (shape == BmmaShape::M8N8K128);
        is unit = Unit::LargeMma if (shape == BmmaShape::M16N8K256);
    }
    Bmma { #[not(blackwell)] 0x23d => bmma = "BMMA" }

    /// A product of doubles.
    format Dmma: 128 {
        use Op<Doubles>; use UniformCondition; use Rounded;
        76..78 => shape: DmmaShape,
        16..24 => d: write Reg<_> given(2 * widths::small_or_large(shape)),
        24..32 ++ 122 ++ 109 ++ 72 ++ 73 => a: read Fragment<F32, Doubles.reuses> given(2 << shape),
        32..40 ++ 123 ++ 109 ++ 63 ++ 62 => b: read Fragment<F32, Doubles.reuses> given(widths::dmma_b(shape)),
        64..72 ++ 124 ++ 109 ++ 75 ++ 74 => c: read Fragment<F32, Reuses = false>
            given(2 * widths::small_or_large(shape)),
        syntax head ".{shape}" round " {d}, {a}, {b}, {c}" rest;
        is unit = Unit::DoubleMma;
    }
    Dmma { 0x23f => dmma = "DMMA" }

    /// How a matrix is moved among a warp's registers.
    modifier MatrixMove: 2 { Mt88 "MT88", M832, M864 }

    /// Transposes or widens a matrix.
    format Movm: 128 {
        use Op;
        78..80 => matrix_move: MatrixMove,
        16..24 => d: write Reg<_> given(widths::small_or_large(matrix_move) / 2),
        24..32 => a: read Reg<1>,
        /// Widens nibbles to bytes.
        #[on(blackwell)]
        75 => nibbles: bool,
        text element = ".16";
        #[on(blackwell)] text element = (nibbles = 1 => ".U4TO8" | ".16");
        syntax head element ".{matrix_move} {d}, {a}";
        is unit = Unit::SharedLoad;
    }
    Movm { 0x23a => movm = "MOVM" }
} }
