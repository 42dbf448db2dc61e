//! Makes random ops and attributes with random formats, and an instance of each for every choice
//! of its optional parts.
//!
//! The literals come from a small pool, so that many formats are nearly or truly ambiguous. Each
//! definition takes one line, by which those that `ods-gen` refuses are found and dropped.

use std::path::{Path, PathBuf};
use std::{env, fs};

use fastrand::Rng;

const HEADER: &str = r#"include "mlir/IR/OpBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
def Random : Dialect { let name = "random"; }
def Word : I32EnumAttr<"Word", "", [I32EnumAttrCase<"A", 0, "a">, I32EnumAttrCase<"C", 1, "c c">]>;
def Bits : I32BitEnum<"Bits", "", [I32BitEnumCaseBit<"B", 0, "b">, I32BitEnumCaseBit<"D", 1, "d">]> { let separator = ", "; }
def BitsAttr : EnumAttr<Random, Bits, "bits">;
def Bare : TypeDef<Random, "Bare"> { let mnemonic = "bare"; }
"#;

const LITERALS: &[&str] = &[
    ",", ",", ",", ",", ":", ":", "a", "b", "return", "index", "loc", "=", "->", "-", "<", "{",
    "(", "[", "", " ",
];

/// The types of operands and results, with the name of a value of each.
const VALUES: &[(&str, &str)] =
    &[("%int", "i32"), ("%function", "(i32) -> i32"), ("%bare", "!random.bare")];

/// Attribute constraints, with values in generic form.
const ATTRIBUTES: &[(&str, &[&str])] = &[
    ("I32Attr", &["-1 : i32"]),
    ("F32Attr", &["1.5 : f32", "0x7F800000 : f32"]),
    ("StrAttr", &[r#""a""#]),
    ("BoolAttr", &["true"]),
    ("TypeAttr", &["index", "() -> i1"]),
    ("ArrayAttr", &["[]", "[1, index]"]),
    ("DictionaryAttr", &["{a}"]),
    ("SymbolRefAttr", &["@a::@b"]),
    ("DenseI64ArrayAttr", &["array<i64: 1, 2>"]),
    ("AffineMapAttr", &["affine_map<(d0) -> (d0)>"]),
    ("TypedAttrInterface", &["1 : i8", r#""a""#]),
    ("AnyAttr", &["[1]", r#""a""#, "2 : i8"]),
    ("Word", &["0 : i32", "1 : i32"]),
    ("BitsAttr", &["#random<bits b>", "#random<bits b, d>"]),
];

/// Properties: whether they have a default, and values in generic form.
const PROPERTIES: &[(&str, bool, &[&str])] = &[
    ("I64Prop", false, &["-1"]),
    ("ArrayProp<StringProp>", false, &["[]", r#"["a", "b"]"#]),
    ("OptionalProp<I64Prop>", true, &["[]", "[1]"]),
    (r#"DefaultValuedProp<BoolProp, "true">"#, true, &["true", "false"]),
    ("UnitProp", true, &["unit", "false"]),
];

/// Parameters: as required, as optional, the default in Rust, and values in Rust.
const PARAMETERS: &[(&str, &str, &str, &[&str])] = &[
    (r#""int""#, r#"DefaultValuedParameter<"int", "3">"#, "3", &["-1"]),
    (r#""double""#, r#"DefaultValuedParameter<"double", "0.5">"#, "0.5", &["2.0", "f64::INFINITY"]),
    ("StringRefParameter<>", r#"StringRefParameter<"", "\"a\"">"#, r#""a""#, &[r#""""#]),
    (
        r#""Bits""#,
        r#"DefaultValuedParameter<"Bits", "Bits::D">"#,
        "Bits::D",
        &["Bits::B", "Bits::B | Bits::D"],
    ),
    (r#""Word""#, r#"DefaultValuedParameter<"Word", "Word::A">"#, "Word::A", &["Word::C"]),
    (
        r#"ArrayRefParameter<"int">"#,
        r#"OptionalArrayRefParameter<"int">"#,
        "&[]",
        &["&[1]", "&[1, 2]"],
    ),
    (
        r#"ArrayRefParameter<"Type">"#,
        r#"OptionalArrayRefParameter<"Type">"#,
        "&[]",
        &["&[Type::INDEX, Type::I1]"],
    ),
];

/// An operand, result, attribute, region or parameter.
struct Part {
    name: String,
    kind: Kind,
    constraint: String,
    is_optional: bool,
    /// What it can hold: each state is a list of texts, or of indices into [`VALUES`].
    states: Vec<Vec<String>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Operand { is_typed: bool },
    Result,
    Attribute,
    Region,
    Parameter,
}

/// One line of the `.td` file, and the instances of what it defines.
struct Definition {
    line: String,
    instances: Vec<String>,
}

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

/// An operand or a result.
fn value(rng: &mut Rng, name: String, kind: Kind) -> Part {
    let is_typed = kind != Kind::Operand { is_typed: false };
    let constraint = if is_typed { "AnyType" } else { "I32" };
    let (constraint, counts): (_, &[usize]) = match rng.u8(..3) {
        0 => (constraint.to_owned(), &[1]),
        1 => (format!("Optional<{constraint}>"), &[0, 1]),
        _ => (format!("Variadic<{constraint}>"), &[0, 1, 3]),
    };
    let mut value = || rng.usize(..if is_typed { VALUES.len() } else { 1 }).to_string();
    let states = counts.iter().map(|&count| (0..count).map(|_| value()).collect()).collect();
    Part { name, kind, constraint, is_optional: counts.len() > 1, states }
}

/// One state for each of `texts`. An empty text leaves the part out.
fn states(texts: &[&str]) -> Vec<Vec<String>> {
    let state = |&text: &&str| if text.is_empty() { vec![] } else { vec![text.to_owned()] };
    texts.iter().map(state).collect()
}

fn attribute(rng: &mut Rng, name: String) -> Part {
    let (constraint, texts) = pick(rng, ATTRIBUTES);
    let (constraint, is_optional, states) = match rng.u8(..9) {
        0 => ("UnitAttr".into(), true, states(&["", "unit"])),
        1 => (r#"DefaultValuedAttr<I32Attr, "3">"#.into(), true, states(&["", "4 : i32"])),
        2 | 3 => (constraint.into(), false, states(texts)),
        4..8 => (format!("OptionalAttr<{constraint}>"), true, states(&[texts, &[""]].concat())),
        _ => {
            let (constraint, is_optional, texts) = pick(rng, PROPERTIES);
            (constraint.into(), is_optional, states(texts))
        }
    };
    Part { name, kind: Kind::Attribute, constraint, is_optional, states }
}

fn region(name: String) -> Part {
    let states = states(&["{}", "{ ^empty: }", r#"{ "other.op"() : () -> () }"#]);
    Part { name, kind: Kind::Region, constraint: "AnyRegion".into(), is_optional: true, states }
}

fn op_part(rng: &mut Rng, index: usize) -> Part {
    let (name, is_typed) = (format!("p{index}"), rng.bool());
    match rng.u8(..10) {
        0..4 => value(rng, name, Kind::Operand { is_typed }),
        4 => value(rng, name, Kind::Result),
        5 => region(name),
        _ => attribute(rng, name),
    }
}

fn parameter(rng: &mut Rng, index: usize) -> Part {
    let (required, optional, default, values) = pick(rng, PARAMETERS);
    let is_optional = rng.u8(..3) > 0;
    let states = states(&[values, &[default]].concat());
    let constraint = if is_optional { optional } else { required }.to_owned();
    Part { name: format!("p{index}"), kind: Kind::Parameter, constraint, is_optional, states }
}

/// `element` with random literals around it, and perhaps in a group if it `is_optional`.
fn decorate(rng: &mut Rng, element: &str, is_optional: bool) -> String {
    let is_group = is_optional && rng.u8(..4) > 0;
    let anchor = if is_group { "^" } else { "" };
    let (before, after) = (pick(rng, LITERALS), pick(rng, LITERALS));
    let close = ["()", "[]", "<>", "{}"]
        .iter()
        .find_map(|pair| pair.strip_prefix(before).filter(|close| close.len() == 1));
    let text = match (close, rng.u8(..5)) {
        (Some(close), _) => format!("`{before}` {element}{anchor} `{close}`"),
        (_, 0) => format!("{element}{anchor}"),
        (_, 1) => format!("`{before}` {element}{anchor} `{after}`"),
        _ => format!("`{before}` {element}{anchor}"),
    };
    match rng.u8(..8) {
        _ if !is_group => text,
        0 => format!("({text}):(`{after}`)?"),
        1 => format!("(`{after}`):({text})?"),
        _ => format!("({text})?"),
    }
}

fn ends_in_group(pieces: &[String]) -> bool {
    pieces.last().is_some_and(|piece| piece.ends_with(")?"))
}

fn op_format(rng: &mut Rng, parts: &[Part]) -> String {
    let dictionary =
        pick(rng, &["attr-dict", "attr-dict", "attr-dict-with-keyword", "prop-dict attr-dict"]);
    let (mut pieces, mut types, mut clauses) =
        (vec![dictionary.to_owned()], Vec::new(), Vec::new());
    for Part { name, kind, is_optional, .. } in parts {
        let (variable, ty) = (format!("${name}"), format!("type(${name})"));
        match (kind, rng.u8(..8)) {
            (Kind::Attribute, 0) => {}
            (Kind::Result, _) => types.push(decorate(rng, &ty, *is_optional)),
            (_, 1) if *is_optional => {
                clauses.push(format!("`{}` {variable}", pick(rng, &["a", "b", "c"])))
            }
            (Kind::Attribute, 2 | 3) if *is_optional && ends_in_group(&pieces) => {
                let (outer, inner) = (pieces.pop().unwrap(), decorate(rng, &variable, true));
                pieces.push(format!("{} {inner})?", outer.strip_suffix(")?").unwrap()));
            }
            _ => pieces.push(decorate(rng, &variable, *is_optional)),
        }
        if *kind == (Kind::Operand { is_typed: true }) {
            types.push(decorate(rng, &ty, *is_optional));
        }
    }
    if !clauses.is_empty() {
        pieces.push(format!("oilist({})", clauses.join(" | ")));
    }
    rng.shuffle(&mut pieces);
    [pieces, types].concat().join(" ")
}

fn attr_format(rng: &mut Rng, parts: &[Part]) -> String {
    let mut pieces: Vec<_> = parts
        .iter()
        .map(|part| decorate(rng, &format!("${}", part.name), part.is_optional))
        .collect();
    rng.shuffle(&mut pieces);
    let body = match rng.u8(..6) {
        0 => "params".to_owned(),
        1 => "struct(params)".to_owned(),
        _ => pieces.join(" "),
    };
    if rng.u8(..4) == 0 { body } else { format!("`<` {body} `>`") }
}

/// Every way to give each part one of its states.
fn combinations(parts: &[Part]) -> Vec<Vec<(&Part, &[String])>> {
    parts.iter().fold(vec![Vec::new()], |prefixes, part| {
        let extend = |prefix: Vec<_>| {
            part.states.iter().map(move |state| [prefix.clone(), vec![(part, &state[..])]].concat())
        };
        prefixes.into_iter().flat_map(extend).collect()
    })
}

fn declare(parts: &[Part], wanted: impl Fn(Kind) -> bool) -> String {
    let parts = parts.iter().filter(|part| wanted(part.kind));
    parts.map(|part| format!("{}:${}", part.constraint, part.name)).collect::<Vec<_>>().join(", ")
}

/// The op in generic form, with `RESULTS` in place of the names of its results, if it has any.
fn generic_op(
    name: &str,
    states: &[(&Part, &[String])],
    has_segments: [bool; 2],
    has_note: bool,
) -> String {
    let (mut operands, mut inputs, mut outputs, mut regions, mut properties) =
        (vec![], vec![], vec![], vec![], vec![]);
    let mut sizes = [Vec::new(), Vec::new()];
    for &(part, texts) in states {
        let values = || texts.iter().map(|index| VALUES[index.parse::<usize>().unwrap()]);
        match part.kind {
            Kind::Operand { .. } => {
                operands.extend(values().map(|(value, _)| value));
                inputs.extend(values().map(|(_, ty)| ty));
                sizes[0].push(texts.len().to_string());
            }
            Kind::Result => {
                outputs.extend(values().map(|(_, ty)| ty));
                sizes[1].push(texts.len().to_string());
            }
            Kind::Region => regions.push(texts[0].as_str()),
            _ => properties.extend(texts.iter().map(|text| format!("{} = {text}", part.name))),
        }
    }
    for (index, kind) in
        ["operand", "result"].iter().enumerate().filter(|&(index, _)| has_segments[index])
    {
        properties.push(format!("{kind}SegmentSizes = array<i32: {}>", sizes[index].join(", ")));
    }
    let results =
        if outputs.is_empty() { String::new() } else { format!("RESULTS:{} = ", outputs.len()) };
    let regions =
        if regions.is_empty() { String::new() } else { format!("({})", regions.join(", ")) };
    let note = if has_note { "{note}" } else { "" };
    let [operands, inputs, outputs] = [operands, inputs, outputs].map(|list| list.join(", "));
    format!(
        r#"{results}"random.{name}"({operands}) <{{{}}}> {regions} {note} : ({inputs}) -> ({outputs})"#,
        properties.join(", ")
    )
}

fn random_op(rng: &mut Rng, index: usize) -> Definition {
    let parts: Vec<Part> = (0..rng.usize(1..=4)).map(|index| op_part(rng, index)).collect();
    let is_operand = |kind| matches!(kind, Kind::Operand { .. });
    let varying = || parts.iter().filter(|part| part.is_optional).map(|part| part.kind);
    let has_segments = [
        varying().filter(|&kind| is_operand(kind)).count() > 1,
        varying().filter(|&kind| kind == Kind::Result).count() > 1,
    ];
    let mut traits = vec!["NoTerminator"];
    traits.extend(has_segments[0].then_some("AttrSizedOperandSegments"));
    traits.extend(has_segments[1].then_some("AttrSizedResultSegments"));

    let line = format!(
        r#"def Random{index}Op : Op<Random, "op{index}", [{}]> {{ let arguments = (ins {}); let results = (outs {}); let regions = (region {}); let assemblyFormat = "{}"; }}"#,
        traits.join(", "),
        declare(&parts, |kind| is_operand(kind) || kind == Kind::Attribute),
        declare(&parts, |kind| kind == Kind::Result),
        declare(&parts, |kind| kind == Kind::Region),
        op_format(rng, &parts),
    );
    let instances = combinations(&parts).into_iter().flat_map(|states| {
        [false, true]
            .map(|has_note| generic_op(&format!("op{index}"), &states, has_segments, has_note))
    });
    Definition { line, instances: instances.collect() }
}

fn random_attr(rng: &mut Rng, index: usize) -> Definition {
    let parts: Vec<Part> = (0..rng.usize(1..=3)).map(|index| parameter(rng, index)).collect();
    let line = format!(
        r#"def Random{index}Attr : AttrDef<Random, "Random{index}"> {{ let mnemonic = "attr{index}"; let parameters = (ins {}); let assemblyFormat = "{}"; }}"#,
        declare(&parts, |_| true),
        attr_format(rng, &parts),
    );
    let instances = combinations(&parts).into_iter().map(|states| {
        let arguments: Vec<&str> = states.iter().map(|(_, texts)| texts[0].as_str()).collect();
        format!("*Random{index}Attr::new(ctx, {}),", arguments.join(", "))
    });
    Definition { line, instances: instances.collect() }
}

/// Writes the definitions that `ods-gen` accepts to `path`, and keeps only those.
fn drop_refused(path: &Path, definitions: &mut Vec<Definition>) {
    loop {
        let lines: Vec<&str> =
            definitions.iter().map(|definition| definition.line.as_str()).collect();
        fs::write(path, [HEADER, &lines.join("\n")].concat()).unwrap();
        let Err(error) = ods_gen::Build::new().file(path).load() else {
            return;
        };
        let (report, count) = (error.to_string(), definitions.len());
        let mut line = HEADER.lines().count();
        definitions.retain(|_| {
            line += 1;
            let place = format!("Random.td:{line}:");
            !report.lines().any(|text| text.contains(&place) && text.contains("does not read back"))
        });
        assert!(definitions.len() < count, "{report}");
    }
}

/// Writes `Random.td`, whose path it gives, its ops in `random_ops.mlir` and its attributes in
/// `random_attrs.rs`.
///
/// `ODS_FORMAT_SEED` and `ODS_FORMAT_COUNT` ask for other definitions than the usual ones.
pub fn write(folder: &Path) -> PathBuf {
    let setting = |name, default| {
        println!("cargo::rerun-if-env-changed={name}");
        env::var(name).map_or(default, |text| text.parse().expect("a number"))
    };
    let (mut rng, count) = (
        Rng::with_seed(setting("ODS_FORMAT_SEED", 1) as u64),
        setting("ODS_FORMAT_COUNT", 100_usize),
    );
    let define = |index| match index % 4 {
        0 => random_attr(&mut rng, index),
        _ => random_op(&mut rng, index),
    };
    let mut definitions: Vec<Definition> = (0..count).map(define).collect();
    let path = folder.join("Random.td");
    drop_refused(&path, &mut definitions);
    assert!(
        (count / 2..count).contains(&definitions.len()),
        "{} of {count} formats are accepted",
        definitions.len()
    );

    let (attrs, ops): (Vec<_>, Vec<_>) =
        definitions.into_iter().partition(|definition| definition.line.contains("AttrDef"));
    let [attrs, ops] = [attrs, ops].map(|all| {
        all.into_iter().flat_map(|definition| definition.instances).collect::<Vec<_>>().join("\n")
    });
    fs::write(folder.join("random_attrs.rs"), format!("vec![\n{attrs}\n]")).unwrap();
    fs::write(folder.join("random_ops.mlir"), ops).unwrap();
    path
}
