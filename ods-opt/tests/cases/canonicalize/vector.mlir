// RUN: --canonicalize=test-convergence=true
// DIFFERS: elements in their order become an extraction here.

func.func @parts(%v: vector<2x3xi8>, %row: vector<3xi8>, %x: i8) -> (i8, i8, i8, i8, vector<3xi8>) {
  %c1 = arith.constant 1 : index
  %a = vector.insert %row, %v[%c1] : vector<3xi8> into vector<2x3xi8>
  %0 = vector.extract %a[1, 2] : i8 from vector<2x3xi8>
  %t = vector.transpose %a, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  %1 = vector.extract %t[2, 0] : i8 from vector<3x2xi8>
  %flat = vector.shape_cast %v : vector<2x3xi8> to vector<6xi8>
  %s = vector.shuffle %row, %flat [7, 0] : vector<3xi8>, vector<6xi8>
  %2 = vector.extract %s[0] : i8 from vector<2xi8>
  %wide = vector.broadcast %x : i8 to vector<2x3xi8>
  %3 = vector.extract %wide[1, 1] : i8 from vector<2x3xi8>
  %e:6 = vector.to_elements %v : vector<2x3xi8>
  %4 = vector.from_elements %e#3, %e#4, %e#5 : vector<3xi8>
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, vector<3xi8>
}

func.func @every_lane(%v: vector<2xi8>, %x: i8, %y: i8) -> vector<2xi8> {
  %a = vector.insert %x, %v[1] : i8 into vector<2xi8>
  %0 = vector.insert %y, %a[0] : i8 into vector<2xi8>
  return %0 : vector<2xi8>
}

// The second cast moves the rows, although its source could be broadcast to its type.
func.func @repeated(%v: vector<3x1xi8>) -> (vector<1x2x3x2xi8>, vector<1x3x4xi8>, vector<2x2x1xi8>) {
  %wide = vector.broadcast %v : vector<3x1xi8> to vector<2x3x2xi8>
  %0 = vector.shape_cast %wide : vector<2x3x2xi8> to vector<1x2x3x2xi8>
  %1 = vector.shape_cast %wide : vector<2x3x2xi8> to vector<1x3x4xi8>
  %2 = vector.extract_strided_slice %wide {offsets = [0, 1, 1], sizes = [2, 2, 1], strides = [1, 1, 1]} : vector<2x3x2xi8> to vector<2x2x1xi8>
  return %0, %1, %2 : vector<1x2x3x2xi8>, vector<1x3x4xi8>, vector<2x2x1xi8>
}

func.func @masks(%m: memref<4xi8>, %other: vector<4xi8>) -> (vector<3x2xi1>, vector<4xi8>, vector<4xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %some = vector.create_mask %c1, %c9 : vector<2x3xi1>
  %0 = vector.transpose %some, [1, 0] : vector<2x3xi1> to vector<3x2xi1>
  %all = vector.create_mask %c9 : vector<4xi1>
  %none = vector.create_mask %c0 : vector<4xi1>
  %step = vector.step : vector<4xindex>
  %1 = vector.gather %m[%c0] [%step], %all, %other : memref<4xi8>, vector<4xindex>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  %2 = vector.maskedload %m[%c0], %none, %other : memref<4xi8>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  vector.maskedstore %m[%c0], %none, %other : memref<4xi8>, vector<4xi1>, vector<4xi8>
  return %0, %1, %2 : vector<3x2xi1>, vector<4xi8>, vector<4xi8>
}

// A lane that is off leaves the accumulator as it is.
func.func @reductions(%v: vector<2x1xi8>, %acc: vector<2xi8>, %mask: vector<2x1xi1>) -> vector<2xi8> {
  %0 = vector.mask %mask { vector.multi_reduction <add>, %v, %acc [1] : vector<2x1xi8> to vector<2xi8> } : vector<2x1xi1> -> vector<2xi8>
  return %0 : vector<2xi8>
}

func.func @transfers(%t: tensor<4x2xi8>, %a: vector<2xi8>, %b: vector<2xi8>, %pad: i8) -> (vector<2xi8>, vector<2x3xi8>, tensor<4x2xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = vector.transfer_write %a, %t[%c0, %c0] : vector<2xi8>, tensor<4x2xi8>
  %second = vector.transfer_write %b, %first[%c1, %c0] : vector<2xi8>, tensor<4x2xi8>
  %0 = vector.transfer_read %second[%c0, %c0], %pad : tensor<4x2xi8>, vector<2xi8>
  %1 = vector.transfer_read %second[%c1, %c0], %pad {permutation_map = affine_map<(i, j) -> (j, 0)>} : tensor<4x2xi8>, vector<2x3xi8>
  %2 = vector.transfer_write %b, %second[%c0, %c0] : vector<2xi8>, tensor<4x2xi8>
  return %0, %1, %2 : vector<2xi8>, vector<2x3xi8>, tensor<4x2xi8>
}

func.func @between_transposes(%v: vector<2x3xi8>, %x: i8) -> (vector<3xi8>, vector<3xi8>) {
  %turned = vector.transpose %v, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  %changed = vector.insert %x, %turned[2, 1] : i8 into vector<3x2xi8>
  %back = vector.transpose %changed, [1, 0] : vector<3x2xi8> to vector<2x3xi8>
  %0 = vector.extract %back[0] : vector<3xi8> from vector<2x3xi8>
  %1 = vector.extract %back[1] : vector<3xi8> from vector<2x3xi8>
  return %0, %1 : vector<3xi8>, vector<3xi8>
}
