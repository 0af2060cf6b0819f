//! What a source can use beside its own text: files, and symbols from the command line.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use isa_core::listing::{Files, Source};

use crate::files;
use crate::report::Failure;

#[derive(clap::Args, Clone, Default)]
pub struct Includes {
    /// Also look here for the files of `.include` and `.incbin`
    #[arg(short = 'I', value_name = "DIR")]
    directories: Vec<PathBuf>,
    /// Define a symbol, as `.set` would
    #[arg(long, value_name = "NAME=NUMBER", value_parser = symbol)]
    defsym: Vec<(String, i64)>,
}

fn symbol(text: &str) -> Result<(String, i64), String> {
    let (name, number) = text.split_once('=').filter(|(name, _)| !name.is_empty()).ok_or("expected NAME=NUMBER")?;
    let (sign, digits) = number.strip_prefix('-').map_or((1, number), |digits| (-1, digits));
    let prefixes = [("0x", 16), ("0X", 16), ("0b", 2), ("0", 8), ("", 10)];
    let radix = prefixes
        .iter()
        .find_map(|&(prefix, radix)| Some((digits.strip_prefix(prefix).filter(|it| !it.is_empty())?, radix)));
    let value = radix.and_then(|(digits, radix)| u64::from_str_radix(digits, radix).ok());
    Ok((name.into(), (value.ok_or("expected a number of 64 bits")? as i64).wrapping_mul(sign)))
}

impl Includes {
    /// The same, with the directory of the source as the last place to look.
    pub fn beside(&self, source: Option<&Path>) -> Self {
        let mut all = self.clone();
        all.directories.extend(source.and_then(Path::parent).map(PathBuf::from));
        all
    }

    pub fn source<'a>(&'a self, text: &'a str, chip: Option<&'a str>) -> Source<'a> {
        let source = Source::new(text).files(self).symbols(&self.defsym);
        chip.map_or(source, |chip| source.chip(chip))
    }
}

impl Files for Includes {
    /// As llvm-mc, it tries the working directory first. A pipe or a device is no file, as it may never end.
    fn bytes(&self, name: &str, most: usize) -> Result<Vec<u8>, String> {
        let directories = [Path::new("")].into_iter().chain(self.directories.iter().map(PathBuf::as_path));
        let path = directories.map(|directory| directory.join(name)).find(|path| path.is_file());
        let path = path.ok_or("there is no such file here, beside the source, or in a directory of `-I`")?;
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(|error| error.to_string())
    }

    fn text(&self, name: &str, most: usize) -> Result<String, String> {
        let bytes = self.bytes(name, most)?;
        if bytes.len() > most {
            return Err("it is longer than what macros, loops and included files may still make".into());
        }
        match files::text(name, &bytes) {
            Ok(text) => Ok(text.into_owned()),
            Err(Failure::Input(why)) => Err(why),
            Err(_) => Err("it is not text".into()),
        }
    }
}
