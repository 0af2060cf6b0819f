//! Why bytes are not an instruction.

use core::fmt;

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
