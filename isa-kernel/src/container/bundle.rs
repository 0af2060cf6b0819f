//! clang's offload bundles.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use isa_core::module::Error;

use super::compression::{Budget, Method};
use super::entry::Contents;
use super::{Entry, Kind, Span};
use crate::elf::is_elf;

pub(super) const MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";
pub(super) const COMPRESSED_MAGIC: &[u8] = b"CCOB";

/// A compressed bundle could otherwise have millions.
const MAX_ENTRIES: u64 = 4096;

/// The longest ID of an entry.
pub(super) const MAX_ID: usize = 1024;

/// The entry with an ID such as `hipv4-amdgcn-amd-amdhsa--gfx942:xnack-`.
pub(super) fn entry<'a>(id: &[u8], contents: Span<'a>) -> Entry<'a> {
    let id = String::from_utf8_lossy(id);
    let kind = match contents.bytes {
        _ if id.starts_with("host-") => Kind::Host,
        bytes if is_elf(bytes) => Kind::Object,
        [b'B', b'C', 0xc0, 0xde, ..] => Kind::Bitcode,
        [3, 2, 0x23, 7, ..] => Kind::SpirV,
        _ => Kind::Unknown,
    };
    // Older IDs have a shorter triple, so its parts cannot be counted.
    let start = id.find("-gfx").or(id.find("-sm_")).or(id.find('-')).map_or(0, |dash| dash + 1);
    let target = if id[start..].contains(':') { &id[start..] } else { id[start..].trim_end_matches('-') };
    Entry { kind, target: target.into(), offset: contents.offset, contents: Contents::Plain(contents.bytes) }
}

/// The entries of the bundle that a span starts with, and its length.
pub(super) fn plain(bundle: Span<'_>) -> Result<(Vec<Entry<'_>>, usize), Error> {
    let mut entries = Vec::new();
    let mut at = MAGIC.len() + 8;
    let mut end = 0;
    let mut total = 0_u64;
    let count = bundle.number(MAGIC.len() as u64, 8)?;
    if count > MAX_ENTRIES {
        return Err(bundle.error("a bundle is limited to 4,096 entries"));
    }
    for _ in 0..count {
        let header = bundle.after(at);
        let [start, size, id_len] = [header.number(0, 8)?, header.number(8, 8)?, header.number(16, 8)?];
        if id_len > MAX_ID as u64 {
            return Err(header.error("an entry's ID is limited to 1,024 bytes"));
        }
        let id = header.part(24, id_len, "the entry's ID")?.bytes;
        let contents = bundle.part(start, size, "").map_err(|_| header.error("this entry's contents are cut off"))?;
        at += 24 + id.len();
        end = end.max((start + size) as usize);
        total += size;
        if total > end as u64 {
            return Err(header.error("this entry's contents overlap another's"));
        }
        entries.push(entry(id, contents));
    }
    Ok((entries, end.max(at)))
}

/// As [`plain`], for one that is compressed.
pub(super) fn compressed<'a>(bundle: Span<'a>, budget: &mut Budget) -> Result<(Vec<Entry<'a>>, usize), Error> {
    let (header_len, total, size) = match bundle.number(4, 2)? {
        1 => (20, None, bundle.number(8, 4)?),
        2 => (24, Some(bundle.number(8, 4)?), bundle.number(12, 4)?),
        3 => (32, Some(bundle.number(8, 8)?), bundle.number(16, 8)?),
        other => return Err(bundle.error(format_args!("version {other} of compressed bundles is not supported"))),
    };
    let method = match bundle.number(6, 2)? {
        0 => Method::Zlib,
        1 => Method::Zstd,
        other => return Err(bundle.error(format_args!("the compression method {other} is not supported"))),
    };
    let len = total.unwrap_or(bundle.bytes.len() as u64).saturating_sub(header_len);
    let packed = bundle.part(header_len, len, "the compressed bundle")?;
    let (all, read) =
        budget.take(size).and_then(|size| method.decompress(packed.bytes, size)).map_err(|why| bundle.error(why))?;
    if !all.starts_with(MAGIC) {
        return Err(bundle.error("what is compressed here is not a binary offload bundle, and is not supported"));
    }
    let all = Arc::new(all);
    let (inner, _) = plain(Span { bytes: &all, offset: 0 })
        .map_err(|why| bundle.error(format_args!("once decompressed, {}", why.message())))?;
    let shared = |Entry { kind, target, offset, contents }: Entry<'_>| {
        let len = if let Contents::Plain(bytes) = contents { bytes.len() } else { 0 };
        Entry { kind, target, offset: packed.offset, contents: Contents::Shared(all.clone(), offset..offset + len) }
    };
    let len = header_len as usize + if total.is_some() { packed.bytes.len() } else { read };
    Ok((inner.into_iter().map(shared).collect(), len))
}
