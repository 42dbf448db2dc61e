class Shape;
class Owner { Shape shape; }
class Shape<int sides, string label = "gon" # sides, bit regular = true> {
  int corners = sides;
  int angles = !mul(!sub(corners, 2), 180);
  string name = label;
  bit isRegular = regular;
  field int extra = 0;
}
class Coloured<string c> { string colour = c; string title = NAME # " in " # colour; }

def Square : Shape<4>, Coloured<"red">;
def Kite : Shape<4, regular = false> { let name = "kite"; }
// `angles` follows the `let`, though it comes later.
def Cut : Shape<4> { let corners = 5; }
def Holder : Owner { let shape = Square; int seen = shape.angles; }
def Itself : Shape<3> { Shape me = Itself; }
def 3D { defvar side = 2; int volume = !mul(side, side, side); }

class Left : Owner;
class Right : Owner;
def Diamond : Left, Right;

class Factorial<int n> { int value = !if(n, !mul(n, Factorial<!sub(n, 1)>.value), 1); }
deftype Count = int;
def Instances {
  Count factorial = Factorial<5>.value;
  bit shared = !eq(Shape<6, "hex">, Shape<6, "hex">);
  bit distinct = !eq(Shape<6>, Shape<7>);
}
