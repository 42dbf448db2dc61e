// Interfaces: methods that ops, types or attributes of any dialect can offer.

#ifndef INTERFACES_TD
#define INTERFACES_TD

include "mlir/IR/AttrTypeBase.td"

class InterfaceMethod<string desc, string retTy, string methodName, dag args = (ins),
                      code methodBody = "", code defaultImplementation = ""> {
  string name = methodName;
  string description = desc;
  dag arguments = args;
  string returnType = retTy;
  code body = methodBody;
  code defaultBody = defaultImplementation;
}

class StaticInterfaceMethod<string desc, string retTy, string methodName, dag args = (ins),
                            code methodBody = "", code defaultImplementation = "">
    : InterfaceMethod<desc, retTy, methodName, args, methodBody, defaultImplementation>;

class Interface<string name, list<Interface> baseInterfacesArg = []> {
  string cppInterfaceName = name;
  string cppNamespace = "";
  string description = "";
  list<Interface> baseInterfaces = baseInterfacesArg;
  list<InterfaceMethod> methods = [];
  // Statements that return whether `$_op`, `$_type` or `$_attr` counts as an implementor.
  code extraClassOf = "";

  // These matter to C++ alone.
  code extraClassDeclaration = "";
  code extraSharedClassDeclaration = "";
}

// Listing an interface among the traits implements it.

class InterfaceTrait<string name> : NativeTrait<name # "::Trait", ""> {
  let cppNamespace = "";
  code extraTraitClassDeclaration = "";
}

class OpInterfaceTrait<string name, code verifyBody = "", list<Trait> traits = []> : InterfaceTrait<name> {
  list<Trait> dependentTraits = traits;
  code verify = verifyBody;
  bit verifyWithRegions = 0;
}

class OpInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, OpInterfaceTrait<name>;
class DialectInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, OpInterfaceTrait<name>;

// An interface of types or attributes is also the constraint that allows its implementers.

class TypeInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, InterfaceTrait<name>, Type<?, name # " instance"> {
  let cppType = cppNamespace # "::" # name;
  let predicate = IsDefinedAs<cppType>;
}

class AttrInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, InterfaceTrait<name>, Attr<?, name # " instance"> {
  let storageType = cppNamespace # "::" # name;
  let returnType = storageType;
  let predicate = IsDefinedAs<storageType>;
}

// Listing one of these leaves the `impl` to the user.

class DeclareInterfaceMethods<list<string> overridenMethods = []> {
  list<string> alwaysOverriddenMethods = overridenMethods;
}

class _Declaring<Interface interface, list<string> overridden> : DeclareInterfaceMethods<overridden> {
  string cppNamespace = interface.cppNamespace;
  string description = interface.description;
  list<InterfaceMethod> methods = interface.methods;
}

class DeclareOpInterfaceMethods<OpInterface interface, list<string> overridenMethods = []>
    : OpInterface<interface.cppInterfaceName, interface.baseInterfaces>,
      _Declaring<interface, overridenMethods>;
class DeclareTypeInterfaceMethods<TypeInterface interface, list<string> overridenMethods = []>
    : TypeInterface<interface.cppInterfaceName, interface.baseInterfaces>,
      _Declaring<interface, overridenMethods>;
class DeclareAttrInterfaceMethods<AttrInterface interface, list<string> overridenMethods = []>
    : AttrInterface<interface.cppInterfaceName, interface.baseInterfaces>,
      _Declaring<interface, overridenMethods>;

class HasPromiseOrImplementsTypeInterface<TypeInterface interface> : IsDefinedAs<interface.cppType>;
class PromisedTypeInterface<TypeInterface interface>
    : TypeConstraint<interface.predicate,
                     "promising or implementing the `" # interface.cppInterfaceName # "` type interface">;
class PromisedAttrInterface<AttrInterface interface>
    : AttrConstraint<interface.predicate,
                     "promising or implementing the `" # interface.cppInterfaceName # "` attr interface">;

#endif
