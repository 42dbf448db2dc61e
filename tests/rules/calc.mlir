func.func @either(%x: i32, %y: i32) -> (i32, i32, i32) {
  %s = "calc.plus"(%x, %y) : (i32, i32) -> i32
  %a = "calc.undo"(%s, %x) : (i32, i32) -> i32
  %b = "calc.undo"(%s, %y) : (i32, i32) -> i32
  %c = "calc.undo"(%s, %s) : (i32, i32) -> i32
  return %a, %b, %c : i32, i32, i32
}

func.func @benefits(%x: i32, %z: f32) -> (i32, i32, f32) {
  %a = "calc.rank"(%x) : (i32) -> i32
  %f = "calc.flip"(%x) : (i32) -> i32
  %b = "calc.rank"(%f) : (i32) -> i32
  %g = "calc.flip"(%z) : (f32) -> f32
  %c = "calc.rank"(%g) : (f32) -> f32
  return %a, %b, %c : i32, i32, f32
}

func.func @attributes(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32) {
  %a = "calc.step"(%x) <{size = 0 : i16}> : (i32) -> i32
  %s = "calc.step"(%x) <{size = 3 : i16}> : (i32) -> i32
  %b = "calc.step"(%s) <{size = -3 : i16}> : (i32) -> i32
  %c = "calc.step"(%s) <{size = 3 : i16}> : (i32) -> i32
  %d = "calc.step"(%s) <{size = 4 : i16}> : (i32) -> i32
  %e = "calc.step"(%y) <{size = -200 : i16}> : (i32) -> i32
  return %a, %b, %c, %d, %e : i32, i32, i32, i32, i32
}

func.func @left_out(%x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %p = "calc.mark"(%x) <{label = "plain"}> : (i32) -> i32
  %a = "calc.clip"(%p) : (i32) -> i32
  %b = "calc.clip"(%p) <{mode = #calc.mode<hard>}> : (i32) -> i32
  %c = "calc.clip"(%p, %y) : (i32, i32) -> i32
  %d = "calc.trim"(%y) : (i32) -> i32
  return %a, %b, %c, %d : i32, i32, i32, i32
}

func.func @optional(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32) {
  %n = "calc.mark"(%x) <{label = "noted"}> : (i32) -> i32
  %a = "calc.clip"(%n) <{note = "hi"}> : (i32) -> i32
  %b = "calc.clip"(%n) : (i32) -> i32
  %m = "calc.mark"(%x) <{label = "bare"}> : (i32) -> i32
  %f = "calc.flip"(%y) : (i32) -> i32
  %c = "calc.clip"(%m, %f) <{loud}> : (i32, i32) -> i32
  %d = "calc.clip"(%m, %f) <{loud, note = ""}> : (i32, i32) -> i32
  %e = "calc.clip"(%m, %f) : (i32, i32) -> i32
  return %a, %b, %c, %d, %e : i32, i32, i32, i32, i32
}

func.func @properties(%x: i32, %y: i32) -> (i32, i32) {
  %t = "calc.turn"(%x) <{quarters = 1 : i64}> : (i32) -> i32
  %a = "calc.turn"(%t) <{quarters = 3 : i64}> : (i32) -> i32
  %b = "calc.turn"(%t) <{quarters = 2 : i64}> : (i32) -> i32
  return %a, %b : i32, i32
}

func.func @result_types(%x: i32, %y: i32) -> (i32) {
  %a = "calc.detour"(%x, %y) : (i32, i32) -> i32
  return %a : i32
}

func.func @several_results(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32) {
  %a = "calc.high"(%x) : (i32) -> i32
  %h:2 = "calc.halves"(%y) : (i32) -> (i32, i32)
  %b = "calc.flip"(%h#0) : (i32) -> i32
  %c = "calc.flip"(%h#1) : (i32) -> i32
  %s:2 = "calc.swap"(%x, %y) : (i32, i32) -> (i32, i32)
  %t:2 = "calc.swap"(%x, %y) : (i32, i32) -> (i32, i32)
  return %a, %b, %c, %s#0, %t#1 : i32, i32, i32, i32, i32
}

func.func @lists(%x: i32, %y: i32, %z: f32) -> (i32, i32, i32, i32, i32) {
  %f = "calc.flip"(%y) : (i32) -> i32
  %a = "calc.gather"(%x, %f) : (i32, i32) -> i32
  %b = "calc.append"(%x, %y, %f) : (i32, i32, i32) -> i32
  %c = "calc.append"(%x, %z) : (i32, f32) -> i32
  %d:2 = "calc.forward"(%x, %y) : (i32, i32) -> (i32, i32)
  %e = "calc.forward"(%x, %y) : (i32, i32) -> i32
  return %a, %b, %c, %d#1, %e : i32, i32, i32, i32, i32
}

func.func @calls(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32, i32) {
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %a = "calc.power"(%x, %zero) : (i32, i32) -> i32
  %b = "calc.power"(%x, %two) {kept} : (i32, i32) -> i32
  %s = "calc.mark"(%y) <{label = "ok"}> : (i32) -> i32
  %l = "calc.mark"(%y) <{label = "longer"}> : (i32) -> i32
  %c = "calc.power"(%x, %s) : (i32, i32) -> i32
  %d = "calc.power"(%x, %l) : (i32, i32) -> i32
  %m:2 = "calc.mirror"(%y) : (i32) -> (i32, i32)
  return %a, %b, %c, %d, %m#0, %m#1 : i32, i32, i32, i32, i32, i32
}

func.func @no_results(%x: i32, %y: i32) -> () {
  %f = "calc.flip"(%x) : (i32) -> i32
  "calc.show"(%f) : (i32) -> ()
  "calc.show"(%y) : (i32) -> ()
  %c = "calc.copy"(%x) : (i32) -> i32
  %r = "calc.rest"(%x) : (i32) -> i32
  "calc.show"(%c) : (i32) -> ()
  "calc.show"(%r) : (i32) -> ()
  return 
}

func.func @cpp(%x: f32) -> (f32, f32) {
  %g = "calc.gain"(%x) <{axes = [], factor = 1.5 : f32, label = "a"}> : (f32) -> f32
  %a = "calc.gain"(%g) <{axes = [1], factor = 4.0 : f32, label = "b"}> {kept} : (f32) -> f32
  %b = "calc.gain"(%a) <{axes = [], factor = 2.0 : f32, label = "c"}> : (f32) -> f32
  return %a, %b : f32, f32
}
