//! A scenario's files, read through Godot so that they are found in an exported game too.

use glassmind::{Diagnostic, NotText, Program, Project, Severity, decode};
use godot::classes::FileAccess;
use godot::prelude::*;

use crate::values::{TERRAINS, text};

/// A scenario's files as they were read, and their mistakes once they are compiled.
#[derive(GodotClass)]
#[class(no_init)]
pub struct GlassmindFiles {
    /// What the project's paths start from, such as `res://`.
    root: String,
    project: Project,
    mistakes: VarArray,
    is_readable: bool,
}

#[godot_api]
impl GlassmindFiles {
    /// The file at `path`, which has these bytes, and all that it includes.
    #[func]
    pub fn gather(path: String, bytes: PackedByteArray) -> Gd<Self> {
        let start = path.find("://").map_or(usize::from(path.starts_with('/')), |at| at + 3);
        let (root, path) = path.split_at(start);
        let read = |path: &str, bytes: &PackedByteArray| {
            decode(bytes.as_slice()).map_err(|error| not_text(&format!("{root}{path}"), error))
        };
        let include = |path: &str| {
            let whole = text(format!("{root}{path}"));
            let bytes =
                FileAccess::file_exists(&whole).then(|| FileAccess::get_file_as_bytes(&whole));
            bytes.map(|bytes| read(path, &bytes)).transpose()
        };
        let project = read(path, &bytes).and_then(|it| Project::new(path, &it).gather(include));
        Gd::from_object(Self {
            root: root.into(),
            is_readable: project.is_ok(),
            mistakes: project.as_ref().err().map(ToGodot::to_variant).into_iter().collect(),
            project: project.unwrap_or_else(|_| Project::new(path, "")),
        })
    }

    /// Replaces the scenario's map. Each cell is a `GlassmindWorld.Terrain`.
    #[func]
    fn set_map(&mut self, width: u32, cells: PackedByteArray) {
        let cells: Vec<_> = cells.as_slice().iter().map(|&it| TERRAINS[usize::from(it)]).collect();
        self.project = self.project.with_map(cells.chunks(width as usize));
    }

    /// Each file's text by its path, the opened one first.
    #[func]
    fn texts(&self) -> VarDictionary {
        let mut texts = VarDictionary::new();
        for (path, words) in self.files() {
            texts.set(&path, &text(words));
        }
        texts
    }

    #[func]
    fn check(&mut self) {
        self.compile();
    }

    #[func]
    fn mistakes(&self) -> VarArray {
        self.mistakes.clone()
    }
}

impl GlassmindFiles {
    pub fn files(&self) -> impl Iterator<Item = (GString, &str)> {
        self.project.files().map(|(path, words)| (text(format!("{}{path}", self.root)), words))
    }

    pub fn compile(&mut self) -> Option<Program> {
        let compiled = self.is_readable.then(|| Program::compile_project(&self.project))?;
        let found = compiled.as_ref().map_or_else(|error| error.diagnostics(), Program::warnings);
        self.mistakes = found.iter().map(|found| self.mistake(found).to_variant()).collect();
        compiled.ok()
    }

    fn mistake(&self, found: &Diagnostic) -> VarDictionary {
        let file = format!("{}{}", self.root, found.file().unwrap_or(self.project.path()));
        vdict! {
            "is_error" => found.severity() == Severity::Error,
            "code" => &text(found.code().name()),
            "file" => &text(file),
            "line" => found.line(),
            "column" => found.column(),
            "message" => &text(found.message()),
            "hint" => &text(found.hint().unwrap_or_default()),
        }
    }
}

fn not_text(file: &str, NotText { line, column }: NotText) -> VarDictionary {
    vdict! {
        "is_error" => true,
        "code" => &text("not-text"),
        "file" => &text(file),
        "line" => line,
        "column" => column,
        "message" => &text(NotText::MESSAGE),
        "hint" => &text(""),
    }
}
