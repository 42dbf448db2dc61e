//! A crate from `ods-gen new`, built by Cargo and run, as its user would.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{DEMO, Run};

const MAIN: &str = r#"include "Demo.td"
def BoilOp : Op<Demo, "boil", [TypesMatchWith<"it is steam", "water", "steam", "heat($_self)">]> {
  let arguments = (ins I32:$water);
  let results = (outs AnyType:$steam);
}
include "mlir/IR/PatternBase.td"
include "mlir/Pass/PassBase.td"
def RefillOp : Op<Demo, "refill"> { let arguments = (ins I32:$cups); }
def : Pat<(RefillOp $cups), (Demo_PourOp $cups)>;
def Descale : Pass<"descale", "func::FuncOp">;
"#;
const TWINS: &str = "def AOp : Op<Demo, \"twin\">;\ndef BOp : Op<Demo, \"twin\">;\n";
const POUR: &str = "func.func @f(%cups: i32) {\n  demo.pour %cups\n  return\n}\n";

/// The crate's folder. It shares the workspace's `target`, and so the dependencies built there.
struct Crate(PathBuf);

impl Crate {
    fn new() -> Self {
        let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let this = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join("demo-opt"));
        _ = fs::remove_dir_all(&this.0);
        fs::create_dir_all(&this.0).unwrap();
        this.write("Main.td", MAIN);
        this.write("Demo.td", DEMO);
        let path = checkout.to_str().unwrap();
        Run::new(&this.0, &["new", ".", "Main.td", "--ods-path", path]).output();

        let workspace = fs::read_to_string(checkout.join("Cargo.toml")).unwrap();
        let own = this.read("Cargo.toml");
        let workspace = workspace[..workspace.find("[profile.release").unwrap()].to_owned();
        let [own, shared] = [&own, &workspace].map(|it| it.split_at(it.find("[profile.").unwrap()));
        this.cargo(&["metadata", "--no-deps"]).output();
        this.write("Cargo.toml", &[own.0, shared.1].concat());
        fs::copy(checkout.join("Cargo.lock"), this.0.join("Cargo.lock")).unwrap();
        this
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.join(name), text).unwrap();
    }

    fn cargo(&self, arguments: &[&str]) -> Run {
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
        let mut cargo = Command::new(env!("CARGO"));
        cargo.env("CARGO_TARGET_DIR", target).current_dir(&self.0);
        Run::of(cargo.args(["--offline", "--color=never"]).args(arguments))
    }

    fn run(&self, text: &str) -> Run {
        self.run_with(text, &[])
    }

    fn run_with(&self, text: &str, flags: &[&str]) -> Run {
        self.write("in.mlir", text);
        self.cargo(&[&["run", "--quiet", "--", "in.mlir"], flags].concat())
    }
}

#[test]
fn a_new_crate_builds_runs_and_follows_its_definitions() {
    let demo = Crate::new();
    let first = demo.cargo(&["build"]);
    assert!(!first.stderr.contains("warning"), "{}", first.stderr);
    first.output();
    let again = demo.cargo(&["build"]).stderr;
    assert!(!again.contains("Compiling"), "{again}");

    assert!(demo.cargo(&["test", "--test", "lit"]).output().contains("1 passed"));
    let case = demo.read("tests/cases/first.mlir");
    demo.write(
        "tests/cases/first.mlir",
        &case.replace("CHECK-NEXT:    return", "CHECK-NEXT: yield"),
    );
    let failed = demo.cargo(&["test", "--test", "lit", "--", "--nocapture"]).stderr;
    assert!(failed.contains("tests/cases/first.mlir:9: error: `CHECK-NEXT: yield"), "{failed}");

    let errors = demo.run(POUR).errors();
    let unwritten =
        "in.mlir:2:3: error: 'demo.pour' op the hook `PourOp::verify` is not written yet";
    assert!(errors.starts_with(unwritten), "{errors}");

    let boil = r#"%0 = "demo.boil"(%cups) : (i32) -> f32"#;
    let errors = demo.run(&POUR.replace("demo.pour %cups", boil)).errors();
    assert!(errors.contains("`Hooks::heat` is not written"), "{errors}");

    let hooks = demo.read("src/demo/hooks.rs");
    let skeleton = r#"Err(rt::hooks::unwritten("PourOp::verify"))"#;
    demo.write("src/demo/hooks.rs", &hooks.replace(skeleton, "Ok(())"));
    assert!(demo.run(POUR).output().contains("demo.pour %arg0"));
    let errors = demo.run(&POUR.replace("i32", "f32")).errors();
    assert!(errors.starts_with("in.mlir:2:13: error"), "{errors}");

    let refill = POUR.replace("demo.pour %cups", r#""demo.refill"(%cups) : (i32) -> ()"#);
    let rewritten = demo.run_with(&refill, &["--apply-patterns", "--cse"]).output();
    assert!(rewritten.contains("demo.pour %arg0"), "{rewritten}");
    let checked = demo.cargo(&["test", "--quiet", "--test", "rules", "--", "--nocapture"]).output();
    assert!(checked.contains("the rule 'Main.td:9' is not checked: 'demo.refill' op"), "{checked}");
    let errors = demo.run_with(POUR, &["--descale"]).errors();
    assert!(errors.contains("`Descale::run` is not written"), "{errors}");

    // Only the included file changes, so Cargo must have been told of it.
    demo.write("Demo.td", &[DEMO, TWINS].concat());
    let warned = demo.cargo(&["build"]).stderr;
    let warning = "warning: demo-opt@0.1.0: Demo.td:12:5: warning: two ops are called `demo.twin`";
    assert!(warned.contains(warning), "{warned}");

    // No file changes, but one appears that comes before the prelude's.
    fs::create_dir_all(demo.0.join("mlir/IR")).unwrap();
    demo.write("mlir/IR/OpBase.td", "shadow");
    let refused = demo.cargo(&["build"]).stderr;
    assert!(refused.contains("mlir/IR/OpBase.td:1:1: error: "), "{refused}");
    fs::remove_dir_all(demo.0.join("mlir")).unwrap();

    demo.write("Demo.td", &DEMO.replace("\"$cups", "\"$cup"));
    let refused = demo.cargo(&["build"]).stderr;
    assert!(
        refused.contains("\n  Demo.td:8:25: error: ") && refused.contains("did you mean `$cups`?"),
        "{refused}"
    );
}
