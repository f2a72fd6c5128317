//! The one driver: it hands the blocks of an input to threads, and keeps their notes in order.
//!
//! Each thread works on its block alone. Work that depends on what came before asks its [`Turn`]
//! for the shared state, and so sees exactly what a single thread would have seen. A block that
//! needs no answer leaves its last step behind, and its thread goes on to another. What each block
//! hands to the next in the middle of its work is carried, which holds nobody up for long.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::notes::Notes;
use crate::problem::Problem;

/// Blocks read before any thread starts, since a small input is done sooner than that.
const ALONE: u64 = 2;
/// A turn usually comes sooner than a sleeping thread could be woken.
const SPINS: u32 = 4000;
/// How many blocks may be finished while an earlier one is not.
const AHEAD: u64 = 64;
/// How often a block may call [`Turn::carry`].
const CARRIED_STEPS: usize = 3;
/// The value of `Queue::now` once the run has ended.
const STOPPED: u64 = u64::MAX;

/// Why reading ends before the input does.
#[derive(Debug)]
pub enum Halt {
    /// Nothing more is wanted.
    Done,
    /// No option passes over this.
    Failed(Problem),
}

impl From<Problem> for Halt {
    fn from(problem: Problem) -> Self {
        Self::Failed(problem)
    }
}

/// A block's place in line for the shared state.
pub struct Turn<'a, 'b, S> {
    ticket: u64,
    /// How many steps the block has carried.
    carried: usize,
    queue: &'a Queue<'b, S>,
    held: Option<MutexGuard<'a, Shared<'b, S>>>,
    last_step: Option<Step<S>>,
}

type Step<S> = Box<dyn FnOnce(&mut S) + Send>;

/// What is left of a block once its thread is done with it.
struct Finished<S> {
    last_step: Option<Step<S>>,
    notes: Notes,
    outcome: Result<(), Halt>,
}

struct Queue<'a, S> {
    /// The first block that is not done.
    now: AtomicU64,
    /// For each step of [`Turn::carry`], the block after the last one to have taken it.
    carried: [AtomicU64; CARRIED_STEPS],
    shared: Mutex<Shared<'a, S>>,
    moved: Condvar,
}

struct Shared<'a, S> {
    state: &'a mut S,
    notes: &'a mut Notes,
    failure: Option<Problem>,
    sleepers: usize,
    /// By ticket, the blocks that were finished before their turn.
    finished: BTreeMap<u64, Finished<S>>,
}

impl<'b, S> Turn<'_, 'b, S> {
    /// The shared state, once all earlier blocks are done. Later blocks wait until this one is.
    /// It fails if an earlier block ended the run.
    pub fn shared(&mut self) -> Result<&mut S, Halt> {
        self.wait().map(|shared| &mut *shared.state).ok_or(Halt::Done)
    }

    /// Has `step` done at the end of the block's turn, on any thread, unless the run ends first.
    pub fn finally(&mut self, step: impl FnOnce(&mut S) + Send + 'static) {
        self.last_step = Some(Box::new(step));
    }

    /// Takes `step` as soon as all earlier blocks have taken theirs, and lets the next block take
    /// its own. It fails if an earlier block ended the run.
    pub(crate) fn carry<T>(&mut self, step: impl FnOnce(&mut S) -> T) -> Result<T, Halt> {
        let (queue, ticket) = (self.queue, self.ticket);
        let carried = &queue.carried[self.carried];
        self.carried += 1;
        let is_early = || carried.load(Ordering::Acquire).max(queue.now()) < ticket;
        let mut shared = self.held.take().unwrap_or_else(|| queue.lock_unless(is_early));
        if queue.now() == STOPPED {
            return Err(Halt::Done);
        }
        let result = step(shared.state);
        carried.store(ticket + 1, Ordering::Release);
        queue.wake(&shared);
        Ok(result)
    }

    /// Stands for a [`Self::carry`] that would do nothing, and waits for nobody. A later block that
    /// takes that step waits until this one is done.
    pub(crate) fn pass(&mut self) {
        self.carried += 1;
    }

    fn wait(&mut self) -> Option<&mut Shared<'b, S>> {
        let (queue, ticket) = (self.queue, self.ticket);
        let shared = self.held.get_or_insert_with(|| queue.lock_unless(|| queue.now() < ticket));
        (queue.now() != STOPPED).then_some(shared)
    }

    /// Ends the block's turn if it has come, and those of the finished blocks that follow it.
    fn end(mut self, outcome: Result<(), Halt>, notes: Notes) {
        let queue = self.queue;
        if self.ticket.saturating_sub(queue.now()) > AHEAD {
            self.wait();
        }
        let mut shared = self.held.unwrap_or_else(|| lock_soon(&queue.shared));
        shared.finished.insert(self.ticket, Finished { last_step: self.last_step, notes, outcome });
        let mut now = queue.now();
        while let Some(block) = shared.finished.remove(&now) {
            now = if shared.take_in(block) { now + 1 } else { STOPPED };
        }
        queue.now.store(now, Ordering::Release);
        queue.wake(&shared);
    }
}

impl<'a, S> Queue<'a, S> {
    fn now(&self) -> u64 {
        self.now.load(Ordering::Acquire)
    }

    /// Locks the shared state once `is_early` no longer holds.
    fn lock_unless(&self, is_early: impl Fn() -> bool) -> MutexGuard<'_, Shared<'a, S>> {
        (0..SPINS).take_while(|_| is_early()).for_each(|_| std::hint::spin_loop());
        let mut shared = lock_soon(&self.shared);
        while is_early() {
            shared.sleepers += 1;
            shared = self.moved.wait(shared).unwrap_or_else(PoisonError::into_inner);
            shared.sleepers -= 1;
        }
        shared
    }

    fn wake(&self, shared: &Shared<'a, S>) {
        if shared.sleepers > 0 {
            self.moved.notify_all();
        }
    }
}

impl<S> Shared<'_, S> {
    /// Returns whether the run goes on.
    fn take_in(&mut self, Finished { last_step, mut notes, outcome }: Finished<S>) -> bool {
        if let Some(step) = last_step {
            step(self.state);
        }
        // How much of the file follows an error in its block is an accident of the block's size.
        let failure = notes.may_go_on().err().or(match &outcome {
            Err(Halt::Failed(problem)) => Some(problem.clone()),
            _ => None,
        });
        if let Some(line) = failure.and_then(|problem| problem.line) {
            notes.forget_questions_from(line);
        }
        self.notes.absorb(notes);
        match self.notes.may_go_on().map_err(Halt::Failed).and(outcome) {
            Ok(()) => return true,
            Err(Halt::Done) => {}
            Err(Halt::Failed(problem)) => self.failure = Some(problem),
        }
        false
    }
}

/// What one thread does with its blocks.
pub(crate) trait Worker<Block>: Send {
    type Shared: Send;

    fn work(
        &mut self,
        block: &mut Block,
        turn: &mut Turn<'_, '_, Self::Shared>,
        notes: &mut Notes,
    ) -> Result<(), Halt>;
}

/// Has each block that `read` fills worked on, until it returns `false`. Returns the workers, which
/// `new_worker` makes from the numbers of their threads.
pub(crate) fn fold<B: Default, W: Worker<B>>(
    threads: usize,
    mut read: impl FnMut(&mut B) -> bool + Send,
    new_worker: impl Fn(usize) -> W + Sync,
    state: &mut W::Shared,
    notes: &mut Notes,
) -> Result<Vec<W>, Problem> {
    let blank = notes.blank();
    let shared =
        Mutex::new(Shared { state, notes, failure: None, sleepers: 0, finished: BTreeMap::new() });
    let queue = Queue {
        now: AtomicU64::new(0),
        carried: Default::default(),
        shared,
        moved: Condvar::new(),
    };
    let mut tickets = 0..;
    let reader = Mutex::new(move |block: &mut B| tickets.next().filter(|_| read(block)));

    let step = |worker: &mut W, block: &mut B| {
        if queue.now() == STOPPED {
            return false;
        }
        let Some(ticket) = lock_soon(&reader)(block) else { return false };
        let _release = ReleaseOnPanic(&queue);
        let mut turn = Turn { ticket, carried: 0, queue: &queue, held: None, last_step: None };
        let mut notes = blank.blank();
        let outcome = worker.work(block, &mut turn, &mut notes);
        turn.end(outcome, notes);
        true
    };
    let drain = |mut worker: W, mut block: B| {
        while step(&mut worker, &mut block) {}
        worker
    };

    let mut first = new_worker(0);
    let mut block = B::default();
    let is_long = (0..ALONE).all(|_| step(&mut first, &mut block));
    let workers = if !is_long {
        vec![first]
    } else {
        thread::scope(|scope| {
            let new_worker = &new_worker;
            // If the system has no thread to give, the others do its share.
            let others: Vec<_> = (1..threads)
                .flat_map(|number| {
                    let work = move || drain(new_worker(number), B::default());
                    thread::Builder::new().spawn_scoped(scope, work)
                })
                .collect();
            let mut workers = vec![drain(first, block)];
            for other in others {
                workers.push(other.join().unwrap_or_else(|bug| std::panic::resume_unwind(bug)));
            }
            workers
        })
    };
    lock(&queue.shared).failure.take().map_or(Ok(workers), Err)
}

/// Makes a bug on one thread end the process, where the others would wait for ever.
struct ReleaseOnPanic<'a, 'b, S>(&'a Queue<'b, S>);

impl<S> Drop for ReleaseOnPanic<'_, '_, S> {
    fn drop(&mut self) {
        if thread::panicking() {
            let _shared = lock(&self.0.shared);
            self.0.now.store(STOPPED, Ordering::Release);
            self.0.moved.notify_all();
        }
    }
}

/// Locks what is held only briefly, if possible without going to sleep.
fn lock_soon<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    let attempt = |_| {
        (0..16).for_each(|_| std::hint::spin_loop());
        mutex.try_lock().ok()
    };
    let spun = mutex.try_lock().ok().or_else(|| (0..SPINS / 16).find_map(attempt));
    spun.unwrap_or_else(|| lock(mutex))
}

/// Locks through poison: the panic behind it is reported when its thread is joined.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Lister {
        fail_at: u64,
    }

    impl Worker<u64> for Lister {
        type Shared = Vec<u64>;

        fn work(
            &mut self,
            &mut block: &mut u64,
            turn: &mut Turn<'_, '_, Vec<u64>>,
            _: &mut Notes,
        ) -> Result<(), Halt> {
            thread::yield_now();
            if block % 7 == 0 {
                turn.shared()?.push(block);
            } else {
                turn.finally(move |seen| seen.push(block));
            }
            if block < self.fail_at { Ok(()) } else { Err(Problem::new(block.to_string()).into()) }
        }
    }

    /// The blocks in the order of their turns, and the number of threads or the failure.
    fn run(blocks: u64, fail_at: u64) -> (Vec<u64>, Result<usize, Problem>) {
        let mut blocks = 0..blocks;
        let mut seen = Vec::new();
        let read = |block: &mut u64| blocks.next().map(|next| *block = next).is_some();
        let workers = fold(4, read, |_| Lister { fail_at }, &mut seen, &mut Notes::default());
        (seen, workers.map(|workers| workers.len()))
    }

    #[test]
    fn turns_come_in_order_and_stop_at_the_first_error() {
        let (seen, outcome) = run(u64::MAX, 500);
        assert!(seen.into_iter().eq(0..=500));
        assert_eq!(outcome.unwrap_err().to_string(), "500");
    }

    struct Carrier;

    impl Worker<u64> for Carrier {
        type Shared = Vec<u64>;

        fn work(
            &mut self,
            &mut block: &mut u64,
            turn: &mut Turn<'_, '_, Vec<u64>>,
            _: &mut Notes,
        ) -> Result<(), Halt> {
            thread::yield_now();
            match block {
                // It never carries, and must not leave the later blocks waiting.
                500 => Err(Halt::Done),
                _ if block % 3 == 0 => {
                    turn.pass();
                    Ok(())
                }
                _ => turn.carry(|seen| seen.push(block)),
            }
        }
    }

    #[test]
    fn blocks_carry_in_order_until_one_ends_the_run() {
        let mut blocks = 0..;
        let mut seen = Vec::new();
        let read = |block: &mut u64| blocks.next().map(|next| *block = next).is_some();
        fold(4, read, |_| Carrier, &mut seen, &mut Notes::default()).unwrap();
        assert!(seen.into_iter().eq((0..500).filter(|block| block % 3 != 0)));
    }

    #[test]
    fn only_a_long_input_starts_threads() {
        assert_eq!(run(ALONE - 1, u64::MAX).1.unwrap(), 1);
        assert_eq!(run(ALONE + 1, u64::MAX).1.unwrap(), 4);
    }
}
