//! The private bulk of the output: encoders, checks and tables.
//!
//! It is put together as text and tokenised once, which is several times as fast as `quote!` in a macro that is not
//! optimised; `docs/architecture.md` has the figures. Equal text is also how targets come to share an item. None of it
//! has a token of the user's, so no error can arise in it.

mod constants;
mod encoders;
mod layouts;
mod signatures;
mod targets;
mod validity;

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Write};
use std::rc::Rc;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Error, Result};

pub use self::signatures::{Builder, Encoding, Signatures};
use super::bounds::Bounds;
use super::expression::{self, Purpose};
use super::join;
use crate::ast::Declarations;
use crate::check::Rivals;
use crate::lower::{Items, Symbol, Undefined};
use crate::model::expression::{Located, Source};
use crate::model::{Accepted, Expr, Field, File, Frame, Group, Kind, Mark, Model, Shape, Ty};

/// Generated encoders fold to a few shifts only when all of them is inlined, which a debug build is spared.
const INLINE: &str = "#[cfg_attr(not(debug_assertions), inline(always))] #[cfg_attr(debug_assertions, inline)]";

/// What an item is remembered as, beside the id or the address of what it is for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Job {
    Check,
    FoldingCheck,
    Length,
    Encode,
    EncodeShape,
    Group,
    File,
    Mark,
    Place,
    Layout,
    Placements,
    Construct,
}

pub struct Bulk<'m> {
    pub core: &'m TokenStream,
    pub declarations: &'m Declarations,
    pub model: &'m Model<'m>,
    pub bounds: Bounds<'m>,
    rivals: &'m Rivals<'m>,
    text: String,
    /// The items that have tokens of the user's, and so stand where the user's names are in scope.
    outer: TokenStream,
    outer_symbols: Vec<Symbol>,
    symbols: usize,
    by_text: HashMap<String, Symbol>,
    by_id: HashMap<(Job, usize), Symbol>,
    expressions: HashMap<(Expr, Purpose), Symbol>,
    customs: HashMap<Located, constants::Custom>,
    /// The places and encoders that building at run time needs, each with its index: of fields, and of parts.
    encoders: [HashMap<(Symbol, Symbol), usize>; 2],
    /// The first place that has some bits, constants and message.
    first_places: HashMap<(Source, u64, String), Symbol>,
    classes: HashMap<Vec<Accepted>, String>,
    /// The marker types that have been declared.
    markers: HashSet<String>,
    markers_by_impls: HashMap<String, String>,
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "__s{}", self.0)
    }
}

impl Symbol {
    pub fn ident(self) -> Ident {
        format_ident!("{}", self.to_string())
    }
}

/// Its path from a module beside the bulk.
impl ToTokens for Symbol {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let name = self.ident();
        tokens.extend(quote!(super::__bulk::#name));
    }
}

impl<'m> Bulk<'m> {
    pub fn new(
        core: &'m TokenStream,
        declarations: &'m Declarations,
        model: &'m Model<'m>,
        rivals: &'m Rivals<'m>,
    ) -> Self {
        let (text, outer, outer_symbols, by_text, by_id, expressions, customs, encoders, classes, markers) =
            Default::default();
        Self {
            core,
            declarations,
            model,
            bounds: Bounds::new(&declarations.targets),
            rivals,
            text,
            outer,
            outer_symbols,
            symbols: 0,
            by_text,
            by_id,
            expressions,
            customs,
            encoders,
            first_places: HashMap::new(),
            classes,
            markers,
            markers_by_impls: HashMap::new(),
        }
    }

    /// The items that stand outside, and the bulk's own.
    pub fn finish(mut self) -> Result<(TokenStream, TokenStream)> {
        let imports = join(&self.outer_symbols, ",", Symbol::to_string);
        let _ = write!(self.text, "use super::{{__types as t, {imports}}};");
        let text = tokens(&self.text).map_err(|error| {
            Error::new(
                Span::call_site(),
                format!("`isa!` has written something that is not Rust, which is its own fault: {error}"),
            )
        })?;
        let core = self.core;
        let compaction = self.declarations.compaction.as_ref().map(|it| it.emit());
        Ok((self.outer, quote!(use #core::__private as p; #compaction #text)))
    }

    fn fresh(&mut self) -> Symbol {
        self.symbols += 1;
        Symbol(self.symbols)
    }

    /// Declares `{head} NAME{tail}`, unless the same is there already.
    fn item(&mut self, head: &str, tail: String) -> Symbol {
        if let Some(&symbol) = self.by_text.get(&tail) {
            return symbol;
        }
        let symbol = self.fresh();
        let _ = writeln!(self.text, "{head} {symbol}{tail}");
        self.by_text.insert(tail, symbol);
        symbol
    }

    fn outer_item(&mut self, item: impl FnOnce(Ident) -> TokenStream) -> Symbol {
        let symbol = self.fresh();
        self.outer.extend(item(symbol.ident()));
        self.outer_symbols.push(symbol);
        symbol
    }

    fn constant(&mut self, ty: &str, value: String) -> Symbol {
        self.item("pub(super) const", format!(": {ty} = {value};"))
    }

    /// One that is inlined.
    fn function(&mut self, tail: String) -> Symbol {
        self.item(&format!("{INLINE} pub(super) fn"), tail)
    }

    fn remember(&mut self, job: Job, id: usize, make: impl FnOnce(&mut Self) -> Symbol) -> Symbol {
        if let Some(&symbol) = self.by_id.get(&(job, id)) {
            return symbol;
        }
        let symbol = make(self);
        self.by_id.insert((job, id), symbol);
        symbol
    }

    fn expression(&mut self, expression: &Expr, purpose: Purpose) -> Symbol {
        let key = (expression.clone(), purpose);
        if let Some(&symbol) = self.expressions.get(&key) {
            return symbol;
        }
        let function = expression::function(expression, purpose);
        let inline = inline();
        let symbol = self.outer_item(|name| quote!(#inline fn #name #function));
        self.expressions.insert(key, symbol);
        symbol
    }
}

/// As [`INLINE`].
pub fn inline() -> TokenStream {
    tokens(INLINE).unwrap_or_default()
}

/// The compiler's own lexer does it in a sixth of the time, because `proc_macro2` would read the text first.
pub fn tokens(text: &str) -> std::result::Result<TokenStream, String> {
    if proc_macro::is_available() {
        return text.parse::<proc_macro::TokenStream>().map(Into::into).map_err(|error| error.to_string());
    }
    text.parse().map_err(|error: proc_macro2::LexError| error.to_string())
}

fn bytes(data: &[u8]) -> String {
    proc_macro2::Literal::byte_string(data).to_string()
}

impl Items for Bulk<'_> {
    fn condition(&mut self, all: &[Expr], undefined: Undefined) -> Option<Symbol> {
        match all {
            [] => None,
            [only] => Some(self.expression(only, Purpose::Condition(undefined))),
            _ => {
                let each = join(all, "&&", |it| format!("{}(b)", self.expression(it, Purpose::Condition(undefined))));
                Some(self.function(format!("(b: u128) -> bool {{ {each} }}")))
            }
        }
    }

    fn number(&mut self, value: &Expr) -> Symbol {
        self.expression(value, Purpose::Number)
    }

    fn rules(&mut self, frame: &Frame, shape: Option<usize>) -> Option<Symbol> {
        self.rules_function(frame, shape)
    }

    fn lossy(&mut self, frame: &Frame, shape: Option<usize>) -> Option<Symbol> {
        self.lossy_function(frame, shape)
    }

    fn check(&mut self, ty: &Ty) -> Symbol {
        self.checker(ty)
    }

    fn length(&mut self, shape: &Shape) -> Symbol {
        self.remember(Job::Length, shape.id, |this| this.length_function(shape))
    }

    fn group(&mut self, group: &Rc<Group>) -> Symbol {
        self.remember(Job::Group, Rc::as_ptr(group).addr(), |this| this.group_constant(group))
    }

    fn file(&mut self, file: &Rc<File>) -> Symbol {
        self.remember(Job::File, Rc::as_ptr(file).addr(), |this| this.file_constant(file))
    }

    fn mark(&mut self, mark: &Mark) -> Symbol {
        self.mark_constant(mark)
    }

    fn branch(&mut self, field: &Field) -> Option<Symbol> {
        self.branch_constant(field)
    }

    fn custom(&mut self, ty: &Ty) -> Option<Symbol> {
        Some(self.custom_items(ty)?.table)
    }

    fn layout(&mut self, ty: &Ty) -> Option<(Symbol, u8)> {
        let (layout, placement) = self.placement(ty)?;
        Some((self.layout_constant(layout), placement))
    }

    fn encoder_index(&mut self, field: &Field, is_part: bool) -> usize {
        let place = self.place(field);
        let mut encoder = self.encoder(&field.ty);
        if !is_part {
            // Fields that differ only in their names share a function.
            let key = (Source::of(&field.place), field.place.constants().0, field.conflict.clone());
            let alike = *self.first_places.entry(key).or_insert(place);
            let mut call = format!("{encoder}(a)");
            if matches!(field.ty.kind, Kind::Union(_) | Kind::Layout { .. } | Kind::Custom { .. }) {
                // A large encoder is compiled once. The parameter leaves that to the program that uses it.
                let tail = format!("<const N: u8>(a: &p::Operand) -> Result<p::Packed, p::Why> {{ {call} }}");
                call = format!("{}::<0>(a)", self.item("#[inline(never)] fn", tail));
            }
            let tail = format!(
                "(a: &p::Operand, d: &mut p::Draft, w: &mut p::Why) -> Option<u8> {{ d.fill({alike}, {call}, w) }}"
            );
            encoder = self.item("#[inline] fn", tail);
        }
        let entry = (place, encoder);
        let all = &mut self.encoders[usize::from(is_part)];
        let fresh = all.len();
        *all.entry(entry).or_insert(fresh)
    }
}
