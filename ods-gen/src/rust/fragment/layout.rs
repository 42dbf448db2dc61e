//! Prints a fragment, breaking lines at the outermost brackets and operators that do not fit.

use super::stencil::{Brackets, Part};
use super::{Facts, Fragment, Separator, Shape};

/// The length of a line, as `prettyplease` has it.
pub const WIDTH: usize = 89;
/// One level of indentation.
pub const INDENT: &str = "    ";

/// What is no longer than this stays on the line of what it follows.
const SHORT: usize = 12;

pub(super) fn lines(fragment: &Fragment, depth: usize) -> String {
    let mut printer = Printer::new(fragment, depth);
    printer.fragment(fragment, 0);
    if !printer.text.is_empty() {
        printer.text.push('\n');
    }
    printer.text
}

pub(super) fn one_line(fragment: &Fragment) -> String {
    let mut printer = Printer { is_flat: true, has_lines: false, ..Printer::new(fragment, 0) };
    printer.fragment(fragment, 0);
    printer.text
}

/// What is due before the next text.
#[derive(Clone, Copy)]
enum Gap {
    None,
    Space,
    /// A block has just ended: a new line, unless the same statement goes on.
    AfterBlock {
        has_space: bool,
    },
    Line,
}

struct Printer {
    text: String,
    line_start: usize,
    depth: usize,
    gap: Gap,
    has_lines: bool,
    /// Whether what is being printed is known to fit.
    is_flat: bool,
    /// Whether the innermost brackets give each member a line.
    splits_commas: bool,
    /// Where the last comma in those brackets ends, if they have one.
    last_comma: Option<usize>,
}

/// What holds of `parts`, whose holes hold `arguments`.
fn measure(parts: &[Part], arguments: &[Fragment]) -> Facts {
    let mut facts = Facts::default();
    for part in parts {
        match part {
            Part::Text(text) | Part::Sequel(text) => facts.width += text.len(),
            Part::Space => facts.width += 1,
            Part::Comma => facts.width += 2,
            Part::Link => {}
            Part::LineEnd => facts.is_tall = true,
            Part::Hole(index) => facts.add(&arguments[*index].facts),
            Part::Group(brackets, _, inner) => {
                facts.add(&measure(inner, arguments));
                facts.width += if *brackets == Brackets::Block { "{  }".len() } else { "()".len() };
                facts.is_tall |= *brackets == Brackets::Body;
            }
        }
    }
    facts
}

/// How much of `parts` comes before a line can end, if `after` follows them.
fn lead(parts: &[Part], arguments: &[Fragment], after: usize) -> usize {
    let mut width = 0;
    for (index, part) in parts.iter().enumerate() {
        width += match part {
            Part::Text(text) | Part::Sequel(text) => text.len(),
            Part::Space => 1,
            Part::LineEnd | Part::Link => return width,
            Part::Comma | Part::Group(Brackets::Block | Brackets::Body, ..) => return width + 1,
            Part::Hole(hole)
                if matches!(arguments[*hole].shape.as_deref(), Some(Shape::Word(_))) =>
            {
                arguments[*hole].facts.width
            }
            Part::Hole(_) | Part::Group(..) => match measure(&parts[index..=index], arguments) {
                own if own.is_tall || own.width > SHORT => return width + 1,
                own => own.width,
            },
        };
    }
    width + after
}

fn is_block(fragment: &Fragment) -> bool {
    matches!(fragment.shape.as_deref(), Some(Shape::Filled([Part::Group(Brackets::Block, ..)], _)))
}

/// The width of the last of `parts`, if that is a closure or the only list: the brackets around
/// it can then stay as they are, and it breaks by itself.
fn overflowing(parts: &[Part], arguments: &[Fragment]) -> Option<usize> {
    let mut last = match parts {
        [Part::Group(Brackets::List, ..)] => return Some(measure(parts, arguments).width),
        [.., Part::Hole(index)] => &arguments[*index],
        _ => return None,
    };
    if let Shape::Joined(Separator::Comma, members) = last.shape.as_deref()? {
        last = members.last()?;
    }
    match last.shape.as_deref()? {
        Shape::Closure(_, body) => Some(body.facts.width),
        _ => None,
    }
}

impl Printer {
    fn new(fragment: &Fragment, depth: usize) -> Self {
        Self {
            text: String::with_capacity(2 * fragment.facts.width),
            line_start: 0,
            depth,
            gap: Gap::Line,
            has_lines: true,
            is_flat: false,
            splits_commas: false,
            last_comma: None,
        }
    }

    fn write(&mut self, text: &str, is_sequel: bool) {
        match self.gap {
            Gap::None => {}
            Gap::AfterBlock { has_space: false } if is_sequel => {}
            Gap::Space => self.text.push(' '),
            Gap::AfterBlock { .. } if is_sequel => self.text.push(' '),
            _ if !self.has_lines => self.text.push_str(if self.text.is_empty() { "" } else { " " }),
            Gap::Line | Gap::AfterBlock { .. } => {
                self.text.push_str(if self.text.is_empty() { "" } else { "\n" });
                self.line_start = self.text.len();
                for _ in 0..self.depth {
                    self.text.push_str(INDENT);
                }
            }
        }
        self.gap = Gap::None;
        self.text.push_str(text);
    }

    fn space(&mut self) {
        self.gap = match self.gap {
            Gap::None | Gap::Space => Gap::Space,
            Gap::AfterBlock { .. } => Gap::AfterBlock { has_space: true },
            Gap::Line => Gap::Line,
        };
    }

    fn comma(&mut self) {
        self.gap = Gap::None;
        self.text.push(',');
        self.last_comma = Some(self.text.len());
        self.gap = if self.splits_commas { Gap::Line } else { Gap::Space };
    }

    fn fits(&self, facts: &Facts, after: usize) -> bool {
        let column = match self.gap {
            Gap::None => self.text.len() - self.line_start,
            Gap::Space => self.text.len() - self.line_start + 1,
            Gap::Line | Gap::AfterBlock { .. } => self.depth * INDENT.len(),
        };
        !facts.is_tall && (column + facts.width + after <= WIDTH || facts.width <= SHORT)
    }

    /// Prints `fragment`, behind which `after` more columns are needed.
    fn fragment(&mut self, fragment: &Fragment, after: usize) {
        let Some(shape) = &fragment.shape else { return };
        let was_flat = self.is_flat;
        match &**shape {
            Shape::Word(text) => self.write(text, false),
            Shape::Line(text) => {
                self.write(text, false);
                self.gap = Gap::Line;
            }
            Shape::Filled(parts, arguments) => {
                self.is_flat = was_flat || self.fits(&fragment.facts, after);
                self.parts(parts, arguments, after);
            }
            Shape::Joined(separator, members) => {
                self.is_flat = was_flat || self.fits(&fragment.facts, after);
                self.joined(*separator, members, after);
            }
            Shape::Closure(head, body) => {
                self.is_flat = was_flat || self.fits(&fragment.facts, after);
                self.write(head, false);
                self.space();
                match self.is_flat || is_block(body) {
                    true => self.fragment(body, after),
                    false => {
                        let body = std::slice::from_ref(body);
                        self.group(Brackets::Block, &["{", "}"], &[Part::Hole(0)], body, after);
                    }
                }
            }
        }
        self.is_flat = was_flat;
    }

    fn joined(&mut self, separator: Separator, members: &[Fragment], after: usize) {
        let (last, depth) = (members.len() - 1, self.depth);
        for (index, member) in members.iter().enumerate() {
            match separator {
                _ if index == 0 => {}
                Separator::None => {}
                Separator::Comma => self.comma(),
                Separator::Operator(operator) => {
                    self.gap = if self.is_flat { Gap::Space } else { Gap::Line };
                    self.depth = depth + usize::from(!self.is_flat);
                    self.write(operator, true);
                }
            }
            self.fragment(member, if index == last { after } else { 1 });
        }
        self.depth = depth;
    }

    fn parts(&mut self, parts: &[Part], arguments: &[Fragment], after: usize) {
        let (mut rest, depth) = (parts, self.depth);
        while let [part, following @ ..] = rest {
            rest = following;
            let after = match part {
                Part::Hole(_) | Part::Group(..) if !self.is_flat => lead(rest, arguments, after),
                _ => after,
            };
            match part {
                Part::Text(text) => self.write(text, false),
                Part::Sequel(text) => self.write(text, true),
                Part::Space => self.space(),
                Part::Comma => self.comma(),
                Part::LineEnd => self.gap = Gap::Line,
                Part::Hole(index) => self.fragment(&arguments[*index], after),
                Part::Group(kind, ends, inner) => self.group(*kind, ends, inner, arguments, after),
                Part::Link if self.is_flat => {}
                Part::Link => {
                    let call = measure(rest, arguments);
                    let fits_below = (depth + 1) * INDENT.len() + call.width + after <= WIDTH;
                    if !call.is_tall && fits_below && !self.fits(&call, after) {
                        (self.gap, self.depth) = (Gap::Line, depth + 1);
                    }
                }
            }
        }
        self.depth = depth;
    }

    fn group(
        &mut self,
        brackets: Brackets,
        [open, close]: &[&str; 2],
        parts: &[Part],
        arguments: &[Fragment],
        after: usize,
    ) {
        let is_braced = matches!(brackets, Brackets::Block | Brackets::Body);
        let outer = (self.is_flat, self.splits_commas, self.last_comma.take());
        self.write(open, is_braced && self.gap_is_spaced());
        let is_broken = !self.is_flat
            && (is_braced || {
                let inside = measure(parts, arguments);
                self.is_flat = self.fits(&inside, after + 1);
                let starts_here =
                    |rest| self.fits(&Facts { width: inside.width - rest, ..inside }, 1);
                // A block among the arguments breaks by itself too.
                brackets == Brackets::List
                    && !self.is_flat
                    && !inside.is_tall
                    && !overflowing(parts, arguments).is_some_and(starts_here)
            });
        let start = self.text.len();
        self.splits_commas = is_broken;
        self.depth += usize::from(is_broken);
        let padding = if is_braced { Gap::Space } else { Gap::None };
        let padding = if is_broken { Gap::Line } else { padding };
        self.gap = padding;
        self.parts(parts, arguments, if is_broken { 1 } else { after + 1 });
        let has_base = parts.iter().any(|part| matches!(part, Part::Sequel("..")));
        let is_list = brackets == Brackets::List || self.last_comma.is_some() && !has_base;
        if is_broken && is_list && self.last_comma != Some(self.text.len()) {
            self.comma();
        }
        self.depth -= usize::from(is_broken);
        self.gap = if self.text.len() == start { Gap::None } else { padding };
        self.write(close, true);
        if is_braced {
            self.gap = Gap::AfterBlock { has_space: false };
        }
        (self.is_flat, self.splits_commas, self.last_comma) = outer;
    }

    /// Whether a stencil has put a space after the last block, as between `if`'s test and its `{`.
    fn gap_is_spaced(&self) -> bool {
        matches!(self.gap, Gap::AfterBlock { has_space: true })
    }
}
