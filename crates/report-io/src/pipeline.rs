//! Parsing blocks on several threads, and tallying them in the order of the file.
//!
//! Each thread reads a block, prepares it on its own, then waits for its [`Turn`] with the shared
//! state. The state sees exactly what one thread would have shown it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::{Notes, Problem};

/// Blocks read before any thread starts, since a small input is done sooner than that.
const ALONE: u64 = 16;
/// A turn usually comes sooner than a sleeping thread could be woken.
const SPINS: u32 = 4000;
/// The value of `Line::now` once the run has failed.
const STOPPED: u64 = u64::MAX;

/// A block's place in line for the shared state.
pub struct Turn<'a, 'b, S> {
    /// The block's own notes, which join the run's during the turn.
    pub notes: Notes,
    /// The number of the thread, from 0.
    pub thread: usize,
    ticket: u64,
    /// A problem at the end of the block that the run cannot go past.
    fatal: Option<Problem>,
    line: &'a Line<'b, S>,
}

/// Proof that a turn was taken. Later blocks wait for it.
pub struct Taken(());

struct Line<'a, S> {
    now: AtomicU64,
    shared: Mutex<Shared<'a, S>>,
    moved: Condvar,
}

struct Shared<'a, S> {
    state: &'a mut S,
    notes: &'a mut Notes,
    outcome: Result<(), Problem>,
    sleepers: usize,
}

impl<S> Turn<'_, '_, S> {
    /// Runs `tally` once all earlier blocks have had their turn, unless one of them ended the run.
    /// An error from it ends the run even under `--skip-invalid`.
    pub fn take(mut self, tally: impl FnOnce(&mut S, &mut Notes) -> Result<(), Problem>) -> Taken {
        let line = self.line;
        let waiting = || line.now.load(Ordering::Acquire) < self.ticket;
        (0..SPINS).take_while(|_| waiting()).for_each(|_| std::hint::spin_loop());
        let mut shared = lock(&line.shared);
        while waiting() {
            shared.sleepers += 1;
            shared = line.moved.wait(shared).unwrap_or_else(PoisonError::into_inner);
            shared.sleepers -= 1;
        }
        if line.now.load(Ordering::Acquire) != STOPPED {
            let tallied = tally(shared.state, &mut self.notes);
            shared.notes.absorb(self.notes);
            shared.outcome =
                shared.notes.may_go_on().and(tallied).and(self.fatal.map_or(Ok(()), Err));
            let next = if shared.outcome.is_ok() { self.ticket + 1 } else { STOPPED };
            line.now.store(next, Ordering::Release);
            if shared.sleepers > 0 {
                line.moved.notify_all();
            }
        }
        Taken(())
    }

    /// Ends the run after this block.
    pub(crate) fn fail(&mut self, problem: Problem) {
        self.fatal = Some(problem);
    }
}

/// Calls `work` on each block that `read` fills, until `read` returns `None`.
pub(crate) fn run<B: Default, T, S: Send>(
    threads: usize,
    mut read: impl FnMut(&mut B) -> Option<T> + Send,
    state: &mut S,
    notes: &mut Notes,
    work: impl Fn(T, &B, Turn<'_, '_, S>) -> Taken + Sync,
) -> Result<(), Problem> {
    let blank = notes.blank();
    let shared = Mutex::new(Shared { state, notes, outcome: Ok(()), sleepers: 0 });
    let line = Line { now: AtomicU64::new(0), shared, moved: Condvar::new() };
    let mut tickets = 0..;
    let reader = Mutex::new(move |buffer: &mut B| read(buffer).zip(tickets.next()));

    let step = |thread, buffer: &mut B| {
        if line.now.load(Ordering::Acquire) == STOPPED {
            return false;
        }
        let Some((outcome, ticket)) = lock(&reader)(buffer) else { return false };
        let _release = ReleaseOnPanic(&line);
        work(
            outcome,
            buffer,
            Turn { notes: blank.blank(), ticket, thread, fatal: None, line: &line },
        );
        true
    };
    let drain = |thread, mut buffer: B| while step(thread, &mut buffer) {};

    let mut buffer = B::default();
    if (0..ALONE).all(|_| step(0, &mut buffer)) {
        thread::scope(|scope| {
            for number in 1..threads {
                // If the system has no thread to give, the others do its share.
                let _ =
                    thread::Builder::new().spawn_scoped(scope, move || drain(number, B::default()));
            }
            drain(0, buffer);
        });
    }
    std::mem::replace(&mut lock(&line.shared).outcome, Ok(()))
}

/// Makes a bug on one thread end the process, where the others would wait for ever.
struct ReleaseOnPanic<'a, 'b, S>(&'a Line<'b, S>);

impl<S> Drop for ReleaseOnPanic<'_, '_, S> {
    fn drop(&mut self) {
        if thread::panicking() {
            let _shared = lock(&self.0.shared);
            self.0.now.store(STOPPED, Ordering::Release);
            self.0.moved.notify_all();
        }
    }
}

/// Locks through poison: the panic behind it is reported when its thread is joined.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notes::OnError;

    /// The blocks in the order tallied, each with the thread that did it.
    fn tallied(blocks: u64, fail_at: u64) -> (Vec<(u64, thread::ThreadId)>, Result<(), Problem>) {
        let (mut blocks, mut seen) = (0..blocks, Vec::new());
        let (threads, notes) = (4, &mut Notes::new(OnError::Stop));
        let outcome = run(
            threads,
            |()| blocks.next(),
            &mut seen,
            notes,
            |block, &(), turn| {
                thread::yield_now();
                turn.take(|seen, _| {
                    seen.push((block, thread::current().id()));
                    if block < fail_at { Ok(()) } else { Err(Problem::new(block.to_string())) }
                })
            },
        );
        (seen, outcome)
    }

    #[test]
    fn turns_come_in_order_and_stop_at_the_first_error() {
        let (seen, outcome) = tallied(u64::MAX, 500);
        assert!(seen.iter().map(|(block, _)| *block).eq(0..=500));
        assert_eq!(outcome.unwrap_err().to_string(), "500");
    }

    #[test]
    fn a_small_input_stays_on_one_thread() {
        let (seen, _) = tallied(ALONE - 1, u64::MAX);
        assert!(seen.iter().all(|(_, thread)| *thread == thread::current().id()));
    }
}
