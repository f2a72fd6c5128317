//! Keeping what comes through a pipe, so that it can be read again.

use std::collections::HashMap;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use tempfile::SpooledTempFile;

use super::stream::Stream;
use crate::fold::lock;

/// More than this goes to a temporary file that has no name.
const IN_MEMORY: usize = 16 << 20;

/// A copy of a pipe's bytes, or why there is none.
type Copy = Arc<Mutex<Result<SpooledTempFile, String>>>;

/// The copies of a run's pipes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Replays(HashMap<PathBuf, Copy>);

impl Replays {
    /// The bytes of a pipe that has been read before.
    pub(super) fn replay(&self, path: &Path) -> Option<Stream> {
        Some(Box::new(Replay { copy: self.0.get(path)?.clone(), read: 0 }))
    }

    pub(super) fn record(&mut self, path: &Path, pipe: impl Read + Send + 'static) -> Stream {
        let copy = Arc::new(Mutex::new(Ok(SpooledTempFile::new(IN_MEMORY))));
        self.0.insert(path.to_owned(), copy.clone());
        Box::new(Recorder { pipe, copy })
    }

    pub(crate) fn stop(&self) {
        self.0.values().for_each(|copy| *lock(copy) = Err("it was not kept".into()));
    }
}

struct Recorder<R> {
    pipe: R,
    copy: Copy,
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.pipe.read(buffer)?;
        let mut copy = lock(&self.copy);
        // Most runs never need the copy, so a full disk is no error yet.
        if let Ok(Err(error)) = copy.as_mut().map(|file| file.write_all(&buffer[..count])) {
            *copy = Err(error.to_string());
        }
        Ok(count)
    }
}

struct Replay {
    copy: Copy,
    read: u64,
}

impl Read for Replay {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut copy = lock(&self.copy);
        let file = copy.as_mut().map_err(|cause| {
            io::Error::other(format!(
                "it is needed twice, and no temporary copy could be made ({cause}); save it to a file"
            ))
        })?;
        file.seek(SeekFrom::Start(self.read))?;
        let count = file.read(buffer)?;
        self.read += count as u64;
        Ok(count)
    }
}
