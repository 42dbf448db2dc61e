//! The attributes that the dialect puts on other ops, and on the arguments of functions.

use ods_runtime::hooks::{VerifyArgumentAttribute, VerifyOpAttribute, VerifyResultAttribute};
use ods_runtime::interfaces::DynFunctionOpInterface;
use ods_runtime::prelude::*;

use super::{
    DecorationAttr, EntryPointABIAttr, GraphARMOp, InterfaceVarABIAttr, SpirvDialect, TargetEnvAttr,
};

/// The name of a [`TargetEnvAttr`] on a module.
pub const TARGET_ENV: &str = "spirv.target_env";
/// The name of an [`EntryPointABIAttr`] on a function.
pub const ENTRY_POINT_ABI: &str = "spirv.entry_point_abi";
/// The name of an [`InterfaceVarABIAttr`] on a function's argument.
pub const INTERFACE_VAR_ABI: &str = "spirv.interface_var_abi";
/// The name of a [`DecorationAttr`] on a function's argument.
pub const ARGUMENT_DECORATION: &str = "spirv.decoration";

impl EntryPointABIAttr {
    /// The `spirv.entry_point_abi` of the innermost function that is or holds `op`.
    pub fn lookup(op: Op, ir: &Ir) -> Option<Self> {
        let function = op.ancestors(ir).find(|op| op.is::<DynFunctionOpInterface>(ir))?;
        function.attr(ir, ENTRY_POINT_ABI)?.cast(ir)
    }
}

impl VerifyOpAttribute for SpirvDialect {
    fn verify_op_attribute(op: Op, ir: &Ir, attr: NamedAttr) -> Result {
        let name = attr.name.as_str(ir);
        let problem = match name {
            ENTRY_POINT_ABI if attr.value.is::<EntryPointABIAttr>(ir) => return Ok(()),
            TARGET_ENV if attr.value.is::<TargetEnvAttr>(ir) => return Ok(()),
            ENTRY_POINT_ABI => format!("'{name}' attribute must be an entry point ABI attribute"),
            TARGET_ENV => format!("'{name}' must be a spirv::TargetEnvAttr"),
            _ => format!("found unsupported '{name}' attribute on operation"),
        };
        Err(Error::new(problem).at(op.location(ir)))
    }
}

impl VerifyArgumentAttribute for SpirvDialect {
    fn verify_argument_attribute(function: Op, ir: &Ir, index: usize, attr: NamedAttr) -> Result {
        let ty = function
            .cast::<DynFunctionOpInterface>(ir)
            .and_then(|op| op.input_types(ir).get(index));
        ty.map_or(Ok(()), |&ty| verify_on_value(ty, attr, ir))
            .map_err(|error| error.at(function.location(ir)))
    }
}

impl VerifyResultAttribute for SpirvDialect {
    fn verify_result_attribute(function: Op, ir: &Ir, index: usize, attr: NamedAttr) -> Result {
        let Some(graph) = function.cast::<GraphARMOp>(ir) else {
            bail!(
                "cannot attach SPIR-V attributes to region result which is not part of a spirv::GraphARMOp type"
            );
        };
        super::function::results(*graph, ir)
            .get(index)
            .map_or(Ok(()), |&ty| verify_on_value(ty, attr, ir))
    }
}

fn verify_on_value(ty: Type, attr: NamedAttr, ctx: &Context) -> Result {
    match attr.name.as_str(ctx) {
        name @ INTERFACE_VAR_ABI => {
            let Some(abi) = attr.value.cast::<InterfaceVarABIAttr>(ctx) else {
                bail!("'{name}' must be a spirv::InterfaceVarABIAttr");
            };
            ensure!(
                abi.storage_class(ctx).is_none() || ty.is_int_or_index_or_float(ctx),
                "'{name}' attribute cannot specify storage class when attaching to a non-scalar value"
            );
        }
        name @ ARGUMENT_DECORATION => {
            ensure!(
                attr.value.is::<DecorationAttr>(ctx),
                "'{name}' must be a spirv::DecorationAttr"
            );
        }
        name => bail!("found unsupported '{name}' attribute on region argument"),
    }
    Ok(())
}
