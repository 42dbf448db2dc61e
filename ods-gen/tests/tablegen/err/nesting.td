class Item;
class Other;
foreach i = [1] in class InLoop;
multiclass Outer { multiclass Inner { def a; } }
if 1 then defset list<Item> Late = {}
defset list<Item> Items = { def Stranger : Other; }
defset int Number = {}
defm Lonely;
