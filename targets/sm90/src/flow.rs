//! Branches, calls, convergence barriers, and the state of a warp.

isa_core::part! { flow {
    /// How a branch changes the call depth.
    modifier Depth: 2 { #[default] Same "NODEPTH", Inc "INC", Dec "DEC" }

    /// When a branch is taken: if the warp has diverged, or if it is converged.
    modifier Divergence: 1 { Div "DIV", Conv "CONV" }

    format Branching<Extended = 0> { use Op<Variable, Extended, 0, 0>; use SecondGuard; }

    format Deep {
        /// How the call depth changes.
        85..87 => depth: Depth,
        text depth = [".{depth}"];
    }

    // Kind 0 is relative, 1 is absolute and 2 is in a constant bank.
    format Destination<Kind> {
        if (Kind == 0) { 16..24 ++ 34..82 => target: offset<56, 4, 16>, text target = "{target:@}"; }
        if (Kind == 1) { 0b00 ++ 16..24 ++ 34..81 => target: u57, text target = "{target:#x}"; }
        if (Kind == 2) { 0b00 ++ 40..59 => target: Constant, text target = "{target}"; }
    }

    format Displacement {
        /// Bytes that are added to the register.
        0b00 ++ 16..24 ++ 34..82 => offset: i58 = 0,
        text displacement = [" {offset:#x}"];
    }

    /// A branch. `ByUniform` adds a uniform predicate.
    format Bra<Kind, ByUniform>: 128 {
        use Branching<ByUniform>; use Destination<Kind>; use Deep;
        /// With `.U`, branches if any thread does.
        84 => any_thread: bool,
        if (ByUniform) {
            32..34 => 1,
            /// A uniform condition, which implies `.U`.
            24..28 => uniform_condition: read Condition<UPred> named,
            predicated if (uniform_condition != 7);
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
        0x947 => bra<0, 0> = "BRA", 0x547 => bra<0, 1> = "BRA",
        0x94a => jmp<1, 0> = "JMP", 0x54a => jmp<1, 1> = "JMP",
        0xb4a => jmp<2, 0> = "JMP", 0x74a => jmp<2, 1> = "JMP",
    }

    /// A branch on whether the warp is converged.
    format BraDivergentForm<Kind, ByMask>: 128 {
        use Branching<ByMask>; use Destination<Kind>; use Deep;
        32 => divergence: Divergence,
        33 => 1,
        if (ByMask) {
            /// The threads that count.
            24..31 => mask: read UniformMask named,
            syntax head depth ".{divergence}" condition " {mask}, " target;
        } else {
            syntax head depth ".{divergence}" condition " " target;
        }
        flow Branch;
    }
    family BraDivergent<Kind> { BraDivergentForm<Kind, 0>, BraDivergentForm<Kind, 1> }
    BraDivergent { 0x947 => bra_if<0> = "BRA", 0x94a => jmp_if<1> = "JMP", 0xb4a => jmp_if<2> = "JMP" }

    /// A branch to an address in registers.
    format Brx: 128 {
        use Branching; use Displacement; use Deep;
        24..32 => base: read Reg<2>,
        syntax head depth condition " {base}" displacement;
        flow Jump;
    }
    Brx { 0x949 => brx = "BRX", 0x94c => jmx = "JMX" }

    /// When a branch through uniform registers is taken.
    modifier BranchMode: 2 { #[default] Always "ALWAYS", WholeWarp "U", Div "DIV", Conv "CONV" }

    /// A branch to an address in uniform registers.
    format Brxu: 128 {
        use Branching<1>; use Displacement; use Deep;
        24..30 => base: read UReg<2>,
        /// When it is taken.
        32..34 => branch_mode: BranchMode,
        syntax head depth [".{branch_mode}"] condition " {base}" displacement;
        predicated if (branch_mode == BranchMode::Div || branch_mode == BranchMode::Conv);
        flow Jump;
    }
    Brxu { 0x958 => brxu = "BRXU", 0x959 => jmxu = "JMXU" }

    format Calling<Extended> {
        use Branching<Extended>;
        /// Leaves the call depth as it is.
        86 => no_inc: bool,
        text suffix = no_inc(".NOINC") condition;
        flow Call;
    }

    /// A call.
    format Call<Kind>: 128 {
        use Calling<0>; use Destination<Kind>;
        if (Kind == 0) { syntax head ".REL" suffix " " target; } else { syntax head ".ABS" suffix " " target; }
    }
    Call { 0x944 => call_rel<0> = "CALL", 0x943 => call_abs<1> = "CALL", 0xb43 => call_abs<2> = "CALL" }

    format Indirect<ByUniform, Relative> {
        if (ByUniform) { 24..30 => base: read UReg<2> } else { 24..32 => base: read Reg<2> }
        if (Relative) {
            16..24 ++ 34..82 => origin: offset<56, 4, 16> address,
            syntax head ".REL" suffix " {base} {origin:@}";
        } else {
            use Displacement;
            syntax head ".ABS" suffix " {base}" displacement;
        }
    }

    /// A call through registers. A relative one adds them to `origin`.
    format CallIndirect<ByUniform, Relative>: 128 { use Calling<ByUniform>; use Indirect<ByUniform, Relative>; }
    CallIndirect {
        0x344 => call_rel_indirect<0, 1> = "CALL", 0x944 => call_rel_indirect<1, 1> = "CALL",
        0x343 => call_abs_indirect<0, 0> = "CALL", 0x943 => call_abs_indirect<1, 0> = "CALL",
    }

    /// A return. A relative one adds its registers to `origin`.
    format Ret<ByUniform, Relative>: 128 {
        use Branching<ByUniform>; use Indirect<ByUniform, Relative>;
        85 => (1 - Relative),
        /// Leaves the call depth as it is.
        86 => no_dec: bool,
        text suffix = no_dec(".NODEC") condition;
        text displacement = " {offset:#x}";
        flow Return;
    }
    Ret {
        0x950 => ret_rel<0, 1> = "RET", 0x950 => ret_rel<1, 1> = "RET",
        0x950 => ret_abs<0, 0> = "RET", 0x950 => ret_abs<1, 0> = "RET",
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
    }
    Exit { 0x94d => exit = "EXIT" }

    /// An instruction with a condition and nothing else.
    format Conditional<On, Barriers>: 128 {
        use Op<On, 0, Barriers, Barriers>; use SecondGuard;
        syntax head [" {condition}"];
    }
    Conditional {
        0x946 => yield_warp<Variable, 0> = "YIELD",
        0x95b => kill<Variable, 0> = "KILL" { flow End; },
        0x91b => endcollective<Fixed, 1> = "ENDCOLLECTIVE",
    }

    /// Records the active threads in a convergence barrier. They are to meet at `meeting`.
    format Bssy: 128 {
        use Branching;
        16..20 => barrier: write ConvergenceBarrier,
        34..64 => meeting: offset<30, 4, 16> address,
        syntax head condition " {barrier}, {meeting:@}";
    }
    Bssy { 0x945 => bssy = "BSSY" }

    /// Waits for the threads of a convergence barrier, or leaves them.
    format Bsync: 128 {
        use Branching; 16..20 => barrier: update ConvergenceBarrier, syntax head condition " {barrier}";
    }
    Bsync { 0x941 => bsync = "BSYNC", 0x942 => break_barrier = "BREAK" }

    /// Waits for the threads in a mask, or for all. A collective section ends at `end`.
    format Warpsync<All, Collective>: 128 {
        use Branching;
        86 => (Collective),
        if (All == 0) { 24..32 => mask: read Reg<1> }
        if (Collective) { 16..24 ++ 34..82 => end: offset<56, 4, 16> address }
    }
    Warpsync {
        0x348 => warpsync<0, 0> = "WARPSYNC" {
            /// Lets no other thread of the warp run along.
            85 => exclusive: bool,
            syntax head exclusive(".EXCLUSIVE") condition " {mask}";
        },
        0x348 => warpsync_collective<0, 1> = "WARPSYNC" { syntax head ".COLLECTIVE" condition " {mask}, {end:@}"; },
        0x948 => warpsync_all<1, 0> = "WARPSYNC" { syntax head ".ALL" [" {condition}"]; },
        0x948 => warpsync_collective_all<1, 1> = "WARPSYNC" { syntax head ".COLLECTIVE.ALL" condition " {end:@}"; },
    }

    /// Sleeps for about `b` nanoseconds.
    format Nanosleep: 128 {
        use Common<Variable, 0, 0>; use SecondGuard; use B<Amount, Variable>;
        0..9 => opcode,
        /// Wakes when a barrier object changes phase.
        84 => syncs: bool,
        /// Puts the whole warp to sleep.
        85 => warp: bool,
        /// Makes the time random.
        86 => random: bool,
        syntax head random(".RAND") warp(".WARP") syncs(".SYNCS") condition " {b}";
    }
    Nanosleep { 0x15d => nanosleep = "NANOSLEEP" }

    /// Wakes sleeping threads.
    format NanosleepClear: 128 { use Branching; 83 => 1, syntax head ".CLEAR" [" {condition}"]; }
    NanosleepClear { 0x95d => nanosleep_clear = "NANOSLEEP" }

    /// The kind of a breakpoint.
    modifier Breakpoint: 3 { Trap = 3 "TRAP", Int "INT" }

    /// A trap or an interrupt.
    format Bpt: 128 {
        use Op<Variable, 0, 0, 0>;
        84..87 => breakpoint: Breakpoint,
        /// The number that the handler gets.
        34..37 => number: u3 = 0,
        syntax head ".{breakpoint}" [" {number:#x}"];
        // ptxas emits nothing behind a trap, not even an exit.
        flow End if (breakpoint == Breakpoint::Trap);
    }
    Bpt { 0x95c => bpt = "BPT" }

    /// Gives its own address, or that of `place`.
    format Lepc<On, Place>: 128 {
        use Op<On, On.uniform>; use D<On, 2>;
        24..82 => place: Place address,
        syntax head " {d}" ", {place:@}";
    }
    Lepc {
        0x34e => lepc<Fixed, none> = "LEPC",
        0x94e => lepc_of<Fixed, offset<58, 1, 16>> = "LEPC",
        0x3ce => ulepc<Uniform, none> = "ULEPC",
        0x9ce => ulepc_of<Uniform, offset<58, 1, 16>> = "ULEPC",
    }

    format ReturnHalf {
        /// Takes the high half.
        31 => high: bool,
        text half = (high = 1 => "Rpc.HI" | "Rpc.LO");
    }

    /// Reads a half of the return address.
    format RpcRead: 128 { use Op<Fixed>; use D; use ReturnHalf; syntax head ".32 {d}, " half; }
    RpcRead { 0x353 => rpcmov_read = "RPCMOV" }

    /// Writes a half of the return address.
    format RpcWrite: 128 { use Alu; use B<Bits>; use ReturnHalf; syntax head ".32 " half ", {b}"; }
    RpcWrite { 0x152 => rpcmov_write = "RPCMOV" }

    /// Writes all of the return address or of the exit handler's address.
    format SetAddress<On, Registers>: 128 {
        use Common<On, (1 - Registers)>;
        0..9 => opcode,
        32..64 ++ 9..12 ++ 91 ++ 123 ++ 109 => b: read Source<Plain<2>, On, 0, Registers>,
        syntax head ".64 " which ", {b}";
    }
    SetAddress {
        0x154 => rpcmov_64<Fixed, 0> = "RPCMOV" { text which = "Rpc"; },
        0x157 => bmov_64<Variable, 1> = "BMOV" {
            text which = "ATEXIT_PC";
            when (control.read_barrier == 7 || b >> 32 & 15 == 1);
        },
    }

    /// A word of a warp's state.
    modifier WarpState: 6 {
        for n in 0..5 { "ThreadState{n}" = (16 + n) "THREAD_STATE_ENUM.{n}" },
        TrapReturnPcLo = 21 "TRAP_RETURN_PC.LO", TrapReturnPcHi "TRAP_RETURN_PC.HI", TrapReturnMask "TRAP_RETURN_MASK",
        Exited "MEXITED", Kill "MKILL", Active "MACTIVE", AtExit "MATEXIT", OptStack "OPT_STACK",
        ApiCallDepth "API_CALL_DEPTH", AtExitPcLo "ATEXIT_PC.LO", AtExitPcHi "ATEXIT_PC.HI", Collective "MCOLLECTIVE",
    }

    /// Reads a convergence barrier or the warp's state.
    format BmovRead<ToBarrier, Clears = 0>: 128 {
        use Op<Variable, 0, (1 - ToBarrier), 0>;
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
    }
    BmovRead { 0x355 => bmov_read<0> = "BMOV", 0x355 => bmov_read<0, 1> = "BMOV", 0xf55 => bmov_read<1> = "BMOV" }

    /// Writes a convergence barrier or the warp's state.
    format BmovWrite<FromBarrier>: 128 {
        use Common<Variable, 0, (1 - FromBarrier)>;
        0..9 => opcode,
        24..30 => state: write ConvergenceBarrier | WarpState,
        if (FromBarrier) { 9..12 => 7, 16..20 => b: read ConvergenceBarrier }
        else { use B<Bits, Variable>; when (control.read_barrier == 7 || b >> 32 & 15 == 1); }
        /// Widens the mask to whole quads.
        84 => whole_quads: bool,
        syntax head ".32" whole_quads(".PQUAD") " {state}, {b}";
    }
    BmovWrite { 0x156 => bmov_write<0> = "BMOV", 0x156 => bmov_write<1> = "BMOV" }
} }
