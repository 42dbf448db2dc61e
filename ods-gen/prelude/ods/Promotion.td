// What `--mem2reg` asks of the ops that allocate, load and store.

#ifndef ODS_PROMOTION_TD
#define ODS_PROMOTION_TD

include "ods/StandardInterface.td"

def PromotableAllocation : StandardInterface<"PromotableAllocation",
    "Gives, as its one result, the address of memory that is freed by itself."> {
  let methods = [
    RustMethod<"slot_type", "Option<Type>", (ins), "",
               "The type of the one value that the memory holds; `None` if it holds more.">,
    RustMutMethod<"unwritten_value", "Option<Value>", (ins "&mut rt::Builder<'_>":$builder), "",
                  "Builds what a load gives before the first store.">
  ];
}

def PromotableAccess : StandardInterface<"PromotableAccess",
    "Loads one value, as its one result, or stores one, and does nothing else."> {
  let methods = [
    RustMethod<"address", "usize", (ins), "", "The index of the operand that is the address.">,
    RustMethod<"stored_value", "Option<Value>", (ins), "None", "What a store writes; `None` for a load.">
  ];
}

// The address is the operand at `index`.
class Loads<int index> : RustImpl<PromotableAccess, "fn address(self, _: &Ir) -> usize { " # index # " }">;

// The address and the value are the operands at `index` and `value`.
class Stores<int index, int value> : RustImpl<PromotableAccess,
    "fn address(self, _: &Ir) -> usize { " # index # " } "
    # "fn stored_value(self, ir: &Ir) -> Option<Value> { Some(self.operands(ir)[" # value # "]) }">;

#endif // ODS_PROMOTION_TD
