// RUN: --allow-unregistered-dialect

%top = "x.first"() : () -> i32
func.func @one(%a: i32) {
  %r = "x.two_regions"() ({
  ^entry(%b: i32):
    %inner = "x.inner"(%b) : (i32) -> i32
  }, {
  ^entry(%b: i32):
    %inner = "x.inner"(%b) : (i32) -> i32
  }, {}, {
  ^empty:
  }) : () -> i32
  %after = "x.after"(%r) : (i32) -> i32
  return
}
func.func @two(%a: i32) {
  %p = constant @one : (i32) -> ()
  %q = constant @two : (i32) -> ()
  "x.region"() ({
    %r = "func.constant"() <{value = @one}> : () -> ((i32) -> ())
  }, {}) : () -> ()
  return
}
