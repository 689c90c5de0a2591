// Sends documents one after another, and shows how far each has got.
import { api } from "../lib/api.js";
import { passages, size } from "../lib/format.js";
import { useChanges } from "../lib/hooks.js";
import { fromServer, t } from "../lib/i18n.js";
import { Model, classes, html, useState } from "../lib/ui.js";
import { Field, Icon } from "../parts/controls.js";

const OUTCOMES = { added: t("Added"), updated: t("Replaced"), unchanged: t("Already here") };

/** Outside the view, so that uploads go on while another view shows. */
export const uploads = new (class extends Model {
  jobs = [];
  finished = 0;
  #queue = Promise.resolve();

  add(files, library, limits) {
    const jobs = files.map((file) => ({ file, state: "busy", stage: t("Waiting"), share: 0 }));
    this.jobs = [...this.jobs.filter(({ state }) => state === "busy"), ...jobs];
    for (const job of jobs) this.#queue = this.#queue.then(() => this.#run(job, library, limits));
    this.changed();
  }

  async #run(job, library, { most_bytes: mostBytes, embeds }) {
    const show = (changes) => (Object.assign(job, changes), this.changed());
    try {
      if (job.file.size > mostBytes)
        throw new Error(t("It is larger than the limit of {size}.", { size: size(mostBytes) }));
      const onProgress = (share) =>
        show(share < 1 ? { stage: t("Uploading"), share } : { stage: t("Reading and indexing"), share: undefined });
      const { document, status } = await api.upload("documents", job.file, {
        query: { name: job.file.name, library },
        onProgress,
      });
      for (let done = 0, batch = embeds; batch; done += batch) {
        show({ stage: t("Embedding"), share: done / document.passages });
        batch = await api.post("documents/embed", { library: document.library });
      }
      Object.assign(job, {
        state: "done",
        stage: `${OUTCOMES[status]} · ${passages(document.passages)}`,
      });
    } catch (error) {
      Object.assign(job, { state: "failed", stage: fromServer(error.message) });
    }
    this.finished++;
    this.changed();
  }
})();

export function Uploader({ limits }) {
  const { jobs } = useChanges(uploads);
  const [library, setLibrary] = useState("default");
  const [over, setOver] = useState(false);
  const add = (files) => uploads.add([...files], library.trim(), limits);
  const drag = (event) => {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") add(event.dataTransfer.files);
  };
  const choose = ({ target }) => {
    add(target.files);
    target.value = ""; // so that the same file can be chosen again
  };
  return html`<section class="panel uploader">
    <label class=${classes("drop", over && "over")} onDragOver=${drag} onDragLeave=${drag} onDrop=${drag}>
      <input type="file" multiple accept=${limits.suffixes.join()} onChange=${choose} />
      <${Icon} name="cloud-upload" />
      <span>
        <strong>${t("Drop files here, or choose them")}</strong>
        <small
          >${t("PDF, Word, Excel, CSV, Markdown, HTML or text, up to {size} each", {
            size: size(limits.most_bytes),
          })}</small
        >
      </span>
    </label>
    <${Field} label=${t("Into the library")}
      ><input value=${library} onInput=${(event) => setLibrary(event.target.value)}
    /><//>
    <ul class="jobs" aria-live="polite">
      ${jobs.map(
        ({ file, state, stage, share }) =>
          html`<li class=${state}>
            <${Icon} name=${{ busy: "file-text", done: "check", failed: "circle-x" }[state]} />
            <strong>${file.name}</strong>
            <span>${stage}</span>
            ${
              state === "busy" &&
              html`<progress key=${share === undefined} aria-label=${stage} value=${share}></progress>`
            }
          </li>`,
      )}
    </ul>
  </section>`;
}
