//! Matrix multiplication by one warp: `d = a * b + c`.

isa_core::part! { mma {
    /// M, N and K of an `HMMA`. Only a dense one has K = 4, only a sparse one K = 32.
    modifier HmmaShape: 2 { M16N8K8 "1688", M16N8K16 "16816", M16N8K4 "1684", M16N8K32 "16832" }

    /// M, N and K of an `IMMA`.
    modifier ImmaShape: 3 {
        M8N8K16 "8816", M8N8K32 = 2 "8832", M16N8K16 = 4 "16816", M16N8K32 "16832", M16N8K64 "16864",
    }

    /// M, N and K of a `BMMA`.
    modifier BmmaShape: 2 { M8N8K128 "88128", M16N8K128 "168128", M16N8K256 "168256" }

    /// M, N and K of a `DMMA`.
    modifier DmmaShape: 2 { M8N8K4 "8x8x4", M16N8K4 "16x8x4", M16N8K8 "16x8x8", M16N8K16 "16x8x16" }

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

    format UniformCondition {
        /// A uniform condition. For a warpgroup, `c` is added only if it holds.
        !87..90 ++ 90 => uniform_condition: read Condition<UPred> = Always,
        text rest = [", {uniform_condition}"];
    }

    format WarpSparsity<Sparse: bool, At> {
        use Op<Fixed>; use UniformCondition;
        (At) => (Sparse),
        if (Sparse) {
            use Scheduled<HasMetadata = true>;
            40..48 ++ 50 => metadata: read Metadata,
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
        24..32 ++ 122 ++ 109 ++ 72 ++ 73 => a: read Fragment<Negatable>
            given(crate::widths::hmma_a(shape, input_type, Sparse)),
        32..40 ++ 123 ++ 109 ++ 63 ++ 62 => b: read Fragment<Negatable>
            given(crate::widths::hmma_b(shape, input_type, Sparse)),
        64..72 => c: read Reg<_> given(2 << accumulator),
        syntax start ".{shape}.{accumulator}" [".{input_type}"] " {d}, {a}, {b}, {c}" rest;
        is unit = Unit::Mma;
        is unit = Unit::LargeMma if (crate::widths::hmma_a(shape, input_type, Sparse) == 4);
    }
    Hmma {
        0x23c => hmma<HmmaShape except(M16N8K32)> = "HMMA",
        0x23c => hmma_sp<HmmaShape except(M16N8K4), Sparse = true> = "HMMA",
    }

    format Saturating<At> {
        /// Saturates instead of wrapping.
        (At) => sat: bool,
    }

    /// A product of bytes.
    format Imma<Shapes, Sparse: bool = false>: 128 {
        use WarpSparsity<Sparse, At = 72>; use Saturating<At = 82>;
        if (Sparse) { is sparse_product = SparseProduct::WarpInteger; }
        75 ++ 85..87 => shape: Shapes,
        76 => a_type: ByteType,
        78 => b_type: ByteType,
        74 => 1,
        16..24 => d: write Reg<_> given(2 << (shape / 4)),
        24..32 ++ 122 ++ 109 ++ 72 ++ 73 => a: read Fragment<Plain> given(crate::widths::imma_a(shape, Sparse)),
        32..40 ++ 123 ++ 109 ++ 63 ++ 62 => b: read Fragment<Plain> given(crate::widths::imma_b(shape)),
        64..72 => c: read Reg<_> given(2 << (shape / 4)),
        syntax start ".{shape}.{a_type}.{b_type}" sat(".SAT") " {d}, {a}.ROW, {b}.COL, {c}" rest;
        is unit = Unit::Mma;
        is unit = Unit::SmallMma if (shape == ImmaShape::M8N8K16);
        is unit = Unit::LargeMma if (crate::widths::imma_a(shape, Sparse) == 4);
    }
    Imma {
        0x237 => imma<ImmaShape only(M8N8K16, M16N8K16, M16N8K32)> = "IMMA",
        0x237 => imma_sp<ImmaShape only(M8N8K32, M16N8K32, M16N8K64), Sparse = true> = "IMMA",
    }

    /// A product of bits.
    format Bmma: 128 {
        use Op<Fixed>; use UniformCondition;
        75..77 => shape: BmmaShape,
        74 ++ 78 ++ 80 => 0b111,
        is isa_class = IsaClass::Specific;
        16..24 => d: write Reg<_> given(crate::widths::small_or_large(shape)),
        24..32 ++ 122 ++ 109 ++ 72 ++ 73 => a: read Fragment<Plain> given(1 << shape),
        32..40 ++ 123 ++ 109 ++ 63 ++ 62 => b: read Fragment<Plain> given(1 + shape / 2),
        64..72 => c: read Reg<_> given(crate::widths::small_or_large(shape)),
        syntax head ".{shape}.AND.POPC {d}, {a}.ROW, {b}.COL, {c}" rest;
        is unit = Unit::Mma;
        is unit = Unit::SmallMma if (shape == BmmaShape::M8N8K128);
        is unit = Unit::LargeMma if (shape == BmmaShape::M16N8K256);
    }
    Bmma { 0x23d => bmma = "BMMA" }

    /// A product of doubles.
    format Dmma: 128 {
        use Op<Fixed>; use UniformCondition; use Rounded;
        76..78 => shape: DmmaShape,
        16..24 => d: write Reg<_> given(2 * crate::widths::small_or_large(shape)),
        24..32 ++ 122 ++ 109 ++ 72 ++ 73 => a: read Fragment<F32> given(2 << shape),
        32..40 ++ 123 ++ 109 ++ 63 ++ 62 => b: read Fragment<F32> given(crate::widths::dmma_b(shape)),
        64..72 ++ 124 ++ 109 ++ 75 ++ 74 => c: read Fragment<F32, Reuses = false>
            given(2 * crate::widths::small_or_large(shape)),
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
        16..24 => d: write Reg<_> given(crate::widths::small_or_large(matrix_move) / 2),
        24..32 => a: read Reg<1>,
        syntax head ".16.{matrix_move} {d}, {a}";
        is unit = Unit::SharedLoad;
    }
    Movm { 0x23a => movm = "MOVM" }
} }
