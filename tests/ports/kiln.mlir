module {
  %0:2 = "some.values"() : () -> (i8, i32)
  %1 = kiln.heat {slowly} 900 : i64
  %2 = kiln.turn %0#0 : i8
  %3 = kiln.join %2, %1 : (i8, i64) -> !kiln.rack<[2, ?] of pot>
  kiln.fire @a for %0#1 minutes [0:4, 1:9:2] (%arg0: i8) {
  }
  kiln.glaze @blue(%arg0: i8) -> (f32, i1) {
  }
  kiln.shelf private @top = 1 : i8
  kiln.shelf @low : f32 = 1 : i8
  kiln.open
  %4 = kiln.open -> i1
  %5:2 = kiln.open -> (i1, i8)
}
