//! The constants that operands and errors point to: groups, files, marks, places and custom types.

use quote::quote_spanned;

use super::{Bulk, Job, bytes, join};
use crate::lower::{self, Items, NameTable, Symbol};
use crate::model::{Field, File, Group, Kind, Mark, Place, Ty};

/// What stands for a custom type, whose path is the user's.
#[derive(Clone, Copy)]
pub(super) struct Custom {
    pub table: Symbol,
    pub check: Symbol,
    pub encode: Symbol,
}

fn names(NameTable { rows, strings }: &NameTable) -> String {
    format!("p::Names {{ rows: {}, strings: {strings:?} }}", bytes(rows))
}

pub(super) fn pieces(place: &Place) -> String {
    format!("&{:?}", place.pieces())
}

impl Bulk<'_> {
    pub(super) fn group_constant(&mut self, group: &Group) -> Symbol {
        let Group { id, name, .. } = group;
        let (members, by_code) = lower::group_names(group);
        let value = format!(
            "&p::Group {{ id: {id}, name: {name:?}, members: {}, by_code: {} }}",
            names(&members),
            bytes(&by_code)
        );
        self.constant("&p::Group", value)
    }

    pub(super) fn file_constant(&mut self, file: &File) -> Symbol {
        let File { id, name, prefix, other_prefixes, macro_name, numbered, align, range, .. } = file;
        let moved = file.names.iter().filter(|it| it.index != it.code);
        let value = format!(
            "&p::File {{ id: {id}, name: {name:?}, prefix: {prefix:?}, other_prefixes: &{other_prefixes:?}, \
             macro_name: {macro_name:?}, numbered: {numbered}, align: {align}, range: {range:?}, \
             names: {}, moved: &[{}] }}",
            names(&lower::register_names(file)),
            join(moved, ",", |it| format!("p::Moved {{ index: {}, code: {} }}", it.index, it.code)),
        );
        self.constant("&p::File", value)
    }

    pub(super) fn mark_constant(&mut self, mark: &Mark) -> Symbol {
        self.remember(Job::Mark, mark.shift.into(), |this| {
            let Mark { name, shift, width, text, is_hint, .. } = mark;
            let optional = |symbol: Option<Symbol>| symbol.map_or("None".into(), |it| format!("Some({it})"));
            let group = optional(mark.group.as_ref().map(|group| this.group(group)));
            let inner = optional(mark.inner.as_ref().map(|inner| this.mark_constant(inner)));
            let fields = format!(
                "name: {name:?}, shift: {shift}, width: {width}, group: {group}, text: {text:?}, inner: {inner}, \
                is_hint: {is_hint}"
            );
            this.constant("&p::Mark", format!("&p::Mark {{ {fields} }}"))
        })
    }

    pub fn place(&mut self, field: &Field) -> Symbol {
        self.remember(Job::Place, std::ptr::from_ref(field).addr(), |this| {
            let Field { name, conflict, place, .. } = field;
            let (constant_mask, constant) = place.constants();
            let bits = format!(
                "p::Bits {{ pieces: {}, constant_mask: {constant_mask}, constant: {constant}, invert: {} }}",
                pieces(place),
                place.inverted()
            );
            let expected = field.expected();
            this.constant(
                "&p::Place",
                format!("&p::Place {{ name: {name:?}, expected: {expected:?}, conflict: {conflict:?}, bits: {bits} }}"),
            )
        })
    }

    pub(super) fn branch_constant(&mut self, field: &Field) -> Option<Symbol> {
        let Kind::Offset { width, unit, origin } = field.ty.kind else { return None };
        let place = self.place(field);
        let offset = format!("p::Offset {{ width: {width}, unit: {unit}, origin: {origin} }}");
        Some(self.constant("&p::Branch", format!("&p::Branch {{ place: {place}, offset: {offset} }}")))
    }

    pub(super) fn custom_items(&mut self, ty: &Ty) -> Option<Custom> {
        let Kind::Custom { path, .. } = &ty.kind else { return None };
        if let Some(&known) = self.customs.get(path) {
            return Some(known);
        }
        let core = self.core;
        let written = &path.tokens;
        let p = quote_spanned!(path.span=> #core::__private);
        let custom = Custom {
            table: self.outer_item(|name| quote_spanned!(path.span=> const #name: &#p::CustomType = &#p::CustomType::of::<#written>();)),
            check: self.outer_item(|name| {
                quote_spanned!(path.span=> #[inline(always)] fn #name(__bits: u64) -> #p::Match { #p::CustomType::check::<#written>(__bits) })
            }),
            encode: self.outer_item(|name| {
                quote_spanned! {path.span=>
                    #[inline(always)]
                    fn #name(__operand: &#p::Operand) -> ::core::result::Result<#p::Packed, #p::Why> {
                        #p::CustomType::encode::<#written>(__operand)
                    }
                }
            }),
        };
        self.customs.insert(path.clone(), custom);
        Some(custom)
    }
}
