//! A host's own map, in place of the scenario's.

use super::{Parsed, Syntax, parse};
use crate::base::Project;
use crate::map::Terrain;

impl Project {
    /// With these rows of cells as its map, in place of any that its files have. The new map is
    /// written at the end of the opened file, so every other line keeps its number. A project that
    /// does not parse is left as it is, for compiling to report.
    #[must_use]
    pub fn with_map<'r>(&self, rows: impl IntoIterator<Item = &'r [Terrain]>) -> Self {
        let mut project = self.clone();
        for (path, text) in self.files() {
            let Some(text) = without_maps(text) else { return self.clone() };
            project = project.with(path, &text);
        }
        let mut text = project.text().to_owned() + "\nmap \"\"\"\n";
        for row in rows {
            text.extend(row.iter().map(|cell| cell.symbol()).chain(['\n']));
        }
        project.with_text(&(text + "\"\"\"\n"))
    }
}

/// Of each map, only the line ends are left.
fn without_maps(text: &str) -> Option<String> {
    let Parsed { root, errors } = parse(text);
    let (mut kept, mut from) = (String::new(), 0);
    for map in root.children().filter(|line| line.kind() == Syntax::Map) {
        let bytes = std::ops::Range::<usize>::from(map.text_range());
        kept += &text[from..bytes.start];
        from = bytes.end;
        kept.extend(text[bytes].matches(['\r', '\n']));
    }
    errors.is_empty().then(|| kept + &text[from..])
}
