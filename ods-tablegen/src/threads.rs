//! Runs work on threads whose stacks hold whatever the limits allow.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, OnceLock, mpsc};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::{io, iter, panic};

const NAME: &str = "ods-gen";

/// Enough for the deepest nesting and evaluation that are accepted, in unoptimized code too.
const STACK_BYTES: usize = 256 << 20;

/// More threads than this cost more to start than a dialect gives them to do.
const MOST_THREADS: usize = 8;

static THREADS: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, |n| n.get().min(MOST_THREADS)));

fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, T>> {
    thread::Builder::new().name(NAME.to_owned()).stack_size(STACK_BYTES).spawn_scoped(scope, work)
}

/// Runs `work` on a deep stack, however small the caller's is.
pub fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    if thread::current().name() == Some(NAME) {
        return work();
    }
    thread::scope(|scope| {
        let worker = spawn(scope, work).expect("the system can start a thread");
        worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

/// Runs `work` here, and `help` on up to `most` other threads. With one core there are none.
pub fn with_helpers<T>(most: usize, help: &(dyn Fn() + Sync), work: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        for _ in 0..most.min(*THREADS - 1) {
            // A thread that cannot be started leaves its share to the others.
            _ = spawn(scope, help);
        }
        work()
    })
}

/// Runs `work` here and `side` meanwhile, or after it if there is one core.
pub fn alongside<T, S: Send + Sync>(
    work: impl FnOnce() -> T,
    side: impl Fn() -> S + Sync,
) -> (T, S) {
    let result = OnceLock::new();
    let own = with_helpers(1, &|| _ = result.get_or_init(&side), work);
    (own, result.into_inner().unwrap_or_else(side))
}

/// Runs `produce`, and gives what `finish` makes of each item that it hands over, in their order.
/// Another thread finishes items meanwhile.
pub fn in_pipeline<T: Send, R: Send>(
    produce: impl FnOnce(&dyn Fn(T)),
    finish: impl FnMut(T) -> R + Send,
) -> Vec<R> {
    let (sender, receiver) = mpsc::channel();
    let stage = Mutex::new((receiver, finish, Vec::new()));
    let drain = || {
        // After a panic there is nothing to do: the scope passes it on.
        if let Ok((receiver, finish, results)) = stage.lock().as_deref_mut() {
            results.extend(receiver.iter().map(finish));
        }
    };
    with_helpers(1, &drain, || {
        produce(&|item| _ = sender.send(item));
        drop(sender);
        drain();
    });
    stage.into_inner().map_or_else(|_| Vec::new(), |(.., results)| results)
}

/// `work` done on each of `items`, in their order.
pub fn in_parallel<T: Sync, R: Send + Sync>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    const ITEMS_PER_HELPER: usize = 6;
    let results: Vec<OnceLock<R>> = items.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let share: &(dyn Fn() + Sync) = &|| {
        let take = || next.fetch_add(1, Ordering::Relaxed);
        for index in iter::repeat_with(take).take_while(|&index| index < items.len()) {
            results[index].get_or_init(|| work(&items[index]));
        }
    };
    with_helpers(items.len() / ITEMS_PER_HELPER, share, share);
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
