//! `isa asm`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use annotate_snippets::Level;
use isa_core::Target;
use isa_core::listing::{Assembler, Assembly, MAX_ERRORS};

use crate::arguments::Selection;
use crate::batch;
use crate::files::{self, Input};
use crate::report::{self, Failure, Source};
use crate::targets::Targets;

/// A longer line is not tried on other targets, which would happen again for each of its errors.
const MAX_HINTED: usize = 1024;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub selection: Selection,
    /// The source [default: standard input]
    file: Option<PathBuf>,
    /// Write raw bytes to this file, or with `-` to standard output, and print no listing
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Assemble each line on its own, and answer it with a line of JSON
    #[arg(long, conflicts_with = "output")]
    batch: bool,
}

pub fn run<T: Target>(options: &Options, syntax: T::Syntax, targets: &Targets) -> Result<(), Failure> {
    let assembler = Assembler::<T>::new().syntax(syntax);
    let mut input = Input::open(options.file.as_deref())?;
    if options.batch {
        return run_batch(input, assembler);
    }
    if let Some(output) = &options.output {
        input.protect_from(output)?;
    }
    let text = input.read_text()?;
    let assembly = assemble(assembler, &Source { name: &input.name, text: &text }, targets)?;
    match &options.output {
        Some(path) => files::write(path, assembly.bytes()),
        None => Ok(list(assembler, &assembly, &text)?),
    }
}

/// Assembles a source, and shows its errors and warnings.
pub fn assemble<T: Target>(
    assembler: Assembler<T>,
    source: &Source<'_>,
    targets: &Targets,
) -> Result<Assembly, Failure> {
    let errors = match assembler.assemble(source.text) {
        Ok(assembly) => {
            assembly.warnings().iter().for_each(|warning| source.show(Level::WARNING, warning, None));
            return Ok(assembly);
        }
        Err(errors) => errors,
    };
    let mut lines = source.text.lines().zip(1..).peekable();
    for error in &errors {
        while lines.next_if(|&(_, number)| number < error.line()).is_some() {}
        // A line that is fine on its own, such as a second definition of a label, is no sign of another target.
        let line = lines
            .peek()
            .map(|line| line.0)
            .filter(|line| line.len() <= MAX_HINTED && assembler.assemble(line).is_err());
        let others = line.map(|line| targets.accepting(line)).unwrap_or_default();
        let help = (!others.is_empty()).then(|| format!("this line assembles with {}", others.join(" or ")));
        source.show(Level::ERROR, error, help.as_deref());
    }
    Err(match errors.len() {
        1 => Failure::Reported,
        MAX_ERRORS => Failure::Input(format!("stopped after {MAX_ERRORS} errors")),
        count => Failure::Input(format!("{count} errors")),
    })
}

fn hex(bytes: &[u8]) -> String {
    bytes
        .iter()
        .flat_map(|byte| [byte >> 4, byte & 15])
        .filter_map(|digit| char::from_digit(digit.into(), 16))
        .collect()
}

/// Prints each statement, with its offset and its bytes in a comment.
fn list<T: Target>(assembler: Assembler<T>, assembly: &Assembly, source: &str) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let (open, close) = assembler.line_comment().map_or(("/*", " */"), |start| (start, ""));
    for (text, code) in assembler.list(assembly, source) {
        let text = report::escaped(&text.split_whitespace().collect::<Vec<&str>>().join(" "));
        if code.is_empty() {
            writeln!(out, "{text}")?;
        } else {
            writeln!(out, "    {text:<59} {open} {:06x}: {}{close}", code.start, hex(&assembly.bytes()[code.clone()]))?;
        }
    }
    out.flush()
}

fn run_batch<T: Target>(input: Input, assembler: Assembler<T>) -> Result<(), Failure> {
    let mut warned: Vec<String> = Vec::new();
    batch::run(input, |line| {
        let assembly = assembler.assemble(line).map_err(|errors| errors[0].message().to_owned())?;
        if assembly.statements().filter(|(_, code)| !code.is_empty()).count() != 1 {
            return Err("expected one instruction, or one line of raw data".into());
        }
        for warning in assembly.warnings() {
            if warned.iter().all(|known| known != warning.message()) {
                report::say("warning", warning.message());
                warned.push(warning.message().into());
            }
        }
        Ok(vec![("hex", hex(assembly.bytes()))])
    })
}
