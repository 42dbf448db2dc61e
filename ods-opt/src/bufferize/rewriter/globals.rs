//! Keeps constant tensors in globals, one for each value and type in a symbol table.

use std::collections::hash_map::Entry;

use ods_defs::memref::{GetGlobalOp, GlobalOp};
use ods_runtime::MemRefType;
use ods_runtime::prelude::*;
use rustc_hash::FxHashMap;

use super::Rewriter;

/// The constant globals of each symbol table that has been given a constant.
pub(super) type Globals = FxHashMap<Op, Constants>;

type Constants = FxHashMap<(Attr, MemRefType), GlobalOp>;

fn constants_in(table: Op, ir: &Ir, alignment: Option<i64>) -> Constants {
    let mut constants = Constants::default();
    for global in table.region(ir, 0).ops(ir).filter_map(|op| op.cast::<GlobalOp>(ir)) {
        if global.constant(ir)
            && global.alignment(ir) == alignment
            && let Some(value) = global.initial_value(ir)
        {
            constants.entry((value, global.type_(ir))).or_insert(global);
        }
    }
    constants
}

impl Rewriter<'_> {
    /// A read-only buffer of type `ty` that holds the elements `value`, for use at `user`.
    pub fn constant_buffer(&mut self, user: Op, value: Attr, ty: MemRefType) -> Result<Value> {
        let (ctx, alignment) = (self.ctx(), self.options.alignment());
        let Some(table) = user.nearest_symbol_table(self) else {
            bail!("is in no symbol table that could hold its value as a global");
        };
        let builder = &mut self.builder;
        let constants =
            (self.globals.entry(table)).or_insert_with(|| constants_in(table, builder, alignment));
        let global = match constants.entry((value, ty)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(slot) => {
                let top = InsertPoint::Start(table.region(builder, 0).blocks(builder)[0]);
                let global = GlobalOp::build(&name_for(ctx, ty), ty)
                    .sym_visibility("private")
                    .initial_value(value)
                    .constant(true)
                    .alignment(alignment)
                    .location(builder.location())
                    .insert(&mut Builder::new(builder))?;
                self.symbols.insert(builder, *global, top)?;
                *slot.insert(global)
            }
        };
        let name = global.sym_name(builder).to_owned();
        GetGlobalOp::build(*ty, &name).value(builder)
    }
}

fn name_for(ctx: &Context, ty: MemRefType) -> String {
    let sizes: Vec<String> = ty.shape(ctx).iter().map(i64::to_string).collect();
    format!("__constant_{}x{}", sizes.join("x"), ty.element_type(ctx).display(ctx))
}
