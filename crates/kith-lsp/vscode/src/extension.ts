// What VS Code calls. The server starts only once a .ron file is opened or a command is given.

import * as vscode from "vscode";
import { perform, type Target } from "./commands";
import { ACTIONS } from "./invocation";
import { LanguageAssigner } from "./language";
import { Server } from "./server";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = new Server();
  const assigner = new LanguageAssigner(server);
  const restart = async (): Promise<void> => {
    await server.restart();
    await assigner.assignAll();
  };
  context.subscriptions.push(
    assigner,
    vscode.commands.registerCommand("kith.restart", restart),
    ...ACTIONS.map((action) =>
      vscode.commands.registerCommand(`kith.${action}`, (target: Target) => perform(action, target, server)),
    ),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("kith.path")) {
        void restart();
      } else if (change.affectsConfiguration("kith")) {
        void server.reconfigure();
        assigner.assignSoon();
      }
    }),
  );
  running = server;
  void assigner.assignAll();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
