// Words on the page. Names come from configs and maps, so they only ever enter it as text nodes.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
/** @param {Triple} colour */
export const cssColour = (colour) => `rgb(${colour.join(",")})`;
/** @param {number} value */
export const showNumber = (value) => String(Math.round(value * 10) / 10);
/** @param {Triple} point */
export const showPoint = (point) => point.map(showNumber).join(", ");

/** Fills a translated message's {placeholders}. @param {string} message @param {Record<string, string | number>} values */
export const fillIn = (message, values) => message.replace(/\{(\w+)\}/g, (_whole, name) => String(values[name]));

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @param {Triple} colour */
export function swatch(colour, className = "dot") {
  const made = element("i", className);
  made.style.color = cssColour(colour);
  return made;
}

/** A list item that can be pressed. @param {() => void} action @param {(Node | string)[]} children */
export function linkItem(action, ...children) {
  const button = element("button", "link", ...children);
  button.addEventListener("click", action);
  return element("li", "", button);
}

/** Leaves the page alone if nothing changes, which saves a layout in every frame. @param {HTMLElement} target @param {string} text */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}
