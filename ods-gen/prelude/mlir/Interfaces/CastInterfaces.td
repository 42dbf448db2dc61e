// Ops that change the type of values.

#ifndef ODS_CASTINTERFACES_TD
#define ODS_CASTINTERFACES_TD

include "ods/StandardInterface.td"

def CastOpInterface : StandardInterface<"CastOpInterface", "Gives its operands other types.">,
                      RustVerify<"super::cast::verify(self, ir)"> {
  let methods = [
    RustMethod<"are_cast_compatible", "bool", (ins "&[Type]":$from, "&[Type]":$to), "",
               "Whether ops of this kind can turn values of the types `from` into the types `to`.">
  ];
}

#endif // ODS_CASTINTERFACES_TD
