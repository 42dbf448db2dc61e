class Item<int n = 0> { int number = n; string note = ""; }
class Marked { bit marked = 1; }

foreach i = 3-1 in def Down#i : Item<i>;
foreach i = {1, 4...5} in foreach s = ["a", "b"] in def Grid#i#s : Item<i>;
foreach i = [1, 2, 3] in {
  defvar square = !mul(i, i);
  if !eq(i, 1) then def First : Item<square>;
  else if !eq(i, 2) then { def Second : Item<square>; } else def Last : Item<square>;
}

defset list<Item> Outer = {
  let note = "outer", number = 7 in {
    def Plain : Item;
    let note = "inner" in def Nested : Item { let number = 8; }
    class Preset : Item;
  }
  defset list<Item> Inner = { def FromPreset : Preset; }
}
def Sets { list<Item> outer = Outer; list<Item> inner = Inner; }

assert !eq(!size(Outer), 3), "three records";
