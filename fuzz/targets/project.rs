//! Any text, as files that may include each other, and all that an editor asks about a place in them.
//! Form feeds separate `0.glass`, `1.glass` and so on, and `§` marks the place.
#![no_main]

use glassmind::{Program, Project, World};
use glassmind_ide::assist::{self, Position, Ties};
use glassmind_ide::positions::Columns;
use glassmind_lang::base::FileId;

libfuzzer_sys::fuzz_target!(|marked: &str| {
    let texts: Vec<_> = marked.split('\x0c').take(5).collect();
    let file = |(index, text): (usize, &&str)| {
        (format!("{index}.glass").into(), text.replace('§', "").into())
    };
    let project = Project::of(texts.iter().enumerate().map(file).collect()).unwrap();
    let program = Program::compile_project(&project);
    match &program {
        Ok(program) => glassmind_fuzz::exercise(World::new(program)),
        Err(error) => {
            for mistake in error.diagnostics() {
                let text = mistake.span().file.path(&project).and_then(|path| project.get(path));
                assert!(text.is_none_or(|text| text.get(mistake.bytes()).is_some()));
            }
        }
    }

    let place = texts.iter().enumerate().find_map(|(index, text)| Some((index, text.find('§')?)));
    let (index, offset) = place.unwrap_or_default();
    let (files, file) = assist::seen_from(&project, FileId::at(index));
    let (text, at) = (&*files[file].text, Position { file, offset });
    let columns = Columns::new(text);
    let (line, column) = columns.of(offset);
    assert!(columns.offset_at(line, column) == offset || text[..offset].ends_with('\r'));
    let _ = (
        assist::highlight(text),
        assist::outline(text),
        Ties::of("", text),
        assist::typed_path(text, offset),
    );
    let _ =
        (assist::complete(&files, at), assist::hover(&files, at), assist::definition(&files, at));
    let mentions = assist::references(&files, at);
    if let Ok(renamed) = assist::rename(&files, at, "zoë_2") {
        assert!(mentions.iter().any(|it| it.1), "no declaration was renamed");
        let after = Program::compile_project(&renamed.opening(project.path()));
        assert!(program.is_err() || after.is_ok(), "renaming broke it");
    }
});
