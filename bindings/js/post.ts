import * as check from "./check.js";
import type { Core, Event as CoreEvent, Request as CoreRequest } from "./core.js";
import { attempt } from "./errors.js";
import type { EventType, Provider, Request, WorldEvent } from "./types.js";

const TYPES: Record<EventType | "*", true> = {
  "*": true, saw: true, glimpsed: true, lost: true, said: true, noise: true, took: true, putDown: true, gave: true, hurt: true,
  died: true, opened: true, closed: true, spawned: true, removed: true, noted: true, ended: true, goal: true,
  step: true, error: true, other: true,
};

interface Subscription {
  type: EventType | "*";
  listener: (event: WorldEvent) => void;
}

/** Names ignore letter case. */
const fold = (name: string) => name.toUpperCase().toLowerCase();

/**
 * Takes a world's events to its listeners, and its requests to their providers. They are called
 * only after the core has returned, so they may call it again.
 */
export class Post {
  readonly #core: Core;
  readonly #subscriptions = new Set<Subscription>();
  readonly #providers = new Map<string, Provider>();
  readonly #open = new Map<number, AbortController>();
  /** What happened as the world was made. It waits for the first step, when there may be listeners. */
  readonly #opening: CoreEvent[];
  readonly #queue: CoreEvent[] = [];
  #isListening = false;
  #isDelivering = false;
  #isClosed = false;

  constructor(core: Core) {
    this.#core = core;
    core.listen(["*"]);
    this.#opening = core.events();
  }

  subscribe(type: unknown, listener: (event: WorldEvent) => void): () => void {
    const subscription = { type: check.keyOf(type, "the event's type", TYPES), listener: check.callback(listener, "the listener") };
    this.#subscriptions.add(subscription);
    this.#listen();
    return () => {
      if (this.#subscriptions.delete(subscription)) this.#listen();
    };
  }

  /** A restored world may already be waiting on the goal. */
  provide(goal: string, provider: Provider): void {
    this.#providers.set(fold(goal), provider);
    this.#listen();
    const waiting = this.#core.requests().filter((request) => fold(request.goal) === fold(goal));
    for (const request of waiting) this.#queue.push({ happening: { type: "requested", request }, tick: 0, entity: null, text: "" });
    this.#deliver();
  }

  provides(goal: string): boolean {
    return this.#providers.has(fold(goal));
  }

  /** Runs a tick, and passes on what it raised. */
  step(): void {
    this.#core.step();
    if (this.#opening.length > 0) for (const event of this.#opening.splice(0)) this.#queue.push(event);
    this.#collect();
  }

  /** Makes a change, and passes on what it raised. */
  change<T>(call: () => T): T {
    const result = attempt(call);
    this.#collect();
    return result;
  }

  #collect(): void {
    if (this.#isListening) for (const event of this.#core.events()) this.#queue.push(event);
    this.#deliver();
  }

  close(): void {
    this.#isClosed = true;
    this.#subscriptions.clear();
    this.#providers.clear();
    for (const controller of this.#open.values()) controller.abort();
  }

  #listen(): void {
    const requests = this.#providers.size > 0 ? ["requested", "withdrawn"] : [];
    const types = new Set([...[...this.#subscriptions].map(({ type }) => type), ...requests]);
    this.#core.listen([...types]);
    this.#isListening = types.size > 0;
  }

  /** One listener's error keeps nothing from the others. The first is thrown at the end. */
  #deliver(): void {
    if (this.#isDelivering || this.#queue.length === 0) return;
    this.#isDelivering = true;
    const errors: unknown[] = [];
    const guarded = (call: () => void) => {
      try {
        call();
      } catch (error) {
        errors.push(error);
      }
    };
    // The queue grows as listeners change the world.
    for (const { happening, ...facts } of this.#queue) {
      if (happening.type === "requested") guarded(() => this.#start(happening.request));
      else if (happening.type === "withdrawn") this.#withdraw(happening.request);
      else {
        const event: WorldEvent = { ...happening, ...facts };
        for (const subscription of [...this.#subscriptions]) {
          const { type, listener } = subscription;
          if ((type === "*" || type === event.type) && this.#subscriptions.has(subscription)) guarded(() => listener(event));
        }
      }
    }
    this.#queue.length = 0;
    this.#isDelivering = false;
    if (errors.length > 0) throw errors[0];
  }

  #start({ id, actor, goal, args }: CoreRequest): void {
    const provider = this.#providers.get(fold(goal));
    if (!provider || this.#open.has(id) || !this.#core.is_awaited(id)) return;
    const controller = new AbortController();
    this.#open.set(id, controller);
    const request: Request = {
      id,
      actor,
      goal,
      args,
      signal: controller.signal,
      finish: (result = null) => this.#reply(id, check.value(result, "the result"), (value) => this.#core.finish(id, value)),
      fail: (why = "the game could not do it") => this.#reply(id, check.text(why, "the reason"), (reason) => this.#core.fail(id, reason)),
    };
    // Or its actor would wait for ever.
    const giveUp = (error: unknown) => {
      request.fail(error instanceof Error ? error.message.slice(0, 200) : undefined);
      throw error;
    };
    try {
      const work = provider(request);
      if (work instanceof Promise) void work.catch((error: unknown) => (controller.signal.aborted ? undefined : giveUp(error)));
    } catch (error) {
      giveUp(error);
    }
  }

  #withdraw(id: number): void {
    this.#open.get(id)?.abort();
    this.#open.delete(id);
  }

  #reply<T>(id: number, outcome: T, send: (outcome: T) => void): boolean {
    if (this.#isClosed || !this.#core.is_awaited(id)) return false;
    this.change(() => {
      send(outcome);
      this.#open.delete(id);
    });
    return true;
  }
}
