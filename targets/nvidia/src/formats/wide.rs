//! Global loads and stores of 256 bits.

isa_core::part! { #[doc(hidden)] pub nvidia_wide {
    #[on(sm89, blackwell)] {
        /// When the L2 cache evicts the data.
        modifier L2Eviction: 2 { First "EFL2", #[default] Normal "ENL2", Last "ELL2" }

        // The words that the mask has lie one after the other: those of the low half in one operand, the rest in
        // another.
        format WideAccess<By: Addressing, UniformAt, OffsetBits, Bytes> {
            use Evicted;
            /// When the L2 cache evicts the data.
            81..83 => l2_eviction: L2Eviction,
            /// Bytes that are added to the address, a multiple of 32.
            0b00000 ++ 40..(40 + OffsetBits) => offset: Bytes = 0,
            text plus = ["+{offset:#x}"];
            if (By == Addressing::Descriptor) {
                use Descriptor<UniformAt>;
                24..32 => base: read Reg<2> except(RZ),
                75..77 => 0b11,
                text address = described "[{base}.64" plus "]";
            } else {
                use UniformPart<UniformAt, R = UReg<2>>;
                use Indexed<WideAt = 75, MayVanish = true>;
                absent narrow;
            }
        }

        /// Loads up to eight words.
        format WideLoad<By: Addressing>: 128 {
            use Access<By>; use Ordered<Writes = false>; use Prefetched<At = 73>;
            use WideAccess<By, UniformAt = 32, OffsetBits = on(sm89: 19, _: 17), Bytes = on(sm89: i24, _: i22)>;
            /// The words that are loaded.
            #[on(sm89)]
            38..40 ++ 59..64 ++ 72 => words: u8 = 255,
            /// The words that are loaded.
            #[on(blackwell)]
            57..64 ++ 72 => words: u8 = 255,
            64..72 => d_high: write Reg<_> given(widths::words(words >> 4)),
            16..24 => d: write Reg<_> given(widths::words(words)),
            keeps d_high if (words < 16);
            keeps d if (words & 15 == 0);
            /// A further condition. Unlike the guard, it does not keep the old values.
            !87..90 ++ 90 => condition: read Condition<Pred> = Always,
            syntax head ".E" eviction ".{l2_eviction}" [".{prefetch}"] ".256" order " {d_high}, {d}, " address
                [", {words:#x}"] [", {condition}"];
            use Loading;
        }
        WideLoad {
            0x97e => ldg_256<Addressing::Uniform> = "LDG",
            0x97e => ldg_256<Addressing::Descriptor> = "LDG",
        }

        /// Stores up to eight words.
        format WideStore<By: Addressing>: 128 {
            use Access<By, HasResult = false>; use Ordered<Orders = GlobalStoreOrder>;
            use WideAccess<By, UniformAt = 64, OffsetBits = 19, Bytes = i24>;
            /// The words that are stored.
            59..64 ++ (MaskAt)..(MaskAt + 3) => words: u8 = 255,
            32..40 => data: read Reg<_> given(widths::words(words)),
            16..24 => data_high: read Reg<_> given(widths::words(words >> 4)),
            syntax head ".E" eviction ".{l2_eviction}.256" order " " address ", {data}, {data_high}" [", {words:#x}"];
            is unit = Unit::Store;
            is stores;
        }
        let MaskAt = on(sm89: 70, _: 88);
        WideStore {
            0x97f => stg_256<Addressing::Uniform> = "STG",
            0x97f => stg_256<Addressing::Descriptor> = "STG",
        }
    }
} }
