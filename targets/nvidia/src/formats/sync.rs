//! Barriers, fences, barrier objects in shared memory, and the resources of a block.

isa_core::part! { #[doc(hidden)] pub nvidia_sync {
    /// An instruction without operands.
    format Bare<Pipe: Unit, On = Variable, WithUniform: bool = false>: 128 {
        use Op<On, WithUniform>; text suffix = ""; syntax head suffix; is unit = Pipe;
        is has_side_effect;
    }
    Bare {
        0x918 => nop<Unit::Alu, Fixed> = "NOP" { is idles; },
        0x9ab => errbar<Unit::ErrorBarrier, Fixed> = "ERRBAR",
        0x9af => ldgdepbar<Unit::OtherVariable> = "LDGDEPBAR" { is closes_group = Barrier::Write; },
        #[not(sm8x)] {
            0x82d => preexit<Unit::Signal> = "PREEXIT" { is exits_early; },
            0x82e => acqbulk<Unit::Signal, Fixed> = "ACQBULK",
            0x5ab => cgaerrbar<Unit::Membar> = "CGAERRBAR",
            0x9c7 => ucgabar_arv<Unit::ClusterBarrier, UniformVariable, WithUniform = true> = "UCGABAR_ARV",
            0xdc7 => ucgabar_wait<Unit::ClusterBarrier, Uniform, WithUniform = true> = "UCGABAR_WAIT",
            0x9b7 => utmacmdflush<Unit::Flush, UniformVariable> = "UTMACMDFLUSH" { is closes_group = Barrier::Read; },
            0x9b9 => utmacctl_ivall<Unit::Bulk, UniformVariable> = "UTMACCTL" { 83 => 1, text suffix = ".IVALL"; },
            0x9b1 => syncs_cctl_ivall<Unit::BarrierObject> = "SYNCS" { text suffix = ".CCTL.IVALL"; },
            0x9b1 => syncs_cctl_wball<Unit::BarrierObject> = "SYNCS" { 72 => 1, text suffix = ".CCTL.WBALL"; },
            0x9c9 => usetshmsz_flush<Unit::SharedSize, UniformVariable, WithUniform = true> = "USETSHMSZ" {
                72 => 1, text suffix = ".FLUSH";
            },
        }
        #[on(blackwell)] {
            0x877 => acqshminit<Unit::Signal, Fixed> = "ACQSHMINIT",
            0x3a7 => syncs_flush<Unit::BarrierObject> = "SYNCS" { 77 => 1, text suffix = ".FLUSH"; },
        }
    }

    custom ScoreboardSet: 6 = scoreboards::ScoreboardSet accepts(integer);

    format Drained<At> {
        /// The scoreboards to wait for in full, one bit each.
        (At)..(At + 6) => drained: ScoreboardSet = 0,
    }

    /// Waits for scoreboards: until `scoreboard` has fallen to `count`, and those in `drained` to zero.
    format Depbar<Count = none, ByUniform: bool = false>: 128 {
        use OpWithoutBarriers<ByUniform>;
        if (ByUniform) { use Drained<At = on(blackwell: 48, _: 38)>; } else { use Drained<At = 32>; }
        when (batch == 0 || (control.yields == 1 && batch != 3));
        if (Count) {
            44..47 => scoreboard: Scoreboard except(None),
            if (ByUniform) { 32..(32 + UniformBits) => count: read Count } else { 38..44 => count: read Count }
            47 => 1,
            syntax head ".LE " glued("SB{scoreboard}") ", {count:#x}" [", {drained}"];
        } else {
            syntax head [" {drained}"];
        }
        is unit = Unit::Depbar;
        is has_side_effect;
    }
    Depbar {
        0x91a => depbar = "DEPBAR",
        0x91a => depbar_le<u6> = "DEPBAR",
        #[not(sm8x)] 0xd1a => depbar_le<UReg<1>, ByUniform = true> = "DEPBAR",
    }

    /// What a barrier computes from the threads' predicates.
    modifier BarrierReduction: 2 { Popc "POPC", And "AND", Or "OR" }

    /// What a thread does at a barrier of the block.
    enum BarrierMode {
        /// Arrives and waits.
        Sync,
        /// Arrives and goes on.
        Arrive,
        /// Waits, and reduces the threads' predicates.
        Reduce,
        /// Scans the threads' predicates.
        Scan,
    }

    /// A barrier of the block. One register can hold both operands.
    format BarForm<Mode: BarrierMode, IdIsNumber: bool = false, CountIsNumber: bool = false>: 128 {
        use Op<WriteBarrier = false>;
        if (IdIsNumber) { 54..58 => id: u4 } else { 32..40 => id: read Reg<1> }
        if (CountIsNumber) {
            /// How many threads take part; zero is all.
            42..54 => threads: u12 = 0,
        } else {
            if (!IdIsNumber) { shared 32..40 "one register holds the barrier and the number of threads"; }
            /// How many threads take part.
            32..40 => threads: read Reg<1> named,
        }
        is uses_block_barrier;
        text threads = ", {threads:#x}";
        if (Mode == BarrierMode::Sync || Mode == BarrierMode::Reduce) {
            /// Blocks at the next instruction, not at this one.
            80 => defer_blocking: bool,
            text deferred = defer_blocking(".DEFER_BLOCKING");
            if (CountIsNumber) { text threads = [", {threads:#x}"]; }
            #[not(sm8x)]
            if (IdIsNumber && !CountIsNumber) {
                text threads = (exact ", {threads}" | threads = RZ => "" | ", {threads}");
            }
        }
        if (Mode == BarrierMode::Sync) { 77..79 => 0, syntax head ".SYNC" deferred " {id:#x}" threads; }
        if (Mode == BarrierMode::Arrive) { 77..79 => 1, syntax head ".ARV {id:#x}" threads; }
        if (Mode == BarrierMode::Reduce) {
            77..79 => 2,
            87..91 => condition: read Condition<Pred>,
            74..76 => barrier_reduction: BarrierReduction,
            syntax head ".RED.{barrier_reduction}" deferred " {id:#x}" threads ", {condition}";
        }
        if (Mode == BarrierMode::Scan) {
            77..79 => 3,
            87..91 => condition: read Condition<Pred>,
            syntax head ".SCAN {id:#x}" threads ", {condition}";
        }
        is unit = Unit::BlockBarrier;
        is has_side_effect;
    }
    family Bar<Mode: BarrierMode> {
        BarForm<Mode, IdIsNumber = true, CountIsNumber = true> + 0x800,
        BarForm<Mode, CountIsNumber = true> + 0x200,
        BarForm<Mode, IdIsNumber = true> + 0x600,
        BarForm<Mode>,
    }
    Bar {
        0x31d => bar_sync<BarrierMode::Sync> = "BAR",
        0x31d => bar_arv<BarrierMode::Arrive> = "BAR",
        0x31d => bar_red<BarrierMode::Reduce> = "BAR",
        0x31d => bar_scan<BarrierMode::Scan> = "BAR",
    }

    /// Waits for all threads, at no barrier in particular.
    format BarAll: 128 {
        use Op<WriteBarrier = false>;
        77..80 => 4,
        /// Blocks at the next instruction, not at this one.
        80 => defer_blocking: bool,
        syntax head ".SYNCALL" defer_blocking(".DEFER_BLOCKING");
        is unit = Unit::BlockBarrier;
        is has_side_effect;
    }
    BarAll { #[on(sm80, sm86)] 0xb1d => bar_syncall = "BAR" }

    /// Reads the state or the result of a barrier.
    format B2r: 128 { use Op; use D; is unit = Unit::Query; is has_side_effect; }
    B2r {
        0x31c => b2r = "B2R" { 78..80 => 0, 54..58 => id: u4, syntax head " {d}, {id:#x}"; },
        0x31c => b2r_result = "B2R" {
            78..80 => 1,
            /// Gets the result of an and or an or.
            81..84 => p: write Pred = PT,
            syntax head ".RESULT {d}" [", {p}"];
        },
        0x31c => b2r_warp = "B2R" { 78..80 => 2, syntax head ".WARP {d}"; },
    }

    /// A memory barrier.
    format Membar: 128 { use Op<WriteBarrier = false>; is unit = Unit::Membar; is has_side_effect; }
    Membar {
        0x992 => membar = "MEMBAR" {
            76..79 => fence_scope: on(sm8x: FenceScope except(CtaPartial), _: FenceScope),
            is unit = Unit::BlockMembar if (fence_scope == FenceScope::Cta);
            /// The strength.
            79..81 => fence_kind: FenceKind,
            syntax head (input ".{fence_kind}" | fence_kind = FenceKind::None => "" | ".{fence_kind}") ".{fence_scope}";
        },
        #[not(sm8x)]
        0x992 => membar_async = "MEMBAR" { 73 => 1, 76..79 => FenceScope::Vc, syntax head ".VC.ASYNC"; },
    }

    /// Shared or global memory.
    modifier Memory: 1 { Global "G", Shared "S" }

    /// Orders ordinary accesses with those of the asynchronous units.
    format Fence: 128 {
        use Op<ReadBarrier = false>; !72 => memory: Memory, syntax head ".VIEW.ASYNC.{memory}";
        is unit = Unit::Fence;
        is has_side_effect;
    }
    Fence { #[not(sm8x)] 0x3c6 => fence_view_async = "FENCE" }

    // Where the operation on a barrier object lies.
    let ObjectOperation = on(blackwell: 76, _: 70);

    // The address of a barrier object.
    format BarrierObject<HasResult: bool = true> {
        use Access<Addressing::Uniform, HasResult>; use Window<Addressing::Uniform, UniformAt = 64>;
        /// A uniform register that is added to the address.
        64..(64 + UniformBits) => uniform: read UReg<1> = URZ,
        is unit = Unit::BarrierObject;
        is loads; is has_side_effect;
    }

    #[not(sm8x)] {
        /// Whether a barrier object has left the phase in `data`.
        format SyncsPhase: 128 {
            use BarrierObject;
            81..84 => p: write Pred,
            32..40 => data: read Reg<1>,
            (ObjectOperation) => 1,
            /// Waits for a while first.
            72 => try_wait: bool,
            is mbarrier = Mbarrier::TestWait;
            is mbarrier = Mbarrier::TryWait if (try_wait);
            syntax head ".PHASECHK.TRANS64" try_wait(".TRYWAIT") " {p}, " address ", {data}";
        }
        SyncsPhase { 0x5a7 => syncs_phasechk = "SYNCS" }

        /// What an arrival returns: the old state, a mask, or nothing.
        modifier ArrivalResult: 2 { #[default] State "OLDSTATE", Mask "TMASK", None "RED" }

        /// What an arrival adds to the arrival count (A) and to the transaction count (T): 0, 1, or the register.
        modifier Arrival: 3 { #[default] A1Tr "A1TR", A1T0, A0T1, A0Tr "A0TR", A0Tx "A0TX", ArT0 "ART0" }

        /// Arrives at a barrier object.
        format SyncsArrive: 128 {
            use BarrierObject; use D<Count = 2>;
            32..40 => data: read Reg<1>,
            /// What it returns.
            73..75 => arrival_result: ArrivalResult,
            /// Leaves the later phases too.
            75 => opt_out: bool,
            /// What is added to the counts.
            84..87 => arrival: Arrival,
            // ptxas has no record of `arrive.expect_tx`, which is `A1TR`, and `A0T1` is a part of `CopyArrive`.
            // Those of an arrival are `A1T0` and `ART0`.
            is mbarrier = Mbarrier::Arrive if (matches!(arrival, 1 | 5));
            is mbarrier = Mbarrier::ArriveDrop if (matches!(arrival, 1 | 5) && opt_out);
            is mbarrier = Mbarrier::ArriveNoComplete
                if (matches!(arrival, 1 | 5) && arrival_result == ArrivalResult::Mask);
            is mbarrier = Mbarrier::ArriveDropNoComplete
                if (matches!(arrival, 1 | 5) && arrival_result == ArrivalResult::Mask && opt_out);
            is mbarrier = Mbarrier::ExpectTransactions if (arrival == Arrival::A0Tr);
            is mbarrier = Mbarrier::CompleteTransactions if (arrival == Arrival::A0Tx);
            syntax head ".ARRIVE.TRANS64" [".{arrival_result}"] opt_out(".OPTOUT") [".{arrival}"]
                " {d}, " address ", {data}";
            is stores;
        }
        SyncsArrive { 0x9a7 => syncs_arrive = "SYNCS" }

        /// Reads a barrier object.
        format SyncsLoad: 128 {
            use BarrierObject; use D<Count = 2>;
            73 => 1,
            /// Watches it for changes.
            74 => watch: bool,
            syntax head ".LD.64" watch(".WATCH") " {d}, " address;
        }
        SyncsLoad { 0x5b1 => syncs_ld = "SYNCS" }

        /// Invalidates or writes back a cached barrier object.
        format SyncsCache<WritesBack: bool = false>: 128 {
            use BarrierObject;
            72 => (WritesBack),
            if (WritesBack) { syntax head ".CCTL.WB " address; }
            else { is mbarrier = Mbarrier::Invalidate; syntax head ".CCTL.IV " address; }
            is stores;
        }
        SyncsCache { 0x9b1 => syncs_cctl_iv = "SYNCS", 0x9b1 => syncs_cctl_wb<WritesBack = true> = "SYNCS" }

        /// Reads or replaces a barrier object, in the uniform datapath.
        format SyncsUniform: 128 {
            use Op<UniformVariable, WithUniform = true>; use D<Uniform, Count = 2>; use Offset;
            24..32 => base: read UReg<1>,
            text place = " {d}, [{base}" plus "]";
            is unit = Unit::UniformBarrierObject;
            is loads; is has_side_effect;
        }
        SyncsUniform {
            0x9b2 => syncs_ld_uniform = "SYNCS" { 72..74 => 0, syntax head ".LD.64" place; },
            0x5b2 => syncs_exch = "SYNCS" {
                is stores;
                72..74 => 1,
                32..40 => data: read UReg<2>,
                is mbarrier = Mbarrier::Init;
                syntax head ".EXCH.64" place ", {data}";
            },
        }
    }

    /// Which count of a barrier object a finished copy changes.
    #[not(sm8x)]
    modifier CopyArrival: 2 { #[default] Legacy "LEGACY", Arrivals "ARVCNT", Transactions "TRANSCNT" }

    /// Arrives at a barrier object once this thread's `LDGSTS` copies are done.
    format Arrives: 128 {
        use BarrierObject<HasResult = false>;
        /// Which count changes.
        #[not(sm8x)]
        (ObjectOperation)..(ObjectOperation + 2) => copy_arrival: CopyArrival,
        72..76 => 10,
        is mbarrier = Mbarrier::CopyArrive;
        syntax head ".LDGSTSBAR.64" [".{copy_arrival}"] " " address;
        is unit = Unit::OtherMemory;
        is stores;
    }
    Arrives { 0x9b0 => arrives = "ARRIVES" }

    #[not(sm8x)] {
        /// Changes how many registers each thread of the warp has.
        format Usetmaxreg<Count, Change: RegisterChange>: 128 {
            use Op<UniformVariable, WithUniform = true>;
            32..42 => count: read Count,
            is register_change = Change;
            is isa_class = IsaClass::Specific;
            if (Change == RegisterChange::Grows) {
                is unit = Unit::MoreRegisters;
                72..75 => 6, 81..84 => p: write UPred, syntax head ".TRY_ALLOC.CTAPOOL {p}, {count:#x}";
            } else {
                is unit = Unit::FewerRegisters;
                72..75 => 5, 81..84 => UPT, syntax head ".DEALLOC.CTAPOOL {count:#x}";
            }
            is has_side_effect;
        }
        Usetmaxreg {
            0x9c8 => usetmaxreg_try_alloc<u10, RegisterChange::Grows> = "USETMAXREG",
            0x3c8 => usetmaxreg_try_alloc<UReg<1>, RegisterChange::Grows> = "USETMAXREG",
            0x9c8 => usetmaxreg_dealloc<u10, RegisterChange::Shrinks> = "USETMAXREG",
            0x3c8 => usetmaxreg_dealloc<UReg<1>, RegisterChange::Shrinks> = "USETMAXREG",
        }

        /// Shrinks the block's shared memory.
        format Usetshmsz<Count>: 128 {
            use Op<UniformVariable, WithUniform = true>; 32..52 => count: read Count, syntax head " {count:#x}";
            is unit = Unit::SharedSize;
            is has_side_effect;
        }
        Usetshmsz { 0x9c9 => usetshmsz<u20> = "USETSHMSZ", 0x3c9 => usetshmsz<UReg<1>> = "USETSHMSZ" }
    }

    /// Signals performance monitor events.
    format Pmtrig: 128 {
        use Op<Fixed>; use SecondGuard; 32..48 => events: u16, syntax head condition " {events:#x}";
        is unit = Unit::Trigger;
        is has_side_effect;
    }
    Pmtrig { 0x801 => pmtrig = "PMTRIG" }

    /// Reads or sets the base of local memory.
    format LocalBase<Reads: bool = false>: 128 {
        use Op<WriteBarrier = Reads>;
        if (Reads) { use D<Count = 2>; syntax head " {d}"; } else { 24..32 => a: read Reg<2>, syntax head " {a}"; }
        is has_side_effect;
    }
    LocalBase { 0x3c0 => getlmembase<Reads = true> = "GETLMEMBASE", 0x3c1 => setlmembase = "SETLMEMBASE" }

    /// A coordinate of a block's index.
    modifier Axis: 2 { X, Y, Z, #[default] All "ALL" }

    /// Sets the block's index.
    format Setctaid: 128 {
        use Op;
        /// The coordinate.
        78..80 => axis: Axis,
        24..32 => a: read Reg<_> given(1 + (axis == Axis::All)),
        syntax head [".{axis}"] " {a}";
        is has_side_effect;
    }
    Setctaid { 0x31f => setctaid = "SETCTAID" }
} }
