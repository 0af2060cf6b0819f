//! Vector instructions with one source.

isa_core::part! { #[doc(hidden)] pub rdna_vop1 {
    Bare {
        0x1b => v_pipeflush { is has_side_effect; },
    }

    Unary {
        0x0c => v_cvt_nearest_i32_f32<B32, F32, With = Clamps> alias v_cvt_rpi_i32_f32,
        0x0d => v_cvt_floor_i32_f32<B32, F32, With = Clamps> alias v_cvt_flr_i32_f32,
        0x1c => v_mov_b16<B16, B16>,
        0x39 => v_clz_i32_u32<B32, B32> alias v_ffbh_u32,
        0x3a => v_ctz_i32_b32<B32, B32> alias v_ffbl_b32,
        0x3b => v_cls_i32<B32, B32> alias v_ffbh_i32,
        0x48 => v_movrelsd_2_b32<B32, Registers<1>, With = Relative> {
            reads M0; indexes src0; indexes vdst; keeps vdst;
        },
        0x69 => v_not_b16<B16, B16>,
        0x6a => v_cvt_i32_i16<B32, I16>,
        0x6b => v_cvt_u32_u16<B32, U16>,
    }

    ShortOnly {
        0x66 => v_swap_b16<B16, VectorOnly<B16>, With = Has<Writes = Write::Update>> {
            0..9 ++ 0b0 => src0: update Source<VectorOnly<B16>, Half = HalfBit::InNumber>, keeps src0;
        },
        // With 32 lanes it does nothing.
        0x67 => v_permlane64_b32<B32, Registers<1>> { #[on(wave32)] predicated; is class = Class::Permute; },
        0x68 => v_swaprel_b32<B32, Registers<1>, With = Has<Writes = Write::Update>> {
            0..9 ++ 0b0 => src0: update Source<Registers<1>>,
            reads M0; indexes src0; keeps src0; indexes vdst; keeps vdst;
        },
    }
} }
