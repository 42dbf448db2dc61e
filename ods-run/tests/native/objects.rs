//! Object files link to C and run: on this machine, and for `cargo xtask conformance` on an emulated one.

use std::fs;
use std::process::Command;

use crate::{Outcome, outcome_of, random, run};

struct Machine {
    flag: &'static str,
    compiler: &'static [&'static str],
    /// What starts a program.
    starter: &'static str,
}

const HOST: Machine = Machine { flag: "--to-object", compiler: &["cc"], starter: "env" };
const AARCH64: Machine = Machine {
    flag: "--to-object=aarch64-unknown-linux-gnu",
    compiler: &["aarch64-linux-gnu-gcc", "-static"],
    starter: "qemu-aarch64",
};

impl Machine {
    /// Links the two programs, and runs them.
    fn run(&self, mlir: &str, c: &str) -> Outcome {
        let folder = tempfile::tempdir().unwrap();
        let [object, source, program] =
            ["a.o", "main.c", "main"].map(|name| folder.path().join(name));
        let compiled = run(mlir, &[self.flag, "-o", object.to_str().unwrap()]);
        if compiled.0 != Some(0) {
            return compiled;
        }
        fs::write(&source, c).unwrap();
        let mut compiler = Command::new(self.compiler[0]);
        compiler
            .args(&self.compiler[1..])
            .args([&source, &object])
            .args(["-lm", "-o"])
            .arg(&program);
        let (status, _, errors) = outcome_of(&mut compiler);
        assert_eq!(status, Some(0), "{errors}");
        outcome_of(Command::new(self.starter).arg(program))
    }

    fn keeps_the_conventions_of_c(&self) {
        let (status, printed, errors) = self.run(MLIR, C);
        assert_eq!(printed, "40 1\n-3 2 1 1\n2 3 1 3 6\n45.5\n", "{errors}");
        assert!(
            status == Some(1) && errors.contains("'memref.load' op is out of bounds"),
            "{errors}"
        );
    }

    fn runs_random_programs(&self, count: u64) {
        for generator in random::GENERATORS {
            random::compare(generator, count, |text, _| self.run(text, include_str!("runner.c")));
        }
    }
}

const MLIR: &str = "
  func.func private @abs(i32) -> i32
  func.func private @widen(i8, i16, i1, i1) attributes {llvm.emit_c_interface}
  func.func private @show(memref<*xi32>) attributes {llvm.emit_c_interface}
  memref.global constant @table : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
  func.func @at(%m: memref<?xi32>, %i: index) -> (i32, index) {
    %x = memref.load %m[%i] : memref<?xi32>
    %y = call @abs(%x) : (i32) -> i32
    return %y, %i : i32, index
  }
  func.func @call_back(%wide: i32) {
    %byte = arith.trunci %wide : i32 to i8
    %half = arith.constant 2 : i16
    %true = arith.constant true
    %is_same = arith.cmpi eq, %wide, %wide : i32
    call @widen(%byte, %half, %true, %is_same) : (i8, i16, i1, i1) -> ()
    %table = memref.get_global @table : memref<2x3xi32>
    %unranked = memref.cast %table : memref<2x3xi32> to memref<*xi32>
    call @show(%unranked) : (memref<*xi32>) -> ()
    return
  }
  func.func @last(%0: i64, %1: i64, %2: i64, %3: i64, %4: i64, %5: i64, %6: i64, %7: i64, %x: f32, %n: i16) -> f32 {
    %y = arith.sitofp %n : i16 to f32
    %sum = arith.addf %x, %y : f32
    return %sum : f32
  }";

const C: &str = r#"
  #include <stdio.h>
  struct memref { int *allocated, *data; long offset, size, stride; };
  struct matrix { int *allocated, *data; long offset, sizes[2], strides[2]; };
  struct unranked { long rank; struct matrix *ranked; };
  struct pair { int x; long i; };
  void _mlir_ciface_at(struct pair *, struct memref *, long);
  void _mlir_ciface_call_back(int);
  float _mlir_ciface_last(long, long, long, long, long, long, long, long, float, short);
  void _mlir_ciface_widen(signed char a, short b, _Bool c, _Bool d) { printf("%d %d %d %d\n", a, b, c, d); }
  void _mlir_ciface_show(struct unranked *m) {
    struct matrix *r = m->ranked;
    printf("%ld %ld %ld %ld %d\n", m->rank, r->sizes[1], r->strides[1], r->strides[0], r->data[5]);
  }
  int main(void) {
    int numbers[] = {1, 2, 3, -40};
    struct memref end = {numbers, numbers + 2, 0, 2, 1};
    struct pair result;
    _mlir_ciface_at(&result, &end, 1);
    printf("%d %ld\n", result.x, result.i);
    _mlir_ciface_call_back(0x12FD);
    printf("%g\n", _mlir_ciface_last(0, 1, 2, 3, 4, 5, 6, 7, 50.5, -5));
    _mlir_ciface_at(&result, &end, 2);
  }"#;

#[test]
fn on_this_machine() {
    HOST.keeps_the_conventions_of_c();
    HOST.runs_random_programs(random::count(2));
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(run(MLIR, &[AARCH64.flag, "-o", file.path().to_str().unwrap()]).0, Some(0));
}

#[test]
#[ignore = "needs a cross compiler and an emulator"]
fn on_aarch64() {
    AARCH64.keeps_the_conventions_of_c();
    AARCH64.runs_random_programs(random::count(25));
}
