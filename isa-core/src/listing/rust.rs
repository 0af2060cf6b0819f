//! From bytes to a Rust program that builds them.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::disassemble::first;
use crate::declared::Target;

/// The compiler is far quicker on many short functions than on one long one.
const LINES_PER_PART: usize = 100;

/// A `main.rs` that builds `code` through the typed builders, and writes it to standard output.
///
/// It depends on the target's crate alone. What builders cannot make is pushed as bytes.
pub fn rust_program<T: Target>(mut code: &[u8], syntax: T::Syntax) -> String {
    let mut lines = Vec::new();
    while !code.is_empty() {
        let (decoded, len) = first::<T>(code);
        let instruction = decoded.map(|(instruction, _)| instruction);
        lines.push(match instruction.and_then(|instruction| instruction.to_rust()) {
            Some(builder) => format!("    push_to(code, {builder})?;\n"),
            None => {
                let bytes: Vec<String> = code[..len].iter().map(|byte| format!("{byte:#04x}")).collect();
                let note = instruction.map(|it| format!(" // {}", it.display().syntax(syntax))).unwrap_or_default();
                format!("    code.push_bytes(&[{}]);{note}\n", bytes.join(", "))
            }
        });
        code = &code[len..];
    }
    let [krate, target] = T::PATH;
    let parts = lines.chunks(LINES_PER_PART).enumerate();
    let calls: String = parts.clone().map(|(index, _)| format!("    part_{index}(code)?;\n")).collect();
    let mut program = format!(
        "use std::io::Write as _;

use {}::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {{
    let mut code: Code<{target}> = Code::new();
    build_all(&mut code)?;
    std::io::stdout().write_all(code.finish()?.bytes())?;
    Ok(())
}}

/// `Code::push` is inlined, for speed. One copy for each kind of builder keeps a long program quick to compile.
#[inline(never)]
fn push_to(code: &mut Code<{target}>, instruction: impl Build<{target}>) -> Result<(), BuildError> {{
    code.push(instruction).map(drop)
}}
",
        krate.replace('-', "_")
    );
    let function = |name: &str, body: &str| {
        format!("\nfn {name}(code: &mut Code<{target}>) -> Result<(), BuildError> {{\n{body}    Ok(())\n}}\n")
    };
    if lines.len() <= LINES_PER_PART {
        return program + &function("build_all", &lines.concat());
    }
    program += &function("build_all", &calls);
    program.extend(parts.map(|(index, part)| function(&format!("part_{index}"), &part.concat())));
    program
}
