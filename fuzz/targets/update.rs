//! A level that is updated from a second map, after its user has added to the scenario and to the
//! level's own text. Form feeds separate the two maps and the two additions.
#![no_main]

use glassmind_import::Recipe;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.split(|&byte| byte == b'\x0c');
    let mut level = || glassmind_import::read("a", parts.next()?, None, &mut |_| None).ok();
    let (Some(old), Some(new)) = (level(), level()) else { return };
    let Ok(first) = old.update(&old.blank_project("a.glass"), &Recipe::default()) else { return };
    let mut project = first.project.clone();
    for ((path, text), added) in first.project.files().zip(parts) {
        project = project.with(path, &format!("{text}{}", String::from_utf8_lossy(added)));
    }
    let Ok(second) = new.update(&project, &Recipe::default()) else { return };
    assert_eq!(new.update(&second.project, &Recipe::default()).unwrap().project, second.project);
});
