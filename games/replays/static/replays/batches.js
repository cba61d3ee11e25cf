// Frames come from the server in batches: hundreds of moves in one request.

export class Batches {
  #loaded = new Map();

  constructor(address, length) {
    this.address = address;
    this.length = length;
  }

  /** When this move happened, and the HTML of each piece of its picture. */
  async frame(move) {
    const first = move - (move % this.length);
    if (!this.#loaded.has(first)) this.#loaded.set(first, this.#load(first));
    const { names, pieces, frames } = await this.#loaded.get(first);
    const [ms, ...shown] = frames[move - first];
    return { ms, pieces: names.map((name, at) => [name, pieces[shown[at]]]) };
  }

  /** Ask early, so that playing need not wait. A failure is met again when the frame is wanted. */
  prepare(move) {
    this.frame(move).catch(() => {});
  }

  async #load(first) {
    try {
      // A redirect means that the device must first be asked who is holding it.
      const response = await fetch(`${this.address}${first}&reel`, { redirect: "manual" });
      if (response.type === "opaqueredirect" || response.status === 404) location.reload();
      return await response.json();
    } catch (error) {
      this.#loaded.delete(first);
      throw error;
    }
  }
}
