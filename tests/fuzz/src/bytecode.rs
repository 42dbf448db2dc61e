//! The target of bytecode: what is accepted must print, and come back from bytecode as it was.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use ods_runtime::bytecode::{self, VERSION};
use ods_runtime::{Ir, Op, PrintOptions};

use crate::ir::{cases, new_ir, read};
use crate::{Target, Verdict, root};

/// Mutates the bytecode of the test modules. Most changes keep the size, and so the sections.
pub struct Bytecode {
    /// Those of the dialects' cases, and those with every feature of the format.
    seeds: [Vec<Vec<u8>>; 2],
}

impl Bytecode {
    pub fn new() -> Self {
        let write = |(index, text): (u64, &String)| {
            let (ir, root) = read(text).ok()?;
            let version = VERSION.min(index % (2 * VERSION));
            bytecode::write_version(&ir, root, version).ok().map(|file| file.to_vec())
        };
        let of_mlir = |version| {
            let path = root().join(format!("tests/bytecode/everything.{version}.mlirbc"));
            fs::read(path).expect("seeds are readable")
        };
        let own = (0..).zip(&cases("ods-opt/tests/cases")).filter_map(write).collect();
        Self { seeds: [own, (0..=VERSION).map(of_mlir).collect()] }
    }
}

fn change(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let [at, other] = [(); 2].map(|()| rng.usize(bytecode::MAGIC.len()..bytes.len()));
    let length = rng.usize(1..10).min(bytes.len() - at.max(other));
    match rng.usize(..20) {
        0..5 => bytes[at] = bytes[at].wrapping_add_signed(2 * rng.i8(-3..=3)),
        5..8 => bytes[at] ^= 1 << rng.u32(..8),
        8..11 => bytes[at] = rng.u8(..48) << 1 | 1,
        11..13 => bytes[at] = [0, 1, 0x80, 0xFE, 0xFF][rng.usize(..5)],
        13..15 => bytes.swap(at, other),
        15..17 => bytes.copy_within(other..other + length, at),
        17 => bytes[at..at + length].rotate_left(1),
        // A number of nine bytes, as large as can be.
        18 => {
            bytes[at..at + length].iter_mut().zip(0..).for_each(|(byte, n)| *byte = 0xFF * n.min(1))
        }
        _ => bytes.insert(at, rng.u8(..)),
    }
}

fn print(ir: &Ir, root: Op, generic: bool) -> String {
    let options = PrintOptions { generic, debug_info: generic, ..PrintOptions::default() };
    root.to_text(ir, PrintOptions { assume_verified: true, ..options })
}

impl Target for Bytecode {
    fn extension(&self) -> &'static str {
        "mlirbc"
    }

    fn mutant(&self, rng: &mut Rng) -> Vec<u8> {
        let seeds = &self.seeds[rng.usize(..2)];
        let mut bytes = seeds[rng.usize(..seeds.len())].clone();
        (0..rng.usize(1..4)).for_each(|_| change(&mut bytes, rng));
        bytes
    }

    fn check(&self, file: &Path) -> Result<Verdict, String> {
        let (bytes, mut ir) = (fs::read(file).map_err(|cause| cause.to_string())?, new_ir());
        let root = match bytecode::read(&mut ir, "input.mlirbc", bytes) {
            Ok(root) => root,
            Err(error) if error.location().is_some() => return Ok(Verdict::Refused),
            Err(error) => return Err(format!("an error has no place: {error}")),
        };
        print(&ir, root, false);
        let written =
            bytecode::write(&ir, root).map_err(|error| format!("not written: {error}"))?;
        let mut copy = new_ir();
        let again = bytecode::read(&mut copy, "input.mlirbc", written.to_vec())
            .map_err(|error| format!("what was written is refused\n{error}"))?;
        let (first, second) = (print(&ir, root, true), print(&copy, again, true));
        match first.lines().zip(second.lines()).find(|(first, second)| first != second) {
            Some((first, second)) => {
                Err(format!("bytecode reads back otherwise\n{first}\n{second}"))
            }
            None => Ok(Verdict::Accepted),
        }
    }
}
