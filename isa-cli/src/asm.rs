//! `isa asm`.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use annotate_snippets::Level;
use isa_core::listing::{self, Assembler, Assembly, Diagnostic, MAX_ERRORS};
use isa_core::{Named, Target};
use isa_kernel::Emit;

use crate::arguments::Selection;
use crate::files::{self, Input};
use crate::findings::{Promises, Reporter};
use crate::includes::Includes;
use crate::objects::{Objects, Style};
use crate::report::{self, Failure, Source};
use crate::targets::Targets;
use crate::{batch, progress};

/// A longer line is not tried on other targets, which would happen again for each of its errors.
const MAX_HINTED: usize = 1024;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub selection: Selection,
    /// The source [default: standard input]
    file: Option<PathBuf>,
    /// Write to this file, or with `-` to standard output, and print no listing
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// What to write
    #[arg(long, value_enum, default_value = "raw", requires_ifs = [("object", "output"), ("relocatable", "output")])]
    pub emit: Kind,
    /// Also place the waits, nops, control codes or SWSB that `check` would miss
    #[arg(long, conflicts_with = "batch")]
    pub fix: bool,
    #[command(flatten)]
    promises: Promises,
    #[command(flatten)]
    includes: Includes,
    /// Assemble each line on its own, and answer it with a line of JSON
    #[arg(long, conflicts_with = "output")]
    batch: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Kind {
    /// The code's bytes
    Raw,
    /// What a driver loads: a linked AMD code object, a cubin or a zebin
    Object,
    /// On AMD, what a linker takes
    Relocatable,
}

impl Kind {
    pub fn is_object(self) -> bool {
        self != Self::Raw
    }
}

/// The input, as far as it had to be read to know the target.
pub enum Text {
    Lines(Input),
    Whole(File),
}

pub struct File {
    name: String,
    text: Cow<'static, str>,
    includes: Includes,
    chip: Option<String>,
}

impl File {
    fn source(&self) -> listing::Source<'_> {
        self.includes.source(&self.text, self.chip.as_deref())
    }
}

pub fn open(options: &Options, targets: &Targets) -> Result<(Selection, Text), Failure> {
    let mut input = Input::open(options.file.as_deref())?;
    if options.batch {
        return Ok((options.selection.clone(), Text::Lines(input)));
    }
    if let Some(output) = &options.output {
        input.protect_from(output)?;
    }
    let text = input.read_text()?;
    let source = Source { name: &input.name, text: &text };
    let selection = select(&options.selection, &source, options.emit.is_object(), targets)?;
    let includes = options.includes.beside(options.file.as_deref());
    let chip = selection.target.as_ref().map(|name| name.to_lowercase());
    Ok((selection, Text::Whole(File { name: input.name, text, includes, chip })))
}

/// Completes a selection with what a source says of its target.
pub fn select(
    asked: &Selection,
    source: &Source<'_>,
    is_object: bool,
    targets: &Targets,
) -> Result<Selection, Failure> {
    let mut selection = asked.clone();
    let text = source.text;
    let argument = |directive: &str| {
        let lines = text
            .match_indices(directive)
            .map(|(at, _)| (text[..at].trim_end_matches([' ', '\t', '\u{a0}']), &text[at + directive.len()..]));
        let mut arguments = lines.filter(|(before, after)| {
            (before.is_empty() || before.ends_with('\n')) && after.starts_with(char::is_whitespace)
        });
        arguments.next().and_then(|(_, after)| after.split_whitespace().next())
    };
    if let Some(named) =
        selection.target.is_none().then(|| argument(".amdgcn_target").or_else(|| argument(".target"))).flatten()
    {
        let entry = targets.iter().find(|entry| (entry.is_named)(named));
        let entry = entry
            .ok_or_else(|| Failure::Input(format!("{} is for {named:.200}, which is not supported", source.name)))?;
        selection.target = Some(entry.name.into());
    }
    let has_two_sizes = selection.target.as_ref().is_some_and(|name| targets.find(name, true).is_some());
    if has_two_sizes && is_object {
        selection.wave64 |= argument(".wave64").is_some() || argument(".amdhsa_wavefront_size32") == Some("0");
    }
    Ok(selection)
}

pub fn run<T: Target>(options: &Options, text: Text, syntax: usize, targets: &Targets) -> Result<(), Failure> {
    let assembler = Assembler::<T>::new().syntax(T::Syntax::ALL[syntax]);
    let file = match text {
        Text::Lines(input) => return run_batch(input, assembler),
        Text::Whole(file) => file,
    };
    let source = Source { name: &file.name, text: &file.text };
    let is_wrong_alone = |line: &str| assembler.assemble(line).is_err();
    progress::show(|| format!("assembling {}", file.name));
    let assembly =
        assembler.assemble(file.source()).map_err(|errors| refuse(&errors, &source, targets, is_wrong_alone))?;
    let objects = targets.find(T::NAME, false).and_then(|entry| entry.objects);
    if let Some(objects) = objects.filter(|_| assembly.has_stand_ins()) {
        return program(options, &file, (objects, syntax), targets);
    }
    assembly.warnings().iter().for_each(|warning| source.show(Level::WARNING, warning, None));
    match &options.output {
        Some(path) => files::write(path, assembly.bytes()),
        None => Ok(list(assembler, &assembly, source.text)?),
    }
}

/// Assembles a source as a whole: for an object, or to place what its lines leave out.
pub fn program(options: &Options, file: &File, target: (Objects, usize), targets: &Targets) -> Result<(), Failure> {
    let (objects, syntax) = target;
    let source = Source { name: &file.name, text: &file.text };
    progress::show(|| format!("assembling {}", file.name));
    let read = match options.emit.is_object() {
        true => (objects.assemble)(file.source(), syntax, options.selection.target.as_deref()),
        false => (objects.assemble_raw)(file.source(), syntax),
    };
    let is_wrong_alone = |line: &str| (objects.assemble_raw)(line.into(), syntax).is_err() && !is_directive(line);
    let refuse = |errors: &[Diagnostic]| refuse(errors, &source, targets, is_wrong_alone);
    let (mut module, warnings) = read.map_err(|errors| refuse(&errors))?;
    warnings.iter().for_each(|warning| source.show(Level::WARNING, warning, None));
    options.promises.make(&mut module, objects)?;
    let reporter = Reporter::new(source.name, Some(source.text));
    if options.fix {
        reporter.fix(&mut module, objects, syntax)?;
    }
    let emit = match (options.emit, &options.output) {
        (Kind::Raw, Some(path)) => return files::write(path, &module.sections[0].bytes),
        (Kind::Raw, None) => {
            progress::hide();
            return Ok((objects.list)(&module, syntax, Style { plain: false, labels: true })?);
        }
        (Kind::Object, _) => Emit::Object,
        (Kind::Relocatable, _) => Emit::Relocatable,
    };
    let findings = if options.fix { Vec::new() } else { (objects.check)(&module, syntax) };
    let updated = if options.fix { (objects.update)(&mut module) } else { Ok(()) };
    let expansion = module.expansion.clone();
    let made = updated.and_then(|()| (objects.write)(module, emit));
    let bytes = made.map_err(|error| refuse(&[Diagnostic::of(&error, source.text, &expansion)]))?;
    reporter.show(&Level::WARNING, &findings);
    options.output.as_deref().map_or(Ok(()), |path| files::write(path, &bytes))
}

pub fn is_directive(line: &str) -> bool {
    line.trim_start().starts_with('.')
}

/// How far a source was read before its first error.
pub fn reach(errors: &[Diagnostic]) -> usize {
    errors.first().map_or(0, |error| error.span().start)
}

/// Assembles a source, and shows its errors and warnings.
pub fn assemble<T: Target>(
    assembler: Assembler<T>,
    source: &Source<'_>,
    targets: &Targets,
) -> Result<Assembly, Failure> {
    let is_wrong_alone = |line: &str| assembler.assemble(line).is_err();
    let assembly =
        assembler.assemble(source.text).map_err(|errors| refuse(&errors, source, targets, is_wrong_alone))?;
    assembly.warnings().iter().for_each(|warning| source.show(Level::WARNING, warning, None));
    Ok(assembly)
}

/// Shows the errors of a source.
pub fn refuse(
    errors: &[Diagnostic],
    source: &Source<'_>,
    targets: &Targets,
    is_wrong_alone: impl Fn(&str) -> bool,
) -> Failure {
    if let [whole] = errors
        && whole.span() == (0..0)
        && whole.trail().is_empty()
    {
        return Failure::Input(format!("{}: {}", source.name, whole.message()));
    }
    let mut lines = source.text.lines().zip(1..).peekable();
    for error in errors {
        while lines.next_if(|&(_, number)| number < error.line()).is_some() {}
        // A line that is fine on its own, such as a second definition of a label, is no sign of another target.
        let line = error.trail().first().map(|step| &*step.text).or(lines.peek().map(|line| line.0));
        let line = line.filter(|line| line.len() <= MAX_HINTED && is_wrong_alone(line));
        let others = line.map(|line| targets.accepting(line)).unwrap_or_default();
        let help = (!others.is_empty()).then(|| format!("this line assembles with {}", others.join(" or ")));
        source.show(Level::ERROR, error, help.as_deref());
    }
    match errors.len() {
        1 => Failure::Reported,
        MAX_ERRORS => Failure::Input(format!("stopped after {MAX_ERRORS} errors")),
        count => Failure::Input(format!("{count} errors")),
    }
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
    progress::hide();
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
