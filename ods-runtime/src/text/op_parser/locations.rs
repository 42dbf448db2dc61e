//! Reads the locations after ops and arguments, whose aliases may be defined further down.
//!
//! Until the end of the file, such a location is a numbered line of a file that no text can name.

use super::OpParser;
use crate::text::parser::{LocationAlias, TrailingLocation};
use crate::{Ir, Location, LocationKind, Name, Op, Result};

pub(super) struct DeferredLocations<'a> {
    aliases: Vec<LocationAlias<'a>>,
    file: Name,
}

impl DeferredLocations<'_> {
    pub fn new(ir: &Ir) -> Self {
        Self { aliases: Vec::new(), file: Name::new(ir, "\0deferred location") }
    }

    fn number_of(&self, location: Location, ir: &Ir) -> Option<usize> {
        match location.kind(ir) {
            LocationKind::File { start, .. } if start.file == self.file => {
                Some(start.line as usize)
            }
            _ => None,
        }
    }
}

impl OpParser<'_> {
    /// Reads `loc(..)` if that comes next. Use the result only as the location of an op or an
    /// argument: it may stand in for an alias until the end of the file.
    #[inline]
    pub fn optional_location(&mut self) -> Result<Option<Location>> {
        Ok(self.trailing_location()?.map(|location| match location {
            TrailingLocation::Known(location) => location,
            TrailingLocation::Deferred(alias) => {
                let deferred = &mut self.deferred_locations;
                deferred.aliases.push(alias);
                Location::file(deferred.file, deferred.aliases.len() as u32 - 1, 0)
            }
        }))
    }

    /// Gives the ops and arguments inside `root` the locations that their aliases stand for.
    pub(super) fn resolve_deferred_locations(&mut self, root: Op) -> Result {
        let Self { parser, ir, deferred_locations: deferred, .. } = self;
        if deferred.aliases.is_empty() {
            return Ok(());
        }
        let locations: Vec<Location> = deferred
            .aliases
            .iter()
            .map(|&alias| parser.resolve_location(alias))
            .collect::<Result<_>>()?;
        let resolved =
            |location, ir: &Ir| locations.get(deferred.number_of(location, ir)?).copied();
        for op in root.walk(ir).collect::<Vec<_>>() {
            if let Some(location) = resolved(op.location(ir), ir) {
                ir.set_location(op, location);
            }
            let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
            let arguments = blocks.flat_map(|&block| {
                block.arguments(ir).iter().map(move |&argument| (block, argument))
            });
            for (block, argument) in arguments.collect::<Vec<_>>() {
                if let Some(location) = resolved(argument.location(ir), ir) {
                    ir.set_argument_location(block, argument.position(ir), location);
                }
            }
        }
        Ok(())
    }
}
