//! The inputs by which a game takes part. Each checks all that it is given before it changes anything.

use super::order::check_call;
use super::value::{Value, callees, real, real_number, short};
use crate::eval::{Eval, Reader, Running, Scope, Stage, fault};
use crate::goals;
use crate::world::{Args, Failure, Pursuer, Reason, Refusal, RequestId, Sought, Sound, SoundKind};
use glassmind_lang::base::words::fold;
use glassmind_lang::base::{EntityId, Point, Span, geometry};
use glassmind_lang::program::{
    Callee, Compiled, DefineId, Expr, ExprKind, Field, GoalId, Property, Stat, Target,
    Value as Inner, Variable,
};

/// The first of `all` that has this name.
fn find<T: Copy>(sought: Sought, name: &str, all: Vec<(&str, T)>) -> Eval<T> {
    let key = fold(name);
    if let Some(&(_, found)) = all.iter().find(|each| fold(each.0) == key) {
        return Ok(found);
    }
    let known = all.iter().map(|each| each.0.into()).collect();
    fault(Refusal::Unknown { sought, name: name.into(), known })
}

fn callee(program: &Compiled, name: &str) -> Eval<Callee> {
    find(
        Sought::Goal,
        name,
        callees(program).map(|callee| (program.callee_name(callee), callee)).collect(),
    )
}

fn external_goal(program: &Compiled, name: &str) -> Eval<GoalId> {
    let goals = program.goals.entries().filter(|(_, goal)| goal.is_external);
    find(Sought::ExternalGoal, name, goals.map(|(id, goal)| (&*goal.name, id)).collect())
}

fn external_value(program: &Compiled, name: &str) -> Eval<DefineId> {
    let values = program.defines.entries().filter(|(_, define)| define.is_external);
    find(Sought::ExternalValue, name, values.map(|(id, define)| (&*define.name, id)).collect())
}

fn present(reader: Reader, id: EntityId) -> Eval<EntityId> {
    reader.present(&id.into())
}

pub fn spawn(stage: &mut Stage, kind: &str, at: Point, facing: f64) -> Eval<()> {
    let kinds = stage.program.kinds.entries().filter(|(id, kind)| kind.lineage.last() == Some(id));
    let mut kinds: Vec<_> = kinds.map(|(id, kind)| (&*kind.name, id)).collect();
    // A kind of the scenario's comes after the library's, and hides it.
    kinds.reverse();
    stage.spawn(find(Sought::Kind, kind, kinds)?, real(at)?, real_number(facing)?).map(drop)
}

pub fn pursue(
    stage: &mut Stage,
    actor: EntityId,
    goal: &str,
    args: &[Value],
    priority: f64,
) -> Eval<()> {
    let (reader, callee) = (stage.reader(), callee(stage.program, goal)?);
    let body = reader.entity(present(reader, actor)?);
    if !body.is_alive() {
        return fault(Refusal::CannotAct(body.name.clone()));
    }
    let args = args.iter().map(|arg| arg.admit(reader)).collect::<Eval<Args>>()?;
    check_call(reader, callee, &args)?;
    stage.pursue(actor, callee, args, real_number(priority)?, Reason::Pursued(Pursuer::Outside))
}

pub fn drop_goal(stage: &mut Stage, actor: EntityId, goal: &str) -> Eval<()> {
    let (actor, callee) = (present(stage.reader(), actor)?, callee(stage.program, goal)?);
    stage.drop_stacks(actor, |stack| stack.root == callee);
    Ok(())
}

pub fn noise(stage: &mut Stage, what: &str, at: Point, range: f64) -> Eval<()> {
    if real_number(range)? < 0.0 {
        return fault(Refusal::NegativeRange);
    }
    let kind = SoundKind::Noise { range };
    stage.make_sound(Sound { from: None, at: real(at)?, text: short(what)?, kind })
}

/// A shared variable, or a field of an entity, as the scenario would have written it.
fn resolve(reader: Reader, of: Option<EntityId>, name: &str) -> Eval<Variable> {
    let Some(id) = of else {
        let globals = reader.program.globals.entries().map(|(id, global)| (&*global.name, id));
        return find(Sought::SharedVariable, name, globals.collect()).map(Variable::Global);
    };
    let vars = reader.kind(present(reader, id)?).vars.iter();
    let fields = (vars.map(|&var| (&*reader.program.vars[var], (Some(var), None))))
        .chain(Property::all().map(|property| (property.name(), (None, Some(property)))));
    let (var, property) = find(Sought::Field, name, fields.collect())?;
    Ok(Variable::Field(
        expr(ExprKind::Constant(id.into())),
        Field { name: name.into(), var, property },
    ))
}

fn expr(kind: ExprKind) -> Expr {
    Expr { kind, span: Span::default() }
}

pub fn variable(reader: Reader, of: Option<EntityId>, name: &str) -> Eval<Value> {
    let value = match resolve(reader, of, name)? {
        Variable::Field(owner, field) => {
            reader.eval(&expr(ExprKind::Field(owner.into(), field)), &Scope::default())?
        }
        Variable::Global(id) => reader.state.globals[id].clone(),
        _ => Inner::None,
    };
    Ok(Value::of(reader, &value))
}

pub fn set(stage: &mut Stage, of: Option<EntityId>, name: &str, value: &Value) -> Eval<()> {
    let target = Target { variable: resolve(stage.reader(), of, name)?, indices: Vec::new() };
    if let Variable::Field(_, Field { var: None, property: Some(property), .. }) = target.variable {
        check_setting(property, name, value)?;
    }
    stage.assign(&target, value.admit(stage.reader())?, &mut Running::default())
}

/// What the compiler asks of a line such as `speed 3`. A blow may take hp below 0, and so may a game.
fn check_setting(property: Property, name: &str, value: &Value) -> Eval<()> {
    match (property, value) {
        (Property::Stat(Stat::Hp), _) => Ok(()),
        (Property::Stat(stat), &Value::Number(number)) if !stat.range().contains(&number) => {
            fault(Refusal::StatOutOfRange(stat, number))
        }
        (Property::Stat(_), _) => Ok(()),
        _ => fault(Refusal::ReadOnly(name.into())),
    }
}

pub fn take_over(stage: &mut Stage, goal: &str) -> Eval<()> {
    stage.state.game.goals.insert(external_goal(stage.program, goal)?);
    Ok(())
}

pub fn supply(stage: &mut Stage, of: Option<EntityId>, name: &str, value: &Value) -> Eval<()> {
    let (reader, define) = (stage.reader(), external_value(stage.program, name)?);
    let (of, value) = (of.map(|id| present(reader, id)).transpose()?, value.admit(reader)?);
    stage.state.game.values.insert((define, of), value);
    Ok(())
}

pub fn stand_in(stage: &mut Stage, name: &str) -> Eval<()> {
    let game = &mut stage.state.game;
    match (external_goal(stage.program, name), external_value(stage.program, name)) {
        (Ok(goal), _) => _ = game.goals.remove(&goal),
        (_, Ok(define)) => game.values.retain(|key, _| key.0 != define),
        _ => return fault(Refusal::unknown(Sought::External, name)),
    }
    Ok(())
}

pub fn reply(stage: &mut Stage, request: RequestId, result: &Result<Value, String>) -> Eval<()> {
    let outcome = match result {
        Ok(value) => Ok(value.admit(stage.reader())?),
        Err(why) => Err(Failure::Stated(short(why)?)),
    };
    goals::reply(stage, request, outcome)
}

pub fn drive(stage: &mut Stage, id: EntityId, by_game: bool) -> Eval<()> {
    let (id, bodies) = (present(stage.reader(), id)?, &mut stage.state.game.bodies);
    if by_game {
        bodies.entry(id).or_default();
    } else {
        bodies.remove(&id);
    }
    Ok(())
}

fn check_move(reader: Reader, id: EntityId, to: Point, facing: Option<f64>) -> Eval<()> {
    facing.map(real_number).transpose()?;
    let body = reader.entity(present(reader, id)?);
    if let Some(carrier) = body.carrier {
        return fault(Refusal::Carried {
            item: body.name.clone(),
            by: reader.entity(carrier).name.clone(),
        });
    }
    reader.refuse_solid(reader.kind(id).is_creature(), real(to)?)
}

pub fn move_body(stage: &mut Stage, id: EntityId, to: Point, facing: Option<f64>) -> Eval<()> {
    check_move(stage.reader(), id, to, facing)?;
    set_pose(stage, id, to, facing);
    Ok(())
}

pub fn move_all(stage: &mut Stage, moves: &[(EntityId, Point, Option<f64>)]) -> Eval<()> {
    for &(id, to, facing) in moves {
        check_move(stage.reader(), id, to, facing)
            .or_else(|why| fault(Refusal::CannotMove(id, why.to_string())))?;
    }
    moves.iter().for_each(|&(id, to, facing)| set_pose(stage, id, to, facing));
    Ok(())
}

/// The recorder keeps only a body's last move, and so counts on this doing no more.
fn set_pose(stage: &mut Stage, id: EntityId, to: Point, facing: Option<f64>) {
    let body = stage.entity(id);
    body.heading = facing.map_or(body.heading, geometry::normal);
    stage.put(id, to);
}
