//! `isa dis --rust` for every form: the program is compiled against the target's crate alone, and must write the same
//! bytes. It takes a few minutes, so it runs on request: `cargo test -p isa-tests --test rust_programs -- --ignored`.

use std::path::Path;
use std::process::Command;

use isa_core::listing::rust_program;
use isa_core::{Instruction, Target};
use isa_tests::{Random, for_every_target, has_text};

for_every_target! {
    #[ignore = "compiles a program for each target"]
    every_builder_agrees_with_the_decoder,
}

fn every_builder_agrees_with_the_decoder<T: Target>() {
    let mut random = Random::seeded();
    let with_text = |form| (0..200).filter_map(|_| Instruction::<T>::sample(form, || random.bits())).find(has_text);
    let instructions: Vec<_> = (0..Instruction::<T>::form_count()).filter_map(with_text).collect();
    // One of gfx9's scalar memory formats has no text of its own, and builders never choose it.
    assert!(instructions.len() * 100 > Instruction::<T>::form_count() * 90, "only {} forms", instructions.len());
    let code: Vec<u8> = instructions.iter().flat_map(|it| it.bytes().to_vec()).collect();
    let program = rust_program::<T>(&code, T::Syntax::default());
    assert!(!program.contains("push_bytes"));

    let [krate, name] = T::PATH;
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("rust-programs");
    let short = &krate["isa_".len()..];
    let package = scratch.join(name);
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let dependency = format!("isa-{short} = {{ path = {:?} }}", root.join("targets").join(short));
    let manifest = format!(
        "[package]\nname = \"{}\"\nedition = \"2024\"\n[dependencies]\n{dependency}\n[profile.dev]\ndebug = false\n[workspace]\n",
        name.to_lowercase()
    );
    std::fs::create_dir_all(package.join("src")).unwrap();
    std::fs::write(package.join("Cargo.toml"), manifest).unwrap();
    std::fs::copy(root.join("Cargo.lock"), package.join("Cargo.lock")).unwrap();
    std::fs::write(package.join("src/main.rs"), program).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    let run = cargo
        .args(["run", "--quiet", "--offline"])
        .current_dir(&package)
        .env("CARGO_TARGET_DIR", scratch.join("target"));
    let output = run.env("CARGO_INCREMENTAL", "0").output().unwrap();
    assert!(output.status.success(), "{:.4000}", String::from_utf8_lossy(&output.stderr));
    assert!(output.stdout == code, "the program in {} writes other bytes", package.display());
}
