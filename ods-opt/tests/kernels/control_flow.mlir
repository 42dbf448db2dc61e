// Loops, switches, branches and calls, with no target.

func.func private @divide(%a: i32, %b: i32) -> (i32, i32) {
  %quotient = arith.divui %a, %b : i32
  %remainder = arith.remui %a, %b : i32
  return %quotient, %remainder : i32, i32
}

func.func private @gcd(%x: i32, %y: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %is_zero = arith.cmpi eq, %x, %zero : i32
  cf.cond_br %is_zero, ^early, ^test(%x, %y : i32, i32)
^early:
  return %y : i32
^test(%a: i32, %b: i32):
  %is_done = arith.cmpi eq, %b, %zero : i32
  cf.cond_br %is_done, ^done, ^step
^step:
  %parts:2 = call @divide(%a, %b) : (i32, i32) -> (i32, i32)
  cf.br ^test(%b, %parts#1 : i32, i32)
^done:
  return %a : i32
}

func.func private @put(%value: i32, %buffer: memref<16xi32>) {
  %i = gpu.global_id x
  memref.store %value, %buffer[%i] : memref<16xi32>
  return
}

func.func private @own_number() -> i32 {
  %i = gpu.global_id x
  %number = arith.index_cast %i : index to i32
  return %number : i32
}

func.func @calls(%out: memref<16xi32>) attributes {gpu.kernel, gpu.known_block_size = array<i32: 16, 1, 1>} {
  %number = call @own_number() : () -> i32
  %twelve = arith.constant 12 : i32
  %divisor = call @gcd(%number, %twelve) : (i32, i32) -> i32
  call @put(%divisor, %out) : (i32, memref<16xi32>) -> ()
  return
}

// Both loops have no trips for some invocations.
func.func @nested_loops(%out: memref<16xi32>) attributes {gpu.kernel, gpu.known_block_size = array<i32: 16, 1, 1>} {
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %c5 = arith.constant 5 : i32
  %number = call @own_number() : () -> i32
  %pair:2 = scf.for %i = %c3 to %number step %c1 iter_args(%a = %c1, %b = %c5) -> (i32, i32) : i32 {
    %sum = scf.for %j = %c5 to %i step %c3 iter_args(%partial = %a) -> i32 : i32 {
      %next = arith.addi %partial, %j : i32
      scf.yield %next : i32
    }
    scf.yield %b, %sum : i32, i32
  }
  %scaled = arith.muli %pair#0, %c3 : i32
  %result = arith.subi %scaled, %pair#1 : i32
  call @put(%result, %out) : (i32, memref<16xi32>) -> ()
  return
}

func.func @switches(%out: memref<16xi32>) attributes {gpu.kernel, gpu.known_block_size = array<i32: 16, 1, 1>} {
  %i = gpu.global_id x
  %number = call @own_number() : () -> i32
  %c100 = arith.constant 100 : i32
  %chosen = scf.index_switch %i -> i32
  case 2 {
    scf.yield %c100 : i32
  }
  case 5 {
    %square = arith.muli %number, %number : i32
    scf.yield %square : i32
  }
  default {
    scf.yield %number : i32
  }
  cf.switch %chosen : i32, [default: ^end(%chosen : i32), 25: ^double, 7: ^end(%c100 : i32), 9: ^skip]
^double:
  %twice = arith.addi %chosen, %chosen : i32
  cf.br ^end(%twice : i32)
^end(%result: i32):
  call @put(%result, %out) : (i32, memref<16xi32>) -> ()
  return
^skip:
  return
}

// The cycle can be entered at either block.
func.func @two_entries(%out: memref<16xi32>) attributes {gpu.kernel, gpu.known_block_size = array<i32: 16, 1, 1>} {
  %number = call @own_number() : () -> i32
  %c3 = arith.constant 3 : i32
  %c50 = arith.constant 50 : i32
  %is_odd = arith.trunci %number : i32 to i1
  cf.cond_br %is_odd, ^triple(%number : i32), ^add(%number : i32)
^triple(%a: i32):
  %tripled = arith.muli %a, %c3 : i32
  cf.br ^add(%tripled : i32)
^add(%b: i32):
  %sum = arith.addi %b, %c3 : i32
  %is_small = arith.cmpi slt, %sum, %c50 : i32
  cf.cond_br %is_small, ^triple(%sum : i32), ^end
^end:
  %result = arith.addi %sum, %b : i32
  call @put(%result, %out) : (i32, memref<16xi32>) -> ()
  return
}

// In each round, the invocations leave an inner loop at different times and then meet at a barrier.
func.func @barrier_in_branches(%out: memref<16xi32>)
    attributes {gpu.kernel, gpu.known_block_size = array<i32: 16, 1, 1>} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %own = gpu.thread_id x
  %neighbour = affine.apply affine_map<()[i] -> ((i - 5) mod 16)>()[%own]
  %number = call @own_number() : () -> i32
  %shared = memref.alloc() : memref<16xi32, 3>
  cf.br ^round(%c0, %number : i32, i32)
^round(%round: i32, %value: i32):
  cf.br ^count(%c0, %value : i32, i32)
^count(%k: i32, %sum: i32):
  %next_k = arith.addi %k, %c1 : i32
  %next_sum = arith.addi %sum, %k : i32
  %counts_on = arith.cmpi slt, %k, %number : i32
  cf.cond_br %counts_on, ^count(%next_k, %next_sum : i32, i32), ^exchange
^exchange:
  memref.store %sum, %shared[%own] : memref<16xi32, 3>
  gpu.barrier
  %taken = memref.load %shared[%neighbour] : memref<16xi32, 3>
  gpu.barrier
  %next_round = arith.addi %round, %c1 : i32
  %goes_on = arith.cmpi slt, %next_round, %c3 : i32
  cf.cond_br %goes_on, ^round(%next_round, %taken : i32, i32), ^end
^end:
  call @put(%taken, %out) : (i32, memref<16xi32>) -> ()
  return
}

func.func @loop_nests(%out: memref<3x4xi32>, %total: memref<i32>)
    attributes {gpu.kernel, gpu.known_block_size = array<i32: 1, 1, 1>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c12 = arith.constant 12 : index
  %zero = arith.constant 0 : i32
  scf.forall (%i, %j) in (3, 4) {
    %flat = affine.linearize_index [%j, %i] by (4, 3) : index
    %number = arith.index_cast %flat : index to i32
    memref.store %number, %out[%i, %j] : memref<3x4xi32>
  }
  affine.for %i = 0 to 3 {
    affine.parallel (%j) = (0) to (4) {
      affine.if affine_set<(i, j) : (j - i - 1 >= 0)>(%i, %j) {
        %old = affine.load %out[%i, %j] : memref<3x4xi32>
        %new = arith.muli %old, %old : i32
        affine.store %new, %out[%i, %j] : memref<3x4xi32>
      }
    }
  }
  %sum = scf.parallel (%flat) = (%c0) to (%c12) step (%c1) init (%zero) -> i32 {
    %at:2 = affine.delinearize_index %flat into (3, 4) : index, index
    %term = memref.load %out[%at#0, %at#1] : memref<3x4xi32>
    scf.reduce(%term : i32) {
    ^bb0(%lhs: i32, %rhs: i32):
      %both = arith.addi %lhs, %rhs : i32
      scf.reduce.return %both : i32
    }
  }
  memref.store %sum, %total[] : memref<i32>
  return
}

// The last step of each loop would take its counter past the greatest integer.
func.func @last_step(%out: memref<16xi32>) attributes {gpu.kernel, gpu.known_block_size = array<i32: 16, 1, 1>} {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %step = arith.constant 0x40000000 : index
  %end = arith.constant 0x7fffffff : index
  %first = gpu.global_id x
  %signed = scf.for %i = %first to %end step %step iter_args(%count = %zero) -> i32 {
    %more = arith.addi %count, %one : i32
    scf.yield %more : i32
  }
  %number = call @own_number() : () -> i32
  %wide_step = arith.constant 0x60000000 : i32
  %greatest = arith.constant -1 : i32
  %both = scf.for unsigned %i = %number to %greatest step %wide_step iter_args(%count = %signed) -> i32 : i32 {
    %more = arith.addi %count, %one : i32
    scf.yield %more : i32
  }
  call @put(%both, %out) : (i32, memref<16xi32>) -> ()
  return
}
