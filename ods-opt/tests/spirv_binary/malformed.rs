//! A binary that is cut off, damaged or made to be huge gets an error with the offset of a word.

use expect_test::expect;
use fastrand::Rng;
use ods_defs::spirv::Opcode;
use ods_opt::spirv_binary::{MAX_DEPTH, deserialize, from_bytes, serialize, to_bytes};
use ods_runtime::{parse_source, verify};

use crate::control_flow::random_program;
use crate::{Assembler, MODULES, binary_of, case_text, instructions, new_ir, text_of};

fn error_of(binary: &[u32]) -> String {
    text_of(binary).expect_err("the binary is refused").to_string()
}

/// Whether the binary is accepted. If so, its text is valid; if not, the error names a word in it.
fn is_accepted(binary: &[u32]) -> bool {
    let mut ir = new_ir();
    match deserialize(&mut ir, binary) {
        Ok(module) => {
            _ = serialize(&ir, module);
            let (text, mut ir) = (module.display(&ir), new_ir());
            let outcome = parse_source(&mut ir, "", &text).and_then(|root| verify(&ir, root));
            outcome.unwrap_or_else(|error| panic!("{error}\n{text}"));
            true
        }
        Err(error) => {
            let offset = error
                .message()
                .strip_prefix("word ")
                .and_then(|rest| rest.split_once(':')?.0.parse::<usize>().ok());
            assert!(offset.is_some_and(|offset| offset <= binary.len()), "{error}");
            false
        }
    }
}

/// Changes a word, or else drops, repeats or moves a whole instruction.
fn mutate(binary: &[u32], random: &mut Rng) -> Vec<u32> {
    let mut code: Vec<_> = instructions(binary)
        .into_iter()
        .map(|(opcode, operands)| (opcode, operands.to_vec()))
        .collect();
    for _ in 0..random.u32(1..4) {
        let (at, other) = (random.usize(..code.len()), random.usize(..code.len()));
        let donor = code[other].clone();
        let operands = &mut code[at].1;
        let index = random.usize(..operands.len().max(1));
        match (random.u32(..12), operands.get_mut(index)) {
            (0..=2, Some(word)) => *word = random.u32(..binary[3]),
            (3 | 4, Some(word)) => *word = word.wrapping_add(random.u32(..7)).wrapping_sub(3),
            (5, Some(word)) => *word = random.choice([0, 1 << 31, u32::MAX, 65536]).unwrap(),
            (6, _) => operands.truncate(index),
            (7, _) => operands.extend(donor.1),
            (8, _) => code[at].0 = donor.0,
            (9, _) => code.insert(at, donor),
            (10, _) => code.swap(at, other),
            _ => _ = code.remove(at),
        }
    }
    let mut assembler = Assembler { words: binary[..5].to_vec() };
    code.iter().for_each(|(opcode, operands)| assembler.add(*opcode, operands));
    if random.u32(..8) == 0 {
        let at = random.usize(..assembler.words.len());
        assembler.words[at] ^= 1 << random.u32(..32);
    }
    assembler.words
}

/// `MUTATIONS` asks for more than the usual number.
#[test]
fn damaged_binaries_never_panic() {
    let count = std::env::var("MUTATIONS").map_or(3000, |count| count.parse().unwrap());
    let mut corpus: Vec<_> =
        MODULES.iter().map(|name| binary_of(&case_text(name)).unwrap()).collect();
    corpus.extend(
        (0..).map(random_program).filter(|program| (150..900).contains(&program.len())).take(6),
    );
    let mut accepted = 0;
    for seed in 0..count {
        let binary = mutate(&corpus[seed as usize % corpus.len()], &mut Rng::with_seed(seed));
        let outcome = std::panic::catch_unwind(|| is_accepted(&binary));
        accepted += u64::from(outcome.unwrap_or_else(|_| panic!("seed {seed}")));
    }
    assert!((count / 100..count / 2).contains(&accepted), "{accepted} of {count} were accepted");
}

#[test]
fn a_binary_is_refused_wherever_it_is_cut() {
    let binary = binary_of(&case_text("shader")).unwrap();
    // What comes before the entry point is a module by itself.
    let entry = binary
        .iter()
        .position(|word| word & 0xFFFF == Opcode::EntryPoint.value() && word >> 16 > 3)
        .unwrap();
    for length in (0..binary.len()).filter(|&length| length != entry) {
        assert!(!is_accepted(&binary[..length]), "cut at {length}");
    }
    expect!["word 3: the binary is cut off inside its header"].assert_eq(&error_of(&binary[..3]));
    expect!["word 5: the binary is cut off: this instruction has 2 words, but only 1 are left"]
        .assert_eq(&error_of(&binary[..6]));
    expect!["word 2: the binary is cut off inside this word"]
        .assert_eq(from_bytes(&to_bytes(&binary)[..9]).unwrap_err().message());
}

#[test]
fn either_byte_order_is_read() {
    let binary = binary_of(&case_text("shader")).unwrap();
    let swapped: Vec<_> = binary.iter().map(|word| word.swap_bytes()).collect();
    assert_eq!(from_bytes(&to_bytes(&swapped)).unwrap(), binary);
    assert_eq!(from_bytes(&to_bytes(&binary)).unwrap(), binary);
}

#[test]
fn the_verifier_names_the_word_too() {
    let mut binary = Assembler::new();
    let (int, bool) = (binary.ty(Opcode::TypeInt, &[32, 0]), binary.ty(Opcode::TypeBool, &[]));
    let yes = binary.value(Opcode::ConstantTrue, bool, &[]);
    binary.returning(int, yes);
    let offset = binary.words.len() - 3;
    assert!(error_of(&binary.words).starts_with(&format!("word {offset}: 'spirv.ReturnValue' op")));
}

#[test]
fn huge_ids_and_counts_take_no_memory() {
    let mut binary = Assembler::new();
    binary.words[3] = u32::MAX - 20;
    let int = binary.ty(Opcode::TypeInt, &[32, 0]);
    let count = binary.value(Opcode::Constant, int, &[u32::MAX]);
    let members = binary.ty(Opcode::TypeStruct, &[int]);
    let [numbers, structs] =
        [int, members].map(|element| binary.ty(Opcode::TypeArray, &[element, count]));
    let zeros = binary.value(Opcode::ConstantNull, numbers, &[]);
    binary.returning(numbers, zeros);
    assert!(text_of(&binary.words).unwrap().contains("dense<0> : tensor<4294967295xi32>"));
    binary.value(Opcode::ConstantNull, structs, &[]);
    assert!(error_of(&binary.words).contains("too large"));
}

#[test]
fn types_are_limited_in_depth_and_size() {
    let nested = |levels, members| {
        let mut binary = Assembler::new();
        let bool = binary.ty(Opcode::TypeBool, &[]);
        let ty =
            (0..levels).fold(bool, |inner, _| binary.ty(Opcode::TypeStruct, &vec![inner; members]));
        let null = binary.value(Opcode::ConstantNull, ty, &[]);
        binary.returning(ty, null);
        binary.words
    };
    assert!(is_accepted(&nested(MAX_DEPTH, 1)));
    assert!(error_of(&nested(100_000, 1)).contains("at most 200 levels"));
    assert!(error_of(&nested(100, 2)).contains("too large"));
}

#[test]
fn structs_that_all_point_to_each_other_are_limited_in_size() {
    let mut binary = Assembler::new();
    let pointers = [(); 30].map(|()| binary.id());
    pointers.iter().for_each(|&pointer| binary.add(Opcode::TypeForwardPointer, &[pointer, 5349]));
    let structs = pointers.map(|_| binary.ty(Opcode::TypeStruct, &pointers));
    for (pointer, members) in pointers.into_iter().zip(structs) {
        binary.add(Opcode::TypePointer, &[pointer, 5349, members]);
    }
    assert!(error_of(&binary.words).contains("too large"));
}

#[test]
fn selections_are_limited_in_depth() {
    let nested = |levels| {
        let mut binary = Assembler::new();
        let (void, bool) = (binary.ty(Opcode::TypeVoid, &[]), binary.ty(Opcode::TypeBool, &[]));
        let (signature, yes) = (
            binary.ty(Opcode::TypeFunction, &[void]),
            binary.value(Opcode::ConstantTrue, bool, &[]),
        );
        binary.value(Opcode::Function, void, &[0, signature]);
        binary.ty(Opcode::Label, &[]);
        let merges: Vec<_> = (0..levels).map(|_| binary.id()).collect();
        for &merge in &merges {
            let inside = binary.id();
            binary.add(Opcode::SelectionMerge, &[merge, 0]);
            binary.add(Opcode::BranchConditional, &[yes, inside, merge]);
            binary.add(Opcode::Label, &[inside]);
        }
        for &merge in merges.iter().rev() {
            binary.add(Opcode::Branch, &[merge]);
            binary.add(Opcode::Label, &[merge]);
        }
        binary.add(Opcode::Return, &[]);
        binary.add(Opcode::FunctionEnd, &[]);
        binary.words
    };
    assert!(is_accepted(&nested(MAX_DEPTH)));
    assert!(error_of(&nested(10_000)).contains("at most 200 levels"));
}
