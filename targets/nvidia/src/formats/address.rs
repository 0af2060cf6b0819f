//! The addresses and modifiers that memory instructions share.

isa_core::part! { #[doc(hidden)] pub nvidia_address {
    /// The form of an address.
    enum Addressing {
        /// A register.
        Register,
        /// A register plus a uniform register.
        Uniform,
        /// A register, through a memory descriptor.
        Descriptor,
    }

    // An instruction with an address. One without a result cannot set a write barrier.
    format Access<By: Addressing, HasResult: bool = true> {
        use Op<WithUniform = (By != Addressing::Register), WriteBarrier = HasResult>;
    }

    /// How much each thread loads or stores.
    modifier Size: 3 { U8, S8, U16, S16, #[default] B32 "32", B64 "64", B128 "128" }

    /// When the cache evicts the data.
    modifier Eviction: 3 {
        First "EF", #[default] Normal "EN", Last "EL", LastUse "LU", Unchanged "EU", NoAllocate "NA",
    }

    /// How much the L2 cache fetches around a load.
    modifier Prefetch: 2 { #[default] None "NOLTC", B64 "LTC64B", B128 "LTC128B", B256 "LTC256B" }

    /// The ordering and scope of an access. `Constant` is for loads, `StrongSmPrivate` for the rest.
    modifier Order: 4 {
        #[default] Weak "WEAK", ConstantPrivate "CONSTANT.PRIVATE", ConstantCta "CONSTANT.CTA",
        ConstantCtaPrivate "CONSTANT.CTA.PRIVATE", Constant "CONSTANT" given false,
        StrongSmPrivate = 4 "STRONG.SM.PRIVATE" given true, StrongSm "STRONG.SM", StrongGpuPrivate "STRONG.GPU.PRIVATE",
        StrongGpu "STRONG.GPU", MmioGpu "MMIO.GPU", ConstantSm "CONSTANT.SM", StrongSys "STRONG.SYS",
        ConstantSmPrivate "CONSTANT.SM.PRIVATE", MmioSys "MMIO.SYS", ConstantVc "CONSTANT.VC",
        ConstantVcPrivate "CONSTANT.VC.PRIVATE", ConstantGpu "CONSTANT.GPU",
    }

    /// What Blackwell's global stores have in place of the last three.
    #[on(blackwell)]
    modifier StoreOrder: 4 { Sys = 13 "SYS.ORDERED", StrongSys "STRONG.SYS.ORDERED", MmioSys "MMIO.SYS.ORDERED" }
    let GlobalStoreOrder =
        on(blackwell: StoreOrder | Order except(ConstantVc, ConstantVcPrivate, ConstantGpu), _: Order);

    /// A factor for the register of a shared address.
    modifier Stride: 2 { #[default] X1, X4, X8, X16 }

    format Sized {
        /// How much each thread accesses.
        73..76 => size: Size,
        text size = [".{size}"];
    }

    format Evicted {
        /// When the cache evicts the data.
        84..87 => eviction: Eviction,
        text eviction = [".{eviction}"];
    }

    // The context of `Order` is whether the access writes.
    format Ordered<Writes: bool = true, Orders = Order> {
        /// The ordering and scope.
        77..81 => order: Orders given(Writes) = 0,
        text order = [".{order}"];
    }

    // It is `Alone` where only `base` is added to it. With `RZ` there, it is the address itself, and unsigned.
    format Offset<N = Numbers24, Alone: bool = false, End = 64> {
        if (Alone) {
            /// Bytes that are added to the address.
            (End - N.width)..(End) => offset: Number<N, N.Signed> given(base == RZ) = 0,
        } else {
            /// Bytes that are added to the address.
            (End - N.width)..(End) => offset: N.Signed = 0,
        }
        text plus = ["+{offset:#x}"];
        text scaled = "{base}";
        text by_register = (base = RZ, offset = 0 => "[RZ]" | base = RZ => "[{offset:u#x}]" | "[" scaled plus "]");
        text by_uniform = (base = RZ => "[{uniform}" plus "]" | "[{base}+{uniform}" plus "]");
    }

    format Narrow {
        /// Makes the address 32 bits wide, which drops `.E`.
        !72 => narrow: bool,
        text extended = (narrow = 0 => ".E" | narrow = 1 => "");
    }

    format UniformPart<At, R = UReg<1>> {
        /// Uniform registers that are added to the address.
        (At)..(At + UniformBits) => uniform: read R named,
    }

    format Descriptor<At> {
        #[not(sm8x)] {
            /// The memory descriptor, which kernels load from `Processor::memory_descriptor`.
            (At)..(At + UniformBits) => descriptor: read UReg<2> named,
            // No pair starts at an odd register, so that stands for a descriptor that the text lacks.
            text described = ("desc[{descriptor}]" | input descriptor = 1 => "");
            rule (descriptor != 1) "this address needs a memory descriptor in front, as in `desc[UR4][R2.64]`";
        }
        #[on(sm8x)] {
            /// The memory descriptor, which kernels load from `Processor::memory_descriptor`.
            (At)..(At + UniformBits) => descriptor: read UReg<2> named
                warn("nvdisasm hides the descriptor, and UR4 stands in; `[desc:UR6]` in front names another") = 4,
            /// Makes nvdisasm print the descriptor. ptxas sets it where that holds a cache policy.
            101 => explicit: bool,
            is hides_descriptor if (explicit == 0);
            text unprinted = (exact explicit = 0 => "[desc:{descriptor}] " | "");
            text described = (explicit = 1 => "desc[{descriptor}]" | explicit = 0 => "");
        }
    }

    /// What is added to a uniform base: an unsigned offset, or a register pair.
    layout Index<Pair = Reg<2> except(RZ)>: 9 {
        case { 0..8 => value: Reg<1>, 8 => 0, syntax "{value}.U32"; }
        case { 0..8 => value: Pair, 8 => 1, syntax "{value}.64"; }
    }

    // Where `RZ` may vanish from the text, ptxas has it as a pair. The exact text shows the other.
    format Indexed<WideAt, MayVanish: bool> {
        if (MayVanish) {
            24..32 ++ (WideAt) => base: read Index<Reg<2>>,
            text address = (base = 0x1ff, narrow = 0 => "[{uniform}" plus "]"
                | exact base = 0xff => "[RZ.U32+{uniform}" plus "]" | base = 0xff => "[{uniform}" plus "]"
                | "[{base}+{uniform}" plus "]");
        } else {
            24..32 ++ (WideAt) => base: read Index,
            text address = "[{base}+{uniform}" plus "]";
        }
    }

    // Where the parts of a global or generic address lie.
    let Places<Uniform, Wide, Described, N = Numbers24, Pair = Reg<2>> =
        { uniform = Uniform, wide = Wide, described = Described, N = N, Pair = Pair };
    let LoadBits = Places<32, Wide = 90, Described = 76>;
    let StoreBits = Places<64, Wide = 90, Described = 76>;
    let ReductionBits = Places<64, Wide = 90, Described = on(blackwell: 81, _: 71)>;
    let MultimemBits = on(blackwell: Places<64, Wide = 81, Described = 82>, _: Places<64, Wide = 70, Described = 71>);
    let AtomicBits<Floats: bool = false> = on(
        blackwell: Places<64, Wide = 63, Described = if(Floats: 90, _: 76), N = Numbers23>,
        sm8x: Places<64, Wide = 70, Described = 71, Pair = Reg<2> except(RZ)>,
        _: Places<64, Wide = 70, Described = 71>,
    );

    format Global<By: Addressing, At, Generic: bool = false> {
        if (By == Addressing::Register) {
            if (Generic) { use Offset<Numbers32, Alone = true>; } else { use Offset<Numbers24, Alone = true>; }
            use Narrow;
            24..32 => base: read Reg<_> given(2 - narrow),
            text address = by_register;
        }
        if (By == Addressing::Uniform) {
            use Offset<At.N, End = (40 + At.N.width)>; use Narrow;
            use Indexed<At.wide, MayVanish = on(sm8x: true, _: false)>;
            /// Uniform registers that are added to the address.
            (At.uniform)..(At.uniform + UniformBits) => uniform: read UReg<_> given(2 - narrow) named,
            when (narrow == 0 || base < 256) "a 64-bit index needs `.E`";
        }
        if (By == Addressing::Descriptor) {
            use Offset<At.N, End = (40 + At.N.width)>; use Descriptor<At.uniform>;
            24..32 => base: read At.Pair,
            72 ++ (At.wide) ++ (At.described) => 0b111,
            text extended = ".E";
            text address = described "[{base}.64" plus "]";
        }
    }

    // A 32-bit address in local or shared memory.
    format Window<By: Addressing, UniformAt> {
        use Offset<Alone = (By == Addressing::Register)>;
        24..32 => base: read Reg<1>,
        if (By == Addressing::Register) { text address = by_register; }
        if (By == Addressing::Uniform) { use UniformPart<UniformAt>; text address = by_uniform; }
        if (By == Addressing::Descriptor) {
            use Descriptor<UniformAt>;
            76 => 1,
            text address = described "[{base}" plus "]";
        }
    }

    format Shared<By: Addressing, UniformAt> {
        use Window<By, UniformAt>;
        /// A factor for the register.
        78..80 => stride: Stride,
        text scaled = "{base}" [".{stride}"];
        if (By == Addressing::Register) {
            text address = (input "[" scaled plus "]"
                | exact if (base == RZ && stride != 0) => "[" scaled plus "]" | by_register);
        } else {
            text address = (base = RZ, stride = 0 => "[{uniform}" plus "]" | "[" scaled "+{uniform}" plus "]");
        }
    }
} }
