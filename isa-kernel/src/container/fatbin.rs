//! CUDA's fatbins. NVIDIA does not describe them; the fields are those that `fatbinary` is seen to write.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use isa_core::module::Error;
use object::LittleEndian as Le;
use object::elf::FileHeader64;
use object::read::elf::{FileHeader, SectionHeader};

use super::compression::{Budget, Method};
use super::entry::Contents;
use super::{Entry, Kind, Span};

pub(super) const MAGIC: &[u8] = b"\x50\xed\x55\xba";

/// The least size of an entry's header.
const HEADER: u64 = 64;

/// The kind of an entry that holds several, compressed together.
const CONCATENATED: u64 = 0x100;

const LZ4: u64 = 0x2000;
const ZSTD: u64 = 0x8000;
const COMPRESSION: u64 = 0xf000;
/// As in `sm_90a`.
const SPECIFIC: u64 = 0x10_0000;
/// As in `sm_100f`.
const FAMILY: u64 = 0x20_0000;

/// The entries of the fatbin that a span starts with, and its length.
pub(super) fn contents(fatbin: Span<'_>) -> Result<(Span<'_>, usize), Error> {
    let [version, header_len, len] = [fatbin.number(4, 2)?, fatbin.number(6, 2)?, fatbin.number(8, 8)?];
    if version != 1 || header_len < 16 {
        return Err(fatbin.error(format_args!(
            "version {version} of fatbins, with a header of {header_len} bytes, is not supported"
        )));
    }
    Ok((fatbin.part(header_len, len, "the fatbin")?, (header_len + len) as usize))
}

/// What an entry's header says that it holds, and for which target.
fn describe(header: Span<'_>) -> Result<(Kind, String), Error> {
    let kind = match header.number(0, 2)? {
        1 => Kind::Ptx,
        2 => Kind::Object,
        8 => Kind::Bitcode,
        _ => Kind::Unknown,
    };
    let flags = header.number(40, 8)?;
    let suffix = [(SPECIFIC, "a"), (FAMILY, "f")].into_iter().find(|(flag, _)| flags & flag != 0);
    Ok((kind, format!("sm_{}{}", header.number(28, 4)?, suffix.map_or("", |(_, suffix)| suffix))))
}

/// The length of an entry without the zeros that make it a multiple of 8, where its contents tell.
fn unpadded(bytes: &[u8]) -> usize {
    let end = || {
        let header = FileHeader64::<Le>::parse(bytes).ok()?;
        let sections = header.section_headers(Le, bytes).ok()?;
        let tables = [
            (header.e_shoff(Le), size_of_val(sections) as u64),
            (header.e_phoff(Le), size_of_val(header.program_headers(Le, bytes).ok()?) as u64),
        ];
        let ranges = sections.iter().filter_map(|section| section.file_range(Le)).chain(tables);
        usize::try_from(ranges.map(|(start, len)| start.saturating_add(len)).max()?).ok()
    };
    let is_padding = |rest: &[u8]| rest.len() < 8 && rest.iter().all(|&byte| byte == 0);
    end().filter(|&end| bytes.get(end..).is_some_and(is_padding)).unwrap_or(bytes.len())
}

/// What the first of a fatbin's entries holds, and its length.
pub(super) fn entry<'a>(entries: Span<'a>, budget: &mut Budget) -> Result<(Vec<Entry<'a>>, usize), Error> {
    let header_len = entries.number(4, 4)?;
    if header_len < HEADER {
        return Err(entries.error(format_args!("an entry's header of {header_len} bytes is not supported")));
    }
    let header = entries.part(0, header_len, "the entry's header")?;
    let payload = entries.part(header_len, header.number(8, 8)?, "the entry")?;
    let size = header.number(56, 8)?;
    let method = match header.number(40, 8)? & COMPRESSION {
        _ if header.number(48, 8)? != 0 => Err("an entry that is obfuscated is not supported".into()),
        0 => Ok(None),
        LZ4 => Ok(Some(Method::Lz4)),
        ZSTD => Ok(Some(Method::Zstd)),
        other => Err(format!("the compression with the flags {other:#x} is not supported")),
    };
    let contents = match method {
        Err(why) => Contents::Refused(why),
        Ok(None) => Contents::Plain(&payload.bytes[..unpadded(payload.bytes)]),
        Ok(Some(method)) => {
            let packed = payload.part(0, header.number(16, 4)?, "the compressed entry")?.bytes;
            budget.take(size).map_or_else(Contents::Refused, |size| Contents::Compressed(method, packed, size))
        }
    };
    let (kind, target) = describe(header)?;
    let entry = Entry { kind, target, offset: payload.offset, contents };
    let found = if header.number(0, 2)? == CONCATENATED { split(header, &entry)? } else { [entry].into() };
    Ok((found, header.bytes.len() + payload.bytes.len()))
}

/// The entries that `fatbinary --concat` has joined. Their headers follow that of the whole.
fn split<'a>(header: Span<'_>, whole: &Entry<'_>) -> Result<Vec<Entry<'a>>, Error> {
    let all = Arc::new(whole.bytes()?.into_owned());
    let count = header.number(HEADER, 4)?;
    let mut rest = header.part(HEADER + 8, (header.bytes.len() as u64).saturating_sub(HEADER + 8), "the header")?;
    let mut start = 0;
    let mut entries = Vec::new();
    for _ in 0..count {
        // No field gives a header's length. The next has the same version, and says where its bytes start.
        while (rest.number(2, 2)?, rest.number(4, 4)?) != (header.number(2, 2)?, start as u64) {
            rest = rest.after(8);
        }
        let own = rest.part(0, HEADER, "the header")?;
        let (kind, target) = describe(own)?;
        let bytes = Span { bytes: &all, offset: own.offset }.part(start as u64, own.number(8, 8)?, "the entry")?.bytes;
        let contents = Contents::Shared(all.clone(), start..start + unpadded(bytes));
        entries.push(Entry { kind, target, offset: whole.offset, contents });
        start += bytes.len();
        rest = rest.after(own.bytes.len());
    }
    if start != all.len() {
        return Err(header.error("entries that are joined in this way are not supported"));
    }
    Ok(entries)
}
