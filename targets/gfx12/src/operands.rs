//! This generation's cache policy.

isa_core::part! { operands {
    /// How far a memory access must be visible.
    modifier Scope: 2 { #[default] Cu "SCOPE_CU", Se "SCOPE_SE", Dev "SCOPE_DEV", Sys "SCOPE_SYS" }

    /// How long what a load reads should stay in the caches.
    modifier LoadHint: 3 {
        #[default] Rt "TH_LOAD_RT" | "TH_DEFAULT", Nt "TH_LOAD_NT", Ht "TH_LOAD_HT",
        /// Last use; not with `Scope::Sys`.
        Lu = 3 "TH_LOAD_LU" given 0,
        /// Only with `Scope::Sys`.
        Bypass = 3 "TH_LOAD_BYPASS" given 1,
        NtRt "TH_LOAD_NT_RT", RtNt "TH_LOAD_RT_NT", NtHt "TH_LOAD_NT_HT",
        /// Decodes, but cannot be built.
        Reserved "0x7",
    }

    /// How long what a store writes should stay in the caches.
    modifier StoreHint: 3 {
        #[default] Rt "TH_STORE_RT" | "TH_DEFAULT", Nt "TH_STORE_NT", Ht "TH_STORE_HT",
        /// Write back; not with `Scope::Sys`.
        Wb = 3 "TH_STORE_WB" given 0,
        /// Only with `Scope::Sys`.
        Bypass = 3 "TH_STORE_BYPASS" given 1,
        NtRt "TH_STORE_NT_RT", RtNt "TH_STORE_RT_NT", NtHt "TH_STORE_NT_HT", NtWb "TH_STORE_NT_WB",
    }

    /// Whether an atomic returns the old value, and how it uses the caches.
    modifier AtomicHint: 3 {
        #[default] Rt "TH_ATOMIC_RT" | "TH_DEFAULT", Return "TH_ATOMIC_RETURN" | "TH_ATOMIC_RT_RETURN",
        Nt "TH_ATOMIC_NT", NtReturn "TH_ATOMIC_NT_RETURN",
        CascadeRt = 4 "TH_ATOMIC_CASCADE_RT", CascadeNt = 6 "TH_ATOMIC_CASCADE_NT",
    }

    let Hint<Access> = if(
        Access == Returning: AtomicHint only(Return, NtReturn),
        Access == Atomic: AtomicHint except(Return, NtReturn),
        Access == Store: StoreHint,
        _: LoadHint,
    );

    // SCOPE, from the bit `At`, and then TH.
    format Policy<Access, At = 50, HintBits = 3> {
        /// How far the access must be visible.
        At..(At + 2) => scope: Scope,
        if (Access == Returning) {
            (At + 2)..(At + 5) => th: Hint<Access> = AtomicHint::Return,
            text hint = " th:{th}";
            builder "_rtn";
        } else {
            /// How the access uses the caches.
            (At + 2)..(At + 2 + HintBits) => th: if(HintBits == 2: Hint<Access> only(0..4), _: Hint<Access>)
                given(scope == Scope::Sys),
            text hint = [" th:{th}"];
        }
        if (Hint<Access> == LoadHint) { rule (th != LoadHint::Reserved) "a load has no `th` 7"; }
        if (Access == Atomic) {
            // Below device scope, LLVM prints a cascade as a number that it cannot read.
            text hint = (
                output if (th >= 4 && scope < Scope::Dev) => (exact " th:{th}" | th = 4 => " th:TH_ATOMIC_0x4"
                    | " th:TH_ATOMIC_0x6")
                | [" th:{th}"]
            );
        }
        text policy = any(hint (input " scope:{level}" | [" scope:{scope}"]));
        At..(At + 2) => level: u2 view,
    }
} }
