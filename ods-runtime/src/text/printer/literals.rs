//! Writes numbers, strings and names, so that they read back as they were.

use super::Printer;
use crate::text::lexer::is_bare_id;
use crate::{DYNAMIC, FloatValue, IntValue};

impl Printer<'_> {
    /// Writes an integer in decimal.
    #[inline]
    pub fn integer(&mut self, value: impl itoa::Integer) {
        self.write(itoa::Buffer::new().format(value));
    }

    /// Writes bits as a signed or an unsigned number.
    pub fn wide_integer(&mut self, value: &IntValue, is_unsigned: bool) {
        match (is_unsigned, value.to_i64(), value.to_u64()) {
            (false, Some(small), _) => self.integer(small),
            (true, _, Some(small)) => self.integer(small),
            (false, None, _) => write!(self, "{value}"),
            (true, _, None) => write!(self, "{}", value.unsigned()),
        }
    }

    /// Writes `true` or `false`.
    pub fn bool(&mut self, value: bool) {
        self.write(if value { "true" } else { "false" });
    }

    /// Writes a float in decimal where that is exact, and else its bits in hexadecimal.
    pub fn float(&mut self, value: impl Into<FloatValue>) {
        write!(self, "{}", value.into());
    }

    /// Writes a size, stride or offset: `?` if it is [`DYNAMIC`].
    pub fn size(&mut self, size: i64) {
        if size == DYNAMIC { self.write("?") } else { self.integer(size) }
    }

    /// Writes sizes with `x` between them.
    pub fn dimension_list(&mut self, sizes: &[i64]) {
        self.separated("x", sizes.iter().copied(), Self::size);
    }

    /// Writes sizes that are each followed by `x`, as before an element type.
    pub fn dimension_prefix(&mut self, sizes: &[i64]) {
        for &size in sizes {
            self.size(size);
            self.write("x");
        }
    }

    /// Writes text in quotes, with escapes for all but printable ASCII.
    pub fn string(&mut self, text: &str) {
        self.write("\"");
        self.escaped(text);
        self.write("\"");
    }

    /// As [`string`](Self::string), for any bytes.
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.write("\"");
        for chunk in bytes.utf8_chunks() {
            self.escaped(chunk.valid());
            chunk.invalid().iter().for_each(|&byte| self.escape(byte));
        }
        self.write("\"");
    }

    fn escaped(&mut self, mut text: &str) {
        let needs_escape = |byte| !matches!(byte, b' '..=b'~') || byte == b'"' || byte == b'\\';
        while let Some(position) = text.bytes().position(needs_escape) {
            let (plain, rest) = text.split_at(position);
            let length = rest.chars().next().map_or(0, char::len_utf8);
            self.write(plain);
            rest.bytes().take(length).for_each(|byte| self.escape(byte));
            text = &rest[length..];
        }
        self.write(text);
    }

    fn escape(&mut self, byte: u8) {
        if byte == b'\\' { self.write("\\\\") } else { write!(self, "\\{byte:02X}") }
    }

    /// Writes text bare if it is an identifier, and else in quotes.
    pub fn keyword_or_string(&mut self, text: &str) {
        if is_bare_id(text) { self.write(text) } else { self.string(text) }
    }

    /// Writes `@name`.
    pub fn symbol_name(&mut self, name: &str) {
        self.write("@");
        self.keyword_or_string(name);
    }

    /// Writes `"0x.."` with the bytes of all `parts`.
    pub(super) fn hex_string(&mut self, parts: &[&[u8]]) {
        const CHUNK: usize = 4096;
        let mut digits = vec![0; 2 * CHUNK];
        let length: usize = parts.iter().map(|part| 2 * part.len()).sum();
        // With room for the text after it, a huge constant is not copied again.
        self.output.text.reserve(length + length / 8);
        self.write("\"0x");
        for chunk in parts.iter().flat_map(|part| part.chunks(CHUNK)) {
            self.write(
                faster_hex::hex_encode_upper(chunk, &mut digits[..2 * chunk.len()])
                    .expect("two digits for each byte fit"),
            );
        }
        self.write("\"");
    }
}
