//! Entities by where they are.

use glassmind_lang::base::{EntityId, limits};
use glassmind_lang::map::{Area, Cell};

pub type Mark = (Cell, EntityId);

/// Marks in the order of their cells. Each column is kept apart, so a change moves few.
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    columns: Vec<Vec<Mark>>,
    len: usize,
}

fn column(cell: Cell) -> usize {
    (cell.x.max(0) as usize).min(limits::MAP_SIDE)
}

impl Atlas {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = &Mark> {
        self.columns.iter().flatten()
    }

    pub fn within(&self, area: Area) -> impl Iterator<Item = Mark> {
        let columns = self.columns.iter().take(column(area.max) + 1).skip(column(area.min));
        columns
            .flat_map(move |marks| {
                let first = marks.partition_point(|mark| mark.0.y < area.min.y);
                marks[first..].iter().copied().take_while(move |mark| mark.0.y <= area.max.y)
            })
            .filter(move |mark| area.contains(mark.0))
    }

    pub fn insert(&mut self, mark: Mark) {
        self.columns.resize(self.columns.len().max(column(mark.0) + 1), Vec::new());
        let marks = &mut self.columns[column(mark.0)];
        if let Err(place) = find(marks, mark) {
            marks.insert(place, mark);
            self.len += 1;
        }
    }

    /// Says whether it was there.
    pub fn remove(&mut self, mark: Mark) -> bool {
        let Some(marks) = self.columns.get_mut(column(mark.0)) else { return false };
        let was_there = find(marks, mark).map(|place| marks.remove(place)).is_ok();
        self.len -= usize::from(was_there);
        was_there
    }
}

fn find(marks: &[Mark], mark: Mark) -> Result<usize, usize> {
    marks.binary_search_by_key(&(mark.0.y, mark.1), |other| (other.0.y, other.1))
}
