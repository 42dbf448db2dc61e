// RUN:
func.func @constants() {
  %true = arith.constant true
  %c-3_i8 = arith.constant -3 : i8
  %c7 = arith.constant 7 : index
  %c170141183460469231731687303715884105727_i128 = arith.constant 170141183460469231731687303715884105727 : i128
  %cst = arith.constant 2.500000e+00 : bf16
  %cst_0 = arith.constant dense<[1, 2]> : tensor<2xi16>
  %cst_1 = arith.constant dense<0.000000e+00> : vector<[4]xf32>
  return
}
func.func @integers(%arg0: i32, %arg1: vector<3xindex>) {
  %0 = arith.addi %arg0, %arg0 : i32
  %1 = arith.subi %arg0, %arg0 : i32
  %2 = arith.muli %arg0, %arg0 : i32
  %3 = arith.divsi %arg0, %arg0 : i32
  %4 = arith.divui %arg0, %arg0 : i32
  %5 = arith.ceildivsi %arg0, %arg0 : i32
  %6 = arith.ceildivui %arg0, %arg0 : i32
  %7 = arith.floordivsi %arg0, %arg0 : i32
  %8 = arith.remsi %arg0, %arg0 : i32
  %9 = arith.remui %arg0, %arg0 : i32
  %10 = arith.andi %arg0, %arg0 : i32
  %11 = arith.ori %arg0, %arg0 : i32
  %12 = arith.xori %arg0, %arg0 : i32
  %13 = arith.shli %arg0, %arg0 : i32
  %14 = arith.shrsi %arg0, %arg0 : i32
  %15 = arith.shrui %arg0, %arg0 : i32
  %16 = arith.maxsi %arg0, %arg0 : i32
  %17 = arith.maxui %arg0, %arg0 : i32
  %18 = arith.minsi %arg0, %arg0 : i32
  %19 = arith.minui %arg0, %arg0 : i32
  %low, %high = arith.mulsi_extended %arg0, %arg0 : i32
  %low_0, %high_1 = arith.mului_extended %arg0, %arg0 : i32
  %20 = arith.addi %arg1, %arg1 overflow<nsw, nuw> : vector<3xindex>
  %21 = arith.shrui %arg0, %arg0 exact : i32
  %sum, %overflow = arith.addui_extended %arg0, %arg0 : i32, i1
  %22 = arith.cmpi uge, %arg1, %arg1 : vector<3xindex>
  return
}
func.func @floats(%arg0: f32, %arg1: tensor<?xf16>, %arg2: i1, %arg3: tensor<?xi1>) {
  %0 = arith.addf %arg0, %arg0 : f32
  %1 = arith.subf %arg0, %arg0 : f32
  %2 = arith.mulf %arg0, %arg0 : f32
  %3 = arith.divf %arg0, %arg0 : f32
  %4 = arith.remf %arg0, %arg0 : f32
  %5 = arith.maximumf %arg0, %arg0 : f32
  %6 = arith.minimumf %arg0, %arg0 : f32
  %7 = arith.maxnumf %arg0, %arg0 : f32
  %8 = arith.minnumf %arg0, %arg0 : f32
  %9 = arith.negf %arg1 fastmath<nnan,contract> : tensor<?xf16>
  %10 = arith.cmpf true, %arg1, %arg1 fastmath<fast> : tensor<?xf16>
  %11 = arith.select %arg2, %arg1, %arg1 : tensor<?xf16>
  %12 = arith.select %arg3, %arg1, %arg1 : tensor<?xi1>, tensor<?xf16>
  return
}
func.func @casts(%arg0: i32, %arg1: f32, %arg2: f8E8M0FNU, %arg3: memref<2xi64>) {
  %0 = arith.extsi %arg0 : i32 to i33
  %1 = arith.extui %arg0 : i32 to i64
  %2 = arith.trunci %arg0 overflow<nuw> : i32 to i1
  %3 = arith.extf %arg1 fastmath<none> : f32 to f64
  %4 = arith.truncf %arg1 toward_zero : f32 to f16
  %5 = arith.sitofp %arg0 : i32 to f16
  %6 = arith.uitofp %arg0 : i32 to f64
  %7 = arith.fptosi %arg1 : f32 to i8
  %8 = arith.fptoui %arg1 : f32 to i64
  %9 = arith.index_cast %arg3 : memref<2xi64> to memref<2xindex>
  %10 = arith.index_castui %arg0 : i32 to index
  %11 = arith.bitcast %arg0 : i32 to f32
  %12 = arith.scaling_extf %arg1, %arg2 : f32, f8E8M0FNU to f64
  %13 = arith.scaling_truncf %arg1, %arg2 upward : f32, f8E8M0FNU to f4E2M1FN
  return
}
