//! Immediates that have a language of their own.

isa_core::part! { immediates {
    /// A hardware register.
    modifier HwregId: 6 {
        Mode = 1 "HW_REG_MODE", Status "HW_REG_STATUS", Trapsts "HW_REG_TRAPSTS", HwId "HW_REG_HW_ID",
        GprAlloc "HW_REG_GPR_ALLOC", LdsAlloc "HW_REG_LDS_ALLOC", IbSts "HW_REG_IB_STS",
        #[on(gfx9)] {
            ShMemBases = 15 "HW_REG_SH_MEM_BASES", TbaLo "HW_REG_TBA_LO", TbaHi "HW_REG_TBA_HI",
            TmaLo "HW_REG_TMA_LO", TmaHi "HW_REG_TMA_HI",
        }
        #[on(cdna3)] {
            XccId "HW_REG_XCC_ID",
            SqPerfSnapshotData "HW_REG_SQ_PERF_SNAPSHOT_DATA", SqPerfSnapshotData1 "HW_REG_SQ_PERF_SNAPSHOT_DATA1",
            SqPerfSnapshotPcLo "HW_REG_SQ_PERF_SNAPSHOT_PC_LO", SqPerfSnapshotPcHi "HW_REG_SQ_PERF_SNAPSHOT_PC_HI",
        }
    }

    /// A message that has no operation.
    modifier Message: 4 {
        Interrupt = 1 "MSG_INTERRUPT", SaveWave = 4 "MSG_SAVEWAVE",
        #[on(gfx9)] {
            StallWaveGen "MSG_STALL_WAVE_GEN", HaltWaves "MSG_HALT_WAVES", OrderedPsDone "MSG_ORDERED_PS_DONE",
            EarlyPrimDealloc "MSG_EARLY_PRIM_DEALLOC", GsAllocReq "MSG_GS_ALLOC_REQ", GetDoorbell "MSG_GET_DOORBELL",
        }
    }

    /// What a geometry shader does with a stream.
    modifier GsOp: 3 { Cut = 1 "GS_OP_CUT" | "1", Emit "GS_OP_EMIT" | "2", EmitCut "GS_OP_EMIT_CUT" | "3" }

    /// What a system message says.
    modifier SystemOp: 3 {
        EccErrInterrupt = 1 "SYSMSG_OP_ECC_ERR_INTERRUPT" | "1", RegRd "SYSMSG_OP_REG_RD" | "2",
        #[on(gfx8)] HostTrapAck "SYSMSG_OP_HOST_TRAP_ACK" | "3", TtracePc "SYSMSG_OP_TTRACE_PC" | "4",
    }

    format GsMessage {
        4..7 => op: GsOp,
        8..10 => stream: u2,
        7 | 10..16 => ignored,
        text rest = ", {op}" (", {stream}" | input "") ")";
    }

    /// What `s_sendmsg` sends.
    layout Sendmsg: 16 {
        .. => reserved,
        case { 0..4 => value: Message, 7 | 10..16 => ignored, syntax "sendmsg({value})"; }
        case gs { 0..4 => 2, use GsMessage; syntax "sendmsg(" ("MSG_GS" | input "2") rest; }
        case gs_done { 0..4 => 3, use GsMessage; syntax "sendmsg(" ("MSG_GS_DONE" | input "3") rest; }
        case gs_done_nop {
            0..4 => 3,
            7 | 10..16 => ignored,
            syntax "sendmsg(" ("MSG_GS_DONE" | input "3") ", " ("GS_OP_NOP" | input "0") ")";
        }
        case system {
            0..4 => 15,
            4..7 => op: SystemOp,
            7 | 10..16 => ignored,
            syntax "sendmsg(" ("MSG_SYSMSG" | input "15") ", {op})";
        }
        case numbers {
            0..4 => id: u4, 4..7 => op: u3, 8..10 => stream: u2,
            syntax "sendmsg({id}" (", {op}" (", {stream}" | input "") | input "") ")";
        }
        case { 0..16 => value: u16 }
    }

    /// Which operands `m0` indexes.
    layout GprIdx: 8 {
        /// None, until a method adds one.
        case new {
            0 => src0: bool, 1 => src1: bool, 2 => src2: bool, 3 => dst: bool, 4..8 => reserved,
            text and = ("," | "");
            syntax "gpr_idx(" (
                input any(src0(and "SRC0") src1(and "SRC1") src2(and "SRC2") dst(and "DST"))
                | output src0("SRC0") src1((if (src0 > 0) => "," | "") "SRC1")
                    src2((if (src0 + src1 > 0) => "," | "") "SRC2")
                    dst((if (src0 + src1 + src2 > 0) => "," | "") "DST")
                | ""
            ) ")";
        }
        case { 0..8 => value: u8, rule (value < 16) "the mode has four bits"; syntax "{value:#x}"; }
    }

    let MostVm = on(gfx8: 15, _: 63);
    let MostLgkm = 15;

    /// Waits until no more operations of each kind are outstanding than its counter says.
    format SoppWait: 32 {
        use Counters;
        #[on(gfx8)] {
            /// Vector memory operations.
            0..4 => vmcnt: u4 = 15,
            0..4 => vmcnt_sat: Saturated<4> view,
        }
        #[on(gfx9)] {
            /// Vector memory operations.
            0..4 ++ 14..16 => vmcnt: u6 = 63,
            0..4 ++ 14..16 => vmcnt_sat: Saturated<6> view,
        }
        /// Exports, and writes of data to memory.
        4..7 => expcnt: u3 = 7,
        4..7 => expcnt_sat: Saturated<3> view,
        /// Data share, scalar memory and message operations.
        8..12 => lgkmcnt: u4 = 15,
        8..12 => lgkmcnt_sat: Saturated<4> view,
        is has_side_effect;
    }
} }
