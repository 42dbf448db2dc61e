//! The memory of the interpreter, which notices writes to constants, and races.

use std::collections::HashMap;
use std::ops::Range;

use ods_runtime::prelude::*;
use ods_runtime::{MemRefType, shape};

/// A tensor or a memref.
#[derive(Clone)]
pub struct View {
    /// The address of the allocation.
    base: i64,
    offset: i64,
    pub sizes: Vec<i64>,
    strides: Vec<i64>,
}

impl View {
    pub fn address(&self, indices: &[i64]) -> usize {
        let is_inside = |(index, &size): (&i64, &i64)| (0..size).contains(index);
        assert!(indices.iter().zip(&self.sizes).all(is_inside));
        let steps = indices.iter().zip(&self.strides).map(|(index, stride)| index * stride);
        (self.base + self.offset + steps.sum::<i64>()) as usize
    }

    /// In row-major order.
    pub fn addresses(&self) -> Vec<usize> {
        points(&self.sizes).map(|point| self.address(&point)).collect()
    }

    /// A slice, without its dimensions of size 1 if `rank` is lower.
    pub fn slice(&self, [offsets, sizes, steps]: [Vec<i64>; 3], rank: usize) -> Self {
        let kept = (0..sizes.len()).filter(|&dim| rank == sizes.len() || sizes[dim] != 1);
        Self {
            base: self.base,
            offset: self.address(&offsets) as i64 - self.base,
            sizes: kept.clone().map(|dim| sizes[dim]).collect(),
            strides: kept.map(|dim| self.strides[dim] * steps[dim]).collect(),
        }
    }

    /// The same elements in another shape, if they are evenly spaced.
    pub fn reshape(&self, sizes: &[i64]) -> Result<Self> {
        let step = self.strides.last().copied().unwrap_or(1);
        let reshaped = Self {
            sizes: sizes.to_vec(),
            strides: shape::row_major_strides(sizes).iter().map(|stride| stride * step).collect(),
            ..*self
        };
        ensure!(reshaped.addresses() == self.addresses(), "reshapes a buffer with gaps");
        Ok(reshaped)
    }

    /// Whether all that `ty` states of a memref is true of this one.
    pub fn fits(&self, ty: MemRefType, ctx: &Context) -> bool {
        let layout = ty.strides_and_offset(ctx).unwrap();
        shape::refines(&self.sizes, ty.shape(ctx))
            && shape::refines(&self.strides, &layout.strides)
            && shape::refines(&[self.offset], &[layout.offset])
    }
}

/// All indices into a shape, in row-major order.
pub fn points(sizes: &[i64]) -> impl Iterator<Item = Vec<i64>> {
    (0..shape::product(sizes)).map(|position| shape::delinearize(sizes, position).unwrap())
}

enum Access {
    Read(usize),
    Write(usize),
}

#[derive(Default)]
pub struct Memory {
    cells: Vec<i64>,
    is_constant: Vec<bool>,
    log: Vec<Access>,
}

impl Memory {
    /// A new buffer, full of garbage.
    pub fn allocate(&mut self, sizes: &[i64]) -> View {
        let base = self.cells.len() as i64;
        self.cells.extend((base..base + shape::product(sizes)).map(|address| !address));
        self.is_constant.resize(self.cells.len(), false);
        View { base, offset: 0, sizes: sizes.to_vec(), strides: shape::row_major_strides(sizes) }
    }

    pub fn filled(&mut self, sizes: &[i64], values: &[i64]) -> View {
        let view = self.allocate(sizes);
        self.cells[view.base as usize..].copy_from_slice(values);
        view
    }

    pub fn duplicate(&mut self, view: &View) -> View {
        let values = self.load_all(view);
        self.filled(&view.sizes, &values)
    }

    /// Refuses all writes to `view` from now on.
    pub fn freeze(&mut self, view: View) -> View {
        for address in view.addresses() {
            self.is_constant[address] = true;
        }
        view
    }

    pub fn load(&mut self, address: usize) -> i64 {
        self.log.push(Access::Read(address));
        self.cells[address]
    }

    pub fn load_all(&mut self, view: &View) -> Vec<i64> {
        view.addresses().into_iter().map(|address| self.load(address)).collect()
    }

    pub fn store(&mut self, address: usize, value: i64) -> Result {
        ensure!(!self.is_constant[address], "writes to a constant");
        self.log.push(Access::Write(address));
        self.cells[address] = value;
        Ok(())
    }

    /// Goes element by element, so that it garbles buffers that overlap.
    pub fn copy(&mut self, from: &View, to: &View) -> Result {
        ensure!(from.sizes == to.sizes, "copies between different shapes");
        for (from, to) in from.addresses().into_iter().zip(to.addresses()) {
            let value = self.load(from);
            self.store(to, value)?;
        }
        Ok(())
    }

    /// The number of accesses so far.
    pub fn time(&self) -> usize {
        self.log.len()
    }

    /// Fails if one of these stretches of time reads what another one writes.
    pub fn check_independent(&self, threads: &[Range<usize>]) -> Result {
        let mut writers: HashMap<usize, Vec<usize>> = HashMap::new();
        let accesses = threads.iter().enumerate().flat_map(|(thread, times)| {
            self.log[times.clone()].iter().map(move |access| (thread, access))
        });
        for (thread, access) in accesses.clone() {
            if let &Access::Write(address) = access {
                writers.entry(address).or_default().push(thread);
            }
        }
        for (thread, access) in accesses {
            if let Access::Read(address) = access {
                let mut writers = writers.get(address).into_iter().flatten();
                ensure!(writers.all(|&writer| writer == thread), "has a race");
            }
        }
        Ok(())
    }
}
