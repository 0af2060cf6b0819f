//! One of the things in a container.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use isa_core::module::Error;

use super::compression::Method;

/// What an [`Entry`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// An ELF file for a GPU.
    Object,
    /// NVIDIA's PTX.
    Ptx,
    /// LLVM's or NVVM's intermediate code.
    Bitcode,
    /// SPIR-V.
    SpirV,
    /// The host's part of a bundle, which is usually empty.
    Host,
    /// Anything else.
    Unknown,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Object => "object",
            Self::Ptx => "PTX",
            Self::Bitcode => "bitcode",
            Self::SpirV => "SPIR-V",
            Self::Host => "host code",
            Self::Unknown => "unknown contents",
        })
    }
}

#[derive(Clone)]
pub(super) enum Contents<'a> {
    Plain(&'a [u8]),
    /// With the size that they must give.
    Compressed(Method, &'a [u8], usize),
    /// A part of what was decompressed to find the entry.
    Shared(Arc<Vec<u8>>, Range<usize>),
    Refused(String),
}

/// One of the things in a container.
#[derive(Clone)]
pub struct Entry<'a> {
    pub(super) kind: Kind,
    pub(super) target: String,
    pub(super) offset: usize,
    pub(super) contents: Contents<'a>,
}

impl Entry<'_> {
    /// What it holds.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// What the container calls its target, such as `sm_90a` or `gfx942:xnack-`. It may have any characters.
    pub fn target(&self) -> &str {
        &self.target
    }

    /// Where its bytes, or the compressed ones that it is among, start in the file.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Its contents, which are decompressed at each call.
    ///
    /// # Errors
    /// If they are damaged, pass the [limit](super::entries), or are stored in a way that is not supported.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>, Error> {
        let bytes = match &self.contents {
            Contents::Plain(bytes) => Ok(Cow::Borrowed(*bytes)),
            Contents::Shared(all, range) => Ok(Cow::Borrowed(&all[range.clone()])),
            Contents::Compressed(method, bytes, size) => method.decompress(bytes, *size).map(|(all, _)| all.into()),
            Contents::Refused(why) => Err(why.clone()),
        };
        bytes.map_err(|why| Error::new(format!("at {:#x}: {why}", self.offset)))
    }
}

impl fmt::Debug for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Entry({} for {:?} at {:#x})", self.kind, self.target, self.offset)
    }
}
