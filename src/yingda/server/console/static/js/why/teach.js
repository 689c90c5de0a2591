// Makes a sentence that nothing understood an example of a skill's intent.
import { api } from "../lib/api.js";
import { includes } from "../lib/format.js";
import { useAction, useChanges, useResource } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { Model, html, useEffect, useState } from "../lib/ui.js";
import { Button, Dialog, Icon, IconButton, SearchBox } from "../parts/controls.js";
import { Loaded, Problem } from "../parts/states.js";
import { Code } from "./frames.js";

/** A longer list gets a search box. */
const FEW = 8;
const nameOf = ({ service, intent }) => `${service}.${intent}`;

/** Shared, so that a list of sentences asks the server once, and all of them know what has been taught. */
const lessons = new (class extends Model {
  /** The intent that one click adds to: the last one chosen, or the only one there is. */
  offered;
  taught = new Map();
  #asked;

  async intents() {
    const { teachable } = await api.get("skills");
    const last = this.offered && teachable.find((each) => nameOf(each) === nameOf(this.offered));
    this.offered = teachable.length === 1 ? teachable[0] : last;
    this.changed();
    return teachable;
  }

  prepare() {
    this.#asked ??= this.intents().catch(() => {}); // the dialog asks again, and reports it
  }

  async add(intent, text) {
    await api.post("skills/examples", { ...intent, text });
    this.offered = intent;
    this.taught.set(text, nameOf(intent));
    this.changed();
  }
})();

export function Teach({ text }) {
  const { offered, taught } = useChanges(lessons);
  const [open, setOpen] = useState(false);
  const teach = useAction((intent) => lessons.add(intent, text));
  useEffect(() => lessons.prepare(), []);
  if (taught.has(text)) {
    return html`<p class="note taught" role="status">
      <${Icon} name="check" />${t("Added to {intent}", { intent: taught.get(text) })}
    </p>`;
  }
  const choose = () => setOpen(true);
  return html`
    <div class="teach">
      <${Button}
        icon="graduation-cap"
        kind="small"
        disabled=${teach.busy}
        onClick=${offered ? () => teach.run(offered) : choose}
      >
        ${offered ? t("Add to {intent}", { intent: nameOf(offered) }) : t("Add as an example")}
      <//>
      ${offered && html`<${IconButton} icon="ellipsis" label=${t("Add to another intent")} onClick=${choose} />`}
    </div>
    ${
      open
        ? html`<${Chooser} text=${text} teach=${teach} onClose=${() => setOpen(false)} />`
        : html`<${Problem} error=${teach.error} />`
    }
  `;
}

function Chooser({ text, teach, onClose }) {
  const intents = useResource(() => lessons.intents(), []);
  return html`<${Dialog} title=${t("Which intent is this?")} onClose=${onClose}>
    <p class="sentence" lang="zh-CN">${text}</p>
    <${Loaded} resource=${intents}>
      ${(all) => (all.length ? html`<${Intents} all=${all} teach=${teach} />` : html`<${FirstSkill} text=${text} />`)}
    <//>
    <${Problem} error=${teach.error} />
  <//>`;
}

function Intents({ all, teach }) {
  const [typed, setTyped] = useState("");
  const listed = all.filter((each) => includes(nameOf(each), typed));
  return html`
    ${all.length > FEW && html`<${SearchBox} label=${t("Find an intent")} value=${typed} onInput=${setTyped} />`}
    <div class="intents">
      ${listed.map(
        (each) =>
          html`<${Button} disabled=${teach.busy} onClick=${() => teach.run(each)}>
            <code>${each.service}<span>.${each.intent}</span></code>
          <//>`,
      )}
      ${!listed.length && html`<p class="note">${t("Nothing matches")}</p>`}
    </div>
  `;
}

function FirstSkill({ text }) {
  const example = JSON.stringify(text); // a JSON string is YAML too
  const file = ["name: mine", "intents:", "  first:", `    examples: [${example}]`, "    answer: 好的。"];
  return html`
    <p>
      ${t("Only skills from files take examples, and none is served. Save this one, and serve it with --skill mine.yaml.")}
    </p>
    <${Code} title="mine.yaml" text=${file.join("\n")} />
  `;
}
