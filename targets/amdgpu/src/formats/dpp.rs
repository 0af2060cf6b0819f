//! DPP: the word that makes a vector instruction read its first source from another lane.

isa_core::part! { #[doc(hidden)] pub amdgpu_dpp {
    // RDNA has no DPP with a 64-bit operand, and GCN none with a 64-bit source.
    let IsWide<T> = (T.count > 1 && T != Mask);
    let HasDpp<D, A, B, C, With> =
        (With.Dpp && on(rdna: !(IsWide<D> || IsWide<A> || IsWide<B> || IsWide<C>), gcn: !IsWide<A>, _: true));

    /// Which lane each lane reads. A row has 16 lanes.
    layout Dpp: 9 {
        /// The lane to read within each group of four.
        case quad_perm { 0..8 => lanes: [u2; 4], 8 => 0, syntax "quad_perm:{lanes}"; }
        case row_shl { 0..4 => lanes: u4 except(0), 4..9 => 0x10, syntax "row_shl:{lanes}"; }
        case row_shr { 0..4 => lanes: u4 except(0), 4..9 => 0x11, syntax "row_shr:{lanes}"; }
        case row_ror { 0..4 => lanes: u4 except(0), 4..9 => 0x12, syntax "row_ror:{lanes}"; }
        #[on(gcn, cdna)] {
            case wave_shl { 0..9 => 0x130, syntax "wave_shl:1"; }
            case wave_rol { 0..9 => 0x134, syntax "wave_rol:1"; }
            case wave_shr { 0..9 => 0x138, syntax "wave_shr:1"; }
            case wave_ror { 0..9 => 0x13c, syntax "wave_ror:1"; }
        }
        case row_mirror { 0..9 => 0x140, syntax "row_mirror"; }
        case row_half_mirror { 0..9 => 0x141, syntax "row_half_mirror"; }
        #[on(gcn, cdna)] {
            case row_bcast15 { 0..9 => 0x142, syntax "row_bcast:15"; }
            case row_bcast31 { 0..9 => 0x143, syntax "row_bcast:31"; }
        }
        /// One lane of each row, from gfx90a on.
        #[on(cdna2)] case row_newbcast { 0..4 => lane: u4, 4..9 => 0x15, syntax "row_newbcast:{lane}"; }
        #[on(rdna)] {
            case row_share { 0..4 => lane: u4, 4..9 => 0x15, syntax "row_share:{lane}"; }
            case row_xmask { 0..4 => mask: u4, 4..9 => 0x16, syntax "row_xmask:{mask}"; }
        }
    }

    // The word starts at bit `At`. A code in the first source's field, at bit `Src0`, announces it.
    format Dpp16<D, Src0, At> {
        is dpp;
        Src0..(Src0 + 9) => 0xfa,
        /// Which lane each lane reads its first source from.
        (At + 8)..(At + 17) => dpp: Dpp named,
        /// A lane that has no source reads zero, instead of being turned off.
        (At + 19) => bound_ctrl: bool,
        /// The groups of four lanes in each row that are written.
        (At + 24)..(At + 28) => bank_mask: u4 = 15,
        /// The rows that are written.
        (At + 28)..(At + 32) => row_mask: u4 = 15,
        // Lanes that are masked, or have no source, are not written.
        if (D && D != Mask) { keeps vdst if (row_mask & bank_mask != 15 || bound_ctrl == 0); }
        text masks = any((" row_mask:{row_mask:#x}" | input "") (" bank_mask:{bank_mask:#x}" | input ""));
        #[on(rdna)] {
            /// Reads lanes that are turned off, too.
            (At + 18) => fi: bool,
            .. => reserved,
            text tail = any(" {dpp}" masks [" bound_ctrl:{bound_ctrl}"] [" fi:{fi}"]);
        }
        #[not(rdna)] {
            .. => ignored,
            // Old listings write `bound_ctrl:0` for the bit that is set.
            text tail = any(" {dpp}" masks bound_ctrl(" bound_ctrl:" ("1" | input "0")));
        }
    }

    // The sources of a 32-bit encoding, with that word.
    format Dpp16Sources<D, A, B, With> {
        require (HasDpp<D, A, B, none, With>);
        use Dpp16<D, Src0 = 0, At = 32>;
        32..40 ++ 52..54 => src0: read Signed<A, ShortVector<A>, Bits = 8>,
        if (B) { 9..17 ++ 54..56 => src1: read Signed<B, ShortVector<B>, Bits = 8> }
        #[on(cdna2)] if (IsWide<D> || IsWide<A>) {
            rule (dpp >> 4 == 0x15) "a 64-bit operation has only `row_newbcast`";
        }
    }

    // RDNA's other word. It has two codes, of which the second also reads lanes that are turned off.
    #[on(rdna)] {
        layout FetchInactive: 9 {
            case { 0b0 => value: bool, 0..9 => 0xe9 }
            case { 0b1 => value: bool, 0..9 => 0xea }
        }

        format Dpp8<Src0, At> {
            is dpp;
            Src0..(Src0 + 9) => fi: FetchInactive = 0xe9,
            /// The lane to read within each group of eight.
            (At + 8)..(At + 32) => dpp8: [u3; 8] named,
            text tail = any(" dpp8:{dpp8}" [" fi:{fi}"]);
        }

        format Dpp8Sources<D, A, B, With> {
            require (HasDpp<D, A, B, none, With>);
            use Dpp8<Src0 = 0, At = 32>;
            32..40 => src0: read Register<A>,
            if (B) { 9..17 => src1: read Register<B> }
        }
    }
} }
