//! The goal stacks: why each scores what it does, and how far it has got.

use glassmind::EntityId;
use glassmind_studio::views::{
    self, CooldownView, Level, LevelView, Progress, ScoreView, StackView, Status, StepView,
    TermView,
};
use yew::prelude::*;

use crate::model::Action;
use crate::ui::Store;
use crate::ui::widgets::{empty, icon};

const MOST_STACKS: usize = 30;

pub fn view(store: &Store, actor: EntityId) -> Html {
    let model = store.model();
    let stacks = views::stacks(model.reader(), actor, model.trace.as_ref());
    let cooldowns = views::cooldowns(model.reader(), actor);
    if stacks.is_empty() && cooldowns.is_empty() {
        return empty(match model.world().get(actor) {
            Some(body) if !body.is_creature() => {
                "A thing has no goals. It can still act through `on` and `every`."
            }
            Some(body) if body.is_player() && body.is_alive() => {
                "No goals. Click the map, or use the arrow keys, to give it one."
            }
            _ => "No goals just now.",
        });
    }
    html! {
        <>
            <ol class="stacks">
                { for stacks.iter().take(MOST_STACKS).map(|view| stack(store, view)) }
            </ol>
            if !cooldowns.is_empty() {
                <section class="reasons cooldowns" aria-label="Cooldowns">
                    <h3>{ "Cooldowns" }</h3>
                    { for cooldowns.iter().map(|view| cooldown(store, view)) }
                </section>
            }
        </>
    }
}

fn cooldown(store: &Store, cooldown: &CooldownView) -> Html {
    html! {
        <p>
            <button class="link code" title="Show this line" onclick={store.on(Action::Reveal(cooldown.span))}>
                { &cooldown.goal }
            </button>
            <progress value={cooldown.share.to_string()} aria-hidden="true" />
            { format!("ready in {}", cooldown.left) }
        </p>
    }
}

fn stack(store: &Store, stack: &StackView) -> Html {
    let (class, symbol, status) = match &stack.status {
        Status::Running => ("running", "play", "running".into()),
        Status::Interrupted => ("interrupted", "pause", "interrupted".into()),
        Status::Asleep(left) => ("asleep", "moon", format!("asleep for {left}")),
        Status::Cooling(left) => ("asleep", "clock", format!("ready in {left}")),
        Status::Waiting => ("waiting", "circle", "waiting".into()),
        Status::Ended => ("waiting", "check", "ended".into()),
    };
    let has_begun = !matches!(stack.status, Status::Waiting | Status::Cooling(_) | Status::Ended)
        || stack.levels.first().is_some_and(|level| level.state.is_some());
    html! {
        <li key={stack.id} class={classes!("stack", class)}>
            <header>
                { icon(symbol) }
                <h3>{ &stack.title }</h3>
                <span class="status">{ status }</span>
                if let Some(score) = &stack.score {
                    <strong class="total" title="Its score">{ &score.total }</strong>
                }
            </header>
            if let Some(view) = &stack.score { { score(store, view, stack.is_order) } }
            if has_begun {
                <ol class="levels">{ for stack.levels.iter().map(|view| level(store, view)) }</ol>
            }
            if !stack.companions.is_empty() {
                <h4>{ "Meanwhile" }</h4>
                <ol class="companions">
                    { for stack.companions.iter().take(MOST_STACKS).map(|view| self::stack(store, view)) }
                </ol>
            }
        </li>
    }
}

fn score(store: &Store, score: &ScoreView, is_order: bool) -> Html {
    let term = |term: &TermView| {
        html! {
            <li class={classes!((!term.is_given).then_some("withheld"))}>
                <span class="amount">{ &term.amount }</span>
                <button class="link" title="Show this line"
                    onclick={store.on(Action::Reveal(term.span))}>
                    { if term.is_given { "boost" } else { "not given" } }
                    if let Some(condition) = &term.condition {
                        { if term.is_given { ": " } else { ": needs " } }<code>{ condition }</code>
                    }
                </button>
            </li>
        }
    };
    html! {
        <ul class="terms">
            <li>
                <span class="amount">{ &score.priority }</span>
                { if is_order { "your order" } else { "priority" } }
            </li>
            { for score.terms.iter().map(term) }
        </ul>
    }
}

fn level(store: &Store, level: &LevelView) -> Html {
    let (name, meaning) = match level.level {
        Level::High => ("high", "The task"),
        Level::Medium => ("medium", "A step of the level above, which waits for it"),
        Level::Low => ("low", "An action: what the body does"),
    };
    let variable =
        |(name, value): &(String, String)| html! { <li><span>{ name }</span>{ value }</li> };
    html! {
        <li class="level">
            <span class={classes!("tier", name)} title={meaning}>{ name }</span>
            <div>
                <p>
                    if let Some(span) = level.span {
                        <button class="link code" title="Show this goal"
                            onclick={store.on(Action::Reveal(span))}>
                            { &level.title }
                        </button>
                    } else {
                        <code>{ &level.title }</code>
                    }
                    if let Some(state) = &level.state {
                        <span class="state" title="Its state">{ state }</span>
                    }
                    if let Some(timer) = &level.timer {
                        <span class="timer">{ icon("clock") }{ timer }</span>
                    }
                </p>
                if !level.steps.is_empty() {
                    <ol class="steps">{ for level.steps.iter().map(|view| step(store, view)) }</ol>
                }
                if !level.variables.is_empty() {
                    <ul class="facts">{ for level.variables.iter().map(variable) }</ul>
                }
            </div>
        </li>
    }
}

fn step(store: &Store, step: &StepView) -> Html {
    let (class, symbol, title) = match step.progress {
        Progress::Done => ("done", "check", "Done"),
        Progress::Running => ("now", "play", "Running"),
        Progress::ToCome => ("to-come", "circle", "Still to come"),
    };
    html! {
        <li {class} {title}>
            { icon(symbol) }
            <button class="link code" onclick={store.on(Action::Reveal(step.span))}>
                { &step.text }
            </button>
        </li>
    }
}
