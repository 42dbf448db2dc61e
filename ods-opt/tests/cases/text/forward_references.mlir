// RUN: --allow-unregistered-dialect

// A module is a graph region.
"x.use"(%later#1, %other) : (f32, i1) -> ()
%later:2, %other = "x.define"(%other) : (i1) -> (i32, f32, i1)

// These are all different names.
%7, %07, %arg7, %arg07, %bb7, %arg, %7000000, %99999999999 = "x.similar"() : () -> (i1, i2, i3, i4, i5, i6, i7, i8)
"x.use"(%99999999999, %7000000, %arg, %bb7, %arg07, %arg7, %07, %7) : (i8, i7, i6, i5, i4, i3, i2, i1) -> ()

func.func @blocks(%start: i32) {
  "x.jump"()[^define] : () -> ()
^use(%twice: i32):
  "x.nested"() ({
    "x.use"(%value) : (i32) -> ()
  }) : () -> ()
  "x.fork"(%twice)[^use, ^end, ^end] : (i32) -> ()
^define:
  %value = "x.make"(%start) : (i32) -> i32
  "x.jump"(%value)[^use] : (i32) -> ()
^lonely():
  "x.jump"()[^end] : () -> ()
^end:
  return
}
