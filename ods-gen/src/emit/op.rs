//! Puts together the items of each op, and those that several ops share.

use quote::quote;

use super::builder::{self, Builder};
use super::conversions::Conversions;
use super::items::{self, Items, ident};
use super::layout::Lines;
use super::op_table::Table;
use super::routines::Names;
use super::shapes::{self, Shapes};
use super::{accessors, interface, operands, rustdoc};
use crate::model::Module;
use crate::rust::Ty;
use crate::threads::in_parallel;

/// What an op may have in common with others.
struct Pieces {
    builder: Option<builder::Declaration>,
    operands: Lines,
    table: Table,
}

/// The ops of a module.
pub struct Ops<'m> {
    module: &'m Module,
    pub conversions: Conversions<'m>,
    pieces: Vec<Pieces>,
    builders: Shapes,
    operands: Shapes,
    tables: Shapes,
    /// What the members of each of `tables` mostly agree on.
    bases: Vec<Table>,
}

impl<'m> Ops<'m> {
    pub fn new(module: &'m Module, names: &[Names]) -> Self {
        let (ops, conversions) = (&module.ops, Conversions::new(module));
        let named: Vec<_> = ops.iter().zip(names).collect();
        let pieces = in_parallel(&named, |&(op, names)| Pieces {
            builder: Builder::new(op).declaration(&conversions),
            operands: operands::fields(op),
            table: Table::new(module, op, names),
        });
        let mut scope = shapes::taken_names(module);
        let builders = Shapes::new(pieces.iter().map(|own| own.builder.as_ref()), |first| {
            scope.claim(Builder::new(&ops[first]).shape_name())
        });
        let fields =
            pieces.iter().map(|own| Some(&own.operands).filter(|fields| !fields.is_empty()));
        let operands = Shapes::new(fields, |first| scope.claim(operands::shape_name(&ops[first])));
        let tables = Shapes::new(pieces.iter().map(|own| own.table.outline()), |first| {
            scope.claim(shapes::table_name(&ops[first]))
        });
        let bases = tables.distinct.iter().map(|shape| {
            Table::base(&shape.members.iter().map(|&op| &pieces[op].table).collect::<Vec<_>>())
        });
        let bases = bases.collect();
        Self { module, conversions, pieces, builders, operands, tables, bases }
    }

    pub fn emit(&self, out: &mut Items, index: usize) {
        let (op, own) = (&self.module.ops[index], &self.pieces[index]);
        let (name, builder) = (ident(&op.rust_name), Builder::new(op));
        out.push_handle(
            &rustdoc::lines(&rustdoc::code(&op.name), &op.docs),
            [&op.rust_name, "Op", "typed_op", &op.table],
        );

        let mut methods = builder.constructors();
        methods.append(&accessors::declaration(op, &self.conversions).indented());
        if !op.operands.is_empty() {
            methods.push(format_args!("    rt::named_operands!({});", operands::type_of(op)));
        }
        out.push_impl(&op.rust_name, &methods);

        let behaviour = &op.behaviour;
        let builders = (behaviour.builders.iter()).map(|function| {
            items::written_function(function, None, builder.ty(), "Starts the op.")
        });
        let derived = (behaviour.derived.iter())
            .map(|getter| items::written_function(getter, Some("self"), Ty::default(), ""));
        let extra = &behaviour.items;
        out.push_methods(&name, quote!(#(#builders)* #(#derived)* #(#extra)*));

        if let Some(declaration) = &own.builder {
            builder.emit(out, declaration, self.builders.name(index));
        }
        operands::emit(out, op, &own.operands, self.operands.name(index));
        interface::implementations(out, &name, &behaviour.interfaces);
        let base = self.tables.position(index).map(|position| &self.bases[position]);
        own.table.emit(out, op, self.tables.name(index).zip(base));
    }

    /// Writes the pieces that several ops have.
    pub fn emit_shared(&self, out: &mut Items) {
        let first = |shape: &shapes::Shape| {
            (&self.module.ops[shape.members[0]], &self.pieces[shape.members[0]])
        };
        for shape in &self.builders.distinct {
            let (op, own) = first(shape);
            own.builder.iter().for_each(|declaration| {
                Builder::new(op).emit_shared(out, declaration, &shape.name)
            });
        }
        for shape in &self.operands.distinct {
            let (op, own) = first(shape);
            operands::emit_shared(out, op, &own.operands, &shape.name);
        }
        for (shape, base) in self.tables.distinct.iter().zip(&self.bases) {
            base.emit_base(out, &shape.name);
        }
    }
}
