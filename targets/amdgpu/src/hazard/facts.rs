//! The shape of what is known of a chip. `chips` has the hardware's side, and each target's crate spells the cures.

use core::ops::{Index, IndexMut, RangeInclusive};

use isa_core::{BuildError, Instruction, Operand, RegisterRange, Target};

use super::tags::{Pattern, Tags};
use crate::Queue;

/// An instruction, which a cure's operands always give.
pub type Built<T> = Result<Instruction<T>, BuildError>;

/// All that the passes know of one target.
pub struct Facts<T: Target> {
    /// What its hardware needs.
    pub chip: &'static Chip,
    /// Its names for the fields that rules tell apart.
    pub fields: Fields<T::Field>,
    /// The number of `m0` among the scalar registers.
    pub m0: u16,
    /// The number of a hardware register that has a name.
    pub hwreg_number: fn(Operand) -> Option<u8>,
    /// Its waits. Of two that cover as much of a need, the first is taken.
    pub waits: &'static [Wait<T>],
    /// `s_nop` with this immediate.
    pub nop: fn(u16) -> Built<T>,
    /// `v_nop`.
    pub vector_nop: fn() -> Built<T>,
    /// A move of a vector register to itself.
    pub idle_move: fn(RegisterRange) -> Built<T>,
    /// The fields of `gpr_idx(…)` for `src0`, `src1`, `src2` and `vdst`, where a mode indexes registers.
    pub index_modes: Option<[T::Field; 4]>,
    /// What only RDNA has.
    pub rdna: Option<Rdna<T>>,
}

/// Fields by their names.
#[allow(missing_docs)]
pub struct Fields<F> {
    pub vdst: F,
    pub sources: [F; 3],
    pub vdata: F,
    pub soffset: F,
    pub ssrc1: F,
    pub simm16: F,
    pub r128: F,
    /// The id, the offset and the size of `hwreg(…)`.
    pub hwreg: [F; 3],
}

/// The waits that are fields of other instructions, and `s_delay_alu`.
#[allow(missing_docs)]
pub struct Rdna<T: Target> {
    pub wait_exp: T::Field,
    pub wait_va_vdst: T::Field,
    pub wait_vm_vsrc: Option<T::Field>,
    pub set_priority: T::Opcode,
    pub read_delay: fn(&Instruction<T>) -> Option<Delay>,
    pub delay: fn(Delay) -> Built<T>,
}

/// The codes in the operand of `s_delay_alu`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Delay {
    /// What the next instruction depends on.
    pub first: u8,
    /// How many instructions after that one the other is.
    pub skip: u8,
    /// What the other depends on.
    pub second: u8,
}

/// An instruction that waits for counters.
pub struct Wait<T: Target> {
    /// Which it is.
    pub opcode: T::Opcode,
    /// The counters that it is built with.
    pub counters: &'static [Counter],
    /// What one waits for, unless its operand has no known meaning.
    pub read: fn(&Instruction<T>) -> Option<Counts>,
    /// Makes one, unless it is only read.
    pub build: Option<fn(&Counts) -> Built<T>>,
}

/// What a wait can wait for, by RDNA 4's names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Counter {
    /// `vmcnt` too.
    Load,
    Store,
    Sample,
    Bvh,
    /// `lgkmcnt` too.
    Ds,
    Km,
    Exp,
    SaSdst,
    VaSdst,
    VaVcc,
    VaVdst,
    VaSsrc,
    VmVsrc,
    Hold,
}

const COUNTERS: usize = Counter::Hold as usize + 1;

/// For each counter, how many operations may be outstanding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts([u8; COUNTERS]);

impl Counts {
    /// A wait for everything.
    pub const ZERO: Self = Self([0; COUNTERS]);
    pub(super) const ANY: u8 = u8::MAX;
    pub(super) const NO_WAIT: Self = Self([Self::ANY; COUNTERS]);

    /// Lowers one count, if it is higher.
    pub(super) fn limit(&mut self, counter: Counter, count: u8) {
        self[counter] = self[counter].min(count);
    }

    /// These counts, and no wait for the other counters.
    pub const fn of(counts: &[(Counter, u8)]) -> Self {
        let mut all = Self::NO_WAIT;
        let mut at = 0;
        while at < counts.len() {
            all.0[counts[at].0 as usize] = counts[at].1;
            at += 1;
        }
        all
    }
}

impl Index<Counter> for Counts {
    type Output = u8;

    fn index(&self, counter: Counter) -> &u8 {
        &self.0[counter as usize]
    }
}

impl IndexMut<Counter> for Counts {
    fn index_mut(&mut self, counter: Counter) -> &mut u8 {
        &mut self.0[counter as usize]
    }
}

/// What the hardware of one generation needs.
pub struct Chip {
    /// The largest count of each counter, which is no wait.
    pub(super) most: Counts,
    /// The counters of each queue. One that is left out holds no register, and no function waits for it.
    pub(super) queues: &'static [(Queue, &'static [(Counter, Order)])],
    /// What a function waits for at its start.
    pub(super) callers_counters: &'static [Counter],
    /// Whether two vector loads of one kind write a register in the order of their issue.
    pub(super) loads_write_in_order: bool,
    /// Whether a wave can leave a barrier to deal with a page fault.
    pub(super) barrier_backs_off: bool,
    /// The most wait states of one `s_nop`.
    pub(super) longest_nop: u8,
    pub(super) rules: &'static [&'static [Rule]],
    /// Whether a scalar result can be read too early once a vector instruction has read its register.
    pub(super) has_stale_scalars: bool,
    /// The hardware register that can turn the hardware's own checks off.
    pub(super) scheduling_mode: Option<u8>,
    pub(super) bugs: Bugs,
}

/// What only chips of RDNA 3 and 3.5 do.
pub(super) struct Bugs {
    /// A transcendental's result can be read too early.
    pub transcendental_use: bool,
    /// A wave of 64 forwards wrongly around a lane mask, and around a change of `exec`.
    pub lane_masks: bool,
    /// A pair of operations may not wait for its sources.
    pub pair_interlock: bool,
    /// A read through a sampler may skip it, and overtake another.
    pub samples_overtake: bool,
    /// A wave must lower its priority after its exports.
    pub export_priority: bool,
}

impl Bugs {
    pub const NONE: Self = Self {
        transcendental_use: false,
        lane_masks: false,
        pair_interlock: false,
        samples_overtake: false,
        export_priority: false,
    };
}

/// The operations on one counter that end in the order of their issue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Order {
    /// It may end before or after any other.
    None,
    /// Those of the counter's main kind.
    Main,
    /// Those of its own queue.
    Own,
}

/// Two instructions that need others between them.
#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub first: Pattern,
    pub second: Pattern,
    pub link: Link,
    /// How many wait states, beside the first's passes if it `adds_passes`.
    pub states: i8,
    pub adds_passes: bool,
    /// The passes of the first for which it holds.
    pub passes: RangeInclusive<u8>,
    pub filler: Filler,
    /// AMD's manuals do not clearly ask for it, and compilers differ. So it is no finding, but a fix keeps to it.
    pub is_advice: bool,
    /// What the second comes too soon after.
    pub after: &'static str,
}

/// How the registers of the two uses are related.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Link {
    Overlap,
    Same,
    /// They overlap, and are not the same.
    Shifted,
    /// They overlap, and the two have different opcodes.
    OtherOpcode,
    /// They overlap, and the two products take different numbers of passes.
    OtherPasses,
    /// They overlap, and all that lies between the two is one instruction with one of these tags.
    Across(Tags),
    None,
}

/// What is put between two instructions, and so what counts as a wait state there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Filler {
    /// `s_nop`, or any instruction.
    Nop,
    /// `v_nop`, or any of the vector ALU.
    VectorNop,
    /// Any of the vector ALU but `v_nop`, which is dropped before it gets there.
    Move,
}

impl Rule {
    pub const fn new(first: Tags, second: Pattern, states: i8, after: &'static str) -> Self {
        Self {
            first: super::tags::all(first),
            second,
            link: Link::Overlap,
            states,
            adds_passes: false,
            passes: 0..=u8::MAX,
            filler: Filler::Nop,
            is_advice: false,
            after,
        }
    }

    pub const fn first_is_not(self, tags: Tags) -> Self {
        Self { first: self.first.none(tags), ..self }
    }

    pub const fn link(self, link: Link) -> Self {
        Self { link, ..self }
    }

    pub const fn plus_passes(self) -> Self {
        Self { adds_passes: true, ..self }
    }

    pub const fn of_passes(self, passes: RangeInclusive<u8>) -> Self {
        Self { passes, ..self }
    }

    pub const fn filler(self, filler: Filler) -> Self {
        Self { filler, ..self }
    }

    pub const fn advice(self) -> Self {
        Self { is_advice: true, ..self }
    }
}
