//! What every instruction has: the guard and the control code.

isa_core::part! { #[doc(hidden)] pub nvidia_control {
    custom WaitMask: 6 = scoreboards::WaitMask accepts(integer);

    /// The control code, which schedules an instruction. The hardware checks no dependency by itself.
    layout Control: 17 {
        /// The cycles before the warp's next instruction.
        0..4 => stall: u4,
        /// Lets another warp run next. Without it, the stall is 1 to 11.
        !4 => yields: bool,
        /// The scoreboard that is busy until the results are written.
        5..8 => write_barrier: Scoreboard,
        /// The scoreboard that is busy until the sources have been read.
        8..11 => read_barrier: Scoreboard,
        /// The scoreboards to wait for first, one bit each.
        11..17 => wait: WaitMask = 0,
        syntax glued("[B{wait}:R{read_barrier}:W{write_barrier}:" (yields = 1 => "Y" | "-") ":S{stall:02}]");
    }

    /// A predicate or its inverse.
    layout Condition<P>: 4 {
        case { 0..3 => value: P, 3 => not: bool, syntax not("!") "{value}"; }
    }

    // `PT` and `!PT` as they are stored, or `UPT` and `!UPT`.
    let Always = 7;
    let Never = 15;

    // Where an instruction runs. Only units of fixed latency have a reuse cache; the others have `batch` there.
    let Fixed = { Pred = Pred, uniform = false, reuses = true, batches = false, unit = Unit::Alu };
    let Dual = {
        Pred = Pred, uniform = false, reuses = true, batches = false, unit = on(sm120: Unit::DualAlu, _: Unit::Alu),
    };
    let Variable = { Pred = Pred, uniform = false, reuses = false, batches = true, unit = Unit::OtherVariable };
    let Uniform = { Pred = UPred, uniform = true, reuses = false, batches = false, unit = Unit::Uniform };
    let UniformVariable = { Pred = UPred, uniform = true, reuses = false, batches = true, unit = Unit::OtherVariable };
    // Where doubles are computed. Every chip but Hopper has them set barriers.
    let Doubles = on(sm120: Variable, _: Fixed);

    // `Y:S00` lasts until the instruction is done, so `ptxas -O0` sets no barrier even on a load. The waits are for
    // the lines around it that do set one.
    let Drain = 0x1ffe0;

    // `StandIn` is for text without a control code. Reuse flags belong to another schedule, so they are cleared.
    // The metadata of a sparse matrix has its own.
    format Scheduled<StandIn = Drain, HasMetadata: bool = false, MetadataAt = 50> {
        /// The control code.
        105..122 => control: Control named warn("no control code: one that is safe but slow stands in")
            clears(122..126 ++ (MetadataAt)..(MetadataAt + HasMetadata)) = StandIn,
    }

    // The flags say which barriers the instruction may set.
    format Common<On, WriteBarrier: bool = true, ReadBarrier: bool = true> {
        /// Runs the instruction only in threads where this holds.
        12..16 => guard: read Condition<On.Pred> = Always,
        predicated if (guard != Always);
        use Scheduled;
        is unit = On.unit;
        if (On.batches) {
            /// A scheduling hint that nvdisasm does not print.
            122..125 => batch: u3 = 0,
        }
        /// The fourth reuse bit, which nvdisasm does not print.
        125 => reuse_fourth: bool,
        .. => reserved,
        when (control.yields == 1 || (control.stall >= 1 && control.stall <= 11)) "without `Y`, the stall is 1 to 11";
        // With `Y`, the reuse bits are a batch too.
        122..125 => hint: u3 view,
        when (hint == 0 || (control.yields == 0 && !On.batches) || (hint < 6 && control.stall != 0))
            "a batch, or the reuse bits with `Y`, must be below 6 and have a stall";
        if (!WriteBarrier) {
            is lacks_write_barrier;
            when (control.write_barrier == Scoreboard::None) "this instruction cannot set a write barrier";
        }
        if (!ReadBarrier) {
            is lacks_read_barrier;
            when (control.read_barrier == Scoreboard::None) "this instruction cannot set a read barrier";
        }
        text unprinted = "";
        text head = exact("{control} " ["[batch:{batch}] "] reuse_fourth("[reuse:3] ")) unprinted ["@{guard} "]
            "{mnemonic}";
    }

    // An instruction whose opcode takes all twelve bits. Bit 91 mostly, but not always, marks uniform operands.
    format Op<On = Variable, WithUniform: bool = false, WriteBarrier: bool = true, ReadBarrier: bool = true> {
        use Common<On, WriteBarrier, ReadBarrier>;
        0..12 => opcode,
        91 => (WithUniform),
    }

    format OpWithoutBarriers<WithUniform: bool = false> {
        use Op<Variable, WithUniform, WriteBarrier = false, ReadBarrier = false>;
    }

    // A second condition beside the guard, which is printed unless it is `PT`.
    format SecondGuard {
        /// A further condition.
        87..91 => condition: read Condition<Pred> = Always,
        predicated if (condition != Always);
        text condition = [" {condition},"];
    }
} }
