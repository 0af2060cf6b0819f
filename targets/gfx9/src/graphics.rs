//! Interpolation and exports, which end with gfx908.

isa_core::part! { graphics {
    /// Which of a triangle's values `v_interp_mov_f32` reads.
    modifier Vertex: 2 { P10 "p10", P20 "p20", P0 "p0" }

    format Attribute<NumberAt, ChannelAt> {
        use ByM0;
        NumberAt..(NumberAt + 6) => attribute: u6,
        ChannelAt..(ChannelAt + 2) => channel: Channel,
        rule (attribute <= 32) "the last attribute is 32";
        text attribute = glued(", attr{attribute}") ".{channel}";
    }

    /// A step of the interpolation of an attribute.
    format Vintrp<Moves: bool, Writes: Write>: 32 {
        is unit = Unit::Vector;
        use ReadsExec;
        use Attribute<NumberAt = 10, ChannelAt = 8>;
        if (Moves) {
            0..8 => src0: Vertex | u8 only(3..256),
            rule (src0 < 3) "the parameter is `p10`, `p20` or `p0`";
            text source = (output if (src0 > 2) => "invalid_param_{src0}" | "{src0}");
        } else { 0..8 => src0: read Vgpr, text source = "{src0}"; }
        16..18 => opcode,
        if (Writes == Write::Whole) { 18..26 => vdst: write Vgpr } else { 18..26 => vdst: update Vgpr }
        26..32 => 0b110101,
        syntax "{mnemonic} {vdst}, " source attribute;
    }

    /// A step of the interpolation of an attribute, with modifiers.
    format Vop3Interp<C, With, Moves: bool = false, High: bool = false, OpSel: bool = false>: 64 {
        use Vop3Word<F32, With, OpSelLength = if(OpSel: 4, _: 0)>;
        use Attribute<NumberAt = 32, ChannelAt = 38>;
        if (High) {
            /// Reads the high half of the attribute.
            40 => high: bool,
        }
        if (Moves) { 41..50 => src0: Vertex }
        else { 41..50 ++ 0b0 ++ 62 ++ 9 => src0: read SignedSource<VectorOnly<F32>> }
        rule (op_sel & 2 == 0) "`high` chooses the half of the attribute, not `op_sel`";
        50..59 ++ 0b0 ++ 63 ++ 10 => src2: read SignedSource<C>,
        syntax "{mnemonic} {vdst}, {src0}" attribute ", {src2}"
            any(high(" high") clamp(" clamp") ["{omod}"] [" op_sel:{op_sel}"]);
    }

    family Interpolate<Moves: bool = false, Writes: Write = Write::Whole> {
        Vintrp<Moves, Writes> "_e32",
        Vop3Interp<none, Scales<Writes = Writes>, Moves> + 0x270 "_e64",
    }
    family InterpolateHalf<C, With, OpSel: bool = false> { Vop3Interp<C, With, High = true, OpSel = OpSel> | "_e64" }

    #[on(gcn)]
    Interpolate {
        0 => v_interp_p1_f32,
        1 => v_interp_p2_f32<Writes = Write::Update>,
        2 => v_interp_mov_f32<Moves = true>,
    }

    #[on(gcn)]
    InterpolateHalf {
        0x274 => v_interp_p1ll_f16<none, Scales>,
        0x275 => v_interp_p1lv_f16<VectorOnly<F16>, Scales>,
        #[on(gfx8)] 0x276 => v_interp_p2_f16<VectorOnly<F32>, Clamps>,
        #[on(gfx9)] {
            0x276 => v_interp_p2_legacy_f16<VectorOnly<F32>, Clamps>,
            0x277 => v_interp_p2_f16<VectorOnly<F32>, Clamps<Writes = Write::Part>, OpSel = true>,
        }
    }

    /// Where an export goes.
    modifier ExportTarget: 6 {
        for n in 0..8 { "Mrt{n}" "mrt{n}" },
        Mrtz "mrtz", Null "null",
        for n in 0..4 { "Pos{n}" = (12 + n) "pos{n}" },
        for n in 0..32 { "Param{n}" = (32 + n) "param{n}" },
    }

    /// An export of up to four values. Compressed, each register holds two, and is named twice.
    format Export<Compressed: bool>: 64 {
        use ReadsExec;
        4..10 => target: ExportTarget,
        is unit = Unit::Export;
        is queue = Queue::PixelExport;
        is queue = Queue::PositionExport if (target >= ExportTarget::Pos0);
        is queue = Queue::ParameterExport if (target >= ExportTarget::Param0);
        10 => Compressed,
        /// This is the last export of its kind.
        11 => done: bool,
        /// `exec` says which pixels are valid.
        12 => vm: bool,
        26..32 => opcode,
        32..40 ++ 0 => src0: read Optional,
        if (Compressed) {
            shared 32..48 "a compressed export names each register twice";
            32..40 ++ 1 => src1: read Optional,
            40..48 ++ 2 => src2: read Optional,
            40..48 ++ 3 => src3: read Optional,
            rule (src0 == src1 && src2 == src3) "a compressed export names each register twice";
            builder "_compr";
            text compr = " compr";
        } else {
            40..48 ++ 1 => src1: read Optional,
            48..56 ++ 2 => src2: read Optional,
            56..64 ++ 3 => src3: read Optional,
            text compr = "";
        }
        .. => ignored,
        syntax "{mnemonic} {target} {src0}, {src1}, {src2}, {src3}" any(done(" done") compr vm(" vm"));
        is has_side_effect;
    }

    #[on(gcn)]
    Export { 0b110001 => exp<Compressed = false>, 0b110001 => exp<Compressed = true> }
} }
