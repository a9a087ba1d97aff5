import { init, Society } from "kith-engine";
import { startEditor } from "./editor.js";
import { element } from "./elements.js";
import { Street } from "./street.js";

const PACK = "lifesim";
const TICK_MS = 300;

await init();
const society = new Society({ pack: { builtin: PACK } }, 7);
const street = new Street(society);
street.draw();
startEditor(society, PACK, () => {
  street.draw();
});

let isPaused = false;
const pause = element("pause", HTMLButtonElement);
pause.addEventListener("click", () => {
  isPaused = !isPaused;
  pause.textContent = isPaused ? "Play" : "Pause";
});
setInterval(() => {
  if (isPaused) return;
  society.tick();
  street.draw();
}, TICK_MS);
