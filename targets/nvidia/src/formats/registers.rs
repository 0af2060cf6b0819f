//! The uniform and the special registers. The other files are the same on every chip, and so are shared types.

isa_core::part! { #[doc(hidden)] pub nvidia_registers {
    /// `N` uniform registers, which a warp shares. `URZ` reads as zero.
    register UReg "UR" 0..on(blackwell: 255, _: 63) align(4) macro ur {
        #[constant] URZ = on(blackwell: 255, _: 63) * _ "URZ",
    }

    // The bits of its number. Most fields have eight on every chip, of which older ones leave two clear.
    let UniformBits = on(blackwell: 8, _: 6);

    // A pair whose second register nvdisasm prints as an operand of its own, and that register.
    let Leading = UReg<2> only(0..on(blackwell: 254, _: 62));
    let Following = UReg<1> only(1..on(blackwell: 255, _: 63)) - 1;

    /// A special register, which `S2R`, `S2UR` and `CS2R` read.
    modifier Special: 8 {
        LaneId "SR_LANEID", Clock "SR_CLOCK", VirtCfg "SR_VIRTCFG", VirtId "SR_VIRTID",
        OrderingTicket = 15 "SR_ORDERING_TICKET", PrimType "SR_PRIM_TYPE", InvocationId "SR_INVOCATION_ID",
        YDirection "SR_Y_DIRECTION", ThreadKill "SR_THREAD_KILL", ShaderType "SM_SHADER_TYPE",
        DirectCbeWriteAddressLow "SR_DIRECTCBEWRITEADDRESSLOW",
        DirectCbeWriteAddressHigh "SR_DIRECTCBEWRITEADDRESSHIGH", DirectCbeWriteEnabled "SR_DIRECTCBEWRITEENABLED",
        SwScratch "SR_SW_SCRATCH", MachineId1 "SR_MACHINE_ID_1", MachineId2 "SR_MACHINE_ID_2",
        MachineId3 "SR_MACHINE_ID_3", Affinity "SR_AFFINITY", InvocationInfo "SR_INVOCATION_INFO",
        WScaleFactorXy "SR_WSCALEFACTOR_XY", WScaleFactorZ "SR_WSCALEFACTOR_Z", Tid "SR_TID", TidX "SR_TID.X",
        TidY "SR_TID.Y", TidZ "SR_TID.Z", CtaIdX = 37 "SR_CTAID.X", CtaIdY "SR_CTAID.Y", CtaIdZ "SR_CTAID.Z",
        NTid "SR_NTID", CirQueueIncrMinusOne "SR_CirQueueIncrMinusOne", Nlatc "SR_NLATC",
        SmSpaVersion = 44 "SR_SM_SPA_VERSION", MultipassShaderInfo "SR_MULTIPASSSHADERINFO", LWinHi "SR_LWINHI",
        SWinHi "SR_SWINHI", SWinLo "SR_SWINLO", SWinSz "SR_SWINSZ", SMemSz "SR_SMEMSZ", SMemBanks "SR_SMEMBANKS",
        LWinLo "SR_LWINLO", LWinSz "SR_LWINSZ", LMemLoSz "SR_LMEMLOSZ", LMemHiOff "SR_LMEMHIOFF", EqMask "SR_EQMASK",
        LtMask "SR_LTMASK", LeMask "SR_LEMASK", GtMask "SR_GTMASK", GeMask "SR_GEMASK", RegAlloc "SR_REGALLOC",
        BarrierAlloc "SR_BARRIERALLOC", GlobalErrorStatus = 64 "SR_GLOBALERRORSTATUS",
        #[not(sm8x)] CgaErrorStatus "SR_CGAERRORSTATUS", WarpErrorStatus = 66 "SR_WARPERRORSTATUS",
        VirtualSmId "SR_VIRTUALSMID",
        VirtualEngineId "SR_VIRTUALENGINEID", ClockLo = 80 "SR_CLOCKLO", ClockHi "SR_CLOCKHI",
        GlobalTimerLo "SR_GLOBALTIMERLO", GlobalTimerHi "SR_GLOBALTIMERHI", EsrPc "SR_ESR_PC", EsrPcHi "SR_ESR_PC_HI",
        HwTaskId = 96 "SR_HWTASKID", CircularQueueEntryIndex "SR_CIRCULARQUEUEENTRYINDEX",
        CircularQueueEntryAddressLow "SR_CIRCULARQUEUEENTRYADDRESSLOW",
        CircularQueueEntryAddressHigh "SR_CIRCULARQUEUEENTRYADDRESSHIGH", VariableRate = 132 "SR_VARIABLE_RATE",
        Hir0 "__HIR0X000", Zero = 255 "SRZ",
        #[on(sm90)] { WarpgroupInfo = 134 "SR_WARPGROUP_INFO", WarpgroupId "SR_WARPGROUPID" }
        #[not(sm8x)] {
            CgaCtaId = 136 "SR_CgaCtaId", GpcLocalCgaId "SR_GpcLocalCgaId", CTARegPoolSz = 139 "SR_CTARegPoolSz",
        }
        #[on(blackwell)] { CgaSize = 138 "SR_CgaSize", TMemSz = 141 "SR_TMemSz" }
        #[on(sm120)] {
            ContextSaveAddrLo = 142 "SR_CONTEXT_SAVE_ADDR_LO", ContextSaveAddrHi "SR_CONTEXT_SAVE_ADDR_HI",
        }
        for n in 0..8 {
            "Pm{n}" = (100 + 2 * n) "SR_PM{n}", "PmHi{n}" = (101 + 2 * n) "SR_PM_HI{n}",
            "SnapPm{n}" = (116 + 2 * n) "SR_SNAP_PM{n}", "SnapPmHi{n}" = (117 + 2 * n) "SR_SNAP_PM_HI{n}",
        }
    }

    /// A special register by name, or by number where it has none.
    layout SpecialSource: 8 {
        case { 0..8 => value: Special }
        case { 0..8 => value: u8, syntax glued("SR{value}"); }
    }
} }
