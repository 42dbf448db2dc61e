module @outer attributes {sym_visibility = "private", x.note = 1 : i8} {
  module {
  }
  module @"any name" {
    %0 = unrealized_conversion_cast to i32
    %1:2 = unrealized_conversion_cast %0, %0 : i32, i32 to f32, index {x.note}
  }
}
