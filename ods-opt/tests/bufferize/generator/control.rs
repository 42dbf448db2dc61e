//! The patterns that hold other patterns: tiles, branches, loops and calls.

use std::mem::{replace, take};

use super::Kind::{self, Pair, Row, Square, Unsized};
use super::simple::Slice;
use super::{
    Function, Generator, Name, Pattern, Scope, Tensor, bound, declared, kinds, list, typed, types,
};

pub(super) const PATTERNS: &[Pattern] = &[
    Generator::tile,
    Generator::tile,
    Generator::tile,
    Generator::reshaped,
    Generator::choice,
    Generator::for_loop,
    Generator::for_loop,
    Generator::while_loop,
    Generator::forall,
    Generator::blocks,
    Generator::call,
    Generator::call,
];

impl Generator {
    /// The text that `build` emits, where `arguments` are visible too.
    pub(super) fn region<T>(
        &mut self,
        arguments: &[Tensor],
        build: impl FnOnce(&mut Self) -> T,
    ) -> (String, T) {
        let inner = Scope {
            text: String::new(),
            tensors: [&self.scope.tensors, arguments].concat(),
            empties: self.scope.empties.clone(),
            numbers: self.scope.numbers.clone(),
            counters: self.scope.counters.clone(),
        };
        let outer = replace(&mut self.scope, inner);
        let built = build(self);
        (replace(&mut self.scope, outer).text, built)
    }

    pub(super) fn results(&mut self, kinds: &[Kind], op: &str) -> Vec<Tensor> {
        let results = self.named(kinds);
        emit!(self, "{} = {op}", list(&results));
        self.scope.tensors.extend(&results);
        results
    }

    /// What becomes of some tensors: each is updated, kept, swapped, or replaced by any other.
    fn body(&mut self, given: &[Tensor]) -> Vec<Tensor> {
        if self.chance(0.3) {
            self.step();
        }
        let next = given.iter().map(|&tensor| match self.random.u8(..10) {
            0..6 => self.update(tensor),
            6 | 7 => tensor,
            _ => self.like(tensor.kind),
        });
        let mut next: Vec<Tensor> = next.collect();
        if self.chance(0.3) {
            self.step();
        }
        let last = next.len() - 1;
        if next[0].kind == next[last].kind && self.chance(0.3) {
            next.swap(0, last);
        }
        next
    }

    fn yielding(&mut self, given: &[Tensor]) -> String {
        let (text, next) = self.region(&[], |generator| generator.body(given));
        format!("{{\n{text}scf.yield {}\n}}", typed(&next))
    }

    /// Extracts a part, updates it, and mostly puts it back where it came from.
    fn tile(&mut self, tensor: Tensor) -> Tensor {
        let (slice, other) = (self.slice(tensor.kind), self.slice(tensor.kind));
        let part = self.extract_at(tensor, &slice);
        let part = self.body(&[part])[0];
        let whole = if self.chance(0.85) { tensor } else { self.like(tensor.kind) };
        let is_moved = other.kind == slice.kind && self.chance(0.2);
        self.insert_at(part, whole, if is_moved { &other } else { &slice })
    }

    fn reshaped(&mut self, tensor: Tensor) -> Tensor {
        let other = match tensor.kind {
            Pair => return self.tile(tensor),
            Row => self.choose(&[Square, Unsized]),
            Square | Unsized => Row,
        };
        let view = self.view_as(tensor, other);
        let view = self.body(&[view])[0];
        self.view_as(view, tensor.kind)
    }

    fn choice(&mut self, tensor: Tensor) -> Tensor {
        let given = self.group(tensor);
        let (first, second, types) = (self.yielding(&given), self.yielding(&given), types(&given));
        let op = if self.chance(0.7) {
            format!("scf.if {} -> ({types}) {first} else {second}", self.condition())
        } else {
            let (index, default) = (self.index(3), self.yielding(&given));
            format!(
                "scf.index_switch {index} -> {types} case 0 {first} case 1 {second} default {default}"
            )
        };
        self.results(&kinds(&given), &op)[0]
    }

    fn rounds(&mut self) -> Name {
        if self.chance(0.3) { self.index(4) } else { self.constant(3) }
    }

    fn for_loop(&mut self, tensor: Tensor) -> Tensor {
        let mut inits = self.group(tensor);
        // A scratch tensor, which each round overwrites first.
        let has_scratch = self.chance(0.15);
        if has_scratch {
            inits.push(self.empty(tensor.kind));
        }
        let (counter, carried) = (self.name(), self.named(&kinds(&inits)));
        let (text, next) =
            self.region(&carried[..carried.len() - usize::from(has_scratch)], |generator| {
                generator.scope.counters.push(counter);
                let mut given = carried.clone();
                if let Some(scratch) = given.last_mut().filter(|_| has_scratch) {
                    *scratch = generator.fill(*scratch);
                }
                generator.body(&given)
            });
        let range = format!("{} to {} step {}", self.constant(0), self.rounds(), self.constant(1));
        let (arguments, types, next) = (bound(&carried, &inits), types(&inits), typed(&next));
        let op = format!(
            "scf.for {counter} = {range} iter_args({arguments}) -> ({types}) {{\n{text}scf.yield {next}\n}}"
        );
        let results = self.results(&kinds(&inits), &op);
        self.scope.tensors.truncate(self.scope.tensors.len() - usize::from(has_scratch));
        results[0]
    }

    fn increment(&mut self, counter: Name) -> Name {
        self.scope.counters.push(counter);
        value!(self, "arith.addi {counter}, {} : index", self.constant(1))
    }

    /// The two regions need not carry the same number of tensors.
    fn while_loop(&mut self, tensor: Tensor) -> Tensor {
        let inits = self.group(tensor);
        let (zero, rounds, first, second) =
            (self.constant(0), self.rounds(), self.name(), self.name());
        let before = self.named(&kinds(&inits));
        let (head, passed) = self.region(&before, |generator| {
            let mut passed =
                if generator.chance(0.5) { generator.body(&before) } else { before.clone() };
            if generator.chance(0.2) {
                passed = generator.group(passed[0]);
            }
            let go = generator.less(first, rounds);
            emit!(
                generator,
                "scf.condition({go}) {first}, {} : index, {}",
                list(&passed),
                types(&passed)
            );
            passed
        });
        let after = self.named(&kinds(&passed));
        let (tail, ()) = self.region(&after, |generator| {
            let counter = generator.increment(second);
            let given = inits.iter().enumerate().map(|(index, init)| match after.get(index) {
                Some(&argument) if argument.kind == init.kind => argument,
                _ => generator.like(init.kind),
            });
            let given: Vec<Tensor> = given.collect();
            let next = generator.body(&given);
            emit!(generator, "scf.yield {counter}, {} : index, {}", list(&next), types(&next));
        });
        let (count, results) = (self.name(), self.named(&kinds(&passed)));
        let signature = format!("(index, {}) -> (index, {})", types(&inits), types(&passed));
        emit!(
            self,
            "{count}, {} = scf.while ({first} = {zero}, {}) : {signature} {{",
            list(&results),
            bound(&before, &inits)
        );
        emit!(self, "{head}}} do {{\n^bb0({second}: index, {}):\n{tail}}}", declared(&after));
        self.scope.tensors.extend(&results);
        results[0]
    }

    /// Each thread replaces one half. The shared tensor is not visible, as the other half is not its.
    fn forall(&mut self, tensor: Tensor) -> Tensor {
        let (thread, shared) = (self.name(), Tensor { name: self.name(), kind: tensor.kind });
        let at = match tensor.kind {
            Pair => return self.for_loop(tensor),
            Row | Unsized => format!("[{thread}] [2] [2]"),
            Square => format!("[{thread}, 0] [1, 2] [1, 1]"),
        };
        let slice = Slice { at, kind: Pair };
        let (text, part) = self.region(&[], |generator| {
            generator.scope.counters.push(thread);
            let whole = if generator.chance(0.8) { shared } else { tensor };
            let part = generator.extract_at(whole, &slice);
            generator.body(&[part])[0]
        });
        let kind = tensor.kind;
        let insertion = format!(
            "tensor.parallel_insert_slice {part} into {shared}{} : {Pair} into {kind}",
            slice.at
        );
        let body = format!("{{\n{text}scf.forall.in_parallel {{ {insertion} }}\n}}");
        tensor!(
            self,
            kind,
            "scf.forall ({thread}) in (2) shared_outs({shared} = {tensor}) -> ({kind}) {body}"
        )
    }

    fn blocks(&mut self, tensor: Tensor) -> Tensor {
        let given = self.group(tensor);
        let (text, last) = self.region(&[], |generator| generator.branches(&given));
        let op = format!(
            "scf.execute_region -> ({}) {{\n{text}scf.yield {}\n}}",
            types(&given),
            typed(&last)
        );
        self.results(&kinds(&given), &op)[0]
    }

    /// Ends the current block, and begins one that comes after some diamonds and cycles.
    fn branches(&mut self, given: &[Tensor]) -> Vec<Tensor> {
        let joined = if self.chance(0.5) { self.diamond(given) } else { self.cycle(given) };
        if self.chance(0.25) { self.branches(&joined) } else { joined }
    }

    fn diamond(&mut self, given: &[Tensor]) -> Vec<Tensor> {
        let (condition, [left, right, join]) = (self.condition(), [(); 3].map(|()| self.name().0));
        let passed = self.named(&kinds(given));
        emit!(self, "cf.cond_br {condition}, ^b{left}({}), ^b{right}", typed(given));
        let (text, next) = self.region(&passed, |generator| generator.body(&passed));
        emit!(self, "^b{left}({}):\n{text}cf.br ^b{join}({})", declared(&passed), typed(&next));
        let (text, next) = self.region(&[], |generator| generator.body(given));
        emit!(self, "^b{right}:\n{text}cf.br ^b{join}({})", typed(&next));
        let joined = self.named(&kinds(given));
        emit!(self, "^b{join}({}):", declared(&joined));
        self.scope.tensors.extend(&joined);
        joined
    }

    fn cycle(&mut self, given: &[Tensor]) -> Vec<Tensor> {
        let (zero, rounds, counter) = (self.constant(0), self.rounds(), self.name());
        let ([head, round, exit], carried) =
            ([(); 3].map(|()| self.name().0), self.named(&kinds(given)));
        emit!(self, "cf.br ^b{head}({zero}, {} : index, {})", list(given), types(given));
        emit!(self, "^b{head}({counter}: index, {}):", declared(&carried));
        self.scope.tensors.extend(&carried);
        let state = if self.chance(0.4) { self.body(&carried) } else { carried };
        let go = self.less(counter, rounds);
        let targets = format!("{go}, ^b{round}, ^b{exit}");
        let (text, ()) = self.region(&[], |generator| {
            let counter = generator.increment(counter);
            let mut next = generator.body(&state);
            if generator.chance(0.2) {
                next = generator.branches(&next);
            }
            emit!(
                generator,
                "cf.br ^b{head}({counter}, {} : index, {})",
                list(&next),
                types(&next)
            );
        });
        emit!(self, "cf.cond_br {targets}\n^b{round}:\n{text}^b{exit}:");
        state
    }

    fn call(&mut self, tensor: Tensor) -> Tensor {
        let fits = |function: &Function| function.is_finished && function.inputs[0] == tensor.kind;
        let callee = match self.functions.iter().rposition(fits) {
            Some(old) if self.chance(0.4) => old,
            _ => self.function(tensor),
        };
        let fuel = self.constant(2);
        self.call_of(callee, fuel, tensor)[0]
    }

    fn call_of(&mut self, callee: usize, fuel: Name, first: Tensor) -> Vec<Tensor> {
        let Function { inputs, outputs, .. } = self.functions[callee].clone();
        let others = inputs[1..].iter().map(|&kind| self.like(kind));
        let passed: Vec<Tensor> = [first].into_iter().chain(others).collect();
        let signature = format!("(index, {}) -> ({})", list(inputs), list(&outputs));
        self.results(
            &outputs,
            &format!("func.call @f{callee}({fuel}, {}) : {signature}", list(passed)),
        )
    }

    /// Writes a function whose first input and output are like `tensor`, and gives its number.
    fn function(&mut self, tensor: Tensor) -> usize {
        let inputs = kinds(&self.group(tensor));
        let mut outputs = vec![tensor.kind];
        while outputs.len() < 3 && self.chance(0.4) {
            outputs.push(self.choose(&inputs));
        }
        let (number, fuel, arguments) = (self.functions.len(), self.name(), self.named(&inputs));
        self.functions.push(Function { inputs, outputs: outputs.clone(), is_finished: false });
        let caller = take(&mut self.scope);
        self.scope.tensors.extend(&arguments);
        let others = outputs[1..].iter().map(|&kind| self.like(kind));
        let mut given: Vec<Tensor> = [arguments[0]].into_iter().chain(others).collect();
        if self.chance(0.3) {
            self.recurse(number, fuel, &given);
        }
        if self.chance(0.2) {
            given = self.branches(&given);
        }
        self.finish(number, fuel, &arguments, &given, caller);
        self.functions[number].is_finished = true;
        number
    }

    /// Writes a function that calls `callee` and has its signature, and gives its number.
    fn relay(&mut self, callee: usize) -> usize {
        let (number, function) = (self.functions.len(), self.functions[callee].clone());
        let (fuel, arguments) = (self.name(), self.named(&function.inputs));
        self.functions.push(function);
        let caller = take(&mut self.scope);
        self.scope.tensors.extend(&arguments);
        let results = self.call_of(callee, fuel, arguments[0]);
        self.finish(number, fuel, &arguments, &results, caller);
        number
    }

    /// Ends the function being written with what becomes of `given`, and goes back to `caller`.
    fn finish(
        &mut self,
        number: usize,
        fuel: Name,
        arguments: &[Tensor],
        given: &[Tensor],
        caller: Scope,
    ) {
        let returned = self.body(given);
        let text = replace(&mut self.scope, caller).text;
        let parameters = arguments.iter().map(|Tensor { name, kind }| match self.chance(0.1) {
            true => format!("{name}: {kind} {{bufferization.writable = false}}"),
            false => format!("{name}: {kind}"),
        });
        let header =
            format!("@f{number}({fuel}: index, {}) -> ({})", list(parameters), types(given));
        self.module +=
            &format!("func.func private {header} {{\n{text}return {}\n}}\n", typed(&returned));
    }

    /// While there is fuel, calls the function again, perhaps by way of another one, and returns.
    fn recurse(&mut self, function: usize, fuel: Name, given: &[Tensor]) {
        let (zero, [more, done]) = (self.constant(0), [(); 2].map(|()| self.name().0));
        let has_fuel = self.less(zero, fuel);
        let (text, returned) = self.region(&[], |generator| {
            let step = value!(generator, "arith.constant -1 : index");
            let fuel = value!(generator, "arith.addi {fuel}, {step} : index");
            let first = generator.body(&given[..1])[0];
            let callee = if generator.chance(0.4) { generator.relay(function) } else { function };
            let results = generator.call_of(callee, fuel, first);
            generator.body(&results)
        });
        emit!(self, "cf.cond_br {has_fuel}, ^b{more}, ^b{done}");
        emit!(self, "^b{more}:\n{text}return {}\n^b{done}:", typed(&returned));
    }
}
