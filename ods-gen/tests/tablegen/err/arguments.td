class Kind;
class Other;
def kind : Kind;
def other : Other;
class Item<int count, list<Kind> kinds = [], bit flag = 0> { list<Kind> all = kinds; bit set = flag; }

def TooFew : Item;
def TooMany : Item<1, [], 0, 4>;
def WrongType : Item<"one">;
def WrongElement : Item<1, [kind, other]>;
def WrongLater : Item<1, !tail([kind, other])>;
def NoBit : Item<1, [], 2>;
def UnknownName : Item<1, flg = 1>;
def Twice : Item<1, count = 2>;
def AfterNamed : Item<count = 1, []>;
def Again : Item<1>, Item<2>;
def Operands { int a = !add(1); int b = !not("x"); int c = !cast(1); }
