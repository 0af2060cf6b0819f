//! MUBUF and MTBUF, or VBUFFER: buffers. Each crate declares `Buffer` and `Tbuffer`.

isa_core::part! { #[doc(hidden)] pub amdgpu_buffer {
    // A load of one register, which GCN and CDNA can send to the data share instead.
    family BufferLoad { Buffer<Load, B32>, #[not(rdna)] BufferToLds }
    family BufferAtomic<Values> { Buffer<Atomic, Values>, Buffer<Returning, Values> }
    // On gfx908 these cannot return.
    family BufferSum<Values> { Buffer<Atomic, Values>, #[not(gcn)] Buffer<Returning, Values> }

    BufferLoad by(gfx8, gfx9, rdna) {
        [0x00, 0x00, 0x00] => buffer_load_format_x,
    }

    Buffer by(gfx8, gfx9, rdna) {
        [0x01, 0x01, 0x01] => buffer_load_format_xy<Load, B64>,
        [0x02, 0x02, 0x02] => buffer_load_format_xyz<Load, B96>,
        [0x03, 0x03, 0x03] => buffer_load_format_xyzw<Load, B128>,
        [0x04, 0x04, 0x04] => buffer_store_format_x<Store, B32>,
        [0x05, 0x05, 0x05] => buffer_store_format_xy<Store, B64>,
        [0x06, 0x06, 0x06] => buffer_store_format_xyz<Store, B96>,
        [0x07, 0x07, 0x07] => buffer_store_format_xyzw<Store, B128>,
    }

    BufferSum by(gfx8, gfx9, rdna) {
        [   _, on(cdna: 0x4d), 0x56] => buffer_atomic_add_f32<B32> { use OnFloats; },
        [   _, on(cdna: 0x4e), on(gfx12: 0x59)] => buffer_atomic_pk_add_f16<B32> { use OnFloats; },
    }

    Tbuffer by(gfx8, gfx9, rdna) {
        [0x00, 0x00, 0x00] => tbuffer_load_format_x<Load, B32>,
        [0x01, 0x01, 0x01] => tbuffer_load_format_xy<Load, B64>,
        [0x02, 0x02, 0x02] => tbuffer_load_format_xyz<Load, B96>,
        [0x03, 0x03, 0x03] => tbuffer_load_format_xyzw<Load, B128>,
        [0x04, 0x04, 0x04] => tbuffer_store_format_x<Store, B32>,
        [0x05, 0x05, 0x05] => tbuffer_store_format_xy<Store, B64>,
        [0x06, 0x06, 0x06] => tbuffer_store_format_xyz<Store, B96>,
        [0x07, 0x07, 0x07] => tbuffer_store_format_xyzw<Store, B128>,
    }
} }
