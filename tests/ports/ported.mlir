module {
  %0:4 = "some.values"() : () -> (tensor<2xf32>, tensor<f32>, tensor<i1>, tensor<2x3xf32>)
  %c = stablehlo.constant dense<1> : tensor<i8>
  %cst = stablehlo.constant() <{value = dense<1> : tensor<i8>}> : () -> tensor<!quant.uniform<i8:f32, 5.000000e-01:-3>>
  stablehlo.custom_call {has_side_effect = false}
  %1 = stablehlo.maximum %0#0, %0#0 : tensor<2xf32>
  %2 = stablehlo.maximum %0#0, %0#0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<?xf32>
  %3 = stablehlo.complex %1, %1 : tensor<2xcomplex<f32>>
  %4 = stablehlo.select %0#2, %1, %1 : tensor<i1>, tensor<2xf32>
  %5 = stablehlo.tuple %1, %c : tuple<tensor<2xf32>, tensor<i8>>
  %6 = stablehlo.reduce_precision %1, format = e5m10 : (tensor<2xf32>) -> tensor<2xf32>
  %7 = stablehlo.dot_general %1, %1, contracting_dims = [0] x [0] : (tensor<2xf32>, tensor<2xf32>) -> tensor<f32>
  %8 = stablehlo.dot_general %1, %1, batching_dims = [0] x [0], contracting_dims = [] x [], precision = [DEFAULT, HIGH] : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %9 = stablehlo.convolution %1 [b, 0, ?, f]x[0, i, o]->[f, b, 0]{stride = [2], pad = [[0, -1]], reverse = [true]} : (tensor<2xf32>) -> tensor<2xf32>
  %10 = stablehlo.reduce(%1 init: %7) applies stablehlo.maximum across dimensions = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<f32>
  %11:2 = stablehlo.reduce(%1 init: %7), (%4 init: %10) across dimensions = [0] {note} : (tensor<2xf32>, tensor<2xf32>, tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
   reducer(%arg0: tensor<f32>, %arg2: tensor<f32>) (%arg1: tensor<f32>, %arg3: tensor<f32>)  {
    stablehlo.return %arg1, %arg2 : tensor<f32>, tensor<f32>
  }
  %12 = stablehlo.while(%iterArg = %1) : tensor<2xf32>
  cond {
    stablehlo.return %0#2 : tensor<i1>
  } do {
    stablehlo.return %iterArg : tensor<2xf32>
  }
  %13 = chlo.broadcast_add %1, %0#3 {broadcast_dimensions = array<i64: 0>} : (tensor<2xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  "some.attrs"() {a = #stablehlo.gather<offset_dims = [1], start_index_map = [0, 2], index_vector_dim = 1>, b = #stablehlo.result_accuracy<atol = 1.000000e+00, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>, c = #stablehlo.conv<[b, f]x[i, o]->[b, f]>} : () -> ()
  "some.types"() {a = !quant.uniform<u4<1:15>:f16:1, {1.000000e+00:2,5.000000e-01}>, b = !quant.uniform<i8:f32:{0:1, 1:2}, {{1.000000e+00, 2.000000e+00:1}, {3.000000e+00, 4.000000e+00}}>, c = !quant.any<i8>, d = !quant.calibrated<f32<-1.000000e+00:1.000000e+00>>} : () -> ()
  %int-3 = torch.constant.int -3
  %14 = torch.nothing : !torch.tuple<int, list<vtensor<[2,?],f32>>, tuple<>, tensor, tensor<*,si64>, vtensor<[],unk>>
  %15 = torch.scale %1, %int-3 : tensor<2xf32>, !torch.int -> !torch.vtensor
  torch.initialize.global_slots [
    @slot(%int-3 : !torch.int)
  ]
  llvm.mlir.global internal hidden thread_local unnamed_addr constant @number(1 : i8) : i8
  llvm.mlir.global external @text("abc")
  llvm.func @print(!llvm.ptr {llvm.noundef}, ...) -> i32
  llvm.func internal fastcc @main(%arg0: i32, %arg1: !llvm.ptr, %arg2: !llvm.struct<"pair", packed (i8, array<2 x struct<(ptr)>>)>) {
    %18 = llvm.call fastcc tail @print(%arg1) vararg(!llvm.func<i32 (ptr, ...)>) ["a"(%arg0 : i32), "b"()] : (!llvm.ptr {llvm.noundef}) -> i32
    llvm.call %arg1(%arg0) : !llvm.ptr, (i32) -> ()
    %19 = llvm.icmp "ult" %arg0, %18 : i32
    %20 = llvm.extractvalue %arg2[1, 1, 0] : !llvm.struct<"pair", packed (i8, array<2 x struct<(ptr)>>)>
    llvm.call %20() : !llvm.ptr, () -> ()
    llvm.getelementptr[1, %arg0] : i32
    llvm.switch %arg0 : i32 [
      -1: ^bb1(%arg0 : i32)
    ]
  ^bb1(%21: i32):  // pred: ^bb0
    llvm.switch %21 : i32 [
    ]
  }
  "some.attrs"() {a = !llvm.struct<"tree", (i8, array<0 x struct<"tree">>)>, b = #llvm.di_unit<language = DW_LANG_C>, c = #llvm.di_unit<language = DW_LANG_Rust, tag = DW_TAG_member>, e = #llvm.constant_range<i8, -1, 5>} : () -> ()
  tosa.variable @empty : tensor<2x?xf32>
  tosa.variable @full = dense<1> : tensor<2xi8>
  %16 = tosa.maximum %1, %1 {nan_mode = IGNORE} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %17 = tosa.while_loop (%arg0 = %1) : (tensor<2xf32>) -> tensor<2xf32> {
    tosa.cond_if %0#2 (%arg1 = %arg0) : tensor<i1> (tensor<2xf32>) -> () {
    ^bb0(%arg1: tensor<2xf32>):
      "some.end"() : () -> ()
    } else {
    ^bb0(%arg1: tensor<2xf32>):
      "some.end"() : () -> ()
    }
    "some.end"() : () -> ()
  } do {
  ^bb0(%arg0: tensor<2xf32>):
    "some.end"() : () -> ()
  }
}
