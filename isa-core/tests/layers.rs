//! The modules of the runtime use only those that `lib.rs` lists above them.

use std::fs;
use std::path::Path;

fn source(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path.with_extension("rs")).unwrap(),
    }
}

#[test]
fn imports_point_one_way() {
    let root = source(Path::new("src/lib"));
    let declared =
        root.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'));
    let modules = Vec::from_iter(declared);
    assert!(modules.len() > 10);
    for (at, module) in modules.iter().enumerate() {
        let source = source(&Path::new("src").join(module));
        for line in source.lines().filter(|line| {
            !line.trim_start().starts_with("//") && !line.contains("$crate") && !line.contains("crate::{__")
        }) {
            for path in line.split("crate::").skip(1) {
                let used = path.split(|letter: char| !letter.is_alphabetic()).next().unwrap();
                assert!(modules[..=at].contains(&used), "`{module}` has `{}`", line.trim());
            }
        }
    }
}
