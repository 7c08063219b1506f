//! Painting and resizing the map.

use std::ops::Range;

use super::scenario::OpenScenario;
use super::splice::Edit;
use glassmind_lang::map::{Area, Cell, Grid, Terrain};
use glassmind_lang::syntax::{NodeExt, Syntax, is_quote};

impl OpenScenario {
    /// Solid ground goes round the places where entities start.
    pub fn paint(&self, cells: impl IntoIterator<Item = Cell>, terrain: Terrain) -> Edit {
        let grid = &self.code().grid;
        let mut painted: Vec<_> = grid.area().cells().map(|cell| grid.at(cell)).collect();
        cells
            .into_iter()
            .filter_map(|cell| grid.index(cell))
            .for_each(|index| painted[index] = terrain);
        for start in self.code().named.iter().filter_map(|named| named.at.map(Cell::of)) {
            if let Some(index) = grid.index(start).filter(|_| terrain.is_solid()) {
                painted[index] = grid.at(start);
            }
        }
        self.redraw(&Grid::new(grid.width(), painted))
    }

    /// Paints the patch of like ground that a cell is in.
    pub fn fill(&self, start: Cell, terrain: Terrain) -> Edit {
        let grid = &self.code().grid;
        let (mut is_found, mut patch) = (vec![false; grid.width() * grid.height()], Vec::new());
        let mut edge = vec![start];
        while let Some(cell) = edge.pop() {
            let index = grid.index(cell).filter(|_| grid.at(cell) == grid.at(start));
            if index.is_some_and(|index| !std::mem::replace(&mut is_found[index], true)) {
                edge.extend([(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, y)| cell.step(x, y)));
                patch.push(cell);
            }
        }
        self.paint(patch, terrain)
    }

    /// The top left stays put. A map with a wall all round keeps one.
    pub(super) fn resize(&self, width: usize, height: usize) -> Edit {
        let old = &self.code().grid;
        let area = Area::between(Cell::new(0, 0), Cell::new(width as i32 - 1, height as i32 - 1));
        let is_rim =
            |of: Area, cell: Cell| cell.x % of.max.x.max(1) == 0 || cell.y % of.max.y.max(1) == 0;
        let mut rim = old.area().cells().filter(|&cell| is_rim(old.area(), cell));
        let is_walled = rim.all(|cell| old.at(cell) == Terrain::Wall);
        let terrain = |cell| match old.index(cell) {
            _ if is_walled && is_rim(area, cell) => Terrain::Wall,
            Some(_) if !(is_walled && is_rim(old.area(), cell)) => old.at(cell),
            _ => Terrain::Floor,
        };
        self.redraw(&Grid::new(width, area.cells().map(terrain).collect()))
    }

    /// Rewrites no more rows than it must.
    fn redraw(&self, grid: &Grid) -> Edit {
        let (old, map) = (&self.code().grid, self.map());
        let (file, spans) = (self.file_of_map(), self.row_spans());
        if *grid == **old {
            return Edit::default();
        } else if spans.len() == grid.height() {
            let rows = spans.into_iter().zip(old.rows().zip(grid.rows()));
            let changed = rows.filter(|(_, (old, new))| old != new);
            return changed
                .fold(Edit::default(), |edit, (span, (_, new))| edit.and(file.put(span, &new)));
        }
        let rows: Vec<_> = grid.rows().collect();
        if let Some((first, last)) = spans.first().zip(spans.last()) {
            return file
                .put(first.start..last.end, &rows.join(&format!("\n{}", file.indent(last.start))));
        }
        let text = if *grid == Grid::open(grid.width(), grid.height()) {
            format!("map open {} by {}", grid.width(), grid.height())
        } else {
            format!("map \"\"\"\n{}\n\"\"\"", rows.join("\n"))
        };
        map.map_or_else(|| self.declare(Syntax::Map, &text), |map| self.replace(&map, &text))
    }

    fn row_spans(&self) -> Vec<Range<usize>> {
        let Some(token) =
            self.map().and_then(|map| map.tokens().find(|it| it.kind() == Syntax::MapRows))
        else {
            return Vec::new();
        };
        let is_margin = |c: char| c.is_whitespace() || is_quote(c);
        let mut offset = usize::from(token.text_range().start());
        let span = |line: &str| {
            let start = offset + line.len() - line.trim_start_matches(is_margin).len();
            offset += line.len();
            start..start + line.trim_matches(is_margin).len()
        };
        token
            .text()
            .split_inclusive(['\n', '\r'])
            .map(span)
            .filter(|span| !span.is_empty())
            .collect()
    }
}
