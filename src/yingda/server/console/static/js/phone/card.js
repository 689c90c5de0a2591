// A card's data in a plain layout. The real template lives in Huawei's console, where we cannot see it.
import { t } from "../lib/i18n.js";
import { html } from "../lib/ui.js";
import { WebLink } from "../parts/controls.js";

const TITLES = ["title", "name"];

export function Card({ card: { cardName, cardData, displayType = "DisplayFaCard" } }) {
  const { items, ...rest } = cardData;
  const records = Array.isArray(items) ? [rest, ...items] : [cardData];
  return html`<section class="card" data-display=${displayType} aria-label="${t("Card")} ${cardName}">
    <header><strong>${cardName}</strong><code>${displayType}</code></header>
    ${records.map((record) => html`<${Record} record=${record} />`)}
  </section>`;
}

function Record({ record }) {
  const fields = record !== null && typeof record === "object" ? Object.entries(record) : [["", record]];
  const title = fields.find(([name, value]) => TITLES.includes(name) && typeof value === "string");
  if (!fields.length) return null;
  return html`<div class="record">
    ${title && html`<h4>${title[1]}</h4>`}
    <dl>
      ${fields
        .filter((field) => field !== title)
        .map(
          ([name, value]) =>
            html`<dt>${name}</dt>
              <dd>${shown(value)}</dd>`,
        )}
    </dl>
  </div>`;
}

function shown(value) {
  if (typeof value !== "string") return JSON.stringify(value);
  return /^https?:\/\//.test(value) ? html`<${WebLink} url=${value}>${value}<//>` : value;
}
