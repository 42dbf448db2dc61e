// One op for each constraint that `verdicts.txt` tries. It uses only MLIR's names, so it
// means the same with the prelude as with MLIR's own base files.

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Checks_Dialect : Dialect {
  let name = "checks";
  let cppNamespace = "::checks";
}

class OfType<string name, TypeConstraint type> : Op<Checks_Dialect, "type." # name> {
  let arguments = (ins type:$subject);
}
class OfAttr<string name, Constraint attr> : Op<Checks_Dialect, "attr." # name> {
  let arguments = (ins attr:$subject);
}
class OfOp<string name, Trait trait, dag args = (ins AnyType:$a, AnyType:$b)>
    : Op<Checks_Dialect, "op." # name, [trait]> {
  let arguments = args;
}

class CppType<string name, code test> : OfType<name, Type<CPred<test>, name>>;
class CppAttr<string name, code test> : OfAttr<name, Attr<CPred<test>, name>>;
class CppOp<string name, code test, dag args = (ins AnyType:$a, AnyType:$b)>
    : OfOp<name, PredOpTrait<name, CPred<test>>, args>;

def Checks_Box : TypeDef<Checks_Dialect, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$content, DefaultValuedParameter<"unsigned", "1">:$layers);
  let assemblyFormat = "`<` $content (`,` $layers^)? `>`";
  let extraClassDeclaration = "bool isThickerThan(int other) const { return getLayers() > other; }";
}

def Checks_Tint : I32EnumAttr<"Tint", "tint", [I32EnumAttrCase<"Red", 1>, I32EnumAttrCase<"Blue", 4>]> {
  let cppNamespace = "::checks";
}
def Checks_Sides : I8BitEnumAttr<"Sides", "sides", [
    I8BitEnumAttrCaseBit<"Left", 0>, I8BitEnumAttrCaseBit<"Top", 7>]> {
  let cppNamespace = "::checks";
}

// The usual constraints.

def : OfType<"widths", AnyTypeOf<[SignlessIntOfWidths<[4, 32]>, SI8, UI16, AnyI<3>]>>;
def : OfType<"floats", AnyTypeOf<[BF16, TF32, F80, F8E4M3FN]>>;
def : OfType<"complex", Complex<F32>>;
def : OfType<"bool_like", BoolLike>;
def : OfType<"matrix", 2DTensorOf<[F32, I1]>>;
def : OfType<"static", AnyStaticShapeTensor>;
def : OfType<"some_rank", AnyNon0RankedOrUnrankedTensor>;
def : OfType<"strided", AnyStridedMemRefOfRank<1>>;
def : OfType<"lanes", VectorOfLengthAndType<[4, 6], [I8]>>;
def : OfType<"fixed", FixedVectorOfShapeAndType<[2, 3], F16>>;
def : OfType<"trailing", VectorWithTrailingDimScalableOfSizeAndType<[8], [F32]>>;
def : OfType<"between", VectorOfMinMaxLengthAndType<2, 3, [I1]>>;
def : OfType<"tuple", TupleOf<[I32, Index]>>;
def : OfType<"nested", NestedTupleOf<[I32]>>;
def : OfType<"opaque", OpaqueType<"far", "thing", "thing">>;
def : OfType<"box", Checks_Box>;

def : OfAttr<"range", ConfinedAttr<I32Attr, [IntMinValue<-2>, IntMaxValue<9>, IntNEQValue<0>]>>;
def : OfAttr<"alignment", IntValidAlignment<I64Attr>>;
def : OfAttr<"listed", ConfinedAttr<SI8Attr, [IntIsOneOf<[3, 5]>]>>;
def : OfAttr<"pair", ConfinedAttr<I64ArrayAttr, [ArrayCount<2>, IntArrayNthElemInRange<1, 4, 6>]>>;
def : OfAttr<"rising", ConfinedAttr<DenseI32ArrayAttr, [
    DenseArrayStrictlySorted<DenseI32ArrayAttr>, DenseArrayNonNegative<DenseI32ArrayAttr>, DenseArrayMaxCt<3>]>>;
def : OfAttr<"elements", RankedI32ElementsAttr<[2]>>;
def : OfAttr<"function", TypeAttrOf<FunctionType>>;
def : OfAttr<"not_below", Attr<Neg<CPred<"cast<FloatAttr>($_self).getValueAsDouble() < 0.5">>>>;
def : OfAttr<"either", AnyAttrOf<[FlatSymbolRefAttr, F32Attr]>>;
def : OfAttr<"lists", IndexListArrayAttr>;
def : OfAttr<"tint", Checks_Tint>;
def : OfAttr<"sides", Checks_Sides>;
def : OfAttr<"blue", ConfinedAttr<Checks_Tint, [ConstantEnumCase<Checks_Tint, "Blue">]>>;
def : OfAttr<"even", ConfinedProp<I64Prop, CPred<"$_self % 2 == 0">>>;
def : OfAttr<"small", OptionalProp<ConfinedProp<I32Prop, CPred<"$_self < 4">>>>;
def : OfAttr<"naturals", IntArrayProp<ConfinedProp<I32Prop, CPred<"$_self >= 0">>>>;

def : OfOp<"ranks", AllRanksMatch<["a", "b"]>>;
def : OfOp<"shapes", AllShapesMatch<["a", "b"]>>;
def : OfOp<"counts", AllElementCountsMatch<["a", "b"]>>;
def : OfOp<"elements", AllElementTypesMatch<["a", "b"]>, (ins AnyType:$a, Optional<AnyType>:$b)>;
def : OfOp<"classes", AllTypeIDsMatch<["a", "b"]>>;
def : OfOp<"holds_f32", ElementTypeIs<"b", F32>>;
def : OfOp<"by_position", PredOpTrait<"by position", TCopVTEtIsSameAs<0, 1>>>;
def : OfOp<"combination", InputAddressIsCombinationOf<["a", "b"], [[I1, I8], [F32, F32]]>>;

// The shapes that C++ takes.

def : CppType<"member_casts", "$_self.isa<ShapedType>() && $_self.cast<ShapedType>().getRank() != 1">;
def : CppType<"several", "!::llvm::isa<::mlir::IndexType, mlir::FloatType>($_self)">;
def : CppType<"unguarded", "cast<VectorType>($_self).getShape()[1] > 2">;
def : CppType<"arithmetic", "cast<ShapedType>($_self).getDimSize(0) * 2 / cast<ShapedType>($_self).getDimSize(1) == 3">;
def : CppType<"choice", "$_self.isIntOrFloat() ? $_self.getIntOrFloatBitWidth() % 8 == 0 : $_self.isIndex()">;
def : CppType<"none_of", [{
  llvm::none_of(cast<RankedTensorType>($_self).getShape().drop_front(), ShapedType::isDynamic)
}]>;
def : CppType<"statements", [{
  [&]() -> bool {
    auto vector = dyn_cast<VectorType>($_self); // or nothing
    if (!vector)
      return false;
    const int64_t last = vector.getShape().back();
    return last >= 2 && (last & (last - 1)) == 0;
  }()
}]>;
def : CppType<"built", "$_self == RankedTensorType::get({2, ShapedType::kDynamic}, IntegerType::get($_self.getContext(), 7))">;
def : CppType<"parameters", "cast<BoxType>($_self).getLayers() > 1u && cast<BoxType>($_self).getContent().isF32()">;
def : CppType<"constructed", "$_self == checks::BoxType::get($_ctxt, $_builder.getI8Type())">;
def : CppType<"signature", "llvm::all_equal(cast<FunctionType>($_self).getInputs())">;
def : OfType<"contained", ContainerType<1DTensorOf<[I8]>, Checks_Box.predicate,
                                        "::llvm::cast<::checks::BoxType>($_self).getContent()", "box">>;
def : OfType<"pasted", Type<Concat<"llvm::any_of(cast<TupleType>($_self).getTypes(), [](Type ty) { return !",
                                   SubstLeaves<"$_self", "ty", FloatLike.predicate>, "; })">>>;

def : CppAttr<"text", [{ cast<StringAttr>($_self).getValue().starts_with("x\"") && cast<StringAttr>($_self).size() < 4 }]>;
def : CppAttr<"bits", "(cast<IntegerAttr>($_self).getValue().getZExtValue() & ~0x0Fu) == 0">;
def : CppAttr<"real", "cast<FloatAttr>($_self).getValueAsDouble() < -0.5f">;
def : CppAttr<"keys", [{ cast<DictionaryAttr>($_self).contains("k") }]>;

def : CppOp<"accessors", "getA().getType() != getB().getType()">;
def : CppOp<"together", "bool(getB()) == getFlag()", (ins AnyType:$a, Optional<AnyType>:$b, UnitAttr:$flag)>;
def : CppOp<"axis", "getAxis() < cast<ShapedType>($a.getType()).getRank()", (ins AnyType:$a, I32Attr:$axis)>;
def : CppOp<"variadic", "$rest.size() == $a.getType().cast<TupleType>().size()",
            (ins AnyType:$a, Variadic<AnyType>:$rest)>;
def : CppOp<"members", "getProperties().axis < getVector().getRank() && isSturdy()",
            (ins AnyType:$a, AnyType:$b, I32Attr:$axis)> {
  let extraClassDeclaration = [{
    /// Like getVector(), but { not } this.
    bool isSturdy() { return cast<BoxType>(getB().getType()).isThickerThan(1); }
    ::mlir::VectorType getVector() {
      return ::llvm::cast<VectorType>(getA().getType());
    }
  }];
}
def : CppType<"tested", [{
  [&] {
    if (auto vector = dyn_cast<VectorType>($_self))
      return vector.getRank() > 0;
    return $_self.isIndex();
  }()
}]>;
def : OfOp<"transform", TypesMatchWith<"transform", "a", "b", [{
  VectorType(VectorType::Builder(cast<VectorType>($_self)).dropDim(0).setElementType(IntegerType::get($_ctxt, 1)))
}]>>;

// The shapes that defaults take.

def Checks_DefaultsOp : Op<Checks_Dialect, "defaults"> {
  let arguments = (ins
    DefaultValuedAttr<I8Attr, "0xFF">:$a,
    DefaultValuedAttr<UI64Attr, "static_cast<uint64_t>(-1)">:$b,
    DefaultValuedAttr<F32Attr, "-1">:$c,
    DefaultValuedStrAttr<StrAttr, "tab">:$d,
    DefaultValuedAttr<DenseI64ArrayAttr, "{1 << 4, ShapedType::kDynamic}">:$e,
    DefaultValuedAttr<StrArrayAttr, [{{"x", "y"}}]>:$f,
    DefaultValuedAttr<ArrayAttr, "{}">:$g,
    DefaultValuedAttr<Checks_Sides, "Sides::Left | ::checks::Sides::Top">:$h,
    DefaultValuedAttr<TypeAttr, "$_builder.getIntegerType(3, /*isSigned=*/false)">:$i,
    DefaultValuedAttr<BoolAttr, "!false">:$j,
    DefaultValuedProp<OptionalProp<I64Prop, 0>, "7">:$k,
    DefaultValuedAttr<I32ArrayAttr, "$_builder.getI32ArrayAttr({1, 2})">:$l,
    DefaultValuedAttr<I32Attr, "std::numeric_limits<int32_t>::min()">:$m,
    DefaultValuedAttr<F32Attr, "-std::numeric_limits<float>::infinity()">:$n,
    DefaultValuedAttr<RankedI64ElementsAttr<[2]>, "{static_cast<int64_t>(1), static_cast<int64_t>(3)}">:$o);
}
