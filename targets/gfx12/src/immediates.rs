//! Immediates that have a language of their own.

isa_core::part! { immediates {
    /// A hardware register.
    modifier HwregId: 6 {
        Mode = 1 "HW_REG_WAVE_MODE" | "HW_REG_MODE", Status = 2 "HW_REG_WAVE_STATUS" | "HW_REG_STATUS",
        StatePriv = 4 "HW_REG_WAVE_STATE_PRIV" | "HW_REG_STATE_PRIV",
        GprAlloc = 5 "HW_REG_WAVE_GPR_ALLOC" | "HW_REG_GPR_ALLOC",
        LdsAlloc = 6 "HW_REG_WAVE_LDS_ALLOC" | "HW_REG_LDS_ALLOC", IbSts = 7 "HW_REG_IB_STS",
        PerfSnapshotData = 10 "HW_REG_PERF_SNAPSHOT_DATA", PerfSnapshotPcLo = 11 "HW_REG_PERF_SNAPSHOT_PC_LO",
        PerfSnapshotPcHi = 12 "HW_REG_PERF_SNAPSHOT_PC_HI", PerfSnapshotData1 = 15 "HW_REG_PERF_SNAPSHOT_DATA1",
        PerfSnapshotData2 = 16 "HW_REG_PERF_SNAPSHOT_DATA2",
        ExcpFlagPriv = 17 "HW_REG_WAVE_EXCP_FLAG_PRIV" | "HW_REG_EXCP_FLAG_PRIV",
        ExcpFlagUser = 18 "HW_REG_WAVE_EXCP_FLAG_USER" | "HW_REG_EXCP_FLAG_USER",
        TrapCtrl = 19 "HW_REG_WAVE_TRAP_CTRL" | "HW_REG_TRAP_CTRL",
        ScratchBaseLo = 20 "HW_REG_WAVE_SCRATCH_BASE_LO" | "HW_REG_SCRATCH_BASE_LO",
        ScratchBaseHi = 21 "HW_REG_WAVE_SCRATCH_BASE_HI" | "HW_REG_SCRATCH_BASE_HI",
        HwId1 = 23 "HW_REG_WAVE_HW_ID1" | "HW_REG_HW_ID1", HwId2 = 24 "HW_REG_WAVE_HW_ID2" | "HW_REG_HW_ID2",
        SchedMode = 26 "HW_REG_WAVE_SCHED_MODE" | "HW_REG_SCHED_MODE", ShaderCyclesLo = 29 "HW_REG_SHADER_CYCLES_LO",
        ShaderCyclesHi = 30 "HW_REG_SHADER_CYCLES_HI",
        DvgprAllocLo = 31 "HW_REG_WAVE_DVGPR_ALLOC_LO" | "HW_REG_DVGPR_ALLOC_LO",
        DvgprAllocHi = 32 "HW_REG_WAVE_DVGPR_ALLOC_HI" | "HW_REG_DVGPR_ALLOC_HI",
    }
} }
