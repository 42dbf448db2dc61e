// What a definition can say about its Rust. In code and paths, `super::` is the module that
// includes the generated file, and `rt::` is the runtime.

#ifndef ODS_RUST
#define ODS_RUST

include "mlir/IR/OpBase.td"
include "ods/Names.td"
include "ods/RustDefinitions.td"

// `custom<directive>` is written already: `path` is the module of its `parse_x` and `print_x`.
class RustDirective<string directive, string path> {
  string name = directive;
  string module = path;
  // The `x` of those two, if it is not made from the directive's name.
  string function = "";
  // Whether its arguments, however many, are one list: `parse_x` is told their number.
  bit takesList = 0;
  // The dialects whose formats it is for; all if there are none.
  list<string> dialects = [];
}

// A parameter of a Rust type that is `Clone`, `Eq` and `Hash`. `value` is its default, in Rust.
class RustParameter<string type, string desc = "", code value = "", bit copy = 0>
    : AttrOrTypeParameter<type, desc> {
  code rustDefault = value;
  bit isCopy = copy;
}

#endif
