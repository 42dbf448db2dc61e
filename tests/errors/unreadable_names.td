include "Base.inc"

def Nameless_Dialect : Dialect; // error
def Dotted_Dialect : Dialect { let name = "my.dialect"; } // error

def Bad_EmptyOp : Bad_Op<"">; // error
def Bad_SpacedOp : Bad_Op<"two words"> { let hasCustomAssemblyFormat = 1; } // error
def Bad_DigitType : Bad_Type<"Digit"> { let mnemonic = "3d"; } // error
