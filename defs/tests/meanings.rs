//! Every op of the dialects that can be interpreted has a meaning, or needs none; and what some rare ones compute.

use ods_runtime::interfaces::CallOpInterfaceVtable;
use ods_runtime::prelude::*;

#[test]
fn every_op_can_be_interpreted() {
    let mut context = Context::new();
    ods_defs::register_all(&mut context);
    let dialects = context.dialects();
    let dialects =
        dialects.iter().filter(|dialect| !["builtin", "gpu", "spirv"].contains(&dialect.name));
    let lacking = dialects.flat_map(|dialect| dialect.ops).filter(|op| {
        let needs_none = op.traits.intersects(Traits::TERMINATOR | Traits::SYMBOL)
            && op.successors.len() < 2
            || context.vtable::<CallOpInterfaceVtable>(**op).is_some();
        op.evaluate.is_none() && op.execute.is_none() && !needs_none
    });
    assert_eq!(lacking.map(|op| op.name).collect::<Vec<_>>(), [""; 0]);
}

/// What `@main` with this `body` prints.
fn printed(body: &str) -> String {
    let mut context = Context::new();
    ods_defs::register_all(&mut context);
    let mut ir = Ir::new(context);
    let text = format!("func.func @main() {{ {body} return }}");
    let module = ods_runtime::parse_source(&mut ir, "main.mlir", &text).unwrap();
    let mut interpreter = Interpreter::new(&ir);
    interpreter.call_named(module, "main", &[]).unwrap();
    interpreter.take_output()
}

#[test]
fn the_steps_of_winograd_make_a_convolution() {
    let tensor = |sizes: &[usize]| {
        format!("tensor<{}f64>", sizes.iter().map(|size| format!("{size}x")).collect::<String>())
    };
    let constant = |sizes: &[usize]| {
        let count: usize = sizes.iter().product();
        let bytes = (0..count).flat_map(|n| ((n * n % 23) as f64 - 9.0).to_le_bytes());
        let digits: String = bytes.map(|byte| format!("{byte:02X}")).collect();
        format!("arith.constant dense<\"0x{digits}\"> : {}", tensor(sizes))
    };
    for (m, r, is_flat) in [(2, 3, false), (4, 3, false), (2, 5, false), (4, 3, true)] {
        let (tall, high) = if is_flat { (1, 1) } else { (m, r) };
        let (rows, columns) = (tall + high - 1, m + r - 1);
        let sizes = [[1, tall + rows, m + columns, 2], [3, high, r, 2], [1, 2 * tall, 2 * m, 3]];
        let ([x, w, y], [input, filter, output]) =
            (sizes.map(|sizes| constant(&sizes)), sizes.map(|sizes| tensor(&sizes)));
        let (prepared, tiles) =
            (tensor(&[rows, columns, 2, 3]), tensor(&[rows, columns, 2, 2, 1, 2]));
        let (products, fmr) = (tensor(&[rows, columns, 2, 2, 1, 3]), format!("fmr(F_{m}_{r})"));
        let vector = output.replace("tensor", "vector");
        let error = printed(&format!(
            "%x = {x} %w = {w} %y = {y}
             %0 = tensor.empty() : {prepared}
             %u = linalg.winograd_filter_transform {fmr} ins(%w : {filter}) outs(%0 : {prepared}) -> {prepared}
             %1 = tensor.empty() : {tiles}
             %v = linalg.winograd_input_transform {fmr} ins(%x : {input}) outs(%1 : {tiles}) -> {tiles}
             %2 = arith.constant dense<0.0> : {products}
             %p = linalg.contract indexing_maps = [
                 affine_map<(a, b, i, j, n, f, c) -> (a, b, i, j, n, c)>,
                 affine_map<(a, b, i, j, n, f, c) -> (a, b, c, f)>,
                 affine_map<(a, b, i, j, n, f, c) -> (a, b, i, j, n, f)>]
               ins(%v, %u : {tiles}, {prepared}) outs(%2 : {products}) -> {products}
             %fast = linalg.winograd_output_transform {fmr} ins(%p : {products}) outs(%y : {output}) -> {output}
             %plain = linalg.conv_2d_nhwc_fhwc ins(%x, %w : {input}, {filter}) outs(%y : {output}) -> {output}
             %3 = arith.subf %fast, %plain : {output}
             %4 = math.absf %3 : {output}
             %c0 = arith.constant 0 : index
             %zero = arith.constant 0.0 : f64
             %5 = vector.transfer_read %4[%c0, %c0, %c0, %c0], %zero : {output}, {vector}
             %6 = vector.multi_reduction <maximumf>, %5, %zero [0, 1, 2, 3] : {vector} to f64
             vector.print %6 : f64"
        ));
        assert!(error.trim().parse::<f64>().unwrap() < 1e-9, "{fmr}: {error}");
    }
}

#[test]
fn the_stride_of_a_dma_is_for_the_lower_memory_space() {
    let body = "%c0 = arith.constant 0 : index  %c1 = arith.constant 1 : index
        %c2 = arith.constant 2 : index  %c3 = arith.constant 3 : index  %c4 = arith.constant 4 : index
        %numbers = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7]> : vector<8xi8>
        %slow = memref.alloca() : memref<8xi8>
        %fast = memref.alloca() : memref<4xi8, 1>
        %tag = memref.alloca() : memref<1xi32>
        vector.store %numbers, %slow[%c0] : memref<8xi8>, vector<8xi8>
        memref.dma_start %slow[%c1], %fast[%c0], %c4, %tag[%c0], %c3, %c2 : memref<8xi8>, memref<4xi8, 1>, memref<1xi32>
        %gathered = vector.load %fast[%c0] : memref<4xi8, 1>, vector<4xi8>
        vector.print %gathered : vector<4xi8>
        affine.dma_start %fast[0], %slow[0], %tag[0], %c4, %c2, %c1 : memref<4xi8, 1>, memref<8xi8>, memref<1xi32>
        %scattered = vector.load %slow[%c0] : memref<8xi8>, vector<8xi8>
        vector.print %scattered : vector<8xi8>";
    assert_eq!(printed(body), "( 1, 2, 4, 5 )\n( 1, 1, 2, 3, 4, 5, 5, 7 )\n");
}
