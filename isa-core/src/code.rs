//! A code buffer with labels, and the finished program.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::sync::atomic::{AtomicU32, Ordering};

use crate::error::Problem;
use crate::tables::Branch;
use crate::{Build, BuildError, DecodeError, Instruction, IntoOperand, Target};

/// A place in one [`Code`] that branches can name before it is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    code: u32,
    index: u32,
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "label {}", self.index)
    }
}

/// Where an instruction lies in one [`Code`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    code: u32,
    offset: usize,
}

impl Position {
    /// The offset in bytes from the start of the code.
    pub fn offset(self) -> usize {
        self.offset
    }
}

struct Fixup {
    offset: usize,
    label: Label,
    branch: &'static Branch,
}

/// Instructions of the target `T`, as they are being emitted.
pub struct Code<T: Target> {
    id: u32,
    bytes: Vec<u8>,
    labels: Vec<Option<usize>>,
    fixups: Vec<Fixup>,
    target: PhantomData<T>,
}

/// The largest alignment, which keeps a mistake from filling memory.
pub(crate) const MAX_ALIGNMENT: usize = 1 << 20;

impl<T: Target> Code<T> {
    /// An empty buffer.
    pub fn new() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let id: u32 = NEXT.fetch_add(1, Ordering::Relaxed);
        Self { id, bytes: Vec::new(), labels: Vec::new(), fixups: Vec::new(), target: PhantomData }
    }

    /// How many bytes have been emitted.
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    /// Whether nothing has been emitted.
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// Appends an instruction.
    ///
    /// # Errors
    /// If no encoding holds its operands, or it breaks a rule. The buffer is then unchanged.
    #[inline(always)]
    pub fn push(&mut self, instruction: impl Build<T>) -> Result<Position, BuildError> {
        let offset: usize = self.bytes.len();
        let (instruction, fixups) = match instruction.encoded() {
            Ok(encoded) => encoded,
            Err(error) => return Err(error.at(offset)),
        };
        if fixups[0].is_some() || fixups[1].is_some() {
            self.record(fixups, instruction.is_compact()).map_err(|error| error.at(offset))?;
        }
        self.bytes.extend_from_slice(&instruction.stored().to_le_bytes());
        self.bytes.truncate(offset + instruction.size());
        Ok(Position { code: self.id, offset })
    }

    fn record(&mut self, fixups: crate::draft::Fixups, is_compact: bool) -> Result<(), BuildError> {
        if is_compact {
            return Err(BuildError::message("a branch to a label cannot be compacted"));
        }
        fixups.iter().flatten().try_for_each(|(label, _)| self.own(*label))?;
        let offset: usize = self.bytes.len();
        self.fixups.extend(fixups.into_iter().flatten().map(|(label, branch)| Fixup { offset, label, branch }));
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
        self.bytes.extend_from_slice(bytes);
    }

    /// A new label, to be bound once.
    pub fn label(&mut self) -> Label {
        self.labels.push(None);
        Label { code: self.id, index: self.labels.len() as u32 - 1 }
    }

    /// Puts a label at the next instruction.
    ///
    /// # Errors
    /// If it is bound already, or belongs to another buffer.
    pub fn bind(&mut self, label: Label) -> Result<(), BuildError> {
        let offset: usize = self.bytes.len();
        self.own(label).map_err(|error| error.at(offset))?;
        match &mut self.labels[label.index as usize] {
            Some(_) => Err(BuildError::new(Problem::Label { label, why: "is bound twice" }).at(offset)),
            unbound => {
                *unbound = Some(offset);
                Ok(())
            }
        }
    }

    /// Pads to a multiple of `alignment` bytes with the target's padding instruction.
    ///
    /// # Errors
    /// If `alignment` is not a power of two up to 1 MiB, or padding instructions do not fill the gap.
    pub fn align(&mut self, alignment: usize) -> Result<(), BuildError> {
        let refuse = |message: &'static str| Err(BuildError::message(message).at(self.bytes.len()));
        if !alignment.is_power_of_two() || alignment > MAX_ALIGNMENT {
            return refuse("an alignment is a power of two up to 1 MiB");
        }
        let gap: usize = self.bytes.len().next_multiple_of(alignment) - self.bytes.len();
        if gap != 0 && gap.checked_rem(T::PADDING.len()) != Some(0) {
            return refuse("the gap is not a whole number of padding instructions");
        }
        self.bytes.extend(T::PADDING.iter().cycle().take(gap));
        Ok(())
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
        let name: &str = crate::Named::name(field);
        let later: &[Fixup] = &self.fixups[self.fixups.partition_point(|fixup| fixup.offset < position.offset)..];
        if later.iter().take_while(|fixup| fixup.offset == position.offset).any(|fixup| fixup.branch.place.name == name)
        {
            return Err(refuse("the field holds a label"));
        }
        let bytes: &mut [u8] = &mut self.bytes[position.offset..];
        let old: Instruction<T> = Instruction::decode(bytes).map_err(|_| refuse("no instruction is there"))?;
        let new: Instruction<T> = old.with(field, value).map_err(|error| error.at(position.offset))?;
        if new.size() != old.size() {
            return Err(refuse("the change would alter the instruction's length"));
        }
        bytes[..new.size()].copy_from_slice(&new.bytes());
        Ok(())
    }

    /// Resolves the labels.
    ///
    /// # Errors
    /// If a branch names a label that is not bound, or cannot reach it.
    pub fn finish(mut self) -> Result<Program<T>, BuildError> {
        for &Fixup { offset, label, branch } in &self.fixups {
            let refuse = |problem: Problem| BuildError::new(problem).at(offset);
            let target: usize =
                self.labels[label.index as usize].ok_or(refuse(Problem::Label { label, why: "is never bound" }))?;
            let distance: i64 = target as i64 - offset as i64;
            branch.patch(&mut self.bytes[offset..], distance).ok_or(refuse(Problem::Range { label, distance }))?;
        }
        Ok(Program { id: self.id, bytes: self.bytes, labels: self.labels, target: PhantomData })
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
    labels: Vec<Option<usize>>,
    target: PhantomData<T>,
}

impl<T: Target> Program<T> {
    /// The machine code.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The offset of a label of the buffer that this came from, if it was bound.
    pub fn offset_of(&self, label: Label) -> Option<usize> {
        if label.code == self.id { self.labels[label.index as usize] } else { None }
    }

    /// Each instruction with its offset, as [`Instruction::decode_all`] gives them.
    pub fn instructions(&self) -> impl Iterator<Item = Result<(usize, Instruction<T>), DecodeError>> + '_ {
        Instruction::decode_all(&self.bytes)
    }
}
