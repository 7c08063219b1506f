//! Memories in their saved form, in both directions.

use super::capture::Capture;
use super::model as saved;
use super::restore::Binder;
use crate::world::*;
use glassmind_lang::base::Text;
use glassmind_lang::program::Conduct;

impl Capture<'_> {
    /// `shift` is added to every time.
    pub fn memory(self, memory: &Memory, shift: Moment) -> saved::Memory {
        let record = |record: &Record| saved::Record {
            value: record.value,
            at: record.at + shift,
            changes: record
                .changes
                .iter()
                .map(|change| (change.amount, change.why.clone(), change.when + shift))
                .collect(),
        };
        let fact = |fact: &Fact| (fact.key.clone(), self.value(&fact.value), fact.written + shift);
        let dossier = |(subject, dossier): (&Subject, &Dossier)| saved::Dossier {
            subject: self.value(&subject.value()),
            opened: dossier.opened + shift,
            facts: dossier.facts.iter().map(fact).collect(),
            like: record(&dossier.records[Feeling::Like as usize]),
            trust: record(&dossier.records[Feeling::Trust as usize]),
            side: dossier.side,
            told: dossier.told.clone(),
            stirred: dossier.stirred.clone(),
        };
        let news = |news: &News| saved::News {
            topic: news.topic.clone(),
            text: news.text.clone(),
            source: news.source,
            when: news.when + shift,
        };
        let deed = |&(deed, when): &(Deed, Moment)| {
            let parties = [deed.by.into(), deed.to.value(), deed.item.into()];
            (deed.conduct.name().into(), self.values(&parties), when + shift)
        };
        saved::Memory {
            tracks: memory
                .tracks
                .iter()
                .map(|track| (track.who, track.at, track.when + shift, track.how))
                .collect(),
            dossiers: memory.dossiers.iter().map(dossier).collect(),
            news: memory.news.iter().map(news).collect(),
            deeds: memory.deeds.iter().map(deed).collect(),
        }
    }
}

impl Binder<'_> {
    /// `shift` is added to every time.
    pub fn memory(&self, saved: &saved::Memory, entities: &Entities, shift: Moment) -> Memory {
        // The bound keeps later sums of times from overflowing, whatever a file says.
        let moved = |time: Moment| time.clamp(-1 << 50, 1 << 50) + shift;
        let track = |&(who, at, when, how)| {
            let who = self.entity_id(who)?;
            Some(Track {
                who,
                at,
                when: moved(when),
                how,
                pinned: entities[who].role != Role::Extra,
            })
        };
        let record = |saved: &saved::Record| Record {
            value: saved.value,
            at: moved(saved.at),
            changes: saved
                .changes
                .iter()
                .map(|(amount, why, when)| Change {
                    amount: *amount,
                    why: why.clone(),
                    when: moved(*when),
                })
                .collect(),
        };
        let fact = |(key, value, written): &(Text, _, _)| Fact {
            key: key.clone(),
            value: self.value(value),
            written: moved(*written),
        };
        let dossier = |saved: &saved::Dossier| {
            let dossier = Dossier {
                opened: moved(saved.opened),
                facts: saved.facts.iter().map(fact).collect(),
                records: [record(&saved.like), record(&saved.trust)],
                side: saved.side,
                told: saved.told.clone(),
                stirred: saved.stirred.clone(),
            };
            Some((Subject::of(&self.value(&saved.subject))?, dossier))
        };
        let news = |news: &saved::News| News {
            topic: news.topic.clone(),
            text: news.text.clone(),
            source: news.source.and_then(|source| self.entity_id(source)),
            when: moved(news.when),
        };
        let deed = |(name, parties, when): &saved::Deed| {
            let conduct = Conduct::ALL.into_iter().find(|conduct| conduct.name() == &**name)?;
            let party = |index: usize| Holder::of(&self.value(parties.get(index)?));
            let (by, item) = (party(0)?.entity()?, party(2).and_then(Holder::entity));
            Some((Deed { conduct, by, to: party(1)?, item }, moved(*when)))
        };
        let mut memory = Memory {
            tracks: saved.tracks.iter().filter_map(track).collect(),
            news: saved.news.iter().map(news).collect(),
            deeds: saved.deeds.iter().filter_map(deed).collect(),
            ..Memory::default()
        };
        // Collecting a B-tree would compile a sort for it.
        memory.dossiers.extend(saved.dossiers.iter().filter_map(dossier));
        memory
    }
}
