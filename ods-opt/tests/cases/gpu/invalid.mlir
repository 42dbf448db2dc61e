// RUN: --split-input-file --verify-diagnostics

gpu.module @m {
  // expected-error @below {{expected void return type for kernel function}}
  gpu.func @k(%x: f32) -> f32 kernel { gpu.return %x : f32 }
}

// -----

gpu.module @m {
  // expected-error @below {{gpu.func requires named arguments}}
  gpu.func @k(f32) { gpu.return }
}

// -----

gpu.module @m {
  // expected-error @below {{expected memref type in attribution}}
  gpu.func @k() workgroup(%w: f32) { gpu.return }
}

// -----

gpu.module @m {
  // expected-error @below {{expected memory space private in attribution}}
  gpu.func @k() private(%p: memref<4xf32, #gpu.address_space<workgroup>>) { gpu.return }
}

// -----

gpu.module @m {
  // expected-error @below {{expected at least 2 arguments to body region}}
  "gpu.func"() <{function_type = () -> ()}> ({ gpu.return }) {sym_name = "k", workgroup_attributions = 2} : () -> ()
}

// -----

gpu.module @m {
  // expected-error @below {{expected body region argument #0 to be of type 'f32', got 'i32'}}
  "gpu.func"() <{function_type = (f32) -> ()}> ({ ^bb0(%x: i32): gpu.return }) {sym_name = "k"} : () -> ()
}

// -----

gpu.module @m {
  // expected-error @below {{expected body with at least one block}}
  "gpu.func"() <{function_type = () -> ()}> ({}) {sym_name = "k"} : () -> ()
}

// -----

gpu.module @m {
  // expected-error @below {{requires string attribute 'sym_name'}}
  "gpu.func"() <{function_type = () -> ()}> ({ gpu.return }) : () -> ()
}

// -----

gpu.module @m {
  // expected-error @below {{attribute 'known_block_size' failed to satisfy constraint}}
  gpu.func @k() attributes {known_block_size = array<i32: 1, 2>} { gpu.return }
}

// -----

gpu.module @m {
  // expected-error @below {{must contain exactly 3 elements}}
  func.func private @k() attributes {gpu.known_grid_size = array<i32: 1, 2>}
}

// -----

// expected-error @below {{expects parent op 'gpu.module'}}
gpu.func @k() { gpu.return }

// -----

gpu.module @m {
  // expected-note @below {{return type declared here}}
  gpu.func @f() -> f32 {
    // expected-error @below {{expected 1 result operands}}
    gpu.return
  }
}

// -----

gpu.module @m {
  gpu.func @f(%x: i32) -> f32 {
    // expected-error @below {{for operand #0}}
    gpu.return %x : i32
  }
}

// -----

// expected-error @below {{array of GPU target attributes}}
gpu.module @m [1] {}

// -----

// expected-error @below {{attribute 'offloadingHandler' failed to satisfy constraint}}
gpu.module @m<1> {}

// -----

// expected-error @below {{the object index must be positive}}
gpu.module @m<#gpu.select_object<-1>> {}

// -----

// expected-error @below {{attribute to be attached to 'builtin.module'}}
func.func private @f() attributes {gpu.container_module}

// -----

gpu.module @m {
  gpu.func @f(%x: f32) {
    // expected-error @below {{`and` reduction operation is not compatible with type 'f32'}}
    %0 = gpu.all_reduce and %x {} : (f32) -> f32
    gpu.return
  }
}

// -----

gpu.module @m {
  gpu.func @f(%x: f32) {
    // expected-error @below {{expected either an op attribute or a non-empty body}}
    %0 = gpu.all_reduce %x {} : (f32) -> f32
    gpu.return
  }
}

// -----

gpu.module @m {
  gpu.func @f(%x: f32) {
    // expected-error @below {{incorrect gpu.yield type}}
    %0 = gpu.all_reduce %x { ^bb0(%a: f32, %b: f32): %c = arith.constant 1 : i32 gpu.yield %c : i32 } : (f32) -> f32
    gpu.return
  }
}

// -----

gpu.module @m {
  gpu.func @f(%x: f32) {
    // expected-error @below {{cluster size 3 is not a power of two}}
    %0 = gpu.subgroup_reduce add %x cluster(size = 3) : (f32) -> f32
    gpu.return
  }
}

// -----

gpu.module @m {
  gpu.func @f(%x: i32) {
    // expected-error @below {{`minnumf` reduction operation is not compatible}}
    %0 = gpu.subgroup_reduce minnumf %x : (i32) -> i32
    gpu.return
  }
}

// -----

module {
  gpu.module @m { gpu.func @k(%x: f32) kernel { gpu.return } }
  func.func @host(%n: index) {
    // expected-error @below {{to have the 'gpu.container_module' attribute}}
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m { gpu.func @k(%x: f32) kernel { gpu.return } }
  func.func @host(%n: index) {
    // expected-error @below {{kernel container 'other' is undefined}}
    gpu.launch_func @other::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m { gpu.func @k(%x: f32) kernel { gpu.return } }
  func.func @host(%n: index) {
    // expected-error @below {{kernel function '@m::@other' is undefined}}
    gpu.launch_func @m::@other blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m { gpu.func @k() { gpu.return } }
  func.func @host(%n: index) {
    // expected-error @below {{kernel function is missing the 'gpu.kernel' attribute}}
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m { gpu.func @k(%x: f32) kernel { gpu.return } }
  func.func @host(%n: index) {
    // expected-error @below {{got 0 kernel operands but expected 1}}
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @m { gpu.func @k(%x: f32) kernel { gpu.return } }
  func.func @host(%n: index) {
    // expected-error @below {{type of function argument 0 does not match}}
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
    return
  }
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<5xf32>) {
  // expected-error @below {{arguments have incompatible shape}}
  gpu.memcpy %a, %b : memref<4xf32>, memref<5xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{incorrect number of dynamic sizes}}
  %0 = gpu.alloc () : memref<?xf32>
  return
}
