//! What every instruction starts with: execution size, predicate, dependencies and options.

isa_core::part! { header {
    /// The execution size: how many channels run the instruction.
    modifier Simd: 3 { S1 "1", S2 "2", S4 "4", S8 "8", S16 "16", S32 "32" }

    /// The first channel of the execution mask that an instruction uses.
    modifier Channel: 3 {
        #[default] M0 "1N" / "M0", M4 "2N" / "M4", M8 "3N" / "M8", M12 "4N" / "M12",
        M16 "5N" / "M16", M20 "6N" / "M20", M24 "7N" / "M24", M28 "8N" / "M28",
    }

    /// Half of a flag register, as predicates and conditions use it.
    register Flag { F0_0 = 0 "f0.0", F0_1 = 1 "f0.1", F1_0 = 2 "f1.0", F1_1 = 3 "f1.1" }

    /// Which flag bits decide whether a channel runs.
    modifier Group: 4 {
        /// The channel's own bit.
        #[default] Own = 1 "",
        AnyV ".anyv", AllV ".allv", Any2h ".any2h", All2h ".all2h", Any4h ".any4h", All4h ".all4h",
        Any8h ".any8h", All8h ".all8h", Any16h ".any16h", All16h ".all16h", Any32h ".any32h", All32h ".all32h",
    }

    /// Makes a predicate combine several flag bits.
    mark group: Group "{}";

    /// A flag that enables channels: `F0_0`, `!F0_0` or `F0_0.group(Group::Any8h)`.
    layout Predicate: 7 {
        /// No predicate.
        case none { 0..2 => ignored, 2..7 => 0, syntax ""; }
        case {
            0..2 => flag: read Flag,
            2..6 => group: Group,
            6 => not: bool,
            #[on(Brw)] syntax (not = 1 => "-" | "+") "{flag}{group}";
            #[on(Iga)] syntax not("~") "{flag}{group}";
        }
    }

    /// What a result is tested for.
    modifier Test: 4 {
        Equal = 1 "z" / "eq" | "e" | "ze", NotEqual "nz" / "ne", Greater "g" / "gt",
        GreaterOrEqual "ge", Less "l" / "lt", LessOrEqual "le", Overflow = 8 "o" / "ov", Unordered "u" / "un",
    }

    /// A conditional modifier.
    layout Condition: 6 {
        /// No flag is written.
        case none { 0..2 => ignored, 2..6 => 0, syntax ""; }
        /// Writes the outcome of a test to a flag.
        case new {
            2..6 => test: Test,
            0..2 => flag: Flag,
            #[on(Brw)] syntax ".{test}.{flag}";
            #[on(Iga)] syntax " ({test}){flag}";
        }
    }

    /// The in-order pipe whose instructions a distance counts.
    modifier Pipe: 4 {
        /// The pipe that runs the waiting instruction.
        #[default] Inferred "",
        All "A", Float "F", Integer "I", Long = 10 "L",
    }

    /// The software scoreboard: what an instruction waits for, and the token that it takes.
    layout Swsb: 8 {
        /// No dependency.
        case none { 0..8 => 0, syntax ""; }
        /// Waits for an earlier instruction, and for a token's result. For in-order instructions.
        case distance_and_dst given InOrder {
            4..7 => distance: u3 except(0), 0..4 => token: u4, 7 => 1,
            is token_use = TokenUse::Result;
            #[on(Brw)] syntax "@{distance} ${token}.dst";
            #[on(Iga)] syntax "@{distance},${token}.dst";
        }
        /// Waits for an earlier instruction, and takes a token. For `send`, `math` and `dpas`.
        case distance_and_token given OutOfOrder {
            4..7 => distance: u3 except(0), 0..4 => token: u4, 7 => 1,
            is token_use = TokenUse::Takes;
            #[on(Brw)] syntax "@{distance} ${token}";
            #[on(Iga)] syntax "@{distance},${token}";
        }
        #[on(Iga)] #[input] case {
            4..7 => distance: u3, 0..4 => token: u4, 7 => 1,
            syntax ("A" | "F" | "I" | "L") "@{distance},${token}";
            rule (false)
                "beside a token, a distance cannot name this pipe; put one of the two on a `sync.nop` in front";
        }
        /// Waits for the instruction that is `distance` back in a pipe.
        case distance { 3..7 => pipe: Pipe, 0..3 => distance: u3 except(0), 7 => 0, syntax "{pipe}@{distance}"; }
        /// Waits until a token's result is written.
        case dst { 0..4 => token: u4, 4..8 => 2, is token_use = TokenUse::Result; syntax "${token}.dst"; }
        /// Waits until a token's sources are read.
        case src { 0..4 => token: u4, 4..8 => 3, is token_use = TokenUse::Sources; syntax "${token}.src"; }
        /// Takes a token.
        case token { 0..4 => token: u4, 4..8 => 4, is token_use = TokenUse::Takes; syntax "${token}"; }
    }

    // The contexts of `Swsb`.
    let InOrder = 0;
    let OutOfOrder = 1;

    format Header<Order = InOrder, Guarded: bool = true, Does: Action = Action::Computes> {
        use Predicated<Does>;
        0..7 => opcode,
        7 => reserved,
        8..16 => swsb: Swsb given(Order) = 0,
        16..19 => size: Simd,
        19..22 => channel: Channel,
        shared 22..24 "a predicate and a condition must use the same flag";
        if (Guarded) {
            22..29 => predicate: Predicate from(channel / 4) covers(crate::extents::flag_halves(size, channel)) = 0,
        }
        30 => breakpoint: bool,
        /// Runs every channel, whatever the execution mask says.
        31 => no_mask: bool,
        /// Keeps other threads out until the next instruction has run.
        32 => atomic: bool,
        rule (size < Simd::S8 || channel % (1 << (size - 2)) == 0) "the first channel must be a multiple of the execution size";

        #[on(Brw)] {
            text guard = ["({predicate}) "];
            text debug = breakpoint(".breakpoint");
            text channels = (
                size = Simd::S16, channel = Channel::M0 => " 1H" | size = Simd::S16, channel = Channel::M16 => " 2H"
                | size = Simd::S8, channel = Channel::M0 => " 1Q" | size = Simd::S8, channel = Channel::M8 => " 2Q"
                | size = Simd::S8, channel = Channel::M16 => " 3Q" | size = Simd::S8, channel = Channel::M24 => " 4Q"
                | if (size < Simd::S8 || channel % 2 == 1) => " {channel}"
                | if (size == Simd::S16 && channel < Channel::M16) => " 1H" | if (size == Simd::S16) => " 2H" | "");
            text compaction = "";
            text extra = "";
            text options = " {{ align1"
                any(no_mask(" WE_all") channels [" {swsb}"] compaction atomic(" atomic") extra) " }};";
        }

        #[on(Iga)] {
            text guard = predication;
            text predication = ["(" no_mask("W") (if (no_mask == 1 && predicate.group != 0) => "&" | "")
                ["{predicate}"] ") "];
            text width = " ({size}" ("|{channel}" | input "") ")";
            text dependency = ["{swsb}"];
            text first = "";
            text last = "";
            text options = list(" {" "," "}"; first atomic("Atomic") breakpoint("Breakpoint") last dependency);
        }
    }

    format Compactable {
        /// Encodes the instruction in 8 bytes. It is an error if the compaction tables cannot express it.
        29 => compacted: bool,
        #[on(Brw)] text compaction = compacted(" compacted");
        #[on(Iga)] text last = any(compacted("Compacted") (input compacted = 0 => "NoCompact" | ""));
    }
}}
