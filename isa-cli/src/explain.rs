//! `isa explain`.

use std::io::{self, Write};

use isa_core::listing::{Assembler, read_hex};
use isa_core::{Instruction, Target};

use crate::arguments::Selection;
use crate::report::{Failure, Source};
use crate::targets::Targets;
use crate::{asm, dis};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub selection: Selection,
    /// An instruction, its bytes in hex, or a bare mnemonic
    #[arg(required = true, value_name = "TEXT-OR-HEX")]
    words: Vec<String>,
}

pub fn run<T: Target>(options: &Options, syntax: T::Syntax, targets: &Targets) -> Result<(), Failure> {
    let text = options.words.join(" ");
    let drawing = match Instruction::<T>::explain_mnemonic(text.trim(), syntax) {
        Some(forms) => forms,
        None => {
            let bytes = match read_hex(&text, 1) {
                Ok(bytes) => bytes,
                Err(_) => {
                    let source = Source { name: "<argument>", text: &text };
                    asm::assemble(Assembler::<T>::new().syntax(syntax), &source, targets)?.bytes().to_vec()
                }
            };
            dis::decode_one::<T>(&bytes).map_err(Failure::Input)?.explain(syntax)
        }
    };
    Ok(writeln!(io::stdout(), "{}", drawing.trim_end())?)
}
