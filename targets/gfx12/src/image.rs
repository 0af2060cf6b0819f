//! Images, samplers and ray tracing.

isa_core::part! { image {
    format Three { 0..8 => vaddr0: Vgpr, 8..16 => vaddr1: Vgpr, 16..24 => vaddr2: Vgpr }
    format Four<Last> { use Three; 24..32 => vaddr3: Vgpr<Last>, syntax "[{vaddr0}, {vaddr1}, {vaddr2}, {vaddr3}]"; }

    /// One register for each part of an address. A sampler's fourth holds all that are left.
    layout Address<Samples: bool>: if(Samples: 32, _: 40) {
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

    format ImageWord<Access, D16: bool> {
        use VectorAccess<Access>;
        use Policy<Access>;
        use ReadsExec;
        /// The shape of the image.
        0..3 => dim: Dim named,
        /// The descriptor has 128 bits.
        4 => r128: bool,
        if (D16) {
            /// The data has 16 bits for each channel.
            5 => d16: bool,
        }
        /// The address has 16 bits for each coordinate.
        6 => a16: bool,
        14..22 => opcode,
        /// The channels that are read or written.
        22..26 => dmask: u4 = 0,
        41..48 => rsrc: read Loadable<8> except(NULL),
        .. => reserved,
    }

    /// An access to an image, without a sampler.
    format Image<Access, Lod: bool = false, Coordinates: bool = true, D16: bool = true>: 96 {
        use ImageWord<Access, D16>;
        26..32 => 0b110100,
        if (Access.Writes) {
            if (Access.Reads) { 32..40 => vdata: update Vgpr<_> given(crate::image_data(dmask, d16, tfe)) }
            else { 32..40 => vdata: write Vgpr<_> given(crate::image_data(dmask, d16, tfe)) }
            keeps vdata if (tfe == 1 || d16 == 1 && dmask.count_ones() % 2 == 1);
        } else { 32..40 => vdata: read Vgpr<_> given(crate::image_data(dmask, d16, tfe)) }
        55 => tfe: bool,
        rule (!(Lod && Coordinates) || dim != Dim::D2MsaaArray || a16 == 1) "an address has at most four parts";
        64..96 ++ 56..64 => vaddr: read Address<Samples = false>
            given(crate::image_address(dim, a16, [Coordinates, Lod, 0, 0])),
        syntax "{mnemonic} {vdata}, {vaddr}, {rsrc}"
            any([" dmask:{dmask:#x}"] " dim:{dim}" policy r128(" r128") a16(" a16") tfe(" tfe") d16(" d16"));
    }

    /// An atomic on an image. Its values have 32 or 64 bits, and there are two if it compares.
    format ImageExchange<Access, Compares: bool>: 96 {
        use Image<Access, D16 = false>;
        if (Compares) { keeps vdata; }
        rule (dmask == 3 || dmask == if Compares { 15 } else { 1 } || dmask == 1 && tfe == 1)
            "an atomic's `dmask` covers its 32- or 64-bit values: 1, 3 or 15";
    }
    family ImageAtomic<Compares: bool = false> { ImageExchange<Atomic, Compares>, ImageExchange<Returning, Compares> }

    /// A read through a sampler. `Extra` counts the offset, bias and depth that come before the position.
    format Sample<
        Extra = 0, Lod: bool = false, Gradients: Gradients = Gradients::None, Gathers: bool = false, D16: bool = true,
        Sampler: bool = true, GradientBits = if(Gradients == Gradients::F32: 32, Gradients == Gradients::F16: 16, _: 0),
    >: 96 {
        use ImageWord<Load, D16>;
        is queue = Queue::Sample;
        3 => tfe: bool,
        /// The coordinates count texels.
        13 => unorm: bool,
        26..32 => 0b111001,
        // `lwe` reports in the register that `tfe` adds, but LLVM's text does not show it.
        32..40 => vdata: write Vgpr<_> given(crate::image_data(if Gathers { 15 } else { dmask }, d16, tfe))
            covers(crate::image_data(if Gathers { 15 } else { dmask }, d16, tfe | lwe)),
        keeps vdata if (tfe | lwe == 1 || !Gathers && d16 == 1 && dmask.count_ones() % 2 == 1);
        /// Warns of a level of detail that is not resident.
        40 => lwe: bool,
        if (Sampler) { 55..62 => samp: read Loadable<4> except(NULL) }
        64..96 => vaddr: read Address<Samples = true>
            given(crate::image_address(dim, a16, [1, Lod, Extra, GradientBits])),
        rule (!Gathers || dmask.count_ones() == 1) "a gather reads one channel, so `dmask` has one bit";
        rule (!(Gathers && Sampler) || d16 * tfe == 0) "a gather cannot have both `d16` and `tfe`";
        rule (!Sampler || dim != Dim::D2MsaaArray || a16 == 1 || Gradients != Gradients::None)
            "a sampler takes at most three coordinates";
        rule (Sampler || dim >= Dim::D2Msaa) "the image must be multisampled";
        syntax "{mnemonic} {vdata}, {vaddr}, {rsrc}" ", {samp}" any(
            [" dmask:{dmask:#x}"] " dim:{dim}" unorm(" unorm") policy r128(" r128") a16(" a16") tfe(" tfe") lwe(" lwe")
            d16(" d16")
        );
    }

    /// A node, an extent, an origin, a direction and its inverse. With `a16` the last two share three registers.
    layout RayAddress<Node>: 40 {
        #[list] case given 0 { use RayParts<Node, Inverse = true>; }
        #[list] case given 1 { use RayParts<Node, Inverse = false>; }
    }

    /// A tree, an extent with a mask, an origin, a direction and the nodes' offsets.
    layout NodeAddress<Nodes>: 40 {
        #[list] case {
            0..8 => tree: Vgpr<2>, 8..16 => extent: Vgpr<2>, 16..24 => origin: update Vgpr<3>,
            24..32 => direction: update Vgpr<3>, 32..40 => nodes: Vgpr<Nodes.count>,
            syntax "[{tree}, {extent}, {origin}, {direction}, {nodes}]";
        }
    }

    /// A test of a ray against a node of a bounding volume hierarchy.
    format Ray<Results, Addresses, A16: bool = false>: 96 {
        is unit = Unit::VectorMemory;
        is queue = Queue::Ray;
        use ReadsExec;
        4 => 1,
        if (A16) { 6 => a16: bool }
        14..22 => opcode,
        22..26 => 15,
        26..32 => 0b110100,
        32..40 => vdata: write Vgpr<Results.count>,
        41..48 => rsrc: read Loadable<4> except(NULL),
        64..96 ++ 56..64 => vaddr: read Addresses given(a16),
        .. => reserved,
        syntax "{mnemonic} {vdata}, {vaddr}, {rsrc}" a16(" a16");
        is loads;
    }

    ImageAtomic {
        0x0c => image_atomic_add_uint alias image_atomic_add,
        0x0d => image_atomic_sub_uint alias image_atomic_sub,
        0x0e => image_atomic_min_int alias image_atomic_smin,
        0x0f => image_atomic_min_uint alias image_atomic_umin,
        0x10 => image_atomic_max_int alias image_atomic_smax,
        0x11 => image_atomic_max_uint alias image_atomic_umax,
        0x15 => image_atomic_inc_uint alias image_atomic_inc,
        0x16 => image_atomic_dec_uint alias image_atomic_dec,
        0x83 => image_atomic_add_flt,
        0x84 => image_atomic_min_flt alias image_atomic_fmin alias image_atomic_min_num_flt,
        0x85 => image_atomic_max_flt alias image_atomic_fmax alias image_atomic_max_num_flt,
        0x86 => image_atomic_pk_add_f16,
        0x87 => image_atomic_pk_add_bf16,
    }

    Sample {
        0x18 => image_msaa_load<Gathers = true, Sampler = false>,
    }

    Ray {
        0x19 => image_bvh_intersect_ray<B128, RayAddress<B32>, A16 = true>,
        0x1a => image_bvh64_intersect_ray<B128, RayAddress<B64>, A16 = true>,
        0x80 => image_bvh_dual_intersect_ray<Words<10>, NodeAddress<B64>>,
        0x81 => image_bvh8_intersect_ray<Words<10>, NodeAddress<B32>>,
    }
} }
