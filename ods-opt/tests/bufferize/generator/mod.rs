//! Writes random programs on tensors.
//!
//! Operands are mostly values that exist already, so old tensors are read after newer writes, and
//! loops, branches and functions hand on whatever they can reach.

use std::fmt::{self, Display, Formatter};

use fastrand::Rng;

/// A module whose `@main` prints some tensors.
pub fn random_program(seed: u64) -> String {
    let mut generator = Generator {
        random: Rng::with_seed(seed),
        names: 0,
        depth: 0,
        scope: Scope::default(),
        functions: Vec::new(),
        module: String::new(),
    };
    generator.main();
    generator.module
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Pair,
    Row,
    /// A row whose type does not tell its size.
    Unsized,
    Square,
}

use Kind::{Pair, Row, Square, Unsized};

impl Kind {
    fn shape(self) -> &'static [usize] {
        match self {
            Pair => &[2],
            Row | Unsized => &[4],
            Square => &[2, 2],
        }
    }
}

impl Display for Kind {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "tensor<{}xi64>", ["2", "4", "?", "2x2"][*self as usize])
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Name(usize);

impl Display for Name {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "%v{}", self.0)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Tensor {
    name: Name,
    kind: Kind,
}

impl Display for Tensor {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}

fn kinds(tensors: &[Tensor]) -> Vec<Kind> {
    tensors.iter().map(|tensor| tensor.kind).collect()
}

fn types(tensors: &[Tensor]) -> String {
    list(kinds(tensors))
}

/// `%a, %b : A, B`
fn typed(tensors: &[Tensor]) -> String {
    format!("{} : {}", list(tensors), types(tensors))
}

/// `%a: A, %b: B`
fn declared(tensors: &[Tensor]) -> String {
    list(tensors.iter().map(|Tensor { name, kind }| format!("{name}: {kind}")))
}

/// `%a = %x, %b = %y`
fn bound(arguments: &[Tensor], inits: &[Tensor]) -> String {
    list(arguments.iter().zip(inits).map(|(argument, init)| format!("{argument} = {init}")))
}

/// The text of a region so far, and what is visible in it.
#[derive(Default)]
struct Scope {
    text: String,
    tensors: Vec<Tensor>,
    /// Tensors with no contents, which are only overwritten.
    empties: Vec<Tensor>,
    numbers: Vec<Name>,
    counters: Vec<Name>,
}

/// Every function takes an index first, which is how often it may yet recurse.
#[derive(Clone)]
struct Function {
    inputs: Vec<Kind>,
    outputs: Vec<Kind>,
    is_finished: bool,
}

struct Generator {
    random: Rng,
    names: usize,
    /// How many compound patterns are under way.
    depth: usize,
    scope: Scope,
    functions: Vec<Function>,
    module: String,
}

macro_rules! emit {
    ($generator:ident, $($text:tt)+) => {{
        let line = format!($($text)+);
        $generator.scope.text.extend([&line, "\n"]);
    }};
}

/// Emits an op with one result, and gives its name.
macro_rules! value {
    ($generator:ident, $($text:tt)+) => {{
        let (op, name) = (format!($($text)+), $generator.name());
        emit!($generator, "{name} = {op}");
        name
    }};
}

/// Emits an op that gives a tensor, which is visible from then on.
macro_rules! tensor {
    ($generator:ident, $kind:expr, $($text:tt)+) => {{
        let tensor = Tensor { name: value!($generator, $($text)+), kind: $kind };
        $generator.scope.tensors.push(tensor);
        tensor
    }};
}

mod control;
mod edges;
mod simple;

impl Generator {
    fn main(&mut self) {
        for _ in 0..self.random.usize(3..12) {
            self.step();
        }
        let last = self.pick();
        let visible = self.scope.tensors.clone();
        // Printing every tensor would force every copy.
        for (age, &tensor) in visible.iter().rev().enumerate() {
            if tensor == last || age < 2 || self.chance(0.15) {
                self.show(tensor);
            }
        }
        self.module += &format!("func.func @main() {{\n{}return\n}}\n", self.scope.text);
    }

    fn chance(&mut self, probability: f64) -> bool {
        self.random.f64() < probability
    }

    fn choose<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.usize(..items.len())]
    }

    fn name(&mut self) -> Name {
        self.names += 1;
        Name(self.names)
    }

    fn named(&mut self, kinds: &[Kind]) -> Vec<Tensor> {
        kinds.iter().map(|&kind| Tensor { name: self.name(), kind }).collect()
    }

    fn constant(&mut self, index: usize) -> Name {
        value!(self, "arith.constant {index} : index")
    }

    fn number(&mut self) -> Name {
        match self.scope.numbers.last().copied() {
            Some(number) if self.chance(0.5) => number,
            _ => value!(self, "arith.constant {} : i64", self.random.u16(..)),
        }
    }

    /// An index below `limit`: a constant, or one that depends on data or on a loop's counter.
    fn index(&mut self, limit: usize) -> Name {
        let source = match self.scope.counters.last().copied() {
            Some(counter) if self.chance(0.5) => counter,
            _ if self.chance(0.4) => {
                value!(self, "arith.index_cast {} : i64 to index", self.number())
            }
            _ => {
                return value!(self, "arith.constant {} : index", self.random.usize(..limit));
            }
        };
        value!(self, "arith.remui {source}, {} : index", self.constant(limit))
    }

    fn indices(&mut self, kind: Kind) -> String {
        list(kind.shape().iter().map(|&size| self.index(size)))
    }

    fn less(&mut self, a: Name, b: Name) -> Name {
        value!(self, "arith.cmpi slt, {a}, {b} : index")
    }

    fn condition(&mut self) -> Name {
        let (bit, one) = (self.index(2), self.constant(1));
        self.less(bit, one)
    }

    fn pick(&mut self) -> Tensor {
        let kind = self.choose(&[Row, Row, Row, Pair, Square, Unsized]);
        match self.scope.tensors.last().copied() {
            Some(last) if self.chance(0.4) => last,
            _ => self.like(kind),
        }
    }

    fn like(&mut self, kind: Kind) -> Tensor {
        let old =
            Vec::from_iter(self.scope.tensors.iter().copied().filter(|tensor| tensor.kind == kind));
        match old.len() {
            count @ 1.. if self.chance(0.4) => self.choose(&old[count.saturating_sub(2)..]),
            1.. if self.chance(0.75) => self.choose(&old),
            _ => self.fresh(kind),
        }
    }

    /// `tensor`, and up to two more.
    fn group(&mut self, tensor: Tensor) -> Vec<Tensor> {
        let mut group = vec![tensor];
        while group.len() < 3 && self.chance(0.45) {
            group.push(if self.chance(0.7) { self.like(tensor.kind) } else { self.pick() });
        }
        group
    }

    fn step(&mut self) {
        let tensor = self.pick();
        match self.random.u8(..10) {
            0 => self.show(tensor),
            1 => _ = self.extract(tensor),
            2 => _ = self.view(tensor),
            _ => _ = self.update(tensor),
        }
    }

    /// Some tensor of the same kind that is derived from `tensor`.
    fn update(&mut self, tensor: Tensor) -> Tensor {
        let patterns = match self.chance(0.6 - 0.18 * self.depth as f64) {
            true => control::PATTERNS,
            false if self.chance(0.2) => edges::PATTERNS,
            false => simple::PATTERNS,
        };
        let pattern = self.choose(patterns);
        self.depth += 1;
        let updated = pattern(self, tensor);
        self.depth -= 1;
        updated
    }

    fn show(&mut self, tensor: Tensor) {
        let flat = match tensor.kind {
            Square => vec![vec![0, 0], vec![0, 1], vec![1, 0], vec![1, 1]],
            kind => (0..kind.shape()[0]).map(|index| vec![index]).collect(),
        };
        for point in flat {
            let at = list(point.into_iter().map(|index| self.constant(index)));
            let element = value!(self, "tensor.extract {tensor}[{at}] : {}", tensor.kind);
            emit!(self, "vector.print {element} : i64");
        }
    }
}

/// Gives a tensor of the same kind as the one that it is given.
type Pattern = fn(&mut Generator, Tensor) -> Tensor;
