// Predicates in Rust. `$_self` is the type or attribute, and `$_ctx` the `&Context`.

#ifndef ODS_PREDICATES
#define ODS_PREDICATES

include "mlir/IR/Constraints.td"

// A `bool`. A `?` on `None` makes it false. A predicate of a region or an op may use `$_ir`,
// and one of an op `$_op` and the `$name` of each operand, result and attribute.
class RustPred<code condition> : Pred { code rustCode = condition; }

// `pred` holds of a part of `$_self`. `part` is an `Option` of a `kind`: `Type` or `Attr`.
// That the part exists is for another predicate to say.
class RustPredOfPart<code part, Pred pred, string kind = "Type"> : RustPred<part> {
  Pred partPredicate = pred;
  string partKind = kind;
}

// `pred` holds of each of the `parts`, which are an `Option` of a slice or `Vec`.
class RustPredOfEach<code parts, Pred pred, string kind = "Type">
    : RustPredOfPart<parts, pred, kind>;

// `$_self` can be cast to this view of the runtime's.
class IsBuiltin<string view> : RustPred<"$_self.is::<rt::" # view # ">($_ctx)">;

// `$_self` is an instance of the definition that has this C++ name.
class IsDefinedAs<string cppType> : CPred<"isa<" # cppType # ">($_self)">;

#endif
