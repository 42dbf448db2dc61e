def Tag { int weight = 3; code text = [{a}]; }
defvar hidden = "value";

def Strings {
  string escapes = "tab\t quote\" slash\\ line\n" "and more";
  code block = [{ "no \escapes" // nor comments
#ifdef nor directives
  }];
  string pasted = "n" # 1 # Tag # hidden # unknown;
  string joined = !strconcat("a", "b", "c");
  list<string> between = [!interleave(["a", "b"], ", "), !interleave([1, 2], "x"), !interleave([]<int>, "x")];
  list<string> parts = [!substr("operand", 2), !substr("operand", 2, 3), !substr("op", 2, 9)];
  list<int> found = [!find("banana", "an"), !find("banana", "an", 2), !find("banana", "x"), !size("café")];
  list<string> cases = [!toupper("café1"), !tolower("CAFÉ1")];
  string replaced = !subst("an", "on", "banana");
  list<bit> matches = [!match("i32", "^[su]?i[0-9]+$"), !match("f32", "i")];
  list<string> shown = [!repr("s"), !repr([1, 2]), !repr(0b10), !repr((Tag 1:$a)), !repr(Tag)];
}
