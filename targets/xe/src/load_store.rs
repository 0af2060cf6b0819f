//! The text of load-store messages in the dumps of Intel's compiler, as in `load.ugm.d32.a64`. It is only read.

isa_core::part! { load_store {
    format Transfer<Cache, HasComponents: bool = false> {
        7..9 => address_size: AddressSize,
        9..12 => data_size: DataSize,
        16..19 => cache: Cache,
        19..23 => unit: Sfid only(Ugml, Tgm, Slm, Ugm),
        .. => reserved,
        if (HasComponents) {
            12..16 => components: Components,
            text data = ".{data_size}.{components}";
        } else {
            12..15 => vector: Vector,
            15 => transpose: bool,
            text data = "." glued("{data_size}{vector}" transpose("t"));
        }
        syntax name ".{unit}" any(data ".{address_size}" [".{cache}"]);
    }

    /// An operation with its options.
    layout Request: 23 {
        #[input] case { use Transfer<LoadCache>; 0..6 => 0, text name = "load"; }
        #[input] case { use Transfer<LoadCache>; 0..6 => 1, text name = "load_strided"; }
        #[input] case { use Transfer<LoadCache, HasComponents = true>; 0..6 => 2, text name = "load_quad"; }
        #[input] case { use Transfer<StoreCache>; 0..6 => 4, text name = "store"; }
        #[input] case { use Transfer<StoreCache>; 0..6 => 5, text name = "store_strided"; }
        #[input] case { use Transfer<StoreCache, HasComponents = true>; 0..6 => 6, text name = "store_quad"; }
        #[input] case { use Transfer<StoreCache>; 0..6 => 28, text name = "store_uncompressed"; }
        #[input] case { use Transfer<StoreCache>; 0..6 => operation: Atomic, text name = "{operation}"; }
        // Every other message has to decode too.
        case { 0..23 => bits: u23 }
    }

    format LoadStoreText {
        81..92 ++ 113..118 ++ 119..122 ++ 92..96 => request: Request view,
        81..87 => operation: u6 view,

        text state = "[" (ex_desc_in_a0 = 1 => "a0.{ex_desc_dword}" | ex_desc_in_a0 = 0 => "{ex_desc_high:#x}") "]";
        text address = (
            address_type = AddressType::Bti => "bti["
                (ex_desc_in_a0 = 1 => "a0.{ex_desc_dword}" | ex_desc_in_a0 = 0 => "{table_index}") "]"
            | address_type = AddressType::Bss => "bss" state
            | address_type = AddressType::Ss => "ss" state
            | address_type = AddressType::Flat => ("flat" | "")
        ) "[{src0}:{src0_len}]";
        text result = "{dst}" (":{dst_len}" | if (dst == NULL) => "");
        text data = "{src1}" (":{src1_len}" | if (src1 == NULL || ex_desc_in_a0 == 1 && ex_bso == 0) => "");
        text load_store = "{request}" width " " (
            if (operation >= 8 && operation <= 26) => result " " address " " data
            | if (operation < 4) => result " " address
            | if (operation >= 4 && operation < 8 || operation == 28) => address " " data
        );
    }
}}
