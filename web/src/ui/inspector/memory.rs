//! The memory table.

use glassmind::EntityId;
use glassmind::unstable::base::time;
use glassmind::unstable::views::{self, MemoryRow, Sort};
use glassmind::unstable::world::Holder;
use yew::prelude::*;

use crate::ui::Store;
use crate::ui::widgets::empty;

const MOST_ROWS: usize = 100;

pub fn view(store: &Store, id: EntityId) -> Html {
    let rows = views::memory_rows(store.model().reader(), Holder::Entity(id));
    if rows.is_empty() {
        return empty("It has sensed nobody yet, and keeps no facts.");
    }
    let row = |row: &MemoryRow| {
        let is_fact = matches!(row.sort, Sort::Fact { .. });
        let age = row.age.map(|age| if age == 0 { "now".into() } else { time::duration(age) });
        html! {
            <tr>
                <td>{ &row.about }</td>
                <td class={classes!((!is_fact).then_some("why"))}>{ &row.key }</td>
                <td><code>{ &row.value }</code></td>
                <td class="number">{ age }</td>
            </tr>
        }
    };
    html! {
        <table>
            <thead>
                <tr>
                    <th>{ "About" }</th>
                    <th>{ "Key" }</th>
                    <th>{ "Value" }</th>
                    <th class="number">{ "Age" }</th>
                </tr>
            </thead>
            <tbody>{ for rows.iter().take(MOST_ROWS).map(row) }</tbody>
        </table>
    }
}
