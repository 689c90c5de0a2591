// Plays pieces of 16-bit PCM end to end as they arrive.

const HEAD_START_SECONDS = 0.05;

export class Player {
  /** The turn that is being heard. */
  turn = null;
  #context;
  #sources = new Set();
  #queuedUntil = 0;

  constructor(onChange) {
    this.onChange = onChange;
  }

  play(bytes, rate, turn) {
    // A browser would hold the sound back until the first click, and then play it long after its time.
    if (!navigator.userActivation.hasBeenActive) return;
    const context = (this.#context ??= new AudioContext());
    const samples = new Int16Array(bytes.buffer);
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: rate });
    buffer.copyToChannel(
      Float32Array.from(samples, (sample) => sample / 2 ** 15),
      0,
    );
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.onended = () => {
      if (!this.#sources.delete(source) || this.#sources.size) return;
      this.turn = null;
      this.onChange();
    };
    const start =
      this.#queuedUntil > context.currentTime ? this.#queuedUntil : context.currentTime + HEAD_START_SECONDS;
    source.start(start);
    this.#queuedUntil = start + buffer.duration;
    this.#sources.add(source);
    this.turn = turn;
  }

  stop() {
    if (!this.turn) return;
    for (const source of this.#sources) source.stop();
    this.#sources.clear();
    this.#queuedUntil = 0;
    this.turn.interrupted = true;
    this.turn = null;
    this.onChange();
  }

  close() {
    this.stop();
    this.#context?.close();
  }
}
