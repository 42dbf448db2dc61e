// RUN: --kernel-expand-ops --cse
// DIFFERS: MLIR has no such pass.

func.func @k(%n: index, %byte: i8, %a: memref<2xi8>, %b: memref<2xi8>)
    attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [2, 1, 1]>} {
  %copy = bufferization.clone %a : memref<2xi8> to memref<2xi8>
  memref.alloca_scope {
    scf.for %i = %byte to %byte step %byte : i8 {
      memref.store %i, %copy[%n] : memref<2xi8>
    }
  }
  %sum = gpu.all_reduce add %byte {} : (i8) -> i8
  memref.store %sum, %b[%n] : memref<2xi8>
  return
}
