// What a definition can say about its Rust. In code and paths, `super::` is the module that
// includes the generated file, and `rt::` is the runtime.

#ifndef ODS_RUST
#define ODS_RUST

include "mlir/IR/OpBase.td"
include "ods/Predicates.td"
include "ods/RustDefinitions.td"

// `custom<directive>` is written already: `path` is the module of its `parse_x` and `print_x`.
class RustDirective<string directive, string path> {
  string name = directive;
  string module = path;
}

// A parameter of a Rust type that is `Clone`, `Eq` and `Hash`. `value` is its default, in Rust.
class RustParameter<string type, string desc = "", code value = "", bit copy = 0>
    : AttrOrTypeParameter<type, desc> {
  code rustDefault = value;
  bit isCopy = copy;
}

// The Rust for a C++ function or method, whose receiver is its first parameter. The types are
// C++'s. `body` is an expression over `$0`, `$1`, ... and `$_ctx`, and may use `?` on an `Option`.
class RustFunction<string name, string result, list<string> parameters, code body> {
  string cppName = name;
  string resultType = result;
  list<string> parameterTypes = parameters;
  code rustCode = body;
}

// The Rust type for the C++ type of a parameter. It is `Clone`, `Eq` and `Hash`.
class RustType<string name, string type, bit copy = 0> {
  string cppName = name;
  string rustType = type;
  bit isCopy = copy;
}

// A C++ class of types or attributes that has no `TypeDef` or `AttrDef`: what `isa` means for it.
class RustClass<string name, Pred membership, string kind = "Type"> {
  string cppName = name;
  Pred predicate = membership;
  string classKind = kind;
}

#endif
