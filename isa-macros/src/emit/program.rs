//! A template as a flat program that prints it. `isa-core`'s `tables::program` describes the ops.
//!
//! `" {dst}" [" offset:{offset}"]` becomes `" " Register; Unless(offset is 0, skip 1); " offset:" Unsigned`.

use super::cells::{Cells, Listed, Slice, cells};
use super::tables::Tables;
use crate::ast::{Mode, Style};
use crate::model::{Alternative, Field, Kind, Sign, Step, Usage};

const OP: usize = 16;
const TEXT: usize = 8;

#[derive(Clone, Copy)]
enum Action {
    Nothing,
    Mnemonic,
    Flag,
    Unsigned,
    Member,
    Register,
    Value,
    If,
    Unless,
    Skip,
    Lose,
    Items,
}

struct Compiler<'c, 'e, 'a> {
    tables: &'c mut Tables<'e, 'a>,
    ops: Vec<Cells>,
    /// What the next op prints first.
    text: Vec<u8>,
}

impl Tables<'_, '_> {
    pub(super) fn program(&mut self, steps: &[Step]) -> Slice {
        let mut compiler: Compiler<'_, '_, '_> = Compiler { tables: self, ops: Vec::new(), text: Vec::new() };
        compiler.steps(steps);
        compiler.flush();
        let ops: Vec<Cells> = compiler.ops;
        self.rows.list(ops)
    }
}

/// The lowest bit and the width of a field that is stored as it is, and needs no context of its own.
fn window(field: &Field) -> Option<Cells> {
    let [(low, width, 0)] = field.place.pieces()[..] else { return None };
    let is_plain: bool =
        field.place.constants().1 | field.place.inverted() == 0 && field.place.mask == field.place.stored();
    (is_plain && field.given.is_none() && !matches!(field.usage, Usage::View)).then(|| vec![low, width])
}

impl Compiler<'_, '_, '_> {
    /// Returns the op's position.
    fn op(&mut self, action: Action, operands: Cells) -> usize {
        if self.text.len() > TEXT {
            let rest: Vec<u8> = self.text.split_off((self.text.len() - 1) / TEXT * TEXT);
            self.flush();
            self.text = rest;
        }
        let (len, mut op): (u8, Cells) = (self.text.len() as u8, std::mem::take(&mut self.text));
        op.resize(TEXT, 0);
        op.extend(cells![len, action as u8, operands]);
        op.resize(OP, 0);
        self.ops.push(op);
        self.ops.len() - 1
    }

    fn flush(&mut self) {
        for chunk in std::mem::take(&mut self.text).chunks(TEXT) {
            self.text = chunk.to_vec();
            self.op(Action::Nothing, Cells::new());
        }
    }

    /// Makes the op at `from` skip to here.
    fn land(&mut self, from: usize) {
        self.flush();
        let skip: u16 = self.tables.rows.narrow(self.ops.len() - from - 1);
        self.ops[from][TEXT + 2..TEXT + 4].copy_from_slice(&skip.to_le_bytes());
    }

    fn test(&mut self, action: Action, it: &Alternative) -> usize {
        let row: Cells = cells![it.mask, it.value, self.tables.condition(it.when.as_slice()), it.mode as u8];
        let row: u32 = self.tables.rows.row(row);
        self.op(action, cells![0u16, row])
    }

    fn steps(&mut self, steps: &[Step]) {
        for step in steps {
            match step {
                Step::Text(text) => self.text.extend_from_slice(text.as_bytes()),
                Step::Mnemonic => {
                    self.op(Action::Mnemonic, Cells::new());
                }
                Step::Field(field, style) => self.field(field, *style),
                Step::Optional(it) => self.guarded(Action::Unless, it),
                Step::Flag(it) => match &it.steps[..] {
                    [Step::Text(text)] if text.len() <= TEXT && it.mask.is_power_of_two() => {
                        self.flush();
                        self.steps(&it.steps);
                        self.op(Action::Flag, cells![it.mask.trailing_zeros() as u8, it.value != 0]);
                    }
                    _ => self.guarded(Action::If, it),
                },
                Step::Choice(all) => self.choice(all),
                Step::AnyOrder(items) => items.iter().for_each(|item| self.steps(item)),
                Step::List(marks, items) => {
                    let [open, separator, close]: [Slice; 3] =
                        marks.each_ref().map(|mark| self.tables.rows.string(mark));
                    let programs: Slice = self.tables.list(items, |tables, item| cells![tables.program(item)]);
                    let row: u32 = self.tables.rows.row(cells![open, separator, close, programs]);
                    self.op(Action::Items, cells![0u16, row]);
                }
                Step::Glued(steps) => self.steps(steps),
            }
        }
    }

    fn guarded(&mut self, action: Action, it: &Alternative) {
        let test: usize = self.test(action, it);
        self.steps(&it.steps);
        self.land(test);
    }

    fn choice(&mut self, all: &[Alternative]) {
        let mut printed = all.iter().filter(|it| it.mode != Mode::Input);
        let mut exits: Vec<usize> = Vec::new();
        loop {
            match printed.next() {
                None => {
                    self.op(Action::Lose, Cells::new());
                    break;
                }
                Some(it) if it.mask == 0 && it.when.is_none() && matches!(it.mode, Mode::Always | Mode::Output) => {
                    break self.steps(&it.steps);
                }
                Some(it) => {
                    let test: usize = self.test(Action::If, it);
                    self.steps(&it.steps);
                    exits.push(self.op(Action::Skip, Cells::new()));
                    self.land(test);
                }
            }
        }
        exits.into_iter().for_each(|exit| self.land(exit));
    }

    fn field(&mut self, field: &Field, style: Style) {
        let tables: &mut Tables<'_, '_> = self.tables;
        let (action, operands): (Action, Cells) = match (window(field), &field.ty.kind) {
            (Some(window), Kind::Integer { sign: Sign::Unsigned, bias: 0, .. }) => {
                (Action::Unsigned, cells![window, style.0, style.1])
            }
            (Some(window), Kind::Modifier { group, .. }) => {
                (Action::Member, cells![window, tables.rows.index(Listed::Groups, Some(tables.emitter.group(group)))])
            }
            (Some(window), Kind::Register { file, count, bias: 0, align, .. }) => (
                Action::Register,
                cells![window, tables.rows.index(Listed::Files, Some(tables.emitter.file(file))), *count, *align],
            ),
            _ => {
                let is_view: bool = matches!(field.usage, Usage::View);
                let row: Cells = cells![
                    field.place.mask,
                    tables.bits(&field.place),
                    tables.ty(&field.ty),
                    tables.number(&field.given),
                    is_view
                ];
                (Action::Value, cells![style.0, style.1, tables.rows.row(row)])
            }
        };
        self.op(action, operands);
    }
}
