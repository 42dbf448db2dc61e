//! Tells how far control can get in a region whose blocks branch backwards, in logarithmic time.

use super::intervals::Span;

/// The cycles of a region, each from the start of a block to the end of one that branches back to it.
#[derive(Default)]
pub(super) struct Cycles {
    /// Sorted.
    starts: Vec<u32>,
    /// At `[k][i]`, the reach of the `2^k` cycles from the `i`th on. A cycle reaches as far as those
    /// that start inside it.
    reaches: Vec<Vec<u32>>,
}

impl Cycles {
    pub fn new(mut cycles: Vec<Span>) -> Self {
        cycles.sort_unstable();
        let mut later: Vec<Span> = Vec::new();
        for cycle in cycles.iter_mut().rev() {
            while let Some(inner) = later.pop_if(|inner| inner.start <= cycle.end) {
                cycle.end = cycle.end.max(inner.end);
            }
            later.push(*cycle);
        }
        let mut reaches: Vec<Vec<u32>> = vec![cycles.iter().map(|cycle| cycle.end).collect()];
        for level in 0..cycles.len().checked_ilog2().unwrap_or(0) as usize {
            let halves = reaches[level].iter().zip(&reaches[level][1 << level..]);
            reaches.push(halves.map(|(&a, &b)| a.max(b)).collect());
        }
        Self { starts: cycles.iter().map(|cycle| cycle.start).collect(), reaches }
    }

    /// The last time from which control can come back into `span` without passing its start.
    pub fn reach(&self, span: Span) -> Option<u32> {
        let first = self.starts.partition_point(|&start| start < span.start);
        let end = self.starts.partition_point(|&start| start <= span.end);
        let level = end.checked_sub(first)?.checked_ilog2()? as usize;
        let reaches = &self.reaches[level];
        Some(reaches[first].max(reaches[end - (1 << level)]))
    }
}
