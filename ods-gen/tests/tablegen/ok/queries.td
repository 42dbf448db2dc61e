class Register { int size = 4; }
class Wide : Register { int lanes = 2; }
def r10 : Register;
def r2 : Wide;
def other;

defvar late = !cast<Register>("r3");
def r3 : Register;

class Probe<int n> { bit isSet = !initialized(n); }
def Unset : Probe<?>;
def Holder { list<Register> wide = [r2]<Wide>; Register one = r2; }

def Queries {
  list<Register> all = !instances<Register>();
  list<Register> some = !instances<Register>("0$");
  list<bit> exist = [!exists<Register>("r2"), !exists<Wide>("r3"), !exists<Register>("r9")];
  list<bit> kinds = [!isa<Wide>(r2), !isa<Wide>(other), !isa<string>(1), !isa<list<Register>>([r2])];
  int lanes = !cast<Wide>("r" # 2).lanes;
  // A field gives the record that it holds, not merely one of its declared class.
  Wide derived = Holder.one;
  string name = !cast<string>(late);
}
