//! Loads, stores, asynchronous copies and cache control.

isa_core::part! { memory {
    format Loaded { use Sized; 16..24 => d: write Reg<_> given(crate::widths::access(size)) }
    format Stored<At = 32> { use Sized; (At)..(At + 8) => data: read Reg<_> given(crate::widths::access(size)) }

    format Prefetched<At> {
        /// How much the L2 cache fetches.
        (At)..(At + 2) => prefetch: Prefetch,
    }

    /// Loads from a generic or a global address.
    format Load<Form, Generic>: 128 {
        use Op<Variable, (Form > 0)>; use Global<Form, 32, 90, 76, Generic>;
        use Loaded; use Evicted; use Ordered<0>; use Prefetched<68>;
        /// A further condition. Unlike the guard, it does not keep the old value of `d`.
        !64..67 ++ 67 => condition: read Condition<Pred> = 7,
        if (Generic) {
            text status = "";
        } else {
            /// Gets the status of the access.
            81..84 => p: write Pred = 7,
            text status = ["{p}, "];
        }
        syntax head extended eviction [".{prefetch}"] size order " " status "{d}, " address [", {condition}"];
    }
    Load {
        0x980 => ld<0, 1> = "LD", 0x980 => ld<1, 1> = "LD", 0x980 => ld<2, 1> = "LD",
        0x381 => ldg<0, 0> = "LDG", 0x981 => ldg<1, 0> = "LDG", 0x981 => ldg<2, 0> = "LDG",
    }

    /// Stores to a generic or a global address.
    format StoreForm<Form, Generic>: 128 {
        use Op<Variable, (Form > 0), 0>; use Global<Form, 64, 90, 76, Generic>;
        use Stored<(32 + 32 * (Generic && Form == 0))>; use Evicted; use Ordered;
        syntax head extended eviction size order " " address ", {data}";
    }
    family Store<Generic> { StoreForm<0, Generic>, StoreForm<1, Generic> + 0x600, StoreForm<2, Generic> + 0x600 }
    Store { 0x385 => st<1> = "ST", 0x386 => stg<0> = "STG" }

    /// Loads from local memory.
    format Ldl<Form>: 128 {
        use Op<Variable, (Form > 0)>; use Window<Form, 32>; use Loaded; use Evicted;
        syntax head eviction size " {d}, " address;
    }
    Ldl { 0x983 => ldl<0> = "LDL", 0x983 => ldl<1> = "LDL", 0x983 => ldl<2> = "LDL" }

    /// Stores to local memory.
    format Stl<Form>: 128 {
        use Op<Variable, (Form > 0), 0>; use Window<Form, 64>; use Stored; use Evicted;
        syntax head eviction size " " address ", {data}";
    }
    Stl { 0x387 => stl<0> = "STL", 0x987 => stl<1> = "STL", 0x987 => stl<2> = "STL" }

    /// Loads from shared memory.
    format Lds<Form>: 128 {
        use Op<Variable, Form>; use Shared<Form, 32>; use Loaded; syntax head size " {d}, " address;
    }
    Lds { 0x984 => lds<0> = "LDS", 0x984 => lds<1> = "LDS" }

    /// Stores to shared memory.
    format Sts<Form>: 128 {
        use Op<Variable, Form, 0>; use Shared<Form, 64>; use Stored;
        syntax head size " " address ", {data}";
    }
    Sts { 0x388 => sts<0> = "STS", 0x988 => sts<1> = "STS" }

    /// The shape of a matrix in shared memory. `Mt88` is transposed.
    modifier MatrixLayout: 2 { M88, Mt88 "MT88", M816, M832 }

    /// How many matrices are moved.
    modifier Matrices: 2 { #[default] One "1", Two "2", Four "4" }

    format MatrixCount {
        /// How many matrices are moved.
        72..74 => matrices: Matrices,
        text start = head ".16.{matrix_layout}" [".{matrices}"];
        text by_register = (base = RZ, offset = 0 => "[RZ]" | base = RZ => "[{offset:#x}]" | "[{base}" plus "]");
    }

    /// Loads matrices from shared memory, a row for each thread's address.
    format Ldsm<Form>: 128 {
        use Op<Variable, Form>; use Window<Form, 32>; use MatrixCount;
        78..80 => matrix_layout: MatrixLayout,
        16..24 => d: write Reg<_> given(1 << matrices),
        syntax start " {d}, " address;
    }
    Ldsm { 0x83b => ldsm<0> = "LDSM", 0x83b => ldsm<1> = "LDSM" }

    /// Stores matrices to shared memory.
    format Stsm<Form>: 128 {
        use Op<Variable, Form, 0>; use Window<Form, 64>; use MatrixCount;
        78 ++ 0b0 => matrix_layout: MatrixLayout,
        32..40 => data: read Reg<_> given(1 << matrices),
        syntax start " " address ", {data}";
    }
    Stsm { 0x844 => stsm<0> = "STSM", 0x844 => stsm<1> = "STSM" }

    /// The ordering and scope of an asynchronous copy.
    modifier CopyOrder: 4 {
        #[default] Weak "WEAK", ConstantPrivate "CONSTANT.PRIVATE", ConstantCta "CONSTANT.CTA",
        ConstantCtaPrivate "CONSTANT.CTA.PRIVATE", Constant "CONSTANT", MmioCta "MMIO.CTA", GpuPrivate "GPU.PRIVATE",
        MmioCtaPrivate "MMIO.CTA.PRIVATE", MmioSm "MMIO.SM", ConstantSm "CONSTANT.SM", MmioVc "MMIO.VC",
        ConstantSmPrivate "CONSTANT.SM.PRIVATE", MmioGpu "MMIO.GPU", ConstantVc "CONSTANT.VC",
        ConstantVcPrivate "CONSTANT.VC.PRIVATE", ConstantGpu "CONSTANT.GPU",
    }

    /// Copies from global to shared memory, asynchronously. Form 0 adds its uniform register to the shared address.
    format Ldgsts<Form>: 128 {
        use Op<Variable, 1>; use Evicted; use Prefetched<71>;
        16..24 => destination: read Reg<1>,
        /// Bytes that are added to the shared address.
        44..64 => destination_offset: i20 = 0,
        /// Bytes that are added to the global address.
        32..44 => offset: i12 = 0,
        /// How much each thread copies.
        73..76 => size: Size only(B32, B64, B128) = 4,
        /// The ordering and scope.
        77..81 => copy_order: CopyOrder,
        /// Bypasses the L1 cache.
        !81 => bypass: bool,
        /// Fills the rest with zeros; the low bits of the global address say how much.
        82 => zero_fill: bool,
        /// Copies zeros where this does not hold.
        87..91 => condition: read Condition<Pred> = 7,
        text plus = ["+{destination_offset:#x}"] "]";
        text to = (destination = RZ, destination_offset = 0 => "[RZ]"
            | destination = RZ => "[{destination_offset:#x}]" | "[{destination}" plus);
        if (Form == 0) {
            /// A uniform register that is added to the shared address.
            64..70 => destination_uniform: read UReg<1> named,
            24..32 => base: read Reg<2>,
            70 => 1,
            text to = (destination = RZ => "[{destination_uniform}" plus | "[{destination}+{destination_uniform}" plus);
            text from = "[{base}.64";
        }
        if (Form == 1) {
            24..32 ++ 70 => base: read Index<Reg<2>>,
            /// Uniform registers that are added to the global address.
            64..70 => uniform: read UReg<2> = URZ,
            text from = "[{base}" ["+{uniform}"];
        }
        if (Form == 2) {
            use Descriptor<64>;
            24..32 => base: read Reg<2>,
            70 ++ 76 => 3,
            text from = "desc[{descriptor}][{base}.64";
        }
        syntax head ".E" bypass(".BYPASS") eviction [".{prefetch}"] [".{size}"] zero_fill(".ZFILL") [".{copy_order}"]
            " " to ", " from ["+{offset:#x}"] "]" [", {condition}"];
    }
    Ldgsts { 0xfae => ldgsts<1> = "LDGSTS", 0xfae => ldgsts<2> = "LDGSTS", 0xdae => ldgsts<0> = "LDGSTS" }

    /// An address space: global, local, shared, or distributed shared.
    modifier Space: 2 { Global "G", Local "L", Shared "S", Distributed "D" }

    /// Whether a generic address lies in a space.
    format Qspc<Form>: 128 {
        use Op<Variable, Form>; use Global<Form, 32, 90, 76>; use D;
        73..75 => space: Space,
        81..84 => p: write Pred,
        syntax head extended ".{space} {p}, {d}, " address;
    }
    Qspc { 0x3aa => qspc<0> = "QSPC", 0x9aa => qspc<1> = "QSPC" }

    /// A cache: data, uniform, constant or instruction.
    modifier Cache: 2 { #[default] Data "D", Uniform "U", Constant "C", Instruction "I" }

    /// What is done to a cache line: prefetch, write back, invalidate, reset, or a change of its L2 priority.
    modifier LineOperation: 4 {
        Pf1 "PF1", Pf2 "PF2", Wb "WB", Iv "IV", Rs = 5 "RS", Pml2 = 9 "PML2", Dml2 "DML2", Rml2 "RML2",
    }

    /// What is done to a whole cache: invalidate or write back.
    modifier CacheOperation: 4 { IvAll = 4 "IVALL", IvAllP = 6 "IVALLP", WbAll "WBALL", WbAllP "WBALLP" }

    format WhichCache {
        /// The cache.
        78..80 => cache: Cache,
    }

    /// Acts on the cache line of an address.
    format Cctl<Form>: 128 {
        use Op<Variable, Form, 0>; use Offset<Offset32, 1>; use Narrow; use WhichCache;
        87..91 => line_operation: LineOperation,
        24..32 => base: read Reg<_> given(2 - narrow),
        if (Form) {
            /// Uniform registers that are added to the address.
            32..38 => uniform: read UReg<_> given(2 - narrow) named,
            32..64 => offset: none,
            text address = by_uniform;
        } else {
            text address = by_register;
        }
        syntax head extended [".{cache}"] ".{line_operation} " address;
    }
    Cctl { 0x98f => cctl<0> = "CCTL", 0xd8f => cctl<1> = "CCTL" }

    /// Acts on the cache line of a local address.
    format Cctll<Form>: 128 {
        use Op<Variable, Form, 0>; use Window<Form, 32>;
        if (Form) { 40..64 => offset: none }
        87..91 => line_operation: LineOperation only(Pf1, Pf2, Wb, Iv, Rs),
        syntax head ".{line_operation} " address;
    }
    Cctll { 0x990 => cctll<0> = "CCTLL", 0xd90 => cctll<1> = "CCTLL" }

    /// Acts on a whole cache.
    format CctlAll<Operations>: 128 {
        use Op<Variable, 0, 0, 0>;
        24..32 => 255,
        87..91 => cache_operation: Operations,
        syntax head which ".{cache_operation}";
    }
    CctlAll {
        0x98f => cctl_all<CacheOperation> = "CCTL" { use WhichCache; text which = [".{cache}"]; },
        0x990 => cctll_all<CacheOperation only(IvAll, WbAll)> = "CCTLL" { text which = ""; },
    }
} }
