// RUN: --canonicalize=test-convergence=true
// DIFFERS: constants come in another order, and a difference that may wrap stays.

// Only equality survives a difference that wraps.
func.func @index(%x: index, %y: index) -> (index, i1, i1, i1, i1) {
  %zero = index.constant 0
  %two = index.constant 2
  %five = index.constant 5
  %a = index.add %x, %two
  %0 = index.add %five, %a
  %d = index.sub %x, %y
  %1 = index.cmp ne(%d, %zero)
  %2 = index.cmp slt(%d, %zero)
  %m = index.maxs %x, %five
  %3 = index.cmp sgt(%m, %two)
  %4 = index.cmp ugt(%m, %five)
  return %0, %1, %2, %3, %4 : index, i1, i1, i1, i1
}
