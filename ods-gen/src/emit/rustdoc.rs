//! Turns summaries and descriptions into doc comments.
//!
//! Whatever the text, the result holds no doctest, no HTML and no link that rustdoc would try to
//! resolve, and its lists are indented as clippy wants them.

use std::borrow::Cow;

use crate::model::Docs;

/// The lines of the doc comment of an item, which opens with `title`.
pub fn lines(title: &str, docs: &Docs) -> Vec<String> {
    let mut lines = description(&docs.description);
    if !lines.is_empty() {
        lines.insert(0, String::new());
    }
    lines.insert(0, sentence(title, &docs.summary));
    lines
}

/// The lines of a description, as Markdown that is safe anywhere.
pub fn description(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let mut writer = Writer { lines: &mut lines, paragraph: String::new(), lists: Vec::new() };
    writer.description(&visible(text));
    while lines.last().is_some_and(String::is_empty) {
        lines.pop();
    }
    lines
}

/// One line that gives `title`, which is Markdown, and then `summary`, which is any text.
pub fn sentence(title: &str, summary: &str) -> String {
    match line(summary).trim_end_matches('.') {
        "" => format!("{title}."),
        summary => format!("{title}: {summary}."),
    }
}

/// Any text, as one line of Markdown.
pub fn line(text: &str) -> String {
    match is_plain(text, b' ') && text.trim_ascii().len() == text.len() {
        true => inline(text),
        false => inline(&visible(text).split_whitespace().collect::<Vec<_>>().join(" ")),
    }
}

/// Any text, as a code span.
pub fn code(text: &str) -> String {
    let text = visible(text).replace('\n', " ");
    match longest_run(&text) {
        0 if !text.trim().is_empty() => format!("`{text}`"),
        run => format!("{0} {text} {0}", "`".repeat(run + 1)),
    }
}

/// `text` without tabs and the characters that the compiler refuses in a comment.
fn visible(text: &str) -> Cow<'_, str> {
    let is_hidden = |c: char| {
        c.is_control() && c != '\n'
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if is_plain(text, b'\n') {
        return text.into();
    }
    text.replace('\t', "    ").replace(is_hidden, " ").into()
}

/// Whether `text` is printable ASCII, in lines if `separator` is a line feed, and else in words with
/// one space between them.
///
/// Most of a dialect's bytes pass through the loops here, and in a build script nothing is
/// optimized: patterns are then several times as fast as iterators.
fn is_plain(text: &str, separator: u8) -> bool {
    let mut rest = text.as_bytes();
    loop {
        rest = match rest {
            [b' ', b' ', ..] if separator == b' ' => return false,
            [b' '..=b'~', after @ ..] => after,
            [byte, after @ ..] if *byte == separator => after,
            _ => return rest.is_empty(),
        };
    }
}

/// The most backticks that stand together in `text`.
fn longest_run(text: &str) -> usize {
    let (mut rest, mut run, mut longest) = (text.as_bytes(), 0, 0);
    while let [byte, after @ ..] = rest {
        run = if *byte == b'`' { run + 1 } else { 0 };
        (rest, longest) = (after, if run > longest { run } else { longest });
    }
    longest
}

/// Where `text` has the first character that [`inline`] must look at.
fn first_special(text: &str) -> Option<usize> {
    let mut rest = text.as_bytes();
    loop {
        match rest {
            [b'`' | b'[' | b']' | b'<' | b'>' | b'\\' | 1, ..] | [b'h', b't', b't', b'p', ..] => {
                return Some(text.len() - rest.len());
            }
            [_, after @ ..] => rest = after,
            [] => return None,
        }
    }
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_ascii_start().len()
}

fn is_blank(line: &str) -> bool {
    line.trim_ascii().is_empty()
}

/// The run of backticks or tildes with which `line` opens a code block.
fn opening_fence(line: &str) -> Option<&str> {
    let mark = line.chars().next().filter(|c| matches!(c, '`' | '~'))?;
    let info = line.trim_start_matches(mark);
    let fence = &line[..line.len() - info.len()];
    (fence.len() >= 3 && !info.contains('`')).then_some(fence)
}

/// The marker and the text of a list item.
fn list_item(line: &str) -> Option<(&str, &str)> {
    let (marker, text) = line.split_once(' ')?;
    let is_number = |digits: &str| digits.len() < 10 && digits.bytes().all(|b| b.is_ascii_digit());
    let is_marker = matches!(marker, "-" | "*" | "+")
        || marker.len() > 1 && marker.strip_suffix(['.', ')']).is_some_and(is_number);
    is_marker.then(|| (marker, text.trim_start()))
}

fn is_heading(line: &str) -> bool {
    let text = line.trim_start_matches('#');
    text.starts_with(' ') && (1..=6).contains(&(line.len() - text.len()))
}

/// An open list item.
struct Item {
    /// The column of its marker in the description.
    column: usize,
    /// The column of its text in the doc comment.
    text_column: usize,
}

struct Writer<'a> {
    lines: &'a mut Vec<String>,
    /// The lines of the open paragraph, which are escaped together since a code span may cross them.
    paragraph: String,
    lists: Vec<Item>,
}

impl Writer<'_> {
    fn description(&mut self, text: &str) {
        let source: Vec<&str> = text.lines().map(str::trim_ascii_end).collect();
        // The first line follows `[{`, so its indentation says nothing.
        let indents = source.iter().skip(1).filter(|line| !is_blank(line));
        let margin = indents.map(|line| indent_of(line)).min().unwrap_or(0);
        let mut rest = source.as_slice();
        while let Some((line, after)) = rest.split_first() {
            let is_first = rest.len() == source.len();
            let column = if is_first { 0 } else { indent_of(line).saturating_sub(margin) };
            let code_column = self.lists.last().map_or(0, |item| item.column + 3) + 4;
            let text = line.trim_start();
            rest = if let Some(fence) = opening_fence(text) {
                let end = after.iter().position(|line| line.trim_start().starts_with(fence));
                self.code_block(&after[..end.unwrap_or(after.len())]);
                end.map_or(&[], |end| &after[end + 1..])
            } else if self.paragraph.is_empty() && column >= code_column && !text.is_empty() {
                let is_code =
                    |line: &&&str| is_blank(line) || indent_of(line) >= margin + code_column;
                let (block, after) = rest.split_at(rest.iter().take_while(is_code).count());
                self.code_block(block);
                after
            } else {
                self.prose(column, text);
                after
            };
        }
        self.end_paragraph();
    }

    fn prose(&mut self, column: usize, text: &str) {
        if text.is_empty() {
            self.end_block();
        } else if is_heading(text) {
            self.end_block();
            self.lists.clear();
            self.lines.extend([inline(text), String::new()]);
        } else if let Some((marker, text)) = list_item(text) {
            if self.lists.is_empty() {
                self.end_block();
            }
            self.end_paragraph();
            self.lists.retain(|item| item.column < column);
            let indent = self.text_column();
            let text_column = indent + marker.len() + 1;
            self.lists.push(Item { column, text_column });
            self.paragraph = format!("{:indent$}{marker} ", "");
            self.push_text(text);
        } else {
            if self.paragraph.is_empty() {
                self.lists.retain(|item| item.column < column);
            } else {
                self.paragraph.push('\n');
            }
            self.paragraph.push_str(&" ".repeat(self.text_column()));
            self.push_text(text);
        }
    }

    fn text_column(&self) -> usize {
        self.lists.last().map_or(0, |item| item.text_column)
    }

    /// Adds the text of a line, which must not open a block of its own.
    fn push_text(&mut self, text: &str) {
        let is_rule = text.chars().all(|c| matches!(c, '-' | '=' | '*' | '_' | '+' | ' '));
        if is_rule || opening_fence(text).is_some() || list_item(&format!("{text} ")).is_some() {
            let digits = text.len() - text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
            self.paragraph.extend([&text[..digits], ESCAPE, &text[digits..]]);
        } else {
            self.paragraph.push_str(text);
        }
    }

    fn end_paragraph(&mut self) {
        let paragraph = inline(&std::mem::take(&mut self.paragraph));
        self.lines.extend(paragraph.lines().map(str::to_owned));
    }

    fn end_block(&mut self) {
        self.end_paragraph();
        if self.lines.last().is_some_and(|line| !line.is_empty()) {
            self.lines.push(String::new());
        }
    }

    fn code_block(&mut self, block: &[&str]) {
        self.end_block();
        self.lists.clear();
        let Some(last) = block.iter().rposition(|line| !is_blank(line)) else {
            return;
        };
        let block = &block[..=last];
        let filled = || block.iter().filter(|line| !is_blank(line));
        let margin = filled().map(|line| indent_of(line)).min().unwrap_or(0);
        let longest = filled().map(|line| longest_run(line)).max().unwrap_or(0);
        let fence = "`".repeat(longest.max(2) + 1);
        self.lines.push(format!("{fence}text"));
        self.lines.extend(block.iter().map(|line| line.get(margin..).unwrap_or("").to_owned()));
        self.lines.extend([fence, String::new()]);
    }
}

/// Stands for a backslash that [`inline`] must keep. [`visible`] leaves none in the text.
const ESCAPE: &str = "\u{1}";

/// Escapes what would be HTML, a link to an item or a quotation, outside code spans and web links.
fn inline(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(at) = first_special(rest) {
        escaped.push_str(&rest[..at]);
        rest = &rest[at..];
        let length = if let Some(kept) = code_span(rest).or_else(|| web_link(rest)) {
            escaped.push_str(&kept.replace(ESCAPE, ""));
            kept.len()
        } else if let Some(address) = web_address(rest) {
            escaped.extend(["<", address, ">"]);
            address.len()
        } else {
            match &rest[..1] {
                "h" => escaped.push('h'),
                ESCAPE if rest[1..].starts_with('`') => {}
                ESCAPE => escaped.push('\\'),
                special => escaped.extend(["\\", special]),
            }
            1
        };
        rest = &rest[length..];
    }
    escaped + rest
}

/// The code span that `text` starts with. One of three backticks or more could open a block.
fn code_span(text: &str) -> Option<&str> {
    let run_at = |at: usize| text[at..].len() - text[at..].trim_start_matches('`').len();
    let width = Some(run_at(0)).filter(|width| (1..3).contains(width))?;
    let mut end = width;
    loop {
        end += text[end..].find('`')?;
        let run = run_at(end);
        end += run;
        if run == width {
            let span = &text[..end];
            let opens_block = |line: &str| line.trim_start().starts_with(['>', '<', '\u{1}']);
            return (!span.lines().any(opens_block)).then_some(span);
        }
    }
}

/// The `[text](address)` that `text` starts with.
fn web_link(text: &str) -> Option<&str> {
    let label = text.strip_prefix('[')?;
    let after = label[label.find(['[', ']', '<', '`', '\n', '\\'])?..].strip_prefix("](")?;
    let after = after[web_address(after)?.len()..].strip_prefix(')')?;
    Some(&text[..text.len() - after.len()])
}

fn web_address(text: &str) -> Option<&str> {
    if !text.starts_with("http://") && !text.starts_with("https://") {
        return None;
    }
    let end = text.find(|c: char| c.is_whitespace() || "<>()[]`\"\\".contains(c));
    Some(text[..end.unwrap_or(text.len())].trim_end_matches(['.', ',', ';']))
}
