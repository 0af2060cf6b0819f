//! Loads of constants into uniform registers, and the caches of constants.

isa_core::part! { constants {
    /// A place in a constant bank that a `Constant` cannot name for `LDCU`: below 0, or from 0x8000 on.
    layout FarConstant: 22 {
        17..22 => bank: u5,
        0..17 => offset: i17,
        when (offset < 0 || offset >= 0x8000) "a `Constant` names this place";
        syntax "c[{bank:#x}][{offset:#x}]";
    }

    /// Where such a load reads.
    enum ConstantPlace {
        /// At a `Constant`.
        Near,
        /// At a `FarConstant`.
        Far,
        /// In a buffer that two uniform registers describe.
        Buffer,
        /// At a global address.
        Address,
    }

    format InConstants<At: ConstantPlace, R = UReg<1>, Zero = URZ, AlwaysIndexed: bool = on(sm120: true, _: false)> {
        if (At == ConstantPlace::Near) { 37..52 ++ 0b0 ++ 54..59 => constant: Constant, 52..54 => 0 }
        if (At == ConstantPlace::Far) { 37..59 => constant: FarConstant }
        if (At == ConstantPlace::Near || At == ConstantPlace::Far) {
            /// A register that is added to the offset.
            24..32 => index: read R = Zero,
            text place = "c[{constant.bank:#x}]["
                (index = (Zero), constant.offset = 0 => "{index}]" | index = (Zero) => "{constant.offset:#x}]"
                    | "{index}" ["+{constant.offset:#x}"] "]");
        }
        if (At == ConstantPlace::Buffer) {
            24..32 => buffer: read UReg<2>,
            /// A register that is added to the offset.
            64..72 => index: read if(AlwaysIndexed: R, _: UReg<1> only(URZ)) = Zero,
            /// Bytes that are added to the address.
            37..54 => offset: i17 = 0,
            text place = "cx[{buffer}][" (index = (Zero), offset = 0 => "{index}]" | index = (Zero) => "{offset:#x}]"
                | "{index}" ["+{offset:#x}"] "]");
        }
        text condition = "";
        if (At == ConstantPlace::Address) {
            24..32 => base: read UReg<2> except(URZ),
            /// Bytes that are added to the address.
            38..70 => offset: i32 = 0,
            /// A further condition.
            87..91 => condition: read Condition<UPred> = Always,
            text place = "[{base}" ["+{offset:#x}"] "]";
            text condition = ", {condition}";
        }
    }

    // Only sm_120a's load from a buffer reads its registers late.
    format LoadingConstants<At: ConstantPlace, Late: bool = on(sm120: (At == ConstantPlace::Buffer), _: false)> {
        use Op<UniformVariable, WithUniform = true, ReadBarrier = Late>; use InConstants<At>;
        if (!Late) { is unit = Unit::UniformConstant; }
        is loads;
    }

    /// What a load makes of the handle of a texture.
    modifier Unpacking: 2 { #[default] None "NOUNPACK", Texture "TEXUNPACK", #[on(sm120)] Header "HDRUNPACK" }

    /// Loads constants into uniform registers.
    format Ldcu<At: ConstantPlace>: 128 {
        use LoadingConstants<At>; use Sized;
        /// What it makes of a handle.
        80..82 => unpacking: Unpacking,
        if (At == ConstantPlace::Near || At == ConstantPlace::Far) { is transfer = Transfer::FromBank; }
        16..24 => d: write UReg<_>
            given(widths::access(size) << (unpacking == Unpacking::Texture && matches!(size, 4 | 5))),
        syntax head size [".{unpacking}"] " {d}, " place condition;
    }
    Ldcu {
        0x7ac => ldcu<ConstantPlace::Near> = "LDCU",
        0x7ac => ldcu<ConstantPlace::Far> = "LDCU",
        0xbac => ldcu_bindless<ConstantPlace::Buffer> = "LDCU",
        0x9ac => ldcu_address<ConstantPlace::Address> = "LDCU",
    }

    /// Loads up to eight constants, as `LDG.256` does.
    format WideLdcu<At: ConstantPlace>: 128 {
        use LoadingConstants<At>;
        /// The words that are loaded.
        32..36 ++ 80..84 => words: u8 = 255,
        72..80 => d_high: write UReg<_> given(widths::words(words >> 4)),
        16..24 => d: write UReg<_> given(widths::words(words)),
        keeps d_high if (words < 16);
        keeps d if (words & 15 == 0);
        syntax head ".256 {d_high}, {d}, " place [", {words:#x}"] condition;
    }
    #[on(sm120)]
    WideLdcu {
        0xdac => ldcu_256<ConstantPlace::Near> = "LDCU",
        0xdac => ldcu_256<ConstantPlace::Far> = "LDCU",
        0x5ac => ldcu_256_bindless<ConstantPlace::Buffer> = "LDCU",
        0x3ac => ldcu_256_address<ConstantPlace::Address> = "LDCU",
    }

    // `LDC` and `LDCU` each have a cache.
    format ConstantCache<OfUniform: bool, Operation> {
        78..81 => 2,
        87..91 => (Operation),
        if (OfUniform) {
            /// Reaches the next level too.
            86 => deep: bool,
            text cache = ".C.LDCU";
        } else {
            text cache = ".C.LDC";
            #[on(sm100)] when (batch == 0 || (control.yields == 1 && batch != 3));
        }
        is unit = Unit::CodeCache;
        is has_side_effect;
    }

    /// Invalidates all of one.
    format CctlConstants<OfUniform: bool>: 128 {
        use Op; use ConstantCache<OfUniform, Operation = 4>;
        syntax head cache ".IVALL" deep(".DEEP");
    }
    CctlConstants {
        0x33f => cctl_ldc_ivall<OfUniform = false> = "CCTL",
        0x340 => cctl_ldcu_ivall<OfUniform = true> = "CCTL",
    }

    /// Invalidates the line of a global address there.
    format CctlConstantAddress<OfUniform: bool>: 128 {
        use Op<WithUniform = true>; use ConstantCache<OfUniform, Operation = 3>;
        24..32 => base: read UReg<2> except(URZ),
        /// Bytes that are added to the address.
        32..64 => offset: i32 = 0,
        syntax head ".E" cache ".IV" deep(".DEEP") " [{base}" ["+{offset:#x}"] "]";
    }
    CctlConstantAddress {
        0x53f => cctl_ldc_address<OfUniform = false> = "CCTL",
        0x540 => cctl_ldcu_address<OfUniform = true> = "CCTL",
    }

    /// Invalidates the line of a constant there.
    format CctlConstant<At: ConstantPlace, OfUniform: bool = true>: 128 {
        use Op<WithUniform = (OfUniform || At == ConstantPlace::Buffer)>; use ConstantCache<OfUniform, Operation = 3>;
        if (OfUniform) { use InConstants<At>; } else { use InConstants<At, Reg<1>, RZ, AlwaysIndexed = true>; }
        syntax head cache ".IV" deep(".DEEP") " " place;
    }
    CctlConstant {
        0xb40 => cctl_ldcu<ConstantPlace::Near> = "CCTL",
        0xb40 => cctl_ldcu<ConstantPlace::Far> = "CCTL",
        0x740 => cctl_ldcu_bindless<ConstantPlace::Buffer> = "CCTL",
        0xb3f => cctl_ldc<ConstantPlace::Near, OfUniform = false> = "CCTL",
        0xb3f => cctl_ldc<ConstantPlace::Far, OfUniform = false> = "CCTL",
        0x73f => cctl_ldc_bindless<ConstantPlace::Buffer, OfUniform = false> = "CCTL",
    }
} }
