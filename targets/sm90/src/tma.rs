//! The tensor memory accelerator: copies of tensors and of plain blocks.

isa_core::part! { tma {
    /// How many dimensions a tensor has.
    modifier Rank: 3 { D1 "1D", D2 "2D", D3 "3D", D4 "4D", D5 "5D" }

    /// A cache policy in uniform registers, or none.
    layout CachePolicy: 7 {
        case { 0..6 => value: UReg<2>, 6 => 1, syntax "desc[{value}]"; }
    }

    format Bulk {
        use Op<UniformVariable, WithUniform = true>;
        /// The cache policy.
        40..46 ++ 76 => policy: read CachePolicy | u1 only(0..1) = 0,
        text policy = (if (policy != 0) => ", {policy}" | "");
        is unit = Unit::Bulk;
        is has_side_effect;
    }

    // `Before` counts the registers in front of the coordinates: the shared address, and the barrier's.
    format Tensor<Before> {
        use Bulk;
        79..82 => rank: Rank,
        32..38 => arguments: read UReg<_> given(Before + rank + 1),
        24..30 => tensor_map: read UReg<2>,
        is uses_tensor_map;
        is isa_class = IsaClass::Descriptors;
        text places = " [{arguments}], [{tensor_map}]";
    }

    format Im2col {
        /// Gathers as for a convolution.
        82 => im2col: bool,
    }

    format Multicast {
        /// Writes to several blocks of the cluster.
        75 => multicast: bool,
    }

    /// Copies a tile of a tensor to shared memory.
    format Utmaldg<HasExtra: bool = false>: 128 {
        use Tensor<Before = 2>;
        if (HasExtra) {
            use Im2col; use Multicast;
            /// The im2col offsets and the multicast mask.
            64..70 => extra: read UReg<1> named,
            syntax head ".{rank}" im2col(".IM2COL") multicast(".MULTICAST") places ", {extra}" policy;
        } else {
            syntax head ".{rank}" places policy;
        }
        is unit = Unit::Tile;
        is loads; is stores;
    }
    Utmaldg { 0x5b4 => utmaldg = "UTMALDG", 0x3b4 => utmaldg<HasExtra = true> = "UTMALDG" }

    /// Copies a tile from shared memory to a tensor, or reduces it into one.
    format Utmastg<Operations = none>: 128 {
        use Tensor<Before = 1>; use Im2col;
        87..91 => operation: Operations,
        syntax head ".{rank}" im2col(".IM2COL") ".{operation}" places policy;
        if (!Operations) { is unit = Unit::Tile; }
        is loads; is stores;
    }
    Utmastg { 0x3b5 => utmastg = "UTMASTG", 0x3b6 => utmaredg<Reducing> = "UTMAREDG" }

    /// Fetches a tile of a tensor into the L2 cache.
    format Utmapf<Gathers: bool = false>: 128 {
        use Tensor<Before = 0>;
        82 => (Gathers),
        if (Gathers) { 64..70 => extra: read UReg<1>, syntax head ".L2.{rank}.IM2COL" places ", {extra}" policy; }
        else { syntax head ".L2.{rank}" places policy; }
    }
    Utmapf { 0x5b8 => utmapf = "UTMAPF", 0x3b8 => utmapf_im2col<Gathers = true> = "UTMAPF" }

    /// Invalidates or fetches a cached tensor map.
    format Utmacctl<Fetches: bool = false>: 128 {
        use Op<UniformVariable, WithUniform = true>;
        24..30 => tensor_map: read UReg<2>,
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
        32..38 => destination: read UReg<2>,
        64..70 => length: read UReg<1>,
        /// The ordering and scope.
        77..81 => order: Order only(Weak, StrongSm, StrongGpu, StrongSys) = 0,
        text rest = [".{order}"] " [{destination}], [{source}], {length}" policy;
    }

    /// Copies a block of memory.
    format Ublkcp: 128 {
        use Block; use Multicast; use Prefetched<At = 81>;
        74 => from_memory: Memory,
        24..30 => source: read UReg<_> given(2 - from_memory),
        /// Keeps the order of copies.
        83 => sequenced: bool,
        syntax head ".{to_memory}.{from_memory}" multicast(".MULTICAST") [".{prefetch}"] sequenced(".SEQUENCED") rest;
        is loads; is stores;
    }
    Ublkcp { 0x3ba => ublkcp = "UBLKCP" }

    /// The elements of a block reduction.
    modifier BlockType: 4 {
        #[default] U32, S32, U64, S64, F16 "F16.RN", F32 "F32.RN", F32Ftz "F32.FTZ.RN", F64 "F64.RN", Bf16 "BF16.RN",
    }

    /// Reduces a block of shared memory into another block.
    format Ublkred: 128 {
        use Block;
        24..30 => source: read UReg<1>,
        74 => 1,
        /// The elements.
        81..85 => block_type: BlockType,
        87..91 => operation: Reducing,
        syntax head ".{to_memory}.S.{operation}" [".{block_type}"] rest;
        is loads; is stores;
    }
    Ublkred { 0x3bb => ublkred = "UBLKRED" }

    /// Fetches a block into the L2 cache.
    format Ublkpf: 128 {
        use Bulk;
        24..30 => source: read UReg<2>,
        64..70 => length: read UReg<1>,
        syntax head ".L2 [{source}], {length}" policy;
    }
    Ublkpf { 0x3bc => ublkpf = "UBLKPF" }
} }
