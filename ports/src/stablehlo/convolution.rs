//! The layouts and the window of a convolution.

use std::array;

use ods_runtime::stock::{parse_dimensions, print_dimensions};
use ods_runtime::{
    Attr, Context, Delimiter, DenseBoolArrayAttr, DenseIntElementsAttr, NamedParameters, Op,
    OpParser, OpPrinter, Parser, Printer, RankedTensorType, Result, TokenKind, Type,
};

/// The parameters of `#stablehlo.conv` for the input, the kernel and the output: two dimensions
/// that have letters, and the spatial ones.
const PARAMETERS: [[&str; 3]; 3] = [
    ["input_batch_dimension", "input_feature_dimension", "input_spatial_dimensions"],
    [
        "kernel_input_feature_dimension",
        "kernel_output_feature_dimension",
        "kernel_spatial_dimensions",
    ],
    ["output_batch_dimension", "output_feature_dimension", "output_spatial_dimensions"],
];
const LETTERS: [[&str; 2]; 3] = [["b", "f"], ["i", "o"], ["b", "f"]];

/// A layout with more dimensions than this is written raw.
const MAX_RANK: usize = 64;

/// The positions of the dimensions of one tensor.
#[derive(Default)]
struct Layout {
    lettered: [i64; 2],
    spatial: Vec<i64>,
}

impl Layout {
    /// Reads `[b, 0, 1, f]`, in which `?` is a dimension without a role.
    fn parse(parser: &mut Parser<'_>, letters: [&str; 2]) -> Result<Self> {
        let start = parser.offset();
        let roles = parser.delimited(Delimiter::Square, |parser| {
            Ok(match letters.iter().position(|letter| parser.eat_keyword(letter)) {
                None if parser.eat(TokenKind::Question) => None,
                None => Some(2 + parser.integer::<u32>()? as usize),
                letter => letter,
            })
        })?;
        let mut positions: Vec<_> =
            roles.into_iter().zip(0..).filter_map(|(role, at)| Some((role?, at))).collect();
        positions.sort_unstable();
        if positions.len() < 2
            || positions.iter().enumerate().any(|(expected, &(role, _))| role != expected)
        {
            let [first, second] = letters;
            return Err(parser.error_at(
                start,
                format!("expected `{first}`, `{second}` and the numbers from 0 up, each once"),
            ));
        }
        Ok(Self {
            lettered: [positions[0].1, positions[1].1],
            spatial: positions[2..].iter().map(|&(_, at)| at).collect(),
        })
    }

    /// The role of each dimension, unless two claim one position.
    fn roles(&self, letters: [&str; 2]) -> Option<Vec<String>> {
        let names = letters
            .map(str::to_owned)
            .into_iter()
            .chain((0..).map(|number: usize| number.to_string()));
        let mut roles = Vec::new();
        for (&position, name) in self.lettered.iter().chain(&self.spatial).zip(names) {
            let position =
                usize::try_from(position).ok().filter(|&position| position < MAX_RANK)?;
            roles.resize(roles.len().max(position + 1), "?".to_owned());
            (std::mem::replace(&mut roles[position], name) == "?").then_some(())?;
        }
        Some(roles)
    }
}

/// Reads `[b, 0, f]x[0, i, o]->[b, 0, f]`, or `raw` and each parameter by its name.
fn parse_layouts(parser: &mut Parser<'_>) -> Result<[Layout; 3]> {
    if !parser.eat_keyword("raw") {
        let input = Layout::parse(parser, LETTERS[0])?;
        parser.expect_keyword("x")?;
        let kernel = Layout::parse(parser, LETTERS[1])?;
        parser.expect(TokenKind::Arrow)?;
        return Ok([input, kernel, Layout::parse(parser, LETTERS[2])?]);
    }
    let mut layouts = <[Layout; 3]>::default();
    while let Some(index) =
        PARAMETERS.as_flattened().iter().position(|name| parser.eat_keyword(name))
    {
        parser.expect(TokenKind::Equal)?;
        let layout = &mut layouts[index / 3];
        match layout.lettered.get_mut(index % 3) {
            Some(position) => *position = parser.integer()?,
            None => layout.spatial = parse_dimensions(parser)?,
        }
        parser.eat(TokenKind::Comma);
    }
    Ok(layouts)
}

fn print_layouts(printer: &mut Printer<'_>, layouts: &[Layout; 3]) {
    if let [Some(input), Some(kernel), Some(output)] =
        array::from_fn(|index| layouts[index].roles(LETTERS[index]))
    {
        return write!(
            printer,
            "[{}]x[{}]->[{}]",
            input.join(", "),
            kernel.join(", "),
            output.join(", ")
        );
    }
    printer.write("raw ");
    printer.comma_separated(
        layouts.iter().zip(PARAMETERS),
        |printer, (layout, [first, second, spatial])| {
            write!(
                printer,
                "{first} = {}, {second} = {}, {spatial} = ",
                layout.lettered[0], layout.lettered[1]
            );
            print_dimensions(printer, &layout.spatial);
        },
    );
}

/// The nine parameters of `#stablehlo.conv`.
pub type ConvolutionLayout = (i64, i64, Vec<i64>, i64, i64, Vec<i64>, i64, i64, Vec<i64>);

/// Reads the body of `#stablehlo.conv`.
pub fn parse_convolution_layout(parser: &mut Parser<'_>) -> Result<ConvolutionLayout> {
    let [a, b, c] = parse_layouts(parser)?;
    let ([a0, a1], [b0, b1], [c0, c1]) = (a.lettered, b.lettered, c.lettered);
    Ok((a0, a1, a.spatial, b0, b1, b.spatial, c0, c1, c.spatial))
}

/// Prints the body of `#stablehlo.conv`.
#[expect(clippy::too_many_arguments, reason = "the attribute has them")]
pub fn print_convolution_layout(
    printer: &mut Printer<'_>,
    input_batch: i64,
    input_feature: i64,
    input: &[i64],
    kernel_input: i64,
    kernel_output: i64,
    kernel: &[i64],
    output_batch: i64,
    output_feature: i64,
    output: &[i64],
) {
    let layouts = [
        ([input_batch, input_feature], input),
        ([kernel_input, kernel_output], kernel),
        ([output_batch, output_feature], output),
    ];
    print_layouts(
        printer,
        &layouts.map(|(lettered, spatial)| Layout { lettered, spatial: spatial.to_vec() }),
    );
}

/// Reads a `#stablehlo.conv` without its name and brackets.
pub fn parse_convolution_dimensions(parser: &mut OpParser<'_>) -> Result<Attr> {
    let layouts = parse_layouts(parser)?.into_iter().zip(PARAMETERS);
    let given =
        layouts.fold(NamedParameters::new(), |given, (layout, [first, second, spatial])| {
            given
                .with(first, layout.lettered[0])
                .with(second, layout.lettered[1])
                .with(spatial, layout.spatial)
        });
    given.into_attr(parser.context(), "stablehlo.conv")
}

/// Prints a `#stablehlo.conv` without its name and brackets.
pub fn print_convolution_dimensions(printer: &mut OpPrinter<'_>, _: Op, numbers: Attr) {
    let ctx = printer.context();
    let layout = |index: usize| {
        let [first, second, spatial] = PARAMETERS[index];
        let lettered = [*numbers.parameter(ctx, first)?, *numbers.parameter(ctx, second)?];
        let layout =
            Layout { lettered, spatial: numbers.parameter::<Vec<i64>>(ctx, spatial)?.clone() };
        layout.roles(LETTERS[index]).map(|_| layout)
    };
    match array::from_fn(layout) {
        [Some(input), Some(kernel), Some(output)] => {
            print_layouts(printer, &[input, kernel, output])
        }
        _ => printer.use_generic_form(),
    }
}

const WINDOW_KEYS: [&str; 5] = ["stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"];

/// The strides, the padding, the two dilations and the reversal of a window.
pub type Window = (Option<Attr>, Option<Attr>, Option<Attr>, Option<Attr>, Option<Attr>);

/// Reads `stride = [1], pad = [[0, 1]], lhs_dilate = [1], rhs_dilate = [1], reverse = [false]`,
/// of which each may be missing.
pub fn parse_window_attributes(parser: &mut OpParser<'_>) -> Result<Window> {
    let (mut window, ctx) = ([None; 5], parser.context());
    while let Some(index) = WINDOW_KEYS.iter().position(|key| parser.at_keyword(key)) {
        if window[index].is_some() {
            return Err(parser.error(format!("`{}` is given twice", WINDOW_KEYS[index])));
        }
        super::expect_key(parser, WINDOW_KEYS[index])?;
        window[index] = Some(match WINDOW_KEYS[index] {
            "pad" => parse_padding(parser)?,
            "reverse" => {
                let flag = |parser: &mut OpParser<'_>| {
                    if parser.at_number() {
                        Ok(parser.integer::<i64>()? != 0)
                    } else {
                        parser.bool()
                    }
                };
                *DenseBoolArrayAttr::new(ctx, &parser.delimited(Delimiter::Square, flag)?)
            }
            _ => Attr::i64s(ctx, &parse_dimensions(parser)?),
        });
        if !parser.eat(TokenKind::Comma) {
            break;
        }
    }
    Ok(window.into())
}

fn parse_padding(parser: &mut OpParser<'_>) -> Result<Attr> {
    let pairs = parser.delimited(Delimiter::Square, |parser| {
        let (start, pair) = (parser.offset(), parse_dimensions(parser)?);
        <[i64; 2]>::try_from(pair)
            .map_err(|_| parser.error_at(start, "expected the padding before and after"))
    })?;
    let ctx = parser.context();
    let ty = RankedTensorType::new(ctx, &[pairs.len() as i64, 2], Type::I64);
    Ok(*DenseIntElementsAttr::new(ctx, *ty, pairs.as_flattened())?)
}

/// The padding before and after each dimension, if it has that shape.
fn padding_of(ctx: &Context, padding: Attr) -> Option<Vec<i64>> {
    let is_pairs =
        matches!(padding.ty(ctx)?.shape(ctx), Some(&[pairs, 2]) if pairs <= MAX_RANK as i64);
    Some(padding.cast::<DenseIntElementsAttr>(ctx).filter(|_| is_pairs)?.values(ctx).collect())
}

/// Prints those parts of a window that are given.
pub fn print_window_attributes(
    printer: &mut OpPrinter<'_>,
    _: Op,
    strides: Option<Attr>,
    padding: Option<Attr>,
    lhs_dilation: Option<Attr>,
    rhs_dilation: Option<Attr>,
    reversal: Option<Attr>,
) {
    let (ctx, window) =
        (printer.context(), [strides, padding, lhs_dilation, rhs_dilation, reversal]);
    let given = WINDOW_KEYS.into_iter().zip(window).filter_map(|(key, attr)| Some((key, attr?)));
    printer.comma_separated(given, |printer, (key, attr)| {
        write!(printer, "{key} = ");
        if let Some(numbers) = attr.as_i64s(ctx) {
            print_dimensions(printer, numbers);
        } else if let Some(flags) = attr.cast::<DenseBoolArrayAttr>(ctx) {
            printer.delimited("[", "]", flags.value(ctx), |printer, &flag| printer.bool(flag));
        } else if let Some(padding) = padding_of(ctx, attr) {
            printer.delimited("[", "]", padding.chunks(2), |printer, pair| {
                print_dimensions(printer, pair)
            });
        } else {
            printer.use_generic_form();
        }
    });
}
