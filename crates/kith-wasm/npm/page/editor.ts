// The rule editor. Each pause in the typing reloads the society.

import { KithError, type Society } from "kith-engine";
import { element } from "./elements.js";

const TYPING_MS = 300;

export function startEditor(society: Society, pack: string, onReload: () => void): void {
  const picker = element("file", HTMLSelectElement);
  const editor = element("rules", HTMLTextAreaElement);
  const report = element("report", HTMLElement);
  const { files } = society.request("pack_files", { pack: { builtin: pack } });
  let timer: number | undefined;

  function reload(): void {
    try {
      const { message } = society.reload({ pack: { name: pack, files } });
      const warnings = society.request("rules").diagnostics.map((it) => `${it.severity}: ${it.message}`);
      report.textContent = [message, ...warnings].join("\n");
      report.className = "";
    } catch (error) {
      if (!(error instanceof KithError)) throw error;
      report.textContent = `${error.message}\n\nThe last good rules run on.`;
      report.className = "failed";
      return;
    }
    onReload();
  }

  function open(): void {
    editor.value = files[picker.value] ?? "";
  }

  picker.append(...Object.keys(files).map((name) => new Option(name)));
  picker.value = "thresholds.ron";
  picker.addEventListener("change", open);
  editor.addEventListener("input", () => {
    files[picker.value] = editor.value;
    clearTimeout(timer);
    timer = setTimeout(reload, TYPING_MS);
  });
  open();
}
