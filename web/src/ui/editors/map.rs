//! The Map view's tools, and its list of what the scenario has.

use std::rc::Rc;

use glassmind::Terrain;
use glassmind_ide::edit::{Declaration, Dial, MenuTarget, Section};
use glassmind_import::link;
use glassmind_lang::program::Root;
use yew::prelude::*;

use super::dial::Number;
use super::form::FormPanel;
use super::parts::{Sender, tool, unapplied};
use crate::model::{Change, Editor, EditorAnswer, Opened, Pencil};
use crate::ui::use_guest;
use crate::ui::widgets::icon;

const PENCILS: [(Pencil, &str, &str); 6] = [
    (Pencil::Select, "pointer", "Select"),
    (Pencil::Room, "fit", "Room"),
    (Pencil::Route, "route", "Route"),
    (Pencil::Brush, "rename", "Brush"),
    (Pencil::Rectangle, "rectangle", "Rectangle"),
    (Pencil::Fill, "bucket", "Fill"),
];

const TERRAINS: [(Terrain, &str, &str); 5] = [
    (Terrain::Wall, "Wall", "Blocks walking, sight and sound"),
    (Terrain::Floor, "Floor", "Open ground"),
    (Terrain::Block, "Block", "Blocks walking, but not sight"),
    (Terrain::Bush, "Bush", "Blocks sight, but not walking"),
    (Terrain::Water, "Water", "Halves walking speed"),
];

/// A section lists no more than this, since a map may name thousands. All can be clicked on the map.
const MOST_LISTED: usize = 200;

#[derive(Properties, PartialEq)]
pub struct MapProps {
    pub opened: Rc<Opened>,
}

#[component]
pub fn MapPanels(MapProps { opened }: &MapProps) -> Html {
    let store = use_guest::<Editor>();
    let (editor, send) = (store.model(), Sender(store.dispatch.clone()));
    let chosen = editor.chosen.as_ref().and_then(|name| opened.declaration(name)).cloned();
    let tools = use_memo(
        (opened.clone(), editor.pencil.clone(), editor.terrain),
        |(opened, pencil, terrain)| tools(opened, pencil, *terrain, &send),
    );
    let level = use_memo(opened.clone(), |opened| {
        html! {
            if link::line(opened.scenario.project(), link::LEVEL).is_some() {
                <button class="button update-level" title="Take a newer version of the map, and keep your own lines"
                    onclick={send.on(Change::Pass(EditorAnswer::UpdateLevel))}>
                    { icon("reset") }{ "Update the level…" }
                </button>
            }
        }
    });
    let outline = use_memo((opened.clone(), chosen.clone()), |(opened, chosen)| {
        Section::ALL.iter().map(|&it| section(opened, it, chosen.as_ref(), &send)).collect::<Html>()
    });
    html! {
        <>
            <section class="editor-panel map-panel" aria-label="Map editor">
                { unapplied(&store) }
                { (*level).clone() }
                { (*tools).clone() }
                <div class="entities">{ (*outline).clone() }</div>
            </section>
            <FormPanel opened={opened.clone()} {chosen} {send} />
        </>
    }
}

fn tools(opened: &Opened, held: &Pencil, mixed: Terrain, send: &Sender) -> Html {
    let toggle = |is_on: bool, figure: Html, label: &str, help: Option<&'static str>, change| {
        html! {
            <button aria-pressed={is_on.to_string()} title={help} onclick={send.on(change)}>
                { figure }<span>{ label }</span>
            </button>
        }
    };
    let pencil = |(pencil, figure, label): (Pencil, &str, &str)| {
        toggle(pencil == *held, icon(figure), label, None, Change::Hold(pencil))
    };
    let terrain = |(terrain, label, help): (Terrain, &str, &'static str)| {
        let swatch = html! { <i style={format!("background: var(--{})", label.to_lowercase())} /> };
        toggle(terrain == mixed && held.paints(), swatch, label, Some(help), Change::Mix(terrain))
    };
    let placing = |kind: &str, is_player| Pencil::Place { kind: kind.into(), is_player };
    let kinds = opened.scenario.kinds();
    let own = kinds
        .iter()
        .filter(|it| it.0 != "creature" && !(it.0 == "door" && opened.scenario.has_doors()))
        .map(|(kind, root)| {
            let figure = match root {
                Root::Creature => "person",
                Root::Item => "gem",
                Root::Furniture => "box",
            };
            let label = match &**kind {
                "item" => "Item",
                "furniture" => "Furniture",
                own => own,
            };
            (placing(kind, false), figure, label)
        });
    let plain = [
        (placing("creature", false), "person", "Actor"),
        (placing("creature", true), "star", "Player"),
        (Pencil::Door, "door", "Door"),
        (Pencil::Torch, "fire", "Torch"),
    ];
    let side = |label: &'static str, dial: Dial| {
        html! {
            <Number {label} reading={opened.scenario.reading(&dial)} dial={dial.clone()}
                target={MenuTarget::Dial(dial)} send={send.clone()} />
        }
    };
    let group = |label: &'static str, class: &'static str, buttons: Html| {
        html! { <div class={classes!("palette", class)} role="group" aria-label={label}><h2>{ label }</h2>{ buttons }</div> }
    };
    html! {
        <div class="toolbox">
            { group("Tools", "", PENCILS.into_iter().map(pencil).collect()) }
            { group("Ground", "ground", TERRAINS.into_iter().map(terrain).collect()) }
            { group("Place", "kinds", plain.into_iter().chain(own).map(pencil).collect()) }
            <p class="size">
                <span>{ "Map size" }</span>{ side("Map width", Dial::MapWidth) }{ "×" }{ side("Map height", Dial::MapHeight) }
            </p>
            if opened.scenario.daylight(None).is_some() {
                <p class="size" title="The light where nothing glows, from 0 to 1. A room can have its own.">
                    <span>{ "Daylight" }</span>{ side("Daylight of the map", Dial::Daylight(None)) }
                </p>
            }
        </div>
    }
}

fn section(opened: &Opened, section: Section, chosen: Option<&Declaration>, send: &Sender) -> Html {
    let mut members = opened.declarations.iter().filter(|it| it.section == section).peekable();
    if section.is_drawn() && members.peek().is_none() {
        return Html::default();
    }
    let entry = |it: &Declaration| {
        html! {
            <button aria-pressed={(Some(it) == chosen).to_string()} onclick={send.on(Change::Choose(Some(it.name.clone())))}>
                <span class="name">{ &it.name }</span>
            </button>
        }
    };
    html! {
        <div role="group" aria-label={section.title()}>
            <header>
                <h2>{ section.title() }</h2>
                if !section.is_drawn() {
                    { tool("icon-button", "plus", &format!("New {}", section.noun()), send.ask(MenuTarget::New(section))) }
                }
            </header>
            { for members.by_ref().take(MOST_LISTED).map(entry) }
            if members.peek().is_some() { <p class="why">{ format!("and {} more", members.count()) }</p> }
        </div>
    }
}
