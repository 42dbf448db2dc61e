// RUN: --interpret --check-leaks
memref.global "private" constant @table : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global "private" @counter : memref<i32> = dense<40>

func.func @show(%m: memref<?x?xi32, strided<[?, ?], offset: ?>>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %m, %c0 : memref<?x?xi32, strided<[?, ?], offset: ?>>
  %columns = memref.dim %m, %c1 : memref<?x?xi32, strided<[?, ?], offset: ?>>
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %columns step %c1 {
      %x = memref.load %m[%i, %j] : memref<?x?xi32, strided<[?, ?], offset: ?>>
      vector.print %x : i32 punctuation <comma>
    }
  }
  vector.print punctuation <newline>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %two = arith.constant 2 : i32
  %table = memref.get_global @table : memref<2x3xi32>
  %turned = memref.transpose %table (i, j) -> (j, i) : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
  %a = memref.cast %turned : memref<3x2xi32, strided<[1, 3]>> to memref<?x?xi32, strided<[?, ?], offset: ?>>
  call @show(%a) : (memref<?x?xi32, strided<[?, ?], offset: ?>>) -> ()
  %back = memref.subview %table[0, 2] [2, 2] [1, -2] : memref<2x3xi32> to memref<2x2xi32, strided<[3, -2], offset: 2>>
  %b = memref.cast %back : memref<2x2xi32, strided<[3, -2], offset: 2>> to memref<?x?xi32, strided<[?, ?], offset: ?>>
  call @show(%b) : (memref<?x?xi32, strided<[?, ?], offset: ?>>) -> ()

  %copy = memref.alloc() : memref<2x3xi32>
  memref.copy %table, %copy : memref<2x3xi32> to memref<2x3xi32>
  %flat = memref.collapse_shape %copy [[0, 1]] : memref<2x3xi32> into memref<6xi32>
  %old = memref.atomic_rmw muli %two, %flat[%c4] : (i32, memref<6xi32>) -> i32
  %tall = memref.expand_shape %flat [[0, 1]] output_shape [3, 2] : memref<6xi32> into memref<3x2xi32>
  %column = memref.subview %tall[0, 0] [3, 1] [1, 1] : memref<3x2xi32> to memref<3xi32, strided<[2]>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %column : memref<3xi32, strided<[2]>> -> memref<i32>, index, index, index
  %again = memref.reinterpret_cast %base to offset: [%offset], sizes: [%c1, %size], strides: [%c1, %stride] : memref<i32> to memref<?x?xi32, strided<[?, ?], offset: ?>>
  call @show(%again) : (memref<?x?xi32, strided<[?, ?], offset: ?>>) -> ()
  memref.dealloc %copy : memref<2x3xi32>

  %counter = memref.get_global @counter : memref<i32>
  %before = memref.generic_atomic_rmw %counter[] : memref<i32> {
  ^bb0(%x: i32):
    %y = arith.addi %x, %two : i32
    memref.atomic_yield %y : i32
  }
  %same = memref.get_global @counter : memref<i32>
  %after = memref.load %same[] : memref<i32>
  vector.print %after : i32

  %bytes = memref.alloca() : memref<8xi8>
  %floats = memref.view %bytes[%c4][] : memref<8xi8> to memref<1xf32>
  %one = arith.constant 1.0 : f32
  memref.store %one, %floats[%c0] : memref<1xf32>
  %high = vector.load %bytes[%c4] : memref<8xi8>, vector<4xi8>
  vector.print %high : vector<4xi8>

  %short = memref.alloc() : memref<2xi32>
  affine.store %after, %short[%c4 - 3] : memref<2xi32>
  %long = memref.realloc %short : memref<2xi32> to memref<100xi32>
  %kept = affine.load %long[1] : memref<100xi32>
  vector.print %kept : i32
  %true = arith.constant true
  %owned = bufferization.dealloc (%long : memref<100xi32>) if (%true) retain (%long : memref<100xi32>)
  vector.print %owned : i1
  bufferization.dealloc (%long, %long : memref<100xi32>, memref<100xi32>) if (%owned, %true)
  return
}
