//! Prints ops that look like `func.func`, whole or piece by piece.

use smallvec::SmallVec;

use super::{OpPrinter, RegionStyle};
use crate::{FunctionType, Ir, NamedAttr, Op, SYMBOL_NAME, SymbolVisibility, Type};

/// The attributes that a function's name and signature show.
const SHOWN: [&str; 4] = [SYMBOL_NAME, "function_type", "arg_attrs", "res_attrs"];

impl OpPrinter<'_> {
    /// Prints ` private @name(arguments) -> results attributes {..} { body }`.
    pub fn function(&mut self, op: Op) {
        self.visibility(op);
        self.defined_symbol(op);
        self.signature(op);
        self.function_attributes(op, &[SymbolVisibility::ATTRIBUTE]);
        self.function_body(op);
    }

    /// Prints a space and the op's `sym_visibility`, if it has one.
    pub fn visibility(&mut self, op: Op) {
        let ir = self.ir;
        if let Some(keyword) =
            op.attr(ir, SymbolVisibility::ATTRIBUTE).and_then(|attr| attr.as_str(ir))
        {
            self.write(" ");
            self.write(keyword);
        }
    }

    /// Prints a space and `@name`, if the op has a `sym_name`.
    pub fn defined_symbol(&mut self, op: Op) {
        if let Some(name) = op.symbol_name(self.ir) {
            self.write(" ");
            self.symbol_name(name);
        }
    }

    /// Prints `(arguments) -> results` from the op's `function_type`, `arg_attrs` and `res_attrs`.
    /// The arguments are named if the op has a body.
    pub fn signature(&mut self, op: Op) {
        let ir = self.ir;
        let Some(ty) = FunctionType::of(op, ir) else {
            return self.use_generic_form();
        };
        self.signature_of(op, ty.inputs(ir), ty.results(ir), false);
    }

    /// As [`Self::signature`], for an op that keeps its types elsewhere. `...` ends the arguments if it
    /// `is_variadic`.
    pub fn signature_of(&mut self, op: Op, inputs: &[Type], results: &[Type], is_variadic: bool) {
        let ir = self.ir;
        let arguments = op.regions(ir).first().map_or(&[][..], |body| body.arguments(ir));
        let attrs_of = attribute_lists(op, ir, "arg_attrs");
        let close = match (is_variadic, inputs) {
            (false, _) => ")",
            (true, []) => "...)",
            (true, _) => ", ...)",
        };
        self.delimited("(", close, inputs.iter().enumerate(), |printer, (index, &input)| {
            match arguments.get(index) {
                Some(&argument) => printer.argument_with_attrs(argument, attrs_of(index)),
                None => {
                    printer.ty(input);
                    printer.named_attrs(attrs_of(index));
                }
            }
        });
        let attrs_of = attribute_lists(op, ir, "res_attrs");
        if results.len() <= 1 && attrs_of(0).is_empty() {
            return self.optional_arrow_type_list(results.iter().copied());
        }
        self.delimited(" -> (", ")", results.iter().enumerate(), |printer, (index, &result)| {
            printer.ty(result);
            printer.named_attrs(attrs_of(index));
        });
    }

    /// Prints ` attributes {..}` without the `elided` ones and those that name and signature show.
    pub fn function_attributes(&mut self, op: Op, elided: &[&str]) {
        let elided: SmallVec<[&str; 8]> = elided.iter().copied().chain(SHOWN).collect();
        self.attr_dict_with_keyword(op, &elided);
    }

    /// Prints a space and the op's first region, unless that is empty.
    pub fn function_body(&mut self, op: Op) {
        if let Some(&body) = op.regions(self.ir).first().filter(|body| !body.is_empty(self.ir)) {
            self.write(" ");
            self.region(body, RegionStyle::BODY);
        }
    }
}

/// Looks up the dictionary at an index of the op's array attribute `name`.
fn attribute_lists<'a>(
    op: Op,
    ir: &'a Ir,
    name: &str,
) -> impl Fn(usize) -> &'a [NamedAttr] + use<'a> {
    let lists = op.attr(ir, name).and_then(|attr| attr.as_array(ir)).unwrap_or_default();
    move |index| lists.get(index).and_then(|list| list.as_dictionary(ir)).unwrap_or_default()
}
