//! The local data share.

isa_core::part! { ds {
    /// An access to the local data share.
    format Ds<Access, D, A, B, Address: bool, Offsets: Offsets, Writes: Write, ReadsM0: bool>: 64 {
        use DsOffsets<Offsets>;
        if (Access) { use Touches<Access>; }
        // Only `ds_nop` has no offsets.
        if (Offsets != Offsets::None) { is queue = Queue::Lds; }
        18..26 => opcode,
        if (Address) { 32..40 => addr: read Vgpr }
        40..48 => data0: read Vgpr<A.count>,
        48..56 => data1: read Vgpr<B.count>,
        56..64 => vdst: write Vgpr<D.count>,
        use KeepsPart<Writes>;
        if (ReadsM0) { reads M0; }
        .. => reserved,
        syntax "{mnemonic}" operands("{vdst}" "{addr}" "{data0}" "{data1}")
            any(offsets (input " nogds" | ""));
    }

    DataShare {
        0x12 => ds_min_num_f32<none, B32> alias ds_min_f32,
        0x13 => ds_max_num_f32<none, B32> alias ds_max_f32,
        0x32 => ds_min_num_rtn_f32<B32, B32> alias ds_min_rtn_f32,
        0x33 => ds_max_num_rtn_f32<B32, B32> alias ds_max_rtn_f32,
        0x52 => ds_min_num_f64<none, B64> alias ds_min_f64,
        0x53 => ds_max_num_f64<none, B64> alias ds_max_f64,
        0x72 => ds_min_num_rtn_f64<B64, B64> alias ds_min_rtn_f64,
        0x73 => ds_max_num_rtn_f64<B64, B64> alias ds_max_rtn_f64,
        0x98 => ds_cond_sub_u32<none, B32>,
        0x99 => ds_sub_clamp_u32<none, B32>,
        0xa8 => ds_cond_sub_rtn_u32<B32, B32>,
        0xa9 => ds_sub_clamp_rtn_u32<B32, B32>,
        0xcd => ds_bpermute_fi_b32<B32, B32, ReadsM0 = true, Access = none>,
        0xe0 => ds_bvh_stack_push4_pop1_rtn_b32<B32, B32, B128> alias ds_bvh_stack_rtn_b32 {
            32..40 => addr: update Vgpr
        },
        0xe1 => ds_bvh_stack_push8_pop1_rtn_b32<B32, B32, B256> { 32..40 => addr: update Vgpr },
        0xe2 => ds_bvh_stack_push8_pop2_rtn_b64<B64, B32, B256> { 32..40 => addr: update Vgpr },
    }
} }
