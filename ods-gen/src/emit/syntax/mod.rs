//! The bodies of the parsers and printers that formats describe.

use proc_macro2::TokenStream;

use crate::format::{DefFormat, OpFormat};
use crate::model::{Def, Op};

pub fn op(_op: &Op, _format: &OpFormat) -> (TokenStream, TokenStream) {
    unreachable!("no format is accepted yet")
}

pub fn def(_def: &Def, _format: &DefFormat) -> (TokenStream, TokenStream) {
    unreachable!("no format is accepted yet")
}
