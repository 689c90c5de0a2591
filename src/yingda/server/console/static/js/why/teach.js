// Makes a sentence that nothing understood an example of a skill's intent.
import { api } from "../lib/api.js";
import { useAction, useResource } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { html, useState } from "../lib/ui.js";
import { Button, Dialog, Icon } from "../parts/controls.js";
import { Empty, Loaded, Problem } from "../parts/states.js";

export function Teach({ text }) {
  const [open, setOpen] = useState(false);
  const teach = useAction(async ({ service, intent }) => {
    await api.post("skills/examples", { service, intent, text });
    setOpen(false);
    return `${service}.${intent}`;
  });
  if (teach.data) {
    return html`<p class="note taught" role="status">
      <${Icon} name="check" />${t("Added to {intent}", { intent: teach.data })}
    </p>`;
  }
  return html`
    <${Button} icon="graduation-cap" kind="small" onClick=${() => setOpen(true)}>${t("Add as an example")}<//>
    ${open && html`<${Intents} text=${text} teach=${teach} onClose=${() => setOpen(false)} />`}
  `;
}

function Intents({ text, teach, onClose }) {
  const skills = useResource(() => api.get("skills"), []);
  return html`<${Dialog} title=${t("Which intent is this?")} onClose=${onClose}>
    <p class="sentence" lang="zh-CN">${text}</p>
    <${Loaded} resource=${skills}>
      ${({ teachable }) =>
        teachable.length
          ? html`<div class="intents">
              ${teachable.map(
                (each) =>
                  html`<${Button} disabled=${teach.busy} onClick=${() => teach.run(each)}>
                    <code>${each.service}<span>.${each.intent}</span></code>
                  <//>`,
              )}
            </div>`
          : html`<${Empty} icon="puzzle" title=${t("No skill takes examples")}>
              ${t("Write a skill in YAML and serve it with --skill. Its intents then appear here.")}
            <//>`}
    <//>
    <${Problem} error=${teach.error} />
  <//>`;
}
