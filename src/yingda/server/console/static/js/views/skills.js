import { api } from "../lib/api.js";
import { useChanges, useKept, useResource, useSettled } from "../lib/hooks.js";
import { fromServer, t } from "../lib/i18n.js";
import { html, useRef } from "../lib/ui.js";
import { Choice, Icon, SearchBox, Select } from "../parts/controls.js";
import { Loaded, Page, Problem } from "../parts/states.js";
import { Entries } from "../teach/entries.js";
import { Lessons } from "../teach/lessons.js";
import { teaching } from "../teach/teach.js";
import { SubIntents } from "../why/sub-intents.js";

/** The trial is run again too, since a file, a lesson or a grant may have changed. */
const REFRESH_MS = 3000;
const builtIns = () => ({
  datetime: ["calendar-days", t("Dates, times, the lunar calendar and festivals"), "还有几天过年"],
  home: ["house", t("Lights, climate and other appliances"), "关掉书房的灯再把空调调高两度"],
  schedule: ["alarm-clock", t("Timers, alarms and reminders"), "每周一早上九点提醒我开会"],
  weather: ["sun", t("Forecasts, once a provider is set"), "明天杭州会下雨吗"],
  player: ["speaker", t("Playback and volume, for the device to carry out"), "大声一点"],
  calculator: ["plus", t("Sums, discounts and units"), "两百八打八五折是多少"],
  lists: ["check", t("Shopping lists, to-do lists and memos"), "把牛奶加到购物清单"],
  talk: ["message-circle", t("Greetings, jokes and riddles, when there is no reply model"), "讲个笑话"],
  emergency: ["activity", t("The number to call in an emergency"), "家里着火了"],
});

export function Skills() {
  const [tab, setTab] = useKept("skills tab", "skills");
  const tabs = {
    skills: [t("Skills"), Trial, t("Try a sentence as you type. It is a dry run: nothing is operated or remembered.")],
    lessons: [t("Lessons"), Lessons, t("Sentences that were taught here. Each can be changed or undone.")],
    entries: [t("Q&A"), Entries, t("Fixed answers, for every app that is granted openQA.")],
  };
  const [, Tab, about] = tabs[tab];
  const options = Object.entries(tabs).map(([id, [title]]) => [id, title]);
  return html`<${Page} title=${t("Skills")} about=${about}>
    <${Choice} label=${t("Show")} options=${options} value=${tab} onChange=${setTab} />
    <${Tab} />
  <//>`;
}

function Trial() {
  const [typed, setTyped] = useKept("trial", "");
  const [chosen, setApp] = useKept("trial app", "");
  const text = useSettled(typed.trim());
  const apps = useResource(() => api.get("apps"), []).data ?? [];
  const app = apps.some(({ id }) => id === chosen) ? chosen : "";
  const skills = useResource(() => api.get("skills"), [], REFRESH_MS);
  const trial = useResource(async () => text && api.post("skills/try", { text, app }), [text, app, useChanges(teaching).version], REFRESH_MS);
  const panel = useRef();
  const tryOut = (sample) => {
    setTyped(sample);
    panel.current.scrollIntoView({ block: "center" });
  };
  return html`
    <section class="panel" ref=${panel}>
      <div class="row">
        <${SearchBox} label=${t("Try a sentence")} value=${typed} onInput=${setTyped} />
        <${Select}
          label=${t("App")}
          options=${[["", t("All skills")], ...apps.map(({ id, name }) => [id, name])]}
          value=${app}
          onChange=${setApp}
        />
      </div>
      <div aria-live="polite">
        ${
          text &&
          html`<${Loaded} resource=${trial}
            >${(events) => events && html`<${SubIntents} events=${events.map((event) => [0, event])} app=${app} />`}<//
          >`
        }
      </div>
    </section>
    <${Loaded} resource=${skills}>${(data) => html`<${Served} ...${data} onTry=${tryOut} />`}<//>
  `;
}

function Served({ skills, agents, teachable, problems, warnings, onTry }) {
  const builtIn = skills.filter((name) => Object.hasOwn(builtIns(), name));
  const own = skills.filter((name) => !builtIn.includes(name)).map((name) => name.replace(/^custom:/, ""));
  const intentsOf = (name) => teachable.filter(({ service }) => service === name).map(({ intent }) => intent);
  return html`
    <h2>${t("Yours")}</h2>
    ${problems.map((problem) => html`<${Problem} error=${problem} />`)}
    ${warnings.map((warning) => html`<p class="note caveat">${fromServer(warning)}</p>`)}
    ${
      own.length + agents.length
        ? html`<ul class="panel list">
            ${own.map((name) => html`<${Own} icon="puzzle" name=${name} about=${intentsOf(name).join(" · ")} />`)}
            ${agents.map((name) => html`<${Own} icon="bot" name=${name} about=${t("Agent")} />`)}
          </ul>`
        : html`<p class="panel note">
            ${t("Write a skill in YAML and serve it with --skill. Its intents then appear here.")}
          </p>`
    }
    ${builtIn.length > 0 && html`<h2>${t("Built in")}</h2>`}
    <ul class="tiles">
      ${builtIn.map((name) => html`<${BuiltIn} name=${name} onTry=${onTry} />`)}
    </ul>
  `;
}

const Own = ({ icon, name, about }) =>
  html`<li>
    <${Icon} name=${icon} /><span class="grow"><strong>${name}</strong><small>${about}</small></span>
  </li>`;

function BuiltIn({ name, onTry }) {
  const [icon, about, sample] = builtIns()[name];
  return html`<li class="tile">
    <h3><${Icon} name=${icon} />${name}</h3>
    <p>${about}</p>
    <button type="button" class="chip" lang="zh-CN" onClick=${() => onTry(sample)}>${sample}</button>
  </li>`;
}
