//! The Playtest panel: what is asked for, the search for a first way, and then for others.

use glassmind::save::to_json;
use glassmind::{Point, Program, Project, World};
use glassmind_lang::base::{Ticks, fingerprint};
use glassmind_lang::program::{Compiled, Kind};
use glassmind_studio::lab::{self, Job, Outcome, Playtest, Recording};
use glassmind_studio::ways::{self, Ban, Effort, Tried, Way};

use super::drawing::{Shading, Trail, WayDrawing};
use super::link::{LabAnswer, LabBrief};

const MOST_WAYS: usize = 3;
/// Finding each other way may take four times the ticks that the first did, within these bounds.
const OTHERS_EFFORT: [Ticks; 2] = [60_000, 400_000];

/// A playtest as it is typed.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub until: String,
    pub avoid: String,
    pub within: String,
}

/// What the panel offers for a scenario.
#[derive(Default, PartialEq)]
pub struct Suggestions {
    pub aim: String,
    /// The condition that the player is seen.
    pub seen: Option<String>,
    pub lacks_player: bool,
    pub lacks_win: bool,
}

impl Suggestions {
    pub fn of(project: &Project) -> Self {
        let Ok(program) = Program::compile_project(project) else { return Self::default() };
        let code = program.code();
        let player = code.named.iter().find(|it| it.is_player).map(|it| &it.name);
        let can_be_won = project.files().any(|(_, text)| text.to_lowercase().contains("win("));
        let somewhere = player.zip(code.rooms.last()).filter(|_| !can_be_won);
        Self {
            aim: somewhere.map_or("won()".into(), |(who, room)| format!("{who} in {}", room.name)),
            seen: player
                .zip(watchers(&program, code))
                .map(|(who, kind)| format!("{who}.seen_by({kind})")),
            lacks_player: player.is_none(),
            lacks_win: !can_be_won,
        }
    }

    pub fn question(&self) -> Question {
        Question { until: self.aim.clone(), avoid: String::new(), within: "5min".into() }
    }
}

/// The narrowest kind that takes in every NPC who can see.
fn watchers<'a>(program: &Program, code: &'a Compiled) -> Option<&'a str> {
    let world = World::new(program);
    let npcs = world.entities().filter(|it| it.is_creature() && !it.is_player());
    let kinds: Vec<&Kind> =
        npcs.map(|it| world.reader().kind(it.id())).filter(|it| it.has_sight).collect();
    let shared =
        kinds.first()?.lineage.iter().rfind(|&&id| kinds.iter().all(|kind| kind.is(id)))?;
    Some(&code.kinds[*shared].name)
}

pub struct FoundWay {
    pub way: Way,
    /// What its search had to do without.
    pub ban: Option<Ban>,
}

/// A playtest that is under way or over.
pub struct Survey {
    pub playtest: Playtest,
    /// Tells it from any other, in any document.
    origin: u64,
    pub start: World,
    pub effort: Ticks,
    pub tried: Tried,
    pub ways: Vec<FoundWay>,
    /// The ticks that it took to find the first way.
    found_in: Option<Ticks>,
    /// Whether the search for a first way, and its tidying, ran to their end.
    pub is_settled: bool,
    pub chosen: usize,
    /// None until the user has chosen.
    pub heat: Option<Shading>,
    /// How many of the searches for other ways have been gone through.
    others_taken: usize,
    /// The text that the results hold for: that which was searched, with the ways kept in it since.
    text: Project,
    awaits_test: bool,
}

impl Survey {
    pub(super) fn begin(
        id: u32,
        question: &Question,
        brief: &LabBrief,
    ) -> Result<(Self, Job), String> {
        let text = brief.project.clone();
        let program = Program::compile_project(&text).map_err(|_| "the text has errors")?;
        let seed = brief.own_seed.unwrap_or(program.code().seed);
        let within =
            lab::read_duration(&question.within).map_err(|why| format!("the time: {why}"))?;
        let playtest = Playtest::new(text.clone(), seed, &question.until, &question.avoid, within);
        playtest.prepare()?;
        let start = World::with_seed(&program, seed);
        let effort = Effort::usual(&start).most.min(brief.most_effort.unwrap_or(Ticks::MAX));
        let job = Job::Seek(playtest.clone(), effort);
        let (tried, ways, is_settled, chosen, heat, others_taken, awaits_test) = Default::default();
        let origin = fingerprint(&(id, &playtest));
        Ok((
            Self {
                playtest,
                origin,
                start,
                effort,
                tried,
                ways,
                found_in: None,
                is_settled,
                chosen,
                heat,
                others_taken,
                text,
                awaits_test,
            },
            job,
        ))
    }

    /// Takes a slice of the first search. Gives the job of looking for other ways, once there is one.
    pub(super) fn take_slice(&mut self, outcome: Outcome) -> Option<Job> {
        let (tried, way) = match outcome {
            Outcome::Searching(tried) => (tried, None),
            Outcome::Tidying(tried, way) => (tried, Some(way)),
            Outcome::Searched(tried, way) => {
                self.is_settled = true;
                (tried, way)
            }
            _ => return None,
        };
        self.tried = *tried;
        self.ways = vec![FoundWay { way: *way?, ban: None }];
        let found_in = *self.found_in.get_or_insert(self.tried.ticks);
        let bans = self.is_settled.then(|| ways::bans(&self.start, &self.ways[0].way))?;
        let effort = (4 * found_in).clamp(OTHERS_EFFORT[0], OTHERS_EFFORT[1]).min(self.effort);
        (!bans.is_empty()).then(|| Job::SeekOthers(self.playtest.clone(), effort, bans))
    }

    /// Takes them in the order of their bans, so that the number of workers changes nothing.
    pub(super) fn take_others(&mut self, bans: &[Ban], outcomes: &[Option<Outcome>]) {
        while let Some(Some(outcome)) =
            outcomes.get(self.others_taken).filter(|_| !self.has_enough())
        {
            let ban = bans.get(self.others_taken).cloned();
            self.others_taken += 1;
            let Outcome::Searched(tried, way) = outcome else { continue };
            self.tried.add(tried);
            let is_new = |way: &&Way| self.ways.iter().all(|old| way.differs_from(&old.way));
            let new = way.as_deref().filter(is_new).map(|way| FoundWay { way: way.clone(), ban });
            self.ways.extend(new);
        }
    }

    pub(super) fn has_enough(&self) -> bool {
        self.ways.len() >= MOST_WAYS
    }

    pub fn is_outdated(&self, brief: &LabBrief) -> bool {
        self.text != brief.project
    }

    pub(super) fn follow(&mut self, text: &Project) {
        if self.awaits_test && self.text != *text {
            self.awaits_test = false;
            if lab::is_same_world(&self.text, text) {
                self.text = text.clone();
            }
        }
    }

    pub fn shading(&self) -> Shading {
        let was_lost = self.tried.heat().any(|(_, heat)| heat.lost > 0);
        self.heat.unwrap_or(match (self.ways.is_empty(), was_lost) {
            (false, _) => Shading::None,
            (true, true) => Shading::Lost,
            (true, false) => Shading::Unreached,
        })
    }

    pub(super) fn watch(&mut self, index: usize, brief: &LabBrief) -> Option<LabAnswer> {
        let orders = to_json(&self.ways.get(index)?.way.orders);
        let earlier = if self.is_outdated(brief) { ", on an earlier text" } else { "" };
        self.chosen = index;
        let rough = if self.is_settled { "" } else { ", before it was tidied" };
        let caption = format!("way {}{rough}{earlier}", Trail::letter(index));
        Some(LabAnswer::VisitSave {
            save: self.start.save(),
            orders,
            subject: None,
            tick: None,
            caption,
        })
    }

    pub(super) fn keep(&mut self, index: usize, brief: &LabBrief) -> Option<LabAnswer> {
        let test = self.playtest.test_of(&self.ways.get(index)?.way);
        if brief.project.text().replace("\r\n", "\n").contains(&test) {
            return Some(LabAnswer::Complain("That way is a test already.".into()));
        }
        self.awaits_test = !self.is_outdated(brief);
        let left_out = (!self.awaits_test).then(|| "an earlier text".into());
        Some(LabAnswer::AddTest(Recording { test, left_out }))
    }

    /// Changes whenever the drawing would.
    pub(super) fn stamp(&self, is_watched: bool) -> u64 {
        fingerprint(&(self.origin, self.tried.ticks, self.chosen, self.heat, is_watched))
    }

    /// While a way is watched away from the panel, only that is drawn.
    pub(super) fn drawing(&self, is_watched: bool) -> WayDrawing {
        let shown = self.ways.iter().enumerate().filter(|it| !is_watched || it.0 == self.chosen);
        let mut trails = Vec::new();
        for (way, FoundWay { way: found, .. }) in shown {
            let others = self.ways.iter().take(way).flat_map(|it| it.way.trails.iter().flatten());
            let others = Vec::from_iter(others.copied());
            for points in found.trails.iter().filter(|it| it.len() > 1) {
                // Its letter stands where it is furthest from the ways before it.
                let apart =
                    |at: &&Point| others.iter().map(|it| it.distance(**at)).fold(99.0, f64::min);
                let furthest = points.iter().max_by(|a, b| apart(a).total_cmp(&apart(b)));
                let label = *furthest.filter(|_| way > 0).unwrap_or(&points[points.len() / 2]);
                trails.push(Trail { way, points: points.clone(), label });
            }
        }
        let legs = self.ways.get(self.chosen).map(|it| &it.way.legs[..]).unwrap_or_default();
        let shading = if is_watched { Shading::None } else { self.shading() };
        let count = |heat: ways::Heat| if shading == Shading::Seen { heat.seen } else { heat.lost };
        let hottest = self.tried.heat().map(|it| count(it.1)).max().unwrap_or(0);
        let warm = self.tried.heat().filter(|it| count(it.1) > 0);
        let tiles = match shading {
            Shading::None => Vec::new(),
            Shading::Unreached => {
                self.tried.unreached(&self.start).map(|cell| (cell.centre(), 0.8)).collect()
            }
            // By the root, or a few hot cells would leave all the rest looking cold.
            _ => warm
                .map(|(cell, heat)| {
                    (cell.centre(), (f64::from(count(heat)) / f64::from(hottest)).sqrt())
                })
                .collect(),
        };
        let stops = legs.iter().map(|leg| leg.at).collect();
        WayDrawing {
            stamp: self.stamp(is_watched),
            trails,
            chosen: self.chosen,
            stops,
            shading,
            tiles,
            hottest,
        }
    }
}
