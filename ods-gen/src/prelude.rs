//! The `.td` files that are embedded in the generator.

/// Each file's include path and text.
pub(crate) const FILES: &[(&str, &str)] = &[];

/// The file that `include "path"` names.
pub(crate) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    FILES.iter().copied().find(|(name, _)| *name == path)
}
