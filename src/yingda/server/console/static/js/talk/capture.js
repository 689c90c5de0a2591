// Runs on the audio thread: turns the microphone's samples into 40 ms packets of 16-bit PCM at a lower rate.

class Capture extends AudioWorkletProcessor {
  #sum = 0;
  #weight = 0;
  #filled = 0;

  constructor({ processorOptions: { rate } }) {
    super();
    this.span = sampleRate / rate;
    this.packet = new Int16Array(rate * 0.04);
  }

  /** Each output sample is the mean of the input that it spans, which also damps what would alias. */
  process([[samples = []]]) {
    for (const sample of samples) {
      let left = 1;
      while (this.#weight + left >= this.span) {
        const taken = this.span - this.#weight;
        this.#put((this.#sum + sample * taken) / this.span);
        left -= taken;
        this.#sum = this.#weight = 0;
      }
      this.#sum += sample * left;
      this.#weight += left;
    }
    return true;
  }

  #put(sample) {
    this.packet[this.#filled++] = Math.max(-1, Math.min(1, sample)) * 0x7fff;
    if (this.#filled < this.packet.length) return;
    this.port.postMessage(this.packet);
    this.#filled = 0;
  }
}

registerProcessor("capture", Capture);
