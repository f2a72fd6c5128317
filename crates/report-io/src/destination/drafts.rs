//! Replacing files all together or not at all: each is written aside, and then all are renamed.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result};
use intake::lock;
use tempfile::TempPath;

use crate::messages::{self, Level};

/// The drafts not yet renamed. The handler of Ctrl-C shares them, and waits for any renaming to end.
static PENDING: Mutex<Pending> =
    Mutex::new(Pending { drafts: Vec::new(), folders: Vec::new(), has_renamed: false });

struct Pending {
    /// The temporary files, each with the file that it will replace.
    drafts: Vec<(TempPath, PathBuf)>,
    /// The folders that were created for the drafts, outermost first.
    folders: Vec<PathBuf>,
    has_renamed: bool,
}

/// Dropping it removes whatever was not committed.
pub(crate) struct Drafts(());

impl Drafts {
    pub(crate) fn begin() -> Self {
        // It fails if the handler is set already. Without one, Ctrl-C would only leave drafts behind.
        let _ = ctrlc::set_handler(|| {
            let mut pending = lock(&PENDING);
            pending.discard();
            let files =
                if pending.has_renamed { "the report is written" } else { "no file was changed" };
            messages::say(Level::Error, &format!("interrupted; {files}"));
            std::process::exit(130);
        });
        // A file over the system's limit then fails as on a full disk, and does not end the process.
        #[cfg(unix)]
        let _ = nix::sys::signal::SigSet::from(nix::sys::signal::SIGXFSZ).thread_block();
        Self(())
    }

    /// Writes a draft beside the file, in a folder that it creates if need be.
    pub(crate) fn add(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        check_file(path)?;
        let mut pending = lock(&PENDING);
        let folder = path.parent().unwrap_or(path);
        let missing: Vec<_> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
        pending.folders.extend(missing.into_iter().rev().map(Path::to_owned));
        fs::create_dir_all(folder)?;

        // `File::create_new` gives the usual permissions, where a temporary file would be private.
        let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        if let Ok(existing) = fs::metadata(path) {
            #[cfg(unix)]
            copy_owner(&existing, draft.as_file());
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_all()?;
        pending.drafts.push((draft.into_temp_path(), path.to_owned()));
        Ok(())
    }

    pub(crate) fn commit(self) -> Result<()> {
        let mut pending = lock(&PENDING);
        for (done, (draft, path)) in std::mem::take(&mut pending.drafts).into_iter().enumerate() {
            draft.persist(&path).map_err(|failure| failure.error).with_context(|| {
                format!("cannot replace {}, after {done} of the run's files", path.display())
            })?;
        }
        pending.folders.clear();
        pending.has_renamed = true;
        Ok(())
    }
}

impl Drop for Drafts {
    fn drop(&mut self) {
        lock(&PENDING).discard();
    }
}

impl Pending {
    fn discard(&mut self) {
        self.drafts.clear();
        for folder in self.folders.drain(..).rev() {
            // A folder that is not empty stays.
            let _ = fs::remove_dir(folder);
        }
    }
}

/// Fails if the file may not be replaced, or nothing can be written beside it.
pub(super) fn check(path: &Path) -> io::Result<()> {
    check_file(path)?;
    let folder = path.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(path);
    // The error would name the temporary file.
    tempfile::tempfile_in(folder).map(drop).map_err(|error| error.kind().into())
}

/// Renaming over a file needs no right to write to it, so that right is checked here.
fn check_file(path: &Path) -> io::Result<()> {
    /// What Windows says of a file that another program holds.
    const SHARING_VIOLATION: Option<i32> = Some(32);

    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(ErrorKind::IsADirectory.into());
    }
    if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::other("the file is read-only"));
    }
    match File::options().write(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) if cfg!(windows) && error.raw_os_error() == SHARING_VIOLATION => {
            Err(io::Error::other(
                "it is open in Excel or another program, and was left as it is; close it, or \
                 choose another name",
            ))
        }
        opened => opened.map(drop),
    }
}

/// Only root may give a file away, and others only to their own groups; a refusal is no error.
#[cfg(unix)]
fn copy_owner(from: &fs::Metadata, to: &File) {
    use std::os::unix::fs::{MetadataExt, fchown};

    let _ = fchown(to, None, Some(from.gid()));
    let _ = fchown(to, Some(from.uid()), None);
}
