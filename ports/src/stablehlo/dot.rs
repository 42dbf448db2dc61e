//! The attributes of matrix products.

use ods_runtime::stock::{parse_dimensions, print_dimensions};
use ods_runtime::{
    Attr, Delimiter, NamedParameters, Op, OpParser, OpPrinter, Parser, Result, TokenKind,
};

use super::expect_key;

const BATCHING: [&str; 2] = ["lhs_batching_dimensions", "rhs_batching_dimensions"];
const CONTRACTING: [&str; 2] = ["lhs_contracting_dimensions", "rhs_contracting_dimensions"];

/// Reads `batching_dims = [0] x [0], contracting_dims = [2] x [1]`, whose first half may be missing.
pub fn parse_dot_dimension_numbers(parser: &mut OpParser<'_>) -> Result<Attr> {
    let pair = |parser: &mut OpParser<'_>,
                key,
                [lhs, rhs]: [&'static str; 2],
                numbers: NamedParameters| {
        expect_key(parser, key)?;
        let numbers = numbers.with(lhs, parse_dimensions(parser)?);
        parser.expect_keyword("x")?;
        Ok(numbers.with(rhs, parse_dimensions(parser)?)) as Result<_>
    };
    let mut numbers = NamedParameters::new();
    if parser.at_keyword("batching_dims") {
        numbers = pair(parser, "batching_dims", BATCHING, numbers)?;
        parser.expect(TokenKind::Comma)?;
    }
    pair(parser, "contracting_dims", CONTRACTING, numbers)?
        .into_attr(parser.context(), "stablehlo.dot")
}

/// Prints the batching and the contracting dimensions.
pub fn print_dot_dimension_numbers(printer: &mut OpPrinter<'_>, _: Op, numbers: Attr) {
    for (key, names, end) in
        [("batching_dims", BATCHING, ", "), ("contracting_dims", CONTRACTING, "")]
    {
        let [Some(lhs), Some(rhs)] =
            names.map(|name| numbers.parameter::<Vec<i64>>(printer.context(), name))
        else {
            return printer.use_generic_form();
        };
        if names == CONTRACTING || !lhs.is_empty() || !rhs.is_empty() {
            write!(printer, "{key} = ");
            print_dimensions(printer, lhs);
            printer.write(" x ");
            print_dimensions(printer, rhs);
            printer.write(end);
        }
    }
}

/// Reads the body of the attribute `#name`.
fn stripped(parser: &mut Parser<'_>, name: &str) -> Result<Attr> {
    let info = parser.context().attr_named(name);
    parser.stripped_attr(info.ok_or_else(|| parser.error(format!("`#{name}` is not registered")))?)
}

/// Reads `, precision = [DEFAULT, HIGH]` and `, algorithm = <..>`, of which each may be missing.
pub fn parse_precision_config_and_algorithm(
    parser: &mut OpParser<'_>,
) -> Result<(Option<Attr>, Option<Attr>)> {
    let (mut precision, mut goes_on) = (None, parser.eat(TokenKind::Comma));
    if goes_on && !parser.at_keyword("algorithm") {
        precision = Some(precisions(parser)?);
        goes_on = parser.eat(TokenKind::Comma);
    }
    let algorithm = goes_on.then(|| {
        expect_key(parser, "algorithm").and_then(|()| stripped(parser, "stablehlo.dot_algorithm"))
    });
    Ok((precision, algorithm.transpose()?))
}

/// Prints the precisions and the algorithm.
pub fn print_precision_config_and_algorithm(
    printer: &mut OpPrinter<'_>,
    op: Op,
    precision: Option<Attr>,
    algorithm: Option<Attr>,
) {
    print_precision_config(printer, op, precision);
    if let Some(algorithm) = algorithm {
        printer.write(", algorithm = ");
        printer.stripped_attr(algorithm);
    }
}

fn precisions(parser: &mut OpParser<'_>) -> Result<Attr> {
    expect_key(parser, "precision")?;
    let list =
        parser.delimited(Delimiter::Square, |parser| stripped(parser, "stablehlo.precision"))?;
    Ok(Attr::array(parser.context(), &list))
}

/// Reads `, precision = [DEFAULT, HIGH]`, if it is there.
pub fn parse_precision_config(parser: &mut OpParser<'_>) -> Result<Option<Attr>> {
    parser.eat(TokenKind::Comma).then(|| precisions(parser)).transpose()
}

/// Prints the precisions, if there are any.
pub fn print_precision_config(printer: &mut OpPrinter<'_>, _: Op, precision: Option<Attr>) {
    if let Some(list) = precision.and_then(|list| list.as_array(printer.context())) {
        printer.delimited(", precision = [", "]", list, |printer, &one| {
            match one.keyword(printer.context()) {
                Some(word) => printer.write(&word),
                None => printer.attr(one),
            }
        });
    }
}
