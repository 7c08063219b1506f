//! What the Social tab is told.

use glassmind::EntityId;
use glassmind::world::{Feeling, Role, Subject};
use glassmind_lang::base::{Sorting, Text, Ticks};
use glassmind_lang::program::Faction;
use glassmind_studio::views::{self, Ledger};
use serde::{Deserialize, Serialize};

use crate::model::Model;

const MOST_OPINIONS: usize = 24;
const MOST_FACTIONS: usize = 8;

#[derive(Default, Serialize, Deserialize)]
pub struct SocialBrief {
    /// The player comes first.
    pub opinions: Vec<Opinion>,
    /// For the age of each cause in their ledgers, the tick at which it happened, if the run has it.
    pub ticks: Vec<(Ticks, Option<u64>)>,
    pub factions: Vec<Circle>,
    pub player: Option<Circle>,
    pub attitudes: Vec<Attitude>,
    /// The player's like and trust with each faction that it knows of, and the names that it has.
    pub standings: Vec<(Text, [f64; 2])>,
    pub names: Vec<(Text, f64)>,
}

#[derive(Serialize, Deserialize)]
pub struct Opinion {
    pub name: Text,
    /// This and the next are in the order of `Feeling::ALL`.
    pub feelings: [f64; 2],
    pub ledgers: [Result<Ledger, String>; 2],
}

/// A faction or the player, in the graph.
#[derive(Serialize, Deserialize)]
pub struct Circle {
    pub title: Text,
    pub detail: String,
    /// Whether the inspected actor is in it.
    pub is_own: bool,
}

/// Of one of the brief's factions, toward another or else the player.
#[derive(Serialize, Deserialize)]
pub struct Attitude {
    pub from: usize,
    pub to: Option<usize>,
    pub like: f64,
    pub is_enemy: bool,
    pub is_hobby: bool,
}

impl Model {
    pub fn brief_social(&self) -> Option<SocialBrief> {
        let (id, mut brief) = (self.inspected()?, SocialBrief::default());
        self.tell_opinions(id, &mut brief);
        self.tell_factions(id, &mut brief);
        if let Some(player) = self.player() {
            let (reader, detail) = (self.reader(), "player".into());
            let (title, report) =
                (reader.entity(player).name.clone(), views::reputation(reader, player));
            for (faction, feelings) in report.factions {
                brief.standings.push((reader.program.factions[faction].title.clone(), feelings));
            }
            brief.names = report.names;
            brief.player = Some(Circle { title, detail, is_own: player == id });
        }
        Some(brief)
    }

    fn tell_opinions(&self, id: EntityId, brief: &mut SocialBrief) {
        let reader = self.reader();
        let mut others: Vec<_> = (reader.state.entities.all().iter())
            .filter(|other| {
                other.id != id
                    && reader.kind(other.id).is_creature()
                    && (other.is_present() || other.role == Role::Player)
            })
            .collect();
        others.order_by_key(|other| {
            let is_stranger =
                other.role == Role::Extra && !views::has_dossier(reader, id, other.id);
            (other.role != Role::Player, is_stranger)
        });
        for other in others.into_iter().take(MOST_OPINIONS) {
            let subject = Subject::Entity(other.id);
            let ledgers = Feeling::ALL.map(|it| views::ledger(reader, it, id.into(), subject));
            for ledger in ledgers.iter().flatten() {
                for entry in &ledger.entries {
                    for &(.., age) in &entry.causes {
                        brief
                            .ticks
                            .push((age, self.timeline.tick_at(reader.state.now() - age as i64)));
                    }
                }
            }
            let feelings = views::feelings(reader, id.into(), subject);
            brief.opinions.push(Opinion { name: other.name.clone(), feelings, ledgers });
        }
    }

    fn tell_factions(&self, id: EntityId, brief: &mut SocialBrief) {
        let reader = self.reader();
        let shown = || reader.program.factions.entries().take(MOST_FACTIONS).enumerate();
        for (from, (own, faction)) in shown() {
            brief.factions.push(Circle {
                title: faction.title.clone(),
                detail: traits(faction, views::member_count(reader, own)),
                is_own: reader.entity(id).factions.contains(&own),
            });
            let mut note = |to, target, is_enemy| {
                let like = views::attitude(reader, own, target).unwrap_or(0.0);
                brief.attitudes.push(Attitude {
                    from,
                    to,
                    like,
                    is_enemy,
                    is_hobby: faction.is_hobby,
                });
            };
            for (to, (other, _)) in shown().filter(|it| it.0 != from) {
                note(Some(to), Subject::Faction(other), faction.enemies.contains(&other));
            }
            if let Some(player) = self.player() {
                note(None, Subject::Entity(player), false);
            }
        }
    }
}

fn traits(faction: &Faction, members: usize) -> String {
    let words = [
        (faction.is_hidden, " · hidden"),
        (faction.known_to.is_some(), " · secret"),
        (faction.is_hobby, " · hobby"),
    ];
    words
        .into_iter()
        .filter(|word| word.0)
        .fold(format!("{members} in it"), |text, word| text + word.1)
}
