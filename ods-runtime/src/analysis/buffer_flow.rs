//! Which buffers a value may be: how they flow through views, selects, branches and regions.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Edge;
use super::graph::post_order;
use crate::interfaces::{
    DynRegionBranchOpInterface, DynSelectLikeOpInterface, DynViewLikeOpInterface,
};
use crate::{Definition, EffectKind, Ir, Op, Traits, Type, Value, Values};

/// The buffer that `value` is sure to be a view of, one step back.
pub fn viewed_buffer(value: Value, ir: &Ir) -> Option<Value> {
    let Definition::Result(op, index) = value.definition(ir) else {
        return None;
    };
    match op.cast::<DynViewLikeOpInterface>(ir) {
        Some(view) => (view.view_dest(ir) == value).then(|| view.view_source(ir)),
        None if op.has_marker(ir, "DistinctObjectsTrait") => op.operands(ir).get(index).copied(),
        None => None,
    }
}

/// Strips all views from buffers. It follows each chain of views only once.
#[derive(Default)]
pub struct ViewBases(FxHashMap<Value, Value>);

impl ViewBases {
    /// An empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// The buffer that `value` is or views, and that is no view itself.
    pub fn base(&mut self, mut value: Value, ir: &Ir) -> Value {
        let mut views = Values::new();
        while let Some(source) = viewed_buffer(value, ir) {
            if let Some(&base) = self.0.get(&value) {
                value = base;
                break;
            }
            // This ends a cycle of views, which code that never runs may have.
            self.0.insert(value, value);
            views.push(value);
            value = source;
        }
        self.0.extend(views.into_iter().map(|view| (view, value)));
        value
    }
}

/// For each buffer inside one op, the others that it may be or view.
///
/// An op that tells nothing through its interfaces and effects, such as a call, may give a new
/// buffer or any of its operands.
#[derive(Default)]
pub struct BufferFlow {
    sources: FxHashMap<Value, Values>,
    dependents: FxHashMap<Value, Values>,
    /// The values that have sources, and yet may be none of them.
    opaque: FxHashSet<Value>,
}

impl BufferFlow {
    /// Follows the values inside `root` whose types are buffers.
    pub fn of(root: Op, ir: &Ir, is_buffer: impl Fn(Type) -> bool) -> Self {
        let mut flow = Self::default();
        for op in root.walk(ir) {
            flow.add_op(op, ir, &|value| is_buffer(value.ty(ir)));
        }
        flow
    }

    /// The buffers that `value` may be or view, one step back.
    pub fn sources(&self, value: Value) -> &[Value] {
        self.sources.get(&value).map_or(&[], |values| values)
    }

    /// The values that may be or view `buffer`, one step on.
    pub fn dependents(&self, buffer: Value) -> &[Value] {
        self.dependents.get(&buffer).map_or(&[], |values| values)
    }

    /// The allocations, arguments, globals and results of opaque ops that `value` may be or view.
    pub fn origins(&self, value: Value) -> Vec<Value> {
        let mut origins = self.reaching(&[value]);
        origins.retain(|value| !self.sources.contains_key(value) || self.opaque.contains(value));
        origins
    }

    /// `values`, and all that one of them may be or view.
    pub fn reaching(&self, values: &[Value]) -> Vec<Value> {
        post_order(values, |value| self.sources(value).iter().copied())
    }

    /// `buffers`, and all values that may be or view one of them.
    pub fn aliases(&self, buffers: &[Value]) -> Vec<Value> {
        post_order(buffers, |value| self.dependents(value).iter().copied())
    }

    fn add(&mut self, source: Value, dependent: Value) {
        self.sources.entry(dependent).or_default().push(source);
        self.dependents.entry(source).or_default().push(dependent);
    }

    fn forward(&mut self, from: &[Value], to: &[Value], is_buffer: &impl Fn(Value) -> bool) {
        for (&from, &to) in from.iter().zip(to).filter(|&(_, &to)| is_buffer(to)) {
            self.add(from, to);
        }
    }

    fn add_op(&mut self, op: Op, ir: &Ir, is_buffer: &impl Fn(Value) -> bool) {
        // What the op defines without saying where it comes from.
        let mut unexplained = Values::new();
        for successor in 0..op.successors(ir).len() {
            let edge = Edge { terminator: op, successor };
            match edge.values(ir) {
                Some(values) => self.forward(values, edge.target(ir).arguments(ir), is_buffer),
                None => unexplained.extend_from_slice(edge.target(ir).arguments(ir)),
            }
        }
        if let Some(op) = op.cast::<DynRegionBranchOpInterface>(ir) {
            for edge in op.edges(ir) {
                self.forward(&edge.from.operands(ir)[edge.operands], &edge.to.inputs, is_buffer);
            }
            return;
        }
        for &result in op.results(ir).iter().filter(|&&result| is_buffer(result)) {
            if let Some(source) = viewed_buffer(result, ir) {
                self.add(source, result);
            } else if let Some(select) = op.cast::<DynSelectLikeOpInterface>(ir) {
                self.add(select.true_value(ir), result);
                self.add(select.false_value(ir), result);
            } else if !op.has_effect(ir, EffectKind::Allocate, result) {
                unexplained.push(result);
            }
        }
        let regions = op.regions(ir).iter();
        let arguments = regions.clone().flat_map(|region| region.arguments(ir));
        if !op.has_trait(ir, Traits::ISOLATED_FROM_ABOVE) || !op.operands(ir).is_empty() {
            unexplained.extend(arguments.copied());
        }
        unexplained.retain(|value| is_buffer(*value));
        let Some(&first) = unexplained.first() else {
            return;
        };
        // The first one stands for the others, so that the edges stay few.
        let ends =
            regions.flat_map(|region| region.blocks(ir)).filter_map(|block| block.last_op(ir));
        let given = std::iter::once(op).chain(ends).flat_map(|op| op.operands(ir));
        given.filter(|&&value| is_buffer(value)).for_each(|&value| self.add(value, first));
        unexplained[1..].iter().for_each(|&value| self.add(first, value));
        self.opaque.extend(unexplained);
    }
}
