//! Branches, calls, convergence barriers, and the state of a warp.

isa_core::part! { #[doc(hidden)] pub nvidia_flow {
    /// How a branch changes the call depth.
    modifier Depth: 2 { #[default] Same "NODEPTH", Inc "INC", Dec "DEC" }

    /// When a branch is taken: if the warp has diverged, or if it is converged.
    modifier Divergence: 1 { Div "DIV", Conv "CONV" }

    format Branching<WithUniform: bool = false> {
        use OpWithoutBarriers<WithUniform>;
        use SecondGuard;
        is unit = Unit::Branch;
    }

    format Deep {
        /// How the call depth changes.
        85..87 => depth: Depth,
        text depth = [".{depth}"];
    }

    /// How a branch or a call gives its target.
    enum Place {
        /// As a distance.
        Relative,
        /// As an address.
        Absolute,
        /// As an address in a constant bank.
        InBank,
    }

    // From Hopper on, a target has eight more bits, which are its lowest and end here.
    let LowEnd = on(sm8x: 16, _: 24);

    // It counts from the next instruction, in units of so many bytes.
    let Distance<Width = (32 + LowEnd), Unit = 4> = offset<Width, Unit, 16>;

    format Destination<To: Place> {
        if (To == Place::Relative) { 16..(LowEnd) ++ 34..82 => target: Distance, text target = "{target:@}"; }
        if (To == Place::Absolute) {
            0b00 ++ 16..(LowEnd) ++ 34..81 => target: on(sm8x: u49, _: u57), text target = "{target:#x}";
        }
        if (To == Place::InBank) { 0b00 ++ 40..59 => target: Constant, text target = "{target}"; }
    }

    format Displacement<Relative: bool = false> {
        if (Relative) {
            /// Bytes that are added to the register and to the address of the next instruction.
            0b00 ++ 16..(LowEnd) ++ 34..82 => offset: Distance<Width = (34 + LowEnd), Unit = 1> address = 0,
            is adds_to_origin;
        } else {
            /// Bytes that are added to the register.
            0b00 ++ 16..(LowEnd) ++ 34..82 => offset: on(sm8x: i50, _: i58) = 0,
        }
        text displacement = [" {offset:#x}"];
    }

    /// A branch. `ByUniform` adds a uniform predicate.
    format Bra<To: Place, ByUniform: bool = false>: 128 {
        use Branching<ByUniform>; use Destination<To>; use Deep;
        /// With `.U`, branches if any thread does.
        #[not(sm8x)]
        84 => any_thread: bool,
        if (ByUniform) {
            32..34 => 1,
            /// A uniform condition, which implies `.U`.
            24..28 => uniform_condition: read Condition<UPred> named,
            predicated if (uniform_condition != Always);
            syntax head depth ".U" any_thread(".ANY") condition " {uniform_condition}, " target;
        } else {
            /// Branches as a whole warp, or not at all.
            32 => whole_warp: bool,
            when (whole_warp == 1 || any_thread == 0) "`.ANY` needs `.U`";
            syntax head depth whole_warp(".U") any_thread(".ANY") condition " " target;
        }
        flow Jump;
    }
    Bra {
        0x947 => bra<Place::Relative> = "BRA", 0x547 => bra<Place::Relative, ByUniform = true> = "BRA",
        0x94a => jmp<Place::Absolute> = "JMP", 0x54a => jmp<Place::Absolute, ByUniform = true> = "JMP",
        #[not(blackwell)] { 0xb4a => jmp<Place::InBank> = "JMP", 0x74a => jmp<Place::InBank, ByUniform = true> = "JMP" }
    }

    /// A branch on whether the warp is converged.
    format BraDivergentForm<To: Place, ByMask: bool>: 128 {
        use Branching<WithUniform = ByMask>; use Destination<To>; use Deep;
        32 => divergence: Divergence,
        33 => 1,
        if (ByMask) {
            /// The threads that count.
            #[not(blackwell)]
            24..30 ++ 0b00 ++ 30 => mask: read UniformMask named,
            /// The threads that count.
            #[on(blackwell)]
            24..32 ++ 82 => mask: read UniformMask named,
            syntax head depth ".{divergence}" condition " {mask}, " target;
        } else {
            syntax head depth ".{divergence}" condition " " target;
        }
        flow Branch;
    }
    family BraDivergent<To: Place> { BraDivergentForm<To, ByMask = false>, BraDivergentForm<To, ByMask = true> }
    BraDivergent {
        0x947 => bra_if<Place::Relative> = "BRA",
        0x94a => jmp_if<Place::Absolute> = "JMP",
        #[not(blackwell)] 0xb4a => jmp_if<Place::InBank> = "JMP",
    }

    /// A branch to an address in registers.
    format Brx<Relative: bool = false>: 128 {
        use Branching; use Displacement<Relative>; use Deep;
        24..32 => base: read Reg<2>,
        syntax head depth condition " {base}" displacement;
        flow Jump;
    }
    Brx { 0x949 => brx<Relative = true> = "BRX", 0x94c => jmx = "JMX" }

    /// When a branch through uniform registers is taken.
    modifier BranchMode: 2 { #[default] Always "ALWAYS", WholeWarp "U", Div "DIV", Conv "CONV" }

    /// A branch to an address in uniform registers.
    format Brxu<Relative: bool = false>: 128 {
        use Branching<WithUniform = true>; use Displacement<Relative>; use Deep;
        24..32 => base: read UReg<2>,
        /// When it is taken.
        32..34 => branch_mode: BranchMode,
        syntax head depth [".{branch_mode}"] condition " {base}" displacement;
        predicated if (branch_mode == BranchMode::Div || branch_mode == BranchMode::Conv);
        flow Jump;
        is unit = Unit::UniformBranch;
    }
    Brxu { 0x958 => brxu<Relative = true> = "BRXU", 0x959 => jmxu = "JMXU" }

    format Calling<ByUniform: bool = false> {
        use Branching<ByUniform>;
        is unit = Unit::Switch;
        /// Leaves the call depth as it is.
        86 => no_inc: bool,
        text suffix = no_inc(".NOINC") condition;
        flow Call;
    }

    /// A call.
    format Call<To: Place>: 128 {
        use Calling; use Destination<To>;
        if (To == Place::Relative) { syntax head ".REL" suffix " " target; }
        else { syntax head ".ABS" suffix " " target; }
    }
    Call {
        0x944 => call_rel<Place::Relative> = "CALL",
        0x943 => call_abs<Place::Absolute> = "CALL",
        #[not(blackwell)] 0xb43 => call_abs<Place::InBank> = "CALL",
    }

    format Indirect<Relative: bool, ByUniform: bool> {
        if (ByUniform) { 24..32 => base: read UReg<2> } else { 24..32 => base: read Reg<2> }
        if (Relative) {
            16..(LowEnd) ++ 34..82 => origin: Distance address,
            syntax head ".REL" suffix " {base} {origin:@}";
            is adds_to_origin;
        } else {
            use Displacement;
            syntax head ".ABS" suffix " {base}" displacement;
        }
    }

    /// A call through registers. A relative one adds them to `origin`.
    format CallIndirect<Relative: bool = false, ByUniform: bool = false>: 128 {
        use Calling<ByUniform>; use Indirect<Relative, ByUniform>;
    }
    CallIndirect {
        0x344 => call_rel_indirect<Relative = true> = "CALL",
        0x944 => call_rel_indirect<Relative = true, ByUniform = true> = "CALL",
        0x343 => call_abs_indirect = "CALL",
        0x943 => call_abs_indirect<ByUniform = true> = "CALL",
    }

    /// A return. A relative one adds its registers to `origin`.
    format Ret<Relative: bool = false, ByUniform: bool = false>: 128 {
        use Branching<ByUniform>; use Indirect<Relative, ByUniform>;
        85 => (!Relative),
        /// Leaves the call depth as it is.
        86 => no_dec: bool,
        text suffix = no_dec(".NODEC") condition;
        text displacement = " {offset:#x}";
        flow Return;
    }
    Ret {
        0x950 => ret_rel<Relative = true> = "RET", 0x950 => ret_rel<Relative = true, ByUniform = true> = "RET",
        0x950 => ret_abs = "RET", 0x950 => ret_abs<ByUniform = true> = "RET",
    }

    /// How a thread exits.
    modifier ExitMode: 2 { #[default] Normal "NORMAL", KeepRefCount "KEEPREFCOUNT", Preempted "PREEMPTED" }

    /// Ends the thread.
    format Exit: 128 {
        use Branching;
        /// How it exits.
        84..86 => exit_mode: ExitMode,
        /// Skips the exit handler.
        86 => no_at_exit: bool,
        syntax head [".{exit_mode}"] no_at_exit(".NO_ATEXIT") [" {condition}"];
        flow End;
        is exits;
        is unit = Unit::Exit;
    }
    Exit { 0x94d => exit = "EXIT" }

    /// An instruction with a condition and nothing else.
    format Conditional<On, Barriers: bool = false>: 128 {
        use Op<On, WriteBarrier = Barriers, ReadBarrier = Barriers>; use SecondGuard;
        syntax head [" {condition}"];
        is has_side_effect;
    }
    Conditional {
        0x946 => yield_warp<Variable> = "YIELD" { is unit = Unit::Switch; },
        0x95b => kill<Variable> = "KILL" { flow End; is unit = Unit::Branch; },
        #[not(sm8x)]
        0x91b => endcollective<Fixed, Barriers = true> = "ENDCOLLECTIVE" { is unit = Unit::EndCollective; },
    }

    /// What the compiler promises of a convergence barrier. ptxas has `Reconvergent` on most.
    #[on(blackwell)]
    modifier Convergence: 2 { #[default] Plain "PLAIN", Reliable "RELIABLE", Reconvergent "RECONVERGENT" }

    format Converging<Breaks: bool = false> {
        use Branching;
        /// What is promised.
        #[on(blackwell)]
        72..74 => convergence: if(Breaks: Convergence except(Reconvergent), _: Convergence) = 0,
        text start = head [".{convergence}"] condition;
        is has_side_effect;
    }

    /// Records the active threads in a convergence barrier. They are to meet at `meeting`.
    format Bssy: 128 {
        use Converging;
        16..20 => barrier: write ConvergenceBarrier,
        34..64 => meeting: Distance<Width = 30> address,
        syntax start " {barrier}, {meeting:@}";
        is unit = Unit::Signal;
    }
    Bssy { 0x945 => bssy = "BSSY" }

    /// Waits for the threads of a convergence barrier, or leaves them.
    format Bsync<Breaks: bool = false>: 128 {
        use Converging<Breaks>; 16..20 => barrier: update ConvergenceBarrier, syntax start " {barrier}";
        if (Breaks) { is unit = Unit::Switch; }
    }
    Bsync { 0x941 => bsync = "BSYNC", 0x942 => break_barrier<Breaks = true> = "BREAK" }

    /// Waits for the threads in a mask.
    #[on(sm8x)]
    format MaskedSync: 128 {
        use Common<Variable, WriteBarrier = false, ReadBarrier = false>; use SecondGuard;
        0..9 => opcode,
        32..64 ++ 9..12 ++ 91 ++ 123 ++ 109 => mask: read Source<Bits, Variable>,
        /// Lets no other thread of the warp run along.
        86 => exclusive: bool,
        when (exclusive == 0 || mask >> 32 & 15 == 1) "`.EXCLUSIVE` needs a register";
        syntax head exclusive(".EXCLUSIVE") condition " {mask}";
        is unit = Unit::Switch;
        is has_side_effect;
    }
    MaskedSync { #[on(sm8x)] 0x148 => warpsync = "WARPSYNC" }

    /// Waits for the threads in a mask, or for all. A collective section ends at `end`.
    #[not(sm8x)]
    format Warpsync<All: bool = false, Collective: bool = false>: 128 {
        use Branching;
        86 => (Collective),
        if (!All) { 24..32 => mask: read Reg<1> }
        if (Collective) { 16..(LowEnd) ++ 34..82 => end: Distance address }
        is has_side_effect;
    }
    #[not(sm8x)]
    Warpsync {
        0x348 => warpsync = "WARPSYNC" {
            /// Lets no other thread of the warp run along.
            85 => exclusive: bool,
            syntax head exclusive(".EXCLUSIVE") condition " {mask}";
        },
        0x348 => warpsync_collective<Collective = true> = "WARPSYNC" {
            syntax head ".COLLECTIVE" condition " {mask}, {end:@}";
        },
        0x948 => warpsync_all<All = true> = "WARPSYNC" { syntax head ".ALL" [" {condition}"]; },
        0x948 => warpsync_collective_all<All = true, Collective = true> = "WARPSYNC" {
            syntax head ".COLLECTIVE.ALL" condition " {end:@}";
        },
    }

    /// Sleeps for about `b` nanoseconds.
    format Nanosleep: 128 {
        use Common<Variable, WriteBarrier = false, ReadBarrier = false>; use SecondGuard; use B<Amount, Variable>;
        0..9 => opcode,
        /// Wakes when a barrier object changes phase.
        #[not(sm8x)]
        84 => syncs: bool,
        is sleeps_on_mbarrier if (syncs);
        /// Puts the whole warp to sleep.
        85 => warp: bool,
        /// Makes the time random.
        86 => random: bool,
        syntax head random(".RAND") warp(".WARP") syncs(".SYNCS") condition " {b}";
        is unit = Unit::Switch;
        is has_side_effect;
    }
    Nanosleep { 0x15d => nanosleep = "NANOSLEEP" }

    /// Wakes sleeping threads.
    format NanosleepClear: 128 { use Branching; 83 => 1, syntax head ".CLEAR" [" {condition}"]; is has_side_effect; }
    NanosleepClear { 0x95d => nanosleep_clear = "NANOSLEEP" }

    /// The kind of a breakpoint.
    modifier Breakpoint: 3 { Trap = 3 "TRAP", Int "INT" }

    /// A trap or an interrupt.
    format Bpt: 128 {
        use OpWithoutBarriers;
        84..87 => breakpoint: Breakpoint,
        /// The number that the handler gets.
        34..37 => number: u3 = 0,
        syntax head ".{breakpoint}" [" {number:#x}"];
        // ptxas emits nothing behind a trap, not even an exit.
        flow End if (breakpoint == Breakpoint::Trap);
        is unit = Unit::Signal;
        is has_side_effect;
    }
    Bpt { 0x95c => bpt = "BPT" }

    /// Gives its own address, or that of `place`.
    format Lepc<On, OfPlace: bool = false>: 128 {
        use Op<On, WithUniform = On.uniform>; use D<On, Count = 2>;
        if (OfPlace) { 24..82 => place: Distance<Width = 58, Unit = 1> address } else { is reads_own_address; }
        syntax head " {d}" ", {place:@}";
        if (On.uniform) { is unit = Unit::OtherFixed; } else { is unit = Unit::State; }
    }
    Lepc {
        0x34e => lepc<Fixed> = "LEPC",
        #[not(sm8x)] {
            0x94e => lepc_of<Fixed, OfPlace = true> = "LEPC",
            0x3ce => ulepc<Uniform> = "ULEPC",
            0x9ce => ulepc_of<Uniform, OfPlace = true> = "ULEPC",
        }
    }

    format ReturnHalf {
        /// Takes the high half.
        31 => high: bool,
        text half = (high = 1 => "Rpc.HI" | "Rpc.LO");
    }

    /// Reads a half of the return address.
    format RpcRead: 128 {
        use Op<Fixed>; use D; use ReturnHalf; syntax head ".32 {d}, " half; is unit = Unit::State;
        is has_side_effect;
    }
    RpcRead { 0x353 => rpcmov_read = "RPCMOV" }

    /// Writes a half of the return address.
    format RpcWrite: 128 {
        use Alu; use B<Bits>; use ReturnHalf; syntax head ".32 " half ", {b}";
        is unit = Unit::OtherFixed;
        is has_side_effect;
    }
    RpcWrite { 0x152 => rpcmov_write = "RPCMOV" }

    /// Writes all of the return address or of the exit handler's address.
    format SetAddress<On, Registers: bool = false>: 128 {
        use Common<On, WriteBarrier = (!Registers)>;
        0..9 => opcode,
        32..64 ++ 9..12 ++ 91 ++ 123 ++ 109 => b: read Source<Plain<2>, On, Registers = Registers>,
        syntax head ".64 " which ", {b}";
        is has_side_effect;
    }
    SetAddress {
        0x154 => rpcmov_64<Fixed> = "RPCMOV" { text which = "Rpc"; is unit = Unit::OtherFixed; },
        0x157 => bmov_64<Variable, Registers = true> = "BMOV" {
            text which = "ATEXIT_PC";
            is unit = Unit::WarpState;
            when (control.read_barrier == Scoreboard::None || b >> 32 & 15 == 1);
        },
    }

    /// A word of a warp's state.
    modifier WarpState: 6 {
        for n in 0..5 { "ThreadState{n}" = (16 + n) "THREAD_STATE_ENUM.{n}" },
        TrapReturnPcLo = 21 "TRAP_RETURN_PC.LO", TrapReturnPcHi "TRAP_RETURN_PC.HI", TrapReturnMask "TRAP_RETURN_MASK",
        Exited "MEXITED", Kill "MKILL", Active "MACTIVE", AtExit "MATEXIT", OptStack "OPT_STACK",
        ApiCallDepth "API_CALL_DEPTH", AtExitPcLo "ATEXIT_PC.LO", AtExitPcHi "ATEXIT_PC.HI",
        #[not(sm8x)] Collective "MCOLLECTIVE",
    }

    /// Reads a convergence barrier or the warp's state.
    format BmovRead<ToBarrier: bool = false, Clears: bool = false>: 128 {
        use Op<WriteBarrier = (!ToBarrier), ReadBarrier = false>;
        if (ToBarrier) {
            16..20 => d: write ConvergenceBarrier,
            24..30 => state: WarpState,
            syntax head ".32 {d}, {state}";
        } else {
            use D;
            if (Clears) { 24..30 => state: update ConvergenceBarrier | WarpState }
            else { 24..30 => state: read ConvergenceBarrier | WarpState }
            /// Clears it too.
            84 => clear: bool,
            when (clear == Clears);
            syntax head ".32" clear(".CLEAR") " {d}, {state}";
        }
        is unit = Unit::WarpState;
        is has_side_effect;
    }
    BmovRead {
        0x355 => bmov_read = "BMOV",
        0x355 => bmov_read<Clears = true> = "BMOV",
        0xf55 => bmov_read<ToBarrier = true> = "BMOV",
    }

    /// Writes a convergence barrier or the warp's state.
    format BmovWrite<FromBarrier: bool = false>: 128 {
        use Common<Variable, WriteBarrier = false, ReadBarrier = (!FromBarrier)>;
        0..9 => opcode,
        24..30 => state: write ConvergenceBarrier | WarpState,
        if (FromBarrier) { 9..12 => 7, 16..20 => b: read ConvergenceBarrier }
        else { use B<Bits, Variable>; when (control.read_barrier == Scoreboard::None || b >> 32 & 15 == 1); }
        /// Widens the mask to whole quads.
        84 => whole_quads: bool,
        syntax head ".32" whole_quads(".PQUAD") " {state}, {b}";
        is unit = Unit::WarpState;
        is has_side_effect;
    }
    BmovWrite { 0x156 => bmov_write = "BMOV", 0x156 => bmov_write<FromBarrier = true> = "BMOV" }
} }
