//! What a step offers to move, choose, type or read. Each is a line `@KIND Label: details`.

use std::ops::Range;

use glassmind_lang::map::{Cell, Terrain};
use glassmind_lang::syntax;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Control {
    pub line: u32,
    pub label: String,
    pub widget: Widget,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Widget {
    Slider {
        blank: String,
        low: f64,
        high: f64,
        step: f64,
    },
    /// Each option is a label and what it puts in the blank.
    Choice {
        blank: String,
        options: Vec<(String, String)>,
    },
    Edit {
        blank: String,
    },
    /// The blank holds a point, which follows a body that is dragged.
    Drag {
        blank: String,
        body: String,
    },
    /// The blank holds the map's rows, in which a click swaps floor and this symbol.
    Paint {
        blank: String,
        symbol: char,
    },
    /// Runs one of the player's commands.
    Button {
        command: String,
    },
    Watch {
        expression: String,
    },
    /// Shows the declaration that starts with these words.
    Code {
        opening: String,
    },
    /// Shows A* at work. The expression gives the start, the end and the estimate's weight.
    Search {
        expression: String,
    },
    /// Shows a goal's state chart, lit for the selected actor.
    Chart {
        goal: String,
    },
    /// Shows all that an actor may pursue, with its scores.
    Mind {
        actor: String,
    },
    /// Draws an expression of a `place` on the world.
    Heat {
        expression: String,
    },
    /// Searches for a way. What is avoided may be empty.
    Playtest {
        until: String,
        avoid: String,
        within: String,
    },
}

/// Each kind of control, and how its details are written.
pub(super) const FORMS: [(&str, &str); 13] = [
    ("slider", "BLANK from LOW to HIGH by STEP"),
    ("choice", "BLANK"),
    ("edit", "BLANK"),
    ("drag", "BLANK follows BODY"),
    ("paint", "BLANK with SYMBOL"),
    ("button", "COMMAND"),
    ("watch", "EXPRESSION"),
    ("code", "goal NAME"),
    ("search", "START, END, WEIGHT"),
    ("chart", "GOAL"),
    ("mind", "ACTOR"),
    ("heat", "EXPRESSION"),
    ("playtest", "AIM [avoiding CONDITION] within DURATION"),
];

impl Widget {
    pub(super) fn read(kind: &str, details: &str) -> Option<Self> {
        let words: Vec<_> = details.split_whitespace().collect();
        let number = |word: &str| word.parse().ok().filter(|value: &f64| value.is_finite());
        Some(match (kind, &words[..]) {
            (_, []) => return None,
            ("slider", &[blank, "from", low, "to", high, "by", step]) => {
                let (low, high) = (number(low)?, number(high)?);
                let step = number(step).filter(|&step| step > 0.0 && low < high)?;
                Self::Slider { blank: blank.into(), low, high, step }
            }
            ("choice", &[blank]) => Self::Choice { blank: blank.into(), options: Vec::new() },
            ("edit", &[blank]) => Self::Edit { blank: blank.into() },
            ("drag", &[blank, "follows", body]) => {
                Self::Drag { blank: blank.into(), body: body.into() }
            }
            ("paint", &[blank, "with", symbol]) => {
                let symbol = Terrain::from_symbol(symbol.parse().ok()?)?.symbol();
                Self::Paint { blank: blank.into(), symbol }
            }
            ("button", &[command]) => Self::Button { command: command.into() },
            ("watch", _) => Self::Watch { expression: details.into() },
            ("code", _) => Self::Code { opening: words.join(" ") },
            ("search", _) => Self::Search { expression: format!("[{details}]") },
            ("chart", &[goal]) => Self::Chart { goal: goal.into() },
            ("mind", &[actor]) => Self::Mind { actor: actor.into() },
            ("heat", _) => Self::Heat { expression: details.into() },
            ("playtest", _) => {
                let (aim, within) = details.rsplit_once(" within ")?;
                let (until, avoid) = aim.rsplit_once(" avoiding ").unwrap_or((aim, ""));
                let [until, avoid, within] = [until, avoid, within].map(|it| it.trim().into());
                Self::Playtest { until, avoid, within }
            }
            _ => return None,
        })
    }
}

impl Control {
    /// The blank that it fills.
    pub fn blank(&self) -> Option<&str> {
        match &self.widget {
            Widget::Slider { blank, .. }
            | Widget::Choice { blank, .. }
            | Widget::Edit { blank }
            | Widget::Drag { blank, .. }
            | Widget::Paint { blank, .. } => Some(blank),
            _ => None,
        }
    }

    /// Whether a learner could set it to this.
    pub(super) fn offers(&self, answer: &str) -> bool {
        match &self.widget {
            Widget::Slider { low, high, step, .. } => answer.parse().is_ok_and(|value: f64| {
                let notches = (value - low) / step;
                (*low..=*high).contains(&value) && (notches - notches.round()).abs() < 1e-6
            }),
            Widget::Choice { options, .. } => options.iter().any(|option| option.1 == answer),
            _ => true,
        }
    }

    /// Where in a scenario the declaration is that it shows.
    pub fn excerpt(&self, scenario: &str) -> Option<Range<usize>> {
        let Widget::Code { opening } = &self.widget else { return None };
        let mut declarations = syntax::parse(scenario).root.children().map(|node| {
            usize::from(node.text_range().start())..usize::from(node.text_range().end())
        });
        declarations.find(|bytes| {
            let rest = scenario[bytes.clone()].strip_prefix(opening);
            rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_'))
        })
    }
}

/// Swaps floor and `symbol` in one cell of a map's rows. Any other terrain stays.
pub fn toggle_cell(rows: &str, cell: Cell, symbol: char) -> String {
    let row = |(y, row): (i32, &str)| -> String {
        let swap = |(x, was): (i32, char)| match was {
            '.' if Cell::new(x, y) == cell => symbol,
            _ if Cell::new(x, y) == cell && was == symbol => '.',
            _ => was,
        };
        (0..).zip(row.chars()).map(swap).collect()
    };
    (0..).zip(rows.lines()).map(row).collect::<Vec<_>>().join("\n")
}
