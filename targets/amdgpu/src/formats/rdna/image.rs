//! Images, samplers and ray tracing. Each crate declares `Image`, `ImageAtomic` and `Sample`.

/// The registers of an image's address, for a `Dim`'s code. `gradients` is their width in bits, or zero.
pub fn image_address(dim: i64, a16: i64, [coordinates, lod, extra, gradients]: [i64; 4]) -> i64 {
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

isa_core::part! { #[doc(hidden)] pub rdna_image {
    /// The shape of an image.
    modifier Dim: 3 {
        D1 "SQ_RSRC_IMG_1D" | "1D", D2 "SQ_RSRC_IMG_2D" | "2D", D3 "SQ_RSRC_IMG_3D" | "3D",
        Cube "SQ_RSRC_IMG_CUBE" | "CUBE",
        D1Array "SQ_RSRC_IMG_1D_ARRAY" | "1D_ARRAY", D2Array "SQ_RSRC_IMG_2D_ARRAY" | "2D_ARRAY",
        D2Msaa "SQ_RSRC_IMG_2D_MSAA" | "2D_MSAA", D2MsaaArray "SQ_RSRC_IMG_2D_MSAA_ARRAY" | "2D_MSAA_ARRAY",
    }

    // The registers of a ray, where each part has its own.
    format RayParts<Node, Inverse: bool> {
        0..8 => node: Vgpr<Node.count>, 8..16 => extent: Vgpr, 16..24 => origin: Vgpr<3>, 24..32 => direction: Vgpr<3>,
        if (Inverse) { 32..40 => inverse: Vgpr<3>, syntax "[{node}, {extent}, {origin}, {direction}, {inverse}]"; }
        else { 32..40 => ignored, syntax "[{node}, {extent}, {origin}, {direction}]"; }
    }

    Sampling {
        0x39 => image_sample_d_g16<Gradients = Gradients::F16>,
        0x3a => image_sample_c_d_g16<Compare = true, Gradients = Gradients::F16>,
        0x3b => image_sample_d_o_g16<Offset = true, Gradients = Gradients::F16>,
        0x3c => image_sample_c_d_o_g16<Offset = true, Compare = true, Gradients = Gradients::F16>,
        0x54 => image_sample_c_d_cl_g16<Compare = true, Gradients = Gradients::F16, Lod = true>,
        0x55 => image_sample_d_cl_o_g16<Offset = true, Gradients = Gradients::F16, Lod = true>,
        0x56 => image_sample_c_d_cl_o_g16<Offset = true, Compare = true, Gradients = Gradients::F16, Lod = true>,
        0x5f => image_sample_d_cl_g16<Gradients = Gradients::F16, Lod = true>,
    }
} }
