// What shows in place of content: nothing yet, loading, failed, or a question before something is lost.
import { useAction, useResource } from "../lib/hooks.js";
import { fromServer, t } from "../lib/i18n.js";
import { h, html } from "../lib/ui.js";
import { Button, Dialog, Icon } from "./controls.js";

export const Empty = ({ icon, title, children }) =>
  html`<div class="empty">
    <span class="empty-icon"><${Icon} name=${icon} /></span>
    <strong>${title}</strong>
    ${children && html`<p>${children}</p>`}
  </div>`;

export const Loading = () =>
  html`<div class="loading" role="status" aria-label=${t("Loading")}><i></i><i></i><i></i></div>`;

export const Dots = () =>
  html`<span class="dots" role="status" aria-label=${t("Loading")}><i></i><i></i><i></i></span>`;

export const Problem = ({ error, retry }) =>
  error &&
  html`<div class="problem" role="alert">
    <${Icon} name="circle-x" />
    <span>${fromServer(error.message ?? error)}</span>
    ${retry && html`<${Button} onClick=${retry}>${t("Try again")}<//>`}
  </div>`;

/** The child is a function of the resource's data. */
export const Loaded = ({ resource: { data, error, reload }, children }) => [
  html`<${Problem} error=${error} retry=${reload} />`,
  data === undefined ? !error && html`<${Loading} />` : children(data),
];

export function Confirm({ title, verb, act, onClose, children }) {
  const action = useAction(() => act().then(onClose));
  return html`<${Dialog} title=${title} onClose=${onClose}>
    <p>${children}</p>
    <${Problem} error=${action.error} />
    <footer>
      <${Button} onClick=${onClose}>${t("Cancel")}<//>
      <${Button} kind="danger" disabled=${action.busy} onClick=${action.run}>${verb}<//>
    </footer>
  <//>`;
}

export const Page = ({ title, about, actions, children }) =>
  html`<div class="page">
    <header class="page-head">
      <div>
        <h1>${title}</h1>
        <p>${about}</p>
      </div>
      ${actions}
    </header>
    ${children}
  </div>`;

/** A component whose module is fetched when it first shows, so that the page opens without it. */
export function lazy(load, name, Placeholder = Loading) {
  let loaded;
  return (props) => {
    const { error } = useResource(async () => void (loaded ??= (await load())[name]), []);
    if (loaded) return h(loaded, props);
    if (!error) return h(Placeholder, props);
    // A browser remembers a failed import until the page is loaded again.
    return html`<${Problem}
      error=${t("This part of the page could not be loaded.")}
      retry=${() => location.reload()}
    />`;
  };
}
