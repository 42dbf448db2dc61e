class Register<int size> { int bytes = size; string label; }
multiclass Bank { def 0 : Register<4>; }
def Accumulator : Register<8>;

def A { Register r = Acumulator; }
def B : Registr<1> { let bytes = 2; }
def C : Register<1> { let Bytes = 2; strng s; int n = Accumulator.byts; }
def D : Accumulator;
def E : Bank;
def F { Register r = Register; int n = !ad(1, 2); }
def G : Op;
defm H : Bnk;
let lable = "x" in defm I : Bank;
def Accumulator;
class Register;
defvar twice = 1;
defvar twice = 2;
class Shadow<string label> : Register<1> { let label = label; }
// `B` has had its error.
def J { Register r = B; }
