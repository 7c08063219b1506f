//! The family tree of kinds, and which variables each has. Code is compiled only after this,
//! since any line may read any variable.

use super::compiler::{Attempt, Bound, Compiler, Declaration, Draft};
use super::names::text;
use crate::base::DiagnosticCode::{BadAncestry, OverLimit};
use crate::base::{FileId, Sorting, limits};
use crate::program::*;
use crate::syntax::{Node, NodeExt, Syntax, lines_of};

pub fn declare(c: &mut Compiler, node: &Node) -> Attempt<()> {
    let declaration = Declaration { node: node.clone(), file: c.file };
    let id = c.kinds.all.push(Draft { declaration, named: None, parent: None, is_sound: false });
    c.program.kinds.push(Kind::default());
    if node.kind() == Syntax::Crowd {
        let of = parent_name(node).map(|name| name.key()).unwrap_or_default();
        let number = c.kinds.crowds.entry(of.clone()).and_modify(|count| *count += 1).or_insert(1);
        c.program.kinds[id].key = format!("crowd {of} {number}").into();
        return Ok(());
    }
    let name = c.first(node)?;
    if node.kind() == Syntax::Kind {
        let prefix = if c.file == FileId::LIBRARY { "root" } else { "kind" };
        c.program.kinds[id].key = format!("{prefix} {}", name.key()).into();
        c.program.kinds[id].name = text(&name);
        return c.bind_value(&name, ExprKind::Constant(Value::Kind(id)));
    }
    c.program.kinds[id].key = format!("entity {}", name.key()).into();
    let is_player = node.has("player");
    let named = Named { name: text(&name), kind: id, is_player, at: None, facing: 0.0 };
    let named = c.program.named.push(named);
    c.kinds.all[id].named = Some(named);
    c.bind_value(&name, ExprKind::Named(named))
}

fn parent_name(node: &Node) -> Option<Node> {
    if node.kind() == Syntax::Crowd { node.children().nth(1) } else { node.after(":") }
}

pub fn inherit(c: &mut Compiler) {
    c.each(&[Syntax::Extend], |c, node| {
        let has_body = |it: &ExprKind| {
            matches!(it, ExprKind::Named(_) | ExprKind::Constant(Value::Kind(_))).then_some(())
        };
        c.resolve(&c.first(node)?, "kind or entity", has_body)
    });
    for id in c.kinds.all.ids() {
        let node = c.enter(id);
        let parent = parent_name(&node).map(|name| c.kind(&name)).transpose();
        c.kinds.all[id].parent = c.check(parent).flatten();
    }
    let mut depths: Vec<_> = c.kinds.all.ids().map(|id| (depth(c, id), id)).collect();
    depths.order();
    for (depth, id) in depths {
        let node = c.enter(id);
        let result = extend(c, id, &node, depth);
        c.kinds.all[id].is_sound = c.check(result).is_some();
        let extensions = c.extensions(id).into_iter().flat_map(|it| lines_of(&it.node));
        (lines_of(&node).chain(extensions))
            .filter(|line| line.kind() == Syntax::Var)
            .for_each(|line| var(c, id, &line));
        if c.kinds.all[id].parent.is_none() {
            c.each(&[Syntax::Stat], |c, line| own_stat(c, id, line));
        }
        c.kinds.order.push(id);
    }
}

fn ancestors(c: &Compiler, id: KindId) -> impl Iterator<Item = KindId> {
    let parent = |id: &KindId| c.kinds.all[*id].parent;
    std::iter::successors(parent(&id), parent).take(limits::NESTING)
}

fn depth(c: &Compiler, id: KindId) -> usize {
    ancestors(c, id).count()
}

fn extend(c: &mut Compiler, id: KindId, node: &Node, depth: usize) -> Attempt<()> {
    let is_kind = node.kind() == Syntax::Kind;
    let Some(parent) = c.kinds.all[id].parent else { return root(c, id, node) };
    if ancestors(c, id).any(|ancestor| ancestor == id) {
        let error = c.error(BadAncestry, &c.first(node)?, "this kind is its own ancestor");
        return Err(
            error.with_hint("every kind must lead back to `creature`, `item` or `furniture`")
        );
    } else if !c.kinds.all[parent].is_sound {
        return Err(c.already_reported());
    } else if depth >= limits::NESTING {
        let message = format!("a kind may have fewer than {} ancestors", limits::NESTING);
        return Err(c.error(OverLimit, &c.first(node)?, message));
    }
    let Kind { name, root, mut lineage, vars, .. } = c.program.kinds[parent].clone();
    let kind = &mut c.program.kinds[id];
    if is_kind {
        lineage.push(id);
    } else {
        kind.name = name;
    }
    (kind.root, kind.lineage, kind.vars) = (root, lineage, vars);
    Ok(())
}

fn root(c: &mut Compiler, id: KindId, node: &Node) -> Attempt<()> {
    let name = c.first(node)?;
    let root = match (c.file, &*name.key()) {
        _ if parent_name(node).is_some() => return Err(c.already_reported()),
        (FileId::LIBRARY, "creature") => Root::Creature,
        (FileId::LIBRARY, "item") => Root::Item,
        (FileId::LIBRARY, "furniture") => Root::Furniture,
        _ => {
            let hint = format!("write `kind {name} : creature`, `item` or `furniture`");
            return Err(c.error(BadAncestry, &name, "a kind needs a parent").with_hint(hint));
        }
    };
    (c.program.kinds[id].root, c.program.kinds[id].lineage) = (root, vec![id]);
    Ok(())
}

/// A `stat` is a variable of every root kind.
fn own_stat(c: &mut Compiler, root: KindId, line: &Node) -> Attempt<()> {
    var(c, root, line);
    let (name, is_good) = (c.first(line)?, line.has("good"));
    let stat = c.var(&name).map(|var| (var, is_good));
    c.program.own_stats.extend(stat.filter(|stat| !c.program.own_stats.contains(stat)));
    Ok(())
}

fn var(c: &mut Compiler, id: KindId, line: &Node) {
    let Some(name) = line.first_child() else { return };
    let Some(symbol) = c.checked.variable_of_kinds(&name) else { return };
    let var = c.var(&name).unwrap_or_else(|| c.program.vars.push(text(&name)));
    c.bound[symbol] = Some(Bound::Var(var));
    if c.program.kinds[id].var_index(var).is_none() {
        c.program.kinds[id].vars.push(var);
    }
}

impl Compiler {
    /// Each `extend` of a draft, in the order that they apply.
    pub(super) fn extensions(&self, id: KindId) -> Vec<Declaration> {
        let all = self.checked.extensions(&self.kinds.all[id].declaration.node).cloned();
        all.map(|(file, node)| Declaration { node, file }).collect()
    }

    /// Makes a draft the declaration at hand.
    pub(super) fn enter(&mut self, id: KindId) -> Node {
        let Declaration { node, file } = self.kinds.all[id].declaration.clone();
        self.file = file;
        node
    }
}
