// MLIR's llvm dialect.

include "ods/Overlay.td"

let dialects = ["llvm"] in {
  foreach name = ["Keyword", "UnnamedAddr", "IntPredicate", "FloatPredicate", "GEPIndices", "ShuffleType",
                  "InsertExtractValueElementType", "SwitchOpCases", "IndirectBrOpSucessors", "Clauses",
                  "OpBundles", "Callee", "CallTypes", "CallSignature", "GlobalType", "FunctionTypes",
                  "ExtTypeParams", "StructBody", "Range"] in
    def : RustDirective<name, "ods_ports::llvm">;
  def : SymbolNameDirective<"Name">;
  def : ShortTypeDirective<"Short">;

  def : FormatDirective<"PrettyLLVMType", [{custom<Short>($0, "llvm")}]>;
  // The attribute, its default, and whether that is printed too.
  def : FormatDirective<"LLVMLinkage", [{`` custom<Keyword>($0, "llvm.linkage", "external", "true")}]>;
  def : FormatDirective<"Convention", [{`` custom<Keyword>($0, "llvm.cconv", "ccc", "false")}]>;
  def : FormatDirective<"TailKind", [{`` custom<Keyword>($0, "llvm.tailcallkind", "none", "false")}]>;
  def : FormatDirective<"Destination", "$0 (`(` $1^ `:` type($1) `)`)?">;
}

// Ops

def : SyntaxOf<"llvm.icmp", "custom<IntPredicate>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)">;
def : SyntaxOf<"llvm.fcmp", "custom<FloatPredicate>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)">;
def : SyntaxOf<"llvm.alloca",
    "(`inalloca` $inalloca^)? $arraySize `x` $elem_type attr-dict `:` functional-type(operands, results)">;
def : SyntaxOf<"llvm.landingpad",
    "(`cleanup` $cleanup^)? `` custom<Clauses>(operands, type(operands)) attr-dict `:` type($res)">;

defvar vararg = " (`vararg` `(` qualified($var_callee_type)^ `)`)? ";
defvar bundles = " (custom<OpBundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)^)? ";
defvar callTypes =
    " attr-dict `:` custom<CallTypes>(ref($callee), type($callee_operands), type($result), $arg_attrs, $res_attrs)";

def : SyntaxOf<"llvm.call", !strconcat(
    "custom<Convention>($CConv) custom<TailKind>($TailCallKind) custom<Callee>($callee, $callee_operands)",
    vararg, bundles, callTypes)>;
def : SyntaxOf<"llvm.invoke", !strconcat([{
  custom<Convention>($CConv) custom<Callee>($callee, $callee_operands)
  `to` custom<Destination>($normalDest, $normalDestOperands)
  `unwind` custom<Destination>($unwindDest, $unwindDestOperands)
}], vararg, bundles, callTypes)>;
def : SyntaxOf<"llvm.call_intrinsic", !strconcat("$intrin `(` $args `)`", bundles,
    "attr-dict `:` custom<CallSignature>(type($args), type($results), $arg_attrs, $res_attrs)")>;

defvar qualifiers = [{
  custom<LLVMLinkage>($linkage) ($visibility_^)? (`thread_local` $thread_local_^)?
  `` custom<UnnamedAddr>($unnamed_addr)
}];

def : SyntaxOf<"llvm.mlir.global", qualifiers # [{
  (`constant` $constant^)? custom<Name>($sym_name) `(` ($value^)? `)` (`comdat` `(` $comdat^ `)`)?
  attr-dict `` custom<GlobalType>($global_type, ref($value)) ($initializer^)?
}]>;
def : SyntaxOf<"llvm.mlir.alias", qualifiers # "custom<Name>($sym_name) attr-dict `:` $alias_type $initializer">;
def : TraitsOf<"llvm.func", [RustSyntax<"ods_ports::llvm::function">]>;

// Types and attributes

def : SyntaxOf<"!llvm.struct", "`<` custom<StructBody>($name, $body, $packed, $opaque, $enclosing) `>`"> {
  let parameters = (ins OptionalParameter<"std::optional<::llvm::StringRef>">:$name,
                        OptionalArrayRefParameter<"::mlir::Type">:$body,
                        DefaultValuedParameter<"bool", "false">:$packed,
                        DefaultValuedParameter<"bool", "false">:$opaque,
                        DefaultValuedParameter<"bool", "false">:$enclosing);
}

def : RustType<"::ods::DwarfWord", "ods_ports::llvm::DwarfWord">;
defvar Needed = IsNamed<["LLVM_DILanguageParameter", "LLVM_DIOperationEncodingParameter"]>;
def : ParameterOverlay<[Needed], "::ods::DwarfWord">;
def : ParameterOverlay<[IsOfClass<"LLVM_DIParameter">, Unless<Needed>], "std::optional<::ods::DwarfWord>", "std::nullopt">;
def : SyntaxOf<"#llvm.di_expression_elem", "`` $opcode (`(` $arguments^ `)`)?"> {
  let parameters = (ins "::ods::DwarfWord":$opcode, OptionalArrayRefParameter<"::ods::DwarfWord">:$arguments);
}

def : SyntaxOf<"#llvm.tbaa_type_desc", "`<` `id` `=` $id `,` `members` `=` `{` $members `}` `>`">;
def : ParameterOverlay<[IsNamed<["LLVM_TBAAMemberAttrArray"]>], "::llvm::ArrayRef<TBAAMemberAttr>">;
def : SyntaxOf<"#llvm.constant_range", "`<` custom<Range>($lower, $upper) `>`">;

def : Overlay<[IsNamed<["!llvm.struct", "!llvm.array", "!llvm.func", "!llvm.ptr", "#llvm.linkage", "#llvm.cconv",
                        "#llvm.tailcallkind", "#llvm.vscale_range"]>]> {
  let traits = [ParametersByName];
}

def : RustFunction<"::mlir::LLVM::getValAndBoolStructType", "Type", ["Type"],
                   "ods_ports::llvm::literal_struct($_ctx, vec![$0, Type::I1]).ok()?">;
def : RustFunction<"::mlir::LLVM::getVectorNumElements", "int64_t", ["Type"], "$0.element_count($_ctx)?">;
