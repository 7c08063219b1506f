//! The functions, each handed to the rule that it asks about.

use super::call::Call;
use super::{numbers, powers, society, space};
use crate::eval::{Eval, Reader, Scope, fault, list, listed};
use crate::social::{factions, precedents, talk};
use crate::world::{Cause, Entity, Feeling, Side, Sighting, Viewers, goal_for};
use crate::{actions, memory, search, senses, wayfinding};
use glassmind_lang::base::{EntityId, Sorting, time};
use glassmind_lang::map::Cell;
use glassmind_lang::program::builtins::Function;
use glassmind_lang::program::{Callee, Clock, Value};
use smallvec::SmallVec;

/// What `since_seen` gives for someone never sensed. It compares as "long ago".
const NEVER: f64 = 1e9;

#[inline(always)]
pub fn read(call: Call, scope: &Scope, function: Function) -> Eval<Value> {
    use Function::*;
    let Call { reader, args, .. } = call;
    let since = |then| time::seconds(reader.state.age(then));
    Ok(match function {
        Sees => call.body()?.in_sight.iter().any(|seen| is_wanted(reader, seen, &args[0])).into(),
        SeenBy => is_seen_by(reader, call.me()?, &args[0]).into(),
        Nearest => reader.nearest(call.body()?, &args[0]).map(|found| found.id).into(),
        Seen => closest_first(call, |_, _| true)?,
        Near => {
            let cells = call.number(1)?;
            closest_first(call, |who, distance| distance <= cells && reader.entity(who).is_alive())?
        }
        LastSeen => {
            memory::last_sensed(reader, call.me()?, call.entity(0)?).map(|track| track.at).into()
        }
        SinceSeen => memory::last_sensed(reader, call.me()?, call.entity(0)?)
            .map_or(NEVER, |track| since(track.when))
            .into(),
        Whereabouts => memory::whereabouts(reader, call.me()?, &args[0])?.into(),
        IsMissing => senses::is_missing(reader, call.me()?, call.entity(0)?)?.into(),
        KnowsDead => memory::knows_dead(reader, call.me()?, call.entity(0)?).into(),
        Claimed => list(actions::claimed(reader, call.me()?))?,
        WithinEarshot => {
            let is_mute = call.entity(0).is_ok_and(|speaker| !reader.entity(speaker).is_alive());
            (!is_mute && senses::within_earshot(reader, call.me()?, call.point(0)?)).into()
        }
        WithinReach => reader.within_reach(call.me()?, call.entity(0)?).into(),
        IsWithin => wayfinding::is_within(reader, call.me()?, &args[0], call.number(1)?)?.into(),
        Feeler => feeler(call)?,
        Feelers => list(reader.kind(call.me()?).feelers.iter().copied())?,
        Content => reader.content(Cell::of(call.point(0)?), call.me().ok())?.into(),
        ClearLine => {
            let (from, to) = (call.point(0)?, call.point(1)?);
            let area = glassmind_lang::map::Area::between(Cell::of(from), Cell::of(to));
            senses::Sightlines::within(reader, area).obstacle(from, to, None).is_none().into()
        }
        Light => senses::light_at(reader, call.point(0)?)?.into(),
        WouldSee => {
            let at = call.point(0)?;
            senses::Outlook::toward(reader, call.body()?, at)?
                .is_some_and(|it| it.would_see(at))
                .into()
        }
        Awareness => senses::awareness(call.body()?, call.entity(0)?).into(),
        LikelySpot => search::likely_spot(reader, call.me()?, call.entity(0)?)?.into(),
        PathTo => actions::path_to(reader, call.me()?, &args[0])?.map(list).transpose()?.into(),
        Cover => actions::cover(reader, call.me()?, call.point(0)?, call.number(1)?)?.into(),
        Vantage => wayfinding::vantage(reader, call.me()?, &args[0], call.number(1)?)?,
        NearestReachable => {
            wayfinding::nearest_reachable(reader, call.me()?, call.list(0)?, call.number(1)?)?
                .into()
        }
        WayOut => wayfinding::way_out(reader, call.me()?, call.point(0)?)?.into(),
        PassageEnd => wayfinding::passage_end(reader, call.me()?)?.into(),

        Carries => call.body()?.carried.iter().any(|&item| reader.matches(item, &args[0])).into(),
        Inventory => list(
            call.body()?
                .carried
                .iter()
                .copied()
                .filter(|&item| args.first().is_none_or(|kind| reader.is_a(item, kind))),
        )?,
        All => all(reader, &args[0])?,

        Doing => call.body()?.mind.under_way().any(|stack| stack.holds(&args[0])).into(),
        Pursuing => call.body()?.mind.live().any(|stack| stack.holds(&args[0])).into(),
        Ready => is_ready(call)?.into(),
        Goals => list(call.body()?.mind.pursued().map(|stack| stack.root))?,
        PriorityOf => call
            .body()?
            .mind
            .pursued()
            .find(|stack| Value::Goal(stack.root) == args[0])
            .map(|stack| stack.priority)
            .into(),
        Urgency => call.body()?.mind.running().map_or(0.0, |stack| stack.base_priority()).into(),
        StateTime => match reader.frame(scope) {
            Some(frame) => if frame.started { since(frame.entered as i64) } else { 0.0 }.into(),
            None => return fault(Cause::StateTimeOutsideGoal),
        },

        Recall => memory::recall(reader, call.holder()?, call.subject(0)?, call.text(1)).into(),
        Knows => memory::knows(reader, call.holder()?, call.subject(0)?).into(),
        Facts => memory::dossier(reader, call.holder()?, call.subject(0)?)
            .map_or(0, |dossier| dossier.facts.len())
            .into(),

        Like => call.opinion(Feeling::Like)?,
        Trust => call.opinion(Feeling::Trust)?,
        IsEnemy => {
            (factions::side(reader, call.me()?, call.entity(0)?) == Some(Side::Enemy)).into()
        }
        IsAlly => (factions::side(reader, call.me()?, call.entity(0)?) == Some(Side::Ally)).into(),
        KnowsStolen => precedents::knows_stolen(reader, call.me()?, call.entity(0)?).into(),
        Enemies => list(factions::marked(reader, call.me()?, Side::Enemy))?,
        Allies => list(factions::marked(reader, call.me()?, Side::Ally))?,
        Reputation => call.reputation()?.into(),

        Factions => list(call.body()?.factions.iter().copied())?,
        Members => listed(reader.caches.census.list_of_members(call.faction(0)?))?,
        Size => factions::size(reader, call.faction(0)?).into(),
        KnowsOf => factions::knows_of(reader, call.me()?, call.faction(0)?).into(),

        Knowledge => society::knowledge(call)?,
        Topics => list(talk::topics(reader, call.me()?))?,
        SourceOf => {
            talk::news(reader, call.me()?, call.text(0)).and_then(|news| news.source).into()
        }
        HasTold => talk::has_told(reader, call.me()?, call.entity(0)?, call.text(1)).into(),
        NewsFor => list(talk::news_for(reader, call.me()?, call.entity(0)?))?,
        Castings => society::castings(call)?,

        Effects => list(reader.sheet().effects(call.body()?).map(|(effect, _)| effect))?,
        Active => reader.sheet().is_active(call.body()?, call.effect(0)?, None).into(),
        Uses => {
            (call.body()?.powers.uses.get(&call.effect(0)?).copied().unwrap_or(0) as f64).into()
        }
        Tickets => powers::tickets(call)?,
        Usable => powers::usable(call)?,
        ApLeft => crate::effects::points_left(reader, call.me()?).into(),
        NextStop => powers::next_stop(call)?,
        Quarry => powers::quarry(call)?,
        Threat => crate::tactics::threat(reader, call.me()?).into(),
        IsNeutral => {
            crate::effects::pressure::side_of(reader, call.me()?, call.entity(0)?).is_none().into()
        }

        Time => time::seconds(reader.state.clock).into(),
        Hour => Clock::read(reader.program.clock, reader.state.clock).1.into(),
        Day => Clock::read(reader.program.clock, reader.state.clock).0.into(),
        Won => reader.state.ending.as_ref().is_some_and(|ending| ending.won).into(),
        Lost => reader.state.ending.as_ref().is_some_and(|ending| !ending.won).into(),

        Distance => space::distance(call)?.into(),
        WalkingDistance => space::walking_distance(call)?.into(),
        Bearing => space::bearing(call)?.into(),
        HeadingTo => space::heading_to(call)?.into(),
        Offset => call.point(0)?.offset(call.number(1)?, call.number(2)?).into(),
        Centre => space::centre(call)?.into(),
        MeanHeading => space::mean_heading(call)?.into(),
        RoomOf => space::room_of(call)?.into(),
        OpenCells => space::open_cells(call)?,
        RandomSpot => space::random_spot(call)?.into(),

        Count if matches!(args[0], Value::Text(_)) => call.text(0).chars().count().into(),
        Count => call.list(0)?.len().into(),
        Sum => numbers::sum(call)?.into(),
        Mean => numbers::mean(call)?.into(),
        IsKind => matches!(args[0], Value::Kind(_)).into(),
        IsRoom => matches!(args[0], Value::Room(_)).into(),
        About => numbers::about(call)?.into(),
        Min => call.number(0)?.min(call.number(1)?).into(),
        Max => call.number(0)?.max(call.number(1)?).into(),
        Abs => call.number(0)?.abs().into(),
        Clamp => call.number(0)?.max(call.number(1)?).min(call.number(2)?).into(),
        Floor => call.number(0)?.floor().into(),
        Ceil => (call.number(0)?.ceil() + 0.0).into(),
        Round => call.number(0)?.round().into(),
        Sqrt => numbers::sqrt(call.number(0)?)?.into(),
        Pow => numbers::pow(call.number(0)?, call.number(1)?)?.into(),
        Exp => libm::exp(call.number(0)?).into(),
        Ln => numbers::ln(call.number(0)?)?.into(),
        Sin => numbers::sine_and_cosine(call.number(0)?).0.into(),
        Cos => numbers::sine_and_cosine(call.number(0)?).1.into(),
        Curve => numbers::curve(call)?.into(),
        Random => call.dice().between(call.number(0)?, call.number(1)?).into(),
        Chance => (call.dice().unit() < call.number(0)?).into(),
        Pick => call.dice().pick(call.list(0)?).cloned().into(),
    })
}

/// Whether what was seen at the last sensing matches `wanted`, and has not left the map since.
#[inline]
fn is_wanted(reader: Reader, seen: &Sighting, wanted: &Value) -> bool {
    reader.matches(seen.who, wanted) && reader.entity(seen.who).is_on_map()
}

fn is_seen_by(reader: Reader, me: EntityId, viewers: &Value) -> bool {
    let entities = &reader.state.entities;
    let known = reader.caches.viewers.get_or_init(|| Viewers::of(entities));
    // One that has died since sees no more.
    let mut sure =
        known.at(entities.place(me)).map(|id| &entities[id]).filter(|it| it.is_present());
    let sees = |it: &Entity| reader.matches(it.id, viewers) && it.sighting(me).is_some();
    entities[me].is_on_map() && sure.any(sees)
}

fn closest_first(call: Call, keep: impl Fn(EntityId, f64) -> bool) -> Eval<Value> {
    let viewer = call.body()?;
    call.reader.spend(viewer.in_sight.len() / 8)?;
    let mut found = SmallVec::<[(f64, EntityId); 16]>::new();
    for seen in &viewer.in_sight {
        let distance = viewer.position.distance(seen.at);
        if keep(seen.who, distance) && is_wanted(call.reader, seen, &call.args[0]) {
            found.push((distance, seen.who));
        }
    }
    found.order_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    list(found.iter().map(|&(_, who)| who))
}

fn all(reader: Reader, class: &Value) -> Eval<Value> {
    if let Value::Kind(kind) = *class {
        return listed(reader.caches.census.list_of_kind(kind));
    }
    reader.spend(reader.state.entities.all().len() / 16)?;
    list(reader.state.entities.present().map(|it| it.id).filter(|&id| reader.is_a(id, class)))
}

fn is_ready(call: Call) -> Eval<bool> {
    let (reader, me) = (call.reader, call.me()?);
    let callee = match call.args[0] {
        Value::Goal(callee) => callee,
        Value::State(goal, _) => Callee::Goal(goal),
        _ => return Ok(true),
    };
    let cooling = |goal| reader.entity(me).mind.cooling(goal, reader.state.clock);
    Ok(goal_for(reader.kind(me), callee, &[]).and_then(cooling).is_none())
}

fn feeler(call: Call) -> Eval<Value> {
    let (me, index) = (call.me()?, call.number(0)?);
    let (owner, feelers) = (call.reader.entity(me), &call.reader.kind(me).feelers);
    match feelers.get(index as usize).filter(|_| index >= 0.0) {
        Some(&feeler) => {
            Ok(call.reader.content(Cell::of(senses::feeler_tip(owner, feeler)), Some(me))?.into())
        }
        None => fault(Cause::NoFeeler { owner: owner.name.clone(), index }),
    }
}
