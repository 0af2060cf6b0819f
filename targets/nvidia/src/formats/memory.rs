//! Loads, stores, asynchronous copies and cache control.

isa_core::part! { #[doc(hidden)] pub nvidia_memory {
    format Loaded { use Sized; 16..24 => d: write Reg<_> given(widths::access(size)) }
    format Stored<At = 32> { use Sized; (At)..(At + 8) => data: read Reg<_> given(widths::access(size)) }

    format Prefetched<At> {
        /// How much the L2 cache fetches.
        (At)..(At + 2) => prefetch: Prefetch,
    }

    format Loading {
        is unit = Unit::Load;
        is unit = Unit::StrongLoad
            if (order == Order::StrongSm || order == Order::StrongGpu || order == Order::StrongSys);
        is loads;
        is has_side_effect if (order == Order::MmioGpu || order == Order::MmioSys);
    }

    /// Loads from a generic or a global address.
    format Load<By: Addressing, Generic: bool = false>: 128 {
        use Access<By>; use Global<By, LoadBits, Generic>;
        use Loaded; use Evicted; use Ordered<Writes = false>; use Prefetched<At = 68>;
        /// A further condition. Unlike the guard, it does not keep the old value of `d`.
        !64..67 ++ 67 => condition: read Condition<Pred> = Always,
        if (Generic) {
            text status = "";
        } else {
            /// Gets the status of the access.
            81..84 => p: write Pred = PT,
            text status = ["{p}, "];
        }
        syntax head extended eviction [".{prefetch}"] size order " " status "{d}, " address [", {condition}"];
        use Loading;
    }
    Load {
        0x980 => ld<Addressing::Register, Generic = true> = "LD",
        0x980 => ld<Addressing::Uniform, Generic = true> = "LD",
        0x980 => ld<Addressing::Descriptor, Generic = true> = "LD",
        0x381 => ldg<Addressing::Register> = "LDG",
        0x981 => ldg<Addressing::Uniform> = "LDG",
        0x981 => ldg<Addressing::Descriptor> = "LDG",
    }

    /// Stores to a generic or a global address.
    format StoreForm<By: Addressing, Generic: bool = false>: 128 {
        use Access<By, HasResult = false>; use Global<By, StoreBits, Generic>;
        // A 32-bit offset leaves no room for the data.
        if (Generic && By == Addressing::Register) { use Stored<At = 64>; } else { use Stored; }
        use Evicted; use Ordered<Orders = if(Generic: Order, _: GlobalStoreOrder)>;
        syntax head extended eviction size order " " address ", {data}";
        is unit = Unit::Store;
        is stores;
    }
    family Store<Generic: bool = false> {
        StoreForm<Addressing::Register, Generic>,
        StoreForm<Addressing::Uniform, Generic> + 0x600,
        StoreForm<Addressing::Descriptor, Generic> + 0x600,
    }
    Store { 0x385 => st<Generic = true> = "ST", 0x386 => stg = "STG" }

    /// Loads from local memory.
    format Ldl<By: Addressing>: 128 {
        use Access<By>; use Window<By, UniformAt = 32>; use Loaded; use Evicted;
        syntax head eviction size " {d}, " address;
        is transfer = Transfer::FromStack;
        is unit = Unit::Load;
        is loads;
    }
    Ldl {
        0x983 => ldl<Addressing::Register> = "LDL",
        0x983 => ldl<Addressing::Uniform> = "LDL",
        0x983 => ldl<Addressing::Descriptor> = "LDL",
    }

    /// Stores to local memory.
    format Stl<By: Addressing>: 128 {
        use Access<By, HasResult = false>; use Window<By, UniformAt = 64>; use Stored; use Evicted;
        syntax head eviction size " " address ", {data}";
        is transfer = Transfer::ToStack;
        is unit = Unit::Store;
        is stores;
    }
    Stl {
        0x387 => stl<Addressing::Register> = "STL",
        0x987 => stl<Addressing::Uniform> = "STL",
        0x987 => stl<Addressing::Descriptor> = "STL",
    }

    /// Loads from shared memory.
    format Lds<By: Addressing>: 128 {
        use Access<By>; use Shared<By, UniformAt = 32>; use Loaded; syntax head size " {d}, " address;
        is unit = Unit::SharedLoad;
        is loads;
    }
    Lds { 0x984 => lds<Addressing::Register> = "LDS", 0x984 => lds<Addressing::Uniform> = "LDS" }

    /// Stores to shared memory.
    format Sts<By: Addressing>: 128 {
        use Access<By, HasResult = false>; use Shared<By, UniformAt = 64>; use Stored;
        syntax head size " " address ", {data}";
        is unit = Unit::Store;
        is stores;
    }
    Sts { 0x388 => sts<Addressing::Register> = "STS", 0x988 => sts<Addressing::Uniform> = "STS" }

    /// The shape of a matrix in shared memory. `Mt88` is transposed.
    modifier MatrixLayout: 3 { M88, Mt88 "MT88", M816, M832, #[on(blackwell)] Mt1616 "MT1616" }

    #[on(blackwell)] {
        /// The shape that only a store of bytes has.
        modifier ByteLayout: 2 { Mt168 = 2 "MT168" }

        /// The elements of a matrix in shared memory: 16 bits, bytes, or padded ones that become bytes.
        modifier MatrixElement: 3 { #[default] B16 "16", U4 = 5 "U4x16P64TO8", U6 "U6x16P32TO8", B8 "8" }
    }

    /// How many matrices are moved.
    modifier Matrices: 2 { #[default] One "1", Two "2", Four "4" }

    format MatrixCount {
        /// How many matrices are moved.
        72..74 => matrices: Matrices,
        text element = ".16";
        text start = head element ".{matrix_layout}" [".{matrices}"];
        text by_register = (base = RZ, offset = 0 => "[RZ]" | base = RZ => "[{offset:#x}]" | "[{base}" plus "]");
    }

    /// Loads matrices from shared memory, a row for each thread's address.
    format Ldsm<By: Addressing>: 128 {
        use Access<By>; use Window<By, UniformAt = 32>; use MatrixCount;
        78..81 => matrix_layout: MatrixLayout,
        #[on(blackwell)] {
            /// The elements.
            75..78 => element: MatrixElement,
            text element = ".{element}";
            rule (matrix_layout != MatrixLayout::Mt1616 || matrices != Matrices::Four) "at most two such matrices fit";
        }
        16..24 => d: write Reg<_> given(1 << (matrices + matrix_layout / 4)),
        syntax start " {d}, " address;
        is unit = Unit::SharedLoad;
        is loads;
    }
    Ldsm { 0x83b => ldsm<Addressing::Register> = "LDSM", 0x83b => ldsm<Addressing::Uniform> = "LDSM" }

    let Squares = MatrixLayout only(M88, Mt88);

    /// Stores matrices to shared memory.
    format Stsm<By: Addressing>: 128 {
        use Access<By, HasResult = false>; use Window<By, UniformAt = 64>; use MatrixCount;
        78..80 ++ 0b0 => matrix_layout: on(blackwell: ByteLayout | Squares, _: Squares),
        #[on(blackwell)] {
            /// Makes the elements bytes.
            75 => bytes: bool,
            text element = (bytes = 1 => ".8" | ".16");
        }
        32..40 => data: read Reg<_> given(1 << matrices),
        syntax start " " address ", {data}";
        is unit = Unit::Store;
        is stores;
    }
    #[not(sm8x)]
    Stsm { 0x844 => stsm<Addressing::Register> = "STSM", 0x844 => stsm<Addressing::Uniform> = "STSM" }

    /// The ordering and scope of an asynchronous copy.
    modifier CopyOrder: 4 {
        #[default] Weak "WEAK", ConstantPrivate "CONSTANT.PRIVATE", ConstantCta "CONSTANT.CTA",
        ConstantCtaPrivate "CONSTANT.CTA.PRIVATE", Constant "CONSTANT", MmioCta "MMIO.CTA", GpuPrivate "GPU.PRIVATE",
        MmioCtaPrivate "MMIO.CTA.PRIVATE", MmioSm "MMIO.SM", ConstantSm "CONSTANT.SM", MmioVc "MMIO.VC",
        ConstantSmPrivate "CONSTANT.SM.PRIVATE", MmioGpu "MMIO.GPU", ConstantVc "CONSTANT.VC",
        ConstantVcPrivate "CONSTANT.VC.PRIVATE", ConstantGpu "CONSTANT.GPU",
    }

    /// What the uniform registers of an asynchronous copy are for.
    enum CopyAddressing {
        /// They are added to the shared address.
        SharedUniform,
        /// They are added to the global address.
        GlobalUniform,
        /// They hold the descriptor of the global address.
        Descriptor,
        /// The first is added to the shared address, and the second stands for a descriptor.
        Both,
    }

    /// Copies from global to shared memory, asynchronously.
    format Ldgsts<
        By: CopyAddressing, WideAt = on(blackwell: 83, _: 70), Described: bool = (By == CopyAddressing::Both),
    >: 128 {
        use Op<WithUniform = true>; use Evicted; use Prefetched<At = on(blackwell: 72, _: 71)>;
        16..24 => destination: read Reg<1>,
        /// Bytes that are added to the shared address.
        44..64 => destination_offset: i20 = 0,
        /// Bytes that are added to the global address.
        32..44 => offset: i12 = 0,
        /// How much each thread copies.
        #[not(blackwell)]
        73..76 => size: Size only(B32, B64, B128) = Size::B32,
        /// How much each thread copies.
        #[on(blackwell)]
        74..76 ++ 0b1 => size: Size only(B32, B64, B128) = Size::B32,
        /// The ordering and scope.
        77..81 => copy_order: CopyOrder,
        /// Bypasses the L1 cache.
        !81 => bypass: bool,
        /// Fills the rest with zeros; the low bits of the global address say how much.
        82 => zero_fill: bool,
        /// Copies zeros where this does not hold.
        87..91 => condition: read Condition<Pred> = Always,
        text plus = ["+{destination_offset:#x}"] "]";
        text to = (destination = RZ, destination_offset = 0 => "[RZ]"
            | destination = RZ => "[{destination_offset:#x}]" | "[{destination}" plus);
        if (By == CopyAddressing::SharedUniform || Described) {
            /// What is added to the shared address. With a descriptor, that follows in a second register.
            64..(64 + UniformBits) => destination_uniform: read if(Described: Leading, _: UReg<1>) named,
            24..32 => base: read Reg<2>,
            (WideAt) => 1,
            text to = (destination = RZ => "[{destination_uniform}" plus | "[{destination}+{destination_uniform}" plus);
            text from = "[{base}.64";
        }
        if (Described) {
            64..(64 + UniformBits) => descriptor: Following view,
            76 => 1,
            builder "_described";
            #[not(sm8x)] text from = "desc[{descriptor}][{base}.64";
            #[on(sm8x)] {
                /// Makes nvdisasm print the descriptor.
                101 => explicit: bool,
                text unprinted = (exact explicit = 0 => "[desc:{descriptor}] " | "");
                text from = (explicit = 1 => "desc[{descriptor}]" | explicit = 0 => "") "[{base}.64";
            }
        }
        if (By == CopyAddressing::GlobalUniform) {
            24..32 ++ (WideAt) => base: read Index<Reg<2>>,
            /// Uniform registers that are added to the global address.
            64..(64 + UniformBits) => uniform: read UReg<2> = URZ,
            text from = "[{base}" ["+{uniform}"];
        }
        if (By == CopyAddressing::Descriptor) {
            use Descriptor<At = 64>;
            24..32 => base: read Reg<2>,
            (WideAt) ++ 76 => 0b11,
            text from = described "[{base}.64";
        }
        syntax head ".E" bypass(".BYPASS") eviction [".{prefetch}"] [".{size}"] zero_fill(".ZFILL") [".{copy_order}"]
            " " to ", " from ["+{offset:#x}"] "]" [", {condition}"];
        is unit = Unit::Copy;
        is loads; is stores;
    }
    Ldgsts {
        0xfae => ldgsts<CopyAddressing::GlobalUniform> = "LDGSTS",
        0xfae => ldgsts<CopyAddressing::Descriptor> = "LDGSTS",
        0xdae => ldgsts<CopyAddressing::SharedUniform> = "LDGSTS",
        0xdae => ldgsts<CopyAddressing::Both> = "LDGSTS",
    }

    /// An address space: global, local, shared, or distributed shared.
    modifier Space: 2 { Global "G", Local "L", Shared "S", #[not(sm8x)] Distributed "D" }

    /// Whether a generic address lies in a space.
    format Qspc<By: Addressing>: 128 {
        use Access<By>; use Global<By, LoadBits>; use D;
        73..75 => space: Space,
        81..84 => p: write Pred,
        syntax head extended ".{space} {p}, {d}, " address;
        is unit = Unit::OtherMemory;
    }
    Qspc { 0x3aa => qspc<Addressing::Register> = "QSPC", 0x9aa => qspc<Addressing::Uniform> = "QSPC" }

    /// A cache: data, uniform, constant or instruction.
    modifier Cache: 2 { #[default] Data "D", Uniform "U", Constant "C", Instruction "I" }

    /// What is done to a cache line: prefetch, write back, invalidate, reset, or a change of its L2 priority.
    modifier LineOperation: 4 {
        Pf1 "PF1", Pf2 "PF2", Wb "WB", Iv "IV", Rs = 5 "RS", Pml2 = 9 "PML2", Dml2 "DML2", Rml2 "RML2",
    }

    format WhichCache {
        /// The cache.
        78..80 => cache: Cache,
        is unit = Unit::CodeCache if (cache != Cache::Data);
    }

    /// Acts on the cache line of an address.
    format Cctl<By: Addressing>: 128 {
        use Access<By, HasResult = false>; use Offset<Numbers32, Alone = true>; use Narrow;
        is unit = Unit::OtherMemory;
        use WhichCache;
        87..91 => line_operation: LineOperation,
        24..32 => base: read Reg<_> given(2 - narrow),
        if (By == Addressing::Uniform) {
            /// Uniform registers that are added to the address.
            32..40 => uniform: read UReg<_> given(2 - narrow) named,
            absent offset;
            text address = by_uniform;
        } else {
            text address = by_register;
        }
        syntax head extended [".{cache}"] ".{line_operation} " address;
        is has_side_effect;
    }
    Cctl { 0x98f => cctl<Addressing::Register> = "CCTL", 0xd8f => cctl<Addressing::Uniform> = "CCTL" }

    /// Acts on the cache line of a local address.
    format Cctll<By: Addressing>: 128 {
        use Access<By, HasResult = false>; use Window<By, UniformAt = 32>;
        if (By == Addressing::Uniform) { absent offset; }
        87..91 => line_operation: LineOperation only(Pf1, Pf2, Wb, Iv, Rs),
        syntax head ".{line_operation} " address;
        is unit = Unit::OtherMemory;
        is has_side_effect;
    }
    Cctll { 0x990 => cctll<Addressing::Register> = "CCTLL", 0xd90 => cctll<Addressing::Uniform> = "CCTLL" }

    /// Acts on a whole cache.
    format CctlAll<Operations>: 128 {
        use OpWithoutBarriers;
        24..32 => RZ,
        87..91 => cache_operation: Operations,
        syntax head which ".{cache_operation}";
        is unit = Unit::WholeCache;
        is has_side_effect;
    }
    CctlAll {
        0x98f => cctl_all<CacheOperation> = "CCTL" {
            use WhichCache;
            #[on(blackwell)] when (cache < Cache::Constant || batch == 0 || (control.yields == 1 && batch != 3));
            text which = [".{cache}"];
        },
        0x990 => cctll_all<CacheOperation only(IvAll, WbAll)> = "CCTLL" { text which = ""; },
    }
} }
