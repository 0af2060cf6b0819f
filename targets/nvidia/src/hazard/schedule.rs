//! A control code as numbers.

use isa_core::Instruction;

use crate::Barrier;
use crate::Processor;

pub(super) const SCOREBOARDS: u8 = 6;
pub(super) const ALL_SCOREBOARDS: u8 = 0b11_1111;
pub(super) const MAX_STALL: u8 = 15;
const MAX_STALL_WITHOUT_YIELD: u8 = 11;
/// Longer than any fixed latency.
const DRAIN_CYCLES: u8 = 64;
const NO_SCOREBOARD: u8 = 7;

/// How many operands have a reuse flag.
pub(super) const REUSABLE: usize = 3;

/// The paths of those flags.
pub(super) const fn reuse_flags<T: Processor>() -> [[T::Field; 2]; REUSABLE] {
    [[T::FIELDS.a, T::FIELDS.reuse], [T::FIELDS.b, T::FIELDS.reuse], [T::FIELDS.c, T::FIELDS.reuse]]
}

fn flags<T: Processor>(instruction: &Instruction<T>) -> u8 {
    reuse_flags::<T>().iter().rev().fold(0, |flags, path| flags << 1 | instruction.bits_of(path).unwrap_or(0) as u8)
}

/// The scoreboards in a mask.
pub(super) fn scoreboards(mask: u8) -> impl Iterator<Item = u8> {
    (0..SCOREBOARDS).filter(move |scoreboard| mask >> scoreboard & 1 != 0)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Schedule {
    pub stall: u8,
    pub yields: bool,
    /// By [`Barrier`].
    barriers: [u8; 2],
    pub wait: u8,
    /// A flag for each of [`reuse_flags`]. With a yield, these bits mean something else.
    pub reuse: u8,
}

impl Schedule {
    /// The shortest.
    pub const BARE: Self = Self { stall: 1, yields: false, barriers: [NO_SCOREBOARD; 2], wait: 0, reuse: 0 };
    /// What a line without a control code has until it gets one.
    pub const STAND_IN: Self = Self { stall: 0, yields: true, wait: ALL_SCOREBOARDS, ..Self::BARE };

    pub fn of<T: Processor>(instruction: &Instruction<T>) -> Self {
        let control = instruction.bits_of(&[T::FIELDS.control]).unwrap_or(0);
        let part = |first: u32, width: u32| (control >> first & ((1 << width) - 1)) as u8;
        Self {
            stall: part(0, 4),
            yields: part(4, 1) == 0,
            barriers: [part(5, 3), part(8, 3)],
            wait: part(11, 6),
            reuse: flags(instruction),
        }
    }

    /// The instruction with this control code, if it can have it.
    pub fn given_to<T: Processor>(self, instruction: &Instruction<T>) -> Option<Instruction<T>> {
        let [write, read] = self.barriers;
        let parts = [(self.stall, 0), (u8::from(!self.yields), 4), (write, 5), (read, 8), (self.wait, 11)];
        let control = parts.into_iter().map(|(part, first)| u64::from(part) << first).sum();
        let changed = self.reuse ^ flags(instruction);
        let paths = reuse_flags::<T>();
        let flags = (0..).zip(&paths).filter(|(at, _)| changed >> at & 1 != 0);
        let flags = flags.map(|(at, path)| (&path[..], u64::from(self.reuse >> at & 1)));
        // A batch needs a stall.
        let [batch_path, control_path] = [[T::FIELDS.batch], [T::FIELDS.control]];
        let batch = instruction.bits_of(&batch_path).filter(|_| self.drains()).map(|_| (&batch_path[..], 0));
        instruction.with_bits(flags.chain(batch).chain([(&control_path[..], control)]))
    }

    pub fn waiting(self, wait: u8) -> Self {
        Self { wait, ..self }
    }

    /// Whether it lasts until the instruction is done.
    pub fn drains(self) -> bool {
        self.stall == 0
    }

    /// The least cycles before the next instruction.
    pub fn cycles(self) -> u8 {
        if self.drains() { DRAIN_CYCLES } else { self.stall }
    }

    pub fn barrier(self, barrier: Barrier) -> Option<u8> {
        Some(self.barriers[barrier as usize]).filter(|&scoreboard| scoreboard < SCOREBOARDS)
    }

    pub fn set_barrier(&mut self, barrier: Barrier, scoreboard: u8) {
        self.barriers[barrier as usize] = scoreboard;
    }

    /// The mask of the scoreboards that it makes busy.
    pub fn sets(self) -> u8 {
        self.barriers.into_iter().fold(0, |mask, scoreboard| mask | 1 << scoreboard) & ALL_SCOREBOARDS
    }

    pub fn drain(&mut self) {
        (self.stall, self.yields, self.reuse) = (0, true, 0);
    }

    /// Makes it last so many cycles at least.
    pub fn lengthen(&mut self, cycles: u8) {
        if cycles <= self.cycles() {
            return;
        }
        if cycles > MAX_STALL {
            return self.drain();
        }
        self.stall = cycles;
        if cycles > MAX_STALL_WITHOUT_YIELD && !self.yields {
            (self.yields, self.reuse) = (true, 0);
        }
    }
}
