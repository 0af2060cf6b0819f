//! Runs code objects on the CPU, in the program that `EMULATE` names.

use std::process::Command;

use crate::tools;

/// An argument of a kernel.
pub enum Argument<'a> {
    /// Four bytes by value.
    Word(u32),
    /// A buffer that the kernel may change.
    Buffer(&'a mut [u32]),
}

/// Runs a kernel on one row of blocks.
pub fn run(object: &[u8], name: &str, [blocks, threads]: [u32; 2], arguments: &mut [Argument<'_>]) {
    let mut command = Command::new(std::env::var_os("EMULATE").expect("EMULATE names an emulator of AMD's chips"));
    command.args([&tools::file("kernel.co", object), name, "--grid", &blocks.to_string()]);
    command.args(["--block", &threads.to_string()]);
    let mut buffers = Vec::new();
    for argument in arguments {
        match argument {
            Argument::Word(word) => _ = command.arg(format!("u32:{word}")),
            Argument::Buffer(words) => {
                let path = tools::file("buffer.bin", Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes())));
                command.arg(format!("inout:{path}"));
                buffers.push((path, words));
            }
        }
    }
    tools::output(&mut command);
    for (path, words) in buffers {
        let bytes = std::fs::read(path).unwrap();
        words.iter_mut().zip(bytes.as_chunks().0).for_each(|(word, bytes)| *word = u32::from_le_bytes(*bytes));
    }
}

/// Runs the examples' saxpy on more elements than it has threads. It must leave the rest of `y` alone.
pub fn check_saxpy(object: &[u8]) {
    use Argument::{Buffer, Word};

    let floats = |value: fn(f32) -> f32| Vec::from_iter((0..640).map(|at: u16| value(at.into()).to_bits()));
    let mut x = floats(|at| at);
    let mut y = floats(|at| 7.0 - at);
    let mut arguments = [Word(600), Word(2.5_f32.to_bits()), Buffer(&mut x), Buffer(&mut y), Word(512)];
    run(object, "saxpy", [2, 256], &mut arguments);
    assert_eq!(y, floats(|at| if at < 600.0 { 1.5 * at + 7.0 } else { 7.0 - at }));
}
