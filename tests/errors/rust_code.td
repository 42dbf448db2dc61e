include "Base.inc"

def Sized : TypeInterface<"Sized">;

def Weighed : OpInterface<"Weighed", [Sized]> { // error
  let methods = [
    RustMethod<"grams", "u32">,
    RustMethod<"grams", "u64">, // error
    RustMethod<"parts", "impl Iterator<Item = Op>">, // error
    RustMethod<"tare", "Vec<u32">, // error
    RustMethod<"scale", "u32", (ins "u32")> // error
  ];
}

def Priced : OpInterface<"Priced"> { let methods = [RustMethod<"price", "u32">]; }
def Charged : OpInterface<"Priced">; // error

def Bad_AppleOp : Bad_Op<"apple", [
    RustImpl<Priced, "fn price(self, _: &Ir) -> u32 { 1 } fn prize(self) {}">]>; // error

def Bad_PearOp : Bad_Op<"pear", [RustImpl<Priced>]>; // error

def Bad_PlumOp : Bad_Op<"plum", [
    RustVerifier<"super::verify()">, // error
    RustItems<"pub fn open(self) {">, // error
    RustFolder<"super::first">,
    RustFolder<"super::second">]> { // error
  let arguments = (ins I32:$stone);
  let builders = [
    RustBuilder<"stone", (ins), "todo!()">, // error
    RustBuilder<"ripe", (ins), "let = 1;"> // error
  ];
}

def : RustType<"::bad::Layout", "super::">; // error
def : RustDirective<"Dims", "1 + 1">; // error

def Bad_FigOp : Bad_Op<"fig", [
    RustItems<"fn outer() { fn inner(); }">, // error
    RustItems<"fn outer() { macro_rules! inner { a b } }">, // error
    RustItems<"#[allow(unused)] fn fine() { macro_rules! inner { () => { 1 }; } inner!();; }">]> {
  let arguments = (ins Type<RustPred<"{ const C: bool; true }">>:$seed); // error
  let builders = [RustBuilder<"dried", (ins "dyn* Fn()":$how), "todo!()">]; // error
}
