// Additions to the table of names, which says what C++ means in Rust.

#ifndef ODS_NAMES
#define ODS_NAMES

include "ods/Predicates.td"

// The Rust for a C++ function or method, whose receiver is its first parameter. The types are
// C++'s. `body` is an expression over `$0`, `$1`, ... and `$_ctx`, and may use `?` on an `Option`.
class RustFunction<string name, string result, list<string> parameters, code body> {
  string cppName = name;
  string resultType = result;
  list<string> parameterTypes = parameters;
  code rustCode = body;
}

// The C++ function `name` does what `standard` does: "isa", "cast", "dyn_cast", "all_of" or any
// other function in the table. A test or a cast first gives its argument to the function `through`,
// if there is one.
class ActsAs<string name, string standard, string through = ""> {
  string throughName = through;
  string cppName = name;
  string standardName = standard;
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

// An interface or base class to which C++ adds no builtin member, and no member of the dialects whose
// definitions list it or derive from it. An import then refuses those, and lets the rest pass.
class RustListedClass<string name> {
  string cppName = name;
}

#endif
