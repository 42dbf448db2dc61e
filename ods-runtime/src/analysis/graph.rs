//! Orders the nodes of any graph, such as blocks or functions, without recursion.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

/// What a depth-first search does next.
enum Step<N> {
    Enter(N),
    /// It follows an edge to a node that it has seen.
    Revisit(N),
    Leave(N),
}

fn search<N: Copy + Eq + Hash, I: Iterator<Item = N>>(
    starts: &[N],
    successors: impl Fn(N) -> I,
    mut visit: impl FnMut(Step<N>),
) {
    let (mut path, mut seen) = (Vec::new(), FxHashSet::default());
    for &start in starts {
        if seen.insert(start) {
            visit(Step::Enter(start));
            path.push((start, successors(start)));
        }
        while let Some((node, rest)) = path.last_mut() {
            match rest.next() {
                Some(next) if seen.insert(next) => {
                    visit(Step::Enter(next));
                    path.push((next, successors(next)));
                }
                Some(next) => visit(Step::Revisit(next)),
                None => {
                    visit(Step::Leave(*node));
                    path.pop();
                }
            }
        }
    }
}

/// The nodes that `starts` reach, each after its successors unless they are in a cycle with it.
pub fn post_order<N: Copy + Eq + Hash, I: Iterator<Item = N>>(
    starts: &[N],
    successors: impl Fn(N) -> I,
) -> Vec<N> {
    let mut order = Vec::new();
    search(starts, successors, |step| {
        if let Step::Leave(node) = step {
            order.push(node);
        }
    });
    order
}

/// The strongly connected components of what `starts` reach, each after those that it reaches, and
/// with its nodes in post-order.
pub fn strongly_connected_components<N: Copy + Eq + Hash, I: Iterator<Item = N>>(
    starts: &[N],
    successors: impl Fn(N) -> I,
) -> Vec<Vec<N>> {
    // The path-based algorithm. Only nodes that are in no component yet have a number.
    let (mut numbers, mut count) = (FxHashMap::default(), 0);
    // The number of the first node of each component that may yet grow, and where it starts in `left`.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let (mut left, mut components) = (Vec::new(), Vec::new());
    search(starts, successors, |step| match step {
        Step::Enter(node) => {
            numbers.insert(node, count);
            open.push((count, left.len()));
            count += 1;
        }
        Step::Revisit(node) => {
            if let Some(&number) = numbers.get(&node) {
                open.truncate(open.partition_point(|&(first, _)| first <= number));
            }
        }
        Step::Leave(node) => {
            left.push(node);
            if let Some((_, start)) = open.pop_if(|(first, _)| *first == numbers[&node]) {
                let component = left.split_off(start);
                component.iter().for_each(|member| _ = numbers.remove(member));
                components.push(component);
            }
        }
    });
    components
}
