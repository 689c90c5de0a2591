// Markdown from models and documents. Its HTML is shown as text, and the result is sanitised all the same.
import { Marked } from "../../vendor/marked.js";
import purify from "../../vendor/purify.js";
import { html, useLayoutEffect, useRef } from "../lib/ui.js";

const escape = (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

const citation = {
  name: "citation",
  level: "inline",
  start: (source) => source.search(/\[\d{1,3}\](?!\()/),
  tokenizer(source) {
    const [raw, number] = /^\[(\d{1,3})\](?!\()/.exec(source) ?? [];
    return raw && { type: "citation", raw, number };
  },
  renderer: ({ number }) => `<sup>${number}</sup>`,
};

const marked = new Marked({
  breaks: true,
  extensions: [citation],
  // With no HTML tokens, tags are ordinary text, which is escaped.
  tokenizer: { html: () => undefined, tag: () => undefined },
  renderer: {
    // Loading a picture would tell its host who is looking, and when.
    image: ({ href, text }) => `<a href="${escape(href)}">${escape(text || href)}</a>`,
    checkbox: ({ checked }) => (checked ? "☑ " : "☐ "),
  },
});

const ALLOWED = {
  ALLOWED_TAGS:
    "a blockquote br code del em h1 h2 h3 h4 h5 h6 hr li ol p pre strong sup table tbody td th thead tr ul".split(" "),
  ALLOWED_ATTR: ["href", "start", "align"],
  ADD_URI_SAFE_ATTR: ["start", "align"],
  ALLOWED_URI_REGEXP: /^https?:\/\//i,
  RETURN_DOM_FRAGMENT: true,
};

function toHtml(text) {
  try {
    return marked.parse(text);
  } catch {
    return `<p>${escape(text)}</p>`; // nested too deeply for the parser's stack
  }
}

export function Markdown({ text }) {
  const box = useRef();
  useLayoutEffect(() => {
    const fragment = purify.sanitize(toHtml(text), ALLOWED);
    for (const link of fragment.querySelectorAll("a[href]"))
      Object.assign(link, { target: "_blank", rel: "noreferrer" });
    box.current.replaceChildren(fragment);
  }, [text]);
  return html`<div class="markdown" ref=${box}></div>`;
}
