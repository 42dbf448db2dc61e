// RUN: --buffer-results-to-out-params=modify-public-functions

func.func @choose(%a: memref<?xf32>, %b: memref<?xf32>, %c: i1) -> memref<?xf32> {
  cf.cond_br %c, ^first, ^second
^first:
  return %a : memref<?xf32>
^second:
  return %b : memref<?xf32>
}
