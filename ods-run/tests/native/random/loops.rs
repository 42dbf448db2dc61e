//! Writes random nests of loops over views. Most can be vectorized, and the others only seem so.

use super::numbers::{Generator, Number, Type};

const NUMBERS: [Number; 7] = {
    use Number::{Float, Int};
    [Int(8), Int(16), Int(32), Int(64), Float("f32"), Float("f32"), Float("f64")]
};
/// A view has this many rows and columns, and a buffer four times as many elements.
const SIDE: usize = 22;
const LENGTH: usize = 4 * SIDE * SIDE;

/// A module whose `@main` runs a kernel on views of two buffers, and prints them.
pub fn random_program(seed: u64) -> String {
    let mut generator = Generator::new(seed);
    let (main, other) = (generator.pick(&NUMBERS), generator.pick(&NUMBERS));
    generator.numbers = vec![main, main, main, other];
    let ty = Type::scalar(main);
    let view = format!("memref<?x?x{ty}, strided<[?, ?], offset: ?>>");
    kernel(&mut generator, ty, &view);
    driver(&mut generator, ty, &view);
    generator.text
}

fn kernel(generator: &mut Generator, ty: Type, view: &str) {
    generator.line(format!(
        "func.func private @kernel(%a: {view}, %b: {view}, %c: {view}, %n: index, %m: index) {{"
    ));
    let [zero, one, two, nineteen] = [0, 1, 2, 19].map(|number| generator.index(number));
    let (first, end) = (generator.pick(&[&zero, &one]), generator.pick(&["%n", &nineteen]));
    generator.line(format!("scf.for %i = {zero} to {two} step {one} {{"));
    generator.line(format!("scf.for %j = {first} to {end} step {one} {{"));
    generator.line(format!("%next = arith.addi %j, {one} : index"));
    if generator.random.bool() {
        let counter = generator.op("arith.index_cast %j : index to i32");
        generator.values.push((counter, Type::scalar(Number::Int(32))));
        let counter = generator.convert(Type::scalar(Number::Int(32)), ty);
        generator.values.push((counter, ty));
    }
    let work = |generator: &mut Generator, places: &[&str]| {
        for _ in 0..2 {
            let place = generator.pick(places);
            let loaded = generator.op(format!("memref.load {place} : {view}"));
            generator.values.push((loaded, ty));
        }
        (0..generator.random.usize(1..4)).for_each(|_| generator.compute(ty));
    };
    let store = |generator: &mut Generator, place: &str| {
        let value = generator.values.last().expect("the work gives one").0.clone();
        generator.line(format!("memref.store {value}, {place} : {view}"));
    };
    let outer =
        ["%a[%i, %j]", "%a[%i, %next]", "%b[%i, %j]", "%b[%i, %i]", "%c[%i, %j]", "%c[%m, %j]"];
    let inner =
        ["%a[%i, %k]", "%b[%k, %j]", "%a[%k, %sum]", "%b[%j, %k]", "%c[%i, %j]", "%c[%i, %j]"];
    let is_carried = generator.random.bool();
    if generator.random.u8(..3) > 0 {
        let (init, scope) = (generator.value(ty), generator.values.len());
        let carried =
            if is_carried { format!("iter_args(%x = {init}) -> {ty}") } else { String::new() };
        let result = if is_carried { "%total = " } else { "" };
        generator.line(format!("{result}scf.for %k = {zero} to %m step {one} {carried} {{"));
        generator.line("%sum = arith.addi %k, %j : index");
        generator.values.extend(is_carried.then(|| ("%x".to_owned(), ty)));
        work(generator, &inner);
        if is_carried {
            generator.line(format!(
                "scf.yield {} : {ty}",
                generator.values[generator.values.len() - 1].0
            ));
        } else {
            let place = generator.pick(&["%c[%i, %j]", "%c[%i, %j]", "%c[%k, %j]", "%c[%i, %sum]"]);
            store(generator, place);
        }
        generator.line("}");
        generator.values.truncate(scope);
        generator.values.extend(is_carried.then(|| ("%total".to_owned(), ty)));
    }
    work(generator, &outer);
    let place = generator.pick(&[
        "%c[%i, %j]",
        "%c[%i, %j]",
        "%c[%m, %j]",
        "%c[%i, %next]",
        "%a[%i, %next]",
    ]);
    store(generator, place);
    generator.line("}\n}\nreturn\n}");
}

fn driver(generator: &mut Generator, ty: Type, view: &str) {
    let buffer = format!("memref<{LENGTH}x{ty}>");
    for name in ["x", "y"] {
        let numbers: Vec<String> = (0..LENGTH).map(|_| generator.literal(ty.number)).collect();
        generator
            .line(format!("memref.global @{name} : {buffer} = dense<[{}]>", numbers.join(", ")));
    }
    generator.line("func.func @main() {");
    let buffers =
        ["x", "y"].map(|name| generator.op(format!("memref.get_global @{name} : {buffer}")));
    for _ in 0..4 {
        let [a, b, c] = [0, 0, 1].map(|usual| {
            let source = &buffers[usual ^ usize::from(generator.random.u8(..6) == 0)];
            let usual = [SIDE, 1];
            let strides = generator.pick(&[
                usual,
                usual,
                usual,
                usual,
                [2 * SIDE, 1],
                [1, 1],
                [1, SIDE],
                [0, 1],
            ]);
            let offset = generator.pick(&[0, 1, SIDE, SIDE * SIDE]);
            let [offset, side, down, across] =
                [offset, SIDE, strides[0], strides[1]].map(|n| generator.index(n));
            generator.op(format!(
                "memref.reinterpret_cast {source} to offset: [{offset}], sizes: [{side}, {side}], \
                 strides: [{down}, {across}] : {buffer} to {view}"
            ))
        });
        let [n, m] = [generator.pick(&[0, 7, 16, 17, 19, 19]), generator.random.usize(..4)];
        let [n, m] = [n, m].map(|number| generator.index(number));
        generator.line(format!(
            "call @kernel({a}, {b}, {c}, {n}, {m}) : ({view}, {view}, {view}, index, index) -> ()"
        ));
    }
    let row = format!("vector<{SIDE}x{ty}>");
    for name in buffers {
        generator.line(format!("affine.for %i = 0 to {LENGTH} step {SIDE} {{"));
        generator.line(format!("%row = vector.load {name}[%i] : {buffer}, {row}"));
        generator.line(format!("vector.print %row : {row}\n}}"));
    }
    generator.line("return\n}");
}
