//! What can go wrong in building, decoding and parsing.

use alloc::string::String;
use core::fmt;
use core::ops::Range;

use crate::custom::{CUT_DOUBLE, nearest_uncut};
use crate::operand::Value;
use crate::tables::{File, Place, Why};
use crate::{Label, Operand};

/// Why an instruction or a program cannot be built.
#[derive(Clone, Copy)]
pub struct BuildError {
    pub(crate) problem: Problem,
    pub(crate) instruction: &'static str,
    pub(crate) offset: Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) enum Problem {
    Operand { place: &'static Place, why: Why, operand: Operand },
    Context { place: &'static Place, needed: u8, operand: Operand },
    Register { file: &'static File, index: u32, count: u32 },
    Message(&'static str),
    Field { name: &'static str, why: &'static str },
    Label { label: Label, why: &'static str },
    Range { label: Label, distance: i64 },
    Arguments { needed: usize, given: usize },
    Target(&'static str),
}

impl BuildError {
    #[inline(always)]
    pub(crate) const fn new(problem: Problem) -> Self {
        Self { problem, instruction: "", offset: None }
    }

    #[inline(always)]
    pub(crate) const fn message(message: &'static str) -> Self {
        Self::new(Problem::Message(message))
    }

    pub(crate) const fn register(file: &'static File, index: u32, count: u32) -> Self {
        Self::new(Problem::Register { file, index, count })
    }

    #[inline(always)]
    pub(crate) fn of(self, instruction: &'static str) -> Self {
        Self { instruction, ..self }
    }

    #[inline(always)]
    pub(crate) fn at(self, offset: usize) -> Self {
        Self { offset: Some(offset), ..self }
    }

    /// The name of the field at fault, if it is one field.
    pub fn field(&self) -> Option<&'static str> {
        match self.problem {
            Problem::Operand { place, .. } | Problem::Context { place, .. } => Some(place.name),
            Problem::Field { name, .. } => Some(name),
            _ => None,
        }
    }

    /// The byte offset in a [`Code`](crate::Code) of the instruction at fault.
    pub fn offset(&self) -> Option<usize> {
        self.offset
    }
}

/// Says what a field needs when its operand is for another context.
pub(crate) fn write_context(f: &mut dyn fmt::Write, name: &str, needed: u8, is_registers: bool) -> fmt::Result {
    match (is_registers, needed) {
        (true, 1) => write!(f, "the other fields make `{name}` 1 register"),
        (true, _) => write!(f, "the other fields make `{name}` {needed} registers"),
        (false, _) => write!(f, "this `{name}` does not go with the other fields"),
    }
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(offset) = self.offset {
            write!(f, "at offset {offset:#x}: ")?;
        }
        if !self.instruction.is_empty() {
            write!(f, "{}: ", self.instruction)?;
        }
        match self.problem {
            Problem::Operand { place, operand: operand @ Operand { value: Value::Refused { .. }, .. }, .. } => {
                write!(f, "in `{}`, {operand}", place.name)
            }
            Problem::Operand { place, why: "", operand } => {
                write!(f, "`{}` cannot be {operand}: it {}", place.name, place.expected)
            }
            Problem::Operand {
                place,
                why: CUT_DOUBLE,
                operand: operand @ Operand { value: Value::Float(value), .. },
            } if value.is_finite() => {
                let nearest = Operand::new(Value::Float(nearest_uncut(value)));
                write!(f, "`{}` cannot be {operand}: {CUT_DOUBLE}; the nearest that fits is {nearest}", place.name)
            }
            Problem::Operand { place, why, operand } => write!(f, "`{}` cannot be {operand}: {why}", place.name),
            Problem::Context { place, needed, operand } => {
                write!(f, "{operand} is refused: ")?;
                write_context(
                    f,
                    place.name,
                    needed,
                    matches!(operand.value, Value::Register(_) | Value::Registers { .. }),
                )
            }
            Problem::Register { file, index, count } => {
                write!(f, "there is no {}<{count}> at {index}: the file has {} registers", file.name, file.numbered)?;
                match file.align {
                    1 => Ok(()),
                    align => write!(f, ", and a range starts at a multiple of its size, or of {align}"),
                }
            }
            Problem::Message(message) => f.write_str(message),
            Problem::Field { name, why } => write!(f, "`{name}` {why}"),
            Problem::Label { label, why } => write!(f, "{label} {why}"),
            Problem::Range { label, distance } => write!(f, "the branch cannot reach {label}, {distance} bytes away"),
            Problem::Arguments { needed, given } => write!(f, "takes {needed} operands, not {given}"),
            Problem::Target(target) => write!(f, "{target} does not have this instruction"),
        }
    }
}

impl fmt::Debug for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for BuildError {}

/// Why bytes are not an instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct DecodeError {
    pub(crate) flaw: Flaw,
    pub(crate) offset: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flaw {
    Truncated { needed: u8, available: u8 },
    Unknown,
    Packed,
    Bit { mnemonic: &'static str, bit: u8 },
    Field { mnemonic: &'static str, field: &'static str, value: u64 },
    Combination { mnemonic: &'static str },
}

impl DecodeError {
    /// The byte offset of the instruction in the input.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// The name of the field that is invalid, if it is one field.
    pub fn field(&self) -> Option<&'static str> {
        if let Flaw::Field { field, .. } = self.flaw { Some(field) } else { None }
    }

    /// Whether more bytes could make it an instruction.
    pub fn is_truncated(&self) -> bool {
        matches!(self.flaw, Flaw::Truncated { .. })
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at offset {:#x}: ", self.offset)?;
        match self.flaw {
            Flaw::Truncated { needed, available } => {
                write!(f, "the instruction needs {needed} bytes, and only {available} are left")
            }
            Flaw::Unknown => f.write_str("no instruction has this opcode"),
            Flaw::Packed => f.write_str("the compacted instruction has no expansion"),
            Flaw::Bit { mnemonic, bit } => {
                write!(f, "{mnemonic}: bit {bit} is reserved or fixed, and has the wrong value")
            }
            Flaw::Field { mnemonic, field, value } => write!(f, "{mnemonic}: {value:#x} is not a valid `{field}`"),
            Flaw::Combination { mnemonic } => write!(f, "{mnemonic}: these fields do not go together"),
        }
    }
}

impl fmt::Debug for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for DecodeError {}

/// Why text is not an instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub(crate) span: Range<usize>,
    pub(crate) message: String,
}

impl ParseError {
    /// The bytes of the text that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "column {}: {}", self.span.start + 1, self.message)
    }
}

impl core::error::Error for ParseError {}
