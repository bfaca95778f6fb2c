/**
 * Follows the framing of an MQTT stream, and calls `onTooLarge` at the header of a packet above `limit`. aedes would
 * buffer all of it, up to 256 MB, before any of its hooks ran.
 */
export function watchPacketSizes(limit: number, onTooLarge: (size: number) => void) {
  /** Bytes of the present packet's body that are still to come. */
  let remaining = 0;
  /** How many bytes of a header have been read: its type, then up to four of its length, seven bits each. */
  let headerBytes = 0;
  let size = 0;

  return (chunk: Uint8Array) => {
    for (let index = 0; index < chunk.length;) {
      if (remaining > 0) {
        const skipped = Math.min(remaining, chunk.length - index);
        [remaining, index] = [remaining - skipped, index + skipped];
        continue;
      }
      const byte = chunk[index++] ?? 0;
      if ((headerBytes += 1) === 1) continue;
      size += (byte & 0x7f) * 128 ** (headerBytes - 2);
      if (byte & 0x80 && headerBytes < 5) continue;
      if (size > limit) return onTooLarge(size);
      [remaining, headerBytes, size] = [size, 0, 0];
    }
  };
}
