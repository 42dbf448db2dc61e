#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
#map3 = affine_map<(d0, d1) -> (d1, d0)>
#map4 = affine_map<(d0, d1) -> (0, d0)>

func.func @construction(%arg0: f32, %arg1: vector<1x[4]xf32>) {
  %0 = vector.broadcast %arg0 : f32 to vector<f32>
  %1 = vector.broadcast %arg1 : vector<1x[4]xf32> to vector<2x[3]x[4]xf32>
  %2 = vector.from_elements %arg0, %arg0 : vector<2x1xf32>
  %3:2 = vector.to_elements %2 : vector<2x1xf32>
  %4 = vector.step : vector<[8]xindex>
  %vscale = vector.vscale
  vector.print %2 : vector<2x1xf32> punctuation <comma>
  vector.print %vscale : index
  vector.print str "done"
  vector.print punctuation <close>
  return
}

func.func @parts(%arg0: vector<3x5xi32>, %arg1: vector<[8]xi32>, %arg2: index) {
  %0 = vector.extract %arg0[2] : vector<5xi32> from vector<3x5xi32>
  %1 = vector.extract %arg0[-1, %arg2] : i32 from vector<3x5xi32>
  %2 = vector.insert %0, %arg0 [%arg2] : vector<5xi32> into vector<3x5xi32>
  %3 = vector.insert %1, %arg0 [0, 4] : i32 into vector<3x5xi32>
  %4 = vector.extract_strided_slice %arg0 {offsets = [1], sizes = [2], strides = [1]} : vector<3x5xi32> to vector<2x5xi32>
  %5 = vector.insert_strided_slice %0, %arg0 {offsets = [2, 0], strides = [1]} : vector<5xi32> into vector<3x5xi32>
  %6 = vector.scalable.extract %arg1[6] : vector<2xi32> from vector<[8]xi32>
  %7 = vector.scalable.insert %6, %arg1[2] : vector<2xi32> into vector<[8]xi32>
  return
}

func.func @rearranging(%arg0: vector<3x4xf32>, %arg1: vector<f32>, %arg2: vector<[2]xi8>) {
  %0 = vector.shape_cast %arg0 : vector<3x4xf32> to vector<2x6xf32>
  %1 = vector.bitcast %arg0 : vector<3x4xf32> to vector<3x2xi64>
  %2 = vector.transpose %arg0, [1, 0] : vector<3x4xf32> to vector<4x3xf32>
  %3 = vector.shuffle %arg0, %arg0 [5, -1] : vector<3x4xf32>, vector<3x4xf32>
  %4 = vector.shuffle %arg1, %arg1 [1, 0, 1] : vector<f32>, vector<f32>
  %5 = vector.interleave %arg2, %arg2 : vector<[2]xi8> -> vector<[4]xi8>
  %6 = vector.interleave %arg1, %arg1 : vector<f32> -> vector<2xf32>
  %res1, %res2 = vector.deinterleave %arg0 : vector<3x4xf32> -> vector<3x2xf32>
  return
}

func.func @arithmetic(%arg0: vector<3x4xf32>, %arg1: vector<4xf32>, %arg2: vector<3xf32>, %arg3: f32) {
  %0 = vector.fma %arg1, %arg1, %arg1 : vector<4xf32>
  %1 = vector.reduction <maximumf>, %arg1, %arg3 fastmath<nnan> : vector<4xf32> into f32
  %2 = vector.reduction <mul>, %arg1 : vector<4xf32> into f32
  %3 = vector.multi_reduction <add>, %arg0, %arg2 [1] : vector<3x4xf32> to vector<3xf32>
  %dest, %accumulated_value = vector.scan <minnumf>, %arg0, %arg1 {inclusive = false, reduction_dim = 0 : i64} : vector<3x4xf32>, vector<4xf32>
  %4 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 {note} : vector<3x4xf32>, vector<4xf32> into vector<3xf32>
  %5 = vector.outerproduct %arg2, %arg1 : vector<3xf32>, vector<4xf32>
  %6 = vector.outerproduct %arg2, %arg3, %arg2 {kind = #vector.kind<mul>} : vector<3xf32>, f32
  return
}

func.func @masks(%arg0: index, %arg1: memref<?x?xf32>, %arg2: f32, %arg3: vector<2x4xf32>, %arg4: vector<2xf32>) {
  %0 = vector.constant_mask [2, 3] : vector<2x4xi1>
  %1 = vector.create_mask %arg0, %arg0 : vector<4x2xi1>
  %2 = vector.mask %0 { vector.multi_reduction <add>, %arg3, %arg4 [1] : vector<2x4xf32> to vector<2xf32> } : vector<2x4xi1> -> vector<2xf32>
  %3 = vector.mask %1, %arg3 { vector.transfer_read %arg1[%arg0, %arg0], %arg2 {permutation_map = #map3} : memref<?x?xf32>, vector<2x4xf32> } : vector<4x2xi1> -> vector<2x4xf32>
  vector.mask %0 { vector.transfer_write %arg3, %arg1[%arg0, %arg0] : vector<2x4xf32>, memref<?x?xf32> } {note} : vector<2x4xi1>
  %4 = vector.mask %0 { vector.yield %arg3 : vector<2x4xf32> } : vector<2x4xi1> -> vector<2x4xf32>
  return
}

func.func @memory(%arg0: memref<6x8xf32>, %arg1: tensor<?xf32>, %arg2: vector<4xi1>, %arg3: vector<4xi16>, %arg4: index) {
  %0 = vector.load %arg0[%arg4, %arg4] {alignment = 16 : i64, nontemporal = true} : memref<6x8xf32>, vector<4xf32>
  vector.store %0, %arg0[%arg4, %arg4] : memref<6x8xf32>, vector<4xf32>
  %1 = vector.maskedload %arg0[%arg4, %arg4], %arg2, %0 : memref<6x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %arg0[%arg4, %arg4], %arg2, %0 : memref<6x8xf32>, vector<4xi1>, vector<4xf32>
  %2 = vector.expandload %arg0[%arg4, %arg4], %arg2, %0 : memref<6x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %arg0[%arg4, %arg4], %arg2, %0 : memref<6x8xf32>, vector<4xi1>, vector<4xf32>
  %3 = vector.gather %arg1[%arg4] [%arg3], %arg2, %0 : tensor<?xf32>, vector<4xi16>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %arg0[%arg4, %arg4] [%arg3], %arg2, %0 : memref<6x8xf32>, vector<4xi16>, vector<4xi1>, vector<4xf32>
  %4 = vector.scatter %arg1[%arg4] [%arg3], %arg2, %0 : tensor<?xf32>, vector<4xi16>, vector<4xi1>, vector<4xf32> -> tensor<?xf32>
  %5 = vector.type_cast %arg0 : memref<6x8xf32> to memref<6xvector<8xf32>>
  %6 = vector.load %5[%arg4] : memref<6xvector<8xf32>>, vector<8xf32>
  return
}

func.func @transfers(%arg0: tensor<?x?xf32>, %arg1: memref<?xvector<4xf32>>, %arg2: f32, %arg3: vector<4xf32>, %arg4: vector<4xi1>, %arg5: index) {
  %0 = vector.transfer_read %arg0[%arg5, %arg5], %arg2, %arg4 {in_bounds = [true, false], permutation_map = #map4} : tensor<?x?xf32>, vector<3x4xf32>
  %1 = vector.transfer_read %arg1[%arg5], %arg3 : memref<?xvector<4xf32>>, vector<2x4xf32>
  %2 = vector.transfer_read %arg0[%arg5, %arg5], %arg2 : tensor<?x?xf32>, vector<f32>
  %3 = vector.transfer_write %arg3, %arg0[%arg5, %arg5], %arg4 {in_bounds = [true]} : vector<4xf32>, tensor<?x?xf32>
  vector.transfer_write %1, %arg1[%arg5] : vector<2x4xf32>, memref<?xvector<4xf32>>
  return
}
