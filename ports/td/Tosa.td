// MLIR's tosa dialect.

include "ods/Overlay.td"

let dialects = ["tosa"] in
foreach name = ["Dictionary", "VariableOpTypeOrInitialValue"] in
  def : RustDirective<name, "ods_ports::tosa">;

// The enums in the dictionaries of these ops are bare words.
def : Overlay<[IsNamed<["tosa.*"]>, HasCppSyntax, Unless<IsNamed<["tosa.cond_if", "tosa.while_loop", "tosa.variable"]>>]> {
  let assemblyFormat = "operands `` custom<Dictionary>(attr-dict) `:` functional-type(operands, results)";
}
def : Overlay<[IsNamed<["#tosa.*"]>, IsOfClass<"EnumAttr">]> { let traits = [ParametersByName]; }

def : SyntaxOf<"tosa.variable",
    "$sym_name attr-dict custom<VariableOpTypeOrInitialValue>($var_shape, $type, $initial_value)">;
def : TraitsOf<"tosa.cond_if", [RustSyntax<"ods_ports::tosa::cond_if">]>;
def : TraitsOf<"tosa.while_loop", [RustSyntax<"ods_ports::tosa::while_loop">]>;

class Infers<list<OverlayFilter> which, string function> : Overlay<which> {
  let traits = [RustLooseInference<"ods_ports::elementwise::" # function>];
}

def : Infers<[IsNamed<["tosa.*"]>, HasTraitNamed<"TosaElementwiseOperator">,
              HasTraitNamed<"SameOperandsAndResultElementType">], "broadcast">;
def : Infers<[IsNamed<["tosa.select"]>], "broadcast">;
def : Infers<[IsNamed<["tosa.equal", "tosa.greater", "tosa.greater_equal"]>], "broadcast_predicate">;

def : RustFunction<"::mlir::tosa::isa_tosa_shape_type", "bool", ["Type"],
                   [{ rt::constraints::is_spelled($0, $_ctx, "tosa", "shape") }]>;
