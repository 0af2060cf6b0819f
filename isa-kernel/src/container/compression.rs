//! Decompression, and the limits on it.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::{DecompressorOxide, decompress, inflate_flags};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use ruzstd::io::Read;

/// The most bytes that one compressed entry or bundle may give: 2 GiB less one.
pub const MAX_SIZE: u64 = i32::MAX as u64;

/// How many more bytes a file's compressed parts may give.
#[derive(Debug)]
pub(super) struct Budget {
    limit: u64,
    left: u64,
}

impl Budget {
    pub fn new(limit: u64) -> Self {
        Self { limit, left: limit }
    }

    pub fn take(&mut self, size: u64) -> Result<usize, String> {
        if size > MAX_SIZE {
            return Err(format!("this would decompress to {size} bytes, and the limit is 2 GiB"));
        }
        let refusal =
            || format!("with these {size} bytes, the file would decompress to more than its limit of {}", self.limit);
        self.left = self.left.checked_sub(size).ok_or_else(refusal)?;
        Ok(size as usize)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Method {
    Lz4,
    Zlib,
    Zstd,
}

/// How many bytes were read, and how many written.
type Counts = (usize, usize);

impl Method {
    /// Exactly `size` bytes, and how much of the input they took. LZ4 has no end mark, and takes all.
    pub fn decompress(self, input: &[u8], size: usize) -> Result<(Vec<u8>, usize), String> {
        let mut output = vec![0; size];
        let (name, counts) = match self {
            Self::Lz4 => ("LZ4", lz4(input, &mut output)),
            Self::Zlib => ("zlib", zlib(input, &mut output)),
            Self::Zstd => ("zstd", zstd(input, &mut output)),
        };
        match counts {
            Ok((read, written)) if written == size => Ok((output, read)),
            Ok((_, written)) => Err(format!("the {name} data gives {written} bytes, and its header says {size}")),
            Err(why) => Err(format!("the {name} data is damaged: {why:.200}")),
        }
    }
}

const TOO_LONG: &str = "it gives more bytes than its header says";

/// So many bytes, or more, come from each call of the zstd decoder but the last.
const STEP: usize = 1 << 17;

fn lz4(input: &[u8], output: &mut [u8]) -> Result<Counts, String> {
    Ok((input.len(), lz4_flex::block::decompress_into(input, output).map_err(|why| format!("{why}"))?))
}

fn zlib(input: &[u8], output: &mut [u8]) -> Result<Counts, String> {
    let flags = inflate_flags::TINFL_FLAG_PARSE_ZLIB_HEADER | inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
    match decompress(&mut Box::<DecompressorOxide>::default(), input, output, 0, flags) {
        (TINFLStatus::Done, read, written) => Ok((read, written)),
        (TINFLStatus::HasMoreOutput, ..) => Err(TOO_LONG.into()),
        (TINFLStatus::Adler32Mismatch, ..) => Err("its checksum is wrong".into()),
        (_, read, _) => Err(format!("it ends or is wrong after {read} bytes")),
    }
}

/// One frame. What follows it may be another bundle.
fn zstd(input: &[u8], output: &mut [u8]) -> Result<Counts, String> {
    let mut rest = input;
    let mut written = 0;
    let mut decoder = FrameDecoder::new();
    decoder.set_max_window_size(decoder.max_window_size().max(output.len() as u64));
    decoder.init(&mut rest).map_err(|why| format!("{why}"))?;
    let mut steps = 0;
    while !decoder.is_finished() {
        decoder.decode_blocks(&mut rest, BlockDecodingStrategy::UptoBytes(STEP)).map_err(|why| format!("{why}"))?;
        written += decoder.read(&mut output[written..]).map_err(|why| format!("{why}"))?;
        // The decoder keeps a window of bytes back, which may be far larger than the output.
        steps += 1;
        if decoder.can_collect() != 0 || !decoder.is_finished() && steps > output.len() / STEP {
            return Err(TOO_LONG.into());
        }
    }
    if decoder.get_checksum_from_data().is_some_and(|stated| Some(stated) != decoder.get_calculated_checksum()) {
        return Err("its checksum is wrong".into());
    }
    Ok((input.len() - rest.len(), written))
}
