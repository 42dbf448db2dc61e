//! Shares out the ops of large IR among the cores.
//!
//! The division depends on the IR alone, and results come back in its order. So the outcome is the
//! same on any number of cores.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use crate::{Context, Ir, Op};

/// How many ops, with those inside them, a thread takes at a time.
const RUN_SIZE: usize = 512;

/// An op that holds this many is too large for one thread, and its inside is divided in turn.
const LARGE_SIZE: usize = 16 * RUN_SIZE;

/// How many ops with regions a thread measures at a time.
const MEASURED_TOGETHER: usize = 32;

/// Fewer runs are done before a thread has started.
const FEWEST_SHARED_RUNS: usize = 8;

/// More threads would only wait for each other in the context's tables.
const MOST_THREADS: usize = 8;

/// How many levels of large ops are divided.
pub(crate) const DIVIDED_LEVELS: u32 = 8;

/// Some neighbouring ops.
pub(crate) enum Piece {
    /// Small ops, for one thread.
    Run(Vec<Op>),
    Large(Op),
}

impl Piece {
    pub(crate) fn as_run(&self) -> Option<&[Op]> {
        match self {
            Self::Run(ops) => Some(ops),
            Self::Large(_) => None,
        }
    }
}

/// Cuts `ops` into pieces, in order.
pub(crate) fn divide(ir: &Ir, ops: impl IntoIterator<Item = Op>) -> Vec<Piece> {
    let (mut all, mut holders) = (Vec::new(), Vec::new());
    ops.into_iter().for_each(|op| {
        all.push(op);
        holders.extend(Some(op).filter(|op| !op.regions(ir).is_empty()));
    });
    let mut measured = holders.iter().zip(sizes(&holders, ir)).peekable();
    let (mut pieces, mut run_size) = (Vec::new(), 0);
    all.into_iter().for_each(|op| {
        let size = measured.next_if(|&(&holder, _)| holder == op).map_or(1, |(_, size)| size);
        match pieces.last_mut() {
            _ if size == LARGE_SIZE => pieces.push(Piece::Large(op)),
            Some(Piece::Run(run)) if run_size < RUN_SIZE => {
                run.push(op);
                run_size += size;
            }
            _ => {
                pieces.push(Piece::Run(vec![op]));
                run_size = size;
            }
        }
    });
    pieces
}

/// How many ops each of `holders` is with those inside it, up to [`LARGE_SIZE`].
fn sizes(holders: &[Op], ir: &Ir) -> impl Iterator<Item = usize> + use<> {
    let batches = Vec::from_iter(holders.chunks(MEASURED_TOGETHER));
    let measure = |(): &mut (), batch: &&[Op]| -> Vec<usize> {
        batch.iter().map(|op| op.walk(ir).take(LARGE_SIZE).count()).collect()
    };
    share(&mut vec![(); thread_count(ir, batches.len())], &batches, measure).into_iter().flatten()
}

/// How many threads are worth starting for so many runs, the caller's included.
pub(crate) fn thread_count(context: &Context, runs: usize) -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    if runs < FEWEST_SHARED_RUNS || !context.allows_threads() {
        return 1;
    }
    let cores = CORES.get_or_init(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));
    MOST_THREADS.min(*cores)
}

/// Has each run done by one of the `workers`, which get a thread each. The results are in order.
pub(crate) fn share<W: Send, T: Sync, R: Send>(
    workers: &mut [W],
    runs: &[T],
    work: impl Fn(&mut W, &T) -> R + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take_runs = |worker: &mut W| -> Vec<(usize, R)> {
        std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
            .map_while(|index| Some((index, work(worker, runs.get(index)?))))
            .collect()
    };
    let mut results: Vec<_> = on_threads(workers, take_runs).into_iter().flatten().collect();
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Runs `work` for each of the `workers`, the first on the caller's thread. A thread that cannot
/// start is left out, so the workers should take their tasks from one list.
pub(crate) fn on_threads<W: Send, R: Send>(
    workers: &mut [W],
    work: impl Fn(&mut W) -> R + Sync,
) -> Vec<R> {
    let (own, others) = workers.split_first_mut().expect("there is a worker");
    thread::scope(|scope| {
        let start = |worker| thread::Builder::new().spawn_scoped(scope, || work(worker));
        let threads: Vec<_> = others.iter_mut().flat_map(start).collect();
        let joined = threads.into_iter().map(|thread| thread.join());
        let theirs =
            joined.map(|outcome| outcome.unwrap_or_else(|cause| panic::resume_unwind(cause)));
        std::iter::once(work(own)).chain(theirs).collect()
    })
}
