// Rewrite rules. docs/rules.md describes them.

#ifndef PATTERNBASE_TD
#define PATTERNBASE_TD

include "mlir/IR/OpBase.td"

// The directives.
def addBenefit;
def either;
def location;
def replaceWithValue;
def returnType;
def variadic;

// Where `source` matches and all `preds` hold, builds `results`, whose last values replace those
// of the matched op. `supplemental_results` are built just before that op is erased.
class Pattern<dag source, list<dag> results, list<dag> preds = [],
              list<dag> supplemental_results = [], dag benefitAdded = (addBenefit 0)> {
  dag sourcePattern = source;
  list<dag> resultPatterns = results;
  list<dag> constraints = preds;
  list<dag> supplementalPatterns = supplemental_results;
  dag benefitDelta = benefitAdded;
}

// A `Pattern` with one result.
class Pat<dag pattern, dag result, list<dag> preds = [], list<dag> supplemental_results = [],
          dag benefitAdded = (addBenefit 0)>
    : Pattern<pattern, [result], preds, supplemental_results, benefitAdded>;

// C++ over `$0`, `$1`, ..., `$_self`, `$_builder` and `$_loc` that gives `returns` values.
class NativeCodeCall<string expr, int returns = 1> {
  string expression = expr;
  int numReturns = returns;
}
class NativeCodeCallVoid<string expr> : NativeCodeCall<expr, 0>;

// In a source, matches a constant of any dialect. Its argument is the constant's attribute.
def ConstantLikeMatcher : NativeCodeCall<"success(matchPattern($_self, m_Constant(&$0)))">;

def HasNoUseOf : Constraint<CPred<"$_self.use_empty()">, "is unused">;

#endif // PATTERNBASE_TD
