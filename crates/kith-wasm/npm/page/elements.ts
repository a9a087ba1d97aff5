/** The page's element with this id. */
export function element<T extends Element>(id: string, Type: new () => T): T {
  const found = document.getElementById(id);
  if (found instanceof Type) return found;
  throw new Error(`the page has no ${Type.name} #${id}`);
}

/** A new element. Labels and stories are a modder's text, so they never go in as HTML. */
export function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, text: string): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.textContent = text;
  return made;
}
