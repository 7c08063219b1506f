import * as check from "./check.js";

type Given = Record<string, unknown>;
type Identify = (who: unknown, what: string) => number;

/** Each type of `Order`, as serde writes the Rust crate's. */
const ORDERS = {
  goTo: ({ to }: Given) => ({ go_to: check.point(to, "`to`") }),
  head: ({ heading }: Given) => ({ head: check.number(heading, "`heading`") }),
  stop: () => "stop",
  take: ({ item }: Given, id: Identify) => ({ take: id(item, "`item`") }),
  putDown: ({ item }: Given, id: Identify) => ({ put_down: id(item, "`item`") }),
  give: ({ item, to }: Given, id: Identify) => ({ give: [id(item, "`item`"), id(to, "`to`")] }),
  attack: ({ target }: Given, id: Identify) => ({ attack: id(target, "`target`") }),
  say: ({ words, to }: Given, id: Identify) => ({ say: [check.text(words, "`words`"), to === undefined ? null : id(to, "`to`")] }),
  ask: ({ whom, topic }: Given, id: Identify) => ({ ask: [id(whom, "`whom`"), check.text(topic, "`topic`")] }),
  command: ({ name, at = [] }: Given) => ({ command: [check.text(name, "`name`"), check.list(at, "`at`", check.point)] }),
};

export function toCoreOrder(order: unknown, identify: Identify): unknown {
  if (!check.isObject(order)) throw check.wrong("the order", 'an object such as { type: "stop" }', order);
  const types = Object.keys(ORDERS) as (keyof typeof ORDERS)[];
  return ORDERS[check.oneOf(order.type, "the order's type", types)](order, identify);
}
