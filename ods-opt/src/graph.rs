//! Orders the nodes of a graph, such as blocks or functions, without recursion.

use std::hash::Hash;

use rustc_hash::FxHashSet;

/// The nodes of a graph, each after its successors unless they are in a cycle with it.
pub(crate) fn post_order<N: Copy + Eq + Hash, I: Iterator<Item = N>>(
    nodes: &[N],
    successors: impl Fn(N) -> I,
) -> Vec<N> {
    let (mut order, mut path, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
    for &first in nodes {
        if seen.insert(first) {
            path.push((first, successors(first)));
        }
        while let Some((node, rest)) = path.last_mut() {
            if let Some(next) = rest.find(|&next| seen.insert(next)) {
                path.push((next, successors(next)));
            } else {
                order.push(*node);
                path.pop();
            }
        }
    }
    order
}
