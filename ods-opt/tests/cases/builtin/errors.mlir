// RUN: --split-input-file --verify-diagnostics

// expected-error @+1 {{can only contain attributes with dialect-prefixed names, found: 'plain'}}
module attributes {plain} {}

// -----

// expected-error @+1 {{region should have no arguments}}
module { ^body(%a: i32): }

// -----

// expected-note @+1 {{see existing symbol definition here}}
module @m {}
// expected-error @+1 {{redefinition of symbol named 'm'}}
module @m {}

// -----

// expected-error @+1 {{expected at least one result for cast operation}}
"builtin.unrealized_conversion_cast"() : () -> ()
