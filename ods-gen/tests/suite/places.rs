//! A value knows where it was written, whatever it has passed through since.

use ods_gen::diagnostic::Diagnostics;
use ods_gen::source::{SourceMap, Span};
use ods_gen::tablegen::{Records, load};

const TEXT: &str = r#"def ins;
class Names<list<string> all> { list<string> names = all; }
class Base<string text> { string format = "<" # text # [{ tail }]; }
class Derived<string text> : Base<text>;
def First : Derived<"é\t\"x"> { Names names = Names<["a", "b"]>; }
def Second {
  Names names = Names<["a", /* again */ "b"]>;
  dag arguments = !con((ins 1:$one), (ins First:$two));
}
"#;

struct Loaded(SourceMap, Records);

impl Loaded {
    fn new() -> Self {
        let (mut sources, mut diagnostics) = (SourceMap::new(), Diagnostics::new());
        let file = sources.add("places.td", TEXT.to_owned());
        let records = load(&mut sources, file, &[], &mut diagnostics);
        diagnostics.finish(&sources).unwrap();
        Self(sources, records)
    }

    /// The line of `span`, and its text.
    fn at(&self, span: Span) -> (usize, &str) {
        (self.0.line_and_column(span).0, &TEXT[span.range()])
    }
}

#[test]
fn bytes_of_a_string_are_found_through_pastes_and_escapes() {
    let loaded = Loaded::new();
    let format = loaded.1.get("First").unwrap().field("format").unwrap();
    assert_eq!(format.as_str(), Some("<é\t\"x tail "));
    assert_eq!(loaded.at(format.span_of(0..1)), (3, "<"));
    assert_eq!(loaded.at(format.span_of(1..4)), (5, r"é\t"));
    assert_eq!(loaded.at(format.span_of(5..6)), (5, "x"));
    assert_eq!(loaded.at(format.span_of(7..11)), (3, "tail"));
    assert_eq!(loaded.at(format.span_of(12..12)), (3, ""));
}

#[test]
fn equal_instances_are_one_record_but_keep_their_own_places() {
    let loaded = Loaded::new();
    let [first, second] =
        ["First", "Second"].map(|name| loaded.1.get(name).unwrap().record("names").unwrap());
    assert_eq!(first, second);
    assert_eq!(loaded.1.derived_from("Names").count(), 1);
    assert_eq!(
        loaded.at(first.list("names").nth(1).unwrap().span()),
        (5, "\"b\"")
    );
    assert_eq!(
        loaded.at(second.list("names").nth(1).unwrap().span()),
        (7, "\"b\"")
    );
    assert_eq!(
        loaded.at(second.instantiated_at().next().unwrap()),
        (6, "Second")
    );
}

#[test]
fn a_dag_argument_and_its_name_each_have_a_place() {
    let loaded = Loaded::new();
    let last = loaded
        .1
        .get("Second")
        .unwrap()
        .dag("arguments")
        .unwrap()
        .args()
        .last()
        .unwrap();
    assert_eq!(loaded.at(last.value.span()), (8, "First"));
    assert_eq!(loaded.at(last.name_span()), (8, "$two"));
}
