// Screens describe elements with `h`, and `patch` changes only what differs, so focus and playback survive.
// Text only ever becomes a text node: nothing here parses HTML, so no name can be markup.

const SVG = "http://www.w3.org/2000/svg";
export const SETTLE_MS = 600;

/** h("button.primary", { onclick }, "Deal"). The properties are optional, and a false child is left blank. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const props = rest[0]?.constructor === Object && !rest[0].tag ? rest.shift() : {};
  const children = rest.flat(Infinity).map((child) => (child?.tag ? child : child || child === 0 ? `${child}` : ""));
  return {
    tag: tag || "div",
    props: { ...props, class: [...classes, props.class].filter(Boolean).join(" ") },
    children,
  };
}

export function patch(parent, nodes) {
  nodes.forEach((node, place) => {
    let element = parent.childNodes[place];
    if (!element || !fits(element, node)) {
      const fresh = create(node, parent);
      if (node.tag) update(fresh, node);
      element ? element.replaceWith(fresh) : parent.append(fresh);
    } else if (node.tag) update(element, node);
    else if (element.data !== node) element.data = node;
  });
  while (parent.childNodes.length > nodes.length) parent.lastChild.remove();
}

function fits(element, node) {
  if (!node.tag) return element instanceof Text;
  return element.localName === node.tag && element.described.key === node.props.key;
}

function create(node, parent) {
  if (!node.tag) return new Text(node);
  const drawn = node.tag === "svg" || parent instanceof SVGElement;
  return drawn ? document.createElementNS(SVG, node.tag) : document.createElement(node.tag);
}

function update(element, { tag, props, children }) {
  const before = element.described ?? {};
  element.described = props;
  if (!tag.includes("-")) patch(element, children); // a custom element draws its own inside
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (name === "key") continue;
    if (name.startsWith("on"))
      element[name] = (event) => void value?.(event); // a false result would cancel the event
    else if (name === "style") setStyle(element, before.style, value);
    else if (name === "checked" || (name === "value" && tag !== "option"))
      setControl(element, name, before[name], value);
    else if (value !== before[name]) setAttribute(element, name, value);
  }
}

/** What the user has just set stays, until the referee has had time to agree or refuse. */
function setControl(control, name, before, value) {
  const beingTyped = name === "value" && control.localName === "input" && control === document.activeElement;
  const justSet = value === before && performance.now() - control.changedAt < SETTLE_MS;
  if (!beingTyped && !justSet && `${control[name]}` !== `${value}`) control[name] = value;
}

addEventListener("change", ({ target }) => (target.changedAt = performance.now()), true);

function setStyle(element, before = {}, style = {}) {
  for (const name of Object.keys({ ...before, ...style })) {
    if (style[name] !== before[name]) element.style.setProperty(name, style[name] ?? "");
  }
}

function setAttribute(element, name, value) {
  const spelt = name.startsWith("aria-");
  if (value == null || (value === false && !spelt) || (name === "class" && !value)) element.removeAttribute(name);
  else element.setAttribute(name, value === true && !spelt ? "" : value);
}
