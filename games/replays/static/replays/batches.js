// Frames come from the server in batches: hundreds of moves in one request.

export class Batches {
  #loaded = new Map();

  constructor(address, length) {
    this.address = address;
    this.length = length;
  }

  /** The time of this move, and the HTML of each piece of its frame. */
  async frame(move) {
    const first = move - (move % this.length);
    if (!this.#loaded.has(first)) this.#loaded.set(first, this.#load(first));
    const { names, pieces, frames } = await this.#loaded.get(first);
    const [ms, ...shown] = frames[move - first];
    return { ms, pieces: names.map((name, at) => [name, pieces[shown[at]]]) };
  }

  /** Prefetch a frame. A failure is ignored, because `frame` tries again when it is needed. */
  prepare(move) {
    this.frame(move).catch(() => {});
  }

  async #load(first) {
    try {
      // A redirect leads to the page that asks who is using this device, so reload to show it.
      const response = await fetch(`${this.address}${first}&reel`, { redirect: "manual" });
      if (response.type === "opaqueredirect" || response.status === 404) location.reload();
      return await response.json();
    } catch (error) {
      this.#loaded.delete(first);
      throw error;
    }
  }
}
