// Starts and stops `kith lsp`.

import { homedir } from "node:os";
import * as vscode from "vscode";
import { DidChangeConfigurationNotification, LanguageClient } from "vscode-languageclient/node";
import { ACTIONS, type Project } from "./invocation";
import { expand, findProgram } from "./program";

/** The server sees every .ron file, and says nothing about those that aren't Kith's. */
export const RON_FILES = { scheme: "file", pattern: "**/*.[rR][oO][nN]" };

export class Connection {
  constructor(
    readonly program: string,
    readonly client: LanguageClient,
  ) {}

  /** The pack and mods of an open file, or null if the file isn't Kith's. */
  projectOf(document: vscode.TextDocument): Promise<Project | null> {
    const textDocument = this.client.code2ProtocolConverter.asTextDocumentIdentifier(document);
    return this.client.sendRequest("kith/project", { textDocument });
  }
}

export class Server {
  private readonly log = vscode.window.createOutputChannel("Kith", { log: true });
  private started: Promise<Connection | undefined> | undefined;

  /** Starts the server at the first call. If that fails, the user is told once, and this gives undefined. */
  connection(): Promise<Connection | undefined> {
    return (this.started ??= this.start());
  }

  restart(): Promise<Connection | undefined> {
    // Each restart waits for the one before, so that only one server runs.
    return (this.started = this.stop().then(() => this.start()));
  }

  /** Tells a running server to ask for the settings again. */
  async reconfigure(): Promise<void> {
    const client = (await this.started)?.client;
    if (client?.isRunning()) await client.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
  }

  async stop(): Promise<void> {
    const connection = await this.started;
    await connection?.client.dispose().catch((error: unknown) => {
      this.log.warn(String(error));
    });
  }

  private async start(): Promise<Connection | undefined> {
    try {
      const setting = vscode.workspace.getConfiguration("kith").get<string | null>("path") ?? "";
      const program = await findProgram(expand(setting, vscode.workspace.workspaceFolders?.[0]?.uri.fsPath));
      const client = new LanguageClient(
        "kith",
        "Kith",
        { command: program, args: ["lsp"], options: { cwd: homedir() } },
        {
          documentSelector: [RON_FILES],
          outputChannel: this.log,
          initializationOptions: { commands: ACTIONS.map((action) => `kith.${action}`) },
          middleware: { provideHover: async (document, at, token, next) => colour(await next(document, at, token)) },
        },
      );
      await client.start();
      return new Connection(program, client);
    } catch (error) {
      void offerRemedies((error as Error).message);
      return undefined;
    }
  }
}

/** The server marks the code in a hover as `ron`, which VS Code has no grammar for. */
function colour(hover: vscode.Hover | null | undefined): vscode.Hover | null | undefined {
  for (const part of hover?.contents ?? []) {
    if (part instanceof vscode.MarkdownString) part.value = part.value.replace(/^(`{3,})ron$/gm, "$1kith");
  }
  return hover;
}

async function offerRemedies(message: string): Promise<void> {
  const choice = await vscode.window.showErrorMessage(message, "Open Setting", "Try Again");
  if (choice === "Open Setting") await vscode.commands.executeCommand("workbench.action.openSettings", "kith.path");
  if (choice === "Try Again") await vscode.commands.executeCommand("kith.restart");
}
