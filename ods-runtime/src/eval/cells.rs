//! The array that vectors, tensors and buffers keep their elements in.
//!
//! It is a wide tree whose copies share their nodes. So a copy with one element changed takes
//! logarithmic time, and a run of equal elements takes no room until it is written.

use std::iter::repeat_n;
use std::rc::Rc;

use super::Datum;

const BITS: u32 = 5;
const WIDTH: usize = 1 << BITS;

#[derive(Clone, Debug)]
pub(super) struct Cells {
    len: usize,
    /// How many levels of branches lie above the leaves.
    height: u32,
    root: Node,
}

#[derive(Clone, Debug)]
enum Node {
    Splat(Datum),
    Leaf(Rc<[Datum]>),
    Branch(Rc<[Node]>),
}

impl Cells {
    pub fn splat(len: usize, value: Datum) -> Self {
        let height = len.saturating_sub(1).checked_ilog2().unwrap_or(0) / BITS;
        Self { len, height, root: Node::Splat(value) }
    }

    pub fn new(values: Vec<Datum>) -> Self {
        let (len, mut height) = (values.len(), 0);
        if len <= WIDTH {
            return Self { len, height, root: Node::Leaf(values.into()) };
        }
        let mut level: Vec<Node> = values.chunks(WIDTH).map(|run| Node::Leaf(run.into())).collect();
        while level.len() > 1 {
            level = level.chunks(WIDTH).map(|run| Node::Branch(run.into())).collect();
            height += 1;
        }
        Self { len, height, root: level.swap_remove(0) }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The value of all elements, if they were made from one.
    pub fn splat_value(&self) -> Option<&Datum> {
        if let Node::Splat(value) = &self.root {
            Some(value).filter(|_| self.len > 0)
        } else {
            None
        }
    }

    /// The element at `position`, which is less than the length.
    #[inline]
    pub fn get(&self, position: usize) -> &Datum {
        let (mut node, mut shift) = (&self.root, self.height * BITS);
        loop {
            match node {
                Node::Splat(value) => return value,
                Node::Leaf(values) => return &values[position % WIDTH],
                Node::Branch(children) => node = &children[(position >> shift) % WIDTH],
            }
            shift -= BITS;
        }
    }

    /// Replaces the element at `position`, which is less than the length.
    #[inline]
    pub fn set(&mut self, position: usize, value: Datum) {
        let (mut node, mut shift) = (&mut self.root, self.height * BITS);
        loop {
            match node {
                Node::Splat(same) if shift == 0 => {
                    *node = Node::Leaf(repeat_n(same.clone(), self.len.min(WIDTH)).collect());
                }
                Node::Splat(_) => *node = Node::Branch(repeat_n(node.clone(), WIDTH).collect()),
                Node::Leaf(values) => return Rc::make_mut(values)[position % WIDTH] = value,
                Node::Branch(children) => {
                    node = &mut Rc::make_mut(children)[(position >> shift) % WIDTH];
                    shift -= BITS;
                }
            }
        }
    }
}
