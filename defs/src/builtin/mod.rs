//! The `builtin` dialect: modules, and the casts that conversions leave.

#[rustfmt::skip]
mod generated;

pub use generated::*;
use ods_runtime::hooks::FoldResult;
use ods_runtime::prelude::*;

impl ModuleOp {
    /// Creates an empty module that is in no block.
    pub fn create(ir: &mut Ir, location: Location) -> Result<Self> {
        let module = Self::build().location(location).insert(&mut Builder::new(ir))?;
        ir.ensure_block(module.body_region(ir));
        Ok(module)
    }

    /// The block that holds the module's ops.
    pub fn body(self, ir: &Ir) -> Block {
        self.body_region(ir).blocks(ir)[0]
    }
}

impl Verify for ModuleOp {
    fn verify(self, ir: &Ir) -> Result {
        self.discardable_attrs(ir).iter().map(|attr| attr.name.as_str(ir)).try_for_each(|name| {
            ensure!(
                name.contains('.'),
                "can only contain attributes with dialect-prefixed names, found: '{name}'"
            );
            Ok(())
        })
    }
}

impl Verify for UnrealizedConversionCastOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(!self.outputs(ir).is_empty(), "expected at least one result for cast operation");
        Ok(())
    }
}

impl Fold for UnrealizedConversionCastOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Folded {
        let inputs = self.inputs(ir);
        let producer = inputs.first().and_then(|input| input.defined_by::<Self>(ir));
        let before_producer =
            producer.filter(|cast| cast.outputs(ir) == inputs).map(|cast| cast.inputs(ir));
        let mut sources = [inputs].into_iter().chain(before_producer);
        match sources.find(|source| ir.types_of(source).eq(self.result_types(ir))) {
            Some(source) => {
                Folded::Results(source.iter().copied().map(FoldResult::Value).collect())
            }
            None => Folded::Unchanged,
        }
    }
}
