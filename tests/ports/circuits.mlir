module {
  hw.module.extern private @Pad<N: i32, M: i8 = 3, K: i1 = 300 : i32>(inout %pin : i1, in %1 "b c" : i2 {fast}, out "0" : i1)
  hw.module.generated @Ram, @Maker(in %a : i1) attributes {depth = 4 : i64}
  hw.module @Top(in %clock : !seq.clock, in %a : i1, inout %pin : i1, in %pair : !hw.typealias<@types::@pair, !hw.array<2xarray<3xi1>>>, in %store : !seq.hlmem<2x4xi1>, out b : i1) {
    %0 = comb.concat %a, %a : i1, i1
    %1 = hw.instance "pad" sym @pad @Pad<N: i32 = 2>(pin: %pin: !hw.inout<i1>, "b c": %0: i2) -> ("0": i1)
    %2 = hw.wire %a
    %tap = hw.wire %a
    %tap_0 = hw.wire %a name "tap"
    %3 = hw.array_get %pair[%a] : !hw.typealias<@types::@pair, !hw.array<2xarray<3xi1>>>
    %4 = hw.array_create %a, %1 : i1
    %5 = hw.array_concat %3, %4 : !hw.array<3xi1>, !hw.array<2xi1>
    %6 = hw.struct_create (%a, %5) : !hw.struct<x: i1, "y z": !hw.array<5xi1>>
    %7 = hw.struct_inject %6["x"], %1 : !hw.struct<x: i1, "y z": !hw.array<5xi1>>
    %8 = hw.struct_extract %7["y z"] {note} : !hw.struct<x: i1, "y z": !hw.array<5xi1>>
    %9:2 = hw.struct_explode %7 : !hw.struct<x: i1, "y z": !hw.array<5xi1>>
    %10 = hw.union_create "b", %0 : !hw.union<a: i1 offset 1, b: i2>
    %11 = hw.enum.constant Idle : i1
    %12 = hw.param.value i8 = -4
    %count = seq.firreg %0 clock %clock sym [<@count,1,private>] reset async %a, %0 preset 3 : i2
    %count_1 = seq.firreg %8 clock %clock {name = "count"} : !hw.array<5xi1>
    %data, %isFull = seq.fifo(%0) almost_full 2 : i2
    seq.write %store[%a, %count] %a wren %1 : !seq.hlmem<2x4xi1>
    %13 = hw.constant -3 : i4 {note}
    %14 = seq.read %store[%a, %count] rden %1 : !seq.hlmem<2x4xi1>
    hw.output %tap : i1
  }
  hw.hierpath private @way [@Top::@pad, @Pad]
}
