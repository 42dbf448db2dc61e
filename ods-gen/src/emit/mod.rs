//! Writes a module of the model as Rust, as hook skeletons, as Markdown or as a report.
//!
//! Nothing here can fail, and the output depends on the model alone. Items are laid out one by
//! one, which lets several threads share the work.

mod accessors;
mod blockers;
mod builder;
mod by_name;
mod bytecode;
mod constraints;
mod conversions;
mod def;
mod dialect;
mod enums;
mod hooks;
#[cfg(feature = "lsp")]
mod hover;
mod inference;
mod interface;
mod items;
mod layout;
mod op;
mod op_table;
mod operands;
mod pass;
mod reference;
mod report;
mod routines;
mod rule;
mod rustdoc;
mod shapes;
mod sub_elements;
mod syntax;

use self::constraints::Conditions;
pub use self::hooks::hook_skeletons;
#[cfg(feature = "lsp")]
pub use self::hover::{hover, paragraphs};
use self::items::Items;
use self::op::Ops;
pub use self::reference::docs;
pub use self::report::{ranking, report, summary};
use self::routines::Routines;
use crate::model::Module;
use crate::threads::{alongside, in_parallel};

/// Writes a part of a file.
type Job<'a> = Box<dyn Fn(&mut Items) + Sync + 'a>;

/// The Rust code of `module`.
pub fn module(module: &Module) -> String {
    let routines = Routines::new(module);
    let (ops, conditions) =
        &alongside(|| Ops::new(module, &routines.of_ops), || Conditions::new(module));
    let mut jobs: Vec<Job<'_>> = Vec::new();
    jobs.push(Box::new(|out| dialect::emit(out, module)));
    jobs.push(Box::new(|out| hooks::named_hooks(out, module)));
    for enumeration in &module.enums {
        let methods =
            module.enum_methods.get(&enumeration.rust_name).map_or(&[][..], Vec::as_slice);
        jobs.push(Box::new(move |out| enums::emit(out, enumeration, methods)));
    }
    for interface in &module.interfaces {
        jobs.push(Box::new(|out| interface::emit(out, interface)));
    }
    for (def, names) in module.defs.iter().zip(&routines.of_defs) {
        jobs.push(Box::new(|out| def::emit(out, module, def, names)));
    }
    for index in 0..module.ops.len() {
        jobs.push(Box::new(move |out| ops.emit(out, index)));
    }
    jobs.push(Box::new(|out| rule::sets(out, module)));
    for defined in module.rules() {
        jobs.push(Box::new(|out| rule::emit(out, defined)));
    }
    for declared in &module.passes {
        jobs.push(Box::new(|out| pass::emit(out, module, declared)));
    }
    jobs.push(Box::new(|out| pass::list(out, module)));
    jobs.push(Box::new(|out| ops.emit_shared(out)));
    for functions in &ops.conversions.distinct {
        jobs.push(Box::new(|out| functions.emit(out)));
    }
    for constraint in &module.constraints {
        jobs.push(Box::new(|out| conditions.emit_constraint(out, constraint)));
    }
    for function in &conditions.functions {
        jobs.push(Box::new(|out| conditions.emit_function(out, function)));
    }
    for routine in &routines.distinct {
        jobs.push(Box::new(|out| routine.emit(out)));
    }
    let texts = in_parallel(&jobs, |job| {
        let mut out = Items::default();
        job(&mut out);
        out.into_text()
    });
    dialect::header(module) + &texts.concat()
}
