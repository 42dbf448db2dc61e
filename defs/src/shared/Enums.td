// Enums whose cases count up.

#ifndef ODS_DEFS_ENUMS
#define ODS_DEFS_ENUMS

include "mlir/IR/EnumAttr.td"

// There is a case for each of the `words`, and the first has the number `first`.
class CountedEnum<string name, string summary, list<string> words, int first = 0>
    : I32EnumAttr<name, summary, !foreach(i, !range(words), I32EnumAttrCase<words[i], !add(first, i)>)>;

#endif
