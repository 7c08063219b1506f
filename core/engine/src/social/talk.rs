//! Knowledge, questions and answers, and news passed from mouth to mouth.

use super::culture::{about, cultures, passes};
use super::opinion;
use crate::eval::{Eval, Reader, Stage, list};
use crate::memory;
use crate::world::{
    Feeling, Happening, News, Purport, Pursuer, Reason, Role, Sound, SoundKind, Subject,
};
use glassmind_lang::base::words::fold;
use glassmind_lang::base::{EntityId, Sorting, Text};
use glassmind_lang::program::{Callee, Lore, Passion, Stat, Trigger, Value};

/// A story outranks the `converse` that being asked for it usually starts.
const STORY_PRIORITY: f64 = 45.0;
/// What bringing up a hobby does for its members' liking.
const HOBBY_TALK: f64 = 1.0;

fn is_about(topic: &str, key: &str) -> bool {
    fold(topic) == key
}

/// An entity's own lines come before its factions', and a body's before its kind's.
fn lore(reader: Reader<'_>, id: EntityId) -> impl Iterator<Item = &Lore> {
    cultures(reader, id).flat_map(|(_, culture)| culture.lore.iter().rev().map(|lore| &**lore))
}

fn passions(reader: Reader<'_>, id: EntityId) -> impl Iterator<Item = Passion> {
    let hobbies = reader
        .entity(id)
        .factions
        .iter()
        .map(move |&faction| &reader.program.factions[faction])
        .filter(|faction| faction.is_hobby);
    let hobbies =
        hobbies.map(|hobby| Passion { topic: hobby.name.clone(), amount: HOBBY_TALK, reply: None });
    cultures(reader, id)
        .flat_map(|(_, culture)| culture.passions.iter().rev().cloned())
        .chain(hobbies)
}

pub fn news<'a>(reader: Reader<'a>, id: EntityId, topic: &str) -> Option<&'a News> {
    let key = fold(topic);
    memory::of(reader, id).news.iter().find(|news| is_about(&news.topic, &key))
}

/// All that an entity has something to say about, in alphabetical order.
pub fn topics(reader: Reader, id: EntityId) -> Vec<Text> {
    let learnt = memory::of(reader, id).news.iter().map(|news| news.topic.clone());
    let mut topics: Vec<_> = lore(reader, id)
        .map(|lore| lore.topic.clone())
        .chain(passions(reader, id).map(|passion| passion.topic))
        .chain(learnt)
        .collect();
    topics.order_by_key(|topic| fold(topic));
    topics.dedup_by_key(|topic| fold(topic));
    topics
}

/// What an entity would tell `asker` about a topic, line by line. With no asker, it is what it
/// knows, whomever it would tell.
pub fn knowledge(
    reader: Reader,
    id: EntityId,
    topic: &str,
    asker: Option<EntityId>,
) -> Eval<Option<Vec<Text>>> {
    let (key, news) = (fold(topic), news(reader, id, topic));
    // What it has found out for itself is later than what it has always known.
    let is_outdated = news.is_some_and(|news| news.source.is_none());
    for lore in lore(reader, id).filter(|lore| !is_outdated && is_about(&lore.topic, &key)) {
        if asker.map_or(Ok(true), |asker| passes(reader, &lore.when, Some(id), asker))? {
            let line = |text| {
                Ok(reader
                    .describe()
                    .plain(&about(reader, text, Some(id), asker)?.unwrap_or_default())
                    .into())
            };
            return lore.lines.iter().map(line).collect::<Eval<_>>().map(Some);
        }
    }
    Ok(news.map(|news| vec![news.text.clone()]))
}

pub fn has_told(reader: Reader, id: EntityId, other: EntityId, topic: &str) -> bool {
    memory::dossier(reader, id.into(), Subject::Entity(other))
        .is_some_and(|dossier| dossier.told.contains(&*fold(topic)))
}

/// What an entity has learnt and `other` has neither told it nor been told by it.
pub(crate) fn news_for(
    reader: Reader<'_>,
    id: EntityId,
    other: EntityId,
) -> impl Iterator<Item = Text> {
    let is_fresh =
        move |news: &&News| news.source != Some(other) && !has_told(reader, id, other, &news.topic);
    memory::of(reader, id).news.iter().filter(is_fresh).map(|news| news.topic.clone())
}

/// Keeps something new. Hearing the same again keeps the first source. News keeps the date on which
/// it was found out, so that a stale version never drives out a fresh one.
pub fn learn(stage: &mut Stage, id: EntityId, topic: Text, text: Text, source: Option<EntityId>) {
    let reader = stage.reader();
    let (key, room) = (fold(&topic), reader.stat(reader.entity(id), Stat::Memory) as usize);
    let retold = source.and_then(|source| news(reader, source, &topic));
    let dated = retold.filter(|news| news.text == text).map(|news| news.when);
    let is_known = news(reader, id, &topic)
        .is_some_and(|own| own.text == text || dated.is_some_and(|when| when <= own.when));
    if is_known || (source.is_some() && lore(reader, id).any(|lore| is_about(&lore.topic, &key))) {
        return;
    }
    let (when, memory) = (dated.unwrap_or(stage.state.now()), memory::of_mut(stage, id));
    memory.news.retain(|news| !is_about(&news.topic, &key));
    memory.news.push(News { topic: topic.clone(), text, source, when });
    let dropped = memory.news.drain(..memory.news.len().saturating_sub(room));
    // What has changed is worth telling again, and what is dropped no longer counts as told.
    for key in dropped.map(|news| fold(&news.topic)).chain([key]) {
        memory.dossiers.values_mut().for_each(|dossier| _ = dossier.told.remove(&*key));
    }
    stage.signal(id, Trigger::Learn, [topic.clone().into(), source.into()]);
    stage.emit(id, Happening::Learnt { topic, source });
}

fn speak(
    stage: &mut Stage,
    from: EntityId,
    to: EntityId,
    text: Text,
    purport: Option<Purport>,
) -> Eval<()> {
    let kind = SoundKind::Speech { to: Some(to), value: Value::None, purport };
    stage.make_sound(Sound {
        from: Some(from),
        at: stage.state.entities[from].position,
        text,
        kind,
    })
}

pub fn ask(stage: &mut Stage, asker: EntityId, whom: EntityId, topic: Text) -> Eval<()> {
    if memory::knows_dead(stage.reader(), asker, whom) {
        return Ok(());
    }
    let text = if topic.ends_with('?') {
        topic.clone()
    } else {
        format!("Tell me about {}.", topic.replace('_', " ")).into()
    };
    speak(stage, asker, whom, text, Some(Purport::Question(topic)))
}

/// Tells `other` what it knows of a topic, if it would. Says whether it did.
pub(crate) fn pass_on(stage: &mut Stage, id: EntityId, other: EntityId, topic: Text) -> Eval<bool> {
    if memory::knows_dead(stage.reader(), id, other) {
        return Ok(false);
    }
    let Some(lines) = knowledge(stage.reader(), id, &topic, Some(other))? else { return Ok(false) };
    let again = if has_told(stage.reader(), id, other, &topic) { "As I said: " } else { "" };
    let (whole, room) = (
        Text::from(lines.join(" ")),
        memory::capacity(stage.reader(), id.into(), Subject::Entity(other)),
    );
    if let Some(dossier) = memory::open(stage, id.into(), Subject::Entity(other)) {
        if again.is_empty() && dossier.told.len() >= room {
            dossier.told.pop_first();
        }
        dossier.told.insert(fold(&topic).into());
    }
    let storyteller = stage
        .program
        .library_goal("tell_story")
        .filter(|_| lines.len() > 1 && stage.reader().kind(id).is_creature());
    let first = if storyteller.is_some() { &lines[0] } else { &whole };
    speak(
        stage,
        id,
        other,
        format!("{again}{first}").into(),
        Some(Purport::News { topic, text: whole.clone() }),
    )?;
    if let Some(goal) = storyteller {
        // Even the same story starts afresh.
        stage.drop_stacks(id, |stack| stack.root == Callee::Goal(goal));
        let args = [list(lines)?, other.into()].into_iter().collect();
        stage.pursue(
            id,
            Callee::Goal(goal),
            args,
            STORY_PRIORITY,
            Reason::Pursued(Pursuer::Story),
        )?;
    }
    Ok(true)
}

/// What a listener does with speech that was meant for it and has a point.
pub(crate) fn take_in(
    stage: &mut Stage,
    listener: EntityId,
    speaker: EntityId,
    purport: &Purport,
) -> Eval<()> {
    match purport {
        Purport::News { topic, text } => {
            learn(stage, listener, topic.clone(), text.clone(), Some(speaker));
        }
        Purport::Question(topic) => {
            stage.signal(listener, Trigger::Asked, [speaker.into(), topic.clone().into()]);
            // The user speaks for a player.
            if stage.entity(listener).role != Role::Player {
                answer(stage, listener, speaker, topic)?;
            }
        }
    }
    Ok(())
}

fn answer(stage: &mut Stage, id: EntityId, asker: EntityId, topic: &Text) -> Eval<()> {
    let key = fold(topic);
    let passion = passions(stage.reader(), id).find(|passion| is_about(&passion.topic, &key));
    if let Some(passion) = &passion {
        let dossier = memory::open(stage, id.into(), Subject::Entity(asker));
        if dossier.is_some_and(|dossier| dossier.stirred.insert(key.into())) {
            let why = format!("brought up {}", passion.topic).into();
            opinion::change(
                stage,
                Feeling::Like,
                id.into(),
                Subject::Entity(asker),
                passion.amount,
                &why,
            );
        }
    }
    if pass_on(stage, id, asker, topic.clone())? {
        return Ok(());
    }
    let reply = match passion {
        _ if knowledge(stage.reader(), id, topic, None)?.is_some() => {
            "I would rather not say.".into()
        }
        Some(Passion { reply: Some(reply), .. }) => reply,
        Some(Passion { amount, .. }) if amount >= 0.0 => {
            "Now there is something worth talking about!".into()
        }
        Some(_) => "Do not speak of that to me.".into(),
        None => "I know nothing about that.".into(),
    };
    speak(stage, id, asker, reply, None)
}
