include "Mill.td"
include "ods/Rust.td"

// A function or a method, with its C++ types. `$0` is the first argument, or the receiver.
def : RustFunction<"mill::holes", "int64_t", ["Type"], [{ $0.element_count($_ctx)? }]>;

// What `isa<MeshType>` means, for a class that has no `TypeDef`.
def : RustClass<"::mill::MeshType", VectorOfRankAndType<[1], [I1]>.predicate>;
