//! Finds the `CHECK` lines of a file.

use regex_lite::{Regex, escape};

use super::Options;
use super::pattern::Pattern;

/// A line of the file with the checks, and what is wrong there.
pub(super) type Fault = (usize, String);

/// Where a pattern must be, as seen from the last match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Later,
    Next,
    Same,
    Empty,
    Not,
    Dag,
    Label,
}

#[derive(Clone)]
pub(super) struct Directive {
    pub kind: Kind,
    pub pattern: Pattern,
    pub line: usize,
    /// From the prefix to the end of the line.
    pub text: String,
}

pub(super) fn parse(checks: &str, options: &Options) -> Result<Vec<Directive>, Fault> {
    let prefixes: Vec<String> = options.prefixes.iter().map(|prefix| escape(prefix)).collect();
    let suffixes = "NEXT|SAME|EMPTY|NOT|DAG|LABEL|COUNT-(?<count>[0-9]+)";
    let name = format!("(?<prefix>COM|RUN|{})(?:-(?<suffix>{suffixes}))?", prefixes.join("|"));
    let start = format!(r"(?:^|[^\w-])(?<whole>{name}(?<literal>\{{LITERAL\}})?:(?<pattern>.*))");
    let start = Regex::new(&start).expect("the prefixes are escaped");
    let (mut directives, mut unused) = (Vec::new(), options.prefixes.clone());
    for (line, text) in (1..).zip(checks.lines()) {
        let Some(found) =
            start.captures(text).filter(|found| !matches!(&found["prefix"], "COM" | "RUN"))
        else {
            continue;
        };
        unused.retain(|prefix| *prefix != found["prefix"]);
        let kind = match found.name("suffix").map(|suffix| suffix.as_str()) {
            Some("NEXT") => Kind::Next,
            Some("SAME") => Kind::Same,
            Some("EMPTY") => Kind::Empty,
            Some("NOT") => Kind::Not,
            Some("DAG") => Kind::Dag,
            Some("LABEL") => Kind::Label,
            _ => Kind::Later,
        };
        let fault = |problem: &str| (line, format!("`{}` {problem}", &found["whole"]));
        let is_exact = options.keeps_spaces && options.matches_full_lines;
        let source =
            options.normalized(if is_exact { &found["pattern"] } else { found["pattern"].trim() });
        if source.is_empty() != (kind == Kind::Empty) {
            return Err(fault(if source.is_empty() {
                "needs a pattern"
            } else {
                "takes no pattern"
            }));
        }
        let is_first =
            directives.iter().all(|own: &Directive| matches!(own.kind, Kind::Not | Kind::Dag));
        if matches!(kind, Kind::Next | Kind::Same | Kind::Empty) && is_first {
            return Err(fault("has no match before it"));
        }
        let mut pattern = match found.name("literal") {
            Some(_) => Pattern::literal(&source),
            None => Pattern::parse(&source, line).map_err(|problem| fault(&problem))?,
        };
        if options.matches_full_lines && kind != Kind::Not {
            pattern = pattern.on_full_line(options.keeps_spaces);
        }
        let count = found.name("count").map_or(Some(1), |count| count.as_str().parse::<u16>().ok());
        let count = count.filter(|&count| count > 0).ok_or_else(|| fault("has a bad count"))?;
        let directive = Directive { kind, pattern, line, text: found["whole"].to_owned() };
        directives.extend(std::iter::repeat_n(directive, count.into()));
    }
    match unused.first().filter(|_| !options.allows_unused_prefixes || directives.is_empty()) {
        Some(prefix) => Err((1, format!("no line has `{prefix}:`"))),
        None => Ok(directives),
    }
}
