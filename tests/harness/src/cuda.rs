//! NVIDIA's tools, from the directory `CUDA_BIN`, or else from `PATH`.

use std::path::Path;
use std::process::Command;

use crate::{collapse_blanks, tools};

/// The command for a tool.
pub fn tool(name: &str) -> Command {
    Command::new(Path::new(&std::env::var_os("CUDA_BIN").unwrap_or_default()).join(name))
}

/// What a tool says of a file. It must succeed without a warning.
#[track_caller]
pub fn run(name: &str, options: &[&str], file: &str) -> String {
    let ran = tools::run(tool(name).args(options).arg(file));
    let is_quiet = ran.messages.lines().all(|line| line.starts_with("ptxas info"));
    assert!(ran.code == Some(0) && is_quiet, "{name} {file}: {:.4000}", ran.messages);
    ran.output
}

/// The address and the text of a listing's line.
pub fn listed(line: &str) -> Option<(usize, String)> {
    let (address, rest) = line.trim_start().strip_prefix("/*")?.split_once("*/")?;
    Some((usize::from_str_radix(address, 16).ok()?, collapse_blanks(rest.split_once(';')?.0)))
}

/// The words in a listing's comments.
pub fn listed_bytes(listing: &str) -> Vec<u8> {
    let halves = listing.lines().filter_map(|line| line.rsplit_once("/* 0x")?.1.split(' ').next());
    halves.flat_map(|half| u64::from_str_radix(half, 16).unwrap().to_le_bytes()).collect()
}
