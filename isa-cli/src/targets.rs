//! A command's targets, without their types.

use std::io::{self, Write};

use isa_core::listing::Assembler;
use isa_core::module::Module;
use isa_core::{Instruction, Named, Target};
use isa_kernel::{Chip, Variant, elf};

use crate::arguments::Selection;
use crate::objects::Objects;
use crate::report::Failure;
use crate::{asm, dis, explain};

/// A subcommand whose target is still to be applied.
pub enum Job<'a> {
    Assemble(&'a asm::Options, asm::Text),
    Disassemble(&'a dis::Options, dis::Code),
    Explain(&'a explain::Options),
}

/// A target in one mode. Its syntaxes go by their index.
pub struct Entry {
    pub name: &'static str,
    /// The chips that have its instructions.
    pub variants: Vec<Variant>,
    pub wave64: bool,
    pub syntaxes: Vec<String>,
    /// How many instructions and how many forms it has.
    counts: fn() -> (usize, usize),
    run: fn(Job<'_>, usize, &Targets) -> Result<(), Failure>,
    assembles: fn(&str, usize) -> bool,
    /// Whether a source's name for its target means this one.
    pub is_named: fn(&str) -> bool,
    pub objects: Option<Objects>,
}

impl Entry {
    /// What follows `--target` to select it for one of its chips.
    fn selector(&self, chip: &str) -> String {
        format!("{chip}{}", if self.wave64 { " --wave64" } else { "" })
    }

    pub fn variant_named(&self, name: &str) -> Option<&'static str> {
        self.variants.iter().map(|variant| variant.name).find(|own| own.eq_ignore_ascii_case(name))
    }

    /// The name of the chip that one of its modules is for.
    pub fn variant(&self, module: &Module) -> &'static str {
        self.objects.map_or(self.name, |objects| (objects.variant)(module))
    }

    fn syntax(&self, name: &str) -> Result<usize, Failure> {
        self.syntaxes.iter().position(|syntax| syntax.eq_ignore_ascii_case(name)).ok_or_else(|| {
            Failure::Usage(format!("{} has no syntax `{name}`; it has {}", self.name, self.syntaxes.join(" and ")))
        })
    }
}

#[derive(Default)]
pub struct Targets(Vec<Entry>);

impl Targets {
    pub fn add<T: Target>(&mut self, wave64: bool, objects: Option<Objects>) {
        self.0.push(Entry {
            name: T::NAME,
            variants: objects.map_or(vec![Variant { name: T::NAME, products: "" }], |objects| (objects.variants)()),
            wave64,
            syntaxes: T::Syntax::ALL.iter().map(|syntax| syntax.name().to_lowercase()).collect(),
            counts: || (Instruction::<T>::opcode_count(), Instruction::<T>::form_count()),
            run: |job, syntax, targets| match job {
                Job::Assemble(options, text) => asm::run::<T>(options, text, syntax, targets),
                Job::Disassemble(options, code) => dis::run::<T>(options, code, T::Syntax::ALL[syntax]),
                Job::Explain(options) => explain::run::<T>(options, T::Syntax::ALL[syntax], targets),
            },
            assembles: |line, syntax| Assembler::<T>::new().syntax(T::Syntax::ALL[syntax]).assemble(line).is_ok(),
            is_named: |name| Assembler::<T>::new().assemble(&format!(".target {name}")).is_ok(),
            objects,
        });
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.0.iter()
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.iter().filter(|entry| !entry.wave64).flat_map(|entry| &entry.variants).map(|it| it.name).collect()
    }

    pub fn find(&self, name: &str, wave64: bool) -> Option<&Entry> {
        self.iter().find(|entry| entry.variant_named(name).is_some() && entry.wave64 == wave64)
    }

    /// The first target that can read a module, or else a description of its chip.
    pub fn of(&self, module: &Module) -> Result<&Entry, String> {
        let mut chip = format!("the ELF machine {}", module.header.unwrap_or_default().machine);
        for entry in self.iter() {
            match entry.objects.map(|objects| (objects.chip)(module)) {
                Some(Chip::This | Chip::Mixed) => return Ok(entry),
                Some(Chip::Other(name)) => chip = name,
                _ => {}
            }
        }
        Err(chip)
    }

    /// The module of an object file, and the selection of its target.
    pub fn of_file(&self, asked: &Selection, name: &str, file: &[u8]) -> Result<(Selection, Module), Failure> {
        let refuse = |why: String| Failure::Input(format!("{name} {why}"));
        let invalid =
            |error| refuse(format!("starts like an ELF file, but is not valid: {error}; `--raw` reads it as code"));
        let module = elf::read(file).map_err(invalid)?.module;
        let entry = self.of(&module).map_err(|chip| refuse(format!("is for {chip}, which is not supported")))?;
        let chip = entry.variant(&module);
        if let Some(asked) = asked.target.as_ref().filter(|asked| !asked.eq_ignore_ascii_case(chip)) {
            return Err(refuse(format!("is for {chip}, and not for {asked}")));
        }
        let wave64 = asked.wave64 || entry.wave64;
        Ok((Selection { target: Some(chip.into()), wave64, ..asked.clone() }, module))
    }

    /// The selected target and syntax.
    fn select(&self, selection: &Selection) -> Result<(&Entry, usize), Failure> {
        let name = match (&selection.target, &self.names()[..]) {
            (Some(name), _) => name,
            (None, &[only]) => only,
            (None, names) => return Err(Failure::Usage(format!("`--target` is needed: one of {}", names.join(", ")))),
        };
        let entry = (self.find(name, selection.wave64))
            .ok_or_else(|| Failure::Usage(format!("`--wave64` does not apply to {name}, which has one mode")))?;
        Ok((entry, selection.syntax.as_ref().map_or(Ok(0), |name| entry.syntax(name))?))
    }

    /// The same, where the target must have whole programs.
    pub fn objects(&self, selection: &Selection) -> Result<(Objects, usize), Failure> {
        let (entry, syntax) = self.select(selection)?;
        let lacks = || Failure::Usage(format!("{} has no object files, and no waits to check", entry.name));
        Ok((entry.objects.ok_or_else(lacks)?, syntax))
    }

    pub fn run(&self, selection: &Selection, job: Job<'_>) -> Result<(), Failure> {
        let (entry, syntax) = self.select(selection)?;
        match job {
            Job::Assemble(options, asm::Text::Whole(file)) if options.emit.is_object() || options.fix => {
                asm::program(options, &file, self.objects(selection)?, self)
            }
            Job::Disassemble(options, dis::Code::Object(file)) => {
                dis::object(options, &file, self.objects(selection)?.0, syntax)
            }
            job => (entry.run)(job, syntax, self),
        }
    }

    /// The options with which a line would assemble.
    pub fn accepting(&self, line: &str) -> Vec<String> {
        let options = |entry: &Entry| {
            let syntax = (0..entry.syntaxes.len()).find(|&syntax| (entry.assembles)(line, syntax))?;
            let syntax = if syntax == 0 { String::new() } else { format!(" --syntax {}", entry.syntaxes[syntax]) };
            Some(format!("`--target {}{syntax}`", entry.selector(entry.name)))
        };
        self.iter().filter_map(options).collect()
    }

    pub fn list(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{:<24}{:>12}{:>8}  {:<10}products", "target", "instructions", "forms", "syntax")?;
        for entry in self.iter() {
            let (instructions, forms) = (entry.counts)();
            let syntaxes = entry.syntaxes.join(", ");
            for Variant { name, products } in &entry.variants {
                let line =
                    format!("{:<24}{instructions:>12}{forms:>8}  {syntaxes:<9} {products}", entry.selector(name));
                writeln!(out, "{}", line.trim_end())?;
            }
        }
        Ok(())
    }
}
