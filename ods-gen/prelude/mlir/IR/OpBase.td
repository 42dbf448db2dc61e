// Ops. This file brings in all that most dialects need.

#ifndef OP_BASE
#define OP_BASE

include "mlir/IR/Interfaces.td"
include "mlir/IR/Properties.td"
include "ods/prelude/OpTraits.td"
include "ods/prelude/Relations.td"

// Regions and successors.

def region;
def successor;

class Region<Pred condition, string descr = ""> : RegionConstraint<condition, descr>;
class VariadicRegion<Region region> : Region<region.predicate, region.summary>;
def AnyRegion : Region<TruePred, "any region">;

class _BlockCount<string comparison, string words, int count>
    : Region<RustPred<"rt::constraints::block_count($_self, $_ir) " # comparison # " " # count>,
             "region with " # words # count # " blocks"> {
  assert !ge(count, 0), "no region has " # count # " blocks";
}
class SizedRegion<int numBlocks> : _BlockCount<"==", "", numBlocks> { int blocks = numBlocks; }
class MinSizedRegion<int numBlocks> : _BlockCount<">=", "at least ", numBlocks>;
class MaxSizedRegion<int numBlocks> : _BlockCount<"<=", "at most ", numBlocks>;

class Successor<Pred condition, string descr = ""> : SuccessorConstraint<condition, descr>;
class VariadicSuccessor<Successor successor> : Successor<successor.predicate, successor.summary>;
def AnySuccessor : Successor<TruePred, "any successor">;

// An argument or result with a summary of its own, and with effects.

class OpVariableDecorator;
class OpVariable<Constraint varConstraint, string desc = "", list<OpVariableDecorator> varDecorators = []> {
  Constraint constraint = varConstraint;
  list<OpVariableDecorator> decorators = varDecorators;
  string summary = desc;
}
class Arg<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;
class Res<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;

class OpBuilder<dag p, code b = ""> {
  dag dagParams = p;
  code body = b;
}
class DeprecatedOpBuilder<string reason, dag p, code b = ""> : OpBuilder<p, b>, CppDeprecated<reason>;

class OpDocGroup {
  string summary;
  string description;
}

class Op<Dialect dialect, string mnemonic, list<Trait> props = []> {
  Dialect opDialect = dialect;
  string opName = mnemonic;
  list<Trait> traits = props;
  string summary = "";
  string description = "";
  OpDocGroup opDocGroup = ?;

  // Operands, attributes and properties, in any order.
  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  dag successors = (successor);

  string assemblyFormat = ?;
  list<OpBuilder> builders = ?;
  bit skipDefaultBuilders = 0;

  // Each of these asks for a hook.
  bit hasCustomAssemblyFormat = 0;
  bit hasVerifier = 0;
  bit hasRegionVerifier = 0;
  bit hasFolder = 0;

  // These matter to C++ alone.
  string cppNamespace = dialect.cppNamespace;
  bit hasCanonicalizer = 0;
  bit hasCanonicalizeMethod = 0;
  bit useCustomPropertiesEncoding = 0;
  code extraClassDeclaration = ?;
  code extraClassDefinition = ?;
}

class Arguments<dag args> { dag arguments = args; }
class Results<dag rets> { dag results = rets; }

#endif
