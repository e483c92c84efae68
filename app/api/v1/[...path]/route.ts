import { callApi } from "@/lib/api/mount";

export const dynamic = "force-dynamic";

// The routes themselves are in lib/api/routes, compiled with the server so that they share its database and batches.
export { callApi as DELETE, callApi as GET, callApi as PATCH, callApi as POST, callApi as PUT };
