// Interfaces of ops, types and attributes.

include "Costs.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"

def Zoo_Dialect : Dialect {
  let name = "zoo";
  let cppNamespace = "::zoo";
}

def Animal : OpInterface<"Animal">,
             RustVerify<[{ ensure!(self.legs(ir) % 2 == 0, "has an odd number of legs"); Ok(()) }]> {
  let description = "Has legs and a voice.";
  let methods = [
    RustMethod<"legs", "i32">,
    RustMethod<"voice", "String", (ins "usize":$times), [{ format!("nothing, {times} times") }], "What it says.">,
    RustMethod<"can_walk", "bool", (ins), "self.legs(ir) > 0">
  ];
}

def Pet : OpInterface<"Pet", [Animal]> {
  let methods = [
    RustMethod<"nickname", "&'a str">,
    RustMutMethod<"set_nickname", "", (ins "&mut Ir":$ir, "&str":$name)>,
    RustMethod<"tag", "String", (ins), [{ format!("{} ({} legs)", self.nickname(ir), self.legs(ir)) }]>
  ];
}

// As a file that is shared with a C++ build has it.
def Fed : OpInterface<"Fed"> {
  let methods = [
    InterfaceMethod<"What it eats.", "::mlir::Value", "getFood">,
    InterfaceMethod<"Whether it waits its turn.", "bool", "isPatient", (ins), "", "return true;">
  ];
  let verify = [{ return checkDiet($_op); }];
}

def Enclosure : TypeInterface<"Enclosure"> {
  let cppNamespace = "::zoo";
  let methods = [RustMethod<"capacity", "u32">, RustMethod<"is_shared", "bool", (ins), "self.capacity(ctx) > 1">];
}

def Sign : AttrInterface<"Sign"> {
  let cppNamespace = "::zoo";
  let methods = [RustMethod<"wording", "String">];
}

def Zoo_CageType : TypeDef<Zoo_Dialect, "Cage", [Enclosure]> {
  let mnemonic = "cage";
  let parameters = (ins "unsigned":$capacity);
  let assemblyFormat = "`<` $capacity `>`";
}

def Zoo_PondType : TypeDef<Zoo_Dialect, "Pond"> { let mnemonic = "pond"; }

def Zoo_WarningAttr : AttrDef<Zoo_Dialect, "Warning", [DeclareAttrInterfaceMethods<Sign>]> {
  let mnemonic = "warning";
}

class Zoo_Op<string mnemonic, list<Trait> traits = []> : Op<Zoo_Dialect, mnemonic, traits>;

// Its accessors are all that the interfaces need.
def Zoo_DogOp : Zoo_Op<"dog", [Pet, Fed]> {
  let arguments = (ins AnyType:$food, I32Attr:$legs, StrAttr:$nickname);
}

def Zoo_SnakeOp : Zoo_Op<"snake", [DeclareOpInterfaceMethods<Animal, ["voice"]>]>;

class Legs<int count> : RustImpl<Animal, "fn legs(self, _: &Ir) -> i32 { " # count # " }">;

def Zoo_SpiderOp : Zoo_Op<"spider", [
    Legs<8>, RustImpl<Priced, "fn price(self, _: &Ir) -> u32 { 3 }">, RustVtable<"super::Latin(\"araneus\")">]>;

def Zoo_RockOp : Zoo_Op<"rock">;

def Zoo_LockOp : Zoo_Op<"lock"> {
  let arguments = (ins Enclosure:$enclosure, OptionalAttr<Sign>:$sign);
}

def Zoo_PickOp : Zoo_Op<"pick", [SelectLikeOpInterface]> {
  let arguments = (ins I1:$condition, AnyType:$true_value, AnyType:$false_value);
}
