// Crops a picture in the browser. Only the chosen square is sent, so a phone's largest photograph is quick,
// and the rest of it, like the place where it was taken, stays on the phone.
const LONGEST_SIDE = 3000; // a larger picture is shrunk once, to keep dragging smooth
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM_KEYS = { "+": 1.1, "=": 1.1, "-": 1 / 1.1 };
const ARROW_STEP = 0.04; // of the square's side

const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

// The CSP allows no blob: address for an <img>. A bitmap needs none, and is turned upright by its EXIF tag.
async function decode(file) {
  const bitmap = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const picture = document.createElement("canvas");
  picture.width = Math.ceil(bitmap.width * scale);
  picture.height = Math.ceil(bitmap.height * scale);
  const pen = picture.getContext("2d");
  pen.imageSmoothingQuality = "high";
  pen.drawImage(bitmap, 0, 0, picture.width, picture.height);
  bitmap.close();
  return picture;
}

// An element, because this module runs once, however often the drawer opens.
class PhotoCropper extends HTMLElement {
  picture = null;
  centre = { x: 0, y: 0 }; // of the square, in the picture's pixels
  zoom = 1;
  pointers = new Map();

  connectedCallback() {
    const form = this.closest("form");
    this.chooser = form.querySelector("[type=file]");
    this.error = form.querySelector("[data-unreadable]");
    this.canvas = this.querySelector("canvas");
    this.slider = this.querySelector("[type=range]");

    this.chooser.addEventListener("change", () => this.open());
    this.slider.addEventListener("input", () => this.zoomTo(this.slider.valueAsNumber));
    this.querySelector("button").addEventListener("click", () => this.close());
    this.canvas.addEventListener("pointerdown", (event) => {
      this.canvas.setPointerCapture(event.pointerId);
      this.pointers.set(event.pointerId, event);
    });
    this.canvas.addEventListener("pointermove", (event) => this.drag(event));
    this.canvas.addEventListener("lostpointercapture", (event) => this.pointers.delete(event.pointerId));
    this.canvas.addEventListener("keydown", (event) => this.press(event));
    this.canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoomTo(this.zoom * 1.1 ** -Math.sign(event.deltaY));
    });
    form.addEventListener("formdata", ({ formData }) => this.picture && formData.set("photo", this.cropped(), "photo"));
  }

  async open() {
    const [file] = this.chooser.files;
    if (!file) return;
    this.error.textContent = "";
    const picture = await decode(file).catch(() => null);
    this.chooser.value = ""; // so that the same file can be chosen again
    if (!picture) {
      this.error.textContent = this.error.dataset.unreadable;
      return;
    }
    this.picture = picture;
    this.centre = { x: picture.width / 2, y: picture.height / 2 };
    this.hidden = false;
    this.zoomTo(1);
    this.canvas.focus();
  }

  close() {
    this.picture = null;
    this.hidden = true;
    this.chooser.focus();
  }

  get side() {
    return Math.min(this.picture.width, this.picture.height) / this.zoom;
  }

  drag(event) {
    const before = this.pointers.get(event.pointerId);
    if (!before) return;
    this.pointers.set(event.pointerId, event);
    const other = [...this.pointers.values()].find((one) => one !== event);
    if (other) {
      const gap = (one) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
      this.zoomTo((this.zoom * gap(event)) / gap(before));
    }
    const across = this.canvas.clientWidth * this.pointers.size;
    this.move((event.clientX - before.clientX) / across, (event.clientY - before.clientY) / across);
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) this.move(...ARROWS[event.key].map((way) => way * ARROW_STEP));
    else if (event.key in ZOOM_KEYS) this.zoomTo(this.zoom * ZOOM_KEYS[event.key]);
    else return;
    event.preventDefault();
  }

  zoomTo(zoom) {
    this.zoom = clamp(zoom, Number(this.slider.min), Number(this.slider.max));
    this.slider.value = this.zoom;
    this.move(0, 0);
  }

  // Moves the picture under the square, by fractions of its side, and never so far as to leave a gap.
  move(right, down) {
    const { side, centre, picture } = this;
    centre.x = clamp(centre.x - right * side, side / 2, picture.width - side / 2);
    centre.y = clamp(centre.y - down * side, side / 2, picture.height - side / 2);
    const pen = this.paint(this.canvas);
    const radius = this.canvas.width / 2;
    pen.beginPath();
    pen.rect(0, 0, 2 * radius, 2 * radius);
    pen.arc(radius, radius, radius, 0, 2 * Math.PI);
    pen.fillStyle = "#0007";
    pen.fill("evenodd");
  }

  paint(canvas) {
    const { side, centre } = this;
    const square = [centre.x - side / 2, centre.y - side / 2, side, side];
    const pen = canvas.getContext("2d");
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.imageSmoothingQuality = "high";
    pen.drawImage(this.picture, ...square, 0, 0, canvas.width, canvas.height);
    return pen;
  }

  // Not `toBlob`: the form can't wait for it. A browser that writes no WebP gives a PNG.
  cropped() {
    const square = this.canvas.cloneNode();
    this.paint(square);
    const [, base64] = square.toDataURL("image/webp", 0.95).split(",");
    return new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
  }
}

customElements.define("photo-cropper", PhotoCropper);

addEventListener("change", ({ target }) => {
  if (!target.matches(".character-file [name=face]")) return;
  target.form.querySelector(".portrait").src = target.nextElementSibling.src;
});
