//! Calls from and to other languages.
//!
//! Rust passes each part of a value in a slot of 16 bytes, and the results overwrite the arguments.
//! C has MLIR's conventions.

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self as clif, InstBuilder, MemFlags, Type as Part};
use cranelift_module::{FuncId, Linkage};
use ods_defs::func;
use ods_runtime::prelude::*;

use super::function::Function;
use super::{Parts, Target, Unit, failure};
use crate::kind::{Kind, MAX_RANK, Signature, parts_of, unsupported};

const SLOT: usize = size_of::<u128>();
const WORD: usize = size_of::<u64>();
const C_PREFIX: &str = "_mlir_ciface_";
/// The place of the buffer's length among the parts of a memref. C does not pass it.
const LENGTH: usize = 2;

/// The place of each part in memory, with its type.
type Fields = Vec<(Part, usize)>;

fn slots(kinds: &[Kind]) -> Fields {
    parts_of(kinds).into_iter().zip((0..).step_by(SLOT)).collect()
}

/// The parts of a value in C.
fn c_parts(kind: &Kind) -> Result<Vec<Part>> {
    match kind {
        Kind::Scalar(scalar) if !scalar.is_half() => Ok(vec![scalar.part()]),
        Kind::MemRef(..) => Ok(kind.parts().skip(1).collect()),
        _ => Err(Error::unsupported(
            "shares with C what is no ranked memref, integer, 'f32' or 'f64'",
        )),
    }
}

/// The fields of a struct of C with these members.
fn c_struct(members: &[Kind]) -> Result<Fields> {
    let (mut fields, mut end) = (Fields::new(), 0_usize);
    for member in members {
        for part in c_parts(member)? {
            let start = end.next_multiple_of(part.bytes() as usize);
            fields.push((part, start));
            end = start + part.bytes() as usize;
        }
    }
    Ok(fields)
}

/// Whether the results go through a pointer, which is the first argument.
fn returns_struct(results: &[Kind]) -> bool {
    !matches!(results, [] | [Kind::Scalar(_)])
}

impl Unit<'_> {
    /// A function that takes the address of the slots, and calls `function`.
    pub fn entry_for_rust(&mut self, function: func::FuncOp) -> Result<FuncId> {
        let (kinds, signature) =
            (self.signature_of(function)?, self.machine_signature(&[I64], &[]));
        let id = self.module.declare_anonymous_function(&signature).map_err(failure)?;
        self.define(id, *function, |code, address| {
            let arguments = code.read(address[0], &slots(&kinds.inputs));
            let results = code.call(function, &arguments)?;
            code.put(address[0], &slots(&kinds.results), &results);
            code.b.ins().return_(&[]);
            Ok(())
        })?;
        Ok(id)
    }

    /// Exports `function` as `_mlir_ciface_NAME`.
    pub fn entry_for_c(&mut self, function: func::FuncOp) -> Result {
        let Signature { inputs, results } = self.signature_of(function)?;
        let is_indirect = returns_struct(&results);
        let own = inputs.iter().filter_map(|kind| kind.parts().next());
        let parameters: Vec<Part> = is_indirect.then_some(I64).into_iter().chain(own).collect();
        let returned = if is_indirect { Vec::new() } else { parts_of(&results) };
        let name = format!("{C_PREFIX}{}", function.sym_name(self.ir));
        let signature = self.machine_signature(&parameters, &returned);
        let id = self.module.declare_function(&name, Linkage::Export, &signature);
        self.define(id.map_err(failure)?, *function, |code, given| {
            let mut arguments = Parts::new();
            for (kind, &argument) in inputs.iter().zip(&given[is_indirect.into()..]) {
                let fields = c_struct(std::slice::from_ref(kind))?;
                match kind {
                    Kind::Scalar(_) => arguments.push(argument),
                    _ => arguments.extend(code.read(argument, &fields)),
                }
            }
            let (arguments, fields) = (code.adopt(&inputs, arguments), c_struct(&results)?);
            let mut values = for_c(&results, code.call(function, &arguments)?);
            if is_indirect {
                code.put(given[0], &fields, &std::mem::take(&mut values));
            }
            code.b.ins().return_(&values);
            Ok(())
        })
    }
}

/// `parts` without those that C does not pass.
fn for_c(kinds: &[Kind], parts: Parts) -> Parts {
    let passed = |kind: &Kind| (0..kind.parts().len()).map(|place| place != LENGTH);
    parts
        .into_iter()
        .zip(kinds.iter().flat_map(passed))
        .filter(|own| own.1)
        .map(|own| own.0)
        .collect()
}

impl Function<'_, '_> {
    /// The body of a function that is only declared.
    pub(super) fn call_outside(
        &mut self,
        function: func::FuncOp,
        signature: &Signature,
        arguments: Parts,
    ) -> Result {
        let name = function.sym_name(self.ir);
        let results = match self.unit.target {
            Target::Object => self.call_declared_in_c(function, signature, arguments)?,
            Target::Memory { host, definitions } => {
                let number = definitions.iter().position(|defined| defined == name);
                let number = number.ok_or_else(|| Error::new("is called, and has no body"))?;
                let address = self.stack_space(SLOT * signature.slot_count().max(1));
                self.put(address, &slots(&signature.inputs), &arguments);
                let [host, number] = [host, number].map(|n| self.index(n as i64));
                let fault = self.fault("fails");
                self.call_c("call_rust", &[host, number, address, fault], &[])?;
                self.read(address, &slots(&signature.results))
            }
        };
        self.b.ins().return_(&results);
        Ok(())
    }

    fn call_declared_in_c(
        &mut self,
        function: func::FuncOp,
        Signature { inputs, results }: &Signature,
        arguments: Parts,
    ) -> Result<Parts> {
        let has_interface = function.attr(self.ir, "llvm.emit_c_interface").is_some();
        let (fields, mut parts) = (c_struct(results)?, for_c(inputs, arguments).into_iter());
        let space = |code: &mut Self, fields: &Fields| code.stack_space(SLOT * fields.len());
        let result_address = returns_struct(results).then(|| space(self, &fields));
        if result_address.is_some() && !has_interface {
            return Err(unsupported("gets a struct from C without 'llvm.emit_c_interface'"));
        }
        let mut passed = Parts::from_iter(result_address);
        for kind in inputs {
            let (fields, own) = if let Kind::Unranked(_) = kind {
                let own: Parts = parts.by_ref().take(kind.parts().len() - 1).collect();
                (vec![(I64, 0), (I64, WORD)], self.unranked_for_c(&own))
            } else {
                let fields = c_struct(std::slice::from_ref(kind))?;
                let own = parts.by_ref().take(fields.len()).collect();
                (fields, own)
            };
            if has_interface && !matches!(kind, Kind::Scalar(_)) {
                let address = space(self, &fields);
                self.put(address, &fields, &own);
                passed.push(address);
            } else {
                passed.extend(own);
            }
        }
        let name = [if has_interface { C_PREFIX } else { "" }, function.sym_name(self.ir)].concat();
        let values = match result_address {
            Some(address) => self.call_c(&name, &passed, &[]).map(|_| self.read(address, &fields)),
            None => self.call_c(&name, &passed, &parts_of(results)),
        };
        Ok(self.adopt(results, values?))
    }

    /// The rank of an unranked memref, and the address of a descriptor of that rank.
    fn unranked_for_c(&mut self, parts: &[clif::Value]) -> Parts {
        let (&rank, parts) = parts.split_last().expect("the rank comes last");
        let (up_to_sizes, strides) = parts.split_at(parts.len() - MAX_RANK);
        let words: Fields = (0..parts.len()).map(|number| (I64, number * WORD)).collect();
        let descriptor = self.stack_space(parts.len() * WORD);
        self.put(descriptor, &words, up_to_sizes);
        // The strides go over the sizes that do not count.
        let sizes = self.b.ins().imul_imm(rank, WORD as i64);
        let shifted = self.b.ins().iadd(descriptor, sizes);
        self.put(shifted, &words[up_to_sizes.len() - MAX_RANK..], strides);
        vec![rank, descriptor]
    }

    /// The parts of values that come from C, which does not say where a buffer ends.
    fn adopt(&mut self, kinds: &[Kind], parts: Parts) -> Parts {
        let (mut given, mut all) = (parts.into_iter(), Parts::new());
        for kind in kinds {
            if let &Kind::Scalar(scalar) = kind {
                all.extend(given.next().map(|value| self.wrapped(value, scalar)));
            } else {
                all.extend(given.by_ref().take(LENGTH));
                all.push(self.index(i64::MAX));
                all.extend(given.by_ref().take(kind.parts().len() - LENGTH - 1));
            }
        }
        all
    }

    fn read(&mut self, address: clif::Value, fields: &Fields) -> Parts {
        let load = |&(part, offset): &(Part, usize)| {
            self.b.ins().load(part, MemFlags::new().with_notrap(), address, offset as i32)
        };
        fields.iter().map(load).collect()
    }

    fn put(&mut self, address: clif::Value, fields: &[(Part, usize)], parts: &[clif::Value]) {
        for (&(_, offset), &part) in fields.iter().zip(parts) {
            self.b.ins().store(MemFlags::new().with_notrap(), part, address, offset as i32);
        }
    }
}
