include "Base.inc"

class Taking<dag inputs> : Bad_Op<NAME> { let arguments = inputs; }

def Bad_OptionalAttr : Taking<(ins Optional<I32Attr>:$a)>; // error
def Bad_OptionalType : Taking<(ins OptionalAttr<I32>:$a)>; // error
def Bad_NoList : Taking<(ins TensorOf<F32>:$a)>; // error
def Bad_NoQuotes : Taking<(ins DefaultValuedAttr<I32Attr, 3>:$a)>; // error
def Bad_PositiveText : Taking<(ins ConfinedAttr<StrAttr, [IntPositive]>:$a)>; // error
def Bad_LongNumber : Taking<(ins ConfinedAttr<I32Attr, [ArrayMinCount<2>]>:$a)>; // error
def Bad_NegativeWidth : Taking<(ins I<-3>:$a)>; // error
def Bad_Unclosed : Taking<(ins Type<Neg<CPred<"$_self.isInteger(8">>>:$a)>; // error
def Bad_Misspelt : Taking<(ins Type<CPred<"$_slef.isIndex()">>:$a)>; // error
def Bad_Blank : Taking<(ins Type<CPred<" ">>:$a)>; // error

def Bad_NegativeBlocks : Bad_Op<"negative_blocks"> {
  let regions = (region SizedRegion<-1>:$body); // error
  let hasVerifier = "yes"; // error
}
