//! Puts together the items of each op, and those that several ops share.

use rustc_hash::FxHashMap;

use super::builder::{self, Builder};
use super::conversions::Conversions;
use super::items::{self, Items};
use super::layout::Lines;
use super::op_table::Table;
use super::routines::Names;
use super::shapes::{self, Shapes};
use super::{accessors, interface, operands, reference, rustdoc};
use crate::model::{Module, Rule};
use crate::rust::{Path, Ty, code, each, word};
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
    /// The rules, by the op at the top of their source.
    rules: FxHashMap<&'m Path, Vec<&'m Rule>>,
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
        let mut rules = FxHashMap::<_, Vec<_>>::default();
        module.rules().for_each(|rule| rules.entry(&rule.root).or_default().push(rule));
        Self { module, conversions, rules, pieces, builders, operands, tables, bases }
    }

    pub fn emit(&self, out: &mut Items, index: usize) {
        let (op, own) = (&self.module.ops[index], &self.pieces[index]);
        let (name, builder) = (word(&op.rust_name), Builder::new(op));
        let mut docs = rustdoc::lines(&rustdoc::code(&op.name), &op.docs);
        let rules = self.rules.get(&Path::from(op.rust_name.as_str()));
        for block in reference::op_facts(op, rules.map_or(&[], Vec::as_slice)) {
            docs.push(String::new());
            docs.extend(block.lines().map(str::to_owned));
        }
        out.push_handle(&docs, [&op.rust_name, "Op", "typed_op", &op.table]);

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
        out.push_methods(
            &name,
            code!(
                "$builders $derived $extra",
                builders = each(builders),
                derived = each(derived),
                extra = each(extra)
            ),
        );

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
