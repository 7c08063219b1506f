//! Opinions term by term, and the factions as a whole.

use glassmind::eval::Reader;
use glassmind::memory;
use glassmind::social::opinion::{self, Term};
use glassmind::social::{factions, talk};
use glassmind::world::{Feeling, Holder, Subject};
use glassmind_lang::base::{EntityId, Span, Text, Ticks};
use glassmind_lang::program::{FactionId, Value};
use serde::{Deserialize, Serialize};

/// A faction's attitude is the mean over at most this many pairs of members.
const SAMPLE: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    pub entries: Vec<Entry>,
    /// The sum of the entries, which the opinion is unless it is out of bounds.
    pub sum: f64,
    pub opinion: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// None for an impression whose condition fails.
    pub amount: Option<f64>,
    /// With `backticks` round code.
    pub text: String,
    pub span: Option<Span>,
    /// What last moved a record, latest first: by how much, why, and how long ago.
    pub causes: Vec<(f64, Text, Ticks)>,
}

pub fn ledger(
    reader: Reader,
    feeling: Feeling,
    holder: Holder,
    subject: Subject,
) -> Result<Ledger, String> {
    let mut entries = Vec::new();
    let add = |term, amount| entries.extend(entry(reader, feeling, term, amount));
    opinion::terms(reader, feeling, holder, subject, add).map_err(|fault| fault.to_string())?;
    let sum = entries.iter().filter_map(|entry| entry.amount).sum::<f64>() + 0.0;
    Ok(Ledger { entries, sum, opinion: sum.clamp(-opinion::LIMIT, opinion::LIMIT) })
}

fn entry(reader: Reader, feeling: Feeling, term: Term, amount: Option<f64>) -> Option<Entry> {
    let title = |faction: FactionId| reader.program.factions[faction].title.to_string();
    let (text, span, causes) = match term {
        Term::Impression { from, span } => {
            let from = from.map(|faction| format!(", from {}", title(faction))).unwrap_or_default();
            (format!("`{}`{from}", reader.program.quote(span)), Some(span), Vec::new())
        }
        Term::Hobby(hobby) => (format!("they share a hobby: {}", title(hobby)), None, Vec::new()),
        Term::Record { holder, subject, is_enemys } => {
            let changes = &opinion::record(reader, feeling, holder, subject)
                .filter(|record| !record.changes.is_empty())?
                .changes;
            let of = if let Subject::Faction(faction) = subject {
                title(faction)
            } else {
                reader.describe().plain(&subject.value())
            };
            let text = match holder {
                Holder::Faction(faction) if is_enemys => {
                    format!("{of} with its enemy, {}, counted against", title(faction))
                }
                Holder::Faction(faction) => format!("{of} with {} as a whole", title(faction)),
                _ => format!("its own record of {of}"),
            };
            (
                text,
                None,
                changes
                    .iter()
                    .rev()
                    .map(|change| {
                        (change.amount, change.why.clone(), reader.state.age(change.when))
                    })
                    .collect(),
            )
        }
    };
    Some(Entry { amount, text, span, causes })
}

/// Like, then trust. One that cannot be worked out shows as 0; its ledger says why.
pub fn feelings(reader: Reader, holder: Holder, subject: Subject) -> [f64; 2] {
    Feeling::ALL.map(|feeling| opinion::opinion(reader, feeling, holder, subject).unwrap_or(0.0))
}

/// How the members of one faction like those of another, on the whole.
pub fn attitude(reader: Reader, from: FactionId, to: Subject) -> Option<f64> {
    let sample = |faction| factions::members(reader, faction).take(SAMPLE).collect::<Vec<_>>();
    let targets = match to {
        Subject::Faction(faction) => sample(faction).into_iter().map(Subject::Entity).collect(),
        other => vec![other],
    };
    let pairs = sample(from)
        .into_iter()
        .flat_map(|judge| targets.iter().map(move |&target| (judge, target)));
    let likes: Vec<_> = pairs
        .filter(|&(judge, target)| Subject::Entity(judge) != target)
        .map(|(judge, target)| feelings(reader, judge.into(), target)[0])
        .collect();
    (!likes.is_empty()).then(|| likes.iter().sum::<f64>() / likes.len() as f64)
}

pub fn has_dossier(reader: Reader, owner: EntityId, about: EntityId) -> bool {
    memory::dossier(reader, owner.into(), Subject::Entity(about)).is_some()
}

pub fn member_count(reader: Reader, faction: FactionId) -> usize {
    factions::members(reader, faction).count()
}

/// What a player may learn of its own name.
#[derive(Clone, Debug, PartialEq)]
pub struct Reputation {
    /// Each faction that is neither hidden nor a secret from the player, with its like and trust.
    pub factions: Vec<(FactionId, [f64; 2])>,
    pub names: Vec<(Text, f64)>,
}

pub fn reputation(reader: Reader, player: EntityId) -> Reputation {
    let subject = Subject::Entity(player);
    let open = reader.program.factions.entries().filter(|(id, faction)| {
        !faction.is_hidden && !faction.is_hobby && factions::knows_of(reader, player, *id)
    });
    let facts = memory::dossier(reader, Holder::Public, subject)
        .into_iter()
        .flat_map(|dossier| &dossier.facts);
    Reputation {
        factions: open
            .map(|(id, _)| (id, feelings(reader, Holder::Faction(id), subject)))
            .collect(),
        names: facts
            .filter_map(|fact| {
                if let Value::Number(amount) = fact.value {
                    Some((fact.key.clone(), amount))
                } else {
                    None
                }
            })
            .collect(),
    }
}

/// What a player can bring up with an NPC, and whether the NPC has told of it already.
pub fn topics(reader: Reader, player: EntityId, npc: EntityId) -> Vec<(Text, bool)> {
    let mut topics = talk::topics(reader, npc);
    topics.extend(
        talk::topics(reader, player)
            .into_iter()
            .filter(|topic| !topics.contains(topic))
            .collect::<Vec<_>>(),
    );
    topics
        .into_iter()
        .map(|topic| (topic.clone(), talk::has_told(reader, npc, player, &topic)))
        .collect()
}
