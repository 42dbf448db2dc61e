//! Writes lists.

/// Declares the list printers. Each printer needs its own, since it hands itself to the items' printer.
macro_rules! list_printers {
    () => {
        /// Prints items with `, ` between them.
        pub fn comma_separated<T>(
            &mut self,
            items: impl IntoIterator<Item = T>,
            print: impl FnMut(&mut Self, T),
        ) {
            self.separated(", ", items, print);
        }

        /// Prints items with `separator` between them.
        pub fn separated<T>(
            &mut self,
            separator: &str,
            items: impl IntoIterator<Item = T>,
            mut print: impl FnMut(&mut Self, T),
        ) {
            for (index, item) in items.into_iter().enumerate() {
                if index > 0 {
                    self.write(separator);
                }
                print(self, item);
            }
        }

        /// Prints items between `open` and `close`, with `, ` between them.
        pub fn delimited<T>(
            &mut self,
            open: &str,
            close: &str,
            items: impl IntoIterator<Item = T>,
            print: impl FnMut(&mut Self, T),
        ) {
            self.write(open);
            self.comma_separated(items, print);
            self.write(close);
        }
    };
}
pub(in crate::text) use list_printers;
