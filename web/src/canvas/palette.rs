//! The canvas's colours, which come from the same CSS variables as the page's.

use gloo::utils::{document_element, window};

macro_rules! palette {
    ($($colour:ident),*) => {
        pub struct Palette { $(pub $colour: String),* }

        impl Palette {
            pub fn from_styles() -> Self {
                let styles = window().get_computed_style(&document_element()).ok().flatten();
                let read = |name: &str| {
                    let variable = format!("--{}", name.replace('_', "-"));
                    styles.as_ref().and_then(|styles| styles.get_property_value(&variable).ok()).unwrap_or_default()
                };
                Self { $($colour: read(stringify!($colour))),* }
            }
        }
    };
}

palette!(
    outside, floor, grid_line, wall, block, bush, bush_leaf, water, ripple, room, night, shade,
    lamp, belief, alert, surface, text, muted, accent, violet, good, warn, bad, font
);
