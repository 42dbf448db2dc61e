//! Times the FileCheck of a user's tests.

use super::Bench;
use super::programs::repeat;
use super::race::race;
use crate::Result;

const FUNCTION: &str = "
  func.func @f$n(%arg0: i32, %arg1: i32) -> i32 {
    %c$n_i32 = arith.constant $n : i32
    %last = arith.constant -1 : i32
    %0 = arith.addi %arg0, %c$n_i32 : i32
    %1 = arith.muli %0, %arg1 : i32
    %2 = arith.subi %1, %last : i32
    return %2 : i32
  }";

const CHECKS: &str = "
// CHECK-LABEL: func.func @f$n(
// CHECK-SAME:    %[[A:[a-z0-9]+]]: i32, %[[B:[a-z0-9]+]]: i32)
// CHECK-DAG:   %[[OWN:.+]] = arith.constant $n : i32
// CHECK-DAG:   %[[LAST:.+]] = arith.constant -1 : i32
// CHECK:       %[[SUM:.+]] = arith.addi %[[A]], %{{.*}} : i32
// CHECK-NEXT:  %[[PRODUCT:.+]] = arith.muli %[[SUM]], %[[B]]
// CHECK-NOT:   arith.addi
// CHECK:       return";

const FORBIDDEN: &str = "
// CHECK-NOT: %{{.*}} = arith.divsi
// CHECK-NOT: unrealized_conversion_cast";

pub fn checks(bench: &Bench) -> Result {
    for count in [1, 500, 5000] {
        bench.write("input.mlir", &repeat(FUNCTION, count))?;
        for (case, checks) in
            [("each line", &repeat(CHECKS, count)[..]), ("`CHECK-NOT`", FORBIDDEN)]
        {
            bench.write("checks.txt", checks)?;
            race(
                &format!("{case}, functions: {count}"),
                bench.ours("ods-bench-check", &["checks.txt", "input.mlir"]),
                bench.theirs("FileCheck", &["checks.txt", "--input-file", "input.mlir"]),
            )?;
        }
    }
    Ok(())
}
