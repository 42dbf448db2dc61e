// Names and text that Rust would not take as they are.

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Names_Dialect : Dialect {
  let name = "names";
  let summary = "<b>not bold</b>, and [not a link]";
}

class Names_Op<string mnemonic, list<Trait> traits = []> : Op<Names_Dialect, mnemonic, traits>;

def Names_KeywordsOp : Names_Op<"keywords"> {
  let arguments = (ins I32:$fn, I32:$self, I32:$Self, TypeAttr:$impl, UnitAttr:$async);
  let results = (outs I32:$yield);
  let assemblyFormat = "$fn $self $Self $impl attr-dict";
}

def Names_MethodsOp : Names_Op<"methods"> {
  let arguments = (ins I32:$build, I32:$into, I32:$ir, I32:$add, I32:$from_here, I32:$draft,
                       OptionalAttr<I32Attr>:$insert, UnitAttr:$is_set, I32Attr:$ctx, I32Attr:$set_ctx,
                       I32Attr:$ctx_attr);
}

def Names_CasesOp : Names_Op<"cases"> {
  let arguments = (ins I32:$rowCount, I32:$row_count, I32, I32:$operand2);
}

// The last two would have the first one's name, and that of its builder.
def Names_TwinOp : Names_Op<"twin"> { let arguments = (ins UnitAttr:$elder); }
def Other_TwinOp : Names_Op<"other_twin">;
def Names_TwinOpBuilder : Names_Op<"twin_builder">;

def Names_Op : Names_Op<"op">;
def Names_2d_fft : Names_Op<"2d_fft">;
def : Names_Op<"no name">;

def Names_Result : I32EnumAttr<"Result", "cases that are no identifiers", [
  I32EnumAttrCase<"1080p", 0>, I32EnumAttrCase<"720", 1>, I32EnumAttrCase<"Self", 2>,
  I32EnumAttrCase<"read_only", 3>, I32EnumAttrCase<"ReadOnly", 4>, I32EnumAttrCase<"ALL", 5>,
  I32EnumAttrCase<"RGB", 6, "r`g\"b">]>;

def Names_ShowOp : Names_Op<"show"> {
  let arguments = (ins Names_Result:$as);
  let assemblyFormat = "$as attr-dict";
}

def Names_OptionType : TypeDef<Names_Dialect, ""> {
  let mnemonic = "option";
  let parameters = (ins "unsigned":$type, "unsigned":$ctx, "unsigned":$new, "unsigned":$parser, "unsigned":$ty);
  let assemblyFormat = "`<` params `>`";
}

def Names_ProseOp : Names_Op<"prose"> {
  let summary = "ends a comment with */ and\na line with \\";
  let description = [{
    Takes a Vec<T> and gives x[0], as https://example.com/spec says; see [the list](https://example.com/list).
    A `code span with <angles> and
    [brackets]` may cross lines, and a lone ` opens none.
    > This is no quotation,
    and this does not continue one.

        assert!(false, "an indented block");

    ```rust
    assert!(false, "a fenced block");
    ```

    * An item
    with a lazy line,
            and an eager one.
        1. A nested item.

           ~~~
           assert!(false, "a block in an item");
           ~~~
    -     assert!(false);

    #### A	heading with a tab

    ```
    assert!(false, "a block that is never closed");
  }];
}

// Classes that differ only in an underscore, whichever comes first.
def Names_Turn_Op : Op<Names_Dialect, "turn_">;
def Names_TurnOp : Op<Names_Dialect, "turn">;
