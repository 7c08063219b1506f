//! Carries each stack's [`Pursuer`] through a save or an edit, beside the state and outside its hash.

use serde::{Deserialize, Serialize};

use crate::world::{Owner, PursueLine, Pursuer, Reason, StackId, State, pursue_lines};
use glassmind_lang::base::words::fold;
use glassmind_lang::base::{EntityId, SortedMap, Span};
use glassmind_lang::program::{Compiled, Trigger};

/// One pursuer, with the stacks that it started, and those whose priority it last set.
#[derive(Serialize, Deserialize)]
pub struct Pursuits {
    by: SavedPursuer,
    started: Vec<(EntityId, u32)>,
    repursued: Vec<(EntityId, u32)>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedPursuer {
    /// By each of its [`addresses`].
    Line(Vec<Whereabouts>),
    Outside,
    Story,
    Unknown,
}

/// A line is the `nth` of so many that share an address.
#[derive(Serialize, Deserialize)]
struct Whereabouts {
    address: String,
    nth: usize,
    of: usize,
}

pub fn write(program: &Compiled, state: &State) -> Vec<Pursuits> {
    let mut found = SortedMap::<Pursuer, [Vec<_>; 2]>::new();
    for entity in state.entities.all() {
        for stack in entity.mind.stacks.iter() {
            if let Reason::Pursued(pursuer) = stack.reason {
                found.entry(pursuer).or_default()[0].push((entity.id, stack.id.0));
            }
            if let Some(pursuer) = stack.repursued_by {
                found.entry(pursuer).or_default()[1].push((entity.id, stack.id.0));
            }
        }
    }
    let lines = Lines::of(program);
    let pursuits = |(pursuer, [started, repursued]): (Pursuer, [Vec<_>; 2])| Pursuits {
        by: lines.save(pursuer),
        started,
        repursued,
    };
    found.into_iter().map(pursuits).collect()
}

/// Stacks that the state does not have are passed over.
pub fn bind(program: &Compiled, state: &mut State, saved: &[Pursuits]) {
    let lines = Lines::of(program);
    for Pursuits { by, started, repursued } in saved {
        let pursuer = lines.find(by);
        for (stacks, has_started) in [(started, true), (repursued, false)] {
            for &(actor, id) in stacks {
                let Some(index) =
                    state.entities.get(actor).and_then(|it| it.mind.index_of(StackId(id)))
                else {
                    continue;
                };
                let stack = &mut state.entities[actor].mind.stacks[index];
                match &mut stack.reason {
                    _ if !has_started => stack.repursued_by = Some(pursuer),
                    Reason::Pursued(unknown) => *unknown = pursuer,
                    Reason::Starter(_) | Reason::Ordered | Reason::Meanwhile(_) => {}
                }
            }
        }
    }
}

/// Points a state at a program that differs from its own in names alone.
pub fn follow_renames(state: &mut State, programs: [&Compiled; 2]) {
    let [old, new] = programs.map(pursue_lines);
    let follow = |pursuer: &mut Pursuer| {
        if let Some((_, is)) =
            old.iter().zip(&new).find(|(was, _)| pursuer.line() == Some(was.call))
        {
            *pursuer = Pursuer::Line(is.call);
        }
    };
    for stack in state.entities.all_mut().iter_mut().flat_map(|entity| &mut entity.mind.stacks) {
        stack.repursued_by.iter_mut().for_each(follow);
        if let Reason::Pursued(pursuer) = &mut stack.reason {
            follow(pursuer);
        }
    }
}

/// The calls of a program's `pursue` statements, with their addresses.
struct Lines(Vec<(Span, [String; 3])>);

impl Lines {
    fn of(program: &Compiled) -> Self {
        Self(pursue_lines(program).iter().map(|it| (it.call, addresses(program, it))).collect())
    }

    fn at(&self, address: &String) -> Vec<Span> {
        self.0.iter().filter(|(_, own)| own.contains(address)).map(|(call, _)| *call).collect()
    }

    fn save(&self, pursuer: Pursuer) -> SavedPursuer {
        match (pursuer, self.0.iter().find(|(call, _)| Some(*call) == pursuer.line())) {
            (_, Some((call, addresses))) => {
                let whereabouts = |address: &String| {
                    let alike = self.at(address);
                    let nth = alike.partition_point(|other| other < call);
                    Whereabouts { address: address.clone(), nth, of: alike.len() }
                };
                SavedPursuer::Line(addresses.iter().map(whereabouts).collect())
            }
            (Pursuer::Outside, _) => SavedPursuer::Outside,
            (Pursuer::Story, _) => SavedPursuer::Story,
            (Pursuer::Line(_) | Pursuer::Unknown, _) => SavedPursuer::Unknown,
        }
    }

    /// An address counts only while as many lines share it as did, so that none is guessed at.
    fn find(&self, saved: &SavedPursuer) -> Pursuer {
        let call = |Whereabouts { address, nth, of }: &Whereabouts| {
            Some(self.at(address)).filter(|alike| alike.len() == *of)?.get(*nth).copied()
        };
        match saved {
            SavedPursuer::Line(all) => {
                all.iter().find_map(call).map_or(Pursuer::Unknown, Pursuer::Line)
            }
            SavedPursuer::Outside => Pursuer::Outside,
            SavedPursuer::Story => Pursuer::Story,
            SavedPursuer::Unknown => Pursuer::Unknown,
        }
    }
}

/// Where a statement is: in full, then as it would still be known if it were moved, and then if its
/// arguments were edited.
fn addresses(program: &Compiled, line: &PursueLine) -> [String; 3] {
    let owner = match line.owner {
        Owner::Kind(kind) => program.kinds[kind].key.to_string(),
        Owner::Goal(goal, state) => {
            let goal = &program.goals[goal];
            format!("goal {}.{}", goal.name, goal.sections[state].name)
        }
        Owner::Command(command) => format!("command {}", program.commands[command].name),
        Owner::Test(test) => format!("test {}", program.tests[test].name),
    };
    let handler = line.trigger.map_or("", Trigger::name);
    let (call, goal) = (program.quote(line.call), program.quote(line.callee));
    [
        format!("{owner}/{handler}/{call}"),
        format!("/{handler}/{call}"),
        format!("{owner}/{handler}/{goal}/"),
    ]
    .map(|address| fold(&address))
}
