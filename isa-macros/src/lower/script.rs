//! A template as the flat script that prints it.

use isa_tables::write::{Span, Write};
use isa_tables::{self as rows, ActionCells, Mode, Op, OpCells, Row, Style, Window};

use super::Undefined;
use super::tables::Tables;
use crate::model::{Alternative, Field, Kind, Sign, Step, Usage};

struct Compiler<'c, 't, 'm> {
    tables: &'c mut Tables<'t, 'm>,
    ops: Vec<OpCells>,
    /// What the next op prints first.
    text: Vec<u8>,
}

impl Tables<'_, '_> {
    pub(super) fn script(&mut self, steps: &[Step]) -> Span<[u8; Op::LEN]> {
        let mut compiler = Compiler { tables: self, ops: Vec::new(), text: Vec::new() };
        compiler.steps(steps);
        compiler.flush();
        let mut bytes = Vec::new();
        compiler.ops.iter().for_each(|op| op.write(&mut bytes));
        self.writer.chunks(bytes)
    }
}

/// The bits of a field that is stored as it is, and needs no context of its own.
fn window(field: &Field) -> Option<Window> {
    let [[low, width, 0]] = field.place.pieces()[..] else { return None };
    let is_plain = field.place.constants().1 | field.place.inverted() == 0 && field.place.mask == field.place.stored();
    (is_plain && field.given.is_none() && !matches!(field.usage, Usage::View)).then_some(Window { low, width })
}

impl Compiler<'_, '_, '_> {
    /// Returns the op's position.
    fn op(&mut self, action: ActionCells) -> usize {
        if self.text.len() > Op::TEXT {
            let rest = self.text.split_off((self.text.len() - 1) / Op::TEXT * Op::TEXT);
            self.flush();
            self.text = rest;
        }
        let mut text = [0; Op::TEXT];
        text[..self.text.len()].copy_from_slice(&self.text);
        self.ops.push(OpCells { text, text_len: self.text.len() as u8, action });
        self.text.clear();
        self.ops.len() - 1
    }

    fn flush(&mut self) {
        for chunk in std::mem::take(&mut self.text).chunks(Op::TEXT) {
            self.text = chunk.to_vec();
            self.op(ActionCells::Nothing);
        }
    }

    /// Makes the op at `from` skip to here.
    fn land(&mut self, from: usize) {
        self.flush();
        let distance = self.tables.writer.narrow(self.ops.len() - from - 1);
        if let ActionCells::If(_, skip) | ActionCells::Unless(_, skip) | ActionCells::Skip(skip) =
            &mut self.ops[from].action
        {
            *skip = distance;
        }
    }

    fn test(&mut self, action: fn(rows::write::Ref<rows::Test>, u16) -> ActionCells, it: &Alternative) -> usize {
        let when = self.tables.condition(it.when.as_slice(), Undefined::Fails);
        let test = self.tables.writer.row(rows::TestCells { mask: it.mask, value: it.value, when, mode: it.mode });
        self.op(action(test, 0))
    }

    fn steps(&mut self, steps: &[Step]) {
        for step in steps {
            match step {
                Step::Text(text) => self.text.extend_from_slice(text.as_bytes()),
                Step::Mnemonic => _ = self.op(ActionCells::Mnemonic),
                Step::Field(field, style) => self.field(field, *style),
                Step::Optional(it) => self.guarded(ActionCells::Unless, it),
                Step::Flag(it) => match &it.steps[..] {
                    [Step::Text(text)] if text.len() <= Op::TEXT && it.mask.is_power_of_two() => {
                        self.flush();
                        self.steps(&it.steps);
                        self.op(ActionCells::Flag(it.mask.trailing_zeros() as u8, it.value != 0));
                    }
                    _ => self.guarded(ActionCells::If, it),
                },
                Step::Choice(all) => self.choice(all),
                Step::AnyOrder(items) => items.iter().for_each(|item| self.steps(item)),
                Step::List(marks, items) => {
                    let [open, separator, close] = marks.each_ref().map(|mark| self.tables.writer.string(mark));
                    let scripts = self.tables.list(items, |tables, item| tables.script(item));
                    let items = self.tables.writer.row(rows::ItemsCells { open, separator, close, scripts });
                    self.op(ActionCells::Items(items));
                }
                Step::Glued(steps) => self.steps(steps),
            }
        }
    }

    fn guarded(&mut self, action: fn(rows::write::Ref<rows::Test>, u16) -> ActionCells, it: &Alternative) {
        let test = self.test(action, it);
        self.steps(&it.steps);
        self.land(test);
    }

    fn choice(&mut self, all: &[Alternative]) {
        let mut printed = all.iter().filter(|it| it.mode != Mode::Input);
        let mut exits = Vec::new();
        loop {
            match printed.next() {
                None => {
                    self.op(ActionCells::Lose);
                    break;
                }
                Some(it) if it.mask == 0 && it.when.is_none() && matches!(it.mode, Mode::Always | Mode::Output) => {
                    break self.steps(&it.steps);
                }
                Some(it) => {
                    let test = self.test(ActionCells::If, it);
                    self.steps(&it.steps);
                    exits.push(self.op(ActionCells::Skip(0)));
                    self.land(test);
                }
            }
        }
        exits.into_iter().for_each(|exit| self.land(exit));
    }

    fn field(&mut self, field: &Field, style: Style) {
        let tables = &mut *self.tables;
        let action = match (window(field), &field.ty.kind) {
            (Some(window), Kind::Integer { sign: Sign::Unsigned, bias: 0, .. }) => ActionCells::Unsigned(window, style),
            (Some(window), Kind::Modifier { group, .. }) => {
                ActionCells::Member(window, tables.index(|items| items.group(group)))
            }
            (Some(window), Kind::Register { file, count, bias: 0, align, .. }) => {
                ActionCells::Register(window, tables.registers(file, *count, *align))
            }
            _ => {
                let cells = rows::PrintedCells {
                    mask: field.place.mask,
                    bits: tables.bits(&field.place),
                    ty: tables.ty(&field.ty),
                    given: tables.number(&field.given),
                    is_view: matches!(field.usage, Usage::View),
                };
                ActionCells::Field(tables.writer.row(cells), style)
            }
        };
        self.op(action);
    }
}
