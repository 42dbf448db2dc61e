// What rewrite rules can say in Rust.

#ifndef ODS_RULES_TD
#define ODS_RULES_TD

include "mlir/IR/PatternBase.td"
include "ods/Rust.td"

// A second base class for a rule: `--canonicalize` applies it wherever its dialect is registered.
class Canonical;

// A `NativeCodeCall` in Rust, over `$0`, `$1`, ..., `$_self`, `$_builder`, `$_ir` and `$_loc`. It
// stands in a function that returns a `Rewrite`.
class RustCall<code rust, int returns = 1> : NativeCodeCall<"", returns> { code rustCode = rust; }
class RustCallVoid<code rust> : RustCall<rust, 0>;

#endif // ODS_RULES_TD
