// Dag operators, and helpers that compute strings.

#ifndef UTILS_TD
#define UTILS_TD

def ins;
def outs;

// A parameter of a builder or method, with its default.
class CArg<string ty, string value = ""> {
  string type = ty;
  string defaultValue = value;
}

class Deprecated<string reason> { string odsDeprecated = reason; }
class CppDeprecated<string reason> { string odsCppDeprecated = reason; }

class StrFunc<string r> { string result = r; }

class firstCharToUpper<string str> {
  string ret = !if(!empty(str), "", !toupper(!substr(str, 0, 1)) # !substr(str, 1));
}

class snakeCaseToCamelCase<string str> {
  defvar padded = "_" # str;
  string ret = !subst("_", "", !interleave(!foreach(at, !range(!size(str)),
      !if(!eq(!substr(padded, at, 1), "_"), !toupper(!substr(str, at, 1)), !substr(str, at, 1))), ""));
}

#endif
