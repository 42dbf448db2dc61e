//! `hw.module @name<N: i32>(in %a : i1, out b : i8) { .. }`, and the modules that have no body.

use ods_runtime::{
    Argument, Attr, Context, Delimiter, Ir, NamedParameters, Op, OpParser, OpPrinter, OpState,
    RegionStyle, Result, TokenKind, Type, Value,
};

use super::{Direction, parse_parameters, print_parameters, require};

const DIRECTIONS: [&str; 3] = ["in", "out", "inout"];
const GENERATOR: &str = "generatorKind";
const PORT_ATTRS: &str = "per_port_attrs";

struct Port<'c> {
    direction: Direction,
    name: &'c str,
    ty: Type,
}

impl Port<'_> {
    /// The type of the port's argument in the body.
    fn argument_type(&self, ctx: &Context) -> Result<Type> {
        match self.direction {
            Direction::InOut => {
                NamedParameters::new().with("element_type", self.ty).into_type(ctx, "hw.inout")
            }
            _ => Ok(self.ty),
        }
    }
}

fn ports(op: Op, ir: &Ir) -> Option<Vec<Port<'_>>> {
    let ty = op.attr(ir, "module_type")?.as_type(ir)?;
    let directions = ty.parameter::<Vec<Direction>>(ir, "directions")?.iter();
    let (names, types) =
        (ty.parameter::<Vec<String>>(ir, "names")?, ty.parameter::<Vec<Type>>(ir, "types")?);
    let all = directions.zip(names).zip(types);
    Some(all.map(|((&direction, name), &ty)| Port { direction, name, ty }).collect())
}

fn inputs<'p, 'c>(ports: &'p [Port<'c>]) -> impl Iterator<Item = &'p Port<'c>> {
    ports.iter().filter(|port| port.direction != Direction::Output)
}

/// Reads `in %a "name" : i1 {attributes}` or `out name : i1`, and adds the argument of an input.
fn parse_port(
    parser: &mut OpParser<'_>,
    arguments: &mut Vec<Argument>,
) -> Result<(Direction, String, Type, Attr)> {
    let (ctx, direction) = (parser.context(), Direction::parse(parser, DIRECTIONS)?);
    let written = parser.peek().text;
    let argument =
        (direction != Direction::Output).then(|| parser.argument_of(Type::NONE)).transpose()?;
    let name = match argument.is_some() && !parser.at(TokenKind::String) {
        true => written[1..].to_owned(),
        false => parser.keyword_or_string()?.into_owned(),
    };
    let ty = parser.colon_type()?;
    let attrs = parser.at(TokenKind::LBrace).then(|| parser.dictionary_entries()).transpose()?;
    let location = parser.optional_location()?;
    if let Some(argument) = argument {
        let ty = Port { direction, name: &name, ty }.argument_type(ctx)?;
        arguments.push(Argument {
            ty,
            location: location.unwrap_or(argument.location),
            ..argument
        });
    }
    Ok((direction, name, ty, Attr::dictionary(ctx, &attrs.unwrap_or_default())))
}

/// Reads what follows the op's name.
pub fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
    let (ctx, info) = (parser.context(), state.info());
    parser.visibility(state);
    parser.defined_symbol(state)?;
    if info.attributes.iter().any(|attribute| attribute.name == GENERATOR) {
        parser.expect(TokenKind::Comma)?;
        state.set_attr(ctx, GENERATOR, parser.attr()?);
    }
    state.set_attr(ctx, "parameters", parse_parameters(parser)?);
    let mut arguments = Vec::new();
    let (directions, names, types, attrs): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) =
        parser.collect_delimited(Delimiter::Paren, |parser| parse_port(parser, &mut arguments))?;
    let ty = NamedParameters::new()
        .with("directions", directions)
        .with("names", names)
        .with("types", types);
    state.set_attr(ctx, "module_type", Attr::of_type(ctx, ty.into_type(ctx, "hw.modty")?));
    if attrs.iter().any(|&attrs| attrs != Attr::dictionary(ctx, &[])) {
        state.set_attr(ctx, PORT_ATTRS, Attr::array(ctx, &attrs));
    }
    parser.attr_dict_with_keyword(state)?;
    if info.implicit_terminator.is_some() {
        return parser.terminated_region(&arguments, state);
    }
    state.regions.push(parser.ir_mut().create_region());
    Ok(())
}

/// Prints what follows the op's name.
pub fn print(op: Op, printer: &mut OpPrinter<'_>) {
    let (ir, body) = (printer.ir(), op.region(printer.ir(), 0));
    let has_body = op.info(ir).implicit_terminator.is_some();
    let fits = |ports: &Vec<Port<'_>>| {
        let declared = inputs(ports).map(|port| port.argument_type(ir).ok());
        if has_body {
            ir.types_of(body.arguments(ir)).map(Some).eq(declared)
        } else {
            body.is_empty(ir)
        }
    };
    let (Some(ports), Some(parameters)) = (ports(op, ir).filter(fits), op.attr(ir, "parameters"))
    else {
        return printer.use_generic_form();
    };
    require(printer, ods_runtime::stock::has_plain_visibility(op, ir));
    printer.visibility(op);
    printer.defined_symbol(op);
    let mut elided = vec!["sym_visibility", "sym_name", "parameters", "module_type"];
    if let Some((_, generator)) = op.inherent_attrs(ir).find(|(name, _)| *name == GENERATOR) {
        printer.write(", ");
        printer.attr(generator);
        elided.push(GENERATOR);
    }
    print_parameters(printer, op, parameters);
    // Only a list that would be read back from the ports is printed with them.
    let attrs = op.attr(ir, PORT_ATTRS).and_then(|attrs| attrs.as_array(ir)).filter(|attrs| {
        attrs.len() == ports.len() && attrs.iter().any(|&attrs| attrs != Attr::dictionary(ir, &[]))
    });
    elided.extend(attrs.map(|_| PORT_ATTRS));
    let mut arguments = body.arguments(ir).iter().copied();
    printer.delimited("(", ")", ports.iter().enumerate(), |printer, (index, port)| {
        write!(printer, "{} ", DIRECTIONS[port.direction as usize]);
        match port.direction {
            Direction::Output => printer.keyword_or_string(port.name),
            _ => print_input_name(printer, port.name, index, arguments.next()),
        }
        printer.write(" : ");
        printer.ty(port.ty);
        printer.named_attrs(
            attrs.and_then(|attrs| attrs[index].as_dictionary(ir)).unwrap_or_default(),
        );
    });
    printer.attr_dict_with_keyword(op, &elided);
    if has_body {
        printer.write(" ");
        printer.region(body, RegionStyle::BODY);
    }
}

/// Prints `%name`, or else another name for the value and then `"name"`.
fn print_input_name(
    printer: &mut OpPrinter<'_>,
    name: &str,
    index: usize,
    argument: Option<Value>,
) {
    let is_plain = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    match argument {
        Some(argument) => printer.operand(argument),
        None if is_plain => write!(printer, "%{name}"),
        None => write!(printer, "%{index}"),
    }
    if !argument.map_or(is_plain, |argument| printer.name_of(argument) == Some(name)) {
        printer.write(" ");
        printer.string(name);
    }
}

/// Calls each argument of the body after its port.
pub fn name_arguments(op: Op, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
    let ports = ports(op, ir).unwrap_or_default();
    let arguments = op.regions(ir).iter().flat_map(|body| body.arguments(ir));
    for (port, &argument) in inputs(&ports).zip(arguments).filter(|(port, _)| !port.name.is_empty())
    {
        name(argument, port.name);
    }
}
