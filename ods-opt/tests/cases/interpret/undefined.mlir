// RUN: --interpret --check-leaks --split-input-file --verify-diagnostics --max-steps 1000 --max-depth 5 --max-memory 100
func.func @divide(%a: i8, %b: i8) {
  // expected-error@+1 {{'arith.divsi' op divides the least integer by -1, which overflows}}
  %q = arith.divsi %a, %b : i8
  return
}
func.func @main() {
  %a = arith.constant -128 : i8
  %b = arith.constant -1 : i8
  // expected-note@+1 {{called from here}}
  call @divide(%a, %b) : (i8, i8) -> ()
  return
}

// -----

func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %m = memref.alloca() : memref<2x3xi8>
  // expected-error@+1 {{accesses [0, 3], which is out of bounds of the shape [2, 3]}}
  %x = memref.load %m[%c0, %c3] : memref<2x3xi8>
  return
}

// -----

func.func @main() {
  %m = memref.alloca() : memref<2xi8>
  %v = memref.reinterpret_cast %m to offset: [2], sizes: [], strides: [] : memref<2xi8> to memref<i8, strided<[], offset: 2>>
  // expected-error@+1 {{out of bounds of its buffer}}
  %x = memref.load %v[] : memref<i8, strided<[], offset: 2>>
  return
}

// -----

func.func @main() {
  // expected-note@+1 {{the buffer comes from here}}
  %m = memref.alloc() : memref<i8>
  // expected-note@+1 {{it was freed here}}
  memref.dealloc %m : memref<i8>
  // expected-error@+1 {{frees a buffer twice}}
  memref.dealloc %m : memref<i8>
  return
}

// -----

// expected-note@+1 {{it was freed here}}
func.func @local() -> memref<i8> {
  // expected-note@+1 {{the buffer comes from here}}
  %m = memref.alloca() : memref<i8>
  return %m : memref<i8>
}
func.func @main() {
  %m = call @local() : () -> memref<i8>
  // expected-error@+1 {{uses a buffer after it is freed}}
  %x = memref.load %m[] : memref<i8>
  return
}

// -----

func.func @main() {
  // expected-note@+1 {{the buffer comes from here}}
  %m = memref.alloca() : memref<i8>
  // expected-error@+1 {{frees a buffer that is not on the heap}}
  memref.dealloc %m : memref<i8>
  return
}

// -----

// expected-note@+1 {{the buffer comes from here}}
memref.global constant @fixed : memref<2xi8> = dense<1>
func.func @main() {
  %m = memref.get_global @fixed : memref<2xi8>
  // expected-error@+1 {{writes to a constant}}
  memref.copy %m, %m : memref<2xi8> to memref<2xi8>
  return
}

// -----

func.func @main() {
  // expected-note@+1 {{that comes from here}}
  %m = memref.alloca() : memref<i1>
  %x = memref.load %m[] : memref<i1>
  %y = arith.andi %x, %x : i1
  // expected-error@+1 {{'scf.if' op depends on poison or on unwritten memory}}
  scf.if %y {
  }
  return
}

// -----

func.func @main() {
  %amounts = arith.constant dense<[1, 8]> : vector<2xi8>
  // expected-note@+1 {{that comes from here}}
  %v = arith.shli %amounts, %amounts : vector<2xi8>
  // expected-error@+1 {{'vector.print' op depends on poison}}
  vector.print %v : vector<2xi8>
  return
}

// -----

// expected-error@+1 {{'func.func' op depends on poison}}
func.func @main() -> vector<2xi8> {
  // expected-note@+1 {{that comes from here}}
  %v = ub.poison : vector<2xi8>
  return %v : vector<2xi8>
}

// -----

func.func @main() {
  %c3 = arith.constant 3 : index
  %t = tensor.empty(%c3) : tensor<?xi8>
  // expected-error@+1 {{gives the shape [3], which does not fit 'tensor<4xi8>'}}
  %u = tensor.cast %t : tensor<?xi8> to tensor<4xi8>
  return
}

// -----

func.func @main() {
  %c2 = arith.constant 2 : index
  %m = memref.alloca() : memref<4xi8>
  %v = memref.subview %m[0] [2] [%c2] : memref<4xi8> to memref<2xi8, strided<[?]>>
  // expected-error@+1 {{gives the offset 0 and the strides [2], which do not fit 'memref<2xi8>'}}
  %u = memref.cast %v : memref<2xi8, strided<[?]>> to memref<2xi8>
  return
}

// -----

func.func @main() {
  // expected-error@+1 {{this buffer is never freed, nor are 1 more}}
  %a = memref.alloc() : memref<i8>
  // expected-note@+1 {{another comes from here}}
  %b = memref.alloc() : memref<i8>
  return
}

// -----

func.func @main() {
  cf.br ^again
^again:
  // expected-error@+1 {{is past the limit of 1000 steps}}
  cf.br ^again
}

// -----

func.func @main() {
  // expected-error@+5 {{nests calls and regions deeper than the limit of 5}}
  // expected-note@+4 {{called from here}}
  // expected-note@+3 {{called from here}}
  // expected-note@+2 {{called from here}}
  // expected-note@+1 {{called from here}}
  call @main() : () -> ()
  return
}

// -----

func.func @main() {
  // expected-error@+1 {{allocates past the limit on memory of 100 scalars}}
  %m = memref.alloca() : memref<26xvector<4xi8>>
  return
}

// -----

func.func @main() {
  // expected-error@+1 {{'gpu.thread_id' op cannot be interpreted}}
  %x = gpu.thread_id x
  return
}

// -----

func.func @main() {
  %c1 = arith.constant 1 : i8
  // expected-note@+1 {{the buffer comes from here}}
  %m = memref.alloca() : memref<2xi8>
  scf.forall (%i) in (2) {
    memref.store %c1, %m[%i] : memref<2xi8>
  }
  scf.forall (%i, %j) in (2, 2) {
    %old = memref.atomic_rmw addi %c1, %m[%i] : (i8, memref<2xi8>) -> i8
  }
  // expected-note@+1 {{this loop runs them at once}}
  scf.forall (%i, %j) in (2, 2) {
    // expected-error@+1 {{races with another iteration}}
    memref.store %c1, %m[%i] : memref<2xi8>
  }
  return
}
