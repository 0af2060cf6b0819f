//! The rows of types, fields and shapes.

use std::collections::HashMap;
use std::rc::Rc;

use isa_tables::write::{Index, Listed, Ref, Span, Writer, Written};
use isa_tables::{self as rows, ABSENT, Row};

use super::shortcuts::{Fork, Hop, Shortcuts};
use super::{CUSTOMS, Items, LAYOUTS, Numbering, Symbol, Undefined, phrases};
use crate::model::{
    Accepted, Case, CaseUsage, Expr, Field, File, Form, Frame, Kind, Place, Reach, Sign, Starts, Ty, Usage,
};

/// Writes the rows of one target in one syntax.
pub(super) struct Tables<'t, 'm> {
    pub items: &'t mut dyn Items,
    pub numbering: &'t mut Numbering<'m>,
    pub writer: Writer,
    pub phrase_rows: Vec<u8>,
    pub phrases: HashMap<(Vec<u8>, u128), u16>,
    pub shortcuts: Shortcuts,
    /// By their addresses, which keeping them keeps apart.
    pub forks: HashMap<*const Hop, (Fork, Span<&'static [u8; rows::Hop::LEN]>)>,
    /// By the start and the length of their steps.
    pub stretches: HashMap<(u32, usize), Option<Ref<rows::Stretch>>>,
    /// By their ids.
    types: HashMap<usize, Ref<rows::Type>>,
    shapes: HashMap<(usize, u128), Shape>,
}

/// A shape's row, and its check.
pub(super) type Shape = (Ref<rows::Shape>, Index<rows::Number>);

/// A frame's fields, each with its row.
pub(super) type Fields<'f> = [(&'f Field, Ref<rows::Field>)];

/// What a field belongs to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Shape,
    Constructor,
    Other,
}

/// Whether a builder or a constructor is given its value.
fn is_input(field: &Field) -> bool {
    matches!(field.usage, Usage::Argument) || field.is_method()
}

// The runtime takes a condition for one that depends on the bits, so the constant ones are left out.
fn may_hold(condition: &Expr) -> bool {
    condition.constant() != Some(0)
}

fn unless_certain(condition: &Option<Expr>) -> Option<Expr> {
    condition.clone().filter(|it| !it.always_holds())
}

impl<'t, 'm> Tables<'t, 'm> {
    pub fn new(items: &'t mut dyn Items, numbering: &'t mut Numbering<'m>, negation: &str) -> Self {
        let (writer, phrase_rows, phrases, forks, stretches, types, shapes) = Default::default();
        let shortcuts = Shortcuts::new(negation);
        Self { items, numbering, writer, phrase_rows, phrases, shortcuts, forks, stretches, types, shapes }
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

    /// For the pieces in one half of the word.
    fn moves(&mut self, pieces: &[rows::Piece], half: u8) -> Span<rows::Move> {
        let as_move = |&[low, width, at]: &rows::Piece| rows::Move {
            mask: rows::ones(width) << (low % 64),
            rotation: low.wrapping_sub(at) % 64,
        };
        self.writer.list(&Vec::from_iter(pieces.iter().filter(|piece| piece[0] / 64 == half).map(as_move)))
    }

    pub fn registers(&mut self, file: &Rc<File>, count: u8, align: u8) -> rows::RegistersCells {
        rows::RegistersCells { file: self.index(|items| items.file(file)), count, align }
    }

    pub fn ty(&mut self, ty: &Ty) -> Ref<rows::Type> {
        use rows::KindCells;
        if let Some(&row) = self.types.get(&ty.id) {
            return row;
        }
        let id = ty.id;
        let (ty, is_input) = if let Kind::Input(inner) = &ty.kind { (inner, true) } else { (ty, false) };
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
        let shortcuts = self.shortcuts.of_type(ty);
        let cells = rows::TypeCells {
            kind,
            check: self.index(|items| items.check(ty)),
            starts: ty.starts.cells(),
            shortcuts: self.hops(&shortcuts),
            has_registers: ty.has_registers,
            is_modifier,
            is_input,
        };
        let row = self.writer.row(cells);
        self.types.insert(id, row);
        row
    }

    fn case(&mut self, case: &Case, placement: u8) -> Ref<rows::Case> {
        let (name, number) = case.constructor().unwrap_or_default();
        let frame = &case.frame;
        let fields = self.fields(frame, if case.constructor().is_some() { Owner::Constructor } else { Owner::Other });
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
            keeps: self.effect(&keeps.clone().filter(may_hold)),
            always_keeps: keeps.as_ref().is_some_and(Expr::always_holds),
        }
    }

    /// The numbers that a row has for a field: its variant of `Field`, and its encoder.
    fn numbers(&mut self, field: &Field, owner: Owner) -> [u16; 2] {
        // A view is not a value of its own, so the API has no name for it.
        let id = (!matches!(field.usage, Usage::View)).then(|| self.numbering.field(field));
        let encoder = match owner {
            Owner::Shape => Some(self.items.encoder_index(field, false)),
            Owner::Constructor if is_input(field) => Some(self.items.encoder_index(field, true)),
            _ => None,
        };
        [id, encoder].map(|number| number.map_or(ABSENT, |number| self.writer.narrow(number)))
    }

    pub fn field(&mut self, field: &Field, owner: Owner, own_rules: &[Expr]) -> Ref<rows::Field> {
        let in_shape = owner == Owner::Shape;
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
        let [id, encoder] = self.numbers(field, owner);
        let branch = self.optional(|items| items.branch(field));
        let pieces = field.place.pieces();
        let has_constants = field.place.constants().0 | field.place.inverted() != 0;
        let (low, width) = match pieces[..] {
            [[low, width, 0]] if !has_constants => (low, width),
            _ => (rows::Field::SCATTERED, 0),
        };
        let cells = rows::FieldCells {
            mask: field.place.mask,
            bits: self.bits(&field.place),
            has_constants,
            lower: self.moves(&pieces, 0),
            upper: self.moves(&pieces, 1),
            is_plain_holder: field.given.is_none()
                && !(field.loose || field.indexed)
                && matches!(field.reach, Reach { covers: None, from: None, keeps: None, .. }),
            is_simple: field.given.is_none() && usage != rows::Usage::View && branch.is_none(),
            low,
            ones: rows::ones(width),
            ty: self.ty(&field.ty),
            given: self.number(&field.given),
            usage,
            loose: field.loose,
            branch,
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
            accumulates: field.accumulates,
            own_rules: self.condition(own_rules, Undefined::Fails),
            is_address: field.address,
            counts: self.condition(counts.as_slice(), Undefined::Fails),
            counted: counted.unwrap_or(0) as u8,
            id,
            encoder,
        };
        self.writer.row(cells)
    }

    fn fields<'f>(&mut self, frame: &'f Frame, owner: Owner) -> Vec<(&'f Field, Ref<rows::Field>)> {
        let rules = frame.rules.iter().map(|(rule, _)| rule).filter(|rule| !frame.when.contains(rule));
        let rules =
            Vec::from_iter(rules.chain(&frame.when).filter(|_| owner == Owner::Shape).map(|it| (it, it.reads())));
        let row = |field: &'f Field| {
            let takes_numbers = || [Accepted::Integer, Accepted::Float].iter().any(|it| field.ty.accepts.contains(it));
            let own =
                rules.iter().filter(|(_, reads)| *reads != 0 && reads & !field.place.mask == 0 && takes_numbers());
            (field, self.field(field, owner, &Vec::from_iter(own.map(|(rule, _)| (*rule).clone()))))
        };
        frame.fields.iter().map(row).collect()
    }

    fn frame(&mut self, frame: &Frame, fields: &Fields<'_>, shape: Option<usize>) -> Ref<rows::Frame> {
        let statements = Vec::from_iter(frame.effects.properties.iter().filter(|it| it.when.iter().all(may_hold)));
        let holders = fields.iter().filter(|(it, _)| !matches!(it.usage, Usage::View) && it.ty.has_registers);
        let ids = fields.iter().flat_map(|(it, _)| self.numbers(it, Owner::Other)[0].to_le_bytes()).collect();
        let mut stored = 0;
        let mut shared = 0;
        for own in frame.own_fields().map(|it| it.place.stored()) {
            shared |= stored & own;
            stored |= own;
        }
        let cells = rows::FrameCells {
            field_ids: self.writer.chunks(ids),
            shared,
            fixed: frame.fixed,
            default: frame.default,
            fields: self.list(fields, |_, field| field.1),
            register_fields: self.writer.list(&Vec::from_iter(holders.map(|(_, row)| *row))),
            property_bits: statements.iter().fold(0, |bits, it| bits | rows::property_bit(it.property)),
            rules: self.optional(|items| items.rules(frame, shape)),
            lossy: self.optional(|items| items.lossy(frame, shape)),
            properties: self.list(&statements, |this, it| {
                let when = this.condition(unless_certain(&it.when).as_slice(), Undefined::Fails);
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
        let fields = self.fields(frame, Owner::Shape);
        let rows_of = |is_wanted: fn(&Field) -> bool| fields.iter().filter(move |it| is_wanted(it.0)).map(|it| it.1);
        let required = Vec::from_iter(rows_of(|it| matches!(it.usage, Usage::Required(_))));
        let branches =
            Vec::from_iter(rows_of(|it| matches!(it.ty.kind, Kind::Offset { .. }) && !matches!(it.usage, Usage::View)));
        let in_context = rows_of(|it| it.given.is_some() && !it.loose && it.counts.is_none());
        let coupled = Vec::from_iter(rows_of(|it| it.counts.is_some()).chain(in_context));
        let inputs = frame.fields.iter().filter(|it| is_input(it)).flat_map(|it| self.numbers(it, Owner::Shape));
        let inputs = inputs.flat_map(u16::to_le_bytes).collect();
        let effects = &frame.effects;
        let implicit = Vec::from_iter(effects.implicit.iter().filter(|it| it.when.iter().all(may_hold)));
        let phrases = phrases::split(&frame.steps);
        let indices = phrases.iter().flat_map(|steps| self.phrase(steps, frame).to_le_bytes()).collect();
        let check = self.index(|items| items.length(shape));
        let cells = rows::ShapeCells {
            fixed: frame.fixed,
            upper,
            check,
            frame: self.frame(frame, &fields, Some(shape.id)),
            phrases: self.writer.chunks(indices),
            template: self.template(&frame.steps, &fields),
            size: shape.size,
            encoding: self.writer.narrow(self.numbering.encodings.position(&shape.encoding)),
            flow: effects.flow.filter(|_| effects.flow_when.iter().all(may_hold)).unwrap_or(rows::Flow::Next),
            flow_when: self.effect(&unless_certain(&effects.flow_when)),
            predicated: self.effect(&effects.predicated.clone().filter(may_hold)),
            lengths: shape.lengths(),
            inputs: self.writer.chunks(inputs),
            needs_check: shape.has_trailing_default()
                || frame.when.iter().any(|when| frame.rules.iter().all(|it| it.0 != *when))
                || frame.own_fields().any(|it| it.default.is_some() && it.given.is_some()),
            branches: self.writer.list(&branches),
            arity: frame.arguments().count() as u8,
            required: self.writer.list(&required),
            coupled: self.writer.list(&coupled),
            warns: frame.fields.iter().any(|field| matches!(field.usage, Usage::Required(Some(_)))),
            opcode: self.bits(&frame.opcode),
            implicit: self.list(&implicit, |this, it| {
                let cells = rows::ImplicitCells {
                    file: this.index(|items| items.file(&it.registers.file)),
                    index: it.registers.index,
                    count: it.registers.count,
                    when: this.effect(&unless_certain(&it.when)),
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
