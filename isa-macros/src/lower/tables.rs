//! The rows of types, fields and shapes.

use std::collections::HashMap;
use std::rc::Rc;

use isa_tables::write::{Index, Listed, Ref, Span, Writer, Written};
use isa_tables::{self as rows, ABSENT};

use super::starts::Starts;
use super::{CUSTOMS, Items, LAYOUTS, Numbering, Symbol, Undefined, phrases};
use crate::model::{Case, CaseUsage, Expr, Field, File, Form, Frame, Kind, Place, Reach, Sign, Ty, Usage};

/// Writes the rows of one target in one syntax.
pub(super) struct Tables<'t, 'm> {
    pub items: &'t mut dyn Items,
    pub numbering: &'t mut Numbering<'m>,
    pub writer: Writer,
    pub phrase_rows: Vec<u8>,
    pub phrases: HashMap<(Vec<u8>, u128), u16>,
    /// By their ids.
    types: HashMap<usize, Ref<rows::Type>>,
    shapes: HashMap<(usize, u128), Shape>,
}

/// A shape's row, and its check.
pub(super) type Shape = (Ref<rows::Shape>, Index<rows::Number>);

/// A frame's fields, each with its row.
pub(super) type Fields<'f> = [(&'f Field, Ref<rows::Field>)];

impl<'t, 'm> Tables<'t, 'm> {
    pub fn new(items: &'t mut dyn Items, numbering: &'t mut Numbering<'m>) -> Self {
        let (writer, phrase_rows, phrases, types, shapes) = Default::default();
        Self { items, numbering, writer, phrase_rows, phrases, types, shapes }
    }

    pub fn list<V, T: Written>(&mut self, items: &[V], mut each: impl FnMut(&mut Self, &V) -> T::As) -> Span<T> {
        let mut all = Vec::with_capacity(items.len());
        for item in items {
            all.push(each(self, item));
        }
        self.writer.list(&all)
    }

    pub fn index<T: Listed>(&mut self, item: impl FnOnce(&mut dyn Items) -> Symbol) -> Index<T> {
        self.writer.index(item(self.items).0)
    }

    fn optional<T: Listed>(&mut self, item: impl FnOnce(&mut dyn Items) -> Option<Symbol>) -> Option<Index<T>> {
        Some(self.writer.index(item(self.items)?.0))
    }

    /// Holds if all of the expressions do. It is absent if there are none.
    pub fn condition(&mut self, all: &[Expr], undefined: Undefined) -> Option<Index<rows::Condition>> {
        self.optional(|items| items.condition(all, undefined))
    }

    /// One for an effect, which had better be reported if in doubt.
    fn effect(&mut self, holds: &Option<Expr>) -> Option<Index<rows::Condition>> {
        self.condition(holds.as_slice(), Undefined::Holds)
    }

    pub fn number(&mut self, value: &Option<Expr>) -> Option<Index<rows::Number>> {
        self.optional(|items| Some(items.number(value.as_ref()?)))
    }

    pub fn bits(&mut self, place: &Place) -> rows::BitsCells {
        let (mask, value) = place.constants();
        let constants = self.writer.row(rows::ConstantsCells { mask, value, invert: place.inverted() });
        rows::BitsCells { pieces: self.writer.chunks(place.pieces().concat()), constants }
    }

    pub fn registers(&mut self, file: &Rc<File>, count: u8, align: u8) -> rows::RegistersCells {
        rows::RegistersCells { file: self.index(|items| items.file(file)), count, align }
    }

    pub fn ty(&mut self, ty: &Ty) -> Ref<rows::Type> {
        use rows::KindCells;
        if let Some(&row) = self.types.get(&ty.id) {
            return row;
        }
        let kind = match &ty.kind {
            Kind::Flag => KindCells::Flag,
            &Kind::Integer { width, sign, bias, .. } => {
                let allowed = self.list(&ty.kind.integers(), |this, range| {
                    this.writer.row(rows::BoundsCells { least: range.start, most: range.end - 1 })
                });
                KindCells::Integer(self.writer.row(rows::IntegerCells {
                    width,
                    signed: sign == Sign::Signed,
                    bias,
                    allowed,
                }))
            }
            &Kind::List { width, len } => KindCells::List(width, len),
            &Kind::Offset { width, unit, origin } => KindCells::Offset(rows::Offset { width, unit, origin }),
            Kind::Modifier { group, .. } => KindCells::Modifier(self.index(|items| items.group(group))),
            Kind::Register { file, count, bias, align, .. } => {
                KindCells::Register(self.registers(file, *count, *align), *bias)
            }
            Kind::Union(members) => KindCells::Union(self.list(members, Self::ty)),
            Kind::Input(inner) => return self.ty(inner),
            Kind::Layout { cases, .. } => {
                let (layout, placement) = self.items.layout(ty).unzip();
                let layout = layout.map_or(ABSENT, |it| self.writer.index_in(LAYOUTS, it.0));
                KindCells::Layout(layout, self.list(cases, |this, case| this.case(case, placement.unwrap_or(0))))
            }
            Kind::Custom { .. } => {
                KindCells::Custom(self.items.custom(ty).map_or(ABSENT, |it| self.writer.index_in(CUSTOMS, it.0)))
            }
        };
        let is_modifier = matches!(ty.kind, Kind::Modifier { .. });
        let cells = rows::TypeCells {
            kind,
            check: self.index(|items| items.check(ty)),
            starts: Starts::ty(ty).cells(),
            is_modifier,
        };
        let row = self.writer.row(cells);
        self.types.insert(ty.id, row);
        row
    }

    fn case(&mut self, case: &Case, placement: u8) -> Ref<rows::Case> {
        let (name, number) = case.constructor().unwrap_or_default();
        let frame = &case.frame;
        let fields = self.fields(frame, false);
        let cells = rows::CaseCells {
            frame: self.frame(frame, &fields, None),
            script: self.script(&frame.steps),
            steps: self.steps(&frame.steps, &fields),
            starts: Starts::steps(&frame.steps).cells(),
            context: case.context,
            when: self.condition(&frame.when, Undefined::Fails),
            usage: match case.usage {
                CaseUsage::Constructor(..) => rows::CaseUsage::Constructor,
                CaseUsage::Operand => rows::CaseUsage::Operand,
                CaseUsage::List => rows::CaseUsage::List,
                CaseUsage::Input => rows::CaseUsage::Input,
            },
            name: self.writer.string(name),
            number,
            placement,
        };
        self.writer.row(cells)
    }

    fn reach(&mut self, Reach { role, covers, from, keeps }: &Reach) -> rows::ReachCells {
        rows::ReachCells {
            role: *role,
            covers: self.number(covers),
            from: self.number(from),
            keeps: self.effect(keeps),
        }
    }

    pub fn field(&mut self, field: &Field, in_shape: bool) -> Ref<rows::Field> {
        let is_bare = field.is_flag() && (!in_shape || self.numbering.methods.get(&field.name).is_some_and(|it| it.1));
        let usage = match field.usage {
            Usage::Argument => rows::Usage::Argument,
            Usage::Required(_) => rows::Usage::Required,
            Usage::Optional if is_bare => rows::Usage::Flag,
            Usage::Optional => rows::Usage::Optional,
            Usage::Mark(_) => rows::Usage::Mark,
            Usage::Fixed => rows::Usage::Fixed,
            Usage::View => rows::Usage::View,
        };
        let warning = if let Usage::Required(Some(warning)) = &field.usage { warning } else { "" };
        let (counted, counts) = field.counts.clone().unzip();
        // A view is not a value of its own, so the API has no name for it.
        let id = (usage != rows::Usage::View).then(|| self.numbering.field(field));
        let encoder = in_shape.then(|| self.items.encoder_index(field));
        let cells = rows::FieldCells {
            mask: field.place.mask,
            bits: self.bits(&field.place),
            ty: self.ty(&field.ty),
            given: self.number(&field.given),
            usage,
            loose: field.loose,
            branch: self.optional(|items| items.branch(field)),
            name: self.writer.string(&field.name),
            expected: self.writer.string(&field.expected()),
            conflict: self.writer.string(&field.conflict),
            warning: self.writer.string(warning),
            clears: field.clears,
            mark: self
                .optional(|items| if let Usage::Mark(mark) = &field.usage { Some(items.mark(mark)) } else { None }),
            has_default: field.default.is_some(),
            reach: self.reach(&field.reach),
            indexed: field.indexed,
            is_address: field.address,
            counts: self.condition(counts.as_slice(), Undefined::Fails),
            counted: counted.unwrap_or(0) as u8,
            id: id.map_or(ABSENT, |id| self.writer.narrow(id)),
            encoder: encoder.map_or(ABSENT, |index| self.writer.narrow(index)),
        };
        self.writer.row(cells)
    }

    fn fields<'f>(&mut self, frame: &'f Frame, in_shape: bool) -> Vec<(&'f Field, Ref<rows::Field>)> {
        frame.fields.iter().map(|field| (field, self.field(field, in_shape))).collect()
    }

    fn frame(&mut self, frame: &Frame, fields: &Fields<'_>, shape: Option<usize>) -> Ref<rows::Frame> {
        let cells = rows::FrameCells {
            fixed: frame.fixed,
            default: frame.default,
            fields: self.list(fields, |_, field| field.1),
            rules: self.optional(|items| items.rules(frame, shape)),
            lossy: self.optional(|items| items.lossy(frame, shape)),
            properties: self.list(&frame.effects.properties, |this, it| {
                let when = this.condition(it.when.as_slice(), Undefined::Fails);
                rows::StatementCells { property: it.property, value: it.value, when }
            }),
        };
        self.writer.row(cells)
    }

    pub fn shape(&mut self, form: &Form) -> Shape {
        let shape = &form.shape;
        let upper = form.value >> u32::BITS << u32::BITS;
        if let Some(&known) = self.shapes.get(&(shape.id, upper)) {
            return known;
        }
        let frame = &shape.frame;
        let fields = self.fields(frame, true);
        let phrases = phrases::split(&frame.steps);
        let indices = phrases.iter().flat_map(|steps| self.phrase(steps, frame).to_le_bytes()).collect();
        let check = self.index(|items| items.length(shape));
        let cells = rows::ShapeCells {
            fixed: frame.fixed,
            upper,
            check,
            frame: self.frame(frame, &fields, Some(shape.id)),
            phrases: self.writer.chunks(indices),
            template: self.list(&phrases, |this, steps| this.steps(steps, &fields)),
            size: shape.size,
            encoding: self.writer.narrow(self.numbering.encodings.position(&shape.encoding)),
            flow: frame.effects.flow.unwrap_or(rows::Flow::Next),
            flow_when: self.effect(&frame.effects.flow_when),
            predicated: self.effect(&frame.effects.predicated),
            warns: frame.fields.iter().any(|field| matches!(field.usage, Usage::Required(Some(_)))),
            opcode: self.bits(&frame.opcode),
            implicit: self.list(&frame.effects.implicit, |this, it| {
                let cells = rows::ImplicitCells {
                    file: this.index(|items| items.file(&it.registers.file)),
                    index: it.registers.index,
                    count: it.registers.count,
                    when: this.effect(&it.when),
                    reach: this.reach(&it.reach),
                };
                this.writer.row(cells)
            }),
        };
        let row = (self.writer.row(cells), check);
        self.shapes.insert((shape.id, upper), row);
        row
    }
}
