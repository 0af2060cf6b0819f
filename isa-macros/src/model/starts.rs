//! The characters that text can start with, which spare the parser most of its attempts.

use isa_tables::StartsCells;

use super::{Kind, Step};

/// The characters that text can start with, and whether it can be empty.
#[derive(Clone, Copy)]
pub struct Starts(u128, bool);

impl Starts {
    const NOTHING: Self = Self(0, false);
    pub const INTEGER: Self = Self::one_of(b"0123456789abcdef+-~!('");
    const ANYTHING: Self = Self(u128::MAX, false);

    fn or(self, other: Self) -> Self {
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

    const fn one_of(characters: &[u8]) -> Self {
        match characters {
            [first, rest @ ..] => Self(1 << *first | Self::one_of(rest).0, false),
            [] => Self::NOTHING,
        }
    }

    pub(super) fn of_kind(kind: &Kind) -> Self {
        let texts = |all: Self, text: &String| all.or(Self::text(text));
        match kind {
            Kind::Flag | Kind::Integer { .. } => Self::INTEGER,
            Kind::List { .. } => Self::one_of(b"["),
            Kind::Modifier { group, .. } => {
                group.members.iter().flat_map(|member| &member.spellings).fold(Self::NOTHING, texts)
            }
            Kind::Register { file, .. } => {
                let numbered = match (file.numbered, &*file.prefix) {
                    (0, _) => Self::NOTHING,
                    (_, "") => Self::one_of(b"0123456789"),
                    (_, prefix) => file.other_prefixes.iter().fold(Self::text(prefix), texts),
                };
                let listed = file
                    .range
                    .as_ref()
                    .map_or(numbered, |range| numbered.or(Self::one_of(b"[")).or(Self::text(&range[0])));
                file.names.iter().flat_map(|name| &name.spellings).fold(listed, texts)
            }
            Kind::Union(alternatives) => alternatives.iter().map(|it| it.starts).fold(Self::NOTHING, Self::or),
            Kind::Input(inner) => inner.starts,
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
                Step::Field(field, _) => field.ty.starts,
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

    pub fn may_be_empty(self) -> bool {
        self.1
    }

    /// The same for text that is not empty.
    pub fn of_some_text(self) -> Self {
        Self(self.0, false)
    }

    /// The set of ASCII codes, in both letter cases.
    pub fn bytes(self) -> u128 {
        self.0 | (self.0 >> b'a' & ((1 << 26) - 1)) << b'A'
    }

    pub fn cells(self) -> StartsCells {
        StartsCells { set: if self.1 { u128::MAX } else { self.bytes() }.to_le_bytes() }
    }
}
