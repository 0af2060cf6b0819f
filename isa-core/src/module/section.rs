//! A section's bytes, with what waits for labels and what pads.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use isa_tables::Branch;

use super::{Expression, Note};
use crate::operand::Label;

/// The largest alignment, which keeps a mistake from filling memory.
pub const MAX_ALIGNMENT: usize = 1 << 20;

/// Code, data, or anything else that an object file has.
#[derive(Clone, Debug, Default)]
pub struct Section {
    /// Its name.
    pub name: String,
    /// Its type, as ELF's `SHT_…`.
    pub kind: u32,
    /// ELF's `SHF_…`.
    pub flags: u64,
    /// What its address is a multiple of. Zero is as one.
    pub alignment: usize,
    /// The size of each entry, if it is a table.
    pub entry_size: u64,
    /// ELF's `sh_link`.
    pub link: Link,
    /// ELF's `sh_info`.
    pub info: Link,
    /// The signature of its COMDAT group.
    pub group: Option<Label>,
    /// Its address in a linked object, where that must stay.
    pub address: Option<u64>,
    /// Why nothing in it may move: something holds an address that cannot be followed.
    pub pinned: Option<String>,
    /// Its contents.
    pub bytes: Vec<u8>,
    /// The size of a section of [`ZEROS`](Self::ZEROS), which has no bytes.
    pub zeros: usize,
    /// In the order of their offsets.
    pub fixups: Vec<Fixup>,
    /// In the order of their offsets.
    pub paddings: Vec<Padding>,
    /// In the order of their offsets.
    pub notes: Vec<Note>,
}

/// What a section's header refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// Nothing that we know.
    Number(u32),
    /// A section, by its index in the module.
    Section(usize),
    /// The symbol of this label.
    Symbol(Label),
}

impl Default for Link {
    fn default() -> Self {
        Self::Number(0)
    }
}

/// Bytes that align what follows them, and so change when that moves.
#[derive(Clone, Debug)]
pub struct Padding {
    /// Where they start.
    pub offset: usize,
    /// How many they are.
    pub len: usize,
    /// What their end is a multiple of.
    pub alignment: usize,
    /// What they repeat.
    pub filler: Vec<u8>,
}

/// Bits that depend on where labels are.
#[derive(Clone, Debug)]
pub struct Fixup {
    /// Where its instruction or its data starts.
    pub offset: usize,
    /// Which bits.
    pub slot: Slot,
    /// What goes there.
    pub aim: Aim,
    /// Where a source has it.
    pub span: Range<u32>,
}

/// The bits that a [`Fixup`] fills.
#[derive(Clone, Copy, Debug)]
pub enum Slot {
    /// An instruction's branch target.
    Branch {
        /// The field.
        #[doc(hidden)]
        branch: &'static Branch,
        /// Whether a longer encoding may replace the instruction.
        may_grow: bool,
    },
    /// 32 bits of an instruction.
    Literal {
        /// The byte of the instruction at which they start.
        at: u8,
        /// Whether a negative number keeps its meaning there.
        is_signed: bool,
        /// Whether a lone address means its distance from those bits.
        is_relative: bool,
    },
    /// So many bytes of data, up to 8.
    Data(u8),
    /// Whatever the ELF relocation of this type changes. Only a linker or a loader applies it.
    Relocation(u32),
}

/// The value of a [`Fixup`].
#[derive(Clone, Debug)]
pub enum Aim {
    /// The usual one, which needs no allocation.
    Label(Label),
    /// Any other.
    Expression(Box<Expression>),
}

impl Aim {
    /// The same value.
    #[inline]
    pub fn to_expression(&self) -> Expression {
        match self {
            Self::Label(label) => (*label).into(),
            Self::Expression(expression) => (**expression).clone(),
        }
    }
}

impl From<Expression> for Aim {
    #[inline]
    fn from(expression: Expression) -> Self {
        expression.as_label().map_or_else(|| Self::Expression(expression.into()), Self::Label)
    }
}

impl Fixup {
    /// One that no source has.
    #[inline]
    pub fn new(offset: usize, slot: Slot, value: impl Into<Expression>) -> Self {
        Self { offset, slot, aim: value.into().into(), span: 0..0 }
    }

    /// Replaces each label, as when it goes to another module.
    pub fn rename(&mut self, rename: impl Fn(Label) -> Label) {
        match &mut self.aim {
            Aim::Label(label) => *label = rename(*label),
            Aim::Expression(expression) => expression.rename(rename),
        }
    }
}

impl Section {
    /// The [`kind`](Self::kind) of code and data.
    pub const BYTES: u32 = 1;
    /// The kind that takes no room in a file.
    pub const ZEROS: u32 = 8;
    /// A [flag](Self::flags): a program may write to it.
    pub const WRITABLE: u64 = 1;
    /// A flag: it is in memory when the program runs.
    pub const LOADED: u64 = 2;
    /// A flag: it is code.
    pub const EXECUTABLE: u64 = 4;

    /// An empty one, with the type and flags that assemblers give a section of this name.
    #[inline]
    pub fn new(name: &str) -> Self {
        let is = |stem: &str| name.strip_prefix(stem).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        let (kind, flags) = match () {
            () if is(".text") => (Self::BYTES, Self::LOADED | Self::EXECUTABLE),
            () if is(".rodata") => (Self::BYTES, Self::LOADED),
            () if is(".data") => (Self::BYTES, Self::LOADED | Self::WRITABLE),
            () if is(".bss") => (Self::ZEROS, Self::LOADED | Self::WRITABLE),
            () => (Self::BYTES, 0),
        };
        Self { name: name.into(), kind, flags, alignment: 1, ..Self::default() }
    }

    /// Whether it has instructions.
    #[inline]
    pub fn is_code(&self) -> bool {
        self.flags & Self::EXECUTABLE != 0 && self.kind != Self::ZEROS
    }

    /// Its size in memory.
    #[inline(always)]
    pub fn size(&self) -> usize {
        self.bytes.len() + self.zeros
    }

    /// Appends the first `len` bytes of a word. Copying all of them is faster than counting.
    #[inline(always)]
    pub(crate) fn push(&mut self, word: [u8; 16], len: usize) {
        let end = self.bytes.len() + len;
        self.bytes.extend_from_slice(&word);
        self.bytes.truncate(end);
    }

    /// The side of a label at its end.
    #[inline]
    pub(crate) fn side(&self) -> super::Side {
        super::Side::After(self.paddings.len() as u32)
    }

    /// How many bytes are missing to a multiple of `alignment`.
    #[inline]
    pub fn gap(&self, alignment: usize) -> usize {
        self.size().next_multiple_of(alignment) - self.size()
    }

    /// Pads to a multiple of `alignment`, a power of two. Returns whether the gap is a whole number of fillers.
    #[inline]
    pub fn align(&mut self, alignment: usize, filler: &[u8]) -> bool {
        let len = self.gap(alignment);
        if self.kind == Self::ZEROS {
            self.zeros += len;
        } else if len.is_multiple_of(filler.len()) {
            self.paddings.push(Padding { offset: self.bytes.len(), len, alignment, filler: filler.into() });
            self.bytes.extend(filler.iter().cycle().take(len));
        } else {
            return false;
        }
        self.alignment = self.alignment.max(alignment);
        true
    }

    /// The notes on the instruction at an offset.
    #[inline]
    pub fn notes_at(&self, offset: usize) -> &[Note] {
        let later = &self.notes[self.notes.partition_point(|note| note.offset < offset)..];
        &later[..later.iter().take_while(|note| note.offset == offset).count()]
    }

    /// The fixups of the instruction or the data at an offset.
    #[inline]
    pub fn fixups_at(&self, offset: usize) -> &[Fixup] {
        let later = &self.fixups[self.fixups.partition_point(|fixup| fixup.offset < offset)..];
        &later[..later.iter().take_while(|fixup| fixup.offset == offset).count()]
    }
}
