//! Runs work on threads whose stacks hold whatever the limits allow.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::{io, panic};

const NAME: &str = "ods-gen";

/// Enough for the deepest nesting and evaluation that are accepted, in unoptimized code too.
const STACK_BYTES: usize = 256 << 20;

/// More threads than this cost more to start than a dialect gives them to do.
const MOST_THREADS: usize = 8;

static THREADS: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, |n| n.get().min(MOST_THREADS)));

pub(crate) fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, T>> {
    thread::Builder::new()
        .name(NAME.to_owned())
        .stack_size(STACK_BYTES)
        .spawn_scoped(scope, work)
}

fn join<T>(thread: ScopedJoinHandle<'_, T>) -> T {
    thread
        .join()
        .unwrap_or_else(|payload| panic::resume_unwind(payload))
}

/// Runs `work` on a deep stack, however small the caller's is.
pub(crate) fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    if thread::current().name() == Some(NAME) {
        return work();
    }
    thread::scope(|scope| join(spawn(scope, work).expect("the system can start a thread")))
}

/// `work` done on each of `items`, in their order. The caller's thread takes a share.
pub(crate) fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    const ITEMS_PER_THREAD: usize = 8;
    let next = AtomicUsize::new(0);
    let share = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let done = indices.map_while(|index| Some((index, work(items.get(index)?))));
        done.collect::<Vec<_>>()
    };
    let mut done = thread::scope(|scope| {
        let threads = THREADS.min(items.len() / ITEMS_PER_THREAD);
        // A thread that cannot be started leaves its share to the others.
        let others: Vec<_> = (1..threads).flat_map(|_| spawn(scope, share)).collect();
        let mut done = share();
        done.extend(others.into_iter().flat_map(join));
        done
    });
    done.sort_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
}
