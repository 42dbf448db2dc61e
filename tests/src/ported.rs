//! Imported dialects whose syntax comes from overlays.

macro_rules! imported {
    ($($module:ident: $name:literal, $dialect:ident;)*) => {
        $(
            #[doc = concat!("A stand-in for `", $name, "`.")]
            pub mod $module {
                ods_runtime::include_dialect!($name);
                impl Hooks for $dialect {}
            }
        )*

        /// Makes them all known to `context`.
        pub fn register(context: &mut ods_runtime::Context) {
            $($module::register(context);)*
            kiln::register(context);
        }
    };
}

imported! {
    chlo: "chlo", ChloDialect;
    comb: "comb", CombDialect;
    gpu: "gpu", GpuDialect;
    hw: "hw", HwDialect;
    llvm: "llvm", LlvmDialect;
    quant: "quant", QuantDialect;
    seq: "seq", SeqDialect;
    stablehlo: "stablehlo", StablehloDialect;
    torch: "torch", TorchDialect;
    tosa: "tosa", TosaDialect;
}

/// A dialect with an overlay of its user's, and two parsers that have no printers.
pub mod kiln {
    use ods_runtime::prelude::*;
    use ods_runtime::{OpParser, OpState, hooks};

    ods_runtime::include_dialect!("kiln");

    impl Hooks for KilnDialect {
        fn parse_digits(parser: &mut OpParser<'_>, count: usize) -> Result<Vec<Attr>> {
            let (number, ctx) = (parser.integer::<i64>()?, parser.context());
            let digit = |place| Attr::int(ctx, Type::I64, number / 10_i64.pow(place) % 10);
            Ok((0..count as u32).rev().map(digit).collect())
        }
    }

    impl hooks::Syntax for CrackOp {
        fn parse(parser: &mut OpParser<'_>, _: &mut OpState) -> Result {
            parser.expect_keyword("loudly")
        }
    }
}
