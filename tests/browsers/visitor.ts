// The page in Firefox or WebKit, as their makers release them. Playwright drives only its own builds.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect } from "@playwright/test";
import { Builder, By, Key, until, type WebDriver } from "selenium-webdriver";

/** It only ends a journey that hangs. */
const PATIENCE = 120_000;

export const BROWSERS = {
  firefox: {
    driver: "geckodriver",
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { binary: process.env.FIREFOX, args: ["-headless"] } },
  },
  webkit: { driver: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" } },
};

declare global {
  interface Window {
    errors?: string[];
  }
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export class Visitor {
  private constructor(
    readonly driver: WebDriver,
    private readonly service: ChildProcess,
  ) {}

  static async in(browser: (typeof BROWSERS)[keyof typeof BROWSERS]) {
    const port = await freePort();
    const [service, address] = [spawn(browser.driver, [`--port=${port}`], { stdio: "ignore" }), `http://127.0.0.1:${port}`];
    process.once("exit", () => service.kill());
    await expect(() => fetch(`${address}/status`)).toPass({ timeout: PATIENCE });
    const driver = await new Builder().usingServer(address).withCapabilities(browser.capabilities).build();
    await driver.manage().window().setRect({ width: 1440, height: 980 });
    return new Visitor(driver, service);
  }

  async leave() {
    await this.driver.quit();
    this.service.kill();
  }

  /** Loads an address afresh, even if it differs from the last only after its `#`. */
  async visit(address: string) {
    await this.expectNoErrors();
    await this.driver.get("about:blank");
    await this.driver.get(address);
    await this.driver.executeScript(() => {
      const errors: string[] = (window.errors = []);
      addEventListener("error", (event) => errors.push(event.message));
      addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
      console.error = (...parts) => errors.push(parts.join(" "));
    });
  }

  async expectNoErrors() {
    expect(await this.driver.executeScript(() => window.errors ?? [])).toEqual([]);
  }

  /** By a CSS selector, or by an XPath, which starts with `//`. */
  find(where: string) {
    return this.driver.wait(until.elementLocated(where.startsWith("//") ? By.xpath(where) : By.css(where)), PATIENCE);
  }

  /** The first button with this name, within an XPath if one is given. */
  async press(name: string, within = "") {
    await this.find(`${within}//button[not(@disabled)][@aria-label="${name}" or normalize-space()="${name}"]`).click();
  }

  /** All the text in what a CSS selector finds. */
  text(selector: string) {
    const read = (all: string) => [...document.querySelectorAll(all)].map((it) => it.textContent).join("\n");
    return this.driver.executeScript<string>(read, selector);
  }

  async sees(selector: string, text: string | RegExp) {
    await expect.poll(() => this.text(selector), { message: selector, timeout: PATIENCE }).toMatch(text);
  }

  async step(ticks: number) {
    await this.driver.executeScript((count: number) => {
      for (let tick = 0; tick < count; tick++) dispatchEvent(new KeyboardEvent("keydown", { key: "." }));
    }, ticks);
  }

  /** Types at the end of the Code view's text. */
  async type(...keys: string[]) {
    await this.find(".cm-line").click();
    const end = this.driver.actions().keyDown(Key.CONTROL).sendKeys(Key.END).keyUp(Key.CONTROL);
    await end.sendKeys(...keys).perform();
  }
}
