//! This generation's cache policy.

isa_core::part! { operands {
    // The parameters are the places of the bits. On an atomic, the bit of `glc` says whether it returns the old value.
    format Policy<Access, Glc = 14, Slc = 12, Dlc = 13> {
        if (Access.Atomic) {
            Glc => Access.Writes,
            if (Access.Writes) { builder "_rtn"; text glc = " glc"; } else { text glc = ""; }
        } else {
            /// Keeps the access coherent across the device.
            Glc => glc: bool,
            text glc = glc(" glc");
        }
        if (Slc) {
            /// Marks the data as streaming.
            Slc => slc: bool,
        }
        /// Keeps the data out of the last level of cache.
        Dlc => dlc: bool,
        text policy = any(glc slc(" slc") dlc(" dlc"));
    }

    format ScalarPolicy { use Policy<Load, Slc = none>; }
} }
