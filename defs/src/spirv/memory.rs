//! The hooks of loads, stores and copies.

use ods_runtime::prelude::*;
use ods_runtime::{Delimiter, OperandRef, TokenKind};

use super::syntax::{colon_type, quoted_case, word};
use super::{
    CopyMemoryOp, EXTEmitMeshTasksOp, INTELSubgroupBlockReadOp, INTELSubgroupBlockWriteOp, LoadOp,
    MemoryAccess, MemoryAccessAttr, PointerType, StorageClass, StoreOp,
};

/// The type of a value that must be a pointer.
pub(super) fn pointer_type(value: Value, ir: &Ir) -> Result<PointerType> {
    let ty = value.ty(ir);
    ty.cast(ir)
        .ok_or_else(|| Error::new(format!("expected a pointer, but provided '{}'", ty.display(ir))))
}

/// The names of the attributes that describe one access.
#[derive(Clone, Copy)]
struct Access {
    flags: &'static str,
    alignment: &'static str,
}

const ACCESS: Access = Access { flags: "memory_access", alignment: "alignment" };
const SOURCE_ACCESS: Access =
    Access { flags: "source_memory_access", alignment: "source_alignment" };

impl Access {
    fn flags(self, op: Op, ir: &Ir) -> Option<MemoryAccess> {
        Some(op.attr(ir, self.flags)?.cast::<MemoryAccessAttr>(ir)?.value(ir))
    }

    fn verify(self, op: Op, ir: &Ir) -> Result {
        let is_aligned = self.flags(op, ir).map(|flags| flags.contains(MemoryAccess::ALIGNED));
        match (is_aligned, op.attr(ir, self.alignment)) {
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
            state.set_attr(ctx, self.flags, MemoryAccessAttr::new(ctx, flags));
            if flags.contains(MemoryAccess::ALIGNED) {
                parser.expect(TokenKind::Comma)?;
                state.set_attr(ctx, self.alignment, word(parser)?);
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
        if let Some(alignment) = op.attr(ir, self.alignment) {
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
        printer.attr_dict(*self, &[ACCESS.flags, ACCESS.alignment]);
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
        printer.attr_dict(*self, &[ACCESS.flags, ACCESS.alignment]);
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
        printer.attr_dict(
            *self,
            &[ACCESS.flags, ACCESS.alignment, SOURCE_ACCESS.flags, SOURCE_ACCESS.alignment],
        );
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
