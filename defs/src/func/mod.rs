//! The `func` dialect: functions, calls and returns.

mod build;
#[rustfmt::skip]
mod generated;

pub use generated::*;
use ods_runtime::hooks::MaterializeConstant;
use ods_runtime::prelude::*;
use ods_runtime::{FunctionType, quoted_types};

impl FuncOp {
    /// The types of the arguments and results.
    pub fn signature(self, ir: &Ir) -> FunctionType {
        FunctionType::of(*self, ir).expect("a function has a function type")
    }

    /// Gives a function that has no body an entry block, with an argument for each input.
    pub fn add_entry_block(self, builder: &mut Builder<'_>) -> Block {
        let inputs = Types::from_slice(self.signature(builder).inputs(builder));
        let body = self.body(builder);
        builder.add_block(body, &inputs)
    }
}

impl Verify for ReturnOp {
    fn verify(self, ir: &Ir) -> Result {
        let Some(function) = self.enclosing::<FuncOp>(ir) else {
            return Ok(());
        };
        let (given, expected) = (self.operand_types(ir), function.signature(ir).results(ir));
        ensure!(
            given.len() == expected.len(),
            "has {} operands, but enclosing function (@{}) returns {}",
            given.len(),
            function.sym_name(ir),
            expected.len()
        );
        let Some((index, given, expected)) = first_mismatch(given, expected) else {
            return Ok(());
        };
        let message = format!(
            "type of return operand {index} ('{}') doesn't match function result type ('{}') in function @{}",
            given.display(ir),
            expected.display(ir),
            function.sym_name(ir)
        );
        Err(Error::new(message).at(self.location(ir)))
    }
}

impl VerifySymbolUses for CallOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let name = self.callee(ir);
        let Some(signature) = signature_of(name, *self, ir, symbols) else {
            bail!("'{name}' does not reference a valid function");
        };
        let (inputs, results) = (signature.inputs(ir), signature.results(ir));
        ensure!(
            self.operand_types(ir).len() == inputs.len(),
            "incorrect number of operands for callee"
        );
        if let Some((index, given, expected)) = first_mismatch(self.operand_types(ir), inputs) {
            let (given, expected) = (given.display(ir), expected.display(ir));
            bail!(
                "operand type mismatch: expected operand type '{expected}', but provided '{given}' for operand number {index}"
            );
        }
        ensure!(
            self.result_types(ir).len() == results.len(),
            "incorrect number of results for callee"
        );
        let Some((index, ..)) = first_mismatch(self.result_types(ir), results) else {
            return Ok(());
        };
        let here = self.location(ir);
        Err(Error::new(format!("result type mismatch at index {index}"))
            .note(here, format!("op result types: {}", quoted_types(ir, self.result_types(ir))))
            .note(
                here,
                format!("function result types: {}", quoted_types(ir, results.iter().copied())),
            ))
    }
}

impl VerifySymbolUses for ConstantOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let name = self.value(ir);
        let Some(signature) = signature_of(name, *self, ir, symbols) else {
            bail!("reference to undefined function '{name}'");
        };
        ensure!(
            self.result_types(ir).eq([*signature]),
            "reference to function with mismatched type"
        );
        Ok(())
    }
}

impl MaterializeConstant for FuncDialect {
    fn materialize_constant(builder: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Value> {
        let name = value.as_symbol(builder).filter(|_| ty.is::<FunctionType>(builder))?.to_owned();
        ConstantOp::build(ty, &name).value(builder).ok()
    }
}

/// The signature of the function that `user` means by `name`.
fn signature_of(name: &str, user: Op, ir: &Ir, symbols: &mut SymbolTables) -> Option<FunctionType> {
    Some(symbols.lookup(ir, user, name)?.cast::<FuncOp>(ir)?.signature(ir))
}

/// The index of the first type that is not as expected, that type, and the expected one.
fn first_mismatch(
    given: impl Iterator<Item = Type>,
    expected: &[Type],
) -> Option<(usize, Type, Type)> {
    let mut pairs = given.zip(expected).enumerate();
    pairs.find_map(|(index, (given, &expected))| {
        (given != expected).then_some((index, given, expected))
    })
}
