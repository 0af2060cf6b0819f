//! Writes a cubin with the kernel `wgmma` of `kernels.rs`.
//!
//! `cargo run -p isa-sm90 --example wgmma -- OUT`

mod kernels;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: wgmma OUT")?;
    Ok(std::fs::write(path, kernels::wgmma()?)?)
}
