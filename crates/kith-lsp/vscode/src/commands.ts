// Runs, tests and watches a file's project in a terminal.

import * as vscode from "vscode";
import { type Action, invocation } from "./invocation";
import type { Server } from "./server";

/** What a lens has played. A null scenario is the demo. */
interface Play {
  rules: string;
  mods: string[];
  scenario: string | null;
}

/** A menu passes its file, a lens passes its play, and the command palette passes nothing. */
export type Target = vscode.Uri | Play | undefined;

export async function perform(action: Action, target: Target, server: Server): Promise<void> {
  try {
    await startTask(action, target, server);
  } catch (error) {
    void vscode.window.showErrorMessage((error as Error).message);
  }
}

async function startTask(action: Action, target: Target, server: Server): Promise<void> {
  if (!vscode.workspace.isTrusted) throw new Error(`Trust this workspace to ${action} its rules.`);
  const play = target && "rules" in target ? target : undefined;
  const uri = target instanceof vscode.Uri ? target : undefined;
  const document = uri ? await vscode.workspace.openTextDocument(uri) : vscode.window.activeTextEditor?.document;
  let connection = await server.connection();
  // Kith may have been installed since. If not, this says so again.
  if (!connection?.client.isRunning()) {
    await vscode.commands.executeCommand("kith.restart");
    connection = await server.connection();
  }
  if (!connection) return;
  const project = play
    ? { ...play, isScenario: play.scenario !== null }
    : document && (await connection.projectOf(document));
  if (!document || !project)
    throw new Error(`Open one of Kith's rule files or scenarios, so that it is clear what to ${action}.`);

  const folder = vscode.workspace.getWorkspaceFolder(document.uri);
  const { cwd, args } = invocation(action, project, play?.scenario ?? document.uri.fsPath, folder?.uri.fsPath);
  // No shell is involved, so a path is passed as it is. VS Code saves edited files before it starts a task.
  const execution = new vscode.ProcessExecution(connection.program, args, { cwd });
  const task = new vscode.Task(
    { type: "process" },
    folder ?? vscode.TaskScope.Workspace,
    action,
    "kith",
    execution,
    [],
  );
  task.presentationOptions = { clear: true, echo: false, focus: action === "watch", showReuseMessage: false };
  await vscode.tasks.executeTask(task);
}
