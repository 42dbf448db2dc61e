//! Messages on a pair of streams.
//!
//! The transport of `lsp_server` ends at the first body that is no message, and is tied to the
//! streams of the process. Here only a broken header is fatal, since it hides where the next starts.

use std::io::{self, BufRead, BufReader, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

/// Holds all that a pipe can, so that a burst of edits is seen whole.
const BUFFER_BYTES: usize = 1 << 20;

pub(crate) struct Transport<'s> {
    input: BufReader<&'s mut dyn Read>,
    output: &'s mut dyn Write,
}

impl<'s> Transport<'s> {
    pub fn new(input: &'s mut dyn Read, output: &'s mut dyn Write) -> Self {
        Self { input: BufReader::with_capacity(BUFFER_BYTES, input), output }
    }

    /// Whether all that the editor is known to have sent has been received.
    pub fn is_idle(&self) -> bool {
        self.input.buffer().is_empty()
    }

    /// The next message, or `None` after a body that is none, which has been refused.
    pub fn receive(&mut self) -> io::Result<Option<Message>> {
        let (length, mut body) = (self.content_length()?, Vec::new());
        if ((&mut self.input).take(length).read_to_end(&mut body)? as u64) < length {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let cause = match serde_json::from_slice(&body) {
            Ok(message) => return Ok(Some(message)),
            Err(cause) => cause,
        };
        let (code, id) = match serde_json::from_slice::<Value>(&body) {
            Ok(value) => (ErrorCode::InvalidRequest, value["id"].clone()),
            Err(_) => (ErrorCode::ParseError, Value::Null),
        };
        // A `Response` cannot have the null id.
        let error = json!({ "code": code as i32, "message": cause.to_string() });
        let refusal = json!({ "jsonrpc": "2.0", "id": id, "error": error }).to_string();
        write!(self.output, "Content-Length: {}\r\n\r\n{refusal}", refusal.len())?;
        self.output.flush().map(|()| None)
    }

    fn content_length(&mut self) -> io::Result<u64> {
        let mut length = None;
        for line in (&mut self.input).lines() {
            match line?.split_once(':') {
                Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => {
                    length = value.trim().parse().ok();
                }
                Some(_) => {}
                None => {
                    let advice = "expected a `Content-Length` header: an editor starts this server";
                    return length.ok_or_else(|| io::Error::other(advice));
                }
            }
        }
        Err(io::ErrorKind::UnexpectedEof.into())
    }

    pub fn send(&mut self, message: impl Into<Message>) -> io::Result<()> {
        message.into().write(&mut self.output)
    }
}
