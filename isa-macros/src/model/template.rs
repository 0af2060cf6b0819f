//! From templates to the steps that print and parse.

use isa_tables::{Mode, Style};
use proc_macro2::Span;
use syn::Ident;

use super::expression::part;
use super::frame::Owner;
use super::value::{Scope, Value, lookup};
use super::{Expr, Field, Frame, Kind, Resolver, Usage};
use crate::ast::{self, Piece, Segment};

#[derive(Clone)]
pub enum Step {
    Text(String),
    Mnemonic,
    Field(Box<Field>, Style),
    Optional(Alternative),
    Flag(Alternative),
    Choice(Vec<Alternative>),
    AnyOrder(Vec<Vec<Step>>),
    List([String; 3], Vec<Vec<Step>>),
    Glued(Vec<Step>),
}

#[derive(Clone)]
pub struct Alternative {
    pub mask: u128,
    pub value: u128,
    pub when: Option<Expr>,
    pub mode: Mode,
    pub steps: Vec<Step>,
}

impl Step {
    /// The steps inside it, in all their alternatives.
    pub fn children(&self) -> Vec<&Self> {
        match self {
            Self::Text(_) | Self::Mnemonic | Self::Field(..) => Vec::new(),
            Self::Optional(it) | Self::Flag(it) => it.steps.iter().collect(),
            Self::Choice(all) => all.iter().flat_map(|it| &it.steps).collect(),
            Self::AnyOrder(items) | Self::List(_, items) => items.iter().flatten().collect(),
            Self::Glued(steps) => steps.iter().collect(),
        }
    }
}

impl Alternative {
    fn new(mode: Mode, steps: Vec<Step>) -> Self {
        Self { mask: 0, value: 0, when: None, mode, steps }
    }
}

/// A template's name, its pieces, its parameters and its place.
type Text<'t> = (Option<&'t Ident>, &'t [Piece], &'t Scope, Span);

struct Context<'t> {
    frame: &'t Frame,
    texts: &'t [Text<'t>],
    /// The fields that the template has named, in order, each with the bits that it named.
    mentioned: Vec<(String, u128)>,
    absences: usize,
    /// After a wrong name, the field that was meant seems left out.
    has_failed: bool,
}

fn push(steps: &mut Vec<Step>, step: Step) {
    match (steps.last_mut(), step) {
        (_, Step::Text(text)) if text.is_empty() => {}
        (Some(Step::Text(last)), Step::Text(text)) => *last += &text,
        (_, step) => steps.push(step),
    }
}

/// The bits that a field leaves to others when it has its default.
fn lent(frame: &Frame, name: &str) -> u128 {
    let Some(field @ Field { default: Some(default), .. }) = frame.field(name) else { return 0 };
    let Kind::Layout { cases, .. } = &field.ty.kind else { return 0 };
    let is_default = |case: &&Frame| case.fields.is_empty() && (case.default ^ u128::from(*default)) & case.fixed == 0;
    let ignored = cases.iter().map(|case| &case.frame).find(is_default).map(|case| !case.fixed as u64);
    ignored.and_then(|ignored| field.place.put(*default, ignored)).map_or(0, |it| it.0 & frame.shared)
}

impl Resolver<'_, '_> {
    /// Makes the frame's steps, and puts its arguments in the order of the text.
    pub(super) fn template(&mut self, frame: &mut Frame, texts: &[Text<'_>], owner: Owner) {
        let mut context = Context { frame, texts, mentioned: Vec::new(), absences: 0, has_failed: false };
        let main = texts.iter().rev().find(|text| text.0.is_none());
        let mut steps = Vec::new();
        match (main, &frame.arguments().collect::<Vec<&Field>>()[..]) {
            (Some((_, pieces, scope, _)), _) => self.pieces(pieces, scope, &mut context, &mut steps),
            (None, [only]) if !owner.is_instruction => {
                steps.push(Step::Field(Box::new((*only).clone()), Style::default()));
                context.mentioned.push((only.name.clone(), only.place.mask));
            }
            (None, []) if !owner.is_instruction && !frame.absent.is_empty() => return,
            _ => return self.errors.add(owner.span, "this needs a template, as in `syntax \"{mnemonic} {a}\";`"),
        }
        let mentioned = context.mentioned;
        let position = |field: &Field| mentioned.iter().position(|it| it.0 == field.name);
        let is_view = |name: &str| frame.field(name).is_some_and(|it| matches!(it.usage, Usage::View));
        let viewed = mentioned.iter().filter(|it| is_view(&it.0)).fold(0, |mask, it| mask | it.1);
        for field in
            frame.own_fields().filter(|it| position(it).is_none() && !it.hidden && !matches!(it.usage, Usage::Fixed))
        {
            if field.place.mask & !viewed != 0 && !owner.is_input && !context.has_failed {
                let message =
                    format!("the syntax leaves out `{}`; if that is meant, mark the field `hidden`", field.name);
                self.errors.add(main.map_or(owner.span, |main| main.3), message);
            }
        }
        frame.fields.sort_by_key(|field| {
            if matches!(field.usage, Usage::Argument) { position(field).unwrap_or(usize::MAX - 1) } else { usize::MAX }
        });
        frame.steps = steps;
    }

    fn pieces(&mut self, pieces: &[Piece], scope: &Scope, context: &mut Context<'_>, steps: &mut Vec<Step>) {
        for piece in pieces {
            self.piece(piece, scope, context, steps);
        }
    }

    fn sequence(&mut self, pieces: &[Piece], scope: &Scope, context: &mut Context<'_>) -> Vec<Step> {
        let mut steps = Vec::new();
        self.pieces(pieces, scope, context, &mut steps);
        steps
    }

    /// `Some(None)` is a field that is absent.
    fn mention(&mut self, path: &[String], span: Span, context: &mut Context<'_>) -> Option<Option<Field>> {
        let Some(mut field) = context.frame.field(&path[0]).cloned() else {
            context.absences += 1;
            return if context.frame.lacks(&path[0]) {
                Some(None)
            } else {
                context.has_failed = true;
                self.error(span, context.frame.no_such_field(&path[0]))
            };
        };
        for name in &path[1..] {
            field =
                part(&field, name).or_else(|| self.error(span, format!("`{}` has no part `{name}`", field.name)))?;
        }
        context.mentioned.push((path[0].clone(), field.place.mask));
        Some(Some(field))
    }

    fn piece(&mut self, piece: &Piece, scope: &Scope, context: &mut Context<'_>, steps: &mut Vec<Step>) -> Option<()> {
        let mentions = context.mentioned.len();
        let absences = context.absences;
        match piece {
            Piece::String(span, segments) => {
                let mut own = Vec::new();
                for segment in segments {
                    own.extend(self.segment(segment, *span, scope, context));
                }
                if context.absences == absences {
                    own.into_iter().for_each(|step| push(steps, step));
                } else {
                    context.mentioned[mentions..].iter_mut().for_each(|mention| mention.1 = 0);
                }
            }
            Piece::Named(name) => {
                let texts = context.texts;
                let found = texts.iter().rev().find(|text| text.0 == Some(name));
                let &(_, pieces, scope, _) = found.or_else(|| {
                    context.has_failed = true;
                    self.error(
                        name.span(),
                        format!("there is no `text {name}`; a field stands in a string, as \"{{{name}}}\""),
                    )
                })?;
                self.nested(name.span(), |this| {
                    this.pieces(pieces, scope, context, steps);
                    Some(())
                })?;
            }
            Piece::Optional(span, pieces) => {
                let inner = self.sequence(pieces, scope, context);
                let named = &context.mentioned[mentions..];
                let mask = named.iter().fold(0, |mask, it| mask | it.1 & !lent(context.frame, &it.0));
                let is_required = |field: &&Field| {
                    matches!(field.usage, Usage::Argument | Usage::Required(None)) && field.place.mask != 0
                };
                if let Some(field) = named
                    .iter()
                    .filter_map(|it| context.frame.field(&it.0).filter(|field| field.place.mask == it.1))
                    .find(is_required)
                {
                    return self.error(*span, format!("`{}` needs a default to be left out, as in `= 0`", field.name));
                }
                if mask != 0 {
                    steps.push(Step::Optional(Alternative {
                        mask,
                        value: context.frame.default & mask,
                        ..Alternative::new(Mode::Always, inner)
                    }));
                } else if context.absences == absences {
                    steps.push(Step::Choice(vec![
                        Alternative::new(Mode::Input, inner),
                        Alternative::new(Mode::Always, Vec::new()),
                    ]));
                }
            }
            Piece::Flag(name, pieces) => {
                let field = self.mention(&[name.to_string()], name.span(), context)??;
                if !matches!(field.ty.kind, Kind::Flag) {
                    return self.error(
                        name.span(),
                        format!("`{name}` is not a `bool`; choose by its value, as in `({name} = 1 => … | …)`"),
                    );
                }
                let (mask, value) = field.place.put(1, 1)?;
                let set = Alternative {
                    mask,
                    value,
                    ..Alternative::new(Mode::Always, self.sequence(pieces, scope, context))
                };
                match field.default {
                    _ if mask == 0 => set.steps.into_iter().for_each(|step| push(steps, step)),
                    Some(0) => steps.push(Step::Flag(set)),
                    _ => steps.push(Step::Choice(vec![
                        set,
                        Alternative { mask, value: value ^ mask, ..Alternative::new(Mode::Always, Vec::new()) },
                    ])),
                }
            }
            Piece::Choice(written) => {
                let mut alternatives: Vec<Alternative> =
                    written.iter().filter_map(|it| self.alternative(it, scope, context)).collect();
                match &mut alternatives[..] {
                    [Alternative { mask: 0, when: None, mode: Mode::Always, steps: only, .. }] => {
                        only.drain(..).for_each(|step| push(steps, step))
                    }
                    all if all.iter().all(|it| it.steps.is_empty() && it.mask == 0) => {}
                    _ => steps.push(Step::Choice(alternatives)),
                }
            }
            Piece::AnyOrder(span, pieces) => steps.push(Step::AnyOrder(self.items(*span, pieces, scope, context)?)),
            Piece::List(span, marks, pieces) => {
                steps.push(Step::List(marks.clone(), self.items(*span, pieces, scope, context)?));
            }
            Piece::Operands(pieces) => {
                let mut separator = " ";
                for piece in pieces {
                    let mut item = self.sequence(std::slice::from_ref(piece), scope, context);
                    match &mut item[..] {
                        [] => continue,
                        [Step::Optional(optional)] => optional.steps.insert(0, Step::Text(separator.into())),
                        _ => push(steps, Step::Text(separator.into())),
                    }
                    item.into_iter().for_each(|step| push(steps, step));
                    separator = ", ";
                }
            }
            Piece::Glued(pieces) => steps.push(Step::Glued(self.sequence(pieces, scope, context))),
        }
        Some(())
    }

    /// The items of `any` or `list`, if there are some. An `any` among them gives its own.
    fn items(
        &mut self,
        span: Span,
        pieces: &[Piece],
        scope: &Scope,
        context: &mut Context<'_>,
    ) -> Option<Vec<Vec<Step>>> {
        let mut items = Vec::new();
        for piece in pieces {
            match &mut self.sequence(std::slice::from_ref(piece), scope, context)[..] {
                [] => {}
                [Step::AnyOrder(inner)] => items.append(inner),
                item => items.push(item.to_vec()),
            }
        }
        match items.len() {
            0 => None,
            1..=64 => Some(items),
            _ => self.error(span, "`any` and `list` hold at most 64 items"),
        }
    }

    fn segment(&mut self, segment: &Segment, span: Span, scope: &Scope, context: &mut Context<'_>) -> Option<Step> {
        match segment {
            Segment::Text(text) => Some(Step::Text(text.clone())),
            Segment::Field(path, _) if path[..] == ["mnemonic"] => Some(Step::Mnemonic),
            Segment::Field(path, style) => {
                match lookup(scope, &path[0]).filter(|_| context.frame.field(&path[0]).is_none()) {
                    Some(value @ (Value::Integer(_) | Value::Bool(_))) => Some(Step::Text(value.key())),
                    _ => Some(Step::Field(Box::new(self.mention(path, span, context)??), *style)),
                }
            }
        }
    }

    /// `None` if it can never hold, or has nothing but absent fields.
    fn alternative(
        &mut self,
        written: &ast::Alternative,
        scope: &Scope,
        context: &mut Context<'_>,
    ) -> Option<Alternative> {
        let mut found = Alternative::new(written.mode, Vec::new());
        for (path, term) in &written.values {
            let names: Vec<String> = path.iter().map(Ident::to_string).collect();
            match self.mention(&names, path[0].span(), context)? {
                Some(field) => {
                    let (mask, value) = self.stored(term, &field.name, &field.ty, &field.place, scope)?;
                    let (mask, value) = field.place.put(value, mask)?;
                    (found.mask, found.value) = (found.mask | mask, found.value | value);
                }
                None => (self.integer(term, scope)? == 0).then_some(())?,
            }
        }
        if let Some(condition) = &written.condition {
            found.when = Some(self.condition(condition, context.frame, scope)?).filter(|holds| !holds.always_holds());
        }
        found.steps = self.sequence(&written.pieces, scope, context);
        Some(found)
    }
}
