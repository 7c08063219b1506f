//! What the player can do, as buttons with keys.

use glassmind::eval::Scope;
use glassmind::{EntityId, Input, Order};
use glassmind_studio::views;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::widgets::{icon, menu, portrait};
use super::{Store, use_store};
use crate::keys::Shortcut;
use crate::model::{Action, Model, Tool};

pub const SAY_FIELD: &str = "say";

pub struct Verb {
    pub tool: Tool,
    pub shortcut: Shortcut,
    name: String,
    icon: &'static str,
    is_offered: bool,
}

/// The built-in verbs, then the scenario's commands.
pub fn verbs(model: &Model) -> Vec<Verb> {
    let (reader, Some(player)) = (model.reader(), model.steerable_player()) else {
        return Vec::new();
    };
    let is_carrying = !reader.entity(player).carried.is_empty();
    let built_in = [
        (Tool::Take, Shortcut::Take, "Take", "hand", true),
        (Tool::PutDown, Shortcut::PutDown, "Put down", "download", is_carrying),
        (Tool::Give, Shortcut::Give, "Give", "give", is_carrying),
        (Tool::Attack, Shortcut::Attack, "Attack", "sword", true),
    ];
    let built_in = built_in.map(|(tool, shortcut, name, icon, is_offered)| Verb {
        tool,
        shortcut,
        name: name.into(),
        icon,
        is_offered,
    });
    let commands = (1..).zip(reader.program.commands.iter()).map(|(number, command)| Verb {
        tool: Tool::Command(command.name.to_string(), command.params.len()),
        shortcut: Shortcut::Command(number),
        name: command.name.replace('_', " "),
        icon: "bolt",
        is_offered: command
            .when
            .as_ref()
            .is_none_or(|when| reader.holds(when, &Scope::of(player)).unwrap_or(false)),
    });
    built_in.into_iter().chain(commands).collect()
}

/// What the player can bring up with the selected NPC, or else with the closest.
fn topics(store: &Store, player: EntityId) -> Html {
    let model = store.model();
    let reader = model.reader();
    let has_topics = |&id: &EntityId| {
        id != player
            && reader.entity(id).is_alive()
            && !views::topics(reader, player, id).is_empty()
    };
    let Some(npc) = model
        .selected
        .filter(|&id| reader.kind(id).has_hearing)
        .filter(has_topics)
        .or(model.listener().filter(has_topics))
    else {
        // It keeps its place, so that the bar, and with it the world, does not change size.
        let cultures = reader.program.kinds.iter().map(|kind| &kind.culture);
        let mut cultures =
            cultures.chain(reader.program.factions.iter().map(|faction| &faction.culture));
        return html! {
            if cultures.any(|culture| !culture.lore.is_empty()) {
                <select disabled=true aria-label="Ask about…"><option selected=true>{ "Ask about…" }</option></select>
            }
        };
    };
    let topics = views::topics(reader, player, npc);
    let names: Vec<_> = topics
        .iter()
        .map(|(topic, is_told)| {
            format!("{}{}", topic.replace('_', " "), if *is_told { " ✓" } else { "" })
        })
        .collect();
    let ask = store.with(move |index: usize| {
        let topic = topics.get(index).map(|(topic, _)| topic.to_string()).unwrap_or_default();
        Action::Input(Input::Order(player, Order::Ask(npc, topic)))
    });
    menu(&format!("Ask {} about…", reader.entity(npc).name), names.into_iter(), None, &ask)
}

#[component]
pub fn PlayerBar() -> Html {
    let (store, field) = (use_store(), use_node_ref());
    let model = store.model();
    let (reader, Some(player)) = (model.reader(), model.steerable_player()) else {
        return html! {};
    };
    let button = |verb: Verb| {
        let is_armed = model.tool.as_ref().is_some_and(|(armed, _)| *armed == verb.tool);
        let key = verb.shortcut.keys(model.layout);
        html! {
            <button class="verb" disabled={!verb.is_offered} aria-pressed={is_armed.to_string()}
                aria-label={verb.name.clone()} aria-keyshortcuts={key.clone()}
                onclick={store.on(Action::Use(verb.tool))}>
                { icon(verb.icon) }<span>{ verb.name }</span>
                if !key.is_empty() { <kbd>{ key }</kbd> }
            </button>
        }
    };
    let onsubmit = store.with({
        let field = field.clone();
        move |event: SubmitEvent| {
            event.prevent_default();
            let text = field
                .cast::<HtmlInputElement>()
                .map(|field| (field.value(), field.set_value(""), field.blur()).0);
            Action::Say(
                text.filter(|text| !text.trim().is_empty()).unwrap_or_else(|| "Hello!".into()),
            )
        }
    });
    let to = model.listener().map(|id| format!(" to {}", reader.entity(id).name));
    let placeholder =
        format!("Say{}… ({})", to.unwrap_or_default(), Shortcut::Speak.keys(model.layout));
    html! {
        <section class="player-bar" aria-label="Player">
            <span class="who">
                { portrait(reader, player) }{ &*reader.entity(player).name }
            </span>
            { for verbs(&model).into_iter().map(button) }
            { topics(&store, player) }
            <form {onsubmit}>
                <input id={SAY_FIELD} ref={field} {placeholder} aria-label="Say" autocomplete="off"
                    maxlength="500" />
                <button class="icon-button" aria-label="Speak" title="Speak">
                    { icon("speech") }
                </button>
            </form>
        </section>
    }
}
