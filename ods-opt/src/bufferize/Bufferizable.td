// What One-Shot Bufferize asks of an op.

include "ods/Rust.td"

defvar OfOperand = (ins "usize":$operand, "&super::Facts":$facts);

def Bufferizable : OpInterface<"Bufferizable"> {
  let description = [{
    An op on tensors that can become one on buffers.

    Questions about an operand are asked only of tensor-like ones, and are answered as if the op
    worked on that operand's own buffer. The defaults fit an op that reads its operands, updates its
    destinations if it is in destination style, and gives each other result a new buffer.
  }];
  let methods = [
    RustMethod<"reads", "bool", OfOperand, "true",
               "Whether the op needs the contents of the operand. A write that keeps some of them does.">,
    RustMethod<"writes", "bool", OfOperand, "super::defaults::is_destination(*self, ir, operand)",
               "Whether the op may change the operand's buffer.">,
    RustMethod<"aliases", "super::Aliases", OfOperand, "super::defaults::tied_result(*self, ir, operand)",
               "The values that may share memory with the operand, other than arguments of successors.">,
    RustMethod<"must_be_in_place", "bool", (ins "usize":$operand), "false",
               "Whether the operand goes before all others. If the op writes to it, a conflict is an error.">,
    RustMethod<"is_elementwise", "bool", (ins "usize":$read, "usize":$written), "false",
               "Whether the op is done with each element of `read` before it changes that of `written`.">,
    RustMethod<"subset", "Option<super::Subset>", (ins), "None",
               "The part of a tensor that the op extracts or replaces, if that is all that it does.">,

    RustMethod<"is_writable", "bool", (ins "Value":$value, "&super::Facts":$facts), "value.defining_op(ir).is_some()",
               "Whether others may write to the buffer of a result, or of an argument of one of the op's blocks.">,
    RustMethod<"allocates", "bool", (ins "Value":$value), "false",
               "Whether a result may get a new buffer, even if it is an alias of some operands.">,
    RustMethod<"is_undefined", "bool", (ins "Value":$value), "false",
               "Whether a result has no contents yet.">,
    RustMethod<"shared_results", "Vec<[Value; 2]>", (ins "&super::Facts":$facts), "Vec::new()",
               "Pairs of results that may share memory, even if every operand is a copy. An operand that may be the earlier one need not name the later one.">,

    RustMethod<"is_repetitive", "bool", (ins "Region":$region), "super::defaults::is_repetitive(*self, ir, region)",
               "Whether one of the op's regions may be followed by itself or by another one.">,
    RustMethod<"is_parallel", "bool", (ins "Region":$region), "super::defaults::is_parallel(*self, ir)",
               "Whether the runs of a repetitive region may overlap in time.">,
    RustMethod<"supports_many_blocks", "bool", (ins), "false",
               "Whether `bufferize` copes with regions of more than one block.">,
    RustMethod<"can_hold_copies", "bool", (ins), "true",
               "Whether ops may be added to the op's regions. If not, copies are made before the op.">,
    RustMethod<"resolve_conflicts", "Result", (ins "&mut super::Outcome":$outcome), "Ok(())",
               "Runs after the decisions. Asks for the copies that make `aliases` true, or refuses the op.">,

    RustMutMethod<"buffer_type", "Result<Type>", (ins "Value":$value, "&mut super::Rewriter":$rewriter),
                  "rewriter.default_buffer_type(value)",
                  "The type of the buffer of a result, or of an argument of one of the op's blocks.">,
    RustMutMethod<"bufferize", "Result", (ins "&mut super::Rewriter":$rewriter), "",
                  "Replaces the op by ops on buffers. It may write to the buffer of any operand.">
  ];
}
