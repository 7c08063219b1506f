//! Keeps the heat map of a watch up to date, without letting it take over the page.

use glassmind_lang::map::Area;
use glassmind_studio::debug::HeatMap;

use crate::browser::now;
use crate::model::Model;

/// While the world runs, a heat map rests this many times as long as it took to work out.
const REST: f64 = 4.0;

#[derive(Default)]
pub struct Mapping {
    /// The store's version, and the cells in view.
    of: Option<(u64, Area)>,
    rests_until: f64,
    map: Option<(String, HeatMap)>,
}

impl Mapping {
    pub fn follow(&mut self, model: &Model, version: u64, area: Area) -> Option<(&str, &HeatMap)> {
        let (probe, start) = (model.heat_probe()?, now());
        let is_resting = model.playback.is_moving_on() && start < self.rests_until;
        if self.of != Some((version, area)) && !is_resting {
            let map = probe.map(model.world(), model.selected, area);
            (self.of, self.map) = (Some((version, area)), map.map(|it| (probe.text.clone(), it)));
            self.rests_until = now() + REST * (now() - start);
        }
        self.map.as_ref().map(|(text, map)| (&**text, map))
    }
}
