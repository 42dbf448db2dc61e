//! Checks that the libraries compile for other systems, and with each feature alone.

use crate::{Result, root, tools};

const WEB: &str = "wasm32-unknown-unknown";
const TARGETS: [&str; 3] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin", WEB];

/// Without the binaries' allocator, whose C would need a compiler for each target.
const LIBRARIES: &str = "--lib --no-default-features --features ods-opt/all,ods-runtime/lsp \
                         -p ods-gen -p ods-runtime -p ods-defs -p ods-opt -p ods-ports -p ods-lit";

pub fn run() -> Result {
    for target in TARGETS {
        // WebAssembly cannot run code that it has made.
        let native = if target == WEB { "" } else { " -p ods-run" };
        check(&format!("--target {target} {LIBRARIES}{native}")).map_err(|cause| {
            format!("{cause}\nThis task needs `rustup target add {}`", TARGETS.join(" "))
        })?;
    }
    check("--lib --no-default-features -p ods-runtime")?;
    for (package, folder) in [("ods-defs", "defs"), ("ods-opt", "ods-opt")] {
        for feature in features(folder)? {
            check(&format!("--lib --no-default-features -p {package} --features {feature}"))?;
        }
    }
    Ok(())
}

fn check(arguments: &str) -> Result {
    eprintln!("checking {arguments}");
    tools::run(&mut tools::cargo(root(), &format!("clippy --quiet {arguments} -- -D warnings")))
}

/// The features of the package in `folder`.
fn features(folder: &str) -> Result<Vec<String>> {
    let folder = root().join(folder);
    let text =
        tools::output_of(&mut tools::cargo(&folder, "metadata --no-deps --format-version 1"))?;
    let metadata: serde_json::Value = serde_json::from_str(&text)?;
    let manifest = folder.join("Cargo.toml");
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let package = packages.find(|package| package["manifest_path"].as_str() == manifest.to_str());
    let features = package.and_then(|package| package["features"].as_object());
    Ok(features.ok_or("Cargo lists no features")?.keys().cloned().collect())
}
