//! Writes random programs that compute with every type of number, alone and in vectors and tensors,
//! and pass them through loops, branches, calls and memory. None has undefined behaviour or poison.

use std::fmt::{self, Display, Write};

use fastrand::Rng;

const WIDTHS: [u32; 12] = [1, 3, 8, 13, 16, 32, 32, 33, 64, 65, 100, 128];
const SHAPES: [&str; 7] = ["", "", "", "vector<4x", "vector<2x3x", "vector<16x", "tensor<9x"];

#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    Int(u32),
    Float(&'static str),
}

/// A number, or some in the container whose type starts with `shape`.
#[derive(Clone, Copy, PartialEq)]
pub struct Type {
    pub shape: &'static str,
    pub number: Number,
}

impl Type {
    pub fn scalar(number: Number) -> Self {
        Self { shape: "", number }
    }

    fn with(self, number: Number) -> Self {
        Self { number, ..self }
    }

    fn sizes(self) -> Vec<usize> {
        self.shape.split(['<', 'x']).filter_map(|size| size.parse().ok()).collect()
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let close = if self.shape.is_empty() { "" } else { ">" };
        match self.number {
            Number::Int(width) => write!(f, "{}i{width}{close}", self.shape),
            Number::Float(name) => write!(f, "{}{name}{close}", self.shape),
        }
    }
}

pub struct Generator {
    pub random: Rng,
    pub text: String,
    /// The values that are in scope.
    pub values: Vec<(String, Type)>,
    /// The numbers of this program, which are few so that values meet.
    pub numbers: Vec<Number>,
    names: usize,
    depth: usize,
    /// The types that each function takes, and gives in reverse.
    functions: Vec<Vec<Type>>,
}

/// A module whose `@main` prints much of what it computes.
pub fn random_program(seed: u64) -> String {
    let mut generator = Generator::new(seed);
    for _ in 0..3 {
        let width = generator.pick(&WIDTHS);
        generator.numbers.push(Number::Int(width));
    }
    let float = generator.pick(&["f16", "bf16", "f32", "f64"]);
    generator
        .numbers
        .extend([Number::Float(float), Number::Float(["f32", "f64"][seed as usize % 2])]);
    (0..2).for_each(|_| generator.function());
    generator.line("func.func @main() {");
    generator.statements(14);
    generator.line("return\n}");
    generator.text
}

fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        let (values, numbers, functions) = Default::default();
        Self {
            random: Rng::with_seed(seed),
            text: String::new(),
            values,
            numbers,
            names: 0,
            depth: 0,
            functions,
        }
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    fn word(&mut self, words: &'static str) -> &'static str {
        self.pick(&words.split(' ').collect::<Vec<_>>())
    }

    pub fn line(&mut self, line: impl Display) {
        _ = writeln!(self.text, "{line}");
    }

    pub fn name(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    /// The result of `op`, which later ops do not pick.
    pub fn op(&mut self, op: impl Display) -> String {
        let name = self.name();
        self.line(format!("{name} = {op}"));
        name
    }

    pub fn index(&mut self, number: usize) -> String {
        self.op(format!("arith.constant {number} : index"))
    }

    fn number(&mut self) -> Number {
        self.pick(&self.numbers.clone())
    }

    fn ty(&mut self) -> Type {
        match self.values.len() {
            count if count > 0 && self.random.u8(..3) > 0 => {
                self.values[self.random.usize(..count)].1
            }
            _ => Type { shape: self.pick(&SHAPES), number: self.number() },
        }
    }

    pub fn literal(&mut self, number: Number) -> String {
        match number {
            Number::Int(1) => self.random.bool().to_string(),
            Number::Int(width) => {
                let any = self.random.i128(..) >> self.random.u32(128 - width..128);
                let (least, most) = (i128::MIN >> (128 - width), i128::MAX >> (128 - width));
                self.pick(&[any, any, any, any, least, most, -1, 0]).to_string()
            }
            Number::Float(_) => {
                let any = (self.random.f64() - 0.5) * 2_f64.powi(self.random.i32(-6..12));
                format!("{:.8e}", self.pick(&[any, any, any, any, any.round(), 0.5, -0.0]))
            }
        }
    }

    fn splat(&mut self, ty: Type, literal: impl Display) -> String {
        self.op(match ty.shape {
            "" => format!("arith.constant {literal} : {ty}"),
            _ => format!("arith.constant dense<{literal}> : {ty}"),
        })
    }

    pub fn value(&mut self, ty: Type) -> String {
        let known: Vec<_> = self.values.iter().filter(|value| value.1 == ty).cloned().collect();
        if !known.is_empty() && self.random.u8(..6) > 0 {
            return self.pick(&known[known.len().saturating_sub(4)..]).0;
        }
        let mut items: Vec<String> =
            (0..ty.sizes().iter().product()).map(|_| self.literal(ty.number)).collect();
        for size in ty.sizes().into_iter().rev() {
            items = items.chunks(size).map(|row| format!("[{}]", list(row))).collect();
        }
        match &*items[0] {
            truth @ ("true" | "false") => self.op(format!("arith.constant {truth}")),
            literal => self.splat(ty, literal),
        }
    }

    fn several(&mut self, types: &[Type]) -> Vec<String> {
        types.iter().map(|&ty| self.value(ty)).collect()
    }

    /// New names for values of `types`, which later ops may pick.
    fn define(&mut self, types: &[Type]) -> Vec<String> {
        let names: Vec<String> = types.iter().map(|_| self.name()).collect();
        self.values.extend(names.iter().cloned().zip(types.iter().copied()));
        names
    }

    fn compare(&mut self, ty: Type) -> String {
        let (a, b) = (self.value(ty), self.value(ty));
        let op = match ty.number {
            Number::Int(_) => {
                format!("cmpi {}", self.word("eq ne slt sle sgt sge ult ule ugt uge"))
            }
            Number::Float(_) => {
                format!(
                    "cmpf {}",
                    self.word("oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true")
                )
            }
        };
        self.op(format!("arith.{op}, {a}, {b} : {ty}"))
    }

    fn select(&mut self, ty: Type, [condition, a, b]: [&str; 3]) -> String {
        self.op(format!("arith.select {condition}, {a}, {b} : {}, {ty}", ty.with(Number::Int(1))))
    }

    /// Adds an elementwise op whose result has the type `ty`.
    pub fn compute(&mut self, ty: Type) {
        let (a, b) = (self.value(ty), self.value(ty));
        let result = match (self.random.u8(..10), ty.number) {
            (0, _) => {
                let compared = ty.with(self.number());
                let condition = self.compare(compared);
                self.select(ty, [&condition, &a, &b])
            }
            (1 | 2, _) => {
                let source = ty.with(self.number());
                self.convert(source, ty)
            }
            (3, Number::Int(2..)) => {
                let (one, two) = (self.splat(ty, 1), self.splat(ty, 2));
                let next = self.op(format!("arith.addi {b}, {one} : {ty}"));
                let is_safe = self.op(format!("arith.cmpi uge, {next}, {two} : {ty}"));
                let divisor = self.select(ty, [&is_safe, &b, &two]);
                let op = self.word("divsi divui remsi remui ceildivsi ceildivui floordivsi");
                self.op(format!("arith.{op} {a}, {divisor} : {ty}"))
            }
            (4, Number::Int(width @ 2..)) => {
                let (fixed, limit) = (self.random.u32(..width), self.splat(ty, width));
                let amounts =
                    [self.splat(ty, fixed), self.op(format!("arith.remui {b}, {limit} : {ty}"))];
                let (op, amount) = (self.word("shli shrsi shrui"), self.pick(&amounts));
                self.op(format!("arith.{op} {a}, {amount} : {ty}"))
            }
            (5, Number::Int(_)) if self.random.bool() => {
                let (op, name) = (self.word("mulsi_extended mului_extended"), self.name());
                self.line(format!("{name}:2 = arith.{op} {a}, {b} : {ty}"));
                name + "#1"
            }
            (5, Number::Int(_)) => {
                let op = self.word("absi ctlz cttz ctpop");
                self.op(format!("math.{op} {a} : {ty}"))
            }
            (_, Number::Int(_)) => {
                let op =
                    self.word("addi addi subi muli muli andi ori xori maxsi maxui minsi minui");
                self.op(format!("arith.{op} {a}, {b} : {ty}"))
            }
            (3, _) => {
                let op = self
                    .word("absf ceil floor round roundeven trunc sqrt rsqrt sin tanh log1p acosh");
                self.op(format!("math.{op} {a} : {ty}"))
            }
            (4, _) if self.random.bool() => self.op(format!("math.fma {a}, {b}, {a} : {ty}")),
            (4, _) => self.op(format!("arith.negf {a} : {ty}")),
            _ => {
                let op = self
                    .word("addf addf subf mulf mulf divf remf maximumf minimumf maxnumf minnumf");
                self.op(format!("arith.{op} {a}, {b} : {ty}"))
            }
        };
        self.values.push((result, ty));
    }

    /// Some value of type `from` as a `to`.
    pub fn convert(&mut self, from: Type, to: Type) -> String {
        let mut value = self.value(from);
        let op = match (from.number, to.number) {
            _ if from == to => return value,
            (Number::Int(a), Number::Int(b)) => {
                self.word(if a < b { "extsi extui" } else { "trunci" })
            }
            (Number::Int(_), _) => self.word("sitofp uitofp"),
            (_, Number::Int(width)) => {
                let bound = format!("{:.1}", 2_f64.powi(width.min(15) as i32 - 1));
                let (bound, zero) = (self.splat(from, bound), self.splat(from, "0.0"));
                let size = self.op(format!("math.absf {value} : {from}"));
                let fits = self.op(format!("arith.cmpf olt, {size}, {bound} : {from}"));
                let op = self.word("fptosi fptoui");
                value =
                    self.select(from, [&fits, if op == "fptosi" { &value } else { &size }, &zero]);
                op
            }
            (Number::Float("f64"), _) => "truncf",
            (_, Number::Float("f64")) => "extf",
            _ => {
                let double = from.with(Number::Float("f64"));
                let value = self.op(format!("arith.extf {value} : {from} to {double}"));
                return self.op(format!("arith.truncf {value} : {double} to {to}"));
            }
        };
        self.op(format!("arith.{op} {value} : {from} to {to}"))
    }

    /// An index below `limit` that only the run knows.
    fn position(&mut self, limit: usize) -> String {
        let ty = Type::scalar(self.numbers[0]);
        let (number, limit) = (self.value(ty), self.index(limit));
        let index = self.op(format!("arith.index_castui {number} : {ty} to index"));
        self.op(format!("index.remu {index}, {limit}"))
    }

    fn print(&mut self, value: &str, mut ty: Type) {
        let mut value = value.to_owned();
        if ty.shape.starts_with("tensor") {
            let (zero, padding, tensor) = (self.index(0), self.value(Type::scalar(ty.number)), ty);
            ty.shape = "vector<9x";
            value = self
                .op(format!("vector.transfer_read {value}[{zero}], {padding} : {tensor}, {ty}"));
        }
        // An object file cannot print more than 64 bits at once.
        if let Number::Int(65..) = ty.number {
            let (half, amount) = (ty.with(Number::Int(64)), self.splat(ty, 64));
            for part in [self.op(format!("arith.shrui {value}, {amount} : {ty}")), value] {
                let part = self.op(format!("arith.trunci {part} : {ty} to {half}"));
                self.print(&part, half);
            }
        } else {
            self.line(format!("vector.print {value} : {ty}"));
        }
    }

    /// Moves elements into a vector or tensor, or out of one.
    fn rearrange(&mut self, ty: Type) {
        let (whole, scalar) = (self.value(ty), Type::scalar(ty.number));
        let (element, sizes) = (self.value(scalar), ty.sizes());
        let place = list(sizes.iter().map(|&size| self.position(size)));
        let (op, result) = match (ty.shape.starts_with("tensor"), self.random.u8(..5)) {
            (true, 0 | 1) => (format!("tensor.extract {whole}[{place}] : {ty}"), scalar),
            (true, 2) => (format!("tensor.splat {element} : {ty}"), ty),
            (true, _) => (format!("tensor.insert {element} into {whole}[{place}] : {ty}"), ty),
            (_, 0) => (format!("vector.extract {whole}[{place}] : {scalar} from {ty}"), scalar),
            (_, 1) => {
                (format!("vector.insert {element}, {whole}[{place}] : {scalar} into {ty}"), ty)
            }
            (_, 2) => (format!("vector.broadcast {element} : {scalar} to {ty}"), ty),
            (_, 3) => {
                let (other, rows) = (self.value(ty), sizes[0]);
                let mask = list((0..rows).map(|_| self.random.usize(..2 * rows)));
                (format!("vector.shuffle {whole}, {other} [{mask}] : {ty}, {ty}"), ty)
            }
            _ => {
                let is_int = matches!(ty.number, Number::Int(_));
                let kind =
                    self.word(if is_int { "add mul minsi maxui xor" } else { "add mul maximumf" });
                let all = list(0..sizes.len());
                (
                    format!(
                        "vector.multi_reduction <{kind}>, {whole}, {element} [{all}] : {ty} to {scalar}"
                    ),
                    scalar,
                )
            }
        };
        let value = self.op(op);
        self.values.push((value, result));
    }

    /// Fills a buffer, changes one element, and reads one.
    fn through_memory(&mut self, ty: Type) {
        let (memref, size) = (format!("memref<?x{ty}>"), self.index(3));
        let op = self.word("alloc alloca");
        let buffer = self.op(format!("memref.{op}({size}) : {memref}"));
        for place in [self.index(0), self.index(1), self.index(2), self.position(3)] {
            let value = self.value(ty);
            self.line(format!("memref.store {value}, {buffer}[{place}] : {memref}"));
        }
        let place = self.position(3);
        let value = self.op(format!("memref.load {buffer}[{place}] : {memref}"));
        self.values.push((value, ty));
        if op == "alloc" {
            self.line(format!("memref.dealloc {buffer} : {memref}"));
        }
    }

    /// Some statements in a scope of their own, and the operands and types of their terminator.
    fn body(&mut self, scope: usize, types: &[Type]) -> String {
        self.depth += 1;
        self.statements(3);
        types.iter().for_each(|&ty| self.compute(ty));
        let values = self.several(types);
        self.values.truncate(scope);
        self.depth -= 1;
        format!("{} : {}", list(values), list(types))
    }

    fn yielding_body(&mut self, types: &[Type]) {
        let yielded = self.body(self.values.len(), types);
        self.line(format!("scf.yield {yielded}\n}}"));
    }

    fn control_flow(&mut self, types: &[Type]) {
        let (scope, inits, signature) = (self.values.len(), self.several(types), list(types));
        let results: Vec<String> = types.iter().map(|_| self.name()).collect();
        let (head, count) = (list(&results), self.position(4));
        let (zero, one, counter) = (self.index(0), self.index(1), self.name());
        let bound =
            |names: &[String]| list(names.iter().zip(&inits).map(|(a, b)| format!("{a} = {b}")));
        match self.random.u8(..4) {
            0 => {
                let compared = Type::scalar(self.number());
                let condition = self.compare(compared);
                self.line(format!("{head} = scf.if {condition} -> ({signature}) {{"));
                self.yielding_body(types);
                self.line("else {");
                self.yielding_body(types);
            }
            1 => {
                self.line(format!("{head} = scf.index_switch {count} -> {signature}"));
                for arm in ["case 0 {", "case 2 {", "default {"] {
                    self.line(arm);
                    self.yielding_body(types);
                }
            }
            2 => {
                let carried = bound(&self.define(types));
                self.line(format!(
                    "{head} = scf.for {counter} = {zero} to {count} step {one} iter_args({carried}) -> ({signature}) {{"
                ));
                self.yielding_body(types);
            }
            _ => {
                let (last, all) = (self.name(), format!("index, {signature}"));
                let carried = bound(&self.define(types));
                self.line(format!("{last}, {head} = scf.while ({counter} = {zero}, {carried}) : ({all}) -> ({all}) {{"));
                let goes_on = self.op(format!("index.cmp ult({counter}, {count})"));
                let passed = self.body(scope, types).replace(": ", ": index, ");
                self.line(format!("scf.condition({goes_on}) {counter}, {passed}\n}} do {{"));
                let arguments = self.arguments(types);
                self.line(format!("^again({counter}: index, {arguments}):"));
                let next = self.op(format!("index.add {counter}, {one}"));
                let yielded = self.body(scope, types).replace(": ", ": index, ");
                self.line(format!("scf.yield {next}, {yielded}\n}}"));
            }
        }
        self.values.truncate(scope);
        self.values.extend(results.into_iter().zip(types.iter().copied()));
    }

    fn arguments(&mut self, types: &[Type]) -> String {
        list(self.define(types).iter().zip(types).map(|(name, ty)| format!("{name}: {ty}")))
    }

    fn types(&mut self, most: usize) -> Vec<Type> {
        (0..self.random.usize(1..=most)).map(|_| self.ty()).collect()
    }

    /// A function with more values than registers pass, and blocks of its own.
    fn function(&mut self) {
        let types = self.types(6);
        let results: Vec<Type> = types.iter().rev().copied().collect();
        let (number, arguments) = (self.functions.len(), self.arguments(&types));
        self.line(format!("func.func private @f{number}({arguments}) -> ({}) {{", list(&results)));
        let (compared, scope) = (Type::scalar(self.number()), self.values.len());
        let (condition, direct) = (self.compare(compared), list(self.several(&types)));
        self.line(format!(
            "cf.cond_br {condition}, ^detour, ^end({direct} : {})\n^detour:",
            list(&types)
        ));
        let passed = self.body(scope, &types);
        let arguments = self.arguments(&types);
        self.line(format!("cf.br ^end({passed})\n^end({arguments}):"));
        let returned = self.body(0, &results);
        self.line(format!("return {returned}\n}}"));
        self.functions.push(types);
    }

    fn statements(&mut self, count: usize) {
        for _ in 0..count {
            let (ty, known) = (self.ty(), self.values.len());
            match self.random.u8(..10) {
                0 | 1 if self.depth < 2 => {
                    let types = self.types(3);
                    self.control_flow(&types);
                }
                2 | 3 if self.depth < 2 && !self.functions.is_empty() => {
                    let number = self.random.usize(..self.functions.len());
                    let types = self.functions[number].clone();
                    let results: Vec<Type> = types.iter().rev().copied().collect();
                    let (arguments, head) =
                        (list(self.several(&types)), list(self.define(&results)));
                    let signature = format!("({}) -> ({})", list(types), list(results));
                    self.line(format!("{head} = func.call @f{number}({arguments}) : {signature}"));
                }
                4 | 5 if !ty.shape.is_empty() => self.rearrange(ty),
                6 if !ty.shape.starts_with("tensor") => self.through_memory(ty),
                _ => self.compute(ty),
            }
            let shown =
                if self.depth == 0 { self.values.split_at(known).1.to_vec() } else { Vec::new() };
            shown.into_iter().for_each(|(value, ty)| self.print(&value, ty));
        }
    }
}
