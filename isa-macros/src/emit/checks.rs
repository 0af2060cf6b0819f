//! The functions that say whether bits are valid, and those that the declarations' expressions become.

use std::fmt::Write;
use std::ops::Range;
use std::rc::Rc;

use super::{Emitter, join};
use crate::model::{ANY, Case, CaseUsage, Field, Frame, Kind, Rival, Shape, Sign, Ty, ones};

const CHECKER: &str = "(v: u64, g: u8) -> p::Match";

/// A condition that `variable` lies in one of the ranges.
fn within(variable: &str, ranges: &[Range<i128>], bias: i128) -> String {
    if ranges.is_empty() {
        return "false".into();
    }
    format!(
        "matches!({variable}, {})",
        join(ranges, " | ", |it| format!("{}..={}", it.start + bias, it.end - 1 + bias))
    )
}

/// `v` and `g` are a stored value and its context.
pub fn validity(ty: &Ty) -> String {
    let in_context = |code: i128, given: u8| {
        format!(
            "(v == {code} && (g == {given} || g == p::ANY || g == 0 && {}))",
            matches!(ty.kind, Kind::Register { .. })
        )
    };
    match &ty.kind {
        Kind::Integer { sign: Sign::Unsigned, bias, .. } => within("v", &ty.kind.integers(), (*bias).into()),
        Kind::Integer { width, .. } if ty.is_total((*width).into()) => "true".into(),
        Kind::Integer { width, bias, .. } => {
            let ranges: Vec<Range<i128>> = ty.kind.integers();
            format!(
                "{} || {}",
                within(&format!("p::sign_extend(v, {width}) as i128"), &ranges, (*bias).into()),
                within("v as i128", &ranges, (*bias).into())
            )
        }
        Kind::Modifier { group, allowed } => {
            let members = || allowed.iter().map(|&at| &group.members[at]);
            let mut codes: Vec<i128> = members().filter(|it| it.given == ANY).map(|it| it.code.into()).collect();
            codes.sort_unstable();
            let runs: Vec<Range<i128>> =
                codes.chunk_by(|a, b| a + 1 >= *b).map(|run| run[0]..run[run.len() - 1] + 1).collect();
            within("v", &runs, 0)
                + &join(members().filter(|it| it.given != ANY), "", |it| {
                    format!(" || {}", in_context(it.code.into(), it.given))
                })
        }
        Kind::Register { file, count, bias, .. } => {
            let ((numbered, names), bias): ((Vec<Range<i128>>, Vec<usize>), i128) =
                (ty.kind.registers(), (*bias).into());
            let name = |at: usize| match (&file.names[at], count) {
                (name, 0) if name.count != 0 => {
                    format!(" || {}", in_context(i128::from(name.index) + bias, name.count))
                }
                (name, _) => format!(" || v == {}", i128::from(name.index) + bias),
            };
            within("v", &numbered, bias) + &join(names, "", name)
        }
        _ => "true".into(),
    }
}

/// The value with `variable`'s bits at the field's place.
fn spread(field: &Field, variable: &str) -> String {
    let piece = |(low, width, at): (u8, u8, u8)| {
        format!(" | (({variable} >> {at} & {:#x}) as u128) << {low}", ones(width.into()))
    };
    format!("(0{})", join(field.place.pieces(), "", piece))
}

/// Whether a type can leave some of its bits to other fields.
fn is_partial(ty: &Ty) -> bool {
    match &ty.kind {
        Kind::Union(alternatives) => alternatives.iter().any(is_partial),
        Kind::Layout { .. } | Kind::Custom { .. } => true,
        _ => false,
    }
}

impl Emitter<'_> {
    pub(super) fn predicate(&mut self, conditions: &[String], operator: &str) -> Option<String> {
        (!conditions.is_empty())
            .then(|| self.function(format!("(b: u128) -> bool {{ {} }}", conditions.join(operator))))
    }

    /// A condition that decoding may take the word `b` for the rival.
    fn is_taken(&mut self, Rival { shape, value, visible, .. }: &Rival) -> String {
        let frame = &shape.frame;
        let mut tests = vec![format!("b & {:#x} == {:#x}", frame.fixed & visible, value & visible)];
        let conditions = frame.when.iter().zip(&frame.when_reads).filter(|(_, reads)| *reads & !visible == 0);
        tests.extend(conditions.map(|(holds, _)| holds.clone()));
        for field in frame.own_fields().filter(|field| (field.place.mask | field.given_reads) & !visible == 0) {
            let context = self.context(field).map_or("p::ANY".into(), |given| format!("{given}(b)"));
            tests.push(format!("!{}({}, {context}).is_none()", self.checker(&field.ty), field.place.code()));
        }
        tests.join("&&")
    }

    /// The declared rules, and that the word is no other form's.
    fn all_rules(&mut self, frame: &Frame) -> Vec<(String, String)> {
        let rule = |rival: &Rival| {
            (format!("!({})", self.is_taken(rival)), format!("these bits could decode as {}", rival.name))
        };
        frame.rules.iter().cloned().chain(frame.rivals.borrow().iter().map(rule)).collect()
    }

    pub(super) fn rules(&mut self, frame: &Frame) -> Option<String> {
        let rules: String =
            join(self.all_rules(frame), "", |(holds, message)| format!("if !{holds} {{ return Some({message:?}); }}"));
        (!rules.is_empty()).then(|| self.function(format!("(b: u128) -> Option<&'static str> {{ {rules} None }}")))
    }

    pub(super) fn context(&mut self, field: &Field) -> Option<String> {
        field.given.as_deref().map(|given| self.small_number(given))
    }

    pub(super) fn small_number(&mut self, expression: &str) -> String {
        self.function(format!("(b: u128) -> u8 {{ ({expression} as i64).clamp(0, 254) as u8 }}"))
    }

    /// Whether the text of a valid word would not assemble back to it. What `when` asks for holds for every valid word.
    pub(super) fn lossy(&mut self, frame: &Frame) -> Option<String> {
        let broken = self
            .all_rules(frame)
            .into_iter()
            .filter(|rule| !frame.when.contains(&rule.0))
            .map(|rule| format!("!{}", rule.0));
        self.predicate(&broken.chain(frame.lossy.iter().cloned()).collect::<Vec<String>>(), "||")
    }

    /// Statements that leave the used bits of `b` in `u`, or do `refuse`.
    fn check_frame(&mut self, frame: &Frame, refuse: &str) -> String {
        let (mut code, mut used): (String, u128) = (String::new(), frame.fixed);
        for field in frame.own_fields() {
            if !is_partial(&field.ty) {
                used |= field.place.mask;
            }
            if !field.ty.is_total(field.place.width()) {
                let context: String = self.context(field).map_or("g".into(), |given| format!("{given}(b)"));
                let _ = write!(
                    code,
                    "let m = {}({}, {context}); if m.is_none() {{ {refuse} }}",
                    self.checker(&field.ty),
                    field.place.code()
                );
                if is_partial(&field.ty) {
                    let _ = write!(code, "u |= {};", spread(field, "m.used"));
                }
            }
        }
        let when: String = join(&frame.when, "", |holds| format!("if !{holds} {{ {refuse} }}"));
        format!("let mut u: u128 = {used:#x}; {when} {code}")
    }

    /// `fn(value, context) -> Match`
    pub(super) fn checker(&mut self, ty: &Ty) -> String {
        self.remember("check", ty.id, |this| match &ty.kind {
            Kind::Layout { name, .. } if ty.accepts.contains(name) => {
                let folding: String = this.folding_checker(ty);
                this.item("fn", "__f", format!("{CHECKER} {{ {folding}(v, g) }}"))
            }
            // Copying more than leaves into every caller would double the build time.
            _ => {
                let body: String = this.check_body(ty);
                let is_compound: bool = matches!(ty.kind, Kind::Layout { .. } | Kind::Union(_)) && is_partial(ty);
                this.item(if is_compound { "fn" } else { "#[inline] fn" }, "__f", format!("{CHECKER} {{ {body} }}"))
            }
        })
    }

    /// As [`checker`](Self::checker), for builders, whose constructors mostly give constants.
    pub(super) fn folding_checker(&mut self, ty: &Ty) -> String {
        self.remember("folding check", ty.id, |this| match &ty.kind {
            Kind::Layout { name, .. } if ty.accepts.contains(name) => {
                let body: String = this.check_body(ty);
                this.function(format!("{CHECKER} {{ {body} }}"))
            }
            _ => this.checker(ty),
        })
    }

    fn check_body(&mut self, ty: &Ty) -> String {
        match &ty.kind {
            Kind::Union(alternatives) => {
                let each = |(at, inner): (usize, &Ty)| {
                    format!(
                        "let m = {}(v, g); if !m.is_none() {{ return p::Match {{ used: m.used, case: {at} }}; }}",
                        self.checker(inner)
                    )
                };
                join(alternatives.iter().enumerate().filter(|it| !matches!(it.1.kind, Kind::Input(_))), "", each)
                    + "p::Match::NONE"
            }
            Kind::Layout { cases, .. } => {
                let each = |(at, case): (usize, &Rc<Case>)| {
                    let (frame, given): (&Frame, u8) = (&case.frame, case.given);
                    let context: String =
                        if given == ANY { String::new() } else { format!(" || (g != {given} && g != p::ANY)") };
                    let fields: String = self.check_frame(frame, "break 'case;");
                    let fixed: String =
                        format!("v & {:#x} != {:#x}", frame.fixed as u64, (frame.default & frame.fixed) as u64);
                    format!(
                        "'case: {{ if {fixed}{context} {{ break 'case; }} {fields} return p::Match {{ used: u as u64, case: {at} }}; }}"
                    )
                };
                format!(
                    "let b = v as u128; {} p::Match::NONE",
                    join(cases.iter().enumerate().filter(|it| it.1.usage != CaseUsage::Input), "", each)
                )
            }
            Kind::Custom { path, .. } => format!("p::CustomType::check::<{path}>(v)"),
            _ => format!("p::Match::leaf({})", validity(ty)),
        }
    }

    /// `fn(word) -> length`. It calls a function for each field, which many shapes share.
    pub(super) fn shape_checker(&mut self, shape: &Shape) -> String {
        let (frame, trailing): (&Frame, u128) = (&shape.frame, !ones(8 * usize::from(shape.size)));
        let mut tests: Vec<String> =
            self.predicate(&frame.when, "&&").iter().map(|when| format!("{when}(b)")).collect();
        let (mut used, mut varies): (u128, bool) = (frame.fixed, false);
        for field in frame.own_fields() {
            let may_trail: bool = is_partial(&field.ty) && field.place.mask & trailing != 0;
            used |= if may_trail { 0 } else { field.place.mask };
            if !may_trail && field.ty.is_always_valid(field.place.width()) {
                continue;
            }
            let context: String = self.context(field).map_or("p::ANY".into(), |given| format!("{given}(b)"));
            let found: String = format!("{}({}, {context})", self.checker(&field.ty), field.place.code());
            let (function, more): (String, &str) = if may_trail {
                let uses: String = spread(field, "m.used");
                (format!("(b: u128, u: &mut u128) -> bool {{ let m = {found}; *u |= {uses}; m.case != 255 }}"), ", u")
            } else {
                (format!("(b: u128) -> bool {{ {found}.case != 255 }}"), "")
            };
            tests.push(format!("{}(b{more})", self.item("#[inline] fn", "__f", function)));
            varies |= may_trail;
        }
        let (tests, used, size): (String, u128, u8) =
            (if tests.is_empty() { "true".into() } else { tests.join("&&") }, used & trailing, shape.size);
        let body: String = match varies || used != 0 {
            true => format!(
                "let u: &mut u128 = &mut {used:#x}; if {tests} {{ p::length(*u, {}) }} else {{ 0 }}",
                shape.lengths()
            ),
            false => format!("if {tests} {{ {size} }} else {{ 0 }}"),
        };
        self.item("fn", "__f", format!("(b: u128) -> u8 {{ {body} }}"))
    }
}
