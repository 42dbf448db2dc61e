include "Base.inc"

class WrittenType<string name, string format> : Bad_Type<name> {
  let mnemonic = !tolower(name);
  let parameters = (ins "int":$size, DefaultValuedParameter<"int", "1">:$step);
  let assemblyFormat = format;
}

def Bad_PartType : WrittenType<"Part", "`<` $size `>`">; // error
def Bad_OtherType : WrittenType<"Other", "`<` $size $stop `>`">; // error
def Bad_GroupType : WrittenType<"Group", "(`<` struct(params)^ `>`)?">; // error
def Bad_DictType : WrittenType<"Dict", "params attr-dict">; // error
def Bad_PairType : WrittenType<"Pair", "`<` struct(custom<X>($size, $step)) `>`">; // error

class Written<string name, string format> : Bad_Op<name> {
  let arguments = (ins I32:$value, OptionalAttr<I32Attr>:$low, OptionalAttr<I32Attr>:$high);
  let assemblyFormat = format;
}

def Bad_BareCommaOp : Written<"bare_comma", "$value , attr-dict">; // error
def Bad_OpenLiteralOp : Written<"open_literal", "$value `, attr-dict">; // error
def Bad_NoNameOp : Written<"no_name", "$ value attr-dict">; // error
def Bad_NoQuestionOp : Written<"no_question", "$value ($low^) attr-dict">; // error
def Bad_OpenCallOp : Written<"open_call", "$value attr-dict type($value">; // error
def Bad_TwoTokensOp : Written<"two_tokens", "$value `x =` attr-dict">; // error
def Bad_MisspeltOp : Written<"misspelt", "$value attr_dict">; // error
def Bad_UnknownOp : Written<"unknown", "$valeu attr-dict">; // error
def Bad_StringOp : Written<"string", [{$value "text" attr-dict}]>; // error
def Bad_LoneRefOp : Written<"lone_ref", "$value ref($value) attr-dict">; // error
def Bad_EarlyRefOp : Written<"early_ref", "custom<X>(ref($value)) $value attr-dict">; // error
def Bad_CountOp : Written<"count", "$value attr-dict functional-type($value)">; // error
def Bad_TwiceOp : Written<"twice", "operands $value attr-dict">; // error
def Bad_TwoDictsOp : Written<"two_dicts", "$value attr-dict attr-dict-with-keyword">; // error
def Bad_AttrTypeOp : Written<"attr_type", "$value type($low) attr-dict">; // error
def Bad_NoAnchorOp : Written<"no_anchor", "$value (`a` $low)? attr-dict">; // error
def Bad_TwoAnchorsOp : Written<"two_anchors", "$value (`a` $low^ $high^)? attr-dict">; // error
def Bad_LoneAnchorOp : Written<"lone_anchor", "$value^ attr-dict">; // error
def Bad_LiteralAnchorOp : Written<"literal_anchor", "$value (`a`^ $low)? attr-dict">; // error
def Bad_RequiredOp : Written<"required", "(`a` $value^)? attr-dict">; // error
def Bad_GroupedDictOp : Written<"grouped_dict", "$value ($low^ attr-dict)?">; // error
def Bad_ClauseOp : Written<"clause", "$value oilist($low | `b` $high) attr-dict">; // error
def Bad_IndexListOp : Written<"index_list", "custom<DynamicIndexList>($value, $low) attr-dict">; // error
def Bad_NoDictOp : Written<"no_dict", "$value">; // error
def Bad_NoOperandOp : Written<"no_operand", "attr-dict">; // error
def Bad_DeepOp : Written<"deep", !interleave(!listsplat("(", 33), "")>; // error

def Bad_NoTypeOp : Bad_Op<"no_type"> {
  let results = (outs AnyType:$sum);
  let assemblyFormat = "attr-dict"; // error
}

def Bad_ResultOp : Bad_Op<"result"> {
  let results = (outs AnyType:$sum);
  let assemblyFormat = "attr-dict `:`" #
                       "$sum"; // error
}

def Bad_SeparatorOp : Written<"separator", "$value oilist<$low>(`b` $high) attr-dict">; // error
def Bad_EnumOp : Written<"enum", "enum($value) attr-dict">; // error
def Bad_SingleRowOp : Written<"single_row", "each($value) attr-dict">; // error
def Bad_NoRowOp : Written<"no_row", "$value each(`x`) attr-dict">; // error
def Bad_KeywordOp : Written<"keyword", "$value keyword($low) attr-dict">; // error

class WithBody<string name, string format> : Bad_Op<name> {
  let arguments = (ins Variadic<AnyType>:$values);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = format # " attr-dict-with-keyword";
}
def Bad_LateArgumentOp : WithBody<"late_argument", "$body argument($body) $values `:` type($values)">; // error
def Bad_LateTypeOp : WithBody<"late_type", "each(argument($body, type($values)) `=` $values) $body type($values)">; // error
def Bad_ListTypeOp : WithBody<"list_type", "$values `:` type($values) argument($body, type($values)) $body">; // error
