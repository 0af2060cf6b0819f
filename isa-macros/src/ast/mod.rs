//! Declarations as they are written.

pub mod compaction;
pub mod expression;
mod items;
mod template;

use proc_macro2::{Span, TokenStream};
use syn::{Ident, LitStr};

pub use self::expression::Expression;
pub use self::items::*;
pub use self::template::*;

#[derive(Default)]
pub struct Declarations {
    pub targets: Vec<Target>,
    pub syntaxes: Vec<Syntax>,
    pub marks: Vec<Mark>,
    pub definitions: Vec<Definition>,
    pub tables: Vec<Table>,
    pub properties: Vec<Property>,
    /// Tags that conditions may name although no target here has them.
    pub tags: Vec<Ident>,
    pub compaction: Option<compaction::Compaction>,
    /// The names whose declarations could not be read. Using one is no further mistake.
    pub unreadable: Vec<String>,
}

impl Declarations {
    /// Whether it is an `enum` that programs see.
    pub fn is_property_type(&self, definition: &Definition) -> bool {
        matches!(definition.body, Body::Enum(_)) && self.properties.iter().any(|it| it.ty == definition.name)
    }
}

/// The `types!` that something is declared in.
#[derive(Clone)]
pub struct Origin {
    pub name: String,
    /// The crate that has its Rust type, unless that is the one being expanded.
    pub owner: Option<TokenStream>,
}

/// A value for each of some targets, tags or syntaxes. The first that applies counts, and one without a name always
/// does.
pub type PerTarget<V> = Vec<(Option<Ident>, V)>;

pub struct Property {
    pub doc: String,
    pub name: Ident,
    pub ty: Ident,
    pub origin: Option<Origin>,
}

pub struct Parameter {
    pub name: Ident,
    /// `bool`, or an `enum`.
    pub ty: Option<Ident>,
    pub default: Option<Term>,
}

/// Each list holds if it names the target, a tag or the syntax; a `false` turns that round.
pub type Conditions = Vec<(bool, Vec<Ident>)>;

#[derive(Clone, Default)]
pub struct Attributes {
    pub doc: String,
    pub conditions: Conditions,
    pub default: bool,
    pub input: bool,
    pub list: bool,
    pub constant: bool,
    pub hint: bool,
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
    pub c_expressions: bool,
    pub encoding_comments: bool,
    pub checked: bool,
    pub note: [String; 2],
    pub dialect: Option<TokenStream>,
}

impl Syntax {
    /// A syntax with no options.
    pub fn plain(name: Ident, text: String) -> Self {
        let (doc, terminator, separator, negation, label, note, comments, dialect) = Default::default();
        let [optional_commas, expressions, c_expressions, encoding_comments, checked] = [false; 5];
        Self {
            doc,
            name,
            text,
            comments,
            terminator,
            separator,
            negation,
            label,
            optional_commas,
            expressions,
            c_expressions,
            encoding_comments,
            checked,
            note,
            dialect,
        }
    }
}

pub struct Mark {
    pub doc: String,
    pub name: Ident,
    pub group: Option<Ident>,
    /// What stands before and after the operand when one is shown on its own.
    pub text: Option<[String; 2]>,
    pub is_hint: bool,
    pub origin: Option<Origin>,
}

/// Anything that has a name and can be referred to.
pub struct Definition {
    pub attributes: Attributes,
    pub name: Ident,
    pub parameters: Vec<Parameter>,
    pub body: Body,
    pub origin: Option<Origin>,
}

pub enum Body {
    Alias(Term),
    /// Each variant has its doc.
    Enum(Vec<(String, Ident)>),
    Modifier {
        width: Term,
        members: Vec<Member>,
    },
    Register(RegisterFile),
    Layout {
        width: Term,
        items: Vec<Item>,
    },
    Custom {
        width: Term,
        path: TokenStream,
        accepts: Vec<Ident>,
    },
    Format {
        size: Option<Term>,
        items: Vec<Item>,
    },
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

/// The greatest count of numbered registers, and the greatest index of a named one.
pub const MAX_REGISTERS: u16 = 4096;

#[derive(Default)]
pub struct RegisterFile {
    pub prefix: Spelling,
    pub numbered: PerTarget<u16>,
    pub align: u8,
    pub range: Option<[String; 3]>,
    pub macro_name: Option<Ident>,
    pub names: Vec<RegisterName>,
}

pub struct RegisterName {
    pub attributes: Attributes,
    pub name: Ident,
    pub index: PerTarget<u16>,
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
    Bool(bool),
    Not(Box<Term>),
    /// It is `never` where none applies.
    On(PerTarget<Term>),
    /// Conditions, each with its value. It is `never` if none holds.
    If(Vec<(Term, Term)>),
    Any,
    Name(Reference),
    Member(Ident, Ident),
    List(Box<Term>, Box<Term>),
    Record(Vec<(Ident, Term)>),
    Get(Box<Term>, Ident),
    Binary(expression::Operator, Box<Term>, Box<Term>),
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
    /// Where none applies, the instruction is spelled as its name.
    pub spelling: PerTarget<Spelling>,
    pub aliases: Vec<PerTarget<String>>,
    pub items: Vec<Item>,
}
