//! Collections of spans that can be joined, and searched for overlaps, in logarithmic time.
//!
//! Each is a treap ordered by start, whose nodes know the last end beneath them. Priorities are
//! random, so recursion is only logarithmically deep.

use std::ops::{Index, IndexMut};

/// A stretch of the timeline, with both ends. It is empty if `end` is before `start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub const ALL: Self = Self::new(0, u32::MAX);

    pub const fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }

    pub fn is_empty(self) -> bool {
        self.end < self.start
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.start <= other.end && other.start <= self.end
    }
}

/// One collection in a [`Forest`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tree(u32);

impl Tree {
    pub const EMPTY: Self = Self(u32::MAX);
}

pub(super) struct Node<T> {
    span: Span,
    item: T,
    priority: u32,
    last_end: u32,
    left: Tree,
    right: Tree,
}

/// Owns the nodes of many trees.
pub(super) struct Forest<T> {
    nodes: Vec<Node<T>>,
    random: fastrand::Rng,
}

impl<T> Default for Forest<T> {
    fn default() -> Self {
        Self { nodes: Vec::new(), random: fastrand::Rng::with_seed(0) }
    }
}

impl<T> Index<Tree> for Forest<T> {
    type Output = Node<T>;

    fn index(&self, tree: Tree) -> &Node<T> {
        &self.nodes[tree.0 as usize]
    }
}

impl<T> IndexMut<Tree> for Forest<T> {
    fn index_mut(&mut self, tree: Tree) -> &mut Node<T> {
        &mut self.nodes[tree.0 as usize]
    }
}

impl<T: Copy> Forest<T> {
    /// Consumes `tree`, and gives one with `item` too.
    pub fn insert(&mut self, tree: Tree, span: Span, item: T) -> Tree {
        let leaf = Tree(self.nodes.len() as u32);
        self.nodes.push(Node {
            span,
            item,
            priority: self.random.u32(..),
            last_end: span.end,
            left: Tree::EMPTY,
            right: Tree::EMPTY,
        });
        self.join(tree, leaf)
    }

    /// Consumes two trees, and gives one with the items of both.
    pub fn join(&mut self, a: Tree, b: Tree) -> Tree {
        if a == Tree::EMPTY || b == Tree::EMPTY {
            return a.min(b);
        }
        let (top, other) = if self[a].priority > self[b].priority { (a, b) } else { (b, a) };
        let last_end = self[a].last_end.max(self[b].last_end);
        let (before, after) = self.split(other, self.key(top));
        self[top].left = self.join(self[top].left, before);
        self[top].right = self.join(self[top].right, after);
        self[top].last_end = last_end;
        top
    }

    /// The first answer of `test` for the items that overlap `span`, in the order of their starts.
    pub fn find<R>(
        &self,
        tree: Tree,
        span: Span,
        test: &impl Fn(Span, T) -> Option<R>,
    ) -> Option<R> {
        let node = self.nodes.get(tree.0 as usize).filter(|node| node.last_end >= span.start)?;
        let earlier = self.find(node.left, span, test);
        if earlier.is_some() || node.span.start > span.end {
            return earlier;
        }
        let own = node.span.overlaps(span).then(|| test(node.span, node.item));
        own.flatten().or_else(|| self.find(node.right, span, test))
    }

    fn key(&self, tree: Tree) -> (u32, Tree) {
        (self[tree].span.start, tree)
    }

    fn split(&mut self, tree: Tree, key: (u32, Tree)) -> (Tree, Tree) {
        if tree == Tree::EMPTY {
            return (tree, tree);
        }
        let halves = if self.key(tree) < key {
            let (before, after) = self.split(self[tree].right, key);
            self[tree].right = before;
            (tree, after)
        } else {
            let (before, after) = self.split(self[tree].left, key);
            self[tree].left = after;
            (before, tree)
        };
        let last_end =
            |child: Tree| self.nodes.get(child.0 as usize).map_or(0, |node| node.last_end);
        let node = &self[tree];
        self[tree].last_end = node.span.end.max(last_end(node.left)).max(last_end(node.right));
        halves
    }
}
