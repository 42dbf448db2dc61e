def op;

class Order<string dish> {
  list<string> dishes = [dish];
  string note = ?;
  dag sides = (op 1:$bread);
  int append = 0;
}
class Hearty<string dish> : Order<dish> {
  let prepend dishes = ["soup"];
  let append note = "for " # dish;
}

let append dishes = ["cake"], append = 1 in
def Lunch : Hearty<"rice"> {
  let append dishes = ["tea"];
  let prepend note = "table 4, ";
  let append sides = (op 2:$beans);
}

multiclass Meals { def Supper : Order<"stew">; }
let append dishes = ["fruit"] in defm Late : Meals;

class Size<int guests> { string table = !switch(guests, 1: "bar", 2: "small", "long"); }
def Pair : Size<2>;
def Party : Size<9>;
def Choices {
  int byRecord = !switch(Party, Pair: !div(1, 0), Party: 2, 3);
  list<string> byText = !sort(word, ["pear", "fig", "kiwi"], word);
  list<string> byLength = !sort(word, ["pear", "fig", "kiwi"], !size(word));
  list<int> falling = !sort(n, [2, 10, -1], !sub(0, n));
}
