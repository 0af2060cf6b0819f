//! RDNA's scalar registers.

isa_core::part! { #[doc(hidden)] pub rdna_operands {
    /// `N` scalar registers.
    register Sgpr "s" 0..106 align(4) range("[", ":", "]") macro s {
        VCC_LO = 106 "vcc_lo", VCC_HI = 107 "vcc_hi", VCC = 106 * 2 "vcc",
        /// Reads as zero, and discards what is written.
        #[constant] NULL = 124 * _ "null",
        M0 = 125 "m0",
        EXEC_LO = 126 "exec_lo", EXEC_HI = 127 "exec_hi", EXEC = 126 * 2 "exec",
        SRC_SHARED_BASE = 235 * _ "src_shared_base" | "shared_base",
        SRC_SHARED_LIMIT = 236 * _ "src_shared_limit" | "shared_limit",
        SRC_PRIVATE_BASE = 237 * _ "src_private_base" | "private_base",
        SRC_PRIVATE_LIMIT = 238 * _ "src_private_limit" | "private_limit",
        SRC_SCC = 253 * _ "src_scc" | "scc" as SCC,
        /// Only `v_dual_…` instructions take it.
        SRC_LDS_DIRECT = 254 "src_lds_direct" | "lds_direct" as M0,
    }

    let Scalar<N> = Sgpr<N> except(SRC_LDS_DIRECT) | Ttmp<N> + 108;
} }
