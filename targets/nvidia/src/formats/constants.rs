//! Loads from constant banks. Blackwell has `LDCU` in place of `ULDC`.

isa_core::part! { #[doc(hidden)] pub nvidia_constants {
    /// How an indexed constant load finds its bank.
    modifier ConstantMode: 2 { #[default] Ia "IA", Il "IL", Is "IS", Isl "ISL" }

    format ConstantResult<R> {
        /// How much is loaded.
        73..76 => size: Size except(B128) = Size::B32,
        16..24 => d: write R given(widths::access(size)),
    }

    /// Loads from a constant bank.
    format Ldc<Bindless: bool = false>: 128 {
        use Op<WithUniform = Bindless>; use ConstantResult<Reg<_>>;
        /// How the index chooses the bank.
        78..80 => constant_mode: ConstantMode,
        if (Bindless) {
            24..32 => buffer: read UReg<2>,
            /// A register that is added to the offset.
            64..72 => index: read Reg<1> = RZ,
            /// Bytes that are added to the address.
            38..54 => offset: Number<Numbers16, i16> given(index == RZ) = 0,
            text place = "cx[{buffer}][" (index = RZ => "{offset:u#x}" | "{index}" ["+{offset:#x}"]) "]";
        } else {
            38..59 => constant: Constant,
            /// A register that is added to the offset.
            24..32 => index: read Reg<1> = RZ,
            text place = "c[{constant.bank:#x}]["
                (index = RZ, constant.offset = 0 => "RZ]" | index = RZ => "{constant.offset:#x}]"
                    | "{index}" ["+{constant.offset:#x}"] "]");
        }
        syntax head [".{size}"] [".{constant_mode}"] " {d}, " place;
        is transfer = Transfer::FromBank;
        is unit = Unit::Query;
        is loads;
    }
    Ldc { 0xb82 => ldc = "LDC", 0x582 => ldc_bindless<Bindless = true> = "LDC" }

    #[not(blackwell)] {
        /// Loads from a constant bank into uniform registers.
        format Uldc<Bindless: bool = false, Indexed: bool = false>: 128 {
            use Op<Uniform, WithUniform = (Bindless || Indexed)>; use ConstantResult<UReg<_>>;
            if (Bindless) { 38..54 ++ 24..30 => constant: read BindlessConstant } else { 38..59 => constant: Constant }
            if (Indexed) {
                /// A register that is added to the offset.
                24..32 => index: read UReg<1> named,
                text place = "c[{constant.bank:#x}][{index}" ["+{constant.offset:#x}"] "]";
            } else {
                text place = "{constant}";
            }
            syntax head [".{size}"] " {d}, " place;
            is transfer = Transfer::FromBank;
            is unit = Unit::UniformLoad;
            is loads;
        }
        Uldc { 0xab9 => uldc = "ULDC", 0xab9 => uldc<Bindless = true> = "ULDC", 0xabb => uldc<Indexed = true> = "ULDC" }

        /// Loads a constant from a global address.
        format UldcAddress: 128 {
            use Op<Uniform, WithUniform = true>; use ConstantResult<UReg<_>>;
            24..32 => base: read UReg<2> except(URZ),
            /// Bytes that are added to the address.
            38..70 => offset: i32 = 0,
            /// A further condition.
            87..91 => condition: read Condition<UPred> = Always,
            syntax head [".{size}"] " {d}, [{base}" ["+{offset:#x}"] "], {condition}";
            is unit = Unit::OtherFixed;
            is loads;
        }
        UldcAddress { 0x8b8 => uldc_address = "ULDC" }
    }
} }
