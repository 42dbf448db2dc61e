//! Writes what stands directly in a module: variables, specialization constants and entry points.

use ods_defs::spirv::{
    EXTSpecConstantCompositeReplicateOp, EntryPointOp, ExecutionMode, ExecutionModeOp, FuncOp,
    GlobalVariableOp, GraphARMOp, GraphEntryPointARMOp, ModuleOp, Opcode, PointerType,
    SpecConstantCompositeOp, SpecConstantOp, StorageClass, spec_constant_type,
};
use ods_runtime::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Writer;
use super::constants::scalar_bits;
use super::section::{Words, push_string};
use crate::spirv_abi::interface::{Interfaces, is_listed};
use crate::spirv_binary::format::Id;

#[derive(Default)]
pub(super) struct Symbols<'a> {
    list: Vec<Symbol>,
    positions: FxHashMap<&'a str, usize>,
}

struct Symbol {
    op: Op,
    id: Id,
    is_written: bool,
}

impl Symbols<'_> {
    fn position(&self, name: &str) -> Result<usize> {
        let position = self.positions.get(name).copied();
        position
            .ok_or_else(|| Error::new(format!("names '@{name}', which its module does not have")))
    }

    pub fn id(&self, name: &str) -> Result<Id> {
        Ok(self.list[self.position(name)?].id)
    }
}

impl Writer<'_> {
    /// Writes data first, since functions refer to it.
    pub(super) fn write_symbols(&mut self, module: ModuleOp) -> Result {
        let ir = self.ir;
        let mut others = Vec::new();
        for op in module.body(ir).ops(ir) {
            let Some(name) = op.symbol_name(ir) else {
                others.push(op);
                continue;
            };
            let id = self.new_id();
            self.symbols.positions.insert(name, self.symbols.list.len());
            self.symbols.list.push(Symbol { op, id, is_written: false });
        }
        let (code, data): (Vec<_>, Vec<_>) = (0..self.symbols.list.len()).partition(|&position| {
            let op = self.symbols.list[position].op;
            op.is::<FuncOp>(ir) || op.is::<GraphARMOp>(ir)
        });
        for position in data.into_iter().chain(code) {
            self.write_symbol(position)?;
        }
        let module =
            others.iter().find(|op| op.is::<EntryPointOp>(ir)).and_then(|op| op.parent_op(ir));
        let interfaces = module.map(|module| Interfaces::new(module, ir)).unwrap_or_default();
        others.into_iter().try_for_each(|op| {
            self.write_nameless(op, &interfaces).map_err(|error| op.blame(ir, error))
        })
    }

    fn write_symbol(&mut self, position: usize) -> Result<Id> {
        let symbol = &mut self.symbols.list[position];
        let (op, id) = (symbol.op, symbol.id);
        if !std::mem::replace(&mut symbol.is_written, true) {
            self.write_definition(op, id).map_err(|error| op.blame(self.ir, error))?;
        }
        Ok(id)
    }

    /// The id of a specialization constant, which is written now if it comes later in the module.
    fn constituent(&mut self, name: &str) -> Result<Id> {
        let position = self.symbols.position(name)?;
        self.nested(|writer| writer.write_symbol(position))
    }

    fn write_definition(&mut self, op: Op, id: Id) -> Result {
        let ir = self.ir;
        self.target.require_op(op, ir)?;
        self.name(id, op.symbol_name(ir).unwrap_or_default())?;
        self.decorate_symbol(op, id)?;
        if let Some(function) = op.cast(ir) {
            self.write_function(function, id)
        } else if let Some(graph) = op.cast(ir) {
            self.write_graph(graph, id)
        } else if let Some(variable) = op.cast(ir) {
            self.write_global_variable(variable, id)
        } else if let Some(constant) = op.cast::<SpecConstantOp>(ir) {
            self.write_spec_constant(*constant.default_value(ir), id)
        } else if let Some(composite) = op.cast::<SpecConstantCompositeOp>(ir) {
            let parts = composite.constituents(ir).into_iter().map(|part| part.leaf(ir));
            self.write_made_of(Opcode::SpecConstantComposite, composite.type_(ir), id, parts)
        } else if let Some(composite) = op.cast::<EXTSpecConstantCompositeReplicateOp>(ir) {
            let part = composite.constituent(ir).leaf(ir);
            self.write_made_of(
                Opcode::SpecConstantCompositeReplicateEXT,
                composite.type_(ir),
                id,
                [part],
            )
        } else {
            bail!("is a kind of symbol that has no binary form");
        }
    }

    fn write_made_of<'n>(
        &mut self,
        opcode: Opcode,
        ty: Type,
        id: Id,
        parts: impl IntoIterator<Item = &'n str>,
    ) -> Result {
        let mut words: Words = smallvec![self.type_id(ty)?, id];
        for part in parts {
            words.push(self.constituent(part)?);
        }
        self.sections.globals.add(opcode, &words)
    }

    fn write_spec_constant(&mut self, value: Attr, id: Id) -> Result {
        let Some((ty, bits)) = value.ty(self.ir).zip(scalar_bits(value, self.ir)) else {
            bail!("must have a number as its value");
        };
        let mut words: Words = smallvec![self.type_id(ty)?, id];
        let opcode = match (ty.bit_width(self.ir), bits & 1) {
            (Some(1), 0) => Opcode::SpecConstantFalse,
            (Some(1), _) => Opcode::SpecConstantTrue,
            _ => {
                words.extend(self.literal(ty, bits));
                Opcode::SpecConstant
            }
        };
        self.sections.globals.add(opcode, &words)
    }

    fn write_global_variable(&mut self, variable: GlobalVariableOp, id: Id) -> Result {
        use StorageClass::{PushConstant, ShaderRecordBufferKHR, StorageBuffer, Uniform};
        let ir = self.ir;
        let Some(pointer) = variable.type_(ir).cast::<PointerType>(ir) else {
            bail!("must have a pointer type");
        };
        let storage = pointer.storage_class(ir);
        let mut words: Words = smallvec![self.type_id(*pointer)?, id, storage.value()];
        if matches!(storage, Uniform | StorageBuffer | PushConstant | ShaderRecordBufferKHR) {
            self.make_block(pointer.pointee(ir))?;
        }
        if let Some(initializer) = variable.initializer(ir) {
            let constant = self.symbols.list[self.symbols.position(initializer)?].op;
            let given = spec_constant_type(constant, ir).map(|ty| self.type_id(ty)).transpose()?;
            ensure!(
                given == Some(self.type_id(pointer.pointee(ir))?),
                "must have an initializer of the type that it points to"
            );
            words.push(self.constituent(initializer)?);
        }
        self.sections.globals.add(Opcode::Variable, &words)
    }

    fn write_nameless(&mut self, op: Op, interfaces: &Interfaces) -> Result {
        let ir = self.ir;
        self.target.require_op(op, ir)?;
        if let Some(entry) = op.cast(ir) {
            self.write_entry_point(entry, interfaces)
        } else if let Some(mode) = op.cast(ir) {
            self.write_execution_mode(mode)
        } else if let Some(entry) = op.cast::<GraphEntryPointARMOp>(ir) {
            let mut words: Words = smallvec![self.symbols.id(entry.fn_(ir))?];
            push_string(&mut words, entry.fn_(ir))?;
            for variable in entry.interface(ir) {
                words.push(self.symbols.id(variable.leaf(ir))?);
            }
            self.sections.graph_entry_points.add(Opcode::GraphEntryPointARM, &words)
        } else {
            ensure!(self.write_global_value(op)?, "must be in a function to have a binary form");
            Ok(())
        }
    }

    /// The interface is what the version asks for: the inputs and outputs that are listed or used,
    /// and from SPIR-V 1.4 on all other such variables too.
    fn write_entry_point(&mut self, entry: EntryPointOp, interfaces: &Interfaces) -> Result {
        let (ir, symbols) = (self.ir, &self.symbols);
        let function = &symbols.list[symbols.position(entry.fn_(ir))?];
        let mut words: Words = smallvec![entry.execution_model(ir).value(), function.id];
        push_string(&mut words, entry.fn_(ir))?;
        let listed = entry.interface(ir).into_iter().map(|variable| variable.leaf(ir));
        let used = interfaces.of(function.op, ir).into_iter().map(|used| used.variable(ir));
        let mut seen = FxHashSet::default();
        for name in listed.chain(used) {
            let Symbol { op, id, .. } = symbols.list[symbols.position(name)?];
            let ty = op.cast::<GlobalVariableOp>(ir).map(|variable| variable.type_(ir));
            if ty.is_some_and(|ty| is_listed(ty, self.target.version(), ir)) && seen.insert(id) {
                words.push(id);
            }
        }
        self.sections.entry_points.add(Opcode::EntryPoint, &words)
    }

    fn write_execution_mode(&mut self, op: ExecutionModeOp) -> Result {
        use ExecutionMode::{LocalSizeHintId, LocalSizeId, SubgroupsPerWorkgroupId};
        let (ir, mode) = (self.ir, op.execution_mode(self.ir));
        let takes_ids = matches!(mode, LocalSizeId | LocalSizeHintId | SubgroupsPerWorkgroupId);
        let mut words: Words = smallvec![self.symbols.id(op.fn_(ir))?, mode.value()];
        for value in op.values(ir) {
            words.push(if takes_ids { self.word_constant(value as u32)? } else { value as u32 });
        }
        let opcode = if takes_ids { Opcode::ExecutionModeId } else { Opcode::ExecutionMode };
        self.sections.execution_modes.add(opcode, &words)
    }
}
