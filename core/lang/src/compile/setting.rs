//! The world's own lines: format, title, seed, clock, map and rooms.

use std::sync::Arc;

use super::compiler::{Attempt, Compiler};
use crate::base::DiagnosticCode::*;
use crate::base::{Diagnostic, FileId, Id, Span, limits, time};
use crate::map::{Area, Cell, Grid, read_rows};
use crate::program::{Clock, RoomId};
use crate::syntax::{Node, NodeExt, Syntax};

/// The version of the language that this compiler reads.
const FORMAT: u64 = 1;

pub fn compile(c: &mut Compiler) {
    c.checked.trees.included.clone().into_iter().for_each(|file| warn_of_false_line_ends(c, file));
    once(c, Syntax::Format, format);
    once(c, Syntax::Title, |c, node| {
        c.program.title = c.text(&c.first(node)?)?;
        Ok(())
    });
    once(c, Syntax::Seed, |c, node| {
        c.program.seed = c.whole(&c.first(node)?, 0, limits::LARGEST_SEED)?;
        Ok(())
    });
    once(c, Syntax::Clock, clock);
    once(c, Syntax::Map, |c, node| map(c, node).inspect_err(|_| c.map_is_broken = true));
    let mut rooms = (0..).map(RoomId::new);
    c.each(&[Syntax::Room], |c, node| rooms.next().map_or(Ok(()), |id| room(c, node, id)));
}

/// Some word processors end lines with these, and a comment would then swallow what follows it.
fn warn_of_false_line_ends(c: &mut Compiler, file: FileId) {
    let text = c.program.source(file).text.clone();
    if let Some((at, mark)) = text.match_indices(['\u{2028}', '\u{2029}']).next() {
        let span = Span::new(file, at..at + mark.len());
        let warning =
            Diagnostic::warning(FalseLineEnd, span, "this Unicode separator does not end the line");
        c.report(warning.with_hint("replace each one with an ordinary line break"));
    }
}

/// Compiles a line that a scenario may have only one of. Each file may have its own `format`.
pub fn once(c: &mut Compiler, kind: Syntax, pass: fn(&mut Compiler, &Node) -> Attempt<()>) {
    let mut first = None::<Span>;
    c.each(&[kind], |c, node| {
        first.take_if(|first| kind == Syntax::Format && first.file != c.file);
        let span = *first.get_or_insert(c.span(node));
        if span != c.span(node) {
            let (word, place) = (node.operator(), c.program.files.place(span));
            let message = format!("there is already a `{word}` on {place}");
            return Err(c.error(DeclaredTwice, node, message).with_hint("keep one of them"));
        }
        pass(c, node)
    });
}

fn format(c: &mut Compiler, node: &Node) -> Attempt<()> {
    let format = c.whole(&c.first(node)?, 1, limits::LARGEST_SEED)?;
    if format > FORMAT {
        let message = format!("this file is in format {format}, and this Glassmind reads {FORMAT}");
        return Err(c.error(NewerFormat, node, message).with_hint("open it in a newer Glassmind"));
    }
    Ok(())
}

fn clock(c: &mut Compiler, node: &Node) -> Attempt<()> {
    let starts = node.after("starts").map_or(Ok(0.0), |starts| c.number(&starts))?;
    let day = node.after("day").map_or(Ok(time::DAY), |day| c.positive(&day))?;
    if !(0.0..=time::DAY).contains(&starts) {
        return Err(c.error(OutOfRange, node, "the clock must start between `0h` and `24h`"));
    }
    c.program.clock = Some(Clock { starts, day });
    Ok(())
}

fn map(c: &mut Compiler, node: &Node) -> Attempt<()> {
    let grid = match node.tokens().find(|token| token.kind() == Syntax::MapRows) {
        Some(token) => {
            let quotes = |chars: &mut dyn Iterator<Item = char>| {
                chars.take(3).map(char::len_utf8).sum::<usize>()
            };
            let text = token.text();
            let (start, end) =
                (quotes(&mut text.chars()), text.len() - quotes(&mut text.chars().rev()));
            let offset = usize::from(token.text_range().start()) + start;
            let (grid, warning) =
                read_rows(&text[start..end], offset).map_err(|error| error.in_file(c.file))?;
            warning.into_iter().for_each(|warning| c.report(warning.in_file(c.file)));
            grid
        }
        None => {
            let mut side = |word| c.whole(&c.part(node, word)?, 1, limits::MAP_SIDE as u64);
            Grid::open(side("open")? as usize, side("by")? as usize)
        }
    };
    c.program.grid = Arc::new(grid);
    Ok(())
}

fn room(c: &mut Compiler, node: &Node, id: RoomId) -> Attempt<()> {
    let mut corner = |word| c.point_on_map(&c.part(node, word)?).map(Cell::of);
    c.program.rooms[id].area = Area::between(corner("from")?, corner("to")?);
    Ok(())
}
