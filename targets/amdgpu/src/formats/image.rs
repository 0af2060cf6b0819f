//! MIMG, or VIMAGE and VSAMPLE: images and samplers. Each crate declares `Image`, `ImageAtomic` and `Sample`.

isa_core::part! { #[doc(hidden)] pub amdgpu_image {
    /// The derivatives in a sampler's address.
    enum Gradients { None, F32, F16 }

    // An access without a sampler. Only RDNA's text depends on whether it has a level of detail, and coordinates.
    family Texels<Access, Lod: bool = false, Coordinates: bool = true, D16: bool = true> {
        #[on(rdna)] Image<Access, Lod, Coordinates, D16>,
        #[not(rdna)] Image<Access, D16 = D16>,
    }

    // A read through a sampler, by what its address has beside the coordinates. In the mnemonic these are `_o`, `_b`,
    // `_c`, `_d` and, for a level of detail or its clamp, `_l` or `_cl`.
    family Sampling<
        Offset: bool = false, Bias: bool = false, Compare: bool = false, Gradients: Gradients = Gradients::None,
        Lod: bool = false, Gathers: bool = false, D16: bool = true,
    > {
        Sample<(Offset + Bias + Compare), Lod, Gradients, Gathers, D16>,
    }

    #[not(cdna3)]
    Texels by(gfx8, gfx9, rdna) {
        [0x00, 0x00, 0x00] => image_load<Load>,
        [0x01, 0x01, 0x01] => image_load_mip<Load, Lod = true>,
        [0x02, 0x02, 0x02] => image_load_pck<Load, D16 = false>,
        [0x03, 0x03, 0x03] => image_load_pck_sgn<Load, D16 = false>,
        [0x04, 0x04, 0x04] => image_load_mip_pck<Load, Lod = true, D16 = false>,
        [0x05, 0x05, 0x05] => image_load_mip_pck_sgn<Load, Lod = true, D16 = false>,
        [0x08, 0x08, 0x06] => image_store<Store>,
        [0x09, 0x09, 0x07] => image_store_mip<Store, Lod = true>,
        [0x0a, 0x0a, 0x08] => image_store_pck<Store, D16 = false>,
        [0x0b, 0x0b, 0x09] => image_store_mip_pck<Store, Lod = true, D16 = false>,
        [0x0e, 0x0e, 0x17] => image_get_resinfo<Load, Lod = true, Coordinates = false, D16 = false> {
            is loads = false;
        },
    }

    #[not(cdna3)]
    ImageAtomic by(gfx8, gfx9, rdna) {
        [0x10, 0x10, 0x0a] => image_atomic_swap,
        [0x11, 0x11, 0x0b] => image_atomic_cmpswap<Compares = true>,
        [0x18, 0x18, 0x12] => image_atomic_and,
        [0x19, 0x19, 0x13] => image_atomic_or,
        [0x1a, 0x1a, 0x14] => image_atomic_xor,
    }

    #[not(cdna2)]
    Sampling by(gfx8, gfx9, rdna) {
        [0x20, 0x20, 0x1b] => image_sample,
        [0x22, 0x22, 0x1c] => image_sample_d<Gradients = Gradients::F32>,
        [0x24, 0x24, 0x1d] => image_sample_l<Lod = true>,
        [0x25, 0x25, 0x1e] => image_sample_b<Bias = true>,
        [0x27, 0x27, 0x1f] => image_sample_lz,
        [0x28, 0x28, 0x20] => image_sample_c<Compare = true>,
        [0x2a, 0x2a, 0x21] => image_sample_c_d<Compare = true, Gradients = Gradients::F32>,
        [0x2c, 0x2c, 0x22] => image_sample_c_l<Compare = true, Lod = true>,
        [0x2d, 0x2d, 0x23] => image_sample_c_b<Bias = true, Compare = true>,
        [0x2f, 0x2f, 0x24] => image_sample_c_lz<Compare = true>,
        [0x30, 0x30, 0x25] => image_sample_o<Offset = true>,
        [0x32, 0x32, 0x26] => image_sample_d_o<Offset = true, Gradients = Gradients::F32>,
        [0x34, 0x34, 0x27] => image_sample_l_o<Offset = true, Lod = true>,
        [0x35, 0x35, 0x28] => image_sample_b_o<Offset = true, Bias = true>,
        [0x37, 0x37, 0x29] => image_sample_lz_o<Offset = true>,
        [0x38, 0x38, 0x2a] => image_sample_c_o<Offset = true, Compare = true>,
        [0x3a, 0x3a, 0x2b] => image_sample_c_d_o<Offset = true, Compare = true, Gradients = Gradients::F32>,
        [0x3c, 0x3c, 0x2c] => image_sample_c_l_o<Offset = true, Compare = true, Lod = true>,
        [0x3d, 0x3d, 0x2d] => image_sample_c_b_o<Offset = true, Bias = true, Compare = true>,
        [0x3f, 0x3f, 0x2e] => image_sample_c_lz_o<Offset = true, Compare = true>,
        [0x40, 0x40, 0x2f] => image_gather4<Gathers = true>,
        [0x44, 0x44, 0x30] => image_gather4_l<Lod = true, Gathers = true>,
        [0x45, 0x45, 0x31] => image_gather4_b<Bias = true, Gathers = true>,
        [0x47, 0x47, 0x32] => image_gather4_lz<Gathers = true>,
        [0x48, 0x48, 0x33] => image_gather4_c<Compare = true, Gathers = true>,
        [0x4f, 0x4f, 0x34] => image_gather4_c_lz<Compare = true, Gathers = true>,
        [0x50, 0x50, 0x35] => image_gather4_o<Offset = true, Gathers = true>,
        [0x57, 0x57, 0x36] => image_gather4_lz_o<Offset = true, Gathers = true>,
        [0x5f, 0x5f, 0x37] => image_gather4_c_lz_o<Offset = true, Compare = true, Gathers = true>,
        [0x60, 0x60, 0x38] => image_get_lod<D16 = false> { is loads = false; },
        [0x21, 0x21, 0x40] => image_sample_cl<Lod = true>,
        [0x23, 0x23, 0x41] => image_sample_d_cl<Gradients = Gradients::F32, Lod = true>,
        [0x26, 0x26, 0x42] => image_sample_b_cl<Bias = true, Lod = true>,
        [0x29, 0x29, 0x43] => image_sample_c_cl<Compare = true, Lod = true>,
        [0x2b, 0x2b, 0x44] => image_sample_c_d_cl<Compare = true, Gradients = Gradients::F32, Lod = true>,
        [0x2e, 0x2e, 0x45] => image_sample_c_b_cl<Bias = true, Compare = true, Lod = true>,
        [0x31, 0x31, 0x46] => image_sample_cl_o<Offset = true, Lod = true>,
        [0x33, 0x33, 0x47] => image_sample_d_cl_o<Offset = true, Gradients = Gradients::F32, Lod = true>,
        [0x36, 0x36, 0x48] => image_sample_b_cl_o<Offset = true, Bias = true, Lod = true>,
        [0x39, 0x39, 0x49] => image_sample_c_cl_o<Offset = true, Compare = true, Lod = true>,
        [0x3b, 0x3b, 0x4a] => image_sample_c_d_cl_o<Offset = true, Compare = true, Gradients = Gradients::F32,
            Lod = true>,
        [0x3e, 0x3e, 0x4b] => image_sample_c_b_cl_o<Offset = true, Bias = true, Compare = true, Lod = true>,
        [0x41, 0x41, 0x60] => image_gather4_cl<Lod = true, Gathers = true>,
        [0x46, 0x46, 0x61] => image_gather4_b_cl<Bias = true, Lod = true, Gathers = true>,
        [0x49, 0x49, 0x62] => image_gather4_c_cl<Compare = true, Lod = true, Gathers = true>,
        [0x4c, 0x4c, 0x63] => image_gather4_c_l<Compare = true, Lod = true, Gathers = true>,
        [0x4d, 0x4d, 0x64] => image_gather4_c_b<Bias = true, Compare = true, Gathers = true>,
        [0x4e, 0x4e, 0x65] => image_gather4_c_b_cl<Bias = true, Compare = true, Lod = true, Gathers = true>,
        [   _, 0x42, 0x90] => image_gather4h<Gathers = true>,
    }
} }
