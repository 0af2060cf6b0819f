//! The descriptors of `send`: which shared function gets a message, and what it is asked to do.
//!
//! Bits 0 to 31 of a `Message` are those of the descriptor, without the lengths.

isa_core::part! { messages {
    /// A shared function, by its ID.
    modifier Sfid: 4 {
        Null "null", Ugml "ugml", Sampler "sampler" / "smpl", Gateway "gateway" / "gtwy", Hdc2 "hdc2" / "dc2",
        Render "render" / "rc", Urb "urb", ThreadSpawner "ts/btd" / "btd", RayTracing "rt accel" / "rta",
        HdcReadOnly "hdc:ro" / "dcro", Hdc0 "hdc0" / "dc0", PixelInterpolator "pi" / "pixi",
        Hdc1 "hdc1" / "dc1" | "dp data 1", Tgm "tgm", Slm "slm", Ugm "ugm",
    }

    /// The size of an address.
    modifier AddressSize: 2 { A16 = 1 "a16", A32 "a32", A64 "a64" }

    /// What an address is relative to.
    modifier AddressType: 2 { #[default] Flat "flat", Bss "bss", Ss "ss", Bti "bti" }

    /// The size of a datum in memory, and in the register if that differs.
    modifier DataSize: 3 {
        D8 "d8", D16 "d16", D32 "d32", D64 "d64", D8U32 "d8u32", D16U32 "d16u32", D16Bf32 "d16bf32" / "d16u32h",
    }

    /// How many data there are for each address.
    modifier Vector: 3 {
        #[default] V1 "V1" / "" | "x1", for n in [2, 3, 4, 8, 16, 32, 64] { "V{n}" "V{n}" / "x{n}" },
    }

    /// The components that are loaded or stored.
    modifier Components: 4 {
        X = 1 "x", Y "y", Xy "xy", Z "z", Xz "xz", Yz "yz", Xyz "xyz", W "w",
        Xw "xw", Yw "yw", Xyw "xyw", Zw "zw", Xzw "xzw", Yzw "yzw", Xyzw "xyzw",
    }

    /// How a load uses L1 and L3: uncached, cached, streaming, or invalidated after reading.
    modifier LoadCache: 3 {
        #[default] State "L1STATE_L3MOCS" / "df.df", UcUc "L1UC_L3UC" / "uc.uc", UcC "L1UC_L3C" / "uc.ca",
        CUc "L1C_L3UC" / "ca.uc", CC "L1C_L3C" / "ca.ca", SUc "L1S_L3UC" / "st.uc", SC "L1S_L3C" / "st.ca",
        IarC "L1IAR_L3C" / "ri.ca",
    }

    /// How a store or an atomic uses L1 and L3: uncached, written through, streaming, or written back.
    modifier StoreCache: 3 {
        #[default] State "L1STATE_L3MOCS" / "df.df", UcUc "L1UC_L3UC" / "uc.uc", UcWb "L1UC_L3WB" / "uc.wb",
        WtUc "L1WT_L3UC" / "wt.uc", WtWb "L1WT_L3WB" / "wt.wb", SUc "L1S_L3UC" / "st.uc", SWb "L1S_L3WB" / "st.wb",
        WbWb "L1WB_L3WB" / "wb.wb",
    }

    /// An atomic operation of the load-store cache.
    modifier Atomic: 6 {
        Inc = 8 "atomic_inc" / "atomic_iinc", Dec "atomic_dec" / "atomic_idec", Load "atomic_load",
        Store "atomic_store", Add "atomic_add" / "atomic_iadd", Sub "atomic_sub" / "atomic_isub",
        Min "atomic_min" / "atomic_smin", Max "atomic_max" / "atomic_smax", UMin "atomic_umin", UMax "atomic_umax",
        CmpXchg "atomic_cmpxchg" / "atomic_icas", FAdd "atomic_fadd", FSub "atomic_fsub", FMin "atomic_fmin",
        FMax "atomic_fmax", FCmpXchg "atomic_fcmpxchg" / "atomic_fcas", And "atomic_and", Or "atomic_or",
        Xor "atomic_xor",
    }

    /// How far a fence reaches.
    modifier Scope: 3 {
        ThreadGroup "threadgroup", Local "local", Tile "tile", Gpu "gpu", AllGpus "all_gpu",
        SystemRelease "system_release", SystemAcquire "system_acquire",
    }

    /// What a fence does to the caches.
    modifier Flush: 3 {
        #[default] None "none", Evict "evict", Invalidate "invalidate", Discard "discard", Clean "clean",
        L3Only "l3only", None6 "none_6",
    }

    /// What the sampler is asked for.
    modifier Sample: 5 {
        Plain "sample", Bias "sample_b", Lod "sample_l", Compare "sample_c", Derivatives "sample_d",
        BiasCompare "sample_b_c", LodCompare "sample_l_c", Load "ld", Gather4 "gather4", QueryLod "lod",
        ResInfo "resinfo", SampleInfo "sampleinfo", Gather4Compare = 16 "gather4_c", Gather4Offset "gather4_po",
        Gather4OffsetCompare "gather4_po_c", DerivativesCompare = 20 "sample_d_c", LodZero = 24 "sample_lz",
        CompareLodZero "sample_c_lz", LoadLodZero "ld_lz", Load2dmsWide = 28 "ld2dms_w", LoadMcs "ld_mcs",
        Load2dms "ld2dms", Load2dss "ld2dss",
    }

    /// How many channels a sampler message has. `H` means half-precision parameters.
    modifier SampleWidth: 3 {
        Simd4x2 "SIMD4x2", Simd8 "SIMD8", Simd16 "SIMD16", Simd32 "SIMD32/64", Simd8H = 5 "SIMD8H", Simd16H "SIMD16H",
    }

    /// What the gateway is asked for.
    modifier Gateway: 3 {
        Open "open", Close "close", Forward "forward msg", Timestamp "get timestamp", Barrier "barrier msg",
        UpdateState "update state", Mmio "mmio read/write",
    }

    /// A message type of the data cache's port 0.
    modifier Hdc0: 5 {
        BlockRead "DC OWORD block read", UnalignedBlockRead "DC unaligned OWORD block read",
        DualBlockRead "DC OWORD dual block read", DwordScatteredRead "DC DWORD scattered read",
        ByteScatteredRead "DC byte scattered read", UntypedRead "DC untyped surface read", Atomic "DC untyped atomic",
        Fence "DC mfence", BlockWrite "DC OWORD block write", DualBlockWrite = 10 "DC OWORD dual block write",
        DwordScatteredWrite "DC DWORD scatterd write" | "DC DWORD scattered write",
        ByteScatteredWrite "DC byte scattered write", UntypedWrite "DC untyped surface write",
    }

    /// A message type of the data cache's port 1.
    modifier Hdc1: 5 {
        UntypedRead = 1 "untyped surface read", Atomic "DC untyped atomic op", Atomic4x2 "DC untyped 4x2 atomic op",
        MediaRead "DC media block read", TypedRead "DC typed surface read", TypedAtomic "DC typed atomic",
        TypedAtomic4x2 "DC typed 4x2 atomic op", UntypedWrite = 9 "DC untyped surface write",
        MediaWrite "DC media block write", Counter "DC atomic counter op", Counter4x2 "DC 4x2 atomic counter op",
        TypedWrite "DC typed surface write", A64ScatteredRead = 16 "DC A64 scattered read",
        A64UntypedRead "DC A64 untyped surface read", A64Atomic "DC A64 untyped atomic op",
        A64HalfAtomic "DC A64 untyped atomic half-integer op", A64BlockRead "DC A64 oword block read",
        A64BlockWrite "DC A64 oword block write", A64UntypedWrite = 25 "DC A64 untyped surface write",
        A64ScatteredWrite "DC A64 scattered write", FloatAtomic "DC untyped atomic float op",
        A64FloatAtomic = 29 "DC A64 untyped atomic float op", A64HalfFloatAtomic "DC A64 untyped atomic half-float op",
    }

    /// An integer atomic operation of the data cache.
    modifier HdcAtomic: 4 {
        And = 1 "and", Or "or", Xor "xor", Mov "mov", Inc "inc", Dec "dec", Add "add", Sub "sub", RevSub "revsub",
        IMax "imax", IMin "imin", UMax "umax", UMin "umin", CmpWr "cmpwr", PreDec "predec",
    }

    /// A floating-point atomic operation of the data cache.
    modifier HdcFloatAtomic: 4 { Max = 1 "fmax", Min "fmin", CmpWr "fcmpwr", Add "fadd" }

    /// How many 16-byte words a block has.
    modifier Owords: 3 { OneLow "1-low", OneHigh "1-high", Two "2", Four "4", Eight "8", Sixteen "16" }

    /// How many channels a surface message has. A typed message chooses a slot group with the same bits.
    modifier SurfaceWidth: 2 { Simd4x2 "SIMD4x2", Simd16 "SIMD16", Simd8 "SIMD8" }

    /// The layout of a write to a render target.
    modifier Pixels: 3 {
        Simd16 "SIMD16", Replicated "SIMD16/RepData", DualSourceLow "SIMD8/DualSrcLow",
        DualSourceHigh "SIMD8/DualSrcHigh", Simd8 "SIMD8", ImageWrite "SIMD8/ImageWrite",
        ReplicatedTiled = 7 "SIMD16/RepData-111",
    }

    /// An operation on the unified return buffer.
    modifier Urb: 4 {
        AtomicMov = 4 "atomic mov", AtomicInc "atomic inc", AtomicAdd "atomic add", Write "SIMD8 write",
        Read "SIMD8 read", Fence "fence",
    }

    /// Where the pixel interpolator evaluates.
    modifier Location: 2 {
        MessageOffset "per_message_offset", Sample "sample_position", Centroid "centroid", SlotOffset "per_slot_offset",
    }

    // The operations of the load-store cache that are not an `Atomic`.
    let LscLoad = 0;
    let LscLoadComponents = 2;
    let LscStore = 4;
    let LscStoreComponents = 6;
    let LscFence = 31;

    format Lsc {
        32..36 => unit: Sfid only(Tgm, Slm, Ugm),
        7..9 => address_size: AddressSize,
        29..31 => address_type: AddressType hidden,
        text start = "{unit} MsgDesc: ( ";
    }

    format Vectors<Cache> {
        use Lsc;
        9..12 => data_size: DataSize,
        12..15 => vector: Vector,
        /// Moves one block for the whole thread, and not one vector for each channel.
        15 => transpose: bool,
        17..20 => cache: Cache,
        text data = ", {address_size}, {data_size}, {vector}" transpose(", transpose") ", {cache}";
    }

    format Masked<Cache> {
        use Lsc;
        9..12 => data_size: DataSize,
        12..16 => components: Components,
        17..20 => cache: Cache,
        text data = ", {address_size}, {data_size}, {components}, {cache}";
    }

    format Port<Unit, Kinds> {
        32..36 => (Unit),
        14..19 => kind: Kinds,
        0..8 => surface: u8,
        /// The payload starts with a header.
        19 => header: bool hidden,
        /// The data have half precision.
        30 => half: bool hidden,
        if (Unit == Sfid::Hdc0) { text start = "hdc0 MsgDesc: ({kind}, bti {surface}, "; }
        else { text start = ("hdc1" | input "dp data 1") " MsgDesc: ({kind}, Surface = {surface}, "; }
    }

    format Block<Unit, Kinds> {
        use Port<Unit, Kinds>;
        8..11 => size: Owords,
        11..13 => alignment: u2 = 0,
        syntax start "owords = {size}, aligned = {alignment})";
    }

    format Atomics<Unit, Kinds, Operation> {
        use Port<Unit, Kinds>;
        8..12 => operation: Operation,
        /// The message has 8 channels, and not 16.
        12 => simd8: bool hidden,
        /// The old values are returned.
        13 => returns: bool hidden,
        text width = (simd8 = 1 => "SIMD8," | simd8 = 0 => "SIMD16,");
    }

    /// What a `send` asks of which shared function.
    layout Message: 37 {
        .. => reserved,

        /// A load through the load-store cache.
        case load { use Vectors<LoadCache>; 0..6 => LscLoad, syntax start "load" data; }
        /// A store through the load-store cache.
        case store { use Vectors<StoreCache>; 0..6 => LscStore, syntax start "store" data; }
        /// A load of some of four components.
        case load_components { use Masked<LoadCache>; 0..6 => LscLoadComponents, syntax start "load_cmask" data; }
        /// A store of some of four components.
        case store_components { use Masked<StoreCache>; 0..6 => LscStoreComponents, syntax start "store_cmask" data; }
        /// An atomic operation in the load-store cache.
        case atomic { use Vectors<StoreCache>; 0..6 => operation: Atomic, syntax start "{operation}" data; }
        /// A fence of the load-store cache.
        case fence {
            use Lsc;
            0..6 => LscFence,
            is fences;
            7..9 => address_size: AddressSize = AddressSize::A32,
            9..12 => scope: Scope,
            12..15 => flush: Flush,
            /// Sends the fence to the load-store cache in backup mode.
            18 => route_to_lsc: bool,
            syntax start "fence, {address_size}, {scope}, {flush}, "
                (route_to_lsc = 1 => "route_to_lsc" | route_to_lsc = 0 => "normal_routing");
        }

        /// A sampler message.
        case sampler {
            32..36 => Sfid::Sampler, 12..17 => sample: Sample, 17..19 ++ 29 => width: SampleWidth, 0..8 => surface: u8,
            8..12 => sampler: u4, 19 => header: bool hidden,
            /// The results have half precision.
            30 => half: bool,
            syntax "sampler MsgDesc: {sample} {width}" half(" HP") " Surface = {surface} Sampler = {sampler}";
        }
        /// A gateway message.
        case gateway {
            32..36 => Sfid::Gateway, 0..3 => request: Gateway, 3..19 => control: u16 = 0 hidden,
            19 => header: bool hidden,
            syntax "gateway MsgDesc: ({request})";
        }
        /// Traces rays.
        case trace_ray {
            32..36 => Sfid::RayTracing,
            /// The message has 16 channels, and not 8.
            8 => simd16: bool,
            syntax "rt accel MsgDesc: " (simd16 = 1 => "SIMD16," | simd16 = 0 => "SIMD8,");
        }

        /// Reads or writes an aligned block through port 0.
        case hdc0_block { use Block<Sfid::Hdc0, Hdc0 only(BlockRead, BlockWrite)>; }
        /// An atomic operation through port 0.
        case hdc0_atomic { use Atomics<Sfid::Hdc0, Hdc0 only(Atomic), HdcAtomic>; syntax start " {operation})"; }
        /// Any other message of port 0, with its control bits.
        case hdc0 { use Port<Sfid::Hdc0, Hdc0>; 8..14 => control: u6, syntax start "{control})"; }
        /// Reads or writes the thread's scratch space, in units of 32 bytes.
        case scratch {
            32..36 => Sfid::Hdc0, 18 => 1, 0..12 => offset: u12, 19 => header: bool hidden,
            /// Writes, and does not read.
            17 => write: bool,
            /// The channels hold double words, and not 16-byte words.
            16 => dwords: bool,
            /// Drops the lines from the cache after reading.
            15 => invalidate: bool,
            /// The block has 2^`scale` registers.
            12..14 => scale: u2 = 0,
            syntax "hdc0 MsgDesc: (DC scratch block " (write = 1 => "write" | write = 0 => "read") ", offset {offset}, regs = "
                (scale = 0 => "1" | scale = 1 => "2" | scale = 2 => "4" | scale = 3 => "8")
                dwords(", dwords") invalidate(", invalidate") ")";
        }

        /// Reads or writes a surface through port 1.
        case hdc1_surface {
            use Port<Sfid::Hdc1, Hdc1 only(
                UntypedRead, UntypedWrite, TypedRead, TypedWrite, A64UntypedRead, A64UntypedWrite
            )>;
            12..14 => width: SurfaceWidth,
            /// The components that are left out.
            8..12 => disabled: u4 = 0,
            syntax start "{width}, Mask = {disabled:#x})";
        }
        /// An integer atomic operation through port 1.
        case hdc1_atomic {
            use Atomics<Sfid::Hdc1, Hdc1 only(
                Atomic, TypedAtomic, Counter, Atomic4x2, TypedAtomic4x2, Counter4x2, A64Atomic, A64HalfAtomic
            ), HdcAtomic>;
            syntax start (if (kind == Hdc1::Atomic || kind == Hdc1::TypedAtomic || kind == Hdc1::Counter) => width | "") " {operation})";
        }
        /// A floating-point atomic operation through port 1.
        case hdc1_float_atomic {
            use Atomics<Sfid::Hdc1, Hdc1 only(FloatAtomic, A64FloatAtomic, A64HalfFloatAtomic), HdcFloatAtomic>;
            syntax start width " {operation})";
        }
        /// Reads or writes a block at a 64-bit address through port 1.
        case hdc1_block { use Block<Sfid::Hdc1, Hdc1 only(A64BlockRead, A64BlockWrite)>; }
        /// Any other message of port 1, with its control bits.
        case hdc1 { use Port<Sfid::Hdc1, Hdc1>; 8..14 => control: u6, syntax start "{control:#x})"; }
        /// A message of port 2 or of the read-only port.
        case hdc {
            32..36 => unit: Sfid only(Hdc2, HdcReadOnly), 0..8 => surface: u8, 8..14 => control: u6, 14..19 => kind: u5,
            19 => header: bool hidden,
            syntax "{unit} MsgDesc: (bti {surface}, msg_ctrl {control}, msg_type {kind})";
        }

        /// Writes to a render target.
        case render_write {
            32..36 => Sfid::Render, 14..18 => 12, 8..11 => pixels: Pixels, 0..8 => surface: u8,
            19 => header: bool hidden,
            /// Writes the upper slots.
            11 => high: bool,
            /// This is the last render target.
            12 => last: bool,
            /// Writes each sample.
            13 => per_sample: bool hidden,
            /// Writes coarse pixels.
            18 => coarse: bool,
            /// The data have half precision.
            30 => half: bool hidden,
            syntax "render MsgDesc: RT write {pixels}" high(" Hi") last(" LastRT") coarse(" CoarseWrite") " Surface = {surface}";
        }
        /// Reads from a render target.
        case render_read {
            32..36 => Sfid::Render, 14..18 => 13, 8..14 => control: u6, 0..8 => surface: u8, 19 => header: bool hidden,
            syntax "render MsgDesc: RT read MsgCtrl = " glued("0x") "{control} Surface = {surface}";
        }
        /// A message of the unified return buffer.
        case urb {
            32..36 => Sfid::Urb, 4..15 => offset: u11, 0..4 => operation: Urb, 19 => header: bool hidden,
            /// The payload has a channel mask.
            15 => masked: bool,
            /// The payload has an offset for each slot.
            17 => per_slot: bool,
            syntax "urb MsgDesc: offset {offset} {operation}" per_slot(" per-slot") masked(" masked");
        }
        /// A message of the pixel interpolator.
        case interpolate {
            32..36 => Sfid::PixelInterpolator, 12..14 => location: Location, 0..8 => data: u8 = 0,
            11 => high: bool hidden, 15 => coarse: bool hidden, 16 => simd16: bool hidden, 19 => header: bool hidden,
            /// Interpolates without perspective.
            14 => linear: bool,
            syntax "pi MsgDesc: (" (linear = 1 => "linear" | linear = 0 => "persp") ", {location}, {data:#04x})";
        }

        /// A message whose descriptor is in `a0.0`.
        case indirect { 32..36 => unit: Sfid, 36 => 1, syntax "{unit} MsgDesc: indirect"; }
        /// Any descriptor. Its lengths, bits 20 to 28, must be zero: the instruction has them.
        case raw { 32..36 => unit: Sfid, 0..32 => descriptor: u32 hidden, syntax "{unit} MsgDesc:"; }
    }

    /// The extended descriptor: for the load-store cache, where a message's addresses start.
    layout Surface: 22 {
        // The instruction shows these bits.
        syntax "";
        /// Flat addresses, plus a signed offset.
        case flat given AddressType::Flat { 1..21 => offset: i20 hidden, 0 | 21 => 0 }
        /// An entry of the binding table, plus a signed offset.
        case table given AddressType::Bti { 13..21 => index: u8 hidden, 1..13 => offset: i12 = 0 hidden, 0 | 21 => 0 }
        /// Any descriptor, such as the offset of a surface state. Its bits 0 to 10 must be zero.
        case raw { 0b00000000000 ++ 0..21 => descriptor: u32 hidden, 21 => 0 }
        /// A descriptor in this double word of `a0`.
        case register {
            5..8 => dword: u3 hidden, 21 => 1, .. => reserved,
            /// The register holds only a surface state's offset, and the instruction the length of source 1.
            4 => bindless: bool hidden,
            /// Turns on level-of-detail compensation for coarse pixels.
            0 => cps: bool hidden,
            when (bindless == 1 || cps == 0);
        }
    }
}}
