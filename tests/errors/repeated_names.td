include "Base.inc"

def Bad_EchoOp : Bad_Op<"echo"> {
  let arguments = (ins I32:$value,
                       I32Attr:$value); // error
  let results = (outs I32:$copy);
  let regions = (region AnyRegion:$copy); // error
}

def Bad_FirstOp : Bad_Op<"same"> { let assemblyFormat = "attr-dict"; }
def Bad_SecondOp : Bad_Op<"same">; // error

def Bad_CupType : Bad_Type<"Cup"> { let mnemonic = "cup"; }
def Bad_MugType : Bad_Type<"Mug"> {
  let mnemonic = "cup"; // error
}
