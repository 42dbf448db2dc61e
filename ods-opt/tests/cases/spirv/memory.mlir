// Variables, pointers, atomics and barriers.

spirv.func @accesses(%arg0: i32, %arg1: !spirv.ptr<i32, StorageBuffer>, %arg2: vector<2xi32>) "None" {
  %cst1_i32 = spirv.Constant 1 : i32
  %0 = spirv.Variable : !spirv.ptr<!spirv.struct<(f32, !spirv.array<3 x i32>)>, Function>
  %1 = spirv.Variable init(%cst1_i32) : !spirv.ptr<i32, Function>
  %2 = spirv.AccessChain %0[%cst1_i32, %arg0] : !spirv.ptr<!spirv.struct<(f32, !spirv.array<3 x i32>)>, Function>, i32, i32 -> !spirv.ptr<i32, Function>
  %3 = spirv.PtrAccessChain %arg1[%arg0] : !spirv.ptr<i32, StorageBuffer>, i32 -> !spirv.ptr<i32, StorageBuffer>
  %4 = spirv.InBoundsPtrAccessChain %arg1[%arg0] : !spirv.ptr<i32, StorageBuffer>, i32 -> !spirv.ptr<i32, StorageBuffer>
  %5 = spirv.PtrAccessChain %0[%arg0 %cst1_i32, %arg0] : !spirv.ptr<!spirv.struct<(f32, !spirv.array<3 x i32>)>, Function>, i32, i32, i32 -> !spirv.ptr<i32, Function>
  %6 = spirv.Load "Function" %1 : i32
  %7 = spirv.Load "StorageBuffer" %arg1 ["Volatile|Aligned", 8] : i32
  spirv.Store "Function" %1, %arg0 : i32
  spirv.Store "StorageBuffer" %arg1, %arg0 ["Nontemporal"] : i32
  spirv.CopyMemory  "Function" %1,  "StorageBuffer" %arg1 ["Aligned", 4],  ["Volatile"] : i32
  %8 = spirv.INTEL.SubgroupBlockRead %arg1 : !spirv.ptr<i32, StorageBuffer> -> vector<2xi32>
  %9 = spirv.Variable {aliased_pointer} : !spirv.ptr<!spirv.ptr<f32, PhysicalStorageBuffer>, Function>
  spirv.Return
}

spirv.func @atomics(%arg0: i32, %arg1: f32, %arg2: !spirv.ptr<i32, StorageBuffer>, %arg3: !spirv.ptr<f32, Workgroup>) "None" {
  %0 = spirv.AtomicExchange <Device> <Acquire|UniformMemory> %arg2, %arg0 : !spirv.ptr<i32, StorageBuffer>
  %1 = spirv.AtomicIAdd <Device> <Acquire|UniformMemory> %arg2, %arg0 : !spirv.ptr<i32, StorageBuffer>
  %2 = spirv.AtomicISub <Device> <Acquire|UniformMemory> %arg2, %arg0 : !spirv.ptr<i32, StorageBuffer>
  %3 = spirv.AtomicSMin <Device> <Acquire|UniformMemory> %arg2, %arg0 : !spirv.ptr<i32, StorageBuffer>
  %4 = spirv.AtomicUMin <Device> <Acquire|UniformMemory> %arg2, %arg0 : !spirv.ptr<i32, StorageBuffer>
  %5 = spirv.AtomicSMax <Device> <Acquire|UniformMemory> %arg2, %arg0 : !spirv.ptr<i32, StorageBuffer>
  %6 = spirv.AtomicUMax <Device> <Acquire|UniformMemory> %arg2, %arg0 : !spirv.ptr<i32, StorageBuffer>
  %7 = spirv.AtomicAnd <Device> <Acquire|UniformMemory> %arg2, %arg0 : !spirv.ptr<i32, StorageBuffer>
  %8 = spirv.AtomicOr <Device> <Acquire|UniformMemory> %arg2, %arg0 : !spirv.ptr<i32, StorageBuffer>
  %9 = spirv.AtomicXor <Device> <Acquire|UniformMemory> %arg2, %arg0 : !spirv.ptr<i32, StorageBuffer>
  %10 = spirv.AtomicIIncrement <Workgroup> <None> %arg2 : !spirv.ptr<i32, StorageBuffer>
  %11 = spirv.AtomicIDecrement <Workgroup> <None> %arg2 : !spirv.ptr<i32, StorageBuffer>
  %12 = spirv.AtomicCompareExchange <Device> <Release> <None> %arg2, %arg0, %arg0 : !spirv.ptr<i32, StorageBuffer>
  %13 = spirv.AtomicCompareExchangeWeak <Device> <Release> <None> %arg2, %arg0, %arg0 : !spirv.ptr<i32, StorageBuffer>
  %14 = spirv.EXT.AtomicFAdd <Device> <None> %arg3, %arg1 : !spirv.ptr<f32, Workgroup>
  spirv.ControlBarrier <Workgroup>, <Device>, <AcquireRelease|WorkgroupMemory>
  spirv.MemoryBarrier <Device>, <Release>
  spirv.INTEL.ControlBarrierArrive <Workgroup> <Device> <None>
  spirv.INTEL.ControlBarrierWait <Workgroup> <Device> <None>
  spirv.Return
}
