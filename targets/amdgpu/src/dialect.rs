//! What llvm-objdump and llvm-mc print around instructions.

use isa_core::listing::{Dialect, Directive, Heading, Listed};

use crate::models::Model;

/// The listings of LLVM's tools.
pub struct Llvm;

/// llvm-objdump pads an address to so many digits.
const ADDRESS_DIGITS: usize = 12;

fn hex(digits: &str) -> Option<u64> {
    u64::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}

/// `[0x00,0x00,0xb0,0xbf]`. A letter stands for a byte that a label decides.
fn encoding(list: &str) -> Option<Listed> {
    let mut listed = Listed::next();
    for byte in list.trim_ascii().strip_prefix('[')?.split_once(']')?.0.split(',').map(str::trim_ascii) {
        let digits = byte.strip_prefix("0x").or_else(|| byte.strip_prefix("0X"));
        listed.push(digits.and_then(hex).unwrap_or(0) & 0xff, 1);
    }
    Some(listed)
}

/// `BFA20011 <one+0x58>`. What is left of a section goes byte by byte.
fn words(address: u64, text: &str) -> Option<Listed> {
    let mut listed = Listed::at(address);
    for digits in text.split_ascii_whitespace() {
        let Some(word) = hex(digits).filter(|_| matches!(digits.len(), 2 | 8)) else { break };
        listed.push(word, digits.len() as u8 / 2);
    }
    Some(listed).filter(|listed| !listed.is_empty())
}

impl Dialect for Llvm {
    fn assigns(&self) -> bool {
        true
    }

    fn trailing(&self, comment: &str) -> Option<Listed> {
        let (head, rest) = comment.split_once(':')?;
        match head.trim_ascii() {
            word if word.eq_ignore_ascii_case("encoding") => encoding(rest),
            address if address.len() >= ADDRESS_DIGITS => words(hex(address)?, rest),
            _ => None,
        }
    }

    fn heading<'a>(&self, line: &'a str) -> Option<Heading<'a>> {
        if let Some((address, name)) = line.strip_suffix(">:").and_then(|line| line.split_once('<'))
            && address.trim_end().bytes().all(|byte| byte.is_ascii_hexdigit())
        {
            return Some(Heading::Symbol { address: hex(address.trim_end()), name });
        }
        let mut from_the_end = line.split_whitespace().rev();
        match [(); 5].map(|()| from_the_end.next().unwrap_or("")) {
            [_, "section", "of", "Disassembly", ""] => Some(Heading::Section),
            ["...", "", ..] => Some(Heading::Zeros),
            [format, "format", "file", ..] if format.starts_with("elf") => Some(Heading::Remark),
            _ => None,
        }
    }

    fn directive(&self, name: &str) -> Option<Directive> {
        match name {
            ".amdgcn_target" => Some(Directive::Target),
            ".amdgpu_metadata" => Some(Directive::Block(".end_amdgpu_metadata")),
            ".amdgpu_lds" | ".end_amdhsa_kernel" | ".wave64" => Some(Directive::Object),
            _ => name.starts_with(".amdhsa_").then_some(Directive::Object),
        }
    }

    fn predefined(&self, chip: &str, name: &str) -> Option<i64> {
        let part = name.strip_prefix(".amdgcn.gfx_generation_")?;
        let index = ["number", "minor", "stepping"].iter().position(|known| *known == part)?;
        let chip = chip.split(':').next()?.trim_end_matches("-wave64");
        Some(Model::find(chip)?.version[index].into())
    }

    /// LLVM refuses `_e32` only on long vector instructions. The others are names from its own tables.
    fn stem<'a>(&self, word: &'a str) -> Option<&'a str> {
        let suffixes: &[&str] = if word.starts_with(['v', 'V']) { &["_t16", "_fake16", "_op_sel"] } else { &["_e32"] };
        suffixes.iter().find_map(|suffix| word.strip_suffix(suffix))
    }

    fn line_mark(&self) -> Option<u8> {
        Some(b'#')
    }

    fn has_relative_literals(&self) -> bool {
        true
    }

    fn runs(&self, target: &str, named: &str) -> bool {
        let id = named.trim_matches('"').rsplit("--").next().unwrap_or(named);
        Model::of_target(target).any(|model| id.split(':').next() == Some(model.name))
    }
}
