import { api } from "../lib/api.js";
import { moment } from "../lib/format.js";
import { useResource } from "../lib/hooks.js";
import { fromServer, t } from "../lib/i18n.js";
import { html } from "../lib/ui.js";
import { Badge, Icon } from "../parts/controls.js";
import { Empty, Loaded, Page } from "../parts/states.js";

const REFRESH_MS = 1500;
const STATES = {
  ready: [t("Ready"), "good"],
  configured: [t("Configured"), "good"],
  loading: [t("Loading"), "warn"],
  idle: [t("Not loaded"), ""],
  failed: [t("Failed"), "bad"],
  off: [t("Off"), ""],
};
const ENGINES = { recogniser: [t("Speech recognition"), "ear"], synthesiser: [t("Speech synthesis"), "audio-lines"] };
const SERVICES = {
  model: [t("Reply model"), "messages-square", "model.url"],
  embeddings: [t("Embeddings"), "brain-circuit", "knowledge.embeddings.url"],
  search: [t("Web search"), "globe", "search.url"],
  home: ["Home Assistant", "house", "home.url"],
};

export function Status({ server }) {
  const status = useResource(() => api.get("status"), [], REFRESH_MS);
  const about = [`Yingda ${server.version}`, status.data?.store, server.url].filter(Boolean).join(" · ");
  return html`<${Page} title=${t("Status")} about=${about}>
    <${Loaded} resource=${status}>
      ${({ engines, services, connections, connected, in_flight: inFlight }) => html`
        <h2>${t("Engines and services")}</h2>
        <ul class="tiles">
          ${Object.entries(ENGINES).map(
            ([id, [name, icon]]) =>
              html`<${Engine} name=${name} icon=${icon} setting="speech.${id}" ...${engines[id]} />`,
          )}
          ${Object.entries(SERVICES).map(
            ([id, [name, icon, setting]]) =>
              html`<${Engine}
                name=${name}
                icon=${icon}
                state=${services[id] ? "configured" : "off"}
                setting=${setting}
                detail=${services[id]}
              />`,
          )}
        </ul>
        <h2>
          ${t("Connected devices")}<small
            >${t("on this process: {connected} · turns in flight: {inFlight}", { connected, inFlight })}</small
          >
        </h2>
        ${
          connections.length
            ? html`<ul class="panel list">
                ${connections.map((connection) => html`<${Connection} ...${connection} />`)}
              </ul>`
            : html`<${Empty} icon="speaker" title=${t("No device is connected")}
                >${t("A speaker appears here once it has sent a request, until it hangs up.")}<//
              >`
        }
      `}
    <//>
  <//>`;
}

function Engine({ name, icon, setting, state, detail }) {
  const [label, tone] = STATES[state];
  const percent = /(\d+)%/.exec(detail)?.[1];
  return html`<li class="tile">
    <h3><${Icon} name=${icon} />${name}<${Badge} tone=${tone}>${label}<//></h3>
    <p>${state === "off" ? t("Set {setting} to switch it on.", { setting }) : fromServer(detail)}</p>
    ${state === "loading" && html`<progress key=${!percent} aria-label=${name} max="100" value=${percent}></progress>`}
  </li>`;
}

const Connection = ({ app, user, channel, since }) =>
  html`<li>
    <${Icon} name=${channel.startsWith("aiui") ? "speaker" : "smartphone"} />
    <span class="grow"
      ><strong>${user}</strong><small>${app} · ${t("since {time}", { time: moment(since) })}</small></span
    >
    <${Badge}>${channel}<//>
  </li>`;
