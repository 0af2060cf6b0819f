//! The functions that say whether bits are valid, and whether they keep the rules.

use std::fmt::Write;
use std::ops::Range;
use std::rc::Rc;

use isa_tables::{ANY, Piece};

use super::{Bulk, Job, Purpose, join};
use crate::check::Rival;
use crate::lower::{Items, Symbol, Undefined};
use crate::model::{Case, CaseUsage, Expr, Field, Frame, Kind, Place, Shape, Sign, Ty, ones};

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
    let in_context = |code: i128, context: u8| {
        format!(
            "(v == {code} && (g == {context} || g == p::ANY || g == 0 && {}))",
            matches!(ty.kind, Kind::Register { .. })
        )
    };
    match &ty.kind {
        Kind::Integer { sign: Sign::Unsigned, bias, .. } => within("v", &ty.kind.integers(), (*bias).into()),
        Kind::Integer { width, .. } if ty.is_total((*width).into()) => "true".into(),
        Kind::Integer { width, bias, .. } => {
            let ranges = ty.kind.integers();
            format!(
                "{} || {}",
                within(&format!("p::sign_extend(v, {width}) as i128"), &ranges, (*bias).into()),
                within("v as i128", &ranges, (*bias).into())
            )
        }
        Kind::Modifier { group, allowed } => {
            let members = || allowed.iter().map(|&at| &group.members[at]);
            let mut codes: Vec<i128> = members().filter(|it| it.context == ANY).map(|it| it.code.into()).collect();
            codes.sort_unstable();
            let runs: Vec<Range<i128>> =
                codes.chunk_by(|a, b| a + 1 >= *b).map(|run| run[0]..run[run.len() - 1] + 1).collect();
            within("v", &runs, 0)
                + &join(members().filter(|it| it.context != ANY), "", |it| {
                    format!(" || {}", in_context(it.code.into(), it.context))
                })
        }
        Kind::Register { file, count, bias, .. } => {
            let (numbered, names) = ty.kind.registers();
            let bias: i128 = (*bias).into();
            let name = |at: usize| match (&file.names[at], count) {
                (name, 0) if name.count != 0 => {
                    format!(" || {}", in_context(i128::from(name.code) + bias, name.count))
                }
                (name, _) => format!(" || v == {}", i128::from(name.code) + bias),
            };
            within("v", &numbered, bias) + &join(names, "", name)
        }
        _ => "true".into(),
    }
}

/// The compiler spends time on each operator, and more on a number without a type.
fn shifted(value: String, operator: &str, by: u8) -> String {
    if by == 0 { value } else { format!("({value} {operator} {by}u8)") }
}

/// The value with `variable`'s bits at the field's place, less the pieces that lie outside `wanted`.
fn spread(field: &Field, variable: &str, wanted: u128) -> String {
    let piece = |[low, width, at]: Piece| {
        shifted(format!("(({} & {:#x}u64) as u128)", shifted(variable.into(), ">>", at), ones(width.into())), "<<", low)
    };
    let mut pieces = field.place.pieces();
    pieces.retain(|&[low, width, _]| ones(width.into()) << low & wanted != 0);
    Some(join(pieces, " | ", piece)).filter(|pieces| !pieces.is_empty()).unwrap_or("0".into())
}

/// Whether a type can leave some of its bits to other fields.
fn is_partial(ty: &Ty) -> bool {
    match &ty.kind {
        Kind::Union(alternatives) => alternatives.iter().any(is_partial),
        Kind::Layout { .. } | Kind::Custom { .. } => true,
        _ => false,
    }
}

/// The stored value in the word `b`, as a `u64`.
fn read(place: &Place) -> String {
    let piece = |[low, width, at]: Piece| {
        shifted(format!("({} as u64 & {:#x}u64)", shifted("b".into(), ">>", low), ones(width.into())), "<<", at)
    };
    let mut parts = Vec::from_iter(place.pieces().into_iter().map(piece));
    if parts.is_empty() || place.constants().1 != 0 {
        parts.push(format!("{:#x}u64", place.constants().1));
    }
    match place.inverted() {
        0 => format!("({})", parts.join(" | ")),
        inverted => format!("(({}) ^ {inverted:#x})", parts.join(" | ")),
    }
}

impl Bulk<'_> {
    /// That a condition holds for the word `b`.
    pub(super) fn holds(&mut self, condition: &Expr) -> String {
        format!("{}(b)", self.expression(condition, Purpose::Condition(Undefined::Fails)))
    }

    /// The `Match` of a field of the word `b`. Without a `given`, its context is `inherited`.
    fn checked(&mut self, field: &Field, inherited: &str) -> String {
        let context = field.given.as_ref().map_or(inherited.into(), |given| format!("{}(b)", self.number(given)));
        format!("{}({}, {context})", self.checker(&field.ty), read(&field.place))
    }

    /// That decoding may take the word `b` for the rival.
    fn is_taken(&mut self, &Rival { form, visible }: &Rival<'_>) -> String {
        let frame = &form.shape.frame;
        let mut tests = vec![format!("b & {:#x} == {:#x}", frame.fixed & visible, form.value & visible)];
        tests.extend(frame.when.iter().filter(|it| it.reads() & !visible == 0).map(|it| self.holds(it)));
        for field in frame.own_fields().filter(|field| field.reads() & !visible == 0) {
            tests.push(format!("!{}.is_none()", self.checked(field, "p::ANY")));
        }
        tests.join("&&")
    }

    /// For each rival of a shape, when it takes the word, and what to say then.
    fn rivalries(&mut self, shape: Option<usize>) -> Vec<(String, String)> {
        let rivals = shape.and_then(|id| self.rivals.get(&id)).into_iter().flatten();
        rivals
            .map(|rival| (self.is_taken(rival), format!("these bits could decode as {}", rival.form.title())))
            .collect()
    }

    pub(super) fn rules_function(&mut self, frame: &Frame, shape: Option<usize>) -> Option<Symbol> {
        let mut faults = Vec::from_iter(
            frame.rules.iter().map(|(rule, message)| (format!("!{}", self.holds(rule)), message.clone())),
        );
        faults.extend(self.rivalries(shape));
        let tests = join(faults, "", |(is_broken, message)| format!("if {is_broken} {{ return Some({message:?}); }}"));
        (!tests.is_empty()).then(|| self.function(format!("(b: u128) -> Option<&'static str> {{ {tests} None }}")))
    }

    /// Whether the text of a valid word would not assemble back to it. What `when` asks for holds for every valid word.
    pub(super) fn lossy_function(&mut self, frame: &Frame, shape: Option<usize>) -> Option<Symbol> {
        let rules = frame.rules.iter().filter(|(rule, _)| !frame.when.contains(rule));
        let mut tests = Vec::from_iter(rules.map(|(rule, _)| format!("!{}", self.holds(rule))));
        tests.extend(self.rivalries(shape).into_iter().map(|(is_taken, _)| is_taken));
        tests.extend(
            frame.lossy.iter().map(|it| format!("{}(b)", self.expression(it, Purpose::Condition(Undefined::Holds)))),
        );
        (!tests.is_empty()).then(|| self.function(format!("(b: u128) -> bool {{ {} }}", tests.join("||"))))
    }

    /// Statements that leave the used bits of `b` in `u`, or do `refuse`.
    fn check_frame(&mut self, frame: &Frame, refuse: &str) -> String {
        let mut code = String::new();
        let mut used = frame.fixed;
        for field in frame.own_fields() {
            if !is_partial(&field.ty) {
                used |= field.place.mask;
            }
            if !field.ty.is_total(field.place.width()) {
                let _ = write!(code, "let m = {}; if m.is_none() {{ {refuse} }}", self.checked(field, "g"));
                if is_partial(&field.ty) {
                    let _ = write!(code, "u |= {};", spread(field, "m.used", u128::MAX));
                }
            }
        }
        let when = join(&frame.when, "", |it| format!("if !{} {{ {refuse} }}", self.holds(it)));
        format!("let mut u: u128 = {used:#x}; {when} {code}")
    }

    /// `fn(value, context) -> Match`
    pub(super) fn checker(&mut self, ty: &Ty) -> Symbol {
        self.remember(Job::Check, ty.id, |this| match &ty.kind {
            _ if ty.has_constructors() => {
                let folding = this.folding_checker(ty);
                this.item("fn", format!("{CHECKER} {{ {folding}(v, g) }}"))
            }
            // Copying more than leaves into every caller would double the build time.
            _ => {
                let body = this.check_body(ty);
                let is_compound = matches!(ty.kind, Kind::Layout { .. } | Kind::Union(_)) && is_partial(ty);
                this.item(if is_compound { "fn" } else { "#[inline] fn" }, format!("{CHECKER} {{ {body} }}"))
            }
        })
    }

    /// As [`checker`](Self::checker), for builders, whose constructors mostly give constants.
    pub(super) fn folding_checker(&mut self, ty: &Ty) -> Symbol {
        self.remember(Job::FoldingCheck, ty.id, |this| match &ty.kind {
            _ if ty.has_constructors() => {
                let body = this.check_body(ty);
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
                    let frame = &case.frame;
                    let given = case.context;
                    let context =
                        if given == ANY { String::new() } else { format!(" || (g != {given} && g != p::ANY)") };
                    let fields = self.check_frame(frame, "break 'case;");
                    let fixed = format!("v & {:#x} != {:#x}", frame.fixed as u64, (frame.default & frame.fixed) as u64);
                    format!(
                        "'case: {{ if {fixed}{context} {{ break 'case; }} {fields} return p::Match {{ used: u as u64, case: {at} }}; }}"
                    )
                };
                format!(
                    "let b = v as u128; {} p::Match::NONE",
                    join(cases.iter().enumerate().filter(|it| it.1.usage != CaseUsage::Input), "", each)
                )
            }
            Kind::Custom { .. } => join(self.custom_items(ty), "", |custom| format!("{}(v)", custom.check)),
            _ => format!("p::Match::leaf({})", validity(ty)),
        }
    }

    /// `fn(word) -> length`. It calls a function for each field, which many shapes share.
    pub(super) fn length_function(&mut self, shape: &Shape) -> Symbol {
        let frame = &shape.frame;
        let trailing = !ones(8 * usize::from(shape.size));
        let mut tests: Vec<String> =
            self.condition(&frame.when, Undefined::Fails).iter().map(|when| format!("{when}(b)")).collect();
        let mut used = frame.fixed;
        let mut varies = false;
        for field in frame.own_fields() {
            let may_trail = is_partial(&field.ty) && field.place.mask & trailing != 0;
            used |= if may_trail { 0 } else { field.place.mask };
            if !may_trail && field.ty.is_always_valid(field.place.width()) {
                continue;
            }
            let found = self.checked(field, "p::ANY");
            let (function, more) = if may_trail {
                let uses = spread(field, "m.used", trailing);
                (format!("(b: u128, u: &mut u128) -> bool {{ let m = {found}; *u |= {uses}; !m.is_none() }}"), ", u")
            } else {
                (format!("(b: u128) -> bool {{ !{found}.is_none() }}"), "")
            };
            tests.push(format!("{}(b{more})", self.item("#[inline] fn", function)));
            varies |= may_trail;
        }
        let tests = if tests.is_empty() { "true".into() } else { tests.join("&&") };
        let used = used & trailing;
        let size = shape.size;
        let lengths = shape.lengths();
        let body = if !varies {
            let bytes = (u128::BITS - used.leading_zeros()).div_ceil(8);
            format!("if {tests} {{ {} }} else {{ 0 }}", bytes + (lengths >> bytes).trailing_zeros())
        } else {
            let length = match lengths.count_ones() {
                2 => format!("if *u >> {} == 0 {{ {size} }} else {{ {} }}", 8 * size, lengths.ilog2()),
                _ => format!("p::length(*u, {lengths})"),
            };
            format!("let u: &mut u128 = &mut {used:#x}; if {tests} {{ {length} }} else {{ 0 }}")
        };
        self.item("fn", format!("(b: u128) -> u8 {{ {body} }}"))
    }
}
