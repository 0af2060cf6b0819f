//! An operand as its text, for `Debug` and for errors.

use core::fmt;

use isa_tables::{ANY, Mark, Name, ones};

use super::{IntoOperand, LIST, Operand, Value};

/// Writes a float as Rust that gives it back. The standard formatter would add 22 KB to a program that only builds.
fn write_float(value: f64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let sign = if value.is_sign_negative() { "-" } else { "" };
    for (suffix, most) in [("", 1u64 << 53), ("_f32", 1 << 32)] {
        for places in 1..=15 {
            let scale = 10u64.pow(places as u32);
            let digits = (value.abs() * scale as f64 + 0.5) as u64;
            let back = digits as f64 / scale as f64;
            if digits < most && value.abs() == if suffix.is_empty() { back } else { f64::from(back as f32) } {
                return write!(f, "{sign}{}.{:0places$}{suffix}", digits / scale, digits % scale);
            }
        }
    }
    write!(f, "f64::from_bits({:#x})", value.to_bits())
}

impl Operand {
    /// Writes it with its marks from `mark` inward.
    fn write_marked(&self, mark: Option<&Mark>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(mark) = mark else { return self.write_value(f) };
        let value = self.marks >> mark.shift & ones(mark.width);
        let [before, after] = mark.text.filter(|_| value != 0).unwrap_or_default();
        f.write_str(before)?;
        self.write_marked(mark.inner, f)?;
        f.write_str(after)?;
        let member = mark.group.and_then(|group| group.member(value.checked_sub(1)?, ANY));
        match (mark.text, mark.group) {
            _ if value == 0 => Ok(()),
            (Some(_), Some(_)) => f.write_str(member.map_or("", Name::spelling)),
            (Some(_), None) if mark.width > 1 => write!(f, "{value}"),
            (Some(_), None) => Ok(()),
            (None, Some(group)) => {
                write!(f, ".{}({}::{})", mark.name, group.name, member.map_or("?", Name::identifier))
            }
            (None, None) if mark.width > 1 => write!(f, ".{}({value})", mark.name),
            (None, None) => write!(f, ".{}()", mark.name),
        }
    }

    fn write_value(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value {
            Value::Absent => f.write_str("nothing"),
            Value::Integer { magnitude, negative } => write!(f, "{}{magnitude}", if negative { "-" } else { "" }),
            Value::Float(value) => write_float(value, f),
            Value::Label(label) => write!(f, "{label}"),
            Value::Address { .. } => self.address().map_or(Ok(()), |address| write!(f, "{address}")),
            Value::Register(registers) => write!(f, "{registers}"),
            Value::List { len, .. } | Value::Registers { len, .. } | Value::VirtualRegisters { len, .. } => {
                f.write_str("[")?;
                for at in 0..len.into() {
                    let item = match self.value {
                        Value::List { items, .. } => Self::integer(items[at % LIST].into()),
                        _ => self.item(at).map_or(Self::__ABSENT, IntoOperand::into_operand),
                    };
                    write!(f, "{}{item}", if at == 0 { "" } else { ", " })?;
                }
                f.write_str("]")
            }
            Value::Member { group, code, context } => match group.member(code.into(), context) {
                Some(member) if !member.is_empty() => f.write_str(member.spelling().trim_ascii()),
                member => write!(f, "{}::{}", group.name, member.map_or("?", Name::identifier)),
            },
            Value::Composite { .. } => self.value.composite().map_or(Ok(()), |it| (it.layout.write)(it, f)),
            Value::Refused { part, why } => write!(f, "{part} {why}"),
        }
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_marked(self.outermost, f)
    }
}

impl fmt::Debug for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
