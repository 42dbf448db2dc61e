include "mlir/Pass/PassBase.td"

def Spaced : Pass<"two words">; // error
def First : Pass<"twin">;
def Second : Pass<"twin">; // error
def Lost : Pass<"lost", "func::FunOp">; // error
def Vague : InterfacePass<"vague", "FunctionInterface">; // error

def Settings : Pass<"settings"> {
  let options = [
    Option<"a", "a", "unsinged", "", "">, // error
    Option<"b", "b", "uint8_t", "256", "">, // error
    Option<"c", "c", "std::string", "text", "">, // error
    Option<"d", "d", "Side", "Side::Lfet", "", [{ clEnumValN(Side::Left, "left", "") }]>, // error
    Option<"e", "d", "bool", "true", "">, // error
  ];
}
