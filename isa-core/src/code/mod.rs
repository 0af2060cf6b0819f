//! A code buffer with labels, and the finished program.

mod buffer;
mod relax;

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::sync::atomic::{AtomicU32, Ordering};

use self::buffer::Bound;
pub(crate) use self::buffer::{Buffer, Fixup, MAX_ALIGNMENT, Unresolved};
use self::relax::Moves;
use crate::declared::{Named, Target};
use crate::decode::DecodeError;
use crate::encode::draft::Targets;
use crate::instruction::{Build, Instruction};
use crate::operand::{BuildError, IntoOperand, Label, Problem};

const UNEVEN_GAP: &str = "the gap is not a whole number of padding instructions";

/// Where an instruction lies in one [`Code`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    code: u32,
    offset: usize,
}

impl Position {
    /// The offset in bytes from the start of the code. A branch before it may yet grow: see [`Program::offset_at`].
    pub fn offset(self) -> usize {
        self.offset
    }
}

/// Instructions of the target `T`, as they are being emitted.
pub struct Code<T: Target> {
    id: u32,
    buffer: Buffer,
    target: PhantomData<T>,
}

impl<T: Target> Code<T> {
    /// An empty buffer.
    pub fn new() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let id = NEXT.fetch_add(1, Ordering::Relaxed);
        Self { id, buffer: Buffer::default(), target: PhantomData }
    }

    /// How many bytes have been emitted.
    pub fn len(&self) -> usize {
        self.buffer.bytes.len()
    }

    /// Whether nothing has been emitted.
    pub fn is_empty(&self) -> bool {
        self.buffer.bytes.is_empty()
    }

    /// Appends an instruction.
    ///
    /// # Errors
    /// If no encoding holds its operands, or it breaks a rule. The buffer is then unchanged.
    #[inline(always)]
    pub fn push(&mut self, instruction: impl Build<T>) -> Result<Position, BuildError> {
        let offset = self.buffer.bytes.len();
        let (instruction, targets) = match instruction.encoded() {
            Ok(encoded) => encoded,
            Err(error) => return Err(error.at(offset)),
        };
        if !targets.is_empty() {
            self.record(targets, instruction.is_compact()).map_err(|error| error.at(offset))?;
        }
        self.buffer.push(instruction.stored().to_le_bytes(), instruction.size());
        Ok(Position { code: self.id, offset })
    }

    fn record(&mut self, Targets { labels, is_forced }: Targets, is_compact: bool) -> Result<(), BuildError> {
        if is_compact {
            return Err(BuildError::message("a branch to a label cannot be compacted"));
        }
        labels.iter().flatten().try_for_each(|(label, _)| self.own(*label))?;
        for (label, branch) in labels.into_iter().flatten() {
            self.buffer.fixups.push(Fixup { offset: self.len(), label: label.index, may_grow: !is_forced, branch });
        }
        Ok(())
    }

    fn own(&self, label: Label) -> Result<(), BuildError> {
        if label.code == self.id {
            Ok(())
        } else {
            Err(BuildError::new(Problem::Label { label, why: "belongs to another buffer" }))
        }
    }

    /// Appends bytes that are not checked.
    pub fn push_bytes(&mut self, bytes: &[u8]) {
        self.buffer.bytes.extend_from_slice(bytes);
    }

    /// A new label, to be bound once.
    pub fn label(&mut self) -> Label {
        Label { code: self.id, index: self.buffer.label() }
    }

    /// Puts a label at the next instruction.
    ///
    /// # Errors
    /// If it is bound already, or belongs to another buffer.
    pub fn bind(&mut self, label: Label) -> Result<(), BuildError> {
        let offset = self.buffer.bytes.len();
        self.own(label).map_err(|error| error.at(offset))?;
        let bound_twice = BuildError::new(Problem::Label { label, why: "is bound twice" }).at(offset);
        self.buffer.bind(label.index).then_some(()).ok_or(bound_twice)
    }

    /// Pads to a multiple of `alignment` bytes with the target's padding instruction.
    ///
    /// # Errors
    /// If `alignment` is not a power of two up to 1 MiB, or padding instructions do not fill the gap.
    pub fn align(&mut self, alignment: usize) -> Result<(), BuildError> {
        let message = if !alignment.is_power_of_two() || alignment > MAX_ALIGNMENT {
            "an alignment is a power of two up to 1 MiB"
        } else if self.buffer.align(alignment, T::PADDING) {
            return Ok(());
        } else {
            UNEVEN_GAP
        };
        Err(BuildError::message(message).at(self.len()))
    }

    /// Changes a field of an instruction that has been emitted.
    ///
    /// # Errors
    /// As [`Instruction::with`]; also if the length would change, or the field waits for a label.
    pub fn patch(&mut self, position: Position, field: T::Field, value: impl IntoOperand) -> Result<(), BuildError> {
        let refuse = |message: &'static str| BuildError::message(message).at(position.offset);
        if position.code != self.id {
            return Err(refuse("the position belongs to another buffer"));
        }
        let name = field.name();
        let later = &self.buffer.fixups[self.buffer.fixups.partition_point(|fixup| fixup.offset < position.offset)..];
        if later.iter().take_while(|fixup| fixup.offset == position.offset).any(|fixup| fixup.branch.place.name == name)
        {
            return Err(refuse("the field holds a label"));
        }
        let bytes = &mut self.buffer.bytes[position.offset..];
        let old: Instruction<T> = Instruction::decode(bytes).map_err(|_| refuse("no instruction is there"))?;
        let new = old.with(field, value).map_err(|error| error.at(position.offset))?;
        if new.size() != old.size() {
            return Err(refuse("the change would alter the instruction's length"));
        }
        bytes[..new.size()].copy_from_slice(&new.bytes());
        Ok(())
    }

    /// Resolves the labels. A branch that cannot reach takes the first of its later encodings that can, unless its
    /// encoding was forced. What follows it then moves, and is aligned again.
    ///
    /// # Errors
    /// If a branch names a label that is not bound, or cannot reach it.
    pub fn finish(mut self) -> Result<Program<T>, BuildError> {
        let moves = self.buffer.relax::<T>().map_err(|offset| BuildError::message(UNEVEN_GAP).at(offset))?;
        if let Some(Unresolved { fixup, distance, .. }) = self.buffer.resolve().next() {
            let label = Label { code: self.id, index: fixup.label };
            let unbound = Problem::Label { label, why: "is never bound" };
            return Err(BuildError::new(distance.map_or(unbound, |distance| Problem::Range { label, distance }))
                .at(fixup.offset));
        }
        Ok(Program { id: self.id, bytes: self.buffer.bytes, labels: self.buffer.labels, moves, target: PhantomData })
    }
}

impl<T: Target> Default for Code<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Target> fmt::Debug for Code<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Code<{}>({} bytes)", T::NAME, self.len())
    }
}

/// Finished code of the target `T`.
#[derive(Clone, Debug)]
pub struct Program<T: Target> {
    id: u32,
    bytes: Vec<u8>,
    labels: Vec<Option<Bound>>,
    moves: Moves,
    target: PhantomData<T>,
}

impl<T: Target> Program<T> {
    /// The machine code.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The offset of a label of the buffer that this came from, if it was bound.
    pub fn offset_of(&self, label: Label) -> Option<usize> {
        if label.code == self.id { self.labels[label.index as usize].map(|bound| bound.offset) } else { None }
    }

    /// The offset of an instruction of the buffer that this came from.
    pub fn offset_at(&self, position: Position) -> Option<usize> {
        (position.code == self.id).then(|| self.moves.of(position.offset))
    }

    /// Each instruction with its offset, as [`Instruction::decode_all`] gives them.
    pub fn instructions(&self) -> impl Iterator<Item = Result<(usize, Instruction<T>), DecodeError>> + '_ {
        Instruction::decode_all(&self.bytes)
    }
}
