//! Why operands do not make an instruction, or instructions a program.

use core::fmt;

use isa_tables::{File, Place};

use super::{Label, OTHER_KIND, Operand, Value, Why};

/// Why an instruction or a program cannot be built.
#[derive(Clone, Copy)]
pub struct BuildError {
    pub(crate) problem: Problem,
    pub(crate) instruction: &'static str,
    pub(crate) offset: Option<usize>,
    was_in_a_function: bool,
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
    Distance { name: &'static str, distance: i64 },
    Arguments { needed: usize, given: usize },
    Target(&'static str),
}

impl BuildError {
    #[inline(always)]
    pub(crate) const fn new(problem: Problem) -> Self {
        Self { problem, instruction: "", offset: None, was_in_a_function: false }
    }

    /// An error with these words, for a helper that emits instructions.
    #[inline(always)]
    pub const fn message(message: &'static str) -> Self {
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

    /// For a `Function`, which encodes with stand-ins: the error at an offset, about the operand that was given.
    #[doc(hidden)]
    #[must_use]
    pub fn __in_function(mut self, offset: usize, given: impl FnOnce(Operand) -> Operand) -> Self {
        if let Problem::Operand { operand, .. } | Problem::Context { operand, .. } = &mut self.problem {
            *operand = given(*operand);
        }
        Self { was_in_a_function: true, ..self.at(offset) }
    }

    /// The name of the field at fault, if it is one field.
    pub fn field(&self) -> Option<&'static str> {
        match self.problem {
            Problem::Operand { place, .. } | Problem::Context { place, .. } => Some(place.name),
            Problem::Field { name, .. } | Problem::Distance { name, .. } => Some(name),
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
            Problem::Operand { place, operand, .. } if operand.is_virtual() && !self.was_in_a_function => {
                write!(f, "`{}` cannot be {operand}: only a `Function` takes a virtual register", place.name)
            }
            Problem::Operand { place, why: OTHER_KIND, operand } => {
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
                    matches!(
                        operand.value,
                        Value::Register(_) | Value::Registers { .. } | Value::VirtualRegisters { .. }
                    ),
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
            Problem::Distance { name, distance } => write!(f, "`{name}` cannot name a place {distance} bytes away"),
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

/// The reason that [`Custom::encode`](crate::Custom::encode) gives for a double whose low 32 bits it cannot store.
/// The error then names the nearest double that fits, as that of [`Cursor::refuse_double`](crate::Cursor::refuse_double) does.
pub const CUT_DOUBLE: &str = "a literal holds only the high 32 bits of a double";

/// The nearest finite double whose low 32 bits are zero.
pub(crate) fn nearest_uncut(value: f64) -> f64 {
    let high_half = |bits: u64| f64::from_bits(bits >> 32 << 32);
    let rounded = high_half(value.to_bits().saturating_add(1 << 31));
    if rounded.is_finite() { rounded } else { high_half(value.to_bits()) }
}
