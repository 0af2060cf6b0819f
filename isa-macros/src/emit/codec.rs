//! The functions that encode a type's values, and those that encode whole instructions.

use std::fmt::Write;
use std::ops::Range;
use std::rc::Rc;

use super::checks::validity;
use super::{Emitter, join};
use crate::model::{Case, CaseUsage, Field, Frame, Kind, Shape, Ty, Usage, ones};

const ENCODER: &str = "(a: &p::Operand) -> Result<p::Packed, p::Why>";

impl Emitter<'_> {
    /// `fn(&Operand) -> Result<Packed, Why>`
    pub(super) fn encoder(&mut self, ty: &Ty) -> String {
        self.remember("encode", ty.id, |this| {
            let body: String = match &ty.kind {
                Kind::Flag => "p::integer(a, 0, 1, 0, 1)".into(),
                Kind::Integer { width, bias, .. } => {
                    let each = |range: Range<i128>| {
                        format!("p::integer(a, {}, {}, {bias}, {width})", range.start, range.end - 1)
                    };
                    ty.kind
                        .integers()
                        .into_iter()
                        .map(each)
                        .reduce(|all, next| format!("{all}.or({next})"))
                        .unwrap_or("Err(\"\")".into())
                }
                Kind::List { width, len } => format!("p::list(a, {width}, {len})"),
                Kind::Offset { width, .. } => format!("p::offset(a, {width})"),
                Kind::Modifier { group, .. } => format!("p::member(a, {}, |v, g| {})", group.id, validity(ty)),
                Kind::Register { file, count, bias, align, .. } => {
                    format!("p::register(a, {}, ({count}, {bias}, {align}), |v, g| {})", this.file(file), validity(ty))
                }
                Kind::Union(alternatives) => first_fit(alternatives.iter().map(|inner| this.encoder(inner))),
                Kind::Input(_) => "Err(\"\")".into(),
                Kind::Layout { id, cases, .. } => {
                    let direct = cases.iter().filter(|case| matches!(case.usage, CaseUsage::Operand | CaseUsage::List));
                    let direct: String = first_fit(direct.map(|case| this.case_encoder(case)));
                    this.composite(ty, *id, cases) + &direct
                }
                Kind::Custom { path, .. } => format!("p::CustomType::encode::<{path}>(a)"),
            };
            this.function(format!("{ENCODER} {{ {body} }}"))
        })
    }

    /// A constructor knows neither the target nor the final values, so its result is checked here.
    fn composite(&mut self, ty: &Ty, id: u32, cases: &[Rc<Case>]) -> String {
        if !cases.iter().any(|case| matches!(case.usage, CaseUsage::Constructor(..))) {
            return String::new();
        }
        let mut arms: String = String::new();
        for (at, case) in cases.iter().enumerate() {
            if let Some(rules) = self.rules(&case.frame) {
                let _ = write!(arms, "{at} => {rules}(v.bits as u128).map_or(Ok(v), Err),");
            }
        }
        let refusal: &str = "the target does not have this value, or its parts do not go together";
        format!(
            "if let Some((_, v)) = a.__as_composite({id}) {{ return match {}(v.bits, v.given).case {{ 255 => Err({refusal:?}), {arms} _ => Ok(v) }}; }}",
            self.folding_checker(ty)
        )
    }

    /// The bits that a case decides although no operand gives them.
    pub(super) fn defaulted(frame: &Frame) -> u64 {
        let optional = frame.own_fields().filter(|field| !matches!(field.usage, Usage::Argument));
        (optional.fold(0, |mask, field| mask | field.place.mask) & !frame.shared) as u64
    }

    fn case_encoder(&mut self, case: &Case) -> String {
        let frame: &Frame = &case.frame;
        let mut code: String = format!(
            "let mut a = *a; let mut d = p::Draft {{ bits: {:#x}, known: {:#x} }}; let mut given = {};",
            frame.default, frame.fixed, case.given
        );
        let (mut marks, mut contexts): (String, String) = Default::default();
        for (at, field) in frame.fields.iter().enumerate() {
            let Usage::Mark(mark) = &field.usage else { continue };
            let _ = write!(code, "let m{at} = a.__take({});", self.mark(mark));
            // A member that one case refuses may suit the next, so only a number has a reason of its own.
            let why: String = match mark.group {
                None if mark.width > 1 => {
                    format!(".map_err(|_| {:?})", format!("its `{}` {}", mark.name, field.ty.expected()))
                }
                _ => String::new(),
            };
            let put: String = format!("d.put({}, {}(&m{at}){why}?)?;", self.place(field), self.encoder(&field.ty));
            let absent: String = match field.default {
                Some(_) => String::new(),
                None => format!("return Err({:?});", format!("it needs the mark `{}`", mark.name)),
            };
            let _ = write!(marks, "if p::is_given(&m{at}) {{ {put} }} else {{ {absent} }}");
        }
        let count: usize = frame.arguments().count();
        for (at, field) in frame.arguments().enumerate() {
            let operand: String =
                if case.usage == CaseUsage::List { format!("a.__item({at}, {count})") } else { "a".into() };
            let _ =
                write!(code, "let g{at} = d.put({}, {}(&{operand})?)?;", self.place(field), self.encoder(&field.ty));
            let _ = match self.context(field) {
                Some(needed) => write!(contexts, "if !p::suits(g{at}, {needed}(d.bits)) {{ return Err(\"\"); }}"),
                None => write!(contexts, "if given == p::ANY {{ given = g{at}; }}"),
            };
        }
        let when: String = self
            .predicate(&frame.when, "&&")
            .map_or(String::new(), |holds| format!("if !{holds}(d.bits) {{ return Err(\"\"); }}"));
        let rules: String = self
            .rules(frame)
            .map_or(String::new(), |rules| format!("if let Some(why) = {rules}(d.bits) {{ return Err(why); }}"));
        self.function(format!(
            "{ENCODER} {{ {code} {marks} {contexts} {when} {rules} Ok(d.packed({:#x}, given)) }}",
            Self::defaulted(frame)
        ))
    }

    /// Declarations, and then a condition that puts the operands into the attempt `d` and checks their contexts. It leaves
    /// their own contexts in `g0`, `g1`, … where they matter, or where `keep_all` says so.
    ///
    /// What is done for a field is a function of the field's position, which many shapes share.
    pub(super) fn put_fields(&mut self, fields: &[&Field], keep_all: bool) -> (String, String) {
        let (mut variables, mut code, mut counts, mut contexts): (String, String, String, String) = Default::default();
        for (at, field) in fields.iter().enumerate() {
            let (place, encoder): (String, String) = (self.place(field), self.encoder(&field.ty));
            let put: String = format!("d.put({place}, a, {encoder}(a))");
            let is_optional: bool = matches!(field.usage, Usage::Optional);
            let step: String = self.step("", if is_optional { format!("d.skips(a) || {put}") } else { put.clone() });
            let _ = write!(code, " && {step}(d, {at})");
            let needed: Option<String> = self.context(field).filter(|_| !field.loose);
            let is_counted: bool = fields.iter().any(|it| it.counts.as_ref().is_some_and(|counts| counts.0 == at));
            if keep_all || needed.is_some() || is_counted {
                let _ = write!(variables, "let mut g{at} = p::ANY;");
                let _ = write!(code, " && d.keep(&mut g{at})");
            }
            if let Some((argument, when)) = &field.counts {
                let count: String =
                    format!("let b = d.draft.bits; p::is_given(a) || !{when} || {{ let a = &p::count(g); {put} }}");
                let _ = write!(counts, " && {}(d, {at}, g{argument})", self.step(", g: u8", count));
            }
            if let Some(needed) = needed {
                let mut suits: String =
                    format!("let needed = {needed}(d.draft.bits); d.context({place}, a, g, needed)");
                if is_optional {
                    let (check, message): (String, String) =
                        (self.folding_checker(&field.ty), format!("`{}` must be given here", field.name));
                    let _ = write!(
                        suits,
                        " && d.require(!{check}({place}.bits.get(d.draft.bits), needed).is_none(), {message:?})"
                    );
                }
                let _ = write!(contexts, " && {}(d, {at}, g{at})", self.step(", g: u8", suits));
            }
        }
        (variables, code + &counts + &contexts)
    }

    /// `fn(&mut Attempt, position, …) -> bool`, whose body has the operand as `a`.
    fn step(&mut self, more: &str, body: String) -> String {
        self.function(format!("(d: &mut p::Attempt, at: usize{more}) -> bool {{ let a = d.operand(at); {body} }}"))
    }

    /// `fn(&mut Attempt) -> bool`, which takes the arguments and then the methods' values.
    pub(super) fn shape_encoder(&mut self, shape: &Shape) -> String {
        self.remember("shape encoder", shape.id, |this| {
            let Frame { default, fixed, opcode, .. } = &shape.frame;
            let fields: Vec<&Field> =
                shape.frame.fields.iter().filter(|it| matches!(it.usage, Usage::Argument) || it.is_method()).collect();
            let (variables, puts): (String, String) = this.put_fields(&fields, false);
            let pieces: String = this.constant("&[p::Piece]", Self::pieces(opcode));
            let mut code: String = format!(
                "{variables} d.start({default:#x}, {fixed:#x}, {pieces}, {}, {}){puts}",
                opcode.inverted(),
                shape.lengths()
            );
            let rules: Option<String> = this.rules(&shape.frame).map(|rules| format!("d.rules({rules})"));
            let when: Option<String> = (this.predicate(&shape.frame.when, "&&")).map(|holds| {
                format!("d.require({holds}(d.draft.bits), \"these operands and modifiers do not go together\")")
            });
            let checks: String = join(rules.into_iter().chain(when), " && ", |check| check);
            if !checks.is_empty() {
                let _ =
                    write!(code, " && {}(d)", this.function(format!("(d: &mut p::Attempt) -> bool {{ {checks} }}")));
            }
            // A default may use trailing words too, and only decoding knows which.
            let trailing = !ones(8 * usize::from(shape.size));
            if shape.frame.own_fields().any(|it| it.default.is_some() && it.place.mask & trailing != 0) {
                let _ = write!(code, " && d.measure({})", this.shape_checker(shape));
            }
            let branches = fields.iter().enumerate().filter_map(|(at, field)| Some((at, this.branch(field)?)));
            code += &join(branches.enumerate(), "", |(target, (at, branch))| {
                format!(" && d.aims({at}, {target}, {branch})")
            });
            this.function(format!("(d: &mut p::Attempt) -> bool {{ {code} }}"))
        })
    }
}

fn first_fit(encoders: impl Iterator<Item = String>) -> String {
    let each = |encoder: String| {
        format!("match {encoder}(a) {{ Ok(v) => return Ok(v), Err(e) => why = p::first_reason(why, e) }}")
    };
    format!("let mut why = \"\"; {} Err(why)", join(encoders, "", each))
}
