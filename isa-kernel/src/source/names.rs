//! What a source calls each label of a module.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;

use isa_core::Label;
use isa_core::listing::Quoted;
use isa_core::module::{Expression, Module, Operator, Symbol, Term};

use crate::elf::SYMBOL_INDEX;

/// The names of a module's labels, as its source writes them.
pub struct Names<'m> {
    /// For each label that a symbol's own name stands for, that name.
    own: Vec<Option<&'m str>>,
    /// For each label, its number among those that have no name of their own, in the order of their places.
    numbers: Vec<usize>,
    suffix: fn(u32) -> Option<(&'static str, &'static str)>,
}

/// A name as a source has it: in quotes, unless it is plain.
pub(super) fn spelled(name: &str) -> String {
    let is_plain = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.$".contains(&byte));
    if is_plain { name.into() } else { Quoted(name.as_bytes()).to_string() }
}

impl<'m> Names<'m> {
    pub(super) fn new(module: &'m Module, suffix: fn(u32) -> Option<(&'static str, &'static str)>) -> Self {
        let mut own = vec![None; module.labels().len()];
        let mut taken = BTreeSet::new();
        // A name with a dot in front may be a directive's, a temporary's or one that the assembler defines.
        let can_stay = |symbol: &&Symbol| {
            symbol.kind != Symbol::SECTION && !symbol.name.is_empty() && !symbol.name.starts_with('.')
        };
        for symbol in module.symbols.iter().rev().filter(can_stay) {
            if taken.insert(&symbol.name) {
                own[symbol.label.index()] = Some(&*symbol.name);
            }
        }
        let mut others = Vec::from_iter(module.labels().filter(|label| own[label.index()].is_none()));
        others.sort_by_key(|&label| module.place(label));
        let mut numbers = vec![0; own.len()];
        others.into_iter().enumerate().for_each(|(number, label)| numbers[label.index()] = number);
        Self { own, numbers, suffix }
    }

    /// Whether the source uses the name that the label's symbol has.
    pub fn is_own(&self, label: Label) -> bool {
        self.own[label.index()].is_some()
    }

    /// The name of a label.
    pub fn of(&self, label: Label) -> String {
        self.own[label.index()].map_or_else(|| format!(".L{}", self.numbers[label.index()]), spelled)
    }

    /// The text of an expression.
    pub fn expression(&self, expression: &Expression) -> String {
        // Each text has the operator that joins it, if one does.
        let mut stack: Vec<(String, Option<Operator>)> = Vec::new();
        let is_sum = |operator: Option<Operator>| matches!(operator, Some(Operator::Add | Operator::Subtract));
        let closed =
            |(text, operator): (String, Option<Operator>)| if operator.is_some() { format!("({text})") } else { text };
        for term in expression.terms() {
            let value = match *term {
                Term::Number(number @ -4096..=4096) => (number.to_string(), None),
                Term::Number(number @ ..0) => (format!("-{:#x}", number.unsigned_abs()), None),
                Term::Number(number) => (format!("{number:#x}"), None),
                Term::Label(label) => (self.of(label), None),
                Term::Operator(operator) => {
                    let right = closed(stack.pop().unwrap_or_default());
                    let left = stack.pop().unwrap_or_default();
                    let left = if is_sum(Some(operator)) && is_sum(left.1) { left.0 } else { closed(left) };
                    let sign =
                        if operator == Operator::Add && right.starts_with('-') { "" } else { operator.spelling() };
                    (format!("{left}{sign}{right}"), Some(operator))
                }
                Term::Call(function, count) => {
                    let arguments = Vec::from_iter(stack.drain(stack.len() - count as usize..).map(|(text, _)| text));
                    (format!("{}({})", function.name, arguments.join(", ")), None)
                }
                Term::Relocated(kind) => {
                    let suffix = (self.suffix)(kind)
                        .map_or(if kind == SYMBOL_INDEX { "index" } else { "?" }, |(_, suffix)| suffix);
                    (format!("{}@{suffix}", closed(stack.pop().unwrap_or_default())), None)
                }
            };
            stack.push(value);
        }
        stack.pop().unwrap_or_default().0
    }
}
