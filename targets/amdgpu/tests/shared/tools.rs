//! Runs LLVM's tools. Their names end in `LLVM_SUFFIX`, or else in `-22`.

use std::process::{Command, Output};
use std::sync::atomic::{AtomicU32, Ordering};

/// A processor, and the features that choose its mode.
#[derive(Clone, Copy)]
pub struct Cpu(pub &'static str, pub &'static str);

impl Cpu {
    pub fn flags(self) -> [String; 3] {
        ["--triple=amdgcn-amd-amdhsa".into(), format!("--mcpu={}", self.0), format!("--mattr={}", self.1)]
    }
}

/// The path of a new file with these contents.
pub fn file(contents: impl AsRef<[u8]>) -> String {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    let directory = env!("CARGO_TARGET_TMPDIR");
    let number = NEXT.fetch_add(1, Ordering::Relaxed);
    let path = format!("{directory}/{}-{}-{number}", env!("CARGO_PKG_NAME"), env!("CARGO_CRATE_NAME"));
    std::fs::write(&path, contents).unwrap();
    path
}

/// The tool's exit code unless it crashed, its output and its messages.
pub fn run(tool: &str, arguments: impl IntoIterator<Item = String>) -> (Option<i32>, String, String) {
    let tool = format!("{tool}{}", std::env::var("LLVM_SUFFIX").unwrap_or("-22".into()));
    let Output { status, stdout, stderr } = Command::new(&tool)
        .args(arguments)
        .env("LLVM_DISABLE_SYMBOLIZATION", "1")
        .output()
        .unwrap_or_else(|error| panic!("cannot run {tool}: {error}"));
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    (status.code(), stdout, stderr)
}
