//! Matches directives against the input, in their order.

use std::ops::Range;

use super::Options;
use super::directive::{Directive, Fault, Kind};
use super::pattern::{Compiled, Pattern, Variables};

/// How many lines of the input a failure shows.
const SHOWN_LINES: usize = 8;

pub(super) fn check(directives: &[Directive], input: &str, options: &Options) -> Result<(), Fault> {
    let forbid = |text: &String| {
        let pattern =
            Pattern::parse(&options.normalized(text), 0).map_err(|problem| (0, problem))?;
        Ok(Directive {
            kind: Kind::Not,
            pattern,
            line: 0,
            text: format!("--implicit-check-not={text}"),
        })
    };
    let always: Vec<Directive> = options.forbidden.iter().map(forbid).collect::<Result<_, _>>()?;
    let variables = options.variables.clone();
    let mut matcher = Matcher {
        input,
        always: &always,
        variables,
        compiled: Compiled::default(),
        start: 0,
        end: 0,
        forbidden: Vec::new(),
    };
    // A label is found first, so that the directives before it cannot match after it.
    for section in directives.split_inclusive(|directive| directive.kind == Kind::Label) {
        matcher.end = input.len();
        if let Some(label) = section.last().filter(|last| last.kind == Kind::Label) {
            matcher.end = matcher.expect(label, matcher.start)?.end;
        }
        for group in section.chunk_by(|a, b| a.kind == Kind::Dag && b.kind == Kind::Dag) {
            matcher.match_group(group)?;
        }
        if options.scopes_variables && matcher.end < input.len() {
            matcher.variables.retain(|name, _| name.starts_with('$'));
        }
    }
    matcher.pass(input.len()..input.len())
}

struct Matcher<'a> {
    input: &'a str,
    always: &'a [Directive],
    variables: Variables,
    compiled: Compiled,
    /// The end of the last match, and of the section.
    start: usize,
    end: usize,
    /// What must not occur before the next match.
    forbidden: Vec<&'a Directive>,
}

impl<'a> Matcher<'a> {
    /// Matches one directive, or a run of `CHECK-DAG`s.
    fn match_group(&mut self, group: &'a [Directive]) -> Result<(), Fault> {
        let directive = &group[0];
        let found = match directive.kind {
            Kind::Not => {
                self.forbidden.push(directive);
                return Ok(());
            }
            Kind::Dag => self.match_in_any_order(group)?,
            Kind::Empty => {
                let rest = &self.input[self.start..self.end];
                let next = rest.find('\n').map(|end| end + 1);
                let next =
                    next.filter(|&next| rest[next..].starts_with('\n') || next == rest.len());
                let next =
                    next.ok_or_else(|| self.fault(directive, "finds no empty line", self.start))?;
                self.start + next..self.start + next
            }
            _ => self.expect(directive, self.start)?,
        };
        match (directive.kind, self.input[self.start..found.start].matches('\n').count()) {
            (Kind::Next, 0 | 2..) => {
                Err(self.fault(directive, "is not on the next line", self.start))
            }
            (Kind::Same, 1..) => Err(self.fault(directive, "is not on the same line", self.start)),
            _ => self.pass(found),
        }
    }

    /// Gives the part of the input that the matches span. No two overlap.
    fn match_in_any_order(&mut self, group: &[Directive]) -> Result<Range<usize>, Fault> {
        let mut taken: Vec<Range<usize>> = Vec::new();
        for directive in group {
            let mut found = self.expect(directive, self.start)?;
            while let Some(old) =
                taken.iter().find(|old| old.start < found.end && found.start < old.end)
            {
                found = self.expect(directive, old.end)?;
            }
            taken.push(found);
        }
        let span = taken.into_iter().reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        Ok(span.expect("a group is not empty"))
    }

    /// Moves past `found`, if nothing that is forbidden comes before it.
    fn pass(&mut self, found: Range<usize>) -> Result<(), Fault> {
        for directive in std::mem::take(&mut self.forbidden).into_iter().chain(self.always) {
            if let Some(place) = self.find(directive, self.start..found.start)? {
                return Err(self.fault(directive, "is found", place.start));
            }
        }
        self.start = found.end;
        Ok(())
    }

    fn expect(&mut self, directive: &Directive, start: usize) -> Result<Range<usize>, Fault> {
        let found = self.find(directive, start..self.end)?;
        found.ok_or_else(|| self.fault(directive, "is not found", self.start))
    }

    fn find(
        &mut self,
        directive: &Directive,
        within: Range<usize>,
    ) -> Result<Option<Range<usize>>, Fault> {
        let found =
            directive.pattern.find(self.input, within, &mut self.variables, &mut self.compiled);
        found.map_err(|problem| (directive.line, format!("`{}` {problem}", directive.text)))
    }

    /// The fault, with the input from the line of `place` on.
    fn fault(&self, directive: &Directive, problem: &str, place: usize) -> Fault {
        let passed = self.input[..place].matches('\n').count();
        let lines = (1..).zip(self.input.lines()).skip(passed).take(SHOWN_LINES);
        let shown: String = lines.map(|(number, line)| format!("\n{number:>5} | {line}")).collect();
        (directive.line, format!("`{}` {problem}{shown}", directive.text))
    }
}
