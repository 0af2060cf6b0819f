//! An expression as a function of the word. The user's own tokens keep their spans, so the compiler's errors land on them.

use proc_macro2::{Group, Ident, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};

use crate::ast::expression::Operator;
use crate::lower::Undefined;
use crate::model::expression::{Expr, Foreign, Located, Op, Passed, Source, Type};

/// What a function gives.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    Condition(Undefined),
    /// A context or a count. It is zero where it has no value.
    Number,
}

struct Writer {
    /// A type that holds every number on the way: `i64` if that does, and otherwise `i128`.
    integer: Ident,
    /// Whether it has a `?`.
    may_fail: bool,
}

fn widest(expression: &Expr) -> u32 {
    let own = if expression.ty == Type::Foreign { 0 } else { expression.ty.bits() };
    let is_operand = |child: &Expr| {
        !matches!(*expression.op, Op::Foreign(..)) && !is_logical(expression) && child.ty == Type::Foreign
    };
    expression
        .children()
        .into_iter()
        .map(|child| widest(child).max(if is_operand(child) { u64::BITS } else { 0 }))
        .fold(own, u32::max)
}

fn is_logical(expression: &Expr) -> bool {
    matches!(*expression.op, Op::Binary(Operator::And | Operator::Or, ..))
}

/// `(__word: u128) -> … { … }`
pub fn function(expression: &Expr, purpose: Purpose) -> TokenStream {
    let bits = widest(expression).max(if purpose == Purpose::Number { expression.ty.bits() } else { 0 });
    let mut writer = Writer {
        integer: Ident::new(if bits < i64::BITS { "i64" } else { "i128" }, Span::call_site()),
        may_fail: false,
    };
    let (ty, value, otherwise) = match purpose {
        Purpose::Condition(undefined) => {
            (quote!(bool), writer.truth(expression), (undefined == Undefined::Holds).to_token_stream())
        }
        Purpose::Number => {
            let number = writer.number(expression);
            let most = Literal::u8_unsuffixed(isa_tables::File::MAX_COUNT);
            (quote!(u8), quote!(::core::cmp::Ord::clamp(#number, 0, #most) as u8), quote!(0))
        }
    };
    if !writer.may_fail {
        return quote!((__word: u128) -> #ty { #value });
    }
    quote!((__word: u128) -> #ty { (|| ::core::option::Option::<#ty>::Some(#value))().unwrap_or(#otherwise) })
}

/// The stored value, as a `u64`.
fn read(Source { pieces, constant, invert, .. }: &Source) -> TokenStream {
    let piece = |&[low, width, at]: &isa_tables::Piece| {
        let mask = isa_tables::ones(width);
        let bits = if low == 0 { quote!((__word as u64 & #mask)) } else { quote!(((__word >> #low) as u64 & #mask)) };
        if at == 0 { bits } else { quote!(#bits << #at) }
    };
    let parts = pieces.iter().map(piece).chain((*constant != 0 || pieces.is_empty()).then(|| quote!(#constant)));
    if *invert == 0 { quote!((#(#parts)|*)) } else { quote!(((#(#parts)|*) ^ #invert)) }
}

fn tokens(operator: Operator) -> TokenStream {
    super::bulk::tokens(operator.spelling()).unwrap_or_default()
}

impl Writer {
    fn undefined(&mut self) -> TokenStream {
        self.may_fail = true;
        quote!((return ::core::option::Option::None))
    }

    /// A `bool`.
    fn truth(&mut self, expression: &Expr) -> TokenStream {
        match &*expression.op {
            Op::Constant(value) => (*value != 0).to_token_stream(),
            Op::Read(source) => {
                let value = read(source);
                quote!((#value != 0))
            }
            Op::Undefined => self.undefined(),
            Op::Not(inner) => {
                let inner = self.truth(inner);
                quote!((!#inner))
            }
            Op::Binary(operator, a, b) => {
                let are = |is: fn(Type) -> bool| is(a.ty) && is(b.ty);
                let [a, b] = [a, b].map(|operand| match operator {
                    Operator::Equal | Operator::Unequal if are(|ty| ty == Type::Foreign) => self.passed(operand),
                    Operator::Equal | Operator::Unequal if are(Type::is_truth) => self.truth(operand),
                    _ if operator.compares() => self.number(operand),
                    _ => self.truth(operand),
                });
                let operator = tokens(*operator);
                quote!((#a #operator #b))
            }
            Op::If(condition, then, otherwise) => self.choice(condition, [then, otherwise], Self::truth),
            Op::Outer | Op::Cast(_) | Op::Foreign(..) => self.passed(expression),
        }
    }

    /// A number of the type [`integer`](Self::integer).
    fn number(&mut self, expression: &Expr) -> TokenStream {
        let integer = self.integer.clone();
        let value = match (&*expression.op, expression.ty) {
            (Op::Constant(value), _) => return literal(*value, &integer.to_string()),
            (Op::Undefined, _) => {
                let undefined = self.undefined();
                return quote!(({ let __never: #integer = #undefined; __never }));
            }
            (Op::Read(source @ Source { signed: Some(width), .. }), _) => {
                let value = read(source);
                let unused = 64 - width;
                quote!(((#value << #unused) as i64 >> #unused))
            }
            (Op::Read(source), _) => read(source),
            (_, Type::Truth | Type::Flag) => self.truth(expression),
            (Op::Foreign(_, _, Located { span, .. }), _) => {
                let value = self.passed(expression);
                let integer = Ident::new(&integer.to_string(), *span);
                return quote_spanned!(*span=> (#value as #integer));
            }
            (_, Type::Foreign) => self.passed(expression),
            (Op::Outer, _) => quote!(((__word >> 64) as u8)),
            (Op::Not(inner), _) => {
                let inner = self.number(inner);
                return quote!((!#inner));
            }
            (Op::Binary(operator, a, b), ty) => return self.arithmetic(*operator, a, b, ty.bits() >= i128::BITS),
            (Op::Cast(inner), ty) => cast(self.number(inner), ty),
            (Op::If(condition, then, otherwise), _) => return self.choice(condition, [then, otherwise], Self::number),
        };
        quote!((#value as #integer))
    }

    fn arithmetic(&mut self, operator: Operator, left: &Expr, right: &Expr, may_overflow: bool) -> TokenStream {
        let [a, b] = [left, right].map(|operand| self.number(operand));
        let integer = &self.integer;
        let is_shift = matches!(operator, Operator::ShiftLeft | Operator::ShiftRight);
        let is_sure = right.constant().is_some_and(|by| if is_shift { (0..64).contains(&by) } else { by > 0 });
        let amount = quote!(<u32 as ::core::convert::TryFrom<#integer>>::try_from(#b).ok().filter(|&__by| __by < 64)?);
        let checked = match operator {
            Operator::Divide if !is_sure => quote!(#integer::checked_div(#a, #b)?),
            Operator::Remainder if !is_sure => quote!(#integer::checked_rem(#a, #b)?),
            Operator::ShiftLeft if may_overflow => quote!(#integer::checked_mul(#a, 1 << #amount)?),
            Operator::ShiftLeft if !is_sure => quote!(#a << #amount),
            Operator::ShiftRight if !is_sure => quote!(#a >> #amount),
            Operator::Add if may_overflow => quote!(#integer::checked_add(#a, #b)?),
            Operator::Subtract if may_overflow => quote!(#integer::checked_sub(#a, #b)?),
            Operator::Multiply if may_overflow => quote!(#integer::checked_mul(#a, #b)?),
            _ => {
                let operator = tokens(operator);
                return quote!((#a #operator #b));
            }
        };
        self.may_fail = true;
        quote!((#checked))
    }

    fn choice(
        &mut self,
        condition: &Expr,
        arms: [&Expr; 2],
        write: fn(&mut Self, &Expr) -> TokenStream,
    ) -> TokenStream {
        let condition = self.truth(condition);
        let [then, otherwise] = arms.map(|arm| write(self, arm));
        quote!((if #condition { #then } else { #otherwise }))
    }

    /// As a function gets it.
    fn passed(&mut self, expression: &Expr) -> TokenStream {
        match (&*expression.op, expression.ty) {
            (Op::Foreign(kind, operands, written), _) => self.foreign(kind, operands, written),
            (Op::Undefined, _) => self.undefined(),
            (Op::Not(inner), Type::Foreign) => {
                let inner = self.passed(inner);
                quote!((!#inner))
            }
            (Op::Binary(operator, a, b), Type::Foreign) => {
                let [a, b] = [a, b].map(|operand| self.passed(operand));
                let operator = tokens(*operator);
                quote!((#a #operator #b))
            }
            (Op::If(condition, then, otherwise), Type::Foreign) => {
                self.choice(condition, [then, otherwise], Self::passed)
            }
            (_, Type::Truth) => self.truth(expression),
            (Op::Constant(value), Type::Number { passed: Passed::Inferred, .. }) => literal(*value, ""),
            (_, ty) => cast(self.number(expression), ty),
        }
    }

    fn foreign(&mut self, kind: &Foreign, operands: &[Expr], Located { span, tokens, .. }: &Located) -> TokenStream {
        let span = *span;
        // An argument of the wrong type is then reported at the call.
        let all = Vec::from_iter(operands.iter().map(|operand| {
            let value = self.passed(operand);
            if operand.ty == Type::Foreign { value } else { respanned(value, span) }
        }));
        match (kind, &all[..]) {
            (Foreign::Call, _) => quote_spanned!(span=> #tokens(#(#all),*)),
            (Foreign::Method, [receiver, arguments @ ..]) => {
                let is_untyped = matches!(operands[0].ty, Type::Number { passed: Passed::Inferred, .. });
                let receiver = if is_untyped { cast(self.number(&operands[0]), Type::Flag) } else { receiver.clone() };
                quote_spanned!(span=> #receiver.#tokens(#(#arguments),*))
            }
            (Foreign::Member, [whole]) => quote_spanned!(span=> #whole.#tokens),
            (Foreign::Index, [whole, index]) => {
                self.may_fail = true;
                let index = if operands[1].ty == Type::Foreign { index.clone() } else { self.number(&operands[1]) };
                quote_spanned!(span=> (*#whole.get(#index as usize)?))
            }
            (Foreign::Array, _) => quote_spanned!(span=> [#(#all),*]),
            (Foreign::Tuple, _) => quote_spanned!(span=> (#(#all,)*)),
            (Foreign::Borrow, [inner]) => quote_spanned!(span=> (&#inner)),
            (Foreign::Range, [start, end]) => quote_spanned!(span=> (#start..#end)),
            _ => tokens.clone(),
        }
    }
}

/// The compiler takes an expression's place from the tokens inside its parentheses.
fn respanned(value: TokenStream, span: Span) -> TokenStream {
    let trees = value.into_iter().map(|mut tree| {
        if let TokenTree::Group(group) = &tree {
            tree = Group::new(group.delimiter(), respanned(group.stream(), span)).into();
        }
        tree.set_span(tree.span().located_at(span));
        tree
    });
    trees.collect()
}

fn literal(value: i128, suffix: &str) -> TokenStream {
    super::bulk::tokens(&format!("({value}{suffix})")).unwrap_or_default()
}

/// To the type that a value of the type `ty` is passed as.
fn cast(value: TokenStream, ty: Type) -> TokenStream {
    let name = match ty {
        Type::Number { passed: Passed::Inferred, .. } => "_",
        Type::Number { passed: Passed::As(name), .. } => name,
        _ => "i64",
    };
    let name = Ident::new(name, Span::call_site());
    quote!((#value as #name))
}
