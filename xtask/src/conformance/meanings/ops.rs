//! The ops that are compared, with the types and the edge values that each is tried on.

/// One op with its types, as the body of a function.
pub struct Subject {
    /// The op's text. Its operands are `%a`, `%b` and `%c`.
    pub text: String,
    pub operands: Vec<&'static str>,
    pub results: Vec<&'static str>,
    /// How many units in the last place a float result may be off.
    pub tolerance: u64,
}

const INTEGERS: &[&str] = &["i1", "i8", "i32", "i64"];
pub const FLOATS: &[&str] = &["f16", "f32", "f64"];
const RELATIONS: &str = "eq ne slt sle sgt sge ult ule ugt uge";

/// What libraries of elementary functions may differ by.
const LIBRARY_ERROR: u64 = 4;

pub fn width(ty: &str) -> u32 {
    ty.trim_start_matches(char::is_alphabetic).parse().unwrap_or(64)
}

/// The edge values of `ty`, as they stand in a constant.
pub fn edge_values(ty: &str) -> Vec<String> {
    let width = width(ty);
    let special = |exponent_bits: u32| {
        let (sign, infinity) =
            (1u64 << (width - 1), ((1u64 << exponent_bits) - 1) << (width - 1 - exponent_bits));
        let nan = infinity | 1 << (width - 2 - exponent_bits);
        let bits =
            [infinity, sign | infinity, nan, infinity - 1, 1].map(|bits| format!("{bits:#X}"));
        ["0.0", "-0.0", "1.0", "-1.0", "0.5", "-2.5", "3.0", "1.0e-4", "200.0"]
            .map(String::from)
            .into_iter()
            .chain(bits)
            .collect()
    };
    let most = i64::MAX >> (64 - width);
    match ty {
        "f16" => special(5),
        "f32" => special(8),
        "f64" => special(11),
        "i1" => vec!["0".into(), "1".into()],
        _ => [0, 1, -1, 2, -3, 7, i64::from(width) - 1, most, -most - 1]
            .iter()
            .map(i64::to_string)
            .collect(),
    }
}

pub fn subjects() -> Vec<Subject> {
    let mut all = Vec::new();
    let mut add = |text: String, operands: &[&'static str], results: &[&'static str], tolerance| {
        all.push(Subject { text, operands: operands.into(), results: results.into(), tolerance });
    };
    let words = str::split_whitespace;
    for &ty in INTEGERS {
        let binary = "addi subi muli divsi divui ceildivsi ceildivui floordivsi remsi remui andi ori xori shli shrsi shrui maxsi maxui minsi minui";
        words(binary).for_each(|op| add(format!("arith.{op} %a, %b : {ty}"), &[ty; 2], &[ty], 0));
        words("addi subi muli shli").for_each(|op| {
            add(format!("arith.{op} %a, %b overflow<nsw, nuw> : {ty}"), &[ty; 2], &[ty], 0)
        });
        words("mulsi mului").for_each(|op| {
            add(format!("arith.{op}_extended %a, %b : {ty}"), &[ty; 2], &[ty; 2], 0)
        });
        add(format!("arith.addui_extended %a, %b : {ty}, i1"), &[ty; 2], &[ty, "i1"], 0);
        words(RELATIONS).for_each(|relation| {
            add(format!("arith.cmpi {relation}, %a, %b : {ty}"), &[ty; 2], &["i1"], 0)
        });
        add(format!("arith.select %a, %b, %c : {ty}"), &["i1", ty, ty], &[ty], 0);
        words("absi ctlz cttz ctpop")
            .for_each(|op| add(format!("math.{op} %a : {ty}"), &[ty], &[ty], 0));
        add(format!("math.ipowi %a, %b : {ty}"), &[ty; 2], &[ty], 0);
        let mut cast = |ops, from, to| {
            words(ops).for_each(|op| add(format!("{op} %a : {from} to {to}"), &[from], &[to], 0))
        };
        for (from, to) in [(ty, "index"), ("index", ty)] {
            cast("arith.index_cast arith.index_castui index.casts index.castu", from, to);
        }
        for &wider in INTEGERS.iter().filter(|wider| width(wider) > width(ty)) {
            cast("arith.extsi arith.extui", ty, wider);
            cast("arith.trunci", wider, ty);
        }
        for &float in FLOATS {
            cast("arith.sitofp arith.uitofp", ty, float);
            cast("arith.fptosi arith.fptoui", float, ty);
        }
    }
    for &ty in FLOATS {
        let binary = "arith.addf arith.subf arith.mulf arith.divf arith.remf arith.maximumf arith.minimumf arith.maxnumf arith.minnumf math.copysign";
        words(binary).for_each(|op| add(format!("{op} %a, %b : {ty}"), &[ty; 2], &[ty], 0));
        let exact = "arith.negf math.absf math.ceil math.floor math.trunc math.round math.roundeven math.sqrt math.rsqrt";
        words(exact).for_each(|op| add(format!("{op} %a : {ty}"), &[ty], &[ty], 0));
        for relation in words("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true")
        {
            add(format!("arith.cmpf {relation}, %a, %b : {ty}"), &[ty; 2], &["i1"], 0);
        }
        words("isfinite isinf isnan isnormal")
            .for_each(|op| add(format!("math.{op} %a : {ty}"), &[ty], &["i1"], 0));
        let elementary = "cbrt exp exp2 expm1 log log2 log10 log1p erf erfc sin cos tan sinh cosh tanh asin acos atan asinh acosh atanh";
        words(elementary)
            .for_each(|op| add(format!("math.{op} %a : {ty}"), &[ty], &[ty], LIBRARY_ERROR));
        words("atan2 powf")
            .for_each(|op| add(format!("math.{op} %a, %b : {ty}"), &[ty; 2], &[ty], LIBRARY_ERROR));
        add(format!("math.sincos %a : {ty}"), &[ty], &[ty; 2], LIBRARY_ERROR);
        for &wider in FLOATS.iter().filter(|wider| width(wider) > width(ty)) {
            add(format!("arith.extf %a : {ty} to {wider}"), &[ty], &[wider], 0);
            add(format!("arith.truncf %a : {wider} to {ty}"), &[wider], &[ty], 0);
        }
    }
    add("math.fpowi %a, %b : f32, i32".into(), &["f32", "i32"], &["f32"], 4 * LIBRARY_ERROR);
    add("math.fma %a, %b, %c : f32".into(), &["f32"; 3], &["f32"], 0);
    add("math.clampf %a to [%b, %c] : f32".into(), &["f32"; 3], &["f32"], 0);
    add("arith.bitcast %a : i32 to f32".into(), &["i32"], &["f32"], 0);
    add("arith.scaling_extf %a, %b : f16, f32 to f32".into(), &["f16", "f32"], &["f32"], 0);
    add("arith.scaling_truncf %a, %b : f32, f32 to f16".into(), &["f32"; 2], &["f16"], 0);
    add("arith.constant -7 : i8".into(), &[], &["i8"], 0);
    for op in words(
        "add sub mul divs divu ceildivs ceildivu floordivs rems remu maxs maxu mins minu and or xor shl shrs shru",
    ) {
        add(format!("index.{op} %a, %b"), &["index"; 2], &["index"], 0);
    }
    words(RELATIONS).for_each(|relation| {
        add(format!("index.cmp {relation}(%a, %b)"), &["index"; 2], &["i1"], 0)
    });
    ["index.sizeof", "index.constant -7"]
        .into_iter()
        .for_each(|op| add(op.into(), &[], &["index"], 0));
    add("index.bool.constant true".into(), &[], &["i1"], 0);
    all
}
