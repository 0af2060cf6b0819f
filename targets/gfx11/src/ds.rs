//! The local and global data shares.

isa_core::part! { ds {
    format DsWord<Offsets: Offsets> { use DsOffsets<Offsets>; 18..26 => opcode, .. => ignored }

    format AlwaysGlobal { 17 => 1, is queue = Queue::Gds; is class = Class::GlobalSync; is has_side_effect; }

    /// An access to a data share.
    format Ds<Access, D, A, B, Address: bool, Offsets: Offsets, Writes: Write, ReadsM0: bool, Gds: Gds>: 64 {
        if (ReadsM0) { reads M0; }
        use DsWord<Offsets>;
        if (Access) { use Touches<Access>; }
        // Only `ds_nop` has no offsets.
        if (Offsets != Offsets::None) { is queue = Queue::Lds; }
        if (Gds == Gds::Always) { use AlwaysGlobal; text gds = " gds"; }
        else if (Gds == Gds::Optional) {
            /// Uses the global data share, whose bounds are in `m0`.
            17 => gds: bool,
            if (!ReadsM0) { reads M0 if (gds == 1); }
            is queue = Queue::Gds if (gds == 1);
            text gds = gds(" gds");
        } else { 17 => 0, text gds = (input " nogds" | ""); }
        if (Address) { 32..40 => addr: read Vgpr }
        40..48 => data0: read Vgpr<A.count>,
        48..56 => data1: read Vgpr<B.count>,
        56..64 => vdst: write Vgpr<D.count>,
        use KeepsPart<Writes>;
        syntax "{mnemonic}" operands("{vdst}" "{addr}" "{data0}" "{data1}") any(offsets gds);
    }

    /// An operation of the global wave sync, with a value.
    format DsSync: 64 {
        use DsWord<Offsets::One>;
        use AlwaysGlobal;
        use Touches<Atomic>;
        reads M0;
        32..40 => data0: read Vgpr,
        syntax "{mnemonic} {data0}" any(offsets " gds");
    }

    DataShare {
        0x11 => ds_cmpstore_f32<none, B32, B32>,
        0x12 => ds_min_f32<none, B32>,
        0x13 => ds_max_f32<none, B32>,
        0x18 => ds_gws_sema_release_all<Address = false, Gds = Gds::Always, ReadsM0 = true>,
        0x1a => ds_gws_sema_v<Address = false, Gds = Gds::Always, ReadsM0 = true>,
        0x1c => ds_gws_sema_p<Address = false, Gds = Gds::Always, ReadsM0 = true>,
        0x31 => ds_cmpstore_rtn_f32<B32, B32, B32>,
        0x32 => ds_min_rtn_f32<B32, B32>,
        0x33 => ds_max_rtn_f32<B32, B32>,
        0x34 => ds_wrap_rtn_b32<B32, B32, B32>,
        0x3f => ds_ordered_count<B32, Gds = Gds::Always, ReadsM0 = true, Access = Atomic>,
        0x51 => ds_cmpstore_f64<none, B64, B64>,
        0x52 => ds_min_f64<none, B64>,
        0x53 => ds_max_f64<none, B64>,
        0x71 => ds_cmpstore_rtn_f64<B64, B64, B64>,
        0x72 => ds_min_rtn_f64<B64, B64>,
        0x73 => ds_max_rtn_f64<B64, B64>,
        0x7a => ds_add_gs_reg_rtn<B64, B32, Address = false, Gds = Gds::Always, ReadsM0 = true>,
        0x7b => ds_sub_gs_reg_rtn<B64, B32, Address = false, Gds = Gds::Always, ReadsM0 = true>,
        0xad => ds_bvh_stack_rtn_b32<B32, B32, B128, Gds = Gds::Never> { 32..40 => addr: update Vgpr },
    }

    DsSync {
        0x19 => ds_gws_init { is loads = false; },
        0x1b => ds_gws_sema_br,
        0x1d => ds_gws_barrier,
    }
} }
