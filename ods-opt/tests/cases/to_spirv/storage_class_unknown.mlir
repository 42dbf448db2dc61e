// RUN: --map-memref-spirv-storage-class --verify-diagnostics

// expected-error @below {{failed to legalize memory space}}
func.func private @unknown(memref<4xf32, 2>)
