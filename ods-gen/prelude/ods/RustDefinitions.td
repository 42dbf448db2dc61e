// What ops, types, attributes, enums and interfaces can say in Rust. Include "ods/Rust.td".
//
// In paths and code, `rt` is the runtime and `super` the module that includes the generated file.

#ifndef ODS_RUST_DEFINITIONS_TD
#define ODS_RUST_DEFINITIONS_TD

include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"

// A function that stands in for a hook, so that many ops can share it. It has the signature of
// the hook's method, with `op: Op` in place of `self`.
class RustHook<string hookTrait, string function> : Trait {
  string hook = hookTrait;
  string path = function;
}

// An op may have any number of these two, besides its own verifiers.
class RustVerifier<string path> : RustHook<"Verify", path>;
class RustRegionVerifier<string path> : RustHook<"VerifyRegions", path>;

class RustSymbolVerifier<string path> : RustHook<"VerifySymbolUses", path>;
class RustInference<string path> : RustHook<"InferResultTypes", path>;
// Gives builders and parsers the result types, but does not hold the op to them.
class RustLooseInference<string path> : RustInference<path>;
class RustFolder<string path> : RustHook<"Fold", path>;
class RustResultNames<string path> : RustHook<"ResultNames", path>;
class RustArgumentNames<string path> : RustHook<"ArgumentNames", path>;
class RustBlockNames<string path> : RustHook<"BlockNames", path>;
class RustEffects<string path> : RustHook<"MemoryEffects", path>;
class RustSpeculation<string path> : RustHook<"Speculation", path>;

// What an op computes, as a pure function of its operands' values: it gives constant folding, and
// lets the op be interpreted. An op with regions, successors or effects is executed instead.
def Evaluates : RustHook<"Evaluate", "">;
def Executes : RustHook<"Execute", "">;
class RustEvaluator<string path> : RustHook<"Evaluate", path>;
class RustExecutor<string path> : RustHook<"Execute", path>;

// The op, usually `ConstantLike`, evaluates to its first attribute.
def GivesAttribute : RustEvaluator<"rt::eval::constant_attribute">;

// The module holds `parse` and `print`.
class RustSyntax<string module> : RustHook<"Syntax", module>;

// The op's first result is printed as `%name`.
class ResultName<string ssaName> : Trait { string name = ssaName; }

// In the op's regions, the ops of this dialect are written without its prefix.
class DefaultDialect<string dialectName> : Trait { string name = dialectName; }

// A trait that checks nothing. Passes ask for it with `op.has_marker(ir, "name")`.
class Marker<string markerName> : Trait { string name = markerName; }

// The op is evaluated only when the program runs, never to fold it.
def NeverFolded : Marker<"NeverFolded">;

// The op folds only if it gives the same where an `index` has 32 bits as where it has 64.
def AnyIndexWidth : Marker<"AnyIndexWidth">;

// The op's `attr-dict` prints an optional attribute that it has even if that equals the default.
def KeepsDefaults : Marker<"KeepsDefaults">;

// The parameters of a type or an attribute can be read and given by their names, by code that
// lacks its Rust type: see `rt::NamedParameters`.
def ParametersByName : Trait;

// More items for the `impl` of an op, a type or an attribute.
class RustItems<code items> : Trait { code body = items; }

// A constant expression that an op, a type or an attribute lists among its interfaces, to be found
// by its Rust type with `vtable::<T>(..)`: a table of functions such as `rt::ShapedTypeMethods`,
// or plain data.
class RustVtable<code constant> : Trait { code value = constant; }

// Implements an interface with the methods in `items`, and with accessors for the others.
class RustImpl<Interface implemented, code items = ""> : Trait {
  Interface interface = implemented;
  code body = items;
}

// One more constructor, for `builders`. The parameters are Rust types: `(ins "i64":$size)`.
// Unless `type` says otherwise it returns what `build` or `new` does. If it takes the name of
// one of those, that one is called `build_parts` or `from_parts`.
class RustBuilder<string rustName, dag parameters, code rustBody, string type = "">
    : OpBuilder<parameters, rustBody>, AttrOrTypeBuilder<parameters, rustBody, type> {
  string name = rustName;
  string summary = "";
}

// A method of an interface, with Rust types. After `self` it takes `ir: &Ir` if the interface is
// of ops, and else `ctx: &Context`. That reference has the lifetime `'a`, if any type names it.
class RustMethod<string rustName, string type = "", dag parameters = (ins), code default = "",
                 string docs = "">
    : InterfaceMethod<docs, type, rustName, parameters, "", default> {
  bit takesContext = 1;
}

// A method that takes only `self` and the listed parameters, such as `"&mut Ir":$ir`.
class RustMutMethod<string rustName, string type, dag parameters, code default = "",
                    string docs = "">
    : RustMethod<rustName, type, parameters, default, docs> {
  let takesContext = 0;
}

// A second base class for an op interface: a check of every op that lists it. The code gives a
// `Result`; `self` is the interface's handle and `ir` the IR. Set `verifyWithRegions` to run it
// after the ops inside are verified.
class RustVerify<code check> { code rustVerify = check; }

// The module that holds the generated code of a dialect, when it is not `crate::<dialect>`.
class RustModule<Dialect moduleDialect, string modulePath> {
  Dialect dialect = moduleDialect;
  string path = modulePath;
}

// The module that holds the generated code of an interface that is not generated here.
class RustInterfaceModule<Interface moduleInterface, string modulePath> {
  Interface interface = moduleInterface;
  string path = modulePath;
}

// A method of an enum that gives the field `fieldName` of each case's record as a `type`.
// A number stays one, a case becomes its value, a list a slice, and `?` is `None`. A string is
// text if the type mentions `str`, and else Rust code. On a bit enum, a value that is not
// one of the cases gives the type's default.
class RustEnumMethod<EnumInfo owner, string rustName, string type, string fieldName> {
  EnumInfo enum = owner;
  string name = rustName;
  string returnType = type;
  string caseField = fieldName;
}

#endif // ODS_RUST_DEFINITIONS_TD
