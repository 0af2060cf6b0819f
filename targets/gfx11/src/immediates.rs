//! Immediates that have a language of their own.

isa_core::part! { immediates {
    /// A hardware register.
    modifier HwregId: 6 {
        Mode = 1 "HW_REG_MODE", Status "HW_REG_STATUS", Trapsts "HW_REG_TRAPSTS", GprAlloc = 5 "HW_REG_GPR_ALLOC",
        LdsAlloc "HW_REG_LDS_ALLOC", IbSts "HW_REG_IB_STS", ShMemBases = 15 "HW_REG_SH_MEM_BASES",
        PerfSnapshotPcLo = 18 "HW_REG_PERF_SNAPSHOT_PC_LO", PerfSnapshotPcHi "HW_REG_PERF_SNAPSHOT_PC_HI",
        FlatScrLo "HW_REG_FLAT_SCR_LO", FlatScrHi "HW_REG_FLAT_SCR_HI",
        HwId1 = 23 "HW_REG_HW_ID1", HwId2 "HW_REG_HW_ID2",
        PerfSnapshotData = 27 "HW_REG_PERF_SNAPSHOT_DATA", ShaderCycles = 29 "HW_REG_SHADER_CYCLES",
    }
} }
