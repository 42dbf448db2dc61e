//! What the evaluator asks of the program that embeds `.td` files.

/// The name and the text of an embedded file.
pub type File = (&'static str, &'static str);

/// The files that can be included without being on disk.
pub trait Library: Sync {
    /// The file that `include "path"` names, if no folder has it.
    fn find(&self, path: &str) -> Option<File>;

    /// The file that `include "path"` names in the embedded file `from`, before any folder is tried.
    fn find_beside(&self, from: &str, path: &str) -> Option<File>;

    /// The file that `path` is most likely a misspelling of.
    fn file_like(&self, path: &str) -> Option<&'static str>;

    /// The file to include for the class or record `name`.
    fn file_defining(&self, name: &str) -> Option<&'static str>;

    /// The dialect that the embedded file `name` belongs to. Such a file is read only once.
    fn dialect_of(&self, name: &'static str) -> Option<&'static str>;

    /// What the embedded files may call the record that others call `name`, the likeliest first.
    fn own_names(&self, name: &str) -> Vec<String>;
}
