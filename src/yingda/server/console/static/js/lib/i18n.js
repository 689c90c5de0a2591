// English text is its own key. `zh.js` has the Chinese for each.

const preferred = navigator.languages.find((tag) => /^(zh|en)\b/.test(tag)) ?? "en";
export const language = localStorage.getItem("yingda.language") ?? preferred.slice(0, 2);
export const locale = language === "zh" ? "zh-CN" : "en-GB";
const chinese = language === "zh" ? (await import("./zh.js")).default : {};

export function t(english, values = {}) {
  const text = Object.hasOwn(chinese, english) ? chinese[english] : english;
  return text.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

export function switchLanguage() {
  localStorage.setItem("yingda.language", language === "zh" ? "en" : "zh");
  location.reload();
}
