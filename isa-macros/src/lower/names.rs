//! The rows of a group's members, and of a file's named registers.

use isa_tables::NameCells;
use isa_tables::write::Write;

use crate::model::{File, Group};

/// What `isa_tables::Names` has.
#[derive(Default)]
pub struct NameTable {
    pub rows: Vec<u8>,
    pub strings: String,
}

/// The first eight bytes of a text as a word, and the mask of those that it has.
pub(super) fn head(text: &str) -> [u64; 2] {
    text.bytes().take(8).rev().fold([0, 0], |[word, mask], byte| [word << 8 | u64::from(byte), mask << 8 | 0xff])
}

/// A member or a named register.
struct Named<'n> {
    identifier: &'n str,
    spellings: &'n [String],
    code: u32,
    context: u8,
    is_constant: bool,
}

/// The spellings that are only read come last.
fn table(all: Vec<Named<'_>>) -> NameTable {
    let printed = all.iter().map(|it| (it, &it.spellings[0]));
    let read = all.iter().flat_map(|it| it.spellings[1..].iter().map(move |text| (it, text)));
    let mut table = NameTable::default();
    for (it, text) in printed.chain(read) {
        let cells = NameCells {
            head: head(text)[0],
            code: it.code,
            context: it.context,
            is_constant: it.is_constant,
            start: table.strings.len() as u32,
            spelling_len: text.len() as u16,
            identifier_len: it.identifier.len() as u16,
        };
        cells.write(&mut table.rows);
        table.strings.extend([text, it.identifier]);
    }
    table
}

/// The members, and `Group::by_code`.
pub fn group_names(group: &Group) -> (NameTable, Vec<u8>) {
    const SMALL_CODES: u32 = 512;
    let mut by_code =
        vec![0; group.members.iter().map(|it| it.code.min(SMALL_CODES - 1) + 1).max().unwrap_or(0) as usize];
    for (at, member) in (0..=u8::MAX).zip(&group.members).rev() {
        if let Some(first) = by_code.get_mut(member.code as usize) {
            *first = at;
        }
    }
    let members = group.members.iter().map(|it| Named {
        identifier: &it.name,
        spellings: &it.spellings,
        code: it.code,
        context: it.context,
        is_constant: false,
    });
    (table(members.collect()), by_code)
}

pub fn register_names(file: &File) -> NameTable {
    let names = file.names.iter().map(|it| Named {
        identifier: &it.name,
        spellings: &it.spellings,
        code: it.index.into(),
        context: it.count,
        is_constant: it.is_constant,
    });
    table(names.collect())
}
