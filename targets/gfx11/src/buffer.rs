//! Buffers, untyped and typed.

isa_core::part! { buffer {
    format BufferWord<Access, Values, Tfe: bool> {
        use VectorAccess<Access>;
        use Policy<Access>;
        use ReadsExec;
        0..12 => offset: u12 = 0,
        32..40 => vaddr: read VectorOrOff given(offen + idxen),
        if (!Access.Reads) { 40..48 => vdata: write Vgpr<_> given(Values.count + tfe) }
        else if (Access.Writes) { 40..48 => vdata: update Vgpr<_> given(Values.count + tfe) }
        else { 40..48 => vdata: read Vgpr<Values.count> }
        // With `tfe`, the access writes its data or its failure, and leaves the rest.
        if (Access == LoadPart) { keeps vdata; } else if (Tfe) { keeps vdata if (tfe == 1); }
        0b00 ++ 48..53 => rsrc: read Loadable<4> except(NULL),
        if (Tfe) {
            /// Writes one more register, which says whether the access failed.
            53 => tfe: bool,
        }
        /// The address has a byte offset.
        54 => offen: bool,
        /// The address has an index, before any offset.
        55 => idxen: bool,
        56..64 ++ 0b00 => soffset: read Source<ScalarOnly<B32>>,
        .. => ignored,
        syntax "{mnemonic} {vdata}, {vaddr}, {rsrc}, {soffset}"
            any(format idxen(" idxen") offen(" offen") [" offset:{offset}"] policy tfe(" tfe"));
    }

    format Untyped { 18..26 => opcode, 26..32 => 0b111000 }

    /// An access to a buffer.
    format Buffer<Access, Values>: 64 {
        use BufferWord<Access, Values, Tfe = (Access.Writes && !Access.Atomic)>;
        use Untyped;
        text format = "";
    }

    /// An access to a buffer, in a format that the instruction gives.
    format Tbuffer<Access, Values>: 64 {
        use BufferWord<Access, Values, Tfe = false>;
        15..19 => opcode,
        /// How the elements are stored.
        19..26 => format: FormatOperand = 1,
        26..32 => 0b111010,
        text format = [" format:{format}"];
    }

    /// The invalidation of a cache.
    format BufferControl: 64 {
        is unit = Unit::VectorMemory;
        is class = Class::CacheControl;
        use ReadsExec;
        use Untyped;
        .. => ignored,
        syntax "{mnemonic}";
        is has_side_effect;
    }

    BufferControl {
        0x2b => buffer_gl0_inv,
        0x2c => buffer_gl1_inv,
    }

    BufferAtomic {
        0x37 => buffer_atomic_csub_u32<B32> alias buffer_atomic_csub,
        0x50 => buffer_atomic_cmpswap_f32<B64> alias buffer_atomic_fcmpswap { keeps vdata; },
        0x51 => buffer_atomic_min_f32<B32> alias buffer_atomic_fmin,
        0x52 => buffer_atomic_max_f32<B32> alias buffer_atomic_fmax,
    }
} }
