//! An experiment as it is typed.

use glassmind::Project;
use glassmind_lang::base::words::number;
use glassmind_studio::lab::{self, Experiment, Knob, Measure, Number};

use super::LabBrief;

/// The second number gets a line of the plot for each value, and there are this many styles of line.
const MOST_LINES: usize = 5;
const MOST_VALUES: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    /// One or two.
    pub ranges: Vec<Range>,
    pub seeds: String,
    pub duration: String,
    pub is_until: bool,
    pub expression: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub name: String,
    /// From, to and step.
    pub fields: [String; 3],
}

impl Range {
    /// A few steps to either side of the number as it is written.
    pub fn around(Number { name, value, .. }: &Number) -> Self {
        let quarter = value.abs() / 4.0;
        let round: f64 = format!("{quarter:.0e}").parse().unwrap_or(quarter);
        let step = round.max(if value.fract() == 0.0 { 1.0 } else { 0.001 });
        let from = value
            - step * if *value < 0.0 { 2.0 } else { (value / step - 0.5).floor().clamp(0.0, 2.0) };
        Self { name: name.clone(), fields: [from, from + 4.0 * step, step].map(number) }
    }

    fn read(&self, most: usize) -> Result<Knob, String> {
        let (name, [from, to, step]) = (self.name.clone(), &self.fields);
        if self.fields.iter().any(|field| field.contains(',')) {
            return Err(format!("`{name}`: write decimals with a dot, as in `0.5`"));
        }
        match lab::read_values(&format!("{from}..{to}:{step}")) {
            Ok(values) if values.len() <= most => Ok(Knob { name, values }),
            Ok(_) => {
                Err(format!("`{name}` may take at most {most} values here; use a larger step"))
            }
            Err(why) => Err(format!("`{name}`: {why}")),
        }
    }
}

impl Form {
    /// One that can be run as it is: how soon an NPC sees the player, as its cone changes.
    pub fn suggested(LabBrief { seer, seen, .. }: &LabBrief, numbers: &[Number]) -> Self {
        let mut cones = seer.iter().flatten().map(|owner| format!("{owner}.vision_width"));
        let number = (cones.find_map(|cone| numbers.iter().find(|it| it.name == cone)))
            .or_else(|| numbers.iter().find(|it| it.name.ends_with("vision_width")))
            .or(numbers.last());
        Self {
            ranges: number.map(Range::around).into_iter().collect(),
            seeds: "1..20".into(),
            duration: "60s".into(),
            is_until: true,
            expression: (seer
                .as_ref()
                .zip(seen.as_ref())
                .map(|([a, _], b)| format!("{a}.sees({b})")))
            .unwrap_or_default(),
        }
    }

    pub(super) fn read(&self, project: &Project) -> Result<Experiment, String> {
        let knobs = self.ranges.iter().zip([MOST_VALUES, MOST_LINES]);
        let measure = if self.is_until { Measure::Until } else { Measure::Value };
        let experiment = Experiment {
            project: project.clone(),
            knobs: knobs.map(|(range, most)| range.read(most)).collect::<Result<_, _>>()?,
            seeds: lab::read_seeds(&self.seeds).map_err(|why| format!("the seeds: {why}"))?,
            ticks: lab::read_duration(&self.duration)?,
            measure: measure(self.expression.clone()),
        };
        experiment.check().map(|()| experiment)
    }
}
