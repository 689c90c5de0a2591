import { duration } from "../lib/format.js";
import { t } from "../lib/i18n.js";
import { html } from "../lib/ui.js";
import { stages } from "./steps.js";

export function Waterfall({ summary, detail }) {
  const total = summary.seconds + (detail.recognition_seconds ?? 0);
  const share = (seconds) => `${(100 * seconds) / total}%`;
  return html`<section class="waterfall" aria-label=${t("Stage times")}>
    <h3>${t("Stage times")}<span>${duration(total)}</span></h3>
    ${stages(detail.events, summary.seconds, detail.recognition_seconds).map(
      ({ kind, label, begin, end }) =>
        html`<div class="stage">
          <span>${label}</span>
          <span class="track"
            ><i data-kind=${kind} style=${{ marginLeft: share(begin), width: share(end - begin) }}></i
          ></span>
          <span class="number">${duration(end - begin)}</span>
        </div>`,
    )}
  </section>`;
}
