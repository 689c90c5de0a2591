// Preact, with tagged templates in place of JSX. Whatever is interpolated into one stays text.
import htm from "../../vendor/htm.js";
import { h } from "../../vendor/preact.js";

export const html = htm.bind(h);
export { h, render } from "../../vendor/preact.js";
export { useEffect, useErrorBoundary, useId, useLayoutEffect, useMemo, useRef, useState } from "../../vendor/hooks.js";

export const classes = (...names) => names.filter(Boolean).join(" ");

/** State that lives outside components. `useChanges` redraws one when it changes. */
export class Model extends EventTarget {
  #resting = false;
  #stale = false;

  /** After a redraw it rests for longer than that took, or a long answer in small pieces would freeze the page. */
  changed() {
    this.#stale = this.#resting;
    if (this.#resting) return;
    this.#resting = true;
    const began = performance.now();
    const wake = () => {
      this.#resting = false;
      if (this.#stale) this.changed();
    };
    this.dispatchEvent(new Event("change"));
    setTimeout(() => setTimeout(wake, Math.min(1000, 30 + 3 * (performance.now() - began))));
  }
}
