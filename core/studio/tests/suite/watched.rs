use glassmind::World;
use glassmind_lang::base::{FileId, Span};
use glassmind_studio::debug::{Chronicle, Lookout, Warning, warnings};
use glassmind_studio::timeline::Timeline;
use glassmind_studio::views::{Because, Inquiry};
use glassmind_test_support::*;

/// A run with its chronicle, as the page keeps them.
pub struct Watched {
    pub timeline: Timeline,
    chronicle: Chronicle,
}

impl Watched {
    pub fn of(world: World) -> Self {
        Self { timeline: Timeline::new(world), chronicle: Chronicle::default() }
    }

    pub fn new(text: &str, ticks: u64) -> Self {
        let mut watched = Self::of(world(text));
        watched.run(ticks);
        watched
    }

    pub fn run(&mut self, ticks: u64) {
        for _ in 0..ticks {
            self.timeline.step(&mut Lookout::new(None, &[]), |world| {
                self.chronicle.record(world, |_| false);
            });
        }
    }

    pub fn ask(&self, name: &str, question: fn(Inquiry) -> Vec<Because>) -> Vec<Because> {
        let (Self { timeline, chronicle }, actor) = (self, id(self.timeline.world(), name));
        question(Inquiry { timeline, chronicle, actor, trace: timeline.trace(actor).as_ref() })
    }

    pub fn warnings(&self) -> Vec<Warning> {
        warnings(self.timeline.world().reader(), &self.chronicle)
    }

    pub fn line(&self, span: Option<Span>) -> Option<u32> {
        span.map(|span| self.timeline.world().reader().program.line(span))
    }

    /// Every sentence of some answers, indented by depth and followed by its line.
    pub fn page(&self, name: &str, question: fn(Inquiry) -> Vec<Because>) -> Vec<String> {
        self.ask(name, question).iter().flat_map(|answer| self.lines(answer)).collect()
    }

    fn lines(&self, answer: &Because) -> Vec<String> {
        let own = answer.span.filter(|span| span.file == FileId::SCENARIO);
        let link = self.line(own).map(|line| format!(" [{line}]")).unwrap_or_default();
        let details = answer.details.iter().flat_map(|detail| self.lines(detail));
        [format!("{}{link}", answer.text)]
            .into_iter()
            .chain(details.map(|it| format!("  {it}")))
            .collect()
    }

    /// An answer's sentence, line and tick.
    pub fn told<'a>(&self, answer: &'a Because) -> (&'a str, Option<u32>, Option<u64>) {
        (&answer.text, self.line(answer.span), answer.tick)
    }
}
