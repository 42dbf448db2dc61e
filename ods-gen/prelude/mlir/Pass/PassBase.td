// Passes, with their options and statistics.

#ifndef MLIR_PASS_PASSBASE
#define MLIR_PASS_PASSBASE

// `field` names it in code and `flag` on the command line. `cppType` and `initial` are C++.
// An enum lists its cases in `cases`, each as `clEnumValN(Type::Case, "spelling", "meaning")`.
class Option<string field, string flag, string cppType, string initial, string meaning,
             string cases = ""> {
  string cppName = field;
  string argument = flag;
  string type = cppType;
  string defaultValue = initial;
  string description = meaning;
  string additionalOptFlags = cases;
}

// Any number of values, with commas between them.
class ListOption<string field, string flag, string elementType, string meaning, string cases = "">
    : Option<field, flag, elementType, "", meaning, cases>;

// A counter, which `--mlir-pass-statistics` shows under `label`.
class Statistic<string field, string label, string meaning> {
  string cppName = field;
  string name = label;
  string description = meaning;
}

class PassBase<string flag, string cppBase> {
  string argument = flag;
  string baseClass = cppBase;
  string summary = "";
  string description = "";
  list<Option> options = [];
  list<Statistic> statistics = [];

  // Only C++ needs these two: an op is built without its dialect being loaded.
  code constructor = "";
  list<string> dependentDialects = [];
}

// `anchor` is the op that the pass runs on: a C++ class, a name in the IR, or nothing for any op.
class Pass<string flag, string anchor = "">
    : PassBase<flag, "::mlir::OperationPass<" # anchor # ">">;

// Runs on the ops that implement the interface with this C++ name.
class InterfacePass<string flag, string anchor>
    : PassBase<flag, "::mlir::InterfacePass<" # anchor # ">">;

#endif // MLIR_PASS_PASSBASE
