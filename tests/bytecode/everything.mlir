// Each `everything.N.mlirbc` is what `mlir-opt` 22.1 writes for this file, in this folder:
//   mlir-opt --allow-unregistered-dialect --emit-bytecode --emit-bytecode-version=N everything.mlir

module @everything attributes {some.flag} {
  "some.scalars"() : () -> (i0, i1, si7, ui64, i4096, index, none, bf16, f16, tf32, f32, f64, f80, f128, f8E5M2, f4E2M1FN)
  "some.compounds"() : () -> (complex<f16>, tuple<>, tuple<i1, tuple<f32>>, (i8, f32) -> (), () -> index, !some.type<"é", 3>)
  "some.shapes"() : () -> (vector<f32>, vector<2x3xi8>, vector<2x[4]xf16>, tensor<f32>, tensor<?x0x9000000000xi1>, tensor<4xf32, "code">, tensor<*xi8>)
  "some.memrefs"() : () -> (memref<f32>, memref<?x4xi8>, memref<4xi8, 3>, memref<4x?xi8, strided<[?, 2], offset: 7>, "near">,
                            memref<2x2xf32, affine_map<(d0, d1) -> (d1, d0)>>, memref<*xf32>, memref<*xf32, 1>)
  "some.numbers"() {
    bits = [true, false, 0 : i0, -1 : si1, -3 : i3, 255 : ui8, -128 : i8, -1 : i9, -2147483648 : i32, 4294967295 : ui32],
    longs = [-9223372036854775808, 9223372036854775807, -1 : index, 18446744073709551615 : ui64, 72057594037927936],
    wide = [0 : i65, -1 : i65, 9223372036854775808 : i128, -170141183460469231731687303715884105728 : i128, 5 : i4096],
    floats = [-0.0 : f16, 1.5 : bf16, -2.5 : tf32, 0x7FC00001 : f32, -1.0e300, -3.25 : f80, 0.0 : f128, -1.0e40 : f128, -6.0 : f4E2M1FN, 2.0 : f8E5M2]
  } : () -> ()
  "some.names"() {
    strings = ["", "plain", "\00\FF", "typed" : i8], symbols = [@one, @"a b"::@two::@three],
    others = [unit, [], {}, {z = i1, "a key" = [{}]}, #some.attr<[1]>, #some.typed : f32],
    affine = [affine_map<(d0)[s0] -> (d0 floordiv 2 + s0)>, affine_set<(d0) : (d0 - 1 >= 0)>, strided<[1]>],
    distinct = [distinct[0]<>, distinct[1]<>, distinct[0]<>, distinct[2]<[distinct[1]<>]>]
  } : () -> ()
  "some.elements"() {
    arrays = [array<i1: true, false>, array<i8>, array<i16: -2>, array<i24: 70000>, array<i64: 1, 2>, array<f16: 0.5>, array<f64: -0.0>],
    bits = [dense<true> : tensor<1xi1>, dense<true> : vector<20xi1>, dense<false> : tensor<3xi1>, dense<> : tensor<0xi1>,
            dense<[true, false, true]> : tensor<3xi1>, dense<[[1, 1, 1], [1, 1, 1], [1, 1, 0]]> : tensor<3x3xi1>],
    numbers = [dense<7> : tensor<1000x1000xi64>, dense<[-1, 2]> : tensor<2xi3>, dense<[1, -1]> : vector<2xindex>, dense<[1.0, 2.0]> : tensor<2xf80>,
               dense<[1.0, 2.0]> : tensor<2xtf32>, dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i16>>, dense<[1, 2]> : memref<2xi8>],
    strings = [dense<"same"> : tensor<9x!some.string>, dense<["a", "\00"]> : tensor<2x!some.string>],
    sparse = [sparse<[[0, 1], [2, 0]], [1.5, 2.5]> : tensor<3x2xf32>, sparse<> : tensor<2xi8>, sparse<[[1]], ["x"]> : tensor<2x!some.string>],
    resources = [dense_resource<weights> : tensor<3xi8>, dense_resource<"the bias"> : tensor<1xi64>, dense_resource<left_out> : tensor<2xi8>,
                 dense_resource<weights> : vector<3xi8>]
  } : () -> ()
  "some.locations"() ({
  ^entry(%a: i1 loc(unknown), %b: i1 loc("argument")):
    "some.op"() : () -> () loc(unknown)
    "some.op"() : () -> () loc("a.py":4000000000:2)
    "some.op"() : () -> () loc("a.py":3)
    "some.op"() : () -> () loc("a.py":1:2 to :9)
    "some.op"() : () -> () loc("a.py":1:2 to 3:4)
    "some.op"() : () -> () loc(callsite("inner"("a.py":1:1) at callsite("middle" at "b.py":2:2)))
    "some.op"() : () -> () loc(fused["a.py":1:1, "b"])
    "nameless"() {place = loc("c.py":5:6)} : () -> () loc(fused<{why = 1}>["a.py":1:1])
  }, {}) : () -> ()
  "some.graph"() ({
    %0 = "some.op"(%1#1, %0, %1#1) : (i8, i1, i8) -> i1
    "some.op"() ({ "some.op"(%1#1, %1#0) : (i8, i8) -> () }, { %own = "some.op"(%own, %0) : (i1, i1) -> i1 }) : () -> ()
    %1:2 = "some.op"(%0) : (i1) -> (i8, i8)
  }) : () -> ()

  func.func private @declared(i32 {some.argument}) -> i32
  func.func @branches(%flag: i1, %x: i32) -> i32 {
    cf.cond_br %flag, ^last(%x : i32), ^defines
  ^uses:
    %twice = arith.addi %y, %y overflow<nsw> : i32
    cf.br ^last(%twice : i32)
  ^defines:
    %y = func.call @declared(%x) : (i32) -> i32
    cf.br ^uses
  ^last(%z: i32):
    return %z : i32
  }
  func.func @groups(%n: index, %source: tensor<8x8xf32>) {
    %none = memref.alloc() {alignment = 64} : memref<4xf32>
    %one = memref.alloc(%n, %n) : memref<?x?xf32>
    %slice = tensor.extract_slice %source[0, 0] [2, %n] [1, 1] : tensor<8x8xf32> to tensor<2x?xf32>
    return
  }
  // An op's own operands are linked after those of the ops inside it.
  func.func @orders(%few: index, %most: index) {
    "some.op"(%few, %few, %few, %few, %few, %few, %few) : (index, index, index, index, index, index, index) -> ()
    "some.op"(%few, %most) ({ "some.op"(%few, %most, %few, %most) : (index, index, index, index) -> () }) : (index, index) -> ()
    %result = "some.op"() : () -> index
    "some.op"(%result) ({ "some.op"(%result, %result) : (index, index) -> () }) : (index) -> ()
    return
  }
}

{-#
  dialect_resources: {
    builtin: {
      weights: "0x01000000010203",
      "the bias": "0x100000000807060504030201"
    }
  },
  external_resources: {
    mlir_reproducer: { pipeline: "builtin.module(cse)", verify_each: true },
    other_tool: { data: "0x08000000AABB" }
  }
#-}
