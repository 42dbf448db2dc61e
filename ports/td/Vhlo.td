// VHLO: what its rules call to go from one version of an op to another.

include "ods/Overlay.td"

def : RustFunction<"copyDiscardableAttrs", "void", ["Value", "Value"],
                   "ods_ports::stablehlo::rules::merge_attributes($0, $1, $_ir)?">;
def : RustFunction<"copyDiscardableAttrs", "void", ["Operation", "Operation"],
                   "rt::support::rules::set_attrs($1, Attr::dictionary($_ir, $0.discardable_attrs($_ir)), $_ir)?">;

// `getName` makes the attribute that is written `text`, and `isName` asks for it.
multiclass Constant<string name, string text> {
  defvar parsed = "Attr::parse($_ctx, \"" # text # "\").ok()";
  def : RustFunction<"get" # name, "Attribute", [], parsed # "?">;
  def : RustFunction<"is" # name, "bool", ["Attribute"], parsed # " == Some($0)">;
}

defm : Constant<"FalseBoolean", "#vhlo.bool_v1<false>">;
defm : Constant<"NoneType", "#vhlo.type_v1<!vhlo.none_v1>">;
defm : Constant<"DefaultResultAccuracy", "#vhlo.result_accuracy_v1<atol = 0.000000e+00, rtol = 0.000000e+00, "
                                         # "ulps = 0, mode = #vhlo<result_accuracy_mode_v1 DEFAULT>>">;
