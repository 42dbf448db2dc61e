// RUN: --allow-unregistered-dialect --mlir-print-op-generic

// Inherent attributes move to the properties from wherever they are written.
"func.func"() <{sym_name = "f"}> ({}) {function_type = () -> (), sym_visibility = "private", x.note} : () -> ()

// An op with no definition keeps whatever it has.
"x.dictionary"() <{b = 1, a}> {a = 2} : () -> ()
"x.other"() <[1, "two"]> : () -> ()
"x.name with \"quotes\""() {"odd key" = 1} : () -> ()
