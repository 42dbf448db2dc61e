class Node;
def ins : Node;
def outs : Node;

def Dags {
  dag plain = (ins:$whole 1:$one, "two", $three, (outs [{four}]));
  dag joined = !con((ins 1:$a), (? 2), (ins 3:$c));
  dag zipped = !dag(ins, [1, 2], ["a", ?]);
  dag onlyNames = !dag(ins, ?, ["a"]);
  dag swapped = !foreach(x, (ins ins:$a, (ins outs)), !subst(ins, outs, x));
  dag newOperator = !setdagop(plain, outs);
  dag newOperatorName = !setdagopname(plain, "all");
  dag newArgument = !setdagarg(plain, "three", 3);
  dag newName = !setdagname(plain, 1, "two");
  Node operator = !getdagop<Node>(plain);
  string operatorName = !getdagopname(plain);
  int byName = !getdagarg<int>(plain, "one");
  int ofOtherType = !getdagarg<int>(plain, 1);
  list<string> names = [!getdagname(plain, 0), !getdagname(plain, 1)];
  list<int> sizes = [!size(plain), !empty(plain), !empty((ins))];
}
