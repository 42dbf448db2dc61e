// RUN: --allow-unregistered-dialect --mlir-print-op-generic

// Inherent attributes move to the properties from wherever they are written.
"func.func"() <{sym_name = "f"}> ({}) {function_type = () -> (), sym_visibility = "private", x.note} : () -> ()

// A property wins over an attribute of its name, also around ops that have none.
%0 = "arith.constant"() <{value = 3 : i32}> {value = 4 : i32} : () -> i32
"builtin.module"() <{sym_name = "property"}> ({
  %1 = arith.constant 1 : i32
  %2 = arith.cmpi eq, %1, %1 {predicate = 1 : i64} : i32
}) {sym_name = "attribute"} : () -> ()

// An op with no definition keeps whatever it has.
"x.dictionary"() <{b = 1, a}> {a = 2} : () -> ()
"x.other"() <[1, "two"]> : () -> ()
"x.name with \"quotes\""() {"odd key" = 1} : () -> ()
