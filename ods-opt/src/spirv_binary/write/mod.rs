//! Writes a module. Each section of the binary grows by itself, and they are joined at the end.
//!
//! Errors are bare until they pass the op that was being written.

mod constants;
mod control_flow;
mod decorations;
mod function;
mod instruction;
mod section;
mod symbols;
mod target;
mod types;

use ods_defs::spirv::{AddressingModel, Capability, ModuleOp, Opcode, TargetEnv, TargetEnvAttr};
use ods_runtime::prelude::*;
use ods_runtime::{MAX_NESTING, Name, verify};
use rustc_hash::FxHashMap;

use super::format::{Id, MAGIC, MAX_ID_BOUND};
use function::Body;
use section::{Section, Words};
use symbols::Symbols;
use target::Target;
use types::TypeIds;

/// The choices of [`serialize_with`].
#[derive(Clone, Copy, Debug, Default)]
pub struct SerializeOptions {
    /// Leave out the names of symbols and structs. Entry points keep theirs.
    pub strip_names: bool,
    /// Give each instruction in a function its file, line and column.
    pub debug_info: bool,
    /// The caller has verified the module.
    pub assume_verified: bool,
}

/// The words of the binary that `module` stands for.
///
/// The binary declares the version that the module `requires`, its capabilities and extensions,
/// and any others that it uses.
///
/// # Errors
/// The module is invalid, an op cannot be encoded, or an op needs a later version or something
/// that a `spirv.target_env` lacks. The error is at that op.
pub fn serialize(ir: &Ir, module: ModuleOp) -> Result<Vec<u32>> {
    serialize_with(ir, module, SerializeOptions::default())
}

/// Like [`serialize`], with options.
pub fn serialize_with(ir: &Ir, module: ModuleOp, options: SerializeOptions) -> Result<Vec<u32>> {
    if !options.assume_verified {
        verify(ir, *module)?;
    }
    Writer::new(ir, module, options)
        .and_then(|writer| writer.write(module))
        .map_err(|error| module.blame(ir, error))
}

/// The one `spirv.module` that `root` is or holds.
///
/// # Errors
/// There is none, or there are several.
pub fn only_module(ir: &Ir, root: Op) -> Result<ModuleOp> {
    let (mut walk, mut found) = (root.walk(ir), None);
    while let Some(op) = walk.next() {
        let Some(module) = op.cast::<ModuleOp>(ir) else {
            continue;
        };
        if let Some(first) = found.replace(module) {
            let error = op.error(ir, "is a second one, but a binary holds one module");
            return Err(error.note(first.location(ir), "the first one is here"));
        }
        walk.skip_regions();
    }
    found.ok_or_else(|| root.error(ir, "holds no 'spirv.module'"))
}

/// The parts of a binary that grow while the module is walked.
#[derive(Default)]
struct Sections {
    instruction_sets: Section,
    entry_points: Section,
    execution_modes: Section,
    strings: Section,
    names: Section,
    decorations: Section,
    /// Types, constants and global variables.
    globals: Section,
    imported_functions: Section,
    functions: Section,
    graph_entry_points: Section,
    graphs: Section,
}

impl Sections {
    fn of_functions(&mut self, is_imported: bool) -> &mut Section {
        if is_imported { &mut self.imported_functions } else { &mut self.functions }
    }
}

struct Writer<'a> {
    ir: &'a Ir,
    options: SerializeOptions,
    target: Target,
    addressing: AddressingModel,
    sections: Sections,
    last_id: Id,
    /// How many types, constants and constructs are being written inside each other.
    depth: u32,
    symbols: Symbols<'a>,
    types: TypeIds,
    constants: FxHashMap<(Attr, Type), Id>,
    /// The types and constants by their opcodes and operands, so that none is declared twice.
    declared: FxHashMap<Words, Id>,
    instruction_sets: FxHashMap<&'static str, Id>,
    files: FxHashMap<Name, Id>,
    /// The id of each value and block by its index; 0 until it has one.
    values: Vec<Id>,
    labels: Vec<Id>,
    body: Body,
}

impl<'a> Writer<'a> {
    fn new(ir: &'a Ir, module: ModuleOp, options: SerializeOptions) -> Result<Self> {
        let Some(triple) = module.vce_triple(ir) else {
            bail!(
                "must say which version it `requires`, as in `requires #spirv.vce<v1.3, [Shader], []>`"
            );
        };
        let device = TargetEnvAttr::lookup(*module, ir).map(|attr| TargetEnv::new(ir, attr));
        Ok(Self {
            ir,
            options,
            target: Target::new(ir, triple, module.memory_model(ir), device)?,
            addressing: module.addressing_model(ir),
            sections: Sections::default(),
            last_id: 0,
            depth: 0,
            symbols: Symbols::default(),
            types: TypeIds::default(),
            constants: FxHashMap::default(),
            declared: FxHashMap::default(),
            instruction_sets: FxHashMap::default(),
            files: FxHashMap::default(),
            values: vec![0; ir.value_count()],
            labels: vec![0; ir.block_count()],
            body: Body::default(),
        })
    }

    fn write(mut self, module: ModuleOp) -> Result<Vec<u32>> {
        let ir = self.ir;
        self.target.require_op(*module, ir)?;
        self.write_symbols(module)?;
        if self.sections.entry_points.words.is_empty()
            && self.sections.graph_entry_points.words.is_empty()
        {
            self.target
                .require_capability(&[Capability::Linkage])
                .map_err(|error| Error::new(format!("has no entry point, and so {error}")))?;
        }
        ensure!(
            self.last_id < MAX_ID_BOUND,
            "needs {} ids, but the most is {}",
            self.last_id,
            MAX_ID_BOUND - 1
        );
        let version = 1 << 16 | self.target.version().value() << 8;
        // Generator 0 stands for a tool that has no number in the registry.
        let mut binary = Section { words: vec![MAGIC, version, 0, self.last_id + 1, 0] };
        self.target.declare_in(&mut binary)?;
        let sections = self.sections;
        binary.words.extend(sections.instruction_sets.words);
        let models = [module.addressing_model(ir).value(), module.memory_model(ir).value()];
        binary.add(Opcode::MemoryModel, &models)?;
        let parts = [
            binary,
            sections.entry_points,
            sections.execution_modes,
            sections.strings,
            sections.names,
            sections.decorations,
            sections.globals,
            sections.imported_functions,
            sections.functions,
            sections.graph_entry_points,
            sections.graphs,
        ];
        Ok(parts.map(|part| part.words).concat())
    }

    fn new_id(&mut self) -> Id {
        self.last_id += 1;
        self.last_id
    }

    /// Runs `write` one level deeper. IR that was built, and not read, can have any depth.
    fn nested<T>(&mut self, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        ensure!(self.depth < MAX_NESTING, "is nested more than {MAX_NESTING} levels deep");
        self.depth += 1;
        let outcome = write(self);
        self.depth -= 1;
        outcome
    }

    /// The id of the type, or of the constant of type `ty`, that has this opcode and operands.
    fn declare(&mut self, opcode: Opcode, ty: Option<Id>, operands: &[u32]) -> Result<Id> {
        self.declare_variant(opcode, ty, operands, 0).map(|(id, _)| id)
    }

    /// Like [`Self::declare`], but keeps apart those that differ in `variant`. Also tells whether
    /// the id is new.
    fn declare_variant(
        &mut self,
        opcode: Opcode,
        ty: Option<Id>,
        operands: &[u32],
        variant: u32,
    ) -> Result<(Id, bool)> {
        let mut key = Words::from_slice(&[opcode.value(), variant]);
        key.extend(ty);
        key.extend_from_slice(operands);
        if let Some(&id) = self.declared.get(&key) {
            return Ok((id, false));
        }
        let id = self.new_id();
        let mut words: Words = ty.into_iter().chain([id]).collect();
        words.extend_from_slice(operands);
        self.sections.globals.add(opcode, &words)?;
        self.declared.insert(key, id);
        Ok((id, true))
    }

    fn name(&mut self, id: Id, name: &str) -> Result {
        if self.options.strip_names {
            return Ok(());
        }
        self.sections.names.add_with_string(Opcode::Name, &[id], name)
    }
}
