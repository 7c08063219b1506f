import * as check from "./check.js";
import type { OrderByIds } from "./core.js";

type Identify = (who: unknown, what: string) => number;

type Checks = {
  [Each in OrderByIds as Each["type"]]: (given: Record<string, unknown>, id: Identify) => Omit<Each, "type">;
};

const CHECKS: Checks = {
  goTo: ({ to }) => ({ to: check.point(to, "`to`") }),
  head: ({ heading }) => ({ heading: check.number(heading, "`heading`") }),
  stop: () => ({}),
  take: ({ item }, id) => ({ item: id(item, "`item`") }),
  putDown: ({ item }, id) => ({ item: id(item, "`item`") }),
  give: ({ item, to }, id) => ({ item: id(item, "`item`"), to: id(to, "`to`") }),
  attack: ({ target }, id) => ({ target: id(target, "`target`") }),
  say: ({ words, to }, id) => ({ words: check.text(words, "`words`"), to: to === undefined ? to : id(to, "`to`") }),
  ask: ({ whom, topic }, id) => ({ whom: id(whom, "`whom`"), topic: check.text(topic, "`topic`") }),
  command: ({ name, at = [] }) => ({ name: check.text(name, "`name`"), at: check.list(at, "`at`", check.point) }),
};

export function checkOrder(order: unknown, identify: Identify): OrderByIds {
  if (!check.isObject(order)) throw check.wrong("the order", 'an object such as { type: "stop" }', order);
  const type = check.keyOf(order.type, "the order's type", CHECKS);
  return { type, ...CHECKS[type](order, identify) } as OrderByIds;
}
