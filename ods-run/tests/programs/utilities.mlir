// The functions that `mlir-runner` finds in its utility libraries.
func.func private @printI64(i64)
func.func private @printF32(f32)
func.func private @printComma()
func.func private @printNewline()
func.func private @printMemrefF32(tensor<*xf32>) attributes {llvm.emit_c_interface}
func.func private @printMemrefI32(memref<*xi32>) attributes {llvm.emit_c_interface}
func.func private @printMemrefShapeI32(memref<*xi32>) attributes {llvm.emit_c_interface}
func.func private @verifyMemRefI32(memref<*xi32>, memref<*xi32>) -> i64 attributes {llvm.emit_c_interface}
func.func private @rtclock() -> f64

memref.global "private" constant @cube : memref<2x2x3xi32> = dense<[[[1, 2, 3], [4, 5, 6]], [[7, 2, 9], [4, -11, 12]]]>

func.func @main() {
  %start = call @rtclock() : () -> f64
  %matrix = arith.constant dense<[[1.5, 2.0e10], [-0.25, 4.0]]> : tensor<2x2xf32>
  %any_matrix = tensor.cast %matrix : tensor<2x2xf32> to tensor<*xf32>
  call @printMemrefF32(%any_matrix) : (tensor<*xf32>) -> ()
  %scalar = arith.constant dense<7.0> : tensor<f32>
  %any_scalar = tensor.cast %scalar : tensor<f32> to tensor<*xf32>
  call @printMemrefF32(%any_scalar) : (tensor<*xf32>) -> ()

  %cube = memref.get_global @cube : memref<2x2x3xi32>
  %any_cube = memref.cast %cube : memref<2x2x3xi32> to memref<*xi32>
  call @printMemrefI32(%any_cube) : (memref<*xi32>) -> ()
  %front = memref.subview %cube[0, 0, 0] [1, 2, 2] [1, 1, 1] : memref<2x2x3xi32> to memref<2x2xi32, strided<[3, 1]>>
  %any_front = memref.cast %front : memref<2x2xi32, strided<[3, 1]>> to memref<*xi32>
  %back = memref.subview %cube[1, 0, 0] [1, 2, 2] [1, 1, 1] : memref<2x2x3xi32> to memref<2x2xi32, strided<[3, 1], offset: 6>>
  %any_back = memref.cast %back : memref<2x2xi32, strided<[3, 1], offset: 6>> to memref<*xi32>
  call @printMemrefShapeI32(%any_back) : (memref<*xi32>) -> ()

  %differences = call @verifyMemRefI32(%any_front, %any_back) : (memref<*xi32>, memref<*xi32>) -> i64
  call @printI64(%differences) : (i64) -> ()
  call @printComma() : () -> ()
  %third = arith.constant 0.33333334 : f32
  call @printF32(%third) : (f32) -> ()
  call @printNewline() : () -> ()
  %zero = arith.constant 0.0 : f64
  %is_late = arith.cmpf ogt, %start, %zero : f64
  vector.print %is_late : i1
  return
}
