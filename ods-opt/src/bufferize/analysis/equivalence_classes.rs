//! Disjoint sets of tensors. The smaller goes under the larger, so every path to a root is short.

use super::timeline::TensorId;

#[derive(Default)]
pub(super) struct EquivalenceClasses {
    parents: Vec<TensorId>,
    weights: Vec<usize>,
}

impl EquivalenceClasses {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect(), weights: vec![1; count] }
    }

    /// The member that stands for the set of `tensor`.
    pub fn root(&self, mut tensor: TensorId) -> TensorId {
        while self.parents[tensor] != tensor {
            tensor = self.parents[tensor];
        }
        tensor
    }

    /// Counts one more item that the set of `root` holds.
    pub fn add_weight(&mut self, root: TensorId) {
        self.weights[root] += 1;
    }

    /// Two roots, the lighter one first.
    pub fn by_weight(&self, a: TensorId, b: TensorId) -> [TensorId; 2] {
        if self.weights[a] < self.weights[b] { [a, b] } else { [b, a] }
    }

    /// Joins two sets. Gives the former root and the remaining one, unless they were one already.
    pub fn join(&mut self, a: TensorId, b: TensorId) -> Option<[TensorId; 2]> {
        let [light, heavy] = self.by_weight(self.root(a), self.root(b));
        (light != heavy).then(|| {
            self.parents[light] = heavy;
            self.weights[heavy] += self.weights[light];
            [light, heavy]
        })
    }
}
