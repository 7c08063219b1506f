//! A typed view of the tree. Whatever a half-typed text may lack is an `Option`.

use rowan::NodeOrToken;

use super::lines::{
    BODIES, BODY_LINES, DECLARATIONS, Line, Needs, OUTPUTS, Part, QUERIES, STATEMENTS,
};
use super::{Node, NodeExt, Syntax};
use crate::program::Operator;

/// The lines that may stand between the braces of a node of this kind, or at the top of a file.
pub fn lines_within(holder: Syntax) -> &'static [Line] {
    use Syntax::*;
    match holder {
        File | Broken => DECLARATIONS,
        Kind | Entity | Crowd | Extend | Faction | Room | Status => BODY_LINES,
        Outputs => OUTPUTS,
        _ => STATEMENTS,
    }
}

/// The lines in a block, or in the block of a declaration or statement.
pub fn lines_of(node: &Node) -> impl Iterator<Item = Node> + use<> {
    block_of(node).into_iter().flat_map(|block| block.children())
}

pub fn block_of(node: &Node) -> Option<Node> {
    if node.kind() == Syntax::Block { Some(node.clone()) } else { node.child(Syntax::Block) }
}

pub fn states_of(goal: &Node) -> impl Iterator<Item = Node> + use<> {
    lines_of(goal).filter(|line| line.kind() == Syntax::State)
}

/// Whether a node is the value of a `show` or `colour` line.
pub fn is_what_is_drawn(node: &Node) -> bool {
    let draws =
        |line: Node| matches!(line.kind(), Syntax::Show | Syntax::Look) && !line.has("icon");
    node.prev_sibling().is_none() && node.parent().is_some_and(draws)
}

/// A declaration, a line of a body, a statement, a query or an effect's output, with its row of the table.
#[derive(Clone)]
pub struct LineNode {
    pub node: Node,
    pub row: &'static Line,
}

impl LineNode {
    pub fn cast(node: &Node) -> Option<Self> {
        if let Some(row) = QUERIES.iter().find(|row| row.kind == node.kind()) {
            return Some(Self { row, node: node.clone() });
        }
        let parent = node.parent()?;
        let holder = if parent.kind() == Syntax::Block { parent.parent()? } else { parent };
        let is_it = |row: &&Line| match row.word {
            _ if row.kind != node.kind() => false,
            "" => true,
            // The first word of a setting is a name, which a kind is free to use for a variable.
            word if row.kind == Syntax::Setting => {
                let holders = if let Needs::Holder(holders) = row.needs { holders } else { BODIES };
                holders.contains(&holder.kind())
                    && !(row.needs == Needs::Thing && node.has("="))
                    && node.first_child().is_some_and(|name| name.key() == word)
            }
            word => node.has(word),
        };
        Some(Self { row: lines_within(holder.kind()).iter().find(is_it)?, node: node.clone() })
    }

    /// Each of its children, and which of the row's parts that is.
    pub fn children(&self) -> Vec<(Node, Option<&'static Part>)> {
        let parts = self.row.parts;
        let (mut children, mut announced, mut last) = (Vec::new(), None, None::<usize>);
        for element in self.node.children_with_tokens() {
            match element {
                NodeOrToken::Token(token) if token.text() == "," => {
                    announced = last.filter(|&last| parts[last].is_many);
                }
                NodeOrToken::Token(token) if token.kind().is_trivia() => {}
                NodeOrToken::Token(token) => {
                    announced =
                        parts.iter().position(|it| token.text().eq_ignore_ascii_case(it.word));
                }
                NodeOrToken::Node(child) if child.kind().is_bracketed() => {
                    announced = None;
                    children.push((child, None));
                }
                NodeOrToken::Node(child) => {
                    let mut later = last.map_or(0, |last| last + 1)..parts.len();
                    let index =
                        announced.take().or_else(|| later.find(|&at| parts[at].word.is_empty()));
                    last = index.or(last);
                    children.push((child, index.map(|index| &parts[index])));
                }
            }
        }
        children
    }
}

/// `name: kind = default`
pub struct ParamNode {
    pub node: Node,
    pub name: Option<Node>,
    pub kind: Option<Node>,
    pub default: Option<Node>,
}

impl ParamNode {
    /// Those of a goal, state, handler, function or command.
    pub fn all_of(routine: &Node) -> impl Iterator<Item = Self> + use<> {
        routine.child(Syntax::Params).into_iter().flat_map(|all| all.children()).map(Self::new)
    }

    pub fn new(node: Node) -> Self {
        Self { name: node.first_child(), kind: node.after(":"), default: node.after("="), node }
    }
}

/// `receiver.name(args)`, or the `name(args)` of a line such as `do` or `goto`.
pub struct CallNode {
    pub node: Node,
    pub receiver: Option<Node>,
    pub name: Node,
    pub args: Vec<Node>,
}

impl CallNode {
    pub fn cast(node: &Node) -> Option<Self> {
        use Syntax::*;
        let callee = node
            .first_child()
            .filter(|_| node.kind().starts_goal() || matches!(node.kind(), Call | Goto))?;
        let (receiver, name) = match callee.kind() {
            Field => (callee.first_child(), callee.children().nth(1)?),
            _ => (None, callee),
        };
        let args = node.child(Args).iter().flat_map(Node::children).collect();
        Some(Self { node: node.clone(), receiver, name, args })
    }
}

pub enum ExprNode {
    Name,
    Number,
    /// With the values inserted in it as its children.
    Text,
    List,
    Group(Option<Node>),
    Not(Option<Node>),
    Negate(Option<Node>),
    /// Also a point and an index. `is not` and `not in` are `is` and `in` that have a `not`.
    Binary(Operator, Option<Node>, Option<Node>),
    /// `if … then … else …`
    Choice([Option<Node>; 3]),
    /// `owner.name`
    Field(Option<Node>, Option<Node>),
    Call(CallNode),
    /// A comprehension or a `best`.
    Query(LineNode),
}

impl ExprNode {
    pub fn cast(node: &Node) -> Option<Self> {
        let mut children = node.children();
        let mut next = || children.next();
        Some(match node.kind() {
            Syntax::Name => Self::Name,
            Syntax::Number => Self::Number,
            Syntax::Text => Self::Text,
            Syntax::List => Self::List,
            Syntax::Group => Self::Group(next()),
            Syntax::Unary if node.has("not") => Self::Not(next()),
            Syntax::Unary => Self::Negate(next()),
            Syntax::Point => Self::Binary(Operator::Point, next(), next()),
            Syntax::Index => Self::Binary(Operator::Index, next(), next()),
            Syntax::Binary => {
                let &(_, operator) = Operator::INFIX.iter().find(|infix| node.has(infix.0))?;
                Self::Binary(operator, next(), next())
            }
            Syntax::Choice => Self::Choice([next(), next(), next()]),
            Syntax::Field => Self::Field(next(), next()),
            Syntax::Call => Self::Call(CallNode::cast(node)?),
            Syntax::Comprehension | Syntax::Best => Self::Query(LineNode::cast(node)?),
            _ => return None,
        })
    }
}
