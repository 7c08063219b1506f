//! Lessons and their index: any text.
#![no_main]

use glassmind_studio::lessons::{Lesson, Vocabulary, read_index};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = read_index(text);
    match Lesson::read(text) {
        Err(mistakes) => assert!(!mistakes.is_empty()),
        Ok(lesson) => {
            Vocabulary::default().learn(&lesson);
            for step in lesson.challenges() {
                assert!(step.wrong_answers().all(|wrong| step.reply_to(&wrong.0).is_some()));
            }
        }
    }
});
