//! These generations' registers and cache policies.

isa_core::part! { operands {
    /// `N` scalar registers.
    register Sgpr "s" 0..102 align(4) range("[", ":", "]") macro s {
        FLAT_SCRATCH_LO = 102 "flat_scratch_lo", FLAT_SCRATCH_HI = 103 "flat_scratch_hi",
        FLAT_SCRATCH = 102 * 2 "flat_scratch",
        #[on(gfx9)] {
            XNACK_MASK_LO = 104 "xnack_mask_lo", XNACK_MASK_HI = 105 "xnack_mask_hi", XNACK_MASK = 104 * 2 "xnack_mask",
        }
        VCC_LO = 106 "vcc_lo", VCC_HI = 107 "vcc_hi", VCC = 106 * 2 "vcc",
        #[on(gfx8)] {
            TBA_LO = 108 "tba_lo", TBA_HI = 109 "tba_hi", TBA = 108 * 2 "tba",
            TMA_LO = 110 "tma_lo", TMA_HI = 111 "tma_hi", TMA = 110 * 2 "tma",
        }
        M0 = 124 "m0",
        EXEC_LO = 126 "exec_lo", EXEC_HI = 127 "exec_hi", EXEC = 126 * 2 "exec",
        #[on(gfx9)] {
            SRC_SHARED_BASE = 235 * _ "src_shared_base" | "shared_base",
            SRC_SHARED_LIMIT = 236 * _ "src_shared_limit" | "shared_limit",
            SRC_PRIVATE_BASE = 237 * _ "src_private_base" | "private_base",
            SRC_PRIVATE_LIMIT = 238 * _ "src_private_limit" | "private_limit",
            SRC_POPS_EXITING_WAVE_ID = 239 * _ "src_pops_exiting_wave_id" | "pops_exiting_wave_id",
        }
        SRC_VCCZ = 251 * _ "src_vccz" | "vccz" as VCC,
        SRC_EXECZ = 252 * _ "src_execz" | "execz" as EXEC,
        SRC_SCC = 253 * _ "src_scc" | "scc" as SCC,
        /// The word of the data share that `m0` points at, as the first source of a vector instruction.
        #[on(gcn)] SRC_LDS_DIRECT = 254 "src_lds_direct" | "lds_direct" as M0,
    }

    /// `N` accumulator registers.
    #[on(cdna)] register Agpr "a" | "acc" 0..256 range("[", ":", "]") macro a;

    let Scalar<N> = Sgpr<N> except(SRC_LDS_DIRECT) | on(gfx8: Ttmp<N> only(0..(13 - N)) + 112, _: Ttmp<N> + 108);

    #[on(cdna)] {
        let Accumulators<N> = on(cdna2: Agpr<N> align(2), _: Agpr<N>);
        /// Vector registers or accumulators. One more bit says which.
        layout Either<N>: 9 {
            case { 0..8 => value: Vector<N>, 8 => 0 }
            case { 0..8 => value: Accumulators<N>, 8 => 1 }
        }
    }

    // What memory instructions move.
    let AccBits = on(cdna2: 1, _: 0);
    let Data<N> = on(cdna2: Either<N>, _: Vgpr<N>);
    format OneFile<At> { shared At "the registers must all be `v` or all be `a`"; }

    // On an atomic, the bit of `glc` says whether it returns the old value.
    format Coherence<Access, Glc> {
        if (Access.Atomic) {
            Glc => Access.Writes,
            if (Access.Writes) { builder "_rtn"; text glc = " glc"; } else { text glc = ""; }
        } else {
            /// Keeps the access coherent across the device.
            Glc => glc: bool,
            text glc = glc(" glc");
        }
    }

    // The parameters are the places of the bits. gfx90a has a third, and from gfx942 on all have new meanings.
    #[not(cdna3)]
    format Policy<Access, Glc, Slc, Sc1> {
        use Coherence<Access, Glc>;
        /// Marks the data as streaming.
        Slc => slc: bool,
        #[on(Gfx90a)] {
            /// Keeps the access coherent across the system.
            Sc1 => scc: bool,
        }
        text policy = any(glc slc(" slc") scc(" scc"));
    }

    #[on(cdna3)]
    format Policy<Access, Glc, Slc, Sc1> {
        if (Access.Atomic) {
            Glc => Access.Writes,
            if (Access.Writes) { builder "_rtn"; text sc0 = " sc0"; } else { text sc0 = ""; }
        } else {
            /// The low bit of the scope.
            Glc => sc0: bool,
            text sc0 = sc0(" sc0");
        }
        /// Marks the data as not likely to be used again.
        Slc => nt: bool,
        /// The high bit of the scope.
        Sc1 => sc1: bool,
        text policy = any(sc0 nt(" nt") sc1(" sc1"));
    }
} }
