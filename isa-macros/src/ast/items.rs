//! What formats, layouts and cases are made of.

use isa_tables::Role;
use proc_macro2::Span;
use syn::Ident;

use super::{Attributes, Expression, Piece, Reference, Term};

pub struct Bits {
    pub span: Span,
    pub pieces: Vec<BitPiece>,
    /// Where the value is stored once more.
    pub copy: Option<Box<Bits>>,
}

pub enum BitPiece {
    Range {
        inverted: bool,
        start: Term,
        end: Option<Term>,
    },
    /// Lowest first.
    Constant(Vec<bool>),
}

pub struct Item {
    pub attributes: Attributes,
    pub span: Span,
    pub kind: ItemKind,
}

pub enum ItemKind {
    Use(Reference),
    Field(Box<Field>),
    Number(Bits, Term),
    Opcode(Bits),
    /// Without bits, whatever is left.
    Unused {
        bits: Option<Bits>,
        ignored: bool,
    },
    Shared(Bits, String),
    Fix(Ident, Term),
    Rule(Expression, String),
    When(Expression, Option<String>),
    Lossy(Expression),
    Implicit(Implicit),
    Keeps(Ident, Option<Expression>),
    Predicated(Option<Expression>),
    Indexes(Ident),
    Accumulates(Ident),
    Flow(Ident, Option<Expression>),
    If(Term, Vec<Item>, Vec<Item>),
    /// The form or the case exists only if this holds.
    Require(Term),
    /// A property, its value unless it is a flag, and when it has that.
    Is(Ident, Option<Term>, Option<Expression>),
    Builder(String),
    /// The main template has no name.
    Text(Option<Ident>, Vec<Piece>),
    Case(Case),
}

impl Field {
    /// A field with no options.
    pub fn plain(bits: Bits, name: Ident, role: Option<Role>, ty: Term) -> Self {
        let (warning, clears, given, covers, from, counts, default) = Default::default();
        let [named, loose, view, hidden, unused, address] = [false; 6];
        Self {
            bits,
            name,
            role,
            ty,
            named,
            warning,
            clears,
            given,
            covers,
            from,
            counts,
            loose,
            view,
            hidden,
            unused,
            address,
            default,
        }
    }
}

pub struct Case {
    pub name: Option<Ident>,
    pub given: Option<Term>,
    pub items: Vec<Item>,
}

pub struct Field {
    pub bits: Bits,
    pub name: Ident,
    pub role: Option<Role>,
    pub ty: Term,
    pub named: bool,
    pub warning: Option<String>,
    /// The bits that go back to zero when text leaves the field out.
    pub clears: Option<Bits>,
    pub given: Option<Expression>,
    pub covers: Option<Expression>,
    pub from: Option<Expression>,
    /// The argument whose registers it counts, and when.
    pub counts: Option<(Ident, Option<Expression>)>,
    pub loose: bool,
    pub view: bool,
    pub hidden: bool,
    pub unused: bool,
    pub address: bool,
    pub default: Option<Term>,
}

/// Registers that an instruction uses without naming them.
pub struct Implicit {
    pub role: Role,
    pub names: Vec<Ident>,
    pub from: Option<Expression>,
    pub covers: Option<Expression>,
    pub when: Option<Expression>,
}
