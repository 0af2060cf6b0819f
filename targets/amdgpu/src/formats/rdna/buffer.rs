//! Buffers, untyped and typed. Each crate declares `Buffer` and `Tbuffer`.

isa_core::part! { #[doc(hidden)] pub rdna_buffer {
    custom SplitFormat: 7 = isa_amdgpu::__private::SplitFormat accepts();

    layout FormatOperand: 7 {
        case { 0..7 => value: BufferFormat, syntax "[{value}]"; }
        #[input] case { 0..7 => value: SplitFormat, syntax "[{value}]"; }
        case { 0..7 => value: u7 }
    }

    Buffer {
        0x08 => buffer_load_d16_format_x<LoadPart, B32> alias buffer_load_format_d16_x,
        0x09 => buffer_load_d16_format_xy<Load, B32> alias buffer_load_format_d16_xy,
        0x0a => buffer_load_d16_format_xyz<LoadPart, B64> alias buffer_load_format_d16_xyz,
        0x0b => buffer_load_d16_format_xyzw<Load, B64> alias buffer_load_format_d16_xyzw,
        0x0c => buffer_store_d16_format_x<Store, B32> alias buffer_store_format_d16_x,
        0x0d => buffer_store_d16_format_xy<Store, B32> alias buffer_store_format_d16_xy,
        0x0e => buffer_store_d16_format_xyz<Store, B64> alias buffer_store_format_d16_xyz,
        0x0f => buffer_store_d16_format_xyzw<Store, B64> alias buffer_store_format_d16_xyzw,
        0x10 => buffer_load_u8<Load, B32> alias buffer_load_ubyte,
        0x11 => buffer_load_i8<Load, B32> alias buffer_load_sbyte,
        0x12 => buffer_load_u16<Load, B32> alias buffer_load_ushort,
        0x13 => buffer_load_i16<Load, B32> alias buffer_load_sshort,
        0x14 => buffer_load_b32<Load, B32> alias buffer_load_dword,
        0x15 => buffer_load_b64<Load, B64> alias buffer_load_dwordx2,
        0x16 => buffer_load_b96<Load, B96> alias buffer_load_dwordx3,
        0x17 => buffer_load_b128<Load, B128> alias buffer_load_dwordx4,
        0x18 => buffer_store_b8<Store, B32> alias buffer_store_byte,
        0x19 => buffer_store_b16<Store, B32> alias buffer_store_short,
        0x1a => buffer_store_b32<Store, B32> alias buffer_store_dword,
        0x1b => buffer_store_b64<Store, B64> alias buffer_store_dwordx2,
        0x1c => buffer_store_b96<Store, B96> alias buffer_store_dwordx3,
        0x1d => buffer_store_b128<Store, B128> alias buffer_store_dwordx4,
        0x1e => buffer_load_d16_u8<LoadPart, B32> alias buffer_load_ubyte_d16,
        0x1f => buffer_load_d16_i8<LoadPart, B32> alias buffer_load_sbyte_d16,
        0x20 => buffer_load_d16_b16<LoadPart, B32> alias buffer_load_short_d16,
        0x21 => buffer_load_d16_hi_u8<LoadPart, B32> alias buffer_load_ubyte_d16_hi,
        0x22 => buffer_load_d16_hi_i8<LoadPart, B32> alias buffer_load_sbyte_d16_hi,
        0x23 => buffer_load_d16_hi_b16<LoadPart, B32> alias buffer_load_short_d16_hi,
        0x24 => buffer_store_d16_hi_b8<Store, B32> alias buffer_store_byte_d16_hi,
        0x25 => buffer_store_d16_hi_b16<Store, B32> alias buffer_store_short_d16_hi,
        0x26 => buffer_load_d16_hi_format_x<LoadPart, B32> alias buffer_load_format_d16_hi_x,
        0x27 => buffer_store_d16_hi_format_x<Store, B32> alias buffer_store_format_d16_hi_x,
    }

    BufferAtomic {
        0x33 => buffer_atomic_swap_b32<B32> alias buffer_atomic_swap,
        0x34 => buffer_atomic_cmpswap_b32<B64> alias buffer_atomic_cmpswap { keeps vdata; },
        0x35 => buffer_atomic_add_u32<B32> alias buffer_atomic_add,
        0x36 => buffer_atomic_sub_u32<B32> alias buffer_atomic_sub,
        0x38 => buffer_atomic_min_i32<B32> alias buffer_atomic_smin,
        0x39 => buffer_atomic_min_u32<B32> alias buffer_atomic_umin,
        0x3a => buffer_atomic_max_i32<B32> alias buffer_atomic_smax,
        0x3b => buffer_atomic_max_u32<B32> alias buffer_atomic_umax,
        0x3c => buffer_atomic_and_b32<B32> alias buffer_atomic_and,
        0x3d => buffer_atomic_or_b32<B32> alias buffer_atomic_or,
        0x3e => buffer_atomic_xor_b32<B32> alias buffer_atomic_xor,
        0x3f => buffer_atomic_inc_u32<B32> alias buffer_atomic_inc,
        0x40 => buffer_atomic_dec_u32<B32> alias buffer_atomic_dec,
        0x41 => buffer_atomic_swap_b64<B64> alias buffer_atomic_swap_x2,
        0x42 => buffer_atomic_cmpswap_b64<B128> alias buffer_atomic_cmpswap_x2 { keeps vdata; },
        0x43 => buffer_atomic_add_u64<B64> alias buffer_atomic_add_x2,
        0x44 => buffer_atomic_sub_u64<B64> alias buffer_atomic_sub_x2,
        0x45 => buffer_atomic_min_i64<B64> alias buffer_atomic_smin_x2,
        0x46 => buffer_atomic_min_u64<B64> alias buffer_atomic_umin_x2,
        0x47 => buffer_atomic_max_i64<B64> alias buffer_atomic_smax_x2,
        0x48 => buffer_atomic_max_u64<B64> alias buffer_atomic_umax_x2,
        0x49 => buffer_atomic_and_b64<B64> alias buffer_atomic_and_x2,
        0x4a => buffer_atomic_or_b64<B64> alias buffer_atomic_or_x2,
        0x4b => buffer_atomic_xor_b64<B64> alias buffer_atomic_xor_x2,
        0x4c => buffer_atomic_inc_u64<B64> alias buffer_atomic_inc_x2,
        0x4d => buffer_atomic_dec_u64<B64> alias buffer_atomic_dec_x2,
    }

    Tbuffer {
        0x08 => tbuffer_load_d16_format_x<LoadPart, B32> alias tbuffer_load_format_d16_x,
        0x09 => tbuffer_load_d16_format_xy<Load, B32> alias tbuffer_load_format_d16_xy,
        0x0a => tbuffer_load_d16_format_xyz<LoadPart, B64> alias tbuffer_load_format_d16_xyz,
        0x0b => tbuffer_load_d16_format_xyzw<Load, B64> alias tbuffer_load_format_d16_xyzw,
        0x0c => tbuffer_store_d16_format_x<Store, B32> alias tbuffer_store_format_d16_x,
        0x0d => tbuffer_store_d16_format_xy<Store, B32> alias tbuffer_store_format_d16_xy,
        0x0e => tbuffer_store_d16_format_xyz<Store, B64> alias tbuffer_store_format_d16_xyz,
        0x0f => tbuffer_store_d16_format_xyzw<Store, B64> alias tbuffer_store_format_d16_xyzw,
    }
} }
