import type { Rgb } from "phalanx-client";

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

export function setText(id: string, text: string): void {
  write(byId(id, HTMLElement), text);
}

export function write(element: Element, text: string): void {
  // Writing the same text again would undo a user's selection of it, such as of a hash.
  if (element.textContent !== text) element.textContent = text;
}

/** Strings become text nodes, so no name can become markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** A double click's second half is ignored, since the button may mean something else by then. */
export function onSingleClick(element: HTMLElement, act: () => void): void {
  element.addEventListener("click", ({ detail }) => {
    if (detail <= 1) act();
  });
}

export function makeButton(label: string, act: () => void): HTMLButtonElement {
  const button = make("button", "", label);
  onSingleClick(button, act);
  return button;
}

/** A parent's children, one for each item. They last, or a click across an update would be lost. */
export class KeyedList<Item extends { readonly id: string }> {
  private readonly rows = new Map<string, Row<Item>>();

  constructor(
    private readonly parent: HTMLElement,
    private readonly makeRow: (item: Item) => Row<Item>,
  ) {}

  show(items: readonly Item[]): void {
    const wanted = new Set(items.map(({ id }) => id));
    for (const [id, { element }] of this.rows) {
      if (wanted.has(id)) continue;
      element.remove();
      this.rows.delete(id);
    }
    let next = this.parent.firstElementChild;
    for (const item of items) {
      const row = this.rows.get(item.id) ?? this.makeRow(item);
      this.rows.set(item.id, row);
      row.update(item);
      if (row.element === next) next = next.nextElementSibling;
      else this.parent.insertBefore(row.element, next);
    }
  }
}

export interface Row<Item> {
  readonly element: HTMLElement;
  update(item: Item): void;
}

export function canvasContext(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (context === null) throw new Error("the browser gives no 2D canvas");
  return context;
}

/** Clears a canvas and matches it to its size on the page, so that it is drawn in CSS pixels. */
export function clearedContext(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvasContext(canvas);
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return context;
}

export function cssColour([red, green, blue]: Rgb): string {
  return `rgb(${255 * red} ${255 * green} ${255 * blue})`;
}
