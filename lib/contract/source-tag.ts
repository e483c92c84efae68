/** The tag that names an image's source. Pages import it from here, since the rest of tags.ts would bring them zod. */
export const SOURCE_TAG = "model";
