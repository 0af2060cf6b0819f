//! Templates.

use isa_tables::{Mode, Style};
use proc_macro2::Span;
use syn::Ident;

use super::{Expression, Term};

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

pub struct Alternative {
    pub mode: Mode,
    pub values: Vec<(Vec<Ident>, Term)>,
    pub condition: Option<Expression>,
    pub pieces: Vec<Piece>,
}
