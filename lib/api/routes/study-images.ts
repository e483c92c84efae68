import { receivingDirectory } from "../../folder/creating/staging.ts";
import { addToStudy } from "../../review/pipeline/add-to-study.ts";
import { servedOrNewFolder } from "../../runtime/served-folder.ts";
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
    handle: async ({ runtime, actor, request, query }) => {
      const upload = {
        body: bodyOf(request),
        contentType: request.headers.get("content-type") ?? "",
        length: Number(request.headers.get("content-length")),
      };
      const { directories } = runtime.options;
      const places = {
        study: servedOrNewFolder(directories, query.folder),
        receiving: receivingDirectory(directories),
      };
      const gathered = await addToStudy(runtime, places, actor, upload, query);
      // So that the caller's next request finds the batches.
      await runtime.batches.lookAgain();
      return gathered;
    },
  }),
];
