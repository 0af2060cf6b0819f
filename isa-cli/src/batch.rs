//! `--batch`: one line of JSON for each line of input.

use std::io::{self, Write};

use isa_core::listing::read_text;

use crate::files::Input;
use crate::report::Failure;

/// A line's answer: the keys and values of a JSON object.
pub type Answer = Vec<(&'static str, String)>;

/// Answers each line as soon as it is there, so that a program can converse with the command.
pub fn run(mut input: Input, mut answer: impl FnMut(&str) -> Result<Answer, String>) -> Result<(), Failure> {
    let (mut pending, mut out): (Vec<u8>, Vec<u8>) = (Vec::new(), Vec::new());
    let (mut failed, mut ended, mut is_start): (bool, bool, bool) = (false, false, true);
    while !ended {
        let searched: usize = pending.len();
        ended = input.read_available(&mut pending)?;
        if std::mem::take(&mut is_start)
            && matches!(pending[..], [0xfe | 0xff, ..] | [1..0x80, 0, ..] | [0, 1..0x80, ..])
        {
            input.read_rest(&mut pending)?;
            (pending, ended) = (read_text(&pending).into_owned().into_bytes(), true);
        }
        let last_break =
            || pending[searched..].iter().rposition(|&byte| byte == b'\n').map_or(0, |at| searched + at + 1);
        let whole: usize = if ended { pending.len() } else { last_break() };
        for line in String::from_utf8_lossy(&pending[..whole]).lines() {
            let answer: Result<Answer, String> = answer(line);
            failed |= answer.is_err();
            write_object(&answer.unwrap_or_else(|message| vec![("error", message)]), &mut out)?;
        }
        pending.drain(..whole);
        io::stdout().write_all(&out)?;
        out.clear();
    }
    if failed { Err(Failure::Reported) } else { Ok(()) }
}

fn write_object(answer: &Answer, out: &mut Vec<u8>) -> io::Result<()> {
    for (index, (key, value)) in answer.iter().enumerate() {
        write!(out, "{}\"{key}\":", if index == 0 { '{' } else { ',' })?;
        serde_json::to_writer(&mut *out, value)?;
    }
    out.write_all(b"}\n")
}
