//! The target of SPIR-V binaries: what is accepted must print as text that reads back.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use ods_opt::{kernel, spirv_binary};

use crate::ir::{cases, check_reads_back, new_ir, read};
use crate::{Target, Verdict};

const HEADER_WORDS: usize = 5;

/// Mutates the binaries of the test modules and kernels, by word and by instruction.
pub struct Binary {
    /// The header of each, and then its instructions.
    seeds: Vec<Vec<Vec<u32>>>,
}

impl Binary {
    pub fn new() -> Self {
        let binary_of = |text: &String| {
            let (mut ir, root) = read(text).ok()?;
            match spirv_binary::only_module(&ir, root) {
                Ok(module) => spirv_binary::serialize(&ir, module).ok(),
                Err(_) => kernel::compile(&mut ir, root).ok().map(|program| program.words),
            }
        };
        let texts = [cases("ods-opt/tests/spirv_binary"), cases("ods-opt/tests/kernels")].concat();
        Self { seeds: texts.iter().filter_map(binary_of).map(|words| split(&words)).collect() }
    }
}

fn split(mut words: &[u32]) -> Vec<Vec<u32>> {
    let (mut parts, mut length) = (Vec::new(), HEADER_WORDS);
    while let Some(part) = words.split_off(..length) {
        parts.push(part.to_vec());
        length = words.first().map_or(1, |first| (first >> 16) as usize);
    }
    parts
}

fn change(parts: &mut Vec<Vec<u32>>, rng: &mut Rng) {
    let (at, other) = (rng.usize(1..parts.len()), rng.usize(1..parts.len()));
    let (position, donor) = (rng.usize(..parts[at].len()), parts[other].clone());
    let word = &mut parts[at][position];
    match rng.usize(..12) {
        0 => _ = parts.remove(at),
        1 => parts.insert(at, donor),
        2 => parts.swap(at, other),
        3 => *word ^= 1 << rng.u32(..32),
        4 => *word = [0, 1, 0xFFFF, 1 << 31, u32::MAX][rng.usize(..5)],
        5 => *word = word.wrapping_add_signed(rng.i32(-3..=3)),
        6..=8 => *word = donor[position.min(donor.len() - 1)],
        choice => {
            let instruction = &mut parts[at];
            match choice {
                9 => instruction.truncate(position + 1),
                10 => instruction.push(donor[donor.len() - 1]),
                _ => instruction[0] = donor[0],
            }
            instruction[0] = (instruction.len() as u32) << 16 | instruction[0] & 0xFFFF;
        }
    }
}

impl Target for Binary {
    fn extension(&self) -> &'static str {
        "spv"
    }

    fn mutant(&self, rng: &mut Rng) -> Vec<u8> {
        let mut parts = self.seeds[rng.usize(..self.seeds.len())].clone();
        (0..rng.usize(1..4)).for_each(|_| change(&mut parts, rng));
        let mut bytes = spirv_binary::to_bytes(&parts.concat());
        if rng.usize(..20) == 0 {
            bytes.truncate(rng.usize(..bytes.len()));
        }
        bytes
    }

    fn check(&self, file: &Path) -> Result<Verdict, String> {
        let (bytes, mut ir) = (fs::read(file).map_err(|cause| cause.to_string())?, new_ir());
        let module = match spirv_binary::from_bytes(&bytes)
            .and_then(|words| spirv_binary::deserialize(&mut ir, &words))
        {
            Ok(module) => module,
            Err(error) if error.message().starts_with("word ") => return Ok(Verdict::Refused),
            Err(error) => return Err(format!("an error has no word offset: {}", error.message())),
        };
        _ = spirv_binary::serialize(&ir, module);
        let text = module.display(&ir);
        let (ir, root) = read(&text)
            .map_err(|error| format!("the text is refused: {}\n{text}", error.message()))?;
        check_reads_back(&ir, root).map(|()| Verdict::Accepted)
    }
}
