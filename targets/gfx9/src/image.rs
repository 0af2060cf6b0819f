//! Images and samplers, which gfx942 does not have.

use isa_amdgpu::__private::image_data;

/// The registers of an image's data. `usual` is 4 for a gather, which returns four values of one channel.
pub(crate) fn needed([dmask, packed, tfe, usual]: [i64; 4]) -> i64 {
    image_data(if usual == 4 { 15 } else { dmask }, packed, tfe)
}

/// The registers that LLVM prints: its fewest for the opcode, if it has no form with the needed ones from `first`.
pub(crate) fn printed(first: i64, is_atomic: i64, data @ [.., usual]: [i64; 4]) -> i64 {
    let exists = match usual {
        4 => needed(data) != 3,
        _ => is_atomic == 0 || (usual..=2 * usual + 1).contains(&needed(data)),
    };
    if exists && first + needed(data) <= 256 { needed(data) } else { usual.min(2) }
}

isa_core::part! { image {
    // The bits do not say how many registers an address has. It prints as the fewest, and any up to `Most` is taken.
    // Old listings round five to seven up to eight.
    let Longer<N, Least, Most> = Vgpr<N> only(0..(256 * (N > Least && (N <= Most || N == 8 && Most > 4))));
    let Address<Least, Most> = Vgpr<Least> | same(
        Longer<2, Least, Most> | Longer<3, Least, Most> | Longer<4, Least, Most> | Longer<5, Least, Most>
        | Longer<6, Least, Most> | Longer<7, Least, Most> | Longer<8, Least, Most> | Longer<9, Least, Most>
        | Longer<10, Least, Most> | Longer<11, Least, Most> | Longer<12, Least, Most> | Longer<16, Least, Most>
    );

    #[on(gfx9)] let PacksD16 = 1;
    #[on(Gfx803)] let PacksD16 = 0;

    /// An access to an image. `Usual` counts the data registers of a gather or an atomic.
    format Image<Access, Least, Most, Sampler = none, D16 = bool, Usual = 1>: 64 {
        use Policy<Access, 13, 25, 0>;
        use ReadsExec;
        /// The channels that are read or written.
        8..12 => dmask: u4 = 0,
        /// The coordinates count texels.
        12 => unorm: bool,
        /// The image is an array.
        14 => da: bool,
        /// The descriptor has 128 bits.
        #[on(Gfx803)] 15 => r128: bool,
        /// The address has 16 bits for each coordinate.
        #[on(gfx9)] 15 => a16: bool,
        #[on(Gfx803)] text narrow = r128(" r128");
        #[on(gfx9)] text narrow = a16(" a16");
        16 => tfe: bool,
        /// Warns of a level of detail that is not resident.
        17 => lwe: bool,
        18..25 => opcode,
        26..32 => 0b111100,
        32..40 => vaddr: read Address<Least, Most> loose,
        // `lwe` reports in the register that `tfe` adds, but LLVM's text does not show it.
        if (Access.Reads == 0) {
            40..48 => vdata: write Vgpr<_>
                given(crate::image::printed(vdata, Access.Atomic, [dmask, d16 * PacksD16, tfe, Usual]))
                covers(crate::image::needed([dmask, d16 * PacksD16, tfe | lwe, Usual])),
        } else if (Access.Writes) {
            40..48 => vdata: update Vgpr<_>
                given(crate::image::printed(vdata, Access.Atomic, [dmask, d16 * PacksD16, tfe, Usual]))
                covers(crate::image::needed([dmask, d16 * PacksD16, tfe | lwe, Usual])),
        } else {
            40..48 => vdata: read Vgpr<_>
                given(crate::image::printed(vdata, Access.Atomic, [dmask, d16 * PacksD16, tfe, Usual]))
                covers(crate::image::needed([dmask, d16 * PacksD16, tfe | lwe, Usual])),
        }
        // A compare-and-swap returns one of its two values.
        keeps vdata if (tfe | lwe == 1 || Usual == 2
            || Usual == 1 && d16 * PacksD16 * dmask.count_ones() as i64 % 2 == 1);
        0b00 ++ 48..53 => rsrc: read Sdst<8>,
        0b00 ++ 53..58 => samp: read Sdst<Sampler>,
        /// The data has 16 bits for each channel.
        63 => d16: D16,
        .. => ignored,
        rule (vdata + crate::image::needed([dmask, d16 * PacksD16, tfe, Usual]) <= 256)
            "the data runs past the last register";
        if (Usual == 4) {
            rule (dmask.count_ones() == 1) "a gather reads one channel, so `dmask` has one bit";
            rule (d16 * PacksD16 * tfe == 0) "a gather cannot have both `d16` and `tfe`";
        }
        if (Access.Atomic) {
            rule (dmask == 3 || dmask == if Usual == 2 { 15 } else { 1 } || dmask == 1 && tfe == 1)
                "an atomic's `dmask` covers its 32- or 64-bit values: 1, 3 or 15";
        }
        syntax "{mnemonic} {vdata}, {vaddr}, {rsrc}" ", {samp}"
            any([" dmask:{dmask:#x}"] unorm(" unorm") policy narrow tfe(" tfe") lwe(" lwe") da(" da") d16(" d16"));
    }

    family ImageAtomic<Values = 1> {
        Image<Atomic, 1, 4, none, none, Values>,
        Image<Returning, 1, 4, none, none, Values>,
    }
    family Sample<Least, Most, D16 = bool> { Image<Load, Least, Most, 4, D16> }
    family Gather<Least, Most> { Image<Load, Least, Most, 4, bool, 4> }

    #[on(gcn)]
    Image {
        0x00 => image_load<Load, 1, 4>,
        0x01 => image_load_mip<Load, 1, 4>,
        0x02 => image_load_pck<Load, 1, 4, D16 = none>,
        0x03 => image_load_pck_sgn<Load, 1, 4, D16 = none>,
        0x04 => image_load_mip_pck<Load, 1, 4, D16 = none>,
        0x05 => image_load_mip_pck_sgn<Load, 1, 4, D16 = none>,
        0x08 => image_store<Store, 1, 4>,
        0x09 => image_store_mip<Store, 1, 4>,
        0x0a => image_store_pck<Store, 1, 4, D16 = none>,
        0x0b => image_store_mip_pck<Store, 1, 4, D16 = none>,
        0x0e => image_get_resinfo<Load, 1, 4, D16 = none>,
    }

    #[on(gcn)]
    ImageAtomic {
        0x10 => image_atomic_swap,
        0x11 => image_atomic_cmpswap<2>,
        0x12 => image_atomic_add,
        0x13 => image_atomic_sub,
        0x14 => image_atomic_smin,
        0x15 => image_atomic_umin,
        0x16 => image_atomic_smax,
        0x17 => image_atomic_umax,
        0x18 => image_atomic_and,
        0x19 => image_atomic_or,
        0x1a => image_atomic_xor,
        0x1b => image_atomic_inc,
        0x1c => image_atomic_dec,
    }

    #[on(gcn)]
    Sample {
        0x20 => image_sample<1, 4>,
        0x21 => image_sample_cl<1, 4>,
        0x22 => image_sample_d<2, 9>,
        0x23 => image_sample_d_cl<2, 10>,
        0x24 => image_sample_l<1, 4>,
        0x25 => image_sample_b<2, 4>,
        0x26 => image_sample_b_cl<2, 5>,
        0x27 => image_sample_lz<1, 4>,
        0x28 => image_sample_c<2, 4>,
        0x29 => image_sample_c_cl<2, 5>,
        0x2a => image_sample_c_d<3, 10>,
        0x2b => image_sample_c_d_cl<3, 11>,
        0x2c => image_sample_c_l<2, 5>,
        0x2d => image_sample_c_b<3, 5>,
        0x2e => image_sample_c_b_cl<3, 6>,
        0x2f => image_sample_c_lz<2, 4>,
        0x30 => image_sample_o<2, 4>,
        0x31 => image_sample_cl_o<2, 5>,
        0x32 => image_sample_d_o<3, 10>,
        0x33 => image_sample_d_cl_o<3, 11>,
        0x34 => image_sample_l_o<2, 5>,
        0x35 => image_sample_b_o<3, 5>,
        0x36 => image_sample_b_cl_o<3, 6>,
        0x37 => image_sample_lz_o<2, 4>,
        0x38 => image_sample_c_o<3, 5>,
        0x39 => image_sample_c_cl_o<3, 6>,
        0x3a => image_sample_c_d_o<4, 11>,
        0x3b => image_sample_c_d_cl_o<4, 12>,
        0x3c => image_sample_c_l_o<3, 6>,
        0x3d => image_sample_c_b_o<4, 6>,
        0x3e => image_sample_c_b_cl_o<4, 8>,
        0x3f => image_sample_c_lz_o<3, 5>,
        0x60 => image_get_lod<1, 4, none>,
        0x68 => image_sample_cd<2, 9>,
        0x69 => image_sample_cd_cl<2, 10>,
        0x6a => image_sample_c_cd<3, 10>,
        0x6b => image_sample_c_cd_cl<3, 11>,
        0x6c => image_sample_cd_o<3, 10>,
        0x6d => image_sample_cd_cl_o<3, 11>,
        0x6e => image_sample_c_cd_o<4, 11>,
        0x6f => image_sample_c_cd_cl_o<4, 12>,
    }

    Gather {
        #[on(gcn)] 0x40 => image_gather4<1, 4>,
        #[on(gcn)] 0x41 => image_gather4_cl<1, 4>,
        #[on(Gfx900)] 0x42 => image_gather4h<1, 4>,
        #[on(gcn)] 0x44 => image_gather4_l<1, 4>,
        #[on(gcn)] 0x45 => image_gather4_b<2, 4>,
        #[on(gcn)] 0x46 => image_gather4_b_cl<2, 5>,
        #[on(gcn)] 0x47 => image_gather4_lz<1, 4>,
        #[on(gcn)] 0x48 => image_gather4_c<2, 4>,
        #[on(gcn)] 0x49 => image_gather4_c_cl<2, 5>,
        #[on(gcn)] 0x4c => image_gather4_c_l<2, 5>,
        #[on(gcn)] 0x4d => image_gather4_c_b<3, 5>,
        #[on(gcn)] 0x4e => image_gather4_c_b_cl<3, 6>,
        #[on(gcn)] 0x4f => image_gather4_c_lz<2, 4>,
        #[on(gcn)] 0x50 => image_gather4_o<2, 4>,
        #[on(gcn)] 0x51 => image_gather4_cl_o<2, 5>,
        #[on(gcn)] 0x54 => image_gather4_l_o<2, 5>,
        #[on(gcn)] 0x55 => image_gather4_b_o<3, 5>,
        #[on(gcn)] 0x56 => image_gather4_b_cl_o<3, 6>,
        #[on(gcn)] 0x57 => image_gather4_lz_o<2, 4>,
        #[on(gcn)] 0x58 => image_gather4_c_o<3, 5>,
        #[on(gcn)] 0x59 => image_gather4_c_cl_o<3, 6>,
        #[on(gcn)] 0x5c => image_gather4_c_l_o<3, 6>,
        #[on(gcn)] 0x5d => image_gather4_c_b_o<4, 6>,
        #[on(gcn)] 0x5e => image_gather4_c_b_cl_o<4, 8>,
        #[on(gcn)] 0x5f => image_gather4_c_lz_o<3, 5>,
    }
} }
