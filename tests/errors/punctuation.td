include "Base.inc"; // error

def Bad_CommaOp : Bad_Op<"comma"> { let arguments = (ins I32:$a,); } // error
def Bad_ColonOp : Bad_Op<"colon"> { let arguments = (ins I32 $a); } // error
def Bad_DollarOp : Bad_Op<"dollar"> { let arguments = (ins I32:a); } // error
def Bad_QuoteOp : Bad_Op<'quote'>; // error
def Bad_LetOp : Bad_Op<"let"> { arguments = (ins); } // error

def Bad_OpenOp : Bad_Op<"open"> {
  let summary = "is never closed";
def Bad_NextOp : Bad_Op<"next">; // error
