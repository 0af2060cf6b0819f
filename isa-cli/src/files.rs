//! The command's input and output files.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use same_file::Handle;

use crate::progress;
use crate::report::Failure;

/// What is said of bytes that do not decode.
pub const NOT_TEXT: &str = "this is not text in UTF-8, or in UTF-16 with a byte-order mark";

const MAX_LINKS: usize = 40;

/// A file or standard input.
pub struct Input {
    pub name: String,
    reader: Box<dyn Read>,
    /// Which file it is, whatever its name.
    handle: Option<Handle>,
}

impl Input {
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return Ok(Self {
                name: "<stdin>".into(),
                reader: Box::new(io::stdin().lock()),
                handle: Handle::stdin().ok(),
            });
        };
        let name = path.display().to_string();
        match File::open(path) {
            Ok(file) => {
                Ok(Self { name, handle: file.try_clone().and_then(Handle::from_file).ok(), reader: Box::new(file) })
            }
            Err(error) => Err(Failure::Input(format!("cannot read {name}: {error}"))),
        }
    }

    fn failure(&self, error: &io::Error) -> Failure {
        Failure::Input(format!("cannot read {}: {error}", self.name))
    }

    /// One read, which gives nothing only at the end of the input.
    fn read_some(&mut self, buffer: &mut [u8]) -> Result<usize, Failure> {
        loop {
            match self.reader.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                read => return read.map_err(|error| self.failure(&error)),
            }
        }
    }

    /// Replaces the buffer by up to `limit` bytes. Fewer come only at the end of the input.
    pub fn read(&mut self, limit: usize, buffer: &mut Vec<u8>) -> Result<(), Failure> {
        buffer.resize(limit, 0);
        let mut filled = 0;
        while filled < limit
            && let count @ 1.. = self.read_some(&mut buffer[filled..])?
        {
            filled += count;
        }
        buffer.truncate(filled);
        Ok(())
    }

    /// Appends the bytes that are there now, and returns whether the input has ended.
    pub fn read_available(&mut self, buffer: &mut Vec<u8>) -> Result<bool, Failure> {
        let mut block = [0; 1 << 14];
        let count = self.read_some(&mut block)?;
        buffer.extend_from_slice(&block[..count]);
        Ok(count == 0)
    }

    pub fn read_rest(&mut self, buffer: &mut Vec<u8>) -> Result<(), Failure> {
        self.reader.read_to_end(buffer).map(drop).map_err(|error| self.failure(&error))
    }

    /// All of the input, as text.
    pub fn read_text(&mut self) -> Result<Cow<'static, str>, Failure> {
        let mut bytes = Vec::new();
        self.read_rest(&mut bytes)?;
        // The text is needed to the end, and a copy of it would take a tenth of the time.
        text(&self.name, bytes.leak())
    }

    /// Refuses an output that is this input under any name.
    pub fn protect_from(&self, output: &Path) -> Result<(), Failure> {
        if output != Path::new("-") && is_same_file(output, self.handle.as_ref()) {
            return Err(Failure::Input(format!("the output {} would replace the source", output.display())));
        }
        Ok(())
    }
}

/// The bytes of the file of this name, as text.
pub fn text<'a>(name: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, Failure> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        let line = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or("").matches('\n').count() + 1;
        return Err(Failure::Input(format!("{name}:{line}: {NOT_TEXT}")));
    }
    Ok(text)
}

/// Only a regular file is opened for this, because opening a pipe waits for its other end.
fn is_same_file(path: &Path, handle: Option<&Handle>) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|other| Some(&other) == handle)
}

/// Standard output, if possible without the buffer that cuts each write at its last line break.
pub fn unbuffered_output() -> Box<dyn Write> {
    #[cfg(unix)]
    if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(File::from(descriptor));
    }
    Box::new(io::stdout())
}

/// Writes a file so that it is either complete or as it was. `-` is standard output.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    progress::hide();
    // The shell has opened that file already, perhaps to append to it.
    if path == Path::new("-") || is_same_file(path, Handle::stdout().ok().as_ref()) {
        let mut out = io::stdout().lock();
        return Ok(out.write_all(bytes).and_then(|()| out.flush())?);
    }
    replace(path, bytes).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::Output(error),
        _ => Failure::Input(format!("cannot write {}: {error}", path.display())),
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // Such a path names a file that is open already, as `/dev/stderr` and `/dev/fd/3` do.
    let mut links = std::iter::successors(Some(path.to_owned()), |link| fs::read_link(link).ok()).take(MAX_LINKS);
    if links.any(|link| {
        link.parent().is_some_and(|parent| parent.ends_with("fd") && parent.is_absolute()) && link.is_symlink()
    }) {
        return File::options().append(true).open(path)?.write_all(bytes);
    }
    // A device or a pipe cannot be replaced, and a link must stay one.
    if old.as_ref().map_or(path.is_symlink(), |old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let draft = path.with_file_name(format!(".isa-{}.tmp", std::process::id()));
    let mut file = File::create_new(&draft)?;
    (file.write_all(bytes))
        .and_then(|()| old.map_or(Ok(()), |old| file.set_permissions(old.permissions())))
        .and_then(|()| {
            drop(file);
            fs::rename(&draft, &path)
        })
        .inspect_err(|_| drop(fs::remove_file(&draft)))
}
