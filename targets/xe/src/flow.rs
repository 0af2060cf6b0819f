//! Branches, calls and synchronization.

isa_core::part! { flow {
    // 32 bits of bytes, from the branch itself.
    let Distance = offset<32, 1, 0>;

    /// A double word of a register, which holds an address or a distance. A call's mask, or a second distance, is in
    /// the next.
    layout Pointer: 14 {
        case {
            0 => 1,
            6..14 => register: Grf covers(crate::extents::packed(sub + outer, Type::D)),
            1..3 => ignored,
            3..6 => sub: u3 = 0,
            #[on(Brw)] syntax "{register}" [".{sub}"] ("<0,1,0>" | input "<2,2,1>" | input "<1>") ("D" | input "UD");
            #[on(Iga)] syntax "{register}" (".{sub}" | input "") (input "<0;1,0>:d" | "");
        }
    }

    format Branches<Guarded: bool = true, Joins: bool = false> {
        use Header<InOrder, Guarded>;
        is engine = Engine::Control;
        if (Joins) {
            /// Makes the branch join with the one that `jip` names.
            33 => branch_control: bool,
        }
        /// Operand types and a stride, which mean nothing here. Mesa sets them.
        36..44 ++ 48..50 => unused: u10 = 0,
        29 => 0,
        .. => ignored,
        #[on(Brw)] {
            text extra = any(branch_control(" BranchCtrl") exact([" Unused={unused:#x}"]));
            text head = guard "{mnemonic}" debug "({size})";
            text near = " JIP: {jip}";
            text far = " UIP: {uip}";
        }
        #[on(Iga)] {
            text last = exact(["Unused={unused:#x}"]);
            text head = guard "{mnemonic}" branch_control(".b") width;
            text near = " {jip}";
            text far = " {uip}";
        }
        // It changes which channels run.
        is has_side_effect;
    }

    /// A branch with one target.
    format OneTarget<Guarded: bool = true>: 128 {
        use Branches<Guarded>;
        46 => 1,
        96..128 => jip: Distance,
        flow Branch;
        syntax head near options;
    }

    /// A branch with two targets: where to go when no channel is left, and where the channels meet again.
    format TwoTargets<Guarded: bool = true, Joins: bool = false>: 128 {
        use Branches<Guarded, Joins>;
        46..48 => 3,
        96..128 => jip: Distance,
        64..96 => uip: Distance,
        flow Branch;
        syntax head near far options;
    }

    /// A branch whose target is in a register.
    format ByRegister<Dwords = 1>: 128 {
        use Branches;
        46 => 0,
        66..80 => src0: read Pointer covers(Dwords),
        flow Branch;
        syntax head " {src0}" options;
    }

    OneTarget {
        /// Ends an `if`.
        0x25 => endif<Guarded = false>,
        /// Repeats a loop while a channel's predicate holds.
        0x27 => while,
        /// Wakes the channels that a `goto` sent here.
        0x2f => join { is divergence = Divergence::Wakes; },
    }

    TwoTargets {
        /// Turns off the channels whose predicate fails.
        0x22 => if<Joins = true>,
        /// Swaps the channels of an `if`.
        0x24 => else<Guarded = false, Joins = true>,
        /// Takes channels out of a loop.
        0x28 => break,
        /// Sends channels to a loop's next turn.
        0x29 => cont,
        /// Stops channels until `uip`.
        0x2a => halt { is may_skip_its_pipe; },
        /// Sends channels to `uip`.
        0x2e => goto<Joins = true> { is divergence = Divergence::Parks; },
    }

    family Computed { ByRegister, OneTarget }
    Computed {
        /// Jumps with all channels.
        0x20 => jmpi {
            fix size = Simd::S1;
            fix no_mask = true;
            fix channel = Channel::M0;
            flow Jump;
            #[on(Iga)] text guard = ("(W" ["&{predicate}"] ") " | input ["({predicate}) "]);
            #[on(Iga)] text width = (input " (1|M0)" | "");
        },
        /// Branches if any channel does.
        0x21 => brd,
    }

    TwoTargets {
        /// Branches if all channels do.
        0x23 => brc,
    }
    ByRegister<Dwords = 2> {
        /// As `brc`, with both targets in a register.
        0x23 => brc_indirect = "brc",
        /// Returns to the address that a call saved.
        0x2d => ret { flow Return; },
    }

    format Calls {
        use Branches;
        50..64 => dst: write Pointer covers(2),
        keeps dst;
        flow Call;
    }

    /// A call of a fixed target.
    format CallTarget<Target>: 128 {
        use Calls;
        46 => 1,
        96..128 => jip: Target,
        syntax head " {dst}" near options;
    }

    /// A call whose target is in a register.
    format CallRegister: 128 {
        use Calls;
        46 => 0,
        66..80 => src0: read Pointer covers(1),
        syntax head " {dst} {src0}" options;
    }

    family Call<Target> { CallRegister, CallTarget<Target> }
    Call {
        /// Calls an absolute address, and saves the way back in `dst`.
        0x2b => calla<i32>,
        /// Calls a function, and saves the way back in `dst`.
        0x2c => call<Distance>,
    }

    /// What `sync` waits for.
    modifier Wait: 4 {
        /// Only its `swsb`.
        Nop "nop",
        /// The sources of tokens to be read.
        AllRead = 2 "allrd",
        /// The results of tokens to be written.
        AllWritten "allwr",
        /// A fence.
        Fence = 13 "fence",
        /// The thread group's barrier.
        Barrier "bar",
        /// The host.
        Host "host",
    }

    #[on(Brw)] let TokenSet = u32;
    #[on(Iga)] custom TokenSet: 32 = crate::literal::IgaTokens accepts(integer);

    /// The tokens that `sync` waits for.
    layout Tokens: 37 {
        /// All of them.
        case all {
            0..37 => 0,
            #[on(Brw)] syntax "null<0,1,0>UB";
            #[on(Iga)] syntax "null";
        }
        /// Those whose bits are set.
        case only {
            0..4 => Type::UD, 4 => 1, 5..37 => mask: TokenSet,
            #[on(Brw)] syntax glued("{mask:#010x}") "UD";
            #[on(Iga)] syntax "{mask}";
        }
    }

    /// A wait.
    format Synchronize: 128 {
        use Header;
        use Compactable;
        is engine = Engine::Scoreboard;
        92..96 => wait: Wait,
        16..19 => size: Simd = Simd::S1,
        40..44 ++ 46 ++ 96..128 => tokens: Tokens = 0,
        /// The stride of a destination that does not exist. Intel's tools set it, and Mesa does not.
        48 => dst_stride: u1 = 1,
        66 => 0,
        rule (tokens == 0 || wait == Wait::AllRead || wait == Wait::AllWritten) "only `allrd` and `allwr` take tokens";
        .. => ignored,
        #[on(Brw)] text extra = (exact dst_stride = 1 => " DstStride" | dst_stride = 0 => "" | "");
        #[on(Brw)] syntax guard "{mnemonic}" debug " {wait}({size}) {tokens}" options;
        #[on(Iga)] {
            text first = (exact dst_stride = 0 => "NoDstStride" | "");
            text guard = (exact predication | no_mask("(W) "));
            syntax guard "{mnemonic}.{wait}" exact([width]) (" {tokens}" | input "") options;
        }
        is has_side_effect;
    }

    Synchronize {
        /// Waits.
        0x01 => sync,
    }

    /// An instruction without operands.
    format Nop: 128 {
        0..7 => opcode,
        8..16 => swsb: Swsb given(InOrder) = 0,
        30 => breakpoint: bool,
        .. => ignored,
        is engine = Engine::Control;
        is may_skip_its_pipe;
        #[on(Brw)] syntax "{mnemonic}" breakpoint(".breakpoint") exact([" {{ align1 {swsb} }}"]) " ;";
        #[on(Iga)] syntax "{mnemonic}" list(" {" "," "}"; breakpoint("Breakpoint") ["{swsb}"]);
        is has_side_effect;
    }

    /// The instruction of all zeros.
    format Illegal: 128 {
        0..7 => opcode,
        29 => 0,
        .. => ignored,
        flow End;
        #[on(Brw)] syntax "{mnemonic}(1) {{ align1 1N }};";
        #[on(Iga)] syntax "{mnemonic}";
        is has_side_effect;
    }

    Nop {
        /// Does nothing.
        0x60 => nop,
    }
    Illegal {
        /// Raises an exception.
        0x00 => illegal,
    }
}}
