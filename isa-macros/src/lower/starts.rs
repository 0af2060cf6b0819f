//! The characters that text can start with, which spare the parser most of its attempts.

use isa_tables::StartsCells;

use crate::model::{Kind, Step, Ty};

/// The characters that text can start with, and whether it can be empty.
#[derive(Clone, Copy)]
pub struct Starts(u128, bool);

impl Starts {
    pub const NOTHING: Self = Self(0, false);
    const ANYTHING: Self = Self(u128::MAX, false);

    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1 || other.1)
    }

    fn text(text: &str) -> Self {
        match text.trim_start().bytes().next() {
            // Where commas are optional, a blank and a comma can stand for each other.
            Some(b',') => Self::ANYTHING,
            Some(first) => {
                Self(1 << (first.to_ascii_lowercase() & 127) | u128::from(text.starts_with(' ')) << b',', false)
            }
            None => Self(1 << b',', true),
        }
    }

    fn one_of(characters: &str) -> Self {
        Self(characters.bytes().fold(0, |set, byte| set | 1 << byte), false)
    }

    pub fn ty(ty: &Ty) -> Self {
        let texts = |all: Self, text: &String| all.or(Self::text(text));
        match &ty.kind {
            Kind::Flag | Kind::Integer { .. } => Self::one_of("0123456789abcdef+-~!('"),
            Kind::List { .. } => Self::one_of("["),
            Kind::Modifier { group, .. } => {
                group.members.iter().flat_map(|member| &member.spellings).fold(Self::NOTHING, texts)
            }
            Kind::Register { file, .. } => {
                let numbered = match (file.numbered, &*file.prefix) {
                    (0, _) => Self::NOTHING,
                    (_, "") => Self::one_of("0123456789"),
                    (_, prefix) => file.other_prefixes.iter().fold(Self::text(prefix), texts),
                };
                let listed = file
                    .range
                    .as_ref()
                    .map_or(numbered, |range| numbered.or(Self::one_of("[")).or(Self::text(&range[0])));
                file.names.iter().flat_map(|name| &name.spellings).fold(listed, texts)
            }
            Kind::Union(alternatives) => alternatives.iter().map(Self::ty).fold(Self::NOTHING, Self::or),
            Kind::Input(inner) => Self::ty(inner),
            Kind::Layout { cases, .. } => {
                cases.iter().map(|case| Self::steps(&case.frame.steps)).fold(Self::NOTHING, Self::or)
            }
            Kind::Offset { .. } | Kind::Custom { .. } => Self::ANYTHING,
        }
    }

    pub fn steps(steps: &[Step]) -> Self {
        let mut set = 0;
        for step in steps {
            let next = match step {
                Step::Text(text) => Self::text(text),
                Step::Mnemonic => Self::ANYTHING,
                Step::Field(field, _) => Self::ty(&field.ty),
                Step::Optional(it) | Step::Flag(it) => Self(Self::steps(&it.steps).0, true),
                Step::Choice(all) => all.iter().map(|it| Self::steps(&it.steps)).fold(Self::NOTHING, Self::or),
                Step::AnyOrder(items) => items.iter().map(|item| Self::steps(item)).fold(Self::NOTHING, Self::or),
                Step::List([open, ..], _) => Self(Self::text(open).0, true),
                Step::Glued(steps) => Self::steps(steps),
            };
            set |= next.0;
            if !next.1 {
                return Self(set, false);
            }
        }
        Self(set, true)
    }

    /// Whether text that starts with this character can be read, if only by reading none of it.
    pub fn admits(self, first: u8) -> bool {
        self.1 || self.0 >> (first.to_ascii_lowercase() & 127) & 1 != 0
    }

    pub fn may_be_empty(self) -> bool {
        self.1
    }

    /// The same for text that is not empty.
    pub fn of_some_text(self) -> Self {
        Self(self.0, false)
    }

    /// The set of ASCII codes, in both letter cases.
    pub fn cells(self) -> StartsCells {
        let set = if self.1 { u128::MAX } else { self.0 | (self.0 >> b'a' & ((1 << 26) - 1)) << b'A' };
        StartsCells { set: set.to_le_bytes() }
    }
}
