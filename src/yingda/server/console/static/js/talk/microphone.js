import { t } from "../lib/i18n.js";

export const SAMPLE_RATE = 16000;

const REFUSALS = {
  NotAllowedError: t("The browser was not allowed to use the microphone."),
  NotFoundError: t("No microphone was found."),
};

/** Calls `onAudio` with each 40 ms of 16-bit samples. Resolves to `{level, close}`. */
export async function openMicrophone(onAudio) {
  if (!isSecureContext) throw new Error(t("A browser offers the microphone only on localhost or under HTTPS."));
  // Without echo cancellation, the assistant's own voice would interrupt it.
  const audio = { channelCount: 1, echoCancellation: true, noiseSuppression: true };
  const stream = await navigator.mediaDevices.getUserMedia({ audio }).catch((error) => {
    throw new Error(REFUSALS[error.name] ?? error.message);
  });
  const context = new AudioContext(); // at the device's own rate: Firefox connects a microphone to no other
  const microphone = {
    level: 0,
    close() {
      onAudio = () => {};
      for (const track of stream.getTracks()) track.stop();
      context.close();
    },
  };
  try {
    await context.audioWorklet.addModule(new URL("capture.js", import.meta.url));
  } catch (error) {
    microphone.close();
    throw error;
  }
  const capture = new AudioWorkletNode(context, "capture", {
    numberOfOutputs: 0,
    processorOptions: { rate: SAMPLE_RATE },
  });
  capture.port.onmessage = ({ data: samples }) => {
    microphone.level = Math.max(...samples) / 2 ** 15;
    onAudio(new Uint8Array(samples.buffer));
  };
  context.createMediaStreamSource(stream).connect(capture);
  return microphone;
}
