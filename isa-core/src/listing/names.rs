//! The labels of a source by their names, and the expressions that use them.

use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::ops::Range;

use super::string::quoted;
use super::{Dialect, Directives};
use crate::module::{Definition, Expression, Module, Operator, Side, Term};
use crate::operand::Label;
use crate::text::{Algebra, Cursor, is_name_byte, is_word};

#[derive(Default)]
pub(super) struct Names {
    /// A name that `.set` has given several values has the latest.
    pub by_name: BTreeMap<String, Label>,
    /// For each number that labels have, the last such label and the next.
    numbered: BTreeMap<u64, [Option<Label>; 2]>,
    /// Where the source first has each label that a name or a number stands for, in the order of the labels.
    pub origins: Vec<(Label, Range<u32>)>,
    /// A dialect, and the chip for which it defines names.
    pub of_chip: Option<(&'static dyn Dialect, String)>,
    /// Whether `.set` has defined a name with a capital letter.
    pub has_capitals: bool,
}

impl Names {
    /// The value that a name has without a definition. The object format knows best which chip is meant.
    #[inline]
    pub fn predefined(&self, name: &str, directives: Option<&dyn Directives>) -> Option<i64> {
        let of_chip = || self.of_chip.as_ref().and_then(|(dialect, chip)| dialect.predefined(chip, name));
        directives.and_then(|directives| directives.predefined(name)).or_else(of_chip)
    }

    /// Whether a word is a symbol such as `V0`. An assembler whose registers have small letters tells the two apart.
    #[inline]
    pub fn is_capital_symbol(&self, word: &str, module: &Module) -> bool {
        self.has_capitals
            && word.bytes().any(|byte| byte.is_ascii_uppercase())
            && self.by_name.get(word).is_some_and(|&label| matches!(module.definition(label), Definition::Equals(_)))
    }

    #[inline]
    fn fresh(&mut self, span: Range<usize>, module: &mut Module) -> Label {
        let label = module.label(Definition::Unbound);
        self.origins.push((label, span.start as u32..span.end as u32));
        label
    }

    /// The label of a name, which need not be defined yet.
    #[inline]
    pub fn label(&mut self, name: &str, span: Range<usize>, module: &mut Module) -> Label {
        self.by_name.get(name).copied().unwrap_or_else(|| self.renew(name, span, module))
    }

    /// Gives a name another label from here on.
    #[inline]
    pub fn renew(&mut self, name: &str, span: Range<usize>, module: &mut Module) -> Label {
        let label = self.fresh(span, module);
        self.by_name.insert(name.into(), label);
        label
    }

    /// The label that `1f` means.
    #[inline]
    fn next(&mut self, number: u64, span: Range<usize>, module: &mut Module) -> Label {
        let label = self.numbered.get(&number).and_then(|[_, next]| *next).unwrap_or_else(|| self.fresh(span, module));
        self.numbered.entry(number).or_default()[1] = Some(label);
        label
    }

    /// The label that `1:` defines.
    #[inline]
    pub fn pass(&mut self, number: u64, span: Range<usize>, module: &mut Module) -> Label {
        let label = self.next(number, span, module);
        self.numbered.insert(number, [Some(label), None]);
        label
    }

    #[inline]
    pub fn origin(&self, label: Label) -> Option<Range<usize>> {
        let at = self.origins.binary_search_by_key(&label.index(), |(label, _)| label.index()).ok()?;
        Some(self.origins[at].1.start as usize..self.origins[at].1.end as usize)
    }
}

/// A name, plain or in quotes.
#[inline]
pub(super) fn name<'a>(cursor: &mut Cursor<'a>) -> Option<Cow<'a, str>> {
    let start = cursor.after_blanks(cursor.at);
    if cursor.byte(start) != b'"' {
        return (!cursor.byte(start).is_ascii_digit()).then(|| cursor.run(is_name_byte)).flatten().map(Cow::Borrowed);
    }
    let (bytes, len) = quoted(&cursor.text[start..]).ok()?;
    cursor.at = start + len;
    String::from_utf8(bytes).ok().map(Cow::Owned)
}

/// Reads expressions that have names. Those that stand for numbers by now are replaced.
pub(super) struct Symbolic<'a> {
    pub scope: RefCell<(&'a mut Names, &'a mut Module)>,
    pub directives: Option<&'a dyn Directives>,
    /// The current section.
    pub section: usize,
    /// Where the cursor's text starts in the source.
    pub start: usize,
    /// Whether a name has been replaced by its number.
    pub has_replaced: Cell<bool>,
}

impl Symbolic<'_> {
    #[inline]
    fn numbered(&self, cursor: &mut Cursor<'_>) -> Option<Expression> {
        let start = cursor.at;
        let digits = cursor.text[start..].bytes().take_while(u8::is_ascii_digit).count();
        let end = start + digits + 1;
        if !matches!(cursor.byte(end - 1), b'b' | b'f') || is_word(cursor.byte(end)) {
            // A float stands for its bits as a double.
            let float = if cursor.values.is_none() { cursor.float() } else { None };
            return float.map(|float| float.to_bits() as i64).or_else(|| cursor.literal()).map(Expression::from);
        }
        let number = cursor.text[start..end - 1].parse().ok()?;
        cursor.at = end;
        let (names, module) = &mut *self.scope.borrow_mut();
        let label = match cursor.byte(end - 1) {
            b'f' => Some(names.next(number, self.start + start..self.start + end, module)),
            _ => names.numbered.get(&number).and_then(|[last, _]| *last),
        };
        label.map(Expression::from).or_else(|| cursor.refuse(start, "no label of this number comes before"))
    }

    #[inline]
    fn call(&self, name: &str, cursor: &mut Cursor<'_>, depth: u8) -> Option<Expression> {
        let function = self.directives?.function(name)?;
        let mut terms = Vec::new();
        let mut count = 0;
        while cursor.eat(if count == 0 { "(" } else { "," }) {
            cursor.at = cursor.after_blanks(cursor.at);
            terms.extend(cursor.expression(self, depth)?.0);
            count += 1;
        }
        cursor.eat(")").then_some(())?;
        let number = |term: &Term| if let Term::Number(number) = term { Some(*number) } else { None };
        let known = terms.iter().map(number).collect::<Option<Vec<_>>>().and_then(|numbers| (function.apply)(&numbers));
        terms.push(Term::Call(function, count));
        Some(known.map_or(Expression(terms), Expression::from))
    }

    #[inline]
    fn named(&self, name: &str, span: Range<usize>) -> Expression {
        let (names, module) = &mut *self.scope.borrow_mut();
        if name == "." {
            return module.label_at(self.section, module.sections[self.section].size(), Side::Instruction).into();
        }
        let own = names.predefined(name, self.directives);
        let label = own.is_none().then(|| names.label(name, self.start + span.start..self.start + span.end, module));
        let number = own.or_else(|| match module.definition(label?) {
            Definition::Equals(value) => value.as_number(),
            _ => None,
        });
        self.has_replaced.set(self.has_replaced.get() || number.is_some());
        label.filter(|_| number.is_none()).map_or(number.unwrap_or(0).into(), Expression::from)
    }
}

impl Algebra for Symbolic<'_> {
    type Value = Expression;

    #[inline]
    fn number(&self, number: i64) -> Expression {
        number.into()
    }

    #[inline]
    fn as_number(&self, value: &Expression) -> Option<i64> {
        value.as_number()
    }

    #[inline]
    fn leaf(&self, cursor: &mut Cursor<'_>, depth: u8) -> Option<Expression> {
        let start = cursor.at;
        match cursor.byte(start) {
            b'0'..=b'9' => return self.numbered(cursor),
            b'\'' => return cursor.literal().map(Expression::from),
            _ => {}
        }
        let name = name(cursor)?;
        if cursor.byte(cursor.at) == b'(' {
            return self.call(&name, cursor, depth);
        }
        let value = self.named(&name, start..cursor.at);
        if cursor.byte(cursor.at) != b'@' {
            return Some(value);
        }
        let suffix = cursor.run(|byte| is_word(byte) || byte == b'@')?;
        match self.directives.map(|directives| directives.relocation(&suffix[1..])) {
            Some(Some(kind)) => Some(value.relocated(kind)),
            Some(None) => cursor.refuse(start, "the target has no such relocation"),
            None => cursor.refuse(start, "raw code has no relocations; assemble an object, with `--emit object`"),
        }
    }

    #[inline]
    fn combine(&self, operator: Operator, left: Expression, right: Expression) -> Option<Expression> {
        match left.as_number().zip(right.as_number()) {
            Some((a, b)) => operator.apply(a, b).map(Expression::from),
            None => Some(left.then(operator, right)),
        }
    }

    #[inline]
    fn negate(&self, value: Expression) -> Option<Expression> {
        Some(value.as_number().map_or_else(|| Expression::from(0) - value, |number| number.wrapping_neg().into()))
    }
}
