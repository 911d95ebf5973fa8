// Jupyter drops the connection for a message over 10 MB, so a large photo is shrunk before it is sent.
(() => {
  if (window.grodbyPhotos) return;
  window.grodbyPhotos = true;
  const MOST_BYTES = 4e6;
  const LONGEST_SIDE = 2400;

  const shrunk = async (file) => {
    try {
      const image = await createImageBitmap(file);
      const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
      const canvas = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
      const pen = canvas.getContext("2d");
      pen.fillStyle = "white";
      pen.fillRect(0, 0, canvas.width, canvas.height);
      pen.drawImage(image, 0, 0, canvas.width, canvas.height);
      return await canvas.convertToBlob({ type: "image/jpeg", quality: 0.9 });
    } catch {
      // The kernel reads some formats that a browser cannot. Of a huge file, its start is enough to refuse it.
      return file.slice(0, 2 * MOST_BYTES);
    }
  };

  const intercept = async (event) => {
    const input = event.target;
    const [file] = input.files;
    if (!file || file.size <= MOST_BYTES || event.isShrunk) return;
    event.stopImmediatePropagation();
    const files = new DataTransfer();
    files.items.add(new File([await shrunk(file)], file.name));
    input.files = files.files;
    input.dispatchEvent(Object.assign(new Event("change"), { isShrunk: true }));
  };

  // The widget's file input is not in the page. It can be met only as the widget clicks it.
  const click = HTMLElement.prototype.click;
  document.addEventListener("click", (event) => {
    if (!event.target.closest?.(".gb-photo-upload")) return;
    HTMLInputElement.prototype.click = function () {
      this.addEventListener("change", intercept, { capture: true });
      click.call(this);
    };
    setTimeout(() => delete HTMLInputElement.prototype.click);
  }, { capture: true });
})();
