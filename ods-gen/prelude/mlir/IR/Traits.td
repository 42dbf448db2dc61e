// The kinds of trait that an op, a type or an attribute can list.

#ifndef TRAITS_TD
#define TRAITS_TD

include "mlir/IR/Constraints.td"

class Trait;

class TraitList<list<Trait> props> : Trait { list<Trait> traits = props; }

// A condition that the verifier checks.
class PredTrait<string descr, Pred pred> : Trait {
  Pred predicate = pred;
  string summary = descr;
}

// Traits that are known by name.
class NativeTrait<string name, string entityType, code extraClassDeclaration = "",
                  code extraClassDefinition = ""> : Trait {
  string cppNamespace = "::mlir::" # entityType # "Trait";
  string trait = name;
  code extraConcreteClassDeclaration = extraClassDeclaration;
  code extraConcreteClassDefinition = extraClassDefinition;
}

class ParamNativeTrait<string prop, string params, string entityType>
    : NativeTrait<prop # "<" # params # ">::Impl", entityType>;

class GenInternalTrait<string prop, string entityType> : Trait {
  string trait = "::mlir::" # entityType # "Trait::" # prop;
}

#endif
