//! The registers, marks and modifiers that the shared code names, and that are the same on every chip.

isa_core::types! { #[doc(hidden)] pub nvidia_operands {
    /// `N` general registers of a thread. `RZ` reads as zero and drops what is written.
    register Reg "R" 0..255 align(4) macro r { #[constant] RZ = 255 * _ "RZ" }

    /// A predicate of a thread. `PT` is always true.
    register Pred "P" 0..7 macro p { #[constant] PT = 7 "PT" }

    /// A uniform predicate. `UPT` is always true.
    register UPred "UP" 0..7 macro up { #[constant] UPT = 7 "UPT" }

    /// A convergence barrier, which holds the threads that are to meet again.
    register ConvergenceBarrier "B" 0..16 macro b {}

    /// A byte of a 32-bit value.
    modifier Byte: 2 { #[default] B0, B1, B2, B3 }

    /// Which halves of a register feed the two lanes, the high lane first.
    modifier Swizzle: 3 { #[default] H1H0 "H1_H0", F32, H0H0 "H0_H0", H1H1 "H1_H1", H0NegH1 "H0_NH1" }

    /// Which bytes or nibbles of a register feed four lanes: all bytes, one of them, or four nibbles.
    modifier Quad: 3 { #[default] B3210, B3, B2, B1, B0, N7654, N3210, N6420 }

    /// Takes one byte.
    mark byte: Byte "{}.";
    /// Takes the high half.
    mark high "{}.H1";
    /// Chooses the halves.
    mark swizzle: Swizzle "{}.";
    /// On sm_100a: lets the two floats of a pair change places.
    mark swapped "{}.LO_HI";
    /// On sm_100a: negates one float of a pair.
    mark np "{}.NP";
    /// On sm_100a: chooses the four small floats of a register.
    mark quad: Quad "{}.";
    /// Takes the absolute value.
    mark abs "|{}|";
    /// Negates.
    mark neg;
    /// Inverts.
    mark not;
    /// Keeps the register in the reuse cache, for the same operand of the next instruction.
    #[hint] mark reuse "{}.reuse";

    /// One of the six counters that track instructions of variable latency.
    modifier Scoreboard: 3 { Sb0 "0", Sb1 "1", Sb2 "2", Sb3 "3", Sb4 "4", Sb5 "5", #[default] None = 7 "-" }

    /// The strength of a memory barrier.
    modifier FenceKind: 2 { #[default] Sc "SC", All "ALL", None "NONE", Mmio "MMIO" }

    /// How far a memory barrier reaches.
    modifier FenceScope: 3 { Cta "CTA", Sm "SM", Gpu "GPU", Sys "SYS", Vc = 5 "VC", CtaPartial "CTA.PARTIAL" }

    /// What is done to a whole cache: invalidate or write back.
    modifier CacheOperation: 4 { IvAll = 4 "IVALL", IvAllP = 6 "IVALLP", WbAll "WBALL", WbAllP "WBALLP" }
} }
