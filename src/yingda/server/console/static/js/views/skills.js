import { api } from "../lib/api.js";
import { useResource, useSettled } from "../lib/hooks.js";
import { t } from "../lib/i18n.js";
import { html, useState } from "../lib/ui.js";
import { Badge, Icon, SearchBox, Select } from "../parts/controls.js";
import { Empty, Loaded, Page, Problem } from "../parts/states.js";
import { SubIntents } from "../why/sub-intents.js";

const BUILT_IN = {
  datetime: ["calendar-days", t("Dates, times, the lunar calendar and festivals"), "还有几天过年"],
  home: ["house", t("Lights, climate and other appliances"), "关掉书房的灯再把空调调高两度"],
  schedule: ["alarm-clock", t("Timers, alarms and reminders"), "每周一早上九点提醒我开会"],
  weather: ["sun", t("Forecasts, once a provider is set"), "明天杭州会下雨吗"],
  player: ["speaker", t("Playback and volume, for the device to carry out"), "大声一点"],
};

export function Skills() {
  const [typed, setTyped] = useState("");
  const [app, setApp] = useState("");
  const text = useSettled(typed.trim());
  const apps = useResource(() => api.get("apps"), []).data ?? [];
  const skills = useResource(() => api.get("skills"), [], 5000);
  const trial = useResource(async () => text && api.post("skills/try", { text, app }), [text, app]);
  return html`<${Page} title=${t("Skills")} about=${t("Try a sentence as you type. It is a dry run: nothing is operated or remembered.")}>
    <section class="panel">
      <div class="row">
        <${SearchBox} label=${t("Try a sentence")} value=${typed} onInput=${setTyped} />
        <${Select} label=${t("App")} options=${[["", t("All skills")], ...apps.map(({ id, name }) => [id, name])]} value=${app} onChange=${setApp} />
      </div>
      <div aria-live="polite">
        ${text && html`<${Loaded} resource=${trial}>${(events) => events && html`<${SubIntents} events=${events.map((event) => [0, event])} />`}<//>`}
      </div>
    </section>
    <h2>${t("Served")}</h2>
    <${Loaded} resource=${skills}>
      ${({ skills, agents, teachable, problems }) => [
        problems.map((problem) => html`<${Problem} error=${problem} />`),
        skills.length + agents.length
          ? html`<ul class="tiles">
              ${skills.map((name) => html`<${Skill} name=${name} teachable=${teachable} onTry=${setTyped} />`)}
              ${agents.map((name) => html`<li class="tile"><h3><${Icon} name="bot" />${name}<${Badge}>${t("Agent")}<//></h3></li>`)}
            </ul>`
          : html`<${Empty} icon="puzzle" title=${t("This assistant has no skills")} />`,
      ]}
    <//>
  <//>`;
}

function Skill({ name, teachable, onTry }) {
  const builtIn = Object.hasOwn(BUILT_IN, name);
  const service = name.replace(/^custom:/, "");
  const intents = teachable.filter((each) => each.service === service).map(({ intent }) => intent);
  const [icon, about, sample] = builtIn ? BUILT_IN[name] : ["puzzle", intents.join(" · ")];
  return html`<li class="tile">
    <h3><${Icon} name=${icon} />${service}<${Badge} tone=${!builtIn && "good"}>${builtIn ? t("Built in") : t("Yours")}<//></h3>
    <p>${about}</p>
    ${sample && html`<button type="button" class="chip" lang="zh" onClick=${() => onTry(sample)}>${sample}</button>`}
  </li>`;
}
