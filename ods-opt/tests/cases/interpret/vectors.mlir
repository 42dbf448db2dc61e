// RUN: --interpret
memref.global "private" @cells : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %nine = arith.constant 9 : i32
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %row = vector.extract %a[%c1] : vector<3xi32> from vector<2x3xi32>
  %nines = vector.broadcast %nine : i32 to vector<3xi32>
  %b = vector.insert %nines, %a[0] : vector<3xi32> into vector<2x3xi32>
  %turned = vector.transpose %b, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  vector.print %turned : vector<3x2xi32>
  %part = vector.extract_strided_slice %turned {offsets = [1], sizes = [2], strides = [1]} : vector<3x2xi32> to vector<2x2xi32>
  %put = vector.insert_strided_slice %part, %a {offsets = [0, 1], strides = [1, 1]} : vector<2x2xi32> into vector<2x3xi32>
  vector.print %put : vector<2x3xi32>
  %mixed = vector.interleave %row, %nines : vector<3xi32> -> vector<6xi32>
  %picked = vector.shuffle %mixed, %row [8, 0, 3, 2] : vector<6xi32>, vector<3xi32>
  %even, %odd = vector.deinterleave %picked : vector<4xi32> -> vector<2xi32>
  %halves = vector.bitcast %odd : vector<2xi32> to vector<4xi16>
  vector.print %halves : vector<4xi16>

  %mask = vector.create_mask %c2 : vector<3xi1>
  vector.print %mask : vector<3xi1>
  %sum = vector.mask %mask { vector.reduction <add>, %row, %nine : vector<3xi32> into i32 } : vector<3xi1> -> i32
  vector.print %sum : i32
  %products = vector.multi_reduction <mul>, %a, %row [0] : vector<2x3xi32> to vector<3xi32>
  vector.print %products : vector<3xi32>
  %scanned, %totals = vector.scan <add>, %a, %even {inclusive = false, reduction_dim = 1 : i64} : vector<2x3xi32>, vector<2xi32>
  vector.print %scanned : vector<2x3xi32>
  vector.print %totals : vector<2xi32>
  %outer = vector.outerproduct %even, %row, %a : vector<2xi32>, vector<3xi32>
  vector.print %outer : vector<2x3xi32>
  %contracted = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      %a, %turned, %part : vector<2x3xi32>, vector<3x2xi32> into vector<2x2xi32>
  vector.print %contracted : vector<2x2xi32>

  %cells = memref.get_global @cells : memref<2x3xi32>
  %edge = vector.transfer_read %cells[%c0, %c1], %nine {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<2x3xi32>, vector<3x2xi32>
  vector.print %edge : vector<3x2xi32>
  vector.transfer_write %products, %cells[%c0, %c2], %mask : vector<3xi32>, memref<2x3xi32>
  %tail = vector.maskedload %cells[%c0, %c1], %mask, %nines : memref<2x3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %tail : vector<3xi32>
  %outside = arith.constant dense<[true, false, true]> : vector<3xi1>
  vector.compressstore %cells[%c1, %c0], %outside, %products : memref<2x3xi32>, vector<3xi1>, vector<3xi32>
  %distances = arith.constant dense<[1, 100, 0]> : vector<3xi32>
  %gathered = vector.gather %cells[%c1, %c0] [%distances], %outside, %nines : memref<2x3xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %gathered : vector<3xi32>
  %expanded = vector.expandload %cells[%c1, %c1], %outside, %nines : memref<2x3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %expanded : vector<3xi32>

  %floats = arith.constant dense<[1.5, 1.0e10, -0.0, 0.00001234567, 123456.7, 0xFF800000]> : vector<6xf32>
  vector.print %floats : vector<6xf32>
  %alone = arith.constant dense<-1> : vector<index>
  vector.print %alone : vector<index>
  vector.print str "done\n"
  return
}
