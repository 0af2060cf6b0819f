//! The lines that llvm-objdump and cuobjdump put between instructions.

use alloc::vec::Vec;

pub(super) enum Heading<'a> {
    /// `0000000000001800 <name>:`
    Symbol {
        address: Option<u64>,
        name: &'a str,
    },
    /// Its addresses start at zero.
    Function,
    /// It has addresses of its own.
    Section,
    Target(&'a str),
    /// Stands for zero bytes up to the next address.
    Zeros,
    /// Says nothing about the code.
    Remark,
}

pub(super) fn read(text: &str) -> Option<Heading<'_>> {
    if text.contains('\n') {
        return None;
    }
    if let Some((address, name)) = text.strip_suffix(">:").and_then(|text| text.split_once('<'))
        && address.trim_end().bytes().all(|byte| byte.is_ascii_hexdigit())
    {
        return Some(Heading::Symbol { address: u64::from_str_radix(address.trim_end(), 16).ok(), name });
    }
    match text.split_whitespace().take(64).collect::<Vec<_>>()[..] {
        ["Function", ":", _] => Some(Heading::Function),
        ["code", "for", target] => Some(Heading::Target(target)),
        ["Disassembly", "of", "section", _] => Some(Heading::Section),
        ["..."] => Some(Heading::Zeros),
        [".........."] => Some(Heading::Remark),
        [.., "file", "format", format] if format.starts_with("elf") => Some(Heading::Remark),
        _ => None,
    }
}
