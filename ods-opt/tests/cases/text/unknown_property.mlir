// RUN: --verify-diagnostics
// DIFFERS: mlir-opt drops a property that the op does not have.

// expected-error @+1 {{'builtin.module' op has no property 'sym_nmae'}}
"builtin.module"() <{sym_nmae = "m"}> ({ ^body: }) : () -> ()
