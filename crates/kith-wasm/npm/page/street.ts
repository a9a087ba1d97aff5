// The game: the player and five neighbours, who stand in a ring.

import type { Choice, Id, Society } from "kith-engine";
import { element, make } from "./elements.js";

const NEIGHBOURS = {
  Ada: { extraversion: 0.9, agreeableness: 0.8 },
  Ben: { extraversion: 0.7, agreeableness: 0.1 },
  Cyd: { extraversion: 0.2, emotionality: 0.9 },
  Dag: { agreeableness: 0.3, honesty_humility: 0.2 },
  Eli: { agreeableness: 0.9, openness: 0.9 },
};
const MAX_STORIES = 60;

interface Person {
  id: Id;
  name: string;
  /** In hundredths of the street's width and height. */
  x: number;
  y: number;
  button: HTMLButtonElement;
}

export class Street {
  readonly #society: Society;
  readonly #people: Person[] = [];
  readonly #player: Person;
  #picked: Person;
  /** The buttons are made anew only when this changes, so that none is swapped in the middle of a click. */
  #shownChoices = "";

  constructor(society: Society) {
    this.#society = society;
    this.#player = this.#add("Kit", society.spawn("Kit"));
    this.#player.button.textContent += " (you)";
    this.#player.button.disabled = true;
    for (const [name, attributes] of Object.entries(NEIGHBOURS)) {
      this.#add(name, society.spawn(name, { attributes, activity: "socializing" }));
    }
    this.#picked = this.#people[1] ?? this.#player;
  }

  draw(): void {
    element("clock", HTMLElement).textContent = `Tick ${this.#society.now}`;
    for (const person of this.#people) person.button.ariaPressed = String(person === this.#picked);
    this.#drawStories();
    this.#drawBonds();
    this.#drawChoices();
  }

  #add(name: string, id: Id): Person {
    const angle = (2 * Math.PI * this.#people.length) / (Object.keys(NEIGHBOURS).length + 1);
    const person = {
      id,
      name,
      x: 50 - 42 * Math.sin(angle),
      y: 50 + 42 * Math.cos(angle),
      button: make("button", name),
    };
    Object.assign(person.button.style, { left: `${person.x}%`, top: `${person.y}%` });
    person.button.addEventListener("click", () => {
      this.#picked = person;
      this.draw();
    });
    element("street", HTMLElement).append(person.button);
    this.#people.push(person);
    return person;
  }

  #drawStories(): void {
    const stories = element("stories", HTMLElement);
    this.#society.drainEvents();
    for (const { story, characters } of this.#society.request("events").events) {
      if (story === null) continue;
      const line = make("li", story);
      line.classList.toggle("yours", characters.includes(this.#player.id));
      stories.prepend(line);
      stories.children[MAX_STORIES]?.remove();
    }
  }

  // An edit may take away any name, so what follows reads whole bonds, and asks for nothing by name.
  #drawBonds(): void {
    const lines = this.#people.flatMap((owner) =>
      this.#society.request("bonds", { id: owner.id }).bonds.flatMap((bond) => {
        const other = this.#people.find(({ id }) => id === bond.other);
        return other ? halfLine(owner, other, bond.scores.friendship ?? 0) : [];
      }),
    );
    element("bonds", SVGElement).replaceChildren(...lines);

    const { name, id } = this.#picked;
    const { bond } = this.#society.request("bond", { owner: id, other: this.#player.id });
    const scores = Object.entries(bond?.scores ?? {}).map(([score, value]) => `${score} ${value.toFixed(0)}`);
    element("feelings", HTMLElement).textContent = bond
      ? `What ${name} feels for you: ${scores.join(", ")} (${bond.tiers.join(", ")})`
      : `${name} doesn't know you yet.`;
  }

  #drawChoices(): void {
    const { choices } = this.#society.request("choices", { actor: this.#player.id, target: this.#picked.id });
    choices.sort((a, b) => a.label.localeCompare(b.label));
    const shown = JSON.stringify(choices, ["event", "label", "target", "refusal_label"]);
    if (shown === this.#shownChoices) return;
    this.#shownChoices = shown;
    element("choices", HTMLElement).replaceChildren(...choices.map((choice) => this.#buttonFor(choice)));
  }

  #buttonFor({ event, label, target, refusal_label }: Choice): HTMLButtonElement {
    const button = make("button", label);
    button.disabled = refusal_label !== null;
    button.title = refusal_label ?? "";
    button.addEventListener("click", () => {
      this.#society.fire(event, [this.#player.id, target]);
      this.draw();
    });
    return button;
  }
}

function halfLine(from: Person, to: Person, feeling: number): SVGElement {
  const line = document.createElementNS("http://www.w3.org/2000/svg", "line");
  const ends = { x1: from.x, y1: from.y, x2: (from.x + to.x) / 2, y2: (from.y + to.y) / 2 };
  for (const [name, value] of Object.entries(ends)) line.setAttribute(name, String(value));
  line.style.stroke = feeling < 0 ? "var(--dislike)" : "var(--like)";
  line.style.strokeWidth = String(Math.min(Math.abs(feeling), 100) / 10);
  return line;
}
