//! Reads of textures before Blackwell, which declares its own.
//!
//! A result fills `d` with up to two channels, and `d_high` with the rest. `a` holds coordinates and `b` what else the
//! modifiers need: a handle, a level of detail, offsets, and a depth or a sample. Fields that a form lacks count as 0.

isa_core::part! { #[doc(hidden)] pub nvidia_sampling {
    /// The level of detail: computed, zero, biased, given, or clamped.
    modifier Lod: 3 { #[default] Auto "AUTO", Lz "LZ", Lb "LB", Ll "LL", Lc "LC", LbLc "LB.LC", LcFdv "LC.FDV" }

    format Texture<By: HandleKind> {
        use Handle<By, UReg<2> except(URZ)>;
        64..72 => d_high: write Reg<_> given(widths::high_texels(channels, texel_type)),
        16..24 => d: write Reg<_> given(widths::low_texels(channels, texel_type)),
        absent texel_type;
        59 => has_handle: bool view,
        /// The channels that are wanted.
        72..76 => channels: u4 = 15,
        keeps d_high if (channels.count_ones() <= 2);
        /// Lets helper threads go on.
        90 => no_dependency: bool,
        if (By == HandleKind::Bound) {
            /// Sets `.B`.
            59 => bindless: bool,
            text bindless = bindless(".B");
        } else if (By == HandleKind::Uniform) {
            text bindless = "";
        } else {
            59 => 1,
            text bindless = ".B";
        }
        if (By == HandleKind::Bindless) { builder "_bindless"; text handle = ""; }
        text nodep = no_dependency(".NODEP");
        is loads;
    }

    format Sampled<By: HandleKind, Dimensions, HandleInB: bool = true> {
        use Texture<By>;
        absent scalar, texel_offset, per_texel_offsets, lod;
        78 => last: bool view,
        24..32 => a: read Reg<_> except(RZ) given(widths::texture_sources(
            dimension, lod, has_handle + texel_offset + 2 * per_texel_offsets + last, scalar).0),
        32..40 => b: read Reg<_> given(widths::texture_sources(
            dimension, lod, has_handle + texel_offset + 2 * per_texel_offsets + last, scalar).1),
        61..64 => dimension: Dimensions,
        text b = (input ", {b}" | b = RZ => "" | ", {b}");
        if (HandleInB && By == HandleKind::Bound) { when (bindless == 0 || b != RZ) "with `.B`, `b` cannot be `RZ`"; }
        else if (HandleInB && By != HandleKind::Uniform) { when (b != RZ) "with `.B`, `b` cannot be `RZ`"; }
        text status = "";
        text rest = nodep " " status "{d_high}, {d}, {a}" b handle ", {dimension}" [", {channels:#x}"];
    }

    format Fetched<By: HandleKind, Dimensions, HandleInB: bool = true> {
        use Sampled<By, Dimensions, HandleInB>; use Resident; use Evicted;
        /// The type of the result.
        79..81 => texel_type: TexelType,
        /// Adds an offset from `b` to the coordinates.
        76 => texel_offset: bool,
        text type = bindless [".{texel_type}"];
        text aoffi = texel_offset(".AOFFI");
    }

    format NotDivergent {
        /// Treats the quad as not divergent.
        77 => ndv: bool,
    }

    format Detail {
        /// The level of detail.
        87..90 => lod: Lod,
    }

    /// Samples a texture.
    format TexForm<By: HandleKind>: 128 {
        use Fetched<By, Dimension>; use Scalar; use DepthCompare; use NotDivergent; use Detail;
        syntax start type [".{lod}"] aoffi depth_compare(".DC") eviction ndv(".NDV") rest;
    }
    family Tex {
        TexForm<HandleKind::Bound> + 0x800,
        TexForm<HandleKind::Uniform> + 0xc00,
        TexForm<HandleKind::Split> + 0x802,
        TexForm<HandleKind::Bindless> + 1,
    }
    Tex { 0x360 => tex = "TEX" }

    /// Gathers one channel of four texels.
    format Tld4Form<By: HandleKind>: 128 {
        use Fetched<By, Dimension only(D2, Cube, Array2d, ArrayCube)>; use Scalar; use DepthCompare;
        87..89 => channel: Channel,
        /// Takes an offset for each texel.
        77 => per_texel_offsets: bool,
        when (texel_offset + per_texel_offsets < 2) "`.AOFFI` and `.PTP` exclude each other";
        syntax start ".{channel}" type aoffi per_texel_offsets(".PTP") depth_compare(".DC") eviction rest;
    }
    family Tld4 {
        Tld4Form<HandleKind::Bound> + 0x800,
        Tld4Form<HandleKind::Uniform> + 0xc00,
        Tld4Form<HandleKind::Split> + 0x802,
        Tld4Form<HandleKind::Bindless> + 1,
    }
    Tld4 { 0x363 => tld4 = "TLD4" }

    /// Loads a texel without filtering.
    format TldForm<By: HandleKind>: 128 {
        use Fetched<By, Dimension except(Cube, ArrayCube)>; use Scalar;
        /// The level of detail.
        87..90 => lod: Lod only(Lz, Ll) = Lod::Lz,
        /// Clamps the coordinates.
        77 => clamped: bool,
        /// Takes a sample index from `b`.
        78 => multisample: bool,
        syntax start type ".{lod}" aoffi eviction multisample(".MS") clamped(".CL") rest;
    }
    family Tld {
        TldForm<HandleKind::Bound> + 0x800,
        TldForm<HandleKind::Uniform> + 0xc00,
        TldForm<HandleKind::Split> + 0x802,
        TldForm<HandleKind::Bindless> + 1,
    }
    Tld { 0x366 => tld = "TLD" }

    /// Gives the level of detail that sampling would use.
    format TmmlForm<By: HandleKind>: 128 {
        use Sampled<By, Dimension>; use NotDivergent;
        syntax head bindless ".LOD" ndv(".NDV") rest;
    }
    family Tmml {
        TmmlForm<HandleKind::Bound> + 0x800,
        TmmlForm<HandleKind::Uniform> + 0xc00,
        TmmlForm<HandleKind::Split> + 0x802,
        TmmlForm<HandleKind::Bindless> + 1,
    }
    Tmml { 0x369 => tmml = "TMML" }

    /// Samples a texture with derivatives from `b`.
    format TxdForm<By: HandleKind>: 128 {
        use Fetched<By, Dimension only(D1, D2, Array1d, Array2d), HandleInB = false>;
        /// Clamps the level of detail.
        87 => lod_clamp: bool,
        24..32 => a: read Reg<_> except(RZ)
            given(widths::texture_coordinates(dimension, texel_offset + lod_clamp > 0) + has_handle),
        32..40 => b: read Reg<_> given(2 + 2 * (dimension % 2)),
        text b = ", {b}";
        syntax head type lod_clamp(".LC") aoffi eviction rest;
    }
    family Txd {
        TxdForm<HandleKind::Bound> + 0x800,
        TxdForm<HandleKind::Uniform> + 0xc00,
        TxdForm<HandleKind::Split> + 0x802,
        TxdForm<HandleKind::Bindless> + 1,
    }
    Txd { 0x36c => txd = "TXD" }

    /// Reads a texture's header.
    format TxqForm<By: HandleKind>: 128 {
        use Texture<By>;
        62..64 => query: TextureQuery,
        24..32 => a: read Reg<_> except(RZ) given(1 + has_handle * (query != TextureQuery::TextureType) as i64),
        syntax head bindless nodep " {d_high}, {d}, {a}, {query}" handle ", {channels:#x}";
    }
    family Txq {
        TxqForm<HandleKind::Bound> + 0x800,
        TxqForm<HandleKind::Uniform> + 0xc00,
        TxqForm<HandleKind::Split> + 0x802,
        TxqForm<HandleKind::Bindless> + 1,
    }
    Txq { 0x36f => txq = "TXQ" }
} }
