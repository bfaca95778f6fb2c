const tones = { success: { hertz: 1320, seconds: 0.12 }, refusal: { hertz: 220, seconds: 0.4 } };

let audio: AudioContext | undefined;

/** Whoever scans looks at the label, not at the screen. */
export function beep(kind: keyof typeof tones) {
  const { hertz, seconds } = tones[kind];
  audio ??= new AudioContext();
  const tone = new OscillatorNode(audio, { type: 'square', frequency: hertz });
  tone.connect(new GainNode(audio, { gain: 0.08 })).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + seconds);
}
