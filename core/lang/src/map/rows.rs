//! Reads a map drawn as rows of characters.

use super::{Grid, Terrain};
use crate::base::DiagnosticCode::{BadMap, OverLimit};
use crate::base::words::character;
use crate::base::{Diagnostic, FileId, Span, limits};

struct Row<'a> {
    indent: usize,
    cells: &'a str,
    start: usize,
}

impl Row<'_> {
    fn span(&self) -> Span {
        Span::new(FileId::SCENARIO, self.start..self.start + self.cells.len())
    }

    /// Each cell's symbol and its bytes. A word processor turns `...` into one `…`.
    fn symbols(&self) -> impl Iterator<Item = (char, std::ops::Range<usize>)> {
        self.cells.char_indices().flat_map(|(at, c)| {
            let bytes = self.start + at..self.start + at + c.len_utf8();
            let (symbol, count) = if c == '…' { ('.', 3) } else { (c, 1) };
            std::iter::repeat_n((symbol, bytes), count)
        })
    }

    fn width(&self) -> usize {
        self.symbols().count()
    }
}

/// Reads `text`, which starts at byte `start` of the scenario. Also gives a warning if the rows
/// are ragged: what a short row leaves out is outside the map, and so is wall.
pub fn read_rows(text: &str, start: usize) -> Result<(Grid, Option<Diagnostic>), Diagnostic> {
    let rows = split(text, start);
    let whole = Span::new(FileId::SCENARIO, start..start);
    let width = rows.iter().map(Row::width).max();
    let width = width.ok_or_else(|| Diagnostic::error(BadMap, whole, "this map has no rows"))?;
    if width.max(rows.len()) > limits::MAP_SIDE {
        let (height, most) = (rows.len(), limits::MAP_SIDE);
        let message = format!("this map is {width} by {height}; the limit is {most} by {most}");
        return Err(Diagnostic::error(OverLimit, whole, message));
    }
    let mut cells = Vec::with_capacity(width * rows.len());
    for (y, row) in rows.iter().enumerate() {
        for (symbol, bytes) in row.symbols() {
            cells.push(Terrain::from_symbol(symbol).ok_or_else(|| unknown_cell(symbol, bytes))?);
        }
        cells.resize(width * (y + 1), Terrain::Wall);
    }
    Ok((Grid::new(width, cells), raggedness(&rows, width)?))
}

fn split(text: &str, start: usize) -> Vec<Row<'_>> {
    let mut offset = start;
    let rows = text.split_inclusive(['\n', '\r']).map(|line| {
        let indent = &line[..line.len() - line.trim_start().len()];
        let start = offset + indent.len();
        offset += line.len();
        Row { indent: indent.chars().count(), cells: line.trim(), start }
    });
    rows.filter(|row| !row.cells.is_empty()).collect()
}

fn raggedness(rows: &[Row], width: usize) -> Result<Option<Diagnostic>, Diagnostic> {
    let Some(short) = rows.iter().find(|row| row.width() < width) else { return Ok(None) };
    let margin = rows.iter().map(|row| row.indent).min().unwrap_or(0);
    // Such a row might be meant to start further right, or might have a stray space.
    if let Some(row) = rows.iter().find(|row| row.indent > margin && row.width() < width) {
        let error = Diagnostic::error(
            BadMap,
            row.span(),
            "this row is short and indented more than others",
        );
        return Err(error.with_hint("start every row in the same column, and fill gaps with `#`"));
    }
    let message = format!("this row has {} cells and the longest has {width}", short.width());
    Ok(Some(
        Diagnostic::warning(BadMap, short.span(), message).with_hint("the rest is taken as wall"),
    ))
}

fn unknown_cell(symbol: char, bytes: std::ops::Range<usize>) -> Diagnostic {
    let what = if symbol.is_whitespace() { "a space".into() } else { character(symbol) };
    Diagnostic::error(
        BadMap,
        Span::new(FileId::SCENARIO, bytes),
        format!("{what} is not a map cell"),
    )
    .with_hint("use `.` floor, `#` wall, `o` low block, `*` bush or `~` water")
}
