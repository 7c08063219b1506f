//! Answers the code editor's questions. It is a program of its own, fetched along with the editor.
//! `web/ts/editor/host.ts` is the other side.

use glassmind_ide::assist::{self, Position};
use glassmind_ide::positions::Positions;
use glassmind_lang::base::{FileId, Project};
use serde::Serialize;
use wasm_bindgen::prelude::*;

fn main() {}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// `text` is that of the file in the editor. `around` is JSON of the whole project and that file's
/// id, or empty if the question needs no other file. Gives JSON.
#[wasm_bindgen]
pub fn answer(question: &str, text: &str, around: &str, position: usize, word: &str) -> String {
    let (project, file): (Project, u32) = serde_json::from_str(around).unwrap_or_default();
    let path = FileId(file).path(&project);
    let (files, file) =
        assist::seen_from(&path.map_or(project.clone(), |it| project.with(it, text)), FileId(file));
    let (files, mut at) = (&files, Positions::new(text));
    let caret = Position { file, offset: Positions::new(text).offset_at(position) };
    match question {
        "highlight" => {
            let spans = assist::highlight(text).into_iter();
            json(
                &spans
                    .map(|(it, style)| (at.of(it.start), at.of(it.end), style))
                    .collect::<Vec<_>>(),
            )
        }
        "complete" => json(&assist::complete(files, caret).map(|(start, all)| (at.of(start), all))),
        "hover" => json(
            &assist::hover(files, caret).map(|(it, help)| (at.of(it.start), at.of(it.end), help)),
        ),
        "definition" => json(&assist::definition(files, caret).map(|span| {
            let (mut at, bytes) = (Positions::new(&files[span.file].text), span.bytes());
            let id = FileId::of(&project, files.path(span.file)).unwrap_or(FileId::LIBRARY);
            ((span.file != file).then_some(id.0), at.of(bytes.start), at.of(bytes.end))
        })),
        "renamable" => json(&assist::renamable(files, caret)),
        "rename" => {
            json(&assist::rename(files, caret, word).map(|new| json(&new.opening(project.path()))))
        }
        _ => json(&assist::format(text).map_err(|errors| {
            let first = errors.first().map(|it| format!("line {}: {}", it.line(), it.message()));
            first.unwrap_or_default()
        })),
    }
}
