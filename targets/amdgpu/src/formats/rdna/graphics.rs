//! Interpolation, parameter loads and exports.

isa_core::part! { #[doc(hidden)] pub rdna_graphics {
    let Interpolated<T> = Signed<Like<T, Abs = none>, Source<VectorOnly<T>>, Bits = 10>;

    /// A step of the interpolation of an attribute.
    format Vinterp<D, A, C>: 64 {
        is unit = Unit::Vector;
        use ReadsExec;
        reads M0;
        shared 11..15 "`op_sel` contradicts a `.l` or `.h`";
        0..8 ++ 14 => vdst: write Register<D, HalfBit::Own>,
        if (D.Half) { keeps vdst; }
        /// How many exports may still be outstanding.
        8..11 => wait_exp: u3 = 0,
        if (A.Half) { 11..15 => op_sel: [u1; 4] = 0 }
        15 => clamp: bool,
        16..21 => opcode,
        21..24 | 59..61 => ignored,
        24..32 => 0xcd,
        32..41 ++ 11 ++ 61 ++ 0b0 => src0: read Interpolated<A>,
        41..50 ++ 12 ++ 62 ++ 0b0 => src1: read Interpolated<F32>,
        50..59 ++ 13 ++ 63 ++ 0b0 => src2: read Interpolated<C>,
        .. => reserved,
        syntax "{mnemonic} {vdst}, {src0}, {src1}, {src2}"
            any(clamp(" clamp") [" op_sel:{op_sel}"] (" wait_exp:{wait_exp}" | input ""));
    }

    /// A load of an attribute, or of the word that `m0` points at.
    format Dsdir<Attribute: bool>: 32 {
        is unit = Unit::Attribute;
        is queue = Queue::Attribute;
        use ReadsExec;
        reads M0;
        0..8 => vdst: write Vgpr,
        if (Attribute) { 8..10 => channel: Channel, 10..16 => attribute: u6 }
        /// How many vector ALU results may still be outstanding.
        16..20 => wait_va_vdst: u4 = 0,
        20..22 => opcode,
        #[on(gfx11)] text waits = (" wait_vdst:{wait_va_vdst}" | input "");
        #[on(gfx12)] {
            /// Whether a memory instruction may still have to read its sources.
            23 => wait_vm_vsrc: u1 = 0,
            text waits = any((" wait_va_vdst:{wait_va_vdst}" | input "") (" wait_vm_vsrc:{wait_vm_vsrc}" | input ""));
        }
        24..32 => 0xce,
        .. => ignored,
        rule (attribute <= 32) "the last attribute is 32";
        syntax "{mnemonic} {vdst}" glued(", attr{attribute}") ".{channel}" waits;
        is loads;
    }

    /// Where an export goes.
    modifier ExportTarget: 6 {
        for n in 0..8 { "Mrt{n}" "mrt{n}" },
        Mrtz "mrtz",
        for n in 0..5 { "Pos{n}" = (12 + n) "pos{n}" },
        Prim = 20 "prim",
        for n in 0..2 { "DualSrcBlend{n}" "dual_src_blend{n}" },
    }

    /// An export of up to four values.
    format Export: 64 {
        use ReadsExec;
        4..10 => target: ExportTarget,
        is unit = Unit::Export;
        is queue = Queue::PixelExport;
        is queue = Queue::PositionExport if (target >= ExportTarget::Pos0 && target <= ExportTarget::Prim);
        /// This is the last export of its kind.
        11 => done: bool,
        /// `m0` gives the row.
        13 => row_en: bool,
        reads M0 if (row_en == 1);
        26..32 => opcode,
        32..40 ++ 0 => src0: read Optional,
        40..48 ++ 1 => src1: read Optional,
        48..56 ++ 2 => src2: read Optional,
        56..64 ++ 3 => src3: read Optional,
        .. => ignored,
        syntax "{mnemonic} {target} {src0}, {src1}, {src2}, {src3}" any(done(" done") row_en(" row_en"));
        is has_side_effect;
    }

    Vinterp {
        0 => v_interp_p10_f32<F32, F32, F32>,
        1 => v_interp_p2_f32<F32, F32, F32> alias v_interp_p2_new_f32,
        2 => v_interp_p10_f16_f32<F32, F16, F16>,
        3 => v_interp_p2_f16_f32<F16, F16, F32>,
        4 => v_interp_p10_rtz_f16_f32<F32, F16, F16>,
        5 => v_interp_p2_rtz_f16_f32<F16, F16, F32>,
    }
} }
