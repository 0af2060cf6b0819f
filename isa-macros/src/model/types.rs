//! What a field can hold.

use std::ops::Range;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};

use isa_tables::ANY;

use super::expression::Located;
use super::{Case, CaseUsage, File, Group, Starts, Usage};

pub type Ty = Rc<Type>;

pub struct Type {
    /// Unique among all types.
    pub id: usize,
    pub kind: Kind,
    /// Whether its bits can name a register, however deep.
    pub has_registers: bool,
    pub starts: Starts,
    pub accepts: Kinds,
    /// What it holds, in words.
    pub about: Vec<String>,
}

/// A sort of operand that builders accept for a type.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Accepted {
    /// A file, and the count unless any will do. A name that suits every count has zero.
    Registers(String, Option<u8>),
    /// A modifier group or a layout.
    Declared(String),
    Label,
    Bool,
    Float,
    Integer,
    List,
    RegisterList,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Unsigned,
    Signed,
    Either,
}

#[derive(Clone)]
pub enum Kind {
    Flag,
    Integer {
        width: u8,
        sign: Sign,
        bias: i64,
        allowed: Vec<Range<i128>>,
    },
    List {
        width: u8,
        len: u8,
    },
    Offset {
        width: u8,
        unit: u8,
        origin: u8,
    },
    Modifier {
        group: Rc<Group>,
        allowed: Vec<usize>,
    },
    /// A count of zero comes from the context.
    Register {
        file: Rc<File>,
        count: u8,
        bias: i16,
        align: u8,
        allowed: Vec<Range<i128>>,
    },
    Union(Vec<Ty>),
    Input(Ty),
    Layout {
        id: u32,
        name: String,
        width: u8,
        cases: Vec<Rc<Case>>,
    },
    Custom {
        name: String,
        width: u8,
        path: Located,
        accepts: Vec<Accepted>,
    },
}

/// The numbers that an integer type can store.
pub fn integer_range(width: u8, sign: Sign, bias: i64) -> Range<i128> {
    let half: i128 = 1 << width >> 1;
    let bias: i128 = bias.into();
    let stored = match sign {
        Sign::Unsigned => 0..1 << width,
        Sign::Signed => -half..half,
        Sign::Either => -half..1 << width,
    };
    stored.start - bias..stored.end - bias
}

pub fn intersect(ranges: &[Range<i128>], with: &Range<i128>) -> Vec<Range<i128>> {
    ranges.iter().map(|it| it.start.max(with.start)..it.end.min(with.end)).filter(|it| !it.is_empty()).collect()
}

impl Kind {
    /// The numbered registers that a register type allows, and the positions of its names.
    pub fn registers(&self) -> (Vec<Range<i128>>, Vec<usize>) {
        let Self::Register { file, count, allowed, .. } = self else { return Default::default() };
        let fits = |at: &usize| {
            let name = &file.names[*at];
            (*count == 0 || name.count == 0 || name.count == *count)
                && allowed.iter().any(|it| it.contains(&name.code.into()))
        };
        // Text that names only the first register can show a range that runs past the end, so that decodes.
        let shown = if file.range.is_some() { (*count).max(1) } else { 1 };
        let starts = 0..i128::from(file.numbered) + 1 - i128::from(shown);
        (intersect(allowed, &starts), (0..file.names.len()).filter(fits).collect())
    }

    fn has_registers(&self) -> bool {
        match self {
            Self::Register { .. } => true,
            Self::Union(members) => members.iter().any(|it| it.has_registers),
            Self::Input(inner) => inner.has_registers,
            Self::Layout { cases, .. } => cases.iter().flat_map(|it| &it.frame.fields).any(|it| it.ty.has_registers),
            _ => false,
        }
    }

    /// The values that an integer type allows.
    pub fn integers(&self) -> Vec<Range<i128>> {
        let Self::Integer { width, sign, bias, allowed } = self else { return Vec::new() };
        intersect(allowed, &integer_range(*width, *sign, *bias))
    }
}

impl Type {
    pub fn new(kind: Kind) -> Ty {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        let mut ty = Self {
            id: NEXT.fetch_add(1, Ordering::Relaxed),
            kind: kind.clone(),
            has_registers: kind.has_registers(),
            starts: Starts::of_kind(&kind),
            accepts: Kinds::default(),
            about: Vec::new(),
        };
        match &kind {
            Kind::Flag => ty.add(Accepted::Bool, "0 or 1".into()),
            Kind::Integer { .. } => {
                let range = |it: &Range<i128>| {
                    if it.end - it.start == 1 {
                        it.start.to_string()
                    } else {
                        format!("{} to {}", it.start, it.end - 1)
                    }
                };
                ty.add(Accepted::Integer, kind.integers().iter().map(range).collect::<Vec<String>>().join(", "));
            }
            Kind::List { width, len } => {
                ty.add(Accepted::List, format!("a list of {len} numbers up to {}", super::ones((*width).into())))
            }
            Kind::Offset { width, .. } => {
                ty.add(Accepted::Label, "a label".into());
                ty.add(Accepted::Integer, format!("an offset of {width} bits"));
            }
            Kind::Modifier { group, allowed } => {
                let spelling = |&at: &usize| Some(group.members[at].spellings[0].trim()).filter(|it| !it.is_empty());
                let spellings: Vec<&str> = allowed.iter().filter_map(spelling).collect();
                let more = if spellings.len() > 8 { ", …" } else { "" };
                ty.add(
                    Accepted::Declared(group.name.clone()),
                    format!("`{}` ({}{more})", group.name, spellings[..spellings.len().min(8)].join(", ")),
                );
            }
            Kind::Register { file, count, .. } => ty.add_registers(&kind, file, *count),
            Kind::Union(alternatives) => alternatives.iter().for_each(|inner| ty.merge(inner)),
            Kind::Input(_) => {}
            Kind::Layout { name, cases, .. } => {
                for case in cases {
                    match case.usage {
                        CaseUsage::Constructor(..) => ty.add(Accepted::Declared(name.clone()), format!("`{name}`")),
                        CaseUsage::List => ty.add(Accepted::RegisterList, "a list of registers".into()),
                        CaseUsage::Operand => case.frame.arguments().take(1).for_each(|main| ty.merge(&main.ty)),
                        CaseUsage::Input => {}
                    }
                }
            }
            Kind::Custom { name, accepts, .. } => {
                accepts.iter().for_each(|kind| ty.add(kind.clone(), format!("`{name}`")))
            }
        }
        Rc::new(ty)
    }

    fn add(&mut self, accepted: Accepted, about: String) {
        self.accepts.add(accepted);
        if !self.about.contains(&about) {
            self.about.push(about);
        }
    }

    fn add_registers(&mut self, kind: &Kind, file: &File, count: u8) {
        let (numbered, names) = kind.registers();
        let accepted = Accepted::Registers(file.name.clone(), Some(count).filter(|&count| count != 0));
        let shown = format!("`{}<{}>`", file.name, if count == 0 { "_".into() } else { count.to_string() });
        if numbered.iter().map(|it| it.end - it.start).sum::<i128>() + i128::from(count.max(1)) > file.numbered.into()
            && (file.numbered > 0 || names.len() > 3)
        {
            self.add(accepted.clone(), shown);
        } else {
            for range in &numbered {
                self.add(accepted.clone(), format!("{shown} from {} to {}", range.start, range.end - 1));
            }
            names.iter().for_each(|&at| self.add(accepted.clone(), file.names[at].spellings[0].clone()));
        }
        if names.iter().any(|&at| file.names[at].count == 0) {
            self.accepts.add(Accepted::Registers(file.name.clone(), Some(0)));
        }
    }

    fn merge(&mut self, inner: &Self) {
        self.accepts.add_all(&inner.accepts);
        for about in &inner.about {
            if !self.about.contains(about) {
                self.about.push(about.clone());
            }
        }
    }

    /// Whether it is a layout with named cases.
    pub fn has_constructors(&self) -> bool {
        matches!(&self.kind, Kind::Layout { cases, .. } if cases.iter().any(|case| case.constructor().is_some()))
    }

    /// Completes "it …" in an error.
    pub fn expected(&self) -> String {
        match &self.about[..] {
            [] => "takes nothing".into(),
            [only] => format!("takes {only}"),
            [first @ .., last] => format!("takes {} or {last}", first.join(", ")),
        }
    }

    /// Why a field of this width cannot hold the type.
    pub fn misfit(&self, field: usize) -> Option<String> {
        let bits = |value: i128| 128 - value.leading_zeros() as usize;
        let (needed, is_exact) = match &self.kind {
            Kind::Flag => (1, true),
            Kind::Integer { width, sign, .. } => ((*width).into(), *sign != Sign::Unsigned),
            Kind::List { width, len } => (usize::from(*width) * usize::from(*len), true),
            Kind::Offset { width, .. } | Kind::Layout { width, .. } | Kind::Custom { width, .. } => {
                ((*width).into(), true)
            }
            Kind::Modifier { group, allowed } if allowed.len() == group.members.len() => (group.width.into(), false),
            Kind::Modifier { group, allowed } => {
                (allowed.iter().map(|&at| bits(group.members[at].code.into())).max()?, false)
            }
            Kind::Register { file, bias, .. } => {
                let (numbered, names) = self.kind.registers();
                let ends = numbered
                    .iter()
                    .flat_map(|it| [it.start, it.end - 1])
                    .chain(names.iter().map(|&at| file.names[at].code.into()));
                (ends.map(|index| bits(index + i128::from(*bias))).max()?, false)
            }
            Kind::Union(alternatives) => return alternatives.iter().find_map(|inner| inner.misfit(field)),
            Kind::Input(inner) => return inner.misfit(field),
        };
        (needed > field || is_exact && needed != field)
            .then(|| format!("its type has {needed} bits, and the field {field}"))
    }

    /// How many registers it names; zero if none, or if the context says.
    pub fn count(&self) -> u8 {
        match &self.kind {
            Kind::Register { count, .. } => *count,
            Kind::Union(alternatives) => {
                alternatives.iter().map(|inner| inner.count()).find(|&count| count > 0).unwrap_or(0)
            }
            Kind::Layout { cases, .. } => cases
                .iter()
                .flat_map(|case| case.frame.arguments())
                .map(|field| field.ty.count())
                .find(|&count| count > 0)
                .unwrap_or(0),
            _ => 0,
        }
    }

    /// The stored value of a field that is left out, if the type has one.
    pub fn default(&self) -> Option<u64> {
        match &self.kind {
            Kind::Flag => Some(0),
            Kind::Modifier { group, allowed } => {
                allowed.iter().map(|&at| &group.members[at]).find(|it| it.is_default).map(|it| it.code.into())
            }
            Kind::Union(alternatives) => alternatives.first()?.default(),
            _ => None,
        }
    }

    /// The mask and the stored value of a member or a named register, by the name of its type.
    pub fn stored(&self, owner: &str, code: i128) -> Option<(u64, u64)> {
        match &self.kind {
            Kind::Modifier { group, .. } if group.name == owner => Some((u64::MAX, code as u64)),
            Kind::Register { file, bias, .. } if file.name == owner => {
                Some((u64::MAX, (code + i128::from(*bias)) as u64))
            }
            Kind::Union(alternatives) => alternatives.iter().find_map(|inner| inner.stored(owner, code)),
            Kind::Layout { cases, .. } => cases.iter().filter(|case| case.usage != CaseUsage::Input).find_map(|case| {
                let main = case.frame.arguments().next()?;
                let (mask, value) = main.ty.stored(owner, code)?;
                let (mask, value) = main.place.put(value, mask)?;
                let others = case.frame.fields.iter().filter(|it| !matches!(it.usage, Usage::Argument | Usage::View));
                let used = others.fold(mask | case.frame.fixed, |used, field| used | field.place.mask);
                Some((used as u64, (case.frame.default & !mask | value) as u64))
            }),
            _ => None,
        }
    }

    /// Whether every value of a field of this width is valid, in every context.
    pub fn is_always_valid(&self, field: usize) -> bool {
        match &self.kind {
            Kind::Register { file, count, bias: 0, .. } => {
                let (numbered, names) = self.kind.registers();
                let is_name = |index: i128| {
                    names
                        .iter()
                        .map(|&at| &file.names[at])
                        .any(|it| index == it.code.into() && (*count != 0 || it.count == 0))
                };
                let first = numbered.first().filter(|range| range.start == 0).map_or(0, |range| range.end);
                (first..1 << field).all(is_name) || self.is_total(field)
            }
            Kind::Layout { cases, .. } => cases.iter().any(|case| {
                let is_open = case.frame.fixed == 0 && case.frame.when.is_empty() && case.context == ANY;
                is_open
                    && case.usage != CaseUsage::Input
                    && case.frame.own_fields().all(|it| it.ty.is_always_valid(it.place.width()))
            }),
            _ => self.is_total(field),
        }
    }

    /// Whether every value of a field of this width is valid, and uses all of it.
    pub fn is_total(&self, field: usize) -> bool {
        let size = |ranges: &[Range<i128>]| ranges.iter().map(|it| it.end - it.start).sum::<i128>();
        match &self.kind {
            Kind::Flag | Kind::List { .. } | Kind::Offset { .. } => true,
            Kind::Integer { width, sign, bias, .. } => {
                usize::from(*width) == field && self.kind.integers() == [integer_range(*width, *sign, *bias)]
            }
            Kind::Modifier { group, allowed } => {
                allowed.iter().filter(|&&at| group.members[at].context == ANY).count() as u128 == 1 << field
            }
            Kind::Register { file, bias: 0, allowed, .. } => {
                size(&intersect(allowed, &(0..file.numbered.into()))) == 1 << field
            }
            _ => false,
        }
    }
}

/// Kinds of operands, each once and in order.
#[derive(Default)]
pub struct Kinds(Vec<Accepted>);

impl Kinds {
    fn add(&mut self, kind: Accepted) {
        if let Err(at) = self.0.binary_search(&kind) {
            self.0.insert(at, kind);
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        other.iter().for_each(|kind| self.add(kind.clone()));
    }
}

impl std::ops::Deref for Kinds {
    type Target = [Accepted];

    fn deref(&self) -> &[Accepted] {
        &self.0
    }
}
