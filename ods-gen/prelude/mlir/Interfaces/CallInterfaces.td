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
    }], "The operands that become the arguments of the callee.">,
    RustMethod<"may_be_inlined", "bool", (ins), "self.attr(ir, \"no_inline\").is_none()",
               "Whether the callee may be inlined here; by default, unless the call has `no_inline`.">,
    RustMutMethod<"cast_at_call", "Option<Value>", (ins "&mut rt::Builder<'_>":$builder, "Value":$value, "Type":$ty), "None",
                  "Builds a cast for an argument or a result whose type differs in the callee that is inlined.">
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
               "The types that a call gets back: by default, those of `function_type`.">,
    RustMethod<"may_be_inlined", "bool", (ins), "self.attr(ir, \"no_inline\").is_none()",
               "Whether the op may be inlined; by default, unless it has `no_inline`.">
  ];
}

#endif // ODS_CALLINTERFACES_TD
