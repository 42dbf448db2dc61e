//! The patterns of single ops.

use super::Kind::{self, Pair, Row, Square, Unsized};
use super::{Generator, Name, Pattern, Tensor, list, typed, types};

pub(super) const PATTERNS: &[Pattern] = &[
    Generator::insert,
    Generator::insert,
    Generator::insert,
    Generator::fill,
    Generator::generic,
    Generator::generic,
    Generator::insert_slice,
    Generator::select,
    Generator::copy,
    Generator::transfer,
    Generator::generate,
    Generator::reverse,
];

pub(super) struct Slice {
    /// Offsets, sizes and strides.
    pub at: String,
    pub kind: Kind,
}

impl Generator {
    pub(super) fn fresh(&mut self, kind: Kind) -> Tensor {
        if kind == Unsized {
            let row = self.like(Row);
            return self.view_as(row, Unsized);
        }
        let count = kind.shape().iter().product();
        match self.random.u8(..6) {
            0 => tensor!(self, kind, "tensor.splat {} : {kind}", self.number()),
            1 => tensor!(
                self,
                kind,
                "tensor.from_elements {} : {kind}",
                list((0..count).map(|_| self.number()))
            ),
            2 => {
                let empty = self.empty(kind);
                self.fill(empty)
            }
            3 if kind == Row => {
                let halves = [self.like(Pair), self.like(Pair)];
                tensor!(
                    self,
                    Row,
                    "tensor.concat dim(0) {} : ({}) -> {Row}",
                    list(halves),
                    types(&halves)
                )
            }
            4 if kind == Row => {
                let (pair, number, low, at) =
                    (self.like(Pair), self.number(), self.random.u8(..3), self.name());
                let body = format!("{{ ^bb0({at}: index): tensor.yield {number} : i64 }}");
                tensor!(
                    self,
                    Row,
                    "tensor.pad {pair} low[{low}] high[{}] {body} : {Pair} to {Row}",
                    2 - low
                )
            }
            _ => {
                let [a, b, c, d] = [(); 4].map(|()| self.random.u16(..));
                let elements = match kind {
                    Pair => format!("{a}, {b}"),
                    Square => format!("[{a}, {b}], [{c}, {d}]"),
                    _ => list([a, b, c, d]),
                };
                tensor!(self, kind, "arith.constant dense<[{elements}]> : {kind}")
            }
        }
    }

    pub(super) fn empty(&mut self, kind: Kind) -> Tensor {
        match self.scope.empties.iter().copied().rfind(|empty| empty.kind == kind) {
            Some(old) if self.chance(0.7) => old,
            _ if kind == Unsized => self.like(kind),
            _ => {
                let empty = Tensor { name: value!(self, "tensor.empty() : {kind}"), kind };
                self.scope.empties.push(empty);
                empty
            }
        }
    }

    pub(super) fn extract(&mut self, tensor: Tensor) -> Name {
        let element = value!(
            self,
            "tensor.extract {tensor}[{}] : {}",
            self.indices(tensor.kind),
            tensor.kind
        );
        self.scope.numbers.push(element);
        element
    }

    pub(super) fn slice(&mut self, kind: Kind) -> Slice {
        let (at, kind) = match (kind, self.random.u8(..7)) {
            // The stride is known only at run time, and may be 0.
            (Pair | Row, 6) => (format!("[0] [{}] [{}]", kind.shape()[0], self.index(2)), kind),
            (Pair, 0..3) => ("[0] [2] [1]".into(), Pair),
            (Pair, _) => ("[1] [2] [-1]".into(), Pair),
            (Square, 0..3) => (format!("[{}, 0] [1, 2] [1, 1]", self.index(2)), Pair),
            (Square, _) => (format!("[0, {}] [2, 1] [1, 1]", self.index(2)), Pair),
            (_, 0) => ("[0] [4] [1]".into(), Row),
            (_, 1) => (format!("[{}] [2] [2]", self.random.u8(..2)), Pair),
            (_, 2 | 3) => (format!("[{}] [2] [1]", self.random.u8(..3)), Pair),
            _ => (format!("[{}] [2] [1]", self.index(3)), Pair),
        };
        Slice { at, kind }
    }

    pub(super) fn extract_at(&mut self, whole: Tensor, Slice { at, kind }: &Slice) -> Tensor {
        tensor!(self, *kind, "tensor.extract_slice {whole}{at} : {} to {kind}", whole.kind)
    }

    pub(super) fn insert_at(
        &mut self,
        part: Tensor,
        whole: Tensor,
        Slice { at, kind }: &Slice,
    ) -> Tensor {
        tensor!(
            self,
            whole.kind,
            "tensor.insert_slice {part} into {whole}{at} : {kind} into {}",
            whole.kind
        )
    }

    /// A slice of `tensor`, or all of it as another kind.
    pub(super) fn view(&mut self, tensor: Tensor) -> Tensor {
        match tensor.kind {
            Row if self.chance(0.3) => self.view_as(tensor, Square),
            Row if self.chance(0.2) => self.view_as(tensor, Unsized),
            Square | Unsized if self.chance(0.5) => self.view_as(tensor, Row),
            kind => {
                let slice = self.slice(kind);
                self.extract_at(tensor, &slice)
            }
        }
    }

    pub(super) fn view_as(&mut self, tensor: Tensor, to: Kind) -> Tensor {
        match (tensor.kind, to) {
            (Row, Square) if self.chance(0.3) => {
                let shape = value!(self, "arith.constant dense<2> : {Pair}");
                tensor!(self, to, "tensor.reshape {tensor}({shape}) : ({Row}, {Pair}) -> {to}")
            }
            (Row, Square) => tensor!(
                self,
                to,
                "tensor.expand_shape {tensor} [[0, 1]] output_shape [2, 2] : {Row} into {to}"
            ),
            (Square, _) => {
                tensor!(self, to, "tensor.collapse_shape {tensor} [[0, 1]] : {Square} into {to}")
            }
            (from, _) => tensor!(self, to, "tensor.cast {tensor} : {from} to {to}"),
        }
    }

    fn reverse(&mut self, tensor: Tensor) -> Tensor {
        let at = match tensor.kind {
            Pair => "[1] [2] [-1]",
            Row => "[3] [4] [-1]",
            Square => "[1, 0] [2, 2] [-1, 1]",
            Unsized => return tensor,
        };
        self.extract_at(tensor, &Slice { at: at.into(), kind: tensor.kind })
    }

    fn insert(&mut self, tensor: Tensor) -> Tensor {
        let (number, kind) = (self.number(), tensor.kind);
        tensor!(self, kind, "tensor.insert {number} into {tensor}[{}] : {kind}", self.indices(kind))
    }

    pub(super) fn fill(&mut self, tensor: Tensor) -> Tensor {
        tensor!(
            self,
            tensor.kind,
            "linalg.fill ins({} : i64) outs({}) -> {}",
            self.number(),
            typed(&[tensor]),
            tensor.kind
        )
    }

    fn insert_slice(&mut self, tensor: Tensor) -> Tensor {
        let slice = self.slice(tensor.kind);
        let part = self.like(slice.kind);
        self.insert_at(part, tensor, &slice)
    }

    fn select(&mut self, tensor: Tensor) -> Tensor {
        let (condition, kind) = (self.condition(), tensor.kind);
        tensor!(self, kind, "arith.select {condition}, {tensor}, {} : {kind}", self.like(kind))
    }

    fn copy(&mut self, tensor: Tensor) -> Tensor {
        let kind = tensor.kind;
        if kind == Unsized || self.chance(0.6) {
            return tensor!(self, kind, "bufferization.alloc_tensor() copy({tensor}) : {kind}");
        }
        let dest = value!(self, "tensor.empty() : {kind}");
        tensor!(
            self,
            kind,
            "bufferization.materialize_in_destination {tensor} in {dest} : ({kind}, {kind}) -> {kind}"
        )
    }

    fn transfer(&mut self, tensor: Tensor) -> Tensor {
        let (kind, source) = (tensor.kind, self.like(Row));
        if kind == Square {
            let factors = [self.like(Square), self.like(Square)];
            return tensor!(
                self,
                kind,
                "linalg.matmul ins({}) outs({tensor} : {kind}) -> {kind}",
                typed(&factors)
            );
        }
        let (from, to, padding) = (self.index(3), self.index(kind.shape()[0] - 1), self.number());
        let lanes =
            value!(self, "vector.transfer_read {source}[{from}], {padding} : {Row}, vector<2xi64>");
        let mask = match self.chance(0.3) {
            true => {
                format!(", {}", value!(self, "arith.constant dense<[true, false]> : vector<2xi1>"))
            }
            false => String::new(),
        };
        tensor!(
            self,
            kind,
            "vector.transfer_write {lanes}, {tensor}[{to}]{mask} : vector<2xi64>, {kind}"
        )
    }

    fn generate(&mut self, tensor: Tensor) -> Tensor {
        let kind = tensor.kind;
        if !matches!(kind, Pair | Row) {
            return tensor;
        }
        let (at, element) = (self.name(), self.name());
        let body = format!(
            "{element} = tensor.extract {tensor}[{at}] : {kind} tensor.yield {element} : i64"
        );
        tensor!(self, kind, "tensor.generate {{ ^bb0({at}: index): {body} }} : {kind}")
    }

    /// An op with one or two inits. It may transpose an input, or look into a tensor from its body.
    fn generic(&mut self, tensor: Tensor) -> Tensor {
        let kind = tensor.kind;
        let inputs = [tensor, self.like(kind)];
        let (empty, other) = (self.empty(kind), self.like(kind));
        let mut inits = vec![self.choose(&[tensor, inputs[1], other, empty])];
        if self.chance(0.2) {
            inits.push(self.choose(&[tensor, other, empty]));
        }
        let (dims, loops) = if kind == Square { ("i, j", 2) } else { ("i", 1) };
        let first = if kind == Square && self.chance(0.4) { "j, i" } else { dims };
        let maps =
            [first, dims, dims, dims].map(|results| format!("affine_map<({dims}) -> ({results})>"));
        let traits = format!(
            "{{indexing_maps = [{}], iterator_types = [{}]}}",
            list(&maps[..2 + inits.len()]),
            list(vec!["\"parallel\""; loops])
        );
        let scalars = [(); 4].map(|()| self.name());
        let (body, ()) = self.region(&[], |generator| {
            let [a, b, old, _] = scalars;
            let term = match generator.random.u8(..5) {
                0 => generator.extract(other),
                1 | 2 if inits[0] != empty => old,
                _ => b,
            };
            let twice = value!(generator, "arith.addi {a}, {a} : i64");
            let sum = value!(generator, "arith.addi {twice}, {term} : i64");
            let yielded = &[sum, b][..inits.len()];
            emit!(generator, "linalg.yield {} : {}", list(yielded), list(vec!["i64"; inits.len()]));
        });
        let arguments = list(scalars[..2 + inits.len()].iter().map(|name| format!("{name}: i64")));
        let (ins, outs) = (typed(&inputs), typed(&inits));
        let op = format!(
            "linalg.generic {traits} ins({ins}) outs({outs}) {{\n^bb0({arguments}):\n{body}}} -> ({})",
            types(&inits)
        );
        self.results(&super::kinds(&inits), &op)[0]
    }
}
