// Each `ledger.N.mlirbc` is what the C++ that `mlir-tblgen` 22.1 makes of `Ledger.td` writes for this
// file in version N.

%x = "some.value"() : () -> i32
%0:2 = "ledger.post"(%x, %x) <{
  title = "rent", amount = -5 : i32, Page = 3 : i32, memo = "May", cleared = true, urgent, audited,
  plain = 300 : i32, side = #ledger.side<credit>, days = array<i32: 1, -31>, payees = ["Ann", "Bo"],
  limit = [-1], operandSegmentSizes = array<i32: 0, 0, 2, 0>, resultSegmentSizes = array<i32: 1, 1>
}> : (i32, i32) -> (i32, i32)
"ledger.post"(%x, %0#0, %0#1) <{
  title = "", amount = 0 : i32, memo = "", priority = 2 : i32, cleared = false, urgent = false,
  plain = 0 : i32, side = #ledger.side<debit>, days = array<i32>, payees = [], limit = [],
  operandSegmentSizes = array<i32: 1, 1, 0, 1>, resultSegmentSizes = array<i32: 0, 0>
}> : (i32, i32, i32) -> ()
"diary.note"() {text = "paid", with = !ledger.coin<25>} : () -> ()
