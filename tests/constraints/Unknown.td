// An imported dialect whose constraints call C++ that is not at hand.

include "mlir/IR/BuiltinTypeInterfaces.td"
include "ods/Rust.td"

def Unknown_Dialect : Dialect {
  let name = "unknown";
  let cppNamespace = "::unknown";
}

class OfType<string name, Pred pred> : Op<Unknown_Dialect, "type." # name> {
  let arguments = (ins Type<pred, name>:$subject);
}

def Unknown_Handle : TypeInterface<"Handle"> { let cppNamespace = "::unknown"; }
def Unknown_Key : TypeDef<Unknown_Dialect, "Key", [Unknown_Handle]> { let mnemonic = "key"; }
def Unknown_Lock : TypeDef<Unknown_Dialect, "Lock"> { let mnemonic = "lock"; }
def Unknown_Chain : TypeDef<Unknown_Dialect, "Chain"> {
  let mnemonic = "chain";
  let parameters = (ins "Type":$link);
  let hasCustomAssemblyFormat = 1;
}
def Unknown_Door : DialectType<Unknown_Dialect, CPred<"isa<::unknown::DoorType>($_self)">>;

defvar Mystery = CPred<"isMystery($_self)">;

def : OfType<"plain", Mystery>;
def : OfType<"negated", Neg<Mystery>>;
def : OfType<"both_ways", And<[Mystery, CPred<"!isMystery($_self)">]>>;
def : OfType<"or", Or<[I32.predicate, Mystery]>>;
def : OfType<"nor", Neg<Or<[I32.predicate, Mystery]>>>;
def : OfType<"elements", TensorOf<[Type<Neg<And<[Mystery, AnyFloat.predicate]>>>]>.predicate>;
def : OfType<"compared", Neg<CPred<"weigh($_self) > 3">>>;
def : OfType<"unreadable", And<[AnyInteger.predicate, Neg<CPred<"for (;;) $_self">>]>>;
def : OfType<"kept_text", ContainerType<I32, Unknown_Chain.predicate, "cast<ChainType>($_self).getLink()", "">.predicate>;
def : OfType<"interface", Unknown_Handle.predicate>;
def : OfType<"not_interface", Neg<Unknown_Handle.predicate>>;
def : OfType<"class", Unknown_Door.predicate>;

// The tests write this hook: it knows floats.
def : OfType<"ported", Neg<CPred<"unknown::isWide($_self)">>>;

// Additions to the table of names.
def : RustFunction<"unknown::lanes", "int64_t", ["Type"], [{ $0.element_count($_ctx)? }]>;
def : RustClass<"::unknown::ByteType", Or<[I8.predicate, RustPred<"$_self.is_unsigned_integer($_ctx)">]>>;
def : OfType<"function", CPred<"lanes($_self) == 4">>;
def : OfType<"declared", CPred<"isa<ByteType>(getElementTypeOrSelf($_self))">>;

// The C++ of MLIR's own dialects.
def : OfType<"llvm", CPred<"::mlir::LLVM::isCompatibleOuterType($_self)">>;
def : OfType<"shared", CPred<"cast<::mlir::LLVM::LLVMPointerType>($_self).getAddressSpace() == 3">>;
def : OfType<"pointee", CPred<"cast<spirv::PointerType>($_self).getPointeeType() == $_builder.getF32Type()">>;
def : OfType<"unqualified", CPred<"isa<PointerType>($_self) && isCompatibleOuterType($_self)">>;
def : OfType<"quantized", CPred<[{
  isa<quant::UniformQuantizedType>($_self) && cast<quant::QuantizedType>($_self).getStorageTypeIntegralWidth() == 8
}]>>;

// A shaped type whose shape only C++ knows.
def Unknown_Tile : TypeDef<Unknown_Dialect, "Tile", [ShapedTypeInterface]> {
  let mnemonic = "tile";
  let parameters = (ins ArrayRefParameter<"int64_t">:$sizes);
  let hasCustomAssemblyFormat = 1;
}
def : OfType<"shaped", CPred<"isa<ShapedType>($_self) && cast<ShapedType>($_self).getRank() == 2">>;

class OfOp<string name, Trait trait> : Op<Unknown_Dialect, "op." # name, [trait]> {
  let arguments = (ins AnyType:$a, AnyType:$b);
}
def : OfOp<"elements", PredOpTrait<"elements", CPred<"getElementTypeOrSelf($a) == getElementTypeOrSelf($b)">>>;
def : OfOp<"shapes", SameOperandsShape>;

// Classes that definitions derive from or list, and that builtin classes may belong to.
def Unknown_Bolt : TypeDef<Unknown_Dialect, "Bolt", [], "::unknown::MetalType"> { let mnemonic = "bolt"; }
def : OfType<"base", CPred<"isa<MetalType>($_self)">>;
def Unknown_Grip : TypeInterface<"Grip"> { let cppNamespace = "::unknown"; }
def Unknown_Knob : TypeDef<Unknown_Dialect, "Knob", [Unknown_Grip]> { let mnemonic = "knob"; }
def : RustListedClass<"::unknown::Grip">;
def : OfType<"listed", Unknown_Grip.predicate>;
def : OfType<"not_listed", Neg<Unknown_Grip.predicate>>;
def : OfType<"pointer", CPred<"isa<::mlir::PtrLikeTypeInterface>($_self)">>;
def Unknown_Label : AttrInterface<"Label">;
def Unknown_Tag : AttrDef<Unknown_Dialect, "Tag", [Unknown_Label]> { let mnemonic = "tag"; }
def : Op<Unknown_Dialect, "attr.unlabelled"> {
  let arguments = (ins Attr<Neg<Unknown_Label.predicate>, "no label">:$subject);
}
def : Op<Unknown_Dialect, "attr.labelled"> { let arguments = (ins Unknown_Label:$subject); }

// A choice by something unknown.
def : OfType<"choice", CPred<"isMystery($_self) ? $_self.isF32() : $_self.isIndex()">>;
def : OfType<"no_choice", Neg<CPred<"isMystery($_self) ? $_self.isIntOrFloat() : $_self.isIntOrIndex()">>>;
def : OfType<"guessed", CPred<"isa<Grip>($_self) == false">>;

// A type that the dialect's C++ reads by a name of its own choice.
def Unknown_Latch : TypeDef<Unknown_Dialect, "Latch"> { let typeName = "unknown.latch"; }
def : OfType<"unnamed", Unknown_Latch.predicate>;
def : OfType<"not_unnamed", Neg<Unknown_Latch.predicate>>;
