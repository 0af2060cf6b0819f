//! Conversions. A builder's name ends in its types, the result's first.

isa_core::part! { convert {
    let OneHalf<Imm> = Kind<Imm, Neg = true, Abs = true, ByHalf = true, Spaced = true>;

    // A float type: its code, and what it is as a source.
    let Half = { code = 1, Source = OneHalf<Float16> };
    let Single = { code = 2, Source = F32 };
    let Double = { code = 3, Source = F64 };
    let Brain = { code = 4, Source = OneHalf<BFloat16> };

    /// How a float is rounded to an integer.
    modifier IntegerRound: 2 { #[default] Nearest "ROUND", Floor "FLOOR", Ceil "CEIL", Trunc "TRUNC" }

    /// An integer type of up to 32 bits.
    modifier IntegerType: 3 { U8, S8, U16, S16, U32, #[default] S32 }

    /// A float type of up to 32 bits.
    modifier FloatType: 3 { F16 = 1, #[default] F32, Bf16 = 4 "BF16" }

    format FromFloat<From, Count> {
        use Db<From.Source, Variable, Count>; use Ftz;
        84..87 => (From.code),
        if (Count == 2 || From == Double) { is unit = Unit::LongFunction; } else { is unit = Unit::Function; }
    }

    format RoundedToInteger<Modes = IntegerRound> {
        /// The rounding.
        78..80 => round: Modes = 0,
        text round = [".{round}"];
    }

    /// Converts between float types.
    format F2f<To, From>: 128 {
        use FromFloat<From, To.Source.count>; use Rounded;
        75..78 => (To.code),
        syntax head ftz types round " {d}, {b}";
    }
    F2f {
        0x104 => f2f_f16_f32<Half, Single> = "F2F" { text types = ".F16.F32"; },
        0x104 => f2f_f16_bf16<Half, Brain> = "F2F" { text types = ".F16.BF16"; },
        0x104 => f2f_f32_f16<Single, Half> = "F2F" { text types = ".F32.F16"; },
        0x104 => f2f_f32_bf16<Single, Brain> = "F2F" { text types = ".F32.BF16"; },
        0x104 => f2f_bf16_f16<Brain, Half> = "F2F" { text types = ".BF16.F16"; },
        0x104 => f2f_bf16_f32<Brain, Single> = "F2F" { text types = ".BF16.F32"; },
        0x110 => f2f_f16_f64<Half, Double> = "F2F" { text types = ".F16.F64"; },
        0x110 => f2f_f32_f64<Single, Double> = "F2F" { text types = ".F32.F64"; },
        0x110 => f2f_bf16_f64<Brain, Double> = "F2F" { text types = ".BF16.F64"; },
        0x110 => f2f_f64_f16<Double, Half> = "F2F" { text types = ".F64.F16"; },
        0x110 => f2f_f64_f32<Double, Single> = "F2F" { text types = ".F64.F32"; },
        0x110 => f2f_f64_bf16<Double, Brain> = "F2F" { text types = ".F64.BF16"; },
    }

    /// Rounds a float to an integral value.
    format Frnd<T>: 128 {
        use FromFloat<T, T.Source.count>; use RoundedToInteger;
        75..78 => (T.code),
        syntax head ftz from round " {d}, {b}";
    }
    Frnd {
        0x107 => frnd_f16<Half> = "FRND" { text from = ".F16"; },
        0x107 => frnd_f32<Single> = "FRND" { text from = ""; },
        0x107 => frnd_bf16<Brain> = "FRND" { text from = ".BF16"; },
        0x113 => frnd_f64<Double> = "FRND" { text from = ".F64"; },
    }

    format NanToZero<At> {
        /// Converts NaN to zero.
        (At) => ntz: bool,
    }

    /// Converts a float to an integer.
    format F2i<From, To64: bool = false>: 128 {
        use FromFloat<From, Count = (1 + To64)>; use RoundedToInteger; use NanToZero<At = 77>;
        if (To64) {
            /// Makes the result unsigned.
            !72 => unsigned: bool,
            75..77 => 3,
            text to = (unsigned = 1 => ".U64" | ".S64");
        } else {
            /// The result's type.
            72 ++ 75..77 => to_integer: IntegerType,
            text to = [".{to_integer}"];
        }
        syntax head ftz to from round ntz(".NTZ") " {d}, {b}";
    }
    F2i {
        0x105 => f2i_f16<Half> = "F2I" { text from = ".F16"; },
        0x105 => f2i_f32<Single> = "F2I" { text from = ""; },
        0x105 => f2i_bf16<Brain> = "F2I" { text from = ".BF16"; },
        0x111 => f2i_f64<Double> = "F2I" { text from = ".F64"; },
        0x111 => f2i_64_f16<Half, To64 = true> = "F2I" { text from = ".F16"; },
        0x111 => f2i_64_f32<Single, To64 = true> = "F2I" { text from = ""; },
        0x111 => f2i_64_bf16<Brain, To64 = true> = "F2I" { text from = ".BF16"; },
        0x111 => f2i_64_f64<Double, To64 = true> = "F2I" { text from = ".F64"; },
    }

    // An integer type: its code, and what it is as a source.
    let OneByte = Kind<never, ByByte = true, Spaced = true>;
    let OneShort = Kind<never, ByHalf = true, Spaced = true>;
    let FromU8 = { code = 0, Source = OneByte };
    let FromS8 = { code = 1, Source = OneByte };
    let FromU16 = { code = 2, Source = OneShort };
    let FromS16 = { code = 3, Source = OneShort };
    let FromU32 = { code = 4, Source = Kind<u32> };
    let FromS32 = { code = 5, Source = Kind<i32> };
    let FromU64 = { code = 6, Source = Kind<u32, Count = 2> };
    let FromS64 = { code = 7, Source = Kind<i32, Count = 2> };

    /// Converts an integer to a float.
    format I2f<From, To64: bool = false>: 128 {
        use Db<From.Source, Variable, Count = (1 + To64)>; use Rounded;
        74 ++ 84..86 => (From.code),
        if (To64) {
            75..78 => (Double.code),
            text to = ".F64";
        } else {
            /// The result's type.
            75..78 => to_float: FloatType,
            text to = [".{to_float}"];
        }
        syntax head to from round " {d}, {b}";
        if (To64 || From.Source.count == 2) { is unit = Unit::LongFunction; } else { is unit = Unit::Function; }
    }
    I2f {
        0x106 => i2f_u8<FromU8> = "I2F" { text from = ".U8"; },
        0x106 => i2f_s8<FromS8> = "I2F" { text from = ".S8"; },
        0x106 => i2f_u16<FromU16> = "I2F" { text from = ".U16"; },
        0x106 => i2f_s16<FromS16> = "I2F" { text from = ".S16"; },
        0x106 => i2f_u32<FromU32> = "I2F" { text from = ".U32"; },
        0x106 => i2f_s32<FromS32> = "I2F" { text from = ""; },
        0x112 => i2f_u64<FromU64> = "I2F" { text from = ".U64"; },
        0x112 => i2f_s64<FromS64> = "I2F" { text from = ".S64"; },
        0x112 => i2f_f64_u8<FromU8, To64 = true> = "I2F" { text from = ".U8"; },
        0x112 => i2f_f64_s8<FromS8, To64 = true> = "I2F" { text from = ".S8"; },
        0x112 => i2f_f64_u16<FromU16, To64 = true> = "I2F" { text from = ".U16"; },
        0x112 => i2f_f64_s16<FromS16, To64 = true> = "I2F" { text from = ".S16"; },
        0x112 => i2f_f64_u32<FromU32, To64 = true> = "I2F" { text from = ".U32"; },
        0x112 => i2f_f64_s32<FromS32, To64 = true> = "I2F" { text from = ""; },
        0x112 => i2f_f64_u64<FromU64, To64 = true> = "I2F" { text from = ".U64"; },
        0x112 => i2f_f64_s64<FromS64, To64 = true> = "I2F" { text from = ".S64"; },
    }

    format NearestOrZero<At> {
        /// The rounding.
        (At)..(At + 2) => round: Round only(Rn, Rz) = 0,
        text round = [".{round}"];
    }

    /// Converts a 32-bit integer to a float, with fixed latency.
    format I2fp<From>: 128 {
        use Db<From.Source>; use NearestOrZero<At = 78>;
        74 ++ 84..86 => (From.code),
        75..78 => (Single.code),
        syntax head types round " {d}, {b}";
    }
    I2fp {
        0x045 => i2fp_u32<FromU32> = "I2FP" { text types = ".F32.U32"; },
        0x045 => i2fp_s32<FromS32> = "I2FP" { text types = ".F32.S32"; },
    }

    /// A narrow integer type.
    modifier NarrowType: 3 { U8, S8, U16, S16, U2, S2, U4, S4 }

    /// Narrows an integer, with saturation.
    format I2i: 128 {
        use Db<SignedInt>;
        76..78 ++ 0b0 => to_narrow: NarrowType,
        syntax head ".{to_narrow}.S32.SAT {d}, {b}";
    }
    I2i { 0x038 => i2i = "I2I" }

    /// How a packed integer is clamped.
    modifier Clamp: 2 { #[default] None "NOSAT", Sat "SAT", SatRelu "SATRELU" }

    format HighOfC {
        /// Takes the high half of `c`.
        72 => high: bool,
    }

    /// Narrows `a` and `b`, and packs them below bits of `c`.
    format I2ip<To>: 128 {
        use Dabc<Plain, SignedInt, Plain>;
        /// The clamping.
        74..76 => clamp: Clamp,
        76..79 => to_narrow: To,
        syntax head ".{to_narrow}.S32" [".{clamp}"] " {d}, {a}, {b}, {c}" kept;
    }
    I2ip {
        0x039 => i2ip<NarrowType only(U8, S8, U16, S16)> = "I2IP" { use HighOfC; text kept = high(".H1"); },
        0x039 => i2ip_4<NarrowType only(U4, S4)> = "I2IP" { 72..74 => 2, text kept = ".24"; },
        0x039 => i2ip_2<NarrowType only(U2, S2)> = "I2IP" { 72..74 => 3, text kept = ".28"; },
    }

    let Unmarked = Kind<Float32>;
    let Merged = Kind<Float32, Spaced = true>;

    format Relu {
        /// Clamps a negative result to zero.
        75 => relu: bool,
    }

    /// Converts `a` and `b` to bytes, and packs them below a half of `c`.
    format F2ipForm<Swapped: bool>: 128 {
        use Dabc<Plain, Unmarked, Merged, Fixed, Swapped>;
        use HighOfC; use NanToZero<At = 74>; use Relu; use RoundedToInteger<IntegerRound only(Nearest, Trunc)>;
        76 => to_byte: ByteType,
        syntax head ".{to_byte}.F32" round ntz(".NTZ") relu(".RELU") " {d}, {a}, {b}, {c}" high(".H1");
    }
    family F2ip { F2ipForm<Swapped = false>, F2ipForm<Swapped = true> }
    F2ip { 0x043 => f2ip = "F2IP" }

    /// The type of packed floats.
    modifier PackedType: 3 { F16, Bf16 "BF16", Tf32 = 3 "TF32", E5m2 "E5M2", E4m3 "E4M3" }

    /// An 8-bit float type.
    modifier Fp8Type: 1 { E5m2 "E5M2", E4m3 "E4M3" }

    // The modes of `F2FP`: the code, and whether there is a choice of rounding and of `.SATFINITE`.
    let PackAb = { code = 0, rounds = true, saturates = true };
    let MergeC = { code = 1, rounds = true, saturates = true };
    let UnpackB = { code = 2, rounds = false, saturates = false };
    let PackB = { code = 3, rounds = true, saturates = false };
    let UnpackBMergeC = { code = 4, rounds = false, saturates = true };
    let PackAbMergeC = { code = 5, rounds = false, saturates = true };

    format Packing<Mode> {
        use Relu;
        if (Mode.rounds) { use NearestOrZero<At = 79>; }
        if (Mode.saturates) {
            /// Gives the largest finite value for infinity.
            77 => sat_finite: bool,
        }
        76 ++ 86..88 => to_packed: PackedType,
        78 ++ 89..91 => (Mode.code),
        text start = head sat_finite(".SATFINITE") relu(".RELU") ".{to_packed}";
    }

    /// Converts two floats, and packs them.
    format F2fpPackAb: 128 {
        use Dab<Plain, Unmarked>; use Packing<PackAb>;
        64..72 => RZ,
        syntax start ".F32.PACK_AB" round " {d}, {a}, {b}";
    }
    F2fpPackAb { 0x03e => f2fp_pack_ab = "F2FP" }

    /// Converts one float or two, and packs that with a half of `c`.
    format F2fpMergeForm<Mode, Swapped: bool>: 128 {
        use Alu; use D; use Bc<Unmarked, Merged, Fixed, Swapped>; use HighOfC; use Packing<Mode>;
        if (Mode == PackAbMergeC) { use A<Plain>; syntax start ".F32.PACK_AB_MERGE_C {d}, {a}, {b}, {c}" high(".H1"); }
        else { 24..32 => RZ, syntax start ".F32.MERGE_C" round " {d}, {b}, {c}" high(".H1"); }
    }
    family F2fpMerge<Mode> { F2fpMergeForm<Mode, Swapped = false>, F2fpMergeForm<Mode, Swapped = true> }
    F2fpMerge { 0x03e => f2fp_merge_c<MergeC> = "F2FP", 0x03e => f2fp_pack_ab_merge_c<PackAbMergeC> = "F2FP" }

    /// Converts a float to TF32.
    format F2fpPackB: 128 {
        use Db<Unmarked>; use Packing<PackB>;
        fix to_packed = PackedType::Tf32;
        24..32 => RZ,
        64..72 => RZ,
        syntax start ".F32.PACK_B" round " {d}, {b}";
    }
    F2fpPackB { 0x03e => f2fp_pack_b = "F2FP" }

    /// Widens two 8-bit floats.
    format F2fpUnpack: 128 {
        use Db<Merged>; use Packing<UnpackB>;
        24..32 => RZ,
        64..72 => RZ,
        73 => from_fp8: Fp8Type,
        74 => 1,
        /// Takes the high half of `b`.
        88 => high: bool,
        syntax start ".{from_fp8}.UNPACK_B {d}, {b}" high(".H1");
    }
    F2fpUnpack { 0x03e => f2fp_unpack_b = "F2FP" }

    /// Converts two halves, and packs them with a half of `c`.
    format F2fpUnpackMerge: 128 {
        use Alu; use D; use Bc<Unmarked, Merged>; use HighOfC; use Packing<UnpackBMergeC>;
        24..32 => RZ,
        73 => 1,
        syntax start ".F16.UNPACK_B_MERGE_C {d}, {b}, {c}" high(".H1");
    }
    F2fpUnpackMerge { 0x03e => f2fp_unpack_b_merge_c = "F2FP" }

    /// Converts floats to halves and packs them, in the uniform datapath.
    format Uf2fp<Merges: bool = false, Swapped: bool = false>: 128 {
        use Alu<Uniform>; use D<Uniform>; use NearestOrZero<At = 79>;
        75..77 => 1,
        78 => (Merges),
        84..86 => 2,
        if (Merges) {
            use Bc<Unmarked, Unmarked, Uniform, Swapped>;
            if (Swapped) { text part = ""; } else { use HighOfC; text part = high(".H1"); }
            syntax head ".MERGE_C" round " {d}, {b}, {c}" part;
        } else {
            use A<Plain, Uniform>; use B<Unmarked, Uniform>;
            syntax head ".PACK_AB" round " {d}, {a}, {b}";
        }
    }
    Uf2fp {
        0x0ba => uf2fp_pack_ab = "UF2FP",
        0x0ba => uf2fp_merge_c<Merges = true> = "UF2FP",
        0x0ba => uf2fp_merge_c<Merges = true, Swapped = true> = "UF2FP",
    }
} }
