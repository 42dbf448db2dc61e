//! Chooses the name of each value before anything is printed.
//!
//! A region's values are named before those of the regions inside it. In custom form, sibling
//! regions reuse each other's names; in generic form, every number is used once.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::{Block, Ir, NameBlocks, Op, PrintOptions, Region, Value};

/// Where a name lies in the text that holds all names. Unnamed values have an empty span.
type Span = (u32, u32);

/// The text of each value's uses, such as `%3`, `%arg0` or `%sum#1`.
pub struct ValueNames {
    text: String,
    spans: Vec<Span>,
    /// The labels that ops chose for their blocks.
    labels: FxHashMap<Block, Span>,
}

impl ValueNames {
    /// Names the results of `root` and all values inside it.
    pub fn new(root: Op, ir: &Ir, generic: bool) -> Self {
        Self::with_options(root, ir, PrintOptions { generic, ..PrintOptions::default() })
    }

    pub(super) fn with_options(root: Op, ir: &Ir, options: PrintOptions) -> Self {
        let mut namer = Namer {
            ir,
            generic: options.generic,
            from_locations: options.names_from_locations,
            names: Self {
                text: String::new(),
                spans: vec![(0, 0); ir.value_count()],
                labels: FxHashMap::default(),
            },
            next: Counters::default(),
            words: HashTable::new(),
            open_regions: vec![0],
            word: String::new(),
        };
        namer.name_results(root);
        namer.name_regions(root);
        namer.names
    }

    /// The name of a value inside the root.
    #[inline]
    pub fn get(&self, value: Value) -> Option<&str> {
        let span = *self.spans.get(value.index())?;
        (span.1 != 0).then(|| self.slice(span))
    }

    /// The label of a block, such as `^exit`, unless it goes by its number.
    pub(super) fn label(&self, block: Block) -> Option<&str> {
        self.labels.get(&block).map(|&span| self.slice(span))
    }

    #[inline]
    fn slice(&self, (start, end): Span) -> &str {
        &self.text[start as usize..end as usize]
    }

    fn add_text(&mut self, write: impl FnOnce(&mut String)) -> Span {
        let start = self.text.len() as u32;
        write(&mut self.text);
        (start, self.text.len() as u32)
    }
}

#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    suffix: u32,
}

/// A name that is no plain number. It is taken while the region that last used it is open.
struct Word {
    span: Span,
    depth: u32,
    region: u32,
}

struct Namer<'a> {
    ir: &'a Ir,
    generic: bool,
    from_locations: bool,
    names: ValueNames,
    next: Counters,
    words: HashTable<Word>,
    /// The serial numbers of the region that is being named and of those around it.
    open_regions: Vec<u32>,
    /// The name that is being put together.
    word: String,
}

impl<'a> Namer<'a> {
    fn name_regions(&mut self, root: Op) {
        let ir = self.ir;
        let mut pending: Vec<_> =
            root.regions(ir).iter().map(|&region| (region, 1, self.next)).collect();
        let mut inner = Vec::new();
        let mut serial = 0;
        while let Some((region, depth, counters)) = pending.pop() {
            if !self.generic {
                self.next = counters;
            }
            serial += 1;
            self.open_regions.truncate(depth);
            self.open_regions.push(serial);
            self.name_region(region, &mut inner);
            // Only the generic form numbers later regions first; the other way is kinder to the cache.
            if !self.generic {
                inner.reverse();
            }
            pending.extend(inner.drain(..).map(|region| (region, depth + 1, self.next)));
        }
    }

    /// Names the values directly in `region`, and lists the regions of its ops in `inner`.
    fn name_region(&mut self, region: Region, inner: &mut Vec<Region>) {
        let ir = self.ir;
        if let Some(op) = region.parent_op(ir).filter(|_| !self.generic)
            && let Some(suggest) = op.info(ir).argument_names
        {
            suggest(op, ir, &mut |argument, name| {
                if argument.parent_region(ir) == Some(region) {
                    self.name(argument, name);
                }
            });
        }
        if let Some(op) = region.parent_op(ir).filter(|_| !self.generic)
            && let Some(suggest) = op.info(ir).block_names
        {
            self.name_blocks(region, op, suggest);
        }
        for (position, block) in region.blocks(ir).iter().enumerate() {
            for &argument in block.arguments(ir) {
                match self.names.get(argument) {
                    Some(_) => {}
                    None if position == 0 => self.name_entry_argument(argument),
                    None => self.name(argument, ""),
                }
            }
            for op in block.ops(ir) {
                self.name_results(op);
                inner.extend_from_slice(op.regions(ir));
            }
        }
    }

    /// Gives the blocks of `region` the labels that `op` suggests, with a suffix if one is taken.
    fn name_blocks(&mut self, region: Region, op: Op, suggest: NameBlocks) {
        let ir = self.ir;
        let mut taken: FxHashSet<String> =
            (0..region.blocks(ir).len()).map(|position| format!("^bb{position}")).collect();
        suggest(op, ir, &mut |block, name| {
            if name.is_empty() || block.parent_region(ir) != Some(region) {
                return;
            }
            let mut label = "^".to_owned();
            push_sanitized(&mut label, name);
            while !taken.insert(label.clone()) {
                label = format!("{label}_{}", block.position(ir));
            }
            let span = self.names.add_text(|text| text.push_str(&label));
            self.names.labels.insert(block, span);
        });
    }

    /// Each named result starts a group, which takes in the unnamed ones after it.
    fn name_results(&mut self, op: Op) {
        let results = op.results(self.ir);
        let Some(&first) = results.first() else {
            return;
        };
        if let Some(suggest) = op.info(self.ir).result_names.filter(|_| !self.generic) {
            suggest(op, self.ir, &mut |result, name| self.name(result, name));
        }
        if self.names.get(first).is_none() {
            self.name(first, "");
        }
        if results.len() > 1 {
            let groups: SmallVec<[&[Value]; 4]> =
                results.chunk_by(|_, &next| self.names.get(next).is_none()).collect();
            groups
                .into_iter()
                .filter(|group| group.len() > 1)
                .for_each(|group| self.name_group(group));
        }
    }

    fn name_group(&mut self, group: &[Value]) {
        let (start, end) = self.names.spans[group[0].index()];
        for (index, member) in group.iter().enumerate() {
            self.names.spans[member.index()] = self.names.add_text(|text| {
                text.extend_from_within(start as usize..end as usize);
                text.push('#');
                text.push_str(itoa::Buffer::new().format(index));
            });
        }
    }

    fn number(&mut self, value: Value) {
        self.names.spans[value.index()] = self.names.add_text(|text| {
            text.push('%');
            push_next(text, &mut self.next.value);
        });
    }

    fn name_entry_argument(&mut self, argument: Value) {
        self.word.clear();
        self.word.push_str("%arg");
        push_next(&mut self.word, &mut self.next.argument);
        match self.name_in_location(argument) {
            Some(name) => self.name(argument, name),
            None => self.give_word(argument),
        }
    }

    fn name_in_location(&self, value: Value) -> Option<&'a str> {
        let name = self.from_locations.then(|| value.location(self.ir).first_name(self.ir))??;
        Some(name.as_str(self.ir))
    }

    /// Names `value` after its location or else `suggested`, and numbers it if that is empty.
    fn name(&mut self, value: Value, suggested: &str) {
        let name = self.name_in_location(value).unwrap_or(suggested);
        if name.is_empty() {
            return self.number(value);
        }
        self.word.clear();
        self.word.push('%');
        push_sanitized(&mut self.word, name);
        self.give_word(value);
    }

    /// Names `value` with `self.word`, and a suffix if that is taken.
    fn give_word(&mut self, value: Value) {
        let stem = self.word.len();
        self.names.spans[value.index()] = loop {
            if let Some(span) = self.take_word() {
                break span;
            }
            self.word.truncate(stem);
            self.word.push('_');
            push_next(&mut self.word, &mut self.next.suffix);
        };
    }

    fn take_word(&mut self) -> Option<Span> {
        let Self { names, words, open_regions, word, .. } = self;
        // With no suggested names, nothing can clash.
        if self.generic && !self.from_locations {
            return Some(names.add_text(|text| text.push_str(word)));
        }
        let (depth, region) = (open_regions.len() as u32 - 1, open_regions[open_regions.len() - 1]);
        let hash = FxBuildHasher.hash_one(word.as_str());
        let Some(known) = words.find_mut(hash, |known| names.slice(known.span) == word) else {
            let span = names.add_text(|text| text.push_str(word));
            words.insert_unique(hash, Word { span, depth, region }, |known| {
                FxBuildHasher.hash_one(names.slice(known.span))
            });
            return Some(span);
        };
        if open_regions.get(known.depth as usize) == Some(&known.region) {
            return None;
        }
        (known.depth, known.region) = (depth, region);
        Some(known.span)
    }
}

fn push_next(text: &mut String, counter: &mut u32) {
    text.push_str(itoa::Buffer::new().format(*counter));
    *counter += 1;
}

/// Appends `name` so that it reads back as one name, and never as a number.
fn push_sanitized(text: &mut String, name: &str) {
    let start = text.len();
    for byte in name.bytes() {
        match byte {
            b' ' => text.push('_'),
            b'$' | b'.' | b'_' | b'-' => text.push(char::from(byte)),
            _ if byte.is_ascii_alphanumeric() => text.push(char::from(byte)),
            _ => text.push_str(&format!("{byte:X}")),
        }
    }
    if text.as_bytes()[start].is_ascii_digit() {
        text.insert(start, '_');
    }
}
