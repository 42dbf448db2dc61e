// RUN: --split-input-file --verify-diagnostics

// expected-error @+1 {{operation being parsed with an unregistered dialect}}
"x.op"() : () -> ()

// -----

// expected-error @+1 {{unregistered operation 'func.missing' found in dialect ('func')}}
"func.missing"() : () -> ()
