//! A long file is parsed in chunks, which must not show in what comes of it.

use crate::{Run, folder_with};

const COUNT: usize = 4000;

fn lines(line: impl Fn(usize) -> String) -> String {
    (0..COUNT).map(|n| line(n) + "\n").collect()
}

fn dump(text: &str) -> Run {
    let folder = folder_with(&[("long.td", text)]);
    Run::new(folder.path(), &["long.td", "--dump-json"])
}

#[test]
fn blocks_and_bodies_reach_across_chunks() {
    let text = format!(
        "class C {{ int v = 0; string s = \"; def X;\"; }}
         let v = 1 in {{ {} }}
         if 0 then {{ {} }} else {{ {} }}
         def Wide {{ {} }}
         def Last : C;",
        lines(|n| format!("def A{n} : C;")),
        lines(|n| format!("def Never{n};")),
        lines(|n| format!("def B{n} : C {{ let v = {n}; }}")),
        lines(|n| format!("defvar local{n} = {n}; int field{n} = local{n};")),
    );
    let records: serde_json::Value = serde_json::from_str(&dump(&text).output()).unwrap();
    let instances = records["!instanceof"]["C"].as_array().unwrap();
    assert_eq!(instances.len(), 2 * COUNT + 1);
    for n in 0..COUNT {
        assert_eq!(records[format!("A{n}")]["v"], 1);
        assert_eq!(records[format!("B{n}")]["v"], n);
        assert_eq!(records["Wide"][format!("field{n}")], n);
        assert!(records.get(format!("Never{n}")).is_none());
    }
    assert_eq!(records["Last"]["v"], 0);
}

#[test]
fn each_syntax_error_is_reported_once() {
    let is_broken = |n: &usize| n % 97 == 96;
    let text = lines(|n| match is_broken(&n) {
        true => format!("def D{n} {{ int v = ; }}"),
        false => format!("def D{n} {{ int v = {n}; }}"),
    });
    let errors = dump(&text).errors();
    let places = errors.lines().filter_map(|line| line.split_once(": error: "));
    let reported: Vec<usize> =
        places.map(|(place, _)| place.split(':').nth(1).unwrap().parse().unwrap()).collect();
    let expected: Vec<usize> = (0..COUNT).filter(is_broken).map(|n| n + 1).collect();
    assert_eq!(reported, expected, "{errors}");
}
