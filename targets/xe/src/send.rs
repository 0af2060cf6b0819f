//! `send` and `sendc`: messages to shared functions.

isa_core::part! { send {
    let Payload = Grf<_> + 256 | Arf only(NULL);

    format Send<Conditional: bool = false>: 128 {
        use Header<OutOfOrder>;
        use Answers;
        use Touches;
        use Recipients;
        use LoadStoreText;
        is engine = Engine::Message;
        /// Sends the message once for each thread of a fused pair.
        33 => serialize: bool,
        /// Ends the thread.
        34 => eot: bool,
        56..64 ++ 50 => dst: write Payload given(crate::extents::at_least_one(dst_len)) covers(dst_len),
        72..80 ++ 66 => src0: read Payload given(crate::extents::at_least_one(src0_len)) covers(src0_len),
        104..112 ++ 98 => src1: read Payload given(crate::extents::at_least_one(src1_len)) covers(src1_len),
        81..92 ++ 113..122 ++ 0b000000000 ++ 71 ++ 122..124 ++ 92..96 ++ 48 => message: Message,
        35..48 ++ 64..66 ++ 96..98 ++ 124..128 ++ 49 => surface: Surface given(address_type) = 0,
        /// How many registers the answer has. Builders take it from `dst`.
        51..56 => dst_len: u5 = 0 counts(dst) if (desc_in_a0 == 0),
        /// How many registers source 0 has. Builders take it from `src0`.
        67..71 => src0_len: u4 = 0 counts(src0) if (desc_in_a0 == 0),
        /// How many registers source 1 has. Builders take it from `src1`.
        99..104 => src1_len: u5 = 0 counts(src1) if (ex_desc_in_a0 == 0 || ex_bso == 1),
        29 | 80 | 112 => reserved,

        15 => waits_and_takes: bool view,
        92..96 => sfid: Sfid view,
        81..92 ++ 113..122 ++ 51..56 ++ 67..72 ++ 122..124 => desc: u32 view,
        114..116 => surface_width: u2 view,
        48 => desc_in_a0: bool view,
        71 ++ 122 => address_type: AddressType view,
        0b000000 ++ 99..104 ++ 35..48 ++ 64..66 ++ 96..98 ++ 124..128 => ex_desc: u32 view,
        0b00000000000 ++ 35..48 ++ 64..66 ++ 96..98 ++ 124..128 => ex_desc_high: u32 view,
        49 => ex_desc_in_a0: bool view,
        40..43 => ex_desc_dword: u3 view,
        35 => cps: bool view,
        39 => ex_bso: bool view,
        99..103 => ex_mlen: u4 view,
        36..48 ++ 64..66 ++ 96..98 ++ 124..128 => flat_offset: u20 view,
        36..48 => table_offset: u12 view,
        64..66 ++ 96..98 ++ 124..128 => table_index: u8 view,
        99..104 ++ 35..48 ++ 64..66 ++ 96..98 ++ 124..128 => state_index: u26 view,

        shared 81 "the description contradicts the descriptor";
        reads A0 if (desc_in_a0 == 1 || ex_desc_in_a0 == 1);
        flow End if (eot == 1);
        when (desc_in_a0 == 0 || desc == 0);
        rule (src1 != NULL || src1_len == 0) "a null source has no length";
        rule (ex_desc_in_a0 == 0 || ex_bso == 1 || src1_len == 0) "without `bindless`, the length of source 1 is in the register";

        // The aliases have a text of their own.
        if (Conditional) { text name = (output "{mnemonic}" | input "sendc"); }
        else { text name = (output "{mnemonic}" | input "send"); }

        #[on(Brw)] {
            text extra = any(serialize(" FusionCtrl") eot(" EOT") (exact ex_desc_in_a0 = 1, cps = 1 => " CPS" | ""));
            text bindless = (ex_desc_in_a0 = 1, ex_bso = 1 => " src1_len = {src1_len} ex_bso" | "");
            text lsc_lengths = " dst_len = {dst_len}, src0_len = {src0_len},"
                (ex_desc_in_a0 = 1 => (input " src1_len = 0" | "") | " src1_len = {ex_mlen}") " {address_type} )";
            text lengths = (desc_in_a0 = 0 => " mlen {src0_len}" | "") (ex_desc_in_a0 = 0 => " ex_mlen {ex_mlen}" | "")
                (desc_in_a0 = 0 => " rlen {dst_len}" | "");
            text base = (
                address_type = AddressType::Flat => " base_offset " (ex_desc_in_a0 = 0 => "{flat_offset}" | "0")
                | address_type = AddressType::Bti => " BTI "
                    (ex_desc_in_a0 = 0 => "{table_index} base_offset {table_offset}" | "0 base_offset 0")
                | if (address_type == AddressType::Bss || address_type == AddressType::Ss) => " surface_state_index " (ex_desc_in_a0 = 0 => "{state_index}" | "0"));
            syntax guard name debug "({size}) " glued("{dst}") "UD " glued("{src0}") "UD " glued("{src1}") "UD "
                (desc_in_a0 = 1 => "a0<0>UD" | desc_in_a0 = 0 => "{desc:#010x}") " "
                (ex_desc_in_a0 = 1 => "a0" [".{ex_desc_dword}"] "<0>UD" | ex_desc_in_a0 = 0 => "{ex_desc:#010x}") " "
                ("{message}" (
                    if (sfid >= Sfid::Tgm && desc_in_a0 == 0) => lsc_lengths bindless base
                    | if (desc_in_a0 == 1 && sfid >= Sfid::Tgm) => bindless base
                    | bindless lengths)
                | input "{sfid}" bindless) options;
        }

        #[on(Iga)] {
            text last = any(eot("EOT") serialize("Serialize")
                (ex_desc_in_a0 = 1, ex_bso = 1 => "ExBSO" | "") (ex_desc_in_a0 = 1, cps = 1 => "CPS" | ""));
            // Beside a token, a distance counts all pipes.
            text dependency = (waits_and_takes = 1 => "A{swsb}" | waits_and_takes = 0 => ["{swsb}"]);
            text plain = name ".{sfid}" width " {dst} {src0} {src1}"
                (if (ex_desc_in_a0 == 0 || ex_bso == 1) => ":{src1_len}" | "") " "
                (ex_desc_in_a0 = 1 => "a0.{ex_desc_dword}" | ex_desc_in_a0 = 0 => "{ex_desc_high:#X}") " "
                (desc_in_a0 = 1 => "a0.0" | desc_in_a0 = 0 => "{desc:#010X}");
            syntax guard (plain | input load_store) options;
        }
    }

    Send {
        /// Sends a message to a shared function.
        0x31 => send
            alias load alias load_strided alias load_quad alias store alias store_strided alias store_quad
            alias store_uncompressed alias atomic_iinc alias atomic_idec alias atomic_load alias atomic_store
            alias atomic_iadd alias atomic_isub alias atomic_smin alias atomic_smax alias atomic_umin alias atomic_umax
            alias atomic_icas alias atomic_fadd alias atomic_fsub alias atomic_fmin alias atomic_fmax alias atomic_fcas
            alias atomic_and alias atomic_or alias atomic_xor,
        /// Sends a message once the threads before this one, in pixel order, have finished.
        0x32 => sendc<Conditional = true> { is has_side_effect; },
    }
}}
