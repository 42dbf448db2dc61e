// RUN: --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"
// A summary names only the first of the results that may be an argument. The later ones count too.

func.func private @choose(%c: i1, %a: tensor<2xi8>, %b: tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi8>) {
  %first = arith.select %c, %a, %b : tensor<2xi8>
  %second = arith.select %c, %b, %a : tensor<2xi8>
  return %first, %second : tensor<2xi8>, tensor<2xi8>
}

// Only the second result is written, and %a is needed afterwards.
func.func @written(%c: i1, %a: tensor<2xi8>, %b: tensor<2xi8>, %i: index, %x: i8) -> (i8, i8) {
  %r:2 = call @choose(%c, %a, %b) : (i1, tensor<2xi8>, tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi8>)
  %new = tensor.insert %x into %r#1[%i] : tensor<2xi8>
  %p = tensor.extract %new[%i] : tensor<2xi8>
  %q = tensor.extract %a[%i] : tensor<2xi8>
  return %p, %q : i8, i8
}

// Only the second result is read, after %a is written.
func.func @read(%c: i1, %a: tensor<2xi8>, %b: tensor<2xi8>, %i: index, %x: i8) -> (i8, i8) {
  %new = tensor.insert %x into %a[%i] : tensor<2xi8>
  %r:2 = call @choose(%c, %a, %b) : (i1, tensor<2xi8>, tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi8>)
  %p = tensor.extract %new[%i] : tensor<2xi8>
  %q = tensor.extract %r#1[%i] : tensor<2xi8>
  return %p, %q : i8, i8
}
