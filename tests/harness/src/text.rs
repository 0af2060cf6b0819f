//! Hex, tables and the lines of tools.

/// Bytes as hex, in memory order.
pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The bytes that [`hex`] writes so.
#[track_caller]
pub fn unhex(text: &str) -> Vec<u8> {
    isa_core::listing::read_hex(text, 1).expect(text)
}

/// The rows of a table that `keep` takes. It fails if there are none. Tabs separate columns, and `#` starts a comment.
#[track_caller]
pub fn rows<const N: usize>(table: &str, keep: impl Fn(&[&str; N]) -> bool) -> Vec<[&str; N]> {
    let lines = table.lines().filter(|line| !line.starts_with('#'));
    let all = lines.map(|line| Vec::from_iter(line.split('\t')).try_into().expect("a row has every column"));
    let rows = Vec::from_iter(all.filter(keep));
    assert!(!rows.is_empty(), "the table has no such row");
    rows
}

/// The words of a text, with one blank between them.
pub fn collapse_blanks(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// The same text, too long for the parser's shortcuts, so that it walks the templates.
pub fn without_shortcuts(text: &str) -> String {
    format!("{:256}{text}", "")
}
