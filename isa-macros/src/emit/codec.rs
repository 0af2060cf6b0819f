//! The functions that check and encode a type's values, and those that encode whole instructions.

use std::fmt::Write;
use std::ops::Range;
use std::rc::Rc;

use super::{Emitter, join};
use crate::model::{ANY, Case, CaseUsage, Field, File, Frame, Group, Kind, MarkBits, Shape, Sign, Ty, Usage, ones};

const ENCODER: &str = "(a: &p::Operand) -> Result<p::Packed, p::Why>";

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
fn validity(ty: &Ty) -> String {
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

fn is_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// A spelling without what the parser lets vary.
fn squashed(text: &str) -> String {
    text.to_ascii_lowercase().split([' ', ',']).fold(String::new(), |all, word| {
        if all.ends_with(is_word) && word.starts_with(is_word) { all + " " + word } else { all + word }
    })
}

/// Whether text that has this spelling, as a whole word, could also be read as another.
fn is_continued(text: &str, all: &[String]) -> bool {
    let own: String = squashed(text);
    let is_open = |rest: &&str| !(own.ends_with(is_word) && rest.starts_with(is_word));
    own.is_empty() || all.iter().filter_map(|other| other.strip_prefix(&own)).filter(is_open).count() > 1
}

fn head(text: &str, all: &[String]) -> String {
    let word = |byte: fn(u8) -> u8| text.bytes().take(8).rev().fold(0u64, |word, it| word << 8 | u64::from(byte(it)));
    format!("p::Head({}, {}, {})", word(|byte| byte), word(|_| 0xff), is_continued(text, all))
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
    pub(super) fn group(&mut self, group: &Rc<Group>) -> String {
        self.remember("group", Rc::as_ptr(group).addr(), |this| {
            let printed = group.members.iter().map(|member| (member, &member.spellings[0]));
            let read =
                group.members.iter().flat_map(|member| member.spellings[1..].iter().map(move |text| (member, text)));
            let all: Vec<String> = group.members.iter().flat_map(|it| &it.spellings).map(|it| squashed(it)).collect();
            let members: String = join(printed.chain(read), ",", |(it, text)| {
                format!("p::Member({}, {}, {:?}, {text:?}, {})", it.code, it.given, it.name, head(text, &all))
            });
            let codes: u32 = group.members.iter().map(|it| it.code.min(511) + 1).max().unwrap_or(0);
            let first = |code: u32| group.members.iter().take(256).position(|it| it.code == code).unwrap_or(0) as u8;
            let (id, name, by_code): (u32, &str, String) =
                (group.id, &group.name, super::bytes(&(0..codes).map(first).collect::<Vec<u8>>()));
            this.constant(
                "&p::Group",
                format!("&p::Group {{ id: {id}, name: {name:?}, members: &[{members}], by_code: {by_code} }}"),
            )
        })
    }

    pub(super) fn identity(&mut self, id: u32, name: &str) -> String {
        self.constant("&p::Group", format!("&p::Group {{ id: {id}, name: {name:?}, members: &[], by_code: &[] }}"))
    }

    pub(super) fn file(&mut self, file: &Rc<File>) -> String {
        self.remember("file", Rc::as_ptr(file).addr(), |this| {
            let printed = file.names.iter().map(|name| (name, &name.spellings[0]));
            let read = file.names.iter().flat_map(|name| name.spellings[1..].iter().map(move |text| (name, text)));
            let all: Vec<String> = file.names.iter().flat_map(|it| &it.spellings).map(|it| squashed(it)).collect();
            let names: String = join(printed.chain(read), ",", |(it, text)| {
                format!("p::RegisterName {{ index: {}, count: {}, constant: {}, name: {:?}, text: {text:?}, head: {} }}", it.index, it.count, it.is_constant, it.name, head(text, &all))
            });
            let File { id, name, prefix, macro_name, numbered, align, range, .. } = &**file;
            let fields: String = format!("id: {id}, name: {name:?}, prefix: {prefix:?}, macro_name: {macro_name:?}, numbered: {numbered}, align: {align}");
            this.constant("&p::File", format!("&p::File {{ {fields}, range: {range:?}, names: &[{names}] }}"))
        })
    }

    pub(super) fn mark(&mut self, mark: &MarkBits) -> String {
        let group: String = mark.group.as_ref().map_or("None".into(), |group| format!("Some({})", self.group(group)));
        self.constant(
            "&p::Mark",
            format!(
                "&p::Mark {{ name: {:?}, shift: {}, width: {}, group: {group} }}",
                mark.name, mark.shift, mark.width
            ),
        )
    }

    pub(super) fn pieces(&mut self, place: &crate::model::Place) -> String {
        let pieces: String = join(place.pieces(), ",", |(low, width, at)| format!("p::Piece({low}, {width}, {at})"));
        self.constant("&[p::Piece]", format!("&[{pieces}]"))
    }

    pub(super) fn place(&mut self, field: &Field) -> String {
        self.remember("place", std::ptr::from_ref(field).addr(), |this| {
            let ((constant_mask, constant), Field { name, conflict, .. }): ((u64, u64), &Field) = (field.place.constants(), field);
            let mut expected: String = field.ty.expected();
            if constant_mask & 1 != 0 && constant == 0 && matches!(field.ty.kind, Kind::Integer { .. } | Kind::Register { .. }) {
                let _ = write!(expected, ", at a multiple of {}", 1u128 << constant_mask.trailing_ones());
            }
            let bits: String = format!("constant_mask: {constant_mask}, constant: {constant}, invert: {}", field.place.inverted());
            let pieces: String = this.pieces(&field.place);
            this.constant("p::Place", format!("p::Place {{ name: {name:?}, expected: {expected:?}, conflict: {conflict:?}, pieces: {pieces}, {bits} }}"))
        })
    }

    pub(super) fn branch(&mut self, field: &Field) -> Option<String> {
        let Kind::Offset { width, unit, origin } = field.ty.kind else { return None };
        let place: String = self.place(field);
        Some(self.constant("&p::Branch", format!("&p::Branch {{ place: {place}, offset: p::Offset {{ width: {width}, unit: {unit}, origin: {origin} }} }}")))
    }

    pub(super) fn predicate(&mut self, conditions: &[String], operator: &str) -> Option<String> {
        (!conditions.is_empty())
            .then(|| self.function(format!("(b: u128) -> bool {{ {} }}", conditions.join(operator))))
    }

    pub(super) fn rules(&mut self, frame: &Frame) -> Option<String> {
        let rules: String =
            join(&frame.rules, "", |(holds, message)| format!("if !{holds} {{ return Some({message:?}); }}"));
        (!rules.is_empty()).then(|| self.function(format!("(b: u128) -> Option<&'static str> {{ {rules} None }}")))
    }

    pub(super) fn context(&mut self, field: &Field) -> Option<String> {
        field.given.as_deref().map(|given| self.small_number(given))
    }

    pub(super) fn small_number(&mut self, expression: &str) -> String {
        self.function(format!("(b: u128) -> u8 {{ ({expression} as i64).clamp(0, 254) as u8 }}"))
    }

    /// Statements that leave the used bits of `b` in `u`, or do `refuse`. Only the bits under `wanted` are kept.
    fn check_frame(&mut self, frame: &Frame, wanted: u128, refuse: &str) -> String {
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
                if is_partial(&field.ty) && field.place.mask & wanted != 0 {
                    let _ = write!(code, "u |= {};", spread(field, "m.used"));
                }
            }
        }
        let when: String = join(&frame.when, "", |holds| format!("if !{holds} {{ {refuse} }}"));
        format!("let mut u: u128 = {:#x}; {when} {code}", used & wanted)
    }

    /// `fn(value, context) -> Match`
    pub(super) fn checker(&mut self, ty: &Ty) -> String {
        self.remember("check", ty.id, |this| {
            let body: String = match &ty.kind {
                Kind::Union(alternatives) => {
                    let each = |(at, inner): (usize, &Ty)| format!("let m = {}(v, g); if !m.is_none() {{ return p::Match {{ used: m.used, case: {at} }}; }}", this.checker(inner));
                    join(alternatives.iter().enumerate().filter(|it| !matches!(it.1.kind, Kind::Input(_))), "", each) + "p::Match::NONE"
                }
                Kind::Layout { cases, .. } => {
                    let each = |(at, case): (usize, &Rc<Case>)| {
                        let (frame, given): (&Frame, u8) = (&case.frame, case.given);
                        let context: String = if given == ANY { String::new() } else { format!(" || (g != {given} && g != p::ANY)") };
                        let fields: String = this.check_frame(frame, u128::MAX, "break 'case;");
                        let fixed: String = format!("v & {:#x} != {:#x}", frame.fixed as u64, (frame.default & frame.fixed) as u64);
                        format!("'case: {{ if {fixed}{context} {{ break 'case; }} {fields} return p::Match {{ used: u as u64, case: {at} }}; }}")
                    };
                    format!("let b = v as u128; {} p::Match::NONE", join(cases.iter().enumerate().filter(|it| it.1.usage != CaseUsage::Input), "", each))
                }
                Kind::Custom { path, .. } => format!("p::CustomType::check::<{path}>(v)"),
                _ => format!("p::Match::leaf({})", validity(ty)),
            };
            // Builders call only the checkers of leaves and of layouts with constructors. Copying the rest into every caller
            // would double the build time.
            let is_folded: bool = !is_partial(ty) || matches!(&ty.kind, Kind::Layout { name, .. } if ty.accepts.contains(name));
            this.item(if is_folded { "#[inline] pub(super) fn" } else { "fn" }, "__f", format!("(v: u64, g: u8) -> p::Match {{ {body} }}"))
        })
    }

    /// `fn(word) -> length`
    pub(super) fn shape_checker(&mut self, shape: &Shape) -> String {
        let fields: String = self.check_frame(&shape.frame, !ones(8 * usize::from(shape.size)), "return 0;");
        self.item("fn", "__f", format!("(b: u128) -> u8 {{ let g = p::ANY; {fields} p::length(u, {}) }}", shape.size))
    }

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
            self.checker(ty)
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
            let put: String = format!("d.put(&{}, {}(&m{at}){why}?)?;", self.place(field), self.encoder(&field.ty));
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
                write!(code, "let g{at} = d.put(&{}, {}(&{operand})?)?;", self.place(field), self.encoder(&field.ty));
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

    /// Declarations, and then a condition that puts the operands `a0`, `a1`, … into the attempt `d` and checks their
    /// contexts. It leaves their own contexts in `g0`, `g1`, … where they matter, or where `keep_all` says so.
    pub(super) fn put_fields(&mut self, fields: &[&Field], keep_all: bool) -> (String, String) {
        let (mut variables, mut code, mut counts, mut contexts): (String, String, String, String) = Default::default();
        for (at, field) in fields.iter().enumerate() {
            let place: String = self.place(field);
            let put: String = format!("d.put(&{place}, a{at}, {}(a{at}))", self.encoder(&field.ty));
            let is_optional: bool = matches!(field.usage, Usage::Optional);
            let _ = if is_optional { write!(code, " && (d.skips(a{at}) || {put})") } else { write!(code, " && {put}") };
            let needed: Option<String> = self.context(field).filter(|_| !field.loose);
            if keep_all
                || needed.is_some()
                || fields.iter().any(|it| it.counts.as_ref().is_some_and(|counts| counts.0 == at))
            {
                let _ = write!(variables, "let mut g{at} = p::ANY;");
                let _ = write!(code, " && d.keep(&mut g{at})");
            }
            if let Some((argument, when)) = &field.counts {
                let is_wanted: String = format!("!p::is_given(a{at}) && {{ let b = d.draft.bits; {when} }}");
                let _ = write!(counts, " && (!({is_wanted}) || {{ let a{at} = &p::count(g{argument}); {put} }})");
            }
            if let Some(needed) = needed {
                let _ = write!(contexts, " && d.context(&{place}, a{at}, g{at}, {needed}(d.draft.bits))");
                if is_optional {
                    let check: String =
                        format!("{}({place}.get(d.draft.bits), {needed}(d.draft.bits))", self.checker(&field.ty));
                    let _ = write!(
                        contexts,
                        " && d.require(!{check}.is_none(), {:?})",
                        format!("`{}` must be given here", field.name)
                    );
                }
            }
        }
        (variables, code + &counts + &contexts)
    }

    /// `fn(&mut Attempt, operands…) -> bool`, which takes the arguments and then the methods' values.
    pub(super) fn shape_encoder(&mut self, shape: &Shape) -> String {
        self.remember("shape encoder", shape.id, |this| {
            let Frame { default, fixed, opcode, .. } = &shape.frame;
            let fields: Vec<&Field> =
                shape.frame.fields.iter().filter(|it| matches!(it.usage, Usage::Argument) || it.is_method()).collect();
            let parameters: String = join(0..fields.len(), "", |at| format!(", a{at}: &p::Operand"));
            let (variables, puts): (String, String) = this.put_fields(&fields, false);
            let pieces: String = this.pieces(opcode);
            let mut code: String = format!(
                "{variables} d.start({default:#x}, {fixed:#x}, {pieces}, {}, {}){puts}",
                opcode.inverted(),
                shape.size
            );
            if let Some(rules) = this.rules(&shape.frame) {
                let _ = write!(code, " && d.rules({rules})");
            }
            if let Some(holds) = this.predicate(&shape.frame.when, "&&") {
                let _ = write!(
                    code,
                    " && d.require({holds}(d.draft.bits), \"these operands and modifiers do not go together\")"
                );
            }
            let branches = fields.iter().enumerate().filter_map(|(at, field)| Some((at, this.branch(field)?)));
            code += &join(branches.enumerate(), "", |(slot, (at, branch))| {
                format!(" && {{ d.fixups[{slot}] = p::fixup(a{at}, {branch}); true }}")
            });
            this.function(format!("(d: &mut p::Attempt{parameters}) -> bool {{ {code} }}"))
        })
    }
}

fn first_fit(encoders: impl Iterator<Item = String>) -> String {
    let each = |encoder: String| {
        format!("match {encoder}(a) {{ Ok(v) => return Ok(v), Err(e) => why = p::first_reason(why, e) }}")
    };
    format!("let mut why = \"\"; {} Err(why)", join(encoders, "", each))
}
