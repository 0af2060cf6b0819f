//! Scalar memory.

isa_core::part! { smem {
    Smem {
        0x08 => s_buffer_load_b32<B32, SmemBase::Buffer> alias s_buffer_load_dword,
        0x09 => s_buffer_load_b64<B64, SmemBase::Buffer> alias s_buffer_load_dwordx2,
        0x0a => s_buffer_load_b128<B128, SmemBase::Buffer> alias s_buffer_load_dwordx4,
        0x0b => s_buffer_load_b256<B256, SmemBase::Buffer> alias s_buffer_load_dwordx8,
        0x0c => s_buffer_load_b512<B512, SmemBase::Buffer> alias s_buffer_load_dwordx16,
    }

    SmemBare {
        0x20 => s_gl1_inv,
    }
} }
