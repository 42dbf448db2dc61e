def ins;
class Item<int n> { dag arguments; string text; }

def NoSemicolon : Item<1> {
  let text = "first"
  let arguments = (ins);
}
def NoComma : Item<1> { let arguments = (ins 1:$a 2:$b); }
def NoDollar : Item<1> { let arguments = (ins 1:a); }
def NoAngle : Item<1;
def NoValue : Item<1> { let text = ; }
def NoLet : Item<1> { text = ""; }
def NoBrace : Item<1> { let text = "";
def AfterBrace : Item<1> {};
clas Misspelt;
foreach i = [1, 2] { def InBrokenLoop; }
defvar open = [1, 2;
// None of these is reported as unknown.
defvar uses = [NoSemicolon, NoComma, InBrokenLoop, open];
let text = "" in {
  def Last : Item<1>;
