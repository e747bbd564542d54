// Building elements. A string always becomes text, never markup.

export type Child = Node | string | false | null | undefined;

type Properties<Element> = Partial<Omit<Element, "style">>;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Properties<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, ...children);
  return element;
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number>,
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function button(label: string, onclick: () => unknown, className = ""): HTMLButtonElement {
  return h("button", { type: "button", className, onclick }, label);
}

export function row(...children: Child[]): HTMLElement {
  return h("div", { className: "row" }, ...children);
}

export function field(label: string, control: HTMLElement): HTMLLabelElement {
  control.ariaLabel = label;
  return h("label", { className: "field" }, h("span", {}, label), control);
}

/** Each choice is a value and its label. */
export function select(choices: [string, string][], chosen: string, onChange: (value: string) => unknown) {
  const options = choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  const control = h("select", {}, ...options);
  control.onchange = () => onChange(control.value);
  return control;
}

/** For what is typed letter for letter, which a phone must not correct. */
export function verbatim<Control extends HTMLElement>(control: Control): Control {
  control.setAttribute("autocorrect", "off");
  return Object.assign(control, { spellcheck: false, autocapitalize: "off", autocomplete: "off" });
}

export function dialog(title: string, close: string, ...children: Child[]): HTMLDialogElement {
  const heading = h(
    "header",
    {},
    h("h2", {}, title),
    button(close, () => box.close()),
  );
  const box: HTMLDialogElement = h("dialog", { ariaLabel: title }, heading, ...children);
  box.addEventListener("close", () => box.remove());
  document.body.append(box);
  box.showModal();
  return box;
}

export const decode = (bytes: Uint8Array) => new TextDecoder().decode(bytes);
export const encode = (text: string) => new TextEncoder().encode(text);
