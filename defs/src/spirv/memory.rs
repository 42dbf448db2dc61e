//! The hooks of access chains, loads and stores.

use ods_runtime::prelude::*;
use ods_runtime::{Delimiter, OperandRef, TokenKind};

use super::composite::{checked_part, verify_result_type};
use super::syntax::{colon_type, quoted_case, word};
use super::{
    ArrayLengthOp, ConstantOp, CopyMemoryOp, EXTEmitMeshTasksOp, INTELSubgroupBlockReadOp,
    INTELSubgroupBlockWriteOp, LoadOp, MemoryAccess, MemoryAccessAttr, PointerType,
    RuntimeArrayType, StorageClass, StoreOp, StructType,
};

/// The type of a value that must be a pointer.
pub(super) fn pointer_type(value: Value, ir: &Ir) -> Result<PointerType> {
    let ty = value.ty(ir);
    ty.cast(ir)
        .ok_or_else(|| Error::new(format!("expected a pointer, but provided '{}'", ty.display(ir))))
}

impl Verify for ArrayLengthOp {
    fn verify(self, ir: &Ir) -> Result {
        let pointee = pointer_type(self.structure(ir), ir)?.pointee(ir);
        let members = pointee.cast::<StructType>(ir).map_or(&[][..], |ty| ty.members(ir));
        ensure!(
            members.last().is_some_and(|last| last.ty.is::<RuntimeArrayType>(ir)),
            "expected a pointer to a struct that ends in a runtime array"
        );
        ensure!(
            usize::try_from(self.member(ir)) == Ok(members.len() - 1),
            "expected the index of the last member, {}",
            members.len() - 1
        );
        Ok(())
    }
}

impl PointerType {
    /// The type of an access chain from such a pointer through `indices`.
    ///
    /// # Errors
    /// An index goes into what is no composite, or does not name a member of a struct.
    pub fn chained(self, ir: &Ir, indices: &[Value]) -> Result<Self> {
        let pointee = indices.iter().try_fold(self.pointee(ir), |ty, &index| {
            if ty.is::<StructType>(ir) {
                let Some(member) = ConstantOp::int_of(index, ir) else {
                    bail!(
                        "index must be an integer spirv.Constant to access element of spirv.struct"
                    );
                };
                return checked_part(ty, member, ir);
            }
            checked_part(ty, 0, ir)
        })?;
        Ok(Self::new(ir, pointee, self.storage_class(ir)))
    }
}

fn chain_type(op: Op, ir: &Ir) -> Result<Type> {
    let indices = op.operand_group(ir, op.info(ir).operands.len() - 1);
    Ok(*pointer_type(op.operand(ir, 0), ir)?.chained(ir, indices)?)
}

pub(super) fn infer_chain(op: Op, ir: &Ir) -> Result<Types> {
    Ok(smallvec![chain_type(op, ir)?])
}

pub(super) fn verify_chain(op: Op, ir: &Ir) -> Result {
    verify_result_type(op.result(ir, 0), chain_type(op, ir)?, ir)
}

/// The names of the attributes that describe one access: its flags and its alignment.
#[derive(Clone, Copy)]
struct Access(&'static str, &'static str);

const ACCESS: Access = Access("memory_access", "alignment");
const SOURCE_ACCESS: Access = Access("source_memory_access", "source_alignment");

impl Access {
    fn flags(self, op: Op, ir: &Ir) -> Option<MemoryAccess> {
        Some(op.attr(ir, self.0)?.cast::<MemoryAccessAttr>(ir)?.value(ir))
    }

    fn verify(self, op: Op, ir: &Ir) -> Result {
        let is_aligned = self.flags(op, ir).map(|flags| flags.contains(MemoryAccess::ALIGNED));
        match (is_aligned, op.attr(ir, self.1)) {
            (None, Some(_)) => {
                bail!("invalid alignment specification without aligned memory access specification")
            }
            (Some(false), Some(_)) => bail!(
                "invalid alignment specification with non-aligned memory access specification"
            ),
            (Some(true), None) => bail!("missing alignment value"),
            _ => Ok(()),
        }
    }

    /// Reads `["Volatile|Aligned", 4]` if a bracket comes next.
    fn parse(self, parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        if !parser.at(TokenKind::LSquare) {
            return Ok(());
        }
        parser.enclosed(Delimiter::Square, |parser| {
            let (ctx, flags) =
                (parser.context(), quoted_case::<MemoryAccess>(parser, "memory_access")?);
            state.set_attr(ctx, self.0, MemoryAccessAttr::new(ctx, flags));
            if flags.contains(MemoryAccess::ALIGNED) {
                parser.expect(TokenKind::Comma)?;
                state.set_attr(ctx, self.1, word(parser)?);
            }
            Ok(())
        })
    }

    fn print(self, op: Op, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let Some(flags) = self.flags(op, ir) else {
            return;
        };
        write!(printer, " [\"{flags}\"");
        if let Some(alignment) = op.attr(ir, self.1) {
            printer.write(", ");
            printer.attr_without_type(alignment);
        }
        printer.write("]");
    }
}

/// A pointer operand as it is written, `"Function" %0`. Its pointee type comes later.
struct PointerRef(StorageClass, OperandRef);

impl PointerRef {
    fn parse(parser: &mut OpParser<'_>) -> Result<Self> {
        Ok(Self(quoted_case(parser, "storage_class")?, parser.operand()?))
    }

    fn resolve(self, parser: &mut OpParser<'_>, pointee: Type) -> Result<Value> {
        let ty = PointerType::new(parser.context(), pointee, self.0);
        parser.resolve(self.1, *ty)
    }

    fn print(pointer: Value, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        if let Ok(ty) = pointer_type(pointer, ir) {
            write!(printer, " \"{}\" ", ty.storage_class(ir));
        }
        printer.operand(pointer);
    }
}

fn verify_pointee(pointer: Value, ty: Type, ir: &Ir) -> Result {
    ensure!(
        pointer_type(pointer, ir)?.pointee(ir) == ty,
        "mismatch in result type and pointer type"
    );
    Ok(())
}

pub(super) fn infer_loaded(op: Op, ir: &Ir) -> Result<Types> {
    Ok(smallvec![pointer_type(op.operand(ir, 0), ir)?.pointee(ir)])
}

impl Verify for LoadOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_pointee(self.ptr(ir), self.value(ir).ty(ir), ir)?;
        ACCESS.verify(*self, ir)
    }
}

impl Syntax for LoadOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let pointer = PointerRef::parse(parser)?;
        ACCESS.parse(parser, state)?;
        parser.attr_dict(state)?;
        let ty = parser.colon_type()?;
        state.operands.push(pointer.resolve(parser, ty)?);
        state.result_types.push(ty);
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        PointerRef::print(self.ptr(ir), printer);
        ACCESS.print(*self, printer);
        printer.attr_dict(*self, &[ACCESS.0, ACCESS.1]);
        colon_type(printer, self.value(ir).ty(ir));
    }
}

impl Verify for StoreOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_pointee(self.ptr(ir), self.value(ir).ty(ir), ir)?;
        ACCESS.verify(*self, ir)
    }
}

impl Syntax for StoreOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let pointer = PointerRef::parse(parser)?;
        parser.expect(TokenKind::Comma)?;
        let value = parser.operand()?;
        ACCESS.parse(parser, state)?;
        let ty = parser.colon_type()?;
        state.operands.extend([pointer.resolve(parser, ty)?, parser.resolve(value, ty)?]);
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        PointerRef::print(self.ptr(ir), printer);
        printer.write(", ");
        printer.operand(self.value(ir));
        ACCESS.print(*self, printer);
        colon_type(printer, self.value(ir).ty(ir));
        printer.attr_dict(*self, &[ACCESS.0, ACCESS.1]);
    }
}

impl Verify for CopyMemoryOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            pointer_type(self.target(ir), ir)?.pointee(ir)
                == pointer_type(self.source(ir), ir)?.pointee(ir),
            "both operands must be pointers to the same type"
        );
        ACCESS.verify(*self, ir)?;
        SOURCE_ACCESS.verify(*self, ir)
    }
}

impl Syntax for CopyMemoryOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let target = PointerRef::parse(parser)?;
        parser.expect(TokenKind::Comma)?;
        let source = PointerRef::parse(parser)?;
        ACCESS.parse(parser, state)?;
        if parser.eat(TokenKind::Comma) {
            SOURCE_ACCESS.parse(parser, state)?;
        }
        // MLIR prints the attributes before the type, and reads them after it.
        parser.attr_dict(state)?;
        let ty = parser.colon_type()?;
        state.operands.extend([target.resolve(parser, ty)?, source.resolve(parser, ty)?]);
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.write(" ");
        PointerRef::print(self.target(ir), printer);
        printer.write(", ");
        PointerRef::print(self.source(ir), printer);
        ACCESS.print(*self, printer);
        printer.write(", ");
        // Flags that are given once hold for both pointers.
        let source = if self.source_memory_access(ir).is_some() { SOURCE_ACCESS } else { ACCESS };
        source.print(*self, printer);
        printer.attr_dict(*self, &[ACCESS.0, ACCESS.1, SOURCE_ACCESS.0, SOURCE_ACCESS.1]);
        if let Ok(ty) = pointer_type(self.target(ir), ir) {
            colon_type(printer, ty.pointee(ir));
        }
    }
}

/// The type in memory that a block access of `ty` reads or writes.
fn block_element(ty: Type, ctx: &Context) -> Type {
    ty.cast::<ods_runtime::VectorType>(ctx).map_or(ty, |vector| vector.element_type(ctx))
}

impl Verify for INTELSubgroupBlockReadOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_pointee(self.ptr(ir), block_element(self.value(ir).ty(ir), ir), ir)
    }
}

impl Verify for INTELSubgroupBlockWriteOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_pointee(self.ptr(ir), block_element(self.value(ir).ty(ir), ir), ir)
    }
}

impl Syntax for INTELSubgroupBlockWriteOp {
    /// MLIR prints no storage class, though it needs one to read the op. We take it from the
    /// pointer then.
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let storage = parser
            .at(TokenKind::String)
            .then(|| quoted_case(parser, "storage_class"))
            .transpose()?;
        let pointer = parser.operand()?;
        parser.expect(TokenKind::Comma)?;
        let value = parser.operand()?;
        parser.attr_dict(state)?;
        let ty = parser.colon_type()?;
        let pointer = match storage {
            Some(storage) => {
                PointerRef(storage, pointer).resolve(parser, block_element(ty, parser.context()))?
            }
            None => parser.resolve_defined(pointer)?,
        };
        state.operands.extend([pointer, parser.resolve(value, ty)?]);
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.write(" ");
        printer.operands(self.operands(ir));
        printer.attr_dict(*self, &[]);
        colon_type(printer, self.value(ir).ty(ir));
    }
}

impl Verify for EXTEmitMeshTasksOp {
    fn verify(self, ir: &Ir) -> Result {
        let Some(payload) = self.payload(ir) else {
            return Ok(());
        };
        ensure!(
            pointer_type(payload, ir)?.storage_class(ir) == StorageClass::TaskPayloadWorkgroupEXT,
            "payload must be a variable with a storage class of TaskPayloadWorkgroupEXT"
        );
        Ok(())
    }
}
