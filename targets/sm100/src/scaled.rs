//! sm_120a's products of matrices whose blocks each have a scale.

isa_core::part! { scaled {
    #[on(sm120)] {
        // With a sparse A, its metadata and its scales are a pair of registers.
        format ScaledProduct<Sparse: bool> {
            use Op<Fixed>; use UniformCondition; use Scheduled<HasMetadata = true, MetadataAt = 51>;
            16..24 => d: write Reg<4>,
            24..32 ++ 122 ++ 109 ++ 72 ++ 73 => a: read Fragment<Negatable, KeepsA> given(4),
            32..40 ++ 123 ++ 109 ++ 63 ++ 62 => b: read Fragment<Negatable> given(2 << Sparse),
            64..72 => c: read Reg<4>,
            40..48 => a_scales: read Reg<(1 + Sparse)>,
            52..60 ++ 51 => b_scales: read Metadata,
            /// Which bytes and threads hold the scales. `URZ` is the first of each.
            60..63 ++ 73..78 => selectors: read UReg<1> = URZ,
            80 => (Sparse),
            if (Sparse) {
                48..50 => selector: u2,
                text start = head ".SF.SP";
                is sparse_product = SparseProduct::WarpFp8;
            } else {
                absent selector;
                text start = head ".SF";
            }
            text registers = " {d}, {a}, {b}, {c}" rest ", {a_scales}, {b_scales}, {selectors}" ", {selector:#x}";
            is isa_class = IsaClass::Specific;
            is unit = Unit::LargeMma;
        }

        /// A scaled product of floats of up to 8 bits.
        format ScaledQmma<Sparse: bool = false>: 128 {
            use ScaledProduct<Sparse>;
            78 ++ 82..84 => a_type: SmallFloat,
            79 ++ 84..86 => b_type: SmallFloat,
            if (Sparse) { text shape = ".16864"; } else { text shape = ".16832"; }
            syntax start shape ".F32.{a_type}.{b_type}.E8" registers;
        }
        ScaledQmma { 0x47a => qmma_sf = "QMMA", 0x47a => qmma_sf_sp<Sparse = true> = "QMMA" }

        /// The type of a scale.
        modifier ScaleType: 1 { #[default] E8, Ue4m3 "UE4M3" }

        /// A scaled product of floats of 4 bits.
        format Omma<Sparse: bool = false>: 128 {
            use ScaledProduct<Sparse>;
            /// The type of the scales.
            82 => scale_type: ScaleType,
            /// Gives each row four scales, and not two.
            !83 => four_scales: bool,
            if (Sparse) { is sparse_product = SparseProduct::WarpFp4; is isa_class = IsaClass::Exclusive; }
            if (Sparse) { text shape = ".168128"; } else { text shape = ".16864"; }
            syntax start shape ".F32.E2M1.E2M1.{scale_type}" four_scales(".4X") registers;
        }
        Omma { 0x47f => omma_sf = "OMMA", 0x47f => omma_sf_sp<Sparse = true> = "OMMA" }
    }
} }
