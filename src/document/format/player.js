// Replays the recorded frames. Without it, the page shows the last frame and the whole table.
const all = (selector) => [...document.querySelectorAll(selector)];
const [slider] = all("nav input");
const shapes = all("[data-frames]").map((shape) => [shape, JSON.parse(shape.dataset.frames)]);
const rows = all("tr[data-played]");
const captions = all("nav p");

function show(wanted) {
  slider.value = wanted;
  const now = slider.valueAsNumber;
  for (const [shape, runs] of shapes) {
    shape.setAttribute("display", runs.some(([first, last]) => first <= now && now <= last) ? "inline" : "none");
  }
  rows.forEach((row, frame) => (row.className = frame === now ? "now" : frame > now ? "later" : ""));
  captions.forEach((caption, frame) => (caption.hidden = frame !== now));
}

function go(frame) {
  show(frame);
  rows[slider.valueAsNumber]?.scrollIntoView({ block: "nearest" });
}

slider.oninput = () => go(slider.value);
rows.forEach((row, frame) => (row.onclick = () => show(frame)));
for (const button of all("nav button")) {
  button.onclick = () => go(slider.valueAsNumber + Number(button.value));
}
document.onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1, Home: -slider.max, End: +slider.max }[event.key];
  if (step && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    go(slider.valueAsNumber + step);
  }
};
// Paper gets the last frame.
let beforePrint;
window.onbeforeprint = () => ((beforePrint = slider.value), show(slider.max));
window.onafterprint = () => show(beforePrint);

document.body.classList.add("playing");
all("nav")[0].hidden = false;
// It opens on the finished table, which is ready to copy.
show(slider.max);
