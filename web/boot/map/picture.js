// The referee's picture under the map. It is too large to send with every paint, so CSS holds it.

const KEPT_AS_IT_IS = /^image\/(png|jpeg|webp|gif)$/;
// An iPad's canvas holds no more pixels than this each way.
const LONGEST_SIDE = 4096;
const SHRUNK_BYTES = 2_000_000;
const QUALITY = 0.85;

export const badFile = (cause) => Object.assign(new Error(cause), { name: "BadFile" });

function asDataUrl(blob) {
  return new Promise((onRead, onerror) => {
    const reader = Object.assign(new FileReader(), {
      onload: () => onRead(reader.result),
      onerror,
    });
    reader.readAsDataURL(blob);
  });
}

/** Safari cannot write WebP. A JPEG has no transparency, so there it gets a white ground. */
async function encoded(canvas) {
  const as = (type) => new Promise((done) => canvas.toBlob(done, type, QUALITY));
  const webp = await as("image/webp");
  if (webp?.type === "image/webp") return webp;
  const pen = canvas.getContext("2d");
  Object.assign(pen, { globalCompositeOperation: "destination-over", fillStyle: "white" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  return as("image/jpeg");
}

async function shrunk(image) {
  const canvas = document.createElement("canvas");
  let scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  for (;;) {
    canvas.width = Math.ceil(image.width * scale);
    canvas.height = Math.ceil(image.height * scale);
    const pen = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    const blob = await encoded(canvas);
    if (!blob) throw badFile("this device has too little memory to shrink its picture");
    if (blob.size <= SHRUNK_BYTES) return blob;
    scale *= 0.9 * Math.sqrt(SHRUNK_BYTES / blob.size);
  }
}

/** A picture as a data URL, shrunk if it has more than `largest` bytes. */
export async function readPicture(
  file,
  largest,
  cause = "it is not a PNG, JPEG, WebP or GIF picture",
) {
  const image = await createImageBitmap(file).catch(() => {
    throw badFile(cause);
  });
  try {
    const fits = file.size <= largest && KEPT_AS_IT_IS.test(file.type);
    return await asDataUrl(fits ? file : await shrunk(image));
  } finally {
    image.close();
  }
}

let shown = "";

/** The old picture stays until the new one can be drawn, so that fog lifts without a blink. */
export async function showPicture(blob) {
  const url = blob ? URL.createObjectURL(blob) : "";
  showPicture.latest = url;
  const image = new Image();
  if (url)
    await Object.assign(image, { src: url })
      .decode()
      .catch(() => {});
  if (url !== showPicture.latest) return URL.revokeObjectURL(url);
  URL.revokeObjectURL(shown);
  shown = url;
  const { style } = document.documentElement;
  style.setProperty("--picture", url && `url(${url})`);
  if (image.width) style.setProperty("--picture-shape", image.width / image.height);
}
