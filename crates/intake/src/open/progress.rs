//! A progress bar for a slow read, on a terminal only.

use std::io::{self, IsTerminal, Read};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::fold::lock;

const PATIENCE: Duration = Duration::from_secs(1);

/// The clock is the run's, so that many quick files show a bar too.
static RUN_STARTED: Mutex<Option<Instant>> = Mutex::new(None);

/// A run starts again after its questions, and the time spent on those is no reason for a bar.
pub(crate) fn start_clock() {
    *lock(&RUN_STARTED) = Some(Instant::now());
}

pub(super) struct Progress<R> {
    source: R,
    size: Option<u64>,
    read: u64,
    /// `None` if there is no terminal to draw on.
    started: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl<R> Progress<R> {
    pub(super) fn new(source: R, size: Option<u64>) -> Self {
        let started = lock(&RUN_STARTED).filter(|_| io::stderr().is_terminal());
        Self { source, size, read: 0, started, bar: None }
    }
}

impl<R: Read> Read for Progress<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.read += count as u64;
        if self.started.is_some_and(|started| started.elapsed() > PATIENCE) {
            self.bar.get_or_insert_with(|| bar(self.size, self.read)).set_position(self.read);
        }
        Ok(count)
    }
}

fn bar(size: Option<u64>, read: u64) -> ProgressBar {
    let template = match size {
        Some(_) => "{wide_bar} {bytes} of {total_bytes}",
        None => "{spinner} {bytes} read",
    };
    ProgressBar::with_draw_target(size, ProgressDrawTarget::stderr())
        .with_style(ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar()))
        .with_position(read)
        .with_finish(ProgressFinish::AndClear)
}
