//! Writes a cubin with the kernel `saxpy` of `kernels.rs`.
//!
//! `cargo run -p isa-sm90 --example saxpy_sm90 -- OUT`

mod kernels;
#[cfg(test)]
mod tests;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: saxpy_sm90 OUT")?;
    Ok(std::fs::write(path, kernels::saxpy()?)?)
}
