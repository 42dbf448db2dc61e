//! Reads a binary: first all that is outside functions, and then each function's body.
//!
//! No count or id in the binary is trusted. An op's location is the offset of its instruction, so
//! the verifier's errors name a word too.

mod constants;
mod decorations;
mod definitions;
mod exits;
mod function;
mod ids;
mod instruction;
mod module;
mod regular;
mod structure;
mod types;

use std::borrow::Cow;

use ods_defs::spirv::{AddressOfOp, BranchOp, ModuleOp, Version};
use ods_runtime::prelude::*;
use ods_runtime::{Name, StringAttr, verify};
use rustc_hash::{FxHashMap, FxHashSet};

use super::format::{HEADER_WORDS, Id, MAGIC};
use constants::{Constant, ConstantIndex};
use definitions::{Definitions, SetIndex};
use ids::IdTable;
use instruction::{Stream, Words};
use types::{Extent, TypeIndex};

/// The most levels to which types, constants, and selections and loops can each be nested.
pub const MAX_DEPTH: u32 = 200;

/// How many parts all types and constants can have together, with each counted where it is used,
/// beyond [`EXPANSION_PER_WORD`] for each word of the binary.
pub const MAX_EXPANSION: usize = 1 << 24;

/// See [`MAX_EXPANSION`].
pub const EXPANSION_PER_WORD: usize = 256;

/// An op that no instruction stands for counts as this many parts.
const PARTS_PER_OP: usize = 16;

/// Few binaries have fewer words than this for each op.
const WORDS_PER_OP: usize = 3;

/// The words of a `.spv` file, in either byte order.
///
/// # Errors
/// The file starts like a binary, and its last word is cut off.
pub fn from_bytes(bytes: &[u8]) -> Result<Cow<'_, [u32]>> {
    let (words, rest) = bytes.as_chunks();
    let is_binary = words
        .first()
        .is_none_or(|&word| word == MAGIC.to_le_bytes() || word == MAGIC.to_be_bytes());
    ensure!(
        rest.is_empty() || !is_binary,
        "word {}: the binary is cut off inside this word",
        words.len()
    );
    Ok(match bytemuck::try_cast_slice(bytes) {
        Ok(native @ [MAGIC, ..]) => native.into(),
        _ if words.first() == Some(&MAGIC.to_be_bytes()) => {
            words.iter().copied().map(u32::from_be_bytes).collect()
        }
        _ => words.iter().copied().map(u32::from_le_bytes).collect(),
    })
}

/// The verified module that a binary stands for, in no block yet.
///
/// Instructions become ops of `spirv`, or of any other dialect that `ir` has registered.
///
/// # Errors
/// The binary is malformed, or holds something that the dialect cannot say. The message starts with
/// the offset of the word, as in `word 12: `.
pub fn deserialize(ir: &mut Ir, binary: &[u32]) -> Result<ModuleOp> {
    let mut reader = Reader::new(ir, binary.len());
    let outcome = reader.read(binary);
    outcome.map_err(|error| {
        let position = error.location().and_then(|location| location.position(reader.ir));
        let offset = position.map_or(reader.offset, |position| position.line);
        Error::new(format!("word {offset}: {error}"))
    })
}

/// What an id stands for. It is small, since there is one for nearly each instruction.
#[derive(Clone, Copy)]
enum Meaning {
    Type(TypeIndex),
    Constant(ConstantIndex),
    /// A variable's type, and a reference to its symbol.
    Variable(TypeIndex, Attr),
    /// The name of a function or a graph.
    Function(StringAttr),
    /// An extended instruction set, if some op is of it.
    Set(Option<SetIndex>),
    /// An instruction set whose instructions have no effect.
    NonSemantic,
    String(Name),
    /// A value in the function with this offset.
    Value(u32, Value),
    /// The block that branches to a label go to, in the function with this offset.
    Label(u32, Block),
}

struct Reader<'a> {
    ir: &'a mut Ir,
    definitions: Definitions,
    /// The file in the locations of ops, and the offset of the instruction that is being read.
    file: Name,
    offset: u32,
    /// Where new ops go.
    block: Block,
    /// The block of the module.
    top: Block,
    /// The place that the last `OpLine` gave, and the ops that get one once they are verified.
    line: Option<Location>,
    lines: Vec<(Op, Location)>,
    bound: Id,
    /// How many more parts can be made.
    allowance: usize,
    ids: IdTable<Meaning>,
    /// The offset of the function that is being read.
    function: u32,
    types: Vec<(Type, Extent)>,
    constants: Vec<Constant<'a>>,
    null_constants: FxHashMap<Type, ConstantIndex>,
    names: FxHashMap<Id, String>,
    entry_names: FxHashMap<Id, StringAttr>,
    symbol_names: FxHashSet<StringAttr>,
    /// The instructions that decorate each id and its members, with the id read.
    decorations: FxHashMap<Id, Vec<Words<'a>>>,
    /// The structs that forward pointers lead to, from before they have members.
    forward_structs: FxHashMap<Id, Type>,
    forward_names: FxHashSet<Type>,
}

impl<'a> Reader<'a> {
    fn new(ir: &'a mut Ir, word_count: usize) -> Self {
        ir.reserve(word_count / WORDS_PER_OP);
        let top = ir.create_block();
        Self {
            definitions: Definitions::new(ir),
            file: Name::new(ir, "<binary>"),
            ir,
            offset: 0,
            block: top,
            top,
            line: None,
            lines: Vec::new(),
            bound: 0,
            allowance: word_count.saturating_mul(EXPANSION_PER_WORD).saturating_add(MAX_EXPANSION),
            ids: IdTable::new(word_count),
            function: 0,
            types: Vec::new(),
            constants: Vec::new(),
            null_constants: FxHashMap::default(),
            names: FxHashMap::default(),
            entry_names: FxHashMap::default(),
            symbol_names: FxHashSet::default(),
            decorations: FxHashMap::default(),
            forward_structs: FxHashMap::default(),
            forward_names: FxHashSet::default(),
        }
    }

    fn read(&mut self, binary: &'a [u32]) -> Result<ModuleOp> {
        let version = self.read_header(binary)?;
        let instructions = Stream::new(binary, HEADER_WORDS).map_err(|(offset, error)| {
            self.offset = offset as u32;
            error
        })?;
        let module = self.read_module(version, instructions)?;
        verify(self.ir, *module)?;
        for &(op, location) in &self.lines {
            if op.is_live(self.ir) {
                self.ir.set_location(op, location);
            }
        }
        Ok(module)
    }

    fn read_header(&mut self, binary: &[u32]) -> Result<Version> {
        ensure!(
            binary.first().is_none_or(|&word| word == MAGIC),
            "this is no SPIR-V binary: it lacks the magic number"
        );
        ensure!(u32::try_from(binary.len()).is_ok(), "the binary has too many words");
        let Some(&[_, word, _, bound, _]) = binary.first_chunk::<HEADER_WORDS>() else {
            self.offset = binary.len() as u32;
            bail!("the binary is cut off inside its header");
        };
        (self.offset, self.bound) = (1, bound);
        match word.to_be_bytes() {
            [0, 1, minor, 0] => Version::from_value(minor.into()),
            _ => None,
        }
        .ok_or_else(|| Error::new(format!("the dialect has no version with the word {word:#010x}")))
    }

    fn location(&self) -> Location {
        Location::file(self.file, self.offset, 0)
    }

    /// A builder for the end of the current block.
    fn builder(&mut self) -> Builder<'_> {
        let location = self.location();
        let mut builder = Builder::at(self.ir, InsertPoint::End(self.block));
        builder.use_location(location);
        builder
    }

    /// Adds the op of the current instruction to the current block.
    fn add(&mut self, state: &mut OpState) -> Result<Op> {
        let op = self.ir.create(state)?;
        self.ir.insert(op, InsertPoint::End(self.block));
        self.lines.extend(self.line.map(|line| (op, line)));
        Ok(op)
    }

    /// Ends the current block with a branch to `target`.
    fn jump(&mut self, target: Block, arguments: &[Value]) -> Result {
        let mut state = self.state::<BranchOp>();
        state.add_operand_group(arguments);
        state.successors.push(target);
        self.add(&mut state).map(drop)
    }

    fn state<T: TypedOp>(&self) -> OpState {
        OpState::new(T::INFO, self.location())
    }

    /// The IR spells out what the binary names by an id, so a small binary could stand for any size.
    fn spend(&mut self, parts: usize) -> Result {
        let Some(left) = self.allowance.checked_sub(parts) else {
            bail!("the types and constants are too large when they are written out at each use");
        };
        self.allowance = left;
        Ok(())
    }

    fn define(&mut self, id: Id, meaning: Meaning) -> Result {
        ensure!(
            (1..self.bound).contains(&id),
            "the id %{id} is not between 1 and the bound of {}",
            self.bound
        );
        ensure!(self.ids.insert(id, meaning).is_none(), "the id %{id} is defined twice");
        Ok(())
    }

    fn define_local(&mut self, id: Id, value: Value) -> Result {
        self.define(id, Meaning::Value(self.function, value))
    }

    /// What `pick` makes of the meaning of an id, which must be `noun`.
    fn meaning<T>(&self, id: Id, noun: &str, pick: impl FnOnce(Meaning) -> Option<T>) -> Result<T> {
        let picked = self.ids.get(id).and_then(pick);
        picked.ok_or_else(|| {
            Error::new(format!("%{id} is not {noun} that is defined before its use"))
        })
    }

    /// The value with this id. One from outside the function is made anew for each use.
    fn value(&mut self, id: Id) -> Result<Value> {
        match self.ids.get(id) {
            Some(Meaning::Value(function, value)) if function == self.function => Ok(value),
            Some(Meaning::Constant(constant)) => self.use_constant(constant),
            Some(Meaning::Variable(ty, symbol)) => {
                let (ty, _) = self.use_type(ty)?;
                self.add_nullary::<AddressOfOp>(ty, symbol)
            }
            _ => bail!("%{id} is not a value that is defined before its use"),
        }
    }

    fn values(&mut self, ids: &[Id]) -> Result<Values> {
        let mut values = Values::new();
        for &id in ids {
            values.push(self.value(id)?);
        }
        Ok(values)
    }

    /// Adds an op that has one attribute and one result.
    fn add_nullary<T: TypedOp>(&mut self, ty: Type, attr: Attr) -> Result<Value> {
        let mut state = self.state::<T>();
        state.set_property(0, attr);
        state.result_types.push(ty);
        Ok(self.add(&mut state)?.result(self.ir, 0))
    }
}
