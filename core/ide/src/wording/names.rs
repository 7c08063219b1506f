//! What a name is called in plain words.

use glassmind_lang::base::FileId;
use glassmind_lang::check::{Checked, Symbol};
use glassmind_lang::program::Type;
use glassmind_lang::syntax::{CallNode, Node, NodeExt, Role, Sort, Syntax};

/// Names that would be read as a part of the sentence.
const LITTLE_WORDS: [&str; 9] = ["a", "at", "by", "from", "to", "what", "where", "who", "with"];
/// Through how many calls a parameter is traced to the player.
const DEPTH: usize = 3;

/// A name with spaces for its underscores.
pub fn spaced(name: &str) -> String {
    let words: Vec<_> = name.split('_').filter(|word| !word.is_empty()).collect();
    if words.is_empty() { name.into() } else { words.join(" ") }
}

pub fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" })
}

/// A name that is not yet in the text means what it would at the top level.
fn meaning<'a>(checked: &'a Checked, name: &Node) -> Option<&'a Symbol> {
    let id = checked.meaning(name).or_else(|| checked.meaning_as(name, Role::Value(Type::Any)));
    id.filter(|_| name.kind() == Syntax::Name).map(|id| &checked[id])
}

pub fn is_kind(checked: &Checked, name: &Node) -> bool {
    meaning(checked, name).is_some_and(|symbol| symbol.sort == Sort::Kind)
}

pub fn called(checked: &Checked, name: &Node) -> String {
    match &*name.key() {
        "self" => "itself".into(),
        _ if is_the_player(checked, name, DEPTH) => "the player".into(),
        word if LITTLE_WORDS.contains(&word) => format!("‘{name}’"),
        _ => spaced(&name.to_string()),
    }
}

/// The only player, or a goal's parameter that has just a letter for a name and is always given that.
fn is_the_player(checked: &Checked, name: &Node, depth: usize) -> bool {
    let own = || checked.trees.declarations.iter().filter(|it| it.0 != FileId::LIBRARY);
    let Some(declaration) = meaning(checked, name).and_then(|it| it.own()?.parent()) else {
        return false;
    };
    if declaration.kind() != Syntax::Param {
        return declaration.has("player") && own().filter(|it| it.1.has("player")).count() == 1;
    }
    let goal = declaration.ancestors().nth(2).filter(|it| it.kind() == Syntax::Goal);
    let goal = goal.filter(|_| depth > 0 && name.key().chars().count() == 1);
    let Some(goal) = goal.and_then(|goal| goal.first_child()) else { return false };
    let index = std::iter::successors(declaration.prev_sibling(), Node::prev_sibling).count();
    let code = own().filter(|it| it.1.kind() != Syntax::Test).flat_map(|it| it.1.descendants());
    let names = code.filter(|it| it.kind() == Syntax::Name && *it != goal);
    let mut uses = names.filter(|it| checked.meaning(it) == checked.meaning(&goal)).peekable();
    uses.peek().is_some()
        && uses.all(|used| {
            let call = used.parent().as_ref().and_then(CallNode::cast);
            let given = call.and_then(|call| call.args.get(index).cloned());
            given.is_some_and(|given| is_the_player(checked, &given, depth - 1))
        })
}
