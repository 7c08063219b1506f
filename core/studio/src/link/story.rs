//! How much of a run a link tells.

use glassmind::eval::Unobserved;
use glassmind::{Input, Project, World};
use glassmind_lang::base::SortedSet;

use crate::timeline::{Stamped, Timeline};

/// The way from a first world to the moment that is shared.
pub struct Story {
    pub(super) first: World,
    pub(super) inputs: Vec<Stamped>,
    pub(super) last: World,
}

/// Whether every line and path of an earlier project is still in a later one.
pub fn deletes_nothing(earlier: &Project, later: &Project) -> bool {
    let kept: SortedSet<_> = lines(later).collect();
    lines(earlier).all(|line| line.is_empty() || kept.contains(line))
}

fn lines(project: &Project) -> impl Iterator<Item = &str> {
    project.files().flat_map(|(path, text)| text.lines().map(str::trim).chain([path]))
}

impl Story {
    /// All of a run up to the moment that it shows, with every text that it ran.
    pub fn whole(timeline: &Timeline) -> Self {
        Self::since(timeline, 0)
    }

    /// As much as can be told without what the author has deleted: lines that `project` no longer has,
    /// memory that was cleared, and memory of those who are absent. If the moment itself runs such
    /// lines, it is given `project`, and the reason is returned if it cannot take it.
    pub fn discreet(timeline: &Timeline, project: &Project) -> Result<Self, String> {
        let mut story = if deletes_nothing(timeline.world().program().project(), project) {
            Self::since(timeline, private_inputs(timeline, project))
        } else {
            let mut last = timeline.world().clone();
            last.apply_alone(&Input::EditProject(project.clone()), &mut Unobserved)
                .map_err(|error| error.to_string())?;
            Self { first: last.clone(), inputs: Vec::new(), last }
        };
        story.first.drop_unclaimed_memory();
        story.last.drop_unclaimed_memory();
        Ok(story)
    }

    fn since(timeline: &Timeline, skipped: usize) -> Self {
        let (first, last) = (timeline.after_inputs(skipped), timeline.world().clone());
        Self { first, inputs: inputs_so_far(timeline)[skipped..].into(), last }
    }

    /// Whether it has all the inputs that led to the moment, and that moment's own text.
    pub fn is_whole(&self, timeline: &Timeline) -> bool {
        self.inputs.len() == inputs_so_far(timeline).len()
            && self.project() == timeline.world().program().project()
    }

    /// The tick that a reader can scrub back to.
    pub fn start(&self) -> u64 {
        self.first.tick()
    }

    /// The files that its moment runs.
    pub fn project(&self) -> &Project {
        self.last.program().project()
    }
}

fn inputs_so_far(timeline: &Timeline) -> &[Stamped] {
    let inputs = timeline.inputs();
    &inputs[..inputs.partition_point(|input| input.step <= timeline.world().tick())]
}

/// How many inputs there are up to the last that holds or follows something deleted.
fn private_inputs(timeline: &Timeline, project: &Project) -> usize {
    let has_unclaimed = timeline.world().state().unclaimed.is_some();
    let (mut running, mut count) = (timeline.first().program().project().clone(), 0);
    for (Stamped { input, .. }, so_far) in inputs_so_far(timeline).iter().zip(1..) {
        let is_private = match (input.edited(&running), input) {
            (Some(new), _) => {
                !deletes_nothing(&std::mem::replace(&mut running, new), project) || has_unclaimed
            }
            (_, Input::Memories(kept)) => kept.is_none() || has_unclaimed,
            _ => false,
        };
        if is_private {
            count = so_far;
        }
    }
    count
}
