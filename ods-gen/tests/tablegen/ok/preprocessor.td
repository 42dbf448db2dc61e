/* Comments /* nest */ and hide
#error directives */
include "included/guarded.inc"
include "included/guarded.inc"

#ifdef GUARDED
def Seen;
  #ifndef GUARDED
    anything " at all [{
  #else
def Nested;
  #endif // GUARDED
#else
def Unseen;
#endif

def Within {
  list<int> numbers = [
    1,
#ifdef UNDEFINED
    2,
#endif
    include "included/numbers.inc"
  ];
  list<bits<1>> notCode = [ {1} ];
  string pasted = "a"
    # "b";
}
