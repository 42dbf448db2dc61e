// Calls, and what they call.

#ifndef ODS_CALLINTERFACES_TD
#define ODS_CALLINTERFACES_TD

include "ods/StandardInterface.td"

def ArgAndResultAttrsOpInterface : StandardInterface<"ArgAndResultAttrsOpInterface",
    "Keeps attributes of arguments and results in `arg_attrs` and `res_attrs`.">;

def CallOpInterface : StandardInterface<"CallOpInterface", "Calls a function."> {
  let methods = [
    RustMethod<"call_target", "Option<super::Callee>", (ins), "super::Callee::of(*self, ir)",
               "What is called: by default the `callee` attribute, or else the first operand.">,
    RustMethod<"call_arguments", "std::ops::Range<usize>", (ins), [{
      let is_indirect = matches!(self.call_target(ir), Some(super::Callee::Value(_)));
      usize::from(is_indirect)..self.operands(ir).len()
    }], "The operands that become the arguments of the callee.">
  ];
}

def CallableOpInterface : StandardInterface<"CallableOpInterface", "Can be called."> {
  let methods = [
    RustMethod<"callable_region", "Option<Region>", (ins),
               "self.regions(ir).first().copied().filter(|body| !body.is_empty(ir))",
               "The region that a call runs; `None` for a mere declaration.">,
    RustMethod<"input_types", "&'a [Type]", (ins),
               "rt::FunctionType::of(*self, ir).map_or(&[], |ty| ty.inputs(ir))",
               "The types that a call passes: by default, those of `function_type`.">,
    RustMethod<"output_types", "&'a [Type]", (ins),
               "rt::FunctionType::of(*self, ir).map_or(&[], |ty| ty.results(ir))",
               "The types that a call gets back: by default, those of `function_type`.">
  ];
}

#endif // ODS_CALLINTERFACES_TD
