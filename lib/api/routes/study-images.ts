import { addToStudy } from "../../review/pipeline/add-to-study.ts";
import { bodyOf } from "../read-input.ts";
import { route } from "../route.ts";
import { gatheredSchema, studyImagesBodies, studyImagesQuerySchema } from "../schemas/study-images.ts";

export const studyImageRoutes = [
  route({
    method: "POST",
    path: "/studies/images",
    summary: "Add several models' images to a study, one batch for each prompt; the body is a form of their files",
    access: "lead",
    query: studyImagesQuerySchema,
    accepts: studyImagesBodies,
    response: gatheredSchema,
    handle: ({ runtime, actor, request, query }) => {
      const upload = {
        body: bodyOf(request),
        contentType: request.headers.get("content-type") ?? "",
        length: Number(request.headers.get("content-length")),
      };
      return addToStudy(runtime, runtime.options.directories, actor, upload, query);
    },
  }),
];
