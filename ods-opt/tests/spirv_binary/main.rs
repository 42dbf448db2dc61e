//! Tests of SPIR-V binaries. `UPDATE_EXPECT=1` rewrites the `.out` files in `cases`.

mod command_line;
mod control_flow;
mod declarations;
mod every_op;
mod malformed;

use std::fs;
use std::path::PathBuf;

use expect_test::expect_file;
use ods_defs::spirv::Opcode;
use ods_opt::spirv_binary::{deserialize, only_module, serialize};
use ods_runtime::prelude::*;
use ods_runtime::{driver::Streams, parse_source};

/// The modules in `cases` that have a binary.
const MODULES: [&str; 5] = ["control_flow", "graph", "kernel", "shader", "types"];

fn case(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/spirv_binary/cases", name].iter().collect()
}

fn case_text(name: &str) -> String {
    fs::read_to_string(case(&format!("{name}.mlir"))).unwrap()
}

fn new_ir() -> Ir {
    let mut context = Context::new();
    ods_opt::register_all(&mut context);
    Ir::new(context)
}

fn binary_of(text: &str) -> Result<Vec<u32>> {
    let mut ir = new_ir();
    let root = parse_source(&mut ir, "input.mlir", text)?;
    serialize(&ir, only_module(&ir, root)?)
}

fn text_of(binary: &[u32]) -> Result<String> {
    let mut ir = new_ir();
    Ok(deserialize(&mut ir, binary)?.display(&ir) + "\n")
}

/// The opcode and the operands of each instruction of a well-formed binary.
fn instructions(binary: &[u32]) -> Vec<(Opcode, &[u32])> {
    let (mut rest, mut all) = (&binary[5..], Vec::new());
    while let Some(first) = rest.first() {
        let words = rest.split_off(..(first >> 16) as usize).unwrap();
        all.push((Opcode::from_value(first & 0xFFFF).unwrap(), &words[1..]));
    }
    all
}

/// Writes binaries that the serializer would not.
struct Assembler {
    words: Vec<u32>,
}

impl Assembler {
    /// The start of a shader for SPIR-V 1.3, without entry points.
    fn new() -> Self {
        let mut assembler = Self { words: vec![0x0723_0203, 0x0001_0300, 0, 1, 0] };
        assembler.add(Opcode::Capability, &[1]);
        assembler.add(Opcode::MemoryModel, &[0, 1]);
        assembler
    }

    fn id(&mut self) -> u32 {
        self.words[3] += 1;
        self.words[3] - 1
    }

    fn add(&mut self, opcode: Opcode, operands: &[u32]) {
        self.words.push((operands.len() as u32 + 1) << 16 | opcode.value());
        self.words.extend(operands);
    }

    fn ty(&mut self, opcode: Opcode, operands: &[u32]) -> u32 {
        let id = self.id();
        self.add(opcode, &[&[id], operands].concat());
        id
    }

    fn value(&mut self, opcode: Opcode, ty: u32, operands: &[u32]) -> u32 {
        let id = self.id();
        self.add(opcode, &[&[ty, id], operands].concat());
        id
    }

    /// Adds a function without parameters that returns `value`.
    fn returning(&mut self, ty: u32, value: u32) {
        let signature = self.ty(Opcode::TypeFunction, &[ty]);
        self.value(Opcode::Function, ty, &[0, signature]);
        self.ty(Opcode::Label, &[]);
        self.add(Opcode::ReturnValue, &[value]);
        self.add(Opcode::FunctionEnd, &[]);
    }
}

#[test]
fn modules_read_back() {
    for name in MODULES {
        let text = text_of(&binary_of(&case_text(name)).unwrap()).unwrap();
        expect_file![case(&format!("{name}.out"))].assert_eq(&text);
        binary_of(&text).unwrap();
    }
}

#[test]
fn what_has_no_binary_form_is_refused_at_its_op() {
    let (text, mut stderr) = (case_text("refused"), Vec::new());
    let streams =
        Streams { stdin: &mut text.as_bytes(), stdout: &mut Vec::new(), stderr: &mut stderr };
    let flags =
        ["ods-translate", "--serialize-spirv", "--split-input-file", "--verify-diagnostics"];
    let succeeded = ods_opt::translator().run(flags, streams);
    assert!(succeeded, "{}", String::from_utf8_lossy(&stderr));
}
