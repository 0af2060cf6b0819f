//! Accounting for every bit of a frame.

use proc_macro2::Span;
use syn::Ident;

use super::frame::{Owner, Scoped};
use super::value::Scope;
use super::{Frame, Kind, Resolver, Usage, ones, overlap, ranges};
use crate::ast::{ItemKind, Term};

impl<'a> Resolver<'a, '_> {
    pub(super) fn account(
        &mut self,
        frame: &mut Frame,
        items: &[Scoped<'a>],
        vacated: u128,
        owner: Owner,
    ) -> Option<()> {
        let mut claims: Vec<(u128, String, Span)> =
            frame.own_fields().map(|it| (it.place.mask, format!("`{}`", it.name), it.span)).collect();
        let mut rest_is_ignored = None;
        for field in frame.fields.iter().filter(|field| !matches!(field.usage, Usage::View)) {
            frame.default |=
                field.default.and_then(|value| field.place.put(value, !field.place.constants().0)).map_or(0, |it| it.1);
        }
        for (item, scope) in items {
            let (bits, what) = match &item.kind {
                ItemKind::Number(bits, _) => (bits, "a fixed value"),
                ItemKind::Opcode(bits) => (bits, "the opcode"),
                ItemKind::Unused { bits: Some(bits), ignored } => {
                    (bits, if *ignored { "ignored bits" } else { "reserved bits" })
                }
                ItemKind::Shared(bits, _) => (bits, ""),
                ItemKind::Unused { ignored, .. } => {
                    rest_is_ignored = Some(*ignored);
                    continue;
                }
                _ => continue,
            };
            let place = self.place(bits, scope)?;
            match &item.kind {
                ItemKind::Shared(_, message) => {
                    frame.shared |= place.mask;
                    frame.shared_ends |= 1 << (128 - place.mask.leading_zeros()).div_ceil(8);
                    frame
                        .fields
                        .iter_mut()
                        .filter(|it| it.place.mask & place.mask != 0)
                        .for_each(|it| it.conflict = message.clone());
                    continue;
                }
                ItemKind::Number(_, term) => {
                    let value = self.integer(term, scope)?;
                    match place.put(value as u64, u64::MAX).filter(|_| value >> place.width().min(64) == 0) {
                        Some((mask, bits)) => frame.default = frame.default & !mask | bits,
                        None => self.errors.add(
                            term.span,
                            format!("{value:#x} does not fit in {} bits; widen the range", place.width()),
                        ),
                    }
                }
                ItemKind::Opcode(_) if place.width() > 16 || !owner.is_instruction || frame.opcode.width() > 0 => {
                    self.errors.add(item.span, "a format has one opcode, of at most 16 bits, and a layout has none");
                }
                ItemKind::Opcode(_) => frame.opcode = place.clone(),
                _ => {}
            }
            frame.fixed |= if what == "ignored bits" { 0 } else { place.mask };
            claims.push((place.mask, what.into(), item.span));
        }
        let inside = ones(owner.width);
        let mut claimed = 0;
        let mut is_sound = true;
        for (at, (mask, what, span)) in claims.iter().enumerate() {
            if let Some((other, name, _)) = claims[..at].iter().find(|other| other.0 & mask & !frame.shared != 0) {
                is_sound = false;
                self.errors.add(
                    *span,
                    format!(
                        "{what} and {name} overlap at bits {}; move one, or declare those bits `shared`",
                        ranges(other & mask & !frame.shared)
                    ),
                );
            }
            let outside = mask & !inside & !if owner.is_instruction { frame.shared } else { 0 };
            if outside != 0 {
                is_sound = false;
                self.errors.add(
                    *span,
                    format!(
                        "{what} reaches past the last of {} bits, to {}; make the size larger",
                        owner.width,
                        ranges(outside)
                    ),
                );
            }
            claimed |= mask;
        }
        let rest = inside & !claimed;
        if is_sound && rest_is_ignored.is_none() && rest & !vacated != 0 {
            let message = format!(
                "nothing accounts for bits {}; if they must be zero, mark them `reserved`",
                ranges(rest & !vacated)
            );
            self.errors.add(owner.span, message);
        }
        frame.fixed |= if rest_is_ignored == Some(true) { 0 } else { rest };
        for (item, scope) in items {
            if let ItemKind::Fix(name, term) = &item.kind {
                self.fix(frame, name, term, scope)?;
            }
        }
        for field in frame.own_fields().filter(|field| field.place.mask & frame.shared != 0 && field.is_method()) {
            let is_leaf = !matches!(field.ty.kind, Kind::Layout { .. } | Kind::Union(_) | Kind::Custom { .. });
            let own = field.default.filter(|_| is_leaf).and_then(|default| field.place.put(default, u64::MAX));
            if own.is_some_and(|(mask, bits)| (frame.default ^ bits) & mask & !frame.fixed != 0) {
                self.errors.add(field.span, format!("`{}` shares bits with a field whose default differs", field.name));
            }
        }
        Some(())
    }

    fn fix(&mut self, frame: &mut Frame, name: &Ident, term: &Term, scope: &Scope) -> Option<()> {
        let Some(field) = frame.fields.iter_mut().find(|field| *name == field.name) else {
            return if frame.lacks(&name.to_string()) {
                Some(())
            } else {
                self.error(name.span(), frame.no_such_field(&name.to_string()))
            };
        };
        let (mask, value) = self.stored(term, &field.name, &field.ty, &field.place, scope)?;
        let Some((mask, bits)) = field.place.put(value, mask).filter(|_| overlap::holds(&field.ty, value)) else {
            return self.error(term.span, format!("`{name}` cannot hold this: it {}", field.expected()));
        };
        (field.usage, field.default, field.conflict) =
            (Usage::Fixed, Some(value), format!("`{name}` has only one value in this instruction"));
        frame.fixed |= mask;
        frame.default = frame.default & !mask | bits;
        Some(())
    }
}
