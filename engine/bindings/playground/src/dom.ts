type Child = Node | string | false | null | undefined;
type Properties<E> = Partial<Omit<E, "style" | "innerHTML" | "outerHTML">> & { style?: string };

/** Makes an element. Strings become text nodes, so nothing from a pack is ever read as markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Properties<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, ...children);
  return element;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function button(className: string, onclick: () => void, ...children: Child[]): HTMLButtonElement {
  return h("button", { type: "button", className, onclick }, ...children);
}

/** A labelled group of choices, given as value and text; nothing if there are none. */
export function choices(label: string, options: [string, string][]): Child {
  return options.length > 0 && h("optgroup", { label }, ...options.map(([value, text]) => new Option(text, value)));
}

export function byId<E extends HTMLElement = HTMLElement>(id: string): E {
  return document.getElementById(id) as E;
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(3)}%`;
}

export function figure(value: number, digits = 2): string {
  return value.toLocaleString("en", { maximumFractionDigits: digits });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
