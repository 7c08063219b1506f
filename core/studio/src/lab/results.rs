//! An experiment's runs so far, summed up point by point or written as a spreadsheet.

use super::{Experiment, Measure, Outcome, Reading, Sample};
use glassmind_lang::base::Sorting;

#[derive(Clone, Copy)]
pub struct Results<'a> {
    pub experiment: &'a Experiment,
    /// By run. One that has not finished has none.
    pub outcomes: &'a [Option<Outcome>],
}

/// Of the finished runs at one point.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub runs: usize,
    /// How many of them had a run-time error.
    pub errors: usize,
    /// Each reading that is a number, with its run, from the least up.
    pub readings: Vec<(f64, usize)>,
    /// Where a condition is measured: in how many runs it held, and of how many.
    pub held: Option<(usize, usize)>,
}

impl<'a> Results<'a> {
    pub fn sample(self, run: usize) -> Option<&'a Sample> {
        match self.outcomes.get(run)? {
            Some(Outcome::Measured(sample)) => Some(sample),
            _ => None,
        }
    }

    /// The finished runs at a point.
    pub fn samples(self, point: usize) -> impl Iterator<Item = (usize, &'a Sample)> {
        let seeds = self.experiment.seeds.len();
        (point * seeds..(point + 1) * seeds).filter_map(move |run| Some((run, self.sample(run)?)))
    }

    /// How many runs could not be measured, and why the first could not.
    pub fn unmeasured(self) -> Option<(usize, &'a str)> {
        self.count_and_first(|sample| sample.reading.why_unmeasured())
    }

    /// How many runs had a run-time error, and the first of those errors.
    pub fn errors(self) -> Option<(usize, &'a str)> {
        self.count_and_first(|sample| sample.error.as_deref())
    }

    fn count_and_first(self, pick: fn(&Sample) -> Option<&str>) -> Option<(usize, &'a str)> {
        let mut picked = (0..self.outcomes.len()).filter_map(|run| pick(self.sample(run)?));
        picked.next().map(|first| (1 + picked.count(), first))
    }

    pub fn summary(self, point: usize) -> Summary {
        let count =
            |is: fn(&Reading) -> bool| self.samples(point).filter(|it| is(&it.1.reading)).count();
        let mut readings: Vec<_> =
            self.samples(point).filter_map(|(run, it)| Some((it.reading.number()?, run))).collect();
        readings.order_by(|a, b| a.0.total_cmp(&b.0));
        let (runs, unmeasured) = (count(|_| true), count(|it| it.why_unmeasured().is_some()));
        let errors = self.samples(point).filter(|it| it.1.error.is_some()).count();
        let held = match self.experiment.measure {
            Measure::Until(_) => (readings.len(), runs - unmeasured),
            Measure::Value(_) => (
                count(|it| *it == Reading::Truth(true)),
                count(|it| matches!(it, Reading::Truth(_))),
            ),
        };
        Summary { runs, errors, readings, held: Some(held).filter(|held| held.1 > 0) }
    }

    /// A row for each finished run, as RFC 4180 has it.
    pub fn csv(self) -> String {
        let experiment = self.experiment;
        let mut csv: String = experiment.knobs.iter().map(|knob| cell(&knob.name) + ",").collect();
        csv += &format!("\"seed\",{},\"error\"\r\n", cell(&experiment.measure.title()));
        for point in 0..experiment.points() {
            let values: String =
                experiment.values(point).iter().map(|it| format!("{it},")).collect();
            for (run, Sample { reading, error, .. }) in self.samples(point) {
                let seed = experiment.point_and_seed(run).1;
                let number = reading.number().map(|it| it.to_string()).unwrap_or_default();
                let whys: Vec<_> =
                    error.as_deref().into_iter().chain(reading.why_unmeasured()).collect();
                let error = if whys.is_empty() { String::new() } else { cell(&whys.join(". ")) };
                csv += &format!("{values}{seed},{number},{error}\r\n");
            }
        }
        csv
    }
}

/// Text that a spreadsheet shows and does not run. Where the separator is `;`, a spreadsheet
/// ignores the quotes and starts a cell after each one, so a formula is disarmed there too.
fn cell(text: &str) -> String {
    let (mut cell, mut may_start) = (String::from('"'), true);
    for c in text.chars().map(|c| if c.is_control() { ' ' } else { c }) {
        if may_start && "=+-@＝＋－＠".contains(c) {
            cell.push('\'');
        }
        may_start = c == ';' || (may_start && (c.is_whitespace() || c == '"'));
        cell.extend(std::iter::repeat_n(c, if c == '"' { 2 } else { 1 }));
    }
    cell + "\""
}

impl Summary {
    pub fn mean(&self) -> Option<f64> {
        let count = self.readings.len() as f64;
        (count > 0.0).then(|| self.readings.iter().map(|reading| reading.0 / count).sum())
    }

    /// The value that a share of the readings lie under: 0 gives the least and 0.5 the median.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        let place = share * self.readings.len().checked_sub(1)? as f64;
        let [below, above] = [place.floor(), place.ceil()].map(|at| self.readings[at as usize].0);
        Some(below + (above - below) * place.fract())
    }

    /// How often the condition held, between the ends of its 95% Wilson interval.
    pub fn share(&self) -> Option<[f64; 3]> {
        const Z: f64 = 1.96;
        let (held, runs) = self.held.map(|(held, runs)| (held as f64, runs as f64))?;
        let middle = (held + Z * Z / 2.0) / (runs + Z * Z);
        let reach = Z / (runs + Z * Z) * (held * (runs - held) / runs + Z * Z / 4.0).sqrt();
        Some([(middle - reach).max(0.0), held / runs, (middle + reach).min(1.0)])
    }
}
