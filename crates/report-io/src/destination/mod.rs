//! Where a report or a settings file goes.

mod drafts;

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use same_file::Handle;

use crate::format::Screen;
pub(crate) use drafts::Drafts;

/// How many symbolic links in a row are followed: as many as Linux follows.
const MOST_LINKS: usize = 40;

/// Each path has its links followed, so two names for one place are equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    Stdout,
    /// A device, a pipe or an open descriptor, which is written to and never replaced.
    Stream(PathBuf),
    File(PathBuf),
}

impl Destination {
    pub(crate) fn new(path: &Path) -> Self {
        if path.as_os_str() == "-" {
            return Self::Stdout;
        }
        // Links are followed one at a time, since the last may dangle, and since the file behind
        // `/dev/stdout` is the shell's to truncate or append to.
        let mut path = in_real_folder(path);
        for _ in 0..MOST_LINKS {
            if is_descriptor(&path) {
                return if path.ends_with("1") { Self::Stdout } else { Self::Stream(path) };
            }
            match fs::read_link(&path) {
                Ok(target) => path = in_real_folder(&path.with_file_name(target)),
                Err(_) => break,
            }
        }
        match fs::metadata(&path) {
            Ok(found) if !found.is_file() && !found.is_dir() => Self::Stream(path),
            _ if is_windows_device(&path) => Self::Stream(path),
            _ => Self::File(path),
        }
    }

    pub(crate) fn screen(&self) -> Screen {
        match self {
            Self::Stdout if io::stdout().is_terminal() => Screen::Terminal {
                colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
                width: terminal_size::terminal_size_of(io::stdout()).map(|size| size.0.0.into()),
            },
            Self::Stream(path) if is_terminal(path) => {
                Screen::Terminal { colour: false, width: None }
            }
            _ => Screen::None,
        }
    }

    /// Fails if writing surely would, so that a long reading is not in vain.
    pub(crate) fn check(&self) -> io::Result<()> {
        match self {
            Self::File(path) => drafts::check(path),
            Self::Stdout | Self::Stream(_) => Ok(()),
        }
    }

    pub(crate) fn write(&self, bytes: &[u8]) -> Result<()> {
        let written = match self {
            Self::Stdout => {
                // On Windows this also turns on the console's colours.
                let mut stdout = AutoStream::always(io::stdout().lock());
                stdout.write_all(bytes).and_then(|()| stdout.flush())
            }
            Self::Stream(path) => append_to(path).and_then(|mut stream| stream.write_all(bytes)),
            Self::File(path) => {
                let drafts = Drafts::begin();
                drafts.add(path, bytes)?;
                return drafts.commit();
            }
        };
        match written {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => Ok(written?),
        }
    }
}

/// Whether `path` is one of these files, under any name. The input `-` is standard input.
pub(crate) fn is_one_of(path: &Path, inputs: &[PathBuf]) -> bool {
    // Only regular files are opened: opening a named pipe would block.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input =
        |path: &PathBuf| if path.as_os_str() == "-" { Handle::stdin().ok() } else { handle(path) };
    path.as_os_str() != "-"
        && handle(path)
            .is_some_and(|file| inputs.iter().filter_map(input).any(|other| other == file))
}

/// The absolute path, with the links in its folder followed. The file need not exist.
pub(crate) fn in_real_folder(path: &Path) -> PathBuf {
    let Ok(path) = std::path::absolute(path) else { return path.to_owned() };
    // A closing slash asks for a folder, and `file_name` would lose it.
    let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    match (path.parent().map(Path::canonicalize), path.file_name()) {
        (Some(Ok(folder)), Some(name)) if !names_a_folder => folder.join(name),
        _ => path,
    }
}

fn is_descriptor(path: &Path) -> bool {
    let linux = format!("/proc/{}/fd", std::process::id());
    path.parent()
        .is_some_and(|folder| folder == Path::new("/dev/fd") || folder == Path::new(&linux))
}

/// Such as `NUL`, whose absolute path is `\\.\NUL`.
fn is_windows_device(path: &Path) -> bool {
    path.as_os_str().as_encoded_bytes().starts_with(br"\\.\")
}

fn append_to(stream: &Path) -> io::Result<File> {
    File::options().append(true).open(stream)
}

/// Only a device is opened to ask: closing a named pipe would end its reader's input.
#[cfg(unix)]
fn is_terminal(stream: &Path) -> bool {
    use std::os::unix::fs::FileTypeExt;

    fs::metadata(stream).is_ok_and(|found| found.file_type().is_char_device())
        && append_to(stream).is_ok_and(|device| device.is_terminal())
}

#[cfg(not(unix))]
fn is_terminal(_: &Path) -> bool {
    false
}
