export const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
export const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
export const encodeText = (text) => toBase64(new TextEncoder().encode(text));
export const decodeText = (base64) => new TextDecoder().decode(fromBase64(base64));

/** `crypto.randomUUID` exists only under HTTPS and on localhost. */
export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, "0")).join("");
