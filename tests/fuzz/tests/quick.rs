//! A short run of each target, with a fixed seed.

use std::path::Path;

use ods_fuzz::{TARGETS, Verdict, run};

#[test]
fn mutants_are_accepted_or_refused() {
    for (name, new_target) in TARGETS {
        let (target, mut rng) = (new_target(), fastrand::Rng::with_seed(1));
        let file =
            Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.{}", target.extension()));
        let verdicts: Vec<Verdict> = (0..if target.extension() == "td" { 30 } else { 300 })
            .map(|_| {
                run(&*target, &target.mutant(&mut rng), &file)
                    .unwrap_or_else(|fault| panic!("{}: {fault}", file.display()))
            })
            .collect();
        assert!(verdicts.contains(&Verdict::Accepted), "{name} reaches no later stage");
        assert!(verdicts.contains(&Verdict::Refused), "{name} breaks nothing");
    }
}
