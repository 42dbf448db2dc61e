//! Writes random programs on memrefs, with any graph of blocks.
//!
//! A buffer is written to only as it is made, so a clone is as good as the original. Each holds a
//! number of its own, so one that is freed early or shared wrongly shows in what is printed.

use fastrand::Rng;

const MEMREF: &str = "memref<2xi64, strided<[?], offset: ?>>";

/// A module whose `@main` prints what some buffers hold.
pub fn random_program(seed: u64) -> String {
    let mut generator = Generator {
        random: Rng::with_seed(seed),
        names: 0,
        depth: 0,
        may_use_stack: false,
        text: String::new(),
        buffers: Vec::new(),
        counter: "%fuel".into(),
        functions: Vec::new(),
    };
    let mut module = String::from(
        "memref.global constant @global : memref<2xi64> = dense<7>
        func.func private @release(%m: memref<2xi64>) { memref.dealloc %m : memref<2xi64>  return }\n",
    );
    for _ in 0..generator.random.usize(1..4) {
        module += &generator.function();
    }
    generator.buffers.clear();
    generator.may_use_stack = true;
    for fuel in [0, 3, 6] {
        generator.counter = generator.value(&format!("arith.constant {fuel} : index"));
        generator.call(generator.functions.len() - 1);
        generator.show();
    }
    module + &format!("func.func @main() {{\n{}return\n}}\n", generator.text)
}

struct Generator {
    random: Rng,
    names: usize,
    depth: usize,
    /// Only in `@main`, which returns no buffer.
    may_use_stack: bool,
    text: String,
    /// The visible buffers, all of type [`MEMREF`].
    buffers: Vec<String>,
    /// An index that differs from one visit of this place to the next.
    counter: String,
    /// How many buffers each function takes and gives, after its fuel.
    functions: Vec<[usize; 2]>,
}

fn types(count: usize) -> String {
    vec![MEMREF; count].join(", ")
}

fn typed(values: &[String]) -> String {
    format!("{} : {}", values.join(", "), types(values.len()))
}

fn declared(values: &[String]) -> String {
    values.iter().map(|value| format!(", {value}: {MEMREF}")).collect()
}

impl Generator {
    fn emit(&mut self, line: &str) {
        self.text.extend([line, "\n"]);
    }

    fn fresh_names(&mut self, count: usize) -> Vec<String> {
        self.names += count;
        (self.names - count..self.names).map(|number| format!("%v{number}")).collect()
    }

    fn value(&mut self, op: &str) -> String {
        let name = self.fresh_names(1).remove(0);
        self.emit(&format!("{name} = {op}"));
        name
    }

    fn index(&mut self, number: usize) -> String {
        self.value(&format!("arith.constant {number} : index"))
    }

    /// An index below `limit` that depends on the counter.
    fn selector(&mut self, limit: usize) -> String {
        let shift = self.random.usize(..limit);
        let (shift, limit) = (self.index(shift), self.index(limit));
        let sum = self.value(&format!("arith.addi {}, {shift} : index", self.counter));
        self.value(&format!("arith.remui {sum}, {limit} : index"))
    }

    fn condition(&mut self) -> String {
        let (bit, zero) = (self.selector(2), self.index(0));
        self.value(&format!("arith.cmpi eq, {bit}, {zero} : index"))
    }

    /// A filled buffer of the plain type, which is not visible.
    fn filled(&mut self, allocator: &str) -> String {
        let buffer = self.value(&format!("memref.{allocator}() : memref<2xi64>"));
        let count = self.value(&format!("arith.index_cast {} : index to i64", self.counter));
        let own = self.value(&format!("arith.constant {} : i64", self.names * 100));
        let number = self.value(&format!("arith.addi {own}, {count} : i64"));
        self.emit(&format!("linalg.fill ins({number} : i64) outs({buffer} : memref<2xi64>)"));
        buffer
    }

    fn visible(&mut self, op: &str) -> String {
        let buffer = self.value(op);
        self.buffers.push(buffer.clone());
        buffer
    }

    fn fresh(&mut self) -> String {
        let plain = match self.random.u8(..8) {
            0 => self.value("memref.get_global @global : memref<2xi64>"),
            1 if self.may_use_stack => self.filled("alloca"),
            _ => self.filled("alloc"),
        };
        self.visible(&format!("memref.cast {plain} : memref<2xi64> to {MEMREF}"))
    }

    fn pick(&mut self) -> String {
        match self.buffers.len() {
            count @ 1.. if self.random.f64() < 0.8 => {
                let oldest = if self.random.bool() { count.saturating_sub(3) } else { 0 };
                self.buffers[self.random.usize(oldest..count)].clone()
            }
            _ => self.fresh(),
        }
    }

    fn picks(&mut self, count: usize) -> Vec<String> {
        (0..count).map(|_| self.pick()).collect()
    }

    fn print(&mut self, buffer: &str, ty: &str) {
        let index = self.selector(2);
        let element = self.value(&format!("memref.load {buffer}[{index}] : {ty}"));
        self.emit(&format!("vector.print {element} : i64"));
    }

    fn show(&mut self) {
        let buffer = self.pick();
        self.print(&buffer, MEMREF);
    }

    fn steps(&mut self) {
        for _ in 0..self.random.usize(..4) {
            match self.random.u8(..if self.depth < 2 { 14 } else { 8 }) {
                0..3 => self.show(),
                3 => _ = self.fresh(),
                4 | 5 => {
                    let (condition, choices) = (self.condition(), self.picks(2).join(", "));
                    self.visible(&format!("arith.select {condition}, {choices} : {MEMREF}"));
                }
                6 => {
                    let (whole, one) = (self.pick(), self.index(1));
                    let back = self.value("arith.constant -1 : index");
                    self.visible(&format!(
                        "memref.subview {whole}[{one}] [2] [{back}] : {MEMREF} to {MEMREF}"
                    ));
                }
                7 => self.free_by_hand(),
                8 | 9 => self.choice(),
                10 => self.for_loop(),
                11 => self.while_loop(),
                12 => {
                    let results = self.open("scf.execute_region -> ($) {", 0);
                    self.nested(&[], |it| it.blocks("scf.yield", results.len(), 3));
                    self.close(results);
                }
                _ if self.functions.len() > 1 => {
                    let callee = self.random.usize(..self.functions.len() - 1);
                    self.call(callee);
                }
                _ => {}
            }
        }
    }

    /// Starts an op with `count` buffers as its results, or any number for 0. `$` stands for their types.
    fn open(&mut self, op: &str, count: usize) -> Vec<String> {
        let count = if count == 0 { self.random.usize(1..4) } else { count };
        let results = self.fresh_names(count);
        self.emit(&format!("{} = {}", results.join(", "), op.replace('$', &types(count))));
        results
    }

    fn close(&mut self, results: Vec<String>) {
        self.emit("}");
        self.buffers.extend(results);
    }

    fn nested(&mut self, arguments: &[String], build: impl FnOnce(&mut Self)) {
        let (visible, counter) = (self.buffers.len(), self.counter.clone());
        self.buffers.extend_from_slice(arguments);
        self.depth += 1;
        build(self);
        self.depth -= 1;
        self.buffers.truncate(visible);
        self.counter = counter;
    }

    fn end_with(&mut self, terminator: &str, count: usize) {
        self.steps();
        let values = typed(&self.picks(count));
        self.emit(&format!("{terminator} {values}"));
    }

    fn choice(&mut self) {
        let (header, separators) = match self.random.bool() {
            true => (format!("scf.if {} -> ($) {{", self.condition()), &["} else {"][..]),
            false => (
                format!("scf.index_switch {} -> $ case 0 {{", self.selector(3)),
                &["} case 1 {", "} default {"][..],
            ),
        };
        let results = self.open(&header, 0);
        for separator in separators.iter().chain(&[""]) {
            self.nested(&[], |it| it.end_with("scf.yield", results.len()));
            self.emit(separator);
        }
        self.close(results);
    }

    /// `%a = %x, %b = %y` for new arguments, and those.
    fn bind(&mut self) -> (String, Vec<String>) {
        let count = self.random.usize(1..4);
        let (inits, arguments) = (self.picks(count), self.fresh_names(count));
        let pairs =
            arguments.iter().zip(inits).map(|(argument, init)| format!("{argument} = {init}"));
        (Vec::from_iter(pairs).join(", "), arguments)
    }

    fn for_loop(&mut self) {
        let (zero, end, one) = (self.index(0), self.selector(4), self.index(1));
        let ((pairs, carried), counter) = (self.bind(), self.fresh_names(1).remove(0));
        let header =
            format!("scf.for {counter} = {zero} to {end} step {one} iter_args({pairs}) -> ($) {{");
        let results = self.open(&header, carried.len());
        self.nested(&carried, |it| {
            it.counter = counter;
            it.end_with("scf.yield", carried.len());
        });
        self.close(results);
    }

    fn while_loop(&mut self) {
        let (zero, end, one) = (self.index(0), self.selector(3), self.index(1));
        let ((pairs, carried), counters) = (self.bind(), self.fresh_names(3));
        let [last, before, after] = &counters[..] else { unreachable!() };
        self.text += &format!("{last}, ");
        let inputs = types(carried.len());
        let header =
            format!("scf.while ({before} = {zero}, {pairs}) : (index, {inputs}) -> (index, $) {{");
        let results = self.open(&header, 0);
        self.nested(&carried, |it| {
            it.counter.clone_from(before);
            it.steps();
            let goes_on = it.value(&format!("arith.cmpi ult, {before}, {end} : index"));
            let (passed, types) = (it.picks(results.len()).join(", "), types(results.len()));
            it.emit(&format!("scf.condition({goes_on}) {before}, {passed} : index, {types}"));
        });
        let arguments = self.fresh_names(results.len());
        self.emit(&format!("}} do {{ ^bb0({after}: index{}):", declared(&arguments)));
        self.nested(&arguments, |it| {
            it.counter = it.value(&format!("arith.addi {after}, {one} : index"));
            it.steps();
            let passed = it.picks(carried.len()).join(", ");
            it.emit(&format!("scf.yield {}, {passed} : index, {inputs}", it.counter));
        });
        self.close(results);
    }

    /// Frees a buffer that nothing else sees, on some paths or on all.
    fn free_by_hand(&mut self) {
        const PLAIN: &str = "memref<2xi64>";
        let (buffer, condition) = (self.filled("alloc"), self.condition());
        let free = |buffer: &str| format!("memref.dealloc {buffer} : {PLAIN}");
        self.print(&buffer, PLAIN);
        match self.random.u8(..6) {
            0 => self.emit(&free(&buffer)),
            1 => self.emit(&format!("func.call @release({buffer}) : ({PLAIN}) -> ()")),
            2 => {
                self.emit(&format!("scf.if {condition} {{ {} }}", free(&buffer)));
                self.emit(&format!("scf.if {condition} {{ }} else {{"));
                self.print(&buffer, PLAIN);
                self.emit("}");
            }
            3 => {
                let other = self.filled("alloc");
                let [freed, kept] = [[&buffer, &other], [&other, &buffer]].map(|[a, b]| {
                    self.value(&format!("arith.select {condition}, {a}, {b} : {PLAIN}"))
                });
                self.emit(&free(&freed));
                self.print(&kept, PLAIN);
            }
            kind => {
                let (zero, end, one) =
                    (self.index(0), self.selector(2 + usize::from(kind == 4)), self.index(1));
                let [counter, old] = &self.fresh_names(2)[..] else { unreachable!() };
                let header = format!("scf.for {counter} = {zero} to {end} step {one}");
                if kind == 5 {
                    return self.emit(&format!("{header} {{ {} }}", free(&buffer)));
                }
                let last =
                    self.value(&format!("{header} iter_args({old} = {buffer}) -> {PLAIN} {{"));
                let new = self.filled("alloc");
                self.print(old, PLAIN);
                self.emit(&format!("{}\nscf.yield {new} : {PLAIN}\n}}", free(old)));
                self.print(&last, PLAIN);
            }
        }
    }

    /// Ends the region with some more blocks. Each may branch to any while there is fuel, and to a
    /// later one after that. Some are unreachable, and some cycles have several entries.
    fn blocks(&mut self, exit: &str, results: usize, fuel: usize) {
        let count = self.random.usize(1..7);
        let targets = Vec::from_iter((0..count).map(|block| {
            match block + 1 == count || (block > 0 && self.random.u8(..8) == 0) {
                true => Vec::new(),
                false => {
                    let onward = self.random.usize(block + 1..count);
                    [onward]
                        .into_iter()
                        .chain((0..self.random.usize(..3)).map(|_| self.random.usize(1..count)))
                        .collect()
                }
            }
        }));
        let arity = Vec::from_iter(
            (0..count).map(|block| if block == 0 { 0 } else { self.random.usize(..4) }),
        );
        let (label, outer, mut defined) =
            (self.fresh_names(1)[0].replace('%', "^"), self.buffers.clone(), Vec::new());
        let mut left = self.index(fuel);
        for block in 0..count {
            self.buffers.clone_from(&outer);
            let dominators = (0..block).filter(|&earlier| dominates(earlier, block, &targets));
            self.buffers.extend(dominators.flat_map(|earlier| Vec::clone(&defined[earlier])));
            let visible = self.buffers.len();
            if block > 0 {
                let arguments = self.fresh_names(arity[block]);
                left = self.fresh_names(1).remove(0);
                self.emit(&format!("{label}_{block}({left}: index{}):", declared(&arguments)));
                self.counter.clone_from(&left);
                self.buffers.extend(arguments);
            }
            if targets[block].is_empty() {
                self.end_with(exit, results);
            } else {
                self.steps();
                self.branch(
                    &left,
                    &Vec::from_iter(
                        targets[block].iter().map(|&it| (format!("{label}_{it}"), arity[it])),
                    ),
                );
            }
            defined.push(self.buffers[visible..].to_vec());
        }
    }

    /// Goes to the first of `targets` once no fuel is `left`.
    fn branch(&mut self, left: &str, targets: &[(String, usize)]) {
        let (one, zero, any) = (self.index(1), self.index(0), self.selector(targets.len()));
        let has_fuel = self.value(&format!("arith.cmpi sgt, {left}, {zero} : index"));
        let less = self.value(&format!("arith.subi {left}, {one} : index"));
        let less = self.value(&format!("arith.maxsi {less}, {zero} : index"));
        let edges = Vec::from_iter(targets.iter().map(|(label, arity)| {
            let values = [vec![less.clone()], self.picks(*arity)].concat().join(", ");
            format!("{label}({values} : index{})", format!(", {MEMREF}").repeat(*arity))
        }));
        let terminator = match &edges[..] {
            [onward] => format!("cf.br {onward}"),
            [onward, other] => format!("cf.cond_br {has_fuel}, {other}, {onward}"),
            _ => {
                let chosen = self.value(&format!("arith.select {has_fuel}, {any}, {zero} : index"));
                let chosen = self.value(&format!("arith.index_cast {chosen} : index to i32"));
                format!(
                    "cf.switch {chosen} : i32, [default: {}, 1: {}, 2: {}]",
                    edges[0], edges[1], edges[2]
                )
            }
        };
        self.emit(&terminator);
    }

    fn call(&mut self, callee: usize) {
        let [inputs, outputs] = self.functions[callee];
        let (fuel, arguments) = (self.selector(3), self.picks(inputs).join(", "));
        let call = format!(
            "func.call @f{callee}({fuel}, {arguments}) : (index, {}) -> ($)",
            types(inputs)
        );
        let results = self.open(&call, outputs);
        self.buffers.extend(results);
    }

    fn function(&mut self) -> String {
        let (number, [inputs, outputs]) =
            (self.functions.len(), [(); 2].map(|()| self.random.usize(1..3)));
        self.functions.push([inputs, outputs]);
        self.buffers = self.fresh_names(inputs);
        self.counter = "%fuel".into();
        let header = format!(
            "func.func private @f{number}(%fuel: index{}) -> ({})",
            declared(&self.buffers),
            types(outputs)
        );
        if self.random.u8(..3) == 0 {
            self.recurse(number);
        }
        self.blocks("return", outputs, 5);
        format!("{header} {{\n{}}}\n", std::mem::take(&mut self.text))
    }

    fn recurse(&mut self, function: usize) {
        let ([inputs, outputs], zero, one) =
            (self.functions[function], self.index(0), self.index(1));
        let has_fuel = self.value(&format!("arith.cmpi sgt, %fuel, {zero} : index"));
        let results = self.open(&format!("scf.if {has_fuel} -> ($) {{"), outputs);
        self.nested(&[], |it| {
            let (less, arguments) = (
                it.value(&format!("arith.subi %fuel, {one} : index")),
                it.picks(inputs).join(", "),
            );
            let call = format!(
                "func.call @f{function}({less}, {arguments}) : (index, {}) -> ($)",
                types(inputs)
            );
            let results = it.open(&call, outputs);
            it.buffers.extend(results);
            it.end_with("scf.yield", outputs);
        });
        self.emit("} else {");
        self.nested(&[], |it| it.end_with("scf.yield", outputs));
        self.close(results);
    }
}

/// Whether no path from the entry gets to `later` without passing `earlier`.
fn dominates(earlier: usize, later: usize, targets: &[Vec<usize>]) -> bool {
    let onward = |block: usize| targets[block].iter().copied().filter(move |_| block != earlier);
    !ods_runtime::analysis::graph::post_order(&[0], onward).contains(&later)
}
