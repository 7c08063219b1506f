//! The cone, the ears and the feelers, and what each makes of the world.

use glassmind::EntityId;
use glassmind::unstable::base::words::number;
use glassmind::unstable::eval::Verdict;
use glassmind::unstable::program::Stat;
use glassmind::unstable::views::{self, SightView};
use yew::prelude::*;

use crate::ui::Store;
use crate::ui::widgets::{empty, entity_link, icon};

const MOST_ROWS: usize = 30;

pub fn view(store: &Store, id: EntityId) -> Html {
    let model = store.model();
    let reader = model.reader();
    let (entity, kind) = (reader.entity(id), reader.kind(id));
    if !entity.is_alive() || !(kind.has_sight || kind.has_hearing) {
        return empty("It senses nothing.");
    }
    let stat = |stat| number(reader.stat(entity, stat));
    let sight = if kind.has_sight { views::sight(reader, id, MOST_ROWS) } else { Vec::new() };
    let nearest = sight.first().filter(|first| first.verdict == Verdict::Seen);
    let row = |view: &SightView| {
        let (class, symbol, check) = match view.verdict {
            Verdict::Seen => ("verdict yes", "eye", "seen"),
            Verdict::OutOfRange { .. } => ("verdict", "close", "range"),
            Verdict::OutsideCone | Verdict::OutsideHeight => ("verdict", "close", "cone"),
            Verdict::Hidden { .. } => ("verdict", "close", "wall"),
        };
        html! {
            <tr>
                <td>{ entity_link(store, reader, view.who) }</td>
                <td class="number">{ format!("{:.1}", view.distance) }</td>
                <td><span {class}>{ icon(symbol) }{ check }</span></td>
                <td class="why">{ &view.why }</td>
            </tr>
        }
    };
    let feelers = views::feelers(reader, id).enumerate().map(|(index, (_, content))| {
        html! {
            <>
                <dt>{ format!("Feeler {index}") }</dt>
                <dd><span class={classes!("content", content.name())}>{ content.name() }</span></dd>
            </>
        }
    });
    html! {
        <>
            <dl class="figures">
                if kind.has_sight {
                    <dt>{ "Vision" }</dt>
                    <dd>
                        { format!("{}° wide, {}° high, {} cells", stat(Stat::VisionWidth),
                            stat(Stat::VisionHeight), stat(Stat::VisionRange)) }
                    </dd>
                    <dt>{ "Nearest" }</dt>
                    <dd>
                        { nearest.map_or("nothing in sight".into(),
                            |seen| format!("{}, {:.1} cells away", seen.name, seen.distance)) }
                    </dd>
                }
                if kind.has_hearing {
                    <dt>{ "Hearing" }</dt>
                    <dd>{ format!("{} cells, round walls", stat(Stat::Hearing)) }</dd>
                }
                { for feelers }
            </dl>
            if !sight.is_empty() {
                <table>
                    <thead>
                        <tr>
                            <th>{ "Who" }</th>
                            <th class="number">{ "Cells" }</th>
                            <th>{ "Sight" }</th>
                            <th>{ "Why" }</th>
                        </tr>
                    </thead>
                    <tbody>{ for sight.iter().map(row) }</tbody>
                </table>
            }
        </>
    }
}
