//! Changes text token by token, so that much of it still reaches the later stages.

use std::collections::BTreeMap;

use fastrand::Rng;
use regex_lite::Regex;

const NUMBERS: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "7",
    "-1",
    "-2",
    "63",
    "64",
    "65",
    "255",
    "65536",
    "2147483647",
    "2147483648",
    "4294967296",
    "9223372036854775807",
    "-9223372036854775808",
    "18446744073709551616",
    "0x7FC00000",
    "1.0e999",
];
const ODDITIES: &[&str] =
    &["é", "\u{1F600}", "\0", "\r", "\t", "\u{FEFF}", "\\", "\"", "/*", "//", "[{", "}]", "?", "*"];

/// Splits texts into tokens, and knows which other tokens could stand for each.
pub struct Mutator {
    token: Regex,
    /// The seeds' tokens, by the token before them and their own first character's class.
    alike: BTreeMap<(String, char), Vec<String>>,
    lines: Vec<String>,
}

fn class(token: &str) -> char {
    match token.trim_start().chars().next() {
        Some('0'..='9') => '0',
        Some(first) if first.is_alphabetic() => 'a',
        Some(sigil @ ('%' | '^' | '@' | '#' | '!' | '$' | '"' | '`')) => sigil,
        _ => ',',
    }
}

impl Mutator {
    pub fn new<'a>(seeds: impl IntoIterator<Item = &'a str>) -> Self {
        let token = Regex::new(
            r#"\s*(?:[0-9]+|x\b|[%^@#!$]?[A-Za-z_][\w.]*|%\d+|"[\w.]*"|`[^`]*`|\S)|\s+"#,
        );
        let mut mutator = Self {
            token: token.expect("the pattern is valid"),
            alike: BTreeMap::new(),
            lines: Vec::new(),
        };
        for seed in seeds {
            for pair in mutator.tokens(seed).windows(2) {
                for before in [pair[0].trim(), ""] {
                    mutator
                        .alike
                        .entry((before.to_owned(), class(pair[1])))
                        .or_default()
                        .push(pair[1].to_owned());
                }
            }
            mutator.lines.extend(seed.split_inclusive('\n').map(str::to_owned));
        }
        mutator
    }

    fn tokens<'t>(&self, text: &'t str) -> Vec<&'t str> {
        self.token.find_iter(text).map(|token| token.as_str()).collect()
    }

    /// `text` with one to three changes.
    pub fn mutate(&self, text: &str, rng: &mut Rng) -> String {
        let mut tokens = self.tokens(text);
        for _ in 0..[1, 1, 2, 3][rng.usize(..4)] {
            if !tokens.is_empty() {
                self.change(&mut tokens, rng);
            }
        }
        tokens.concat()
    }

    fn change<'t>(&'t self, tokens: &mut Vec<&'t str>, rng: &mut Rng) {
        let at = rng.usize(..tokens.len());
        let span = at..tokens.len().min(at + rng.usize(1..6));
        let same_class = |rng: &mut Rng, wanted: char| {
            let places: Vec<usize> =
                (0..tokens.len()).filter(|&place| class(tokens[place]) == wanted).collect();
            rng.choice(places)
        };
        match rng.usize(..16) {
            0..=1 => _ = tokens.drain(span),
            2 => _ = tokens.splice(at..at, tokens[span].to_vec()),
            3 => tokens.insert(at, pick(ODDITIES, rng)),
            4 => tokens.insert(at, pick(&self.lines, rng)),
            5 => tokens.truncate(at),
            6..=8 => {
                let place = same_class(rng, '0').unwrap_or(at);
                tokens[place] = pick(NUMBERS, rng);
            }
            9..=10 => tokens[at] = tokens[same_class(rng, class(tokens[at])).unwrap_or(at)],
            choice => {
                let before = at
                    .checked_sub(1)
                    .filter(|_| choice > 11)
                    .map_or("", |before| tokens[before].trim());
                let Some(alike) = self.alike.get(&(before.to_owned(), class(tokens[at]))) else {
                    return;
                };
                let (old, new) = (tokens[at], pick(alike, rng));
                // Changing a type everywhere keeps the text consistent.
                let everywhere = choice > 13;
                for (place, token) in tokens.iter_mut().enumerate() {
                    if place == at || (everywhere && token.trim() == old.trim()) {
                        *token = new;
                    }
                }
            }
        }
    }
}

pub fn pick<'a>(texts: &'a [impl AsRef<str>], rng: &mut Rng) -> &'a str {
    texts[rng.usize(..texts.len())].as_ref()
}
