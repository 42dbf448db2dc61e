//! Finds where tokens and comments end, for the code that passes over text without parsing it:
//! the preprocessor, recovery from a syntax error, and the language server.

use memchr::{memchr, memchr3, memmem};

/// Something that was opened and never closed.
pub struct Unclosed {
    /// Its name in a message.
    pub what: &'static str,
    /// Where it opens.
    pub at: usize,
}

/// Whether `byte` can be part of a name.
pub fn is_word_byte(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'0'..=b'9')
}

/// The end of the letters, digits and underscores from `at` on.
pub fn word_end(text: &str, mut at: usize) -> usize {
    let bytes = text.as_bytes();
    while at < bytes.len() && is_word_byte(bytes[at]) {
        at += 1;
    }
    at
}

/// The end of the token that starts at `at`.
pub fn token_end(text: &str, at: usize) -> Result<usize, Unclosed> {
    match text.as_bytes()[at..] {
        [b'"', ..] => string_end(text.as_bytes(), at).ok_or(Unclosed { what: "string", at }),
        [b'[', b'{', ..] => match memmem::find(&text.as_bytes()[at..], b"}]") {
            Some(close) => Ok(at + close + 2),
            None => Err(Unclosed { what: "code block", at }),
        },
        [first, ..] if is_word_byte(first) || first == b'$' || first == b'!' => {
            Ok(word_end(text, at + 1))
        }
        _ => Ok(at + text[at..].chars().next().map_or(0, char::len_utf8)),
    }
}

fn string_end(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += 1 + memchr3(b'"', b'\\', b'\n', bytes.get(at + 1..)?)?;
        match bytes[at] {
            b'"' => return Some(at + 1),
            b'\\' => at += 1,
            _ => return None,
        }
    }
}

/// The position of the next line feed, or the end of the text.
pub fn line_end(text: &str, at: usize) -> usize {
    memchr(b'\n', &text.as_bytes()[at..]).map_or(text.len(), |length| at + length)
}

/// The end of the blanks and comments from `at` on.
pub fn blank_end(text: &str, mut at: usize) -> Result<usize, Unclosed> {
    let bytes = text.as_bytes();
    while at < bytes.len() {
        at = match bytes[at] {
            b' ' | b'\n' | b'\t' | b'\r' => at + 1,
            b'/' if bytes.get(at + 1) == Some(&b'/') => line_end(text, at),
            b'/' if bytes.get(at + 1) == Some(&b'*') => comment_end(bytes, at)?,
            _ => break,
        };
    }
    Ok(at)
}

fn comment_end(bytes: &[u8], start: usize) -> Result<usize, Unclosed> {
    let (mut at, mut depth) = (start + 2, 1);
    while depth > 0 {
        (at, depth) = match bytes[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            [_, ..] => (at + 1, depth),
            [] => {
                return Err(Unclosed { what: "comment", at: start });
            }
        };
    }
    Ok(at)
}
