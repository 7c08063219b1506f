// The Map and Goals views as a designer handles them: by mouse, with a few names typed.

import type { Locator } from "@playwright/test";
import { expect, type Cell, type Sandbox } from "./sandbox.ts";

export class Designer {
  readonly menu: Locator;
  readonly form: Locator;
  readonly board: Locator;
  readonly palette: Locator;
  readonly details: Locator;

  constructor(readonly sandbox: Sandbox) {
    this.menu = sandbox.page.locator("dialog.popover");
    this.form = sandbox.page.getByRole("complementary", { name: "Form" });
    this.board = sandbox.page.getByRole("application", { name: "Board" });
    this.palette = sandbox.page.getByRole("group", { name: "Palette" });
    this.details = sandbox.page.getByRole("complementary", { name: "Selection" });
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

  goal(name: string) {
    return this.sandbox.page.locator(`[data-goal="${name}"]`);
  }

  state(name: string) {
    return this.sandbox.page.locator(`[data-state="${name}"]`);
  }

  arrow(description: string) {
    return this.board.getByRole("button", { name: description });
  }

  /** Opens a goal's chart, from any view. */
  async openGoal(name: string) {
    await this.show("Goals");
    await this.goal(name).dblclick();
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

  /** To the selected box. */
  async addStep(step: string) {
    await this.press(this.details, "Add a step");
    await this.choose(step);
  }

  /** Drags one state onto another. */
  async link(from: string, to: string, when: string) {
    await this.state(from).dragTo(this.state(to));
    await this.choose(when);
    await expect(this.menu).toBeHidden();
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
