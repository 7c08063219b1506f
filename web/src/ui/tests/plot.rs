//! The first varied number along the bottom, and a line for each value of the second.

use glassmind_lang::base::words::number;
use glassmind_studio::lab::{Results, Summary};
use yew::prelude::*;

/// The edges of the area inside the axes.
const LEFT: f64 = 48.0;
const RIGHT: f64 = 468.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 196.0;
/// More runs than this would be a smear, and get no dots of their own.
const MOST_DOTS: usize = 1500;

pub struct Plot<'a> {
    pub results: Results<'a>,
    /// By point.
    pub summaries: &'a [Summary],
    /// Whether it shows how often a condition held, in place of the readings.
    pub shows_share: bool,
    pub chosen: Option<usize>,
    pub open: &'a Callback<usize>,
}

/// Takes values to places along one side, and marks round values on it.
struct Axis {
    low: f64,
    high: f64,
    step: f64,
    ends: (f64, f64),
}

impl Axis {
    fn over(values: &mut dyn Iterator<Item = f64>, ends: (f64, f64)) -> Self {
        let span = values.map(|it| (it, it)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = span.unwrap_or((0.0, 1.0));
        let (low, high) = if high - low < 0.004 { (low - 1.0, high + 1.0) } else { (low, high) };
        let (least, mut power) = ((high - low) / 6.0, 0.001);
        while power * 5.0 < least && power < 1e300 {
            power *= 10.0;
        }
        let step = [power, 2.0 * power].into_iter().find(|&it| it >= least).unwrap_or(5.0 * power);
        Self {
            low: (low / step + 1e-9).floor() * step,
            high: (high / step - 1e-9).ceil() * step,
            step,
            ends,
        }
    }

    fn at(&self, value: f64) -> String {
        let share = (value - self.low) / (self.high - self.low);
        format!("{:.1}", self.ends.0 + share * (self.ends.1 - self.ends.0))
    }

    fn marks(&self) -> impl Iterator<Item = f64> {
        let marks = (0..10).map(|count| self.low + f64::from(count) * self.step);
        marks.take_while(|&mark| mark < self.high + self.step / 2.0)
    }
}

impl Plot<'_> {
    pub fn view(&self) -> Html {
        let knobs = &self.results.experiment.knobs;
        let Some(first) = knobs.first() else { return html! {} };
        let x = Axis::over(&mut first.values.iter().copied(), (LEFT, RIGHT));
        let mut readings = self.summaries.iter().flat_map(|it| &it.readings).map(|it| it.0);
        let mut shares = [0.0, 100.0].into_iter();
        let y =
            Axis::over(if self.shows_share { &mut shares } else { &mut readings }, (BOTTOM, TOP));
        let unit = if self.shows_share { "%" } else { "" };
        let across = |mark| {
            html! {
                <><path class="rule" d={format!("M{LEFT} {}H{RIGHT}", y.at(mark))} />
                <text class="y" x={(LEFT - 10.0).to_string()} y={y.at(mark)}>{ number(mark) }{ unit }</text></>
            }
        };
        let below = |mark| html! { <text x={x.at(mark)} y={(BOTTOM + 18.0).to_string()}>{ number(mark) }</text> };
        let key = |(index, value): (usize, &f64)| {
            html! {
                <li><svg viewBox="0 0 20 2" aria-hidden="true"><path class={format!("series-{index}")} d="M0 1h20" /></svg>{ value.to_string() }</li>
            }
        };
        let series = 0..self.summaries.len() / first.values.len();
        html! {
            <figure class="sweep">
                <svg viewBox="0 0 488 236" role="img" aria-label="A plot of the table below">
                    { for y.marks().map(across) }
                    { for x.marks().map(below) }
                    <text x={LEFT.midpoint(RIGHT).to_string()} y={(BOTTOM + 35.0).to_string()}>{ &first.name }</text>
                    { for series.map(|index| self.series(index, &first.values, &x, &y)) }
                </svg>
                if let Some(second) = knobs.get(1) {
                    <ul class="legend"><li>{ &second.name }</li>{ for second.values.iter().enumerate().map(key) }</ul>
                }
                <figcaption class="why">
                    { if self.shows_share { "The band is a 95% confidence interval. " } else { "The line is the mean, and the band holds the middle half of the runs. " } }
                    { "Click a point to watch a run of it." }
                </figcaption>
            </figure>
        }
    }

    /// The foot of a point's band, the point itself, and the top of its band.
    fn heights(&self, summary: &Summary) -> Option<[f64; 3]> {
        if self.shows_share {
            return summary.share().map(|shares| shares.map(|share| 100.0 * share));
        }
        Some([summary.quantile(0.25)?, summary.mean()?, summary.quantile(0.75)?])
    }

    fn series(&self, index: usize, values: &[f64], x: &Axis, y: &Axis) -> Html {
        let (mut line, mut feet, mut tops, mut marks) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let has_dots = !self.shows_share && self.results.outcomes.len() <= MOST_DOTS;
        for (point, &value) in (index * values.len()..).zip(values) {
            let summary = &self.summaries[point];
            let Some([foot, middle, top]) = self.heights(summary) else { continue };
            for (path, height) in [(&mut feet, foot), (&mut line, middle), (&mut tops, top)] {
                path.push(format!("{},{}", x.at(value), y.at(height)));
            }
            let circle = |class, height, run: usize, title: String| {
                html! {
                    <circle {class} cx={x.at(value)} cy={y.at(height)} r="5" onclick={self.open.reform(move |_| run)}>
                        <title>{ format!("{title}: {}", number(height)) }</title>
                    </circle>
                }
            };
            for &(reading, run) in summary.readings.iter().filter(|_| has_dots) {
                let seed = self.results.experiment.point_and_seed(run).1;
                marks.push(circle("run", reading, run, format!("seed {seed}")));
            }
            let class = if self.chosen == Some(point) { "point chosen" } else { "point" };
            let run = typical_run(self.results, point, summary);
            marks.extend(run.map(|run| circle(class, middle, run, format!("at {value}"))));
        }
        tops.reverse();
        html! {
            <g class={format!("hue-{index}")}>
                <polygon points={[feet, tops].concat().join(" ")} />
                <polyline class={format!("series-{index}")} points={line.join(" ")} />
                { for marks }
            </g>
        }
    }
}

/// The one with the median reading, or the first if none has a reading.
pub fn typical_run(results: Results, point: usize, summary: &Summary) -> Option<usize> {
    let median = summary.readings.get(summary.readings.len() / 2).map(|reading| reading.1);
    median.or_else(|| Some(results.samples(point).next()?.0))
}
