//! sm_100a's tensor memory, and the products of matrices in it: PTX's `tcgen05`.

isa_core::part! { tensor {
    #[on(sm100)] {
        format InTensorMemory<WriteBarrier: bool, ReadBarrier: bool = true> {
            use Op<UniformVariable, true, WriteBarrier, ReadBarrier>;
            is uses_tensor_memory;
            is isa_class = IsaClass::Specific;
        }

        // What the tensor cores do beside the threads, for one block or for a pair.
        format ForBlocks<WriteBarrier: bool = true> {
            use InTensorMemory<WriteBarrier>;
            /// Works for both blocks of a pair.
            85 => two_blocks: bool,
            text blocks = two_blocks(".2CTA");
            is tensor_blocks = 1;
            is tensor_blocks = 2 if (two_blocks);
            is unit = Unit::TensorCore;
            is loads; is stores; is has_side_effect;
        }

        // An address has a lane in its high half, and a column in its low one.
        format TensorAddress<At> {
            (At)..(At + 8) => base: read UReg<1>,
            /// What is added to the address.
            40..64 ++ 72..80 => offset: i32 = 0,
            text address = "tmem[" (base = URZ, offset = 0 => "URZ]" | base = URZ => "{offset:#x}]"
                | "{base}" ["+{offset:#x}"] "]");
        }

        /// The lanes and the bits of each that a warp moves at once. The last two serve half of its threads.
        modifier TensorShape: 3 {
            L16B128 "16dp128bit", L16B256 "16dp256bit", #[default] L32B32 "32dp32bit", L16B64 "16dp64bit",
            L16B32Low "16dp32bit_t0_t15", L16B32High "16dp32bit_t16_t31",
        }

        /// How often that is repeated.
        modifier Repeats: 3 {
            #[default] X1 "x1", X2 "x2", X4 "x4", X8 "x8", X16 "x16", X32 "x32", X64 "x64", X128 "x128",
        }

        format TensorRows<At, Loads: bool> {
            use InTensorMemory<WriteBarrier = Loads, ReadBarrier = (!Loads)>; use TensorAddress<At>;
            /// The shape.
            81..83 ++ 87 => tensor_shape: TensorShape,
            /// How often it is repeated.
            83..86 => repeats: Repeats,
            /// Has two columns of 16 bits in each register.
            80 => packed: bool,
            text start = head [".{tensor_shape}"] [".{repeats}"];
        }

        /// Loads from tensor memory.
        format Ldtm: 128 {
            use TensorRows<At = 32, Loads = true>;
            16..24 => d: write Reg<_> given(widths::tensor_rows(tensor_shape, repeats)),
            keeps d if (tensor_shape >= TensorShape::L16B32Low);
            syntax start packed(".PACK16BIT") " {d}, " address;
            is unit = Unit::TensorLoad;
            is loads;
        }
        Ldtm { 0x9ee => ldtm = "LDTM" }

        /// Stores to tensor memory.
        format Sttm: 128 {
            use TensorRows<At = 64, Loads = false>;
            32..40 => data: read Reg<_> given(widths::tensor_rows(tensor_shape, repeats)),
            syntax start packed(".EXPAND16BIT") " " address ", {data}";
            is unit = Unit::TensorStore;
            is stores;
        }
        Sttm { 0x9ed => sttm = "STTM" }

        /// The lanes and the bits of each that are copied, and the warps that get the same.
        modifier CopyShape: 3 {
            #[default] L128B256 "128dp256bit", L4B256 = 2 "4dp256bit", L128B128 "128dp128bit",
            L64B128Across "2x64dp128bit_lw02_lw13", L64B128Beside "2x64dp128bit_lw01_lw23", L32B128 "4x32dp128bit",
        }

        /// Padded elements that become bytes.
        modifier Decompression: 2 { #[default] None "NONE", U4 "U4x16P64", U6 "U6x16P32" }

        /// Copies a matrix from shared to tensor memory.
        format Utccp: 128 {
            use ForBlocks; use TensorAddress<At = 24>;
            32..40 => source: read UReg<2>,
            /// The shape.
            83..85 ++ 88 => copy_shape: CopyShape,
            /// The elements.
            80..82 => decompression: Decompression,
            syntax head ".T.S" blocks [".{copy_shape}"] [".{decompression}"] " " address ", gdesc[{source}]";
        }
        Utccp { 0x9e7 => utccp = "UTCCP" }

        /// Moves the rows of a matrix down by one.
        format Utcshift: 128 {
            use ForBlocks; use TensorAddress<At = 24>;
            80 => 1,
            syntax head blocks ".DOWN " address;
            is isa_class = IsaClass::Exclusive;
        }
        Utcshift { 0x9e6 => utcshift = "UTCSHIFT" }

        // `description` is a pair: the address of a sparse A's metadata, and the descriptor of the instruction.
        format TensorProduct<AInTensorMemory: bool> {
            use ForBlocks<WriteBarrier = false>;
            if (AInTensorMemory) { 24..32 => a: read UReg<1>, text a = "tmem[{a}]"; }
            else { 24..32 => a: read UReg<2>, text a = "gdesc[{a}]"; }
            32..40 => b: read UReg<2>,
            64..72 => d: read UReg<1>,
            40..48 => description: read Leading,
            40..48 => second: Following view,
            87..91 => accumulate: read Condition<UPred>,
            /// Keeps A in the collector.
            84 => keep_a: bool,
            /// Takes A from there.
            86 => reuse_a: bool,
            text b = "gdesc[{b}]";
            text matrices = " " a reuse_a(".A_REUSE") keep_a(".A_KEEP") ", " b
                ", tmem[{d}], tmem[{description}], idesc[{second}]";
            if (AInTensorMemory) { builder "_ts"; }
        }

        /// One of the collector's four buffers for B.
        modifier Collector: 2 { #[default] B0 "BUFFER0", B1 "BUFFER1", B2 "BUFFER2", B3 "BUFFER3" }

        /// `d = a * b`, plus the old `d` if `accumulate` holds.
        format UtcmmaForm<Kind, AInTensorMemory: bool>: 128 {
            use TensorProduct<AInTensorMemory>;
            72..74 => (Kind),
            /// The lanes of `d` that stay as they are, or with `stationary` the columns of B that count as zero.
            48..56 => mask: read UReg<_> given(if stationary == 1 { 2 } else { 4 << two_blocks }) = URZ,
            /// Keeps the weights, which are A, in place.
            83 => stationary: bool,
            /// The buffer for B.
            79..81 => collector: Collector,
            /// Keeps B there.
            81 => keep_b: bool,
            /// Takes B from there.
            82 => reuse_b: bool,
            when (two_blocks == 0 || collector + keep_b + reuse_b == 0) "a pair of blocks has no collector for B";
            if (AInTensorMemory) {
                /// Moves the rows of A down afterwards.
                74 => shift_a: bool,
            }
            if (Kind == 0) {
                /// Divides the old `d` by this power of two.
                75..79 => scale: u4 = 0,
            }
            text b = "gdesc[{b}]" reuse_b(".B_REUSE") keep_b(".B_KEEP") [".{collector}"];
            syntax head blocks stationary(".WS") shift_a(".ASHIFT") matrices [", {mask}"] ", {accumulate}"
                [", {scale:#x}"];
        }
        family Utcmma<Kind> {
            UtcmmaForm<Kind, AInTensorMemory = false>, UtcmmaForm<Kind, AInTensorMemory = true> + 0x400,
        }
        Utcmma {
            0x5ea => utchmma<Kind = 0> = "UTCHMMA",
            0x5ea => utcimma<Kind = 1> = "UTCIMMA" {
                is isa_class = IsaClass::Exclusive; is multiplies_tensor_integers;
            },
            0x5ea => utcqmma<Kind = 3> = "UTCQMMA",
        }

        /// The same with scales. `scales` is a pair: the addresses of A's and of B's.
        format ScaledUtcmma<Nibbles: bool, AInTensorMemory: bool = false>: 128 {
            use TensorProduct<AInTensorMemory>;
            48..56 => scales: read UReg<2>,
            if (Nibbles) {
                63 => 1,
                /// Gives each row four scales, and not two.
                !62 => four_scales: bool,
            } else {
                72..74 => 3,
            }
            syntax head blocks four_scales(".4X") matrices ", tmem[{scales}], {accumulate}";
        }
        ScaledUtcmma {
            0xdea => utcqmma_sf<Nibbles = false> = "UTCQMMA",
            0xfea => utcqmma_sf<Nibbles = false, AInTensorMemory = true> = "UTCQMMA",
            0x5ea => utcomma<Nibbles = true> = "UTCOMMA",
            0x9ea => utcomma<Nibbles = true, AInTensorMemory = true> = "UTCOMMA",
        }

        /// Arrives at a barrier object once this thread's products and copies are done.
        format Utcbar: 128 {
            use ForBlocks<WriteBarrier = false>; use Multicast;
            24..32 => base: read UReg<1>,
            /// A count for the barrier object.
            32..40 => count: read UReg<1> = URZ,
            /// With `multicast`, the blocks.
            64..72 => mask: read UReg<1> = URZ,
            /// Sets `.WAKEUP`.
            76 => wake_up: bool,
            /// Counts transactions, and no arrival.
            77 => transactions: bool,
            when (wake_up + two_blocks < 2) "a pair of blocks has no `.WAKEUP`";
            syntax head blocks transactions(".A0TX") wake_up(".WAKEUP") multicast(".MULTICAST") " [{base}], {count}"
                [", {mask}"];
        }
        Utcbar { 0x3e9 => utcbar = "UTCBAR" }

        /// Lets the earlier arrivals out.
        format UtcbarFlush: 128 {
            use Op<UniformVariable, WriteBarrier = false, ReadBarrier = false>; syntax head ".FLUSH";
            is unit = Unit::TensorCore;
            is has_side_effect;
        }
        UtcbarFlush { 0x9e9 => utcbar_flush = "UTCBAR" }

        /// Orders the earlier stores to tensor memory with what follows.
        format TensorFence: 128 {
            use Op<ReadBarrier = false>; 73 => 1, syntax head ".VIEW.ASYNC.T";
            is unit = Unit::Fence;
            is has_side_effect;
        }
        TensorFence { 0x3c6 => fence_view_async_tensor = "FENCE" }

        /// An atomic on the word that says which columns are in use.
        format Utcatomsws<Masks: bool = true>: 128 {
            use ForBlocks;
            /// The result. For two blocks, each operand has a register for each.
            16..24 => d: write UReg<_> given(1 + two_blocks * Masks),
            32..40 => b: read UReg<_> given(1 + two_blocks * Masks),
            is manages_tensor_memory;
        }
        Utcatomsws {
            0x5e3 => utcatomsws_find_and_set<Masks = false> = "UTCATOMSWS" {
                81..84 => p: write UPred,
                /// Aligns the columns to their number.
                75 => align: bool,
                syntax head blocks ".FIND_AND_SET" align(".ALIGN") " {p}, {d}, {b}";
            },
            0x3e3 => utcatomsws_cas = "UTCATOMSWS" {
                81..84 => p: write UPred,
                64..72 => c: read UReg<_> given(1 + two_blocks),
                syntax head blocks ".CAS {p}, {d}, {b}, {c}";
            },
            0x9e3 => utcatomsws_and = "UTCATOMSWS" { 87 => 0, syntax head blocks ".AND {d}, {b}"; },
            0x9e3 => utcatomsws_or = "UTCATOMSWS" { 87 => 1, syntax head blocks ".OR {d}, {b}"; },
        }
    }
} }
