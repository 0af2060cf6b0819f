//! Surfaces.

isa_core::part! { #[doc(hidden)] pub nvidia_surface {
    /// The shape of a surface.
    modifier SurfaceDimension: 3 {
        D1 "1D", Buffer "1D_BUFFER", Array1d "1D_ARRAY", D2 "2D", Array2d "2D_ARRAY", D3 "3D",
    }

    /// What an access outside a surface does: nothing, clamp, or trap.
    modifier OutOfBounds: 2 { Ignore "IGN", #[default] Nearest "NEAR", Trap "TRAP" }

    /// The channels of a formatted access.
    modifier SurfaceChannels: 4 { R = 1, Rg = 3 "RG", #[default] Rgba = 15 "RGBA" }

    /// The type of an atomic on a surface.
    modifier SurfaceAtomicType: 3 {
        #[default] U32, S32, U64, F32 "F32.FTZ.RN", F16x2 "F16x2.RN", S64, Sd32 "SD32", Sd64 "SD64",
    }

    format SurfacePlace<By: HandleKind, HasResult: bool = true> {
        use Handle<By, UReg<1>, HasResult>;
        is unit = Unit::Surface;
        if (By == HandleKind::Bindless || By == HandleKind::Both) {
            64..72 => handle: read Reg<1> except(RZ),
            text handle = ", {handle}";
        }
        text indexed = "";
        absent uniform_index;
        #[on(blackwell)] {
            use UniformParts<By, UReg<1>>;
            if (By == HandleKind::Uniform) { text handle = uniforms; } else { text handle = ", {handle}" uniforms; }
        }
        61..64 => dimension: SurfaceDimension,
        24..32 => coordinates: read Reg<_> except(RZ) given(widths::coordinates(dimension, uniform_index)),
    }

    format Surface<By: HandleKind, HasResult: bool = true, Writes: bool = true> {
        use SurfacePlace<By, HasResult>; use Evicted; use Ordered<Writes>;
        /// What an access outside the surface does.
        59..61 => out_of_bounds: OutOfBounds,
        text bounds = [".{out_of_bounds}"] " ";
    }

    format ByteAddressed {
        /// Counts the first coordinate in bytes.
        72 => byte_address: bool,
        text start = head ".D" byte_address(".BA") ".{dimension}" indexed;
    }

    // `Result` and `Data` are `Reg<_>` or `none`.
    format Texels<Formatted: bool, Result = none, Data = none> {
        if (Formatted) {
            /// The channels.
            72..76 => surface_channels: SurfaceChannels,
            16..24 => d: write Result given(surface_channels.count_ones() as i64),
            32..40 => data: read Data given(surface_channels.count_ones() as i64),
            text kind = head ".P.{dimension}" indexed eviction order [".{surface_channels}"] bounds;
        } else {
            use ByteAddressed; use Sized;
            16..24 => d: write Result given(widths::access(size)),
            32..40 => data: read Data given(widths::access(size)),
            text kind = start eviction size order bounds;
        }
    }

    /// Loads from a surface: converted texels, or raw data.
    format SuldForm<By: HandleKind, Formatted: bool>: 128 {
        use Surface<By, Writes = false>; use Resident; use Texels<Formatted, Result = Reg<_>>;
        syntax kind status "{d}, [{coordinates}]" handle;
        is loads;
    }
    family Suld<Formatted: bool = false> {
        #[not(blackwell)] SuldForm<HandleKind::Bound, Formatted> + 0x400,
        SuldForm<HandleKind::Uniform, Formatted> + 0x800,
        #[not(blackwell)] SuldForm<HandleKind::Split, Formatted>,
        SuldForm<HandleKind::Bindless, Formatted> + 0x201,
        #[on(sm120)] SuldForm<HandleKind::Both, Formatted> + 0x801,
    }
    Suld { 0x797 => suld_p<Formatted = true> = "SULD", 0x799 => suld_d = "SULD" }

    /// Stores to a surface: converted texels, or raw data.
    format SustForm<By: HandleKind, Formatted: bool>: 128 {
        use Surface<By, HasResult = false>; use Texels<Formatted, Data = Reg<_>>;
        syntax kind "[{coordinates}], {data}" handle;
        is stores;
    }
    family Sust<Formatted: bool = false> {
        #[not(blackwell)] SustForm<HandleKind::Bound, Formatted> + 0x400,
        SustForm<HandleKind::Uniform, Formatted> + 0x800,
        #[not(blackwell)] SustForm<HandleKind::Split, Formatted>,
        SustForm<HandleKind::Bindless, Formatted> + 0x201,
        #[on(sm120)] SustForm<HandleKind::Both, Formatted> + 0x801,
    }
    Sust { 0x79b => sust_p<Formatted = true> = "SUST", 0x79d => sust_d = "SUST" }

    /// An atomic operation on a surface, with or without a result.
    format SuatomForm<By: HandleKind, Operations, HasResult: bool>: 128 {
        use Surface<By, HasResult>; use ByteAddressed;
        87..91 => operation: Operations,
        /// The type.
        73..76 => surface_type: SurfaceAtomicType,
        32..40 => data: read Reg<_> given(widths::surface_atomic(surface_type)),
        if (HasResult) {
            use Resident;
            16..24 => d: write Reg<_> given(widths::surface_atomic(surface_type)),
            text result = status "{d}, ";
        } else {
            text result = "";
        }
        syntax start ".{operation}" eviction [".{surface_type}"] order bounds result "[{coordinates}], {data}" handle;
        is loads; is stores;
    }
    family Suatom<Operations, HasResult: bool = true> {
        #[not(blackwell)] SuatomForm<HandleKind::Bound, Operations, HasResult> + 0x200,
        SuatomForm<HandleKind::Uniform, Operations, HasResult> + 0xc00,
        #[not(blackwell)] SuatomForm<HandleKind::Split, Operations, HasResult> + 0x400,
        SuatomForm<HandleKind::Bindless, Operations, HasResult> + 1,
        #[on(sm120)] SuatomForm<HandleKind::Both, Operations, HasResult> + 0xc01,
    }
    Suatom { 0x393 => suatom<Atomic except(SafeAdd)> = "SUATOM", 0x39f => sured<Reducing, HasResult = false> = "SURED" }

    /// Compare and swap on a surface. `data` is the expected value, and then the new one.
    format SuatomCasForm<By: HandleKind>: 128 {
        use Surface<By>; use ByteAddressed; use Resident;
        /// The type.
        73..76 => atomic_type: AtomicType only(U32, S32, U64) = 0,
        16..24 => d: write Reg<_> given(widths::atomic(atomic_type)),
        32..40 => data: read Reg<_> given(2 * widths::atomic(atomic_type)),
        text type = [".{atomic_type}"];
        #[on(sm8x)] text type = (atomic_type = AtomicType::U64 => ".U64" | [".{atomic_type}"]);
        syntax start ".CAS" eviction type order bounds status "{d}, [{coordinates}], {data}" handle;
        is loads; is stores;
    }
    family SuatomCas {
        #[not(blackwell)] SuatomCasForm<HandleKind::Bound> + 0x200,
        SuatomCasForm<HandleKind::Uniform> + 0xc00,
        #[not(blackwell)] SuatomCasForm<HandleKind::Split> + 0x400,
        SuatomCasForm<HandleKind::Bindless> + 1,
        #[on(sm120)] SuatomCasForm<HandleKind::Both> + 0xc01,
    }
    SuatomCas { 0x395 => suatom_cas = "SUATOM" }

    /// Whether a place in a surface is compressed.
    format SuqueryForm<By: HandleKind>: 128 {
        use SurfacePlace<By>; use ByteAddressed; use Resident; use D;
        syntax head byte_address(".BA") ".{dimension}" indexed " " status "{d}, [{coordinates}], COMP_STATUS" handle;
        is loads;
    }
    family Suquery {
        #[not(blackwell)] SuqueryForm<HandleKind::Bound> + 0x400,
        SuqueryForm<HandleKind::Uniform> + 0x800,
        #[not(blackwell)] SuqueryForm<HandleKind::Split>,
        SuqueryForm<HandleKind::Bindless> + 0x200,
        #[on(sm120)] SuqueryForm<HandleKind::Both> + 0x600,
    }
    Suquery { #[not(sm80)] 0x7b3 => suquery = "SUQUERY" }
} }
