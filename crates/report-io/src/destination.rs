//! Where the report goes.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result};
use same_file::Handle;

use crate::Usage;
use crate::format::Screen;
use crate::input::is_stdin;

pub(crate) enum Destination {
    Stdout,
    File(PathBuf),
}

impl Destination {
    /// Refuses a file that is one of the inputs, under any name.
    pub(crate) fn new(output: Option<&Path>, inputs: &[PathBuf]) -> Result<Self, Usage> {
        let Some(path) = output.filter(|path| path.as_os_str() != "-") else {
            return Ok(Self::Stdout);
        };
        // Only regular files are opened: opening a named pipe would block.
        let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let input =
            |path: &PathBuf| if is_stdin(path) { Handle::stdin().ok() } else { handle(path) };
        match handle(path) {
            Some(output) if inputs.iter().filter_map(input).any(|input| input == output) => Err(
                Usage(format!("--output {} is also an input; choose another name", path.display())),
            ),
            _ => Ok(Self::File(path.to_owned())),
        }
    }

    pub(crate) fn screen(&self) -> Screen {
        match self {
            Self::Stdout if io::stdout().is_terminal() => Screen::Terminal {
                colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
                width: terminal_size::terminal_size_of(io::stdout())
                    .map(|(width, _)| width.0.into()),
            },
            _ => Screen::None,
        }
    }

    pub(crate) fn write(&self, document: &[u8]) -> Result<()> {
        let (written, name) = match self {
            Self::Stdout => {
                // On Windows this also turns on the console's colours.
                let mut stdout = AutoStream::always(io::stdout().lock());
                (stdout.write_all(document).and_then(|()| stdout.flush()), "standard output".into())
            }
            Self::File(path) => (replace(path, document), path.to_string_lossy()),
        };
        match written {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.with_context(|| format!("cannot write the report to {name}")),
        }
    }
}

/// Writes beside the file and renames, so that it is either whole and new, or as it was.
fn replace(path: &Path, document: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    match &existing {
        Some(device) if !device.is_file() => return fs::write(path, document),
        Some(file) if file.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        _ => {}
    }
    // Following a link updates the file behind it and keeps the link.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    // `File::create_new` gives the usual permissions, where a temporary file would be private.
    let mut draft = tempfile::Builder::new()
        .make_in(path.parent().unwrap_or(&path), |draft| File::create_new(draft))?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file_mut().write_all(document)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|error| error.error)
}
