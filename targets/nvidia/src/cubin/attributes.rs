//! The contents of a cubin's information sections, with the values and in the order of ptxas 13.5.

use alloc::vec::Vec;

use isa_core::Label;

use super::build::Entry;
use super::kernel::Kernel;
use super::records::*;
use super::survey::Survey;
use crate::Processor;

const TOOLKIT: u32 = 135;
/// Above this many bytes of parameters, their records take a second format.
const SMALL_PARAMETERS: u32 = 0x1100;

/// cuobjdump has no name for it.
const UNNAMED: u8 = 0x5f;

const COMPAT_ISA_CLASS: u8 = 0x02;
const COMPAT_TENSORMAP: u8 = 0x03;
const COMPAT_TENSOR_CORES: u8 = 0x05;
const COMPAT_BLACKWELL: u8 = 0x07;
const COMPAT_ACCELERATOR_TARGET: u8 = 0x09;
const COMPAT_FASTPATH_FINALIZE: u8 = 0x0b;
const COMPAT_INTERNAL_TARGET: u8 = 0x0c;
const COMPAT_UNNAMED: u8 = 0x0d;
const COMPAT_FINALIZER_VERSION: u8 = 0x0e;

/// `.nv.rel.action`, which every cubin before Hopper has.
pub(super) const RELOCATION_ACTIONS: [u8; 16] = [0x73, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x11, 0x25, 0, 0x05, 0x36];

fn bytes_of(words: &[u32]) -> impl Iterator<Item = u8> {
    words.iter().flat_map(|word| word.to_le_bytes())
}

/// `.nv.info`.
pub(super) fn module<T>(entries: &[Entry<'_, T>], surveys: &[Survey]) -> Records {
    let mut records = Records::default();
    for (entry, survey) in entries.iter().zip(surveys) {
        records.of_symbol(REGCOUNT, entry.symbol, survey.registers.into());
        records.of_symbol(FRAME_SIZE, entry.symbol, entry.kernel.stack);
    }
    for entry in entries {
        records.of_symbol(MIN_STACK_SIZE, entry.symbol, entry.kernel.stack);
    }
    records
}

/// `.nv.info.KERNEL`, given the symbol of the kernel's constant bank.
pub(super) fn kernel<T: Processor>(kernel: &Kernel<T>, survey: &Survey, bank_symbol: Label) -> Records {
    const PTX: u32 = 3;
    const MULTIMEM: u16 = 4;
    let mut records = Records::default();
    if survey.reads_multimem {
        records.half(GRID_ATTRIBUTES, MULTIMEM);
    }
    records.words(LANGUAGE, &[PTX]);
    records.words(CUDA_API_VERSION, &[TOOLKIT]);
    if T::TRAITS.is_ampere() {
        before_hopper(&mut records, kernel, survey, bank_symbol);
    } else {
        from_hopper_on(&mut records, kernel, survey, bank_symbol);
    }
    records
}

fn before_hopper<T: Processor>(records: &mut Records, kernel: &Kernel<T>, survey: &Survey, bank_symbol: Label) {
    if T::TRAITS.number < 89 {
        records.flag(SW2861232_WAR);
    }
    if kernel.parameter_bytes() > 0 {
        bank(records, kernel, bank_symbol);
        records.half(CBANK_PARAM_SIZE, kernel.parameter_bytes() as u16);
    }
    parameters(records, kernel);
    limits(records, survey);
    records.half(UNNAMED, 0);
    exits_and_threads(records, kernel, survey);
}

fn from_hopper_on<T: Processor>(records: &mut Records, kernel: &Kernel<T>, survey: &Survey, bank_symbol: Label) {
    const TENSOR_MEMORY: u8 = 0x80;
    parameters(records, kernel);
    if let Some(blocks) = kernel.cluster_size {
        records.words(CTA_PER_CLUSTER, &blocks);
    }
    if survey.manages_tensor_memory {
        // The driver's code that sets the allocator up, for one block or for a pair.
        records.words(AT_ENTRY_FRAGMENTS, &[if survey.tensor_blocks == 2 { 7 } else { 6 }]);
        records.flag(RESERVED_SMEM_USED);
    }
    records.half(SPARSE_MMA_MASK, survey.sparse);
    if survey.tensor_blocks != 0 {
        records.flag(if survey.tensor_blocks == 2 { TCGEN05_2CTA_USED } else { TCGEN05_1CTA_USED });
    }
    if survey.takes_cluster {
        records.flag(CLUSTER_LAUNCH_CONTROL_USED);
    }
    limits(records, survey);
    records.half(UNNAMED, 0x101);
    if survey.changes_registers {
        records.flag(REG_RECONFIG);
    }
    if T::TRAITS.is_blackwell() {
        records.byte(VRC_CTA_INIT_COUNT, if survey.uses_tensor_memory { TENSOR_MEMORY } else { 0 });
    }
    if !survey.mbarriers.records.is_empty() {
        records.words(MBARRIER_INSTR_OFFSETS, &survey.mbarriers.records);
        records.half(NUM_MBARRIERS, survey.mbarriers.count);
    }
    exits_and_threads(records, kernel, survey);
    if kernel.parameter_bytes() > 0 {
        records.half(CBANK_PARAM_SIZE, kernel.parameter_bytes() as u16);
        bank(records, kernel, bank_symbol);
    }
    records.words(SW_WAR, &[if T::TRAITS.number < 120 { 8 } else { 0 }]);
    records.half(NVSAL_SW_WAR, 1);
    records.byte(PREEXIT_USED, survey.exits_early.into());
}

fn bank<T: Processor>(records: &mut Records, kernel: &Kernel<T>, symbol: Label) {
    records.of_symbol(PARAM_CBANK, symbol, kernel.parameter_bytes() << 16 | T::TRAITS.bank().parameters);
}

fn parameters<T: Processor>(records: &mut Records, kernel: &Kernel<T>) {
    const IN_CONSTANT_BANK: u32 = 0x1f << 12;
    for (ordinal, parameter) in kernel.parameters.iter().enumerate().rev() {
        let place = ordinal as u32 | parameter.offset << 16;
        if kernel.parameter_bytes() > SMALL_PARAMETERS {
            records.words(KPARAM_INFO_V2, &[0, place, parameter.size]);
        } else {
            records.words(KPARAM_INFO, &[0, place, parameter.size << 18 | IN_CONSTANT_BANK]);
        }
    }
}

fn limits(records: &mut Records, survey: &Survey) {
    records.half(MAXREG_COUNT, if survey.changes_registers { survey.registers } else { u8::MAX }.into());
    if survey.barriers > 0 {
        records.byte(NUM_BARRIERS, survey.barriers);
    }
}

fn exits_and_threads<T>(records: &mut Records, kernel: &Kernel<T>, survey: &Survey) {
    if !survey.exits.is_empty() {
        records.words(EXIT_INSTR_OFFSETS, &survey.exits);
    }
    if let Some(threads) = kernel.block_size {
        records.words(REQNTID, &threads);
    }
}

/// `.nv.compat`, which tells a variant such as sm_90a from its base.
pub(super) fn compatibility<T: Processor>(surveys: &[Survey]) -> Records {
    // Other chips of the family lack these.
    let has_integers = surveys.iter().any(|survey| survey.multiplies_tensor_integers);
    let mut records = Records::default();
    records.byte(COMPAT_ACCELERATOR_TARGET, 1);
    records.byte(COMPAT_INTERNAL_TARGET, 0);
    records.byte(COMPAT_ISA_CLASS, surveys.iter().map(|survey| survey.isa_class).max().unwrap_or(1));
    if T::TRAITS.number == 100 {
        records.byte(COMPAT_TENSOR_CORES, 5 + u8::from(has_integers));
    }
    records.half(COMPAT_UNNAMED, 0x101);
    if T::TRAITS.is_blackwell() {
        records.half(COMPAT_BLACKWELL, 0x101);
    }
    records.byte(COMPAT_TENSORMAP, surveys.iter().any(|survey| survey.uses_tensor_maps).into());
    records.words(COMPAT_FASTPATH_FINALIZE, &[if has_integers { 1 } else { T::TRAITS.finalizes }, 0]);
    records.half(COMPAT_FINALIZER_VERSION, 0x440);
    records
}

/// `.nv.callgraph`: its four lists, all empty.
pub(super) fn call_graph() -> Vec<u8> {
    bytes_of(&[0, !0, 0, !1, 0, !2, 0, !3]).collect()
}

fn note(kind: u32, words: &[u32], text: &str) -> Vec<u8> {
    const OWNER: &[u8; 12] = b"NVIDIA Corp\0";
    let len = (4 * words.len() + text.len()).next_multiple_of(4);
    let mut note: Vec<u8> = bytes_of(&[OWNER.len() as u32, len as u32, kind]).chain(*OWNER).collect();
    let end = note.len() + len;
    note.extend(bytes_of(words).chain(text.bytes()));
    note.resize(end, 0);
    note
}

/// `.note.nv.tkinfo`: a version, and offsets of strings: an object, a tool, its version, branch and options.
pub(super) fn tool_note() -> Vec<u8> {
    const STRINGS: &str = concat!("\0", env!("CARGO_PKG_NAME"), "\0", env!("CARGO_PKG_VERSION"), "\0");
    note(2000, &[2, 0, 1, 2 + env!("CARGO_PKG_NAME").len() as u32, 0, 0], STRINGS)
}

/// `.note.nv.cuinfo`: a version, the architecture, and the toolkit.
pub(super) fn architecture_note<T: Processor>() -> Vec<u8> {
    note(1000, &[2 | T::TRAITS.number << 16, TOOLKIT], "")
}
