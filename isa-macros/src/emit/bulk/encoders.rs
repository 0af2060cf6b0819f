//! The functions that encode a type's values, and those that encode whole instructions.

use std::fmt::Write;

use super::constants::pieces;
use super::validity::validity;
use super::{Bulk, Job, join};
use crate::lower::{Items, Symbol, Undefined};
use crate::model::{Case, CaseUsage, Field, Frame, Kind, Shape, Ty, Usage};

const ENCODER: &str = "(a: &p::Operand) -> Result<p::Packed, p::Why>";
const OTHER_KIND: &str = "Err(p::OTHER_KIND)";

/// Code that puts operands into the attempt `d`.
pub(super) struct Puts {
    /// Declares `g0`, `g1`, … for the operands' own contexts, where they matter.
    pub variables: String,
    /// Continues a chain of `&&`.
    pub steps: String,
}

/// The bits that a case decides although no operand gives them.
pub(super) fn defaulted(frame: &Frame) -> u64 {
    let optional = frame.own_fields().filter(|field| !matches!(field.usage, Usage::Argument));
    (optional.fold(0, |mask, field| mask | field.place.mask) & !frame.shared) as u64
}

fn first_fit(encoders: impl Iterator<Item = Symbol>) -> String {
    let each =
        |encoder| format!("match {encoder}(a) {{ Ok(v) => return Ok(v), Err(e) => why = p::first_reason(why, e) }}");
    format!("let mut why = p::OTHER_KIND; {} Err(why)", join(encoders, "", each))
}

impl Bulk<'_> {
    /// `fn(&Operand) -> Result<Packed, Why>`
    pub fn encoder(&mut self, ty: &Ty) -> Symbol {
        self.remember(Job::Encode, ty.id, |this| {
            let body = match &ty.kind {
                Kind::Flag => "p::integer(a, 0, 1, 0, 1)".into(),
                Kind::Integer { width, bias, .. } => {
                    let each = ty
                        .kind
                        .integers()
                        .into_iter()
                        .map(|it| format!("p::integer(a, {}, {}, {bias}, {width})", it.start, it.end - 1));
                    each.reduce(|all, next| format!("{all}.or({next})")).unwrap_or(OTHER_KIND.into())
                }
                Kind::List { width, len } => format!("p::list(a, {width}, {len})"),
                Kind::Offset { width, .. } => format!("p::offset(a, {width})"),
                Kind::Modifier { group, .. } => format!("p::member(a, {}, |v, g| {})", group.id, validity(ty)),
                Kind::Register { file, count, bias, align, .. } => {
                    format!("p::register(a, {}, ({count}, {bias}, {align}), |v, g| {})", this.file(file), validity(ty))
                }
                Kind::Union(members) => first_fit(members.iter().map(|member| this.encoder(member))),
                Kind::Input(_) => OTHER_KIND.into(),
                Kind::Layout { cases, .. } => {
                    let direct = cases.iter().filter(|case| matches!(case.usage, CaseUsage::Operand | CaseUsage::List));
                    let direct = first_fit(direct.map(|case| this.case_encoder(case)));
                    this.composite(ty).unwrap_or_default() + &direct
                }
                Kind::Custom { .. } => join(this.custom_items(ty), "", |custom| format!("{}(a)", custom.encode)),
            };
            this.function(format!("{ENCODER} {{ {body} }}"))
        })
    }

    fn case_encoder(&mut self, case: &Case) -> Symbol {
        let frame = &case.frame;
        let mut code = format!(
            "let mut a = *a; let mut d = p::Draft {{ bits: {:#x}, known: {:#x} }}; let mut context = {};",
            frame.default, frame.fixed, case.context
        );
        let mut marks = String::new();
        for (at, field) in frame.fields.iter().enumerate() {
            let Usage::Mark(mark) = &field.usage else { continue };
            let _ = write!(code, "let m{at} = a.__take({});", self.mark(mark));
            // A member that one case refuses may suit the next, so only a number has a reason of its own.
            let why = match mark.group {
                None if mark.width > 1 => {
                    format!(".map_err(|_| {:?})", format!("its `{}` {}", mark.name, field.ty.expected()))
                }
                _ => String::new(),
            };
            let put = format!("d.put({}, {}(&m{at}){why}?)?;", self.place(field), self.encoder(&field.ty));
            let absent = match field.default {
                Some(_) => String::new(),
                None => format!("return Err({:?});", format!("it needs the mark `{}`", mark.name)),
            };
            let _ = write!(marks, "if p::is_present(&m{at}) {{ {put} }} else {{ {absent} }}");
        }
        let count = frame.arguments().count();
        let mut checks = String::new();
        for (at, field) in frame.arguments().enumerate() {
            let operand = if case.usage == CaseUsage::List { format!("a.__item({at}, {count})") } else { "a".into() };
            let _ =
                write!(code, "let g{at} = d.put({}, {}(&{operand})?)?;", self.place(field), self.encoder(&field.ty));
            let _ = match &field.given {
                Some(given) => {
                    write!(checks, "if !p::suits(g{at}, {}(d.bits)) {{ return {OTHER_KIND}; }}", self.number(given))
                }
                None => write!(checks, "if context == p::ANY {{ context = g{at}; }}"),
            };
        }
        if let Some(holds) = self.condition(&frame.when, Undefined::Fails) {
            let _ = write!(checks, "if !{holds}(d.bits) {{ return {OTHER_KIND}; }}");
        }
        if let Some(rules) = self.rules(frame, None) {
            let _ = write!(checks, "if let Some(why) = {rules}(d.bits) {{ return Err(why); }}");
        }
        self.function(format!("{ENCODER} {{ {code} {marks} {checks} Ok(d.packed({:#x}, context)) }}", defaulted(frame)))
    }

    /// What is done for a field is a function of the field's position, which many shapes share.
    pub(super) fn put_fields(&mut self, fields: &[&Field], keep_contexts: bool) -> Puts {
        let [mut variables, mut steps, mut counts, mut contexts] = [const { String::new() }; 4];
        for (at, field) in fields.iter().enumerate() {
            let place = self.place(field);
            let put = format!("d.put({place}, a, {}(a))", self.encoder(&field.ty));
            let is_optional = matches!(field.usage, Usage::Optional);
            let body = match field.usage {
                Usage::Optional => format!("d.skips(a) || {put}"),
                Usage::Required(Some(_)) => format!("d.leaves_out({place}, a) || {put}"),
                _ => put.clone(),
            };
            let step = self.step("", body);
            let _ = write!(steps, " && {step}(d, {at})");
            let needed = field.given.as_ref().filter(|_| !field.loose).map(|given| self.number(given));
            let is_counted = fields.iter().any(|it| it.counts.as_ref().is_some_and(|counts| counts.0 == at));
            if keep_contexts || needed.is_some() || is_counted {
                let _ = write!(variables, "let mut g{at} = p::ANY;");
                let _ = write!(steps, " && d.keep(&mut g{at})");
            }
            if let Some((argument, when)) = &field.counts {
                let when = self.holds(when);
                let count =
                    format!("let b = d.draft.bits; p::is_present(a) || !{when} || {{ let a = &p::count(g); {put} }}");
                let _ = write!(counts, " && {}(d, {at}, g{argument})", self.step(", g: u8", count));
            }
            if let Some(needed) = needed {
                let mut suits = format!("let needed = {needed}(d.draft.bits); d.in_context({place}, a, g, needed)");
                if is_optional {
                    let check = self.folding_checker(&field.ty);
                    let message = format!("`{}` must be given here", field.name);
                    let _ = write!(
                        suits,
                        " && d.require(!{check}({place}.bits.get(d.draft.bits), needed).is_none(), {message:?})"
                    );
                }
                let _ = write!(contexts, " && {}(d, {at}, g{at})", self.step(", g: u8", suits));
            }
        }
        Puts { variables, steps: steps + &counts + &contexts }
    }

    /// `fn(&mut Attempt, position, …) -> bool`, whose body has the operand as `a`.
    fn step(&mut self, more: &str, body: String) -> Symbol {
        self.function(format!("(d: &mut p::Attempt, at: usize{more}) -> bool {{ let a = d.operand(at); {body} }}"))
    }

    /// `fn(&mut Attempt) -> bool`, which takes the arguments and then the methods' values.
    pub(super) fn shape_encoder(&mut self, shape: &Shape) -> Symbol {
        self.remember(Job::EncodeShape, shape.id, |this| {
            let frame @ Frame { default, fixed, opcode, .. } = &shape.frame;
            let fields =
                Vec::from_iter(frame.fields.iter().filter(|it| matches!(it.usage, Usage::Argument) || it.is_method()));
            let Puts { variables, steps } = this.put_fields(&fields, false);
            let place = this.constant("&[p::Piece]", pieces(opcode));
            let mut code = format!(
                "{variables} d.start({default:#x}, {fixed:#x}, {place}, {}, {}){steps}",
                opcode.inverted(),
                shape.size
            );
            let rules = this.rules(frame, Some(shape.id)).map(|rules| format!("d.rules({rules})"));
            let when = this.condition(&frame.when, Undefined::Fails);
            let when = when.map(|holds| {
                format!("d.require({holds}(d.draft.bits), \"these operands and modifiers do not go together\")")
            });
            let checks = join(rules.into_iter().chain(when), " && ", |check| check);
            if !checks.is_empty() {
                let _ =
                    write!(code, " && {}(d)", this.function(format!("(d: &mut p::Attempt) -> bool {{ {checks} }}")));
            }
            if shape.has_trailing_default() {
                let _ = write!(code, " && d.measure({})", this.length(shape));
            } else if !shape.lengths().is_power_of_two() {
                let _ = write!(code, " && d.extends({})", shape.lengths());
            }
            let branches = fields.iter().enumerate().filter_map(|(at, field)| Some((at, this.branch(field)?)));
            code += &join(branches.enumerate(), "", |(target, (at, branch))| {
                format!(" && d.aims({at}, {target}, {branch})")
            });
            this.function(format!("(d: &mut p::Attempt) -> bool {{ {code} }}"))
        })
    }
}
