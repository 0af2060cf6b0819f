//! The command's input and output files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::report::Failure;

/// A file or standard input.
pub struct Input {
    pub name: String,
    reader: Box<dyn Read>,
}

impl Input {
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return Ok(Self { name: "<stdin>".into(), reader: Box::new(io::stdin().lock()) });
        };
        let name: String = path.display().to_string();
        match File::open(path) {
            Ok(file) => Ok(Self { name, reader: Box::new(file) }),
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
        let mut filled: usize = 0;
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
        let mut block: [u8; 1 << 14] = [0; 1 << 14];
        let count: usize = self.read_some(&mut block)?;
        buffer.extend_from_slice(&block[..count]);
        Ok(count == 0)
    }

    pub fn read_rest(&mut self, buffer: &mut Vec<u8>) -> Result<(), Failure> {
        self.reader.read_to_end(buffer).map(drop).map_err(|error| self.failure(&error))
    }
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
    if path == Path::new("-") {
        let mut out = io::stdout().lock();
        return Ok(out.write_all(bytes).and_then(|()| out.flush())?);
    }
    replace(path, bytes).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::Output(error),
        _ => Failure::Input(format!("cannot write {}: {error}", path.display())),
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old: Option<fs::Metadata> = fs::metadata(path).ok();
    // A device or a pipe cannot be replaced, and a link must stay one.
    if old.as_ref().map_or(path.is_symlink(), |old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let path: PathBuf = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let draft: PathBuf = path.with_file_name(format!(".isa-{}.tmp", std::process::id()));
    let mut file: File = File::create_new(&draft)?;
    (file.write_all(bytes))
        .and_then(|()| old.map_or(Ok(()), |old| file.set_permissions(old.permissions())))
        .and_then(|()| {
            drop(file);
            fs::rename(&draft, &path)
        })
        .inspect_err(|_| drop(fs::remove_file(&draft)))
}
