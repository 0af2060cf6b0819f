//! What makes the values of layouts that have constructors, and what takes them.

use std::fmt::Write;

use isa_tables::ANY;

use super::encoders::{Puts, defaulted};
use super::{Bulk, Job, bytes, join};
use crate::lower::{Items, Symbol};
use crate::model::{Accepted, Case, Kind, Layout, Ty, Usage, cases_of};

/// The placement of a type that no value has, so that every value is put together again for it.
const NO_PLACEMENT: u8 = u8::MAX;

impl<'m> Bulk<'m> {
    /// The layout that a type is one of, if that has constructors, and the type's placement.
    pub(super) fn placement(&self, ty: &Ty) -> Option<(&'m Layout, u8)> {
        let Kind::Layout { id, .. } = ty.kind else { return None };
        let layout = self.model.layout(id)?;
        Some((layout, if layout.moves { layout.placement_of.get(&ty.id).copied().unwrap_or(NO_PLACEMENT) } else { 0 }))
    }

    /// Its `Placements`, which [`targets`](Self::targets) declares.
    pub fn placements(&mut self, layout: &Layout) -> Symbol {
        self.remember(Job::Placements, layout.id as usize, Self::fresh)
    }

    pub(super) fn layout_constant(&mut self, layout: &Layout) -> Symbol {
        self.remember(Job::Layout, layout.id as usize, |this| {
            let Layout { id, name, .. } = layout;
            let placements = this.placements(layout);
            let parts = if layout.moves { format!("Some(|v| {placements}.parts(v))") } else { "None".into() };
            let write = format!("|v, f| {placements}.write(v, f)");
            let has_registers = layout.placements.iter().flat_map(cases_of).any(|case| {
                let mut kinds = case.frame.own_fields().flat_map(|field| field.ty.accepts.iter());
                kinds.any(|kind| {
                    matches!(kind, Accepted::Registers(..) | Accepted::RegisterList | Accepted::Declared(_))
                })
            });
            let rename =
                if has_registers { format!("|v, f| {placements}.rename(v, f)") } else { "|v, _| Some(v)".into() };
            this.constant(
                "&p::Layout",
                format!("&p::Layout {{ id: {id}, name: {name:?}, write: {write}, rename: {rename}, parts: {parts} }}"),
            )
        })
    }

    /// `fn(&[Operand]) -> Result<Packed, BuildError>`, which takes the operands with these names, if they are all.
    fn packer(&mut self, case: &Case, parts: &[&str], defaulted: u64) -> Symbol {
        let frame = &case.frame;
        let slot = |name: &str| parts.iter().position(|part| *part == name);
        let is_part = |field: &&crate::model::Field| {
            matches!(field.usage, Usage::Argument) || field.is_method() && slot(&field.name).is_some()
        };
        let fields = Vec::from_iter(frame.fields.iter().filter(is_part));
        let order = Vec::from_iter(fields.iter().filter_map(|field| Some(slot(&field.name)? as u8)));
        let Puts { variables, mut steps } = self.put_fields(&fields, true);
        for (at, name) in parts.iter().enumerate().filter(|(at, _)| !order.contains(&(*at as u8))) {
            let _ =
                write!(steps, " && d.require(!p::is_present(&a[{at}]), {:?})", format!("there is no `{name}` here"));
        }
        let inherits = frame.arguments().enumerate().filter(|(_, field)| field.given.is_none() && case.context == ANY);
        let context = join(inherits, "", |(at, _)| format!(".min(g{at})"));
        self.function(format!(
            "(a: &[p::Operand]) -> Result<p::Packed, p::BuildError> {{
                {variables} let d = &mut p::Attempt::part(a, {}, {:#x}, {:#x});
                let ok = true{steps};
                d.finish_part(ok, {defaulted:#x}, {}u8{context})
            }}",
            bytes(&order),
            frame.default,
            frame.fixed,
            case.context,
        ))
    }

    /// `fn(&[Operand]) -> Operand`, which takes a constructor's arguments.
    pub fn constructor(&mut self, layout: &Layout, case: &Case, number: u8) -> Symbol {
        let body = if layout.moves {
            format!(
                "let mut parts = p::NO_PARTS; parts[..a.len()].copy_from_slice(a); {}({number}, &parts)",
                self.assembler(layout)
            )
        } else {
            let arguments = Vec::from_iter(case.frame.arguments().map(|field| &*field.name));
            let packer = self.packer(case, &arguments, defaulted(&case.frame));
            format!("p::composite({}, {number}, 0, {packer}(a))", self.layout_constant(layout))
        };
        self.function(format!("(a: &[p::Operand]) -> p::Operand {{ {body} }}"))
    }

    /// `fn(case, &Parts) -> Operand`, which takes the first placement that holds the parts.
    pub fn assembler(&mut self, layout: &Layout) -> Symbol {
        self.remember(Job::Construct, layout.id as usize, |this| {
            let table = this.layout_constant(layout);
            let each = join(layout.placements.iter().enumerate(), "", |(placement, ty)| {
                let placer = this.placer(layout, ty);
                format!("if let Some(made) = {placer}(case, a) {{ last = p::composite({table}, case, {placement}, made); if made.is_ok() {{ return last; }} }}")
            });
            this.item("#[inline] pub(super) fn", format!("(case: u8, a: &p::Parts) -> p::Operand {{ let mut last = p::Operand::__ABSENT; {each} last }}"))
        })
    }

    /// `fn(case, &Parts) -> Option<Result<Packed, BuildError>>`. The parts that are not given stay unknown.
    fn placer(&mut self, layout: &Layout, ty: &Ty) -> Symbol {
        let constructors = cases_of(ty).iter().filter_map(|case| Some((case, case.constructor()?.1)));
        let arms = join(constructors, "", |(case, number)| {
            format!("{number} => Some({}(a)),", self.packer(case, &layout.parts(number), 0))
        });
        let tail = format!(
            "(case: u8, a: &p::Parts) -> Option<Result<p::Packed, p::BuildError>> {{ match case {{ {arms} _ => None }} }}"
        );
        self.item("#[inline] fn", tail)
    }

    /// The start of a type's encoder. A constructor knows neither the target nor the final values, so its result is
    /// checked here.
    pub(super) fn composite(&mut self, ty: &Ty) -> Option<String> {
        let (layout, placement) = self.placement(ty).filter(|_| ty.has_constructors())?;
        let refusal = "Err(\"the target does not have this value, or its parts do not go together\")";
        let mut value = "let mut v = c.packed;".to_owned();
        if layout.moves {
            let placer = self.placer(layout, ty);
            let placements = self.placements(layout);
            let defaults = cases_of(ty)
                .iter()
                .filter_map(|case| Some(format!("{} => {:#x},", case.constructor()?.1, defaulted(&case.frame))));
            let _ = write!(
                value,
                "if c.placement != {placement} {{
                    let Some(Ok(moved)) = {placer}(c.case, &{placements}.parts(c)) else {{ return {refusal} }};
                    v = moved;
                }}
                v.known |= match c.case {{ {} _ => 0 }};",
                String::from_iter(defaults),
            );
        }
        let rules = cases_of(ty).iter().enumerate().filter_map(|(at, case)| {
            Some(format!("{at} => {}(v.bits as u128).map_or(Ok(v), Err),", self.rules(&case.frame, None)?))
        });
        let rules = String::from_iter(rules);
        Some(format!(
            "if let Some(c) = a.__as_composite({}) {{
                {value} return match {}(v.bits, v.context).case {{ p::Match::NO_CASE => {refusal}, {rules} _ => Ok(v) }};
            }}",
            layout.id,
            self.folding_checker(ty),
        ))
    }
}
