//! Plays an editor to a language server, over the standard streams of its process.

#![allow(dead_code, reason = "the tests of each server, and the benchmark, use a part of it")]

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

/// A server that is silent for this long hangs.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Editor {
    server: Child,
    input: ChildStdin,
    messages: Receiver<Value>,
    /// Numbers both requests and versions.
    count: i32,
    /// The last `publishDiagnostics` of each URI.
    published: HashMap<String, Value>,
    /// How many of those have come in all.
    pub publications: usize,
    /// Whether an edit is sent as the whole new text, which is all that some servers take.
    pub sends_whole_text: bool,
}

/// An open file, with the text that the server should have.
pub struct Buffer {
    pub uri: String,
    pub text: String,
    version: i32,
}

impl Editor {
    /// Starts `command`, and says nothing to it yet.
    pub fn spawn(command: &mut Command) -> Self {
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, mut output) =
            (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || while read(&mut output).is_some_and(|it| sender.send(it).is_ok()) {});
        Self {
            server,
            input,
            messages,
            count: 0,
            published: HashMap::new(),
            publications: 0,
            sends_whole_text: false,
        }
    }

    pub fn start(command: &mut Command) -> Self {
        let mut editor = Self::spawn(command);
        let server = editor.result("initialize", json!({ "capabilities": {} }));
        editor.sends_whole_text = server["capabilities"]["textDocumentSync"]["change"] == 1;
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn write(&mut self, bytes: &str) {
        self.input.write_all(bytes.as_bytes()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.write(&notification(method, params));
    }

    pub fn receive(&mut self) -> Value {
        let message = self.messages.recv_timeout(PATIENCE).expect("the server answers");
        if message["method"] == "textDocument/publishDiagnostics" {
            let params = &message["params"];
            self.published.insert(params["uri"].as_str().unwrap().to_owned(), params.clone());
            self.publications += 1;
        }
        message
    }

    /// The whole response to a request.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.count += 1;
        let id = self.count;
        self.write(&framed(
            &json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }),
        ));
        std::iter::repeat_with(|| self.receive()).find(|message| message["id"] == id).unwrap()
    }

    #[track_caller]
    pub fn result(&mut self, method: &str, params: Value) -> Value {
        let response = self.request(method, params.clone());
        assert!(response["error"].is_null(), "{method} {params}: {response}");
        response["result"].clone()
    }

    pub fn open(&mut self, path: &Path, text: &str) -> Buffer {
        self.open_uri(&uri(path), text)
    }

    pub fn open_uri(&mut self, uri: &str, text: &str) -> Buffer {
        self.count += 1;
        let document = json!({ "uri": uri, "languageId": "", "version": self.count, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        Buffer { uri: uri.to_owned(), text: text.to_owned(), version: self.count }
    }

    pub fn close(&mut self, buffer: &Buffer) {
        self.notify("textDocument/didClose", json!({ "textDocument": { "uri": buffer.uri } }));
    }

    /// Puts `new` in place of the first `old`.
    pub fn replace(&mut self, buffer: &mut Buffer, old: &str, new: &str) {
        let start = buffer.offset(old);
        let message = self.change(buffer, start..start + old.len(), new);
        self.write(&message);
    }

    /// Changes `buffer`, and gives the message that tells the server.
    pub fn change(
        &mut self,
        buffer: &mut Buffer,
        bytes: std::ops::Range<usize>,
        new: &str,
    ) -> String {
        let range =
            json!({ "start": buffer.position(bytes.start), "end": buffer.position(bytes.end) });
        buffer.text.replace_range(bytes, new);
        self.count += 1;
        buffer.version = self.count;
        let document = json!({ "uri": buffer.uri, "version": buffer.version });
        let changes = match self.sends_whole_text {
            true => json!([{ "text": buffer.text }]),
            false => json!([{ "range": range, "text": new }]),
        };
        notification(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        )
    }

    /// Waits for the diagnostics of the buffer's present text.
    pub fn wait_for(&mut self, buffer: &Buffer) -> Vec<Value> {
        while self.published.get(&buffer.uri).is_none_or(|it| it["version"] != buffer.version) {
            self.receive();
        }
        self.published[&buffer.uri]["diagnostics"].as_array().unwrap().clone()
    }

    /// The diagnostics of any file, once the server has caught up.
    pub fn diagnostics_of(&mut self, uri: &str) -> Vec<Value> {
        self.result("textDocument/documentSymbol", json!({ "textDocument": { "uri": uri } }));
        self.published
            .get(uri)
            .map_or_else(Vec::new, |it| it["diagnostics"].as_array().unwrap().clone())
    }

    /// A line for each diagnostic: its severity, what it marks, and its message.
    pub fn diagnostics(&mut self, buffer: &Buffer) -> String {
        let line = |found: &Value| {
            let severity = ["error", "warning", "information", "hint"]
                [found["severity"].as_u64().unwrap() as usize - 1];
            format!(
                "{severity} {}: {}\n",
                buffer.quote(&found["range"]),
                found["message"].as_str().unwrap()
            )
        };
        self.diagnostics_of(&buffer.uri).iter().map(line).collect()
    }

    /// Asks about the place that `¦` marks in `context`, which is a piece of the buffer.
    #[track_caller]
    pub fn ask(&mut self, method: &str, buffer: &Buffer, context: &str) -> Value {
        let offset = buffer.offset(&context.replace('¦', "")) + context.find('¦').unwrap();
        self.ask_at(method, buffer, buffer.position(offset))
    }

    #[track_caller]
    pub fn ask_at(&mut self, method: &str, buffer: &Buffer, position: Value) -> Value {
        let params = json!({
            "textDocument": { "uri": buffer.uri },
            "position": position,
            "range": { "start": position, "end": position },
            "context": { "includeDeclaration": true, "triggerKind": 1, "diagnostics": [] },
        });
        self.result(&format!("textDocument/{method}"), params)
    }

    #[track_caller]
    pub fn hover(&mut self, buffer: &Buffer, context: &str) -> String {
        self.ask("hover", buffer, context)["contents"]["value"].as_str().unwrap_or("").to_owned()
    }

    /// The labels of the completions.
    #[track_caller]
    pub fn complete(&mut self, buffer: &Buffer, context: &str) -> Vec<String> {
        let items = self.ask("completion", buffer, context);
        items
            .as_array()
            .unwrap()
            .iter()
            .map(|item| item["label"].as_str().unwrap().into())
            .collect()
    }

    /// The place of the definition in the same buffer, as [`Buffer::quote`] gives it.
    #[track_caller]
    pub fn definition(&mut self, buffer: &Buffer, context: &str) -> String {
        let found = self.ask("definition", buffer, context);
        assert_eq!(found["uri"], buffer.uri, "{context}");
        buffer.quote(&found["range"])
    }

    /// The lines of the references in the same buffer, counted from 1.
    #[track_caller]
    pub fn references(&mut self, buffer: &Buffer, context: &str) -> Vec<u64> {
        let found = self.ask("references", buffer, context);
        let own = found.as_array().unwrap().iter().filter(|found| found["uri"] == buffer.uri);
        own.map(|found| found["range"]["start"]["line"].as_u64().unwrap() + 1).collect()
    }

    /// The names in the outline, each with its children in parentheses.
    pub fn outline(&mut self, buffer: &Buffer) -> String {
        fn names(entries: &Value) -> String {
            let name = |entry: &Value| match &entry["children"] {
                Value::Null => entry["name"].as_str().unwrap().to_owned(),
                children => format!("{}({})", entry["name"].as_str().unwrap(), names(children)),
            };
            entries.as_array().unwrap().iter().map(name).collect::<Vec<_>>().join(" ")
        }
        names(&self.ask_at("documentSymbol", buffer, buffer.position(0)))
    }

    /// Carries out the quick fix of the first diagnostic, and gives its title.
    #[track_caller]
    pub fn fix(&mut self, buffer: &mut Buffer) -> String {
        let found = self.wait_for(buffer);
        let actions = self.ask_at("codeAction", buffer, found[0]["range"]["start"].clone());
        assert!(actions[0].is_object(), "there is no fix for {}", found[0]);
        let edit = &actions[0]["edit"]["changes"][&buffer.uri][0];
        let bytes = buffer.bytes(&edit["range"]);
        let message = self.change(buffer, bytes, edit["newText"].as_str().unwrap());
        self.write(&message);
        actions[0]["title"].as_str().unwrap().to_owned()
    }

    /// Damages `buffer` for some `rounds`, with `pieces` that `|` separates, and each time asks all
    /// that can be asked at a few places. `below(n)` gives a random number under `n`.
    pub fn torment(
        &mut self,
        buffer: &mut Buffer,
        rounds: usize,
        pieces: &str,
        mut below: impl FnMut(usize) -> usize,
    ) {
        let (original, pieces) = (buffer.text.clone(), pieces.split('|').collect::<Vec<_>>());
        for round in 0..rounds {
            if round % 3 == 0 {
                let message = self.change(buffer, 0..buffer.text.len(), &original);
                self.write(&message);
            }
            let start = buffer.boundary(below(buffer.text.len() + 1));
            let piece = pieces[below(pieces.len())];
            let (end, new) = match below(5) {
                0 => (buffer.text.len(), piece),
                1 => (buffer.text.len(), ""),
                2 => (buffer.boundary(start + below(12)), ""),
                _ => (start, piece),
            };
            let message = self.change(buffer, start..end, new);
            self.write(&message);
            for found in self.wait_for(buffer) {
                assert!(
                    !found["message"].as_str().unwrap().contains("panicked"),
                    "{found}\n{}",
                    buffer.text
                );
                buffer.quote(&found["range"]);
            }
            let places =
                [start, start + new.len()].into_iter().chain((0..3).map(|_| below(original.len())));
            for position in
                places.map(|at| buffer.position(buffer.boundary(at))).collect::<Vec<_>>()
            {
                for method in ["hover", "definition", "references", "completion", "codeAction"] {
                    self.ask_at(method, buffer, position.clone());
                }
            }
            self.outline(buffer);
        }
    }

    /// Says `exit`, and gives the server's status.
    pub fn exit(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.status()
    }

    /// Closes the server's input, and gives its status.
    pub fn status(self) -> Option<i32> {
        let Self { mut server, input, .. } = self;
        drop(input);
        server.wait().unwrap().code()
    }

    pub fn shut_down(mut self) {
        self.result("shutdown", Value::Null);
        assert_eq!(self.exit(), Some(0));
    }
}

impl Buffer {
    #[track_caller]
    pub fn offset(&self, piece: &str) -> usize {
        self.text.find(piece).unwrap_or_else(|| panic!("the buffer lacks {piece:?}"))
    }

    fn boundary(&self, offset: usize) -> usize {
        (0..=offset).rfind(|&at| self.text.is_char_boundary(at)).unwrap()
    }

    pub fn position(&self, offset: usize) -> Value {
        let (line, before) = self.text[..offset].split('\n').enumerate().last().unwrap();
        json!({ "line": line, "character": before.encode_utf16().count() })
    }

    fn bytes(&self, range: &Value) -> std::ops::Range<usize> {
        let [start, end] = ["start", "end"].map(|end| {
            let [line, units] =
                ["line", "character"].map(|key| range[end][key].as_u64().unwrap() as usize);
            let start: usize = self.text.split_inclusive('\n').take(line).map(str::len).sum();
            let before: Vec<u16> = self.text[start..].encode_utf16().take(units).collect();
            let before = String::from_utf16(&before).unwrap();
            assert!(!before.contains('\n'), "{range} is past the end of its line");
            start + before.len()
        });
        start..end
    }

    /// The line of `range`, counted from 1, and its text.
    pub fn quote(&self, range: &Value) -> String {
        format!(
            "{}:{}",
            range["start"]["line"].as_u64().unwrap() + 1,
            &self.text[self.bytes(range)]
        )
    }
}

pub fn uri(path: &Path) -> String {
    let escaped = path.to_str().unwrap().replace('\\', "/").into_bytes().into_iter().map(|byte| {
        let is_plain = byte.is_ascii_alphanumeric() || b"/-._".contains(&byte);
        if is_plain { char::from(byte).to_string() } else { format!("%{byte:02X}") }
    });
    format!("file:///{}", escaped.collect::<String>().trim_start_matches('/'))
}

pub fn framed(body: &dyn ToString) -> String {
    let body = body.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

fn notification(method: &str, params: Value) -> String {
    framed(&json!({ "jsonrpc": "2.0", "method": method, "params": params }))
}

fn read(output: &mut BufReader<impl Read>) -> Option<Value> {
    let mut lines = output.lines().map_while(Result::ok);
    let length = lines.next()?.strip_prefix("Content-Length: ")?.parse().ok()?;
    lines.find(String::is_empty)?;
    let mut body = vec![0; length];
    output.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}
