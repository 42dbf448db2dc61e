//! Puts together the items of each op, and finds the earlier op with which it can share them.

use std::hash::Hash;

use quote::{ToTokens, quote};
use rustc_hash::FxHashMap;

use super::builder::{self, Builder};
use super::conversions::Conversions;
use super::items::{self, Items, ident};
use super::layout::{Formatter, Lines};
use super::op_table::Table;
use super::routines::Names;
use super::{accessors, interface, operands, rustdoc};
use crate::model::Module;
use crate::threads::in_parallel;

/// What all ops of a module draw on.
pub struct Shared<'m> {
    pub formatter: Formatter,
    pub conversions: Conversions<'m>,
}

/// What an op may have in common with others.
struct Pieces {
    builder: builder::Declaration,
    operands: Lines,
    table: Table,
}

/// The ops of a module.
pub struct Ops<'m> {
    module: &'m Module,
    pub shared: Shared<'m>,
    pieces: Vec<Pieces>,
    /// For each op, the first one with the same builder.
    like_builder: Vec<usize>,
    /// For each op, the first one with the same operands.
    like_operands: Vec<usize>,
    /// For each op, the first one with a table of the same outline.
    like_table: Vec<usize>,
}

impl<'m> Ops<'m> {
    pub fn new(module: &'m Module, names: &[Names]) -> Self {
        let formatter = Formatter::default();
        let shared = Shared { conversions: Conversions::new(module), formatter };
        let named: Vec<_> = module.ops.iter().zip(names).collect();
        let pieces = in_parallel(&named, |&(op, names)| Pieces {
            builder: Builder::new(op).declaration(&shared),
            operands: operands::fields(op),
            table: Table::new(module, op, names, &shared.formatter),
        });
        let like_builder = first_equals(pieces.iter().map(|own| &own.builder));
        let like_operands = first_equals(pieces.iter().map(|own| &own.operands));
        let like_table = first_equals(pieces.iter().map(|own| own.table.outline()));
        Self { module, shared, pieces, like_builder, like_operands, like_table }
    }

    pub fn emit(&self, out: &mut Items, index: usize) {
        let (ops, own) = (&self.module.ops, &self.pieces[index]);
        let (op, like_table) = (&ops[index], self.like_table[index]);
        let like_builder = &ops[self.like_builder[index]];
        out.push_handle(
            &rustdoc::lines(&rustdoc::code(&op.name), &op.docs),
            [&op.rust_name, "Op", "typed_op", &op.table],
        );

        let (builder, formatter) = (Builder::new(op), &self.shared.formatter);
        let mut methods = formatter.methods(builder.constructors(like_builder));
        let mut declared = accessors::declaration(op, &self.shared);
        if !op.operands.is_empty() {
            let ty = operands::type_of(op);
            declared.push(format_args!("rt::named_operands!({ty});"));
        }
        methods.append(&declared.indented());
        let derived =
            |getter| items::written_function(getter, Some(quote!(self)), Default::default(), "");
        let written = op.behaviour.items.iter().map(ToTokens::to_token_stream);
        methods.append(&formatter.methods(op.behaviour.derived.iter().map(derived).chain(written)));
        out.push_impl(&op.rust_name, &methods);

        builder.emit(out, &own.builder, like_builder);
        operands::emit(out, op, &own.operands, &ops[self.like_operands[index]]);
        interface::implementations(out, &ident(&op.rust_name), &op.behaviour.interfaces);
        let base =
            (like_table != index).then(|| (&ops[like_table], &self.pieces[like_table].table));
        own.table.emit(out, op, base);
    }
}

/// For each of `keys`, the position of the first that equals it.
fn first_equals(keys: impl Iterator<Item = impl Hash + Eq>) -> Vec<usize> {
    let mut firsts = FxHashMap::default();
    let first = |(index, key)| *firsts.entry(key).or_insert(index);
    keys.enumerate().map(first).collect()
}
