class Encoding<bits<3> opcode> {
  bits<2> register;
  bits<8> word;
  let word{7...5} = opcode;
  let word{1-0} = register;
  let word{3, 4} = 0b01;
}
def Open : Encoding<5>;
def Fixed : Encoding<-1> { let register = 2; }
let word<2> = 1 in def Flagged : Encoding<0b010>;

def Slices {
  bits<4> nibble = 0b1100;
  bits<2> high = nibble{3-2};
  bits<4> reversed = nibble{0...3};
  bits<7> joined = { nibble, 1, ?, 0 };
  bit lowest = 5{0};
  int number = nibble;
  string digits = !cast<string>(nibble);
  list<bits<2>> converted = [1, 2];
}
