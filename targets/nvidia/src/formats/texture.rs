//! What textures and surfaces have on every chip.

isa_core::part! { #[doc(hidden)] pub nvidia_texture {
    /// The shape of a texture.
    modifier Dimension: 3 {
        D1 "1D", D2 "2D", D3 "3D", Cube "CUBE", Array1d "ARRAY_1D", Array2d "ARRAY_2D", ArrayCube = 7 "ARRAY_CUBE",
    }

    /// The type of a texture's result.
    modifier TexelType: 2 { #[default] F32, F16Rn "F16.RN", F16Rz "F16.RZ" }

    /// A texture or surface whose handle is at a word of a constant bank.
    #[not(blackwell)]
    layout BoundHandle: 19 { 14..19 => bank: u5, 0..14 => word: u14, syntax "{bank:#x}, {word:#x}"; }

    /// A texture or surface whose handle is in a constant bank, with its index in two parts.
    #[not(blackwell)]
    layout SplitHandle: 19 {
        14..19 => bank: u5,
        0..6 => first: u6,
        6..14 => second: u8,
        syntax "{bank:#x}, {first:#x}, {second:#x}";
    }

    /// Where an instruction finds the handle of its texture or surface.
    enum HandleKind {
        /// In a constant bank, at a `BoundHandle`.
        Bound,
        /// In uniform registers.
        Uniform,
        /// In a constant bank, at a `SplitHandle`.
        Split,
        /// In the thread's registers.
        Bindless,
        /// In both of those.
        Both,
    }

    format Handle<By: HandleKind, Uniforms, HasResult: bool = true> {
        use Op<WithUniform = (By == HandleKind::Uniform || By == HandleKind::Both), WriteBarrier = HasResult>;
        is isa_class = IsaClass::Descriptors;
        #[not(blackwell)]
        if (By == HandleKind::Bound) { 40..59 => handle: BoundHandle, text handle = ", {handle}"; }
        #[not(blackwell)]
        if (By == HandleKind::Uniform) {
            40..46 => handle: read Uniforms,
            /// An offset from the handle.
            46..54 => handle_offset: u8 = 0,
            text handle = ", {handle}, {handle_offset:#x}";
        }
        #[not(blackwell)]
        if (By == HandleKind::Split) { 40..59 => handle: SplitHandle, text handle = ", {handle}"; }
        is unit = Unit::Texture;
    }

    // The uniform registers of Blackwell's forms: a handle, and on sm_120a the values that the warp shares.
    #[on(blackwell)]
    format UniformParts<By: HandleKind, Uniforms, HasValues: bool = true> {
        if (By == HandleKind::Uniform) { 40..48 => handle: read Uniforms, text first = ", {handle}"; }
        if (By == HandleKind::Bindless) { text first = ""; }
        if (By == HandleKind::Both) {
            /// A second part of the handle.
            40..48 => uniform_handle: read Uniforms named,
            text first = ", {uniform_handle}";
        }
        text uniforms = first;
        text indexed = "";
        #[on(sm100)] if (HasValues) { 48..56 => URZ }
        #[on(sm120)]
        if (HasValues) {
            /// What the modifiers that start with `U` need.
            48..56 => uniform_values: read UReg<1> = URZ,
            /// Takes the index of an array from there.
            58 => uniform_index: bool,
            text indexed = uniform_index(".UAI");
            if (By == HandleKind::Both) { text uniforms = first ", {uniform_values}"; }
            else { text uniforms = first [", {uniform_values}"]; }
        }
    }

    format Resident {
        /// Gets whether the texels are resident.
        81..84 => p: write Pred = PT,
        text status = ["{p}, "];
    }

    format Scalar {
        /// Splits the sources evenly between `a` and `b`.
        60 => scalar: bool,
        text start = head scalar(".SCR");
    }

    format DepthCompare {
        /// Compares with a depth from `b`.
        78 => depth_compare: bool,
    }

    /// A channel of a texel.
    modifier Channel: 2 { R, G, B, A }

    /// What is asked about a texture.
    modifier TextureQuery: 2 {
        Dimension "TEX_HEADER_DIMENSION", TextureType "TEX_HEADER_TEXTURE_TYPE", SamplerPos "TEX_HEADER_SAMPLER_POS",
    }

    /// Invalidates cached texture headers.
    format Cctlt<ByUniform: bool = false, All: bool = false>: 128 {
        use Op<WithUniform = ByUniform, WriteBarrier = false, ReadBarrier = (!All)>;
        if (All) { 85..87 => 2, syntax head ".IVALL"; } else { 85..87 => 1, syntax head ".IVTH {handle}"; }
        is unit = Unit::Texture;
        is has_side_effect;
    }
    Cctlt {
        0x391 => cctlt_ivth = "CCTLT" { 32..40 => handle: read Reg<1> except(RZ) },
        #[not(blackwell)] 0xb91 => cctlt_ivth = "CCTLT" { 40..59 => handle: BoundHandle },
        0xd91 => cctlt_ivth<ByUniform = true> = "CCTLT" { 32..40 => handle: read UReg<1> except(URZ) },
        0x391 => cctlt_ivall<All = true> = "CCTLT",
    }
} }
