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
               "The results and block arguments that may share memory with the operand.">,
    RustMethod<"must_be_in_place", "bool", (ins "usize":$operand), "false",
               "Whether the op cannot be given a copy of the operand.">,
    RustMethod<"is_writable", "bool", (ins "Value":$value), "value.defining_op(ir).is_some()",
               "Whether others may write to the buffer of a result, or of an argument of one of the op's blocks.">,
    RustMethod<"allocates", "bool", (ins "Value":$value), "false",
               "Whether a result gets a newly allocated buffer.">,
    RustMethod<"is_repetitive", "bool", (ins "Region":$region), "super::defaults::is_repetitive(*self, ir, region)",
               "Whether one of the op's regions may run more than once.">,
    RustMethod<"is_parallel", "bool", (ins "Region":$region), "false",
               "Whether the runs of a repetitive region may overlap in time.">,
    RustMethod<"supports_many_blocks", "bool", (ins), "false",
               "Whether `bufferize` copes with regions of more than one block.">,

    RustMutMethod<"buffer_type", "Result<Type>", (ins "Value":$value, "&mut super::Rewriter":$rewriter),
                  "rewriter.default_buffer_type(value)",
                  "The type of the buffer of a result, or of an argument of one of the op's blocks.">,
    RustMutMethod<"bufferize", "Result", (ins "&mut super::Rewriter":$rewriter), "",
                  "Replaces the op by ops on buffers. It may write to the buffer of any operand.">
  ];
}
