//! What the buffer of a `memref.global` holds at first.

use ods_defs::spirv::StorageClass;
use ods_defs::{arith, memref};
use ods_runtime::{DenseElementsAttr, DenseIntElementsAttr, RankedTensorType, prelude::*};

/// What a global holds at first. Each workgroup or invocation gets a copy, so it must not be shared further.
pub(super) fn initial_value(
    user: memref::GetGlobalOp,
    storage: Option<StorageClass>,
    symbols: &mut SymbolTables,
    ir: &Ir,
) -> Result<Option<DenseElementsAttr>> {
    let Some(global) =
        symbols.lookup(ir, *user, user.name(ir)).and_then(|op| op.cast::<memref::GlobalOp>(ir))
    else {
        bail!("names no global");
    };
    let (initial, is_constant) = (global.attr(ir, "initial_value"), global.constant(ir));
    let is_private = matches!(storage, Some(StorageClass::Private | StorageClass::Function));
    let is_shared = storage == Some(StorageClass::Workgroup);
    ensure!(
        is_private || is_shared || is_constant,
        "names a global that the host would share with the kernel: make it `constant`, or pass it as an argument"
    );
    let Some(initial) = initial.filter(|&initial| initial != Attr::UNIT) else {
        ensure!(!is_constant, "names a constant global that has no value");
        return Ok(None);
    };
    ensure!(
        is_constant || !is_shared,
        "names a global with a value, but workgroup memory starts without one"
    );
    ensure!(
        global.type_(ir).has_identity_layout(ir),
        "names a global that has both a value and a layout"
    );
    let Some(dense) = initial.cast::<DenseElementsAttr>(ir) else {
        bail!("names a global whose value is not written with `dense`");
    };
    Ok(Some(dense).filter(|dense| dense.len(ir) > 0))
}

/// A flat constant with the elements of `initial`. Narrow integers get a word each, to need no packing.
pub(super) fn table(initial: DenseElementsAttr, builder: &mut Builder<'_>) -> Result<Value> {
    // One instruction lists them all.
    const MAX_LENGTH: usize = 65_532;
    let (element, length) = (initial.element_type(builder), initial.len(builder));
    ensure!(
        length <= MAX_LENGTH,
        "names a global of more than {MAX_LENGTH} elements: pass it as an argument"
    );
    let narrow = initial
        .cast::<DenseIntElementsAttr>(builder)
        .filter(|_| matches!(element.bit_width(builder), Some(..32)));
    let flat = match narrow {
        Some(narrow) => *DenseIntElementsAttr::tensor(
            builder,
            Type::I32,
            &narrow.values(builder).collect::<Vec<_>>(),
        ),
        None => {
            *initial.reshape(builder, *RankedTensorType::new(builder, &[length as i64], element))?
        }
    };
    arith::constant(builder, flat)
}
