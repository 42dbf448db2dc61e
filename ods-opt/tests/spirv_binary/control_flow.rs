//! Random programs with phis, `break`, `continue` and `return`, as a shader compiler writes them,
//! compute the same after they were read and written again.

use std::collections::HashMap;

use fastrand::Rng;
use ods_defs::spirv::Opcode;

use crate::{Assembler, binary_of, instructions, text_of};

/// The values that reach a block, each with the label that it comes from.
type Incoming = Vec<[u32; 2]>;

/// Writes a function that computes one integer from its parameter.
struct Program {
    binary: Assembler,
    random: Rng,
    int: u32,
    bool: u32,
    /// The constants 0 to 7.
    numbers: Vec<u32>,
    label: u32,
    /// The value so far, unless the current block has ended.
    value: Option<u32>,
    incoming: HashMap<u32, Incoming>,
}

/// The labels for `break` and for `continue`.
type Exits = [Option<u32>; 2];

pub fn random_program(seed: u64) -> Vec<u32> {
    let mut binary = Assembler::new();
    let (int, bool) = (binary.ty(Opcode::TypeInt, &[32, 0]), binary.ty(Opcode::TypeBool, &[]));
    let numbers = (0..8).map(|number| binary.value(Opcode::Constant, int, &[number])).collect();
    let signature = binary.ty(Opcode::TypeFunction, &[int, int]);
    binary.value(Opcode::Function, int, &[0, signature]);
    let value = Some(binary.value(Opcode::FunctionParameter, int, &[]));
    let label = binary.ty(Opcode::Label, &[]);
    let (random, incoming) = (Rng::with_seed(seed), HashMap::new());
    let mut program = Program { binary, random, int, bool, numbers, label, value, incoming };
    program.statements(4, [None; 2]);
    program.give_value();
    program.binary.add(Opcode::FunctionEnd, &[]);
    program.binary.words
}

impl Program {
    fn compute(&mut self, opcode: Opcode, value: u32, number: usize) -> u32 {
        let ty = if matches!(opcode, Opcode::ULessThan) { self.bool } else { self.int };
        self.binary.value(opcode, ty, &[value, self.numbers[number]])
    }

    fn give_value(&mut self) {
        if let Some(value) = self.value.take() {
            self.binary.add(Opcode::ReturnValue, &[value]);
        }
    }

    fn reach(&mut self, target: u32, value: u32) {
        self.incoming.entry(target).or_default().push([value, self.label]);
    }

    fn branch(&mut self, target: u32) {
        if let Some(value) = self.value.take() {
            self.reach(target, value);
            self.binary.add(Opcode::Branch, &[target]);
        }
    }

    /// Starts a block. A value with one source needs no phi, and so leaves its construct directly.
    fn start(&mut self, label: u32) {
        self.binary.add(Opcode::Label, &[label]);
        self.label = label;
        self.value = Some(match &self.incoming.remove(&label).unwrap_or_default()[..] {
            [] => self.binary.value(Opcode::Undef, self.int, &[]),
            [[only, _]] => *only,
            all => self.binary.value(Opcode::Phi, self.int, all.as_flattened()),
        });
    }

    fn statements(&mut self, depth: u32, exits: Exits) {
        for _ in 0..self.random.u32(1..4) {
            let Some(value) = self.value else { return };
            let (factor, term) = (self.random.usize(1..4) * 2 + 1, self.random.usize(..8));
            let product = self.compute(Opcode::IMul, value, factor);
            let value = self.compute(Opcode::IAdd, product, term);
            self.value = Some(value);
            match self.random.u32(..4) {
                _ if depth == 0 => {}
                0 => self.repetition(value, depth - 1),
                kind => self.selection(value, kind == 1, depth - 1, exits),
            }
        }
        match (self.random.usize(..9), exits) {
            (0 | 1, [Some(target), _]) | (2 | 3, [_, Some(target)]) => self.branch(target),
            (4, _) => self.give_value(),
            _ => {}
        }
    }

    fn selection(&mut self, value: u32, is_switch: bool, depth: u32, mut exits: Exits) {
        let [first, second, merge] = [(); 3].map(|()| self.binary.id());
        let key = self.compute(Opcode::UMod, value, 3);
        let condition = self.compute(Opcode::ULessThan, key, 1);
        self.binary.add(Opcode::SelectionMerge, &[merge, 0]);
        self.reach(first, value);
        self.reach(second, value);
        if is_switch {
            self.binary.add(Opcode::Switch, &[key, merge, 0, first, 1, second]);
            self.reach(merge, value);
            exits[0] = Some(merge);
        } else {
            self.binary.add(Opcode::BranchConditional, &[condition, first, second]);
        }
        let after_first = if is_switch && self.random.bool() { second } else { merge };
        for (label, next) in [(first, after_first), (second, merge)] {
            self.start(label);
            self.statements(depth, exits);
            self.branch(next);
        }
        self.start(merge);
    }

    /// A loop that tests its counter at the end, in the second block of its continue construct.
    fn repetition(&mut self, first: u32, depth: u32) {
        let [header, body, next, latch, merge, later, counted] = [(); 7].map(|()| self.binary.id());
        let (before, zero) = (self.label, self.numbers[0]);
        self.binary.add(Opcode::Branch, &[header]);
        self.binary.add(Opcode::Label, &[header]);
        self.label = header;
        self.value = Some(self.binary.value(Opcode::Phi, self.int, &[first, before, later, latch]));
        let count = self.binary.value(Opcode::Phi, self.int, &[zero, before, counted, latch]);
        self.binary.add(Opcode::LoopMerge, &[merge, next, 0]);
        self.branch(body);
        self.start(body);
        self.statements(depth, [Some(merge), Some(next)]);
        self.branch(next);
        self.start(next);
        self.branch(latch);
        self.start(latch);
        self.binary.add(Opcode::IAdd, &[self.int, later, self.value.unwrap(), count]);
        self.binary.add(Opcode::IAdd, &[self.int, counted, count, self.numbers[1]]);
        let again = self.compute(Opcode::ULessThan, counted, 3);
        self.binary.add(Opcode::BranchConditional, &[again, header, merge]);
        self.reach(merge, later);
        self.start(merge);
    }
}

/// Runs the one function of a binary. `None` is an undefined value, which must not be computed with.
fn run(binary: &[u32], input: u32) -> u32 {
    let code = instructions(binary);
    let labelled =
        |label| code.iter().position(|&found| found == (Opcode::Label, &[label])).unwrap();
    let (mut values, mut before_phis) = (HashMap::new(), HashMap::new());
    let (mut position, mut label, mut previous) = (0, 0, 0);
    loop {
        let (opcode, words) = code[position];
        position += 1;
        let get = |index: usize| -> u32 { Option::unwrap(values[&words[index]]) };
        let result = match opcode {
            Opcode::Undef => None,
            Opcode::Constant => Some(words[2]),
            Opcode::ConstantTrue | Opcode::ConstantFalse => {
                Some((opcode == Opcode::ConstantTrue).into())
            }
            Opcode::FunctionParameter => Some(input),
            Opcode::IAdd => Some(get(2).wrapping_add(get(3))),
            Opcode::IMul => Some(get(2).wrapping_mul(get(3))),
            Opcode::UMod => Some(get(2) % get(3)),
            Opcode::ULessThan => Some((get(2) < get(3)).into()),
            Opcode::Phi => {
                before_phis[&words[2..].chunks(2).find(|pair| pair[1] == previous).unwrap()[0]]
            }
            Opcode::ReturnValue => return get(0),
            _ => {
                match opcode {
                    Opcode::Label => {
                        (previous, label, before_phis) = (label, words[0], values.clone())
                    }
                    Opcode::Branch => position = labelled(words[0]),
                    Opcode::BranchConditional => position = labelled(words[2 - get(0) as usize]),
                    Opcode::Switch => {
                        position = labelled(
                            words[2..]
                                .chunks(2)
                                .find(|case| case[0] == get(0))
                                .map_or(words[1], |case| case[1]),
                        )
                    }
                    _ => {}
                }
                continue;
            }
        };
        values.insert(words[1], result);
    }
}

#[test]
fn early_exits_keep_their_meaning() {
    let mut with_exits = 0;
    for seed in 0..30 {
        let original = random_program(seed);
        let text = text_of(&original).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        with_exits += usize::from(text.contains("spirv.Constant true"));
        let written = binary_of(&text).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        for input in 0..4 {
            assert_eq!(run(&written, input), run(&original, input), "seed {seed}, input {input}");
        }
    }
    assert!(with_exits >= 15, "only {with_exits} programs have early exits");
}
