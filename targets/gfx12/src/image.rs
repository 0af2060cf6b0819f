//! Images, samplers and ray tracing.

/// The registers of an image's address, for a `Dim`'s code. `gradients` is their width in bits, or zero.
pub(crate) fn address_registers(dim: i64, a16: i64, [coordinates, lod, extra, gradients]: [i64; 4]) -> i64 {
    const COORDINATES: [i64; 8] = [1, 2, 3, 3, 2, 3, 3, 4];
    const AXES: [i64; 8] = [1, 2, 3, 2, 1, 2, 2, 2];
    let position = coordinates * COORDINATES[dim as usize & 7] + lod;
    let axes = AXES[dim as usize & 7];
    let slopes = match gradients {
        32 => 2 * axes,
        16 => 2 * ((axes + 1) / 2),
        _ => 0,
    };
    extra + slopes + ((position + a16) >> a16)
}

isa_core::part! { image {
    /// The shape of an image.
    modifier Dim: 3 {
        D1 "SQ_RSRC_IMG_1D" | "1D", D2 "SQ_RSRC_IMG_2D" | "2D", D3 "SQ_RSRC_IMG_3D" | "3D",
        Cube "SQ_RSRC_IMG_CUBE" | "CUBE",
        D1Array "SQ_RSRC_IMG_1D_ARRAY" | "1D_ARRAY", D2Array "SQ_RSRC_IMG_2D_ARRAY" | "2D_ARRAY",
        D2Msaa "SQ_RSRC_IMG_2D_MSAA" | "2D_MSAA", D2MsaaArray "SQ_RSRC_IMG_2D_MSAA_ARRAY" | "2D_MSAA_ARRAY",
    }

    format Three { 0..8 => vaddr0: Vgpr, 8..16 => vaddr1: Vgpr, 16..24 => vaddr2: Vgpr }
    format Four<Last> { use Three; 24..32 => vaddr3: Vgpr<Last>, syntax "[{vaddr0}, {vaddr1}, {vaddr2}, {vaddr3}]"; }

    /// One register for each part of an address. A sampler's fourth holds all that are left.
    layout Address<Samples>: (40 - 8 * Samples) {
        .. => ignored,
        case given 1 { 0..8 => value: Vgpr }
        #[list] case given 2 { 0..8 => vaddr0: Vgpr, 8..16 => vaddr1: Vgpr, syntax "[{vaddr0}, {vaddr1}]"; }
        #[list] case given 3 { use Three; syntax "[{vaddr0}, {vaddr1}, {vaddr2}]"; }
        #[list] case given 4 { use Four<1>; }
        if (Samples) {
            #[list] case given 5 { use Four<2>; }
            #[list] case given 6 { use Four<3>; }
            #[list] case given 7 { use Four<4>; }
            #[list] case given 8 { use Four<5>; }
            #[list] case given 9 { use Four<6>; }
            #[list] case given 10 { use Four<7>; }
            #[list] case given 11 { use Four<8>; }
            #[list] case given 12 { use Four<9>; }
        } else {
            #[list] case given 5 {
                use Four<1>; 32..40 => vaddr4: Vgpr, syntax "[{vaddr0}, {vaddr1}, {vaddr2}, {vaddr3}, {vaddr4}]";
            }
        }
    }

    format ImageWord<Access, D16> {
        use Policy<Access>;
        use ReadsExec;
        /// The shape of the image.
        0..3 => dim: Dim named,
        /// The descriptor has 128 bits.
        4 => r128: bool,
        /// The data has 16 bits for each channel.
        5 => d16: D16,
        /// The address has 16 bits for each coordinate.
        6 => a16: bool,
        14..22 => opcode,
        /// The channels that are read or written.
        22..26 => dmask: u4 = 0,
        41..48 => rsrc: read Loadable<8> except(NULL),
        .. => reserved,
    }

    /// An access to an image, without a sampler.
    format Image<Access, Lod = 0, Coordinates = 1, D16 = bool>: 96 {
        use ImageWord<Access, D16>;
        26..32 => 0b110100,
        if (Access.Writes) {
            if (Access.Reads) { 32..40 => vdata: update Vgpr<_> given(crate::image_data(dmask, d16, tfe)) }
            else { 32..40 => vdata: write Vgpr<_> given(crate::image_data(dmask, d16, tfe)) }
            keeps vdata if (tfe == 1 || d16 == 1 && dmask.count_ones() % 2 == 1);
        } else { 32..40 => vdata: read Vgpr<_> given(crate::image_data(dmask, d16, tfe)) }
        55 => tfe: bool,
        rule (Lod * Coordinates == 0 || dim != Dim::D2MsaaArray || a16 == 1) "an address has at most four parts";
        64..96 ++ 56..64 => vaddr: read Address<0>
            given(crate::image::address_registers(dim, a16, [Coordinates, Lod, 0, 0])),
        syntax "{mnemonic} {vdata}, {vaddr}, {rsrc}"
            any([" dmask:{dmask:#x}"] " dim:{dim}" policy r128(" r128") a16(" a16") tfe(" tfe") d16(" d16"));
    }

    /// An atomic on an image. `Values` is how many it takes, each of 32 or 64 bits.
    format ImageExchange<Access, Values>: 96 {
        use Image<Access, D16 = none>;
        if (Values == 2) { keeps vdata; }
        rule (dmask == 3 || dmask == if Values == 2 { 15 } else { 1 } || dmask == 1 && tfe == 1)
            "an atomic's `dmask` covers its 32- or 64-bit values: 1, 3 or 15";
    }
    family ImageAtomic<Values = 1> { ImageExchange<Atomic, Values>, ImageExchange<Returning, Values> }

    /// A read through a sampler. `Extra` counts the offset, bias and depth that come before the position.
    format Sample<Extra = 0, Lod = 0, Gradients = 0, Gathers = 0, Sampler = 4, D16 = bool>: 96 {
        use ImageWord<Load, D16>;
        3 => tfe: bool,
        /// The coordinates count texels.
        13 => unorm: bool,
        26..32 => 0b111001,
        // `lwe` reports in the register that `tfe` adds, but LLVM's text does not show it.
        32..40 => vdata: write Vgpr<_> given(crate::image_data(if Gathers == 1 { 15 } else { dmask }, d16, tfe))
            covers(crate::image_data(if Gathers == 1 { 15 } else { dmask }, d16, tfe | lwe)),
        keeps vdata if (tfe | lwe == 1 || Gathers == 0 && d16 == 1 && dmask.count_ones() % 2 == 1);
        /// Warns of a level of detail that is not resident.
        40 => lwe: bool,
        55..62 => samp: read Loadable<Sampler> except(NULL),
        64..96 => vaddr: read Address<1> given(crate::image::address_registers(dim, a16, [1, Lod, Extra, Gradients])),
        rule (Gathers == 0 || dmask.count_ones() == 1) "a gather reads one channel, so `dmask` has one bit";
        rule (Gathers * samp.present * d16 * tfe == 0) "a gather cannot have both `d16` and `tfe`";
        rule (samp.present == 0 || dim != Dim::D2MsaaArray || a16 == 1 || Gradients != 0)
            "a sampler takes at most three coordinates";
        rule (samp.present == 1 || dim >= Dim::D2Msaa) "the image must be multisampled";
        syntax "{mnemonic} {vdata}, {vaddr}, {rsrc}" ", {samp}" any(
            [" dmask:{dmask:#x}"] " dim:{dim}" unorm(" unorm") policy r128(" r128") a16(" a16") tfe(" tfe") lwe(" lwe")
            d16(" d16")
        );
    }

    /// A node, an extent, an origin, a direction and its inverse. With `a16` the last two share three registers.
    layout RayAddress<Node>: 40 {
        0..8 => node: Vgpr<Node>, 8..16 => extent: Vgpr, 16..24 => origin: Vgpr<3>, 24..32 => direction: Vgpr<3>,
        #[list] case given 0 {
            32..40 => inverse: Vgpr<3>, syntax "[{node}, {extent}, {origin}, {direction}, {inverse}]";
        }
        #[list] case given 1 { 32..40 => ignored, syntax "[{node}, {extent}, {origin}, {direction}]"; }
    }

    /// A tree, an extent with a mask, an origin, a direction and the nodes' offsets.
    layout NodeAddress<Nodes>: 40 {
        #[list] case {
            0..8 => tree: Vgpr<2>, 8..16 => extent: Vgpr<2>, 16..24 => origin: update Vgpr<3>,
            24..32 => direction: update Vgpr<3>, 32..40 => nodes: Vgpr<Nodes>,
            syntax "[{tree}, {extent}, {origin}, {direction}, {nodes}]";
        }
    }

    /// A test of a ray against a node of a bounding volume hierarchy.
    format Ray<Results, Addresses, A16>: 96 {
        use ReadsExec;
        4 => 1,
        6 => a16: A16,
        14..22 => opcode,
        22..26 => 15,
        26..32 => 0b110100,
        32..40 => vdata: write Vgpr<Results>,
        41..48 => rsrc: read Loadable<4> except(NULL),
        64..96 ++ 56..64 => vaddr: read Addresses given(a16),
        .. => reserved,
        syntax "{mnemonic} {vdata}, {vaddr}, {rsrc}" a16(" a16");
    }

    Image {
        0x00 => image_load<Load>,
        0x01 => image_load_mip<Load, Lod = 1>,
        0x02 => image_load_pck<Load, D16 = none>,
        0x03 => image_load_pck_sgn<Load, D16 = none>,
        0x04 => image_load_mip_pck<Load, Lod = 1, D16 = none>,
        0x05 => image_load_mip_pck_sgn<Load, Lod = 1, D16 = none>,
        0x06 => image_store<Store>,
        0x07 => image_store_mip<Store, Lod = 1>,
        0x08 => image_store_pck<Store, D16 = none>,
        0x09 => image_store_mip_pck<Store, Lod = 1, D16 = none>,
        0x17 => image_get_resinfo<Load, Lod = 1, Coordinates = 0, D16 = none>,
    }

    ImageAtomic {
        0x0a => image_atomic_swap,
        0x0b => image_atomic_cmpswap<2>,
        0x0c => image_atomic_add_uint alias image_atomic_add,
        0x0d => image_atomic_sub_uint alias image_atomic_sub,
        0x0e => image_atomic_min_int alias image_atomic_smin,
        0x0f => image_atomic_min_uint alias image_atomic_umin,
        0x10 => image_atomic_max_int alias image_atomic_smax,
        0x11 => image_atomic_max_uint alias image_atomic_umax,
        0x12 => image_atomic_and,
        0x13 => image_atomic_or,
        0x14 => image_atomic_xor,
        0x15 => image_atomic_inc_uint alias image_atomic_inc,
        0x16 => image_atomic_dec_uint alias image_atomic_dec,
        0x83 => image_atomic_add_flt,
        0x84 => image_atomic_min_flt alias image_atomic_fmin alias image_atomic_min_num_flt,
        0x85 => image_atomic_max_flt alias image_atomic_fmax alias image_atomic_max_num_flt,
        0x86 => image_atomic_pk_add_f16,
        0x87 => image_atomic_pk_add_bf16,
    }

    Ray {
        0x19 => image_bvh_intersect_ray<4, RayAddress<1>, bool>,
        0x1a => image_bvh64_intersect_ray<4, RayAddress<2>, bool>,
        0x80 => image_bvh_dual_intersect_ray<10, NodeAddress<2>, none>,
        0x81 => image_bvh8_intersect_ray<10, NodeAddress<1>, none>,
    }

    Sample {
        0x18 => image_msaa_load<Gathers = 1, Sampler = none>,
        0x1b => image_sample,
        0x1c => image_sample_d<Gradients = 32>,
        0x1d => image_sample_l<Lod = 1>,
        0x1e => image_sample_b<Extra = 1>,
        0x1f => image_sample_lz,
        0x20 => image_sample_c<Extra = 1>,
        0x21 => image_sample_c_d<Extra = 1, Gradients = 32>,
        0x22 => image_sample_c_l<Extra = 1, Lod = 1>,
        0x23 => image_sample_c_b<Extra = 2>,
        0x24 => image_sample_c_lz<Extra = 1>,
        0x25 => image_sample_o<Extra = 1>,
        0x26 => image_sample_d_o<Extra = 1, Gradients = 32>,
        0x27 => image_sample_l_o<Extra = 1, Lod = 1>,
        0x28 => image_sample_b_o<Extra = 2>,
        0x29 => image_sample_lz_o<Extra = 1>,
        0x2a => image_sample_c_o<Extra = 2>,
        0x2b => image_sample_c_d_o<Extra = 2, Gradients = 32>,
        0x2c => image_sample_c_l_o<Extra = 2, Lod = 1>,
        0x2d => image_sample_c_b_o<Extra = 3>,
        0x2e => image_sample_c_lz_o<Extra = 2>,
        0x2f => image_gather4<Gathers = 1>,
        0x30 => image_gather4_l<Lod = 1, Gathers = 1>,
        0x31 => image_gather4_b<Extra = 1, Gathers = 1>,
        0x32 => image_gather4_lz<Gathers = 1>,
        0x33 => image_gather4_c<Extra = 1, Gathers = 1>,
        0x34 => image_gather4_c_lz<Extra = 1, Gathers = 1>,
        0x35 => image_gather4_o<Extra = 1, Gathers = 1>,
        0x36 => image_gather4_lz_o<Extra = 1, Gathers = 1>,
        0x37 => image_gather4_c_lz_o<Extra = 2, Gathers = 1>,
        0x38 => image_get_lod<D16 = none>,
        0x39 => image_sample_d_g16<Gradients = 16>,
        0x3a => image_sample_c_d_g16<Extra = 1, Gradients = 16>,
        0x3b => image_sample_d_o_g16<Extra = 1, Gradients = 16>,
        0x3c => image_sample_c_d_o_g16<Extra = 2, Gradients = 16>,
        0x40 => image_sample_cl<Lod = 1>,
        0x41 => image_sample_d_cl<Lod = 1, Gradients = 32>,
        0x42 => image_sample_b_cl<Extra = 1, Lod = 1>,
        0x43 => image_sample_c_cl<Extra = 1, Lod = 1>,
        0x44 => image_sample_c_d_cl<Extra = 1, Lod = 1, Gradients = 32>,
        0x45 => image_sample_c_b_cl<Extra = 2, Lod = 1>,
        0x46 => image_sample_cl_o<Extra = 1, Lod = 1>,
        0x47 => image_sample_d_cl_o<Extra = 1, Lod = 1, Gradients = 32>,
        0x48 => image_sample_b_cl_o<Extra = 2, Lod = 1>,
        0x49 => image_sample_c_cl_o<Extra = 2, Lod = 1>,
        0x4a => image_sample_c_d_cl_o<Extra = 2, Lod = 1, Gradients = 32>,
        0x4b => image_sample_c_b_cl_o<Extra = 3, Lod = 1>,
        0x54 => image_sample_c_d_cl_g16<Extra = 1, Lod = 1, Gradients = 16>,
        0x55 => image_sample_d_cl_o_g16<Extra = 1, Lod = 1, Gradients = 16>,
        0x56 => image_sample_c_d_cl_o_g16<Extra = 2, Lod = 1, Gradients = 16>,
        0x5f => image_sample_d_cl_g16<Lod = 1, Gradients = 16>,
        0x60 => image_gather4_cl<Lod = 1, Gathers = 1>,
        0x61 => image_gather4_b_cl<Extra = 1, Lod = 1, Gathers = 1>,
        0x62 => image_gather4_c_cl<Extra = 1, Lod = 1, Gathers = 1>,
        0x63 => image_gather4_c_l<Extra = 1, Lod = 1, Gathers = 1>,
        0x64 => image_gather4_c_b<Extra = 2, Gathers = 1>,
        0x65 => image_gather4_c_b_cl<Extra = 2, Lod = 1, Gathers = 1>,
        0x90 => image_gather4h<Gathers = 1>,
    }
} }
