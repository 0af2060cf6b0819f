//! `--batch`: one line of JSON for each line of input.

use std::io::{self, Write};

use crate::files::{Input, NOT_TEXT};
use crate::report::Failure;

/// A line's answer: the keys and values of a JSON object.
pub type Answer = Vec<(&'static str, String)>;

/// Answers each line as soon as it is there, so that a program can converse with the command.
pub fn run(mut input: Input, mut answer: impl FnMut(&str) -> Result<Answer, String>) -> Result<(), Failure> {
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let mut pending = String::new();
    let mut out = Vec::new();
    let mut failed = false;
    let mut ended = false;
    while !ended {
        let mut bytes = Vec::new();
        ended = input.read_available(&mut bytes)?;
        let searched = pending.len();
        pending.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        // With that much room it takes every byte, and leaves U+FFFD for those that are not text.
        let _ = decoder.decode_to_string(&bytes, &mut pending, ended);
        let whole =
            if ended { pending.len() } else { pending[searched..].rfind('\n').map_or(0, |at| searched + at + 1) };
        for line in pending[..whole].lines() {
            let answer = if line.contains(char::REPLACEMENT_CHARACTER) { Err(NOT_TEXT.into()) } else { answer(line) };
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
