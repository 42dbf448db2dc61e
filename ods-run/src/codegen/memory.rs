//! The ops of `memref`.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{self as clif, InstBuilder, MemFlags, StackSlotData, StackSlotKind};
use cranelift_module::{DataDescription, DataId};
use ods_defs::memref;
use ods_runtime::interfaces::Mixed;
use ods_runtime::{DenseElementsAttr, MemRefType, prelude::*};

use super::Parts;
use super::function::{Function, unknown};
use crate::data::bits_of;
use crate::kind::{Element, Kind, Layout, MAX_RANK, unsupported};

/// Stack buffers beyond this many bytes in a function lie on the heap.
const MAX_FRAME_SIZE: usize = 64 << 10;
/// Every buffer has at least this alignment.
const ALIGNMENT: i64 = 16;

/// From this many elements on, a row is copied by the C library.
const LONG_ROW: i64 = 8;

/// The parts of a memref.
#[derive(Clone)]
struct View {
    element: Element,
    allocated: clif::Value,
    data: clif::Value,
    length: clif::Value,
    offset: clif::Value,
    sizes: Parts,
    strides: Parts,
    /// Whether it is known to lie within its buffer.
    is_whole: bool,
}

impl View {
    fn parts(&self) -> Parts {
        [&[self.allocated, self.data, self.length, self.offset], &self.sizes[..], &self.strides]
            .concat()
    }
}

impl Function<'_, '_> {
    /// The op with the mnemonic `name`.
    pub(super) fn memory(&mut self, name: &str, operands: &[clif::Value]) -> Result<Parts> {
        let (ir, op) = (self.ir, self.op);
        let last = operands.last().copied();
        let view = match name {
            "alloc" | "alloca" => self.allocate(operands, name == "alloca")?,
            "get_global" => self.global()?,
            "store" => {
                let view = self.view(op.operand(ir, 1))?;
                let address = self.address(&view, &self.parts(&op.operands(ir)[2..]), 1)?;
                self.store(&operands[..view.element.lanes], address, view.element);
                return Ok(Parts::new());
            }
            "prefetch" => return Ok(Parts::new()),
            "assume_alignment" | "distinct_objects" | "memory_space_cast" => {
                return Ok(operands.to_vec());
            }
            "atomic_rmw" | "generic_atomic_rmw" => return Err(unknown()),
            _ => {
                let source = *op.operands(ir).first().ok_or_else(unknown)?;
                return self.use_view(name, source, last);
            }
        };
        Ok(view.parts())
    }

    /// An op whose first operand is `source`. `last` is the last part of its operands.
    fn use_view(&mut self, name: &str, source: Value, last: Option<clif::Value>) -> Result<Parts> {
        let (ir, op, view) = (self.ir, self.op, self.view(source)?);
        let rest = self.parts(&op.operands(ir)[1..]);
        let rank = match source.ty(ir).rank(ir) {
            Some(rank) => self.index(rank as i64),
            None => self.parts(&[source])[4 + 2 * MAX_RANK],
        };
        Ok(match name {
            "load" => {
                let address = self.address(&view, &rest, 1)?;
                self.load(address, view.element)
            }
            "copy" => {
                let target = self.view(op.operand(ir, 1))?;
                for (&size, &other) in view.sizes.iter().zip(&target.sizes) {
                    let is_same = self.b.ins().icmp(IntCC::Equal, size, other);
                    self.check(is_same, "copies between memrefs of different sizes")?;
                }
                self.copy(&view, &target, &mut Parts::new()).map(|()| Parts::new())?
            }
            "dealloc" => self.free(view.allocated).map(|()| Parts::new())?,
            "realloc" => {
                let new = self.allocate(&rest, false)?;
                let sizes = vec![self.b.ins().umin(view.sizes[0], new.sizes[0])];
                self.copy(&View { sizes, ..view.clone() }, &new, &mut Parts::new())?;
                self.free(view.allocated)?;
                new.parts()
            }
            "rank" => vec![rank],
            "dim" => {
                let dimension = last.ok_or_else(unknown)?;
                let exists = self.b.ins().icmp(IntCC::UnsignedLessThan, dimension, rank);
                self.check(exists, "asks for a dimension that the memref lacks")?;
                let choose = |others, (number, &size)| {
                    let is_it = self.b.ins().icmp_imm(IntCC::Equal, dimension, number);
                    self.b.ins().select(is_it, size, others)
                };
                vec![(0_i64..).zip(&view.sizes).fold(rank, choose)]
            }
            "extract_aligned_pointer_as_index" => vec![view.data],
            "extract_strided_metadata" => {
                let base = [view.allocated, view.data, view.length, self.index(0), view.offset];
                [&base[..], &view.sizes, &view.strides].concat()
            }
            "reshape" if !op.result(ir, 0).ty(ir).has_rank(ir) => self.reshape(view)?,
            "cast" => self.cast(view, rank)?,
            "reinterpret_cast" => {
                let op = memref::ReinterpretCastOp::wrap(op);
                let [offset, sizes, strides] = [
                    Mixed::join(op.static_offsets(ir), op.offsets(ir)),
                    Mixed::join(op.static_sizes(ir), op.sizes(ir)),
                    Mixed::join(op.static_strides(ir), op.strides(ir)),
                ]
                .map(|entries| self.mixed(&entries));
                View { offset: offset[0], sizes, strides, ..view }.parts()
            }
            "view" | "type_cast" => {
                let start = self.b.ins().imul_imm(view.offset, view.element.size() as i64);
                let shift = rest.first().map_or(start, |&more| self.b.ins().iadd(start, more));
                let fits = self.b.ins().icmp(IntCC::UnsignedLessThanOrEqual, shift, view.length);
                self.check(fits, "starts out of bounds")?;
                let mut new = self.dense(rest.get(1..).unwrap_or_default())?;
                new.allocated = view.allocated;
                new.data = self.b.ins().iadd(view.data, shift);
                new.length = self.b.ins().isub(view.length, shift);
                new.parts()
            }
            _ => return Err(unknown()),
        })
    }

    fn mixed(&mut self, entries: &[Mixed]) -> Parts {
        let part = |entry: &Mixed| match *entry {
            Mixed::Static(number) => self.index(number),
            Mixed::Dynamic(value) => self.parts(&[value])[0],
        };
        entries.iter().map(part).collect()
    }

    /// The parts of `memref`, with constants for what its type states.
    fn view(&mut self, memref: Value) -> Result<View> {
        let mut parts = self.parts(&[memref]);
        let (element, rank) = match Kind::of(memref.ty(self.ir), self.ir)? {
            Kind::Unranked(element) => (element, MAX_RANK),
            Kind::MemRef(element, layout) => {
                for (part, number) in parts[3..].iter_mut().zip(stated(&layout)) {
                    *part = number.map_or(*part, |number| self.index(number));
                }
                (element, layout.sizes.len())
            }
            _ => return Err(unknown()),
        };
        let is_whole = memref.defining_op(self.ir).is_some_and(|op| {
            matches!(op.name(self.ir), "memref.alloc" | "memref.alloca" | "memref.get_global")
        });
        let (sizes, strides) = (parts[4..][..rank].to_vec(), parts[4 + rank..][..rank].to_vec());
        let [allocated, data, length, offset] = [0, 1, 2, 3].map(|place| parts[place]);
        Ok(View { element, allocated, data, length, offset, sizes, strides, is_whole })
    }

    fn cast(&mut self, mut view: View, rank: clif::Value) -> Result<Parts> {
        let Kind::MemRef(_, layout) = Kind::of(self.op.result(self.ir, 0).ty(self.ir), self.ir)?
        else {
            if view.sizes.len() > MAX_RANK {
                return Err(unsupported(format!("forgets a rank above {MAX_RANK}")));
            }
            view.sizes.resize(MAX_RANK, self.index(1));
            view.strides.resize(MAX_RANK, self.index(0));
            return Ok([view.parts(), vec![rank]].concat());
        };
        let count = layout.sizes.len();
        let mut fits = self.b.ins().icmp_imm(IntCC::Equal, rank, count as i64);
        view.sizes.resize(count, rank);
        view.strides.resize(count, rank);
        // Strides are left out: those of a dimension without neighbours mean nothing.
        for (part, number) in view.parts()[3..=3 + count].iter().zip(stated(&layout)).skip(1) {
            if let Some(number) = number {
                let is_same = self.b.ins().icmp_imm(IntCC::Equal, *part, number);
                fits = self.b.ins().band(fits, is_same);
            }
        }
        self.check(fits, "casts to a shape that the memref does not have")?;
        Ok(view.parts())
    }

    /// `view` without a rank, in the shape that the op's second operand holds.
    fn reshape(&mut self, mut view: View) -> Result<Parts> {
        let shape = self.view(self.op.operand(self.ir, 1))?;
        let (rank, mut count) = (shape.sizes[0], self.index(1));
        let fits = self.b.ins().icmp_imm(IntCC::UnsignedLessThanOrEqual, rank, MAX_RANK as i64);
        self.require(fits, &format!("makes a rank above {MAX_RANK}"))?;
        (view.sizes, view.strides) = (vec![count; MAX_RANK], vec![count; MAX_RANK]);
        for dimension in (0..MAX_RANK).rev() {
            let [stated, next] = [(); 2].map(|()| self.b.create_block());
            let (size, index) =
                (self.b.append_block_param(next, I64), self.index(dimension as i64));
            let exists = self.b.ins().icmp(IntCC::UnsignedLessThan, index, rank);
            self.b.ins().brif(exists, stated, &[], next, &[view.sizes[dimension].into()]);
            self.b.switch_to_block(stated);
            let address = self.place(&shape, &[index], 1)?;
            let number = self.load(address, shape.element)[0];
            let number = self.resize(number, I64, false);
            self.b.ins().jump(next, &[number.into()]);
            self.b.switch_to_block(next);
            (view.sizes[dimension], view.strides[dimension]) = (size, count);
            count = self.b.ins().imul(count, size);
        }
        Ok([view.parts(), vec![rank]].concat())
    }

    /// The result of the op, row by row, with the `dynamic` sizes. It has no buffer yet.
    fn dense(&mut self, dynamic: &[clif::Value]) -> Result<View> {
        let ir = self.ir;
        let ty = self.op.result(ir, 0).ty(ir).cast::<MemRefType>(ir).ok_or_else(unknown)?;
        if !ty.canonicalize_strided_layout(ir).has_identity_layout(ir) {
            return self.strided(ty);
        }
        let (element, mut dynamic) = (Element::of(ty.element_type(ir), ir)?, dynamic.iter());
        let size = |&size: &i64| match size {
            DYNAMIC => *dynamic.next().expect("each unknown size has an operand"),
            _ => self.index(size),
        };
        let sizes: Parts = ty.shape(ir).iter().map(size).collect();
        let (zero, mut count) = (self.index(0), self.index(1));
        let mut strides = sizes.clone();
        for stride in strides.iter_mut().rev() {
            (*stride, count) = (count, self.b.ins().imul(count, *stride));
        }
        let length = self.b.ins().imul_imm(count, element.size() as i64);
        let (allocated, data, offset) = (zero, zero, zero);
        Ok(View { element, allocated, data, length, offset, sizes, strides, is_whole: true })
    }

    /// The same for a type that states all of its layout.
    fn strided(&mut self, ty: MemRefType) -> Result<View> {
        let Kind::MemRef(element, layout) = Kind::of(*ty, self.ir)? else { return Err(unknown()) };
        let length =
            self.stated_length(element).filter(|_| !self.op.is::<memref::GetGlobalOp>(self.ir));
        let length = length.ok_or_else(|| unsupported("makes a buffer with this layout"))?;
        let [zero, length, offset] = [0, length as i64, layout.offset].map(|own| self.index(own));
        let [sizes, strides] = [layout.sizes, layout.strides]
            .map(|all| all.into_iter().map(|own| self.index(own)).collect());
        Ok(View {
            element,
            allocated: zero,
            data: zero,
            length,
            offset,
            sizes,
            strides,
            is_whole: true,
        })
    }

    /// The bytes of the buffer of the op's result, if its type tells.
    fn stated_length(&self, element: Element) -> Option<usize> {
        let ty = self.op.result(self.ir, 0).ty(self.ir);
        let Kind::MemRef(_, layout) = Kind::of(ty, self.ir).ok()? else { return None };
        if ty.element_count(self.ir)? == 0 {
            return Some(0);
        }
        let known = |number: i64| usize::try_from(number).ok();
        let last = layout
            .sizes
            .iter()
            .zip(&layout.strides)
            .try_fold(known(layout.offset)?, |last, own| {
                known(own.0 - 1)?.checked_mul(known(*own.1)?)?.checked_add(last)
            });
        last?.checked_add(1)?.checked_mul(element.size()).filter(|&bytes| bytes < 1 << 62)
    }

    fn allocate(&mut self, dynamic: &[clif::Value], is_on_stack: bool) -> Result<View> {
        let (mut view, alignment) = (self.dense(dynamic)?, alignment_of(self.op, self.ir));
        let length = self.stated_length(view.element).map(|length| length.max(1));
        let fits = |&length: &usize| length <= MAX_FRAME_SIZE - self.frame_size;
        if let Some(length) = length.filter(fits)
            && (is_on_stack && !self.is_in_cycle && alignment == ALIGNMENT)
        {
            self.frame_size += length;
            view.data = self.stack_space(length);
            return Ok(view);
        }
        let mut bytes = self.index(view.element.size() as i64);
        for &size in &view.sizes {
            let (product, overflows) = self.b.ins().smul_overflow(bytes, size);
            let is_negative = self.b.ins().icmp_imm(IntCC::SignedLessThan, size, 0);
            let is_wrong = self.b.ins().bor(overflows, is_negative);
            let is_right = self.b.ins().bxor_imm(is_wrong, 1);
            self.check(is_right, "has a size that is negative or too large")?;
            bytes = product;
        }
        // A spilled buffer starts with the address of the one before it.
        let link = if is_on_stack { 8 } else { 0 };
        let mut arguments = vec![self.b.ins().iadd_imm(view.length, alignment + link)];
        if let Some(host) = self.host() {
            arguments = vec![host, arguments[0], self.fault("makes a buffer that is never freed")];
        }
        let start = self.call_c("malloc", &arguments, &[I64])?[0];
        self.require(start, "runs out of memory")?;
        let beyond = self.b.ins().iadd_imm(start, link + alignment - 1);
        // Cranelift would repeat ops with a constant operand at each use, in loops too.
        let excess = self.b.ins().band_imm(beyond, alignment - 1);
        let skipped = self.b.ins().irsub_imm(excess, link + alignment - 1);
        view.data = self.b.ins().iadd(start, skipped);
        match self.spilled.filter(|_| is_on_stack) {
            Some(list) => {
                let previous = self.b.use_var(list);
                self.b.ins().store(MemFlags::trusted(), previous, start, 0);
                self.b.def_var(list, start);
            }
            None => view.allocated = start,
        }
        Ok(view)
    }

    pub(super) fn stack_space(&mut self, length: usize) -> clif::Value {
        let alignment = ALIGNMENT.ilog2() as u8;
        let slot = StackSlotData::new(StackSlotKind::ExplicitSlot, length as u32, alignment);
        let slot = self.b.create_sized_stack_slot(slot);
        self.b.ins().stack_addr(I64, slot, 0)
    }

    fn free(&mut self, allocated: clif::Value) -> Result {
        let Some(host) = self.host() else {
            return self.call_c("free", &[allocated], &[]).map(drop);
        };
        let was_live = self.call_c("free", &[host, allocated], &[I8])?[0];
        self.check(was_live, "frees a buffer that is not on the heap, or not any more")
    }

    pub(super) fn prepare_spills(&mut self, function: Op) {
        if function.walk(self.ir).any(|op| op.is::<memref::AllocaOp>(self.ir)) {
            let (list, none) = (self.b.declare_var(I64), self.index(0));
            self.b.def_var(list, none);
            self.spilled = Some(list);
        }
    }

    pub(super) fn free_spills(&mut self) -> Result {
        let Some(list) = self.spilled else { return Ok(()) };
        let first = self.b.use_var(list);
        self.repeat(
            first,
            |_, buffer| buffer,
            |code, buffer| {
                let next = code.b.ins().load(I64, MemFlags::trusted(), buffer, 0);
                code.free(buffer).map(|()| next)
            },
        )
    }

    /// A loop with one variable, for which `step` gives the next value as long as it `goes_on`.
    fn repeat(
        &mut self,
        first: clif::Value,
        goes_on: impl FnOnce(&mut Self, clif::Value) -> clif::Value,
        step: impl FnOnce(&mut Self, clif::Value) -> Result<clif::Value>,
    ) -> Result {
        let [head, body, end] = [(); 3].map(|()| self.b.create_block());
        let variable = self.b.append_block_param(head, I64);
        self.b.ins().jump(head, &[first.into()]);
        self.b.switch_to_block(head);
        let condition = goes_on(self, variable);
        self.b.ins().brif(condition, body, &[], end, &[]);
        self.b.switch_to_block(body);
        let next = step(self, variable)?;
        self.b.ins().jump(head, &[next.into()]);
        self.b.switch_to_block(end);
        Ok(())
    }

    /// Copies the elements whose indices start with `indices`.
    fn copy(&mut self, source: &View, target: &View, indices: &mut Parts) -> Result {
        if indices.len() == source.sizes.len().min(target.sizes.len()) {
            let [from, to] = [source, target].map(|view| self.place(view, indices, 1));
            let lanes = self.load(from?, source.element);
            self.store(&lanes, to?, source.element);
            return Ok(());
        }
        let (dimension, done) = (indices.len(), self.b.create_block());
        let (zero, size) = (self.index(0), source.sizes[dimension]);
        // Code that cannot run would only cost time to compile.
        let mut types = self.op.operand_types(self.ir).chain(self.op.result_types(self.ir));
        let is_short = types.any(|ty| matches!(ty.shape(self.ir), Some([.., 0..LONG_ROW])));
        if !is_short && [source, target].iter().all(|view| view.sizes.len() == dimension + 1) {
            self.copy_dense_row([source, target], indices, done)?;
        }
        self.repeat(
            zero,
            |code, index| code.b.ins().icmp(IntCC::SignedLessThan, index, size),
            |code, index| {
                indices.push(index);
                code.copy(source, target, indices)?;
                Ok(code.b.ins().iadd_imm(index, 1))
            },
        )?;
        self.b.ins().jump(done, &[]);
        self.b.switch_to_block(done);
        Ok(())
    }

    /// Copies the row at `indices` at once and goes to `done`, if it is long and dense in both views.
    fn copy_dense_row(&mut self, views: [&View; 2], indices: &Parts, done: clif::Block) -> Result {
        let size = views[0].sizes[indices.len()];
        let mut applies = self.b.ins().icmp_imm(IntCC::SignedGreaterThanOrEqual, size, LONG_ROW);
        for view in views {
            let is_dense = self.b.ins().icmp_imm(IntCC::Equal, view.strides[indices.len()], 1);
            applies = self.b.ins().band(applies, is_dense);
        }
        let [at_once, otherwise] = [(); 2].map(|()| self.b.create_block());
        self.b.ins().brif(applies, at_once, &[], otherwise, &[]);
        self.b.switch_to_block(at_once);
        let (first, last) = (self.index(0), self.b.ins().iadd_imm(size, -1));
        let [from, to] = views.map(|view| {
            self.place(view, &[&indices[..], &[last]].concat(), 1)?;
            self.place(view, &[&indices[..], &[first]].concat(), 1)
        });
        let bytes = self.b.ins().imul_imm(size, views[0].element.size() as i64);
        self.b.call_memmove(self.unit.module.target_config(), to?, from?, bytes);
        self.b.ins().jump(done, &[]);
        self.b.switch_to_block(otherwise);
        Ok(())
    }

    /// The address of the vector of type `ty` that starts at `place`: a memref and its indices.
    pub(super) fn vector_address(
        &mut self,
        place: &[Value],
        ty: Type,
    ) -> Result<(clif::Value, Element)> {
        let (view, element) = (self.view(place[0])?, Element::of(ty, self.ir)?);
        if ty.rank(self.ir) != Some(1) || view.element.lanes > 1 || view.sizes.is_empty() {
            return Err(unknown());
        }
        Ok((self.address(&view, &self.parts(&place[1..]), element.lanes)?, element))
    }

    /// The address of the first of `run` elements that follow each other.
    fn address(&mut self, view: &View, indices: &[clif::Value], run: usize) -> Result<clif::Value> {
        for (dimension, (&index, &size)) in indices.iter().zip(&view.sizes).enumerate() {
            if self.unit.in_bounds.holds(self.op, dimension) {
                continue;
            }
            let run = if dimension + 1 == indices.len() { run } else { 1 };
            let is_inside = self.fits(index, run, size);
            self.check(is_inside, &format!("is out of bounds in dimension {dimension}"))?;
        }
        self.place(view, indices, run)
    }

    /// Whether `run` elements from `first` on lie below `end`. Only one comparison depends on `first`.
    fn fits(&mut self, first: clif::Value, run: usize, mut end: clif::Value) -> clif::Value {
        if run > 1 {
            let others = self.index(run as i64 - 1);
            let at_least = self.b.ins().umax(end, others);
            end = self.b.ins().isub(at_least, others);
        }
        self.b.ins().icmp(IntCC::UnsignedLessThan, first, end)
    }

    /// As [`address`](Self::address), for `indices` that are within the sizes.
    fn place(&mut self, view: &View, indices: &[clif::Value], run: usize) -> Result<clif::Value> {
        let (mut position, size) = (view.offset, view.element.size() as i64);
        for (&index, &stride) in indices.iter().zip(&view.strides) {
            let distance = self.b.ins().imul(index, stride);
            position = self.b.ins().iadd(position, distance);
        }
        if !view.is_whole && self.unit.is_checked {
            let count = match size.count_ones() {
                1 => self.b.ins().ushr_imm(view.length, i64::from(size.ilog2())),
                _ => self.b.ins().udiv_imm(view.length, size),
            };
            let is_inside = self.fits(position, run, count);
            self.require(is_inside, "is out of bounds of the buffer that its memref views")?;
        }
        let distance = self.b.ins().imul_imm(position, size);
        Ok(self.b.ins().iadd(view.data, distance))
    }

    pub(super) fn load(
        &mut self,
        address: clif::Value,
        Element { scalar, lanes }: Element,
    ) -> Parts {
        let load = |lane| {
            let (flags, offset) = (MemFlags::new().with_notrap(), (lane * scalar.size()) as i32);
            let bits = self.b.ins().load(scalar.part(), flags, address, offset);
            self.wrapped(bits, scalar)
        };
        (0..lanes).map(load).collect()
    }

    pub(super) fn store(&mut self, lanes: &[clif::Value], address: clif::Value, element: Element) {
        for (number, &lane) in lanes.iter().enumerate() {
            let offset = (number * element.scalar.size()) as i32;
            self.b.ins().store(MemFlags::new().with_notrap(), lane, address, offset);
        }
    }

    fn global(&mut self) -> Result<View> {
        let name = memref::GetGlobalOp::wrap(self.op).name(self.ir);
        let (global, view): (memref::GlobalOp, _) =
            (self.unit.symbol(self.op, name)?, self.dense(&[])?);
        let data = match self.unit.globals.get(&*global) {
            Some(&data) => data,
            None => self.define_global(global, view.element)?,
        };
        self.unit.globals.insert(*global, data);
        Ok(View { data: self.address_of(data), ..view })
    }

    fn define_global(&mut self, global: memref::GlobalOp, element: Element) -> Result<DataId> {
        let (ir, mut data) = (self.ir, DataDescription::new());
        let length = self.stated_length(element).filter(|&length| length <= i32::MAX as usize);
        let length = length.ok_or_else(|| unsupported("names a global of over 2 GiB"))?;
        let Some(contents) = global.initial_value(ir) else {
            return Err(unsupported("names a global that is defined elsewhere"));
        };
        let dense = contents.cast::<DenseElementsAttr>(ir).and_then(|dense| dense.bytes(ir));
        let size = element.scalar.size();
        match contents.ty(ir).filter(|_| length > 0) {
            None => data.define_zeroinit(length.max(1)),
            Some(ty) => data.define(match dense {
                Some(bytes) if bytes.len() == length && element.scalar.width() >= 8 => bytes.into(),
                _ => {
                    let numbers =
                        bits_of(&Datum::from_attr(ir, contents, ty, global.location(ir))?)?;
                    numbers
                        .iter()
                        .flat_map(|bits| bits.to_le_bytes().into_iter().take(size))
                        .collect()
                }
            }),
        }
        data.set_align(alignment_of(*global, ir) as u64);
        // In memory, a write to a constant must not end the process.
        let is_writable = self.host().is_some() || !global.constant(ir);
        self.unit.data(&data, is_writable)
    }
}

/// The offset, the sizes and the strides, where the type states them.
fn stated(layout: &Layout) -> impl Iterator<Item = Option<i64>> {
    let numbers = [&layout.offset].into_iter().chain(&layout.sizes).chain(&layout.strides);
    numbers.map(|&number| Some(number).filter(|&number| number != DYNAMIC))
}

fn alignment_of(op: Op, ir: &Ir) -> i64 {
    let asked = op.attr(ir, "alignment").and_then(|alignment| alignment.as_int(ir));
    (asked.unwrap_or(0).clamp(ALIGNMENT, 1 << 32) as u64).next_power_of_two() as i64
}
