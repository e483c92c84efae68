const IMAGE_NAME = /\.(png|apng|jpe?g|jfif|webp|gif|avif|tiff?|bmp|svg)$/i;

export function isImageName(name: string): boolean {
  return IMAGE_NAME.test(name) && !name.startsWith("._");
}
