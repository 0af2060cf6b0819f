//! Finds the GPU code in a host's ELF file.

use alloc::collections::VecDeque;
use alloc::format;

use isa_core::module::Error;
use object::LittleEndian as Le;
use object::elf::{FileHeader64, SectionHeader64};
use object::read::elf::{FileHeader, SectionHeader};

use super::{Part, Span, bundle};

/// The sections with containers in a row. The last has LLVM's offload binaries, which are then refused by name.
const ROWS: [&[u8]; 4] = [b".nv_fatbin", b"__nv_relfatbin", b".hip_fatbin", b".llvm.offloading"];

/// The sections that have GPU code, with their names. In a bundle that is an ELF file, each entry is one.
fn sections(file: &[u8]) -> object::Result<impl Iterator<Item = (&[u8], &SectionHeader64<Le>)>> {
    let header = FileHeader64::<Le>::parse(file)?;
    header.endian()?;
    let all = header.section_headers(Le, file)?;
    let names = all.get(header.shstrndx(Le, file)? as usize).map_or(Ok(&[][..]), |names| names.data(Le, file))?;
    Ok(all.iter().filter_map(move |section| {
        let rest = names.get(section.sh_name(Le) as usize..)?;
        let name = &rest[..rest.iter().take(bundle::MAX_ID).take_while(|&&byte| byte != 0).count()];
        (ROWS.contains(&name) || name.starts_with(bundle::MAGIC)).then_some((name, section))
    }))
}

pub(super) fn embeds_code(file: &[u8]) -> bool {
    sections(file).is_ok_and(|mut sections| sections.next().is_some())
}

pub(super) fn parts(file: &[u8]) -> Result<VecDeque<Part<'_>>, Error> {
    let mut parts = VecDeque::new();
    let mut left = file.len();
    for (name, section) in sections(file).map_err(|why| Error::new(format!("the table of sections: {why}")))? {
        let refuse = |why: &str| Error::new(format!("the section `{}` {why}", name.escape_ascii()));
        let bytes = section.data(Le, file).map_err(|_| refuse("is cut off"))?;
        left = left.checked_sub(bytes.len()).ok_or_else(|| refuse("overlaps another"))?;
        let span = Span { bytes, offset: if bytes.is_empty() { 0 } else { section.sh_offset(Le) as usize } };
        parts.push_back(
            name.strip_prefix(bundle::MAGIC).map_or(Part::Row(span), |id| Part::Found(bundle::entry(id, span))),
        );
    }
    if parts.is_empty() {
        return Err(Error::new("this ELF file embeds no fatbin and no offload bundle"));
    }
    Ok(parts)
}
