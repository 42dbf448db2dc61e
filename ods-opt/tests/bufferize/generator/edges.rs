//! The patterns at the edges: empty dimensions, unranked tensors, and buffers of tensors.

use super::Kind::{Pair, Row, Square, Unsized};
use super::{Generator, Pattern, Tensor, list};

pub(super) const PATTERNS: &[Pattern] =
    &[Generator::reduce, Generator::unranked, Generator::exposed];

const UNRANKED: &str = "tensor<*xi64>";

impl Generator {
    /// Overwrites every element, unless the reduction has size 0.
    fn reduce(&mut self, tensor: Tensor) -> Tensor {
        let (kind, row, size) = (tensor.kind, self.like(Row), self.index(2));
        let input = value!(self, "tensor.extract_slice {row}[0] [{size}] [1] : {Row} to {Unsized}");
        let dims = if kind == Square { "i, j" } else { "i" };
        let maps = ["k", dims].map(|results| format!("affine_map<({dims}, k) -> ({results})>"));
        let loops = "\"parallel\", ".repeat(kind.shape().len());
        let [element, old] = [(); 2].map(|()| self.name());
        tensor!(
            self,
            kind,
            "linalg.generic {{indexing_maps = [{}], iterator_types = [{loops}\"reduction\"]}}
              ins({input} : {Unsized}) outs({tensor} : {kind}) {{
            ^bb0({element}: i64, {old}: i64): linalg.yield {element} : i64 }} -> {kind}",
            list(maps)
        )
    }

    /// Forgets the rank, perhaps has a function write to the tensor, and casts or reshapes it back.
    fn unranked(&mut self, tensor: Tensor) -> Tensor {
        let kind = tensor.kind;
        if kind == Unsized {
            return tensor;
        }
        let mut unranked = value!(self, "tensor.cast {tensor} : {kind} to {UNRANKED}");
        if self.chance(0.5) {
            let (name, at) = (self.name().0, list(vec!["%i"; kind.shape().len()]));
            self.module += &format!(
                "func.func private @u{name}(%u: {UNRANKED}, %x: i64, %i: index) -> {UNRANKED} {{
                  %t = tensor.cast %u : {UNRANKED} to {kind}
                  %w = tensor.insert %x into %t[{at}] : {kind}
                  %r = tensor.cast %w : {kind} to {UNRANKED}
                  return %r : {UNRANKED}\n}}\n"
            );
            let (number, index) = (self.number(), self.index(2));
            unranked = value!(
                self,
                "func.call @u{name}({unranked}, {number}, {index}) : ({UNRANKED}, i64, index) -> {UNRANKED}"
            );
        }
        if self.chance(0.3) {
            return tensor!(self, kind, "tensor.cast {unranked} : {UNRANKED} to {kind}");
        }
        let sizes = format!("tensor<{}xi64>", kind.shape().len());
        let shape = value!(self, "arith.constant dense<[{}]> : {sizes}", list(kind.shape()));
        tensor!(self, kind, "tensor.reshape {unranked}({shape}) : ({UNRANKED}, {sizes}) -> {kind}")
    }

    /// Takes the buffer of a tensor, here or in a function, and uses it after the tensor is updated.
    fn exposed(&mut self, tensor: Tensor) -> Tensor {
        let kind = tensor.kind;
        if !matches!(kind, Pair | Row) {
            return tensor;
        }
        let memref = format!("memref<{}xi64, strided<[?], offset: ?>>", kind.shape()[0]);
        let writes = self.chance(0.3);
        let access = if writes { "" } else { "read_only" };
        let op = |tensor| format!("bufferization.to_buffer {tensor} {access} : {kind} to {memref}");
        let mut buffer = if self.chance(0.3) {
            let name = self.name().0;
            self.module += &format!(
                "func.func private @b{name}(%t: {kind}) -> {memref} {{
                  %b = {}\nreturn %b : {memref}\n}}\n",
                op("%t".to_owned())
            );
            value!(self, "func.call @b{name}({tensor}) : ({kind}) -> {memref}")
        } else {
            value!(self, "{}", op(tensor.to_string()))
        };
        if self.chance(0.3) {
            buffer =
                value!(self, "arith.select {}, {buffer}, {buffer} : {memref}", self.condition());
        }
        let updated = self.update(tensor);
        if writes {
            let (number, at) = (self.number(), self.indices(kind));
            emit!(self, "memref.store {number}, {buffer}[{at}] : {memref}");
        }
        for index in 0..kind.shape()[0] {
            let element = value!(self, "memref.load {buffer}[{}] : {memref}", self.constant(index));
            emit!(self, "vector.print {element} : i64");
        }
        updated
    }
}
