//! Images and samplers, which end with gfx90a.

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
    let Longer<N, Least, Most> = if(N > Least && (N <= Most || N == 8 && Most > 4): Vector<N>);
    let Address<Least, Most> = Vector<Least> | same(
        Longer<2, Least, Most> | Longer<3, Least, Most> | Longer<4, Least, Most> | Longer<5, Least, Most>
        | Longer<6, Least, Most> | Longer<7, Least, Most> | Longer<8, Least, Most> | Longer<9, Least, Most>
        | Longer<10, Least, Most> | Longer<11, Least, Most> | Longer<12, Least, Most> | Longer<16, Least, Most>
    );

    let PacksD16 = on(gfx8: false, _: true);

    // `Usual` counts the data registers of a gather or an atomic.
    /// An access to an image.
    format Image<
        Access, Least = 1, Most = 4, Samples: bool = false, D16: bool = true, Gathers: bool = false,
        Compares: bool = false, Usual = if(Gathers: 4, Compares: 2, _: 1),
    >: 64 {
        use VectorAccess<Access>;
        if (Samples) { is queue = Queue::Sample; }
        is longest_address = Most;
        use Policy<Access, Glc = 13, Slc = 25, Sc1 = 7>;
        use ReadsExec;
        /// The channels that are read or written.
        8..12 => dmask: u4 = 0,
        /// The coordinates count texels.
        12 => unorm: bool,
        /// The image is an array.
        14 => da: bool,
        #[on(gfx8)] {
            /// The descriptor has 128 bits.
            15 => r128: bool,
            text narrow = r128(" r128");
        }
        #[on(gfx9)] {
            /// The address has 16 bits for each coordinate.
            15 => a16: bool,
            text narrow = a16(" a16");
        }
        #[on(gcn)] 16 => tfe: bool,
        /// Warns of a level of detail that is not resident.
        17 => lwe: bool,
        18..25 => opcode,
        26..32 => 0b111100,
        32..40 => vaddr: read Address<Least, Most> loose,
        // `lwe` reports in the register that `tfe` adds, but LLVM's text does not show it.
        if (!Access.Reads) {
            40..48 ++ 16..(16 + AccBits) => vdata: write Data<_>
                given(crate::image::printed(vdata & 255, Access.Atomic, [dmask, d16 * PacksD16, tfe, Usual]))
                covers(crate::image::needed([dmask, d16 * PacksD16, tfe | lwe, Usual])),
        } else if (Access.Writes) {
            40..48 ++ 16..(16 + AccBits) => vdata: update Data<_>
                given(crate::image::printed(vdata & 255, Access.Atomic, [dmask, d16 * PacksD16, tfe, Usual]))
                covers(crate::image::needed([dmask, d16 * PacksD16, tfe | lwe, Usual])),
        } else {
            40..48 ++ 16..(16 + AccBits) => vdata: read Data<_>
                given(crate::image::printed(vdata & 255, Access.Atomic, [dmask, d16 * PacksD16, tfe, Usual]))
                covers(crate::image::needed([dmask, d16 * PacksD16, tfe | lwe, Usual])),
        }
        // A compare-and-swap returns one of its two values.
        keeps vdata if (tfe | lwe == 1 || Compares
            || !Gathers && d16 * PacksD16 * dmask.count_ones() as i64 % 2 == 1);
        0b00 ++ 48..53 => rsrc: read Sdst<8>,
        if (Samples) { 0b00 ++ 53..58 => samp: read Sdst<4> }
        if (D16) {
            /// The data has 16 bits for each channel.
            63 => d16: bool,
        }
        .. => ignored,
        rule ((vdata & 255) + crate::image::needed([dmask, d16 * PacksD16, tfe, Usual]) <= 256)
            "the data runs past the last register";
        if (Gathers) {
            rule (dmask.count_ones() == 1) "a gather reads one channel, so `dmask` has one bit";
            rule (d16 * PacksD16 * tfe == 0) "a gather cannot have both `d16` and `tfe`";
        }
        if (Access.Atomic) {
            rule (dmask == 3 || dmask == if Compares { 15 } else { 1 } || dmask == 1 && tfe == 1)
                "an atomic's `dmask` covers its 32- or 64-bit values: 1, 3 or 15";
        }
        syntax "{mnemonic} {vdata}, {vaddr}, {rsrc}" ", {samp}"
            any([" dmask:{dmask:#x}"] unorm(" unorm") policy narrow tfe(" tfe") lwe(" lwe") da(" da") d16(" d16"));
    }

    family ImageAtomic<Compares: bool = false> {
        Image<Atomic, D16 = false, Compares = Compares>,
        Image<Returning, D16 = false, Compares = Compares>,
    }

    // After `Extra` registers of offset, bias and depth come up to six derivatives and one to three coordinates.
    family Sample<
        Extra, Lod: bool, Gradients: Gradients, Gathers: bool, D16: bool,
        Derives: bool = (Gradients != Gradients::None), Most = (Extra + 6 * Derives + 3 + Lod),
    > {
        Image<Load, Least = (Extra + Derives + 1), Most = if(Most > 4: Most, _: 4), Samples = true, D16 = D16,
            Gathers = Gathers>,
    }

    #[not(cdna3)]
    ImageAtomic {
        0x12 => image_atomic_add,
        0x13 => image_atomic_sub,
        0x14 => image_atomic_smin,
        0x15 => image_atomic_umin,
        0x16 => image_atomic_smax,
        0x17 => image_atomic_umax,
        0x1b => image_atomic_inc,
        0x1c => image_atomic_dec,
    }

    #[on(Gfx90a)]
    Sampling {
        0x20 => image_sample,
    }

    #[on(gcn)]
    Sampling {
        0x68 => image_sample_cd<Gradients = Gradients::F32>,
        0x69 => image_sample_cd_cl<Gradients = Gradients::F32, Lod = true>,
        0x6a => image_sample_c_cd<Compare = true, Gradients = Gradients::F32>,
        0x6b => image_sample_c_cd_cl<Compare = true, Gradients = Gradients::F32, Lod = true>,
        0x6c => image_sample_cd_o<Offset = true, Gradients = Gradients::F32>,
        0x6d => image_sample_cd_cl_o<Offset = true, Gradients = Gradients::F32, Lod = true>,
        0x6e => image_sample_c_cd_o<Offset = true, Compare = true, Gradients = Gradients::F32>,
        0x6f => image_sample_c_cd_cl_o<Offset = true, Compare = true, Gradients = Gradients::F32, Lod = true>,
        0x51 => image_gather4_cl_o<Offset = true, Lod = true, Gathers = true>,
        0x54 => image_gather4_l_o<Offset = true, Lod = true, Gathers = true>,
        0x55 => image_gather4_b_o<Offset = true, Bias = true, Gathers = true>,
        0x56 => image_gather4_b_cl_o<Offset = true, Bias = true, Lod = true, Gathers = true>,
        0x58 => image_gather4_c_o<Offset = true, Compare = true, Gathers = true>,
        0x59 => image_gather4_c_cl_o<Offset = true, Compare = true, Lod = true, Gathers = true>,
        0x5c => image_gather4_c_l_o<Offset = true, Compare = true, Lod = true, Gathers = true>,
        0x5d => image_gather4_c_b_o<Offset = true, Bias = true, Compare = true, Gathers = true>,
        0x5e => image_gather4_c_b_cl_o<Offset = true, Bias = true, Compare = true, Lod = true, Gathers = true>,
    }
} }
