include "ods/Overlay.td"

// By a filter, by a name and by a class. The later wins.
def : Overlay<[IsOfClass<"Kiln_Custom">, Unless<HasOperandCount<0>>]> {
  let assemblyFormat = "operands attr-dict `:` type(operands) `->` type(results)";
}
def : SyntaxOf<"kiln.cool", "`down` $a attr-dict `:` type($a)">;
def : TraitsOf<"kiln.heat", [ConstantSyntax]>;
def : TraitsOf<"Kiln_GlazeOp", [FunctionSyntax]>;
def : SyntaxOf<"!kiln.rack", [{`<` custom<Sizes>($shelves) `of` custom<Short>($load, "kiln") `>`}]> {
  let traits = [ParametersByName];
}

def : Overlay<[HasTraitNamed<"Even">]> {
  let traits = [AllTypesMatch<["a", "b"]>];
  let checkedTraits = ["Even"];
}

def : FormatDirective<"Duration", "`for` $0 `minutes`">;
def : TypeOrFunctionTypeDirective<"Types">;
def : SymbolNameDirective<"Oven">;
def : RangesDirective<"Steps">;
def : RegionWithArgumentsDirective<"Body">;
def : DimensionsDirective<"Sizes">;
def : VisibilityDirective<"Access">;
def : TypeOrValueDirective<"Load">;
def : ImpliedDirective<"Usual">;
def : ArrowTypesDirective<"Yield">;
def : ShortTypeDirective<"Short">;

def : ActsAs<"kiln::type_isa", "isa">;
def : ActsAs<"kiln::type_cast", "cast">;

def : SyntaxOf<"kiln.shatter", "attr-dict">;
