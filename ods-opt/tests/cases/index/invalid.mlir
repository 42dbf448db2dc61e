// RUN: --split-input-file --verify-diagnostics

func.func @f(%a: i8) {
  // expected-error @below {{are cast incompatible}}
  index.casts %a : i8 to i16
  return
}
