class First<list<int> all> { int first = !head(all); }
class Holder<list<int> all> { int value = First<all>.first; }
def Empty : Holder<[]>;

class Positive<int n> { assert !gt(n, 0), "the size " # n # " is not positive"; }
class Sized<int n> { Positive size = Positive<n>; }
def Negative : Sized<-2>;
assert !eq(1, 2), "at the top";

def Cycle { int a = 1; int b = a; let a = b; }
def Unset { string name; string label = "the " # name; }
def Index { int n = [1, 2][2]; }
def Numbers { int d = !div(1, 0); int s = !shl(1, 64); int l = !logtwo(0); bits<2> b = 4; }
def Cases { int n = !cond(0: 1); }
def Lookup { Holder h = !cast<Holder>("Emty"); }
def Dags { dag d = !con((Empty 1), (Cycle 2)); int n = !getdagarg<int>((Empty), "x"); }
def Strings { string e = "\q"; bit m = !match("", "("); int big = 99999999999999999999; }
// These only read what has failed already.
def Readers { int n = !add(Empty.value, Numbers.d); }
