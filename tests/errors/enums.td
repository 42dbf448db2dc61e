include "Base.inc"

def Bad_Suit : I32EnumAttr<"Suit", "", [
  I32EnumAttrCase<"Hearts", 0, "hearts">,
  I32EnumAttrCase<"Spades", 0, "spades">, // error
  I32EnumAttrCase<"Hearts", 2, "cups">, // error
  I32EnumAttrCase<"Clubs", 3, "hearts">, // error
  I32EnumAttrCase<"Stars", 0x100000000, "stars"> // error
]>;

def Bad_Lamps : I8BitEnum<"Lamps", "", [
  I8BitEnumCaseBit<"Red", 0, "red">,
  I8BitEnumCaseBit<"Amber", 0, "amber">, // error
  I8BitEnumCaseBit<"Green", 2, "green|blue"> // error
]>;

def Bad_Nothing : I32Enum<"Nothing", "", []>; // error

def : RustEnumMethod<Bad_Suit, "rank", "u32", "valeu">; // error
def : RustEnumMethod<Bad_Suit, "value", "u32", "value">; // error
