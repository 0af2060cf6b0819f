//! `isa dis`.

use std::io::{self, Write};
use std::path::PathBuf;

use annotate_snippets::Level;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use isa_core::listing::{Disassembler, Section, read_hex, rust_program};
use isa_core::{Instruction, Target};

use crate::arguments::Selection;
use crate::files::{self, Input};
use crate::report::{self, Failure, Source};
use crate::targets::Targets;
use crate::{batch, elf};

/// How much raw code is read at a time.
const READ: usize = 1 << 16;

/// How much of it is turned into text at a time.
const STEP: usize = 1 << 11;

/// How much text is written at a time. Whole, aligned blocks cost a file system a third less.
const WRITE: usize = 1 << 17;

/// How the files start in which GPU objects are shipped.
const CONTAINERS: [(&[u8], &str); 6] = [
    (b"\x50\xed\x55\xba", "a CUDA fatbin, which is not supported: `cuobjdump -xelf all` extracts its cubins"),
    (
        b"__CLANG_OFFLOAD_BUNDLE__",
        "an offload bundle, which is not supported: `clang-offload-bundler` extracts its objects",
    ),
    (b"CCOB", "a compressed offload bundle, which is not supported: `clang-offload-bundler` extracts its objects"),
    (
        b"\x10\xff\x10\xad",
        "an LLVM offload binary, which is not supported: `llvm-objdump --offloading` extracts its objects",
    ),
    (b"!<arch>\n", "an archive, which is not supported: `ar x` extracts its objects"),
    (b"BC\xc0\xde", "LLVM bitcode, and not machine code"),
];

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// Raw code, or an AMD code object, a cubin or a zebin [default: standard input]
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
    Object(Vec<elf::Section>),
}

pub fn open(options: &Options, targets: &Targets) -> Result<(Selection, Code), Failure> {
    let mut selection = options.selection.clone();
    let mut input = Input::open(options.file.as_deref())?;
    let mut bytes = Vec::new();
    if options.batch {
        return Ok((selection, Code::Lines(input)));
    }
    if options.hex || options.words.is_some() {
        let text = input.read_text()?;
        let code = read_hex(&text, options.word_size()).map_err(|error| {
            Source { name: &input.name, text: &text }.show(Level::ERROR, &error, None);
            Failure::Reported
        })?;
        return Ok((selection, Code::Whole(code)));
    }
    input.read(READ, &mut bytes)?;
    if let Some((_, kind)) = CONTAINERS.iter().find(|(magic, _)| !options.raw && bytes.starts_with(magic)) {
        return Err(Failure::Input(format!("{} is {kind}; `--raw` reads it as code", input.name)));
    }
    let is_elf = !options.raw && elf::is_elf(&bytes);
    if !is_elf && !options.labels && !options.rust {
        return Ok((selection, Code::Stream(input, bytes)));
    }
    input.read_rest(&mut bytes)?;
    if !is_elf {
        return Ok((selection, Code::Whole(bytes)));
    }
    let refuse = |why: String| Failure::Input(format!("{} {why}", input.name));
    let object = elf::read(&bytes).map_err(|error| {
        refuse(format!("starts like an ELF file, but is not valid: {error}; `--raw` reads it as code"))
    })?;
    let target = match object.target {
        Ok(name) if targets.find(&name, false).is_some() => name,
        Ok(other) | Err(other) => return Err(refuse(format!("is for {other}, which is not supported"))),
    };
    if let Some(asked) = selection.target.as_ref().filter(|asked| !asked.eq_ignore_ascii_case(&target)) {
        return Err(refuse(format!("is for {target}, and not for {asked}")));
    }
    if targets.find(&target, true).is_some() && !selection.wave64 && object.has_wave64 {
        if object.has_wave32 {
            report::say("warning", "kernels of both wave sizes are read as wave32; `--wave64` reads them as wave64");
        }
        selection.wave64 = !object.has_wave32;
    }
    selection.target = Some(target);
    Ok((selection, Code::Object(object.sections)))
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
        Code::Object(sections) if options.rust => {
            let code: Vec<u8> = sections.into_iter().flat_map(|section| section.code).collect();
            text = rust_program::<T>(&code, syntax).into_bytes();
        }
        Code::Object(sections) => {
            for section in &sections {
                let symbols = section.symbols.iter().map(|(offset, name)| (*offset, name.as_str()));
                disassembler
                    .write_section(&Section::new(&section.code).named(&section.name).symbols(symbols), &mut text);
                io::stdout().write_all(&text)?;
                text.clear();
            }
        }
    }
    Ok(io::stdout().write_all(&text)?)
}

/// Lists `block` and the rest of the input, in bounded memory.
fn stream<T: Target>(mut disassembler: Disassembler<T>, mut input: Input, mut block: Vec<u8>) -> Result<(), Failure> {
    let mut out = files::unbuffered_output();
    let mut text = Vec::new();
    let mut read = Ok(());
    while read.is_ok() && !block.is_empty() {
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
