//! The files in which GPU objects are shipped: CUDA fatbins, clang's offload bundles, and ELF programs, libraries and
//! objects that embed either. This module needs the feature `container`.
//!
//! ```no_run
//! use isa_kernel::container::{self, Kind};
//!
//! let file = std::fs::read("libcurand.so")?;
//! for entry in container::entries(&file) {
//!     let entry = entry?;
//!     if entry.kind() == Kind::Object && entry.target() == "sm_90" {
//!         println!("a cubin of {} bytes", entry.bytes()?.len());
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bundle;
mod compression;
mod entry;
mod fatbin;
mod host;

use alloc::collections::VecDeque;
use alloc::format;
use core::fmt::Display;

use isa_core::module::Error;

use self::compression::Budget;
pub use self::compression::MAX_SIZE;
pub use self::entry::{Entry, Kind};
use crate::elf::is_elf;

/// How the files start that may hold GPU code, and that [`entries`] does not read.
const UNSUPPORTED: [(&[u8], &str); 4] = [
    (
        b"\x10\xff\x10\xad",
        "an LLVM offload binary, which is not supported: `llvm-objdump --offloading` extracts its objects",
    ),
    (b"!<arch>\n", "an archive, which is not supported: `ar x` extracts its objects"),
    (b"!<thin>\n", "a thin archive, which only names its objects"),
    (b"BC\xc0\xde", "LLVM bitcode, and not machine code"),
];

/// What a file is that starts like this, if it is a known kind that cannot be read.
pub fn unsupported(start: &[u8]) -> Option<&'static str> {
    UNSUPPORTED.iter().find(|(magic, _)| start.starts_with(magic)).map(|(_, what)| *what)
}

/// Whether a file is a container. Its start is enough to tell, unless it is an ELF file.
pub fn is_container(file: &[u8]) -> bool {
    [fatbin::MAGIC, bundle::MAGIC, bundle::COMPRESSED_MAGIC].iter().any(|magic| file.starts_with(magic))
        || is_elf(file) && host::embeds_code(file)
}

/// The entries of a container, in the file's order. The first error is the last item.
///
/// A compressed bundle hides the names of its entries, and so is decompressed when the iterator reaches it. So is a
/// fatbin of `--concat`. Everything else waits for [`Entry::bytes`].
///
/// All of a file's compressed entries together may have 256 MiB, and 256 times the file's size. [`Entries::limit`]
/// changes that. No entry may have more than [`MAX_SIZE`].
pub fn entries(file: &[u8]) -> Entries<'_> {
    let budget = Budget::new((file.len() as u64).saturating_mul(256).saturating_add(256 << 20));
    let parts = match is_elf(file) {
        true => host::parts(file).unwrap_or_else(|error| [Part::Failed(error)].into()),
        false => [Part::Row(Span { bytes: file, offset: 0 })].into(),
    };
    Entries { parts, budget }
}

/// The iterator of [`entries`].
#[derive(Debug)]
pub struct Entries<'a> {
    /// What is still to come, in order.
    parts: VecDeque<Part<'a>>,
    budget: Budget,
}

#[derive(Debug)]
enum Part<'a> {
    /// Fatbins or bundles, with zeros between them.
    Row(Span<'a>),
    /// The rest of one fatbin's entries.
    Fatbin(Span<'a>),
    Found(Entry<'a>),
    Failed(Error),
}

impl<'a> Entries<'a> {
    /// Sets how many bytes the compressed entries may have together. Those beyond it are refused.
    #[must_use]
    pub fn limit(self, bytes: u64) -> Self {
        Self { budget: Budget::new(bytes), ..self }
    }

    /// Replaces the start of a part by what it holds.
    fn open(&mut self, part: Part<'a>) -> Result<Option<Entry<'a>>, Error> {
        let found = match part {
            Part::Found(entry) => return Ok(Some(entry)),
            Part::Failed(error) => return Err(error),
            Part::Fatbin(span) if span.bytes.is_empty() => return Ok(None),
            Part::Fatbin(span) => {
                let (found, len) = fatbin::entry(span, &mut self.budget)?;
                self.parts.push_front(Part::Fatbin(span.after(len)));
                found
            }
            Part::Row(span) => {
                let span = span.after(span.bytes.iter().take_while(|&&byte| byte == 0).count());
                let (found, len) = match span.bytes {
                    [] => return Ok(None),
                    bytes if bytes.starts_with(bundle::MAGIC) => bundle::plain(span)?,
                    bytes if bytes.starts_with(bundle::COMPRESSED_MAGIC) => bundle::compressed(span, &mut self.budget)?,
                    bytes if bytes.starts_with(fatbin::MAGIC) => {
                        let (entries, len) = fatbin::contents(span)?;
                        self.parts.push_front(Part::Row(span.after(len)));
                        self.parts.push_front(Part::Fatbin(entries));
                        return Ok(None);
                    }
                    bytes => {
                        let what = unsupported(bytes).unwrap_or("neither a fatbin nor an offload bundle");
                        return Err(span.error(format_args!("this is {what}")));
                    }
                };
                self.parts.push_front(Part::Row(span.after(len)));
                found
            }
        };
        found.into_iter().rev().for_each(|entry| self.parts.push_front(Part::Found(entry)));
        Ok(None)
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = Result<Entry<'a>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let part = self.parts.pop_front()?;
            if let Some(item) = self.open(part).inspect_err(|_| self.parts.clear()).transpose() {
                return Some(item);
            }
        }
    }
}

/// Some of a file's bytes, and where they start in it.
#[derive(Clone, Copy, Debug)]
struct Span<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl Span<'_> {
    fn error(self, why: impl Display) -> Error {
        Error::new(format!("at {:#x}: {why}", self.offset))
    }

    /// What follows the first `len` bytes, which it has.
    fn after(self, len: usize) -> Self {
        Self { bytes: &self.bytes[len..], offset: self.offset + len }
    }

    /// `len` bytes from `start`. The error calls them `what`.
    fn part(self, start: u64, len: u64, what: &str) -> Result<Self, Error> {
        match start.checked_add(len).filter(|&end| end <= self.bytes.len() as u64) {
            Some(end) => Ok(Self { bytes: &self.bytes[..end as usize], ..self }.after(start as usize)),
            None => Err(self.error(format_args!("{what} is cut off"))),
        }
    }

    /// A little-endian number of `size` bytes in the header that it starts with.
    fn number(self, start: u64, size: u64) -> Result<u64, Error> {
        let bytes = self.part(start, size, "the header")?.bytes;
        Ok(bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }
}
