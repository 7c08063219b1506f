//! Whatever a text asks for, the work and the memory that it gets are bounded.

use glassmind::Program;
use glassmind_lang::base::limits;

use glassmind_test_support::*;

#[test]
fn what_is_over_a_limit_is_refused_with_that_limit() {
    for (text, limit) in [
        ("map open 100000 by 100000".into(), "2048"),
        (format!("map \"\"\"\n{}\n\"\"\"", ".".repeat(3000)), "2048"),
        ("crowd 1000000000 creature anywhere".into(), "100000"),
        ("crowd 60000 creature anywhere { carries item }".into(), "100000"),
        ("test \"t\" { seeds 1..1000000000 }".into(), "10000"),
        (format!("status {}", "a".repeat(300)), "200"),
        (" ".repeat(limits::FILE_BYTES + 1), "8 MB"),
    ] {
        let error = Program::compile(&text).map(drop).unwrap_err().to_string();
        assert!(error.contains(limit), "{error}");
    }
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    let error = Program::compile(&"nonsense\n".repeat(10_000)).map(drop).unwrap_err();
    assert_eq!(error.diagnostics().len(), limits::DIAGNOSTICS);
}

/// A browser gives WebAssembly 1 MB of stack.
fn on_a_small_stack(test: fn()) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

/// The most deeply nested text of a shape that compiles. One level more must be refused.
fn deepest(shape: impl Fn(usize) -> String) -> Program {
    let depths: Vec<_> = (1..=1000).collect();
    let most = depths.partition_point(|&depth| Program::compile(&shape(depth)).is_ok());
    for too_deep in [most + 1, 20_000] {
        let error = Program::compile(&shape(too_deep)).map(drop).unwrap_err().to_string();
        assert!(error.contains("too deeply"), "{error}");
    }
    assert!(most >= 50, "only {most} levels of {}", shape(1));
    compile(&shape(most))
}

#[test]
fn the_deepest_expression_calling_itself_fails_without_overflowing_the_stack() {
    on_a_small_stack(|| {
        for (open, close) in [
            ("(", ")"),
            ("[", "]"),
            ("-", ""),
            ("not ", ""),
            ("abs(", ")"),
            ("", " + 1"),
            ("", "[0]"),
            ("\"{", "}\""),
            ("if true then ", " else 0"),
        ] {
            let program = deepest(|depth| {
                format!(
                    "define f = {}f(){}
                     actor a : creature at (1, 1) {{ every 0.1s {{ note f() }} }}",
                    open.repeat(depth),
                    close.repeat(depth)
                )
            });
            let errors = run(&mut glassmind::World::new(&program), 1);
            assert!(matches!(&*errors, [one] if one.contains("nested more than")), "{errors:?}");
        }
    });
}

#[test]
fn the_deepest_block_calling_itself_fails_without_overflowing_the_stack() {
    on_a_small_stack(|| {
        for (open, close) in [("if true { ", "}"), ("for i in [1] { ", "}"), ("tell self { ", "}")]
        {
            let program = deepest(|depth| {
                format!(
                    "command c {{ {}c(){} }}
                     actor a : creature at (1, 1) {{ every 0.1s {{ c() }} }}",
                    open.repeat(depth),
                    close.repeat(depth)
                )
            });
            let errors = run(&mut glassmind::World::new(&program), 1);
            assert!(matches!(&*errors, [one] if one.contains("nested more than")), "{errors:?}");
        }
        deepest(|depth| format!("goal g {{ {}{{ }} }}", "if false { } else ".repeat(depth)));
    });
}

#[test]
fn chains_inside_brackets_count_together_toward_the_nesting_limit() {
    on_a_small_stack(|| {
        let chain = format!("{})", " + 1".repeat(140));
        let text = format!("var x = {}1{}", "(".repeat(140), chain.repeat(140));
        let error = Program::compile(&text).map(drop).unwrap_err().to_string();
        assert!(error.contains("too deeply"), "{error}");
    });
}

#[test]
fn long_route_searches_use_up_a_turn_sooner_than_short_ones() {
    let searches = |to: &str| {
        let rows = format!("{}\n", "~".repeat(64)).repeat(64);
        let mut world = world(&format!(
            "map \"\"\"\n{rows}\"\"\"
             actor a : creature at (0, 0) {{ every 0.1s {{ while path_to({to}) != none {{ }} }} }}"
        ));
        assert!(run(&mut world, 1)[0].contains("without letting time pass"));
        world.reader().caches.router().searches()
    };
    assert!(searches("(63, 63)") < searches("(1, 1)") / 2);
}

#[test]
fn spawning_without_end_meets_the_limit_on_entities() {
    let mut world = world(
        "thing mint : furniture at (1, 1) { every 0.1s { for i in 1..8000 { spawn item at self } } }",
    );
    let errors = run(&mut world, 14);
    assert!(errors[0].contains("the world is full: it may hold at most 100000"), "{errors:?}");
    assert_eq!(world.entities().count(), limits::ENTITIES);
}

#[test]
fn a_huddle_too_large_to_look_at_itself_meets_the_limit_on_sight() {
    let mut world = world(
        "thing nest : furniture at (1, 1) { every 0.1s { for i in 1..8000 { spawn creature at self } } }",
    );
    let errors = run(&mut world, 2);
    assert!(errors[0].contains("too many are crowded together"), "{errors:?}");
    let sightings = world.reader().state.entities.present().map(|one| one.in_sight.len());
    assert!(sightings.sum::<usize>() <= limits::SIGHTINGS + 8000);
}
