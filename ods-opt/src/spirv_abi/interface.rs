//! Finds the variables that an entry point must list.

use ods_defs::spirv::{AddressOfOp, PointerType, StorageClass, Version};
use ods_runtime::analysis::{CallGraph, graph};
use ods_runtime::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// A function takes over the variables of its callees if none has more than this many. So kernels
/// that share a long chain of calls do not each follow it, and the lists stay short.
const FEW_VARIABLES: usize = 64;

/// The global variables that the functions of one module use, also through calls.
#[derive(Default)]
pub(crate) struct Interfaces(FxHashMap<Op, Uses>);

/// A function uses these variables, and those that these callees use.
#[derive(Default)]
struct Uses {
    variables: Vec<AddressOfOp>,
    callees: Vec<Op>,
}

impl Interfaces {
    pub fn new(module: Op, ir: &Ir) -> Self {
        let (calls, mut all) = (CallGraph::of(module, ir), Self::default());
        for &function in calls.bottom_up().iter().flatten() {
            let variables = distinct(function.walk(ir).filter_map(|op| op.cast(ir)), ir);
            let callees: Vec<Op> = calls.callees(function).collect();
            let is_short =
                |uses: &Uses| uses.callees.is_empty() && uses.variables.len() <= FEW_VARIABLES;
            let takes_over = !callees.is_empty()
                && callees.iter().all(|callee| all.0.get(callee).is_some_and(is_short));
            all.0.insert(function, Uses { variables, callees });
            if takes_over {
                let variables = all.of(function, ir);
                all.0.insert(function, Uses { variables, callees: Vec::new() });
            }
        }
        all
    }

    /// One use of each variable that `function` reaches, with its own first.
    pub fn of(&self, function: Op, ir: &Ir) -> Vec<AddressOfOp> {
        let uses = |function: Op| self.0.get(&function).into_iter();
        let callees = |function| uses(function).flat_map(|uses| &uses.callees).copied();
        let reached = graph::post_order(&[function], callees).into_iter().rev();
        distinct(reached.flat_map(uses).flat_map(|uses| &uses.variables).copied(), ir)
    }
}

/// The first of `uses` for each variable.
fn distinct(uses: impl Iterator<Item = AddressOfOp>, ir: &Ir) -> Vec<AddressOfOp> {
    let mut seen = FxHashSet::default();
    uses.filter(|address| seen.insert(address.variable_attr(ir))).collect()
}

/// Whether an entry point lists a variable of this type: before SPIR-V 1.4, only inputs and outputs.
pub(crate) fn is_listed(pointer: Type, version: Version, ctx: &Context) -> bool {
    let storage = pointer.cast::<PointerType>(ctx).map(|pointer| pointer.storage_class(ctx));
    version >= Version::V1_4 || matches!(storage, Some(StorageClass::Input | StorageClass::Output))
}
