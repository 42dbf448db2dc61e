// Each part is written as it prints, after the values that `formats.rs` puts before it.

formats.spacing(%0) -> [] <> {} = ? + - * ...,word (
%0)
// -----
formats.values %0[] : i32
formats.values %0[%1, %1] or %2 : f32 {note} : i32
formats.lists
formats.lists (%0, %1), (), (%2) : (i32, index), (), (f32)
// -----
%5:2 = formats.all %0, %1, %2 {operandSegmentSizes = array<i32: 1, 2>} : (i32, index, f32) -> (i1, i1)
formats.call %0() : i32, () -> ()
%6 = formats.call %0(%1, %2) : i32, (index, f32) -> i8
%7 = formats.built %0, %1, %1
// -----
%5 = formats.same %2, %2 : f32
%6 = formats.follow %3 : vector<2xf32>
%7 = formats.follow %6, %2 : vector<2xf32>
%8 = formats.constant {note} 1.500000e+00 : f32
%9 = formats.same %8, %2 : f32
// -----
%left:2, %right = formats.split : (i1, i8), f32
%right_0 = formats.split : (), f32
formats.unbox %4, %4 : <i8 x 2>, !formats.box<i8 x 2>
// -----
formats.attrs @"a name" -3 2.500000e-01 "text" @target tensor<?xi1> [1, -2] 7 : i128 by affine_map<(d0) -> (d0)>
// -----
formats.enums left
formats.enums "2 sides" Read pace<fast>
formats.enums right "Read|Write"
formats.enums right "None"
// -----
formats.flags usual
formats.flags loud quiet attributes {unnamed = 4 : i32}
formats.stray from 1[]
formats.stray from 1[2]
formats.stray {high = 2 : i32}
// -----
formats.typed %0 <1>, 2 : i8 : i32
formats.typed %0 #formats.measure<1> : f16, "untyped" : i32
// -----
formats.props -1 "text" true [1, 2] ["a", "b"] none slow trim<top> 
formats.props 1 "" false [] [] 5 marked fast trim<top, bottom> <{hidden = 8 : i32, other = 1 : i32}> {note}
// -----
formats.clauses
formats.clauses shared(%1, %2 : index, f32) limit %0 eager name = "all"
formats.clauses eager {note}
// -----
formats.branches {
} else {
  formats.end %0 : i32
} cases {
}, {
  formats.end {note}
}
formats.branches {
} {note}
// -----
formats.scopes attributes {note} {
  formats.jump ^bb1
^bb1:  // pred: ^bb0
  formats.jump ^bb2 or ^bb3, ^bb3
^bb2:  // pred: ^bb1
  formats.fork 
^bb3:  // 3 preds: ^bb1, ^bb1, ^bb3
  formats.fork ^bb3
}, {
}
// -----
formats.indices (%1, 4) [[%2 : f32], 2, [8]] shape 4x?x8
formats.indices () [] shape []
formats.hooked %0, %0 of i32 notes
formats.hooked %2 of f32 0xff masked notes {note}
// -----
formats.middle %0, %0
formats.middle %0, %0, %0, %0
formats.counted(%0, %1) [%2] : i32, index, f32
formats.counted() [%2, %2] : , f32, f32
formats.far[%0, %0, %0] then[%0]
formats.far[%0, %0, %0]
formats.braced{%0}  top, bottom, %0
formats.braced {note}{%0}  top, %0
formats.either[ #formats<trim top>]
formats.either[#formats.pace<slow> #formats<trim top>]
// -----
formats.late {note}
formats.late {first = 1 : i8, second}
formats.late {
  formats.clauses
} {note}
formats.tight top(%0) 2 : i8 : i32
formats.tight top, bottom(%0) "untyped" : i32
// -----
formats.trailing 
%5:2 = "other.op"() : () -> (i32, i32)
formats.trailing 
"other.op"() : () -> ()
formats.trailing %0, %5#1 "text" return
// -----
formats.guarded from %0 to %0
"formats.guarded"(%0) <{operandSegmentSizes = array<i32: 0, 1>}> : (i32) -> ()
// -----
formats.hold #formats.plain<-8 true 2.500000e+00 "text" by (d0) -> (d0 + 1) 0x7FF0000000000000>
formats.hold #formats.nested<<i1>, !formats.box<i1 x 0>, "name" : i16, "2 sides">
formats.hold #formats.listed<1>
formats.hold #formats.listed<"name", 1, f32>
formats.hold [#formats.sparse, #formats.sparse<1>, #formats.sparse<"name", true>, #formats.sparse<1, true>]
formats.hold #formats.keyed<sizes = 1, 2, trim = top, bottom, mask = 0x1f>
formats.hold #formats.keyed<scale = 2.000000e+00, sizes = , trim = "", kinds = i1, i8, mask = 0x0>
formats.hold [#formats.paired< nothing>, #formats.paired<("a",)>, #formats.paired<(, i1)>]
// -----
%5 = formats.mirror %2 : f32
%6 = "formats.mirror"() : () -> i1
formats.even(%0) [%0]
formats.late {
^bb0:
}
"formats.branches"() ({
}, {
}) : () -> ()
// -----
formats.parted[], %0
formats.parted[low 1 and high 2] limit = %0, eager, %0
formats.parted[high 2] eager, %0
// -----
formats.bare fast, %0
formats.bare fast trim top, bottom, %0 {other = #formats.pace<fast>}
// -----
formats.rows()
formats.rows(low = %0 : i32, "not low" = %2 : f32) weights 3, -4
"formats.rows"(%0) <{names = []}> : (i32) -> ()
"formats.rows"() <{names = [], weights = []}> : () -> ()
formats.gaps ["a", none]
// -----
formats.loop %arg0 below %1 : index {
}
formats.loop %arg0 below %0 : i32 with %arg1 = %2 : f32, %arg2 = %0 : i32 attributes {fast} {
  "other.use"(%arg0, %arg1, %arg2) : (i32, f32, i32) -> ()
}
"formats.loop"(%0) ({
^bb0(%arg0: index):
}) : (i32) -> ()
"formats.loop"(%0) ({
^bb0(%arg0: i32, %arg1: i32):
}) : (i32) -> ()
formats.scope %arg0() {
}
formats.scope shut %arg0(%arg1: i1, %arg2: f32) {
}
"formats.scope"() <{access = "ajar"}> ({
^bb0(%arg0: index):
}) : () -> ()
