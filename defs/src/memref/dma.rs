//! Copies that run in the background.
//!
//! `dma_start` has one flat list of operands, which the ranks of its memrefs divide up.

use ods_runtime::prelude::*;
use ods_runtime::{Delimiter, MemRefType, OperandRefs, TokenKind};

use super::{DmaStartOp, DmaWaitOp};
use crate::shared::sizes::shape_of;

/// An element of a memref.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place<'a> {
    /// The memref.
    pub memref: Value,
    /// One index for each of its dimensions.
    pub indices: &'a [Value],
}

/// The operands of a [`DmaStartOp`], by their roles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transfer<'a> {
    /// The first element that is read.
    pub source: Place<'a>,
    /// The first element that is written.
    pub destination: Place<'a>,
    /// How many elements are copied.
    pub count: Value,
    /// What `dma_wait` knows the transfer by.
    pub tag: Place<'a>,
    /// The distance between runs of elements, and the length of a run.
    pub stride: Option<[Value; 2]>,
}

impl DmaStartOp {
    /// The operands by their roles.
    ///
    /// # Errors
    /// The op is invalid.
    pub fn transfer(self, ir: &Ir) -> Result<Transfer<'_>> {
        let mut operands =
            Operands { ir, rest: self.operands(ir), needed: 4, total: self.operands(ir).len() };
        operands.check_count()?;
        let (source, destination) = (operands.place("source")?, operands.place("destination")?);
        let count = operands.take(1)[0];
        ensure!(count.ty(ir) == Type::INDEX, "expected num elements to be of index type");
        let tag = operands.place("tag")?;
        let stride = match *operands.rest {
            [] => None,
            [distance, run] => Some([distance, run]),
            _ => bail!("incorrect number of operands"),
        };
        ensure!(
            are_indices(ir, operands.rest),
            "expected stride and num elements per stride to be of type index"
        );
        Ok(Transfer { source, destination, count, tag, stride })
    }
}

/// Whether the stride of a DMA between these memrefs is for the destination, and not for the source.
/// It is for the one in the lower memory space.
pub fn dma_scatters(source: Value, destination: Value, ir: &Ir) -> bool {
    let space = |memref: Value| {
        let space = memref.ty(ir).cast::<MemRefType>(ir).and_then(|ty| ty.memory_space(ir));
        space.and_then(|space| space.as_int(ir)).unwrap_or(0)
    };
    space(destination) < space(source)
}

/// The operands that have no role yet. There are at least `needed` in `total`.
struct Operands<'a> {
    ir: &'a Ir,
    rest: &'a [Value],
    needed: usize,
    total: usize,
}

impl<'a> Operands<'a> {
    fn check_count(&self) -> Result {
        ensure!(self.total >= self.needed, "expected at least {} operands", self.needed);
        Ok(())
    }

    fn take(&mut self, count: usize) -> &'a [Value] {
        let taken;
        (taken, self.rest) = self.rest.split_at(count);
        taken
    }

    fn place(&mut self, role: &str) -> Result<Place<'a>> {
        let memref = self.take(1)[0];
        let Some(ty) = memref.ty(self.ir).cast::<MemRefType>(self.ir) else {
            bail!("expected {role} to be of memref type");
        };
        self.needed += ty.rank(self.ir);
        self.check_count()?;
        let indices = self.take(ty.rank(self.ir));
        ensure!(are_indices(self.ir, indices), "expected {role} indices to be of index type");
        Ok(Place { memref, indices })
    }
}

fn are_indices(ir: &Ir, values: &[Value]) -> bool {
    ir.types_of(values).all(|ty| ty == Type::INDEX)
}

impl Verify for DmaStartOp {
    fn verify(self, ir: &Ir) -> Result {
        self.transfer(ir).map(drop)
    }
}

impl Syntax for DmaStartOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let start = parser.offset();
        let source = parse_place(parser)?;
        parser.expect(TokenKind::Comma)?;
        let mut destination = parse_place(parser)?;
        parser.expect(TokenKind::Comma)?;
        destination.push(parser.operand()?);
        parser.expect(TokenKind::Comma)?;
        let mut tag = parse_place(parser)?;
        if parser.eat(TokenKind::Comma) {
            let stride = parser.operand_list()?;
            if stride.len() != 2 {
                return Err(parser.error_at(start, "expected two stride related operands"));
            }
            tag.extend(stride);
        }
        parser.attr_dict(state)?;
        parser.expect(TokenKind::Colon)?;
        let types = parser.type_list()?;
        if types.len() != 3 {
            return Err(parser.error_at(start, "fewer/more types expected"));
        }
        let mut operands = Values::new();
        for (names, ty) in [source, destination, tag].iter().zip(types) {
            operands.push(parser.resolve(names[0], ty)?);
            operands.extend(parser.resolve_all_as(&names[1..], Type::INDEX)?);
        }
        state.add_operand_group(&operands);
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let Ok(Transfer { source, destination, count, tag, stride }) = self.transfer(printer.ir())
        else {
            return printer.use_generic_form();
        };
        print_place(printer, " ", source);
        print_place(printer, ", ", destination);
        printer.write(", ");
        printer.operand(count);
        print_place(printer, ", ", tag);
        if let Some(stride) = stride {
            printer.write(", ");
            printer.operands(&stride);
        }
        printer.attr_dict(*self, &[]);
        printer.write(" : ");
        printer.value_types(&[source.memref, destination.memref, tag.memref]);
    }
}

/// Reads `%memref[%i, ..]` as one list.
fn parse_place(parser: &mut OpParser<'_>) -> Result<OperandRefs> {
    let mut names = OperandRefs::from_elem(parser.operand()?, 1);
    names.extend(parser.delimited_operands(Delimiter::Square)?);
    Ok(names)
}

fn print_place(printer: &mut OpPrinter<'_>, before: &str, place: Place<'_>) {
    printer.write(before);
    printer.operand(place.memref);
    printer.write("[");
    printer.operands(place.indices);
    printer.write("]");
}

impl Verify for DmaWaitOp {
    fn verify(self, ir: &Ir) -> Result {
        let (rank, found) = (shape_of(ir, self.tag_mem_ref(ir)).len(), self.tag_indices(ir).len());
        ensure!(
            rank == found,
            "expected tagIndices to have the same number of elements as the tagMemRef rank, \
             expected {rank}, but got {found}"
        );
        Ok(())
    }
}
