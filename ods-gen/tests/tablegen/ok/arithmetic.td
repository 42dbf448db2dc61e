def Numbers {
  list<int> literals = [42, -7, +3, 0x1F, 0xFFFFFFFFFFFFFFFF, 9223372036854775807];
  list<int> sums = [!add(1, 2, 3), !sub(1, 5), !mul(2, 3, 4), !div(-7, 2), !logtwo(1000)];
  list<int> masks = [!and(12, 10), !or(12, 10, 1), !xor(12, 10), !not(0), !not(9)];
  list<int> shifts = [!shl(1, 63), !sra(-16, 2), !srl(-16, 60)];
  list<bit> order = [!lt(1, 2), !le(2, 2), !gt("b", "ab"), !ge(1, 2), !eq(0b10, 2), !ne("a", "a")];
  int fromTruth = !add(true, true, false);
}

class Sign<int n> {
  string sign = !cond(!lt(n, 0): "minus", !eq(n, 0): "zero", true: "plus");
  int inverse = !if(n, !div(100, n), 0);
}
def Below : Sign<-4>;
def Zero : Sign<0>;
