//! Keeps constant tensors in globals, one for each value and type in a symbol table.

use ods_defs::memref::{GetGlobalOp, GlobalOp};
use ods_runtime::MemRefType;
use ods_runtime::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Rewriter;

/// What is known of each symbol table that has been given a constant.
pub(super) type Globals = FxHashMap<Op, Symbols>;

#[derive(Default)]
pub(super) struct Symbols {
    constants: FxHashMap<(Attr, MemRefType), GlobalOp>,
    names: FxHashSet<String>,
    /// The next suffix to try for each name that was taken.
    suffixes: FxHashMap<String, usize>,
}

impl Symbols {
    fn of(table: Op, ir: &Ir, alignment: Option<i64>) -> Self {
        let mut symbols = Self::default();
        for op in table.region(ir, 0).ops(ir) {
            symbols.names.extend(op.symbol_name(ir).map(str::to_owned));
            if let Some(global) = op.cast::<GlobalOp>(ir)
                && global.constant(ir)
                && global.alignment(ir) == alignment
                && let Some(value) = global.initial_value(ir)
            {
                symbols.constants.entry((value, global.type_(ir))).or_insert(global);
            }
        }
        symbols
    }

    fn claim_name(&mut self, stem: String) -> String {
        let mut name = stem.clone();
        let suffix = self.suffixes.entry(stem.clone()).or_default();
        while !self.names.insert(name.clone()) {
            name = format!("{stem}_{suffix}");
            *suffix += 1;
        }
        name
    }
}

impl Rewriter<'_> {
    /// A read-only buffer of type `ty` that holds the elements `value`, for use at `user`.
    pub fn constant_buffer(&mut self, user: Op, value: Attr, ty: MemRefType) -> Result<Value> {
        let (ctx, alignment) = (self.ctx(), self.options.alignment());
        let Some(table) = user.nearest_symbol_table(self) else {
            bail!("is in no symbol table that could hold its value as a global");
        };
        let builder = &mut self.builder;
        let symbols =
            (self.globals.entry(table)).or_insert_with(|| Symbols::of(table, builder, alignment));
        let name = match symbols.constants.get(&(value, ty)) {
            Some(global) => global.sym_name(builder).to_owned(),
            None => {
                let name = symbols.claim_name(name_for(ctx, ty));
                let body = table.region(builder, 0).blocks(builder)[0];
                let global = GlobalOp::build(&name, ty)
                    .sym_visibility("private")
                    .initial_value(value)
                    .constant(true)
                    .alignment(alignment)
                    .insert(&mut builder.nested(InsertPoint::Start(body)))?;
                symbols.constants.insert((value, ty), global);
                name
            }
        };
        GetGlobalOp::build(*ty, &name).value(builder)
    }
}

fn name_for(ctx: &Context, ty: MemRefType) -> String {
    let sizes: Vec<String> = ty.shape(ctx).iter().map(i64::to_string).collect();
    format!("__constant_{}x{}", sizes.join("x"), ty.element_type(ctx).display(ctx))
}
