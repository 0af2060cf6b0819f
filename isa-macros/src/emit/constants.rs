//! The constants that operands and errors point to: groups, files, marks and places.

use std::rc::Rc;

use super::cells::{Cells, cells};
use super::{Emitter, bytes, join};
use crate::model::{Field, File, Group, Kind, MarkBits, Place};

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

/// A member or a named register.
struct Named<'n> {
    identifier: &'n str,
    spellings: &'n [String],
    code: u32,
    given: u8,
    is_constant: bool,
}

/// A `Names`, with the spellings that are only read last.
fn names(all: Vec<Named<'_>>) -> String {
    let spellings: Vec<String> = all.iter().flat_map(|it| it.spellings).map(|it| squashed(it)).collect();
    let printed = all.iter().map(|it| (it, &it.spellings[0]));
    let read = all.iter().flat_map(|it| it.spellings[1..].iter().map(move |text| (it, text)));
    let (mut rows, mut strings): (Cells, String) = Default::default();
    for (it, text) in printed.chain(read) {
        let head: u64 = text.bytes().take(8).rev().fold(0, |word, byte| word << 8 | u64::from(byte));
        let flags: u8 = u8::from(is_continued(text, &spellings)) | u8::from(it.is_constant) << 1;
        rows.extend(cells![
            head,
            it.code,
            it.given,
            flags,
            strings.len() as u32,
            text.len() as u16,
            it.identifier.len() as u16
        ]);
        strings = strings + text + it.identifier;
    }
    format!("p::Names({}, {strings:?})", bytes(&rows))
}

impl Emitter<'_> {
    pub(super) fn group(&mut self, group: &Rc<Group>) -> String {
        self.remember("group", Rc::as_ptr(group).addr(), |this| {
            let members = group.members.iter().map(|it| Named {
                identifier: &it.name,
                spellings: &it.spellings,
                code: it.code,
                given: it.given,
                is_constant: false,
            });
            let codes: u32 = group.members.iter().map(|it| it.code.min(511) + 1).max().unwrap_or(0);
            let mut by_code: Vec<u8> = vec![0; codes as usize];
            for (at, member) in group.members.iter().enumerate().take(256).rev().filter(|it| it.1.code < codes) {
                by_code[member.code as usize] = at as u8;
            }
            this.group_of(group.id, &group.name, names(members.collect()), &by_code)
        })
    }

    pub(super) fn identity(&mut self, id: u32, name: &str) -> String {
        self.group_of(id, name, names(Vec::new()), &[])
    }

    fn group_of(&mut self, id: u32, name: &str, members: String, by_code: &[u8]) -> String {
        let by_code: String = bytes(by_code);
        self.constant(
            "&p::Group",
            format!("&p::Group {{ id: {id}, name: {name:?}, members: {members}, by_code: {by_code} }}"),
        )
    }

    pub(super) fn file(&mut self, file: &Rc<File>) -> String {
        self.remember("file", Rc::as_ptr(file).addr(), |this| {
            let named = file.names.iter().map(|it| Named {
                identifier: &it.name, spellings: &it.spellings, code: it.index.into(), given: it.count, is_constant: it.is_constant,
            });
            let File { id, name, prefix, macro_name, numbered, align, range, .. } = &**file;
            let fields: String = format!("id: {id}, name: {name:?}, prefix: {prefix:?}, macro_name: {macro_name:?}, numbered: {numbered}, align: {align}");
            this.constant("&p::File", format!("&p::File {{ {fields}, range: {range:?}, names: {} }}", names(named.collect())))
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

    pub(super) fn pieces(place: &Place) -> String {
        format!("&[{}]", join(place.pieces(), ",", |(low, width, at)| format!("[{low}, {width}, {at}]")))
    }

    pub(super) fn place(&mut self, field: &Field) -> String {
        self.remember("place", std::ptr::from_ref(field).addr(), |this| {
            let ((constant_mask, constant), Field { name, conflict, .. }): ((u64, u64), &Field) =
                (field.place.constants(), field);
            let (expected, pieces, invert): (String, String, u64) =
                (field.expected(), Self::pieces(&field.place), field.place.inverted());
            let bits: String = format!(
                "p::Bits {{ pieces: {pieces}, constant_mask: {constant_mask}, constant: {constant}, invert: {invert} }}"
            );
            this.constant(
                "&p::Place",
                format!("&p::Place {{ name: {name:?}, expected: {expected:?}, conflict: {conflict:?}, bits: {bits} }}"),
            )
        })
    }

    pub(super) fn branch(&mut self, field: &Field) -> Option<String> {
        let Kind::Offset { width, unit, origin } = field.ty.kind else { return None };
        let place: String = self.place(field);
        Some(self.constant("&p::Branch", format!("&p::Branch {{ place: {place}, offset: p::Offset {{ width: {width}, unit: {unit}, origin: {origin} }} }}")))
    }
}
