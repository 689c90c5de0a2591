// Preact, with tagged templates in place of JSX. Whatever is interpolated into one stays text.
import htm from "../../vendor/htm.js";
import { h } from "../../vendor/preact.js";

export const html = htm.bind(h);
export { h, render } from "../../vendor/preact.js";
export { useEffect, useErrorBoundary, useId, useLayoutEffect, useMemo, useRef, useState } from "../../vendor/hooks.js";

export const classes = (...names) => names.filter(Boolean).join(" ");

/** State that lives outside components. `useChanges` redraws one when it changes. */
export class Model extends EventTarget {
  changed() {
    this.dispatchEvent(new Event("change"));
  }
}
