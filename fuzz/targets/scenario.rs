//! Any bytes, as a scenario: decoded, parsed, formatted, compiled and run.
#![no_main]

use glassmind_ide::assist;
use glassmind_lang::base;
use glassmind_lang::syntax;
use glassmind::{Program, World};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = base::decode(bytes) else { return };
    assert_eq!(syntax::parse(&text).root.to_string(), text, "the tree lost some text");
    let formatted = assist::format(&text);
    match Program::compile(&text) {
        Ok(program) => {
            Program::compile(&formatted.unwrap()).expect("formatting broke it");
            glassmind_fuzz::exercise(World::new(&program));
        }
        Err(error) => {
            assert!(error.diagnostics().iter().all(|mistake| text.get(mistake.bytes()).is_some()));
        }
    }
});
