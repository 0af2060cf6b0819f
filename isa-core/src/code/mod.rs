//! A code buffer with labels and data, and the finished program.

mod data;
mod lengthen;
mod patch;
mod program;
mod sink;

use alloc::collections::BTreeMap;
use alloc::string::String;
use core::fmt;

pub use self::data::Data;
pub use self::lengthen::FarJump;
pub use self::program::Program;
pub use self::sink::Sink;
use crate::declared::Target;
use crate::encode::draft::Targets;
use crate::instruction::{Build, Instruction, with_address};
use crate::module::{
    Aim, Assumption, Cause, Definition, Fact, Fault, Fixup, Globals, MAX_ALIGNMENT, Module, Note, Place, Section, Slot,
};
use crate::operand::{Address, BuildError, Label, Problem};

/// The index of the code among a program's sections.
const TEXT: usize = 0;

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
    /// It stays outside the module until the end, which saves each instruction a load.
    text: Section,
    module: Module,
    /// The index of each of the module's symbols.
    by_name: BTreeMap<String, usize>,
    far_jump: Option<FarJump<T>>,
    allows_stand_ins: bool,
}

impl<T: Target> Code<T> {
    /// An empty buffer.
    pub fn new() -> Self {
        let mut module = Module::new();
        module.sections.push(Section::default());
        Self { text: Section::new(".text"), module, by_name: BTreeMap::new(), far_jump: None, allows_stand_ins: false }
    }

    /// An empty buffer whose builders may leave out the fields that `warn`. Each such instruction gets a
    /// [`Fact::StandIn`], for whatever gives those fields their values.
    pub fn with_stand_ins() -> Self {
        Self { allows_stand_ins: true, ..Self::new() }
    }

    /// How many bytes of code have been emitted.
    pub fn len(&self) -> usize {
        self.text.bytes.len()
    }

    /// Whether no code has been emitted.
    pub fn is_empty(&self) -> bool {
        self.text.bytes.is_empty()
    }

    /// Appends an instruction.
    ///
    /// # Errors
    /// If no encoding holds its operands, or it breaks a rule. The buffer is then unchanged.
    #[inline(always)]
    pub fn push(&mut self, instruction: impl Build<T>) -> Result<Position, BuildError> {
        let offset = self.text.bytes.len();
        let (instruction, targets) = match instruction.encoded(self.allows_stand_ins) {
            Ok(encoded) => encoded,
            Err(error) => return Err(error.at(offset)),
        };
        if !targets.is_empty() {
            self.record(targets, instruction.is_compact()).map_err(|error| error.at(offset))?;
        }
        if targets.left_out.is_some() {
            self.text.notes.push(Note { offset, fact: Fact::StandIn });
        }
        self.text.push(instruction.stored().to_le_bytes(), instruction.size());
        Ok(Position { code: self.module.id, offset })
    }

    /// Appends an instruction that has an address inside another operand, where only a number can be written.
    /// `instruction` is called with stand-ins for that number.
    ///
    /// # Errors
    /// As [`push`](Self::push), and if the instruction does not keep the number as 32 bits of their own.
    pub fn push_with<B: Build<T>>(
        &mut self,
        address: impl Into<Address>,
        instruction: impl Fn(u32) -> B,
    ) -> Result<Position, BuildError> {
        let encode = |number: i64| instruction(number as u32).encoded(self.allows_stand_ins);
        let encoded = with_address(address.into(), &encode);
        self.push(encoded)
    }

    /// Appends a copy of a branch that goes to a label instead.
    ///
    /// # Errors
    /// If it does not name exactly one place, or is compacted.
    pub fn push_to(&mut self, branch: Instruction<T>, target: Label) -> Result<Position, BuildError> {
        let mut fields = branch.offsets().filter_map(|(field, _)| field.branch());
        let targets = match (fields.next(), fields.next()) {
            (Some(field), None) => Ok(Targets { labels: [Some((target, field)), None], ..Targets::NONE }),
            _ => Err(BuildError::message("the instruction must name exactly one place")),
        };
        self.push(targets.map(|targets| (branch, targets)))
    }

    fn record(&mut self, targets: Targets, is_compact: bool) -> Result<(), BuildError> {
        let Targets { labels, is_forced, address, .. } = targets;
        if is_compact {
            return Err(BuildError::message("a branch to a label cannot be compacted"));
        }
        labels.iter().flatten().try_for_each(|(label, _)| self.check_owns(*label))?;
        let offset = self.len();
        if let Some((address, at, is_signed)) = address {
            self.check_owns(address.plus)?;
            self.text.fixups.push(Fixup::new(offset, Slot::Literal { at, is_signed, is_relative: false }, address));
        }
        for (label, branch) in labels.into_iter().flatten() {
            let slot = Slot::Branch { branch, may_grow: !is_forced };
            self.text.fixups.push(Fixup { offset, slot, aim: Aim::Label(label), span: 0..0 });
        }
        Ok(())
    }

    /// Lets a helper refuse a label before it emits anything.
    ///
    /// # Errors
    /// If the label belongs to another buffer.
    pub fn check_owns(&self, label: Label) -> Result<(), BuildError> {
        if label.code == self.module.id {
            Ok(())
        } else {
            Err(BuildError::new(Problem::Label { label, why: "belongs to another buffer" }))
        }
    }

    /// Appends bytes that are not checked. They are taken for code; [`data`](Self::data) keeps data apart.
    pub fn push_bytes(&mut self, bytes: &[u8]) {
        self.text.bytes.extend_from_slice(bytes);
    }

    /// A new label, to be bound once.
    pub fn label(&mut self) -> Label {
        self.module.label(Definition::Unbound)
    }

    /// Puts a label at the next instruction.
    ///
    /// # Errors
    /// If it is bound already, or belongs to another buffer.
    pub fn bind(&mut self, label: Label) -> Result<(), BuildError> {
        let offset = self.len();
        self.check_owns(label).map_err(|error| error.at(offset))?;
        if !matches!(self.module.definition(label), Definition::Unbound) {
            return Err(BuildError::new(Problem::Label { label, why: "is bound twice" }).at(offset));
        }
        self.module.define(label, Definition::At(Place { section: TEXT, offset, side: self.text.side() }));
        Ok(())
    }

    /// Pads to a multiple of `alignment` bytes with the target's padding instruction.
    ///
    /// # Errors
    /// If `alignment` is not a power of two up to 1 MiB, or padding instructions do not fill the gap.
    pub fn align(&mut self, alignment: usize) -> Result<(), BuildError> {
        check_alignment(alignment).map_err(|error| error.at(self.len()))?;
        let uneven = BuildError::message("the gap is not a whole number of padding instructions").at(self.len());
        self.text.align(alignment, T::PADDING).then_some(()).ok_or(uneven)
    }

    /// An instruction that has been emitted. The bits that wait for a label are zero.
    ///
    /// # Errors
    /// If the position belongs to another buffer.
    pub fn instruction_at(&self, position: Position) -> Result<Instruction<T>, BuildError> {
        let refuse = |message: &'static str| BuildError::message(message).at(position.offset);
        if position.code != self.module.id {
            return Err(refuse("the position belongs to another buffer"));
        }
        Instruction::decode(&self.text.bytes[position.offset..]).map_err(|_| refuse("no instruction is there"))
    }

    /// Promises something of one instruction, for whatever checks or places its waits.
    ///
    /// # Errors
    /// If the position belongs to another buffer.
    pub fn assume(&mut self, position: Position, assumption: &'static Assumption) -> Result<(), BuildError> {
        let Position { code, offset } = position;
        if code != self.module.id {
            return Err(BuildError::message("the position belongs to another buffer").at(offset));
        }
        let index = self.text.notes.partition_point(|note| note.offset <= offset);
        self.text.notes.insert(index, Note { offset, fact: Fact::Assumed(assumption) });
        Ok(())
    }

    /// Gives it a way to reach any label, for the branches that no encoding is long enough for.
    pub fn lend(&mut self, far_jump: FarJump<T>) {
        self.far_jump = Some(far_jump);
    }

    fn into_module(mut self) -> Module {
        self.module.sections[TEXT] = self.text;
        self.module
    }

    /// Resolves the labels. A branch that cannot reach takes the first of its later encodings that can, or else the
    /// far jump that was [lent](Self::lend), unless its encoding was forced. What follows it then moves, and is
    /// aligned again.
    ///
    /// # Errors
    /// If a label is neither bound nor a symbol, a branch cannot reach it, or an address does not fit.
    pub fn finish(mut self) -> Result<Program<T>, BuildError> {
        let far_jump = self.far_jump.take();
        let mut module = self.into_module();
        let moves = module.lengthen_branches(TEXT, far_jump.as_ref()).map_err(|fault| refusal(&fault))?;
        let (relocations, faults) = module.apply(Globals::Final);
        faults.first().map_or(Ok(()), |fault| Err(refusal(fault)))?;
        Ok(Program::new(module, moves, relocations.is_empty(), far_jump))
    }
}

fn check_alignment(alignment: usize) -> Result<(), BuildError> {
    let is_valid = alignment.is_power_of_two() && alignment <= MAX_ALIGNMENT;
    is_valid.then_some(()).ok_or(BuildError::message("an alignment is a power of two up to 1 MiB"))
}

#[inline]
fn refusal(fault: &Fault) -> BuildError {
    let error = BuildError::new(match fault.cause {
        Cause::Unbound(label) | Cause::Circular(label) => Problem::Label { label, why: "is never bound" },
        Cause::Unreachable(label, distance) => Problem::Range { label, distance },
        Cause::TooLarge(..) => Problem::Message("the distance does not fit its operand; take its halves"),
        Cause::Arguments(message) | Cause::Message(message) => Problem::Message(message),
    });
    fault.place.filter(|(section, _)| *section == TEXT).map_or(error, |(_, offset)| error.at(offset))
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
