// The base of the interfaces whose Rust code is part of the runtime.

#ifndef ODS_STANDARDINTERFACE_TD
#define ODS_STANDARDINTERFACE_TD

include "ods/Rust.td"

class StandardInterface<string name, string docs, list<Interface> bases = []>
    : OpInterface<name, bases> {
  let cppNamespace = "::mlir";
  let description = docs;
}

#endif // ODS_STANDARDINTERFACE_TD
