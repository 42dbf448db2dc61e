// RUN: --verify-diagnostics=only-expected

// expected-error @+1 {{cannot have public visibility}}
func.func @expected()
func.func @not_expected()
