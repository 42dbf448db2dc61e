//! Lifts random control flow, which may enter a loop anywhere.

use std::fmt::Write;

use crate::assert_keeps;

/// A function that hashes its path through `count` steps, each of which spends fuel so that it ends.
/// The first step dominates all, and its values are used in the others.
fn random_function(name: u64, count: usize) -> String {
    let mut random = fastrand::Rng::with_seed(name);
    let mut text = format!(
        "func.func @f{name}(%seed: i32) -> i32 {{
           %zero = arith.constant 0 : i32  %one = arith.constant 1 : i32  %three = arith.constant 3 : i32
           %prime = arith.constant 1000003 : i32  %fuel = arith.constant 12 : i32
           cf.br ^b0(%seed, %fuel : i32, i32)\n"
    );
    for n in 0..count {
        let mut target = || match random.usize(..count + 1) {
            other if other < count => format!("^b{other}(%hash{n}, %left{n} : i32, i32)"),
            _ => format!("^end(%hash{n} : i32)"),
        };
        let targets = [target(), target(), target()];
        let branch = match random.usize(..4) {
            0 => format!("cf.br {}", targets[0]),
            1 => format!(
                "cf.switch %bits{n} : i32, [default: {}, 0: {}, 2: {}]",
                targets[0], targets[1], targets[2]
            ),
            _ => format!("cf.cond_br %is_odd{n}, {}, {}", targets[0], targets[1]),
        };
        _ = write!(
            text,
            "^b{n}(%old{n}: i32, %fuel{n}: i32):
               %scaled{n} = arith.muli %old{n}, %prime : i32
               %left{n} = arith.subi %fuel{n}, %one : i32
               %is_spent{n} = arith.cmpi eq, %left{n}, %zero : i32
               cf.cond_br %is_spent{n}, ^spent{n}, ^on{n}
             ^spent{n}:
               %last{n} = arith.xori %scaled{n}, %old{n} : i32
               return %last{n} : i32
             ^on{n}:
               %own{n} = arith.constant {n} : i32
               %mixed{n} = arith.addi %scaled{n}, %own{n} : i32
               %hash{n} = arith.xori %mixed{n}, %fuel0 : i32
               %high{n} = arith.shrui %hash{n}, %three : i32
               %bits{n} = arith.andi %high{n}, %three : i32
               %is_odd{n} = arith.trunci %high{n} : i32 to i1
               {branch}\n"
        );
    }
    text + "^end(%hash: i32):  %result = arith.subi %hash, %scaled0 : i32  return %result : i32 }\n"
}

#[test]
fn lifted_branches_take_the_same_path() {
    for seed in 0..80 {
        assert_keeps(
            &random_function(seed, 1 + seed as usize % 9),
            "lift-cf-to-scf",
            &["cf."],
            0.0,
        );
    }
}

#[test]
fn a_long_run_of_early_exits_stays_flat() {
    let exit = |n: usize| {
        format!(
            "^b{n}:  %c{n} = arith.constant {n} : i32  %is{n} = arith.cmpi eq, %x, %c{n} : i32
               cf.cond_br %is{n}, ^end(%c{n} : i32), ^b{}\n",
            n + 1
        )
    };
    let exits: String = (0..1_000).map(exit).collect();
    let text = format!(
        "func.func @f(%x: i32) -> i32 {{ cf.br ^b0 {exits} ^b1000: cf.br ^end(%x : i32) ^end(%r: i32): return %r : i32 }}"
    );
    assert_keeps(&text, "lift-cf-to-scf", &["cf."], 0.0);
}
