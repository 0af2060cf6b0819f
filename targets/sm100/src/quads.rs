//! Arithmetic on four floats of up to 8 bits, on sm_100a. ptxas is not seen to use it.

isa_core::part! { quads {
    #[on(sm100)] {
        /// The type of four small floats.
        modifier QuadType: 3 {
            E5m2 "E5M2x4", E4m3 "E4M3x4", E3m2 = 3 "E3M2x4", E2m3 "E2M3x4", E2m1 "E2M1x4", E8 = 7 "E8x4",
        }

        // An addend has no nibbles.
        let AddendQuad = Quad except(N7654, N3210, N6420);

        /// Four floats in a register.
        layout QuadSlot<Choices = Quad, Uniform: bool = false>: 15 {
            case {
                use Signs<F32, NegAt = 10, AbsAt = 11>;
                12..15 => quad: Choices,
                .. => ignored,
                if (Uniform) {
                    0..8 => value: UReg<1>, text bare = "{value}.{quad}"; syntax signed;
                } else {
                    0..8 => value: Reg<1>, use ReuseFlag<Reuses = true, At = 8>;
                    text bare = "{value}"; syntax signed reuse ".{quad}";
                }
            }
        }

        /// Four floats in the wide source.
        layout QuadSource: 38 {
            case {
                0..8 => value: Reg<1>, 27..30 => quad: Quad, 32..36 => 1,
                use Signs<F32, NegAt = 31, AbsAt = 30>; use ReuseFlag<Reuses = true, At = 36>;
                .. => ignored,
                text bare = "{value}"; syntax signed reuse ".{quad}";
            }
            case { use Uncached; use Immediate<b32, Swapped = false>; 35 => 0, syntax "{value:#x}"; }
            case {
                use Uncached; use InUniform<Count = 1, Swapped = false>; use Signs<F32, NegAt = 31, AbsAt = 30>;
                27..30 => quad: Quad,
                text bare = "{value}.{quad}"; syntax signed;
            }
        }

        format OnQuads {
            use D;
            24..32 ++ 122 ++ 109 ++ 73 ++ 72 ++ 74..77 => a: read QuadSlot,
            88..90 ++ 0b0 => d_type: QuadType only(E5m2, E4m3),
            77..80 => a_type: QuadType,
            /// Gives the largest finite value for infinity.
            90 => sat_finite: bool,
            text b_type = "";
            text start = head ".{d_type}.{a_type}" b_type sat_finite(".SATFINITE") " {d}, {a}";
            is unit = Unit::OtherFixed;
        }
        format QuadFactor { 80..83 => b_type: QuadType, text b_type = ".{b_type}"; }
        format QuadB { use Alu; 32..64 ++ 9..12 ++ 91 ++ 123 ++ 109 => b: read QuadSource }

        /// `d = a + b`, four times.
        format Qadd4<WithUniform: bool = false>: 128 {
            use Op<Fixed, WithUniform>; use OnQuads; syntax start ", {b:#x}";
            is reuses_b_as_c;
        }
        Qadd4 {
            0x27d => qadd4 = "QADD4" { 64..72 ++ 124 ++ 109 ++ 84 ++ 83 ++ 85..88 => b: read QuadSlot<AddendQuad> },
            0x47d => qadd4 = "QADD4" { 32..64 => b: b32 },
            0xe7d => qadd4<WithUniform = true> = "QADD4" {
                64..72 ++ 124 ++ 109 ++ 84 ++ 83 ++ 85..88 => b: read QuadSlot<AddendQuad, Uniform = true>,
            },
        }

        /// `d = a * b`, four times.
        format Qmul4: 128 { use QuadB; use OnQuads; use QuadFactor; syntax start ", {b}"; }
        Qmul4 { 0x07c => qmul4 = "QMUL4" }

        /// `d = a * b + c`, four times.
        format Qfma4: 128 { use OnQuads; use QuadFactor; syntax start ", {b}, {c:#x}"; }
        Qfma4 {
            0x07b => qfma4 = "QFMA4" {
                use QuadB; 64..72 ++ 124 ++ 109 ++ 84 ++ 83 ++ 85..88 => c: read QuadSlot<AddendQuad>,
            },
            0x47b => qfma4 = "QFMA4" {
                use Op<Fixed>; 64..72 ++ 123 ++ 109 ++ 84 ++ 83 ++ 85..88 => b: read QuadSlot, 32..64 => c: b32,
            },
            0xe7b => qfma4 = "QFMA4" {
                use Op<Fixed, WithUniform = true>;
                32..40 ++ 123 ++ 109 ++ 63 ++ 62 ++ 59..62 => b: read QuadSlot,
                64..72 ++ 124 ++ 109 ++ 84 ++ 83 ++ 85..88 => c: read QuadSlot<AddendQuad, Uniform = true>,
            },
        }
    }
} }
