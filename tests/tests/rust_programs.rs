//! `isa dis --rust` for every form: the program is compiled against the target's crate alone, and must write the same
//! bytes. That is slow, so it runs on request: `cargo test --workspace --test rust_programs -- --ignored`.

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use isa_core::listing::rust_program;
use isa_core::{Instruction, Target};
use isa_harness::{LeftOut, assert_listed, assert_none, bytes_of, draw, form_names, hex, sample_count, tools};
use isa_tests::for_every_target;

/// No form is left out.
const WITHOUT_A_BUILDER: &[LeftOut] = &[];

for_every_target! {
    #[ignore = "compiles a program for each target"]
    every_builder_agrees_with_the_decoder,
}

/// The library that cargo has built of a crate for this test. A package of its own would build each a second time.
fn library(krate: &str) -> &'static Path {
    static ARTIFACTS: LazyLock<String> = LazyLock::new(|| {
        let arguments = ["test", "--workspace", "--test", "rust_programs", "--no-run", "--message-format=json"];
        tools::output(Command::new(env!("CARGO")).args(arguments))
    });
    let prefix = format!("lib{krate}-");
    let libraries = ARTIFACTS.split('"').filter(|it| it.ends_with(".rlib")).map(Path::new);
    let mut own = libraries.filter(|path| path.file_name().unwrap().to_string_lossy().starts_with(&prefix));
    own.next().expect("the tests depend on every target's crate")
}

fn compile_and_run(krate: &str, program: &str) -> Vec<u8> {
    let library = library(krate);
    let source = tools::file("builders.rs", program);
    let executable = tools::file("builders", "");
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "--crate-name=builders", &source, "-o", &executable]);
    rustc.arg(format!("--extern={krate}={}", library.display()));
    tools::output(rustc.arg(format!("-Ldependency={}", library.parent().unwrap().display())));
    let ran = Command::new(&executable).output().unwrap();
    assert!(ran.status.success(), "{source}: {}", String::from_utf8_lossy(&ran.stderr));
    ran.stdout
}

fn every_builder_agrees_with_the_decoder<T: Target>() {
    let drawn = draw(sample_count(1), |it: &Instruction<T>| it.to_rust().is_some());
    let unbuilt = form_names::<T>().zip(&drawn).filter(|(_, all)| all.is_empty());
    assert_listed::<T>(unbuilt.map(|(name, _)| name).collect(), WITHOUT_A_BUILDER);

    let instructions = drawn.concat();
    let code = bytes_of(&instructions);
    let program = rust_program::<T>(&code, T::Syntax::default());
    assert_eq!(program.matches("    push_to(code, ").count(), instructions.len());
    let written = compile_and_run(&T::PATH[0].replace('-', "_"), &program);
    let built = Instruction::<T>::decode_all(&written).map(|it| it.map(|(_, instruction)| instruction));
    let differing = instructions.iter().zip(built).filter(|(it, built)| *built != Ok(**it));
    assert_none(
        differing.map(|(it, built)| format!("{} gives {built:?}, not {}", it.to_rust().unwrap(), hex(&it.bytes()))),
    );
    assert_eq!(written.len(), code.len());
    println!("{}: {} builders", T::PATH[1], instructions.len());
}
