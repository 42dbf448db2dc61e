//! Writes a module of the model as Rust, as hook skeletons, as Markdown or as a report.
//!
//! Nothing here can fail, and the output depends on the model alone. Items are formatted one by
//! one, which is faster than formatting a whole file and lets several threads share the work.

mod accessors;
mod builder;
mod def;
mod dialect;
mod enums;
mod hooks;
mod inference;
mod interface;
mod items;
mod op_table;
mod reference;
mod report;
mod routines;
mod rustdoc;
mod syntax;

use std::{panic, thread};

use quote::{ToTokens, quote};

pub use self::hooks::hook_skeletons;
use self::items::{Items, ident};
pub use self::reference::docs;
pub use self::report::{report, summary};
use self::routines::{Names, Routines};
use crate::model::{Module, Op};

/// Writes a part of a file.
type Job<'a> = Box<dyn Fn(&mut Items) + Sync + 'a>;

/// The Rust code of `module`.
pub fn module(module: &Module) -> String {
    let routines = Routines::new(module);
    let mut jobs: Vec<Job<'_>> = Vec::new();
    jobs.push(Box::new(|out| dialect::emit(out, module)));
    jobs.push(Box::new(|out| hooks::named_hooks(out, module)));
    for enumeration in &module.enums {
        jobs.push(Box::new(|out| {
            enums::emit(out, enumeration, &module.enum_methods)
        }));
    }
    for interface in &module.interfaces {
        jobs.push(Box::new(|out| interface::emit(out, interface)));
    }
    for (def, names) in module.defs.iter().zip(&routines.of_defs) {
        jobs.push(Box::new(|out| def::emit(out, module, def, names)));
    }
    for (op, names) in module.ops.iter().zip(&routines.of_ops) {
        jobs.push(Box::new(|out| self::op(out, module, op, names)));
    }
    for constraint in &module.constraints {
        jobs.push(Box::new(|out| op_table::constraint(out, constraint)));
    }
    for routine in &routines.distinct {
        jobs.push(Box::new(|out| out.push(routine.to_item())));
    }
    let file = Items::default();
    let texts = in_parallel(&jobs, |job| {
        let mut out = file.sibling();
        job(&mut out);
        out.into_text()
    });
    dialect::header(module) + &texts.concat()
}

fn op(out: &mut Items, module: &Module, op: &Op, names: &Names) {
    let (name, table) = (ident(&op.rust_name), ident(&op.table));
    let lints = items::type_name_lints([&op.rust_name]);
    out.push_documented(
        &rustdoc::lines(&rustdoc::code(&op.name), &op.docs),
        quote! {
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            #lints
            pub struct #name(Op);
            rt::typed_op!(#name, #table);
        },
    );
    let extra = op.behaviour.items.iter().map(ToTokens::to_token_stream);
    out.push_impl(
        &name,
        builder::constructors(op)
            .into_iter()
            .chain(accessors::methods(op))
            .chain(extra),
    );
    builder::emit(out, op);
    accessors::operands_struct(out, op);
    interface::implementations(out, &name, &op.behaviour.interfaces);
    op_table::emit(out, module, op, names);
}

/// `work` done on each of `items`, in their order.
fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    const ITEMS_PER_THREAD: usize = 16;
    // Formatting recurses on the nesting of the code that a definition holds.
    const STACK_SIZE: usize = 64 << 20;
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let threads = cores.min(items.len() / ITEMS_PER_THREAD).max(1);
    let share = |first: usize| {
        items
            .iter()
            .skip(first)
            .step_by(threads)
            .map(&work)
            .collect::<Vec<R>>()
    };
    let mut shares: Vec<_> = thread::scope(|scope| {
        let spawn = |first| {
            thread::Builder::new()
                .stack_size(STACK_SIZE)
                .spawn_scoped(scope, move || share(first))
        };
        let others: Vec<_> = (1..threads).map(|first| (first, spawn(first))).collect();
        let others = others.into_iter().map(|(first, spawned)| match spawned {
            Ok(handle) => handle
                .join()
                .unwrap_or_else(|cause| panic::resume_unwind(cause)),
            Err(_) => share(first),
        });
        [share(0)]
            .into_iter()
            .chain(others)
            .map(Vec::into_iter)
            .collect()
    });
    (0..items.len())
        .filter_map(|index| shares[index % threads].next())
        .collect()
}
