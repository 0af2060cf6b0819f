//! Images, samplers and ray tracing.

isa_core::part! { image {
    format Two { 0..8 => vaddr0: Vgpr, 8..16 => vaddr1: Vgpr, 40 => 1 }
    format Three { use Two; 16..24 => vaddr2: Vgpr }
    format Four { use Three; 24..32 => vaddr3: Vgpr }
    format Five<Last> {
        use Four;
        32..40 => vaddr4: Vgpr<Last>,
        syntax "[{vaddr0}, {vaddr1}, {vaddr2}, {vaddr3}, {vaddr4}]";
    }

    /// Neighbouring registers, or in one more word a register for each part. The fifth holds all that are left.
    layout Address: 41 {
        .. => ignored,
        #[list] case given 2 { use Two; syntax "[{vaddr0}, {vaddr1}]"; }
        #[list] case given 3 { use Three; syntax "[{vaddr0}, {vaddr1}, {vaddr2}]"; }
        #[list] case given 4 { use Four; syntax "[{vaddr0}, {vaddr1}, {vaddr2}, {vaddr3}]"; }
        #[list] case given 5 { use Five<1>; }
        #[list] case given 6 { use Five<2>; }
        #[list] case given 7 { use Five<3>; }
        #[list] case given 8 { use Five<4>; }
        #[list] case given 9 { use Five<5>; }
        #[list] case given 10 { use Five<6>; }
        #[list] case given 11 { use Five<7>; }
        #[list] case given 12 { use Five<8>; }
        // Text can write neighbouring registers as a list too, so the lists come first.
        case { 0..8 => value: Vgpr<_>, 40 => 0 }
    }

    format ImageWord {
        use ReadsExec;
        shared 64..96 "only the address has that word";
        /// The address has 16 bits for each coordinate.
        16 => a16: bool,
        18..26 => opcode,
        26..32 => 0b111100,
        .. => ignored,
    }

    // `Extra` counts the offset, bias and depth that come before the position.
    /// An access to an image.
    format Image<
        Access, Lod: bool = false, Coordinates: bool = true, D16: bool = true, Sampler: bool = false, Extra = 0,
        GradientBits = 0, Gathers: bool = false,
    >: 64 {
        use ImageWord;
        use VectorAccess<Access>;
        use Policy<Access>;
        if (Sampler || Gathers) { is queue = Queue::Sample; }
        /// The shape of the image.
        2..5 => dim: Dim named,
        /// The coordinates count texels.
        7 => unorm: bool,
        /// The channels that are read or written.
        8..12 => dmask: u4 = 0,
        /// The descriptor has 128 bits.
        15 => r128: bool,
        if (D16) {
            /// The data has 16 bits for each channel.
            17 => d16: bool,
        }
        32..40 ++ 64..96 ++ 0 => vaddr: read Address
            given(crate::image_address(dim, a16, [Coordinates, Lod, Extra, GradientBits])),
        // `lwe` reports in the register that `tfe` adds, but LLVM's text does not show it.
        if (!Access.Reads) {
            40..48 => vdata: write Vgpr<_> given(crate::image_data(if Gathers { 15 } else { dmask }, d16, tfe))
                covers(crate::image_data(if Gathers { 15 } else { dmask }, d16, tfe | lwe)),
        } else if (Access.Writes) {
            40..48 => vdata: update Vgpr<_> given(crate::image_data(dmask, d16, tfe))
                covers(crate::image_data(dmask, d16, tfe | lwe)),
        } else {
            40..48 => vdata: read Vgpr<_> given(crate::image_data(dmask, d16, tfe))
                covers(crate::image_data(dmask, d16, tfe | lwe)),
        }
        if (Access.Writes) { keeps vdata if (tfe | lwe == 1 || !Gathers && d16 == 1 && dmask.count_ones() % 2 == 1); }
        0b00 ++ 48..53 => rsrc: read Loadable<8> except(NULL),
        /// Writes one more register, which says whether the access failed.
        53 => tfe: bool,
        /// Warns of a level of detail that is not resident.
        54 => lwe: bool,
        if (Sampler) { 0b00 ++ 58..63 => samp: read Loadable<4> except(NULL) }
        rule (!(Lod && Coordinates) || Sampler || dim != Dim::D2MsaaArray || a16 == 1)
            "an address has at most four parts";
        // LLVM also takes whatever fills four or eight neighbouring registers.
        rule (!Sampler || dim != Dim::D2MsaaArray || a16 == 1 || GradientBits != 0
            || vaddr >> 40 == 0 && (Extra + Lod) % 4 == 0)
            "a sampler takes at most three coordinates";
        rule (!Gathers || dmask.count_ones() == 1) "a gather reads one channel, so `dmask` has one bit";
        rule (!(Gathers && Sampler) || d16 * tfe == 0) "a gather cannot have both `d16` and `tfe`";
        rule (Sampler || !Gathers || dim >= Dim::D2Msaa) "the image must be multisampled";
        syntax "{mnemonic} {vdata}, {vaddr}, {rsrc}" ", {samp}" any(
            [" dmask:{dmask:#x}"] " dim:{dim}" unorm(" unorm") policy r128(" r128") a16(" a16") tfe(" tfe") lwe(" lwe")
            d16(" d16")
        );
    }

    /// An atomic on an image. Its values have 32 or 64 bits, and there are two if it compares.
    format ImageExchange<Access, Compares: bool>: 64 {
        use Image<Access, D16 = false>;
        if (Compares) { keeps vdata; }
        rule (dmask == 3 || dmask == if Compares { 15 } else { 1 } || dmask == 1 && tfe == 1)
            "an atomic's `dmask` covers its 32- or 64-bit values: 1, 3 or 15";
    }
    family ImageAtomic<Compares: bool = false> { ImageExchange<Atomic, Compares>, ImageExchange<Returning, Compares> }

    family Sample<Extra, Lod: bool, Gradients: Gradients, Gathers: bool, D16: bool> {
        Image<
            Load, Lod, D16 = D16, Sampler = true, Extra = Extra, Gathers = Gathers,
            GradientBits = if(Gradients == Gradients::F32: 32, Gradients == Gradients::F16: 16, _: 0),
        >,
    }

    /// A node, an extent, an origin, a direction and its inverse. With `a16` the last two share three registers.
    layout RayAddress<Node>: 41 {
        .. => ignored,
        case given 0 { 0..8 => value: Vgpr<(Node.count + 10)>, 40 => 0 }
        case given 1 { 0..8 => value: Vgpr<(Node.count + 7)>, 40 => 0 }
        #[list] case given 0 { use RayParts<Node, Inverse = true>; 40 => 1 }
        #[list] case given 1 { use RayParts<Node, Inverse = false>; 40 => 1 }
    }

    /// A test of a ray against a node of a bounding volume hierarchy.
    format Ray<Node>: 64 {
        use ImageWord;
        is unit = Unit::VectorMemory;
        is queue = Queue::Ray;
        7 => 1,
        8..12 => 15,
        15 => 1,
        32..40 ++ 64..96 ++ 0 => vaddr: read RayAddress<Node> given(a16),
        40..48 => vdata: write Vgpr<4>,
        0b00 ++ 48..53 => rsrc: read Loadable<4> except(NULL),
        syntax "{mnemonic} {vdata}, {vaddr}, {rsrc}" a16(" a16");
        is loads;
    }

    ImageAtomic {
        0x0c => image_atomic_add,
        0x0d => image_atomic_sub,
        0x0e => image_atomic_smin,
        0x0f => image_atomic_umin,
        0x10 => image_atomic_smax,
        0x11 => image_atomic_umax,
        0x15 => image_atomic_inc,
        0x16 => image_atomic_dec,
    }

    Image {
        0x18 => image_msaa_load<Load, Gathers = true>,
    }

    Ray {
        0x19 => image_bvh_intersect_ray<B32>,
        0x1a => image_bvh64_intersect_ray<B64>,
    }
} }
