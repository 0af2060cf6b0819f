//! Declarations as they are written.

use proc_macro2::{Span, TokenStream};
use syn::{Ident, LitStr};

#[derive(Default)]
pub struct Declarations {
    pub targets: Vec<Target>,
    pub syntaxes: Vec<Syntax>,
    pub marks: Vec<Mark>,
    pub definitions: Vec<Definition>,
    pub tables: Vec<Table>,
    pub compaction: Option<crate::compaction::Compaction>,
}

#[derive(Clone, Default)]
pub struct Attributes {
    pub doc: String,
    /// Each list holds if it names the target, a tag or the syntax; a `false` turns that round.
    pub conditions: Vec<(bool, Vec<Ident>)>,
    pub default: bool,
    pub input: bool,
    pub list: bool,
    pub constant: bool,
}

pub struct Target {
    pub doc: String,
    pub name: Ident,
    pub text: String,
    pub tags: Vec<Ident>,
    pub padding: Vec<u8>,
}

pub struct Syntax {
    pub doc: String,
    pub name: Ident,
    pub text: String,
    pub comments: Vec<String>,
    pub terminator: String,
    pub separator: String,
    pub negation: String,
    pub label: [String; 2],
    pub optional_commas: bool,
    pub expressions: bool,
    pub encoding_comments: bool,
}

pub struct Mark {
    pub doc: String,
    pub name: Ident,
    pub group: Option<Ident>,
}

/// Anything that has a name and can be referred to.
pub struct Definition {
    pub attributes: Attributes,
    pub name: Ident,
    pub parameters: Vec<(Ident, Option<Term>)>,
    pub body: Body,
}

pub enum Body {
    Alias(Term),
    Modifier { width: Term, members: Vec<Member> },
    Register(RegisterFile),
    Layout { width: Term, items: Vec<Item> },
    Custom { width: Term, path: TokenStream, accepts: Vec<Ident> },
    Format { size: Option<Term>, items: Vec<Item> },
    Family(Vec<Encoding>),
}

/// One spelling for each syntax, or one for all, and then spellings that are only read.
#[derive(Clone, Default)]
pub struct Spelling {
    pub printed: Vec<String>,
    pub read: Vec<String>,
}

impl Spelling {
    pub fn text(&self, syntax: usize) -> Option<&str> {
        self.printed.get(syntax).or(self.printed.first()).map(String::as_str)
    }
}

pub struct Member {
    pub attributes: Attributes,
    /// The variables of a series, each with its values.
    pub series: Vec<(Ident, Vec<i128>)>,
    pub name: LitStr,
    pub code: Option<Term>,
    pub spelling: Spelling,
    pub given: Option<Term>,
}

#[derive(Default)]
pub struct RegisterFile {
    pub prefix: Spelling,
    pub numbered: u16,
    pub align: u8,
    pub range: Option<[String; 3]>,
    pub macro_name: Option<Ident>,
    pub names: Vec<RegisterName>,
}

pub struct RegisterName {
    pub attributes: Attributes,
    pub name: Ident,
    pub index: u16,
    /// Zero for any.
    pub count: u8,
    pub spelling: Spelling,
    /// The named register that it is another way to reach.
    pub alias: Option<Ident>,
}

/// A type, a record or an integer.
pub struct Term {
    pub span: Span,
    pub kind: TermKind,
}

pub enum TermKind {
    Integer(i128),
    Any,
    Name(Reference),
    Member(Ident, Ident),
    List(Box<Term>, Box<Term>),
    Record(Vec<(Ident, Term)>),
    Get(Box<Term>, Ident),
    Binary(&'static str, Box<Term>, Box<Term>),
    Union(Vec<Term>),
    Input(Box<Term>),
    /// A union's member whose codes may be those of earlier members.
    Same(Box<Term>),
    Filter {
        inner: Box<Term>,
        keep: bool,
        items: Vec<(Term, Option<Term>)>,
    },
    Align(Box<Term>, Box<Term>),
}

pub struct Reference {
    pub name: Ident,
    pub arguments: Vec<Argument>,
}

pub type Argument = (Option<Ident>, Term);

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
    Flow(Ident, Option<Expression>),
    If(Term, Vec<Item>, Vec<Item>),
    Builder(String),
    /// The main template has no name.
    Text(Option<Ident>, Vec<Piece>),
    Case(Case),
}

pub struct Case {
    pub name: Option<Ident>,
    pub given: Option<Term>,
    pub items: Vec<Item>,
}

pub type Expression = TokenStream;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Read,
    Write,
    Update,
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

/// An item of a template.
pub enum Piece {
    String(Span, Vec<Segment>),
    Named(Ident),
    Optional(Span, Vec<Piece>),
    Flag(Ident, Vec<Piece>),
    Choice(Vec<Alternative>),
    AnyOrder(Span, Vec<Piece>),
    /// What opens, separates and closes it, and its items.
    List(Span, [String; 3], Vec<Piece>),
    Operands(Vec<Piece>),
    Glued(Vec<Piece>),
}

pub enum Segment {
    Text(String),
    Field(Vec<String>, Style),
}

/// The flags of `isa_core`'s `Style`, and the least number of digits.
#[derive(Clone, Copy, Default)]
pub struct Style(pub u8, pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Always,
    Exact,
    Input,
    Output,
    Listed,
}

pub struct Alternative {
    pub mode: Mode,
    pub values: Vec<(Vec<Ident>, Term)>,
    pub condition: Option<Expression>,
    pub pieces: Vec<Piece>,
}

/// One line of a family.
pub struct Encoding {
    pub attributes: Attributes,
    pub format: Reference,
    pub offset: Option<Term>,
    pub suffix: Spelling,
}

/// The instructions of one format or family.
pub struct Table {
    pub attributes: Attributes,
    pub format: Reference,
    pub lines: Vec<Line>,
}

pub struct Line {
    pub attributes: Attributes,
    pub opcode: Term,
    pub instruction: Reference,
    pub spelling: Spelling,
    pub items: Vec<Item>,
}

/// Registers that an instruction uses without naming them.
pub struct Implicit {
    pub role: Role,
    pub names: Vec<Ident>,
    pub from: Option<Expression>,
    pub covers: Option<Expression>,
    pub when: Option<Expression>,
}
