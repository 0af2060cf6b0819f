//! The data share. Each crate declares `Ds`.

isa_core::part! { #[doc(hidden)] pub rdna_ds {
    DataShare {
        0x0d => ds_store_b32<none, B32, Access = Store> alias ds_write_b32,
        0x0e => ds_store_2addr_b32<none, B32, B32, Offsets = Offsets::Two, Access = Store> alias ds_write2_b32,
        0x0f => ds_store_2addr_stride64_b32<none, B32, B32, Offsets = Offsets::Two, Access = Store>
            alias ds_write2st64_b32,
        0x10 => ds_cmpstore_b32<none, B32, B32>,
        0x1e => ds_store_b8<none, B32, Access = Store> alias ds_write_b8,
        0x1f => ds_store_b16<none, B32, Access = Store> alias ds_write_b16,
        0x2d => ds_storexchg_rtn_b32<B32, B32> alias ds_wrxchg_rtn_b32,
        0x2e => ds_storexchg_2addr_rtn_b32<B64, B32, B32, Offsets = Offsets::Two> alias ds_wrxchg2_rtn_b32,
        0x2f => ds_storexchg_2addr_stride64_rtn_b32<B64, B32, B32, Offsets = Offsets::Two> alias ds_wrxchg2st64_rtn_b32,
        0x30 => ds_cmpstore_rtn_b32<B32, B32, B32>,
        0x36 => ds_load_b32<B32> alias ds_read_b32,
        0x37 => ds_load_2addr_b32<B64, Offsets = Offsets::Two> alias ds_read2_b32,
        0x38 => ds_load_2addr_stride64_b32<B64, Offsets = Offsets::Two> alias ds_read2st64_b32,
        0x39 => ds_load_i8<B32> alias ds_read_i8,
        0x3a => ds_load_u8<B32> alias ds_read_u8,
        0x3b => ds_load_i16<B32> alias ds_read_i16,
        0x3c => ds_load_u16<B32> alias ds_read_u16,
        0x4d => ds_store_b64<none, B64, Access = Store> alias ds_write_b64,
        0x4e => ds_store_2addr_b64<none, B64, B64, Offsets = Offsets::Two, Access = Store> alias ds_write2_b64,
        0x4f => ds_store_2addr_stride64_b64<none, B64, B64, Offsets = Offsets::Two, Access = Store>
            alias ds_write2st64_b64,
        0x50 => ds_cmpstore_b64<none, B64, B64>,
        0x6d => ds_storexchg_rtn_b64<B64, B64> alias ds_wrxchg_rtn_b64,
        0x6e => ds_storexchg_2addr_rtn_b64<B128, B64, B64, Offsets = Offsets::Two> alias ds_wrxchg2_rtn_b64,
        0x6f => ds_storexchg_2addr_stride64_rtn_b64<B128, B64, B64, Offsets = Offsets::Two>
            alias ds_wrxchg2st64_rtn_b64,
        0x70 => ds_cmpstore_rtn_b64<B64, B64, B64>,
        0x76 => ds_load_b64<B64> alias ds_read_b64,
        0x77 => ds_load_2addr_b64<B128, Offsets = Offsets::Two> alias ds_read2_b64,
        0x78 => ds_load_2addr_stride64_b64<B128, Offsets = Offsets::Two> alias ds_read2st64_b64,
        0xa0 => ds_store_b8_d16_hi<none, B32, Access = Store> alias ds_write_b8_d16_hi,
        0xa1 => ds_store_b16_d16_hi<none, B32, Access = Store> alias ds_write_b16_d16_hi,
        0xa2 => ds_load_u8_d16<B32, Writes = Write::Part> alias ds_read_u8_d16,
        0xa3 => ds_load_u8_d16_hi<B32, Writes = Write::Part> alias ds_read_u8_d16_hi,
        0xa4 => ds_load_i8_d16<B32, Writes = Write::Part> alias ds_read_i8_d16,
        0xa5 => ds_load_i8_d16_hi<B32, Writes = Write::Part> alias ds_read_i8_d16_hi,
        0xa6 => ds_load_u16_d16<B32, Writes = Write::Part> alias ds_read_u16_d16,
        0xa7 => ds_load_u16_d16_hi<B32, Writes = Write::Part> alias ds_read_u16_d16_hi,
        0xb0 => ds_store_addtid_b32<none, B32, Address = false, ReadsM0 = true, Access = Store>
            alias ds_write_addtid_b32,
        0xb1 => ds_load_addtid_b32<B32, Address = false, ReadsM0 = true> alias ds_read_addtid_b32,
        0xde => ds_store_b96<none, B96, Access = Store> alias ds_write_b96,
        0xdf => ds_store_b128<none, B128, Access = Store> alias ds_write_b128,
        0xfe => ds_load_b96<B96> alias ds_read_b96,
        0xff => ds_load_b128<B128> alias ds_read_b128,
    }
} }
