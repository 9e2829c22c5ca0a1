// The players' copy of the picture, without what the fog covers on their page.

const WIDEST = 2048;
const page = document.createElement("template");

/** The fog's shape and where the picture lies, in meters. Nothing if there is no fog on it. */
export function fogIn(html) {
  if (!html.includes('<path class="fog"')) return null;
  page.innerHTML = html;
  const { style } = page.content.querySelector(".picture");
  const [x, y, wide] = ["--x", "--y", "--wide"].map((name) => Number(style.getPropertyValue(name)));
  return { shape: page.content.querySelector("path.fog").getAttribute("d"), x, y, wide };
}

export async function masked(blob, { shape, x, y, wide }) {
  const image = await createImageBitmap(blob);
  const shrink = Math.min(1, WIDEST / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((pixels) => Math.ceil(pixels * shrink));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  pen.drawImage(image, 0, 0, width, height);
  image.close();
  const k = width / wide;
  pen.setTransform(k, 0, 0, -k, width / 2 - x * k, height / 2 + y * k);
  // Painted over, not made clear: some formats keep the colours of clear pixels.
  pen.fillStyle = "#566068";
  pen.fill(new Path2D(shape), "evenodd");
  return new Promise((resolve) => canvas.toBlob(resolve, "image/webp", 0.9));
}
