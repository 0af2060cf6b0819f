//! Runs other programs.

use std::process::{Command, Output};
use std::sync::atomic::{AtomicU32, Ordering};

/// What a program has done.
#[derive(Debug)]
pub struct Ran {
    /// Its exit code, unless it crashed.
    pub code: Option<i32>,
    /// Its standard output.
    pub output: String,
    /// Its standard error.
    pub messages: String,
}

/// The path of a new file with these contents. It lies beside the test's program, and stays for a look after a failure.
pub fn file(name: &str, contents: impl AsRef<[u8]>) -> String {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    let directory = std::env::current_exe().unwrap().with_extension("scratch");
    std::fs::create_dir_all(&directory).unwrap();
    let path = directory.join(format!("{}-{name}", NEXT.fetch_add(1, Ordering::Relaxed)));
    std::fs::write(&path, contents).unwrap();
    path.into_os_string().into_string().unwrap()
}

/// Runs a program, which must exist.
#[track_caller]
pub fn run(command: &mut Command) -> Ran {
    let Output { status, stdout, stderr } = command.output().unwrap_or_else(|error| {
        panic!("cannot run {:?}: {error}; docs/testing.md says where it is looked for", command.get_program())
    });
    let [output, messages] = [stdout, stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ran { code: status.code(), output, messages }
}

/// The output of a program that must succeed.
#[track_caller]
pub fn output(command: &mut Command) -> String {
    let Ran { code, output, messages } = run(command);
    assert!(code == Some(0), "{command:?} failed: {messages:.4000}");
    output
}

/// The output of a program that must succeed without a message.
#[track_caller]
pub fn quietly(command: &mut Command) -> String {
    let Ran { code, output, messages } = run(command);
    assert!(code == Some(0) && messages.is_empty(), "{command:?} complains: {messages:.4000}");
    output
}

/// One answer for each item, from a tool that refuses a whole batch, or crashes, for one of its items.
pub fn ask_each<I, O>(items: &[I], ask: &impl Fn(&[I]) -> Result<Vec<O>, String>) -> Vec<Result<O, String>> {
    if items.is_empty() {
        return Vec::new();
    }
    match (ask(items), items.len()) {
        (Ok(answers), len) if answers.len() == len => answers.into_iter().map(Ok).collect(),
        (answers, 1) => vec![Err(answers.err().unwrap_or_else(|| "another number of answers".into()))],
        (_, len) => items.chunks(len.div_ceil(4)).flat_map(|part| ask_each(part, ask)).collect(),
    }
}
