// The packets that wait for the next post. Old ones are dropped, so the referee never watches the past.

const OLDEST_MS = 700;
const HEADER_BYTES = 17; // `HEADER` in `video/phone/batch.py`

export class Outbox {
  #packets = [];
  #number = 0;
  #needsKey = true;

  get empty() {
    return !this.#packets.length;
  }

  /** Returns whether it had to drop what was waiting. It then takes nothing until a key frame comes. */
  add(packet) {
    const behind = packet.captured - this.#packets[0]?.captured > OLDEST_MS;
    if (behind) this.clear();
    this.#needsKey &&= !packet.key;
    if (!this.#needsKey) this.#packets.push({ ...packet, number: this.#number++ });
    return behind;
  }

  clear() {
    [this.#packets, this.#needsKey] = [[], true];
  }

  /** Empties it into the body of a post. */
  take() {
    const packets = this.#packets.splice(0);
    const body = new Uint8Array(packets.reduce((sum, { bytes }) => sum + HEADER_BYTES + bytes.length, 0));
    const view = new DataView(body.buffer);
    let at = 0;
    for (const { captured, number, key, bytes } of packets) {
      view.setFloat64(at, captured / 1000, true);
      view.setUint32(at + 8, number, true);
      view.setUint8(at + 12, key);
      view.setUint32(at + 13, bytes.length, true);
      body.set(bytes, at + HEADER_BYTES);
      at += HEADER_BYTES + bytes.length;
    }
    return body;
  }
}
