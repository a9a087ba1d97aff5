// Gives the language `kith` to the files that the server recognises. A game's other .ron files keep theirs.

import * as vscode from "vscode";
import { RON_FILES, type Server } from "./server";

/** How long typing must pause before the server is asked about a file again. */
const PAUSE_MS = 300;

export class LanguageAssigner implements vscode.Disposable {
  /** A document is assigned only once, so that the user can choose another language for it. */
  private readonly assigned = new WeakSet<vscode.TextDocument>();
  private readonly listeners: vscode.Disposable[];
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly server: Server) {
    this.listeners = [
      vscode.workspace.onDidOpenTextDocument((document) => void this.assign(document)),
      // A new file becomes Kith's by what is typed in it, or in a pack.ron beside it.
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (vscode.languages.match(RON_FILES, document)) this.assignSoon();
      }),
    ];
  }

  assignSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.assignAll(), PAUSE_MS);
  }

  async assignAll(): Promise<void> {
    await Promise.all(vscode.workspace.textDocuments.map((document) => this.assign(document)));
  }

  private async assign(document: vscode.TextDocument): Promise<void> {
    if (this.assigned.has(document) || !vscode.languages.match(RON_FILES, document)) return;
    const connection = await this.server.connection();
    // If an edit or a restart cuts the request short, it also leads to another.
    const project = await connection?.projectOf(document).catch(() => null);
    if (!project || document.isClosed) return;
    this.assigned.add(document);
    await vscode.languages.setTextDocumentLanguage(document, "kith");
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(...this.listeners).dispose();
  }
}
