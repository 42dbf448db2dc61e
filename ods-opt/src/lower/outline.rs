//! `--gpu-kernel-outlining`.

use ods_defs::gpu::{self, Dimension};
use ods_defs::shared::constant_int;
use ods_runtime::{FunctionType, Mapping, SubElement, SymbolRefAttr, prelude::*};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{GpuKernelOutlining, rewrite_at};

impl Run for GpuKernelOutlining {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        let launches: Vec<gpu::LaunchOp> =
            root.walk_post_order(ir).filter_map(|op| op.cast(ir)).collect();
        let mut outliner = Outliner::default();
        launches.into_iter().try_for_each(|launch| {
            rewrite_at(*launch, ir, |builder| outliner.outline(launch, builder))
        })
    }
}

#[derive(Default)]
struct Outliner {
    symbols: SymbolTables,
    /// The last module that was put after each function.
    last: FxHashMap<Op, Op>,
}

impl Outliner {
    fn outline(&mut self, launch: gpu::LaunchOp, builder: &mut Builder<'_>) -> Result {
        let table = launch
            .nearest_symbol_table(builder)
            .filter(|table| table.name(builder) == "builtin.module");
        let Some(table) = table else {
            bail!("must be in a 'builtin.module' to be outlined");
        };
        let host = launch.ancestor_in(builder, table.region(builder, 0)).unwrap_or(*launch);
        let usual = format!("{}_kernel", host.symbol_name(builder).unwrap_or_default());
        let kernel_name = launch.function(builder).map_or(usual, str::to_owned);
        let wanted = launch.module(builder).unwrap_or(&kernel_name).to_owned();

        let location = builder.location();
        let outside = &mut Builder::new(builder);
        outside.use_location(location);
        let module = gpu::ModuleOp::build(&wanted).insert(outside)?;
        let previous = self.last.insert(host, *module).unwrap_or(host);
        self.symbols.insert(outside, *module, InsertPoint::After(previous))?;
        let module_name = module.sym_name(outside).to_owned();
        let top = module.body_region(outside);
        let top = outside.ensure_block(top);
        outside.move_to(InsertPoint::End(top));
        let captured = captured_values(launch, outside);
        let kernel = build_kernel(launch, &kernel_name, &captured, outside)?;
        self.copy_symbols(*kernel, table, outside)?;

        builder.set_attr(table, gpu::CONTAINER_MODULE, Attr::UNIT);
        let reference = SymbolRefAttr::new(builder, &module_name, &[&kernel_name]);
        let ([x, y, z], block) = (launch.grid_sizes(builder), launch.block_sizes(builder));
        let (token, dependencies) =
            (launch.result_types(builder).next(), Values::from(launch.async_dependencies(builder)));
        let call = gpu::LaunchFuncOp::build(
            token,
            &dependencies,
            reference,
            x,
            y,
            z,
            block[0],
            block[1],
            block[2],
            &captured,
        )
        .cluster_size_x(launch.cluster_size_x(builder))
        .cluster_size_y(launch.cluster_size_y(builder))
        .cluster_size_z(launch.cluster_size_z(builder))
        .dynamic_shared_memory_size(launch.dynamic_shared_memory_size(builder))
        .insert(builder)?;
        let results = Values::from(call.results(builder));
        builder.replace_op(*launch, &results);
        Ok(())
    }

    /// Copies the symbols of `table` that `kernel` needs, directly or not, to the builder.
    fn copy_symbols(&mut self, kernel: Op, table: Op, builder: &mut Builder<'_>) -> Result {
        let (mut pending, mut copied) = (vec![kernel], FxHashSet::default());
        while let Some(user) = pending.pop() {
            let attrs = user.walk(builder).flat_map(|op| {
                op.inherent_attrs(builder)
                    .map(|(_, attr)| attr)
                    .chain(op.discardable_attrs(builder).iter().map(|attr| attr.value))
            });
            let references =
                attrs.flat_map(|attr| attr.walk(builder)).filter_map(SubElement::as_attr);
            let names = references
                .filter_map(|attr| Some(attr.cast::<SymbolRefAttr>(builder)?.root(builder)));
            let used: Vec<Op> =
                names.filter_map(|name| self.symbols.lookup_in(builder, table, name)).collect();
            for symbol in used.into_iter().filter(|&symbol| copied.insert(symbol)) {
                ensure!(
                    symbol.symbol_name(builder) != kernel.symbol_name(builder),
                    "uses a symbol with the name of its kernel: choose another with `function(@name)`"
                );
                let copy = builder.clone_op(symbol, &mut Mapping::new());
                builder.place(copy);
                pending.push(copy);
            }
        }
        Ok(())
    }
}

/// The values from outside that the body uses, in the order of their first uses.
fn captured_values(launch: gpu::LaunchOp, ir: &Ir) -> Values {
    let (body, mut seen) = (launch.body(ir), FxHashSet::default());
    let is_inside = |value: Value| {
        let region = value.parent_region(ir);
        region == Some(body)
            || region
                .and_then(|region| region.parent_op(ir))
                .is_some_and(|op| body.contains(ir, op))
    };
    let used = body.walk(ir).flat_map(|op| op.operands(ir)).copied();
    used.filter(|&value| seen.insert(value) && !is_inside(value)).collect()
}

fn build_kernel(
    launch: gpu::LaunchOp,
    name: &str,
    captured: &[Value],
    builder: &mut Builder<'_>,
) -> Result<gpu::FuncOp> {
    let inputs: Types = builder.types_of(captured).collect();
    let kernel = gpu::FuncOp::build(FunctionType::new(builder, &inputs, &[])).insert(builder)?;
    let shared = Attr::int(builder, Type::I64, launch.workgroup_attributions(builder).len() as i64);
    let known = |sizes: [Value; 3]| {
        let sizes = sizes.iter().map(|&size| i32::try_from(constant_int(size, builder)?).ok());
        Some(Attr::i32s(builder, &sizes.collect::<Option<Vec<i32>>>()?))
    };
    let attrs = [
        (ods_runtime::SYMBOL_NAME, Some(Attr::string(builder, name))),
        (gpu::KERNEL, Some(Attr::UNIT)),
        (gpu::WORKGROUP_COUNT, Some(shared)),
        ("known_block_size", known(launch.block_sizes(builder))),
        ("known_grid_size", known(launch.grid_sizes(builder))),
    ];
    attrs.into_iter().for_each(|(name, attr)| builder.set_attr(*kernel, name, attr));

    let (from, body) = (launch.body(builder), kernel.body(builder));
    let old = Values::from(from.arguments(builder));
    let (positions, attributions) = old.split_at(launch.position_count(builder));
    let types: Types = inputs.iter().copied().chain(builder.types_of(attributions)).collect();
    builder.build_block(body, &types, |inside, arguments| {
        let queries = [
            gpu::BlockIdOp::INFO,
            gpu::ThreadIdOp::INFO,
            gpu::GridDimOp::INFO,
            gpu::BlockDimOp::INFO,
            gpu::ClusterIdOp::INFO,
            gpu::ClusterDimOp::INFO,
        ];
        let queries = queries
            .into_iter()
            .flat_map(|info| Dimension::ALL.iter().map(move |&axis| (info, axis)));
        let ask = |(info, axis)| {
            let mut state = OpState::new(info, inside.location());
            state.set_attr(inside, "dimension", gpu::DimensionAttr::new(inside, axis));
            state.result_types.push(Type::INDEX);
            Ok(inside.create(state)?.result(inside, 0))
        };
        let mut values: Values = queries.take(positions.len()).map(ask).collect::<Result<_>>()?;
        values.extend_from_slice(&arguments[captured.len()..]);
        let end = inside.insert_point().expect("the builder is in the new block");
        let entry = from.blocks(inside)[0];
        inside.inline_block(entry, end, &values);
        inside.move_blocks(from, body);
        let passed: FxHashMap<Value, Value> =
            captured.iter().copied().zip(arguments.iter().copied()).collect();
        for op in body.walk(inside).collect::<Vec<_>>() {
            let operands: Values =
                op.operands(inside).iter().map(|old| *passed.get(old).unwrap_or(old)).collect();
            inside.set_operands(op, &operands);
            if op.is::<gpu::TerminatorOp>(inside) {
                rewrite_at(op, inside, |inside| gpu::ReturnOp::build(&[]).insert(inside))?;
                inside.erase(op);
            }
        }
        Ok(kernel)
    })
}
