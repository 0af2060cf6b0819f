//! Reads of textures.
//!
//! A result fills `d` with up to two channels, and `d_high` with the rest. `a` holds coordinates and `b` what else the
//! modifiers need: a handle, a level of detail, offsets, and a depth or a sample. Fields that a form lacks count as 0.
//! On sm_120a, the modifiers that start with `U` take those from a uniform register.

isa_core::part! { sampling {
    /// The level of detail: computed, zero, biased, given, or clamped.
    modifier Lod: 4 {
        #[default] Auto "AUTO", Lz "LZ", Lb "LB", Ll "LL", Lc "LC", LbLc "LB.LC",
        #[on(sm120)] { Ulb = 6 "ULB", Ull "ULL", Ulc "ULC", UlbLc "ULB.LC", LbUlc "LB.ULC" }
    }

    /// The level of a texel that is loaded: zero, or given.
    modifier Level: 2 { #[default] Lz "LZ", Ll "LL", #[on(sm120)] Ull "ULL" }

    /// Whether an offset is added to the coordinates.
    modifier TexelOffset: 2 { #[default] None "NOAOFFI", Given "AOFFI", #[on(sm120)] Uniform "UAOFFI" }

    /// The same for four texels, which may each have their own.
    modifier GatherOffset: 2 { #[default] None "NOAOFFI", Given "AOFFI", Each "PTP", #[on(sm120)] Uniform "UAOFFI" }

    /// How derivatives are found: as usual, as if the quad were not divergent, as if it were, or along x and y.
    modifier Derivatives: 2 { #[default] Usual "DV", Ndv "NDV", #[on(sm100)] Fdv = 2 "FDV", #[on(sm120)] Dxy = 3 "DXY" }

    /// Whether one sample of a texel is loaded.
    modifier Sample: 2 { #[default] None "NOMS", Given "MS", #[on(sm120)] Uniform "UMS" }

    /// Whether the level of detail is clamped.
    modifier LodClamp: 2 { #[default] None "NOLC", Given "LC", #[on(sm120)] Uniform "ULC" }

    format Texture<By: HandleKind, HasValues: bool, WithUniform: bool, HandleWords = 2> {
        absent uniform_index;
        use Op<WithUniform = WithUniform>; use UniformParts<By, UReg<HandleWords> except(URZ), HasValues>;
        64..72 => d_high: write Reg<_> given(widths::high_texels(channels, texel_type)),
        16..24 => d: write Reg<_> given(widths::low_texels(channels, texel_type)),
        absent texel_type;
        /// The channels that are wanted.
        72..76 => channels: u4 = 15,
        keeps d_high if (channels.count_ones() <= 2);
        /// Lets helper threads go on.
        90 => no_dependency: bool,
        if (By == HandleKind::Uniform) { text bindless = ""; } else { text bindless = ".B"; builder "_bindless"; }
        text nodep = no_dependency(".NODEP");
        is unit = Unit::Texture;
        is isa_class = IsaClass::Descriptors;
        is loads;
    }

    format Sampled<
        By: HandleKind, Dimensions, HasValues: bool = true, WithUniform: bool = true, HandleInB: bool = true,
        HandleWords = 2, InThread: bool = (By != HandleKind::Uniform),
    > {
        use Texture<By, HasValues, WithUniform, HandleWords>;
        absent scalar, texel_offset, gather_offset, lod, level, sample, depth_compare;
        24..32 => a: read Reg<_> except(RZ) given(widths::blackwell_texture(
            dimension - 4 * uniform_index * (dimension / 4), lod + 3 * (level == 1) as i64,
            InThread + (texel_offset == 1) + gather_offset % 3 + (sample == 1) + depth_compare, scalar).0),
        32..40 => b: read Reg<_> given(widths::blackwell_texture(
            dimension - 4 * uniform_index * (dimension / 4), lod + 3 * (level == 1) as i64,
            InThread + (texel_offset == 1) + gather_offset % 3 + (sample == 1) + depth_compare, scalar).1),
        61..64 => dimension: Dimensions,
        text b = (input ", {b}" | b = RZ => "" | ", {b}");
        if (HandleInB && InThread) { when (b != RZ) "with `.B`, `b` cannot be `RZ`"; }
        text status = "";
        text rest = nodep " " status "{d_high}, {d}, {a}" b uniforms ", {dimension}" [", {channels:#x}"];
    }

    format Fetched<By: HandleKind, Dimensions, WithUniform: bool = true, HandleInB: bool = true, HandleWords = 2> {
        use Sampled<By, Dimensions, true, WithUniform, HandleInB, HandleWords>; use Resident; use Evicted;
        /// The type of the result.
        79..81 => texel_type: TexelType,
        text type = bindless [".{texel_type}"];
    }

    format TexelShift {
        /// An offset from `b`.
        56..58 => texel_offset: TexelOffset,
        text aoffi = [".{texel_offset}"] indexed;
    }

    format Derived<Kinds = Derivatives> {
        /// How derivatives are found.
        76..78 => derivatives: Kinds = 0,
    }

    /// Samples a texture.
    format TexForm<By: HandleKind>: 128 {
        use Fetched<By, Dimension, WithUniform = (By != HandleKind::Both)>;
        use Scalar; use DepthCompare; use TexelShift; use Derived;
        /// The level of detail.
        59 ++ 87..90 => lod: Lod,
        syntax start type [".{lod}"] aoffi depth_compare(".DC") eviction [".{derivatives}"] rest;
    }
    family Tex {
        TexForm<HandleKind::Uniform> + 0xc00,
        TexForm<HandleKind::Bindless> + 0xa01,
        #[on(sm120)] TexForm<HandleKind::Both> + 1,
    }
    Tex { 0x360 => tex = "TEX" }

    /// Gathers one channel of four texels.
    format Tld4Form<By: HandleKind>: 128 {
        use Fetched<By, Dimension only(D2, Cube, Array2d, ArrayCube)>; use Scalar; use DepthCompare;
        87..89 => channel: Channel,
        /// Offsets from `b`.
        76..78 => gather_offset: GatherOffset,
        syntax start ".{channel}" type [".{gather_offset}"] indexed depth_compare(".DC") eviction rest;
    }
    family Tld4 {
        Tld4Form<HandleKind::Uniform> + 0x200,
        Tld4Form<HandleKind::Bindless> + 1,
        #[on(sm120)] Tld4Form<HandleKind::Both> + 0x201,
    }
    Tld4 { 0xd63 => tld4 = "TLD4" }

    /// Loads a texel without filtering.
    format TldForm<By: HandleKind>: 128 {
        use Fetched<By, Dimension except(Cube, ArrayCube), HandleWords = on(sm120: 1, _: 2)>;
        use Scalar; use TexelShift;
        /// The level of detail.
        87..89 => level: Level,
        /// Clamps the coordinates.
        76 => clamped: bool,
        /// A sample index from `b`.
        77..79 => sample: Sample,
        syntax start type ".{level}" aoffi eviction [".{sample}"] clamped(".CL") rest;
    }
    family Tld {
        TldForm<HandleKind::Uniform> + 0x200,
        TldForm<HandleKind::Bindless> + 1,
        #[on(sm120)] TldForm<HandleKind::Both> + 0x201,
    }
    Tld { 0xd66 => tld = "TLD" }

    /// Gives the level of detail that sampling would use.
    format TmmlForm<By: HandleKind>: 128 {
        use Sampled<By, Dimension, HasValues = false, WithUniform = (By != HandleKind::Bindless)>;
        use Derived<on(sm100: Derivatives except(Fdv), _: Derivatives)>;
        syntax head bindless ".LOD" [".{derivatives}"] rest;
    }
    family Tmml {
        TmmlForm<HandleKind::Uniform> + 0xc00,
        TmmlForm<HandleKind::Bindless> + 1,
        #[on(sm120)] TmmlForm<HandleKind::Both> + 0xc01,
    }
    Tmml { 0x369 => tmml = "TMML" }

    /// Samples a texture with derivatives from `b`.
    format TxdForm<By: HandleKind>: 128 {
        use Fetched<By, Dimension only(D1, D2, Array1d, Array2d), HandleInB = false>; use TexelShift;
        /// A clamp for the level of detail.
        87..89 => lod_clamp: LodClamp,
        24..32 => a: read Reg<_> except(RZ) given((By != HandleKind::Uniform) + widths::texture_coordinates(
            dimension - 4 * uniform_index * (dimension / 4), texel_offset == 1 || lod_clamp == 1)),
        32..40 => b: read Reg<_> given(2 + 2 * (dimension % 2)),
        text b = ", {b}";
        syntax head type [".{lod_clamp}"] aoffi eviction rest;
    }
    family Txd {
        TxdForm<HandleKind::Uniform> + 0x200,
        TxdForm<HandleKind::Bindless> + 1,
        #[on(sm120)] TxdForm<HandleKind::Both> + 0x201,
    }
    Txd { 0xd6c => txd = "TXD" }

    /// Reads a texture's header.
    format TxqForm<By: HandleKind>: 128 {
        use Texture<By, HasValues = false, WithUniform = (By != HandleKind::Bindless)>;
        62..64 => query: TextureQuery,
        24..32 => a: read Reg<_> except(RZ)
            given(1 + (By != HandleKind::Uniform && query != TextureQuery::TextureType)),
        if (By == HandleKind::Uniform) { text handle = uniforms ", 0x0"; } else { text handle = uniforms; }
        syntax head bindless nodep " {d_high}, {d}, {a}, {query}" handle ", {channels:#x}";
    }
    family Txq {
        TxqForm<HandleKind::Uniform> + 0xc00,
        TxqForm<HandleKind::Bindless> + 1,
        #[on(sm120)] TxqForm<HandleKind::Both> + 0xc01,
    }
    Txq { 0x36f => txq = "TXQ" }
} }
