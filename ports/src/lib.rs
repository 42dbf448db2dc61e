//! What no format can say of the dialects that ods has ports of. The overlays in `td` call it.
//!
//! Nothing here names a generated type: parts and parameters are found by their names. So the crate
//! builds without those projects' files, and outlasts new versions of them. A `parse_x` and its
//! `print_x` are the two sides of a directive, and a module with `parse` and `print` is an op's syntax.

pub mod circt;
pub mod elementwise;
pub mod llvm;
pub mod quant;
pub mod stablehlo;
pub mod torch;
pub mod tosa;
