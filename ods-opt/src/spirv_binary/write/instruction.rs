//! Writes the ops in a block, other than those that branch.

use ods_defs::spirv::{
    AddressOfOp, AddressingModel, Availability, BitcastOp, ConstantOp, CopyMemoryOp,
    EXTConstantCompositeReplicateOp, Encoding, EnumCodec, Extension, FunctionCallOp,
    GenericCastToPtrExplicitOp, GraphConstantARMOp, GraphOutputsARMOp, Instruction,
    InstructionKind, MemoryAccess, MemoryAccessAttr, Opcode, Operand, PointerType, ReferenceOfOp,
    SpecConstantOperationOp, StorageClass, UndefOp, VariableOp, Version,
};
use ods_runtime::AttrInfo;
use ods_runtime::prelude::*;

use super::Writer;
use super::decorations::word_of;
use super::section::{Words, push_string};
use crate::spirv_binary::format::{Id, is_plain_access};

impl Writer<'_> {
    /// Only code that never runs can use a value that was not written.
    pub(super) fn value_id(&mut self, value: Value) -> Result<Id> {
        match self.values[value.index()] {
            0 => self.undefined(value.ty(self.ir)),
            id => Ok(id),
        }
    }

    pub(super) fn push_values(&mut self, words: &mut Words, values: &[Value]) -> Result {
        for &value in values {
            words.push(self.value_id(value)?);
        }
        Ok(())
    }

    /// Gives a value a new id, and returns the id of its type and that one.
    pub(super) fn define(&mut self, value: Value) -> Result<[Id; 2]> {
        let ids = [self.type_id(value.ty(self.ir))?, self.new_id()];
        self.values[value.index()] = ids[1];
        Ok(ids)
    }

    /// Starts the operands of an op with the type and the id of its result, and decorates it. Some
    /// instructions have a result of type void where the op has none.
    fn start(&mut self, op: Op, needs_result: bool) -> Result<Words> {
        let words: Words = match op.results(self.ir) {
            [] if needs_result => smallvec![self.type_id(Type::NONE)?, self.new_id()],
            [] => smallvec![],
            &[result] => Words::from_slice(&self.define(result)?),
            _ => bail!("has several results, but an instruction has at most one"),
        };
        self.decorate_from_attributes(op, words.get(1).copied())?;
        Ok(words)
    }

    pub(super) fn write_regular(&mut self, op: Op, instruction: &Instruction) -> Result {
        ensure!(
            !self.casts_logical_pointer(op),
            "casts a pointer, which logical addressing does not allow"
        );
        let (opcode, mut words) = match instruction.kind {
            InstructionKind::Core(opcode) => (opcode.into(), self.start(op, false)?),
            InstructionKind::Extended { set, number } => {
                let mut words = self.start(op, true)?;
                words.extend([self.instruction_set(set)?, number]);
                (Opcode::ExtInst.value(), words)
            }
            InstructionKind::Structure => bail!("has no binary form"),
        };
        self.push_operands(&mut words, op, instruction)?;
        self.body.code.add_numbered(opcode, &words)
    }

    fn casts_logical_pointer(&self, op: Op) -> bool {
        let is_logical = |pointer: PointerType| match self.addressing {
            AddressingModel::Physical32 | AddressingModel::Physical64 => false,
            _ => pointer.storage_class(self.ir) != StorageClass::PhysicalStorageBuffer,
        };
        let types = op.operand_types(self.ir).chain(op.result_types(self.ir));
        op.is::<BitcastOp>(self.ir) && types.filter_map(|ty| ty.cast(self.ir)).any(is_logical)
    }

    fn push_operands(&mut self, words: &mut Words, op: Op, instruction: &Instruction) -> Result {
        let (ir, info) = (self.ir, op.info(self.ir));
        let mut absent = None;
        for operand in instruction.operands(info) {
            let before = words.len();
            let name = match operand {
                Operand::Values(group) => {
                    self.push_values(words, op.operand_group(ir, group))?;
                    info.operands[group].name
                }
                Operand::Attribute(name, encoding) => {
                    let attr =
                        info.slot_named(name).and_then(|slot| op.property_or_default(ir, slot));
                    attr.map(|attr| self.push_attribute(words, name, attr, encoding))
                        .transpose()?;
                    name
                }
            };
            match absent {
                Some(absent) if words.len() > before => {
                    bail!("has '{name}' but not '{absent}', which comes before it in the binary")
                }
                None if words.len() == before => absent = Some(name),
                _ => {}
            }
        }
        Ok(())
    }

    fn push_attribute(
        &mut self,
        words: &mut Words,
        name: &str,
        attr: Attr,
        encoding: Encoding,
    ) -> Result {
        let ir = self.ir;
        let unfit =
            || Error::new(format!("has a value for '{name}' that does not fit its operand"));
        let case = |info: &'static AttrInfo| {
            ir.vtable::<EnumCodec>(info).and_then(|codec| (codec.word)(attr, ir)).ok_or_else(unfit)
        };
        match encoding {
            Encoding::Literal => words.push(word_of(attr, ir).ok_or_else(unfit)?),
            Encoding::Literals => match attr.as_i32s(ir) {
                Some(numbers) => words.extend(numbers.iter().map(|&number| number as u32)),
                None => {
                    for &element in attr.as_array(ir).ok_or_else(unfit)? {
                        words.push(word_of(element, ir).ok_or_else(unfit)?);
                    }
                }
            },
            Encoding::String => push_string(words, attr.as_str(ir).ok_or_else(unfit)?)?,
            Encoding::TypeId => words.push(self.type_id(attr.as_type(ir).ok_or_else(unfit)?)?),
            Encoding::Enum(info) => match attr.cast::<MemoryAccessAttr>(ir) {
                Some(access) => words.push(access_word(access.value(ir))?),
                None => words.push(case(info)?),
            },
            Encoding::EnumId(info) => words.push(self.word_constant(case(info)?)?),
        }
        Ok(())
    }

    fn instruction_set(&mut self, name: &'static str) -> Result<Id> {
        if let Some(&id) = self.instruction_sets.get(name) {
            return Ok(id);
        }
        // A vendor's set has the name of its extension.
        if name.starts_with("NonSemantic.") {
            self.target.require_extension(&[Extension::KhrNonSemanticInfo])?;
        } else if let Ok(extension) = name.parse() {
            self.target.require_extension(&[extension])?;
        }
        let id = self.new_id();
        self.instruction_sets.insert(name, id);
        self.sections.instruction_sets.add_with_string(Opcode::ExtInstImport, &[id], name)?;
        Ok(id)
    }

    /// Gives an id to the result of an op that stands for something outside all functions. Tells
    /// whether it is such an op.
    pub(super) fn write_global_value(&mut self, op: Op) -> Result<bool> {
        let ir = self.ir;
        let &[result] = op.results(ir) else {
            return Ok(false);
        };
        self.values[result.index()] = if let Some(constant) = op.cast::<ConstantOp>(ir) {
            self.constant(constant.value(ir), result.ty(ir))?
        } else if let Some(address) = op.cast::<AddressOfOp>(ir) {
            self.symbols.id(address.variable(ir))?
        } else if let Some(reference) = op.cast::<ReferenceOfOp>(ir) {
            self.symbols.id(reference.spec_const(ir))?
        } else if op.is::<UndefOp>(ir) {
            self.undefined(result.ty(ir))?
        } else if let Some(constant) = op.cast::<EXTConstantCompositeReplicateOp>(ir) {
            self.replicated_constant(constant.value(ir), result.ty(ir))?
        } else if let Some(constant) = op.cast::<GraphConstantARMOp>(ir) {
            let ty = self.type_id(result.ty(ir))?;
            self.declare(
                Opcode::GraphConstantARM,
                Some(ty),
                &[constant.graph_constant_id(ir) as u32],
            )?
        } else if let Some(wrapped) =
            op.cast::<SpecConstantOperationOp>(ir).and_then(|op| op.wrapped(ir))
        {
            self.write_spec_operation(wrapped, result.ty(ir))?
        } else {
            return Ok(false);
        };
        Ok(true)
    }

    fn write_spec_operation(&mut self, wrapped: Op, ty: Type) -> Result<Id> {
        let Some(instruction @ &Instruction { kind: InstructionKind::Core(opcode), .. }) =
            Instruction::of(wrapped, self.ir)
        else {
            bail!("wraps an op that has no opcode");
        };
        self.target.require_op(wrapped, self.ir)?;
        let (ty, mut words) = (self.type_id(ty)?, smallvec![opcode.into()]);
        self.push_operands(&mut words, wrapped, instruction)?;
        self.declare(Opcode::SpecConstantOp, Some(ty), &words)
    }

    /// Writes an op whose operands are not simply its arguments.
    pub(super) fn write_irregular(&mut self, op: Op) -> Result {
        let ir = self.ir;
        if let Some(call) = op.cast::<FunctionCallOp>(ir) {
            let mut words = self.start(op, true)?;
            words.push(self.symbols.id(call.callee(ir))?);
            self.push_values(&mut words, call.arguments(ir))?;
            self.body.code.add(Opcode::FunctionCall, &words)
        } else if let Some(copy) = op.cast(ir) {
            self.write_copy(copy)
        } else if op.is::<GenericCastToPtrExplicitOp>(ir) {
            let mut words = self.start(op, false)?;
            self.push_values(&mut words, op.operands(ir))?;
            let pointer = op.result(ir, 0).ty(ir).cast::<PointerType>(ir);
            words.extend(pointer.map(|pointer| pointer.storage_class(ir).value()));
            self.body.code.add(Opcode::GenericCastToPtrExplicit, &words)
        } else if op.is::<GraphOutputsARMOp>(ir) {
            for (index, &output) in (0..).zip(op.operands(ir)) {
                let words = [self.value_id(output)?, self.word_constant(index)?];
                self.body.code.add(Opcode::GraphSetOutputARM, &words)?;
            }
            Ok(())
        } else {
            bail!("has no binary form inside a function");
        }
    }

    fn write_copy(&mut self, copy: CopyMemoryOp) -> Result {
        let ir = self.ir;
        let mut words = self.start(*copy, false)?;
        self.push_values(&mut words, copy.operands(ir))?;
        let source = copy.source_memory_access(ir);
        if source.is_some() {
            self.target.require_case(Availability::ANY.since(Version::V1_4))?;
        }
        let target = copy.memory_access(ir).or(source.and(Some(MemoryAccess::NONE)));
        for (flags, alignment) in
            [(target, copy.alignment(ir)), (source, copy.source_alignment(ir))]
        {
            words.extend(flags.map(access_word).transpose()?);
            words.extend(alignment.map(|bytes| bytes as u32));
        }
        self.body.code.add(Opcode::CopyMemory, &words)
    }

    /// All variables must open their function. One that stands later in the IR gets its first
    /// value each time that it is reached.
    pub(super) fn write_variable(&mut self, variable: VariableOp) -> Result {
        let ir = self.ir;
        let mut words = self.start(*variable, false)?;
        words.push(variable.storage_class(ir).value());
        if let Some(initializer) = variable.initializer(ir) {
            let initializer = self.value_id(initializer)?;
            if variable.parent_block(ir) == self.body.entry {
                words.push(initializer);
            } else {
                self.body.code.add(Opcode::Store, &[words[1], initializer])?;
            }
        }
        self.body.variables.add(Opcode::Variable, &words)
    }
}

fn access_word(flags: MemoryAccess) -> Result<u32> {
    ensure!(
        is_plain_access(flags),
        "has the memory access '{flags}', which needs an operand that the op lacks"
    );
    Ok(flags.value())
}
