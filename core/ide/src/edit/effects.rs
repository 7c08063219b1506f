//! Giving a body an effect in the text, and taking it away.

use super::scenario::OpenScenario;
use super::splice::Edit;
use glassmind_lang::base::words::fold;
use glassmind_lang::syntax::{Node, NodeExt, Syntax};

impl OpenScenario {
    pub fn give_effect(&self, body: &Node, effect: &str) -> Edit {
        self.append(body, &format!("has {effect}"))
    }

    /// None unless a `has` line of the body's own names it.
    pub fn take_effect(&self, body: &Node, effect: &str) -> Option<Edit> {
        let is_it = |name: &Node| name.key() == fold(effect);
        let mut lines = self.body_lines(body).filter(|line| line.kind() == Syntax::Has);
        let line = lines.find(|line| line.children().any(|name| is_it(&name)))?;
        let others: Vec<_> =
            line.children().filter(|name| !is_it(name)).map(|name| name.to_string()).collect();
        Some(if others.is_empty() {
            self.remove(&line)
        } else {
            self.replace(&line, &format!("has {}", others.join(", ")))
        })
    }
}
