//! Reads what is outside functions, but for types and constants.

use std::collections::hash_map::Entry;

use ods_defs::spirv::{
    AddressingModel, Capability, EntryPointOp, ExecutionMode, ExecutionModeOp, ExecutionModel,
    Extension, GlobalVariableOp, GraphARMOp, GraphEntryPointARMOp, MemoryModel, ModuleOp, Opcode,
    PointerType, StorageClass, VerCapExtAttr, Version,
};
use ods_runtime::prelude::*;
use ods_runtime::{Name, SYMBOL_NAME, StringAttr, SymbolRefAttr};
use rustc_hash::{FxHashMap, FxHashSet};

use super::function::Flow;
use super::instruction::{Stream, Words};
use super::{Meaning, Reader};
use crate::spirv_binary::format::Id;

/// What is gathered on the way through a module, for use at its end.
#[derive(Default)]
struct Outline<'a> {
    capabilities: Vec<Capability>,
    extensions: Vec<Extension>,
    models: Option<(AddressingModel, MemoryModel)>,
    /// Entry points and execution modes, which name functions that come later.
    entries: Vec<Words<'a>>,
    /// The functions and graphs, with the instructions of their bodies.
    bodies: Vec<(Op, Stream<'a>)>,
}

impl<'a> Reader<'a> {
    pub(super) fn read_module(&mut self, version: Version, all: Stream<'a>) -> Result<ModuleOp> {
        let (mut outline, mut rest) = (Outline::default(), all);
        let pointers = forward_pointers(all);
        while let Some(mut words) = rest.next() {
            self.offset = words.offset;
            match words.opcode {
                Some(Opcode::Function) => outline
                    .bodies
                    .push((self.declare_function(&mut words)?, rest.until(Opcode::FunctionEnd)?)),
                Some(Opcode::GraphARM) => outline
                    .bodies
                    .push((self.declare_graph(&mut words)?, rest.until(Opcode::GraphEndARM)?)),
                Some(Opcode::TypeForwardPointer) => {
                    self.read_forward_pointer(&mut words, &pointers)?
                }
                _ => self.read_declaration(&mut words, &mut outline)?,
            }
            words.finish()?;
        }
        let Some((addressing, memory)) = outline.models else {
            bail!("the binary ends without an OpMemoryModel");
        };
        self.check_recursive_types()?;
        let first_graph =
            outline.bodies.iter().map(|&(op, _)| op).find(|op| op.is::<GraphARMOp>(self.ir));
        for mut words in outline.entries {
            self.offset = words.offset;
            self.read_entry(&mut words, first_graph)?;
        }
        self.settle_workgroup_size()?;
        let (mut flow, mut instructions) = (Flow::default(), Vec::new());
        for (op, body) in outline.bodies {
            instructions.clear();
            instructions.extend(body);
            self.read_body(&mut flow, op, &instructions)?;
        }
        self.offset = 0;
        let triple =
            VerCapExtAttr::new(self.ir, version, &outline.capabilities, &outline.extensions);
        let (location, region) = (self.location(), self.ir.create_region());
        self.ir.append_block(region, self.top);
        let module = ModuleOp::build(addressing, memory).vce_triple(triple);
        module.location(location).regions(&[region]).insert(&mut Builder::new(self.ir))
    }

    fn read_declaration(&mut self, words: &mut Words<'a>, outline: &mut Outline<'a>) -> Result {
        let Some(opcode) = words.opcode else {
            bail!("the dialect cannot say {words}");
        };
        match opcode {
            Opcode::Capability => push_once(
                &mut outline.capabilities,
                words.case("capability", Capability::from_value)?,
            ),
            Opcode::Extension => {
                let name = words.string()?;
                let extension = name
                    .parse()
                    .map_err(|_| Error::new(format!("the dialect has no extension '{name}'")))?;
                push_once(&mut outline.extensions, extension);
            }
            Opcode::MemoryModel => {
                let addressing = words.case("addressing model", AddressingModel::from_value)?;
                let memory = words.case("memory model", MemoryModel::from_value)?;
                ensure!(
                    outline.models.replace((addressing, memory)).is_none(),
                    "there is a second OpMemoryModel"
                );
            }
            Opcode::ExtInstImport => {
                let (id, name) = (words.word()?, words.string()?);
                let set = Meaning::Set(self.definitions.set_named(&name));
                let is_idle = matches!(set, Meaning::Set(None)) && name.starts_with("NonSemantic.");
                self.define(id, if is_idle { Meaning::NonSemantic } else { set })?;
            }
            Opcode::EntryPoint
            | Opcode::GraphEntryPointARM
            | Opcode::ExecutionMode
            | Opcode::ExecutionModeId => {
                outline.entries.push(*words);
                self.reserve_entry_name(words)?;
                words.remaining();
            }
            Opcode::String => {
                let (id, text) = (words.word()?, words.string()?);
                self.define(id, Meaning::String(Name::new(self.ir, &text)))?;
            }
            Opcode::Name => _ = self.names.insert(words.word()?, words.string()?),
            Opcode::Decorate
            | Opcode::DecorateString
            | Opcode::MemberDecorate
            | Opcode::MemberDecorateString => {
                self.decorations.entry(words.word()?).or_default().push(*words);
                words.remaining();
            }
            Opcode::Nop
            | Opcode::Source
            | Opcode::SourceContinued
            | Opcode::SourceExtension
            | Opcode::MemberName
            | Opcode::ModuleProcessed
            | Opcode::Line
            | Opcode::NoLine => _ = words.remaining(),
            Opcode::ExtInst if self.is_non_semantic(words) => _ = words.remaining(),
            Opcode::Variable => self.read_global_variable(words)?,
            _ if self.read_type(opcode, words)? || self.read_constant(opcode, words)? => {}
            _ => bail!("{words} cannot stand outside a function"),
        }
        Ok(())
    }

    /// Whether an `OpExtInst` only informs tools.
    pub(super) fn is_non_semantic(&self, words: &Words<'_>) -> bool {
        matches!(words.rest.get(2).and_then(|set| self.ids.get(*set)), Some(Meaning::NonSemantic))
    }

    /// The host finds an entry point by its name, so its function must get that one.
    fn reserve_entry_name(&mut self, words: &mut Words<'_>) -> Result {
        match words.opcode {
            Some(Opcode::EntryPoint) => _ = words.word()?,
            Some(Opcode::GraphEntryPointARM) => {}
            _ => return Ok(()),
        }
        let (id, name) = (words.word()?, words.string()?);
        let attr = StringAttr::new(self.ir, &name);
        match self.entry_names.entry(id) {
            Entry::Occupied(known) if *known.get() == attr => {}
            Entry::Occupied(_) => {
                bail!("the dialect cannot give the function %{id} a second name, '{name}'")
            }
            Entry::Vacant(slot) => {
                ensure!(
                    self.symbol_names.insert(attr),
                    "the dialect cannot give two functions the name '{name}'"
                );
                slot.insert(attr);
            }
        }
        Ok(())
    }

    /// Gives a new symbol its name, which is made from `kind` and `id` if the binary has none.
    pub(super) fn name_symbol(&mut self, state: &mut OpState, id: Id, kind: &str) -> StringAttr {
        let name = match self.entry_names.get(&id) {
            Some(&reserved) => reserved,
            None => self.free_name(id, kind),
        };
        state.set_attr(self.ir, SYMBOL_NAME, name);
        name
    }

    fn free_name(&mut self, id: Id, kind: &str) -> StringAttr {
        let stem = self.given_name(id).unwrap_or_else(|| format!("spirv_{kind}_{id}"));
        let (mut name, mut number) = (StringAttr::new(self.ir, &stem), u64::from(id));
        while !self.symbol_names.insert(name) {
            name = StringAttr::new(self.ir, &format!("{stem}_{number}"));
            number = number.max(self.symbol_names.len() as u64) + 1;
        }
        name
    }

    /// Takes the name that an `OpName` gives to `id`.
    pub(super) fn given_name(&mut self, id: Id) -> Option<String> {
        self.names.remove(&id).filter(|name| !name.is_empty())
    }

    pub(super) fn reference(&self, name: StringAttr) -> Attr {
        Attr::symbol(self.ir, name.value(self.ir))
    }

    fn read_global_variable(&mut self, words: &mut Words<'_>) -> Result {
        let [type_id, id] = words.words()?;
        let type_index = self.type_index(type_id)?;
        let (ty, _) = self.use_type(type_index)?;
        let storage = words.case("storage class", StorageClass::from_value)?;
        ensure!(
            ty.cast::<PointerType>(self.ir)
                .is_some_and(|pointer| pointer.storage_class(self.ir) == storage),
            "a variable's type must be a pointer into its storage class"
        );
        let mut state = self.state::<GlobalVariableOp>();
        if let Some(initializer) = words.optional() {
            ensure!(
                storage != StorageClass::Workgroup,
                "the dialect cannot clear the memory of a workgroup"
            );
            let symbol = self.symbol_of_constant(self.constant(initializer)?)?;
            state.set_attr(self.ir, "initializer", symbol);
        }
        state.set_attr(self.ir, "type", Attr::of_type(self.ir, ty));
        let name = self.name_symbol(&mut state, id, "var");
        self.decorate(&mut state, id)?;
        self.add(&mut state)?;
        self.define(id, Meaning::Variable(type_index, self.reference(name)))
    }

    pub(super) fn function_name(&self, id: Id) -> Result<StringAttr> {
        match self.ids.get(id) {
            Some(Meaning::Function(name)) => Ok(name),
            _ => bail!("%{id} is not a function of this binary"),
        }
    }

    /// The entry points of graphs go before the graphs, as in the binary.
    fn read_entry(&mut self, words: &mut Words<'_>, first_graph: Option<Op>) -> Result {
        let model = words
            .is(Opcode::EntryPoint)
            .then(|| words.case("execution model", ExecutionModel::from_value))
            .transpose()?;
        let name = self.function_name(words.word()?)?.value(self.ir).to_owned();
        if words.is(Opcode::ExecutionMode) || words.is(Opcode::ExecutionModeId) {
            return self.read_execution_mode(&name, words);
        }
        words.string()?;
        let variable = |meaning| match meaning {
            Meaning::Variable(_, symbol) => symbol.cast::<SymbolRefAttr>(self.ir),
            _ => None,
        };
        let interface =
            words.remaining().iter().map(|&id| self.meaning(id, "a variable", variable));
        let interface = interface.collect::<Result<Vec<_>>>()?;
        if let Some(model) = model {
            return EntryPointOp::build(model, &name, &interface)
                .insert(&mut self.builder())
                .map(drop);
        }
        let entry = GraphEntryPointARMOp::build(&name, &interface).insert(&mut self.builder())?;
        if let Some(graph) = first_graph {
            self.ir.insert(*entry, InsertPoint::Before(graph));
        }
        Ok(())
    }

    fn read_execution_mode(&mut self, name: &str, words: &mut Words<'_>) -> Result {
        let mode = words.case("execution mode", ExecutionMode::from_value)?;
        let takes_ids = words.is(Opcode::ExecutionModeId);
        let value = |&word| {
            if takes_ids { self.constant_word(word) } else { Ok(word) }.map(|word| word as i32)
        };
        let values = words.remaining().iter().map(value).collect::<Result<Vec<_>>>()?;
        ExecutionModeOp::build(name, mode, &values).insert(&mut self.builder()).map(drop)
    }
}

fn push_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

/// The id of the pointee of each pointer that is declared ahead.
fn forward_pointers(all: Stream<'_>) -> FxHashMap<Id, Id> {
    let (mut ahead, mut pointees) = (FxHashSet::default(), FxHashMap::default());
    for words in all.take_while(|words| !words.is(Opcode::Function)) {
        match (words.opcode, words.rest) {
            (Some(Opcode::TypeForwardPointer), &[id, _]) => _ = ahead.insert(id),
            (Some(Opcode::TypePointer), &[id, _, pointee]) if ahead.contains(&id) => {
                _ = pointees.insert(id, pointee)
            }
            _ => {}
        }
    }
    pointees
}
