//! Ops on structs and unions, whose text names a field where the op holds its index.

use ods_runtime::{
    Attr, Context, Delimiter, Op, OpParser, OpPrinter, OpState, Result, TokenKind, Type,
};

use super::types::without_alias;
use super::{print_up_to_type, require};

const INDEX: &str = "fieldIndex";

/// The names and the types of the fields of a struct or a union.
fn fields(ctx: &Context, ty: Type) -> Option<(&[String], &[Type])> {
    let ty = without_alias(ty, ctx);
    ty.parameter::<Vec<u64>>(ctx, "offsets")?;
    Some((ty.parameter::<Vec<String>>(ctx, "names")?, ty.parameter::<Vec<Type>>(ctx, "types")?))
}

/// Reads nothing, and gives the types of the fields of `whole`.
pub fn parse_field_types(parser: &mut OpParser<'_>, whole: Type) -> Result<Vec<Type>> {
    let types = fields(parser.context(), whole).map(|(_, types)| types.to_vec());
    types.ok_or_else(|| parser.error("expected a struct type before this"))
}

/// Prints nothing, if `types` are those of the fields of `whole`.
pub fn print_field_types(printer: &mut OpPrinter<'_>, _: Op, whole: Type, types: &[Type]) {
    require(printer, fields(printer.context(), whole).is_some_and(|(_, own)| own == types));
}

/// Reads `{attributes} : type`, and looks up the field `name` there. Gives both types.
fn parse_whole(parser: &mut OpParser<'_>, state: &mut OpState, name: &str) -> Result<(Type, Type)> {
    parser.attr_dict(state)?;
    let (ctx, start, whole) = (parser.context(), parser.offset(), parser.colon_type()?);
    let (names, types) = fields(ctx, whole).unwrap_or_default();
    let index = names.iter().position(|own| own == name);
    let index =
        index.ok_or_else(|| parser.error_at(start, format!("this type has no field '{name}'")))?;
    state.set_attr(ctx, INDEX, Attr::int(ctx, Type::I32, index as i64));
    Ok((whole, types[index]))
}

/// The name of the field of `whole` that `op` is about, if its type is `part` and it is found by that name.
fn field_name<'i>(printer: &OpPrinter<'i>, op: Op, whole: Type, part: Type) -> Option<&'i str> {
    let ir = printer.ir();
    let (index, (names, types)) =
        (usize::try_from(op.attr(ir, INDEX)?.as_int(ir)?).ok()?, fields(ir, whole)?);
    let name = names.get(index)?;
    (types.get(index) == Some(&part) && !names[..index].contains(name)).then_some(name)
}

/// `%whole["name"] : type` gives a field, and `%whole["name"], %new : type` replaces it.
pub mod field_access {
    use super::*;

    /// Reads what follows the op's name.
    pub fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let input = parser.operand()?;
        let name =
            parser.enclosed(Delimiter::Square, |parser| Ok(parser.string()?.into_owned()))?;
        let new = parser.eat(TokenKind::Comma).then(|| parser.operand()).transpose()?;
        let (whole, part) = parse_whole(parser, state, &name)?;
        state.operands.push(parser.resolve(input, whole)?);
        state.operands.extend(new.map(|new| parser.resolve(new, part)).transpose()?);
        state.result_types.push(if new.is_some() { whole } else { part });
        Ok(())
    }

    /// Prints what follows the op's name.
    pub fn print(op: Op, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let (input, new, result) = (op.operands(ir)[0], op.operands(ir).get(1), op.result(ir, 0));
        let name = field_name(printer, op, input.ty(ir), new.unwrap_or(&result).ty(ir));
        let Some(name) = name.filter(|_| new.is_none() || result.ty(ir) == input.ty(ir)) else {
            return printer.use_generic_form();
        };
        printer.write(" ");
        printer.operand(input);
        printer.delimited("[", "]", [name], |printer, name| printer.string(name));
        if let Some(&new) = new {
            printer.write(", ");
            printer.operand(new);
        }
        print_up_to_type(printer, op, &[INDEX]);
        printer.value_type(input);
    }
}

/// `hw.union_create "name", %value : type`.
pub mod union_create {
    use super::*;

    /// Reads what follows the op's name.
    pub fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let name = parser.string()?;
        parser.expect(TokenKind::Comma)?;
        let input = parser.operand()?;
        let (whole, part) = parse_whole(parser, state, &name)?;
        state.operands.push(parser.resolve(input, part)?);
        state.result_types.push(whole);
        Ok(())
    }

    /// Prints what follows the op's name.
    pub fn print(op: Op, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let (input, result) = (op.operands(ir)[0], op.result(ir, 0));
        let Some(name) = field_name(printer, op, result.ty(ir), input.ty(ir)) else {
            return printer.use_generic_form();
        };
        printer.write(" ");
        printer.string(name);
        printer.write(", ");
        printer.operand(input);
        print_up_to_type(printer, op, &[INDEX]);
        printer.value_type(result);
    }
}
