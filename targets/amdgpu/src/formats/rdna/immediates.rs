//! Immediates that have a language of their own. Each crate declares `HwregId`.

isa_core::part! { #[doc(hidden)] pub rdna_immediates {
    /// What `s_sendmsg` sends.
    modifier Message: 8 {
        Interrupt = 1 "MSG_INTERRUPT", HsTessfactor = 2 "MSG_HS_TESSFACTOR", DeallocVgprs = 3 "MSG_DEALLOC_VGPRS",
        #[on(gfx11)] { StallWaveGen = 5 "MSG_STALL_WAVE_GEN", HaltWaves = 6 "MSG_HALT_WAVES" }
        GsAllocReq = 9 "MSG_GS_ALLOC_REQ", RtnGetDoorbell = 128 "MSG_RTN_GET_DOORBELL",
        RtnGetDdid = 129 "MSG_RTN_GET_DDID", RtnGetTma = 130 "MSG_RTN_GET_TMA",
        RtnGetRealtime = 131 "MSG_RTN_GET_REALTIME", RtnSaveWave = 132 "MSG_RTN_SAVE_WAVE",
        RtnGetTba = 133 "MSG_RTN_GET_TBA", RtnGetTbaToPc = 134 "MSG_RTN_GET_TBA_TO_PC",
        #[on(gfx12)] RtnGetSeAidId = 135 "MSG_RTN_GET_SE_AID_ID",
    }

    layout MessageOperand<Width, Number>: Width {
        case { 0..8 => value: Message, .. => reserved, syntax "sendmsg({value})"; }
        case { 0..8 => value: u8, .. => reserved, syntax "sendmsg({value}" (", 0, 0" | input ", 0" | input "") ")"; }
        case { 0..Width => value: Number }
    }
    let Sendmsg = MessageOperand<Width = 16, Number = u16>;

    /// How the elements of a typed buffer are stored.
    modifier BufferFormat: 7 {
        Invalid "BUF_FMT_INVALID", Unorm8 "BUF_FMT_8_UNORM", Snorm8 "BUF_FMT_8_SNORM", Uscaled8 "BUF_FMT_8_USCALED",
        Sscaled8 "BUF_FMT_8_SSCALED", Uint8 "BUF_FMT_8_UINT", Sint8 "BUF_FMT_8_SINT", Unorm16 "BUF_FMT_16_UNORM",
        Snorm16 "BUF_FMT_16_SNORM", Uscaled16 "BUF_FMT_16_USCALED", Sscaled16 "BUF_FMT_16_SSCALED",
        Uint16 "BUF_FMT_16_UINT", Sint16 "BUF_FMT_16_SINT", Float16 "BUF_FMT_16_FLOAT", Unorm8x8 "BUF_FMT_8_8_UNORM",
        Snorm8x8 "BUF_FMT_8_8_SNORM", Uscaled8x8 "BUF_FMT_8_8_USCALED", Sscaled8x8 "BUF_FMT_8_8_SSCALED",
        Uint8x8 "BUF_FMT_8_8_UINT", Sint8x8 "BUF_FMT_8_8_SINT", Uint32 "BUF_FMT_32_UINT", Sint32 "BUF_FMT_32_SINT",
        Float32 "BUF_FMT_32_FLOAT", Unorm16x16 "BUF_FMT_16_16_UNORM", Snorm16x16 "BUF_FMT_16_16_SNORM",
        Uscaled16x16 "BUF_FMT_16_16_USCALED", Sscaled16x16 "BUF_FMT_16_16_SSCALED", Uint16x16 "BUF_FMT_16_16_UINT",
        Sint16x16 "BUF_FMT_16_16_SINT", Float16x16 "BUF_FMT_16_16_FLOAT", Float10x11x11 "BUF_FMT_10_11_11_FLOAT",
        Float11x11x10 "BUF_FMT_11_11_10_FLOAT", Unorm10x10x10x2 "BUF_FMT_10_10_10_2_UNORM",
        Snorm10x10x10x2 "BUF_FMT_10_10_10_2_SNORM", Uint10x10x10x2 "BUF_FMT_10_10_10_2_UINT",
        Sint10x10x10x2 "BUF_FMT_10_10_10_2_SINT", Unorm2x10x10x10 "BUF_FMT_2_10_10_10_UNORM",
        Snorm2x10x10x10 "BUF_FMT_2_10_10_10_SNORM", Uscaled2x10x10x10 "BUF_FMT_2_10_10_10_USCALED",
        Sscaled2x10x10x10 "BUF_FMT_2_10_10_10_SSCALED", Uint2x10x10x10 "BUF_FMT_2_10_10_10_UINT",
        Sint2x10x10x10 "BUF_FMT_2_10_10_10_SINT", Unorm8x8x8x8 "BUF_FMT_8_8_8_8_UNORM",
        Snorm8x8x8x8 "BUF_FMT_8_8_8_8_SNORM", Uscaled8x8x8x8 "BUF_FMT_8_8_8_8_USCALED",
        Sscaled8x8x8x8 "BUF_FMT_8_8_8_8_SSCALED", Uint8x8x8x8 "BUF_FMT_8_8_8_8_UINT",
        Sint8x8x8x8 "BUF_FMT_8_8_8_8_SINT", Uint32x32 "BUF_FMT_32_32_UINT", Sint32x32 "BUF_FMT_32_32_SINT",
        Float32x32 "BUF_FMT_32_32_FLOAT", Unorm16x16x16x16 "BUF_FMT_16_16_16_16_UNORM",
        Snorm16x16x16x16 "BUF_FMT_16_16_16_16_SNORM", Uscaled16x16x16x16 "BUF_FMT_16_16_16_16_USCALED",
        Sscaled16x16x16x16 "BUF_FMT_16_16_16_16_SSCALED", Uint16x16x16x16 "BUF_FMT_16_16_16_16_UINT",
        Sint16x16x16x16 "BUF_FMT_16_16_16_16_SINT", Float16x16x16x16 "BUF_FMT_16_16_16_16_FLOAT",
        Uint32x32x32 "BUF_FMT_32_32_32_UINT", Sint32x32x32 "BUF_FMT_32_32_32_SINT",
        Float32x32x32 "BUF_FMT_32_32_32_FLOAT", Uint32x32x32x32 "BUF_FMT_32_32_32_32_UINT",
        Sint32x32x32x32 "BUF_FMT_32_32_32_32_SINT", Float32x32x32x32 "BUF_FMT_32_32_32_32_FLOAT",
    }

    /// The earlier instruction whose result `s_delay_alu` waits for.
    modifier Dependency: 4 {
        #[default] NoDep "NO_DEP",
        for n in 1..=4 { "Valu{n}" "VALU_DEP_{n}" },
        for n in 1..=3 { "Trans{n}" "TRANS32_DEP_{n}" },
        FmaAccumCycle1 "FMA_ACCUM_CYCLE_1",
        for n in 1..=3 { "SaluCycle{n}" "SALU_CYCLE_{n}" },
    }

    /// Which instruction the second dependency of `s_delay_alu` is for.
    modifier Skip: 3 { #[default] Same "SAME", Next "NEXT", for n in 1..=4 { "Skip{n}" "SKIP_{n}" } }

    /// The operand of `s_delay_alu`.
    layout Delay: 16 {
        /// No delay, until a method adds one.
        case new {
            0..4 => instid0: Dependency, 4..7 => instskip: Skip, 7..11 => instid1: Dependency, 11..16 => reserved,
            text one = ("instid0({instid0})" | "instskip({instskip})" | "instid1({instid1})");
            syntax (
                input one (" | " one (" | " one | "") | "")
                | output instid0 = 0, instskip = 0, instid1 = 0 => "0"
                | output ["instid0({instid0})"]
                    [(if (instid0 != 0) => " | " | "") "instskip({instskip})"]
                    [(if (instid0 + instskip != 0) => " | " | "") "instid1({instid1})"]
            );
        }
        case { 0..16 => value: Unsigned16, syntax "{value:#x}"; }
    }

    /// The operand of `s_wait_alu` or `s_waitcnt_depctr`: how many operations of each kind may still be outstanding.
    layout WaitAlu: 16 {
        /// Waits for nothing, until a method lowers a counter.
        case new {
            0 => sa_sdst: u1 = 1, 1 => va_vcc: u1 = 1, 2..5 => vm_vsrc: u3 = 7, 5..7 => reserved,
            7 => hold_cnt: u1 = 1, 8 => va_ssrc: u1 = 1, 9..12 => va_sdst: u3 = 7, 12..16 => va_vdst: u4 = 15,
            0..16 => all: u16 view,
            text and = ("&" | "," | " ");
            syntax (
                input any(
                    [and "depctr_hold_cnt({hold_cnt})"] [and "depctr_sa_sdst({sa_sdst})"]
                    [and "depctr_va_vdst({va_vdst})"]
                    [and "depctr_va_sdst({va_sdst})"] [and "depctr_va_ssrc({va_ssrc})"] [and "depctr_va_vcc({va_vcc})"]
                    [and "depctr_vm_vsrc({vm_vsrc})"]
                )
                | output if (all == 0xff9f) =>
                    "depctr_hold_cnt(1) depctr_sa_sdst(1) depctr_va_vdst(15) depctr_va_sdst(7) "
                    "depctr_va_ssrc(1) depctr_va_vcc(1) depctr_vm_vsrc(7)"
                | output ["depctr_hold_cnt({hold_cnt})"]
                    [(if (!all & 0x0080 != 0) => " " | "") "depctr_sa_sdst({sa_sdst})"]
                    [(if (!all & 0x0081 != 0) => " " | "") "depctr_va_vdst({va_vdst})"]
                    [(if (!all & 0xf081 != 0) => " " | "") "depctr_va_sdst({va_sdst})"]
                    [(if (!all & 0xfe81 != 0) => " " | "") "depctr_va_ssrc({va_ssrc})"]
                    [(if (!all & 0xff81 != 0) => " " | "") "depctr_va_vcc({va_vcc})"]
                    [(if (!all & 0xff83 != 0) => " " | "") "depctr_vm_vsrc({vm_vsrc})"]
            );
        }
        case { 0..16 => value: Unsigned16, syntax "{value:#x}"; }
    }

    let MostVm = 63;
    let MostLgkm = 63;

    /// Waits until no more operations of each kind are outstanding than its counter says.
    format SoppWait: 32 {
        use Counters;
        0..3 => expcnt: u3 = 7,
        0..3 => expcnt_sat: Saturated<3> view,
        4..10 => lgkmcnt: u6 = 63,
        4..10 => lgkmcnt_sat: Saturated<6> view,
        10..16 => vmcnt: u6 = 63,
        10..16 => vmcnt_sat: Saturated<6> view,
        is has_side_effect;
    }

    /// A generation of microcode.
    modifier Microcode: 8 {
        Gfx7 = 0 "UC_VERSION_GFX7",
        Gfx10 = 4 "UC_VERSION_GFX10",
        Gfx11 = 6 "UC_VERSION_GFX11",
        Gfx12 = 9 "UC_VERSION_GFX12",
    }

    /// The operand of `s_version`.
    layout Version: 16 {
        case new {
            0..8 => microcode: Microcode | same(u8), 8..13 => reserved,
            13 => w64: bool, 14 => w32: bool, 15 => mdp: bool,
            text bit = (w64 = 1 => "|UC_VERSION_W64_BIT" | w32 = 1 => "|UC_VERSION_W32_BIT"
                | mdp = 1 => "|UC_VERSION_MDP_BIT");
            syntax (
                input "((" "{microcode}" bit ")" bit ")" bit
                | input "(" "{microcode}" bit ")" bit
                | input "{microcode}" (bit (bit (bit | "") | "") | "")
                | output (if (w64 + w32 + mdp == 3) => "((" | if (w64 + w32 + mdp == 2) => "(" | "") "{microcode}"
                    w64("|UC_VERSION_W64_BIT" (if (w32 + mdp > 0) => ")" | ""))
                    w32("|UC_VERSION_W32_BIT" (if (mdp > 0) => ")" | "")) mdp("|UC_VERSION_MDP_BIT")
            );
        }
        case { 0..16 => value: Unsigned16, syntax "{value:#x}"; }
    }
} }
