//! The acceptance scenarios and the examples, run as WebAssembly in a browser.
#![cfg(test)]

use glassmind::{Program, Project, World};
use glassmind_studio::testing::run_tests;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

// On the page's own thread, a long test would keep the driver waiting past its 30 seconds.
wasm_bindgen_test_configure!(run_in_dedicated_worker);

struct Scenario {
    name: &'static str,
    text: &'static str,
    /// Paths and texts, among which are those that it includes.
    included: &'static [(&'static str, &'static str)],
    ticks: u64,
    /// What `glassmind run --json` printed after those ticks.
    native: Option<&'static str>,
}

impl Scenario {
    fn program(&self) -> Program {
        let add = |project: Project, &(path, text): &(&str, &str)| project.with(path, text);
        let project = self.included.iter().fold(Project::new(self.name, self.text), add);
        Program::compile_project(&project).unwrap()
    }
}

const SCENARIOS: &[Scenario] = include!(concat!(env!("OUT_DIR"), "/scenarios.rs"));

#[wasm_bindgen_test]
fn every_scenario_passes_its_own_tests() {
    let mut passed = 0;
    for scenario @ Scenario { name, .. } in SCENARIOS {
        for report in run_tests(&scenario.program()) {
            assert_eq!(report.failure, None, "{name}: {}", report.name);
            passed += 1;
        }
    }
    assert!(passed > SCENARIOS.len());
}

#[wasm_bindgen_test]
fn every_scenario_ends_on_the_hash_that_it_has_natively() {
    assert!(!SCENARIOS.is_empty());
    for scenario @ Scenario { name, ticks, native, .. } in SCENARIOS {
        let mut world = World::new(&scenario.program());
        (0..*ticks).for_each(|_| world.step());
        let (hash, native) =
            (format!("\"{:016x}\"", world.hash()), native.expect("run by scripts/test"));
        assert!(
            native.contains(&hash),
            "{name} has {hash} after {ticks} ticks, and natively {native}"
        );
    }
}
