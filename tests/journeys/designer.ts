// The Map and Goals views as a designer handles them: by mouse, with a few names typed.

import type { Locator } from "@playwright/test";
import { expect, type Cell, type Sandbox } from "./sandbox.ts";

export class Designer {
  readonly menu: Locator;
  readonly form: Locator;

  constructor(readonly sandbox: Sandbox) {
    this.menu = sandbox.page.locator("dialog.popover");
    this.form = sandbox.page.getByRole("complementary", { name: "Form" });
  }

  /** Opens an empty scenario, in the Map view. */
  async begin() {
    await this.sandbox.open("sentry");
    await this.sandbox.page.getByTitle("Scenarios").click();
    await this.sandbox.press("New scenario");
    await this.sandbox.press("Pause");
    await expect(this.form).toContainText("Building a level");
  }

  /** By the top bar, since the inspector has a Goals tab too. */
  async show(view: string) {
    await this.press(this.sandbox.page.getByRole("group", { name: "View" }), view);
  }

  state(name: string) {
    return this.sandbox.page.locator(".chart").getByRole("region", { name, exact: true });
  }

  arrow(description: string) {
    return this.sandbox.page.locator(".chart").getByRole("img", { name: description });
  }

  async press(within: Locator, name: string) {
    await within.getByRole("button", { name, exact: true }).first().click();
  }

  /** Chooses from the open menu. */
  async choose(label: string) {
    await this.menu.locator(".offers span").getByText(label, { exact: true }).first().click();
  }

  /** Types into the open menu. */
  async enter(text: string) {
    await this.menu.getByRole("textbox").fill(text);
    await this.press(this.menu, "OK");
    await expect(this.menu).toBeHidden();
  }

  async place(tool: string, ...cells: Cell[]) {
    await this.sandbox.press(tool);
    for (const cell of cells) await this.sandbox.click(cell);
  }

  async addStep(state: string, step: string) {
    await this.press(this.state(state), "Add a step");
    await this.choose(step);
  }

  /** Drags an arrow from one state to another. */
  async link(from: string, to: string, when: string) {
    const port = this.state(from).getByRole("button", { name: "Add a transition" });
    await port.dragTo(this.state(to).locator("header"));
    await this.choose(when);
  }

  /** Drags a number sideways. */
  async turn(dial: Locator, pixels: number) {
    await dial.hover();
    const box = await dial.boundingBox();
    if (!box) throw new Error("the number is not shown");
    const { mouse } = this.sandbox.page;
    await mouse.down();
    await mouse.move(box.x + box.width / 2 + pixels, box.y + box.height / 2, { steps: 3 });
    await mouse.up();
  }

  /** The scenario's text, by way of the Code view. */
  async text(back: string) {
    await this.sandbox.press("Code");
    const text = await this.sandbox.text();
    await this.show(back);
    return text;
  }
}
