//! Writes a gfx900 code object with the kernel `saxpy` of `kernel.rs`.
//!
//! `cargo run -p isa-gfx9 --example saxpy_gfx9 -- OUT`

mod kernel;
#[cfg(test)]
mod tests;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: saxpy_gfx9 OUT")?;
    Ok(std::fs::write(path, kernel::saxpy()?)?)
}
