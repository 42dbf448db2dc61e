// RUN: --allow-unregistered-dialect --split-input-file --verify-diagnostics

// expected-error @+1 {{use of undeclared SSA value name}}
"x.op"(%missing) : (i32) -> ()

// -----

"x.op"() ({ %a = "x.op"() : () -> i32 }) : () -> ()
// expected-error @+1 {{use of undeclared SSA value name}}
"x.op"(%a) : (i32) -> ()

// -----

// expected-note @+1 {{previously defined here}}
%a = "x.op"() : () -> i32
// expected-error @+1 {{redefinition of SSA value '%a'}}
%a = "x.op"() : () -> i32

// -----

// expected-note @+1 {{previously referenced here}}
%a = "x.op"() : () -> i32
// expected-error @+1 {{region entry argument '%a' is already in use}}
func.func @f(%a: i32) { return }

// -----

// expected-note @+1 {{prior use here}}
%a = "x.op"() : () -> i32
// expected-error @+1 {{use of value '%a' expects different type than prior uses: 'f32' vs 'i32'}}
"x.op"(%a) : (f32) -> ()

// -----

// expected-note @+1 {{previously used here with type 'f32'}}
"x.op"(%a) : (f32) -> ()
// expected-error @+1 {{definition of SSA value '%a#0' has type 'i32'}}
%a = "x.op"() : () -> i32

// -----

%a = "x.op"() : () -> i32
// expected-error @+1 {{reference to invalid result number}}
"x.op"(%a#1) : (i32) -> ()

// -----

// expected-error @+1 {{invalid SSA value result number}}
"x.op"(%a#99999999999) : (i32) -> ()

// -----

// expected-error @+1 {{operation defines 1 results but was provided 4000000000 to bind}}
%a:4000000000 = "x.op"() : () -> i32

// -----

// expected-error @+1 {{expected named operation to have at least 1 result}}
%a:0 = "x.op"() : () -> ()

// -----

// expected-error @+1 {{cannot name an operation with no results}}
%a = "x.op"() : () -> ()

// -----

// expected-error @+1 {{expected '=' after SSA name}}
%a "x.op"() : () -> i32

// -----

// expected-error @+1 {{expected operation name in quotes}}
%a = 4

// -----

// expected-error @+1 {{empty operation name is invalid}}
""() : () -> ()

// -----

// expected-error @+1 {{null character not allowed in operation name}}
"x.\00"() : () -> ()

// -----

// expected-error @+1 {{expected '(' to start operand list}}
"x.op" : () -> ()

// -----

// expected-error @+1 {{expected ':' followed by operation type}}
"x.op"()

// -----

// expected-error @+1 {{expected function type}}
"x.op"() : i32

// -----

// expected-error @+1 {{expected 0 operand types but had 1}}
"x.op"() : (i32) -> ()

// -----

// expected-error @+1 {{expected ')' to end region list}}
"x.op"() ({} : () -> ()

// -----

// expected-error @+1 {{reference to an undefined block}}
"x.op"() ({ "x.jump"()[^nowhere] : () -> () }) : () -> ()

// -----

// expected-error @+1 {{reference to an undefined block}}
"x.op"() ({ ^outer: "x.op"() ({ "x.jump"()[^outer] : () -> () }) : () -> () }) : () -> ()

// -----

// expected-error @+1 {{redefinition of block '^b'}}
"x.op"() ({ ^b: ^b: }) : () -> ()

// -----

// expected-error @+1 {{expected ':' after block name}}
"x.op"() ({ ^b }) : () -> ()

// -----

// expected-error @+1 {{successors in non-terminator}}
"x.op"() ({ ^b: "func.call"()[^b] : () -> () }) : () -> ()

// -----

// expected-error @+1 {{invalid block name in region with named arguments}}
func.func @f(%a: i32) { ^entry: return }

// -----

// expected-error @+1 {{custom op 'func.missing' is unknown}}
func.missing

// -----

// expected-error @+1 {{custom op 'missing' is unknown (tried 'builtin.missing' as well)}}
missing

// -----

// expected-note @+2 {{Available dialects: }}
// expected-error @+1 {{Dialect `x' not found for custom op 'x.op'}}
x.op

// -----

// expected-error @+1 {{operation location alias was never defined}}
"x.op"() : () -> () loc(#nowhere)

// -----

// expected-error @+1 {{expected location, but found '4 : i64'}}
"x.op"() : () -> () loc(#four)
#four = 4

// -----

// expected-error @+1 {{expected DictionaryAttr to set properties}}
"builtin.module"() <4> ({ ^body: }) : () -> ()

// -----

// expected-error @+1 {{unexpected character U+00A0}}
module {}
