//! Matrix multiplication by a warpgroup: `d = a * b + c`, asynchronously.
//!
//! `matrices` is four uniform registers: the descriptor of A in shared memory, and then that of B. The builders that
//! end in `_rs` take A from registers instead.

isa_core::part! { gmma {
    /// M, N and K of an `HGMMA`. A dense one has K = 8 or 16, a sparse one K = 16 or 32.
    modifier HgmmaShape: 7 {
        for n in 8..=256 step 8, k in [16, 8, 32] {
            "N{n}K{k}" = (n / 8 - 1 + 32 * (k == 8) + 64 * (k == 32)) "64x{n}x{k}",
        }
    }

    /// M, N and K of a `QGMMA`. A dense one has K = 32, a sparse one K = 64.
    modifier QgmmaShape: 6 { for n in 8..=256 step 8, k in [32, 64] { "N{n}K{k}" = (n / 8 - 33 + k) "64x{n}x{k}" } }

    /// M, N and K of an `IGMMA`. A dense one has K = 32, a sparse one K = 64.
    modifier IgmmaShape: 6 {
        for n in 8..=24 step 8, k in [32, 64] { "N{n}K{k}" = (3 * (n / 8 - 1) + k / 64) "64x{n}x{k}" },
        for n in 32..=256 step 16, k in [32, 64] { "N{n}K{k}" = (3 * (n / 16 + 1) + k / 64) "64x{n}x{k}" }
    }

    /// M, N and K of a `BGMMA`.
    modifier BgmmaShape: 6 {
        for n in 8..=24 step 8 { "N{n}K256" = (n / 8 - 1) "64x{n}x256" },
        for n in 32..=256 step 16 { "N{n}K256" = (n / 16 + 1) "64x{n}x256" }
    }

    /// Whether the instruction closes a group that `WARPGROUP.DEPBAR` can wait for.
    modifier GroupScoreboard: 3 { Gsb0 "gsb0", #[default] None = 7 "nogsb" }

    /// The registers of A, or their negation.
    layout MatrixA: 9 {
        case { 0..8 => value: Reg<4>, 8 => neg: bool, syntax neg("-") "{value}"; }
    }

    format Gmma<FromRegisters: bool, Sparse: bool = false, Negates: bool = false, ShowsSelector: bool = false> {
        use OpWithoutBarriers<WithUniform = true>; use UniformCondition;
        is isa_class = IsaClass::Specific;
        /// Closes a group.
        84..87 => group: GroupScoreboard,
        is closes_products if (group == GroupScoreboard::Gsb0);
        if (Negates) {
            /// Negates B.
            63 => neg_b: bool,
        }
        if (FromRegisters) {
            if (Negates) { 24..32 ++ 72 => a: read MatrixA } else { 24..32 => a: read Reg<4> }
            32..38 => matrices: read UReg<4>,
            text sources = "{a}, gdesc[{matrices}]" neg_b(".negB");
        } else {
            24..30 => matrices: read UReg<4>,
            if (Negates) {
                /// Negates A.
                72 => neg_a: bool,
            }
            text sources = "gdesc[{matrices}]" neg_a(".negA") neg_b(".negB");
        }
        73 => (Sparse),
        if (Sparse) {
            40..48 => metadata: read Reg<1>,
            /// Adds an offset to the metadata register.
            74 => register_offset: bool,
            text start = head ".SP" register_offset(".REGOFFSET") ".{shape}";
            if (ShowsSelector) {
                48..50 => selector: u2,
                text sparsity = ", {metadata}, {selector:#x}";
            } else {
                /// Which threads hold the metadata.
                48..50 => selector: u2 = 0,
                text sparsity = ", {metadata}" [", {selector:#x}"];
            }
        } else {
            text start = head ".{shape}";
            text sparsity = "";
        }
        text transposes = "";
        syntax start types " {d}, " sources transposes ", {c}" rest sparsity [", {group}"];
        is unit = Unit::Gmma;
        // It runs on after later instructions have started, and reads its operands as it goes.
        is loads; is has_side_effect; is clobbers_early;
    }

    format FloatAccumulators {
        75 => accumulator: Accumulator,
        16..24 => d: write Reg<_> given((shape % 32 + 1) * (2 << accumulator)),
        64..72 => c: read Reg<_> given((shape % 32 + 1) * (2 << accumulator)),
        accumulates c;
    }

    /// A product of 16-bit floats or of TF32.
    format Hgmma<FromRegisters: bool = false, Sparse: bool = false>: 128 {
        use Gmma<FromRegisters, Sparse, Negates = true, ShowsSelector = true>; use FloatAccumulators;
        if (Sparse) { is sparse_product = SparseProduct::WarpgroupFloat; }
        53..60 => shape: HgmmaShape,
        when (shape / 32 != 2 - Sparse) "K is 8 or 16, or 16 or 32 if A is sparse";
        /// The type of A and B.
        76..78 => input_type: InputType,
        /// Transposes B.
        62 => transpose_b: bool,
        if (FromRegisters) {
            text transposes = transpose_b(".tnspB");
        } else {
            /// Transposes A.
            61 => transpose_a: bool,
            text transposes = transpose_a(".tnspA") transpose_b(".tnspB");
        }
        text types = ".{accumulator}" [".{input_type}"];
    }
    Hgmma {
        0x9f0 => hgmma = "HGMMA",
        0x9f0 => hgmma_sp<Sparse = true> = "HGMMA",
        0xdf0 => hgmma_rs<FromRegisters = true> = "HGMMA",
        0xdf0 => hgmma_sp_rs<FromRegisters = true, Sparse = true> = "HGMMA",
    }

    /// A product of 8-bit floats.
    format Qgmma<FromRegisters: bool = false, Sparse: bool = false>: 128 {
        use Gmma<FromRegisters, Sparse, Negates = true>; use FloatAccumulators;
        if (Sparse) { is sparse_product = SparseProduct::WarpgroupFp8; }
        53..59 => shape: QgmmaShape,
        when (shape / 32 == Sparse) "K is 32, or 64 if A is sparse";
        !76 => a_type: Fp8Type,
        !77 => b_type: Fp8Type,
        text types = ".{accumulator}.{a_type}.{b_type}";
    }
    Qgmma {
        0x9f3 => qgmma = "QGMMA",
        0x9f3 => qgmma_sp<Sparse = true> = "QGMMA",
        0xdf3 => qgmma_rs<FromRegisters = true> = "QGMMA",
        0xdf3 => qgmma_sp_rs<FromRegisters = true, Sparse = true> = "QGMMA",
    }

    // `Step` is how far apart the codes of two values of N are.
    format IntegerAccumulators<Step> {
        16..24 => d: write Reg<_> given(widths::integer_gmma(shape / Step)),
        64..72 => c: read Reg<_> given(widths::integer_gmma(shape / Step)),
        accumulates c;
    }

    /// A product of bytes.
    format Igmma<FromRegisters: bool = false, Sparse: bool = false>: 128 {
        use Gmma<FromRegisters, Sparse>; use IntegerAccumulators<Step = 3>; use Saturating<At = 75>;
        if (Sparse) { is sparse_product = SparseProduct::WarpgroupInteger; }
        53..59 => shape: IgmmaShape,
        when (shape % 3 == Sparse) "K is 32, or 64 if A is sparse";
        76 => a_type: ByteType,
        82 => b_type: ByteType,
        text types = ".{a_type}.{b_type}" sat(".SAT");
    }
    Igmma {
        0x9f1 => igmma = "IGMMA",
        0x9f1 => igmma_sp<Sparse = true> = "IGMMA",
        0xdf1 => igmma_rs<FromRegisters = true> = "IGMMA",
        0xdf1 => igmma_sp_rs<FromRegisters = true, Sparse = true> = "IGMMA",
    }

    /// A product of bits.
    format Bgmma<FromRegisters: bool = false>: 128 {
        use Gmma<FromRegisters>; use IntegerAccumulators<Step = 1>;
        53..59 => shape: BgmmaShape,
        78 ++ 80 => 0b11,
        text types = ".AND.POPC";
    }
    Bgmma { 0x9f2 => bgmma = "BGMMA", 0xdf2 => bgmma_rs<FromRegisters = true> = "BGMMA" }

    /// Synchronizes a warpgroup with its multiplications.
    format Warpgroup<Waits: bool = false>: 128 {
        use OpWithoutBarriers;
        if (Waits) {
            // `[B------:R-:W-:-:S02]`, which `ptxas -O0` gives to this wait alone.
            use Scheduled<StandIn = 0x7f2>;
            when (control.wait == 0) "this instruction cannot wait for a scoreboard";
            is unit = Unit::WarpgroupWait;
            is lacks_wait_mask;
        } else {
            is unit = Unit::WarpgroupArrive;
        }
        is has_side_effect;
    }
    Warpgroup {
        0x9c5 => warpgroup_arrive = "WARPGROUP" { 79..81 => 0, syntax head ".ARRIVE"; },
        0x9c5 => warpgroup_wait<Waits = true> = "WARPGROUP" { 79..81 => 1, syntax head ".WAIT"; },
        0x9c5 => warpgroup_depbar<Waits = true> = "WARPGROUP" {
            79..81 => 2,
            47 => 1,
            72..75 => pending: u3,
            syntax head ".DEPBAR.LE gsb0, {pending:#x}";
        },
    }

    /// Sets a counter of the warpgroup.
    format Warpgroupset<Group: bool = false>: 128 {
        use Op<Fixed, WithUniform = true>;
        32..38 => b: read UReg<1>,
        79 => (Group),
        if (Group) { syntax head ".SB {b}, gsb0"; } else { syntax head ".AC {b}"; }
        is unit = Unit::OtherFixed;
        is has_side_effect;
    }
    Warpgroupset { 0xd5e => warpgroupset_ac = "WARPGROUPSET", 0xd5e => warpgroupset_sb<Group = true> = "WARPGROUPSET" }
} }
