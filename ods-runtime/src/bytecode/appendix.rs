//! Native properties in the versions that have no place for them.
//!
//! C++ would take one in an op's dictionary for a discardable attribute. So they go in an array that
//! ends the table of attributes. No op refers to it, and MLIR never decodes it.

use crate::{Attr, Context, Ir, NamedAttr, Op, Result, StringAttr, Type, bail};

/// The array's first element. Each op's number in pre-order follows, and then its properties.
const MARK: &str = "ods.native_properties";

/// The appendix of a file that is being written.
#[derive(Default)]
pub(super) struct Appendix(Vec<Attr>);

impl Appendix {
    pub fn add(&mut self, number: usize, properties: &[NamedAttr], ctx: &Context) {
        if !properties.is_empty() {
            let number = Attr::int(ctx, Type::I64, number as i64);
            self.0.extend([number, Attr::dictionary(ctx, properties)]);
        }
    }

    pub fn into_attr(self, ctx: &Context) -> Option<Attr> {
        let mark = [*StringAttr::new(ctx, MARK)];
        (!self.0.is_empty()).then(|| Attr::array(ctx, &[&mark, &self.0[..]].concat()))
    }

    /// Gives the ops inside `module` their properties, if `last` is an appendix.
    pub fn apply(last: Attr, module: Op, ir: &mut Ir) -> Result {
        let ctx = &ir.context().clone();
        let entries = match last.as_array(ctx) {
            Some([mark, entries @ ..]) if mark.as_str(ctx) == Some(MARK) => entries,
            _ => return Ok(()),
        };
        let ops: Vec<Op> = module.walk(ir).skip(1).collect();
        for entry in entries.chunks(2) {
            let op = entry[0].as_int(ctx).and_then(|number| ops.get(usize::try_from(number).ok()?));
            let properties = entry.get(1).and_then(|properties| properties.as_dictionary(ctx));
            let Some((&op, properties)) = op.zip(properties) else {
                bail!("the list of native properties is damaged");
            };
            for property in properties {
                ir.set_attr(op, property.name.as_str(ctx), property.value);
            }
        }
        Ok(())
    }
}
