// English text is its own key. `zh.js` has the Chinese for each.

const preferred = navigator.languages.find((tag) => /^(zh|en)\b/.test(tag)) ?? "en";
export const language = localStorage.getItem("yingda.language") ?? preferred.slice(0, 2);
export const locale = language === "zh" ? "zh-CN" : "en-GB";
const [chinese = {}, serverChinese = {}] = (
  language === "zh" ? await Promise.all([import("./zh.js"), import("./zh-server.js")]) : []
).map((module) => module.default);
const PLACE = /\{(\w+)\}/g;

export function t(english, values = {}) {
  const text = Object.hasOwn(chinese, english) ? chinese[english] : english;
  return text.replace(PLACE, (whole, name) => values[name] ?? whole);
}

const serverPatterns = Object.entries(serverChinese).map(([english, text]) => {
  const pattern = english.replace(/[.()]/g, "\\$&").replace(PLACE, "(?<$1>.{1,300})");
  return [new RegExp(`^(\\d+ )?${pattern}$`), text];
});

/** A reason or an error from the server, which may begin with a code. One that is not known stays in English. */
export function fromServer(english) {
  for (const [pattern, text] of serverPatterns) {
    const found = pattern.exec(english);
    if (found) return (found[1] ?? "") + text.replace(PLACE, (_, name) => fromServer(found.groups[name]));
  }
  return english;
}

export function switchLanguage() {
  localStorage.setItem("yingda.language", language === "zh" ? "en" : "zh");
  location.reload();
}
