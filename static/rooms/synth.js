// Sounds made on the spot. Times are in seconds from now, and pitches in hertz.
const VOLUME = 0.35;
let audio = null;

// A browser keeps a new page silent until it is touched, so call this at every touch while sound is wanted.
export const wake = () => (audio ??= new AudioContext()).resume();
export const isAwake = () => audio?.state === "running";

function sound(source, after, seconds, loudness) {
  const start = audio.currentTime + after;
  const fade = new GainNode(audio, { gain: 0 });
  fade.gain.setValueAtTime(VOLUME * loudness, start);
  fade.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  fade.connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
  return fade;
}

function glide(frequency, after, seconds, from, to) {
  frequency.setValueAtTime(from, audio.currentTime + after);
  frequency.exponentialRampToValueAtTime(to, audio.currentTime + after + seconds);
}

export function tone(after, seconds, from, to = from, loudness = 1) {
  const wave = new OscillatorNode(audio, { type: "triangle" });
  glide(wave.frequency, after, seconds, from, to);
  wave.connect(sound(wave, after, seconds, loudness));
}

export function hiss(after, seconds, from, to = from, loudness = 1) {
  const buffer = audio.createBuffer(1, Math.ceil(seconds * audio.sampleRate), audio.sampleRate);
  buffer.copyToChannel(buffer.getChannelData(0).map(() => 2 * Math.random() - 1), 0);
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const band = new BiquadFilterNode(audio, { type: "bandpass", Q: 1.5 });
  glide(band.frequency, after, seconds, from, to);
  noise.connect(band).connect(sound(noise, after, seconds, loudness));
}
