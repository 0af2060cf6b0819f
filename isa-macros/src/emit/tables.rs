//! The rows that printing, parsing and inspection walk. `isa-core`'s `tables::rows` has their cells in the same order.

use std::collections::BTreeMap;

use super::cells::{Cells, Listed, Rows, Slice, cells};
use super::starts::Starts;
use super::{Emitter, is_flag, phrases};
use crate::ast::Role;
use crate::model::{
    Alternative, Case, CaseUsage, FLOWS, Field, Form, Frame, Kind, Place, Shape, Sign, Step, Ty, Usage,
};

/// Writes the rows of one target in one syntax.
pub struct Tables<'e, 'a> {
    pub emitter: &'e mut Emitter<'a>,
    pub rows: Rows,
    pub phrase_rows: Cells,
    /// The rows of types and of shapes, by their ids.
    types: BTreeMap<usize, u32>,
    shapes: BTreeMap<(usize, u128), (u32, u16)>,
    phrases: BTreeMap<Cells, u16>,
}

/// A frame's fields, each with its row.
type Fields<'f> = Vec<(&'f Field, u32)>;

fn padded(mut cells: Cells, size: usize) -> Cells {
    cells.resize(size, 0);
    cells
}

fn role(role: Option<Role>) -> u8 {
    role.map_or(0, |role| role as u8 + 1)
}

impl<'e, 'a> Tables<'e, 'a> {
    pub fn new(emitter: &'e mut Emitter<'a>) -> Self {
        Self {
            emitter,
            rows: Rows::default(),
            phrase_rows: Cells::new(),
            types: BTreeMap::new(),
            shapes: BTreeMap::new(),
            phrases: BTreeMap::new(),
        }
    }

    pub(super) fn list<V>(&mut self, items: &[V], mut each: impl FnMut(&mut Self, &V) -> Cells) -> Slice {
        let mut all: Vec<Cells> = Vec::with_capacity(items.len());
        for item in items {
            all.push(each(self, item));
        }
        self.rows.list(all)
    }

    /// Holds if all of the expressions do. It is absent if there are none.
    pub(super) fn condition(&mut self, all: &[String]) -> u16 {
        self.rows.index(Listed::Conditions, self.emitter.predicate(all, "&&"))
    }

    pub(super) fn number(&mut self, expression: &Option<String>) -> u16 {
        self.rows.index(Listed::Numbers, expression.as_deref().map(|it| self.emitter.small_number(it)))
    }

    fn pieces(&mut self, place: &Place) -> Slice {
        self.list(&place.pieces(), |_, &(low, width, at)| vec![low, width, at])
    }

    pub(super) fn bits(&mut self, place: &Place) -> Cells {
        let (constant_mask, constant): (u64, u64) = place.constants();
        cells![self.pieces(place), self.rows.row(cells![constant_mask, constant, place.inverted()])]
    }

    pub(super) fn ty(&mut self, ty: &Ty) -> u32 {
        if let Some(&row) = self.types.get(&ty.id) {
            return row;
        }
        let kind: Cells = match &ty.kind {
            Kind::Flag => vec![0],
            Kind::Integer { width, sign, bias, .. } => {
                let allowed: Slice = self
                    .list(&ty.kind.integers(), |this, range| cells![this.rows.row(cells![range.start, range.end - 1])]);
                cells![1u8, self.rows.row(cells![*width, *sign == Sign::Signed, *bias, allowed])]
            }
            Kind::List { width, len } => vec![2, *width, *len],
            Kind::Offset { width, unit, origin } => vec![3, *width, *unit, *origin],
            Kind::Modifier { group, .. } => {
                cells![4u8, self.rows.index(Listed::Groups, Some(self.emitter.group(group)))]
            }
            Kind::Register { file, count, bias, align, .. } => {
                cells![5u8, self.rows.index(Listed::Files, Some(self.emitter.file(file))), *count, *bias, *align]
            }
            Kind::Union(alternatives) => cells![6u8, self.list(alternatives, |this, inner| cells![this.ty(inner)])],
            Kind::Input(inner) => return self.ty(inner),
            Kind::Layout { id, name, cases, .. } => {
                let identity: u16 = self.rows.index(Listed::Groups, Some(self.emitter.identity(*id, name)));
                cells![7u8, identity, self.list(cases, |this, case| cells![this.case(case)])]
            }
            Kind::Custom { path, .. } => {
                cells![8u8, self.rows.index(Listed::Customs, Some(format!("&p::CustomType::of::<{path}>()")))]
            }
        };
        let check: u16 = self.rows.index(Listed::Checks, Some(self.emitter.checker(ty)));
        let row: u32 = self.rows.row(cells![padded(kind, 9), check, Starts::ty(ty).set()]);
        self.types.insert(ty.id, row);
        row
    }

    fn case(&mut self, case: &Case) -> u32 {
        let (usage, name, number): (u8, &str, u8) = match &case.usage {
            CaseUsage::Constructor(name, number) => (0, name, *number),
            CaseUsage::Operand => (1, "", 0),
            CaseUsage::List => (2, "", 0),
            CaseUsage::Input => (3, "", 0),
        };
        let fields: Fields<'_> = self.fields(&case.frame, false);
        let row: Cells = cells![
            self.frame(&case.frame, &fields),
            self.program(&case.frame.steps),
            self.steps(&case.frame.steps, &fields),
            Starts::steps(&case.frame.steps).set(),
            case.given,
            self.condition(&case.frame.when),
            usage,
            self.rows.string(name),
            number,
        ];
        self.rows.row(row)
    }

    fn field(&mut self, field: &Field, in_shape: bool) -> u32 {
        let (usage, warning, mark): (u8, Option<&str>, Option<String>) = match &field.usage {
            Usage::Argument => (0, None, None),
            Usage::Required(warning) => (1, warning.as_deref(), None),
            Usage::Optional => {
                let is_bare: bool =
                    is_flag(field) && (!in_shape || self.emitter.flags.get(&*field.name) == Some(&true));
                (2 + u8::from(is_bare), None, None)
            }
            Usage::Mark(mark) => (4, None, Some(self.emitter.mark(mark))),
            Usage::Fixed => (5, None, None),
            Usage::View => (6, None, None),
        };
        let (counted, counts): (usize, Option<String>) =
            field.counts.clone().map_or((0, None), |it| (it.0, Some(it.1)));
        let row: Cells = cells![
            field.place.mask,
            self.bits(&field.place),
            self.ty(&field.ty),
            self.number(&field.given),
            usage,
            field.loose,
            self.rows.index(Listed::Branches, self.emitter.branch(field)),
            self.rows.string(&field.name),
            self.rows.string(&field.expected()),
            self.rows.string(&field.conflict),
            self.rows.string(warning.unwrap_or_default()),
            field.clears,
            self.rows.index(Listed::Marks, mark),
            field.default.is_some(),
            role(field.role),
            self.number(&field.covers),
            self.number(&field.from),
            self.condition(field.keeps.as_slice()),
            field.indexed,
            field.address,
            self.condition(counts.as_slice()),
            counted as u8,
            // A view is not a value of its own, so the API has no name for it.
            if matches!(field.usage, Usage::View) {
                u16::MAX
            } else {
                self.rows.narrow(self.emitter.field_id(&field.name))
            },
            if in_shape { self.rows.narrow(self.emitter.encoder_id(field)) } else { 0 },
        ];
        self.rows.row(row)
    }

    fn alternative(&mut self, it: &Alternative, fields: &Fields<'_>) -> u32 {
        let row: Cells = cells![
            it.mask,
            it.value,
            self.steps(&it.steps, fields),
            self.condition(it.when.as_slice()),
            it.mode as u8,
            Starts::steps(&it.steps).set(),
        ];
        self.rows.row(row)
    }

    fn items(&mut self, items: &[Vec<Step>], fields: &Fields<'_>) -> Slice {
        self.list(items, |this, item| cells![this.steps(item, fields)])
    }

    fn steps(&mut self, steps: &[Step], fields: &Fields<'_>) -> Slice {
        self.list(steps, |this, step| padded(this.step(step, fields), 7))
    }

    fn step(&mut self, step: &Step, fields: &Fields<'_>) -> Cells {
        match step {
            Step::Text(text) => cells![0u8, self.rows.string(text)],
            Step::Mnemonic => vec![1],
            Step::Field(field, style) => {
                let own = fields.iter().find(|it| it.0.name == field.name && it.0.place == field.place);
                cells![2u8, own.map_or_else(|| self.field(field, false), |it| it.1), style.0, style.1]
            }
            Step::Optional(it) => cells![3u8, self.alternative(it, fields)],
            Step::Flag(it) => cells![4u8, self.alternative(it, fields)],
            Step::Choice(all) => cells![5u8, self.list(all, |this, it| cells![this.alternative(it, fields)])],
            Step::AnyOrder(items) => cells![6u8, self.items(items, fields)],
            Step::List(marks, items) => {
                let [open, separator, close]: [Slice; 3] = marks.each_ref().map(|mark| self.rows.string(mark));
                let row: Cells = cells![open, separator, close, self.items(items, fields)];
                cells![7u8, self.rows.row(row)]
            }
            Step::Glued(steps) => cells![8u8, self.steps(steps, fields)],
        }
    }

    fn phrase(&mut self, steps: &[Step], frame: &Frame) -> u16 {
        let phrases::Reads { bits: reads, mnemonic, .. } = phrases::Reads::of(steps);
        let forms: u16 = if mnemonic { u16::MAX } else { 0 };
        let (row, fresh): (Cells, u16) =
            (cells![reads, forms, self.program(steps)], self.rows.narrow(self.phrases.len()));
        // Whether a phrase loses bits depends on their defaults.
        *self.phrases.entry(cells![row, frame.default & reads]).or_insert_with(|| {
            self.phrase_rows.extend(row);
            fresh
        })
    }

    fn fields<'f>(&mut self, frame: &'f Frame, in_shape: bool) -> Fields<'f> {
        frame.fields.iter().map(|field| (field, self.field(field, in_shape))).collect()
    }

    fn frame(&mut self, frame: &Frame, fields: &Fields<'_>) -> u32 {
        let row: Cells = cells![
            frame.fixed,
            frame.default,
            self.list(fields, |_, field| cells![field.1]),
            self.rows.index(Listed::Rules, self.emitter.rules(frame)),
            self.rows.index(Listed::Conditions, self.emitter.lossy(frame)),
        ];
        self.rows.row(row)
    }

    /// The row of a form's shape, and the index of its check.
    pub fn shape(&mut self, form: &Form) -> (u32, u16) {
        let (shape, upper): (&Shape, u128) = (&form.shape, form.value >> 32 << 32);
        if let Some(&known) = self.shapes.get(&(shape.id, upper)) {
            return known;
        }
        let (frame, fields): (&Frame, Fields<'_>) = (&shape.frame, self.fields(&shape.frame, true));
        let implicit: Slice = self.list(&frame.effects.implicit, |this, it| {
            let (file, index, count) = &it.registers;
            let file: u16 = this.rows.index(Listed::Files, Some(this.emitter.file(file)));
            let conditions = cells![this.condition(it.when.as_slice()), this.condition(it.keeps.as_slice())];
            let reach = cells![this.number(&it.from), this.number(&it.covers)];
            let row = cells![role(Some(it.role)), file, *index, *count, reach, conditions];
            cells![this.rows.row(row)]
        });
        let phrases: Vec<&[Step]> = phrases::split(&frame.steps);
        let check: u16 = self.rows.index(Listed::Numbers, Some(self.emitter.shape_checker(shape)));
        let row: Cells = cells![
            frame.fixed,
            upper,
            check,
            self.frame(frame, &fields),
            self.list(&phrases, |this, steps| cells![this.phrase(steps, frame)]),
            self.list(&phrases, |this, steps| cells![this.steps(steps, &fields)]),
            shape.size,
            self.rows.narrow(self.emitter.encoding_id(&shape.encoding)),
            FLOWS.iter().position(|flow| Some(*flow) == frame.effects.flow.as_deref()).unwrap_or(0) as u8,
            self.condition(frame.effects.flow_when.as_slice()),
            self.condition(frame.effects.predicated.as_slice()),
            frame.fields.iter().any(|field| matches!(field.usage, Usage::Required(Some(_)))),
            self.pieces(&frame.opcode),
            implicit,
        ];
        let row: u32 = self.rows.row(row);
        self.shapes.insert((shape.id, upper), (row, check));
        (row, check)
    }
}
