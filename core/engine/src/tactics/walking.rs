//! How the figures in a sketch walk.

use super::manoeuvres::{MARGIN, Manoeuvre};
use super::scene::ME;
use super::sketch::Sketch;
use glassmind_lang::base::{EntityId, Point};

impl Sketch<'_, '_> {
    /// Takes its owner along a manoeuvre, and gives the manoeuvre that it is on after that. An errand that
    /// is done leads to `then`.
    pub fn follow(&mut self, manoeuvre: Manoeuvre, seconds: f64, then: Manoeuvre) -> Manoeuvre {
        let target = manoeuvre.target().and_then(|real| self.scene.local(real));
        match (manoeuvre, target) {
            (Manoeuvre::Charge { within, .. }, Some(foe)) => {
                let within = within.unwrap_or(f64::INFINITY).min(self.form(ME).reach);
                if let Some(foe) = Some(foe).filter(|&it| self.is_alive(it)).or(self.opponent(ME)) {
                    self.walk(ME, self.at(foe), within, seconds);
                }
            }
            (Manoeuvre::Enter { at, .. } | Manoeuvre::StepAside(at), _) => {
                self.walk(ME, at, 0.0, seconds);
            }
            (Manoeuvre::Approach { within, lingers, .. }, Some(thing)) => {
                let has_arrived = self.walk(ME, self.at(thing), within, seconds);
                if has_arrived && !lingers {
                    return then;
                }
            }
            (Manoeuvre::Fetch(_), Some(item)) => {
                let has_arrived = self.walk(ME, self.at(item), 1.0, seconds);
                if has_arrived {
                    self.take(ME, item);
                    self.answer();
                    return then;
                }
            }
            (Manoeuvre::Flee { foe, by }, Some(chaser)) => {
                let by = match self.at(ME).distance(by) < self.form(ME).speed * seconds {
                    true => self.surroundings.escape(self.at(ME), self.at(chaser)).unwrap_or(by),
                    false => by,
                };
                self.walk(ME, by, 0.0, seconds);
                return Manoeuvre::Flee { foe, by };
            }
            _ => {}
        }
        manoeuvre
    }

    /// Someone else closes in on the other side, if its blows need that.
    pub fn close_in(&mut self, id: EntityId, seconds: f64) {
        let kit = self.kit(id);
        if let Some(other) =
            (kit.needs_reach || !kit.has_actions).then(|| self.opponent(id)).flatten()
        {
            self.walk(id, self.at(other), self.form(id).reach, seconds);
        }
    }

    /// Says whether it is then `within` so many cells of the point.
    fn walk(&mut self, id: EntityId, to: Point, within: f64, seconds: f64) -> bool {
        let from = self.at(id);
        if from.distance(to) <= within && self.surroundings.is_in_view(from, to) {
            return true;
        }
        let slowness = f64::from(self.scene.reader.state.grid.slowness_at(from));
        let (real, short) = (self.scene.figure(id).real, (within - MARGIN).max(0.0));
        let cells = self.form(id).speed * seconds / slowness;
        self.put(id, self.surroundings.walked(real, from, to, short, cells));
        self.at(id).distance(to) <= within
    }
}
