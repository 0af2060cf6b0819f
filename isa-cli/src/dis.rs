//! `isa dis`.

use std::io::{self, Write};
use std::path::PathBuf;

use annotate_snippets::Level;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use isa_core::listing::{Disassembler, Section, read_hex, rust_program};
use isa_core::module::Module;
use isa_core::{Instruction, Target};
use isa_kernel::{Chip, container, elf};

use crate::arguments::Selection;
use crate::files::{self, Input};
use crate::objects::{Objects, Style};
use crate::report::{self, Failure, Source};
use crate::targets::{Job, Targets};
use crate::{batch, contained, progress};

/// How much raw code is read at a time.
const READ: usize = 1 << 16;

/// How much of it is turned into text at a time.
const STEP: usize = 1 << 11;

/// How much text is written at a time. Whole, aligned blocks cost a file system a third less.
const WRITE: usize = 1 << 17;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// Raw code, an AMD code object, a cubin, a zebin, or a file that contains such objects [default: standard input]
    file: Option<PathBuf>,
    /// The input is bytes in hex: `4101`, `41 01`, `0x41,0x01` or `[0x41,0x01]`
    #[arg(long)]
    hex: bool,
    /// The input is words of this many bits in hex, as listings show them: `F4000141 0E012345`
    #[arg(long, value_name = "BITS", value_parser = PossibleValuesParser::new(["32", "64"]).try_map(|bits| bits.parse::<usize>()))]
    words: Option<usize>,
    /// The input is raw code, even if it starts like an object file
    #[arg(long, conflicts_with_all = ["hex", "words", "batch"])]
    raw: bool,
    /// Print the vendor's text, which may not assemble to the same bytes
    #[arg(long)]
    plain: bool,
    /// Print branch targets as labels
    #[arg(long)]
    labels: bool,
    /// Print a Rust program that builds the same code
    #[arg(long, conflicts_with_all = ["plain", "labels"])]
    rust: bool,
    /// Print an object as a whole source, from which `asm --emit object` makes an equivalent one
    #[arg(long, conflicts_with_all = ["plain", "labels", "rust", "hex", "words", "raw", "batch"])]
    source: bool,
    /// Decode each line of hex on its own, and answer it with a line of JSON
    #[arg(long, conflicts_with_all = ["labels", "rust"])]
    batch: bool,
}

impl Options {
    fn word_size(&self) -> usize {
        self.words.map_or(1, |bits| bits / 8)
    }
}

/// The input, as far as it had to be read to know the target.
pub enum Code {
    Lines(Input),
    Stream(Input, Vec<u8>),
    Whole(Vec<u8>),
    Object(File),
}

pub struct File {
    name: String,
    bytes: Vec<u8>,
    module: Module,
}

pub fn perform(options: &Options, targets: &Targets) -> Result<(), Failure> {
    let run = |code: Code| targets.run(&options.selection, Job::Disassemble(options, code));
    let mut input = Input::open(options.file.as_deref())?;
    let mut bytes = Vec::new();
    if options.batch {
        return run(Code::Lines(input));
    }
    if options.hex || options.words.is_some() {
        let text = input.read_text()?;
        let code = read_hex(&text, options.word_size()).map_err(|error| {
            Source { name: &input.name, text: &text }.show(Level::ERROR, &error, None);
            Failure::Reported
        })?;
        return run(Code::Whole(code));
    }
    input.read(READ, &mut bytes)?;
    if let Some(kind) = container::unsupported(&bytes).filter(|_| !options.raw) {
        return Err(Failure::Input(format!("{} is {kind}; `--raw` reads it as code", input.name)));
    }
    let is_code = options.raw || !elf::is_elf(&bytes) && !container::is_container(&bytes);
    if options.source && is_code {
        return Err(Failure::Input(format!("{} is not an object file, which `--source` needs", input.name)));
    }
    if is_code && !options.labels && !options.rust {
        return run(Code::Stream(input, bytes));
    }
    input.read_rest(&mut bytes)?;
    progress::show_beside_output(|| format!("listing {}", input.name));
    if is_code {
        run(Code::Whole(bytes))
    } else if container::is_container(&bytes) {
        list_container(options, targets, &input.name, &bytes)
    } else {
        contained::refuse_host(&input.name, &bytes)?;
        list_object(options, targets, input.name, bytes)
    }
}

fn list_container(options: &Options, targets: &Targets, name: &str, file: &[u8]) -> Result<(), Failure> {
    let (target, numbers) = contained::choose(name, file, options.selection.target.as_deref(), targets)?;
    if numbers.len() > 1 && (options.source || options.rust) {
        let option = if options.source { "--source" } else { "--rust" };
        let help = format!("`{option}` takes one, which `objects -o DIR` extracts");
        return Err(Failure::Input(format!("{name} has {} objects for {target}; {help}", numbers.len())));
    }
    for found in contained::numbered(name, file) {
        let (number, entry) = found?;
        let Ok(done) = numbers.binary_search(&number) else { continue };
        progress::show_beside_output(|| format!("listing object {} of {} in {name}", done + 1, numbers.len()));
        let name = format!("entry {number} of {name}");
        let bytes = entry.bytes().map_err(|error| Failure::in_file(&name, &error))?.into_owned();
        if numbers.len() > 1 {
            writeln!(io::stdout(), "/* Entry {number} */")?;
        }
        list_object(options, targets, name, bytes)?;
    }
    Ok(())
}

fn list_object(options: &Options, targets: &Targets, name: String, bytes: Vec<u8>) -> Result<(), Failure> {
    let (selection, module) = targets.of_file(&options.selection, &name, &bytes)?;
    if !selection.wave64 && (targets.objects(&selection)?.0.chip)(&module) == Chip::Mixed {
        report::say("warning", "kernels of both wave sizes are read as wave32; `--wave64` reads them as wave64");
    }
    let code = if options.rust {
        let code = module.sections.iter().filter(|section| section.is_code()).flat_map(|section| &section.bytes);
        Code::Whole(code.copied().collect())
    } else {
        Code::Object(File { name, bytes, module })
    };
    targets.run(&selection, Job::Disassemble(options, code))
}

pub fn object(options: &Options, file: &File, objects: Objects, syntax: usize) -> Result<(), Failure> {
    if !options.source {
        return Ok((objects.list)(&file.module, syntax, Style { plain: options.plain, labels: options.labels })?);
    }
    let source = (objects.source)(&file.bytes, syntax).map_err(|error| Failure::in_file(&file.name, &error))?;
    Ok(io::stdout().write_all(source.as_bytes())?)
}

pub fn run<T: Target>(options: &Options, code: Code, syntax: T::Syntax) -> Result<(), Failure> {
    let mut disassembler = Disassembler::<T>::new().syntax(syntax).plain(options.plain).labels(options.labels);
    let mut text = Vec::new();
    match code {
        Code::Lines(input) => {
            return batch::run(input, |line| {
                let bytes = read_hex(line, options.word_size()).map_err(|error| error.message().to_owned())?;
                let shown = decode_one::<T>(&bytes)?.display().syntax(syntax);
                Ok(vec![("text", format!("{shown}")), ("exact", format!("{shown:#}"))])
            });
        }
        Code::Stream(input, block) => return stream(disassembler, input, block),
        Code::Whole(code) if options.rust => text = rust_program::<T>(&code, syntax).into_bytes(),
        Code::Whole(code) => disassembler.write_section(&Section::new(&code), &mut text),
        Code::Object(_) => return Err(Failure::Usage(format!("{} has no object files", T::NAME))),
    }
    Ok(io::stdout().write_all(&text)?)
}

/// Lists `block` and the rest of the input, in bounded memory.
fn stream<T: Target>(mut disassembler: Disassembler<T>, mut input: Input, mut block: Vec<u8>) -> Result<(), Failure> {
    let mut out = files::unbuffered_output();
    let mut text = Vec::new();
    let mut read = Ok(());
    let mut done = 0;
    while read.is_ok() && !block.is_empty() {
        progress::show_beside_output(|| format!("listed {} MB of {}", done / 1_000_000, input.name));
        done += block.len();
        for code in block.chunks(STEP) {
            disassembler.write(code, &mut text);
            while let Some(whole) = text.get(..WRITE) {
                out.write_all(whole)?;
                text.drain(..WRITE);
            }
        }
        read = input.read(READ, &mut block);
    }
    // After an error, the last bytes may be the start of an instruction.
    if read.is_ok() {
        disassembler.finish(&mut text);
    }
    out.write_all(&text)?;
    read
}

/// Decodes bytes that must be exactly one instruction.
pub fn decode_one<T: Target>(bytes: &[u8]) -> Result<Instruction<T>, String> {
    match Instruction::decode(bytes) {
        Ok(instruction) if instruction.size() == bytes.len() => Ok(instruction),
        Ok(instruction) => {
            Err(format!("the instruction takes {} bytes, and {} are given", instruction.size(), bytes.len()))
        }
        Err(error) => Err(error.to_string()),
    }
}
