class Item<int n> { int number = n; string note = ""; string own = NAME; }
class Marked<int m> { int mark = m; }
class Link<Item to> { Item target = to; }

multiclass Pair<int n, int twice = !mul(n, 2)> {
  defvar low = !cast<Item>(NAME # "_low");
  def _low : Item<n>;
  let note = "high" in def _high : Item<twice>;
  def link_ # NAME : Item<0>, Link<low>;
}
multiclass Family<list<int> sizes> : Pair<1> {
  def "" : Item<!size(sizes)>;
  foreach size = sizes in
    if !gt(size, 1) then defm _ # size : Pair<size>, Marked<size>;
}
multiclass Alias : Pair<9>;

defm A : Pair<3>;
let note = "outer" in defm B : Family<[1, 2]>;
defm C : Alias, Marked<5>;
