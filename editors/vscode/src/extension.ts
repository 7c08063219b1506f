// Starts `glassmind lsp`, which does all the work.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { commands, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const SETTING = "glassmind.path";
const INSTALL = "Install it with `cargo install --locked --path cli` in Glassmind's source, or set its path.";

let client: LanguageClient | undefined;
/** Restarts take turns, so that there is never more than one server. */
let restarting = Promise.resolve();

export function activate({ subscriptions }: ExtensionContext) {
  const outputChannel = window.createOutputChannel("Glassmind", { log: true });

  async function start() {
    const command = workspace.getConfiguration().get<string>(SETTING, "").trim() || "glassmind";
    const problem = await problemWith(command);
    if (problem) return void complain(`${problem} ${INSTALL}`);
    const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "glass" }));
    client = new LanguageClient("glassmind", "Glassmind", { command, args: ["lsp"] }, { documentSelector, outputChannel });
    await client.start();
  }

  function restart() {
    const log = (error: unknown) => outputChannel.error(String(error));
    restarting = restarting.then(deactivate).catch(log).then(start).catch(log);
  }

  subscriptions.push(
    outputChannel,
    commands.registerCommand("glassmind.restart", restart),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(SETTING)) restart();
    }),
  );
  restart();
}

export async function deactivate() {
  const running = client;
  client = undefined;
  await running?.dispose();
}

/** The client would only say that the server has crashed, five times over. */
async function problemWith(command: string) {
  try {
    await promisify(execFile)(command, ["lsp", "--help"]);
  } catch (error) {
    const { code } = error as { code?: string | number };
    if (code === "ENOENT") return `The command "${command}" was not found.`;
    if (typeof code === "number") return `The command "${command}" has no language server, so it may be too old.`;
    return `The command "${command}" cannot be run (${code}).`;
  }
}

async function complain(message: string) {
  const choice = await window.showErrorMessage(message, "Set the path", "Try again");
  if (choice === "Set the path") await commands.executeCommand("workbench.action.openSettings", SETTING);
  if (choice === "Try again") await commands.executeCommand("glassmind.restart");
}
