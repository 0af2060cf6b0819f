//! The tensor memory accelerator: copies of tensors and of plain blocks.

isa_core::part! { #[doc(hidden)] pub nvidia_tma {
    #[not(sm8x)] {
        /// How many dimensions a tensor has.
        modifier Rank: 3 { D1 "1D", D2 "2D", D3 "3D", D4 "4D", D5 "5D" }

        /// A cache policy in uniform registers, or none.
        layout CachePolicy: 9 {
            case { 0..8 => value: UReg<2>, 8 => 1, syntax "desc[{value}]"; }
        }

        format Bulk {
            use Op<UniformVariable, WithUniform = true>;
            /// The cache policy.
            40..48 ++ 76 => policy: read CachePolicy | u1 only(0..1) = 0,
            text policy = (if (policy != 0) => ", {policy}" | "");
            is unit = Unit::Bulk;
            is has_side_effect;
        }

        // `Before` counts the registers in front of the coordinates: the shared address, and the barrier's.
        format Tensor<Before> {
            use Bulk;
            79..82 => rank: Rank,
            absent four_rows;
            32..40 => arguments: read UReg<_> given(Before + widths::tensor_coordinates(rank, four_rows == 1)),
            24..32 => tensor_map: read UReg<2>,
            is uses_tensor_map;
            is isa_class = IsaClass::Descriptors;
            text places = " [{arguments}], [{tensor_map}]";
        }

        format Im2col {
            /// Gathers as for a convolution.
            82 => im2col: bool,
            text mode = im2col(".IM2COL");
        }

        // On Blackwell, a convolution may go along the width alone.
        format Convolution {
            use Im2col;
            #[on(blackwell)] {
                /// Goes along the width: `.W` with `im2col`, and else `.W128`.
                83 => along_width: bool,
                text mode = (along_width = 1, im2col = 0 => ".W128" | along_width = 1, im2col = 1 => ".W"
                    | along_width = 0 => im2col(".IM2COL"));
            }
            #[on(sm120)] when (along_width == 0 || im2col == 1) "this chip has no `.W128`";
        }

        format FourRows<At> {
            /// Takes four rows, each with its own coordinate.
            #[on(blackwell)]
            (At) => four_rows: bool,
            when (four_rows == 0 || im2col + along_width == 0) "four rows exclude a convolution";
        }

        format Multicast {
            /// Writes to several blocks of the cluster.
            75 => multicast: bool,
        }

        /// Copies a tile of a tensor to shared memory.
        format Utmaldg<HasExtra: bool = false>: 128 {
            use Tensor<Before = 2>;
            absent im2col, along_width, multicast;
            use FourRows<At = 84>;
            /// Signals a barrier object of either block of a pair.
            #[on(sm100)]
            85 => two_blocks: bool,
            text mode = "";
            text start = head ".{rank}" mode four_rows(".GATHER4") multicast(".MULTICAST") two_blocks(".2CTA");
            if (HasExtra) {
                use Convolution; use Multicast;
                /// The im2col offsets and the multicast mask.
                64..72 => extra: read UReg<1> named,
                syntax start places ", {extra}" policy;
            } else {
                syntax start places policy;
            }
            is unit = Unit::Tile;
            is loads; is stores;
        }
        Utmaldg { 0x5b4 => utmaldg = "UTMALDG", 0x3b4 => utmaldg<HasExtra = true> = "UTMALDG" }

        /// Copies a tile from shared memory to a tensor, or reduces it into one.
        format Utmastg<Operations = none>: 128 {
            use Tensor<Before = 1>; use Im2col;
            absent along_width;
            if (!Operations) { use FourRows<At = 83>; }
            87..91 => operation: Operations,
            syntax head ".{rank}" mode four_rows(".SCATTER4") ".{operation}" places policy;
            if (!Operations) { is unit = Unit::Tile; }
            is loads; is stores;
        }
        Utmastg { 0x3b5 => utmastg = "UTMASTG", 0x3b6 => utmaredg<Reducing> = "UTMAREDG" }

        /// Fetches a tile of a tensor into the L2 cache.
        format Utmapf<Gathers: bool = false>: 128 {
            use Tensor<Before = 0>;
            absent im2col, along_width;
            if (Gathers) {
                use Convolution;
                /// Gathers as for a convolution.
                82 => im2col: bool = true,
                when (im2col + along_width != 0);
                64..72 => extra: read UReg<1>,
                syntax head ".L2.{rank}" mode places ", {extra}" policy;
            } else {
                use FourRows<At = 84>;
                syntax head ".L2.{rank}" four_rows(".GATHER4") places policy;
            }
        }
        Utmapf { 0x5b8 => utmapf = "UTMAPF", 0x3b8 => utmapf_im2col<Gathers = true> = "UTMAPF" }

        /// Invalidates or fetches a cached tensor map.
        format Utmacctl<Fetches: bool = false>: 128 {
            use Op<UniformVariable, WithUniform = true>;
            24..32 => tensor_map: read UReg<2>,
            82 => (Fetches),
            is isa_class = IsaClass::Descriptors;
            if (Fetches) { syntax head ".PF [{tensor_map}]"; } else { syntax head ".IV [{tensor_map}]"; }
            is unit = Unit::Bulk;
            is has_side_effect;
        }
        Utmacctl { 0x9b9 => utmacctl_iv = "UTMACCTL", 0x9b9 => utmacctl_pf<Fetches = true> = "UTMACCTL" }

        // A shared destination is followed by its barrier's address.
        format Block {
            use Bulk;
            73 => to_memory: Memory,
            #[not(sm100)] absent counted;
            32..40 => destination: read UReg<_> given(2 << counted),
            64..72 => length: read UReg<1>,
            /// The ordering and scope.
            77..81 => order: Order only(Weak, StrongSm, StrongGpu, StrongSys) = 0,
            /// Sets `.COUNTED`.
            #[on(sm100)]
            85 => counted: bool,
            text rest = [".{order}"] " [{destination}], [{source}], {length}" policy;
        }

        /// Copies a block of memory.
        format Ublkcp: 128 {
            use Block; use Multicast; use Prefetched<At = 81>;
            74 => from_memory: Memory,
            24..32 => source: read UReg<_> given(2 - from_memory),
            /// Keeps the order of copies.
            83 => sequenced: bool,
            /// Writes only the bytes of a mask, which `length` holds too.
            #[on(blackwell)]
            84 => byte_mask: bool,
            syntax head ".{to_memory}.{from_memory}" multicast(".MULTICAST") byte_mask(".DST_G_BYTE_MASK")
                [".{prefetch}"] sequenced(".SEQUENCED") counted(".COUNTED") rest;
            is isa_class = IsaClass::Descriptors;
            is loads; is stores;
        }
        Ublkcp { 0x3ba => ublkcp = "UBLKCP" }

        /// The elements of a block reduction.
        modifier BlockType: 4 {
            #[default] U32, S32, U64, S64, F16 "F16.RN", F32 "F32.RN", F32Ftz "F32.FTZ.RN", F64 "F64.RN",
            Bf16 "BF16.RN",
        }

        /// Reduces a block of shared memory into another block.
        format Ublkred: 128 {
            use Block;
            24..32 => source: read UReg<1>,
            74 => 1,
            /// The elements.
            81..85 => block_type: BlockType,
            87..91 => operation: Reducing,
            syntax head ".{to_memory}.S.{operation}" counted(".COUNTED") [".{block_type}"] rest;
            is loads; is stores;
        }
        Ublkred { 0x3bb => ublkred = "UBLKRED" }

        /// Fetches a block into the L2 cache.
        format Ublkpf: 128 {
            use Bulk;
            24..32 => source: read UReg<2>,
            64..72 => length: read UReg<1>,
            syntax head ".L2 [{source}], {length}" policy;
        }
        Ublkpf { 0x3bc => ublkpf = "UBLKPF" }
    }
} }
