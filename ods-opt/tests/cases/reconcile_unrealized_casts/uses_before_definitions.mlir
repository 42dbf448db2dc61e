// RUN: --reconcile-unrealized-casts --allow-unregistered-dialect

"test.use"(%6, %4, %2) : (i1, i1, i1) -> ()
%6 = builtin.unrealized_conversion_cast %5 : i2 to i1
%5 = builtin.unrealized_conversion_cast %4 : i1 to i2
%4 = builtin.unrealized_conversion_cast %3 : i2 to i1
%3 = builtin.unrealized_conversion_cast %2 : i1 to i2
%2 = builtin.unrealized_conversion_cast %1 : i2 to i1
%1 = builtin.unrealized_conversion_cast %0 : i1 to i2
%0 = "test.source"() : () -> i1
