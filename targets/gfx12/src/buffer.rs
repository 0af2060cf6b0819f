//! Buffers, untyped and typed.

isa_core::part! { buffer {
    format BufferWord<Access, Values, Tfe: bool> {
        use VectorAccess<Access>;
        use Policy<Access>;
        use ReadsExec;
        0..7 => soffset: read Sdst<1>,
        if (Tfe) {
            /// Writes one more register, which says whether the access failed.
            22 => tfe: bool,
        }
        26..32 => 0b110001,
        if (!Access.Reads) { 32..40 => vdata: write Vgpr<_> given(Values.count + tfe) }
        else if (Access.Writes) { 32..40 => vdata: update Vgpr<_> given(Values.count + tfe) }
        else { 32..40 => vdata: read Vgpr<Values.count> }
        // With `tfe`, the access writes its data or its failure, and leaves the rest.
        if (Access == LoadPart) { keeps vdata; } else if (Tfe) { keeps vdata if (tfe == 1); }
        41..48 => rsrc: read Loadable<4> except(NULL),
        /// The address has a byte offset.
        62 => offen: bool,
        /// The address has an index, before any offset.
        63 => idxen: bool,
        64..72 => vaddr: read VectorOrOff given(offen + idxen),
        72..96 => offset: i24 = 0,
        .. => reserved,
        rule (offset >= 0) "a buffer's offset cannot be negative";
        syntax "{mnemonic} {vdata}, {vaddr}, {rsrc}, {soffset}"
            any(format idxen(" idxen") offen(" offen") [" offset:{offset}"] policy tfe(" tfe"));
    }

    /// An access to a buffer.
    format Buffer<Access, Values>: 96 {
        use BufferWord<Access, Values, Tfe = (Access.Writes && !Access.Atomic)>;
        14..22 => opcode,
        55..62 => unused_format: u7 unused = 1,
        text format = "";
    }

    /// An access to a buffer, in a format that the instruction gives.
    format Tbuffer<Access, Values>: 96 {
        use BufferWord<Access, Values, Tfe = false>;
        14..18 => opcode,
        18..22 => 0b1000,
        /// How the elements are stored.
        55..62 => format: FormatOperand = 1,
        text format = [" format:{format}"];
    }

    BufferAtomic {
        0x37 => buffer_atomic_sub_clamp_u32<B32> alias buffer_atomic_csub alias buffer_atomic_csub_u32,
        0x50 => buffer_atomic_cond_sub_u32<B32>,
        0x51 => buffer_atomic_min_num_f32<B32> alias buffer_atomic_fmin alias buffer_atomic_min_f32,
        0x52 => buffer_atomic_max_num_f32<B32> alias buffer_atomic_fmax alias buffer_atomic_max_f32,
        0x5a => buffer_atomic_pk_add_bf16<B32>,
    }
} }
