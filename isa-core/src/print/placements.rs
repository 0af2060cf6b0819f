//! A layout's value apart from any instruction.

use core::fmt;

use isa_tables::{Case, CaseUsage, Field, Kind, Packed, Row, Style, Type};

use super::printer::Printer;
use crate::declared::Isa;
use crate::decode::{inspect, numbers};
use crate::effects::all_renamed;
use crate::operand::{Composite, FromOperand, NO_PARTS, Names, Operand, Parts, RegisterRange, Virtual};
use crate::text::Text;

/// Each way in which targets place the bits of a layout. They have tables of their own, which are far smaller than a
/// target's.
#[allow(missing_docs)]
pub struct Placements {
    pub isa: &'static Isa,
    /// Where the row of each placement's type starts.
    pub types: &'static [u32],
    /// For each constructor, the names of its parts.
    pub parts: &'static [&'static [&'static str]],
}

impl Placements {
    fn case(&self, value: Composite) -> Option<Case> {
        let ty = Type::at(self.isa, self.isa.rows, *self.types.get(usize::from(value.placement))? as usize);
        let Kind::Layout(_, cases) = ty.kind() else { return None };
        cases.iter().find(|case| case.usage() == CaseUsage::Constructor && case.number() == value.case)
    }

    /// Writes its text, or else the name of its constructor.
    ///
    /// # Errors
    /// If the formatter fails.
    pub fn write(&self, value: Composite, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(case) = self.case(value) else { return f.write_str(value.layout.name) };
        let mut text = Text::new();
        text.exact = true;
        Printer::new(self.isa, 0, None, &mut text).case(case, value.packed.bits, value.packed.context, Style::PLAIN);
        match text.as_str().trim_ascii() {
            "" => write!(f, "{}::{}()", value.layout.name, case.name()),
            text if value.names == Names::NONE => f.write_str(text),
            text => write!(f, "{text} with virtual registers"),
        }
    }

    /// Replaces the numbered and virtual registers among its parts.
    #[inline]
    pub fn rename(&self, value: Composite, map: &mut dyn FnMut(RegisterRange) -> RegisterRange) -> Option<Composite> {
        let parts = self.parts.get(usize::from(value.case))?;
        let mut names = Some(Names::NONE);
        let Packed { bits, known, context } = value.packed;
        let mut map = |field: Field, old: RegisterRange| {
            let is_given = field.mask() & u128::from(known) != 0;
            let Some(slot) = parts.iter().position(|name| is_given && *name == field.name()) else { return old };
            let new = map(RegisterRange { value: value.names.of(slot), ..old });
            names = names.and_then(|names| names.with(slot, new.value));
            RegisterRange { value: Virtual::NONE, ..new }
        };
        let bits = all_renamed(self.case(value)?.frame(), bits.into(), context, &mut map)? as u64;
        Some(Composite { packed: Packed { bits, ..value.packed }, names: names?, ..value })
    }

    /// One part of a value, by the id of its field.
    pub fn get<V: FromOperand>(&self, whole: Operand, id: u16) -> Option<V> {
        let value = whole.composite()?;
        let field = self.case(value)?.frame().own_fields().find(|field| field.id() == id)?;
        let Packed { bits, context, .. } = value.packed;
        let slot = self.parts.get(usize::from(value.case))?.iter().position(|name| *name == field.name());
        match slot.map_or(Virtual::NONE, |slot| value.names.of(slot)) {
            Virtual::NONE => numbers::get(self.isa, field, bits.into(), context),
            value => {
                let part = inspect::field(self.isa, field, bits.into(), context);
                part.map_registers(|registers| RegisterRange { value, ..registers }).get()
            }
        }
    }

    /// The parts that were given.
    pub fn parts(&self, value: Composite) -> Parts {
        let mut parts = NO_PARTS;
        let names = self.parts.get(usize::from(value.case)).copied().unwrap_or_default();
        for field in self.case(value).into_iter().flat_map(|case| case.frame().own_fields()) {
            let is_given = !field.is_method() || field.mask() & u128::from(value.packed.known) != 0;
            if let Some(slot) = names.iter().position(|name| *name == field.name()).filter(|_| is_given) {
                parts[slot] = inspect::field(self.isa, field, value.packed.bits.into(), value.packed.context);
            }
        }
        parts
    }
}
