"use strict";

const LATE_NOTICE_MS = 6000;
const SHORTEST_NOTE_MS = 20;
const LONGEST_NOTE_SECONDS = 1;

// Sound. A browser allows it only after a press.

let buzzer;

function allowSound() {
  if (buzzer) return;
  const audio = new AudioContext();
  buzzer = { pitch: new OscillatorNode(audio, { type: "square" }), volume: new GainNode(audio, { gain: 0 }) };
  buzzer.pitch.connect(buzzer.volume).connect(audio.destination);
  buzzer.pitch.start();
}
addEventListener("click", allowSound);
addEventListener("keydown", allowSound);

let lastNote;

/** The feed skips to its newest value, so it lists the latest changes of tone, and those not yet heard are played. */
function play(notes) {
  const unheard = notes.filter((note) => lastNote && note.ms > lastNote.ms);
  lastNote = notes.at(-1) || { ms: -1 };
  if (!buzzer || document.hidden || !unheard.length) return;
  const { frequency } = buzzer.pitch, { gain } = buzzer.volume;
  let at = buzzer.pitch.context.currentTime;
  gain.cancelScheduledValues(at);
  unheard.forEach(({ ms, hertz }, index) => {
    if (index) at += Math.min(LONGEST_NOTE_SECONDS, Math.max(SHORTEST_NOTE_MS, ms - unheard[index - 1].ms) / 1000);
    if (hertz) frequency.setValueAtTime(hertz, at);
    gain.setValueAtTime(hertz ? 0.04 : 0, at);
  });
  gain.setValueAtTime(0, at + LONGEST_NOTE_SECONDS); // in case the console goes away in mid-note
}

// The panel, the lamps and the words.

const panel = byId("panel").getContext("2d");

function draw(pixels, contrast) {
  const bits = atob(pixels);
  const image = panel.createImageData(128, 64);
  const level = 0.42 + 0.58 * Math.min(1, contrast / 127); // a real panel's lowest contrast is far from dark
  const glow = [214 * level, 242 * level, 255 * level, 255];
  for (let pixel = 0; pixel < 128 * 64; pixel++) {
    const lit = bits.charCodeAt(pixel >> 3) & (0x80 >> (pixel & 7));
    image.data.set(lit ? glow : [0, 0, 0, 255], pixel * 4);
  }
  panel.putImageData(image, 0, 0);
}

function show({ pixels, contrast, leds, notes, sentences, cover, words }) {
  draw(pixels, contrast);
  byId("cover").hidden = !cover;
  put(byId("cover"), [cover]);
  BUTTONS.forEach((name, index) => buttonNamed(name).classList.toggle("lit", leds[index]));
  play(notes);
  announce(sentences);
  put(byId("keys"), words.keys.split(/[[\]]/).map((part, index) => (index % 2 ? html("kbd", {}, part) : part)));
}

let lateNotice;

function showLate() {
  byId("late").hidden = false;
  clearTimeout(lateNotice);
  lateNotice = setTimeout(() => (byId("late").hidden = true), LATE_NOTICE_MS);
}

wireButtons(follow(`/hardware?page=${Math.random().toString(36).slice(2)}`, show, { onLate: showLate }));
