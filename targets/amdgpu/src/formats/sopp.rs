//! SOPP: program control. Each crate declares `Sendmsg` and `SoppWait`.

isa_core::part! { #[doc(hidden)] pub amdgpu_sopp {
    /// Program control.
    format Sopp<Immediate = none>: 32 {
        is unit = Unit::Scalar;
        if (Immediate != BranchTarget) { is has_side_effect; }
        0..16 => simm16: Immediate,
        16..23 => opcode,
        23..32 => 0b101111111,
        if (Immediate == BranchTarget) { syntax "{mnemonic} {simm16:u}"; } else { syntax "{mnemonic}" " {simm16}"; }
    }

    /// The end of a program, whose immediate is rarely used.
    format SoppEnd: 32 {
        use Sopp;
        0..16 => simm16: u16 = 0,
        flow End;
        syntax "{mnemonic}" [" {simm16}"];
    }

    format Sends {
        is queue = Queue::Message;
        is class = Class::Message;
        #[on(rdna)] is class = Class::Deallocation if (simm16 == Message::DeallocVgprs);
    }

    Sopp by(gfx8, gfx9, rdna) {
        [0x00, 0x00, 0x00] => s_nop<Small> { is class = Class::Nop; },
        [0x0b, 0x0b, 0x01] => s_setkill<Small>,
        [0x0d, 0x0d, 0x02] => s_sethalt<Small>,
        [0x0e, 0x0e, 0x03] => s_sleep<Small>,
        [0x12, 0x12, 0x10] => s_trap<Small>,
        [0x02, 0x02, 0x20] => s_branch<BranchTarget> { flow Jump; },
        [0x04, 0x04, 0x21] => s_cbranch_scc0<BranchTarget> { reads SCC; flow Branch; },
        [0x05, 0x05, 0x22] => s_cbranch_scc1<BranchTarget> { reads SCC; flow Branch; },
        [0x06, 0x06, 0x23] => s_cbranch_vccz<BranchTarget> { use ReadsVcc; flow Branch; },
        [0x07, 0x07, 0x24] => s_cbranch_vccnz<BranchTarget> { use ReadsVcc; flow Branch; },
        [0x08, 0x08, 0x25] => s_cbranch_execz<BranchTarget> { use ReadsExec; flow Branch; },
        [0x09, 0x09, 0x26] => s_cbranch_execnz<BranchTarget> { use ReadsExec; flow Branch; },
        [0x1b, 0x1b, 0x31] => s_endpgm_saved { flow End; },
        [0x03, 0x03, 0x34] => s_wakeup,
        [0x0f, 0x0f, 0x35] => s_setprio<Small>,
        [0x10, 0x10, 0x36] => s_sendmsg<Sendmsg> { reads EXEC, M0; use Sends; },
        [0x11, 0x11, 0x37] => s_sendmsghalt<Sendmsg> { reads EXEC, M0; use Sends; },
        [0x14, 0x14, 0x38] => s_incperflevel<Small>,
        [0x15, 0x15, 0x39] => s_decperflevel<Small>,
        [0x16, 0x16, 0x3a] => s_ttracedata { reads M0; is class = Class::Message; },
        [0x13, 0x13, 0x3c] => s_icache_inv,
    }

    SoppEnd by(gfx8, gfx9, rdna) {
        [0x01, 0x01, 0x30] => s_endpgm,
    }

    SoppWait by(gfx8, gfx9, rdna) {
        [0x0c, 0x0c, 0x09] => s_waitcnt,
    }
} }
