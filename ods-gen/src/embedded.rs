//! Offers the prelude and the bundled dialects to the evaluator.

use crate::tablegen::{File, Library};
use crate::{bundled, prelude};

pub(crate) struct Embedded;

impl Library for Embedded {
    fn find(&self, path: &str) -> Option<File> {
        prelude::find(path).or_else(|| bundled::find(path))
    }

    fn find_beside(&self, from: &str, path: &str) -> Option<File> {
        bundled::find_beside(from, path)
    }

    fn file_like(&self, path: &str) -> Option<&'static str> {
        prelude::file_like(path)
    }

    fn file_defining(&self, name: &str) -> Option<&'static str> {
        prelude::file_defining(name)
    }

    fn dialect_of(&self, name: &'static str) -> Option<&'static str> {
        bundled::dialect_of(name)
    }

    fn own_names(&self, name: &str) -> Vec<String> {
        bundled::own_names(name).collect()
    }
}
