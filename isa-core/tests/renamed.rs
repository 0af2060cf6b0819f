//! The macro works under any name that `Cargo.toml` gives this crate.

use std::fs;
use std::path::Path;
use std::process::Command;

const PROGRAM: &str = r#"
machine::part! { steps { Step { 1 => step } } }
machine::isa! {
    include steps;
    target Toy = "toy";
    register Reg "r" 0..8 macro r;
    format Step: 8 { 0..5 => opcode, 5..8 => reg: Reg, rule (reg != 7) "not r7"; syntax "{mnemonic} {reg}"; }
}
fn main() { print!("{}", step(r![3]).build::<Toy>().unwrap()) }
"#;

#[test]
fn under_another_name() {
    let core = env!("CARGO_MANIFEST_DIR");
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("renamed");
    let dependency = format!("machine = {{ package = 'isa-core', path = {core:?} }}");
    fs::create_dir_all(root.join("src")).unwrap();
    fs::write(
        root.join("Cargo.toml"),
        format!("package.name = 'user'\npackage.edition = '2021'\n[workspace]\n[dependencies]\n{dependency}"),
    )
    .unwrap();
    fs::copy(Path::new(core).join("../Cargo.lock"), root.join("Cargo.lock")).unwrap();
    fs::write(root.join("src/main.rs"), PROGRAM).unwrap();
    let output = Command::new(env!("CARGO")).args(["run", "--quiet", "--offline"]).current_dir(root).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "step r3", "{}", String::from_utf8_lossy(&output.stderr));
}
